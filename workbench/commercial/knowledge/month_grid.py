"""A table that has a row for each month, turned so that months run across the top, and turned back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dateutil.relativedelta import relativedelta

from workbench.commercial.knowledge.columns import Column, columns_of, listed
from workbench.commercial.knowledge.table import Kind, Table

_MONTH = "%b %Y"
_MOST_MONTHS = 120


@dataclass(frozen=True)
class MonthGrid:
    names: list[Column]  # the columns at the left
    month: str
    share: str
    days: str
    lines: list[dict[str, str]]

    def months(self, ahead: int = 0) -> list[str]:
        """From the first to the last, and so many more."""
        names = {column.name for column in self.names}
        held = [datetime.strptime(key, _MONTH) for key in {key for line in self.lines for key in line} - names]
        span = relativedelta(max(held), min(held))
        count = span.years * 12 + span.months + 1 + ahead
        return [f"{min(held) + relativedelta(months=step):{_MONTH}}" for step in range(count)]

    def cells(self, lines: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
        names = [column.name for column in self.names]
        return [
            {name: line[name] for name in names}
            | {self.month: month, self.days if "d" in amount.lower() else self.share: amount}
            for line in lines
            for month, amount in line.items()
            if month not in names and amount.strip()
        ]


def month_grid(table: Table[Any], cells: Sequence[Mapping[str, str]]) -> MonthGrid | None:
    """None for another kind of table, and for rows that a grid could not hold without loss."""
    columns = columns_of(table).values()
    month = next((column.name for column in columns if column.kind is Kind.MONTH), None)
    if not (month and cells):
        return None
    share, days = listed(table.name, "across", "values")
    names = [column for column in columns if column.kind is Kind.TEXT]
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in cells:
        left = {column.name: row[column.name] for column in names}
        line = lines.setdefault(tuple(left.values()), left)
        if row[month] in line or (row[share] and row[days]):
            return None
        line[row[month]] = row[share] or f"{row[days]} d"
    grid = MonthGrid(names, month, share, days, list(lines.values()))
    return grid if len(grid.months()) <= _MOST_MONTHS else None
