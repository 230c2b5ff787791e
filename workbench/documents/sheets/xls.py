"""Read an Excel 97-2003 workbook."""

from collections.abc import Iterator
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd

from workbench.documents.sheets.cells import Sheet, Value, check_size, displayed


def xls_sheets(data: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO())
    count = 0
    for sheet in book.sheets():
        values = list(_values(book, sheet))
        count += len(values)
        check_size(count)
        yield Sheet(sheet.name, values, hidden=bool(sheet.visibility))


def _values(book: Any, sheet: Any) -> Iterator[Value]:
    hidden_rows = {row for row, layout in sheet.rowinfo_map.items() if layout.hidden}
    hidden_columns = {column for column, layout in sheet.colinfo_map.items() if layout.hidden}
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            if not str(cell.value).strip():
                continue
            style = book.xf_list[cell.xf_index]
            text = _text(book, cell, style)
            fonts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), 0)]
            standing = "".join(
                text[start:end] for (start, font), (end, _) in pairwise(fonts) if not book.font_list[font].struck_out
            ).strip()
            bold = book.font_list[style.font_index].weight > 400
            looks = bold, not standing, row in hidden_rows, column in hidden_columns
            number = cell.value if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE) else None
            format = book.format_map[style.format_key].format_str or ""
            yield Value(row, column, standing or text, *looks, number, format)


def _text(book: Any, cell: Any, style: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        format = book.format_map[style.format_key].format_str or ""
        return displayed(cell.value, format, from_1904=bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    return str(xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value)
