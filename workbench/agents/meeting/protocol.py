"""The chair's schedule: who speaks next, what is admitted, and when the sitting ends. It reads and writes nothing."""

from collections.abc import Sequence
from typing import Any

from workbench.agents.meeting.board import OWNERS, REVIEWED, Entry, Exhibit, Kind, SectionBody
from workbench.agents.meeting.contexts import case_of, hearing_of, reading_of
from workbench.agents.meeting.floor import FAULTS, Call, Rules, Seat, ask, resolved
from workbench.agents.meeting.messages import (
    ROUNDS,
    Ground,
    Limits,
    Move,
    Objection,
    Rebuttal,
    Response,
    Review,
    Ruling,
    Turn,
)
from workbench.agents.meeting.reviewing import hold_review
from workbench.agents.meeting.state import Dispute, Meeting, Stand
from workbench.agents.runs import Agent
from workbench.phrases import counted, shorten

ENTRIES_A_REVIEW = 8


def table(meeting: Meeting, postings: Sequence[tuple[Agent, Entry]], limits: Limits) -> Meeting:
    """Bring the board up to what the roles now hold. With nothing new and nothing to argue, nothing is added."""
    posted = {(agent, entry.key) for agent, entry in postings}
    changed = [(agent, entry) for agent, entry in postings if meeting.board.get(entry.key) != entry]
    gone = [entry for key, entry in meeting.board.items() if (entry.owner, key) not in posted]
    if not meeting.in_session and (changed or gone or has_business(meeting)):
        meeting = meeting.then(Turn(agent=Agent.CHAIR, move=Move.OPEN, limits=limits, text=_budgets(limits)))
    for entry in gone:
        removal = {"text": "It is no longer in the bid.", "reopens": _touched(meeting, entry, None)}
        meeting = meeting.then(Turn(agent=entry.owner, move=Move.REMOVE, about=entry.key, **removal))
    for agent, entry in changed:
        meeting = meeting.then(_posting(meeting, agent, entry))
    return meeting


def step(meeting: Meeting, rules: Rules, seat: Seat | None = None) -> Meeting:
    """One piece of business. Each spends a turn, hands a dispute to a person, or ends the sitting."""
    spent, limits = meeting.spent, meeting.limits
    out_of = "turns" if spent.turns >= limits.turns else "tokens" if spent.tokens >= limits.tokens else ""
    waiting = unreviewed(meeting)
    if waiting and meeting.reviewing and spent.objections < limits.objections and not out_of:
        return hold_review(meeting, reading_of(meeting, waiting[:ENTRIES_A_REVIEW]), rules, seat)
    dispute = min((one for one in meeting.disputes.values() if one.stand.argued), key=_place, default=None)
    if dispute is None:
        held = holding(meeting)
        text = f"{counted(len(held), 'thing')} to settle first." if held else "Every number and claim traces."
        return meeting.then(Turn(agent=Agent.CHAIR, move=Move.ADJOURN if held else Move.FINALISE, text=text))
    if why := _for_a_person(meeting, dispute, out_of):
        return meeting.then(_on(dispute, Agent.CHAIR, Move.REFER, why))
    return _hear(meeting, dispute, rules, seat)


def has_business(meeting: Meeting) -> bool:
    if not meeting.turns or meeting.turns[-1].move not in (Move.ADJOURN, Move.FINALISE):
        return True
    return bool(unreviewed(meeting))


def unreviewed(meeting: Meeting) -> list[Entry]:
    def urgency(entry: Entry) -> tuple[int, float]:
        return REVIEWED.index(entry.kind), -entry.body.weight if isinstance(entry.body, SectionBody) else 0

    return sorted(
        (e for e in meeting.board.values() if e.kind in REVIEWED and e.key not in meeting.reviewed), key=urgency
    )


def holding(meeting: Meeting) -> list[str]:
    """Why the chair cannot finalise. Everyone may read it."""
    held = [
        f"{entry.title}: {what}" for entry in meeting.board.values() if not entry.restriction for what in entry.untraced
    ]
    held += [
        f"{one.id}, {one.entry.title}: {_in_short(one.objection)} {one.stand.label}."
        for one in meeting.disputes.values()
        if one.stand.waits or one.stand.argued
    ]
    questions = (entry for entry in meeting.board.values() if entry.kind is Kind.QUESTION)
    held += [f"Nobody has answered: {entry.says}" for entry in questions if not meeting.answer_to(entry.key)]
    if waiting := unreviewed(meeting):
        held.append(f"The critic has yet to review {len(waiting):,} of the entries. Resume the meeting.")
    return held


def _in_short(objection: Objection) -> str:
    """An entry can draw several objections from the gate or a model, which their ground does not tell apart."""
    if objection.ground in (Ground.FINDING, Ground.OTHER):
        return shorten(objection.claim, 150)
    return f"{objection.ground.label.lower()}."


def _budgets(limits: Limits) -> str:
    return (
        f"This sitting has {counted(limits.turns, 'turn')}, {counted(limits.tokens, 'token')}, "
        f"{counted(limits.objections, 'objection')} and {counted(limits.arbitrations, 'arbitration')}."
    )


