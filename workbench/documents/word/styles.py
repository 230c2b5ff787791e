"""Resolve a Word paragraph's or run's formatting through its styles."""

import re
from collections.abc import Iterable, Iterator

from workbench.documents.office import WORD_NAMESPACE, Element

W = f"{{{WORD_NAMESPACE}}}"
VAL = f"{W}val"

Properties = dict[str, str]

OFF = ("0", "false", "off")
_BODY_TEXT = 9


def value(element: Element, tag: str, default: str = "") -> str:
    child = element.find(W + tag)
    return default if child is None else child.get(VAL, default)


def cells_of(row: Element, cells: Iterable[Element]) -> Iterator[tuple[int, Element]]:
    """A table row's cells with their columns. Word does not show what a merged cell's continuation holds."""
    column = int(value(row, f"trPr/{W}gridBefore", "0"))
    for cell in cells:
        if cell.find(f"{W}tcPr/{W}vMerge") is None or value(cell, f"tcPr/{W}vMerge") == "restart":
            yield column, cell
        column += int(value(cell, f"tcPr/{W}gridSpan", "1"))


def is_on(properties: Properties, *names: str) -> bool:
    return any(properties.get(name, "0") not in OFF for name in names)


def heading_level(properties: Properties) -> int:
    level = int(properties.get("outlineLvl", _BODY_TEXT))
    return level + 1 if level < _BODY_TEXT else 0


def _own(properties: Element | None) -> Properties:
    """The settings of a w:pPr or w:rPr by their bare names, with those of its w:numPr."""
    found: Properties = {}
    for child in () if properties is None else properties:
        name = str(child.tag).removeprefix(W)
        if name == "numPr":
            found |= _own(child)
        else:
            found[name] = child.get(VAL, "1")
    return found


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(f"{W}style")
        self._styles = {style.get(f"{W}styleId", ""): style for style in styles}
        self._resolved: dict[str, Properties] = {}

    def of_paragraph(self, paragraph: Element) -> Properties:
        own = _own(paragraph.find(f"{W}pPr"))
        return self.named(own.get("pStyle", "Normal")) | own

    def of_run(self, run: Element, paragraph: Properties) -> Properties:
        own = _own(run.find(f"{W}rPr"))
        return paragraph | self.named(own.get("rStyle", "")) | own

    def named(self, style_id: str) -> Properties:
        if style_id not in self._resolved:
            found: Properties = {}
            for style in reversed(list(self._ancestry(style_id))):
                found["name"] = value(style, "name").lower()
                if heading := re.fullmatch(r"heading ([1-9])|title", found["name"]):
                    found["outlineLvl"] = str(int(heading[1] or 1) - 1)
                found |= _own(style.find(f"{W}pPr")) | _own(style.find(f"{W}rPr"))
            self._resolved[style_id] = found
        return self._resolved[style_id]

    def _ancestry(self, style_id: str) -> Iterator[Element]:
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = value(self._styles[style_id], "basedOn")
