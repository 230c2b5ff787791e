"""A proposal as values: all that its Word file and its PDF say, and nothing else."""

import datetime
from enum import StrEnum
from typing import Literal

from workbench.phrases import long_date
from workbench.response.deliverables.board import Volume
from workbench.values import Frozen


class Style(StrEnum):
    """Each value is the name of a style in Word."""

    HEADING = "heading 1"
    SUBHEADING = "heading 2"
    MINOR_HEADING = "heading 3"
    BODY = "Body Text"
    QUESTION = "Requirement"
    ITEM = "List Item"
    CLAUSE = "Clause"
    ASKED_CLAUSE = "Clause Requirement"
    SUBCLAUSE = "Clause Item"
    NOTE = "Note"
    OPEN_ROW = "Open Row"
    CONTENTS = "toc 1"
    SUBCONTENTS = "toc 2"
    REFERENCE = "Cross-reference"


class Mention(Frozen):
    """A requirement, as the cross-reference lists it."""

    ref: str
    wording: str


class Paragraph(Frozen):
    text: str
    style: Style = Style.BODY
    label: str = ""  # a bullet or a number that hangs to its left
    answers: tuple[Mention, ...] = ()
    page_of: int | None = None  # it ends in the page number of this piece of the document
    new_page: bool = False

    @property
    def leads_in(self) -> bool:
        return self.text.endswith(":") and self.page_of is None


class Column(Frozen):
    heading: str
    share: int  # of the table's width
    figures: bool = False


class Line(Frozen):
    cells: tuple[str, ...]
    total: bool = False
    answers: tuple[Mention, ...] = ()


class Table(Frozen):
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]


Block = Paragraph | Table


class Chapter(Frozen):
    key: str  # the section's
    title: str
    blocks: tuple[Block, ...]
    new_page: bool = False


class PageSize(StrEnum):
    A4 = "A4"
    LETTER = "Letter"

    @property
    def points(self) -> tuple[float, float]:
        return (595.3, 841.9) if self is PageSize.A4 else (612, 792)


class PageRules(Frozen):
    """What the tender says of the page, if anything."""

    size: PageSize | None = None
    smallest_type: float = 0  # in points
    answers_apart: bool = False  # each scored answer starts a new page


class CoverLine(Frozen):
    label: str  # what stands before a tab
    text: str
    size: float
    bold: bool
    colour: str
    align: Literal["left", "center", "right"]


class Brand(Frozen):
    """The firm's look, as far as a PDF takes it. Measures are in points, and colours in hexadecimal."""

    accent: str
    logo: bytes = b""  # a PNG
    font: str = ""
    heading_font: str = ""
    page: tuple[float, float] | None = None
    margins: tuple[float, float, float, float] | None = None  # top, right, bottom and left
    cover: tuple[CoverLine, ...] = ()
    header: str = ""
    footer: str = ""


class Proposal(Frozen):
    title: str
    firm: str  # empty in an anonymous volume
    client: str = ""
    reference: str = ""
    date: datetime.date
    volume: Volume = Volume.TECHNICAL
    anonymous: bool = False
    mark: str = ""  # heads every page of a draft
    rules: PageRules = PageRules()
    brand: Brand | None = None
    sections: tuple[Chapter, ...] = ()

    @property
    def particulars(self) -> dict[str, str]:
        """What a cover says, by the names that a template uses."""
        return {
            "title": self.title,
            "volume": "Price proposal" if self.volume is Volume.PRICE else "Technical proposal",
            "client": self.client,
            "firm": self.firm,
            "reference": self.reference,
            "date": long_date(self.date),
        }


class Span(Frozen):
    """The pages that a section stands on. The cover is page 1."""

    first: int
    last: int

    @property
    def pages(self) -> int:
        return self.last - self.first + 1
