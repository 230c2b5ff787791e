"""Tools for the bids, the buyer's pack and the register."""

from datetime import date
from typing import Annotated

from pydantic import Field

from workbench.agents.boundaries import Reach
from workbench.api.outside import OutsideAgent
from workbench.api.passages import PackPassage
from workbench.library.matches import MatchStatus
from workbench.mcp.tool import BidName, Limit, Name, Offset, One, Page, Query, Tool, View, page
from workbench.response.rows.standing import RegisterRow, Status
from workbench.tender.bids import Timetable
from workbench.tender.brief.items import BriefItem, Topic
from workbench.tender.listing import FileState
from workbench.tender.rows import Kind, Strength


class File(View):
    name: str
    part: str
    state: FileState
    pages: int | None = None
    rows: int
    unread: str | None = None


class Passage(View):
    file: str
    position: int = Field(description="Its offset in `read_pack`.")
    location: str
    heading: str
    tender_text: str


class Item(View):
    topic: Topic
    label: str
    tender_text: str
    day: date | None = None
    weight: float | None = None
    sources: list[str]
    question: str | None = Field(None, description="Drafted for the buyer.")


class Standing(View):
    status: Status
    reason: str
    owner: str
    next_action: str
    evidence_id: str | None = None
    accepted_by: str | None = None


class Row(View):
    id: str
    ref: str
    section: str
    tender_text: str
    kind: Kind
    strength: Strength
    needs_proof: bool
    file: str
    location: str
    standing: Standing | None = None


class Candidate(View):
    evidence_id: str
    quote: str
    status: MatchStatus
    reason: str


class RowInFull(Row):
    answer: str | None = None
    candidates: list[Candidate]


def list_bids(agent: OutsideAgent, offset: Offset = 0, limit: Limit = 50) -> Page[Timetable]:
    """The bids that you can work on, with their closing dates. A submitted bid is frozen."""
    return page(agent.bids(), offset, limit, lambda known: known)


def tender_brief(
    agent: OutsideAgent, bid: BidName = None, topic: Topic | None = None, offset: Offset = 0, limit: Limit = 100
) -> Page[Item]:
    """The tender in short: dates, knock-outs, scoring criteria, limits, what to hand in, and what is unclear."""
    brief = agent.bid(bid).pack.brief()
    return page(brief.about(topic) if topic else brief.items, offset, limit, _item)


def list_files(agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 100) -> Page[File]:
    """The buyer's files, with the part that each plays and whether it is still in force."""
    return page(agent.bid(bid).pack.files(), offset, limit, File.of)


def read_pack(
    agent: OutsideAgent,
    file: Annotated[Name, Field(description="A name from `list_files`.")],
    bid: BidName = None,
    offset: Offset = 0,
    limit: Limit = 60,
) -> Page[Passage]:
    """One of the buyer's files in reading order: each paragraph, list item or line of a table, with its location."""
    return page(agent.bid(bid).pack.passages(file), offset, limit, _passage)


def search_pack(
    agent: OutsideAgent, query: Query, bid: BidName = None, offset: Offset = 0, limit: Limit = 10
) -> Page[Passage]:
    """Search the buyer's files in force by words, best first. For what surrounds a hit, `read_pack` at its position."""
    return page(agent.bid(bid).pack.search(query), offset, limit, _passage)


def list_rows(
    agent: OutsideAgent,
    bid: BidName = None,
    status: Status | None = None,
    kind: Kind | None = None,
    strength: Strength | None = None,
    section: Annotated[str, Field(max_length=500, description="Part of the buyer's heading.")] = "",
    words: Annotated[str, Field(max_length=500, description="Each must be in the row's wording or reference.")] = "",
    offset: Offset = 0,
    limit: Limit = 50,
) -> Page[Row]:
    """The register: each thing to do or prove, in the buyer's words and order. A row must pass every filter given."""
    if status:
        agent.require(Reach.STANDINGS, "see the status of rows")
    found = agent.bid(bid).rows.find(status=status, kind=kind, strength=strength, section=section, words=words)
    return page(found, offset, limit, lambda row: Row.of(row, **_about(agent, row)))


def get_row(
    agent: OutsideAgent,
    row: Annotated[Name, Field(description="Its id, such as R12, or the buyer's reference.")],
    bid: BidName = None,
) -> One[RowInFull]:
    """One row with, as far as your role may see them, its written answer and the evidence that might prove it."""
    rows = agent.bid(bid).rows
    found = rows.get(row)
    candidates = list(map(Candidate.of, rows.candidates(found.id))) if Reach.LIBRARY in agent.reaches else []
    return One(data=RowInFull.of(found, **_about(agent, found), answer=agent.answer(found, bid), candidates=candidates))


def _about(agent: OutsideAgent, row: RegisterRow) -> dict[str, object]:
    return {"tender_text": row.wording, "standing": Standing.of(row) if Reach.STANDINGS in agent.reaches else None}


def _passage(passage: PackPassage) -> Passage:
    return Passage.of(passage, tender_text=passage.text)


def _item(item: BriefItem) -> Item:
    sources = [source.where for source in item.sources[:5]]
    return Item.of(item, tender_text=item.value, day=item.date, sources=sources)


TOOLS = (
    Tool(Reach.BIDS, list_bids),
    Tool(Reach.PACK, tender_brief),
    Tool(Reach.PACK, list_files),
    Tool(Reach.PACK, read_pack),
    Tool(Reach.PACK, search_pack),
    Tool(Reach.ROWS, list_rows),
    Tool(Reach.ROWS, get_row),
)
