"""A bid's work packages on a calendar. It reads no resourcing, so its dates are open to everyone."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from graphlib import TopologicalSorter
from typing import Annotated

from pydantic import Field

from workbench.commercial.packages import Charging, Name, WorkPackage
from workbench.commercial.planning.tender_dates import TenderDates
from workbench.commercial.planning.working_days import WEEK, by_month, later, monthly_shares, working_days
from workbench.values import Frozen

YEAR = 52  # weeks
LATEST = date(2200, 1, 1)
_DAYS_A_MONTH = 20
_PACES = [step / 20 for step in range(30, 0, -1)]  # from half as long again as usual, to far shorter
_SLIVER = 0.05  # of a person, which adds nobody to the team

Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2100, 1, 1))]


class MilestoneTerms(Frozen):
    name: Name
    after: tuple[str, ...] = ()  # the packages that it needs; by default, all that are delivered once in the first year
    due: Day | None = None  # the day promised; by default, the day that they end


class PlanTerms(Frozen):
    """What people have settled. The planner works out whatever they leave empty."""

    start: Day | None = None
    team_size: int | None = Field(None, ge=1, le=10_000)
    milestones: tuple[MilestoneTerms, ...] = Field((), max_length=100)


class Work(Frozen):
    package: WorkPackage
    days: tuple[tuple[str, float], ...]  # by role
    years: int = 1  # for which those days repeat


class Slot(Frozen):
    id: str
    name: str
    start: date
    end: date
    latest_end: date  # after which it delays other work or a milestone
    recurring: bool
    weeks_given: bool  # by the package, rather than worked out
    after: tuple[str, ...]
    days: tuple[tuple[str, float], ...]

    @property
    def weeks(self) -> int:
        return math.ceil(working_days(self.start, self.end) / WEEK)


class Milestone(Frozen):
    name: str
    day: date
    ready: date  # when its packages end
    due: date | None
    needs: tuple[str, ...]  # with all that they wait for
    final: bool = False  # the one that the tender's date binds


class Plan(Frozen):
    start: date
    slots: tuple[Slot, ...]
    milestones: tuple[Milestone, ...]
    team_size: int
    busiest: float  # full-time people, in the month that needs most
    terms: PlanTerms
    tender: TenderDates

    @property
    def final(self) -> Milestone | None:
        return next((milestone for milestone in self.milestones if milestone.final), None)


def lay_out(work: Sequence[Work], terms: PlanTerms, tender: TenderDates) -> Plan | None:
    """None until there is work, and a day for it to start on."""
    given = [one.package.start for one in work if one.package.start]
    start = terms.start or (tender.start.day if tender.start else min(given, default=None))
    if not work or start is None:
        return None
    tender = tender.starting(start)
    calendar = _Calendar(work, later(min(start, LATEST), 0))
    final = tender.last_milestone
    named = [one for one in terms.milestones if one.name.casefold() != final.casefold()]
    last = next((one for one in terms.milestones if one not in named), MilestoneTerms(name=final))
    dues = [(calendar.needs(one.after), one.due) for one in (*named, last) if one.due]
    dues += [(calendar.needs(last.after), tender.finish.day)] if tender.finish else []

    spans = calendar.fitted(dues)
    milestones = [_milestone(one, calendar.needs(one.after), spans, one is last) for one in (*named, last)]
    kept = sorted((milestone for milestone in milestones if milestone), key=lambda one: (one.day, one.final))
    spans = calendar.rest(spans, next((one.day for one in kept if one.final), None))
    kept += [
        late
        for one, early in zip((*named, last), milestones, strict=True)
        if not early and (late := _milestone(one, calendar.needs(one.after), spans, one is last))
    ]
    slots = [_slot(one, spans, work, kept) for one in sorted(work, key=lambda one: spans[one.package.id])]
    people = _people_by_month(slots)
    heads = max((sum(math.ceil(share - _SLIVER) for share in roles) for roles in people), default=0)
    return Plan(
        start=min(slot.start for slot in slots),
        slots=tuple(slots),
        milestones=tuple(sorted(kept, key=lambda one: (one.day, one.final))),
        team_size=terms.team_size or max(heads, 1),
        busiest=round(max(map(sum, people), default=0), 1),
        terms=terms,
        tender=tender,
    )


def monthly_days(slots: Iterable[Slot]) -> dict[tuple[str, date], float]:
    """The days of each role in each month, with a package's work spread evenly over its span."""
    days: dict[tuple[str, date], float] = defaultdict(float)
    for slot in slots:
        for first, _, share in monthly_shares(slot.start, slot.end):
            month = first.replace(day=1)
            for role, effort in slot.days:
                days[role, month] += effort * share
    return days


