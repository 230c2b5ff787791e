"""The things in a Word file that take a value, each able to say what it holds and to be given another."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from workbench.documents.forms.parts import KEEP_SPACES, drop, replace_span
from workbench.documents.office import Element
from workbench.documents.word.styles import OFF, VAL, W

W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
EMPTY_BOXES, TICKED_BOXES = "☐□❑◻", "☒☑⊠"
_BOXES_AND_WORDS = re.compile(f"[{EMPTY_BOXES}{TICKED_BOXES}]|[^{EMPTY_BOXES}{TICKED_BOXES}]+")
_SYMBOL_BOXES = {"F0A8": False, "F06F": False, "F071": False, "F0FE": True, "F0FD": True}
_UNSEEN = {f"{W}del", f"{W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"}
# XML cannot hold these at all. Word itself writes the first two for a line break and a page break.
_BREAKS = re.compile(r"\r\n|[\r\x0b\x0c]")
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PROMPT_LOOK = ("rStyle", "color", "highlight", "i", "iCs", "vanish")


def visible(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags that Word shows."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN and child.tag != f"{W}txbxContent":
            yield from visible(child, *tags)


def text_of(element: Element) -> str:
    pieces = visible(element, f"{W}p", f"{W}t", f"{W}br")
    return "".join(f"{text_of(e)}\n" if e.tag == f"{W}p" else e.text or "\n" * (e.tag == f"{W}br") for e in pieces)


def as_in_word(text: str) -> str:
    """Control characters become the symbols that picture them."""
    return _UNWRITABLE.sub(_pictured, _BREAKS.sub("\n", text))


def _pictured(found: re.Match[str]) -> str:
    code = ord(found[0])
    return found[0] if found[0] in "\n\t" else chr(0x2400 + code) if code < 0x20 else "\ufffd"


def new_run(text: str, look: Element | None) -> Element:
    """In the font of what stood there, but not in the colour or slant of a prompt."""
    run = etree.Element(f"{W}r")
    if look is not None:
        run.append(properties := deepcopy(look))
        for setting in list(properties.iterchildren(*(f"{W}{name}" for name in (*_PROMPT_LOOK, "ins", "del")))):
            properties.remove(setting)
    for piece in filter(None, re.split(r"([\n\t])", as_in_word(text))):
        child = etree.SubElement(run, {"\n": f"{W}br", "\t": f"{W}tab"}.get(piece, f"{W}t"))
        if child.tag == f"{W}t":
            child.text = piece
            child.set(KEEP_SPACES, "preserve")
    return run


def _setting(parent: Element, tag: str, value: str, first: bool = False) -> None:
    element = parent.find(tag)
    if element is None:
        element = etree.SubElement(parent, tag)
        if first:
            parent.insert(0, element)
    element.set(f"{tag.partition('}')[0]}}}val", value)


@dataclass
class Control:
    """Something to write in. `paragraphs` are all that writing may change."""

    paragraphs: list[Element]
    held: str = ""
    prompt: bool = False  # what it holds only says what to write
    name: str = ""
    options: tuple[str, ...] = ()
    longest: int | None = None
    locked: bool = False
    live: bool = False  # it can be filled in a document that is protected for forms

    def write(self, text: str) -> None:
        raise NotImplementedError


class Paragraphs(Control):
    """A cell or some lines, replaced whole."""

    def write(self, text: str) -> None:
        first, *others = self.paragraphs
        look = first.find(f"{W}r/{W}rPr") if self.held else first.find(f"{W}pPr/{W}rPr")
        for other in others:
            drop(other)
        for run in list(first.iter(f"{W}r")):
            drop(run)
        opening, *lines = re.split(r"\n+", as_in_word(text))
        first.append(new_run(opening, look))
        for line in reversed(lines):
            paragraph = etree.Element(f"{W}p")
            paragraph.extend([*map(deepcopy, first.findall(f"{W}pPr")), new_run(line, look)])
            for section in paragraph.findall(f"{W}pPr/{W}sectPr"):
                drop(section)
            first.addnext(paragraph)


@dataclass
class Span(Control):
    """Some characters of a paragraph, such as the line after "Name:". They count from its start as it arrived."""

    start: int = 0
    end: int = 0

    def write(self, text: str) -> None:
        texts = list(visible(self.paragraphs[0], f"{W}t"))
        if self.start == self.end:
            look = texts[-1].getprevious() if texts else None
            run = new_run(f" {text}", look if look is not None and look.tag == f"{W}rPr" else None)
            for bold in run.findall(f"{W}rPr/{W}b"):
                drop(bold)
            self.paragraphs[0].append(run)
        elif (holder := replace_span(texts, self.start, self.end, text and "\ue000")) is not None and text:
            holder.text, _, rest = (holder.text or "").partition("\ue000")
            for piece in reversed(new_run(text + rest, None)):
                holder.addnext(piece)


class TextField(Control):
    """A legacy form field. Its marks stay, so the form still works as one."""

    def __init__(self, runs: Sequence[Element], settings: Element) -> None:
        self._settings, self._end = settings, runs[-1]
        starts = [at for at, run in enumerate(runs) if _mark(run) == "separate"]
        self._started, self._result = bool(starts), runs[starts[0] + 1 : -1] if starts else []
        held = "".join(map(text_of, self._result)).strip()
        longest = int(_value(settings, "textInput/", "maxLength") or 0)
        options = tuple(entry.get(VAL, "") for entry in settings.iter(f"{W}listEntry"))
        chosen = int(_value(settings, "ddList/", "result") or 0)
        super().__init__(
            list(dict.fromkeys(next(run.iterancestors(f"{W}p")) for run in runs)),
            held="".join(options[chosen : chosen + 1]) if options else held,
            prompt=not chosen if options else held == _value(settings, "textInput/", "default").strip(),
            name=_value(settings, "", "name"),
            options=options,
            longest=longest or None,
            locked=_value(settings, "", "enabled") in OFF,
            live=True,
        )

    def write(self, text: str) -> None:
        if self.options:
            [listing] = self._settings.findall(f"{W}ddList")
            _setting(listing, f"{W}result", str(self.options.index(text) if text else 0), first=True)
            return
        if not self._started:
            self._end.addprevious(mark := etree.Element(f"{W}r"))
            etree.SubElement(mark, f"{W}fldChar").set(f"{W}fldCharType", "separate")
        look = [*self._result, self._end][0].find(f"{W}rPr")
        for run in self._result:
            drop(run)
        self._end.addprevious(new_run(text or "\u2002" * 5, look))  # Word's own empty field
        first, *later = self.paragraphs
        for paragraph in later:
            first.extend([child for child in paragraph if child.tag != f"{W}pPr"])
            drop(paragraph)


class ContentControl(Control):
    def __init__(self, control: Element) -> None:
        [self._settings], [self._content] = control.findall(f"{W}sdtPr"), control.findall(f"{W}sdtContent")
        items = self._settings.iter(f"{W}listItem")
        super().__init__(
            list(self._content.iter(f"{W}p")) or [next(control.iterancestors(f"{W}p"))],
            held=text_of(self._content).strip(),
            prompt=self._settings.find(f"{W}showingPlcHdr") is not None,
            name=_value(self._settings, "", "alias") or _value(self._settings, "", "tag"),
            options=tuple(item.get(f"{W}displayText") or item.get(f"{W}value", "") for item in items if _real(item)),
            locked="contentlocked" in _value(self._settings, "", "lock").lower(),
            live=True,
        )

    def write(self, text: str) -> None:
        # Word would put the bound data back in place of what is written.
        for setting in list(self._settings.iterchildren(f"{W}showingPlcHdr", "{*}dataBinding")):
            drop(setting)
        for date in self._settings.findall(f"{W}date"):
            date.attrib.pop(f"{W}fullDate", "")
        holder = self._content if self._content.find(f".//{W}p") is None else self.paragraphs[0]
        if holder is not self._content and self._settings.find(f"{W}text") is None:
            Paragraphs(self.paragraphs, self.held).write(text)
            return
        run = new_run(text, self._content.find(f".//{W}r/{W}rPr"))
        for old in [*self._content.iter(f"{W}r"), *self.paragraphs[1:]]:
            drop(old)
        holder.append(run)


@dataclass
class Box:
    """One tick box: a form field's settings, a content control, a symbol, or a character of a text."""

    element: Element
    ticked: bool
    offset: int = 0

    def tick(self, on: bool) -> None:
        element = self.element
        if element.tag == f"{W}checkBox":
            _setting(element, f"{W}checked", str(int(on)))
        elif element.tag == f"{W}sym":
            element.set(f"{W}char", "F0FE" if on else "F0A8")
        elif element.tag == f"{W}sdt":
            _setting(next(element.iter(f"{W14}checkbox")), f"{W14}checked", str(int(on)), first=True)
            for text in element.iter(f"{W}t"):
                text.text = "☒" if on else "☐"
        elif element.tag == f"{W}p":
            Paragraphs([element]).write("X" if on else "")
        else:
            replace_span([element], self.offset, self.offset + 1, "☒" if on else "☐")


