"""The planner and the researcher, as functions of their contexts."""

import random
from datetime import date
from decimal import Decimal

import pytest

from workbench.checks.plan import plan_findings
from workbench.commercial.knowledge.rows import Availability, OpenDeal
from workbench.commercial.packages import WorkPackage
from workbench.commercial.planning.narrative import plan_narrative
from workbench.commercial.planning.plans import Planning, free_time
from workbench.commercial.planning.promises import plan_facts, with_promises
from workbench.commercial.planning.schedule import PlanTerms, Work, lay_out, monthly_days
from workbench.commercial.planning.staffing import Free, PlannerContext, Rival, staff
from workbench.commercial.planning.tender_dates import chosen, dates_in
from workbench.commercial.research import ResearcherContext, research
from workbench.documents.reader import read_document
from workbench.response.claims.finder import find_claim
from workbench.response.facts.register import fact_key, proposed_fact
from workbench.response.sections.marks import marked_sentences

START = date(2031, 3, 3)  # a Monday


def tender(*texts):
    documents = [read_document("tender.md", text.encode()) for text in texts]
    stated = [(number, one) for number, document in enumerate(documents) for one in dates_in(document)]
    return chosen(stated, date(2031, 1, 20))


def work(key, days, role="Developer", **fields):
    return Work(package=WorkPackage(id=key, name=f"Work {key}", **fields), days=((role, days),))


def plan(*packages, says="Nothing.", **terms):
    return lay_out(packages, PlanTerms(**{"start": START} | terms), tender(says))


def findings(laid, days=None, rivals=()):
    free = [Free(person="Zed", role="Developers", month=date(2031, m, 1), days=d) for m, d in (days or {}).items()]
    staffing = staff(PlannerContext(plan=laid, free=free, rivals=rivals)) if free else None
    return {finding.check: finding for finding in plan_findings(Planning(True, laid, staffing))}


@pytest.mark.parametrize(
    ("texts", "finish", "firm"),
    [
        (["| Date | Step |\n|-|-|\n| 3 March 2031 | Contract start |\n| 1 July 2031 | Target go-live |"], 1, False),
        (["The contract period shall run from 3 March 2031 to 2 July 2031."], 2, True),
        (
            ["Work begins 3/3/2031. We must go live by 1 Jul 2031.", "Go-live moves from 1 Jul 2031 to 9 Jul 2031."],
            9,
            True,
        ),
    ],
)
def test_the_tenders_dates_are_read_from_prose_tables_and_addenda(texts, finish, firm):
    found = tender(*texts)
    assert (found.start.day, found.finish.day, found.finish.firm) == (START, date(2031, 7, finish), firm)


@pytest.mark.parametrize(
    ("says", "finish"),
    [
        ("The service must go live within six (6) months of the contract start date.", date(2031, 9, 3)),
        ("Contract award: 3 February 2031. Go-live shall be no later than 10 weeks after award.", date(2031, 4, 14)),
        ("| Due | Step |\n|-|-|\n| 90 days after contract award | Final acceptance |", date(2031, 6, 1)),
        ("The Supplier must submit a plan for go-live within 10 days of award.", None),
        ("Faults found in production must be fixed within 5 days of the start of each month.", None),
        ("The Supplier shall support go-live for at least 3 months from the start date.", None),
    ],
)
def test_a_time_allowed_is_counted_from_the_award_or_the_start(says, finish):
    found = plan(work("A", 10), says=says).tender.finish
    assert (found and found.day) == finish


def test_a_service_is_staffed_for_every_year_that_is_charged():
    team = work("A", 120, charging="time_and_materials", last_year=2).model_copy(update={"years": 2})
    (slot,) = plan(team).slots
    assert (slot.start, slot.weeks, slot.days) == (START, 104, (("Developer", 240),))


def test_a_service_is_not_short_in_months_that_only_another_role_is_planned_for():
    laid = plan(work("A", 120, charging="recurring"))
    free = [
        Free(person="Al", role=role, month=date(2031, m, 1), days=20) for role, m in (("Developer", 3), ("Cook", 6))
    ]
    assert not staff(PlannerContext(plan=laid, free=free, rivals=())).shortfalls
    assert staff(PlannerContext(plan=laid, free=free[1:], rivals=())).shortfalls


def test_the_narrative_gives_every_figure_as_a_fact_and_claims_nothing():
    beta = [{"name": "Beta [x]", "after": ["A"]}]
    laid = plan(work("A", 10), work("B", 10, after=("A",)), work("C", 5, charging="recurring"), milestones=beta)
    said = list(marked_sentences(plan_narrative(laid)))
    assert {key for one in said for key in one.facts} == set(map(fact_key, plan_facts(laid, laid.terms, [])))
    assert [plan_narrative(laid).count(slot.name) for slot in laid.slots] == [1, 1, 1]
    assert not [one for one in said if find_claim(one.text)]


def test_dates_of_the_procurement_and_of_earlier_work_are_not_the_plans():
    found = tender("Evaluation start date: 3 February 2031. The old portal had its go-live on 2 May 2019.")
    assert (found.start, found.finish) == (None, None)