def _posting(meeting: Meeting, agent: Agent, entry: Entry) -> Turn:
    before = meeting.board.get(entry.key)
    if agent is not entry.owner or agent not in OWNERS[entry.kind] or (before and before.owner is not agent):
        return Turn(
            agent=Agent.CHAIR, move=Move.REJECT, text=f"The {agent.label} may not write an entry that is not its own."
        )
    was = ""
    if before:
        was = " Its evidence has changed." if before.says == entry.says else f" It was: {before.says}"
    return Turn(
        agent=agent,
        move=Move.POST,
        about=entry.key,
        text=entry.says + was,
        entry=entry,
        reopens=_touched(meeting, before or entry, entry),
        restriction=entry.restriction,
    )


def _touched(meeting: Meeting, entry: Entry, new: Entry | None) -> tuple[str, ...]:
    """What a person has closed stays closed for as long as all that the objection cited is as it was."""
    now, argued = {**meeting.board, entry.key: new}, entry.backs or entry.key
    exhibits = {one for held in now.values() if held and argued in (held.key, held.backs) for one in held.exhibits}

    def stands(dispute: Dispute) -> bool:
        closed = dispute.stand is Stand.SETTLED and dispute.turns[-1].move is not Move.ADOPT
        return closed and not dispute.entry.reserved and exhibits.issuperset(dispute.turns[0].cites)

    return tuple(
        dispute.id
        for dispute in meeting.disputes.values()
        if dispute.entry.key == argued and dispute.stand is not Stand.LAPSED and not stands(dispute)
    )


def _place(dispute: Dispute) -> tuple[int, bool, int]:
    """A round ends for every dispute before the next begins, and the critic opens each."""
    return _round(dispute), dispute.stand is not Stand.WITH_CRITIC, dispute.turns[0].number


def _round(dispute: Dispute) -> int:
    if dispute.upheld or (dispute.stand is Stand.WITH_ARBITER and not dispute.entry.reserved):
        return ROUNDS + 1
    return dispute.round + (dispute.stand is Stand.WITH_CRITIC)


def _for_a_person(meeting: Meeting, dispute: Dispute, out_of: str) -> str:
    if dispute.entry.reserved and (out_of or dispute.stand is not Stand.WITH_OWNER):
        return "Unlimited liability is for a person to decide, whatever any agent says."
    if out_of:
        return f"The sitting has run out of {out_of}."
    if dispute.stand is Stand.WITH_ARBITER and meeting.spent.arbitrations >= meeting.limits.arbitrations:
        return f"After {counted(meeting.limits.arbitrations, 'arbitration')}, a person settles the rest."
    return ""


def _on(dispute: Dispute, agent: Agent, move: Move, text: str, **fields: Any) -> Turn:
    place = {"about": dispute.entry.key, "dispute": dispute.id, "round": _round(dispute)}
    return Turn(agent=agent, move=move, text=text, **place, **fields)


def _hear(meeting: Meeting, dispute: Dispute, rules: Rules, seat: Seat | None) -> Meeting:
    call = _next_call(meeting, dispute)
    reply, spoken, fault = ask(call, seat)
    if fault:
        text = f"The {call.agent.label}'s reply is out of order. {fault}"
        meeting = meeting.then(_on(dispute, Agent.CHAIR, Move.REJECT, text, restriction=call.restriction))
    if reply is None:
        reply = rules(call)
        if any(FAULTS[call.wanted](call.context, reply)):
            text = f"The {call.agent.label} has nothing to say that is in order."
            return meeting.then(_on(dispute, Agent.CHAIR, Move.REFER, text, tokens=spoken.tokens))
    assert not isinstance(reply, Review)
    turn = _on(
        dispute,
        call.agent,
        reply.move,
        reply.text,
        cites=_cited_in(reply, dispute) if isinstance(reply, Ruling) else resolved(call.context, reply.cites),
        proposal=reply.proposal if isinstance(reply, Response) else "",
        restriction=call.restriction,
        engine=spoken.engine,
        tokens=spoken.tokens,
        fallback=spoken.fallback,
    )
    return meeting.then(turn)


def _next_call(meeting: Meeting, dispute: Dispute) -> Call:
    if dispute.stand is Stand.WITH_ARBITER:
        return Call(Agent.ARBITER, case_of(dispute), Ruling, dispute.restriction)
    with_owner = dispute.stand is Stand.WITH_OWNER
    agent = dispute.entry.owner if with_owner else Agent.CRITIC
    hearing, restriction = hearing_of(meeting, dispute, agent)
    return Call(agent, hearing, Response if with_owner else Rebuttal, restriction)


def _cited_in(ruling: Ruling, dispute: Dispute) -> tuple[Exhibit, ...]:
    """Whoever may read the ruling gets the exhibits that were sealed for the arbiter."""
    cited = {one.ref: one for turn in dispute.turns for one in turn.cites}
    return tuple(cited[ref] for ref in dict.fromkeys((ruling.for_objection, ruling.for_owner)))
