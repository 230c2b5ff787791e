"""A sealed file read back from its bytes, and what of it is ours rather than the buyer's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.checks.hand_in import BOARD_OWNER
from workbench.documents import leftovers
from workbench.documents.blocks import BlockKind, Document, Format
from workbench.documents.files import File, unpack
from workbench.documents.leftovers import Leftover, Setting, Trace
from workbench.documents.office import is_zipped
from workbench.documents.reader import FORMATS, read_document
from workbench.documents.refusals import refusing
from workbench.errors import UnreadableFile
from workbench.phrases import shorten
from workbench.response.deliverables.board import Deliverable, Volume
from workbench.response.deliverables.file_names import format_of
from workbench.response.forms.entries import FormState
from workbench.response.package.candidates import SealedFile
from workbench.response.package.contents import Origin, Planned
from workbench.store.files import Files
from workbench.tender.brief.items import Rule
from workbench.values import content_hash

PACKAGE = "package_"  # opens the name of each of these checks
_A_FIGURE = re.compile(r"\s\D?\d")
_OFFICE = ("docx", "docm", "xlsx", "pptx")


class Said(NamedTuple):
    """A paragraph or a cell."""

    text: str
    row: str  # with the other cells of its row
    where: str
    page: int = 0
    heading: bool = False
    ocr: bool = False


@dataclass(frozen=True)
class Reading:
    lines: tuple[Said, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    pages: int = 0
    unread: str = ""


@lru_cache(maxsize=64)
def read_back(files: Files, cache: Path, file_hash: str, name: str) -> Reading:
    """A file of a kind that has no reader, such as a picture, says nothing. A zip says what its files say."""
    data = files.get(file_hash)
    try:
        members = list(unpack(name, data))
    except UnreadableFile as error:
        return Reading(unread=error.cause)
    read = [_read(one, cache) if isinstance(one, File) else Reading(unread=str(one)) for one in members]
    return Reading(
        lines=tuple(line for one in read for line in one.lines),
        leftovers=tuple(found for one in read for found in one.leftovers),
        pages=0 if read[1:] else read[0].pages,
        unread=next((one.unread for one in read if one.unread), ""),
    )


def _read(file: File, cache: Path) -> Reading:
    name, data, ending = file.name, file.data, format_of(file.name)
    try:
        document = read_document(name, data, cache=cache) if Path(name).suffix.lower() in FORMATS else None
        with refusing(name, data):
            found = leftovers.pdf_leftovers(name, data) if ending == "pdf" else []
            found += leftovers.office_leftovers(data) if ending in _OFFICE and is_zipped(data) else ()
    except UnreadableFile as error:
        return Reading(unread=error.cause if file.named else str(error))
    if document is None:
        return Reading(leftovers=tuple(found))
    found += [Leftover(Trace.HIDDEN_TEXT, note) for note in document.notes if "a reader cannot see" in note]
    return Reading(tuple(_lines(document, "" if file.named else f"{name}, ")), tuple(found), document.pages)


def _lines(document: Document, within: str) -> Iterator[Said]:
    under = ""
    for cells in document.rows():
        row = [(at, block, " ".join(block.text.split())) for at, block in cells]
        whole = " | ".join(text for _, _, text in row)
        for at, block, text in row:
            where = f"page {block.page}" if block.page else f"paragraph {at + 1}{under}"
            where = str(document.place(at)) if document.format is Format.WORKBOOK else where
            yield Said(text, whole, within + where, block.page or 0, block.kind is BlockKind.HEADING, block.ocr)
            if block.kind is BlockKind.HEADING:  # a place goes into findings, which may hold no restricted figure
                under = "" if _A_FIGURE.search(text) else f", under “{shorten(text, 50)}”"


@lru_cache(maxsize=16)
def settings_in(files: Files, file_hash: str, name: str) -> tuple[Setting, ...]:
    data = files.get(file_hash)
    if format_of(name) == "pdf":
        return tuple(leftovers.pdf_settings(name, data))
    return tuple(leftovers.word_settings(data)) if name.lower().endswith(".docx") else ()


class Opened:
    """One file of the current candidate."""

    def __init__(self, dossier: Dossier, planned: Planned, file: SealedFile) -> None:
        self._dossier, self._shelf = dossier, dossier.shelved
        self.planned, self.file, self.name = planned, file, file.name
        self.items: list[Deliverable] = [one for one in dossier.hand_in.deliverables if one.id in file.deliverables]
        self.reading = read_back(self._shelf.files, self._shelf.cache, file.file_hash, file.name)

    @property
    def technical(self) -> bool:
        return self.file.volume is Volume.TECHNICAL

    @property
    def attached(self) -> bool:
        return self.file.origin is Origin.ATTACHED

    @cached_property
    def lines(self) -> list[Said]:
        """Those that the buyer's form did not hold already."""
        held = Counter(self.buyers_words)
        ours = []
        for line in self.reading.lines:
            held[line.text] -= 1
            if held[line.text] < 0:
                ours.append(line)
        return ours

    def leftovers(self, *traces: Trace) -> list[Leftover]:
        held = {found for blank in self._blanks for found in blank.leftovers}
        return [found for found in self.reading.leftovers if found.trace in traces and found not in held]

    @cached_property
    def unseen(self) -> list[Said]:
        """Our words outside the body."""
        found = self.leftovers(Trace.MARGIN, Trace.PROPERTY, Trace.AUTHOR, Trace.COMMENT, Trace.HIDDEN_TEXT)
        places = {Trace.PROPERTY: "its properties", Trace.AUTHOR: "its properties"}
        return [Said(one.text, one.text, places.get(one.trace, f"a {one.trace}")) for one in found]

    @cached_property
    def settings(self) -> list[Setting]:
        files = self._shelf.files
        held = {one for blank in self._blank_files for one in settings_in(files, *blank) if one.text}
        buyers = " ".join(self.buyers_words) if self.attached else ""
        found = () if self.reading.unread else settings_in(files, self.file.file_hash, self.name)
        return [one for one in found if one not in held and one.text not in buyers]

    @cached_property
    def data(self) -> bytes:
        return self._shelf.files.get(self.file.file_hash)

    @cached_property
    def buyers_words(self) -> list[str]:
        return [line.text for blank in self._blanks for line in blank.lines]

    def finding(
        self,
        check: str,
        fault: str,
        action: str,
        about: object = None,
        remedy: Remedy = Remedy.OVERRULE,
        *,
        rule: Rule | None = None,
        warning: bool = False,
    ) -> Finding:
        """`about` is what a waiver is tied to, so that it outlasts sealing again. By default it is the fault."""
        owner, message = next((item.owner for item in self.items if item.owner), ""), f"{self.name} {fault}"
        return package_finding(check, self.name, message, action, about, remedy, rule, warning=warning, owner=owner)

    @cached_property
    def _blank_files(self) -> list[tuple[str, str]]:
        """An attached file may be any of the buyer's forms, filled in elsewhere."""
        forms = self._dossier.buyers_files.forms
        if self.attached:
            same = (form for form in forms if format_of(self.name) in ("pdf", "zip", format_of(form.name)))
            return [(form.file_hash, form.file_name) for form in same if self._shelf.files.intact(form.file_hash)]
        filled = (form for form in forms if form.name == self.planned.source and form.state is FormState.CONFIRMED)
        return [(form.file_hash, form.file_name) for form in filled]

    @cached_property
    def _blanks(self) -> list[Reading]:
        return [read_back(self._shelf.files, self._shelf.cache, *blank) for blank in self._blank_files]


def package_finding(
    check: str,
    subject: str,
    message: str,
    action: str,
    about: object = None,
    remedy: Remedy = Remedy.ACCEPT_RISK,
    rule: Rule | None = None,
    *,
    warning: bool = False,
    owner: str = "",
) -> Finding:
    sources = rule.sources[:1] if rule and not rule.set_by else ()
    return Finding(
        check=PACKAGE + check,
        version=content_hash(PACKAGE + check, subject, message if about is None else about),
        severity=Severity.WARNING if warning else Severity.BLOCK,
        subject=subject,
        message=message,
        owner=owner or BOARD_OWNER,
        next_action=action,
        remedy=remedy,
        sides=tuple(Side(label=source.where, text=source.quote) for source in sources),
    )


def first_of(lines: Sequence[Said], *, quoted: bool = True) -> str:
    """Where the first stands, and how many more there are."""
    more = f", and {len(lines) - 1:,} more" if lines[1:] else ""
    return f"({lines[0].where}{more})" + (f": “{shorten(lines[0].text, 160)}”" if quoted else ".")
