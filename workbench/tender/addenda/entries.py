"""Split an addendum into its entries: each a change, or a bidder's question with the buyer's answer."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from workbench.documents.blocks import BlockKind
from workbench.language.dates import day_order
from workbench.tender.brief.events import Dated, dated_events
from workbench.tender.brief.items import Topic
from workbench.tender.brief.labels import FIRM, event_cues
from workbench.tender.brief.passages import Passage, TableRow
from workbench.tender.prose.cues import vocabulary, words_of

_COUNT = r"(?: ?(?:no\.? ?|# ?)?(?P<number>\d{1,3}(?:\.\d{1,3})?))?"
_ASKED = re.compile(rf"(?:question|query|q){_COUNT} ?(?:[:.)–-] ?|$|(?<=\d) )", re.IGNORECASE)
_ANSWERED = re.compile(
    r"(?:^|(?<=\s))(?:(?:[A-Z]\w+ )?(?:Answer|ANSWER|Response|RESPONSE|Reply|Ans)(?: ?#?\d{1,3})? ?(?:[:–-] ?|\.? ?$)"
    r")|^A\d{1,3}[:.] ?|^A: ?"
)
_CHANGE = re.compile(rf"(?:change|item|revision|modification){_COUNT}(?<=\d) ?[:.)–-] ?", re.IGNORECASE)
_OLD_WORDING = re.compile(r"(?:delete|for|instead of)\s?: ?", re.IGNORECASE)
_NEW_WORDING = re.compile(r"(?:insert|read|replace with|substitute)\s?: ?", re.IGNORECASE)
_OF_A_CLAUSE = re.compile(r"(?:(?:at|in|under) )?(?:sub-?)?(?:section|article|clause|paragraph) ", re.IGNORECASE)
_COVER_PASSAGES = 150
_LABEL = re.compile(r"\(?(\d{1,3}(?:\.\d{1,3})*)[.)]?")


@dataclass
class Entry:
    ref: str = ""
    asked: list[Passage] = field(default_factory=list)  # a bidder's words, which bind nobody
    former: list[Passage] = field(default_factory=list)  # the old wording, in a table of changes
    stated: list[Passage] = field(default_factory=list)  # the buyer's words
    answer_marked: bool = False

    @property
    def question(self) -> str:
        return " ".join(passage.text for passage in self.asked)

    @property
    def point(self) -> str:
        """The sentence that does the asking."""
        asking = [passage for passage in self.asked if passage.text.endswith("?")] or self.asked
        return asking[-1].text if asking else ""

    @property
    def statement(self) -> str:
        return " ".join(passage.text for passage in self.stated)


def addendum_cues(text: str) -> set[str]:
    return vocabulary("addenda").names_in(words_of(text))


def read_entries(passages: Sequence[Passage]) -> list[Entry]:
    """The entries in order. The first holds whatever stands before any numbered one."""
    passages = [p for p in _without_printed_form(passages) if "preamble" not in addendum_cues(p.text[:60])]
    marked = any(_ANSWERED.search(_labelled(passage)) for passage in passages)
    entries = [Entry()]
    asking = False
    for passage in passages:
        if passage.row and (columns := _columns(passage.row)):
            _add_cell(entries, passage, columns)
            continue
        opening = _opening(passage, entries[-1], marked=marked)
        if opening and asking and marked and not opening[0]:
            passage, opening = passage.part(opening[1]), None  # "Question:" again, after a quotation
        if opening:
            ref, skip, asking = opening
            if entries[-1].stated or entries[-1].asked or len(entries) == 1:
                entries.append(Entry())
            entries[-1].ref = ref or entries[-1].ref or str(len(entries) - 1)
            passage = passage.part(skip)
        entry = entries[-1]
        answer = _ANSWERED.search(passage.text)
        if not entry.answer_marked and len(entries) > 1 and (answer or _ANSWERED.match(_labelled(passage))):
            entry.asked += [*entry.stated, *_worded(passage.part(0, answer.start() if answer else 0))]
            entry.stated, entry.answer_marked, asking = [], True, False
            passage = passage.part(answer.end() if answer else 0)
        (entry.asked if asking and marked else entry.stated).extend(_worded(passage))
    worded = [_with_question_apart(entry) for entry in entries if entry.stated or entry.asked]
    return [part for entry in worded for part in _with_swaps_apart(entry)]


def _without_printed_form(passages: Sequence[Passage]) -> Sequence[Passage]:
    """Of a cover form, only the box that describes the amendment, and the duty to acknowledge it."""
    cover = [(passage, addendum_cues(passage.text)) for passage in passages[:_COVER_PASSAGES]]
    box = next((passage for passage, cues in cover if "form_box" in cues), None)
    if not box or not any("form_title" in cues for passage, cues in cover if passage.index < box.index):
        return passages
    on_page = [(passage, cues) for passage, cues in cover if passage.block.page == box.block.page]
    end = next((p.index for p, cues in on_page if "form_end" in cues and p.index > box.index), None)
    printed = {
        passage
        for passage, cues in on_page
        if (passage.index < box.index and "acknowledges" not in cues)
        or passage is box
        or (end and passage.index >= end and (box.block.page or passage.index == end))
    }
    return [passage for passage in passages if passage not in printed]


def announced_dates(
    passages: Sequence[Passage], anchor: datetime.date | None, day_first: bool | None = None
) -> list[Dated]:
    """The dates that the buyer announces in an addendum; not those that a bidder asks for or the buyer quotes."""
    entries = read_entries(passages)
    shown = day_order(passage.text for passage in passages)
    stated = [_with_subject(entry, passage) for entry in entries for passage in entry.stated]
    events: dict[Passage, list[Dated]] = {}
    for dated in dated_events(stated, anchor, day_first if shown is None else shown):
        events.setdefault(dated.passage, []).append(dated)
    return [
        dated
        for passage, found in events.items()
        for dated in found
        if len({other.mention.date for other in found if other.event.topic is dated.event.topic}) == 1
        and not re.search(r"\b(?:was|were) (?:held|asked|received)|\bstates\b", passage.text)
        and (dated.event.score >= FIRM or dated.event.topic is not Topic.BRIEFING)
    ]


def _with_subject(entry: Entry, passage: Passage) -> Passage:
    """In "Yes, it is extended to 9 May", the question says what is extended. A bare "deadline" is the closing date."""
    if "extends" in addendum_cues(passage.text):
        subject = event_cues(entry.question) | event_cues(passage.text)
        if subject & {"closing", "questions", "plain"}:
            return replace(passage, subject="Deadline for questions" if "questions" in subject else "Closing date")
    return passage


def _labelled(passage: Passage) -> str:
    return passage.text if passage.start else f"{passage.block.label} {passage.text}".strip()


def _worded(passage: Passage) -> list[Passage]:
    return [passage] if passage.words else []


def _opening(passage: Passage, current: Entry, *, marked: bool) -> tuple[str, int, bool] | None:
    """If the passage opens an entry: its number, the length of its marker, and whether it is a question."""
    label = "" if passage.start else passage.block.label
    number = _LABEL.fullmatch(label)
    if asked := _ASKED.match(label) or _ASKED.match(passage.text):
        return asked["number"] or (number[1] if number else ""), 0 if asked.string is label else asked.end(), True
    if change := _CHANGE.match(passage.text):
        return change["number"], change.end(), False
    if number:
        return (number[1], 0, False) if _follows(number[1], current, marked=marked) else None
    answering = current.asked or current.answer_marked or _ANSWERED.match(passage.text)
    titles_one = passage.block.kind is BlockKind.HEADING and (current.ref or _OF_A_CLAUSE.match(passage.text))
    return ("", 0, False) if titles_one and not answering else None


def _follows(number: str, current: Entry, *, marked: bool) -> bool:
    """Whether a number opens the next entry, rather than an item of a list inside this one."""
    if len(number) == 3 and number.isdigit() and not current.ref:
        return False  # no list starts this high: it is a dialling code or a street number
    last = current.stated[-1].text if current.stated else ""
    if marked and current.answer_marked and current.ref.isdigit():
        return number == str(int(current.ref) + 1)
    if current.ref and last.endswith(":") and number.count(".") != current.ref.count("."):
        return False
    return "." in number or "." not in current.ref


def _with_question_apart(entry: Entry) -> Entry:
    """With no "Answer:" to go by, the question runs to the last question mark."""
    if entry.asked or entry.answer_marked:
        return entry
    ends = [number for number, passage in enumerate(entry.stated, 1) if passage.text.rstrip("”\"' ").endswith("?")]
    split = ends[-1] if ends and entry.ref else 0
    stated = [passage for passage in entry.stated[split:] if not passage.text.endswith("?")]
    return replace(entry, asked=entry.stated[:split], stated=stated)


def _with_swaps_apart(entry: Entry) -> list[Entry]:
    """Each "Delete: … Insert: …" as an entry of its own, under the line that says where."""
    if entry.asked or not any(_NEW_WORDING.match(passage.text) for passage in entry.stated):
        return [entry]
    parts = [Entry(entry.ref)]
    into = parts[0].stated
    for passage in entry.stated:
        if old := _OLD_WORDING.match(passage.text):
            where = [into.pop()] if into and _OF_A_CLAUSE.match(into[-1].text) else []
            parts.append(Entry(entry.ref, asked=where))
            into, passage = parts[-1].former, passage.part(old.end())
        elif (new := _NEW_WORDING.match(passage.text)) and into is parts[-1].former:
            into, passage = parts[-1].stated, passage.part(new.end())
        into += _worded(passage) if "stands" not in addendum_cues(passage.text) else []
    return [entry] if any(part.former and not part.stated for part in parts) else parts


def _columns(row: TableRow) -> dict[str, int]:
    """The columns of a table of questions and answers, or of old and new wording; empty for any other table."""
    found: dict[str, int] = {}
    for column, text in (row.header or row).texts.items():
        names = addendum_cues(text) if len(text) < 60 else set()
        names |= {"old_column"} if text.lower() == "for" else set()
        for name in ("answer_column", "new_column", "question_column", "old_column"):
            if name in names:
                found[name] = column
                break
    paired = {"question_column", "answer_column"} <= found.keys() or {"old_column", "new_column"} <= found.keys()
    return found if paired else {}


def _add_cell(entries: list[Entry], passage: Passage, columns: dict[str, int]) -> None:
    row = passage.row
    if not row or not row.header:
        return
    if passage is next(iter(row.cells.values()))[0]:
        first = passage.text.strip(".") if len(passage.text) < 12 else ""
        entries.append(Entry(ref=first or str(len(entries))))
    entry = entries[-1]
    if passage.column in (columns.get("answer_column"), columns.get("new_column")):
        entry.stated.append(passage)
    elif passage.column == columns.get("old_column"):
        entry.former.append(passage)
    elif passage.text.strip(".") != entry.ref:
        entry.asked.append(passage)
