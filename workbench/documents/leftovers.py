"""What a file carries besides its visible words: comments, tracked changes, hidden things, margins and properties."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from workbench.documents.forms.parts import Parts
from workbench.documents.office import TRUE, Element
from workbench.documents.word.styles import Styles, W, is_on

if TYPE_CHECKING:
    import pypdfium2 as pdfium

_MARGIN = 0.09  # of a page's height
_TWIPS = 1440  # to an inch
_COMMENTS = re.compile(r"word/comments\.xml|xl/(?:comments/)?comments?\d*\.xml|ppt/comments/[^/]*\.xml")
_MARGINS = re.compile(r"word/(?:header|footer|footnotes|endnotes)\d*\.xml")
_BODY = re.compile(r"word/document\d*\.xml")
_SHEET = re.compile(r"xl/worksheets/[^/]*\.xml")
_TRACKED = tuple(f"{W}{tag}" for tag in ("ins", "del", "moveFrom", "moveTo"))
_PEOPLE = ("creator", "lastModifiedBy", "Manager", "Author")
_ABOUT = ("title", "subject", "description", "keywords", "category", "Company", "lpwstr")
_LOCAL = re.compile(r"file:|[A-Za-z]:[\\/]|\\\\|/(?:Users|home)/")


class Trace(StrEnum):
    COMMENT = "comment"
    TRACKED = "tracked change"
    HIDDEN_TEXT = "piece of hidden text"
    HIDDEN_SHEET = "hidden sheet"
    HIDDEN_CELLS = "hidden row or column"
    ENCLOSED = "file inside it"
    LOCAL_LINK = "link to a file on someone's computer"
    AUTHOR = "author"
    PROPERTY = "property"
    MARGIN = "header, footer or note"
    PAGES = "count of pages"  # as Word last saved it


class Leftover(NamedTuple):
    trace: Trace
    text: str


class Setting(NamedTuple):
    """Some words, and the size of their type in points."""

    text: str
    size: float


def office_leftovers(data: bytes) -> Iterator[Leftover]:
    parts = Parts(data)
    for path, contents in parts.contents.items():
        if _COMMENTS.fullmatch(path):
            yield from (Leftover(Trace.COMMENT, _words(one)) for one in parts.tree(path).iter("{*}comment", "{*}cm"))
        elif path.startswith("docprops/") and path.endswith(".xml"):
            yield from _properties(parts.tree(path))
        elif path.endswith(".rels") and b"External" in contents:
            targets = (link.get("Target", "") for link in parts.tree(path))
            yield from (Leftover(Trace.LOCAL_LINK, target) for target in targets if _LOCAL.match(target))
        elif path == "xl/workbook.xml":
            hidden = (one for one in parts.tree(path).iter("{*}sheet") if one.get("state", "visible") != "visible")
            yield from (Leftover(Trace.HIDDEN_SHEET, sheet.get("name", "")) for sheet in hidden)
        elif _SHEET.fullmatch(path) and (b" hidden=" in contents or b"headerFooter>" in contents):
            yield from _in_sheet(parts.tree(path))
        elif _MARGINS.fullmatch(path) or _BODY.fullmatch(path):
            yield from _in_word(parts, path)


def _words(element: Element) -> str:
    return " ".join("".join(text.text or "" for text in element.iter("{*}t", "{*}delText")).split())


def _properties(root: Element) -> Iterator[Leftover]:
    found = {str(one.tag).rpartition("}")[2]: one.text for one in root}
    if str(found.get("Pages")).isdecimal() and found.get("Words") not in (None, "0"):
        yield Leftover(Trace.PAGES, str(found["Pages"]))
    for element in root.iter("*"):
        name, text = str(element.tag).rpartition("}")[2], (element.text or "").strip()
        if text and name in (*_PEOPLE, *_ABOUT):
            yield Leftover(Trace.AUTHOR if name in _PEOPLE else Trace.PROPERTY, text)


def _in_sheet(root: Element) -> Iterator[Leftover]:
    for line in root.iter("{*}row", "{*}col"):
        filled = line.get("min") or next(line.iter("{*}v", "{*}t"), None) is not None
        if line.get("hidden") in TRUE and filled:
            yield Leftover(Trace.HIDDEN_CELLS, f"row {line.get('r')}" if line.get("r") else f"column {line.get('min')}")
    for margins in root.iter("{*}headerFooter"):
        yield from (Leftover(Trace.MARGIN, re.sub(r'&(?:"[^"]*"|\d+|\w)', " ", one.text or "")) for one in margins)


def _in_word(parts: Parts, path: str) -> Iterator[Leftover]:
    root = parts.tree(path)
    yield from (Leftover(Trace.TRACKED, words) for change in root.iter(*_TRACKED) if (words := _words(change)))
    if any(b"vanish" in parts.contents.get(name, b"") for name in (path, "word/styles.xml")):
        hidden = (words for words, style in _runs(root, _styles(parts)) if is_on(style, "vanish"))
        yield from (Leftover(Trace.HIDDEN_TEXT, words) for words in hidden)
    if _MARGINS.fullmatch(path):
        yield from (Leftover(Trace.MARGIN, words) for line in root.iter(f"{W}p") if (words := _words(line)))


def _styles(parts: Parts) -> Styles:
    return Styles(parts.tree("word/styles.xml") if "word/styles.xml" in parts.contents else None)


def _runs(root: Element, styles: Styles) -> Iterator[tuple[str, dict[str, str]]]:
    for paragraph in root.iter(f"{W}p"):
        inherited = styles.of_paragraph(paragraph)
        for run in paragraph.iter(f"{W}r"):
            if words := _words(run):
                yield words, styles.of_run(run, inherited)


def word_settings(data: bytes) -> Iterator[Setting]:
    """The runs of the body. Word takes 10 points where nothing gives a size."""
    parts = Parts(data)
    usual = None
    if "word/styles.xml" in parts.contents:
        usual = parts.tree("word/styles.xml").find(f"{W}docDefaults//{W}sz")
    halves = "20" if usual is None else usual.get(f"{W}val", "20")
    for words, style in _runs(_body(parts), _styles(parts)):
        size = style.get("sz", halves)
        yield Setting(words, float(size[:-2]) if size.endswith("pt") else float(size) / 2)


def word_text_area(data: bytes) -> float | None:
    """Between the margins of its last section, in square inches. None where the file does not say."""
    section = _body(Parts(data)).find(f"{W}body/{W}sectPr")
    said = {str(k).removeprefix(W): str(v) for one in (() if section is None else section) for k, v in one.items()}
    sides = [said.get(name, "") for name in ("w", "left", "right", "h", "top", "bottom")]
    if not all(map(str.isdecimal, sides)):
        return None
    width, left, right, height, top, bottom = (int(side) / _TWIPS for side in sides)
    return (width - left - right) * (height - top - bottom)


def _body(parts: Parts) -> Element:
    return parts.tree(next(filter(_BODY.fullmatch, parts.contents)))


def pdf_leftovers(name: str, data: bytes) -> list[Leftover]:
    from workbench.documents.pdf.opening import PDFIUM, open_pdf

    with open_pdf(name, data) as pdf, PDFIUM:
        about = pdf.get_metadata_dict(skip_empty=True)
        found = [Leftover(Trace.AUTHOR, about["Author"])] if "Author" in about else []
        found += [Leftover(Trace.PROPERTY, about[key]) for key in ("Title", "Subject", "Keywords") if key in about]
        found += [Leftover(Trace.ENCLOSED, pdf.get_attachment(n).get_name()) for n in range(pdf.count_attachments())]
        margins: Counter[str] = Counter()
        for number in range(len(pdf)):
            with closing(pdf[number]) as page:
                found += _notes(page, number + 1)
                margins.update(_edges(page))
    return found + [Leftover(Trace.MARGIN, line) for line in margins]


def _notes(page: "pdfium.PdfPage", number: int) -> Iterator[Leftover]:
    """Typed text, ink and stamps are how people fill in and sign a PDF, so they are not comments."""
    import pypdfium2.raw as raw

    remarks = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_CARET)
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(note) in remarks:
            buffer = ctypes.create_string_buffer(raw.FPDFAnnot_GetStringValue(note, b"Contents", None, 0))
            raw.FPDFAnnot_GetStringValue(note, b"Contents", ctypes.cast(buffer, raw.FPDF_WIDESTRING), len(buffer))
            yield Leftover(Trace.COMMENT, buffer.raw[:-2].decode("utf-16-le", "replace") or f"a mark on page {number}")
        raw.FPDFPage_CloseAnnot(note)


def _edges(page: "pdfium.PdfPage") -> list[str]:
    """Whole lines only: cutting through one would leave its tall letters, which spell other words."""
    left, bottom, right, top = page.get_bbox()
    band = _MARGIN * (top - bottom)
    with closing(page.get_textpage()) as text:
        spans = [text.get_rect(index)[1::2] for index in range(text.count_rects())]
        foot = [span for span in spans if span[0] < bottom + band]
        head = [span for span in spans if span[1] > top - band]
        edges = [(min(low for low, _ in held), max(high for _, high in held)) for held in (foot, head) if held]
        bands = [text.get_text_bounded(left, low, right, high) for low, high in edges]
    return [" ".join(line.split()) for words in bands for line in words.splitlines() if line.strip()]


def pdf_settings(name: str, data: bytes) -> Iterator[Setting]:
    """The runs between the margins. A scan has none."""
    from workbench.documents.pdf.opening import open_page, open_pdf
    from workbench.documents.pdf.visible import read_page

    with open_pdf(name, data) as pdf:
        for number in range(1, len(pdf) + 1):
            with open_page(pdf, number) as source:
                page = read_page(source, number)
            for run in () if page.ocr else page.runs:
                if _MARGIN < run.baseline / page.height < 1 - _MARGIN:
                    yield Setting(run.text.strip(), round(run.size, 1))
