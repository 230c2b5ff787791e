"""Dates and months in a cell, as firms write them."""

import calendar
import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache

from workbench.documents.sheets.cells import Value
from workbench.errors import BadInput
from workbench.language.dates import find_dates

_LONGEST = 60
_SERIALS = range(30_000, 80_000)  # 1982 to 2119, as a spreadsheet counts days
_NAMED = re.compile(r"([^\W\d_]{3,10})\.?[\s'’/-]{0,2}(\d\d|\d{4})|(\d{4})[\s/-]([^\W\d_]{3,10})")
_NUMBERED = re.compile(r"(\d{4})[-/.M ]{1,2}(\d\d?)|(\d\d?)[-/.](\d{4})")


def last_day(month: date) -> date:
    return month.replace(day=calendar.monthrange(month.year, month.month)[1])


def day_readings(value: Value, day_first: bool | None) -> tuple[date, ...]:
    """The one day that a cell gives; or two, day first and month first; or none."""
    text = value.day[:10] or " ".join(value.text.split())
    return _readings(text, day_first) if len(text) <= _LONGEST else ()


@lru_cache(maxsize=4096)
def _readings(text: str, day_first: bool | None) -> tuple[date, ...]:
    if text.isdecimal() and int(text) in _SERIALS:
        return (date(1899, 12, 30) + timedelta(days=int(text)),)
    found = find_dates(re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text), day_first)
    if len(found) != 1:
        return ()
    return (found[0].date,) if found[0].date else found[0].readings


@lru_cache(maxsize=4096)
def month_alone(text: str) -> date | None:
    """The first of a month that is written with no day: Mar-27, March 2027, 2027-03, 03/2027."""
    if named := _NAMED.fullmatch(text.strip()):
        name, year = named[1] or named[4], named[2] or named[3]
        spelled = f"1 {name.title()} {year if len(year) == 4 else f'20{year}'}"
    elif numbered := _NUMBERED.fullmatch(text.strip()):
        spelled = f"{numbered[1] or numbered[4]}-{numbered[2] or numbered[3]}-01"
    else:
        return None
    return next((mention.date for mention in find_dates(spelled)), None)


def heading_months(headings: Mapping[int, Value], title: str, place: str) -> dict[int, str]:
    """The headings that are months, spelled with their year. One with none follows the last, or takes the title's."""
    months: dict[int, str] = {}
    years, last = set(re.findall(r"\b20\d\d\b", title)), None
    for at, value in headings.items():
        bare = month_alone(f"{value.text.strip()} 2000")
        if bare and not last and len(years) != 1:
            raise BadInput(f"{place}: the month “{value.text}” has no year. Write it as {value.text} 2031.")
        if bare:
            last = bare.replace(year=last.year + (bare.month <= last.month) if last else int(min(years)))
            months[at] = f"{last:%Y-%m}"
        elif (month := month_alone(value.text)) or day_readings(value, None):
            months[at], last = value.day[:10] or value.text, month or last
    return months
