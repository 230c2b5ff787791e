from tests.web.reading import click


def states(firm):
    return {record.id: record.state for record in firm.workspace.evidence.records()}


def test_a_reviewer_works_through_records_and_links_until_nothing_waits(firm, open_page):
    app = open_page("waiting", firm.workspace, firm.sam)
    click(app, "Skip")
    click(app, "Approve")
    assert (states(firm)["cyber"], states(firm)["encryption"]) == ("unapproved", "approved")

    for label in ("Accept", "Approve", "Accept"):
        click(app, label)

    assert [firm.row(ref).accepted_by for ref in ("1.1", "T1")] == ["Sam", "Sam"]
    assert app.success[0].value == "Nothing is waiting for you."
    assert not app.warning


def test_a_batch_signs_only_what_was_ticked_and_on_the_screen(firm, open_page):
    app = open_page("waiting", firm.workspace, firm.ana, how="several")
    firm.change_record("desk", body="We are open on Saturdays.")
    click(app, "Approve the ticked")
    assert "changed while you were looking" in app.error[0].value

    firm.change_record("holidays", claim="Staff take 25 days of holiday a year.")
    app.checkbox(key="batch of records uptime").uncheck()
    click(app, "Approve the ticked")

    assert [record for record, state in states(firm).items() if state == "approved"] == ["desk"]


def test_a_click_on_an_item_that_someone_else_decided_signs_nothing_and_says_so(firm, open_page):
    app = open_page("waiting", firm.workspace, firm.sam)
    firm.workspace.evidence.retire("cyber", by=firm.lee, note="We let it lapse.")

    click(app, "Approve")

    assert "Retired a record" in app.warning[0].value
    assert "approved" not in states(firm).values()


def test_a_question_is_answered_and_a_section_of_commitments_accepted_as_one(firm, open_page):
    firm.workspace.evidence.approve("desk", by=firm.ana)
    firm.bid.discussion.ask("2.1", "Monthly, really?", by=firm.sam)
    app = open_page("waiting", firm.workspace, firm.ana)
    app.text_area[0].set_value("Really.")
    click(app, "Reply")
    click(app, "Accept the ticked")

    assert not firm.bid.discussion.thread("2.1")[0].open
    assert [firm.row(ref).accepted_by for ref in ("2.1", "2.2")] == ["Ana", "Ana"]


def test_among_many_bids_the_pages_wait_only_for_the_chosen_one(firm, open_page, monkeypatch):
    monkeypatch.setattr("workbench.web.visit.FEW_BIDS", 1)
    pack = firm.folder / "county.csv"
    pack.write_text("ID,Requirement,Priority\nQ1,Do you encrypt all customer data at rest?,Mandatory\n")
    firm.workspace.run(pack, bid="county")
    library = firm.workspace.evidence
    library.retire("encryption", by=firm.sam, note="Replaced")

    app = open_page("waiting", firm.workspace, firm.sam)

    assert [one.label for one in app.expander if "Other bids" in one.label] == ["Other bids with work for you · 1"]
    assert {use.bid for use in library.uses("encryption", at_hand=("county",))} == {"city"}
    assert library.uses("encryption") == []
