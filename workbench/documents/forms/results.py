"""Which formulas a change of cells reaches, and the new results of those that are plain arithmetic."""

import ast
import math
import operator
import re
from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Mapping
from decimal import ROUND_HALF_UP, Decimal

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import TOKEN, Area, Spot, area_in, precedents

Content = str | float | None  # None empties a cell

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "PRODUCT": lambda numbers: math.prod(numbers) if numbers else 0,
    "MAX": lambda numbers: max(numbers, default=0),
    "MIN": lambda numbers: min(numbers, default=0),
}
_LONGEST_FORMULA = 1_000


class _NotArithmetic(Exception):
    """The formula is for a spreadsheet program to work out."""


class _Changed:
    """Cells that have changed, kept so that an area is quickly tested against them."""

    def __init__(self) -> None:
        self._rows: dict[str, dict[int, list[int]]] = {}

    def add(self, spot: Spot) -> None:
        insort(self._rows.setdefault(spot.sheet.casefold(), {}).setdefault(spot.column, []), spot.row)

    def touch(self, area: Area | None) -> bool:
        if area is None:
            return True
        for column, rows in self._rows.get(area.sheet.casefold(), {}).items():
            if area.left <= column <= area.right:
                at = bisect_left(rows, area.top)
                if at < len(rows) and rows[at] <= area.bottom:
                    return True
        return False


def reached(book: Book, written: Collection[Spot]) -> list[Spot]:
    """The formulas whose saved results may be wrong once these cells change."""
    changed = _Changed()
    for spot in written:
        changed.add(spot)
    waiting = {
        Spot(sheet, *cell): set(precedents(sheet, formula, book.names))
        for sheet, grid in book.grids.items()
        for cell, formula in grid.formulas.items()
        if written
    }
    found: list[Spot] = []
    while True:
        before = len(found)
        for spot, areas in list(waiting.items()):
            if any(map(changed.touch, areas)):
                changed.add(spot)
                found.append(spot)
                del waiting[spot]
        if len(found) == before:
            return found
        waiting = dict(reversed(waiting.items()))  # so that a chain is followed in one pass, up or down


def results(book: Book, contents: Mapping[Spot, Content]) -> dict[Spot, float | None]:
    """The new result of each formula that is reached, or None where it takes more than arithmetic."""
    stale = reached(book, contents)
    sums = _Sums(book, contents, set(stale))
    return {spot: sums.result(spot) for spot in sorted(stale)}


class _Sums:
    def __init__(self, book: Book, contents: Mapping[Spot, Content], stale: set[Spot]) -> None:
        self._book = book
        self._contents = contents
        self._stale = stale
        self._known: dict[Spot, float | None] = {}

    def result(self, spot: Spot) -> float | None:
        if spot not in self._known:
            self._known[spot] = None  # which also ends a circle
            try:
                number = self._worked_out(spot)
            except (_NotArithmetic, SyntaxError, ArithmeticError, RecursionError):
                return None
            self._known[spot] = float(f"{number:.15g}") if math.isfinite(number) else None
        return self._known[spot]

    def _worked_out(self, spot: Spot) -> float:
        formula, areas = self._book.grids[spot.sheet].formulas[spot[1:]], []

        def named(token: re.Match[str]) -> str:
            if token["area"]:
                areas.append(area_in(token, spot.sheet, formula))
                return f"_{len(areas) - 1}"
            if token["opens"] == "(" and token["name"] in (*_FUNCTIONS, "ROUND"):
                return token[0]
            raise _NotArithmetic

        if len(formula.text) > _LONGEST_FORMULA:
            raise _NotArithmetic
        return self._number(ast.parse(TOKEN.sub(named, formula.text).strip(), mode="eval").body, areas)

    def _number(self, node: ast.expr, areas: list[Area]) -> float:
        match node:
            case ast.Constant(value=int() | float() as number):
                return number
            case ast.Name(id=name) if (area := areas[int(name[1:])])[1:3] == area[3:]:
                content = self._content(Spot(*area[:3]))
                if not isinstance(content, str):
                    return content or 0
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return self._number(operand, areas) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._number(left, areas), self._number(right, areas))
            case ast.Call(func=ast.Name(id="ROUND"), args=[amount, places]):
                step = Decimal(1).scaleb(-int(self._number(places, areas)))
                return float(Decimal(f"{self._number(amount, areas):.15g}").quantize(step, ROUND_HALF_UP))
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name]([number for part in arguments for number in self._numbers(part, areas)])
        raise _NotArithmetic

    def _numbers(self, node: ast.expr, areas: list[Area]) -> list[float]:
        if not isinstance(node, ast.Name):
            return [self._number(node, areas)]
        area = areas[int(node.id[1:])]
        if area.sheet not in self._book.grids:
            raise _NotArithmetic
        rows, columns = range(area.top, area.bottom + 1), range(area.left, area.right + 1)
        if len(rows) * len(columns) <= len(self._contents):
            spots = {Spot(area.sheet, row, column) for row in rows for column in columns}
        else:
            grid = self._book.grids[area.sheet]
            spots = {*area.among(grid.texts), *area.among(grid.formulas)}
            spots.update(spot for spot in self._contents if spot.sheet == area.sheet and area.holds(spot))
        return [content for content in map(self._content, sorted(spots)) if isinstance(content, int | float)]

    def _content(self, spot: Spot) -> Content:
        grid = self._book.grids.get(spot.sheet)
        if grid is None:
            raise _NotArithmetic
        if spot in self._contents:
            return self._contents[spot]
        if spot in self._stale or (spot[1:] in grid.formulas and spot[1:] not in grid.texts):
            if (result := self.result(spot)) is None:
                raise _NotArithmetic
            return result
        return grid.numbers.get(spot[1:], grid.texts.get(spot[1:]))
