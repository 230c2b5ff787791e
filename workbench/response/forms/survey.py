"""All that can be told from a form by itself, before any bid's answers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from workbench.documents.blocks import Document, Format
from workbench.documents.forms.book import Book
from workbench.documents.forms.parts import Parts
from workbench.documents.forms.references import Spot
from workbench.documents.office import TRUE, Element, Package
from workbench.documents.sheets.reader import WorkbookKind, workbook_kind
from workbench.documents.word.styles import OFF, W
from workbench.response.forms import sheet_columns, sheet_slots
from workbench.response.forms.cues import FIRM, proposed_codes
from workbench.response.forms.price_slots import price_slots, totals
from workbench.response.forms.slots import Columns, Holds, Mapping, Slot, Takes, Total
from workbench.response.forms.word_blanks import Walk
from workbench.response.forms.word_slots import word_slots
from workbench.tender.workbook_layout import laid_out
from workbench.tender.workbook_words import cues_in
from workbench.values import content_hash

_RESAVE = "Open it in a spreadsheet program, save it as .xlsx, and add that file as its reissue."
_STRICT = b"purl.oclc.org/ooxml/wordprocessingml"


class FormKind(StrEnum):
    WORKBOOK = "workbook"
    CSV = "csv"
    WORD = "word"
    OTHER = "other"  # a kind of file that cannot be filled


_FILLABLE = {WorkbookKind.XLSX: FormKind.WORKBOOK, WorkbookKind.CSV: FormKind.CSV}


@dataclass(frozen=True)
class Places:
    """A form's slots under one choice of columns."""

    slots: tuple[Slot, ...]
    proposal: Mapping

    @cached_property
    def keys(self) -> dict[str, str]:
        """A name for each slot that lasts when a reissue moves it."""
        seen: Counter[tuple[str, str, str]] = Counter()
        keys = {}
        for slot in self.slots:
            seen[name := (slot.spot.sheet if slot.spot else "", slot.takes, slot.label)] += 1
            keys[slot.id] = "\n".join([*name, str(seen[name])])
        return keys


