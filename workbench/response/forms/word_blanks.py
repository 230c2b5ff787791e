"""Walk a Word form, and find each place to write with the words that ask for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from workbench.documents.forms import controls
from workbench.documents.forms.controls import Box, Control, Paragraphs, Span, Ticks, text_of, visible
from workbench.documents.forms.wording import is_placeholder
from workbench.documents.office import Element
from workbench.documents.word.styles import W, cells_of
from workbench.response.forms.cues import FIRM, field_of, meaning_of, offered_in
from workbench.response.forms.slots import Meaning
from workbench.tender.workbook_words import Role, is_id, role_of

TICKED = "Ticked"
_LINE = re.compile(r"_{4,}|[.…]{6,}|…{3,}|\[[^\[\]]{3,80}\]")
_WRITTEN_IN = (Role.ANSWER, Role.COMMENT)


@dataclass
class Blank:
    control: Control
    label: str = ""  # the words beside it
    heading: str = ""  # of its column
    beside: list[int] = field(default_factory=list)  # its table row's paragraphs, or its own, by position
    above: list[int] = field(default_factory=list)  # the paragraphs since the last blank
    intro: list[int] = field(default_factory=list)  # those that lead up to its table
    position: int = 0  # of its first paragraph
    table: int = -1
    row: int = 0


def is_answer_label(text: str) -> bool:
    """ "Your response (500 words):" says where to write, not what."""
    words = text.partition("(")[0].split()
    return 0 < len(words) <= 3 and "?" not in text and role_of(text) in _WRITTEN_IN


class Walk:
    """`paragraphs` has every paragraph's text as the form arrived, and `blanks` the places to write, in order."""

    def __init__(self, root: Element) -> None:
        [body] = root.findall(f"{W}body")
        elements = [p for p in body.iter(f"{W}p") if next(p.iterancestors("{*}Fallback"), None) is None]
        self.paragraphs = [text_of(paragraph).strip() for paragraph in elements]
        self.blanks: list[Blank] = []
        self._position = {paragraph: at for at, paragraph in enumerate(elements)}
        self._controls: dict[Element, list[Control]] = {}
        self._above: list[int] = []
        self._intro: list[int] = []
        self._tables = 0
        for control in (*controls.text_fields(body), *_content_controls(body)):
            self._controls.setdefault(control.paragraphs[0], []).append(control)
        self._covered = {p for found in self._controls.values() for control in found for p in control.paragraphs}
        self._read(body)

    def _read(self, container: Element) -> None:
        elements = list(visible(container, f"{W}p", f"{W}tbl"))
        listed: list[Element] = []  # a run of lines that each open with a tick box
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if element.tag == f"{W}tbl":
                self._table(element)
            elif _is_option(element) and (listed or _is_option(following)):
                listed.append(element)
                if not _is_option(following) or len(text_of(following if following is not None else element)) > 80:
                    self._add([Blank(ticks) for ticks in _ticks(listed)])
                    listed = []
            else:
                self._paragraph(element, following)

    def _paragraph(self, paragraph: Element, following: Element | None) -> None:
        at = self._position[paragraph]
        text, found = self.paragraphs[at], self._in_line(paragraph)
        boxed = following is not None and (following.tag == f"{W}tbl" or self._in_line(following))
        if not found and not boxed and text.endswith(":") and is_answer_label(text):
            found = [Blank(Span([paragraph]), text)]
        if any(blank.label for blank in found):
            for blank in found:
                blank.beside = [at]
        self._add(found)
        if text and not found and paragraph not in self._covered:
            self._above.append(at)
            self._intro.append(at)
        for box in paragraph.iter(f"{W}txbxContent"):
            if next(box.iterancestors("{*}Fallback"), None) is None:
                self._read(box)

    def _add(self, found: Sequence[Blank]) -> None:
        for blank in found:
            blank.above, blank.position = self._above, self._position.get(blank.control.paragraphs[0], 0)
        self.blanks += found
        if found:
            self._above = []

    def _in_line(self, paragraph: Element) -> list[Blank]:
        """The fields, tick boxes and ruled lines of one paragraph."""
        text = "".join(element.text or "" for element in visible(paragraph, f"{W}t"))
        if paragraph in self._covered:
            found, start = [], 0
            for control in self._controls.get(paragraph, ()):
                end = text.find(control.held.partition("\n")[0], start) if control.held else len(text)
                found.append(Blank(control, text[start : max(end, start)].strip()))
                start = max(end, start) + len(control.held) if control.held else start
            return found
        if ticks := _ticks([paragraph]):
            opening = next(controls.pieces(paragraph))
            return [Blank(ticks[0], opening.strip() if isinstance(opening, str) else text.strip(" ☐□☒"))]
        if is_placeholder(text) and not re.match(r"[^\[<]*:", text):
            return [Blank(Paragraphs([paragraph], text.strip(), prompt=True))]
        found, start = [], 0
        for line in _LINE.finditer(text):
            if line[0][0] != "[" or is_placeholder(line[0]):
                label = text[start : line.start()].strip()
                found.append(Blank(Span([paragraph], line[0], True, start=line.start(), end=line.end()), label))
                start = line.end()
        is_contents = bool(found) and text[start:].strip().isdecimal()
        return [] if is_contents else [blank for blank in found if blank.label or self._follows_question()]

    def _follows_question(self) -> bool:
        return bool(self._above) and self.paragraphs[self._above[-1]].endswith(("?", ":", ".", ")"))

    def _table(self, table: Element) -> None:
        number, intro, self._intro = self._tables, self._intro, []
        self._tables += 1
        rows = [dict(cells_of(row, visible(row, f"{W}tc"))) for row in visible(table, f"{W}tr")]
        headings: dict[int, str] = {}
        for index, cells in enumerate(rows):
            texts = {column: text_of(cell).strip() for column, cell in cells.items()}
            if not headings and index < 3 and rows[index + 1 :] and self._is_header(cells, texts):
                headings = texts
                continue
            found = list(self._row(cells, texts, headings))
            written = {paragraph for blank in found for paragraph in blank.control.paragraphs}
            own = [p for cell in cells.values() for p in visible(cell, f"{W}p") if p not in written]
            asking = [at for p in own if p in self._position and self.paragraphs[at := self._position[p]]]
            for blank in found:
                blank.beside, blank.intro, blank.table, blank.row = asking or blank.beside, intro, number, index
            self._add(found)
            if not found:
                self._above += asking
            for cell in cells.values():
                for inner in visible(cell, f"{W}tbl"):
                    self._table(inner)

    def _is_header(self, cells: dict[int, Element], texts: dict[int, str]) -> bool:
        filled = [text for text in texts.values() if text]
        if len(filled) < 2 or any(self._in_line(p) for cell in cells.values() for p in visible(cell, f"{W}p")):
            return False
        if any(len(text.split()) > 20 or (text.endswith(":") and len(filled) < len(texts)) for text in filled):
            return False
        return (
            len(filled) > 2
            or (role_of(filled[0]) is Role.ID and not is_id(filled[1]))
            or (role_of(filled[1]) is not Role.UNKNOWN and not field_of(filled[0]))
        )

    def _row(self, cells: dict[int, Element], texts: dict[int, str], headings: dict[int, str]) -> Iterator[Blank]:
        across = self._across(cells, texts, headings)
        label = ""
        for column, cell in cells.items():
            heading = headings.get(column, "") if len(cells) > 1 else ""
            if column in across:
                found = [Blank(across[column])] if column == min(across) else []
                heading = ""
            else:
                found = self._in_cell(cell, label, heading, alone=len(cells) == 1, headed=bool(headings))
            for blank in found:
                blank.label, blank.heading = blank.label or label, heading
                yield blank
            if not found and texts[column] and (not headings or len(texts[column]) > len(label)):
                label = texts[column]
            elif found and not headings:
                label = ""

    def _across(self, cells: dict[int, Element], texts: dict[int, str], headings: dict[int, str]) -> dict[int, Ticks]:
        """Columns headed Yes and No, of which one is marked."""
        boxes = {}
        for column, cell in cells.items():
            heading, paragraphs = headings.get(column, ""), list(visible(cell, f"{W}p"))
            if paragraphs and 0 < len(heading.split()) <= 3 and meaning_of(heading) is not Meaning.STATES:
                own = [piece for piece in controls.pieces(paragraphs[0]) if isinstance(piece, Box)]
                if len(own) == 1 or (texts[column].upper() in ("", "X", "✓") and paragraphs[0] not in self._covered):
                    boxes[column] = (own[0] if own else Box(paragraphs[0], bool(texts[column])), paragraphs[0])
        options = tuple(headings[column] for column in boxes)
        if not {Meaning.MET, Meaning.NOT_MET} <= set(map(meaning_of, options)):
            return {}
        marks = [box for box, _ in boxes.values()]
        return dict.fromkeys(boxes, _group([paragraph for _, paragraph in boxes.values()], options, marks))

    def _in_cell(self, cell: Element, label: str, heading: str, *, alone: bool, headed: bool) -> list[Blank]:
        paragraphs = list(visible(cell, f"{W}p"))
        text, role = text_of(cell).strip(), role_of(heading)
        if not paragraphs or role is Role.MARKING or cell.find(f"{W}tbl") is not None:
            return []
        if not self._covered.intersection(paragraphs) and len(text) < 300 and (ticks := _ticks(paragraphs)):
            return [Blank(ticks[0])]
        if found := [blank for paragraph in paragraphs for blank in self._in_line(paragraph)]:
            return found
        if len(text) < 40 and (options := offered_in(f"({text.rstrip('*')})")):
            return [Blank(Paragraphs(paragraphs, text, prompt=True, options=options))]
        whole = [Blank(Paragraphs(paragraphs, text, options=offered_in(heading)))]
        if not text:
            drawn = any(True for _ in cell.iter(f"{W}numPr", f"{W}drawing", f"{W}pict"))
            return whole if not drawn and (self._above if alone else heading if headed else label) else []
        opening = text_of(paragraphs[0]).strip()
        if alone and opening.endswith(":") and is_answer_label(opening):
            rest = text.removeprefix(opening).strip()
            return [Blank(Paragraphs(paragraphs[1:], rest) if paragraphs[1:] else Span(paragraphs), opening)]
        asked = field_of(label) == FIRM or is_answer_label(label) or label.endswith("?")
        return whole if label and (role in _WRITTEN_IN if headed else asked) else []


