"""Read an xlsx workbook cell by cell, so that memory follows the filled cells and not the area that they span."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.documents.office import TRUE, Element, Package, link_of
from workbench.documents.sheets.cells import Sheet, Value, check_size, column_number, displayed

_BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN_FORMATS |= {str(number): "dmy" for number in range(14, 23)}
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_COLUMNS = 16_384


class _Style(NamedTuple):
    format: str = ""
    bold: bool = False
    struck: bool = False


# Each run's text, and whether it is struck; None where it takes that from its cell.
_Runs = list[tuple[str, bool | None]]


def xlsx_sheets(package: Package) -> Iterator[Sheet]:
    main = package.links()["officeDocument"]
    book, links = package.tree(main), package.links(main)
    shared = links.get("sharedStrings")
    cells = _Cells(
        strings=[_runs(item) for item in package.stream(shared, "{*}si")] if shared else [],
        styles=_styles(package.tree(links["styles"])) if "styles" in links else {},
        from_1904=any(settings.get("date1904") in TRUE for settings in book.findall("{*}workbookPr")),
    )
    [listing] = book.findall("{*}sheets")
    for sheet in listing:
        if link := link_of(sheet):
            values = list(cells.of(package.stream(links[link], "{*}col", "{*}row")))
            unread = (("uncalculated formula", cells.uncalculated), *_floating(package, links[link]))
            yield Sheet(sheet.get("name", ""), values, sheet.get("state", "visible") != "visible", unread)


def _floating(package: Package, sheet: str) -> Iterator[tuple[str, int]]:
    """What holds words above a sheet's cells."""
    links = package.links(sheet)
    if "comments" in links:
        yield "comment", len(package.tree(links["comments"]).findall(".//{*}comment"))
    if "drawing" in links:
        shapes = package.tree(links["drawing"]).findall(".//{*}txBody")
        yield "text frame", sum(shape.find(".//{*}t") is not None for shape in shapes)


class _Cells:
    def __init__(self, strings: list[_Runs], styles: dict[str, _Style], from_1904: bool) -> None:
        self._strings = strings
        self._styles = styles
        self._from_1904 = from_1904
        self._count = 0
        self.uncalculated = 0  # formulas with no saved result, on the sheet last read

    def of(self, elements: Iterator[Element]) -> Iterator[Value]:
        hidden_columns = bytearray(_COLUMNS + 1)
        row = self.uncalculated = 0
        for element in elements:
            hidden = element.get("hidden") in TRUE or "0" in (element.get("ht"), element.get("width"))
            if str(element.tag).endswith("col"):
                first, last = (min(max(int(element.get(end, 1)), 1), _COLUMNS) for end in ("min", "max"))
                hidden_columns[first - 1 : last] = bytes([hidden]) * (last - first + 1)
                continue
            row = int(element.get("r", row + 1))
            for position, cell in enumerate(element):
                style = self._styles.get(cell.get("s", "0"), _Style()) if len(cell) else None
                text, struck = self._text(cell, style) if style else ("", False)
                if style and text.strip():
                    column = column_number(cell.get("r", "").rstrip("0123456789")) if cell.get("r") else position
                    self._count += 1
                    check_size(self._count)
                    number = float(cell.findtext("{*}v") or 0) if cell.get("t", "n") == "n" else None
                    looks = style.bold, struck, hidden, bool(hidden_columns[column])
                    yield Value(row - 1, column, text, *looks, number, style.format)

    def _text(self, cell: Element, style: _Style) -> tuple[str, bool]:
        """A cell's text without its struck words; or all of it, and True, where nothing else is left."""
        kind, stored = cell.get("t", "n"), cell.findtext("{*}v") or ""
        if kind == "inlineStr":
            runs = [run for item in cell.findall("{*}is") for run in _runs(item)]
        elif not stored:
            self.uncalculated += kind != "str" and cell.find("{*}f") is not None
            return "", False
        elif kind == "s":
            runs = self._strings[int(stored)]
        elif kind == "n":
            return displayed(float(stored), style.format, from_1904=self._from_1904), style.struck
        elif kind == "b":
            return "TRUE" if stored in TRUE else "FALSE", style.struck
        else:
            return _unescaped(stored), style.struck
        standing = "".join(text for text, struck in runs if not (style.struck if struck is None else struck))
        return (standing, False) if standing.strip() else ("".join(text for text, _ in runs), True)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _runs(item: Element) -> _Runs:
    runs: _Runs = [(_unescaped(item.findtext("{*}t") or ""), None)]
    for run in item.iterchildren("{*}r"):
        font = run.find("{*}rPr")
        runs.append((_unescaped(run.findtext("{*}t") or ""), None if font is None else _has(font, "strike")))
    return runs


def _has(font: Element, effect: str) -> bool:
    return any(setting.get("val", "1") in TRUE for setting in font.iterchildren(f"{{*}}{effect}"))


def _styles(root: Element) -> dict[str, _Style]:
    formats = _BUILT_IN_FORMATS | {
        item.get("numFmtId", ""): item.get("formatCode", "") for item in root.findall("{*}numFmts/{*}numFmt")
    }
    fonts = {
        str(index): (_has(font, "b"), _has(font, "strike"))
        for index, font in enumerate(root.findall("{*}fonts/{*}font"))
    }
    return {
        str(index): _Style(formats.get(style.get("numFmtId", ""), ""), *fonts.get(style.get("fontId", "0"), ()))
        for index, style in enumerate(root.findall("{*}cellXfs/{*}xf"))
    }
