"""Keeping a meeting's turns, and reading them back."""

from collections.abc import Sequence

from workbench import clock
from workbench.agents.meeting.messages import Move, Turn
from workbench.agents.meeting.state import Meeting, Stand
from workbench.agents.runs import Agent
from workbench.checks.disputes import OpenDispute
from workbench.decisions.entries import Action
from workbench.store.database import Database
from workbench.values import content_hash

NOT_HELD = Meeting()


def load_meeting(db: Database, bid: str, known: Meeting = NOT_HELD) -> Meeting:
    """`known` is as far as the caller has read. A person's turn counts only if the log has their signature of it."""
    rows = db.execute(
        "SELECT turn FROM meeting_turns WHERE bid = $bid AND number > $known ORDER BY number",
        bid=bid,
        known=len(known.turns),
    )
    turns = [Turn.model_validate_json(row["turn"]) for row in rows]
    decided = db.select("decisions", bid=bid, action=Action.INTERVENE) if any(t.agent is None for t in turns) else []
    signed = {(row["seq"], row["person"], row["items"][0]["version"]) for row in decided}
    return known.after(t if t.agent or (t.decision, t.person, seal(t)) in signed else _unsigned(t) for t in turns)


def seal(turn: Turn) -> str:
    """What a person signs. The log is open, and their words may not be."""
    return content_hash(turn.number, turn.move, turn.about, turn.dispute, turn.text, turn.restriction)


def keep_turns(db: Database, bid: str, before: Meeting, after: Meeting) -> None:
    now = {"at": clock.now()}
    db.insert(
        "meeting_turns",
        (
            {"bid": bid, "number": turn.number, "turn": turn.model_copy(update=now).model_dump_json()}
            for turn in after.turns[len(before.turns) :]
        ),
    )
    if (left := _left_open(after)) != _left_open(before):
        db.delete("meeting_disputes", bid=bid)
        db.insert("meeting_disputes", (one.model_dump() | {"bid": bid} for one in left))


def _left_open(meeting: Meeting) -> Sequence[OpenDispute]:
    return [
        OpenDispute(id=one.id, entry=one.entry.key, title=one.entry.title, claim=one.objection.claim)
        for one in meeting.disputes.values()
        if one.stand is Stand.WITH_PERSON
    ]


def _unsigned(turn: Turn) -> Turn:
    text = "This turn names a person, and the log has no signature of it. It does not count."
    return Turn(number=turn.number, sitting=turn.sitting, at=turn.at, agent=Agent.CHAIR, move=Move.REJECT, text=text)
