"""Write cells into a buyer's workbook or CSV file.

This patches the XML itself, since openpyxl drops the parts that it does not know.
"""

import csv
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from lxml import etree

from workbench.documents.forms.book import Book, Grid, numbered_cells
from workbench.documents.forms.heights import heighten
from workbench.documents.forms.parts import KEEP_SPACES, Parts, drop
from workbench.documents.forms.references import Spot
from workbench.documents.forms.results import Content, results
from workbench.documents.office import Element
from workbench.documents.sheets.delimited import csv_rows, csv_text
from workbench.errors import BadInput

LONGEST_CELL = 32_767
# What XML cannot hold, and text that Excel would take for the escape of it.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_BEFORE_CALCULATION = ("{*}sheets", "{*}functionGroups", "{*}externalReferences", "{*}definedNames")
_STARTS_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d., ]*$))")


def too_long(text: str) -> str:
    """Why a cell cannot hold this text; "" if it can. Excel counts in UTF-16."""
    length = len(text.encode("utf-16-le", "surrogatepass")) // 2
    return f"It has {length:,} characters, and a cell holds {LONGEST_CELL:,}." if length > LONGEST_CELL else ""


def fill_workbook(data: bytes, book: Book, contents: Mapping[Spot, Content], names: Sequence[str] = ()) -> bytes:
    """The workbook with these cells changed, and with `names` taken out of its properties."""
    for spot, content in contents.items():
        if cause := book.barred(spot) or too_long(str(content)):
            raise BadInput(f"{spot} cannot be filled. {cause}")
    parts, stale = Parts(data), results(book, contents)
    by_sheet: dict[str, list[Spot]] = defaultdict(list)
    for spot in sorted([*contents, *stale]):
        by_sheet[spot.sheet].append(spot)

    dropped: set[str] = set()
    for name, spots in by_sheet.items():
        grid = book.grids[name]
        root = parts.tree(grid.path)
        cells = _Cells(root, grid)
        for spot in spots:
            cell = cells.at(spot)
            dropped.update([cell.findtext("{*}v") or ""] if cell.get("t") == "s" else ())
            _write(cell, stale[spot] if spot in stale else contents[spot])
        heighten(root, cells.rows, book, {spot: text for spot in spots if isinstance(text := contents.get(spot), str)})
        parts.put(grid.path, root)
    if dropped:
        _empty_strings(parts, book, dropped)
    if stale:
        _calculate_on_opening(parts, book.main)
    parts.remove_names(names)
    return parts.packed()


def fill_csv(data: bytes, contents: Mapping[Spot, Content]) -> bytes:
    """CSV cannot mark a cell as text, so words that a spreadsheet would run get an apostrophe before them."""
    text, separator = csv_text(data)
    rows = list(csv_rows(text, separator))
    for spot, content in contents.items():
        row = rows[spot.row]
        row += [""] * (spot.column + 1 - len(row))
        row[spot.column] = as_in_csv(content)
    file = StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\r\n" if b"\r\n" in data else "\n").writerows(rows)
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() and data.isascii() else "utf-8-sig")


def as_in_csv(content: Content) -> str:
    if isinstance(content, str):
        return f"'{content}" if _STARTS_FORMULA.match(content) else content
    return "" if content is None else f"{content:.15g}"


def numbered_rows(root: Element) -> Iterator[tuple[int, Element]]:
    number = -1
    for row in root.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 2)) - 1
        yield number, row


def used_strings(parts: Parts, book: Book) -> set[str]:
    sheets = (parts.tree(grid.path) for grid in book.grids.values())
    return {cell.findtext("{*}v") or "" for sheet in sheets for cell in sheet.iter("{*}c") if cell.get("t") == "s"}


class _Cells:
    """Finds a sheet's cells, and makes those that it lacks in the style that Excel shows there."""

    def __init__(self, root: Element, grid: Grid) -> None:
        [self._data] = root.findall("{*}sheetData")
        self._grid = grid
        self.rows = dict(numbered_rows(root))
        self._cells: dict[int, dict[int, Element]] = {}

    def at(self, spot: Spot) -> Element:
        if spot.row not in self.rows:
            _insert(self._data, self.rows, spot.row, "row", str(spot.row + 1))
        row = self.rows[spot.row]
        if spot.row not in self._cells:
            self._cells[spot.row] = dict(numbered_cells(row))
        cells = self._cells[spot.row]
        if spot.column not in cells:
            _insert(row, cells, spot.column, "c", spot.address).set("s", self._grid.style(spot.row, spot.column))
            row.attrib.pop("spans", "")
        return cells[spot.column]


def _child(parent: Element, name: str) -> Element:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))


def _insert(parent: Element, siblings: dict[int, Element], number: int, tag: str, address: str) -> Element:
    siblings[number] = new = _child(parent, tag)
    new.set("r", address)
    parent.insert(bisect(sorted(siblings), number) - 1, new)
    return new


def _write(cell: Element, content: Content) -> None:
    """Text is stored in the cell itself, where nothing can take it for a formula."""
    for old in list(cell.iterchildren("{*}v", "{*}is")):
        cell.remove(old)
    cell.attrib.pop("t", "")
    if isinstance(content, str):
        cell.set("t", "inlineStr")
        text = _child(_child(cell, "is"), "t")
        text.text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", content)
        text.set(KEEP_SPACES, "preserve")
    elif content is not None:
        _child(cell, "v").text = f"{content:.15g}"


def _empty_strings(parts: Parts, book: Book, dropped: set[str]) -> None:
    """Words that were overwritten would otherwise stay in the file, for anyone who unzips it."""
    unused = dropped - used_strings(parts, book)
    root = parts.tree(book.strings)
    for index, item in enumerate(root.iterchildren("{*}si")):
        if str(index) in unused:
            for old in list(item):
                drop(old)
            _child(item, "t")
    if unused:
        parts.put(book.strings, root)


def _calculate_on_opening(parts: Parts, main: str) -> None:
    root = parts.tree(main)
    settings = root.find("{*}calcPr")
    if settings is None:
        settings = _child(root, "calcPr")
        list(root.iterchildren(*_BEFORE_CALCULATION))[-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")
    parts.put(main, root)
