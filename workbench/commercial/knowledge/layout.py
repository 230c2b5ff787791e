"""Finding a table's records on a sheet: under a header, in a grid with grades or months on top, or down the side."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from workbench.commercial.knowledge.columns import column_named, columns_of, listed, mentions, vocabulary
from workbench.commercial.knowledge.days import heading_months
from workbench.commercial.knowledge.numbers import find_figure
from workbench.commercial.knowledge.table import Kind, Table
from workbench.documents.sheets.cells import Sheet, Value, column_letters
from workbench.errors import BadInput
from workbench.phrases import bare_words

Line = Mapping[int, Value]  # a row's filled cells, by column
_TITLE_LINES = 12
_WORKED_OUT = (Kind.CURRENCY, Kind.CHOICE)  # a heading or a title can stand in for such a column


@dataclass(frozen=True)
class Cell:
    value: Value
    heading: str = ""
    or_else: str = ""  # in a grid that does not say what it holds, the other column that this may be

    @property
    def text(self) -> str:
        return self.value.text.strip()


@dataclass
class Record:
    """The cells that make one row of the table, by column."""

    sheet: str
    row: int  # from 1
    cells: dict[str, Cell]
    title: str = ""  # what stands above the header, and the sheet's name

    def place(self, name: str = "") -> str:
        cell = self.cells.get(name)
        row = cell.value.row + 1 if cell else self.row
        where = f"Sheet “{self.sheet}”, row {row}" if self.sheet else f"Row {row}"
        return f"{where}, column {column_letters(cell.value.column)}" if cell and cell.value.column >= 0 else where


@dataclass
class Header:
    line: Line
    named: dict[int, str]
    across: dict[int, tuple[str, str]] = field(default_factory=dict)  # each column's grade or month, and its field
    title: str = ""


class Layout:
    """Reads the sheets of one file. `notes` say what was left out."""

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._columns = columns_of(table)
        self._across = vocabulary(table.name).get("across", {}).get("field", "")
        self._values = listed(table.name, "across", "values")
        self._needed = [c.name for c in self._columns.values() if c.required and c.kind not in _WORKED_OUT]
        self.missing = self._needed  # by the line that came nearest to being a header
        self.notes: list[str] = []

    def records(self, sheet: Sheet) -> list[Record]:
        lines = [{v.column: v for v in values} for _, values in groupby(sheet.values, key=lambda value: value.row)]
        found = list(self._under_headers(sheet, lines))
        return found or (self._down_the_side(sheet, lines) if self._table.single else [])

    def _under_headers(self, sheet: Sheet, lines: list[dict[int, Value]]) -> Iterator[Record]:
        header, last, above = None, None, list[str]()
        for line in lines:
            first = next(iter(line.values()))
            record = Record(sheet.name, first.row + 1, {})
            title = "\n".join(above[-_TITLE_LINES:]) or (header.title if header else "")
            if _may_head(line, header) and (new := self._header(record, line, title)):
                header, last, above = new, None, []
            elif header is None:
                above.append(" ".join(value.text for value in line.values()))
            elif last is None and self._gives_units(header, line):
                under = {
                    at: f"{value.text} ({line[at].text.strip('()[] ')})"
                    for at, value in header.line.items()
                    if at in line
                }
                header.line = {at: value._replace(text=under.get(at, value.text)) for at, value in header.line.items()}
                self._check_headings(record, header)
            elif reason := self._no_record(header, line):
                above += [first.text] if len(line) == 1 else []
                self._note(f"{record.place()} was left out: {reason}.")
            else:
                self._check_width(record, header, line)
                record.title, above = f"{header.title}\n{sheet.name}", []
                record.cells = {n: Cell(line[at], header.line[at].text) for at, n in header.named.items() if at in line}
                last = self._carried(record, last)
                yield from self._spread(record, header, line) if header.across else [record]

    def _header(self, where: Record, line: Line, title: str) -> Header | None:
        named = {at: name for at, value in line.items() if (name := column_named(self._table, value.text))}
        if len(named) < min(2, len(line)) and not (named and self._across):
            return None
        header = Header(line, named, title=title)
        if self._across and self._across not in named.values() and not set(self._values) & set(named.values()):
            header.across = self._grid(where, header)
        given = {*named.values(), *((self._across, *self._values) if header.across else ())}
        missing = [name for name in self._needed if name not in given]
        if missing or (len(given) < 2 and len(self._needed) != 1 and (where.row > 1 or self._table.single)):
            self.missing = min(self.missing, missing or self.missing, key=len)
            return None
        self._check_headings(where, header)
        self.missing = []
        return header

    def _grid(self, where: Record, header: Header) -> dict[int, tuple[str, str]]:
        others = {at: value for at, value in header.line.items() if at not in header.named and not _is_total(value)}
        if self._columns[self._across].kind is Kind.MONTH:
            months = heading_months(others, f"{header.title} {where.sheet}", where.place())
            return {at: (month, "") for at, month in months.items()}
        grades, grid = listed(self._table.name, "across", "looks_like"), {}
        for at, value in others.items():
            if mentions(value.text, grades) or re.fullmatch(r"[A-Za-z]{0,2} ?\d", value.text.strip()):
                *opening, end = re.sub(r"\([^()]*\)", "", value.text).split() or [""]
                said = column_named(self._table, end) if opening else None
                grid[at] = (" ".join(opening), said) if said in self._values else (" ".join([*opening, end]), "")
        between = range(min(grid, default=0), max(grid, default=0))  # a grade of the firm's own naming
        return {at: grid.get(at, (value.text, "")) for at, value in others.items() if at in grid or at in between}

    def _check_headings(self, where: Record, header: Header) -> None:
        for name, count in Counter(header.named.values()).items():
            if count > 1:
                both = " and ".join(f"“{header.line[at].text}”" for at in header.named if header.named[at] == name)
                label = self._columns[name].label.lower()
                raise BadInput(f"{where.place()}: {both} could each be the {label}. Keep one, or rename the other.")
        said = {name: header.line[at].text for at, name in header.named.items()}
        said |= dict.fromkeys(self._values if header.across else (), f"{header.title} {where.sheet}".strip())
        for name, text in said.items():
            for cues, why in vocabulary(self._table.name).get("refuse", {}).get(name, {}).items():
                if mentions(text, map(bare_words, cues.split(","))):
                    raise BadInput(f"{where.place()}: “{text[:60]}” cannot be used, because {why}.")
        unused = [value.text for at, value in header.line.items() if at not in header.named and at not in header.across]
        if unused:
            self._note(f"These columns were not used: {', '.join(unused)}.")

    def _gives_units(self, header: Header, line: Line) -> bool:
        """A second line of the header, such as "£ per day" under "Rate"."""
        named = [at for at, name in header.named.items() if name in self._needed[:1]]
        return bool(named) and named[0] not in line and not any(re.search(r"[1-9]", v.text) for v in line.values())

    def _no_record(self, header: Header, line: Line) -> str:
        used = [value for at, value in line.items() if at in header.named or at in header.across]
        if _is_total(next(iter(line.values()))) or (used and _is_total(used[0])):
            return "it is a total"
        if used and all(value.struck for value in used):
            return "it is struck through"
        if len(used) < min(2, len(self._needed) or 1):
            return "it is a heading or a note, with no other cell filled"
        return ""

    def _check_width(self, record: Record, header: Header, line: Line) -> None:
        if not record.sheet and max(line) > max(header.line):
            fix = "Put quotation marks around any cell that holds the separator, such as a number with a comma."
            raise BadInput(f"{record.place()} has more cells than the header. {fix}")

    def _carried(self, record: Record, last: Record | None) -> Record:
        carry = vocabulary(self._table.name).get("carry")
        if last and carry and carry["when_empty"] not in record.cells and carry["when_given"] in record.cells:
            repeated = {
                name: last.cells[name] for name in listed(self._table.name, "carry", "fields") if name in last.cells
            }
            record.cells = repeated | record.cells
            self._note(f"Where the {carry['when_empty']} is empty, it was taken from the row above.")
        return record

    def _spread(self, record: Record, header: Header, line: Line) -> Iterator[Record]:
        """A record for each grade or month that this line fills."""
        usual, other = self._values
        titled = [name for name in self._values if mentions(record.title, (name, f"{name}s"))]
        held = other if titled[-1:] == [other] and not mentions(record.title, ("sell", "and")) else usual
        spread: dict[str, dict[str, Cell]] = {}
        for at, (key, name) in header.across.items():
            if at in line and line[at].text.strip().casefold() not in listed("common", "words", "nothing"):
                cells = spread.setdefault(key, record.cells | {self._across: Cell(Value(record.row - 1, at, key))})
                heading = "" if self._columns[self._across].kind is Kind.MONTH else header.line[at].text
                cells[name or held] = Cell(line[at], heading, or_else="" if name or held == other else other)
        return (Record(record.sheet, record.row, cells, record.title) for cells in spread.values())

    def _down_the_side(self, sheet: Sheet, lines: list[dict[int, Value]]) -> list[Record]:
        settings = []
        for label, *rest in (list(line.values()) for line in lines):
            if name := column_named(self._table, label.text):
                settings.append((name, label, rest))
            elif any(find_figure(value.text) for value in rest):
                self._note(f"{Record(sheet.name, label.row + 1, {}).place()} was left out: it is not a known setting.")
        figures = Counter(value.column for _, _, rest in settings for value in rest if find_figure(value.text))
        record = Record(sheet.name, settings[0][1].row + 1 if settings else 1, {})
        for name, label, rest in settings:
            where = Record(sheet.name, label.row + 1, {}).place()
            if name in record.cells:
                raise BadInput(f"{where} gives the {self._columns[name].label.lower()} again. Keep one.")
            if not sheet.name and "".join(value.text for value in rest[:2]).rstrip("%").isdecimal() and rest[1:]:
                raise BadInput(f"{where} has two numbers. Put quotation marks around a number with a comma.")
            if values := [value for value in rest if not figures or value.column == figures.most_common(1)[0][0]]:
                record.cells[name] = Cell(values[0], label.text)
        return [record] if record.cells else []

    def _note(self, note: str) -> None:
        if note not in self.notes[:50]:
            self.notes.append(note)


def _may_head(line: Line, header: Header | None) -> bool:
    """Under a header, a line with numbers is a record, even if its role is called "Service"."""
    if header is None or next(iter(line.values())).text == next(iter(header.line.values())).text:
        return True
    return not any(character.isdigit() for value in line.values() for character in value.text[:12])


def _is_total(value: Value) -> bool:
    said = bare_words(value.text[:60])
    ends = said.split()[:1] + said.split()[-1:]
    return said in listed("common", "words", "totals") or "subtotal" in ends or "total" in ends[1:]
