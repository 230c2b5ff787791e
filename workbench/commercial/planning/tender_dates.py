"""When the tender says that work starts, and by when it must be live or complete."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

from workbench.commercial.knowledge.columns import mentions, words
from workbench.documents.blocks import Document
from workbench.language.dates import day_order, find_dates
from workbench.language.sentences import sentences
from workbench.language.vocabulary import section
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.tender.brief.items import Source
from workbench.tender.listing import document_of, latest_issues, listed_files
from workbench.values import Frozen

START, COMPLETION = "Start", "Completion"
_REACH = 14  # words between an event and its date
_LONGEST_ROW = 200
_REMEMBERED = 64


class TenderDate(Frozen):
    event: str  # Start, Go-live or Completion
    day: date
    firm: bool
    source: Source


class TenderDates(Frozen):
    start: TenderDate | None = None
    finish: TenderDate | None = None

    @property
    def last_milestone(self) -> str:
        return self.finish.event if self.finish else "Go-live"


_read: dict[tuple[str | None, str], list[TenderDate]] = {}  # by file, since the gate asks after every write


def tender_dates(db: Database, bid: str) -> TenderDates:
    stated: list[tuple[int, TenderDate]] = []
    for file in latest_issues(listed_files(db, bid)):
        key = file.file_hash, file.name
        if (found := _read.get(key)) is None:
            if len(_read) >= _REMEMBERED:
                _read.clear()
            found = _read[key] = dates_in(document_of(db, file))
        stated += ((file.addendum_number or 0, one) for one in found)
    return chosen(stated, timetable(db, bid).closing_date)


def chosen(stated: Sequence[tuple[int, TenderDate]], closing: date | None) -> TenderDates:
    """Each date comes with its addendum's number. The last addendum wins, then a date that binds, then the latest."""
    ahead = [(number, one) for number, one in stated if closing is None or one.day > closing]

    def best(event: str, after: date = date.min) -> TenderDate | None:
        said = [(number, one) for number, one in ahead if one.event == event and one.day > after]
        order = -1 if event == START else 1
        if not said:
            return None
        last = max(said, key=lambda pair: (pair[0], pair[1].firm, order * pair[1].day.toordinal()))[1]
        return last.model_copy(update={"firm": any(one.firm for _, one in said)})

    start = best(START)
    ends = (best(event, start.day if start else date.min) for event in section("events", "plan") if event != START)
    return TenderDates(start=start, finish=next(filter(None, ends), None))


def dates_in(document: Document) -> list[TenderDate]:
    cues = {event: tuple(map(words, phrases)) for event, phrases in section("events", "plan").items()}
    lines = [(at, text) for at, text in _lines(document) if any(mentions(text, phrases) for phrases in cues.values())]
    day_first = day_order(block.text for block in document.blocks) if lines else None
    return [
        TenderDate(
            event=event, day=day, firm=firm, source=Source(file=document.name, place=document.place(at), quote=text)
        )
        for at, text in lines
        for event, day, firm in _dated(text, cues, day_first)
    ]


def _lines(document: Document) -> Iterator[tuple[int, str]]:
    """Each sentence that may hold a date. A short row of a table is one line, with its label first."""
    blocks = list(enumerate(document.blocks))
    for row, group in groupby(blocks, key=lambda pair: pair[1].cell and pair[1].cell[:2]):
        cells = list(group)
        if row and len(cells) > 1 and sum(len(block.text) for _, block in cells) <= _LONGEST_ROW:
            texts = sorted((block.text for _, block in cells), key=lambda text: bool(find_dates(text)))
            yield cells[0][0], ": ".join(texts)
            continue
        for at, block in cells:
            if find_dates(block.text):
                yield from ((at, block.text[start:end]) for start, end in sentences(block.text))


def _dated(text: str, cues: dict[str, tuple[str, ...]], day_first: bool | None) -> Iterator[tuple[str, date, bool]]:
    said, end, event, moved = section("words", "plan"), 0, None, False
    for mention in find_dates(text, day_first):
        before, end = " ".join(words(text[end : mention.start]).split()[-_REACH:]), mention.end
        at, nearest = max((f" {before} ".rfind(f" {cue} "), name) for name, phrases in cues.items() for cue in phrases)
        if at >= 0:
            event = None if mentions(before, said["other"]) else nearest
        elif not (moved and before == "to"):  # as in "moves from 1 May to 1 June"
            event = COMPLETION if event == START and before in said["until"] else None
        moved = before.endswith("from") and mentions(before, said["moves"])
        if event and mention.date and not moved:
            yield event, mention.date, mentions(text, said["firm"]) and not mentions(text, said["loose"])
