"""The meeting as a value: the result of its turns, taken in order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce

from workbench.agents.meeting.board import Entry, Exhibit, QuestionBody, Source
from workbench.agents.meeting.messages import ROUNDS, Limits, Move, Objection, Score, Turn
from workbench.decisions.rights import Restriction

OWNERS_MOVES = (Move.DEFEND, Move.REVISE, Move.CONCEDE, Move.ASK)
RULINGS = (Move.UPHOLD, Move.OVERRULE, Move.FIND_EVEN)
COSTS_A_TURN = frozenset({Move.REVIEW, Move.PRESS, Move.ACCEPT, *OWNERS_MOVES, *RULINGS})


class Stand(StrEnum):
    """Where a dispute stands."""

    WITH_OWNER = "with_owner"
    WITH_CRITIC = "with_critic"
    WITH_ARBITER = "with_arbiter"
    WITH_PERSON = "with_person"
    ASKED = "asked"
    PROPOSED = "proposed"
    TO_FIX = "to_fix"
    WITHDRAWN = "withdrawn"
    OVERRULED = "overruled"
    SETTLED = "settled"
    LAPSED = "lapsed"

    @property
    def label(self) -> str:
        return {
            "with_owner": "With its owner",
            "with_critic": "With the critic",
            "with_arbiter": "With the arbiter",
            "with_person": "For a person to settle",
            "asked": "Waits for an answer",
            "proposed": "A proposal to adopt",
            "to_fix": "To put right",
            "settled": "Closed by a person",
            "lapsed": "Its entry has changed",
        }.get(self) or self.capitalize()

    @property
    def argued(self) -> bool:
        return self in (Stand.WITH_OWNER, Stand.WITH_CRITIC, Stand.WITH_ARBITER)

    @property
    def waits(self) -> bool:
        return self in (Stand.WITH_PERSON, Stand.ASKED, Stand.PROPOSED, Stand.TO_FIX)

    @property
    def closed(self) -> bool:
        """One that an agent ended is not, since a person can reverse that."""
        return self in (Stand.SETTLED, Stand.LAPSED)


@dataclass(frozen=True)
class Dispute:
    id: str
    objection: Objection
    entry: Entry  # as it was when the objection was made
    turns: tuple[Turn, ...]
    stand: Stand = Stand.WITH_OWNER
    round: int = 1
    upheld: bool = False
    proposal: Turn | None = None

    @property
    def restriction(self) -> Restriction | None:
        return next((turn.restriction for turn in self.turns if turn.restriction), None)


@dataclass(frozen=True)
class Spent:
    turns: int = 0
    tokens: int = 0
    objections: int = 0
    arbitrations: int = 0


@dataclass(frozen=True)
class Meeting:
    turns: tuple[Turn, ...] = ()
    board: Mapping[str, Entry] = field(default_factory=dict)
    revisions: Mapping[str, int] = field(default_factory=dict)
    reviewed: frozenset[str] = frozenset()
    scores: Mapping[str, Score] = field(default_factory=dict)
    disputes: Mapping[str, Dispute] = field(default_factory=dict)
    notes: tuple[Turn, ...] = ()  # people's answers and reasons
    sitting: int = 0
    in_session: bool = False
    reviewing: bool = False
    limits: Limits = field(default_factory=Limits)
    spent: Spent = Spent()

    def after(self, turns: Iterable[Turn]) -> "Meeting":
        return reduce(_apply, turns, self)

    def then(self, turn: Turn) -> "Meeting":
        """With a new turn, which is given its number and its sitting."""
        place = {"number": len(self.turns) + 1, "sitting": self.sitting + (turn.move is Move.OPEN)}
        return _apply(self, turn.model_copy(update=place))

    def answer_to(self, question: str) -> Turn | None:
        return next((note for note in reversed(self.notes) if note.about == question), None)

    def notes_on(self, key: str) -> list[tuple[Turn, Exhibit]]:
        asked = {k for k, e in self.board.items() if isinstance(e.body, QuestionBody) and e.body.about == key}
        return [
            (n, Exhibit(ref=f"{key}/note-{n.number}", source=Source.PERSON, label=f"{n.person} {n.move}", text=n.text))
            for n in self.notes
            if n.about == key or n.about in asked
        ]


def _apply(meeting: Meeting, turn: Turn) -> Meeting:
    move, spent = turn.move, meeting.spent
    spent = Spent(
        turns=spent.turns + (move in COSTS_A_TURN),
        tokens=spent.tokens + turn.tokens,
        objections=spent.objections + (move is Move.OBJECT),
        arbitrations=spent.arbitrations + (move in RULINGS),
    )
    meeting = replace(meeting, turns=(*meeting.turns, turn), spent=spent)
    if move is Move.OPEN:
        limits = turn.limits or Limits()
        return replace(meeting, sitting=turn.sitting, in_session=True, reviewing=True, limits=limits, spent=Spent())
    if move in (Move.ADJOURN, Move.FINALISE):
        return replace(meeting, in_session=False)
    if move in (Move.POST, Move.REMOVE):
        return _written(meeting, turn)
    if move is Move.REVIEW:
        scores = {**meeting.scores, **{score.target: score for score in turn.scores}}
        reviewed = meeting.reviewed.union(turn.reviewed)
        return replace(meeting, reviewed=reviewed, scores=scores, reviewing=not turn.last_review)
    if turn.objection:
        dispute = Dispute(turn.dispute, turn.objection, meeting.board[turn.about], (turn,))
        return replace(meeting, disputes={**meeting.disputes, dispute.id: dispute})
    if move in (Move.ANSWER, Move.SETTLE_FOR_CRITIC):
        meeting = replace(meeting, notes=(*meeting.notes, turn))
    if move in (Move.OVERRIDE, Move.VETO):
        live = [d for d in meeting.disputes.values() if d.entry.key == turn.about and (d.stand.argued or d.stand.waits)]
        return replace(_told(meeting, turn, live), reviewed=meeting.reviewed | {turn.about})
    return _told(meeting, turn, [meeting.disputes[turn.dispute]]) if turn.dispute in meeting.disputes else meeting


def _written(meeting: Meeting, turn: Turn) -> Meeting:
    board, key = dict(meeting.board), turn.about
    before = board.pop(key, None)
    if turn.entry:
        board[key] = turn.entry
    touched = {key, *(entry.backs for entry in (before, turn.entry) if entry)}
    return replace(
        _told(meeting, turn, [meeting.disputes[name] for name in turn.reopens]),
        board=board,
        revisions={**meeting.revisions, key: meeting.revisions.get(key, 0) + 1},
        reviewed=meeting.reviewed - touched,
        scores={target: score for target, score in meeting.scores.items() if target != key},
    )


def _told(meeting: Meeting, turn: Turn, disputes: Iterable[Dispute]) -> Meeting:
    moved = {one.id: replace(_moved(one, turn), turns=(*one.turns, turn)) for one in disputes}
    return replace(meeting, disputes={**meeting.disputes, **moved}) if moved else meeting


def _moved(dispute: Dispute, turn: Turn) -> Dispute:
    move = turn.move
    if move in OWNERS_MOVES:
        kept = dispute.proposal if move is Move.DEFEND else None
        dispute = replace(dispute, proposal=turn if move is Move.REVISE else kept)
        return replace(dispute, stand=_after_owner(dispute, turn))
    if move is Move.PRESS:
        return replace(dispute, stand=Stand.WITH_OWNER, round=dispute.round + 1)
    if move in (Move.UPHOLD, Move.SETTLE_FOR_CRITIC):
        return replace(dispute, stand=Stand.WITH_OWNER, upheld=True, proposal=None)
    if move in (Move.ACCEPT, Move.OVERRULE) and dispute.proposal:
        return replace(dispute, stand=Stand.PROPOSED)
    return replace(dispute, stand=_LEADS_TO.get(move, dispute.stand))


def _after_owner(dispute: Dispute, turn: Turn) -> Stand:
    if dispute.entry.reserved:
        return Stand.WITH_ARBITER  # whom the chair never calls on it
    if turn.move in (Move.CONCEDE, Move.ASK):
        return Stand.ASKED if turn.move is Move.ASK else Stand.TO_FIX
    if turn.move is Move.REVISE and (dispute.upheld or turn.restriction):  # the critic may not read a restricted one
        return Stand.PROPOSED
    return Stand.WITH_CRITIC if dispute.round < ROUNDS else Stand.WITH_ARBITER


_LEADS_TO = {
    Move.ACCEPT: Stand.WITHDRAWN,
    Move.OVERRULE: Stand.OVERRULED,
    Move.FIND_EVEN: Stand.WITH_PERSON,
    Move.REFER: Stand.WITH_PERSON,
    Move.ANSWER: Stand.WITH_OWNER,
    Move.ADOPT: Stand.SETTLED,
    Move.OVERRIDE: Stand.SETTLED,
    Move.VETO: Stand.SETTLED,
    Move.SETTLE_FOR_OWNER: Stand.SETTLED,
    Move.POST: Stand.LAPSED,
    Move.REMOVE: Stand.LAPSED,
}
