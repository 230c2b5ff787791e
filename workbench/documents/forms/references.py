"""The cells that a formula or a dropdown refers to."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from workbench.documents.sheets.cells import column_letters, column_number

LAST_ROW, LAST_COLUMN = 1_048_575, 16_383
_CORNER = r"\$?[A-Z]{1,3}\$?\d{1,7}"
TOKEN = re.compile(
    r'"(?:[^"]|"")*+"'
    r"|(?<![\w.$])(?:(?P<sheet>'(?:[^']|''){1,80}+'|[\w.\[\]]{1,40}+)!)?"
    rf"(?:(?P<area>{_CORNER}(?::{_CORNER})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d{{1,7}}:\$?\d{{1,7}})(?![\w(.])"
    r"|(?P<name>[^\W\d][\w.]*+)(?P<opens>[(\[])?)"
)
_PARTS = re.compile(r"(\$?(?=[A-Z]))?([A-Z]*)(\$?)(\d*)")
_LOOKED_UP_COLUMN = re.compile(r"\s*,\s*(\d{1,4})\s*[,)]")
_LOOK_UP = re.compile(r"VLOOKUP\([^(),]{1,80},\s*$")
_ANYWHERE = {"INDIRECT", "OFFSET"}


class Spot(NamedTuple):
    """One cell. Rows and columns count from 0."""

    sheet: str
    row: int
    column: int

    @property
    def address(self) -> str:
        return f"{column_letters(self.column)}{self.row + 1}"

    def __str__(self) -> str:
        return f"{self.sheet}!{self.address}" if self.sheet else self.address


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    def holds(self, spot: Spot) -> bool:
        return self.top <= spot.row <= self.bottom and self.left <= spot.column <= self.right

    def among(self, cells: Collection[tuple[int, int]]) -> Iterator[Spot]:
        """Those of some cells, given by row and column, that it holds."""
        rows, columns = range(self.top, self.bottom + 1), range(self.left, self.right + 1)
        if len(rows) * len(columns) < len(cells):
            return (Spot(self.sheet, row, column) for row in rows for column in columns if (row, column) in cells)
        return (Spot(self.sheet, row, column) for row, column in cells if row in rows and column in columns)


class Formula(NamedTuple):
    """A formula as written for one cell, and how far from there it is used."""

    text: str
    down: int = 0
    across: int = 0


def area_of(sheet: str, text: str, down: int = 0, across: int = 0) -> Area:
    rows, columns = [], []
    for corner in text.split(":"):
        parts = _PARTS.match(corner)
        assert parts  # every part of the pattern is optional
        column_fixed, letters, row_fixed, digits = parts.groups()
        columns += [column_number(letters) + (0 if column_fixed else across)] if letters else [0, LAST_COLUMN]
        rows += [int(digits) - 1 + (0 if row_fixed else down)] if digits else [0, LAST_ROW]
    return Area(sheet, min(rows), min(columns), max(rows), max(columns))


def area_in(token: re.Match[str], sheet: str, formula: Formula) -> Area:
    named = token["sheet"] or sheet
    named = named[1:-1].replace("''", "'") if token["sheet"] and named[0] == "'" else named
    return area_of(named, token["area"], formula.down, formula.across)


def precedents(sheet: str, formula: Formula, names: Mapping[str, str]) -> Iterator[Area | None]:
    """What a formula reads. None stands for cells that cannot be told without working it out."""
    text = formula.text
    for token in TOKEN.finditer(text):
        if token["area"]:
            area = area_in(token, sheet, formula)
            column = area.right > area.left and _LOOKED_UP_COLUMN.match(text, token.end())
            if column and _LOOK_UP.search(text, max(token.start() - 100, 0), token.start()):
                # A look-up reads two of its table's columns. Questions are often fetched from beside the answers.
                fetched = area.left + int(column[1]) - 1
                yield from (area._replace(right=area.left), area._replace(left=fetched, right=fetched))
            else:
                yield area
        elif name := token["name"]:
            if token["opens"] == "[" or (token["opens"] and name.upper() in _ANYWHERE):
                yield None
            elif not token["opens"] and name.casefold() in names:
                others = {key: value for key, value in names.items() if key != name.casefold()}
                yield from precedents(sheet, Formula(names[name.casefold()]), others)
