"""A table of the firm's knowledge as a workbook that imports again unchanged."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import Any

from workbench.commercial.knowledge.columns import Column, columns_of
from workbench.commercial.knowledge.table import Kind, Row, Table
from workbench.commercial.knowledge.writing import written

_FORMATS = {
    Kind.MONEY: "#,##0.00",
    Kind.SHARE: "0.0%",
    Kind.DATE: "d mmm yyyy",
    Kind.LAST_DAY: "d mmm yyyy",
    Kind.MONTH: "mmm yyyy",
}
_WIDEST = 60
_LONGEST_LIST = 255  # Excel's own limit on a drop-down that is written out


def table_workbook(table: Table[Row], rows: Sequence[Row]) -> bytes:
    from workbench.exports.sheets import HEADING, new_workbook

    file = BytesIO()
    with new_workbook(file) as book:
        sheet = book.add_worksheet(table.title.capitalize()[:31])
        heading = book.add_format(HEADING)
        for at, column in enumerate(columns_of(table).values()):
            values = [getattr(row, column.name) for row in rows]
            width = max(len(text) for text in (column.label, *(written(column, value) for value in values)))
            look = book.add_format({"num_format": _FORMATS.get(column.kind, "General"), "text_wrap": True})
            sheet.set_column(at, at, min(width + 4, _WIDEST), look)
            sheet.write_string(0, at, column.label, heading)
            for number, value in enumerate(values, 1):
                _write(sheet, (number, at), column, value, look)
            if 0 < len(",".join(column.choices)) <= _LONGEST_LIST:
                sheet.data_validation(1, at, len(rows) + 500, at, {"validate": "list", "source": list(column.choices)})
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _write(sheet: Any, place: tuple[int, int], column: Column, value: object, look: Any) -> None:
    if isinstance(value, Decimal | date):
        sheet.write(*place, value, look)
    elif text := written(column, value):  # `write` would read text that opens with = as a formula
        sheet.write_string(*place, text, look)
