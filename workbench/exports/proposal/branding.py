"""What a PDF takes from the firm's Word template: its page, fonts, colour and logo, and its standing words."""

from collections.abc import Iterator, Mapping
from io import BytesIO

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from lxml import etree
from PIL import Image

from workbench.documents.office import Element
from workbench.documents.refusals import refusing
from workbench.documents.word.styles import Styles, W, is_on
from workbench.exports.legible import legible
from workbench.exports.proposal.content import Brand, CoverLine
from workbench.exports.proposal.layout import INK, MARGIN
from workbench.exports.word.margins import counts_pages
from workbench.exports.word.styles import accent_of, dark_or
from workbench.exports.word.template import fill, opened

_TALLEST = 150  # points; a taller picture is the cover's artwork
_EMU = 12_700  # to a point
_PIXELS = (800, 300)
_DRAWN = ("image/png", "image/jpeg", "image/gif", "image/bmp", "image/tiff")
_MARGINS = (36, 144)  # the least and the most that the house layout suits
_TYPE_SIZES = (8, 48)
_GAPS = {f"{W}tab": "\t", f"{W}br": "\n"}


def brand_of(template: bytes, particulars: Mapping[str, str]) -> Brand:
    document = opened("The template", template)
    with refusing("The template", template):
        fill(document, particulars)
        section = document.sections[-1]
        width, height = section.page_width, section.page_height
        sides = (section.top_margin, section.right_margin, section.bottom_margin, section.left_margin)
        font = _font(document, "w:style[w:name/@w:val='Normal']") or _font(document, "w:docDefaults")
        return Brand(
            accent=accent_of(document),
            logo=next(map(_as_png, _small_pictures(document)), b""),
            font=font,
            heading_font=_font(document, "w:style[w:name/@w:val='heading 1']") or font,
            page=(width.pt, height.pt) if width and height else None,
            margins=tuple(_within(side.pt if side else MARGIN, _MARGINS) for side in sides),
            cover=tuple(_cover(document)),
            header=_standing_words(section.header._element),
            footer=_standing_words(section.footer._element),
        )


def _within(points: float, bounds: tuple[float, float]) -> float:
    return min(max(points, bounds[0]), bounds[1])


def _font(document: Document, style: str) -> str:
    """The font that a style names, by itself or through the theme."""
    styles = document.styles.element
    themed = "".join(styles.xpath(f"{style}//w:rFonts/@w:asciiTheme")[:1])
    for link in document.part.rels.values():
        if themed and link.reltype == LINK.THEME:
            theme = etree.fromstring(link.target_part.blob, etree.XMLParser(resolve_entities=False))
            latin = theme.find(f".//{{*}}{'major' if themed.startswith('major') else 'minor'}Font/{{*}}latin")
            return "" if latin is None else latin.get("typeface", "")
    return "".join(styles.xpath(f"{style}//w:rFonts/@w:ascii")[:1])


def _shown(root: Element) -> Iterator[tuple[Element, list[Element]]]:
    """Each paragraph that has words, with its own runs. Word keeps a second copy of every text box."""
    for paragraph in root.iter(f"{W}p"):
        runs = [run for run in paragraph.iter(f"{W}r") if next(run.iterancestors(f"{W}p")) is paragraph]
        if _words(runs) and next(paragraph.iterancestors("{*}Fallback"), None) is None:
            yield paragraph, runs


def _words(runs: list[Element]) -> str:
    pieces = (piece for run in runs for piece in run.iterchildren(f"{W}t", *_GAPS))
    return legible("".join(_GAPS.get(str(piece.tag), piece.text or "") for piece in pieces)).strip()


def _cover(document: Document) -> Iterator[CoverLine]:
    styles = Styles(document.styles.element)
    for paragraph, runs in _shown(document.element.body):
        look = styles.of_run(next(run for run in runs if _words([run])), styles.of_paragraph(paragraph))
        halves, (label, _, text) = look.get("sz", ""), _words(runs).rpartition("\t")
        yield CoverLine(
            label=" ".join(label.split()),
            text=text,
            size=_within(int(halves) / 2 if halves.isdecimal() else 12, _TYPE_SIZES),
            bold=is_on(look, "b"),
            colour=dark_or(look.get("color", ""), INK),
            align=look["jc"] if look.get("jc") in ("center", "right") else "left",
        )


def _standing_words(margin: Element) -> str:
    """Without the line that numbers the pages, since the PDF has its own."""
    lines = (_words(runs) for paragraph, runs in _shown(margin) if not counts_pages(paragraph))
    return " · ".join(" ".join(line.split()) for line in lines)


def _small_pictures(document: Document) -> Iterator[bytes]:
    """Those of the cover, and then those of the headers."""
    headers = (link.target_part for link in document.part.rels.values() if link.reltype == LINK.HEADER)
    for part in (document.part, *headers):
        for name in part.element.xpath(f".//w:drawing[*/wp:extent/@cy <= {_TALLEST * _EMU}]//a:blip/@r:embed"):
            if (picture := part.related_parts.get(name)) and picture.content_type in _DRAWN:
                yield picture.blob


def _as_png(data: bytes) -> bytes:
    """Drawn afresh, so that it carries none of the original's properties."""
    picture, file = Image.open(BytesIO(data)).convert("RGBA"), BytesIO()
    picture.thumbnail(_PIXELS)
    picture.info.clear()
    picture.save(file, "PNG")
    return file.getvalue()
