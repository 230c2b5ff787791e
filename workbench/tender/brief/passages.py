"""A document as sentences that know their heading, clause and table row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from workbench.documents.blocks import Block, BlockKind, Document, Place
from workbench.language.sentences import sentences
from workbench.phrases import shorten
from workbench.resources import reference
from workbench.tender.brief.items import Source
from workbench.tender.prose.cues import vocabulary, words_of
from workbench.tender.prose.headings import is_contents_line, is_question_number, split_number
from workbench.tender.rows import Row

NAMES = {name: words.split() for name, words in reference("brief_names").items()}
_COMMON = frozenset(NAMES["common"])
_NAMED_CLAUSE = re.compile(
    r"(?:(?:sec\.?|section|article|clause) |(?=\d\d? ))((?:[A-Z]\.?)?\d+(?:\.\d+)*)[.:]?(?: |$)", re.IGNORECASE
)
_QUESTION = re.compile(r"(?:question|q) ?\d", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_LONGEST_LIST = 100
_DOTTED = re.compile(r"[A-Z]{0,3}[.-]?\d+(?:\.\d+)+|[A-Z][.-]\d+")


@dataclass(eq=False, repr=False)
class TableRow:
    table: int
    above: "TableRow | None"
    header: "TableRow | None"  # the table's first row
    cells: dict[int, list["Passage"]] = field(default_factory=dict)

    def text(self, column: int) -> str:
        return " ".join(passage.text for passage in self.cells.get(column, ()))

    @cached_property
    def texts(self) -> dict[int, str]:
        return {column: self.text(column) for column in self.cells}


@dataclass(eq=False, repr=False)
class Passage:
    """A sentence, or a line that stands alone."""

    document: Document
    index: int
    start: int
    text: str
    heading: "Passage | None"  # for a heading, the one above it in rank
    ref: str
    previous: "Passage | None"
    row: TableRow | None = None
    column: int = 0
    following: "Passage | None" = None
    subject: str = ""  # what "it" stands for, where a question has said so

    @property
    def block(self) -> Block:
        return self.document.blocks[self.index]

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @cached_property
    def cues(self) -> set[str]:
        return vocabulary("brief").names_in(self.words)

    @property
    def has_digit(self) -> bool:
        return _DIGIT.search(self.text) is not None

    @property
    def opens_a_question(self) -> bool:
        line = f"{self.block.label} {self.text}".strip()
        return bool(_QUESTION.match(line)) or is_question_number(split_number(line)[0])

    @property
    def title(self) -> str:
        """The heading that it stands under."""
        return without_number(self.heading.text) if self.heading else ""

    def under(self, cue: str) -> bool:
        """Whether one of the two nearest headings has this cue."""
        headings = (self.heading, self.heading and self.heading.heading)
        return any(cue in heading.cues for heading in headings if heading)

    def part(self, start: int, end: int | None = None) -> "Passage":
        return replace(self, start=self.start + start, text=self.text[start:end].rstrip())

    def holds(self, place: Place) -> bool:
        return place.block == self.index and place.start < self.start + len(self.text) and place.end > self.start

    def source(self) -> Source:
        place = self.document.place(self.index, self.start, self.start + len(self.text))
        return Source(file=self.document.name, place=place, quote=self.text)


def read_passages(document: Document) -> list[Passage]:
    passages: list[Passage] = []
    headings: list[Passage] = []
    rows: dict[tuple[int, int], TableRow] = {}
    last_rows: dict[int, TableRow] = {}
    ref = ""
    for index, block in enumerate(document.blocks):
        if is_contents_line(block):
            continue
        is_heading = block.kind is BlockKind.HEADING and not block.cell
        while is_heading and headings and headings[-1].block.level >= block.level:
            headings.pop()
        ref = clause_number(block) or ref
        row = _table_row(block, rows, last_rows)
        for start, end in [(0, len(block.text))] if is_heading else sentences(block.text):
            previous = passages[-1] if passages else None
            heading = headings[-1] if headings else None
            passage = Passage(document, index, start, block.text[start:end], heading, ref, previous, row)
            if previous:
                previous.following = passage
            if row and block.cell:
                passage.column = block.cell.column
                row.cells.setdefault(passage.column, []).append(passage)
            passages.append(passage)
        if is_heading:
            headings.append(passages[-1])
    return passages


def _table_row(block: Block, rows: dict[tuple[int, int], TableRow], last: dict[int, TableRow]) -> TableRow | None:
    if not block.cell:
        return None
    table, number, _ = block.cell
    if (table, number) not in rows:
        above = last.get(table)
        rows[table, number] = last[table] = TableRow(table, above, above and (above.header or above))
    return rows[table, number]


def listed_after(lead_in: Passage) -> Iterator[Passage]:
    """The first sentence of each top item of the list, or of each row of the table, that follows."""
    first = passage = lead_in.following
    for _ in range(_LONGEST_LIST):
        if not passage or not first:
            return
        if first.row and first.row is not lead_in.row:
            if not passage.row or passage.row.table != first.row.table:
                return
            named = next((cell[0] for cell in passage.row.cells.values() if len(cell[0].text) > 4), None)
            if passage.row.header and passage is named:
                yield passage
        elif passage.block.kind is not BlockKind.ITEM or passage.block.level < first.block.level:
            return
        elif not passage.start and passage.block.level == first.block.level:
            yield passage
        passage = passage.following


def question_name(passage: Passage) -> str:
    """What a line such as "Weight 40%" or "Maximum 500 words" belongs to: its question, or else its heading."""
    earlier: Passage | None = passage
    for _ in range(_LONGEST_LIST):
        if not earlier or earlier is passage.heading or earlier.row is not passage.row:
            break
        if earlier.opens_a_question:
            return shorten(f"{earlier.block.label} {earlier.text}", 70)
        earlier = earlier.previous
    if passage.row:
        firsts = [cell[0].text for cell in list(passage.row.cells.values())[:2] if cell[0] is not passage]
        return shorten(" ".join(firsts), 70) or passage.title
    label = passage.block.label.strip(".")
    return f"{label} {passage.title}".strip() if label[:1].isalnum() else passage.title


def clause_number(block: Block) -> str:
    """The number of the clause that this block opens; a list item's letter or count is not one."""
    label = block.label.strip(".):( ")
    if block.kind is not BlockKind.HEADING:
        return label if _DOTTED.fullmatch(label) else ""
    named = _NAMED_CLAUSE.match(f"{block.label} {block.text}".strip())
    return named[1] if named else label if any(map(str.isdigit, label)) else ""


def without_number(heading: str) -> str:
    named = _NAMED_CLAUSE.match(heading)
    return (heading[named.end() :] if named else heading).strip(" :–—-") or heading


def cues_of(text: str) -> set[str]:
    return vocabulary("brief").names_in(words_of(text))


@lru_cache(maxsize=4096)
def telling_words(name: str) -> frozenset[str]:
    """The words that tell this name from others, in the singular."""
    return frozenset(word.removesuffix("s") or word for word in words_of(name) if word not in _COMMON)


def row_source(document: Document, row: Row) -> Source:
    return Source(file=document.name, place=row.place, quote=row.text)
