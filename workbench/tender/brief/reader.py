"""Read the brief from the files of a pack."""

import re
from collections import Counter
from collections.abc import Sequence

from workbench.documents.blocks import BlockKind
from workbench.language.dates import find_dates
from workbench.phrases import shorten
from workbench.tender.addenda.entries import announced_dates
from workbench.tender.brief.attachments import missing_addendum_items, missing_attachment_items
from workbench.tender.brief.client import client_name
from workbench.tender.brief.conflicts import stray_items
from workbench.tender.brief.criteria import criterion_items, pass_mark_items, points_only_items
from workbench.tender.brief.deliverables import deliverable_items
from workbench.tender.brief.events import Dated, dated_events
from workbench.tender.brief.handing_in import handing_in
from workbench.tender.brief.inference import weigh_deadlines
from workbench.tender.brief.items import Brief, Topic, by_topic
from workbench.tender.brief.limits import limit_items
from workbench.tender.brief.passages import NAMES, Passage, read_passages, telling_words
from workbench.tender.brief.register import Entry, register_items, rows_as_read
from workbench.tender.brief.submission import marked_alone_items, submission_items
from workbench.tender.brief.timetable import (
    briefing_items,
    deadline_items,
    headline,
    validity_items,
)
from workbench.tender.pack import FileRole, PackFile

_TITLE_PASSAGES = 15
_LONG_TABLE = 15
_KIND_WORDS = frozenset(NAMES["kinds"])


def read_brief(files: Sequence[PackFile], register: Sequence[Entry] | None = None) -> Brief:
    """The brief of the files in force, given in the order received. `register` stands in for their rows as read."""
    read = [(file.role, read_passages(file.document)) for file in files]
    of_the_work = {cells for file in files for cells in _requirement_rows(file)}
    addenda = [passages for role, passages in read if role is FileRole.ADDENDUM]
    # A contract's dates and limits are about the work, not the bid. With no other file, it is all there is to read.
    bidding = [passages for role, passages in read if role not in (FileRole.ADDENDUM, FileRole.CONTRACT)]
    bidding = bidding or [passages for _, passages in read]
    instructions = [[p for p in passages if _cells(p) not in of_the_work] for passages in bidding]
    tenders = [passages for role, passages in read if role is FileRole.TENDER] or instructions
    everything = [passage for passages in bidding for passage in passages]
    rules = [passage for passages in tenders for passage in passages]

    events = [dated for passages in tenders for dated in dated_events(passages)]
    events = events or [
        dated for passages in instructions if passages not in tenders for dated in dated_events(passages)
    ]
    events, doubtful = weigh_deadlines(events, tenders)
    anchor = next((dated.mention.date for dated in events), None)
    amended: list[Dated] = [dated for passages in addenda for dated in announced_dates(passages, anchor)]
    pass_marks = list(pass_mark_items(rules))
    items = [
        *deadline_items(Topic.CLOSING, events, rules, amended, doubtful),
        *deadline_items(Topic.QUESTIONS, events, rules, amended, doubtful),
        *briefing_items(events, rules, amended),
        *validity_items(rules),
        *register_items(rows_as_read(files) if register is None else register, pass_marks),
        *pass_marks,
        *stray_items([file.document for file in files if file.role is not FileRole.ADDENDUM]),
        *criterion_items(everything),
        *points_only_items(rules),
        *submission_items(rules),
        *marked_alone_items(everything),
        *limit_items(everything),
        *deliverable_items(rules),
        *missing_attachment_items(files, rules),
        *missing_addendum_items(files, everything),
    ]
    return Brief(
        title=_title(rules),
        client=client_name(rules),
        closing_date=headline(items, Topic.CLOSING),
        questions_date=headline(items, Topic.QUESTIONS),
        items=by_topic(items),
        handing_in=handing_in([passage for passages in instructions for passage in passages], addenda, items),
    )


def _requirement_rows(file: PackFile) -> set[tuple[str, int, int]]:
    """The lines of a workbook's long tables of requirements, whose dates and rules are about the work."""
    cells = [file.document.blocks[row.place.block].cell for row in file.rows if file.role is FileRole.WORKBOOK]
    sizes = Counter(cell.table for cell in cells if cell)
    return {(file.document.name, cell.table, cell.row) for cell in cells if cell and sizes[cell.table] >= _LONG_TABLE}


def _cells(passage: Passage) -> tuple[str, int, int] | None:
    cell = passage.block.cell
    return cell and (passage.document.name, cell.table, cell.row)


def _title(passages: Sequence[Passage]) -> str:
    """The opening line that names the solicitation, with the next line where that holds only its kind and number."""
    opening = [passage for passage in passages[:_TITLE_PASSAGES] if not passage.start]
    lines = [line for line in opening if 1 < len(line.words) <= 30 and "front_matter" not in line.cues]
    named = [line for line in lines if "solicitation" in line.cues and not line.text.endswith(".")]
    headings = [line for line in lines if line.block.kind is BlockKind.HEADING]
    first = next(iter(named or headings or [line for line in lines if not line.text.endswith(".")]), None)
    if not first:
        return ""
    subjects = [line for line in lines[lines.index(first) + 1 :][:3] if _is_subject(line)]
    subject = min(subjects, key=lambda line: "buyer" in line.cues, default=None)
    kind_only = first in named and len(telling_words(first.text) - _KIND_WORDS - _numbers(first)) < 2
    return shorten(f"{first.text}: {subject.text}" if kind_only and subject else first.text, 160)


def _numbers(line: Passage) -> set[str]:
    return {word.removesuffix("s") for word in line.words if not word.isalpha()}


def _is_subject(line: Passage) -> bool:
    """A name for the work, and not a sentence, a labelled field or the first clause."""
    return (
        len(telling_words(line.text) - _KIND_WORDS - _numbers(line)) >= 2
        and line.block.kind is not BlockKind.ITEM
        and not (line.block.label or line.row)
        and not re.search(r"[.:?]$|^(?:\S+ ){0,2}\S+: |^\d|\.\s+[A-Z]", line.text)
        and not {"must", "shall", "will", "is", "are", "invites"} & set(line.words)
        and not find_dates(line.text)
        and line.words[0] not in ("section", "issued", "table")
    )
