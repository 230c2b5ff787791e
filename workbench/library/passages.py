"""Cut a document into passages that can each be cited alone.

Cuts follow the document's own paragraphs and list items rather than a running length, so that an edit in one
place leaves the other passages, and the links to them, as they were.
"""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from workbench.documents.blocks import Block, BlockKind, Document, Place
from workbench.language.sentences import sentences
from workbench.library.evidence import Passage

LONGEST = 700  # characters, before a lead-in is added
_SHORT_LINE = 60
_ADDRESS_LINES = 5
_RUNS_ON = re.compile(r"(?i)\b(?:that|of|to|by|with|for|standards?|scope):?\Z")
_BARE_NUMBER = re.compile(r"(\d\d?) (?=[A-Z])")


class _Line(NamedTuple):
    """A paragraph, list item or table row, or part of a long one."""

    text: str
    place: Place
    depth: int  # 0 for a paragraph or row, and from 1 for a list item


def cut_passages(document: Document, *, skip: Collection[int] = ()) -> list[Passage]:
    """The passages in reading order, leaving out the blocks numbered in `skip`."""
    passages = []
    for heading, ref, indexes in sections(document):
        lines = _lines(document, [index for index in indexes if index not in skip])
        for text, group in _groups(lines):
            passages.append(Passage(text=text, heading=heading, ref=ref, place=_spanning(group)))
    return passages


def whole_passage(document: Document) -> Passage:
    """All of a short document, headings included: a certificate's lines mean nothing apart."""
    lines = _lines(document, range(len(document.blocks)))
    return Passage(text=_reflowed([line.text for line in lines]), place=_spanning(lines))


def _reflowed(lines: Sequence[str]) -> str:
    """A certificate sets one sentence over several lines, with the holder's name and address in the middle."""
    joined: list[str] = []
    opening: int | None = None  # where a sentence that is still unfinished began
    for line in lines:
        if joined and _RUNS_ON.search(joined[-1]):
            opening = len(joined) - 1 if opening is None else opening
            joined[-1] += f" {line}"
        elif joined and line[:1].islower() and not joined[-1].endswith("."):
            start = len(joined) - 1 if opening is None or len(joined) - opening > _ADDRESS_LINES else opening
            joined[start:] = [f"{', '.join(joined[start:])} {line}"]
        else:
            joined.append(line)
        opening = None if line.endswith(".") else opening
    return "\n".join(joined)


def sections(document: Document) -> Iterator[tuple[str, str, list[int]]]:
    """Each section's heading, number and blocks. A heading with no number takes its parent's."""
    heading, ref = "", ""
    numbered: list[tuple[int, str]] = []  # the level and number of each heading above
    indexes: list[int] = []
    for index, block in enumerate(document.blocks):
        if block.kind is not BlockKind.HEADING or block.cell:
            indexes.append(index)
            continue
        yield heading, ref, indexes
        bare = None if block.label else _BARE_NUMBER.match(block.text)
        label, heading = (bare[1], block.text[bare.end() :]) if bare else (block.label.rstrip("."), block.text)
        numbered = [parent for parent in numbered if parent[0] < block.level] + (
            [(block.level, label)] if label else []
        )
        ref, indexes = numbered[-1][1] if numbered else "", []
    yield heading, ref, indexes


def _lines(document: Document, indexes: Sequence[int]) -> list[_Line]:
    lines = []
    headers: dict[tuple[int, int], str] = {}  # by table and column
    rows = [list(row) for _, row in groupby(indexes, document.row_of)]
    for indexes_in_row, next_row in zip(rows, [*rows[1:], []], strict=False):
        blocks = [document.blocks[index] for index in indexes_in_row]
        if next_row and _is_header(blocks, [document.blocks[index] for index in next_row]):
            headers = {block.cell[::2]: block.text for block in blocks if block.cell}
            continue
        row = [_block_line(document, index) for index in indexes_in_row if document.blocks[index].text.strip()]
        if len(row) > 1 and _length(row) <= LONGEST:
            lines.append(_Line(_row_text(blocks, headers), _spanning(row), 0))
        else:
            # The first cell says what the rest of a long row is about.
            pieces = enumerate(_pieces(document, row))
            lines += [line._replace(depth=min(number, 1)) if len(row) > 1 else line for number, line in pieces]
    return lines


