"""Read a table's rows as requirements: the id, the column names and the priority beside the words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from workbench.documents.blocks import Block, BlockKind
from workbench.tender.prose.cues import vocabulary, word_class, words_of

_ID = re.compile(r"(?:[A-Za-z]{1,8}[ ._-]{0,2}){0,2}\(?\d{1,4}(?:[.-]\d{1,3}){0,5}[A-Za-z]{0,5}[.)]?|\(?[a-zA-Z][.)]")
_LABEL_WORDS = 10
_PRIORITIES = ("marked_mandatory", "marked_desirable", "marked_knockout")


class TableRow(NamedTuple):
    cells: list[list[int]]  # the blocks of each cell that has words, apart from the id and the priority
    columns: list[str]  # the header over each of those cells
    ref: str
    marks: frozenset[str]  # what a cell such as "Must" or "Pass/Fail" says of the row
    is_header: bool
    header: str  # all the table's column names
    table: int


def table_rows(blocks: Sequence[Block]) -> dict[int, TableRow]:
    """Each row of each table, under its first block."""
    grid: dict[tuple[int, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, block in enumerate(blocks):
        if block.cell:
            grid[block.cell.table, block.cell.row][block.cell.column].append(index)

    rows = {}
    headers: dict[int, dict[int, str]] = {}
    for (table, number), cells in grid.items():
        texts = {column: cell_text(blocks, cell) for column, cell in cells.items()}
        bold = all(blocks[at].bold or blocks[at].kind is BlockKind.HEADING for cell in cells.values() for at in cell)
        is_header = texts == headers.get(table) or (_could_be_header(texts, bold) and (number == 0 or bold))
        if is_header and len(texts) > 1:
            headers[table] = texts
        rows[min(map(min, cells.values()))] = _row(cells, texts, headers.get(table, {}), is_header, table)
    return rows


def cell_text(blocks: Sequence[Block], cell: Sequence[int]) -> str:
    return " ".join(blocks[index].text or blocks[index].label for index in cell).strip()


def _could_be_header(texts: dict[int, str], bold: bool) -> bool:
    named = "column_name" in vocabulary("table_words").names_in(words_of(" ".join(texts.values())))
    short = all(len(text.split()) <= (2 if bold else 1) * _LABEL_WORDS for text in texts.values())
    binding = any(map(_binds, texts.values()))
    numbered = any(_ID.fullmatch(text) for text in texts.values())
    return short and not binding and not numbered and (bold or named)


def _binds(text: str) -> bool:
    """Unlike the column names "Must or should" and "What the supplier must provide"."""
    words = words_of(text)
    modal = next((at for at, word in enumerate(words) if word in ("shall", "must")), None)
    return modal is not None and len(words) > 3 and word_class("relative").isdisjoint(words[:modal])


def is_measure(column: str, text: str = "") -> bool:
    """Whether a short cell under this name sets a target, a time or a quantity."""
    kinds = vocabulary("table_words").names_in(words_of(column))
    measures = "measure_column" in kinds or ("answer_column" in kinds and text[:1].isdigit())
    return measures and kinds.isdisjoint(("price_column", "score_column"))


def _row(
    cells: dict[int, list[int]], texts: dict[int, str], header: dict[int, str], is_header: bool, table: int
) -> TableRow:
    ref = ""
    marks: set[str] = set()
    kept: list[int] = []
    for column, text in texts.items():
        mark = _mark(text) if len(texts) > 1 else None
        if not ref and not kept and len(texts) > 1 and _ID.fullmatch(text):
            ref = text.strip("().")
        elif mark and not _is_grade(text, header.get(column, ""), header):
            marks.add(mark)
        elif any(character.isalnum() for character in text):
            kept.append(column)
    columns = [header.get(column, "") for column in kept]
    return TableRow(
        [cells[at] for at in kept], columns, ref, frozenset(marks), is_header, " ".join(header.values()), table
    )


def _is_grade(text: str, column: str, header: dict[int, str]) -> bool:
    """In a table of times to respond, "Critical" names a grade of fault and not how firmly the row is required."""
    timed = column == next(iter(header.values()), "") and any(map(is_measure, header.values()))
    return timed and "grade" in vocabulary("table_words").names_of_whole(words_of(text))


def _mark(text: str) -> str | None:
    """The priority that a cell gives, where it says nothing else."""
    whole = vocabulary("table_words").names_of_whole(words_of(text[:40]))
    return next((name for name in _PRIORITIES if name in whole), None)
