"""The typed values that texts state, and when one proves or rules out another."""

import datetime
import math
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.language.standards import NamedStandard


class ConditionKind(StrEnum):
    STANDARD = "standard"
    NAME = "name"
    PLACE = "place"
    NUMBER = "number"
    MONEY = "money"
    DURATION = "duration"
    FREQUENCY = "frequency"
    DATE = "date"
    HOURS = "hours"
    NEGATION = "negation"
    PLANNED = "planned"
    SCOPE = "scope"
    OWNER = "owner"


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    AT_LEAST = "at_least"
    OVER = "over"
    AT_MOST = "at_most"
    UNDER = "under"
    UP_TO = "up_to"  # a capacity: "up to 500 users" is not proved by 50


AMOUNTS = frozenset({ConditionKind.NUMBER, ConditionKind.MONEY, ConditionKind.DURATION, ConditionKind.FREQUENCY})
FLOORS = (Bound.AT_LEAST, Bound.OVER)
CEILINGS = (Bound.AT_MOST, Bound.UNDER, Bound.UP_TO)
MONTH_SECONDS = 2_629_800
NO_YEAR = 1904  # a leap year that no bid speaks of stands in for a year left unsaid
_ROUGHLY = 0.1
_MONTHS_VARY = 0.02  # 30 days is a month, and 90 days a quarter


@dataclass(frozen=True, slots=True)
class Value:
    """Something that a text states, between the word positions `start` and `end`.

    Amounts are ranges in one base unit: seconds, times a year, days of the calendar, hours of the day.
    """

    kind: ConditionKind
    measure: str  # only values of one measure can be compared
    start: int
    end: int
    low: float = 0
    high: float = 0
    bound: Bound = Bound.EXACT
    unit: float = 1  # the size of the unit that it was written in
    per: float = 0  # the seconds over which a rate is counted
    about: frozenset[str] = frozenset()  # what is counted, the words of a name, or the regions around a place
    label: str = ""  # the name of a place or a currency
    standard: NamedStandard | None = None
    level: range = range(0)  # the words of a standard's level, with any "at least"
    swapped: float = 0  # a date's other reading, when day and month could change places


def proves(found: Value, wanted: Value) -> bool:
    """Whether the amount found makes the wanted one true."""
    if not same_currency(found, wanted):
        return False
    wanted = _in_the_year_of(found, wanted)
    if wanted.kind is ConditionKind.HOURS:
        return (found.low <= wanted.low and wanted.high <= found.high) or found.bound is wanted.bound is Bound.ABOUT
    return any(_within(low, high, found, wanted) for low, high in _readings(found, wanted))


def _within(low: float, high: float, found: Value, wanted: Value) -> bool:
    if wanted.bound in FLOORS:
        edge = wanted.high if wanted.bound is Bound.OVER else wanted.low
        reached = low > edge or (low == edge and (wanted.bound is Bound.AT_LEAST or found.bound is Bound.OVER))
        return reached and found.bound not in CEILINGS
    if wanted.bound is Bound.UP_TO and wanted.kind is not ConditionKind.DURATION:
        return high >= wanted.high
    if wanted.bound in CEILINGS:
        edge = wanted.low if wanted.bound is Bound.UNDER else wanted.high
        kept = high < edge or (high == edge and (wanted.bound is not Bound.UNDER or found.bound in CEILINGS))
        return kept and found.bound not in FLOORS
    if found.bound is Bound.UP_TO:
        return False
    floor, ceiling = reach(wanted.low, wanted.high, wanted.bound)
    return floor <= low and high <= ceiling


def compatible(said: Value, fact: Value) -> bool:
    """Whether both can be true of the same thing. A fact's own bound is a promise, which a sentence must not move."""
    if not same_currency(said, fact):
        return False
    said = _in_the_year_of(fact, said)
    fact = _in_the_year_of(said, fact)
    for low, high in _readings(said, fact):
        floor, ceiling = reach(low, high, said.bound)
        if floor <= fact.high and fact.low <= ceiling:
            return True
    return False


def _in_the_year_of(other: Value, value: Value) -> Value:
    if value.measure != "date" or (day := datetime.date.fromordinal(int(value.low))).year != NO_YEAR:
        return value
    month = datetime.date(datetime.date.fromordinal(int(other.low)).year, day.month, 1)
    return replace(value, low=month.toordinal() + day.day - 1, high=month.toordinal() + day.day - 1)


def reach(low: float, high: float, bound: Bound) -> tuple[float, float]:
    if bound is Bound.ABOUT:
        return low - abs(low) * _ROUGHLY, high + abs(high) * _ROUGHLY
    return (-math.inf if bound in CEILINGS else low), (math.inf if bound in FLOORS else high)


def _readings(value: Value, other: Value) -> list[tuple[float, float]]:
    """The value's range in the other's terms: over the same period, and with rounding between units forgiven."""
    scale = other.per / value.per if value.per and other.per else 1
    by_months = value.unit != other.unit and max(value.unit, other.unit) >= MONTH_SECONDS
    slack = _MONTHS_VARY if by_months and value.kind in (ConditionKind.DURATION, ConditionKind.FREQUENCY) else 1e-9
    low, high = value.low * scale, value.high * scale
    if math.isclose(low, other.low, rel_tol=slack) and math.isclose(high, other.high, rel_tol=slack):
        return [(other.low, other.high)]
    if other.swapped == low and not value.swapped:
        return [(other.low, other.high), (low, high)] if low else [(low, high)]
    return [(low, high), (value.swapped, value.swapped)] if value.swapped and not other.swapped else [(low, high)]


def same_currency(one: Value, other: Value) -> bool:
    """A bare dollar sign agrees with any dollar."""
    return one.label.startswith(other.label) or other.label.startswith(one.label)
