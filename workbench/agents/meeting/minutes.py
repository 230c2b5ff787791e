"""The minutes as one reader may see them, as values and in words."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import groupby
from statistics import fmean
from types import MappingProxyType

from workbench.agents.meeting.board import Entry, Kind, SectionBody
from workbench.agents.meeting.messages import BEST_MARK, ROUNDS, Ground, Limits, Move, Turn
from workbench.agents.meeting.protocol import has_business, holding
from workbench.agents.meeting.state import Dispute, Meeting, Spent, Stand
from workbench.agents.runs import RULES, Agent
from workbench.decisions.entries import Role
from workbench.decisions.rights import Restriction
from workbench.phrases import quoted
from workbench.values import Frozen

_NO_TITLES: Mapping[str, str] = MappingProxyType({})


class Phase(StrEnum):
    NOT_HELD = "not_held"
    IN_SESSION = "in_session"  # or interrupted, if nobody is running it
    ADJOURNED = "adjourned"
    FINAL = "final"


class Posted(Frozen):
    entry: Entry
    version: str  # counts its postings


class Matter(Frozen):
    """A dispute."""

    id: str
    version: str
    entry: str
    kind: Kind
    title: str
    owner: Agent
    answerable: Role
    ground: Ground
    claim: str
    resolution: str
    stand: Stand
    round: int
    proposal: str  # that waits to be adopted
    restriction: Restriction | None
    turns: tuple[Turn, ...]


class Question(Frozen):
    id: str
    version: str
    title: str
    asker: Agent
    text: str
    answer: Turn | None = None


class Mark(Frozen):
    criterion: str
    weight: float  # a percentage of all the marks; 0 where the buyer gives none
    mark: float
    reasons: tuple[str, ...]


class Minutes(Frozen):
    phase: Phase
    sitting: int
    limits: Limits
    spent: Spent
    holding: tuple[str, ...]
    unheard: bool  # there is business left that another sitting would take up
    marks: tuple[Mark, ...]
    disputes: tuple[Matter, ...]
    questions: tuple[Question, ...]
    board: tuple[Posted, ...]
    turns: tuple[Turn, ...]

    @property
    def score(self) -> str:
        """The critic's, over the criteria that the buyer has weighted. Empty where there are none."""
        won, of = sum(one.weight * one.mark / BEST_MARK for one in self.marks), sum(one.weight for one in self.marks)
        return f"{won:.0f} of {of:.0f}" if of else ""

    @property
    def waiting(self) -> list[Matter]:
        return [one for one in self.disputes if one.stand.waits]

    @property
    def titles(self) -> dict[str, str]:
        """Of every entry that has been on the board and that the reader may see, by its key."""
        return {turn.about: turn.entry.title for turn in self.turns if turn.entry}


def minutes_of(meeting: Meeting, rights: frozenset[Restriction]) -> Minutes:
    final = bool(meeting.turns) and meeting.turns[-1].move is Move.FINALISE
    phase = Phase.IN_SESSION if meeting.in_session else Phase.FINAL if final else Phase.ADJOURNED
    visible = (entry for entry in meeting.board.values() if entry.restriction in (None, *rights))
    return Minutes(
        phase=phase if meeting.turns else Phase.NOT_HELD,
        sitting=meeting.sitting,
        limits=meeting.limits,
        spent=meeting.spent,
        holding=tuple(holding(meeting)),
        unheard=has_business(meeting),
        marks=tuple(_marks(meeting)),
        disputes=tuple(_matter(dispute, rights) for dispute in meeting.disputes.values()),
        questions=tuple(_questions(meeting, rights)),
        board=tuple(
            Posted(entry=entry, version=str(meeting.revisions[entry.key]))
            for entry in sorted(visible, key=lambda entry: list(Kind).index(entry.kind))
        ),
        turns=tuple(turn.seen_with(rights) for turn in meeting.turns),
    )


def _matter(dispute: Dispute, rights: frozenset[Restriction]) -> Matter:
    entry, objection, offered = dispute.entry, dispute.objection, dispute.stand in (Stand.PROPOSED, Stand.WITH_PERSON)
    return Matter(
        id=dispute.id,
        version=str(dispute.turns[-1].number),
        entry=entry.key,
        kind=entry.kind,
        title=entry.title,
        owner=entry.owner,
        answerable=entry.answerable,
        ground=objection.ground,
        claim=objection.claim,
        resolution=objection.resolution,
        stand=dispute.stand,
        round=dispute.round,
        proposal=dispute.proposal.seen_with(rights).proposal if dispute.proposal and offered else "",
        restriction=dispute.restriction,
        turns=tuple(turn.seen_with(rights).model_copy(update={"entry": None}) for turn in dispute.turns),
    )


