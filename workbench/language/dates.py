"""Find the dates in a text, each with the time and zone written near it."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from workbench.resources import reference

_WORDS = reference("dates")
_MONTHS = {name: number for number, names in enumerate(_WORDS["months"], 1) for name in names.split()}
_NUMBERED = frozenset(_WORDS["numbered"].split())

_DAY = r"(?P<day>[0-3]?\d)(?: ?(?:st|nd|rd|th|er)\b)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_SPELLED = (
    rf"(?<![\w.$/]){_DAY}(?: day)?(?: of\b| de\b)?[\s./-]{{0,3}}{_MONTH}(?: de)?[\s.,/-]{{0,4}}{_YEAR}",
    rf"\b{_MONTH}[\s./-]{{0,3}}(?:the )?{_DAY}[\s.,/-]{{1,4}}(?:of )?{_YEAR}",
    rf"(?<![\w.-]){_YEAR}[\s/-]{_MONTH}[\s/-]{_DAY}(?![\w:])",
    rf"(?<![\w.$/-]){_DAY}(?:[/-]|(?=[a-z]{{3}}\d)){_MONTH}(?:[/-]|(?<=\d[a-z]{{3}}))(?P<year>\d\d)\b",
    rf"(?<![\w.$/]){_DAY} {_MONTH},? ['’]?(?P<year>[2-4]\d)(?![\w:%]|[.,]\d| [ap]\.?m\b| (?:days|months|weeks))",
)
_WITHOUT_YEAR = (
    rf"(?<![\w.$/]){_DAY}(?: of)? {_MONTH}\b",
    rf"\b{_MONTH}\.? (?:the )?{_DAY}(?![\w:%]|[.,]\d)",
)
_NUMBERS = re.compile(
    r"(?<![\w/$])(?<![\w][.-])(\d{1,4}) ?([./-]) ?(\d\d?) ?\2 ?(\d{1,4})(?![^\WT]|[./]\d|-\d+(?![\d:]))"
)

_HALF = r"(?i: ?[ap]\.? ?m\b\.?| ?noon\b| ?midday\b| ?midnight\b)"
_HOURS = r"(?i: ?(?:hours|hrs|hr|h)\b\.?)"
_HOUR = r"(?:[01]?\d|2[0-4])"
_TIME = (
    rf"(?<![\d.:$+])(?<![A-SU-Za-z])(?:{_HOUR}(?:[:.][0-5]\d){{0,2}}(?: o['’]clock)?{_HALF}"
    rf"|{_HOUR}[:hH][0-5]\d(?::[0-5]\d)?(?!\d){_HOURS}?|(?:[01]\d|2[0-4])\.?[0-5]\d{_HOURS})"
    r"|(?i:\b(?:noon|midday|midnight|close of business)\b)"
)
_ZONE = (
    rf"\b(?:{'|'.join(_WORDS['zones'].split())})\b(?: ?[+−-] ?\d\d?(?::?\d\d)?\b)?"
    r"|\b(?:(?:standard |prevailing )?(?:[A-Z][A-Za-z]{1,14},? ){1,3}"
    r"(?:standard |daylight |prevailing )?(?:local )?|local )(?:[Tt]ime|TIME)\b"
    rf"|\b(?:{'|'.join(_WORDS['regions'].split())})\b"
)
_TIME_REACH = 45
_FULL_STOP = re.compile(r"(?:^|[a-z\d)]{2})[.;] +[A-Z][a-z]* [a-z]")


class DateMention(NamedTuple):
    """The characters `start:end` spell a date. `date` is None when they can be read two ways."""

    start: int
    end: int
    date: datetime.date | None
    time: str = ""
    zone: str = ""
    readings: tuple[datetime.date, ...] = ()  # day first, then month first, when it is ambiguous

    @property
    def ambiguous(self) -> bool:
        return self.date is None


class TimeMention(NamedTuple):
    """A time of day and its zone, as written."""

    start: int
    end: int
    time: str
    zone: str


def find_dates(text: str, day_first: bool | None = None, *, year: int | None = None) -> list[DateMention]:
    """Every date that has a day, a month and a year, in order. With `year`, also those written without one."""
    if not _compiled(r"\d").search(text):
        return []
    text = _compiled(r"\s").sub(" ", text).replace("–", "-").replace("‑", "-")
    found = [*_spelled(text, year), *_in_numbers(text, day_first)]
    taken: set[int] = set()
    mentions = []
    for mention in found:
        if taken.isdisjoint(span := range(mention.start, mention.end)):
            taken.update(span)
            mentions.append(mention)
    return _with_times(text, sorted(mentions, key=lambda mention: mention.start))


def may_hold_date(text: str, words: Iterable[str]) -> bool:
    """A quick first test, for a caller that already has the text's words in lower case."""
    months = _MONTHS.keys() & words
    if months - {"may"} or (months and _compiled(r"M(?:ay|AY)|may[ ,]{1,2}\d").search(text)):
        return True
    return _compiled(r"\d(?: ?[./-] ?\d\d? ?[./-] ?|[A-Za-z]{3})\d").search(text) is not None


def find_times(text: str) -> list[TimeMention]:
    """Every time of day, in order."""
    times = []
    for time in _compiled(_TIME).finditer(text):
        zone = _compiled(rf"[ ,(\[]{{0,3}}({_ZONE})").match(text, time.end())
        written = time.group() if time.group().count(".") > 1 else time.group().rstrip(".")
        times.append(TimeMention(time.start(), (zone or time).end(), written, zone.group(1) if zone else ""))
    return times