def _content_controls(body: Element) -> Iterator[Control]:
    """Not those that hold a table of contents, a picture, the file's own title or other controls."""
    others = (f"{W}docPartObj", f"{W}picture", f"{W}citation", f"{W}bibliography", f"{W}group", "{*}checkbox")
    for element in body.iter(f"{W}sdt"):
        settings, content = element.find(f"{W}sdtPr"), element.find(f"{W}sdtContent")
        if settings is None or content is None or any(True for _ in settings.iter(*others)):
            continue
        if any(True for _ in content.iter(f"{W}sdt", f"{W}tr")):
            continue
        control = controls.ContentControl(element)
        titled = any("coreProperties" in link.get(f"{W}xpath", "") for link in settings.iter(f"{W}dataBinding"))
        typed = any(True for _ in settings.iter(f"{W}text", f"{W}date", f"{W}placeholder", f"{W}alias"))
        if control.prompt or control.options or (typed and not titled and not control.locked):
            yield control


def _is_option(element: Element | None) -> bool:
    if element is None or element.tag != f"{W}p" or len(text_of(element)) > 80:
        return False
    found = [piece for piece in controls.pieces(element) if isinstance(piece, Box) or piece.strip()]
    return sum(isinstance(piece, Box) for piece in found) == 1 and isinstance(found[0], Box)


