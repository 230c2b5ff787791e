"""Terms and promises against the playbook."""

from pathlib import Path

import pytest

from workbench.commercial.contract.assessment import NO_CAP, RiskContext, assess
from workbench.commercial.contract.playbook import PLAYBOOK, Position, Stance, judged
from workbench.commercial.knowledge.importing import read_file
from workbench.commercial.knowledge.reading import Conventions
from workbench.documents.reader import read_document
from workbench.errors import BadInput
from workbench.resources import DATA
from workbench.tender.contract.clauses import read_clauses
from workbench.tender.contract.in_force import PackClause
from workbench.tender.contract.promises import accepts_terms, promises_in

INDEMNITY = "The Supplier shall indemnify the Council against all claims."
BEYOND, PLAIN = (
    part.strip().splitlines() for part in Path(__file__).with_name("promises.txt").read_text("utf-8").split("---")
)


def playbook_from(data):
    return tuple(read_file(PLAYBOOK, "playbook.csv", data, Conventions()).rows)


STARTER = playbook_from((DATA / "templates" / "playbook.csv").read_bytes())


def risks_in(*files, playbook=STARTER):
    clauses = [
        PackClause(**dict(clause), file=f"{number}.md", file_hash=str(number))
        for number, text in enumerate(files)
        for clause in read_clauses(read_document("terms.md", text.encode()))
    ]
    return assess(RiskContext(clauses=tuple(clauses), playbook=playbook)).risks


@pytest.mark.parametrize(("days", "stance"), [(30, "standard"), (45, "fallback"), (60, "beyond"), (90, "walk_away")])
def test_a_longer_wait_for_payment_stands_worse(days, stance):
    (risk,) = risks_in(f"The Council will pay each invoice within {days} days.")
    assert (risk.stance, risk.owner_role) == (stance, "commercial")


def test_shorter_notice_stands_worse():
    (risk,) = risks_in("The Council may terminate this contract for convenience on 7 days' notice.")
    assert risk.stance is Stance.BEYOND
    assert "90 days" in risk.exception


def test_currencies_are_never_compared():
    (risk,) = risks_in("The Supplier must hold public liability insurance of $1,000,000.")
    assert (risk.stance, risk.exception) == (Stance.UNCLEAR, "")


def test_no_playbook_can_make_unlimited_liability_standard():
    lax = (Position(term="unlimited liability", standard="any"),)
    (risk,) = risks_in("The Supplier's liability is unlimited.", playbook=lax)
    assert risk.stance is Stance.BEYOND


def test_with_no_playbook_nothing_is_given_as_the_firms_position():
    risks = risks_in(INDEMNITY, playbook=())
    assert [(risk.stance, risk.exception) for risk in risks] == [(Stance.NO_POSITION, "")] * 2


@pytest.mark.parametrize(("whose", "lacking"), [("Council", True), ("Supplier", False)])
def test_only_a_cap_on_our_own_liability_counts(whose, lacking):
    risks = risks_in(f"{INDEMNITY}\n\nThe {whose}'s total liability is limited to £500,000.")
    assert (NO_CAP in [risk.title for risk in risks]) is lacking


def test_a_repeat_is_one_risk_and_a_different_figure_is_a_conflict():
    cover = "The Supplier must hold professional indemnity insurance of {}."
    low, high = risks_in(cover.format("£1m"), cover.format("£1,000,000"), cover.format("£2m"))
    assert len(low.clauses) == 2
    assert low.conflicts == high.conflicts != ()
    assert "£1m (0.md" in high.question


def test_a_playbook_reads_under_a_firms_own_headings():
    (position,) = playbook_from(b"Clause;Preferred;Fall back;Red line\nPayment terms;Net 30;six weeks;3 months\n")
    assert [limit.amount // 86_400 for limit in position.limits()] == [30, 42, 91]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("payment period,30,,", "a period"),
        ("payment period,60 days,30 days,", "better for the firm"),
        ("cyber insurance,£1m,$2m,", "currencies"),
        ("exclusivity,2 years,,", "no amount"),
    ],
)
def test_a_position_that_makes_no_sense_is_refused_with_its_cause(row, cause):
    with pytest.raises(BadInput, match=cause):
        playbook_from(f"Term,Standard,Fallback,Walk-away\n{row}\n".encode())


def goes_beyond(sentence):
    return any(judged(term, STARTER)[0] in (Stance.BEYOND, Stance.WALK_AWAY) for term in promises_in(sentence))


def test_promises_beyond_the_playbook_are_found_in_varied_wording():
    assert [sentence for sentence in BEYOND if not goes_beyond(sentence)] == []


def test_plain_promises_raise_no_alarm():
    assert list(filter(goes_beyond, PLAIN)) == []


@pytest.mark.parametrize(
    ("sentence", "scope"),
    [
        ("We accept the terms and conditions in full.", "all"),
        ("We take no exceptions.", "all"),
        ("We accept this.", "this"),
        ("We accept the terms and conditions, subject to our exceptions.", None),
        ("We will train your staff.", None),
    ],
)
def test_an_acceptance_is_told_from_a_reservation(sentence, scope):
    assert accepts_terms(sentence) == scope
