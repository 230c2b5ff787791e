"""What each role is shown: only the kinds on its allow-list, and no restricted words unless they are its own."""

from collections.abc import Iterable, Sequence

from workbench.agents.meeting.board import SEES, Entry, Exhibit
from workbench.agents.meeting.messages import Case, Hearing, Move, Reading, Said, Turn
from workbench.agents.meeting.state import Dispute, Meeting
from workbench.agents.runs import Agent
from workbench.decisions.rights import Restriction

_NOT_ARGUMENT = (Move.REJECT, Move.REFER)


def reading_of(meeting: Meeting, entries: Sequence[Entry]) -> Reading:
    return Reading(entries=tuple(entries), background=_background(meeting, Agent.CRITIC, {e.key for e in entries}))


def hearing_of(meeting: Meeting, dispute: Dispute, agent: Agent) -> tuple[Hearing, Restriction | None]:
    """With it goes the restriction that whatever the role then says inherits."""
    key = dispute.entry.key
    background = _background(meeting, agent, {key})
    rights = frozenset(entry.restriction for entry in background if entry.restriction)
    notes = (note for turn, note in meeting.notes_on(key) if turn.restriction in (None, *rights))
    hearing = Hearing(
        entry=meeting.board[key],
        background=background,
        notes=tuple(notes),
        objection=dispute.objection,
        said=_said(turn.seen_with(rights) for turn in dispute.turns),
        round=dispute.round,
        upheld=dispute.upheld,
    )
    return hearing, min(rights, default=None)


def case_of(dispute: Dispute) -> Case:
    def cited_by(agent: Agent) -> tuple[Exhibit, ...]:
        return tuple({one.ref: one for turn in dispute.turns if turn.agent is agent for one in turn.cites}.values())

    return Case(
        title=dispute.entry.title,
        objection=dispute.objection,
        said=_said(dispute.turns),
        for_objection=cited_by(Agent.CRITIC),
        for_owner=cited_by(dispute.entry.owner),
    )


def _background(meeting: Meeting, agent: Agent, keys: set[str]) -> tuple[Entry, ...]:
    found = (entry for entry in meeting.board.values() if entry.backs in keys and entry.kind in SEES[agent])
    return tuple(sorted(found, key=lambda entry: entry.key))


def _said(turns: Iterable[Turn]) -> tuple[Said, ...]:
    return tuple(
        Said(
            speaker=t.agent or "a person",
            move=t.move,
            text=t.text,
            cites=tuple(c.ref for c in t.cites),
            proposal=t.proposal,
        )
        for t in turns
        if t.move not in _NOT_ARGUMENT
    )