def _ticks(paragraphs: Sequence[Element]) -> list[Ticks]:
    """The boxes of some paragraphs as one choice. Each is named by the words after it, or else by the word before."""
    boxes: list[Box] = []
    gaps = [""]
    for paragraph in paragraphs:
        for piece in controls.pieces(paragraph):
            if isinstance(piece, Box):
                boxes.append(piece)
                gaps.append("")
            else:
                gaps[-1] += piece
        gaps[-1] += " "
    if not boxes:
        return []
    names = gaps[1:] if gaps[-1].strip() else [re.split("[?:]", gap)[-1] for gap in gaps[:-1]]
    options = tuple(" ".join(name.split()).strip(" /|,") for name in names) if boxes[1:] else (TICKED,)
    if len(set(filter(None, options))) < len(options):
        options = tuple(f"{name} (box {number})".strip() for number, name in enumerate(options, 1))
    return [_group(list(paragraphs), options, boxes)]


def _group(paragraphs: list[Element], options: tuple[str, ...], boxes: list[Box]) -> Ticks:
    held = ", ".join(option for option, box in zip(options, boxes, strict=True) if box.ticked)
    live = all(box.element.tag in (f"{W}checkBox", f"{W}sdt") for box in boxes)
    return Ticks(paragraphs, held, options=options, live=live, boxes=boxes)
