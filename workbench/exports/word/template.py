"""A firm's Word template, cut down to its cover, styles, headers and footers."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from lxml import etree

from workbench.documents import limits
from workbench.documents.forms.parts import Parts, drop, replace_span
from workbench.documents.office import Element
from workbench.documents.refusals import refusing
from workbench.documents.word.styles import W
from workbench.errors import UnreadableFile
from workbench.exports.legible import legible
from workbench.exports.word.file import strip
from workbench.values import Frozen

PLACEHOLDERS = ("title", "volume", "client", "firm", "reference", "date")
BODY = "body"
LARGEST = 20 * limits.MEGABYTE
LONGEST_COVER = 150  # words; a first page with more is sample text

_KINDS = "[content_types].xml"
_PLACEHOLDER = re.compile(r"\{\{\s{0,9}([^{}]{1,40}?)\s{0,9}\}\}")
# Word's own names for these, in its fields and its ready-made covers.
_WORDS_NAMES = {"subtitle": "volume", "subject": "volume", "company": "firm", "author": "firm", "publish date": "date"}
_SHOWS_SOMETHING = ".//w:t | .//w:drawing | .//w:pict | .//w:sectPr | .//w:pBdr"
_COUNTS = ("page", "numpages", "sectionpages", "styleref")
_UNSEEN = (
    "del", "moveFrom", "moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd",
    "rPrChange", "pPrChange", "sectPrChange", "tblPrChange", "trPrChange", "tcPrChange", "tblGridChange",
    "commentRangeStart", "commentRangeEnd", "commentReference", "footnoteReference", "endnoteReference",
    "bookmarkStart", "bookmarkEnd", "permStart", "permEnd", "object", "altChunk", "printerSettings",
)  # fmt: skip


class Template(Frozen):
    """What a template puts into every proposal, for a person to look over."""

    name: str
    has_cover: bool
    placeholders: tuple[str, ...]
    fixed_words: tuple[str, ...]  # each line of its cover, headers and footers


def described(name: str, data: bytes) -> Template:
    document = opened(name, data)
    lines = [line for texts in _lines(document) if (line := _joined(texts).strip())]
    used = list(dict.fromkeys(found.casefold() for line in lines for found in _PLACEHOLDER.findall(line)))
    if unknown := [one for one in used if one not in PLACEHOLDERS]:
        known = ", ".join((*PLACEHOLDERS, BODY))
        raise UnreadableFile(name, f"nothing would fill {{{{ {unknown[0]} }}}}. The placeholders are: {known}.")
    words = tuple(dict.fromkeys(lines))
    return Template(name=name, has_cover=has_cover(document), placeholders=tuple(used), fixed_words=words)


def opened(name: str, data: bytes) -> Document:
    if len(data) > LARGEST:
        raise UnreadableFile(name, f"a template may have {LARGEST // limits.MEGABYTE} MB. Shrink its pictures.")
    with refusing(name, data):
        parts = Parts(data)
        kinds = parts.contents[_KINDS]
        if b"macroEnabled" in kinds:
            raise limits.Refused("it has macros. Save it as .docx or .dotx.")
        parts.contents[_KINDS] = kinds.replace(b"wordprocessingml.template", b"wordprocessingml.document")
        document = docx.Document(BytesIO(parts.packed()))
        _keep_cover(document)
        strip(document)
        for root in shown_parts(document):
            _drop_history(root)
            _name_fields(root)
            _name_controls(root)
    return document


def has_cover(document: Document) -> bool:
    return len(document.element.body) > 1


def shown_parts(document: Document) -> list[Element]:
    margins = (link for link in document.part.rels.values() if link.reltype in (LINK.HEADER, LINK.FOOTER))
    return [document.element, *(link.target_part.element for link in margins)]


def fill(document: Document, values: Mapping[str, str]) -> None:
    """From the end of each line, so that a value which looks like a placeholder stays as it is."""
    for texts in _lines(document):
        line = _joined(texts)
        placeholders = list(_PLACEHOLDER.finditer(line))
        only_a_label = len(placeholders) == 1 and len(_PLACEHOLDER.sub("", line).split()) <= 2
        if only_a_label and not values.get(placeholders[0][1].casefold()):  # "Reference:" with nothing after it
            replace_span(texts, 0, len(line), "")
            continue
        for found in reversed(placeholders):
            replace_span(texts, *found.span(), legible(values.get(found[1].casefold(), "")))


def _lines(document: Document) -> Iterator[list[Element]]:
    for root in shown_parts(document):
        for paragraph in root.iter(f"{W}p"):  # a text box's lines are inside the paragraph that holds it
            yield [text for text in paragraph.iter(f"{W}t") if next(text.iterancestors(f"{W}p")) is paragraph]


def _joined(texts: list[Element]) -> str:
    return "".join(text.text or "" for text in texts)


def _words(element: Element) -> str:
    return " ".join(_joined(list(paragraph.iter(f"{W}t"))) for paragraph in element.iter(f"{W}p"))


def _keep_cover(document: Document) -> None:
    """The section that follows the cover gives the page, header and footer of all the rest."""
    body = document.element.body
    body.get_or_add_sectPr()
    end = _end_of_cover(list(body)[:-1])
    setups = [setup for element in body[end:] for setup in element.iter(f"{W}sectPr")]
    body[end:] = setups[:1]
    if end:
        _trim_last_page_break(body[end - 1])
    while len(body) > 1 and body[-2].tag == f"{W}p" and not body[-2].xpath(_SHOWS_SOMETHING):
        drop(body[-2])  # on a full cover, even an empty line makes a blank page


def _trim_last_page_break(last: Element) -> None:
    """Words after it belong to the next page."""
    breaks = last.findall(f".//{W}br[@{W}type='page']")
    if breaks:
        for later in [breaks[-1], *breaks[-1].itersiblings(), *next(breaks[-1].iterancestors()).itersiblings()]:
            drop(later)


def _end_of_cover(elements: list[Element]) -> int:
    for at, element in enumerate(elements):
        if BODY in map(str.casefold, _PLACEHOLDER.findall(_words(element))):
            return at
    words = 0
    for at, element in enumerate(elements):
        if at and element.find(f"{W}pPr/{W}pageBreakBefore") is not None:
            return at
        words += len(_words(element).split())
        if words > LONGEST_COVER:
            break
        if breaks_page(element):
            return at + 1
    return 0


def breaks_page(element: Element) -> bool:
    return any(element.find(path) is not None for path in (f".//{W}br[@{W}type='page']", f".//{W}sectPr"))


def _drop_history(root: Element) -> None:
    """Take tracked changes, and drop comments, hidden text and the names of pictures' files."""
    hidden = root.findall(f".//{W}r/{W}rPr/{W}vanish/../..")
    for element in [*root.iter(*(W + name for name in _UNSEEN)), *hidden]:
        drop(element)
    etree.strip_tags(root, f"{W}ins", f"{W}moveTo")
    for picture in root.iter("{*}docPr", "{*}cNvPr"):
        picture.set("name", "Picture")
        picture.attrib.pop("descr", "")