@dataclass
class Ticks(Control):
    """Boxes of which one is ticked."""

    boxes: Sequence[Box] = ()

    def write(self, text: str) -> None:
        for option, box in zip(self.options, self.boxes, strict=True):
            if box.ticked != (option == text):
                box.tick(option == text)


def pieces(paragraph: Element) -> Iterator[str | Box]:
    """A paragraph's words and tick boxes, in order."""
    for element in visible(paragraph, f"{W}t", f"{W}sym", f"{W}checkBox", f"{W}sdt"):
        if element.tag == f"{W}sdt":
            yield from [box] if (box := control_box(element)) else pieces(element)
        elif element.tag == f"{W}checkBox":
            state = _value(element, "", "checked", "1") or _value(element, "", "default")
            yield Box(element, bool(state) and state not in OFF)
        elif element.tag == f"{W}sym":
            if (code := element.get(f"{W}char", "").upper()) in _SYMBOL_BOXES:
                yield Box(element, _SYMBOL_BOXES[code])
        else:
            for part in _BOXES_AND_WORDS.finditer(element.text or ""):
                is_box = part[0] in EMPTY_BOXES + TICKED_BOXES
                yield Box(element, part[0] in TICKED_BOXES, part.start()) if is_box else part[0]


def let_rows_grow(paragraph: Element) -> None:
    """A table row of a fixed height would hide the end of a long answer."""
    for row in paragraph.iterancestors(f"{W}tr"):
        for height in row.findall(f"{W}trPr/{W}trHeight[@{W}hRule='exact']"):
            height.set(f"{W}hRule", "atLeast")


