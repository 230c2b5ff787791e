"""A bid's plan as the workspace holds it: its signed terms, its work and its rivals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from workbench.commercial.efforts import estimates
from workbench.commercial.estimating.reconciling import Estimate
from workbench.commercial.knowledge.rows import Availability, DealOutcome
from workbench.commercial.knowledge.tables import MOST_WORKING_DAYS, RESOURCING, policy, resourcing
from workbench.commercial.packages import package_named, work_packages
from workbench.commercial.planning.promises import with_promises
from workbench.commercial.planning.schedule import Plan, PlanTerms, Work, lay_out
from workbench.commercial.planning.staffing import Free, PlannerContext, Rival, Staffing, staff
from workbench.commercial.planning.tender_dates import tender_dates
from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_as_seen
from workbench.errors import BadInput
from workbench.response.facts.register import bid_facts
from workbench.store.database import Database
from workbench.tender.bids import timetables
from workbench.values import content_hash

PLANNING = Duty(roles=(Role.DELIVERY, *LEADERS), doing="change the plan")
_SUBJECT = "the plan"


@dataclass(frozen=True)
class Planning:
    """What the gate reads. `staffing` is None where the firm has no resourcing plan."""

    has_work: bool = False
    plan: Plan | None = None
    staffing: Staffing | None = None


def plan_terms(db: Database, bid: str) -> PlanTerms:
    last = db.first("decisions", bid=bid, action=Action.SET_PLAN, order="seq DESC")
    return PlanTerms.model_validate_json(last["items"][0]["detail"]) if last else PlanTerms()


def terms_version(terms: PlanTerms) -> str:
    return content_hash(terms.model_dump())


def set_terms(db: Database, pen: Pen, bid: str, terms: PlanTerms, note: str, seen: str | None) -> list[Entry]:
    """They are signed, because a milestone that needs less or falls later can clear a blocker."""
    capacity, before, packages = pen.capacity(PLANNING), plan_terms(db, bid), work_packages(db, bid)
    shown = None if seen is None else {"The plan": seen}
    require_as_seen(shown, "The plan", terms_version(before), "it has other dates or milestones.")
    if len({one.name.casefold() for one in terms.milestones}) < len(terms.milestones):
        raise BadInput("Two milestones have the same name. Rename one.")
    milestones = tuple(
        one.model_copy(update={"after": tuple(dict.fromkeys(package_named(packages, name).id for name in one.after))})
        for one in terms.milestones
    )
    terms = terms.model_copy(update={"milestones": milestones})
    if terms == before:
        return []
    item = Item.about(_SUBJECT, terms_version(terms), **terms.model_dump(mode="json"))
    return [pen.sign(Action.SET_PLAN, [item], capacity=capacity, bid=bid, note=note)]


def bid_plan(db: Database, bid: str, known: Sequence[Estimate] | None = None) -> Plan | None:
    known = estimates(db, bid) if known is None else known
    if not known:
        return None
    term, work = _term(db, bid) if any(one.package.repeats for one in known) else 1, []
    for estimate in known:
        days: dict[str, float] = defaultdict(float)
        for effort in estimate.by_role:
            days[effort.role] += float(effort.days)
        work.append(Work(package=estimate.package, days=tuple(days.items()), years=len(estimate.package.years(term))))
    tender = tender_dates(db, bid)
    return lay_out(work, with_promises(plan_terms(db, bid), bid_facts(db, bid), tender.last_milestone), tender)


def _term(db: Database, bid: str) -> int:
    """The years that the bid is priced for, which are open. Until it is priced, one."""
    query = "SELECT price ->> '$.terms.years' AS years FROM prices WHERE bid = $bid ORDER BY revision DESC LIMIT 1"
    return next((int(row["years"]) for row in db.execute(query, bid=bid)), 1)


def planner_context(db: Database, bid: str, plan: Plan) -> PlannerContext:
    free = free_time(resourcing(db), policy(db).days_a_month)
    return PlannerContext(plan=plan, free=tuple(free), rivals=tuple(_rivals(db, bid)) if free else ())


def free_time(rows: Sequence[Availability], days_a_month: Decimal) -> list[Free]:
    """Of two rows for one person, role and month, the later stands. Nobody is free for more than the whole month."""
    people: dict[tuple[str, date], dict[str, Availability]] = defaultdict(dict)
    for row in rows:
        people[row.person.casefold(), row.month][row.role.casefold()] = row
    free = []
    for roles in people.values():
        days = [row.free_days(days_a_month) for row in roles.values()]
        in_days = any(row.days for row in roles.values())
        whole = max(days_a_month, Decimal(MOST_WORKING_DAYS)) if in_days else days_a_month
        over = max(Decimal(1), sum(days, Decimal(0)) / whole)
        free += [
            Free(person=row.person, role=row.role, month=row.month, days=float(own / over))
            for row, own in zip(roles.values(), days, strict=True)
        ]
    return free


def planning(db: Database, bid: str, known: Sequence[Estimate] | None = None) -> Planning:
    known = estimates(db, bid) if known is None else known
    if (plan := bid_plan(db, bid, known)) is None:
        return Planning(has_work=bool(known))
    context = planner_context(db, bid, plan)
    return Planning(has_work=True, plan=plan, staffing=staff(context) if context.free else None)


def _rivals(db: Database, bid: str) -> list[Rival]:
    """A bid that is won counts until the next resourcing plan, which should show its people as taken."""
    others = db.execute("SELECT DISTINCT bid FROM work_packages WHERE bid != $own ORDER BY bid", own=bid)
    actions = [Action.SUBMIT, Action.RECORD_OUTCOME, Action.SET_KNOWLEDGE]
    standing: dict[str, str | None] = {}  # None once a bid needs nobody
    for entry in db.select("decisions", action=actions, order="seq") if others else ():
        subject = entry["items"][0]["subject"]
        if entry["action"] == Action.SUBMIT:
            standing.setdefault(entry["bid"], "submitted")
        elif entry["action"] == Action.RECORD_OUTCOME:
            standing[entry["bid"]] = subject if subject == DealOutcome.WON else None
        elif subject == RESOURCING.title:
            standing = {name: None if state == DealOutcome.WON else state for name, state in standing.items()}
    for dates in timetables(db, True) if others else ():
        if dates.archived_at:  # one that is submitted or won still needs its people
            standing.setdefault(dates.bid, None)
    plans = {row["bid"]: bid_plan(db, row["bid"]) for row in others if standing.get(row["bid"], "open")}
    return [Rival(bid=name, committed=name in standing, slots=plan.slots) for name, plan in plans.items() if plan]