Spans = Mapping[str, tuple[date, date]]


class _Calendar:
    def __init__(self, work: Sequence[Work], start: date) -> None:
        self._start = start
        self._work = {one.package.id: one for one in work}
        self._order = list(
            TopologicalSorter({key: one.package.after for key, one in self._work.items()}).static_order()
        )
        self._waits_for: dict[str, set[str]] = {}
        self._first: list[str] = []  # the packages that lead up to go-live
        for key in self._order:
            package = self._work[key].package
            self._waits_for[key] = {key}.union(*(self._waits_for[other] for other in package.after))
            once = not package.repeats and package.year == 1
            self._first += [key] if once and set(package.after) <= set(self._first) else []

    def needs(self, after: Sequence[str]) -> set[str]:
        """A package that has since been removed is no longer needed."""
        known = [key for key in after if key in self._work]
        return set().union(*(self._waits_for[key] for key in known)) if known else set(self._first)

    def fitted(self, dues: Sequence[tuple[set[str], date]]) -> Spans:
        """At the slowest pace that keeps every date which any pace can keep."""

        def kept(spans: Spans) -> int:
            return sum(all(spans[key][1] <= due for key in needs if key in spans) for needs, due in dues)

        usual = self._laid(self._first, {}, 1, self._start)
        if not dues or not (most := kept(self._laid(self._first, {}, _PACES[-1], self._start))):
            return usual
        paced = (self._laid(self._first, {}, pace, self._start) for pace in _PACES)
        return next(spans for spans in paced if kept(spans) == most)

    def rest(self, spans: Spans, live: date | None) -> Spans:
        """A service runs from go-live, unless it is told when to start."""
        left = [key for key in self._order if key not in spans]
        return self._laid(left, spans, 1, later(live, 1) if live else self._start)

    def _laid(self, keys: Sequence[str], known: Spans, pace: float, otherwise: date) -> Spans:
        spans = dict(known)
        for key in keys:
            package, days = self._work[key].package, sum(days for _, days in self._work[key].days)
            recurring = package.charging is Charging.RECURRING
            in_its_year = later(self._start, (package.year - 1) * YEAR * WEEK)
            earliest = [later(spans[other][1], 1) for other in package.after]
            earliest.append(package.start or max(in_its_year, otherwise if recurring else self._start))
            # As a rule of thumb, a job's length in months is the square root of its person-months.
            usual = math.sqrt(days / _DAYS_A_MONTH) * _DAYS_A_MONTH / WEEK
            weeks = package.weeks or (YEAR * self._work[key].years if package.repeats else max(1, round(usual * pace)))
            first = later(min(max(earliest), LATEST), 0)
            spans[key] = first, later(first, weeks * WEEK - 1)
        return spans


def _milestone(terms: MilestoneTerms, needs: set[str], spans: Spans, final: bool) -> Milestone | None:
    if not needs or not needs <= spans.keys():
        return None
    ready = max(spans[key][1] for key in needs)
    day = max(ready, terms.due or ready)
    return Milestone(name=terms.name, day=day, ready=ready, due=terms.due, needs=tuple(sorted(needs)), final=final)


def _slot(one: Work, spans: Spans, work: Sequence[Work], milestones: Sequence[Milestone]) -> Slot:
    package = one.package
    start, end = spans[package.id]
    limits = [later(spans[other.package.id][0], -1) for other in work if package.id in other.package.after]
    limits += [milestone.day for milestone in milestones if package.id in milestone.needs]
    recurring = package.repeats
    years = working_days(start, end) / (YEAR * WEEK) if recurring else 1
    return Slot(
        id=package.id,
        name=package.name,
        start=start,
        end=end,
        latest_end=end if recurring else min(limits, default=end),
        recurring=recurring,
        weeks_given=package.weeks is not None,
        after=package.after,
        days=tuple((role, days * years) for role, days in one.days),
    )


def _people_by_month(slots: Sequence[Slot]) -> list[list[float]]:
    """For each month, how many full-time people of each role its days at work call for."""
    first, last = min(slot.start for slot in slots), max(slot.end for slot in slots)
    lengths = {start.replace(day=1): working_days(start, end) for start, end in by_month(first, last)}
    people = defaultdict(list)
    for (_, month), days in monthly_days(slots).items():
        people[month].append(days / (lengths[month] or 1))
    return list(people.values())
