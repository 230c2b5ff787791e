"""The house styles. A firm's template gains only those that it lacks."""

import re
from collections.abc import Mapping
from xml.sax.saxutils import quoteattr

from docx.document import Document
from docx.shared import Pt

from workbench.documents.office import Element
from workbench.documents.word.styles import W
from workbench.exports.proposal import layout
from workbench.exports.proposal.content import Style
from workbench.exports.proposal.layout import ACCENT, GREY, RULE, Measures
from workbench.exports.word import markup

_OTHERS = {
    "Title": Measures(26, 0, 20, colour=ACCENT, bold=True),
    "Subtitle": Measures(14, 0, 12, colour=GREY),
    "header": Measures(8.5, colour=GREY),
}
_BORDERS = {"Title": markup.rule("bottom", ACCENT, 2, 16), Style.QUESTION: markup.rule("left", RULE, 2, 8)}
LEVELS = {Style.HEADING: 0, Style.SUBHEADING: 1, Style.MINOR_HEADING: 2}
_BASE = f"""
<w:docDefaults>
<w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:kern w:val="2"/>{markup.sized(10.5)}
</w:rPr></w:rPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
"""


def start_afresh(document: Document) -> None:
    document.styles.element[:] = markup.elements(_BASE)


def accent_of(document: Document) -> str:
    """The colour of its headings, which its tables take too, unless white letters would not show on it."""
    stated = document.styles.element.xpath("w:style[w:name/@w:val='heading 1']/w:rPr/w:color/@w:val")
    return dark_or("".join(stated[:1]), ACCENT)


def dark_or(colour: str, otherwise: str) -> str:
    """A colour as Word states it, if it stands out against white."""
    return colour if re.fullmatch("[0-9A-Fa-f]{6}", colour) and sum(bytes.fromhex(colour)) < 450 else otherwise


def complete_styles(document: Document, smallest_type: float, *, exact: bool) -> Mapping[str, str]:
    """Returns each style's id by its name. `exact` fixes the height of lines, as the PDF has them."""
    root, accent = document.styles.element, accent_of(document)
    named = root.xpath("w:style[@w:type='paragraph']/w:name")
    theirs = {name.get(f"{W}val", "").casefold(): name.getparent().get(f"{W}styleId") for name in named}
    taken, ids = set(root.xpath("w:style/@w:styleId")), {}
    for name, measures in (layout.measures(smallest_type) | _OTHERS).items():
        if name.casefold() in theirs:
            ids[name] = theirs[name.casefold()]
            continue
        ids[name] = re.sub(r"\W", "", name.title())
        while ids[name] in taken:
            ids[name] += "1"
        tinted = measures._replace(colour=accent) if measures.colour == ACCENT else measures
        root.extend(markup.elements(_style(name, ids[name], tinted, theirs.get("normal", "Normal"), exact)))
    defaults = root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
    if smallest_type > 10 and defaults is not None and defaults.find(f"{W}sz") is None:  # Word then takes 10 points
        defaults.sz_val = Pt(smallest_type)
    enlarge(root, smallest_type)
    return ids


def enlarge(root: Element, smallest_type: float) -> None:
    least = round(2 * smallest_type)
    for size in root.iter(f"{W}sz", f"{W}szCs"):
        if (halves := size.get(f"{W}val", "")).isdigit() and int(halves) < least:
            size.set(f"{W}val", str(least))


def _style(name: str, style_id: str, measures: Measures, base: str, exact: bool) -> str:
    size, before, after, indent, hanging, colour, bold, keep_with_next = measures
    border = f"<w:pBdr>{_BORDERS[name]}</w:pBdr>" if name in _BORDERS else ""
    line = f'w:line="{markup.twips(measures.line)}" w:lineRule="{"exact" if exact else "atLeast"}"'
    level = f'<w:outlineLvl w:val="{LEVELS[Style(name)]}"/>' if name in LEVELS else ""
    is_body = name in (Style.BODY, Style.ITEM, Style.CLAUSE, Style.SUBCLAUSE, Style.CONTENTS)  # as the template has it
    look = markup.BOLD * bold + (markup.coloured(colour) + markup.sized(size) if exact or not is_body else "")
    return (
        f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="{name}"/>'
        f"<w:basedOn w:val={quoteattr(base)}/><w:qFormat/>"
        f"<w:pPr>{'<w:keepNext/>' * keep_with_next}<w:widowControl/>{border}"
        f'<w:spacing w:before="{markup.twips(before)}" w:after="{markup.twips(after)}" {line}/>'
        f'<w:ind w:left="{markup.twips(indent)}" w:hanging="{markup.twips(hanging)}"/>{level}</w:pPr>'
        f"<w:rPr>{look}</w:rPr></w:style>"
    )
