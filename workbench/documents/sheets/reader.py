"""Read a workbook or CSV file into one block for each visible cell. Each sheet is one table."""

import re
from collections.abc import Iterator
from enum import StrEnum
from pathlib import PurePath

from workbench.documents.blocks import Block, Cell, Document, Format
from workbench.documents.office import Package, is_zipped
from workbench.documents.sheets.cells import STRUCK, Sheet, column_letters
from workbench.documents.sheets.delimited import csv_sheet
from workbench.documents.sheets.ods import ods_sheets
from workbench.documents.sheets.xlsx import xlsx_sheets
from workbench.phrases import counted

_LINE_END = re.compile(r"\r\n?")


class WorkbookKind(StrEnum):
    XLSX = "xlsx"
    XLS = "xls"
    ODS = "ods"
    CSV = "csv"


def workbook_kind(name: str, data: bytes) -> WorkbookKind:
    """Buyers' portals often give a new workbook the old ending."""
    if is_zipped(data):
        return WorkbookKind.ODS if "content.xml" in Package(data) else WorkbookKind.XLSX
    return WorkbookKind.CSV if PurePath(name).suffix.lower() in (".csv", ".tsv") else WorkbookKind.XLS


def read_sheets(name: str, data: bytes) -> list[Sheet]:
    """Every sheet, hidden or not."""
    match workbook_kind(name, data):
        case WorkbookKind.XLSX:
            return list(xlsx_sheets(Package(data)))
        case WorkbookKind.ODS:
            return list(ods_sheets(Package(data)))
        case WorkbookKind.CSV:
            return [csv_sheet(data)]
        case WorkbookKind.XLS:
            from workbench.documents.sheets.xls import xls_sheets

            return list(xls_sheets(data))


def read_workbook(name: str, data: bytes) -> Document:
    sheets = read_sheets(name, data)
    blocks = (
        Block(
            text=_LINE_END.sub("\n", value.text).replace("\N{NO-BREAK SPACE}", " ").strip(),
            label=STRUCK if value.struck else "",
            bold=value.bold,
            cell=Cell(table, value.row, value.column),
            sheet=sheet.name or None,
            address=f"{column_letters(value.column)}{value.row + 1}",
        )
        for table, sheet in enumerate(sheets)
        for value in sheet.values
        if not (sheet.hidden or value.hidden_row or value.hidden_column)
    )
    notes = (note for sheet in sheets for note in _skipped(sheet))
    return Document(name=name, format=Format.WORKBOOK, blocks=tuple(blocks), notes=tuple(notes))


def _skipped(sheet: Sheet) -> Iterator[str]:
    if sheet.hidden:
        rows = {value.row for value in sheet.values}
        first = [value for value in sheet.values if value.row == sheet.values[0].row]
        headed = len(rows) > 1 and len(first) > 1 and all(value.number is None for value in first)
        held = f"{counted(len(rows) - 1, 'row')} under its header" if headed else counted(len(rows), "filled row")
        yield f"Skipped the hidden sheet “{sheet.name}” ({held})."
        return
    if rows := {value.row for value in sheet.values if value.hidden_row}:
        yield f"Skipped {counted(len(rows), 'hidden row')} on “{sheet.name}”."
    if columns := {value.column for value in sheet.values if value.hidden_column}:
        yield f"Skipped {counted(len(columns), 'hidden column')} on “{sheet.name}”."
    for what, number in sheet.unread:
        if number:
            yield f"Skipped {counted(number, what)} on “{sheet.name}”."
