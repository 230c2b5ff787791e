"""When the tender says that work starts, and by when it must be live or complete."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from dateutil.relativedelta import relativedelta

from workbench.commercial.knowledge.columns import mentions, without
from workbench.documents.blocks import Document
from workbench.language.dates import day_order, find_dates
from workbench.language.quantities import DAY_SECONDS, find_quantities
from workbench.language.sentences import sentences
from workbench.language.typed import FLOORS, MONTH_SECONDS
from workbench.language.vocabulary import section
from workbench.language.words import Line
from workbench.phrases import bare_words
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.tender.brief.items import Source
from workbench.tender.listing import document_of, latest_issues, listed_files
from workbench.values import Frozen

AWARD, START, COMPLETION = "Award", "Start", "Completion"
_REACH = 14  # words between an event and its date
_LONGEST_ROW = 200
_REMEMBERED = 64
_COUNTED_FROM = re.compile(r"\b(?:day|week|month|year)s? (?:of|after|from|following)\b", re.IGNORECASE)
_LONGEST_ALLOWED = 300 * MONTH_SECONDS


class TenderDate(Frozen):
    event: str  # Award, Start, Go-live or Completion
    day: date
    firm: bool
    source: Source


class Allowance(Frozen):
    """The time that a tender allows for an event, as in "six months after award"."""

    event: str
    months: int
    days: int
    from_award: bool  # otherwise from the start
    firm: bool
    source: Source

    def counted_from(self, day: date) -> TenderDate:
        due = day + relativedelta(months=self.months, days=self.days)
        return TenderDate(event=self.event, day=due, firm=self.firm, source=self.source)


class TenderDates(Frozen):
    start: TenderDate | None = None
    finish: TenderDate | None = None
    allowance: Allowance | None = None  # where the tender dates nothing to count it from

    @property
    def last_milestone(self) -> str:
        return end.event if (end := self.finish or self.allowance) else "Go-live"

    def starting(self, day: date) -> "TenderDates":
        return TenderDates(start=self.start, finish=self.allowance.counted_from(day)) if self.allowance else self


Stated = TenderDate | Allowance
_read: dict[tuple[str | None, str], list[Stated]] = {}  # by file, since the gate asks after every write


def tender_dates(db: Database, bid: str) -> TenderDates:
    stated: list[tuple[int, Stated]] = []
    for file in latest_issues(listed_files(db, bid)):
        key = file.file_hash, file.name
        if (found := _read.get(key)) is None:
            if len(_read) >= _REMEMBERED:
                _read.clear()
            found = _read[key] = dates_in(document_of(db, file))
        stated += ((file.addendum_number or 0, one) for one in found)
    return chosen(stated, timetable(db, bid).closing_date)


def chosen(stated: Sequence[tuple[int, Stated]], closing: date | None) -> TenderDates:
    """Each comes with its addendum's number. The last addendum wins, then a date that binds, then the latest."""
    dated = [(n, one) for n, one in stated if isinstance(one, TenderDate) and one.day > (closing or date.min)]
    allowed = [(number, one) for number, one in stated if isinstance(one, Allowance)]
    start, award = _best(dated, START), _best(dated, AWARD)
    for number, one in allowed:
        # With no date for the award, the start stands in. It is the later, so no plan is called late wrongly.
        if anchor := (award if one.from_award else None) or start:
            dated.append((number, one.counted_from(anchor.day)))
    dated = [(number, one) for number, one in dated if start is None or one.day > start.day]
    ends = [event for event in section("events", "plan") if event not in (AWARD, START)]
    finish = next(filter(None, (_best(dated, event) for event in ends)), None)
    if finish or start or not allowed:
        return TenderDates(start=start, finish=finish)
    _, last = max(allowed, key=lambda p: (-ends.index(p[1].event), p[0], p[1].firm, 30 * p[1].months + p[1].days))
    return TenderDates(allowance=last)