def test_packages_follow_each_other_and_a_service_runs_from_go_live():
    laid = plan(work("A", 10, weeks=2), work("B", 40, weeks=4, after=("A",)), work("C", 50, charging="recurring"))
    assert [slot.start for slot in laid.slots] == [START, date(2031, 3, 17), date(2031, 4, 14)]
    facts = {name: value for name, (value, _) in plan_facts(laid, laid.terms, []).items()}
    assert facts == {"Start date": "3 March 2031", "Go-live date": "11 April 2031", "Team size": "2 people"}
    assert not findings(laid)


def test_only_a_length_that_was_given_can_overrun_the_tenders_date():
    says = "The service must go live by 30 April 2031."
    assert not findings(plan(work("A", 400), says=says))
    assert findings(plan(work("A", 400, weeks=12), says=says))["plan_ends_late"].severity == "block"
    hoped = findings(plan(work("A", 400, weeks=12), says="The target go-live is 30 April 2031."))
    assert hoped["plan_ends_late"].severity == "warning"


def test_a_promise_that_the_work_cannot_keep_is_found():
    milestones = [{"name": "Beta", "after": ["A"], "due": date(2031, 3, 20)}]
    laid = plan(work("A", 100, weeks=4), says="Contract start: 10 March 2031", team_size=2, milestones=milestones)
    assert set(findings(laid)) == {"plan_starts_early", "milestone_late", "team_too_small"}


def test_the_plan_keeps_to_facts_that_people_hold_and_does_not_dispute_them():
    said = {"Go-live date": "30 June 2031", "Team size": "4.5 FTE"}
    held, terms = [proposed_fact(None, "city", *fact) for fact in said.items()], PlanTerms(start=START)
    laid = lay_out([work("A", 200)], with_promises(terms, held, "Go-live"), tender("Nothing."))
    assert (laid.final.day, laid.team_size, findings(laid)) == (date(2031, 6, 30), 5, {})
    assert list(plan_facts(laid, terms, held)) == ["Start date"]


def test_a_lean_month_is_made_up_later_but_not_after_the_milestone():
    laid = plan(work("A", 30, weeks=13))
    assert not findings(laid, {3: 0, 4: 10, 5: 20})
    message = findings(laid, {3: 0, 4: 10, 5: 17, 6: 99})["milestone_unresourced"].message
    assert (
        message == "The resourcing plan cannot meet Go-live on 30 May 2031: too few people are free for A (Developer)."
    )
    assert set(findings(laid, {3: 0})) == {"resourcing_unknown"}
    unlisted = findings(plan(work("A", 5, role="Welder", weeks=2)), {3: 20})
    assert "nobody as Welder" in unlisted["milestone_unresourced"].message


@pytest.mark.parametrize(("committed", "check"), [(True, "milestone_unresourced"), (False, "bids_compete")])
def test_another_bid_blocks_once_it_is_submitted_and_warns_before(committed, check):
    laid = plan(work("A", 15, weeks=4))
    assert set(findings(laid, {3: 21}, [Rival(bid="other", committed=committed, slots=laid.slots)])) == {check}


def test_nobody_is_counted_twice():
    said = [("Tester", "0.2"), ("tester", "1"), ("Trainer", "1")]
    rows = [Availability(person="Al", role=role, month=date(2031, 3, 1), share=share) for role, share in said]
    assert [one.days for one in free_time(rows, Decimal(20))] == [10, 10]


@pytest.mark.parametrize("seed", range(25))
def test_the_months_hold_all_the_effort_and_nothing_starts_before_what_it_waits_for(seed):
    dice = random.Random(seed)
    drawn = [
        (dice.randint(1, 500), dice.choice([None, dice.randint(1, 30)]), dice.random() < 0.5)
        for _ in range(dice.randint(1, 6))
    ]
    laid = plan(
        *(
            work(str(at), days, weeks=weeks, after=(str(at - 1),) if waits and at else ())
            for at, (days, weeks, waits) in enumerate(drawn)
        )
    )
    ends = {slot.id: slot.end for slot in laid.slots}
    assert sum(monthly_days(laid.slots).values()) == pytest.approx(sum(days for days, _, _ in drawn))
    assert all(slot.start > ends[other] for slot in laid.slots for other in slot.after)


def test_research_keeps_a_loss_among_many_wins_and_leaves_out_what_is_unlike():
    def deal(name, title, outcome="won", client="Birch Ltd"):
        packages = [{"name": title, "effort_days": 10}]
        return OpenDeal(id=name, client=client, title=title, closed_on=START, outcome=outcome, packages=packages)

    deals = [deal(str(n), "Parking permits") for n in range(9)]
    deals += [deal("loss", "Permits", "lost"), deal("far", "Payroll"), deal("own", "Fleet", client="ASHBY COUNCIL")]
    deals.append(deal("county", "Roads", client="Ashby County Council"))
    context = {"title": "Parking permit system", "requirements": (), "kinds": (), "records": (), "bids": ()}
    found = research(ResearcherContext(client="Ashby Town Council", deals=deals, **context))
    why = {one.deal.id: one.why for one in found.comparable}
    assert "far" not in why
    assert why["loss"][0] == "Its title shares: permits."
    assert [deal.id for deal in found.client_deals] == ["own"]
