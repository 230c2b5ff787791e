"""What heads and foots each page of a Word file."""

from collections.abc import Iterator, Mapping
from typing import Any

from docx.document import Document

from workbench.documents.office import Element
from workbench.documents.word.styles import W
from workbench.exports.proposal.layout import RED, RULE
from workbench.exports.word import markup


def text_width(document: Document) -> float:
    section = document.sections[-1]
    width, left, right = section.page_width, section.left_margin, section.right_margin
    return width.pt - left.pt - right.pt if width and left is not None and right is not None else 451


def mark_pages(document: Document, styles: Mapping[str, str], mark: str) -> None:
    line = markup.paragraph(
        styles["header"], markup.run(mark, markup.BOLD + markup.coloured(RED)), '<w:spacing w:after="120"/>'
    )
    for header in _in_use(document, "header") if mark else ():
        _add(header, line)


def number_pages(document: Document, styles: Mapping[str, str], words: str, total: int | None = None) -> None:
    """Unless the file numbers them already. Word and LibreOffice both count these fields as they draw a page."""
    section = document.sections[-1]
    if any(counts_pages(margin._element) for margin in (section.footer, section.header)):
        return
    count = markup.field("PAGE", "1") + markup.run(" of ") + markup.field("NUMPAGES", str(total or 1))
    stops = document.styles.element.xpath("w:style[w:name/@w:val='footer']//w:tab[@w:val='center']/@w:pos")
    placing = (
        f"<w:pBdr>{markup.rule('top', RULE, 0.5, 4)}</w:pBdr>{markup.right_tab(text_width(document), 'none', stops)}"
    )
    has_words = any(text.text for text in section.footer._element.iter(f"{W}t"))
    line = markup.paragraph(styles["footer"], markup.run(f"{'' if has_words else words}\tPage ") + count, placing)
    even = [section.even_page_footer] if document.settings.odd_and_even_pages_header_footer else []
    for footer in (section.footer, *even):
        _add(footer._element, line)


def _in_use(document: Document, margin: str) -> Iterator[Element]:
    found: dict[Any, None] = {}
    for section in document.sections:
        kinds = {
            margin: True,
            f"first_page_{margin}": section.different_first_page_header_footer,
            f"even_page_{margin}": document.settings.odd_and_even_pages_header_footer,
        }
        found |= {getattr(section, kind)._element: None for kind, used in kinds.items() if used}
    yield from found


def counts_pages(margin: Element) -> bool:
    codes = [code.text for code in margin.iter(f"{W}instrText")]
    codes += [simple.get(f"{W}instr") for simple in margin.iter(f"{W}fldSimple")]
    return any("PAGE" in (code or "").upper().split() for code in codes)


def _add(margin: Element, line: str) -> None:
    if margin.find(f".//{W}r") is None:
        del margin[:]
    margin.extend(markup.elements(line))
