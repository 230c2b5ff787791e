"""What an outside agent can reach in each role. Nothing here opens restricted data, or signs."""

from enum import StrEnum, auto

from workbench.agents.runs import Agent
from workbench.decisions.entries import Role
from workbench.response.builds.draft import Heading, SectionKind

ANALYST = "analyst"


class Reach(StrEnum):
    BIDS = auto()  # their names and dates
    PACK = auto()
    ROWS = auto()  # in the buyer's words
    STANDINGS = auto()  # each row's status and evidence
    LIBRARY = auto()
    SECTIONS = auto()  # what is written
    BRIEFS = auto()  # what its writers were given, and what they assumed and asked
    FACTS = auto()
    GATE = auto()
    QUERIES = auto()
    SQL = auto()
    DELIVERABLES = auto()
    DEALS = auto()  # without their prices
    PATTERNS = auto()
    ESTIMATES = auto()
    PLAN = auto()  # dates and team size, and not who is free
    QUOTE = auto()  # what the buyer is quoted, wherever it is said
    CONTRACT = auto()
    PROPOSE_EVIDENCE = auto()
    SUBMIT_DRAFTS = auto()
    REQUEST_CHANGES = auto()


_MATCHES = {Reach.ROWS, Reach.STANDINGS, Reach.LIBRARY}
_READS_THE_BUILD = _MATCHES | {Reach.PACK, Reach.SECTIONS, Reach.FACTS, Reach.GATE, Reach.QUOTE}
_DRAFTS = _MATCHES | {Reach.SECTIONS, Reach.BRIEFS, Reach.FACTS, Reach.SUBMIT_DRAFTS, Reach.REQUEST_CHANGES}

_REACHES: dict[str, set[Reach]] = {
    ANALYST: set(Reach),
    Agent.CHAIR: _READS_THE_BUILD | {Reach.BRIEFS, Reach.QUERIES, Reach.SQL, Reach.DELIVERABLES},
    Agent.SCOPER: {Reach.PACK, Reach.ROWS},
    Agent.MATCHER: _MATCHES,
    Agent.CLERK: _MATCHES | {Reach.PROPOSE_EVIDENCE},
    Agent.RESEARCHER: {Reach.PACK, Reach.DEALS},
    Agent.DRAFTER: _DRAFTS | {Reach.PACK},
    Agent.ARCHITECT: _DRAFTS | {Reach.PATTERNS},
    Agent.PLANNER: _DRAFTS | {Reach.ESTIMATES, Reach.PLAN},
    Agent.ESTIMATOR: {Reach.ROWS, Reach.ESTIMATES, Reach.DEALS},
    Agent.PRICER: _DRAFTS | {Reach.ESTIMATES, Reach.QUOTE},
    Agent.RISK: {Reach.PACK, Reach.ROWS, Reach.CONTRACT},
    Agent.COMPLIANCE_REVIEWER: {Reach.ROWS, Reach.STANDINGS, Reach.SECTIONS, Reach.QUERIES, Reach.DELIVERABLES},
    Agent.CRITIC: _READS_THE_BUILD,
    Agent.ARBITER: _READS_THE_BUILD,
}
BOUNDARIES = {str(role): frozenset(reaches | {Reach.BIDS}) for role, reaches in _REACHES.items()}


def may_write(role: str, section: Heading) -> bool:
    if Reach.SUBMIT_DRAFTS not in BOUNDARIES[role] or section.kind is SectionKind.SUMMARY:
        return False
    if role == Agent.PRICER:
        return section.part is Role.COMMERCIAL or section.kind is SectionKind.PRICE
    if section.kind is SectionKind.PRICE:
        return False
    if role == Agent.PLANNER:
        return section.part is Role.DELIVERY
    return role != Agent.ARCHITECT or section.part is not Role.COMMERCIAL


def may_read(role: str, section: Heading) -> bool:
    """The summary and the commercial sections may state the price. The compliance reviewer must see every answer."""
    if Reach.QUOTE in BOUNDARIES[role] or role == Agent.COMPLIANCE_REVIEWER or may_write(role, section):
        return Reach.SECTIONS in BOUNDARIES[role]
    priced = section.kind in (SectionKind.PRICE, SectionKind.SUMMARY) or section.part is Role.COMMERCIAL
    return Reach.SECTIONS in BOUNDARIES[role] and not priced