def control_box(control: Element) -> Box | None:
    box = control.find(f"{W}sdtPr/{W14}checkbox")
    return None if box is None else Box(control, any(s.get(f"{W14}val") not in OFF for s in box.iter(f"{W14}checked")))


def text_fields(body: Element) -> Iterator[TextField]:
    opened: list[list[Element]] = []
    for run in body.iter(f"{W}r"):
        mark = _mark(run)
        if mark == "begin":
            opened.append([])
        for runs in opened[-1:]:
            runs.append(run)
        if mark == "end" and opened:
            runs = opened.pop()
            settings = runs[0].find(f"{W}fldChar/{W}ffData")
            if settings is not None and settings.find(f"{W}checkBox") is None and len(runs) > 1:
                yield TextField(runs, settings)


def _mark(run: Element) -> str:
    mark = run.find(f"{W}fldChar")
    return "" if mark is None else mark.get(f"{W}fldCharType", "")


def _value(parent: Element, path: str, name: str, bare: str = "") -> str:
    element = parent.find(f"{path and W + path}{W}{name}")
    return "" if element is None else element.get(VAL, bare)


def _real(item: Element) -> bool:
    """Word's first entry, "Choose an item.", has no value."""
    return item.get(f"{W}value") != "" and not item.get(f"{W}value", "").startswith("Choose an item")
