"""Tools for where a bid stands: its status, the gate, what is to be handed in, and queries."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from workbench.agents.boundaries import Reach
from workbench.api.outside import OutsideAgent
from workbench.checks.findings import Outcome, Severity
from workbench.checks.readiness import BidStatus
from workbench.mcp.tool import BidName, Limit, Offset, One, Page, Tool, View, page
from workbench.response.deliverables.board import State

if TYPE_CHECKING:
    import polars as pl

MOST_BLOCKERS = 25

Table = Page[dict[str, Any]]


class Finding(View):
    id: str
    check: str
    severity: Severity
    blocks: bool
    subject: str
    message: str
    owner: str
    next_action: str
    rows: tuple[str, ...]
    waived_by: str | None = None


class Checked(Page[Finding]):
    outcome: Outcome
    by_check: dict[str, int] = Field(description="How many findings each check has, before any filter.")


class Deliverable(View):
    id: str
    title: str
    asks: str
    owner: str
    state: State
    faults: tuple[str, ...]


def bid_status(agent: OutsideAgent, bid: BidName = None) -> One[BidStatus]:
    """Coverage, readiness out of 100 with its parts, days left, and the first 25 blockers. `run_checks` has all."""
    status = agent.bid(bid).status()
    return One(data=status.model_copy(update={"blockers": status.blockers[:MOST_BLOCKERS]}))


def run_checks(
    agent: OutsideAgent,
    bid: BidName = None,
    check: Annotated[str | None, Field(max_length=100, description="Only this check's, as in `by_check`.")] = None,
    blocking_only: bool = False,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Checked:
    """Run the gate on the bid as it now stands, and list its findings. Only a fix or a person clears one."""
    report = agent.bid(bid).check()
    found = [one for one in (report.blockers if blocking_only else report.findings) if check in (None, one.check)]
    counts = Counter(one.check for one in report.findings)
    return Checked(**dict(page(found, offset, limit, Finding.of)), outcome=report.outcome, by_check=counts)


def list_deliverables(
    agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 100
) -> Page[Deliverable]:
    """What the buyer wants handed in, and whether each item has a fit file."""
    return page(agent.bid(bid).deliverables.all(), offset, limit, Deliverable.of)


def run_query(
    agent: OutsideAgent,
    name: Literal["coverage", "readiness", "open_rows", "evidence_use", "trend", "recent_runs"],
    bid: BidName = None,
    offset: Offset = 0,
    limit: Limit = 100,
) -> Table:
    """A named question about one bid.

    coverage: rows by section and status. readiness: the parts of the score. open_rows: who must do what.
    evidence_use: each record and the rows that rest on it. trend: readiness over time. recent_runs: what agents did.
    """
    return _table(agent.bid(bid).query(name), offset, limit)


def run_sql(
    agent: OutsideAgent,
    query: Annotated[str, Field(min_length=1, max_length=20_000, description="One DuckDB SELECT.")],
    offset: Offset = 0,
    limit: Limit = 100,
) -> Table:
    """Read-only SQL over the public views, such as requirements, sections and evidence. SHOW TABLES lists them.

    `DESCRIBE requirements` lists a view's columns. It can open no file, and is stopped after 20 seconds.
    """
    return _table(agent.sql(query), offset, limit)


def _table(frame: "pl.DataFrame", offset: int, limit: int) -> Table:
    return page(range(frame.height), offset, limit, lambda at: frame.row(at, named=True))


TOOLS = (
    Tool(Reach.GATE, bid_status),
    Tool(Reach.GATE, run_checks),
    Tool(Reach.DELIVERABLES, list_deliverables),
    Tool(Reach.QUERIES, run_query),
    Tool(Reach.SQL, run_sql),
)
