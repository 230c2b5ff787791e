"""Coverage, Readiness, Draft, Facts and Contradictions."""

import json

from tests.web.reading import button, click, field, words
from workbench.response.standing import Status


def listed(app):
    return list(app.dataframe[0].value["Clause"])


def bars(app):
    """Each series of the page's first chart, by bar."""
    figure = json.loads(app.get("plotly_chart")[0].proto.spec)
    named = (trace for trace in figure["data"] if trace.get("name"))
    return {t["name"]: {bar: x for bar, x in zip(t["customdata"], t["x"], strict=True) if x} for t in named}


def tick(app, firm, *refs):
    app.session_state["ticked rows"] = {"city": {firm.row(ref).id for ref in refs}}
    app.run()


def contradict(firm):
    firm.workspace.facts.set("Help desk team size", "9 people", bid="city", owner="Ana")


def test_coverage_counts_confirmed_and_suggested_apart(ready, open_page):
    ready.bid.rows.answer("T3", "We will buy a printer.")

    app = open_page("coverage", ready.workspace, ready.ana)

    assert [metric.value for metric in app.metric] == ["5", "1", "1", "0"]
    assert {name: sum(by_bar.values()) for name, by_bar in bars(app).items()} == {
        "Compliant": 5,
        "Needs approval": 1,
        "Partial": 1,
        "Gap": 0,
    }


def test_coverage_filters_come_from_the_url_and_go_back_to_it(ready, open_page):
    app = open_page("coverage", ready.workspace, ready.ana, status=["Gap", "Partial"])
    assert listed(app) == ["T2", "T3"]

    field(app, "Search").set_value("FOIL windscreen").run()
    assert listed(app) == ["T3"]
    assert app.query_params["q"] == "FOIL windscreen"

    app.query_params = {"strength": "Knock-out"}
    assert listed(app.run()) == ["1.1"]


def test_a_filter_that_no_row_has_lists_nothing(ready, open_page):
    app = open_page("coverage", ready.workspace, ready.ana, section="Gone", row="R999")

    assert "No row matches" in words(app)
    assert "no row R999" in words(app)


def test_a_batch_is_one_decision_and_says_what_it_leaves_out(firm, open_page):
    app = open_page("coverage", firm.workspace, firm.ana)
    tick(app, firm, "2.1", "2.2", "T3")
    assert "nothing to accept (1)" in words(app)

    click(app, "Accept 2")

    assert [firm.row(ref).status for ref in ("2.1", "2.2", "T3")] == [Status.COMPLIANT, Status.COMPLIANT, Status.GAP]
    assert len(firm.workspace.sql("SELECT DISTINCT seq FROM decisions WHERE action = 'accept_rows'")) == 1


def test_a_batch_is_refused_whole_if_a_row_changed_on_screen(firm, open_page):
    app = open_page("coverage", firm.workspace, firm.ana)
    tick(app, firm, "2.1", "2.2")
    firm.bid.rows.answer("2.2", "We will not train anyone.", by=firm.sam)

    click(app, "Accept 2")

    assert "changed while you were looking" in words(app)
    assert not any(row.accepted_by for row in firm.bid.rows.all())


def test_readiness_shows_the_score_with_its_parts_and_each_blocker_with_its_owner(firm, open_page):
    firm.bid.rows.accept(["2.1", "2.2"], by=firm.ana)
    status, knockout = firm.bid.status(), firm.row("1.1")

    app = open_page("readiness", firm.workspace, firm.sam)

    assert app.metric[0].value == f"{status.readiness} / 100"
    assert app.metric[2].delta == "30 days left"
    assert int(sum(bars(app)["Earned"].values())) == status.readiness > 0
    assert round(sum(sum(part.values()) for part in bars(app).values())) == 100
    assert f"Owner: {knockout.owner}. Next: {knockout.next_action}" in words(app)
    assert "2 records for you to approve" in words(app)


