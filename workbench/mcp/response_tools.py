"""Tools for the sections and the facts."""

from typing import Annotated

from pydantic import Field

from workbench.agents.boundaries import Reach
from workbench.api.outside import OutsideAgent
from workbench.checks.section_states import SectionState, Stage
from workbench.mcp.check_tools import Finding
from workbench.mcp.tool import BidName, Limit, Name, Offset, One, Page, Reply, Tool, View, page
from workbench.response.builds.draft import SectionKind
from workbench.response.builds.handed_in import Count
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.requests import RequestState
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.returns import LONGEST_TEXT, MOST_LISTED, Claim, Lines, read_return

MOST_FINDINGS = 50

SectionName = Annotated[Name, Field(description="Its key, such as q2, its title, or the id of one of its rows.")]


class Section(View):
    key: str
    title: str
    kind: SectionKind
    owner: str
    stage: Stage = Field(description="`sent_back` until what blocks its words is fixed.")
    rows: int
    accepted: int = Field(description="How many of its rows a person has accepted.")
    author: str | None = None
    open_to_your_role: bool = Field(description="Whether your role may draft it, where no person's words stand.")


class Merged(Section):
    counts: tuple[Count, ...] = Field(description="Its length against each limit.")
    notes: tuple[str, ...]
    total_findings: int
    findings: list[Finding] = Field(description=f"The first {MOST_FINDINGS}, blockers first.")


class SectionInFull(Merged):
    text: str = Field(description="Its written text, with its marks.")
    assumptions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


class BriefPage(Reply):
    total: int = Field(description="Of its requirements.")
    next_offset: int | None = None
    data: SectionBrief


class Fact(View):
    key: str = Field(description="Write [fact:KEY] in a draft in place of the value.")
    label: str
    value: str
    kind: FactKind
    owner: str
    changed_in: str | None = Field(None, description="For a derived fact, where a person changes it.")


class Request(View):
    id: str
    summary: str
    state: RequestState


def list_sections(
    agent: OutsideAgent, bid: BidName = None, stage: Stage | None = None, offset: Offset = 0, limit: Limit = 100
) -> Page[Section]:
    """The outline of the response in the buyer's order, with where each section stands."""
    found = [state for state in agent.sections(bid) if stage in (None, state.stage)]
    return page(found, offset, limit, lambda state: Section.of(state, **_listed(agent, state)))


def get_section(agent: OutsideAgent, section: SectionName, bid: BidName = None) -> One[SectionInFull]:
    """One section's written text, its length against its limits, and what the checks found in it."""
    state = agent.section(section, bid)
    origin = state.text.origin if state.text and Reach.BRIEFS in agent.reaches else None
    return One(
        data=SectionInFull.of(
            state,
            **_merged(agent, state),
            text=agent.bid(bid).sections.text(state.key),
            assumptions=origin.assumptions if origin else (),
            questions=origin.questions if origin else (),
        )
    )


def section_brief(
    agent: OutsideAgent, section: SectionName, bid: BidName = None, offset: Offset = 0, limit: Limit = 10
) -> BriefPage:
    """All that a section's writer is given: requirements, limits, the evidence that may be cited, facts, win themes.

    Read it before `submit_draft`. It is paged by requirement. Cite only evidence that is `usable`.
    """
    brief = agent.brief(section, bid)
    asked = page(brief.requirements, offset, limit, lambda requirement: requirement)
    shown = brief.for_rows([requirement.id for requirement in asked.data], with_general=offset == 0)
    return BriefPage(total=asked.total, next_offset=asked.next_offset, data=shown)


def submit_draft(
    agent: OutsideAgent,
    section: SectionName,
    draft: Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT, description="One paragraph a line.")],
    bid: BidName = None,
    rows: Annotated[
        Lines | None, Field(description="The ids of the rows that it answers. By default, the section's questions.")
    ] = None,
    claims: Annotated[
        tuple[Claim, ...], Field(max_length=MOST_LISTED, description="Citations that are not marked in the draft.")
    ] = (),
    assumptions: Annotated[Lines, Field(description="Any that it makes and that the facts do not hold.")] = (),
    questions: Annotated[Lines, Field(description="What you could not answer, for the section's owner.")] = (),
) -> One[Merged]:
    """Hand in a section's whole text under your role's name, and get back what the checks found.

    Follow each sentence on what the firm has or has done with [evidence:ID], from the section's brief. Write
    [fact:KEY] in place of a fact's value. If the stage comes back `sent_back`, fix the findings and submit again.
    Nothing reaches the buyer until a person accepts it. It never replaces a person's words or accepted ones, and the
    executive summary is always a person's.
    """
    returned = read_return(
        {"draft": draft, "rows": rows, "claims": claims, "assumptions": assumptions, "questions": questions}
    )
    state = agent.submit(section, returned, bid)
    return One(data=Merged.of(state, **_merged(agent, state)))


def list_facts(agent: OutsideAgent, bid: BidName = None, offset: Offset = 0, limit: Limit = 100) -> Page[Fact]:
    """The values that every section must agree on, such as dates, team size and assumptions."""
    return page(agent.facts(bid), offset, limit, Fact.of)


def request_fact_change(
    agent: OutsideAgent,
    fact: Annotated[Name, Field(description="Its key.")],
    value: Annotated[Name | None, Field(description="The value that it should have, or null to remove it.")],
    reason: Annotated[str, Field(min_length=1, max_length=2_000)],
    bid: BidName = None,
) -> One[Request]:
    """Ask a fact's owner to change it in this bid. The fact stays as it is until a person accepts the request."""
    return One(data=Request.of(agent.request_change(fact, value, reason, bid)))


def _listed(agent: OutsideAgent, state: SectionState) -> dict[str, object]:
    author = state.text.author if state.text else None
    return {"rows": len(state.rows), "author": author, "open_to_your_role": agent.may_write(state)}


def _merged(agent: OutsideAgent, state: SectionState) -> dict[str, object]:
    first = sorted(state.findings, key=lambda finding: not finding.blocks)[:MOST_FINDINGS]
    return _listed(agent, state) | {"total_findings": len(state.findings), "findings": list(map(Finding.of, first))}


TOOLS = (
    Tool(Reach.SECTIONS, list_sections),
    Tool(Reach.SECTIONS, get_section),
    Tool(Reach.BRIEFS, section_brief),
    Tool(Reach.SUBMIT_DRAFTS, submit_draft, writes=True),
    Tool(Reach.FACTS, list_facts),
    Tool(Reach.REQUEST_CHANGES, request_fact_change, writes=True),
)
