"""Starting a Word file, and saving it with nothing in it but what it shows."""

from io import BytesIO
from zipfile import ZipFile

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.opc.part import XmlPart
from docx.shared import Pt

from workbench.documents.word.styles import W
from workbench.exports.legible import legible
from workbench.exports.proposal.content import PageSize
from workbench.exports.proposal.layout import MARGIN
from workbench.exports.word import markup
from workbench.exports.word.styles import start_afresh
from workbench.exports.zips import zipped

_LOOKS = {LINK.STYLES, LINK.NUMBERING, LINK.THEME, LINK.SETTINGS}
_SETTINGS = ("mirrorMargins", "defaultTabStop", "evenAndOddHeaders", "compat", "clrSchemeMapping")
_CURRENT_WORD = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" '
    'w:val="15"/></w:compat>'
)


def blank(size: PageSize = PageSize.A4) -> Document:
    document = docx.Document()
    start_afresh(document)
    document.settings.element[:] = markup.elements(_CURRENT_WORD)
    for link in list(document.part.rels.values()):
        if link.reltype == LINK.NUMBERING:
            del document.part.rels[link.rId]
    section = document.sections[0]
    section.page_width, section.page_height = map(Pt, size.points)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(MARGIN)
    return document


def append(document: Document, body: str) -> None:
    root = document.element.body
    last = root.sectPr
    root.extend([*markup.elements(body), last])


def update_fields_on_opening(document: Document) -> None:
    settings = document.settings.element
    before = len([one for one in settings if one.tag in {W + name for name in _SETTINGS[:3]}])
    settings.insert(before, *markup.elements('<w:updateFields w:val="true"/>'))


def strip(document: Document) -> None:
    """Drop properties, comments, macros, a template's path, and every other part that no page shows."""
    package, settings = document.part.package, document.settings.element
    settings[:] = [one for one in settings if one.tag in {W + name for name in _SETTINGS}]
    document.part._settings_part.rels.clear()
    for link in list(package.rels.values()):
        if link.reltype != LINK.OFFICE_DOCUMENT:
            del package.rels[link.rId]
    for part in [part for part in package.iter_parts() if isinstance(part, XmlPart) and part.rels]:
        used = set(part.element.xpath("//@r:* | //@*[local-name()='relid']"))
        for link in list(part.rels.values()):
            if link.rId not in used and link.reltype not in _LOOKS:
                del part.rels[link.rId]


def saved(document: Document, title: str) -> bytes:
    """Its only property is its title, and the same document always gives the same bytes."""
    about = document.core_properties
    del about._element[:]
    about.title = legible(title)[:255]
    document.save(loose := BytesIO())
    with ZipFile(loose) as dated:
        return zipped({name: dated.read(name) for name in dated.namelist()})
