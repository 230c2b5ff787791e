"""What a PDF takes from the firm's Word template: the colour of its headings, and its logo."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from PIL import Image

from workbench.documents.refusals import refusing
from workbench.exports.proposal.content import Brand
from workbench.exports.word.styles import accent_of
from workbench.exports.word.template import opened

_TALLEST = 150  # points; a taller picture is the cover's artwork
_EMU = 12_700  # to a point
_PIXELS = (800, 300)
_DRAWN = ("image/png", "image/jpeg", "image/gif", "image/bmp", "image/tiff")


@lru_cache(maxsize=2)
def brand_of(template: bytes) -> Brand:
    document = opened("The template", template)
    with refusing("The template's logo", template):
        return Brand(accent=accent_of(document), logo=next(map(_as_png, _small_pictures(document)), b""))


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