def _is_header(row: Sequence[Block], next_row: Sequence[Block]) -> bool:
    first, below = row[0].cell, next_row[0]
    if not (first and first.row == 0 and below.cell and below.cell.table == first.table and len(row) > 1):
        return False
    if any(len(block.text) > _SHORT_LINE for block in row):
        return False
    over_figures = len(row) > 2 and not _has_figures(row) and _has_figures(next_row)
    return over_figures or all(block.bold for block in row)


def _has_figures(row: Sequence[Block]) -> bool:
    return any(letter.isdigit() for block in row for letter in block.text)


def _block_line(document: Document, index: int) -> _Line:
    block = document.blocks[index]
    depth = max(block.level, 1) if block.kind is BlockKind.ITEM else 0
    return _Line(block.text, document.place(index), depth)


def _row_text(blocks: Sequence[Block], headers: dict[tuple[int, int], str]) -> str:
    """A table row as one line, in which each value follows its column's header."""
    first, *rest = (block for block in blocks if block.text.strip())
    cells = [first.text if first.text[-1] in ":?." else f"{first.text}:"]
    for block, before in zip(rest, [first, *rest], strict=False):
        header = headers.get(block.cell[::2], "") if block.cell and block.cell != before.cell else ""
        end = "" if block is rest[-1] or block.text[-1] in ":?.;" else ";"
        cells.append(f"{header} {block.text}{end}")
    return " ".join(" ".join(cells).split())


def _pieces(document: Document, lines: Sequence[_Line]) -> Iterator[_Line]:
    """The lines, with each long one cut between sentences."""
    for line in lines:
        spans: list[tuple[int, int]] = []
        for start, end in sentences(line.text) if len(line.text) > LONGEST else [(0, len(line.text))]:
            if spans and end - spans[-1][0] <= LONGEST:
                start = spans.pop()[0]
            spans.append((start, end))
        for start, end in spans:
            place = document.place(line.place.block, start, end)
            text = " ".join(line.text[start:end].split())
            for part in textwrap.wrap(text, 2 * LONGEST, break_on_hyphens=False) if len(text) > 2 * LONGEST else [text]:
                yield _Line(part, place, line.depth)


def _groups(lines: Sequence[_Line], lead_in: str = "") -> Iterator[tuple[str, list[_Line]]]:
    """Each passage's text and lines. The pieces of a list too long for one passage repeat its lead-in."""
    prefix = lead_in + "\n" if lead_in else ""
    for family in _with_short_runs_joined(_families(lines)):
        if len(family) == 1 or _length(family) <= LONGEST:
            yield prefix + _joined(family), family
            continue
        head, *children = family
        opening = _lead_in(head.text)
        if opening != head.text:
            yield prefix + head.text, [head]
        yield from _groups(children, opening or lead_in)


def _families(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Each line with the list items that hang from it."""
    families: list[list[_Line]] = []
    for line in lines:
        if families and line.depth > families[-1][0].depth:
            families[-1].append(line)
        else:
            families.append([line])
    return families


def _with_short_runs_joined(families: Sequence[list[_Line]]) -> list[list[_Line]]:
    joined: list[list[_Line]] = []
    for family in families:
        follows_short = joined and len(joined[-1][-1].text) <= _SHORT_LINE
        belongs = follows_short and (len(family[0].text) <= _SHORT_LINE or len(joined[-1]) == 1)
        if belongs and _length(joined[-1]) + _length(family) <= LONGEST:
            joined[-1] = joined[-1] + family
        else:
            joined.append(family)
    return joined


def _lead_in(text: str) -> str:
    """The sentence that introduces a list, or nothing when the list can stand without one."""
    if text.endswith(":") or (len(text) <= 2 * _SHORT_LINE and not text.endswith(".")):
        return text[sentences(text)[-1][0] :]
    return ""


def _length(lines: Sequence[_Line]) -> int:
    return sum(len(line.text) for line in lines)


def _joined(lines: Sequence[_Line]) -> str:
    return "\n".join(line.text for line in lines)


def _spanning(lines: Sequence[_Line]) -> Place:
    """The first line's place, with the boxes of them all."""
    return lines[0].place.model_copy(update={"boxes": tuple(box for line in lines for box in line.place.boxes)})
