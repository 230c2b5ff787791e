"""Read a Word document as it stands with every tracked change accepted."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, count

from workbench.documents.blocks import Cell, Document, Format
from workbench.documents.office import Element, Package
from workbench.documents.outline import Outline, Run
from workbench.documents.word.numbering import Numbering
from workbench.documents.word.styles import OFF, VAL, Properties, Styles, W, cells_of, heading_level, is_on, value
from workbench.phrases import counted

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {_FALLBACK, f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}rPr", f"{W}sdtPr"}
_CHARACTERS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_SYMBOLS = {"F0A3": "≤", "F0B3": "≥", "F0B1": "±", "F0B4": "×", "F0B0": "°", "F0B7": "•"}
_WINGDINGS = {"F0A8": "☐", "F06F": "☐", "F071": "☐", "F0FE": "☒", "F0FD": "☒", "F0FC": "✓"}
_TITLE_LENGTH = 100
_TINY = 4  # half points


def read_word(name: str, data: bytes) -> Document:
    package = Package(data)
    main = package.links()["officeDocument"]
    links = package.links(main)
    kinds = ("styles", "numbering", "footnotes", "endnotes", "comments")
    parts = {kind: package.tree(links[kind]) for kind in kinds if kind in links}
    [body] = package.tree(main).findall(f"{W}body")

    styles = Styles(parts.get("styles"))
    walk = _Walk(styles, Numbering(parts.get("numbering"), styles))
    walk.read(body)
    for kind in ("footnote", "endnote"):
        if f"{kind}s" in parts:
            walk.read_notes(kind, parts[f"{kind}s"])

    walk.skipped.update(
        {
            "tracked deletion": len(body.findall(f".//{W}del/{W}r")),
            "comment": len(parts.get("comments", ())),
            "picture": len(body.findall(".//{*}pic")),
            "embedded file": len(body.findall(".//{*}OLEObject")) + len(body.findall(f".//{W}altChunk")),
        }
    )
    notes = [f"Left out {counted(number, what)}." for what, number in walk.skipped.items() if number]
    return walk.outline.document(name, Format.WORD, notes)


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, links and insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


class _Walk:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self.outline = Outline()
        self.skipped: Counter[str] = Counter()
        self._styles = styles
        self._numbering = numbering
        self._tables = count()
        self._cited: list[tuple[str, str]] = []
        self._fields: list[bool] = []  # for each open field, whether its result has begun

    def read(self, container: Element, cell: Cell | None = None) -> None:
        runs: list[Run] = []
        for element in _within(container, f"{W}p", f"{W}tbl"):
            if element.tag == f"{W}tbl":
                self._table(element)
                continue
            properties = self._styles.of_paragraph(element)
            runs += self._runs(element, properties)
            if not _runs_on(element):
                self._paragraph(runs, properties, cell)
                runs = []
            for box in _within(element, f"{W}txbxContent"):
                self.read(box, cell)
        self.outline.add(runs, cell=cell)

    def read_notes(self, kind: str, part: Element) -> None:
        notes = {note.get(f"{W}id"): note for note in part}
        cited = [notes[key] for cited_kind, key in self._cited if cited_kind == kind and key in notes]
        if cited:
            self.outline.add([Run(f"{kind.title()}s")], heading=1)
        for note in dict.fromkeys(cited):
            self.read(note)

    def _paragraph(self, runs: list[Run], properties: Properties, cell: Cell | None) -> None:
        label, depth = self._numbering.next(properties)
        if properties.get("name", "").startswith(("toc ", "table of figures")):
            self.outline.contents_lines += bool(runs)
        else:
            self.outline.add(runs, label=label, heading=heading_level(properties), depth=depth, cell=cell)
        self._fields.clear()

    def _table(self, table: Element) -> None:
        number = next(self._tables)
        rows = (row for row in _within(table, f"{W}tr") if row.find(f"{W}trPr/{W}del") is None)
        for index, row in enumerate(rows):
            for column, cell in cells_of(row, _within(row, f"{W}tc")):
                self.read(cell, Cell(number, index, column))

    def _runs(self, paragraph: Element, inherited: Properties) -> Iterator[Run]:
        left_out = set()
        for run in _within(paragraph, f"{W}r", "{http://schemas.openxmlformats.org/officeDocument/2006/math}r"):
            text = "".join(map(self._characters, run))
            if not text:
                continue
            properties = self._styles.of_run(run, inherited)
            if text.isspace() and not is_on(properties, "vanish"):
                yield Run(text)
            elif (
                is_on(properties, "vanish")
                or properties.get("sz", "") in map(str, range(1, _TINY + 1))
                or _is_white_on_white(properties, paragraph)
            ):
                left_out.add("hidden passage")
            elif is_on(properties, "strike", "dstrike"):
                left_out.add("struck passage")
            else:
                yield Run(text, is_on(properties, "b"))
        self.skipped.update(sorted(left_out))

    def _characters(self, element: Element) -> str:
        tag = str(element.tag)
        if tag.endswith("}t"):
            return (element.text or "").replace("\n", " ") if all(self._fields) else ""
        if tag == f"{W}fldChar":
            return self._field(element)
        if tag == f"{W}sym":
            font = _SYMBOLS if element.get(f"{W}font") == "Symbol" else _WINGDINGS
            return font.get(element.get(f"{W}char", "").upper(), " ")
        if tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
            self._cited.append((tag.removeprefix(W).removesuffix("Reference"), element.get(f"{W}id", "")))
        return _CHARACTERS.get(tag, "")

    def _field(self, mark: Element) -> str:
        """Follow a field's marks. A form's tick box or list shows a value that is in no run."""
        stage = mark.get(f"{W}fldCharType")
        if stage != "begin":
            self._fields[-1:] = [True] if stage == "separate" else []
            return ""
        self._fields.append(False)
        if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
            ticked = value(box, "default", "0") if box.find(f"{W}checked") is None else value(box, "checked", "1")
            return "☐ " if ticked in OFF else "☒ "
        choices = [entry.get(VAL, "") for entry in mark.iter(f"{W}listEntry")]
        chosen = int(value(mark, f"ffData/{W}ddList/{W}result", "0"))
        return "".join(choices[chosen : chosen + 1])


def _is_white_on_white(properties: Properties, paragraph: Element) -> bool:
    """White words in running text. A table, a text box or a short title may well stand on a colour."""
    if properties.get("color", "").upper() != "FFFFFF" or "shd" in properties or "highlight" in properties:
        return False
    framed = next(paragraph.iterancestors(f"{W}tc", f"{W}txbxContent"), None) is not None
    return not framed and any(length > _TITLE_LENGTH for length in accumulate(map(_length, paragraph.iter(f"{W}t"))))


def _length(text: Element) -> int:
    return len(text.text or "")


def _runs_on(paragraph: Element) -> bool:
    """A paragraph whose end mark is deleted joins the next and takes no number."""
    mark = paragraph.find(f"{W}pPr/{W}rPr")
    return mark is not None and any(child.tag in (f"{W}del", f"{W}moveFrom") for child in mark)