def day_order(texts: Iterable[str]) -> bool | None:
    """Whether a document puts the day before the month in all-number dates, or None if it does not show.

    A date such as 25/03/2031 settles it, as does a weekday that fits one reading. Failing those,
    an all-number date that the document also spells out does.
    """
    votes: Counter[bool] = Counter()
    spelled: set[datetime.date | None] = set()
    open_readings = []
    for text in texts:
        for mention in find_dates(text):
            numbers = _NUMBERS.fullmatch(text[mention.start : mention.end])
            if mention.readings:
                before = text[max(0, mention.start - 12) : mention.start].lower()
                fits = [_WORDS["weekdays"][date.weekday()] in before for date in mention.readings]
                votes.update([fits[0]] if fits[0] != fits[1] else [])
                open_readings.append(mention.readings)
            elif not numbers or len(numbers[1]) == 4:
                spelled.add(mention.date)
            elif int(numbers[1]) != int(numbers[3]):
                votes[int(numbers[1]) > 12] += 1
    if not votes:
        votes.update(first in spelled for first, second in open_readings if (first in spelled) != (second in spelled))
    # One slip among many does not unsettle the order; a real mixture does.
    return next((order for order in (True, False) if votes[order] > 3 * votes[not order]), None)


def minutes_of(time: str) -> int | None:
    """A written time as minutes after midnight, or None for one such as "close of business"."""
    time = time.lower()
    clock = re.match(r"(\d\d?)[:.h]?(\d\d)?", time)
    if not clock:
        return 12 * 60 if time in ("noon", "midday") else None
    hour = int(clock[1])
    if half := re.search(r"([ap])\.? ?m|midnight", time):
        hour = hour % 12 + (12 if half[1] == "p" else 0)
    return hour * 60 + int(clock[2] or 0)


@cache
def _compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use, so that importing stays quick."""
    return re.compile(pattern, flags)


def _calendar(year: int, month: int, day: int) -> datetime.date | None:
    if year < 100:
        year += 2000 if year < 70 else 1900
    with suppress(ValueError):  # no such day, so these numbers are not a date
        return datetime.date(year, month, day) if 1900 <= year < 2100 else None
    return None


def _spelled(text: str, year: int | None) -> Iterator[DateMention]:
    if _MONTHS.keys().isdisjoint(_compiled(r"[^\W\d_]+").findall(text.lower())):
        return
    for pattern in _SPELLED + _WITHOUT_YEAR if year else _SPELLED:
        for match in _compiled(pattern, re.IGNORECASE).finditer(text):
            stated = match.groupdict().get("year")
            if match["month"] == "may" and len(stated or "") < 4:
                continue
            month = _MONTHS.get(match["month"].lower())
            if month and (date := _calendar(int(stated or year or 0), month, int(match["day"]))):
                yield DateMention(match.start(), match.end(), date)


def _in_numbers(text: str, day_first: bool | None) -> Iterator[DateMention]:
    for match in _NUMBERS.finditer(text):
        before = text[max(0, match.start() - 14) : match.start()].lower().split()
        if before and before[-1].strip(".:(") in _NUMBERED and match[2] != "/" and len(match[1] + match[4]) < 6:
            continue
        readings = _readings(match[1], match[2], match[3], match[4])
        if len(readings) == 2 and day_first is None:
            yield DateMention(match.start(), match.end(), None, readings=readings)
        elif readings:
            yield DateMention(match.start(), match.end(), readings[0 if day_first else -1])


def _readings(first: str, separator: str, second: str, third: str) -> tuple[datetime.date, ...]:
    """The dates that three numbers can mean, day first before month first."""
    if len(first) == 4 and len(third) <= 2:
        dates = [_calendar(int(first), int(second), int(third))]
    elif len(first) <= 2 and (len(third) == 4 or _short_year(first, separator, second, third)):
        dates = [_calendar(int(third), int(second), int(first)), _calendar(int(third), int(first), int(second))]
    else:
        dates = []
    return tuple(dict.fromkeys(date for date in dates if date))


def _short_year(first: str, separator: str, second: str, third: str) -> bool:
    """3/4/31 and 03.04.31 end in a year. 3.4.31 and 10.11.12 are clauses."""
    if separator == "/" or len(third) != 2:
        return len(third) == 2
    padded = len(first) == len(second) == 2
    return padded and (separator == "-" or "0" in (first[0], second[0]))


def _with_times(text: str, mentions: list[DateMention]) -> list[DateMention]:
    """Give each time of day to the nearer of the dates on either side of it, within one sentence."""
    if not mentions:
        return mentions
    edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(text)]
    for index, (start, end) in enumerate(zip(edges[::2], edges[1::2], strict=True)):
        gap = text[start:end]
        for time in find_times(gap):
            sides = [(gap[: time.start], index - 1), (gap[time.end :], index)]
            for between, side in sorted(sides, key=lambda side: len(side[0])):
                near = 0 <= side < len(mentions) and len(between) <= _TIME_REACH and not _FULL_STOP.search(between)
                if near and not mentions[side].time:
                    mentions[side] = mentions[side]._replace(time=time.time, zone=time.zone)
                    break
    return mentions
