"""The blackboard's entries: what each kind holds, which role may write it, and which may see it."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from workbench.agents.runs import Agent
from workbench.decisions.entries import Role
from workbench.decisions.rights import Restriction
from workbench.tender.brief.items import Limit
from workbench.values import Frozen


class Kind(StrEnum):
    """In the order in which the critic takes them."""

    RISK = "risk"
    PRICE = "price"
    ESTIMATE = "estimate"
    PLAN = "plan"
    REGISTER = "register"
    SECTION = "section"
    RESEARCH = "research"
    QUESTION = "question"
    MATERIAL = "material"  # what a drafter could say in a section: its reasoning
    MARGIN = "margin"
    STAFFING = "staffing"


_WRITERS = frozenset({Agent.DRAFTER, Agent.ARCHITECT, Agent.PRICER})
OWNERS: dict[Kind, frozenset[Agent]] = {
    Kind.RISK: frozenset({Agent.RISK}),
    Kind.PRICE: frozenset({Agent.PRICER}),
    Kind.ESTIMATE: frozenset({Agent.ESTIMATOR}),
    Kind.PLAN: frozenset({Agent.PLANNER}),
    Kind.REGISTER: frozenset({Agent.COMPLIANCE_REVIEWER}),
    Kind.SECTION: _WRITERS,
    Kind.RESEARCH: frozenset({Agent.RESEARCHER}),
    Kind.QUESTION: _WRITERS,
    Kind.MATERIAL: _WRITERS,
    Kind.MARGIN: frozenset({Agent.PRICER}),
    Kind.STAFFING: frozenset({Agent.PLANNER}),
}
REVIEWED = (Kind.RISK, Kind.PRICE, Kind.ESTIMATE, Kind.PLAN, Kind.REGISTER, Kind.SECTION)
SEES: dict[Agent, frozenset[Kind]] = {
    Agent.CRITIC: frozenset({*REVIEWED, Kind.RESEARCH}),
    Agent.RISK: frozenset({Kind.RISK}),
    Agent.PRICER: frozenset({Kind.PRICE, Kind.MARGIN, Kind.RESEARCH, Kind.SECTION, Kind.MATERIAL}),
    Agent.ESTIMATOR: frozenset({Kind.ESTIMATE}),
    Agent.PLANNER: frozenset({Kind.PLAN, Kind.STAFFING}),
    Agent.COMPLIANCE_REVIEWER: frozenset({Kind.REGISTER}),
    Agent.DRAFTER: frozenset({Kind.SECTION, Kind.MATERIAL}),
    Agent.ARCHITECT: frozenset({Kind.SECTION, Kind.MATERIAL}),
}
_RESTRICTED = {Kind.MARGIN: Restriction.PRICING, Kind.STAFFING: Restriction.RESOURCING}


class Source(StrEnum):
    """Where a piece of evidence comes from, which is what the rule arbiter weighs."""

    BINDING = "binding"  # a blocker of the gate, a ceiling of the tender, or a floor of the firm's
    PERSON = "person"
    TENDER = "tender"
    POLICY = "policy"
    RECORD = "record"
    HISTORY = "history"
    WORKING = "working"
    TEXT = "text"

    @property
    def weight(self) -> int:
        return {"binding": 5, "person": 3, "tender": 2, "policy": 2, "record": 2, "text": 0}.get(self, 1)


class Exhibit(Frozen):
    """Something that can be cited. Its `ref` is its entry's key, a slash, and its own name."""

    ref: str
    source: Source
    label: str
    text: str


class Flag(Frozen):
    """The gate's blockers of one check on an entry. They are set out in the exhibit named "gate-" and the check."""

    check: str
    next_action: str
    quotes: tuple[str, ...] = ()  # they hold the sentences at fault, where cutting those would put it right


class RiskBody(Frozen):
    kind: Literal[Kind.RISK] = Kind.RISK
    undecided: bool
    unlimited: bool
    stance: str
    exception: str


class PriceBody(Frozen):
    kind: Literal[Kind.PRICE] = Kind.PRICE
    share: Decimal | None = None  # of the buyer's ceiling or estimate, as a percentage
    binding: bool = False
    weight: float = 0  # the percentage of the marks that price carries
    aim: Decimal | None = None  # the share at which the critic would be content


class MarginBody(Frozen):
    kind: Literal[Kind.MARGIN] = Kind.MARGIN
    discount_needed: Decimal | None = None  # to reach the aim
    most_discount: Decimal | None = None  # that keeps to the policy's floor and limit
    discount: Decimal = Decimal(0)
    keeps_target: bool = False  # at the aim
    keeps_floor: bool = False


class Figure(Frozen):
    low: Decimal
    days: Decimal
    high: Decimal


class EstimateBody(Frozen):
    kind: Literal[Kind.ESTIMATE] = Kind.ESTIMATE
    disagree: bool
    tasks: Figure | None
    check: Figure | None
    deals: int = 0  # behind the check; none, if it is a person's


class SectionBody(Frozen):
    kind: Literal[Kind.SECTION] = Kind.SECTION
    marked: str = ""  # its own text, with its marks
    asks: tuple[str, ...] = ()  # the question, and the points that it lists
    scored_answer: bool = False
    summary: bool = False
    criterion: str = ""
    weight: float = 0  # the criterion's percentage of all the marks
    limits: tuple[Limit, ...] = ()
    cited: bool = False
    themes: tuple[str, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()  # each key with its value


class QuestionBody(Frozen):
    kind: Literal[Kind.QUESTION] = Kind.QUESTION
    about: str


class Listing(Frozen):
    """An entry that is all in its exhibits."""

    kind: Literal[Kind.PLAN, Kind.REGISTER, Kind.RESEARCH, Kind.MATERIAL, Kind.STAFFING]


Body = RiskBody | PriceBody | MarginBody | EstimateBody | SectionBody | QuestionBody | Listing


class Entry(Frozen):
    key: str  # such as estimate:WP5
    owner: Agent
    answerable: Role  # who adopts a proposal on it, or settles a dispute over it
    people: tuple[str, ...] = ()  # who may as well, since the words or the section are theirs
    title: str
    says: str  # its value, in a line
    version: str = ""  # what its own page takes as `seen`
    body: Annotated[Body, Field(discriminator="kind")]
    exhibits: tuple[Exhibit, ...] = ()
    flags: tuple[Flag, ...] = ()
    untraced: tuple[str, ...] = ()  # its numbers and claims that rest on nothing
    backs: str = ""  # the entry that it is argued from, and that reopens when it changes

    @property
    def kind(self) -> Kind:
        return self.body.kind

    @property
    def name(self) -> str:
        """Of its package, risk or section."""
        return self.key.rpartition(":")[2]

    @property
    def restriction(self) -> Restriction | None:
        return _RESTRICTED.get(self.kind)

    @property
    def reserved(self) -> bool:
        """No agent may close an objection to it."""
        return isinstance(self.body, RiskBody) and self.body.unlimited and self.body.undecided

    def named(self, name: str) -> list[Exhibit]:
        """Its exhibits of this name. A name that ends in a hyphen stands for all that it opens."""
        ref = f"{self.key}/{name}"
        return [one for one in self.exhibits if one.ref == ref or (ref.endswith("-") and one.ref.startswith(ref))]

    def refs(self, *names: str) -> tuple[str, ...]:
        return tuple(one.ref for name in names for one in self.named(name))

    def text(self, name: str) -> str:
        return next((one.text for one in self.named(name)), "")
