"""What a workbook allows in each cell: formulas, merges, locks and dropdowns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.documents.forms.references import TOKEN, Area, Formula, Spot, area_in, area_of, precedents
from workbench.documents.office import TRUE, Element, Package, is_zipped, link_of
from workbench.documents.sheets.cells import column_number
from workbench.documents.sheets.delimited import csv_sheet
from workbench.documents.sheets.xlsx import xlsx_sheets

_USUAL_TYPE = 11.0
_INDIRECT = re.compile(r'INDIRECT\((?:SUBSTITUTE\()?([^,()]{1,80})(?:, ?" ", ?"(\w?)"\))?\)', re.IGNORECASE)
_STREAMED = ("col", "row", "mergeCell", "dataValidation", "sheetProtection", "tablePart")


class Rule(NamedTuple):
    """A cell's validation."""

    kind: str
    formula: str
    areas: tuple[Area, ...]


@dataclass
class Grid:
    """One sheet. Cells are keyed by row and column."""

    path: str = ""
    protected: bool = False
    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    numbers: dict[tuple[int, int], float] = field(default_factory=dict)
    formulas: dict[tuple[int, int], Formula] = field(default_factory=dict)
    styles: dict[tuple[int, int], str] = field(default_factory=dict)
    row_styles: dict[int, str] = field(default_factory=dict)
    column_styles: list[tuple[int, int, str]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    merges: dict[int, list[Area]] = field(default_factory=lambda: defaultdict(list))  # by each row that they span
    arrays: list[Area] = field(default_factory=list)  # where array formulas put their results
    rules: list[Rule] = field(default_factory=list)

    def style(self, row: int, column: int) -> str:
        own = self.styles.get((row, column)) or self.row_styles.get(row)
        return own or next((style for first, last, style in self.column_styles if first <= column <= last), "0")


class Book:
    """An xlsx workbook, or a CSV file as one sheet with no rules."""

    def __init__(self, data: bytes) -> None:
        self.grids: dict[str, Grid] = {}
        self.names: dict[str, str] = {}
        self.main = self.strings = ""
        self.type_size = _USUAL_TYPE  # which column widths are measured in
        self.wrapping: dict[str, float] = {}  # the styles that wrap their text, each with its type size
        self._unlocked: set[str] = set()
        self._lists: dict[Area, tuple[str, ...]] = {}
        package = Package(data) if is_zipped(data) else None
        for sheet in xlsx_sheets(package) if package else [csv_sheet(data)]:
            self.grids[sheet.name] = Grid(texts={(value.row, value.column): value.text for value in sheet.values})
        if package:
            self._read(Package(data))

    def text(self, spot: Spot) -> str:
        return self.grids[spot.sheet].texts.get(spot[1:], "").strip()

    def merged(self, spot: Spot) -> Area | None:
        return next((area for area in self.grids[spot.sheet].merges.get(spot.row, ()) if area.holds(spot)), None)

    def barred(self, spot: Spot) -> str:
        """Why nothing may be written in a cell; "" if it may."""
        grid = self.grids[spot.sheet]
        if spot[1:] in grid.formulas or any(area.holds(spot) for area in grid.arrays):
            return "It holds a formula."
        if (area := self.merged(spot)) and (area.top, area.left) != spot[1:]:
            return "It is merged into another cell."
        if grid.protected and grid.style(spot.row, spot.column) not in self._unlocked:
            return "The buyer has locked it."
        return ""

    def choices(self, spot: Spot) -> tuple[str, ...] | None:
        """The values of a cell's dropdown: none if it has no dropdown, and None if they cannot be worked out."""
        rule = self._rule(spot, "list")
        if rule is None:
            return ()
        corner = min(rule.areas)
        return self._listed(spot.sheet, Formula(rule.formula, spot.row - corner.top, spot.column - corner.left)) or None

    def longest(self, spot: Spot) -> int | None:
        """The most characters that the cell's validation accepts."""
        rule = self._rule(spot, "textLength")
        return int(rule.formula) if rule and rule.formula.isdecimal() else None

    def _rule(self, spot: Spot, kind: str) -> Rule | None:
        rules = (rule for rule in self.grids[spot.sheet].rules if rule.kind == kind)
        return next((rule for rule in rules if any(area.holds(spot) for area in rule.areas)), None)

    def _listed(self, sheet: str, formula: Formula, depth: int = 0) -> tuple[str, ...]:
        text = formula.text.strip().removeprefix("=")
        if depth > 4:
            return ()
        if text.startswith('"'):
            values = text.replace('"&"', "")[1:-1].replace('""', '"').split(",")
            return tuple(filter(None, map(str.strip, values)))
        if text.casefold() in self.names:
            return self._listed(sheet, formula._replace(text=self.names[text.casefold()]), depth + 1)
        if indirect := _INDIRECT.fullmatch(text):
            target = "".join(self._listed(sheet, formula._replace(text=indirect[1]), depth + 1)[:1]).strip()
            target = target if indirect[2] is None else target.replace(" ", indirect[2])
            return self._listed(sheet, Formula(target), depth + 1)
        if text.upper().startswith("OFFSET(") and "COUNTA(" in text.upper():  # a list that grows down its column
            start = next(filter(None, precedents(sheet, formula, {})), None)
            return self._values(start._replace(bottom=start.top + 500)) if start else ()
        token = TOKEN.fullmatch(text)
        return self._values(area_in(token, sheet, formula)) if token and token["area"] else ()

    def _values(self, area: Area) -> tuple[str, ...]:
        if area not in self._lists:
            texts = self.grids[area.sheet].texts if area.sheet in self.grids else {}
            self._lists[area] = tuple(dict.fromkeys(texts[spot[1:]] for spot in area.among(texts)))
        return self._lists[area]

    def _read(self, package: Package) -> None:
        self.main = package.links()["officeDocument"]
        root, links = package.tree(self.main), package.links(self.main)
        self.strings = links.get("sharedStrings", "")
        self.names = {name.get("name", "").casefold(): name.text or "" for name in root.iter("{*}definedName")}
        if "styles" in links:
            self._read_styles(package.tree(links["styles"]))
        for sheet in root.findall("{*}sheets/{*}sheet"):
            if link := link_of(sheet):
                name = sheet.get("name", "")
                self.grids[name].path = links[link]
                self._read_sheet(package, name, self.grids[name])

    def _read_styles(self, root: Element) -> None:
        fonts = enumerate(root.findall("{*}fonts/{*}font"))
        sizes = {str(at): float(size.get("val", _USUAL_TYPE)) for at, font in fonts for size in font.findall("{*}sz")}
        self.type_size = sizes.get("0", _USUAL_TYPE)
        for index, style in enumerate(root.findall("{*}cellXfs/{*}xf")):
            if any(lock.get("locked", "1") not in TRUE for lock in style.findall("{*}protection")):
                self._unlocked.add(str(index))
            if any(placing.get("wrapText") in TRUE for placing in style.findall("{*}alignment")):
                self.wrapping[str(index)] = sizes.get(style.get("fontId", "0"), self.type_size)

    def _read_sheet(self, package: Package, name: str, grid: Grid) -> None:
        shared: dict[str, tuple[str, int, int]] = {}
        row = -1
        for element in package.stream(grid.path, *(f"{{*}}{tag}" for tag in _STREAMED)):
            tag = str(element.tag).rpartition("}")[2]
            if tag == "row":
                row = int(element.get("r", row + 2)) - 1
                _read_row(grid, name, row, element, shared)
            elif tag == "col":
                first, last = int(element.get("min", 1)) - 1, int(element.get("max", 1)) - 1
                grid.column_styles.append((first, last, element.get("style", "0")))
            elif tag == "mergeCell":
                area = area_of(name, element.get("ref", ""))
                for spanned in range(area.top, min(area.bottom, row + 1) + 1):
                    grid.merges[spanned].append(area)
            elif tag == "sheetProtection":
                grid.protected = element.get("sheet") in TRUE
            elif tag == "tablePart":
                self._name_columns(name, package.tree(package.links(grid.path)[link_of(element)]))
            elif rule := _rule(name, element):
                grid.rules.append(rule)

    def _name_columns(self, sheet: str, table: Element) -> None:
        area, quoted = area_of(sheet, table.get("ref", "")), sheet.replace("'", "''")
        for column, heading in enumerate(table.iter("{*}tableColumn"), area.left):
            first, last = (Spot("", row, column).address for row in (area.top + 1, area.bottom))
            cells = re.sub(r"([A-Z]+)(\d+)", r"$\1$\2", f"{first}:{last}")
            self.names[f"{table.get('displayName')}[{heading.get('name')}]".casefold()] = f"'{quoted}'!{cells}"


def numbered_cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = -1
    for cell in row.iterchildren("{*}c"):
        address = cell.get("r")
        column = column_number(address.rstrip("0123456789")) if address else column + 1
        yield column, cell


def _read_row(grid: Grid, sheet: str, row: int, element: Element, shared: dict[str, tuple[str, int, int]]) -> None:
    if element.get("customFormat") in TRUE:
        grid.row_styles[row] = element.get("s", "0")
    if element.get("hidden") in TRUE:
        grid.hidden_rows.add(row)
    for column, cell in numbered_cells(element):
        grid.styles[row, column] = cell.get("s", "0")
        for child in cell:
            if str(child.tag).endswith("}v") and child.text and cell.get("t", "n") == "n":
                grid.numbers[row, column] = float(child.text)
            elif str(child.tag).endswith("}f"):
                text, top, left = child.text or "", row, column
                if child.get("t") == "shared":
                    text, top, left = shared.setdefault(child.get("si", ""), (text, row, column))
                elif child.get("t") == "array" and ":" in child.get("ref", ""):
                    grid.arrays.append(area_of(sheet, child.get("ref", "")))
                grid.formulas[row, column] = Formula(text, row - top, column - left)


def _rule(sheet: str, element: Element) -> Rule | None:
    kind, places = element.get("type", ""), element.get("sqref") or element.findtext("{*}sqref") or ""
    ranged = element.get("operator", "between") == "between"
    if kind not in ("list", "textLength") or not places.strip():
        return None
    if kind == "textLength" and not (ranged or element.get("operator", "").startswith("lessThan")):
        return None
    sources = element.findall("{*}formula2" if kind == "textLength" and ranged else "{*}formula1")
    formula = "".join(str(text) for source in sources for text in source.itertext()).strip()
    if element.get("operator") == "lessThan" and formula.isdecimal():
        formula = str(int(formula) - 1)
    return Rule(kind, formula, tuple(area_of(sheet, place) for place in places.split()))
