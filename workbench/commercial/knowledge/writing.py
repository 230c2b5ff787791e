"""A table's rows as text that reads back the same, and its starter template."""

from datetime import date
from decimal import Decimal
from typing import Any

from workbench.commercial.knowledge.columns import Column, columns_of
from workbench.commercial.knowledge.numbers import plain_number
from workbench.commercial.knowledge.table import Kind, Table
from workbench.phrases import short_date
from workbench.resources import DATA
from workbench.values import Frozen


def written(column: Column, value: object) -> str:
    if isinstance(value, Decimal):
        return f"{plain_number(value * 100)}%" if column.kind is Kind.SHARE else plain_number(value)
    if isinstance(value, date):
        return f"{value:%b %Y}" if column.kind is Kind.MONTH else short_date(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def written_row(table: Table[Any], row: Frozen) -> dict[str, str]:
    return {name: written(column, getattr(row, name)) for name, column in columns_of(table).items()}


def template_csv(table: Table[Any], today: date) -> bytes:
    text = (DATA / "templates" / f"{table.name}.csv").read_text(encoding="utf-8")
    return text.replace("{this_year}", str(today.year)).replace("{next_year}", str(today.year + 1)).encode()
