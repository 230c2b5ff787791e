"""What rows are worth, and which action closes the most."""

from datetime import date

from workbench.decisions.entries import Role
from workbench.library.shelf import Standing, State
from workbench.response.builds.draft import SectionKind
from workbench.response.rows.heat import heat_cells, worth_of_rows
from workbench.response.rows.next_actions import Ranking, next_actions, ranked
from workbench.response.rows.standing import Basis, Link, RegisterRow, Status
from workbench.response.sections.outline import Planned
from workbench.tender.rows import Kind

CLOSING = date(2031, 6, 1)


def row(id, *cites, **fields):
    usual = {"version": id, "section": "Hosting", "kind": "duty", "owner": "Ana", "next_action": "Accept it."}
    usual |= {"status": Status.NEEDS_APPROVAL, "basis": Basis.LINK if cites else Basis.COMMITMENT}
    usual |= dict.fromkeys(("accepted_by", "answer", "refusal"))
    links = tuple(Link.model_construct(evidence_id=name, resolves=True) for name in cites)
    return RegisterRow.model_construct(id=id, citations=links, **usual | fields)


def record(id, state=State.APPROVED, **dates):
    usual = {"title": id, "owner": "Olu", "approver_role": Role.SECURITY, "expires_on": None, "review_due": None}
    return Standing.model_construct(id=id, state=state, **usual | dates)


def question(key, rows, weight):
    scored = {"criterion": "Method", "weight": weight, "weighting": f"{weight}%"}
    return Planned(key=key, title=key, kind=SectionKind.QUESTION, owner="Ana", part="delivery", rows=rows, **scored)


def actions(rows, outline=(), records=(), by=Ranking.BOTH):
    worth = worth_of_rows(outline, rows)
    return ranked(next_actions(rows, outline, worth, {one.id: one for one in records}, CLOSING), by, worth)


def test_a_criterion_is_spread_over_its_sections_rows_and_a_repeat_earns_nothing_more():
    rows = [row("R1", status=Status.COMPLIANT), row("R2"), row("R3"), row("R4", version="R2"), row("R5")]

    worth = worth_of_rows([question("q1", ("R1", "R2"), 30), question("q2", ("R3",), 30)], rows)
    cells = heat_cells(rows, worth, lambda one: worth[one.id].criterion, lambda one: one.owner)

    assert [one.points for one in worth.values()] == [10, 10, 10, 0, 0]
    assert [(cell.down, cell.rows, cell.open, cell.points_open) for cell in cells] == [
        ("Method (30%)", 4, 3, 20),
        ("No weighted criterion", 1, 1, 0),
    ]


def test_an_approval_closes_only_the_accepted_rows_that_wait_for_nothing_else():
    rows = [row("R1", "policy", accepted_by="Ana"), row("R2", "policy"), row("R3", "policy", "iso", accepted_by="Ana")]
    records = [record("policy", State.UNAPPROVED), record("iso", expires_on=date(2031, 5, 31))]

    found = actions(rows, records=records)

    assert [(one.act, one.subject, one.rows, one.closes, one.owner) for one in found] == [
        ("approve", "policy", ("R1", "R2", "R3"), 1, "security reviewer"),
        ("renew", "iso", ("R3",), 0, "Olu"),
    ]


def test_a_record_that_holds_on_the_closing_day_needs_no_renewal():
    (found,) = actions([row("R1", "iso")], records=[record("iso", expires_on=CLOSING, review_due=CLOSING)])

    assert (found.act, found.closes) == ("accept", 1)


def test_each_ranking_puts_its_own_gain_first():
    rows = [row("R1"), row("R2"), row("R3"), row("R4", kind=Kind.KNOCKOUT, status=Status.GAP, next_action="Prove it.")]
    outline = [question("q1", ("R3",), 40)]

    firsts = {by: actions(rows, outline, by=by)[0].act for by in Ranking}

    assert firsts == {"both": "answer", "rows": "accept", "points": "answer", "knockouts": "fill"}
