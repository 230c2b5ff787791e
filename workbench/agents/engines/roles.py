"""The roles that a model can sit behind: each one's usual model, its owner, and what it is sent."""

from workbench.agents.runs import Agent
from workbench.decisions.entries import Role
from workbench.decisions.rights import Restriction
from workbench.values import Frozen


class Seat(Frozen):
    family: str  # of Claude models, in the table of prices
    owner: Role  # who answers for its work, and gets the finding when it falls back to rules
    sends: str  # all that any of its contracts may send, as the person who turns it on reads it
    restriction: Restriction | None = None


_BRIEF = (
    "a section's questions, approved evidence and earlier answers for them, "
    "the bid's facts, commitments and win themes, and the style guide, "
    "and in a meeting the section and the objections to it"
)

SEATS: dict[Agent, Seat] = {
    Agent.SCOPER: Seat(family="sonnet", owner=Role.ANALYST, sends="the text of the buyer's files"),
    Agent.MATCHER: Seat(
        family="sonnet",
        owner=Role.ANALYST,
        sends="requirements, and the passages of the library nearest to each, approved or not",
    ),
    Agent.RESEARCHER: Seat(
        family="sonnet",
        owner=Role.BID_LEAD,
        sends="the buyer's name and criteria, and comparable past deals with why each was won or lost, but no prices",
    ),
    Agent.DRAFTER: Seat(family="sonnet", owner=Role.ANALYST, sends=_BRIEF),
    Agent.ARCHITECT: Seat(
        family="sonnet", owner=Role.SECURITY, sends="what the drafter sends, and the solution patterns"
    ),
    Agent.PLANNER: Seat(
        family="sonnet",
        owner=Role.DELIVERY,
        sends="what the drafter sends, the plan, and what comes from the resourcing plan",
        restriction=Restriction.RESOURCING,
    ),
    Agent.ESTIMATOR: Seat(
        family="sonnet",
        owner=Role.DELIVERY,
        sends="work packages, past effort and a meeting's objections to them, but no rates",
    ),
    Agent.PRICER: Seat(
        family="sonnet",
        owner=Role.COMMERCIAL,
        sends="what the drafter sends, the price, and what comes from the rate card, margins and past prices",
        restriction=Restriction.PRICING,
    ),
    Agent.RISK: Seat(
        family="sonnet",
        owner=Role.LEGAL,
        sends="the buyer's contract terms, which go beyond the playbook, and its wording for exceptions to them",
    ),
    Agent.CRITIC: Seat(
        family="opus",
        owner=Role.QUALITY,
        sends=(
            "the draft, the passages that it cites, the buyer's criteria and the gate's findings, and in a meeting "
            "the quoted price, estimates, plan, contract terms, win themes, past deals without prices and open defences"
        ),
    ),
    Agent.CHAIR: Seat(family="opus", owner=Role.BID_LEAD, sends="the objections that a meeting has left open"),
    Agent.ARBITER: Seat(family="opus", owner=Role.BID_LEAD, sends="an objection, its defence, and what each cites"),
}
