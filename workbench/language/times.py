"""Find dates and periods of the calendar, times of day, and hours and days of cover."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from workbench.language.dates import find_dates
from workbench.language.direction import bounded
from workbench.language.typed import NO_YEAR, Bound, ConditionKind, Value
from workbench.language.vocabulary import phrases, section
from workbench.language.words import Line

_CLOCK = r"(?:([01]?\d|2[0-4])(?:[:.h]?([0-5]\d))? ?([ap]\.?m\b\.?|hrs\b)?|(noon|midday|midnight))"
_OPEN_HOURS = re.compile(
    rf"(?<![\w.,:/-]){_CLOCK} ?(-|–|—|to|until|till|and clos(?:es?|ing) at|and) ?{_CLOCK}(?![\w%]|[.,:/-]\d)", re.I
)
_TIME_OF_DAY = re.compile(rf"(?<![\w.,:]){_CLOCK}(?!\w)", re.I)
_LOOKS_LIKE_A_TIME = re.compile(r"\d[:h]\d\d|\d ?[ap]\.?m\b|\b0\d\.?[03]0\b|noon|midday|midnight", re.I)
_NUMERIC_DATE = re.compile(r"\d[./-]\d\d?[./-]\d")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 4, "final": 4}
_SPANS = {"early": (1, 5), "mid": (4, 9), "late": (8, 12)}
_ALL_DAY, _OFFICE_DAY = (0, 24), (9, 17)
_ALL_WEEK, _WEEKDAYS, _WEEKEND = (0, 6), (0, 4), (5, 6)
_COVER = {
    "always": (_ALL_DAY, _ALL_WEEK),
    "all_day": (_ALL_DAY, None),
    "office": (_OFFICE_DAY, None),
    "every_day": (None, _ALL_WEEK),
    "weekdays": (None, _WEEKDAYS),
    "weekends": (None, _WEEKEND),
    "nights": ((21, 24), None),
}


@cache
def _numbered(label: str) -> dict[str, int]:
    names = section("numbers")[label]
    return {form: n for n, name in enumerate(names) for form in (name, name[:3], name[:4], name[:5], f"{name}s")}


def find_periods(line: Line) -> Iterator[Value]:
    """Each day, month, quarter or year, as a range of days."""
    years = [
        place for place, key in enumerate(line.lower) if len(key) == 4 and key.isdecimal() and "1900" < key < "2100"
    ]
    months = _numbered("months")
    if _NUMERIC_DATE.search(line.text) or not months.keys().isdisjoint(line.lower):
        yield from _days(line)
    for place in years:
        if place not in line.taken and not _is_amount(line, place):
            year = int(line.lower[place])
            start, first, last = _months_before(line, place)
            low = datetime.date(year, first, 1).toordinal()
            high = datetime.date(year, last, calendar.monthrange(year, last)[1]).toordinal()
            split_year = line.key(place + 1) in ("/", "–") and len(line.key(place + 2)) == 2  # 2031/32
            yield _deadline(line, Value(ConditionKind.DATE, "date", start, place + 1 + 2 * split_year, low, high))


def _days(line: Line) -> Iterator[Value]:
    for mention in find_dates(line.text, year=NO_YEAR):
        days = [date.toordinal() for date in ([mention.date] if mention.date else mention.readings)]
        start, end = line.places(mention.start, mention.end)
        swapped = days[1] if len(days) > 1 else 0
        day = Value(ConditionKind.DATE, "date", start, end, days[0], days[0], swapped=swapped)
        opens_a_window = line.key(start - 1) == "between" and line.key(end) == "and"
        yield replace(day, bound=Bound.AT_LEAST) if opens_a_window else _deadline(line, day)


def _is_amount(line: Line, place: int) -> bool:
    lead = line.key(place - 1)
    dated = lead in ("in", "the", "since", "our", "its", "for") or lead in _numbered("months")
    plural = line.key(place + 1).endswith("s") and len(line.key(place + 1)) > 3
    return (line.glued(place) and lead not in ("(", "fy", "/", "–")) or (plural and not dated)


def _months_before(line: Line, year: int) -> tuple[int, int, int]:
    """Where the words that narrow a year start, and its first and last month."""
    place = year - 1 - (line.key(year - 1) in ("of", ","))
    key, lead = line.key(place), line.key(place - 1)
    if key in _numbered("months"):
        return place, _numbered("months")[key] + 1, _numbered("months")[key] + 1
    if key == "/" and lead.isdecimal() and len(lead) <= 2 and 1 <= int(lead) <= 12:  # 06/2031
        return place - 1, int(lead), int(lead)
    if key in _SPANS:
        return place, *_SPANS[key]
    if (key == "quarter" and lead in _ORDINALS) or (lead == "q" and key in ("1", "2", "3", "4")):
        quarter = _ORDINALS.get(lead) or int(key)
        return place - 1, quarter * 3 - 2, quarter * 3
    if key == "half" and lead in _ORDINALS:
        return (place - 1, 1, 6) if lead == "first" else (place - 1, 7, 12)
    return year, 1, 12


def _deadline(line: Line, value: Value) -> Value:
    if line.before(value.start, 2) == ["end", "of"]:
        start = value.start - 2 - (line.key(value.start - 3) == "the")
        if line.key(start - 1) in ("by", "before"):
            return replace(value, start=start - 1, bound=Bound.AT_MOST)
        value = replace(value, start=start)
    if line.key(value.start - 1) == "by":
        return replace(value, start=value.start - 1, bound=Bound.AT_MOST)
    return bounded(line, value)


def find_hours(line: Line) -> Iterator[Value]:
    """Hours of the day and days of the week. "24x7" gives one of each."""
    timed = _LOOKS_LIKE_A_TIME.search(line.text)
    spans = list(_open_hours(line)) if timed else []
    yield from spans
    yield from _days_of_the_week(line)
    for start, end, label in phrases("cover").find(line.lower):
        hours, days = _COVER[label]
        loose = label == "every_day" and end - start == 2 and not spans  # "seven days" is cover only beside hours
        counted = line.key(start - 1)[:1].isdecimal() or phrases("numbers", "small").at(line.lower, max(0, start - 1))
        if line.free(start, end) and not loose and not (label == "office" and (counted or spans)):
            end -= line.key(end - 1) in ("support", "cover", "service", "helpline")
            if hours:
                vague = Bound.ABOUT if label == "office" else Bound.EXACT
                yield Value(ConditionKind.HOURS, "hours of the day", start, end, *hours, vague)
            if days:
                yield Value(ConditionKind.HOURS, "days of the week", start, end, *days)
    for match in _TIME_OF_DAY.finditer(line.text) if timed else ():
        start, end = line.places(*match.span())
        if _LOOKS_LIKE_A_TIME.search(match[0]) and line.free(start, end):
            hour = _hour(*match.groups())
            yield Value(ConditionKind.DATE, "time of day", start, end, hour, hour)


def _open_hours(line: Line) -> Iterator[Value]:
    for match in _OPEN_HOURS.finditer(line.text):
        start, end = line.places(*match.span())
        joined = match[5].lower() != "and" or line.key(start - 1) == "between"
        if joined and _LOOKS_LIKE_A_TIME.search(match[0]) and line.free(start, end):
            opens, closes = _hour(*match.groups()[:4]), _hour(*match.groups()[5:])
            if closes <= opens:
                closes += 24 if match[8] or match[9] or closes + 12 <= opens else 12
            yield Value(ConditionKind.HOURS, "hours of the day", start, end, opens, closes)


def _hour(hour: str | None, minutes: str | None, half: str | None, named: str | None) -> float:
    if hour is None:
        return 0 if (named or "").lower() == "midnight" else 12
    letter = (half or " ")[0].lower()
    whole = int(hour) % 12 + 12 * (letter == "p") if letter in "ap" else int(hour)
    return whole + int(minutes or 0) / 60


def _days_of_the_week(line: Line) -> Iterator[Value]:
    days = _numbered("weekdays")
    for start, key in enumerate(line.lower):
        if key not in days or start in line.taken:
            continue
        last = start + 1 + (line.key(start + 1) in ("to", "through", "–", "thru", "until", "and"))
        if line.key(last) in days and days[key] < days[line.key(last)]:
            yield Value(ConditionKind.HOURS, "days of the week", start, last + 1, days[key], days[line.key(last)])
        elif len(key) > 5:
            yield Value(ConditionKind.HOURS, "days of the week", start, start + 1, days[key], days[key])