def _questions(meeting: Meeting, rights: frozenset[Restriction]) -> Iterator[Question]:
    for one in meeting.disputes.values():
        if one.stand is Stand.ASKED:
            last = one.turns[-1].seen_with(rights)
            yield Question(
                id=one.id, version=str(last.number), title=one.entry.title, asker=one.entry.owner, text=last.text
            )
    for entry in meeting.board.values():
        if entry.kind is Kind.QUESTION:
            version, answer = str(meeting.revisions[entry.key]), meeting.answer_to(entry.key)
            yield Question(
                id=entry.name, version=version, title=entry.title, asker=entry.owner, text=entry.says, answer=answer
            )


def _marks(meeting: Meeting) -> Iterator[Mark]:
    """Sections that share a criterion count equally in it."""
    scored: dict[tuple[str, float], list[Entry]] = {}
    for entry in meeting.board.values():
        if isinstance(entry.body, SectionBody) and entry.body.criterion and entry.key in meeting.scores:
            scored.setdefault((entry.body.criterion, entry.body.weight), []).append(entry)
    for (criterion, weight), entries in sorted(scored.items()):
        scores = [meeting.scores[entry.key] for entry in entries]
        mark = round(fmean(one.mark for one in scores), 1)
        reasons = tuple(dict.fromkeys(part for one in scores for part in re.split(r"(?<=\.) ", one.reason)))
        yield Mark(criterion=criterion, weight=weight, mark=mark, reasons=reasons)


def heading_of(turn: Turn, titles: Mapping[str, str] = _NO_TITLES) -> str:
    """Such as "The pricer defends (D3, round 2)". With `Minutes.titles`, it names the entry of a posting too."""
    where = [turn.dispute or titles.get(turn.about, "")]
    if 0 < turn.round <= ROUNDS:
        where.append(f"round {turn.round}")
    if turn.engine != RULES:
        where.append(turn.engine)
    detail = ", ".join(filter(None, where))
    return f"{turn.speaker} {turn.move}" + (f" ({detail})" if detail else "")


def details_of(turn: Turn) -> list[str]:
    return [
        *([f"To resolve it: {turn.objection.resolution}"] if turn.objection else []),
        *([f"Proposal: {turn.proposal}"] if turn.proposal else []),
        *(f"Cites: {one.label}. {quoted(one.text, 200)}" for one in turn.cites),
        *([f"This reopens {', '.join(turn.reopens)}."] if turn.reopens else []),
    ]


def lines_of(turn: Turn, titles: Mapping[str, str] = _NO_TITLES) -> list[str]:
    said = f"{turn.number}. {heading_of(turn, titles)}. {turn.text} {turn.fallback}".strip()
    return [said, *(f"    {line}" for line in details_of(turn))]


def summary_of(minutes: Minutes) -> list[tuple[str, list[str]]]:
    """Each heading with its lines."""
    marks = [f"{one.criterion}: {one.mark:g} of {BEST_MARK}. {' '.join(one.reasons)}" for one in minutes.marks]
    disputes = [
        f"{one.id} {one.title}: {one.ground.label.lower()}. {outcome_of(one)}."
        for one in minutes.disputes
        if one.stand is not Stand.LAPSED
    ]
    parts = [
        ("What holds it", list(minutes.holding)),
        (f"The critic's marks{f': {minutes.score}' if minutes.score else ''}", marks),
        ("Disputes", disputes),
        ("Questions", [f"{one.id} {one.title}: {one.text}" for one in minutes.questions if not one.answer]),
    ]
    return [part for part in parts if part[1]]


def transcript_of(minutes: Minutes) -> list[tuple[str, list[str]]]:
    titles = minutes.titles
    return [
        (f"Sitting {sitting}", [line for turn in turns for line in lines_of(turn, titles)])
        for sitting, turns in groupby(minutes.turns, key=lambda turn: turn.sitting)
    ]


def outcome_of(matter: Matter) -> str:
    if adopted := next((turn for turn in matter.turns if turn.move is Move.ADOPT), None):
        return f"Adopted by {adopted.person}"
    upheld = matter.stand.waits and any(turn.move is Move.UPHOLD for turn in matter.turns)
    return f"Upheld. {matter.stand.label}" if upheld else matter.stand.label