class Survey:
    def __init__(self, data: bytes, document: Document) -> None:
        self.document = document
        self.kind, self.advice = _kind(data, document)
        self.book = Book(data) if self.kind in (FormKind.WORKBOOK, FormKind.CSV) else None
        self._tables = laid_out(document) if self.book else []
        self._columns = tuple(sheet_columns.proposed_columns(self._tables, self.book)) if self.book else ()
        self._word = _word_slots(data, document) if self.kind is FormKind.WORD else []
        self._places: dict[tuple[Columns, ...], Places] = {}

    def places(self, columns: tuple[Columns, ...] | None = None) -> Places:
        """By default, under the columns that are proposed."""
        columns = self._columns if columns is None else columns
        if columns not in self._places:
            slots = self._sheet_slots(self.book, columns) if self.book else self._word
            guidance = sheet_columns.guidance(self._tables) if self.book else [b.text for b in self.document.blocks]
            dropdowns = dict.fromkeys(slot.options for slot in slots if slot.takes is Takes.CODE)
            codes = proposed_codes(dropdowns, sheet_columns.legend(self._tables), guidance) if dropdowns else []
            self._places[columns] = Places(tuple(slots), Mapping(columns=columns, codes=tuple(codes)))
        return self._places[columns]

    @cached_property
    def shape(self) -> str:
        """Names the form's layout and codes. More rows, or other words in them, leave it the same."""
        places = self.places()
        headings = dict.fromkeys((t.sheet, *sorted(t.headings.items())) for t, layouts in self._tables if layouts)
        others = dict.fromkeys(
            (slot.takes, slot.price.heading if slot.price else " ".join(slot.label.split()[:3]))
            for slot in places.slots
            if not (slot.spot and slot.blocks)
        )
        codes = sorted(code.model_dump_json() for code in places.proposal.codes)
        return content_hash(self.kind, list(headings), list(others), codes)

    @cached_property
    def totals(self) -> tuple[Total, ...]:
        if self.book is None or not any(slot.price for slot in self.places().slots):
            return ()
        return tuple(total for sheet in self._sheets for total in totals(self.book, sheet))

    def mentions(self, name: str, slots: Sequence[Slot]) -> list[str]:
        """Where a name stands in the form's own words, apart from these slots."""
        named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        if self.book:
            written = {slot.spot for slot in slots}
            cells = [
                Spot(sheet, *cell)
                for sheet, grid in self.book.grids.items()
                for cell, text in grid.texts.items()
                if cell not in grid.formulas and named.search(text)
            ]
            return [str(spot) for spot in cells if spot not in written]
        found = [block.text for block in self.document.blocks if named.search(block.text)]
        excess = sum(len(named.findall(text)) for text in found) - sum(len(named.findall(s.held)) for s in slots)
        return [f"“{max(found, key=len)[:80]}”"] if excess > 0 else []

    @cached_property
    def _sheets(self) -> list[str]:
        """Those that the bidder sees and may write on."""
        names = dict.fromkeys(table.sheet for table, _ in self._tables)
        return [name for name in names if "marking" not in cues_in("sheets", name)]

    def _sheet_slots(self, book: Book, columns: tuple[Columns, ...]) -> list[Slot]:
        slots = list(sheet_slots.answer_slots(self._tables, book, columns, self._columns))
        slots.sort(key=lambda slot: bool(slot.heading))  # a cell that another list answers in is no further column
        answered = {slot.spot[:2] for slot in slots if slot.spot}
        prices = (slot for sheet in self._sheets for slot in price_slots(book, sheet))
        slots += [slot for slot in prices if slot.spot and slot.spot[:2] not in answered]
        if slots:
            tables = [one for one in self._tables if one[0].sheet in self._sheets]
            slots += sheet_slots.field_slots(tables, book, {slot.spot for slot in slots if slot.spot})
        order = {sheet: at for at, sheet in enumerate(book.grids)}
        unique = {slot.spot: slot for slot in reversed(slots) if slot.spot}
        return [unique[spot] for spot in sorted(unique, key=lambda spot: (order[spot.sheet], *spot[1:]))]


def names_left(slots: Sequence[Slot], firm: str) -> list[str]:
    """The names of other bidders that a form arrived with."""
    names = (slot.held.strip() for slot in slots if slot.holds is Holds.STRANGERS and FIRM in slot.facts)
    return list(dict.fromkeys(name for name in names if len(name) > 2 and name.casefold() not in firm.casefold()))


def word_body(data: bytes) -> tuple[Parts, str, Element]:
    """A Word file's parts, the name of the main one, and its tree."""
    parts, main = Parts(data), Package(data).links()["officeDocument"]
    return parts, main, parts.tree(main)


def _word_slots(data: bytes, document: Document) -> list[Slot]:
    package = Package(data)
    _, main, root = word_body(data)
    settings = package.links(main).get("settings")
    locks = package.tree(settings).findall(f"{W}documentProtection") if settings else []
    enforced = any(lock.get(f"{W}enforcement") in TRUE and lock.get(f"{W}edit") == "forms" for lock in locks)
    open_sections = any(section.get(f"{W}val") in OFF for section in root.iter(f"{W}formProt"))
    return word_slots(Walk(root), document, protected=enforced and not open_sections)


def _kind(data: bytes, document: Document) -> tuple[FormKind, str]:
    """With advice, where the file cannot be filled."""
    if document.format is Format.WORD:
        if _STRICT in Parts(data).contents.get("word/document.xml", b"")[:4000]:
            return FormKind.OTHER, "It is saved as Strict Open XML. Save it as an ordinary .docx, and add that."
        return FormKind.WORD, ""
    if document.format is not Format.WORKBOOK:
        return FormKind.OTHER, "Ask the buyer for it in Word or Excel, or fill it in yourself and attach it."
    kind = _FILLABLE.get(workbook_kind(document.name, data))
    return (kind, "") if kind else (FormKind.OTHER, _RESAVE)
