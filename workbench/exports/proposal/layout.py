"""What both formats share: the order of a proposal's pieces, and the measures of each style."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from workbench.exports.proposal.content import Block, Line, Paragraph, Proposal, Style, Table
from workbench.tender.brief.passages import shorten

MARGIN = 72  # points, as every measure here
CELL_PADDING = (5, 3)
INK, GREY, ACCENT, TINT, RULE, RED = "1C2530", "556270", "17456B", "EEF3F8", "C9D3DE", "B3261E"
CELL, RUNNING = "Table Text", "footer"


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
        return len(label) * self.size * 0.6 > self.hanging


_MEASURES = {
    Style.HEADING: Measures(15, 20, 8, colour=ACCENT, bold=True, keep_with_next=True),
    Style.SUBHEADING: Measures(11.5, 10, 4, colour=ACCENT, bold=True, keep_with_next=True),
    Style.BODY: Measures(10.5, 0, 7),
    Style.QUESTION: Measures(10, 0, 6, indent=10, colour=ACCENT, keep_with_next=True),
    Style.ITEM: Measures(10.5, 0, 4, indent=28, hanging=20),
    Style.CLAUSE: Measures(10.5, 0, 5, indent=58, hanging=58),
    Style.NOTE: Measures(9, 0, 7, colour=GREY),
    Style.CONTENTS: Measures(10.5, 0, 5),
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
    indexed = any(piece.answers for chapter in proposal.sections for piece in pieces(chapter.blocks))
    body: list[Block] = []
    sections, entries, references = {}, [], []
    at = 1 + len(proposal.sections) + indexed
    for chapter in proposal.sections:
        blocks = (Paragraph(text=chapter.title, style=Style.HEADING, new_page=not body), *chapter.blocks)
        held = list(pieces(blocks))
        entries.append(Paragraph(text=chapter.title, style=Style.CONTENTS, page_of=at))
        references += [
            Paragraph(text=_opening(one.wording, proposal), style=Style.REFERENCE, label=one.ref or "–", page_of=number)
            for number, piece in enumerate(held, at)
            for one in piece.answers
        ]
        sections[chapter.key] = range(at, at := at + len(held))
        body += blocks
    if indexed:
        title = "Where each requirement is answered"
        entries.append(Paragraph(text=title, style=Style.CONTENTS, page_of=at))
        body += [Paragraph(text=title, style=Style.HEADING, new_page=True), *references]
    return Laid([Paragraph(text="Contents", style=Style.HEADING), *entries, *body], sections)


def is_right_to_left(text: str) -> bool:
    """By its first letter, as Unicode has it."""
    if text.isascii():
        return False
    return next((way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")), "L") != "L"


def running_foot(proposal: Proposal) -> str:
    return shorten("  ·  ".join(filter(None, (proposal.firm, proposal.reference, proposal.particulars["volume"]))), 70)


def _opening(wording: str, proposal: Proposal) -> str:
    """As much as fits on a line."""
    return shorten(wording, int(660 / max(proposal.rules.smallest_type, _MEASURES[Style.REFERENCE].size)))
