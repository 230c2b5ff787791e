"""Coverage, Readiness, Draft, Facts and Contradictions."""

import json

from tests.web.reading import button, click, field, words
from workbench.response.rows.standing import Status
from workbench.tender.rows import Strength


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


def test_coverage_counts_each_status_and_keeps_its_filters_in_the_url(ready, open_page):
    app = open_page("coverage", ready.workspace, ready.ana)
    assert [metric.value for metric in app.metric] == ["5", "0", "1", "1"]
    assert [sum(by_bar.values()) for by_bar in bars(app).values()] == [5, 0, 1, 1]
    assert list(app.dataframe[0].value["Status"][0]) == ["Compliant", "Knock-out"]

    app.query_params = {"status": ["Gap", "Partial"], "by": "none"}
    assert listed(app.run()) == ["T2", "T3"]
    assert not app.get("plotly_chart")
    field(app, "Search").set_value("FOIL windscreen").run()
    assert (listed(app), app.query_params["q"]) == (["T3"], "FOIL windscreen")

    app.query_params = {"strength": "Knock-out", "by": "nothing known"}
    assert listed(app.run()) == ["1.1"]
    app.query_params = {"section": "Gone", "row": "R999"}
    assert "No row matches" in words(app.run())
    assert "no row R999" in words(app)


def test_ticked_rows_are_accepted_as_one_decision_unless_one_changed_on_screen(firm, open_page):
    app = open_page("coverage", firm.workspace, firm.ana)
    tick(app, firm, "2.1", "2.2", "T3")
    assert "nothing to accept (1)" in words(app)
    firm.bid.rows.answer("2.2", "We will train them twice.", by=firm.sam)

    click(app, "Accept 2")
    assert "changed while you were looking" in words(app)
    assert not any(row.accepted_by for row in firm.bid.rows.all())

    click(app, "Accept 2")
    assert [firm.row(ref).accepted_by for ref in ("2.1", "2.2", "T3")] == ["Ana", "Ana", None]
    assert len(firm.workspace.sql("SELECT DISTINCT seq FROM decisions WHERE action = 'accept_rows'")) == 1


def test_the_listed_rows_are_assigned_edited_and_dismissed_together(firm, open_page):
    app = open_page("coverage", firm.workspace, firm.ana, q="permit")
    click(app, "Tick all")
    click(app, "Sam")
    assert [row.ref for row in firm.bid.rows.all() if row.assignee == "Sam"] == ["2.1", "2.2", "T3"]

    tick(app, firm, "2.1", "T3")
    field(app, "Set the strength").select(Strength.DESIRABLE)
    click(app, "Change 2 rows")
    assert [row.ref for row in firm.bid.rows.find(strength="desirable")] == ["2.1", "T3"]

    app.query_params = {}
    tick(app, firm, "1.1", "T3")
    field(app, "Why").set_value("Neither asks anything.")
    click(app, "Dismiss 2 rows")
    assert "the knock-out R1" in words(app)
    tick(app, firm, "T3")
    click(app, "Dismiss 1 row")
    assert [row.ref for row in firm.bid.corrections.set_aside()] == ["T3"]


def test_readiness_and_the_draft_show_what_is_accepted_and_whose_the_rest_is(firm, open_page):
    firm.approve_everything()
    firm.bid.rows.accept("T1", by=firm.ana)
    status, knockout = firm.bid.status(), firm.row("1.1")

    app = open_page("readiness", firm.workspace, firm.ana)

    assert app.metric[0].value == f"{status.readiness} / 100"
    assert app.metric[2].delta == "30 days left"
    assert int(sum(bars(app)["Earned"].values())) == status.readiness > 0
    assert round(sum(sum(part.values()) for part in bars(app).values())) == 100
    assert f"Owner: {knockout.owner}. Next: {knockout.next_action}" in words(app)
    assert "Next: decide what waits for you" in words(app)

    app = open_page("draft", firm.workspace, firm.ana, view="Text")
    assert "1 accepted, 2 suggested and 4 with no text yet" in words(app)
    assert words(app).count("Nobody has accepted this") == 2
    assert f"Owner: {firm.row('T3').owner}. Next: Add evidence, or write an answer." in words(app)
    app.button(key=f"source {firm.row('T1').id} 0").click().run()
    assert "encryption.md" in words(app)


def test_a_fact_is_added_changed_and_removed_and_nobody_elses_change_is_overwritten(firm, open_page):
    facts, app = firm.workspace.facts, open_page("facts", firm.workspace, firm.ana)
    field(app, "New fact").set_value("Hosting region")
    field(app, "Its value").set_value("Ireland")
    field(app, "Holds for").select("The whole firm")
    click(app, "Add")
    assert [(f.bid, f.value, f.owner) for f in facts.current()] == [(None, "Ireland", "Ana")]

    field(app, "Value").set_value("Wales")
    facts.set("Hosting region", "France", by=firm.ana)
    click(app, "Save")
    assert "it is now 'France'" in words(app)
    assert facts.current()[0].value == "France"

    click(app, "Remove the fact")
    assert not facts.current()


def test_a_contradiction_is_reached_from_its_fact_and_cleared_by_correcting_it(ready, open_page):
    contradict(ready)
    ready.bid.rows.answer("T3", "We will print them with [fact:help-desk-team-size].")
    links = [link.label for link in open_page("facts", ready.workspace, ready.ana).get("page_link")]
    assert links == [":red[See 1 finding]", f":primary[{ready.row('T3').id} · General]"]

    app = open_page("contradictions", ready.workspace, ready.ana)
    assert bars(app)["Blocks sign-off"] == {"Help desk team size": 1}
    assert {ready.row("T4").quote, "9 people"} <= {text.value for text in app.text}

    field(app, "Value").set_value("6 people")
    click(app, "Save")
    assert "None found" in words(app)
    assert "6 sentences checked against 1 fact, and 3 claims against the evidence cited" in words(app)


def test_a_contradicting_claim_is_dropped_and_the_checker_overruled_only_with_a_reason(ready, open_page):
    contradict(ready)
    ready.bid.rows.answer("T3", "We own a foil printer.", by=ready.ana)
    app = open_page("contradictions", ready.workspace, ready.lee)
    click(app, "Drop the claim")
    assert ready.row("T4").status is Status.GAP

    click(app, "Sign")
    assert not ready.bid.check().waived

    field(app, "Why is it wrong?").set_value("It is in the asset list.")
    click(app, "Sign")

    assert [finding.check for finding in ready.bid.check().waived] == ["unsupported_claim"]
    assert bars(app) == {"Overruled": {"Claims without proof": 1}}


def test_a_submitted_bid_is_shown_with_nothing_to_change(ready, open_page):
    ready.sign()
    ready.bid.signing.submit(by=ready.lee)

    assert "the bid is submitted" in words(open_page("readiness", ready.workspace, ready.ana))
    app = open_page("coverage", ready.workspace, ready.ana, row="T1")
    assert {other.label for other in app.button} == {"All rows", "Previous", "Next"}
    assert not button(app, "Next").disabled