def _best(dated: Sequence[tuple[int, TenderDate]], event: str) -> TenderDate | None:
    said, order = [(number, one) for number, one in dated if one.event == event], -1 if event == START else 1
    if not said:
        return None
    last = max(said, key=lambda pair: (pair[0], pair[1].firm, order * pair[1].day.toordinal()))[1]
    return last.model_copy(update={"firm": any(one.firm for _, one in said)})


def dates_in(document: Document) -> list[Stated]:
    lines = [(at, text) for at, text in _lines(document) if _event_in(bare_words(text))]
    day_first = day_order(block.text for block in document.blocks) if lines else None
    said, found = section("words", "plan"), list[Stated]()
    for at, text in lines:
        firm = mentions(text, said["firm"]) and not mentions(text, said["loose"])
        source = Source(file=document.name, place=document.place(at), quote=text)
        found += [TenderDate(event=event, day=day, firm=firm, source=source) for event, day in _dated(text, day_first)]
        found += _allowances(text, firm, source)
    return found


def _lines(document: Document) -> Iterator[tuple[int, str]]:
    """Each sentence that may say when. A short row of a table is one line, with its label first."""
    for cells in document.rows():
        if len(cells) > 1 and sum(len(block.text) for _, block in cells) <= _LONGEST_ROW:
            yield cells[0][0], ": ".join(sorted((block.text for _, block in cells), key=_may_say_when))
            continue
        for at, block in cells:
            if _may_say_when(block.text):
                yield from ((at, block.text[start:end]) for start, end in sentences(block.text))


def _may_say_when(text: str) -> bool:
    return bool(_COUNTED_FROM.search(text) or find_dates(text))


@cache
def _cues() -> list[tuple[str, str]]:
    return [(f" {bare_words(cue)} ", event) for event, phrases in section("events", "plan").items() for cue in phrases]


def _event_in(text: str) -> str | None:
    """The one that is named last. The award counts only alone, since other events are told from it."""
    spaced = f" {text} "
    named = [(event != AWARD, at, event) for cue, event in _cues() if (at := spaced.rfind(cue)) >= 0]
    return max(named)[-1] if named else None


def _dated(text: str, day_first: bool | None) -> Iterator[tuple[str, date]]:
    said, end, event, moved = section("words", "plan"), 0, None, False
    for mention in find_dates(text, day_first):
        before, end = " ".join(bare_words(text[end : mention.start]).split()[-_REACH:]), mention.end
        if named := _event_in(before):
            event = None if mentions(before, said["other"]) else named
        elif not (moved and before == "to"):  # as in "moves from 1 May to 1 June"
            event = COMPLETION if event == START and before in said["until"] else None
        moved = before.endswith("from") and mentions(before, said["moves"])
        if event and mention.date and not moved:
            yield event, mention.date


def _allowances(text: str, firm: bool, source: Source) -> Iterator[Allowance]:
    """The event must stand just before the period, so that "a go-live plan within ten days" dates nothing."""
    said, line = section("words", "plan"), Line(text)
    for period in find_quantities(line) if _COUNTED_FROM.search(text) else ():
        before, after = (bare_words(" ".join(part)) for part in (line.lower[: period.start], line.lower[period.end :]))
        lead = f" {without(' '.join(before.split()[-_REACH:]), said['leading_to'])} "
        event = next((event for cue, event in _cues() if lead.endswith(f" {without(cue, said['leading_to'])} ")), None)
        anchor = f"{without(after, said['leading_from'])} "
        origin = next(
            (name for name in ("award", "start") if anchor.startswith(tuple(f"{c} " for c in said[name]))), ""
        )
        is_a_limit = period.measure == "time" and period.bound not in FLOORS and period.high <= _LONGEST_ALLOWED
        if is_a_limit and origin and event and event not in (AWARD, START) and not mentions(lead, said["for_it"]):
            months = int(period.high // MONTH_SECONDS) if period.unit >= MONTH_SECONDS else 0
            days = round((period.high - months * MONTH_SECONDS) / DAY_SECONDS)
            yield Allowance(
                event=event, months=months, days=days, from_award=origin == "award", firm=firm, source=source
            )
