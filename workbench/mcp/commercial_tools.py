"""Tools for the open part of the commercial side. No rate, margin, past price or resourcing is within their reach."""

from decimal import Decimal

from pydantic import Field

from workbench.agents.boundaries import Reach
from workbench.api.outside import OutsideAgent
from workbench.commercial.contract.register import RegisterRisk
from workbench.commercial.estimating.reconciling import Estimate, Standing
from workbench.commercial.knowledge.rows import Pattern
from workbench.commercial.packages import Task
from workbench.commercial.planning.schedule import Plan
from workbench.commercial.pricing.price import Quote
from workbench.commercial.research import Research
from workbench.errors import NotFound
from workbench.mcp.tool import BidName, Limit, Offset, One, Page, Reply, Tool, View, page


class Package(View):
    id: str
    name: str
    tasks: tuple[Task, ...]
    standing: Standing
    low: Decimal
    days: Decimal
    high: Decimal
    explanation: tuple[str, ...]


class QuotePage(Reply):
    total: int = Field(description="Of its lines.")
    next_offset: int | None = None
    data: Quote


class Risk(View):
    id: str
    title: str
    stance: str = Field(description="How it stands against the playbook.")
    matters: bool = Field(description="Whether a person must decide it before the bid goes out.")
    tender_text: list[str]
    exception: str = Field(description="The playbook's wording.")
    ruling: str | None = None


def comparable_deals(agent: OutsideAgent, bid: BidName = None) -> One[Research]:
    """Past deals like this one, with their effort and why each was won or lost, and what is known of the client."""
    return One(data=agent.bid(bid).research())


def list_patterns(agent: OutsideAgent, offset: Offset = 0, limit: Limit = 50) -> Page[Pattern]:
    """The firm's architecture patterns, and when to use each."""
    return page(agent.knowledge.rows("patterns"), offset, limit, lambda pattern: pattern)


def list_estimates(agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 50) -> Page[Package]:
    """The work packages with their tasks, their effort in days, and whether their two estimates agree."""
    return page(agent.bid(bid).estimates.all(), offset, limit, _package)


def get_plan(agent: OutsideAgent, bid: BidName = None) -> One[Plan]:
    """The work on a calendar, its milestones and the team's size. It does not say who is free."""
    if (plan := agent.bid(bid).plan.get()) is None:
        raise NotFound("The bid has no plan yet. A person must give it work packages and a start date.")
    return One(data=plan)


def get_quote(agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 100) -> QuotePage:
    """What the buyer is quoted: the totals, and a page of the lines. It has no cost, margin or discount."""
    quote = agent.bid(bid).price.quote()
    lines = page(quote.lines, offset, limit, lambda line: line)
    shown = quote.model_copy(update={"lines": tuple(lines.data)})
    return QuotePage(total=lines.total, next_offset=lines.next_offset, data=shown)


def list_risks(agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 25) -> Page[Risk]:
    """The contract's terms against the firm's playbook, with up to three clauses each and any person's ruling."""
    return page(agent.bid(bid).risks.all(), offset, limit, _risk)


def _package(estimate: Estimate) -> Package:
    return Package.of(estimate, id=estimate.package.id, name=estimate.package.name, tasks=estimate.package.tasks)


def _risk(risk: RegisterRisk) -> Risk:
    clauses = [clause.text for clause in risk.clauses[:3]]
    return Risk.of(risk, tender_text=clauses, ruling=str(risk.ruling) if risk.ruling else None)


TOOLS = (
    Tool(Reach.DEALS, comparable_deals),
    Tool(Reach.PATTERNS, list_patterns),
    Tool(Reach.ESTIMATES, list_estimates),
    Tool(Reach.PLAN, get_plan),
    Tool(Reach.QUOTE, get_quote),
    Tool(Reach.CONTRACT, list_risks),
)
