"""What both formats share: the order of a proposal's pieces, and the measures of each style."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from workbench.exports.proposal.content import Block, Chapter, Line, Mention, Paragraph, Proposal, Style, Table
from workbench.phrases import shorten
from workbench.response.sections.questions import number_of

MARGIN = 72  # points, as every measure here
CELL_PADDING = (5, 3)
INK, GREY, ACCENT, TINT, RULE, RED = "1C2530", "556270", "17456B", "EEF3F8", "C9D3DE", "B3261E"
CELL, RUNNING = "Table Text", "footer"
CONTENTS, CROSS_REFERENCE = "Contents", "Where each requirement is answered"
FEW_SECTIONS = 4  # so short a list of contents gets no page of its own
_PART = re.compile(r"(?i)(?:section|part|exhibit|appendix|annex|schedule|attachment) (\w{1,3})\b")
_ENTRIES = {Style.HEADING: Style.CONTENTS, Style.SUBHEADING: Style.SUBCONTENTS}


class Measures(NamedTuple):
    size: float
    before: float = 0
    after: float = 0
    indent: float = 0
    hanging: float = 0
    colour: str = INK
    bold: bool = False
    keep_with_next: bool = False

    @property
    def line(self) -> float:
        return round(self.size * 1.32 * 2) / 2

    def overhangs(self, label: str) -> bool:
        """A long label pushes the first line along."""
        ems = sum(0.33 if one in " .,:()-fijlrtI" else 0.75 if one.isupper() else 0.57 for one in label)
        return ems * self.size + 2 > self.hanging


_MEASURES = {
    Style.HEADING: Measures(15, 20, 8, colour=ACCENT, bold=True, keep_with_next=True),
    Style.SUBHEADING: Measures(12.5, 12, 6, colour=ACCENT, bold=True, keep_with_next=True),
    Style.MINOR_HEADING: Measures(10.5, 6, 4, bold=True, keep_with_next=True),
    Style.BODY: Measures(10.5, 0, 7),
    Style.QUESTION: Measures(10, 0, 6, indent=10, colour=ACCENT, keep_with_next=True),
    Style.ITEM: Measures(10.5, 0, 4, indent=30, hanging=22),
    Style.CLAUSE: Measures(10.5, 0, 5, indent=56, hanging=56),
    Style.ASKED_CLAUSE: Measures(10.5, 0, 2, indent=56, hanging=56, colour=ACCENT, keep_with_next=True),
    Style.SUBCLAUSE: Measures(10.5, 0, 4, indent=88, hanging=32),
    Style.NOTE: Measures(9, 0, 7, colour=GREY),
    Style.OPEN_ROW: Measures(9, 0, 7, colour=RED),
    Style.CONTENTS: Measures(10.5, 0, 3),
    Style.SUBCONTENTS: Measures(10, 0, 2, indent=16, colour=GREY),
    Style.REFERENCE: Measures(9, 0, 1, indent=72, hanging=72),
    CELL: Measures(9.5),
    RUNNING: Measures(8.5, colour=GREY),
}


def measures(smallest_type: float) -> dict[str, Measures]:
    return {name: one._replace(size=max(one.size, smallest_type)) for name, one in _MEASURES.items()}


def pieces(blocks: Iterable[Block]) -> Iterator[Paragraph | Line]:
    """Each paragraph and each line of a table. A piece is named by its place in this order."""
    for block in blocks:
        yield from block.lines if isinstance(block, Table) else (block,)


class Laid(NamedTuple):
    blocks: list[Block]
    sections: dict[str, range]  # the pieces of each


def laid_out(proposal: Proposal) -> Laid:
    """All that follows the cover: contents, sections and the cross-reference."""
    outline = list(_outline(proposal.sections))
    indexed = any(piece.answers for chapter in proposal.sections for piece in pieces(chapter.blocks))
    body: list[Block] = []
    references: dict[tuple[str, str], tuple[Mention, int]] = {}
    sections, entries = {}, []
    at = 1 + len(outline) + indexed
    for chapter, style in outline:
        new_page = chapter.new_page or (not body and len(outline) > FEW_SECTIONS)
        blocks = (Paragraph(text=chapter.title, style=style, new_page=new_page), *chapter.blocks)
        held = list(pieces(blocks))
        entries.append(Paragraph(text=chapter.title, style=_ENTRIES[style], page_of=at))
        for number, piece in enumerate(held, at):
            for one in piece.answers:  # a clause of several sentences is listed once, where its answer starts
                references.setdefault((chapter.key, one.ref or one.wording), (one, number))
        if chapter.key:
            sections[chapter.key] = range(at, at + len(held))
        body += blocks
        at += len(held)
    if indexed:
        entries.append(Paragraph(text=CROSS_REFERENCE, style=Style.CONTENTS, page_of=at))
        body.append(Paragraph(text=CROSS_REFERENCE, style=Style.HEADING, new_page=True))
        body += [
            Paragraph(text=_opening(one.wording, proposal), style=Style.REFERENCE, label=one.ref, page_of=number)
            for one, number in references.values()
        ]
    return Laid([Paragraph(text=CONTENTS, style=Style.HEADING), *entries, *body], sections)


def _outline(chapters: Iterable[Chapter]) -> Iterator[tuple[Chapter, Style]]:
    """A section stands under the one whose number it extends, or under the name of the sheet that it is from."""
    above = ""
    for chapter in chapters:
        sheet, _, title = chapter.title.partition(" › ")
        if title:
            if sheet != above:
                yield Chapter(key="", title=sheet, blocks=()), Style.HEADING
            above = sheet
            yield chapter.model_copy(update={"title": title}), Style.SUBHEADING
        elif _extends(chapter.title, above):
            yield chapter, Style.SUBHEADING
        else:
            above = chapter.title
            yield chapter, Style.HEADING


def _extends(title: str, above: str) -> bool:
    if part := _PART.match(above):
        return bool(re.match(rf"(?i){re.escape(part[0])}\b|{re.escape(part[1])}\.\d", title))
    number = number_of(above)
    return bool(number) and f"{number_of(title)}.".startswith(f"{number}.")


def is_right_to_left(text: str) -> bool:
    """By its first letter, as Unicode has it."""
    if text.isascii():
        return False
    return next((way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")), "L") != "L"


def running_foot(proposal: Proposal) -> str:
    return shorten("  ·  ".join(filter(None, (proposal.firm, proposal.reference, proposal.particulars["volume"]))), 70)


def _opening(wording: str, proposal: Proposal) -> str:
    """As much as fits on a line."""
    return shorten(wording, int(700 / max(proposal.rules.smallest_type, _MEASURES[Style.REFERENCE].size)))
