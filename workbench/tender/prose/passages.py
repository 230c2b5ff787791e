"""Cut a document into passages that could each be a row: sentences, list items and rows of tables."""

import re
from dataclasses import dataclass, field

from workbench.documents.blocks import Document
from workbench.language.sentences import sentences
from workbench.tender.prose.grammar import Parse, parse
from workbench.tender.prose.headings import is_caption, is_contents_line, is_heading, split_number
from workbench.tender.prose.outline import Setting, outline
from workbench.tender.prose.tables import TableRow, cell_text, is_measure, table_rows

_RUN_IN_TITLE = re.compile(r"([A-Z][^.:–—]{1,60}?)(?::| [–—-]|—) ?(?=[A-Z]\w* \w+)")
_DOTTED_BLANK = "." * 12
_PLACEHOLDER = re.compile(r"<[^<>]*>|>[^<>]*<|\[[^\[\]]*\]|[\W_]*")
_ANNOUNCING = frozenset(("following", "follows", "below"))
_LABEL_WORDS = 12
_ROW_WORDS = 40
_CELL_JOINT = " | "


@dataclass(eq=False, slots=True)
class Passage:
    text: str
    spans: list[tuple[int, int, int]]  # block, start and end; several where short cells make one row
    parse: Parse
    setting: Setting
    title: str = ""  # a run-in title of its paragraph, or the label of its table row
    lead: "Passage | None" = None  # the sentence that introduces its list or table
    previous: "Passage | None" = None  # the sentence before it in its paragraph
    number: str = ""  # of the question that its paragraph opens with, such as "Q3"
    listed: bool = False  # it opens a list item
    marked: bool = False  # its block has a bullet or a number
    is_clause: bool = False  # its block has a number such as 4.2
    is_title: bool = False
    row: TableRow | None = None
    column: str = ""
    shown: str = ""  # the words of its row in the register, where they take in other cells or the columns' names
    items: list["Passage"] = field(default_factory=list)

    @property
    def block(self) -> int:
        return self.spans[0][0]

    @property
    def ref(self) -> str:
        return (self.row and self.row.ref) or self.number or self.setting.ref

    @property
    def announces(self) -> bool:
        return self.text.endswith((":", ":-")) or not _ANNOUNCING.isdisjoint(self.parse.words)

    @property
    def is_sentence(self) -> bool:
        return any(not clause.subordinate for clause in self.parse.clauses)


def passages_of(document: Document) -> list[Passage]:
    """In reading order, without headings, header rows and lines of the contents."""
    cutter = _Cutter(document)
    rows = table_rows(document.blocks)
    found: list[Passage] = []
    for index, block in enumerate(document.blocks):
        if index in rows:
            found += cutter.table_row(rows[index])
        elif not block.cell and not is_heading(block):
            found += cutter.paragraph(index)
    for passage in found:
        if passage.lead and passage.listed:
            passage.lead.items.append(passage)
    return sorted(found, key=lambda passage: passage.spans[0])


