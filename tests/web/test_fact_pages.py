"""Settling a disagreement, and asking for a change, on the pages."""

from tests.web.reading import click, field, words


def test_two_answers_that_disagree_are_settled_in_two_clicks(firm, open_page):
    firm.bid.rows.answer("T3", "We will go live in month four.")
    firm.bid.rows.answer("T2", "Thank you. We will go live in month five.")
    app = open_page("contradictions", firm.workspace, firm.ana)
    assert "Two answers disagree on the go-live date" in words(app)

    click(app, "month four")
    click(app, "Use the fact in the sentence")

    assert firm.row("T2").answer == "Thank you. We will go live in [fact:go-live-date]."
    assert "None found" in words(app)


def test_a_suggestion_is_adopted_and_someone_else_asks_to_change_it(firm, open_page):
    app = open_page("facts", firm.workspace, firm.ana, view="Suggestions")
    field(app, "Owner").select("Sam")
    click(app, "Adopt")
    assert firm.workspace.facts.get("Availability", bid="city").source.startswith("requirements.csv")

    app = open_page("facts", firm.workspace, firm.ana)
    field(app, "Value").set_value("99.5%")
    field(app, "Why").set_value("It is what we reach.")
    click(app, "Ask for the change")

    assert [(one.value, one.asked_by) for one in firm.workspace.facts.requests()] == [("99.5%", "Ana")]
