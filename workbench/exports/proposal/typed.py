"""The lists, tables and subheadings that a writer types in plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.exports.proposal.content import Block, Column, Line, Paragraph, Style, Table

MOST_COLUMNS = 10
_ITEM = re.compile(r"(?:[-*•–]|(?P<number>\d{1,2}[.)]|[a-z]\)|\((?:[a-z]|[ivx]{2,4}|\d{1,2})\)))[ \t]+(?=\S)")
_SUBHEADING = re.compile(r"#{1,4} +(?=\S)")
_RULE = re.compile(r":?-{2,}:?")
_FIGURE = re.compile(r"\D{0,4}\d[\d,. ]*%?")


def typed_blocks(text: str) -> Iterator[Block]:
    """One paragraph a line. Two or more lines with the same number of cells are a table under its headings."""
    for width, run in groupby(filter(str.strip, text.split("\n")), key=lambda line: len(_cells(line))):
        lines = list(run)
        rows = [cells for cells in map(_cells, lines) if not all(map(_RULE.fullmatch, cells))]
        if 1 < width <= MOST_COLUMNS and rows[1:]:
            yield _table(rows)
        else:
            yield from map(_paragraph, lines)


def _cells(line: str) -> list[str]:
    if _ITEM.match(line):
        return [line]
    cells = line.strip().removeprefix("|").removesuffix("|").split("|") if "|" in line else line.split("\t")
    return [cell.strip() for cell in cells]


def _table(rows: Sequence[Sequence[str]]) -> Table:
    columns = [
        Column(
            heading=heading,
            share=min(max(map(len, (heading, *cells))), 40) + 6,
            figures=at > 0 and all(map(_FIGURE.fullmatch, filter(None, cells))),
        )
        for at, (heading, *cells) in enumerate(zip(*rows, strict=True))
    ]
    return Table(columns=tuple(columns), lines=tuple(Line(cells=tuple(cells)) for cells in rows[1:]))


def _paragraph(line: str) -> Paragraph:
    if item := _ITEM.match(line):
        return Paragraph(text=line[item.end() :], style=Style.ITEM, label=item["number"] or "•")
    if marks := _SUBHEADING.match(line):
        return Paragraph(text=line[marks.end() :], style=Style.MINOR_HEADING)
    return Paragraph(text=line)