def test_the_draft_marks_suggestions_and_gaps_and_opens_a_citation(firm, open_page):
    firm.approve_everything()
    firm.bid.rows.accept("T1", by=firm.ana)

    app = open_page("draft", firm.workspace, firm.ana, view="Text")

    assert "1 accepted, 2 suggested and 4 with no text yet" in words(app)
    assert words(app).count("Nobody has accepted this") == 2
    assert f"Owner: {firm.row('T3').owner}. Next: Add evidence, or write an answer." in words(app)
    app.button(key=f"source {firm.row('T1').id} 0").click().run()
    assert "encryption.md" in words(app)


def test_a_fact_is_added_for_the_firm_changed_and_removed(firm, open_page):
    app = open_page("facts", firm.workspace, firm.ana)
    field(app, "New fact").set_value("Hosting region")
    field(app, "Its value").set_value("Ireland")
    field(app, "Holds for").select("The whole firm")
    click(app, "Add")
    assert [(f.bid, f.value, f.owner) for f in firm.workspace.facts.current()] == [(None, "Ireland", "Ana")]

    field(app, "Value").set_value("Wales")
    click(app, "Save")
    assert firm.workspace.facts.current()[0].value == "Wales"

    click(app, "Remove the fact")
    assert not firm.workspace.facts.current()


def test_a_fact_that_someone_else_changed_is_not_overwritten(firm, open_page):
    firm.workspace.facts.set("Hosting region", "Ireland")
    app = open_page("facts", firm.workspace, firm.ana)
    field(app, "Value").set_value("Wales")
    firm.workspace.facts.set("Hosting region", "France")

    click(app, "Save")

    assert "it is now 'France'" in words(app)
    assert firm.workspace.facts.current()[0].value == "France"


def test_facts_lead_to_where_they_are_cited_and_contradicted(ready, open_page):
    contradict(ready)
    ready.bid.rows.answer("T3", "We will print them with [fact:help-desk-team-size].")

    app = open_page("facts", ready.workspace, ready.ana)

    assert [link.label for link in app.get("page_link")] == [
        ":red[See 1 finding]",
        f":primary[{ready.row('T3').id} · General]",
    ]


def test_no_contradictions_says_what_was_checked_against_what(ready, open_page):
    app = open_page("contradictions", ready.workspace, ready.ana)

    assert "5 sentences checked against 0 facts, and 3 claims against the evidence cited" in words(app)


def test_a_contradiction_shows_both_sides_and_is_cleared_by_correcting_the_fact(ready, open_page):
    contradict(ready)
    app = open_page("contradictions", ready.workspace, ready.ana)
    assert bars(app)["Blocks sign-off"] == {"Help desk team size": 1}
    assert {ready.row("T4").quote, "9 people"} <= {text.value for text in app.text}

    field(app, "Value").set_value("6 people")
    click(app, "Save")

    assert "None found" in words(app)


def test_a_contradicting_claim_can_be_dropped(ready, open_page):
    contradict(ready)
    app = open_page("contradictions", ready.workspace, ready.ana)

    click(app, "Drop the claim")

    assert ready.row("T4").status is Status.GAP
    assert "None found" in words(app)


def test_the_checker_is_overruled_only_with_a_reason(ready, open_page):
    ready.bid.rows.answer("T3", "We own a foil printer.", by=ready.ana)
    app = open_page("contradictions", ready.workspace, ready.lee)
    click(app, "Sign")
    assert not ready.bid.check().waived

    field(app, "Why is it wrong?").set_value("It is in the asset list.")
    click(app, "Sign")

    assert [finding.check for finding in ready.bid.check().waived] == ["unsupported_claim"]
    assert bars(app)["Overruled"] == {"Claims without proof": 1}


def test_a_submitted_bid_is_shown_with_nothing_to_change(ready, open_page):
    ready.sign()
    ready.bid.signing.submit(by=ready.lee)

    assert "the bid is submitted" in words(open_page("readiness", ready.workspace, ready.ana))
    app = open_page("coverage", ready.workspace, ready.ana, row="T1")
    assert {other.label for other in app.button} == {"All rows", "Previous", "Next"}
    assert not button(app, "Next").disabled
