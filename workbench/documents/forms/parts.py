"""Change some parts of an Office file, and carry every other over byte for byte."""

import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from lxml import etree

from workbench.documents import limits
from workbench.documents.office import SAFE_METHODS, Element

KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
# Parts that hold no question, but may name whoever filled the form in last.
_MARGINS = re.compile(r"docprops/[^/]*\.xml|customxml/item\d*\.xml|word/(?:header|footer)\d*\.xml")


class Parts:
    """A file's parts by their names in lower case."""

    def __init__(self, data: bytes) -> None:
        with ZipFile(BytesIO(data)) as archive:
            self._listed = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
            if sum(part.file_size for part in self._listed.values()) > limits.OFFICE_XML_BYTES:
                raise limits.Refused(f"unpacked, {limits.too_large(limits.OFFICE_XML_BYTES)}")
            if any(part.compress_type not in SAFE_METHODS for part in self._listed.values()):
                raise ValueError("Office files are deflated or stored")
            self.contents = {name: archive.read(part) for name, part in self._listed.items()}

    def tree(self, path: str) -> Element:
        return etree.fromstring(self.contents[path.lower()], etree.XMLParser(resolve_entities=False))

    def put(self, path: str, root: Element) -> None:
        self.contents[path.lower()] = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)

    def remove_names(self, names: Sequence[str]) -> None:
        """Take these names out of the file's properties, headers and footers."""
        for path in filter(_MARGINS.fullmatch, self.contents) if names else ():
            root = self.tree(path)
            if sum(_remove(texts, name) for texts in _lines(root) for name in names):
                self.put(path, root)

    def packed(self) -> bytes:
        """The same parts always give the same bytes, since each keeps its place and its date."""
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            for name, old in self._listed.items():
                part = ZipInfo(old.filename, old.date_time)
                part.create_system, part.external_attr = old.create_system, old.external_attr
                archive.writestr(part, self.contents[name], old.compress_type)
        return file.getvalue()


def differing(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def canonical(element: Element) -> bytes:
    return etree.tostring(element, with_tail=False)


def drop(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def replace_span(texts: Sequence[Element], start: int, end: int, new: str) -> Element | None:
    """Replace characters of a text that is spread over several elements. Returns the one that holds `new`."""
    at, holder = 0, None
    for element in texts:
        text = element.text or ""
        if at < end and at + len(text) > start:
            element.text = text[: max(start - at, 0)] + (new if holder is None else "") + text[end - at :]
            holder = element if holder is None else holder
            if str(element.tag).endswith("}t"):
                element.set(KEEP_SPACES, "preserve")
        at += len(text)
    return holder


def _lines(root: Element) -> Iterator[list[Element]]:
    paragraphs = list(root.iter("{*}p"))
    if paragraphs:
        yield from (list(paragraph.iter("{*}t")) for paragraph in paragraphs)
    else:
        yield from ([element] for element in root.iter("*"))


def _remove(texts: list[Element], name: str) -> int:
    found = list(re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", "".join(t.text or "" for t in texts), re.IGNORECASE))
    for match in reversed(found):
        replace_span(texts, *match.span(), "")
    return len(found)
