"""A file page by page, with the text that produced no row set apart so that a person can check it for misses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.documents.blocks import BlockKind, Document, Place
from workbench.language.sentences import sentences
from workbench.store.database import Database
from workbench.tender.listing import FileState, document_of, file_named, listed_files, rows_read
from workbench.tender.prose.cues import vocabulary, words_of
from workbench.tender.register import RowState, pack_rows
from workbench.tender.rows import Row
from workbench.values import Frozen

LINES_A_PAGE = 25
_FEWEST_WORDS = 2


class Stretch(Frozen):
    """A sentence, or as much of one as no row holds."""

    text: str
    place: Place
    demanding: bool  # it has a word such as "must", so it is the likelier miss


class Leaf(Frozen):
    """A page of a PDF, or a screenful of any other file."""

    number: int
    title: str
    blocks: tuple[int, ...]
    rows: tuple[Place, ...]
    left_out: tuple[Stretch, ...]


def file_and_rows(db: Database, bid: str, name: str) -> tuple[Document, list[Row]]:
    """A file and the rows that it produced, whatever has become of them."""
    file = file_named(listed_files(db, bid), name)
    rows = [row.as_row() for row in pack_rows(db, bid) if row.file == file.name and row.state is not RowState.UNDONE]
    if file.replaces or file.state is FileState.REPLACED:
        rows += rows_read(db, bid, file)
    return document_of(db, file), rows


def leaf_through(document: Document, rows: Sequence[Row]) -> list[Leaf]:
    by_block: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        if row.place.end:
            by_block[row.place.block].append(row)
    lead_ins = "\n".join(dict.fromkeys(row.lead_in for row in rows))
    # In a workbook a row of the register stands for its whole line: the id, the priority and the answer's cells.
    lines = {block.cell[:2] for index in by_block if (block := document.blocks[index]).address and block.cell}

    places: dict[int, list[Place]] = defaultdict(list)
    left_out: dict[int, list[Stretch]] = defaultdict(list)
    pages = list(_pages(document))
    page_of = {index: number for number, (_, blocks) in enumerate(pages, 1) for index in blocks}
    last = ""  # a row can run on into the blocks after its own
    for index, block in enumerate(document.blocks):
        own = by_block.get(index, [])
        for row in own:
            for number in {box.page for box in row.place.boxes} or {page_of.get(index, 1)}:
                places[number].append(row.place)
        last = " ".join(row.text for row in own) or last
        if block.kind is not BlockKind.HEADING and not (block.cell and block.cell[:2] in lines):
            for stretch in _left_out(document, index, own, (last, lead_ins)):
                left_out[stretch.place.page or page_of.get(index, 1)].append(stretch)
    return [
        Leaf(number=number, title=title, blocks=blocks, rows=tuple(places[number]), left_out=tuple(left_out[number]))
        for number, (title, blocks) in enumerate(pages, 1)
    ]


def _left_out(document: Document, index: int, rows: Sequence[Row], held: Sequence[str]) -> Iterator[Stretch]:
    text = document.blocks[index].text
    for start, end in sentences(text):
        for row in sorted(rows, key=lambda row: row.place.start):
            if row.place.start <= start < row.place.end:
                start = row.place.end
            elif start < row.place.start < end:
                end = row.place.start
        words = words_of(shown := text[start:end].strip())
        if sum(map(str.isalpha, words)) >= _FEWEST_WORDS and not any(shown in wording for wording in held):
            demanding = "demanding" in vocabulary("intake").names_in(words)
            yield Stretch(text=shown, place=_closely(document, index, start, end), demanding=demanding)


def _closely(document: Document, index: int, start: int, end: int) -> Place:
    """A place whose boxes leave out the rest of its first and last lines, as near as counting letters can."""
    boxes = []
    for line in document.blocks[index].lines:
        if line.start < end and line.end > start:
            letter = (line.box.right - line.box.left) / max(1, line.end - line.start)
            before, after = max(0, start - line.start), max(0, line.end - end)
            boxes.append(line.box._replace(left=line.box.left + before * letter, right=line.box.right - after * letter))
    return document.place(index, start, end).model_copy(update={"boxes": tuple(boxes)})


def _pages(document: Document) -> Iterator[tuple[str, tuple[int, ...]]]:
    blocks = document.blocks
    if document.pages and any(block.page for block in blocks):
        printed: dict[int | None, list[int]] = defaultdict(list)
        for index, block in enumerate(blocks):
            printed[block.page].append(index)
        yield from ((f"Page {page}", tuple(printed[page])) for page in range(1, document.pages + 1))
        return
    for _, sheet in groupby(range(len(blocks)), key=lambda index: blocks[index].sheet):
        lines = [list(line) for _, line in groupby(sheet, key=document.row_of)]
        for first in range(0, len(lines), LINES_A_PAGE):
            indexes = tuple(index for line in lines[first : first + LINES_A_PAGE] for index in line)
            yield f"From {document.place(indexes[0])}", indexes
