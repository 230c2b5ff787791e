"""Make a sheet's rows tall enough to show the answers that were written in them."""

from collections.abc import Mapping
from math import ceil
from textwrap import wrap

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import Spot
from workbench.documents.office import TRUE, Element

HEIGHT = ("ht", "customHeight")  # the attributes of a row that hold it
TALLEST = 409  # points; Excel's limit
_LINE = 1.3  # of the type size
_ROOM = 0.95  # of a column's width, for fonts that run wider than their stand-ins


def heighten(root: Element, rows: Mapping[int, Element], book: Book, texts: Mapping[Spot, str]) -> None:
    """No row gets shorter. One that has no height of its own is left for the spreadsheet to fit, where it will."""
    defaults = dict(item for settings in root.findall("{*}sheetFormatPr") for item in settings.items())
    usual, fixed = float(defaults.get("defaultRowHeight", 15)), defaults.get("customHeight") in TRUE
    widths = _Widths(root, float(defaults.get("defaultColWidth", 8.43)))
    for spot, text in texts.items():
        row, area = rows[spot.row], book.merged(spot)
        size = book.wrapping.get(book.grids[spot.sheet].style(spot.row, spot.column))
        if not size or not (area or fixed or row.get("ht")):
            continue
        columns = range(area.left, area.right + 1) if area else [spot.column]
        letters = _ROOM * sum(map(widths.of, columns)) * book.type_size / size
        below = range(spot.row + 1, area.bottom + 1) if area else ()
        shared = sum(float(rows[at].get("ht", usual)) if at in rows else usual for at in below)
        needed = min(ceil(_lines(text, max(int(letters), 1)) * size * _LINE + 2 - shared), TALLEST)
        if needed > float(row.get("ht", usual)) + 2:
            row.set("ht", str(needed))
            if area or fixed:  # no spreadsheet fits a row to a merged cell
                row.set("customHeight", "1")


def _lines(text: str, letters: int) -> int:
    """Scripts that take three bytes a character are about twice as wide."""
    wide = (len(text.encode(errors="replace")) - len(text)) // 2
    return sum(len(wrap(line, letters)) or 1 for line in text.split("\n")) + wide // letters


class _Widths:
    """In characters of the workbook's own type."""

    def __init__(self, root: Element, usual: float) -> None:
        self._usual = usual
        self._spans = [
            (int(one.get("min", 1)) - 1, int(one.get("max", 1)) - 1, float(one.get("width", usual)))
            for one in root.findall("{*}cols/{*}col")
        ]

    def of(self, column: int) -> float:
        return next((width for first, last, width in self._spans if first <= column <= last), self._usual)
