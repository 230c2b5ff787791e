"""A new workbook in the house style, and a plain table as one of its sheets."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from io import BytesIO
from textwrap import wrap
from typing import Any

import xlsxwriter

from workbench.documents.forms.heights import TALLEST
from workbench.documents.forms.workbook import LONGEST_CELL

HEADING = {"bold": True, "font_color": "white", "bg_color": "#1f5f8b"}
_A3, _A4 = 8, 9  # Excel's numbers for them


@contextmanager
def new_workbook(file: BytesIO) -> Iterator[Any]:
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
        # With a fixed date, the same cells always give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        yield book


def add_table(book: Any, name: str, columns: dict[str, int], rows: Iterable[Sequence[object]], standing: str) -> Any:
    sheet = book.add_worksheet(name)
    cell = {"text_wrap": True, "valign": "top", "align": "left", "bottom": 1, "bottom_color": "#dde3ea"}
    body, dated = book.add_format(cell), book.add_format(cell | {"num_format": "d mmm yyyy"})
    sheet.write_row(0, 0, list(columns), book.add_format(HEADING))
    for position, width in enumerate(columns.values()):
        sheet.set_column(position, position, width)
    number = 0
    for number, row in enumerate(rows, start=1):
        sheet.set_row(number, _height(row, columns.values()))
        for position, value in enumerate(row):
            if isinstance(value, str):  # `write` would read {=...} as a formula, whatever the options say
                sheet.write_string(number, position, value[:LONGEST_CELL], body)
            else:
                sheet.write(number, position, value, dated if isinstance(value, date) else body)
    sheet.autofilter(0, 0, number, len(columns) - 1)
    sheet.freeze_panes(1, 1)
    sheet.set_landscape()
    sheet.set_paper(_A3 if sum(columns.values()) > 200 else _A4)
    sheet.set_margins(0.3, 0.3, 0.4, 0.6)
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    sheet.set_footer(f"&LInternal. {standing.replace('&', '&&')}&RPage &P of &N")
    return sheet


def _height(row: Sequence[object], widths: Iterable[int]) -> float:
    """In points. Not every spreadsheet program fits a row to its wrapped text by itself."""
    cells = zip((str(value or "").split("\n") for value in row), widths, strict=True)
    lines = max(sum(len(wrap(line, width)) if len(line) > width else 1 for line in cell) for cell, width in cells)
    return min(15 * lines + 3, TALLEST)
