"""The planner's contract: a plan laid against who is free, beside the plans of the firm's other bids."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import pairwise

from workbench.commercial.knowledge.columns import without
from workbench.commercial.knowledge.days import last_day
from workbench.commercial.planning.schedule import Plan, Slot, monthly_days
from workbench.commercial.planning.working_days import DAY, by_month, monthly_shares, working_days
from workbench.language.vocabulary import section, stems
from workbench.values import Frozen

TOLERANCE = 0.5  # days, below which a shortfall is rounding

Days = Mapping[tuple[str, date], float]  # by pool and month


class Free(Frozen):
    person: str
    role: str
    month: date
    days: float


class Rival(Frozen):
    """Another bid that would draw on the same people."""

    bid: str
    committed: bool  # it is submitted or won, so it is served first
    slots: tuple[Slot, ...]


class PlannerContext(Frozen):
    """All that the planner is given. It holds no rate or price."""

    plan: Plan
    free: tuple[Free, ...]
    rivals: tuple[Rival, ...]


class Shortfall(Frozen):
    package: str
    role: str
    month: date  # in which the work falls due
    days: float
    milestone: str | None  # the first that it delays

    @property
    def in_words(self) -> str:
        return f"{self.package} is {self.days:g} days short of {self.role} by {self.month:%b %Y}."


class Load(Frozen):
    """One role in one month, in days."""

    role: str
    month: date
    this_bid: float
    other_bids: tuple[tuple[str, float], ...]
    free: float | None  # None where the resourcing plan does not reach
    people: tuple[str, ...]


class Staffing(Frozen):
    """The planner's return. It is restricted, as the resourcing plan is."""

    loads: tuple[Load, ...]
    shortfalls: tuple[Shortfall, ...]  # beside the bids that are submitted or won
    if_all_are_won: tuple[Shortfall, ...]
    unknown_roles: tuple[str, ...]
    unknown_months: tuple[date, ...]  # before the last milestone


@dataclass
class _Job:
    slot: Slot
    role: str
    first: date
    last: date
    left: float


@lru_cache(maxsize=8)
def staff(context: PlannerContext) -> Staffing:
    plan, free = context.plan, defaultdict[tuple[str, date], float](float)
    for row in context.free:
        free[pool(row.role), row.month] += row.days
    months = {row.month for row in context.free}
    taken = {rival.bid: _pooled(rival.slots) for rival in context.rivals}

    def short(rivals: Sequence[Rival]) -> tuple[Shortfall, ...]:
        left = {key: max(0, days - sum(taken[r.bid].get(key, 0) for r in rivals)) for key, days in free.items()}
        return tuple(_shortfalls(plan, left, months))

    roles = {pool(role): role for slot in plan.slots for role, days in slot.days if days}
    end = max((milestone.ready for milestone in plan.milestones), default=plan.start)
    spanned = [first.replace(day=1) for first, _ in by_month(plan.start, end)]
    certain = short([rival for rival in context.rivals if rival.committed])
    return Staffing(
        loads=tuple(_loads(context, roles, free, taken)),
        shortfalls=certain,
        if_all_are_won=certain if all(rival.committed for rival in context.rivals) else short(context.rivals),
        unknown_roles=tuple(roles[key] for key in sorted(roles.keys() - {key for key, _ in free})) if free else (),
        unknown_months=tuple(month for month in spanned if month not in months),
    )


@lru_cache(maxsize=1024)
def pool(role: str) -> str:
    """The same for "Senior Developers" and "developer"."""
    return " ".join(stems(without(role, section("words", "plan")["grades"]) or role))


def _pooled(slots: Sequence[Slot]) -> Days:
    pooled: dict[tuple[str, date], float] = defaultdict(float)
    for (role, month), days in monthly_days(slots).items():
        pooled[pool(role), month] += days
    return pooled


def _loads(context: PlannerContext, roles: Mapping[str, str], free: Days, taken: Mapping[str, Days]) -> Iterator[Load]:
    own, known = _pooled(context.plan.slots), {row.month for row in context.free}
    people: dict[tuple[str, date], list[str]] = defaultdict(list)
    for row in context.free:
        people[pool(row.role), row.month] += [row.person] if row.days else []
    for first, _ in by_month(context.plan.start, max(slot.end for slot in context.plan.slots)):
        month = first.replace(day=1)
        for name, role in sorted(roles.items()):
            key = name, month
            yield Load(
                role=role,
                month=month,
                this_bid=round(own.get(key, 0), 1),
                other_bids=tuple((bid, round(days[key], 1)) for bid, days in taken.items() if days.get(key)),
                free=round(free.get(key, 0), 1) if month in known else None,
                people=tuple(dict.fromkeys(people[key])),
            )


def _shortfalls(plan: Plan, free: Days, known: set[date]) -> Iterator[Shortfall]:
    jobs = defaultdict(list)
    reach, furthest = dict(sorted(free.keys())), max(known, default=date.min)
    for slot in plan.slots:
        for job in _jobs(slot):
            # A service outlasts any resourcing plan, so it is checked only as far as its own role is listed.
            if not slot.recurring or job.first.replace(day=1) <= reach.get(pool(job.role), furthest):
                jobs[pool(job.role)].append(job)
    for name, queue in jobs.items():
        _work_through(queue, {month: free.get((name, month), 0) for month in known})
        for job in (job for job in queue if job.left > TOLERANCE):
            yield Shortfall(
                package=job.slot.id,
                role=job.role,
                month=job.last.replace(day=1),
                days=round(job.left, 1),
                milestone=next((one.name for one in plan.milestones if job.slot.id in one.needs), None),
            )


def _jobs(slot: Slot) -> Iterator[_Job]:
    """A service's work cannot be put off to another month. Other work can, until it would delay something."""
    for role, days in slot.days:
        if not slot.recurring:
            yield _Job(slot, role, slot.start, slot.latest_end, days)
            continue
        for first, last, share in monthly_shares(slot.start, slot.end):
            yield _Job(slot, role, first, last, days * share)


def _work_through(jobs: list[_Job], free: Mapping[date, float]) -> None:
    """Give each stretch's free days to the work that is due first. If that leaves some undone, so does any order."""
    jobs.sort(key=lambda job: job.last)
    edges = sorted({edge for job in jobs for edge in (job.first, job.last + DAY)})
    for start, end in pairwise(edges):
        waiting = [job for job in jobs if job.first <= start <= job.last and job.left]
        for first, last in by_month(start, end - DAY) if waiting else ():
            month = first.replace(day=1)
            share = working_days(first, last) / working_days(month, last_day(month))
            # A month that the resourcing plan does not reach is reported apart, and is no proof of a shortfall.
            room = free.get(month, float("inf")) * share if share else 0
            for job in waiting:
                done = min(job.left, room)
                job.left, room = job.left - done, room - done
