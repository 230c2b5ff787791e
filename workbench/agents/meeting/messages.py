"""What a role is given, what it may say back, and the turn in which the chair puts that on the record."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from workbench.agents.meeting.board import Entry, Exhibit
from workbench.agents.runs import RULES, Agent
from workbench.decisions.rights import Restriction
from workbench.values import Frozen

ROUNDS = 3
BEST_MARK = 5


class Limits(Frozen):
    """For one sitting."""

    turns: int = Field(200, ge=1, le=2_000)  # calls on a role
    tokens: int = Field(600_000, ge=1, le=100_000_000)  # of language models; the rules use none
    objections: int = Field(40, ge=1, le=400)
    arbitrations: int = Field(5, ge=0, le=5)


class Ground(StrEnum):
    CLAUSE = "clause"
    PRICE = "price"
    ESTIMATES = "estimates"
    FINDING = "finding"
    UNWRITTEN = "unwritten"
    PART = "part"
    THIN = "thin"
    NO_EVIDENCE = "no_evidence"
    THEME = "theme"
    OTHER = "other"

    @property
    def label(self) -> str:
        return {
            "clause": "Beyond the playbook",
            "price": "Against the buyer's budget",
            "estimates": "Estimates far apart",
            "finding": "The gate blocks it",
            "unwritten": "Nothing written",
            "part": "A part unanswered",
            "thin": "A thin answer",
            "no_evidence": "No evidence",
            "theme": "Win theme absent",
        }.get(self, "Objection")


class Move(StrEnum):
    """Each value completes "The speaker ..."."""

    OPEN = "opens"
    REJECT = "rejects"
    REFER = "refers"
    ADJOURN = "adjourns"
    FINALISE = "finalises"

    POST = "posts"
    REMOVE = "removes"
    DEFEND = "defends"
    REVISE = "revises"
    CONCEDE = "concedes"
    ASK = "asks"

    REVIEW = "reviews"
    OBJECT = "objects"
    PRESS = "presses"
    ACCEPT = "accepts"

    UPHOLD = "upholds"
    OVERRULE = "overrules"
    FIND_EVEN = "finds the evidence even"

    ANSWER = "answers"
    OVERRIDE = "overrides"
    VETO = "vetoes"
    ADOPT = "adopts"
    SETTLE_FOR_OWNER = "settles for the owner"
    SETTLE_FOR_CRITIC = "settles for the critic"


class Objection(Frozen):
    target: str  # an entry's key
    ground: Ground
    claim: str
    cites: tuple[str, ...]
    resolution: str


class Score(Frozen):
    target: str
    reason: str
    mark: int


class Review(Frozen):
    scores: tuple[Score, ...]
    objections: tuple[Objection, ...]


class Response(Frozen):
    """An owner's turn."""

    text: str
    move: Literal[Move.DEFEND, Move.REVISE, Move.CONCEDE, Move.ASK]
    cites: tuple[str, ...] = ()
    proposal: str = ""  # days, a discount, an exception's wording, or a section's whole text


class Rebuttal(Frozen):
    text: str
    move: Literal[Move.PRESS, Move.ACCEPT]
    cites: tuple[str, ...] = ()


class Ruling(Frozen):
    for_objection: str  # the strongest exhibit on each side
    for_owner: str
    text: str
    move: Literal[Move.UPHOLD, Move.OVERRULE, Move.FIND_EVEN]


class Said(Frozen):
    """An earlier turn, as a role is shown it."""

    speaker: str
    move: Move
    text: str
    cites: tuple[str, ...] = ()
    proposal: str = ""


class Reading(Frozen):
    """All that the critic is given to review."""

    entries: tuple[Entry, ...]
    background: tuple[Entry, ...] = ()
    raised: tuple[Objection, ...] = ()  # already, by the rules

    @property
    def exhibits(self) -> tuple[Exhibit, ...]:
        return tuple(exhibit for entry in (*self.entries, *self.background) for exhibit in entry.exhibits)


class Hearing(Frozen):
    """All that an owner or the critic is given of a dispute."""

    entry: Entry
    background: tuple[Entry, ...]
    notes: tuple[Exhibit, ...]  # what people have said of the entry
    objection: Objection
    said: tuple[Said, ...]
    round: int
    upheld: bool  # then the owner may no longer defend

    @property
    def exhibits(self) -> tuple[Exhibit, ...]:
        return (*(exhibit for entry in (self.entry, *self.background) for exhibit in entry.exhibits), *self.notes)

    def behind(self, name: str) -> list[Exhibit]:
        """The exhibits of this name in the entries that back the one in dispute."""
        return [one for entry in self.background for one in entry.named(name)]


class Case(Frozen):
    """All that the arbiter is given."""

    title: str
    objection: Objection
    said: tuple[Said, ...]
    for_objection: tuple[Exhibit, ...]
    for_owner: tuple[Exhibit, ...]

    @property
    def exhibits(self) -> tuple[Exhibit, ...]:
        return (*self.for_objection, *self.for_owner)


Context = Reading | Hearing | Case
Reply = Review | Response | Rebuttal | Ruling


class Turn(Frozen):
    """One line of the minutes. Code fills in the speaker, so no reply can name another."""

    number: int = 0
    sitting: int = 0
    round: int = 0
    at: datetime | None = None
    agent: Agent | None = None
    person: str = ""
    decision: int | None = None  # the entry of the log that signs a person's turn
    move: Move
    about: str = ""  # an entry's key
    dispute: str = ""
    text: str = ""
    cites: tuple[Exhibit, ...] = ()
    proposal: str = ""
    objection: Objection | None = None
    entry: Entry | None = None
    reopens: tuple[str, ...] = ()  # the disputes that lapse with the entry that they were about
    reviewed: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    last_review: bool = False  # the budget for objections is spent
    limits: Limits | None = None
    restriction: Restriction | None = None
    engine: str = RULES
    tokens: int = 0
    fallback: str = ""

    @property
    def speaker(self) -> str:
        return f"The {self.agent.label}" if self.agent else self.person

    def seen_with(self, rights: frozenset[Restriction]) -> "Turn":
        """That it was said, by whom and to what effect, is open. Its words may not be."""
        if self.restriction is None or self.restriction in rights:
            return self
        words = f"Withheld, since it draws on {self.restriction.covers}."
        return self.model_copy(update={"text": words, "cites": (), "proposal": "", "entry": None})
