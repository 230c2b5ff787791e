"""Sets one of the demo's workbooks, written in TOML, as an Excel file."""

import tomllib
from datetime import datetime
from io import BytesIO
from typing import Any

import xlsxwriter
from pydantic import Field

from workbench.values import Frozen

_CELL = {"border": 1, "text_wrap": True, "valign": "top"}


class Sheet(Frozen):
    name: str
    titles: tuple[str, ...]
    header: tuple[str, ...]
    widths: tuple[int, ...]
    rows: tuple[tuple[str, ...], ...]  # a row of one cell is a section, merged across; `~~text~~` is struck out
    choices: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # dropdowns, by column heading
    hidden: bool = False


def make_xlsx(text: str) -> bytes:
    file = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as book:
        book.set_properties({"created": datetime(2020, 1, 1)})
        for sheet in tomllib.loads(text)["sheets"]:
            _add_sheet(book, Sheet.model_validate(sheet))
    return file.getvalue()


def _add_sheet(book: Any, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    for column, width in enumerate(sheet.widths):
        page.set_column(column, column, width)
    page.write_column(0, 0, sheet.titles, book.add_format({"bold": True, "font_size": 13}))

    top = len(sheet.titles) + 1
    heading = book.add_format(_CELL | {"bold": True, "bg_color": "#1D4F4A", "font_color": "white"})
    page.write_row(top, 0, sheet.header, heading)
    page.freeze_panes(top + 1, 0)
    for number, row in enumerate(sheet.rows, top + 1):
        _add_row(book, page, sheet, number, row)

    for name, choices in sheet.choices.items():
        column = sheet.header.index(name)
        dropdown = {"validate": "list", "source": list(choices)}
        page.data_validation(top + 1, column, top + len(sheet.rows), column, dropdown)
    if sheet.hidden:
        page.hide()


def _add_row(book: Any, page: Any, sheet: Sheet, number: int, row: tuple[str, ...]) -> None:
    if len(row) == 1:
        section = book.add_format(_CELL | {"bold": True, "bg_color": "#DCE9E6"})
        page.merge_range(number, 0, number, len(sheet.header) - 1, row[0], section)
        return
    if sheet.choices:
        page.set_row(number, 46)  # room for a comment
    for column, text in enumerate(row + ("",) * (len(sheet.header) - len(row))):
        page.write(number, column, text.strip("~"), book.add_format(_CELL | {"font_strikeout": text.startswith("~~")}))
