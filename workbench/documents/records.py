"""Read a table with known columns from a CSV file or workbook, however it was saved."""

from collections.abc import Sequence
from itertools import groupby

from workbench.documents.refusals import refusing
from workbench.documents.sheets.cells import Sheet
from workbench.documents.sheets.reader import read_sheets
from workbench.errors import UnreadableFile
from workbench.phrases import bare_words


def read_table(name: str, data: bytes, columns: Sequence[str], optional: Sequence[str] = ()) -> list[dict[str, str]]:
    """The rows under the first header that names all of `columns`, keyed by those names. Filtered rows count too.

    An `optional` column that the header lacks reads as "".
    """
    with refusing(name, data):
        sheets = read_sheets(name, data)
    missing = list(columns)
    for sheet in sheets:
        rows = {} if sheet.hidden else _rows(sheet)
        for number, row in rows.items():
            header = [_key(text) for text in row.values()]
            absent = [column for column in columns if _key(column) not in header]
            if not absent:
                below = {other: cells for other, cells in rows.items() if other > number}
                if not sheet.name:
                    _check_widths(name, row, below)
                present = [*columns, *(column for column in optional if _key(column) in header)]
                return [dict.fromkeys(optional, "") | one for one in _records(name, row, list(below.values()), present)]
            missing = min(missing, absent, key=len)
    names = " or ".join(f"“{column}”" for column in missing)
    raise UnreadableFile(name, f"it has no column named {names}. Give it a header row with: {', '.join(columns)}.")


def _key(heading: str) -> str:
    return bare_words(heading, "")


def _rows(sheet: Sheet) -> dict[int, dict[int, str]]:
    """Each filled row's cells by column, under the row's number from 1."""
    return {
        row + 1: {value.column: value.text.strip() for value in values}
        for row, values in groupby(sheet.values, key=lambda value: value.row)
    }


def _check_widths(name: str, header: dict[int, str], rows: dict[int, dict[int, str]]) -> None:
    """In a CSV file, a separator in an unquoted cell pushes the rest of its row into the wrong columns."""
    for number, row in rows.items():
        if max(row) > max(header):
            fix = "Put quotation marks around any cell that holds the separator, or give every column a heading."
            raise UnreadableFile(name, f"row {number} has more cells than the header. {fix}")


def _records(
    name: str, header: dict[int, str], rows: list[dict[int, str]], columns: Sequence[str]
) -> list[dict[str, str]]:
    positions = {}
    for column in columns:
        positions[column], *others = (position for position, text in header.items() if _key(text) == _key(column))
        if others:
            raise UnreadableFile(name, f"it has more than one column named “{column}”. Rename or remove the others.")
    records = ({column: row.get(at, "") for column, at in positions.items()} for row in rows if row != header)
    return [record for record in records if any(record.values())]
