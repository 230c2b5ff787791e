"""What every reader returns: a document as blocks of text that know where they stand."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from workbench.values import Frozen


class Format(StrEnum):
    PDF = "pdf"
    WORD = "word"
    WORKBOOK = "workbook"
    MARKDOWN = "markdown"
    TEXT = "text"
    HTML = "html"


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"


class Box(NamedTuple):
    """A rectangle in points from the top left of a page as it is displayed. Pages count from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class Line(NamedTuple):
    """Where the characters `start:end` of a block's text are printed."""

    start: int
    end: int
    box: Box


class Cell(NamedTuple):
    """A position in one of the document's tables, all from 0. A merged cell stands once, at its top left."""

    table: int
    row: int
    column: int


class Block(Frozen):
    """A heading, paragraph or list item. A table cell is one or more blocks with the same `cell`."""

    kind: BlockKind = BlockKind.PARAGRAPH
    text: str  # without its label
    label: str = ""  # the clause number or bullet as printed: "3.2.1", "(a)", "•"
    level: int = 0  # depth of a heading or list item, from 1
    bold: bool = False
    ocr: bool = False
    cell: Cell | None = None
    lines: tuple[Line, ...] = ()  # in a PDF
    sheet: str | None = None  # in a workbook
    address: str | None = None  # in a workbook, such as "B12"
    line: int | None = None  # in a text file, from 1

    @property
    def page(self) -> int | None:
        return self.lines[0].box.page if self.lines else None


class Place(Frozen):
    """Where some words stand in a document: enough to cite them and to highlight them."""

    block: int
    start: int
    end: int
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    sheet: str | None = None
    address: str | None = None
    line: int | None = None
    ocr: bool = False

    def overlaps(self, other: "Place") -> bool:
        return self.block == other.block and self.start < other.end and other.start < self.end

    def __str__(self) -> str:
        if self.page:
            return f"page {self.page}"
        if self.address:
            return f"{self.sheet}!{self.address}" if self.sheet else self.address
        return f"line {self.line}" if self.line else f"paragraph {self.block + 1}"


class Document(Frozen):
    """A file's visible text in reading order, without running headers, watermarks or struck text."""

    name: str
    format: Format
    blocks: tuple[Block, ...]
    pages: int = 0
    notes: tuple[str, ...] = ()  # what was skipped or read by OCR, in words for the user

    def row_of(self, index: int) -> object:
        """The same for all the blocks of one row of a table, and different for every other block."""
        cell = self.blocks[index].cell
        return cell[:2] if cell else index

    def rows(self) -> Iterator[list[tuple[int, Block]]]:
        """Each block with its index: those of a table's row together, and every other alone."""
        for _, row in groupby(range(len(self.blocks)), self.row_of):
            yield [(index, self.blocks[index]) for index in row]

    def place(self, index: int, start: int = 0, end: int | None = None) -> Place:
        """The place of the characters `start:end` of one block; by default, all of it."""
        block = self.blocks[index]
        end = len(block.text) if end is None else end
        boxes = tuple(line.box for line in block.lines if line.start < end and line.end > start)
        return Place(
            block=index,
            start=start,
            end=end,
            page=boxes[0].page if boxes else block.page,
            boxes=boxes,
            sheet=block.sheet,
            address=block.address,
            line=block.line,
            ocr=block.ocr,
        )
