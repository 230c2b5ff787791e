"""Cut a document into clauses, and each clause into units of wording that survive re-typesetting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from workbench.documents.blocks import Block, BlockKind, Document, Format
from workbench.language.sentences import sentences
from workbench.tender.brief.passages import clause_number, without_number
from workbench.tender.prose.headings import is_contents_line
from workbench.tender.rows import plain_wording
from workbench.tender.workbook_layout import laid_out
from workbench.tender.workbook_words import Role

_FURNITURE = re.compile(r"(?:page )?\d{1,4} of \d{1,4}|page \d{1,4}|(?:table of )?contents", re.IGNORECASE)
_ID = re.compile(r"(?=.*\d)[\w./#-]{1,16}")
_JOINT = re.compile(r"_|(?<=[^\W\d])(?=\d)")  # a blank to fill, or the start of the figure in "ISO9001"
_BROKEN_WORD = re.compile(r"(?<=[a-z])- ?(?=[a-z])", re.IGNORECASE)


class Unit(NamedTuple):
    """A sentence, a heading or a table row, which starts at the characters `start:end` of a block."""

    text: str
    key: str
    block: int
    start: int
    end: int


@dataclass(eq=False)
class Clause:
    ref: str = ""
    title: str = ""
    level: int = 0  # of the heading that opens it, or 0 for a numbered paragraph
    numbered: bool = False
    units: list[Unit] = field(default_factory=list)
    blocks: list[int] = field(default_factory=list)

    @cached_property
    def key(self) -> str:
        return " ".join(unit.key for unit in self.units)


def wording(text: str) -> str:
    """What is compared: a row's plain wording, and blind also to hyphens, blanks and the space before a figure."""
    return plain_wording(_JOINT.sub(" ", _BROKEN_WORD.sub("", text)))


def read_clauses(document: Document) -> list[Clause]:
    clauses = [Clause()]
    is_workbook = document.format is Format.WORKBOOK
    filing = _filing_columns(document) if is_workbook else {}
    for blocks in document.rows():
        _, first = blocks[0]
        if first.cell and len({block.cell for _, block in blocks}) > 1:
            _add_row(clauses, blocks, filing.get((first.sheet, first.cell.row), ()), own_clause=is_workbook)
            continue
        for index, block in blocks:
            if not _FURNITURE.fullmatch(block.text) and not is_contents_line(block):
                _add_block(clauses, index, block)
    return [clause for clause in clauses if clause.units]


def _filing_columns(document: Document) -> dict[tuple[str | None, int], list[int]]:
    """For each line of a workbook, the columns that only say where a requirement is filed: its id and its group."""
    lines: dict[tuple[str | None, int], list[int]] = {}
    for table, layouts in laid_out(document):
        ids = [layout.id for layout in layouts if layout.id is not None]
        groups = [column for layout in layouts for column in layout.sections if column in table.having(Role.SECTION)]
        lines |= {(table.sheet or None, row.number): [*ids, *groups] for row in table.rows}
    return lines


def _add_row(
    clauses: list[Clause], blocks: list[tuple[int, Block]], filing: Sequence[int], *, own_clause: bool
) -> None:
    """A row's count, clause number or `filing` columns may change without changing what it says."""
    _, first = blocks[0]
    has_id = _ID.fullmatch(first.text) is not None
    counted = has_id and not any(map(str.isalpha, first.text))
    compared = [block for _, block in blocks[counted:] if block.cell and block.cell.column not in filing]
    if own_clause or (has_id and not first.text.strip(".").isdigit()):
        clauses.append(Clause(ref=first.text.strip(".") if has_id else f"{first.sheet}!{first.address}"))
    longest, block = max(blocks, key=lambda pair: len(pair[1].text))
    text = " | ".join(block.text for _, block in blocks)
    key = wording(" ".join(block.text for block in compared))
    clauses[-1].units.append(Unit(text, key, longest, 0, len(block.text)))
    clauses[-1].blocks += [index for index, _ in blocks]


def _add_block(clauses: list[Clause], index: int, block: Block) -> None:
    current = clauses[-1]
    heading = block.kind is BlockKind.HEADING
    number = clause_number(block)
    counted = block.label.rstrip(".)").isdigit() and block.level <= 1 and not current.numbered
    title = without_number(block.text) if heading else ""
    if number or counted or (heading and not (current.numbered and block.level > current.level > 0)):
        ref = number or (block.label.rstrip(".)") if counted else title)
        clauses.append(Clause(ref, wording(title), block.level if heading else 0, numbered=bool(number)))
    clause = clauses[-1]
    clause.blocks.append(index)
    if heading:
        clause.units += [Unit(block.text, wording(title), index, 0, len(block.text))] if wording(title) else []
        return
    for start, end in sentences(block.text):
        text = block.text[start:end]
        last = clause.units[-1] if clause.units else None
        if last and not start and not block.label and text[0].islower() and last.text[-1] not in ".:;?":
            joined = f"{last.text} {text}"  # one sentence, parted by a page or line break
            clause.units[-1] = last._replace(text=joined, key=f"{last.key} {wording(text)}")
        elif key := wording(text):
            clause.units.append(Unit(text, key, index, start, end))
