"""Pieces of WordprocessingML. Text enters only through `run`, which escapes it."""

import re
from collections.abc import Iterable
from xml.sax.saxutils import escape, quoteattr

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from workbench.documents.office import Element
from workbench.exports.legible import legible
from workbench.exports.proposal.layout import is_right_to_left

_RIGHT_TO_LEFT = re.compile("([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][^A-Za-z]*)")
BOLD = "<w:b/><w:bCs/>"


def elements(markup: str) -> list[Element]:
    return list(parse_xml(f"<w:body {nsdecls('w')}>{markup}</w:body>"))


def twips(points: float) -> int:
    return round(20 * points)


def coloured(colour: str) -> str:
    return f'<w:color w:val="{colour}"/>'


def sized(points: float) -> str:
    return f'<w:sz w:val="{round(2 * points)}"/><w:szCs w:val="{round(2 * points)}"/>'


def run(text: str, look: str = "") -> str:
    """Word needs to be told which stretches read from the right."""
    stretches = [text] if text.isascii() else _RIGHT_TO_LEFT.split(text)
    return "".join(_run(words, look + "<w:rtl/>" * (at % 2)) for at, words in enumerate(stretches) if words)


def _run(text: str, look: str) -> str:
    opening = '<w:t xml:space="preserve">'
    words = escape(legible(text)).replace("\t", f"</w:t><w:tab/>{opening}").replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}{opening}{words}</w:t></w:r>"


def field(instruction: str, shown: str) -> str:
    return opened_field(instruction) + run(shown) + field_mark("end")


def opened_field(instruction: str) -> str:
    code = f'<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
    return field_mark("begin") + code + field_mark("separate")


def field_mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def paragraph(style: str, runs: str, layout: str = "") -> str:
    """`style` is a style's id. `layout` holds further properties, in the schema's order."""
    return f"<w:p><w:pPr><w:pStyle w:val={quoteattr(style)}/>{layout}</w:pPr>{runs}</w:p>"


def direction(text: str) -> str:
    return "<w:bidi/>" if is_right_to_left(text) else ""


def right_tab(points: float, leader: str = "none", clearing: Iterable[str] = ()) -> str:
    """`clearing` has the positions of the tab stops that the paragraph's style sets."""
    cleared = "".join(f'<w:tab w:val="clear" w:pos={quoteattr(position)}/>' for position in clearing)
    return f'<w:tabs>{cleared}<w:tab w:val="right" w:leader="{leader}" w:pos="{twips(points)}"/></w:tabs>'


def rule(side: str, colour: str, points: float, space: int = 0) -> str:
    return f'<w:{side} w:val="single" w:sz="{round(8 * points)}" w:space="{space}" w:color="{colour}"/>'