def _name_fields(root: Element) -> None:
    """A field shows what it held when the template was saved, such as an author or a path. Only page counts stay."""
    for simple in list(root.iter(f"{W}fldSimple")):
        _replace_field([simple], simple.get(f"{W}instr", ""))
    runs: list[Element] = []
    depth = 0
    for run in list(root.iter(f"{W}r")):
        kinds = [mark.get(f"{W}fldCharType") for mark in run.iterchildren(f"{W}fldChar")]
        depth += kinds.count("begin")
        if depth:
            runs.append(run)
            depth = max(depth - kinds.count("end"), 0)
        if runs and not depth:
            _replace_field(runs, "".join(code.text or "" for one in runs for code in one.iter(f"{W}instrText")))
            runs = []


def _replace_field(elements: list[Element], instruction: str) -> None:
    name = next((word for word in re.findall(r"\w+", instruction.casefold()) if word != "docproperty"), "")
    texts = [text for element in elements for text in element.iter(f"{W}t")]
    if name in _COUNTS:
        for text in texts if name == "styleref" else ():
            text.text = ""
        return
    if name != "hyperlink":
        _put_placeholder(texts, name)
    for element in elements:
        if element.tag == f"{W}fldSimple":
            element.tag = f"{W}smartTag"
        etree.strip_elements(element, f"{W}fldChar", f"{W}instrText")


def _name_controls(root: Element) -> None:
    """Word's ready-made covers hold the title and the rest in content controls, tied to the file's properties."""
    for control in list(root.iter(f"{W}sdtPr")):
        content = control.xpath("../*[local-name()='sdtContent']")
        texts = [text for one in content for text in one.iter(f"{W}t")]
        alias = control.find(f"{W}alias")
        name = "" if alias is None else alias.get(f"{W}val", "").casefold()
        stale = any(control.find(W + sign) is not None for sign in ("dataBinding", "showingPlcHdr"))
        if (stale or name in PLACEHOLDERS) and not _PLACEHOLDER.search(_joined(texts)):
            _put_placeholder(texts, name)
    etree.strip_elements(root, f"{W}sdtPr", f"{W}sdtEndPr", f"{W}smartTagPr")
    etree.strip_tags(root, f"{W}sdt", f"{W}sdtContent", f"{W}smartTag")


def _put_placeholder(texts: list[Element], name: str) -> None:
    name = _WORDS_NAMES.get(name, name)
    for at, text in enumerate(texts):
        text.text = f"{{{{ {name} }}}}" if name in PLACEHOLDERS and not at else ""
