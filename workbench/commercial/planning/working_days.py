"""Counting in working days, Monday to Friday."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from workbench.commercial.knowledge.days import last_day

DAY = timedelta(days=1)
WEEK = 5


def _count(day: date) -> int:
    """The working days before this one, since the first Monday of the calendar."""
    weeks, days = divmod(day.toordinal() - 1, 7)
    return weeks * WEEK + min(days, WEEK)


def working_days(first: date, last: date) -> int:
    return max(0, _count(last + DAY) - _count(first))


def later(day: date, days: int) -> date:
    """The working day that is so many after this one. A weekend counts as the Monday after it."""
    weeks, rest = divmod(_count(day) + days, WEEK)
    return date.fromordinal(weeks * 7 + rest + 1)


def by_month(first: date, last: date) -> Iterator[tuple[date, date]]:
    """The span, cut where each month ends."""
    while first <= last:
        yield first, min(last, last_day(first))
        first = last_day(first) + DAY


@lru_cache(maxsize=1024)
def monthly_shares(first: date, last: date) -> tuple[tuple[date, date, float], ...]:
    """Each month's part of the span, with its share of the span's working days."""
    whole = working_days(first, last)
    return tuple((start, end, working_days(start, end) / whole) for start, end in by_month(first, last))
