"""What each role is shown: only the kinds on its allow-list, and no restricted words unless they are its own."""

from collections.abc import Iterable, Sequence

from workbench.agents.meeting.board import SEES, Entry, Exhibit, Source
from workbench.agents.meeting.messages import Case, Hearing, Move, Reading, Said, Turn
from workbench.agents.meeting.state import Dispute, Meeting
from workbench.agents.runs import Agent
from workbench.decisions.rights import Restriction

_NOT_ARGUMENT = (Move.REJECT, Move.REFER)
_WITHHELD = "A working, whose words are withheld."
_SEALED = {
    Source.BINDING: "A limit that binds the firm, whose figures are withheld.",
    Source.POLICY: "The firm's policy, whose figures are withheld.",
    Source.HISTORY: "A past deal, whose words are withheld.",
    Source.PERSON: "A person's reason, whose words are withheld.",
}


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
    """Of an exhibit that only restricted turns have shown, the arbiter learns where it comes from and no word."""
    turns = [turn.seen_with(frozenset()) for turn in dispute.turns]
    public = {*dispute.entry.exhibits, *(one for turn in turns for one in turn.cites)}

    def cited_by(agent: Agent) -> tuple[Exhibit, ...]:
        cited = {one.ref: one for turn in dispute.turns if turn.agent is agent for one in turn.cites}
        return tuple(one if one in public else _sealed(one) for one in cited.values())

    return Case(
        title=dispute.entry.title,
        objection=dispute.objection,
        said=_said(turns),
        for_objection=cited_by(Agent.CRITIC),
        for_owner=cited_by(dispute.entry.owner),
    )


def _sealed(exhibit: Exhibit) -> Exhibit:
    return Exhibit(
        ref=exhibit.ref, source=exhibit.source, label="Restricted", text=_SEALED.get(exhibit.source, _WITHHELD)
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
