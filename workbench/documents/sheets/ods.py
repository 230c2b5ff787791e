"""Read an OpenDocument spreadsheet."""

from collections.abc import Iterator

from workbench.documents.office import Element, Package
from workbench.documents.sheets.cells import Sheet, Value, check_size

_OASIS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _TEXT, _STYLE, _OFFICE = (_OASIS % name for name in ("table", "text", "style", "office"))
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def ods_sheets(package: Package) -> Iterator[Sheet]:
    content = package.tree("content.xml")
    cells = _Cells(content)
    [book] = content.findall("{*}body/{*}spreadsheet")
    for table in book.findall(f"{_TABLE}table"):
        hidden = cells.setting(table.get(f"{_TABLE}style-name", ""), "display") == "false"
        yield Sheet(table.get(f"{_TABLE}name", ""), list(cells.of(table)), hidden)


def _held(cell: Element) -> tuple[float | None, str, str]:
    """A cell's number, its currency and its day."""
    number = cell.get(f"{_OFFICE}value")
    return float(number) if number else None, cell.get(f"{_OFFICE}currency", ""), cell.get(f"{_OFFICE}date-value", "")


def _repeated(elements: Iterator[Element], what: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for."""
    start = 0
    for element in elements:
        end = start + int(element.get(f"{_TABLE}number-{what}-repeated", 1))
        yield range(start, end), element
        start = end


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


class _Cells:
    def __init__(self, content: Element) -> None:
        self._count = 0
        self._styles = {
            style.get(f"{_STYLE}name"): {key.rpartition("}")[2]: text for part in style for key, text in part.items()}
            for style in content.iter(f"{_STYLE}style")
        }

    def setting(self, style: str, name: str) -> str:
        return self._styles.get(style, {}).get(name, "")

    def of(self, table: Element) -> Iterator[Value]:
        columns = list(_repeated(table.iter(f"{_TABLE}table-column"), "columns"))
        for rows, row in _repeated(table.iter(f"{_TABLE}table-row"), "rows"):
            for span, cell in _repeated(iter(row), "columns"):
                if cell.tag != f"{_TABLE}table-cell" or not self._text(cell, None).strip():
                    continue
                self._count += len(rows) * len(span)
                check_size(self._count)
                for index in span:
                    column = next((column for indexes, column in columns if index in indexes), cell)
                    style = cell.get(f"{_TABLE}style-name") or column.get(f"{_TABLE}default-cell-style-name", "")
                    standing = self._text(cell, style).strip()
                    bold = self.setting(style, "font-weight") == "bold"
                    hidden_row, hidden_column = _is_hidden(row), _is_hidden(column)
                    for number in rows:
                        text = standing or self._text(cell, None)
                        yield Value(number, index, text, bold, not standing, hidden_row, hidden_column, *_held(cell))

    def _text(self, cell: Element, style: str | None) -> str:
        """A cell's text: without struck words given its style, and whole given None."""
        return "\n".join("".join(self._words(line, style)) for line in cell.iterchildren(f"{_TEXT}p"))

    def _words(self, element: Element, style: str | None) -> Iterator[str]:
        own = element.get(f"{_TEXT}style-name", "")
        if style is not None and self.setting(own, "text-line-through-style"):
            style = own
        stands = style is None or self.setting(style, "text-line-through-style") in ("", "none")
        yield _SPACES.get(str(element.tag), (element.text or "") if stands else "")
        for child in element:
            yield from self._words(child, style)
            yield (child.tail or "") if stands else ""
