"""Open the zip of XML parts that a Word file or a workbook is, safe from bombs and entities."""

import posixpath
from collections.abc import Iterator
from io import BytesIO
from typing import TypeAlias
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from workbench.documents import limits

Element: TypeAlias = etree._Element

# Python unpacks the other methods without a bound on each step, whatever size the zip declares.
SAFE_METHODS = (ZIP_STORED, ZIP_DEFLATED)
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
TRUE = ("1", "true")  # as an attribute says it
WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def link_of(element: Element) -> str:
    """The id by which an element names another part."""
    return "".join(value for key, value in element.items() if key.endswith("}id"))


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._allowance = limits.OFFICE_XML_BYTES

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def tree(self, path: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(self._read(path).replace(_STRICT, WORD_NAMESPACE.encode(), 1), parser)

    def stream(self, path: str, *tags: str) -> Iterator[Element]:
        """The elements with these tags, each emptied once the caller has moved on."""
        for _, element in etree.iterparse(BytesIO(self._read(path)), tag=tags, resolve_entities=False):
            yield element
            element.clear()
            parent, earlier = element.getparent(), element.getprevious()
            if parent is not None and earlier is not None:
                parent.remove(earlier)

    def links(self, path: str = "") -> dict[str, str]:
        """The parts that one part refers to, both by the link's id and by its kind, such as "styles"."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        found = {}
        for link in self.tree(listing) if listing in self else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
            if target in self:
                found[link.get("Id", "")] = found[link.get("Type", "").rpartition("/")[2]] = target
        return found

    def _read(self, path: str) -> bytes:
        part = self._parts[path.lower()]
        self._allowance -= part.file_size
        if self._allowance < 0:
            raise limits.Refused(f"unpacked, {limits.too_large(limits.OFFICE_XML_BYTES)}")
        if part.compress_type not in SAFE_METHODS:
            raise ValueError("Office files are deflated or stored")
        with self._zip.open(part) as member:
            return member.read(part.file_size + 1)
