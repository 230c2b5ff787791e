"""Checks on the plan. A finding says which role is short, and never by how much or who is free."""

from collections.abc import Iterator, Sequence

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.commercial.planning.plans import Planning
from workbench.commercial.planning.schedule import Plan
from workbench.commercial.planning.staffing import Shortfall
from workbench.commercial.planning.tender_dates import TenderDate
from workbench.decisions.entries import Role
from workbench.phrases import short_date, some_of
from workbench.values import content_hash

_SHORTEN = "Shorten or overlap the work packages, or ask the buyer to move the date."


def plan_holds(dossier: Dossier) -> Iterator[Finding]:
    return plan_findings(dossier.planning)


def plan_findings(planning: Planning) -> Iterator[Finding]:
    if planning.plan:
        yield from _dates(planning.plan)
        yield from _team(planning.plan)
        yield from _resourcing(planning)
    elif planning.has_work:
        message = "The tender gives no start date, so the work has not been checked against dates or resourcing."
        yield _finding("no_plan", "the plan", message, "Give a start date on the Plan page.", blocks=False)


def _dates(plan: Plan) -> Iterator[Finding]:
    start, finish, final = plan.tender.start, plan.tender.finish, plan.final
    if start and plan.start < start.day:
        message = f"The plan starts on {short_date(plan.start)}, before the tender's start of {short_date(start.day)}."
        yield _finding("plan_starts_early", "the plan", message, "Start it later, on the Plan page.", against=start)
    if finish and final and final.day > finish.day:
        reached, asked = short_date(final.day), short_date(finish.day)
        message = f"The plan reaches {final.name} on {reached}, after the tender's date of {asked}."
        yield _finding("plan_ends_late", final.name, message, _SHORTEN, against=finish, blocks=finish.firm)
    for one in plan.milestones:
        if one.due and one.ready > one.due:
            due, ready = short_date(one.due), short_date(one.ready)
            message = f"{one.name} is promised for {due}, but the work for it ends on {ready}."
            yield _finding("milestone_late", one.name, message, "Shorten the work, or move the milestone.")


def _team(plan: Plan) -> Iterator[Finding]:
    if plan.busiest > plan.team_size and plan.terms.team_size:
        message = f"The plan has a team of {plan.team_size}, but its busiest month needs {plan.busiest:g} people."
        yield _finding("team_too_small", "the plan", message, "Enlarge the team, or give the work longer.")


def _resourcing(planning: Planning) -> Iterator[Finding]:
    plan, staffing = planning.plan, planning.staffing
    if not (plan and staffing):
        return
    certain, possible = _by_subject(plan, staffing.shortfalls), _by_subject(plan, staffing.if_all_are_won)
    for subject, short in certain.items():
        message = f"The resourcing plan cannot meet {subject}: {_lacking(short)}."
        if unknown := sorted({one.role for one in short} & set(staffing.unknown_roles)):
            message += f" It lists nobody as {' or '.join(unknown)}."
        # The plan's own days are open, and a waiver should lapse when they change.
        scope = [slot.model_dump() for slot in plan.slots if slot.id in {one.package for one in short}]
        name = short[0].milestone or short[0].package
        yield _finding("milestone_unresourced", name, message, _staff(plan, short), scope=scope)
    for subject in (subject for subject in possible if subject not in certain):
        short = possible[subject]
        message = f"If the firm's other open bids are won too, resourcing cannot meet {subject}: {_lacking(short)}."
        name = short[0].milestone or short[0].package
        yield _finding("bids_compete", name, message, _staff(plan, short), blocks=False)
    if months := staffing.unknown_months:
        span = f"{months[0]:%b %Y}" + (f" to {months[-1]:%b %Y}" if months[1:] else "")
        message = f"The resourcing plan does not cover {span}, so work in that time has not been checked against it."
        yield _finding("resourcing_unknown", "the plan", message, "Extend the resourcing plan.", blocks=False)


def _by_subject(plan: Plan, shortfalls: Sequence[Shortfall]) -> dict[str, list[Shortfall]]:
    days, names = {one.name: one.day for one in plan.milestones}, {slot.id: slot.name for slot in plan.slots}
    grouped: dict[str, list[Shortfall]] = {}
    for one in shortfalls:
        due = one.milestone and f"{one.milestone} on {short_date(days[one.milestone])}"
        subject = due or f"“{names[one.package]}”"
        grouped.setdefault(subject, []).append(one)
    return grouped


def _lacking(short: Sequence[Shortfall]) -> str:
    roles, packages = sorted({one.role for one in short}), sorted({one.package for one in short})
    return f"too few people are free for {', '.join(packages)} ({', '.join(roles)})"


def _staff(plan: Plan, short: Sequence[Shortfall]) -> str:
    names = some_of([f"“{slot.name}”" for slot in plan.slots if any(one.package == slot.id for one in short)])
    return f"Free more people in the resourcing plan, or give {names} more time or less work."


def _finding(
    check: str,
    subject: str,
    message: str,
    action: str,
    *,
    against: TenderDate | None = None,
    blocks: bool = True,
    scope: object = None,
) -> Finding:
    """Its version is the hash of its message, so rewording that would end the waivers on it."""
    source = against.source if against else None
    return Finding(
        check=check,
        version=content_hash(check, message, scope),
        severity=Severity.BLOCK if blocks else Severity.WARNING,
        subject=subject,
        message=message,
        owner=Role.DELIVERY.label,
        next_action=action,
        remedy=Remedy.ACCEPT_RISK if blocks else Remedy.FIX,
        sides=(Side(label=source.where, text=source.quote),) if source else (),
    )
