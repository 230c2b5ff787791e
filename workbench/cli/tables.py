"""Tables for people to read. They fit a terminal, and are left whole in a pipe."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from statistics import median

from workbench.cli.terminal import line_width, say
from workbench.phrases import in_words, short_date

_GAP = "  "
_NARROWEST = 6
_WIDEST_KEY = 24  # a longer one gets a line of its own
_PROSE = 24  # characters in a usual cell
_MOST_LINES = 3
_FIGURE = re.compile(r"[-+£$€]?\d[\d,.]*%?")


@dataclass(eq=False)
class _Column:
    cells: Sequence[str]  # the heading, then one for each row

    def __post_init__(self) -> None:
        self.width = max(map(len, self.cells))
        self.of_figures = all(_FIGURE.fullmatch(cell) for cell in self.cells[1:] if cell)

    def shown(self, at: int) -> str:
        cell = self.cells[at]
        if len(cell) > self.width:
            return f"{cell[: self.width - 1]}…"
        return cell.rjust(self.width) if self.of_figures else cell.ljust(self.width)


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "") -> None:
    """The first column names the row to other commands, so it is never cut. Nor is a figure."""
    cells = [[_worded(cell) for cell in row] for row in rows]
    if cells:
        say("\n".join(_lines([_Column(column) for column in zip(headings, *cells, strict=True)], line_width())))
    elif empty:
        say(empty)


def _worded(cell: object) -> str:
    match cell:
        case None:
            return ""
        case StrEnum():
            return getattr(cell, "label", None) or in_words(cell)
        case datetime():
            return f"{short_date(cell)} {cell:%H:%M}"
        case date():
            return short_date(cell)
    return " ".join(str(cell).split())


def _lines(columns: list[_Column], room: int | None) -> Iterator[str]:
    beneath = None
    if room and _width(columns) > room:
        columns, beneath = _fitted(columns, room)
    key, *others = columns
    for at, name in enumerate(key.cells):
        if len(name) > key.width:
            yield name
        first = " " * key.width if len(name) > key.width else key.shown(at)
        yield _GAP.join([first, *(column.shown(at) for column in others)]).rstrip()
        if beneath and at:
            yield from _indented(beneath.cells[at], beneath.width)


def _fitted(columns: list[_Column], room: int) -> tuple[list[_Column], _Column | None]:
    """The columns that stay on the row's line, narrowed; and the last, if most of it would be cut there."""
    key, *others = columns
    others = [column for column in others if any(column.cells[1:])]
    if not others:
        return [key], None
    if _width([key, *others]) > room:
        key.width = max(len(cell) for cell in key.cells if len(cell) <= _WIDEST_KEY or cell is key.cells[0])
    beneath, left = None, room - _width([key, *others[:-1]]) - len(_GAP)
    if others[1:] and median(map(len, others[-1].cells[1:])) > max(left, _PROSE):
        beneath = others.pop()
        beneath.width = room
    words = [column for column in others if not column.of_figures]
    while _width([key, *others]) > room and any(column.width > _NARROWEST for column in words):
        max(words, key=lambda column: column.width).width -= 1
    return [key, *others], beneath


def _indented(text: str, room: int) -> list[str]:
    indent = _GAP * 2
    return textwrap.wrap(
        text, room, initial_indent=indent, subsequent_indent=indent, max_lines=_MOST_LINES, placeholder="…"
    )


def _width(columns: Sequence[_Column]) -> int:
    return sum(column.width for column in columns) + len(_GAP) * (len(columns) - 1)
