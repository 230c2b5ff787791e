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
_NARROWEST = 11  # which holds a date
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
    if room is None or _width(columns) <= room:
        return _side_by_side(columns)
    columns = [columns[0], *(column for column in columns[1:] if any(column.cells[1:]))]
    beneath = columns[-1] if _needs_lines_of_its_own(columns, room) else None
    beside = columns[:-1] if beneath else columns
    _narrow(beside, room)
    return _side_by_side(beside, beneath, room) if _width(beside) <= room else _one_by_one(columns)


def _needs_lines_of_its_own(columns: Sequence[_Column], room: int) -> bool:
    """Whether the last column is prose, most of which would be cut."""
    left = room - _width(columns[:-1]) - len(_GAP)
    return len(columns) > 2 and median(map(len, columns[-1].cells[1:])) > max(left, _PROSE)


def _narrow(columns: Sequence[_Column], room: int) -> None:
    key, *others = columns
    if others and _width(columns) > room:
        key.width = max(len(cell) for at, cell in enumerate(key.cells) if len(cell) <= _WIDEST_KEY or not at)
    words = [column for column in others if not column.of_figures]
    while _width(columns) > room and any(column.width > _NARROWEST for column in words):
        max(words, key=lambda column: column.width).width -= 1


def _side_by_side(columns: Sequence[_Column], beneath: _Column | None = None, room: int = 0) -> Iterator[str]:
    key, *others = columns
    for at, name in enumerate(key.cells):
        overflows = len(name) > key.width
        if overflows:
            yield name
        first = " " * key.width if overflows else key.shown(at)
        yield _GAP.join([first, *(column.shown(at) for column in others)]).rstrip()
        if beneath and at:
            yield from _indented(beneath.cells[at], room)


def _one_by_one(columns: Sequence[_Column]) -> Iterator[str]:
    """For more columns than a line holds."""
    key, *others = columns
    for at in range(1, len(key.cells)):
        yield f"{key.cells[0]}: {key.cells[at]}"
        yield from (f"  {column.cells[0]}: {column.cells[at]}" for column in others if column.cells[at])


def _indented(text: str, room: int) -> list[str]:
    indent = _GAP * 2
    return textwrap.wrap(
        text, room, initial_indent=indent, subsequent_indent=indent, max_lines=_MOST_LINES, placeholder="…"
    )


def _width(columns: Sequence[_Column]) -> int:
    return sum(column.width for column in columns) + len(_GAP) * (len(columns) - 1)