class _Cutter:
    def __init__(self, document: Document) -> None:
        self._blocks = document.blocks
        self._settings = outline(document.blocks)
        self._leads: dict[int, Passage] = {}

    def paragraph(self, index: int) -> list[Passage]:
        block, setting = self._blocks[index], self._settings[index]
        if is_contents_line(block) or is_caption(block) or _is_placeholder(block.text):
            return []
        lead = None if setting.parent is None else self._leads.get(setting.parent)
        if lead and block.cell and not block.label and not lead.announces:
            lead = None
        found: list[Passage] = []
        title = ""
        spans, number = sentences(block.text), split_number(block.text)[0]
        for start, end in spans:
            text = block.text[start:end]
            run_in, parsed = _parse_past_title(split_number(text)[1])
            passage = Passage(text, [(index, start, end)], parsed, setting, run_in or title, lead, number=number)
            passage.is_title = not found and len(spans) > 1 and _is_title(passage)
            passage.previous = found[-1] if found and not found[-1].is_title else None
            passage.marked = bool(block.label)
            passage.is_clause = "." in block.label.strip(".")
            passage.listed = not passage.previous and bool(lead or block.label)
            title = text if passage.is_title else passage.title
            found.append(passage)
        if found:
            self._leads[index] = next((passage for passage in reversed(found) if passage.announces), found[-1])
        return [passage for passage in found if not passage.is_title]

    def table_row(self, row: TableRow) -> list[Passage]:
        """Cells of prose give a passage a sentence. Short cells say one thing between them."""
        if row.is_header:
            return []
        cells = [[passage for index in cell for passage in self.paragraph(index)] for cell in row.cells]
        for cell, column in zip(cells, row.columns, strict=True):
            for passage in cell:
                passage.row, passage.column = row, column
        terse = sum(len(passage.parse.words) for cell in cells for passage in cell) <= _ROW_WORDS
        filled = [cell for cell in cells if cell]
        if all(_is_short(cell, _ROW_WORDS if terse else _LABEL_WORDS) for cell in filled):
            return [_joined(filled)] if filled else []
        prose = [passage for cell in filled if not _is_short(cell, _LABEL_WORDS) for passage in cell]
        label = cell_text(self._blocks, row.cells[0]) if _is_short(cells[0], _LABEL_WORDS) else ""
        for passage in prose:
            passage.title = label if len(label) > 1 else passage.title  # a lone letter only counts the row
        _add_measures(prose, [cell for cell in filled if _is_short(cell, _LABEL_WORDS)])
        return prose


def _add_measures(prose: list[Passage], short: list[list[Passage]]) -> None:
    """The first sentence of a row takes each later cell, such as a target or a time, that adds to what the row says."""
    said = {word for passage in prose for word in passage.parse.words}
    for first in prose[:1]:
        for cell in short:
            adds = not said.issuperset(word for passage in cell for word in passage.parse.words)
            if adds and cell[0].block > first.block and is_measure(cell[0].column, cell[0].text):
                first.shown = _CELL_JOINT.join([first.shown or first.text, _named(cell)])
                first.spans += [span for passage in cell for span in passage.spans]


def _named(cell: list[Passage]) -> str:
    """A measure means nothing without the name of its column."""
    text, column = " ".join(passage.text for passage in cell), cell[0].column
    return f"{column}: {text}" if is_measure(column, text) else text


def _is_placeholder(text: str) -> bool:
    """Such as "[Insert name]", or a label with a dotted line to write on."""
    return bool(_PLACEHOLDER.fullmatch(text)) or (text.endswith(_DOTTED_BLANK) and not parse(text).clauses)


def _joined(cells: list[list[Passage]]) -> Passage:
    """The first cell's passage, grown to hold the whole row."""
    pieces = [passage for cell in cells for passage in cell]
    first = pieces[0]
    first.shown = _CELL_JOINT.join([" ".join(passage.text for passage in cells[0]), *map(_named, cells[1:])])
    first.text = _CELL_JOINT.join(" ".join(passage.text for passage in cell) for cell in cells)
    first.spans = [span for passage in pieces for span in passage.spans]
    first.parse = first.parse._replace(words=[word for passage in pieces for word in passage.parse.words])
    return first


def _is_short(cell: list[Passage], most_words: int) -> bool:
    words = sum(len(passage.parse.words) for passage in cell)
    speaks = any(p.is_sentence or (p.parse.order and words > 4) or p.text.endswith("?") for p in cell)
    return bool(cell) and len(cell) <= 2 and words <= most_words and not speaks


def _parse_past_title(text: str) -> tuple[str, Parse]:
    """In "Experience: Describe your work", the sentence starts after the title."""
    found = _RUN_IN_TITLE.match(text)
    title = parse(found[1]) if found else None
    if found and title and not title.clauses and not title.order:
        rest = parse(text[found.end() :])
        if rest.clauses or rest.order:
            return found[1], rest
    return "", parse(text)


def _is_title(passage: Passage) -> bool:
    """The words that open a clause and name it, as in "Late Delivery. The Supplier shall"."""
    words = [word for word in passage.text.split() if len(word) > 3]
    if passage.parse.order and not passage.text.istitle():
        return False
    capitals = all(not word[0].islower() for word in words)
    return not passage.parse.clauses and len(words) <= (8 if capitals else 2) and not passage.text.endswith("?")
