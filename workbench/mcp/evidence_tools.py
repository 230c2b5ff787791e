"""Tools for the evidence library."""

from datetime import date
from typing import Annotated

from pydantic import Field

from workbench.agents.boundaries import Reach
from workbench.api.outside import OutsideAgent
from workbench.library.evidence import EvidenceType
from workbench.library.shelf import State
from workbench.mcp.tool import Limit, Name, Offset, One, Page, Query, Tool, View, page

Short = Annotated[str, Field(max_length=300)]


class Record(View):
    id: str = Field(description="Cite it in a draft as [evidence:ID].")
    title: str
    claim: str
    type: EvidenceType
    state: State = Field(description="Only an approved record proves anything.")
    author: str | None = None
    expiry: date | None = None
    expires_on: date | None = Field(None, description="As its approval states it.")
    review_due: date | None = None


class Found(View):
    record: Record
    quote: str


class Excerpt(View):
    heading: str
    text: str


def list_evidence(
    agent: OutsideAgent, state: State | None = None, offset: Offset = 0, limit: Limit = 50
) -> Page[Record]:
    """The records of the firm's library, which all bids share."""
    return page([one for one in agent.library.records() if state in (None, one.state)], offset, limit, Record.of)


def search_evidence(agent: OutsideAgent, query: Query, offset: Offset = 0, limit: Limit = 10) -> Page[Found]:
    """Search the library by words and meaning. Gives up to 50 records, best first, each with its best passage."""
    hits = agent.library.search(query)
    records = {record.id: record for record in agent.library.records()}
    return page(hits, offset, limit, lambda hit: Found(record=Record.of(records[hit.evidence_id]), quote=hit.quote))


def read_evidence(
    agent: OutsideAgent,
    record: Annotated[Name, Field(description="The record's id.")],
    offset: Offset = 0,
    limit: Limit = 50,
) -> Page[Excerpt]:
    """The passages of one record. A claim must be borne out by one of them."""
    return page(agent.library.card(record).passages, offset, limit, Excerpt.of)


def propose_evidence(
    agent: OutsideAgent,
    claim: Annotated[str, Field(min_length=1, max_length=1_000, description="One sentence: what is true today.")],
    source: Annotated[
        str, Field(min_length=1, max_length=500, description="Where a reviewer can check it. It is never opened.")
    ],
    title: Short = "",
    text: Annotated[str, Field(max_length=50_000, description="The words that bear the claim out, as Markdown.")] = "",
    issuer: Short = "",
    issued: date | None = None,
    expiry: date | None = None,
) -> One[Record]:
    """Add a record to the library, from text. It is marked as an agent's, and is no proof until a person approves it.

    Search first, and propose only what a source says. It cannot change a record that exists.
    """
    given = {"title": title, "text": text, "issuer": issuer, "issued": issued, "expiry": expiry}
    stated = {name: value for name, value in given.items() if value}
    return One(data=Record.of(agent.propose_evidence(claim=claim, source=source, **stated)))


TOOLS = (
    Tool(Reach.LIBRARY, list_evidence),
    Tool(Reach.LIBRARY, search_evidence),
    Tool(Reach.LIBRARY, read_evidence),
    Tool(Reach.PROPOSE_EVIDENCE, propose_evidence, writes=True),
)
