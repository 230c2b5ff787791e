"""A whole file, or rows that were typed, as a table's rows. Every bad cell is named, and then nothing is returned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Generic

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from workbench.commercial.knowledge.columns import column_named, columns_of, listed, vocabulary
from workbench.commercial.knowledge.layout import Cell, Layout, Record
from workbench.commercial.knowledge.numbers import DOLLAR, split_currency
from workbench.commercial.knowledge.prose import is_prose, prose_records
from workbench.commercial.knowledge.reading import MOST_AS_A_FRACTION, Conventions, Reader
from workbench.commercial.knowledge.table import Kind, Row, Table
from workbench.documents.refusals import refusing
from workbench.documents.sheets.cells import Value
from workbench.documents.sheets.reader import read_sheets
from workbench.errors import BadInput
from workbench.phrases import counted

MOST_ROWS = 50_000
FAULTS_NAMED = 20
_LONGEST_MONTH = 31
_BOUNDS = {"ge": "at least", "gt": "over", "le": "at most", "lt": "under"}


@dataclass(frozen=True)
class Read(Generic[Row]):
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()  # what was left out or worked out


def read_file(table: Table[Row], name: str, data: bytes, given: Conventions) -> Read[Row]:
    if given.currency:
        codes = split_currency(given.currency[:60])[0] - {DOLLAR}
        if len(codes) != 1:
            raise BadInput(f"“{given.currency}” is not a currency. Give its code, such as GBP or USD.")
        given = given.model_copy(update={"currency": min(codes)})
    if is_prose(table, name):
        records, notes = prose_records(table, name, data), list[str]()
    else:
        records, notes = _sheet_records(table, name, data)
    notes += _settle_grid(table, records, given)
    rows = _rows(table, _joined(table, records), given, f"Nothing was imported from {name}.")
    more = [f"And {len(notes) - FAULTS_NAMED:,} more such notes."] if notes[FAULTS_NAMED:] else []
    return Read(rows, (*notes[:FAULTS_NAMED], *more))


def read_typed(table: Table[Row], rows: Sequence[Mapping[str, object]]) -> tuple[Row, ...]:
    """Cells as a person would type them, or as values. Text has a decimal point."""
    records = []
    for at, row in enumerate(rows):
        record = Record("", at + 1, {})
        for heading, value in row.items():
            name = column_of(table, heading)
            if value is not None and str(value).strip():
                record.cells[name] = Cell(Value(at, -1, _typed(columns_of(table)[name].kind, value)))
        records += [record] if record.cells else []
    return _rows(table, records, Conventions(decimal="."), "Nothing was saved.")


def column_of(table: Table[Any], heading: str) -> str:
    if name := column_named(table, heading):
        return name
    raise BadInput(f"The {table.title} has no column '{heading}'. Its columns are: {', '.join(columns_of(table))}.")


def _typed(kind: Kind, value: object) -> str:
    if kind is Kind.SHARE and isinstance(value, Decimal):
        return f"{value * 100:f}%"
    return value.isoformat() if isinstance(value, date) else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _sheet_records(table: Table[Any], name: str, data: bytes) -> tuple[list[Record], list[str]]:
    if not name.lower().endswith((".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".csv", ".tsv")):
        raise BadInput(f"{name}: the {table.title} must be a spreadsheet. Save it as .xlsx, .xls, .ods or .csv.")
    with refusing(name, data):
        sheets = read_sheets(name, data)
    layout, records = Layout(table), list[Record]()
    for sheet in sheets:
        try:
            found = [] if sheet.hidden else layout.records(sheet)
        except BadInput as fault:
            raise BadInput(f"Nothing was imported from {name}.\n{fault}") from fault
        records += found
        if sheet.values and not found:
            why = "it is hidden" if sheet.hidden else "it has no header that fits"
            layout.notes.append(f"Sheet “{sheet.name}” was left out: {why}.")
        layout.notes += [f"Sheet “{sheet.name}” has {counted(n, what)}." for what, n in sheet.unread if n and found]
    if not records:
        labels = {column.name: column.label for column in columns_of(table).values()}
        absent = " or ".join(f"“{labels[column]}”" for column in layout.missing)
        cause = f"it has no column named {absent}" if absent else f"it has no rows for the {table.title}"
        raise BadInput(f"{name}: {cause}. The template's headings are: {', '.join(labels.values())}.")
    return records, layout.notes


def _settle_grid(table: Table[Any], records: Sequence[Record], given: Conventions) -> list[str]:
    """Bare numbers under months are days if they run past a whole person and stay within a month."""
    columns = columns_of(table)
    unsure = [(r, n) for r in records for n, c in r.cells.items() if c.or_else and columns[n].kind is Kind.SHARE]
    if not unsure or any("%" in record.cells[name].text for record, name in unsure):
        return []
    if not MOST_AS_A_FRACTION < Reader(table, records, given).largest_bare_share <= _LONGEST_MONTH:
        return []
    for record, name in unsure:
        cell = record.cells.pop(name)
        record.cells[cell.or_else] = cell
    return ["The numbers under the months were read as days. If they are percentages, give each a % sign."]


def _joined(table: Table[Any], records: Sequence[Record]) -> Sequence[Record]:
    """A grid of costs completes the grid of rates that has the same roles and grades."""
    across = vocabulary(table.name).get("across", {}).get("field")
    if not across or not columns_of(table)[listed(table.name, "across", "values")[0]].required:
        return records
    usual, other = listed(table.name, "across", "values")

    def key(record: Record) -> frozenset[tuple[str, str]]:
        return frozenset((n, cell.text.casefold()) for n, cell in record.cells.items() if n not in (usual, other))

    lacking = {key(record): record for record in records if usual in record.cells and other not in record.cells}
    joined = []
    for record in records:
        if usual not in record.cells and other in record.cells and key(record) in lacking:
            lacking.pop(key(record)).cells[other] = record.cells[other]
        else:
            joined.append(record)
    return joined


def _rows(table: Table[Row], records: Sequence[Record], given: Conventions, refusal: str) -> tuple[Row, ...]:
    if len(records) > (most := 1 if table.single else MOST_ROWS):
        raise BadInput(f"{refusal} The {table.title} holds at most {counted(most, 'row')}, and this has more.")
    reader, rows = Reader(table, records, given), []
    faults: dict[str, list[str]] = {}  # the places of each cause
    for record in records:
        values, bad = reader.fields(record)
        found = [(fault.column, fault.cause) for fault in bad]
        try:
            rows += [] if bad else [table.row.model_validate(values)]
        except ValidationError as error:
            found = [_explained(table, detail) for detail in error.errors()]
        for column, cause in found:
            faults.setdefault(cause, []).append(record.place(column))
    for at, cause in table.together(rows) if table.together and not faults else ():
        faults.setdefault(f"{cause}.", []).append(records[at].place())
    if faults:
        lines = [f"{_some(places)}: {cause}" for cause, places in faults.items()]
        more = [f"And {counted(len(lines) - FAULTS_NAMED, 'more fault')}."] if lines[FAULTS_NAMED:] else []
        raise BadInput("\n".join((refusal, *lines[:FAULTS_NAMED], *more)))
    return tuple(rows)


def _some(places: Sequence[str]) -> str:
    first, *rest = dict.fromkeys(places)
    named = [place[0].lower() + place[1:] for place in rest[:2]]
    return "; ".join((first, *named)) + (f" and {len(rest) - 2:,} more" if rest[2:] else "")


def _explained(table: Table[Any], detail: ErrorDetails) -> tuple[str, str]:
    column = columns_of(table).get(str(detail["loc"][0])) if detail["loc"] else None
    bounds = [(_BOUNDS[key], limit) for key, limit in detail.get("ctx", {}).items() if key in _BOUNDS]
    if column and bounds:
        bound, limit = bounds[0]
        shown = f"{limit:.0%}" if column.kind is Kind.SHARE else f"{limit:,}"
        hint = " Write a percentage with its % sign." if column.kind is Kind.SHARE else ""
        return column.name, f"the {column.label.lower()} must be {bound} {shown}.{hint}"
    return column.name if column else "", f"{detail['msg'].removeprefix('Value error, ').rstrip('.')}."
