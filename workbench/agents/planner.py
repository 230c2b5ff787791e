"""The planner keeps the facts that follow from a bid's plan in step with it."""

from workbench.agents.runs import Agent, Run
from workbench.commercial.planning.plans import bid_plan, plan_terms
from workbench.commercial.planning.promises import plan_facts
from workbench.phrases import counted
from workbench.response.facts.register import bid_facts, derive_fact, fact_key
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.tender.bids import timetable
from workbench.values import content_hash

CHANGED_IN = "the plan, on the Plan page"


def update_plan(store: Store, bid: str) -> None:
    with store.reading() as db:
        if not plan_is_due(db, bid):
            return
    with store.writing() as db:
        keep_plan_facts(db, bid)


def keep_plan_facts(db: Database, bid: str) -> None:
    if not plan_is_due(db, bid):
        return
    run, plan = Run(Agent.PLANNER, bid), bid_plan(db, bid)
    known = bid_facts(db, bid)
    facts = plan_facts(plan, plan_terms(db, bid), known) if plan else {}
    asked = db.select("fact_requests", bid=bid, asked_by=Agent.PLANNER, withdrawn_at=None)
    before = {fact.key for fact in known if fact.owner == Agent.PLANNER} | {row["key"] for row in asked}
    for key in before - set(map(fact_key, facts)):
        derive_fact(db, bid, key, None, agent=Agent.PLANNER, changed_in=CHANGED_IN)
    for name, (value, kind) in facts.items():
        derive_fact(db, bid, name, value, agent=Agent.PLANNER, changed_in=CHANGED_IN, kind=kind)
    summary = f"Laid out {counted(len(plan.slots), 'work package')}" if plan else "Found no work with a start date"
    run.record(db, _inputs(db, bid) or "", len(facts), summary)


def plan_is_due(db: Database, bid: str) -> bool:
    inputs = _inputs(db, bid)
    return bool(inputs and not Run(Agent.PLANNER, bid).done_by(db, inputs) and not timetable(db, bid).submitted_at)


def _inputs(db: Database, bid: str) -> str | None:
    (row,) = db.query("plan_inputs", bid=bid)
    return content_hash(row["inputs"]) if row["inputs"] else None
