"""The critic's review: its objections are admitted one by one, within the sitting's budget."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from workbench.agents.meeting import order
from workbench.agents.meeting.floor import Call, Rules, Seat, Spoken, ask, resolved
from workbench.agents.meeting.messages import Ground, Move, Objection, Reading, Review, Score, Turn
from workbench.agents.meeting.state import Meeting, Stand
from workbench.agents.runs import RULES, Agent
from workbench.phrases import counted

MOST_TO_AN_ENTRY = 5
MOST_HEARD = 60  # objections of one reply; the rest are not read


class Raised(NamedTuple):
    objection: Objection
    engine: str


def hold_review(meeting: Meeting, reading: Reading, rules: Rules, seat: Seat | None) -> Meeting:
    """The rules' objections are always made, so that no other critic can leave one out."""
    standing = rules(Call(Agent.CRITIC, reading, Review))
    assert isinstance(standing, Review)
    told = reading.model_copy(update={"raised": standing.objections})
    reply, spoken, fault = ask(Call(Agent.CRITIC, told, Review), seat)
    added = reply if isinstance(reply, Review) else Review(scores=(), objections=())
    made = [Raised(one, RULES) for one in standing.objections]
    made += [Raised(one, spoken.engine) for one in added.objections[:MOST_HEARD]]

    admitted, refused = _sift(meeting, reading, made)
    done = _within_budget(meeting, reading, admitted)
    admitted = [one for one in admitted if one.objection.target in done]
    meeting = meeting.then(_review(reading, done, admitted, (*standing.scores, *added.scores), spoken))
    for text in [f"The critic's reply is out of order. {fault}", *refused] if fault else refused:
        meeting = meeting.then(Turn(agent=Agent.CHAIR, move=Move.REJECT, round=1, text=text))
    for raised in admitted:
        meeting = meeting.then(_objecting(reading, raised, f"D{len(meeting.disputes) + 1}"))
    return meeting


def _within_budget(meeting: Meeting, reading: Reading, admitted: Sequence[Raised]) -> list[str]:
    """The keys of the first entries whose objections can all be heard in this sitting."""
    room, drawn = meeting.limits.objections - meeting.spent.objections, Counter(o.objection.target for o in admitted)
    keys = [entry.key for entry in reading.entries]
    return [key for key, needed in zip(keys, accumulate(drawn[key] for key in keys), strict=True) if needed <= room]


def _review(
    reading: Reading, done: Sequence[str], admitted: Sequence[Raised], scores: Sequence[Score], spoken: Spoken
) -> Turn:
    """Of two scores for a section, the later stands."""
    sound = {one.target: one for one in scores if one.target in done and not any(order.score_faults(reading, one))}
    text = f"Of {len(done):,} read, {len({one.objection.target for one in admitted}):,} draw an objection."
    if full := len(done) < len(reading.entries):
        text += " The budget for objections is spent, so the rest wait for the next sitting."
    return Turn(
        agent=Agent.CRITIC,
        move=Move.REVIEW,
        round=1,
        text=text,
        reviewed=tuple(done),
        scores=tuple(sound.values()),
        last_review=full,
        engine=spoken.engine,
        tokens=spoken.tokens,
        fallback=spoken.fallback,
    )


def _objecting(reading: Reading, raised: Raised, dispute: str) -> Turn:
    objection = raised.objection
    return Turn(
        agent=Agent.CRITIC,
        move=Move.OBJECT,
        round=1,
        about=objection.target,
        dispute=dispute,
        text=objection.claim,
        cites=resolved(reading, objection.cites),
        objection=objection,
        engine=raised.engine,
    )


def _sift(meeting: Meeting, reading: Reading, made: Sequence[Raised]) -> tuple[list[Raised], list[str]]:
    """Those that are in order and new, and why the others were rejected."""
    known = {_point(one.objection) for one in meeting.disputes.values() if one.stand is not Stand.LAPSED}
    most = min(MOST_TO_AN_ENTRY, meeting.limits.objections)
    admitted: list[Raised] = []
    refused: Counter[str] = Counter()
    for objection, engine in made:
        if fault := next(order.objection_faults(reading, objection), ""):
            refused[fault] += 1
        elif _point(objection) in known:
            continue
        elif sum(one.target == objection.target for one, _ in admitted) >= most:
            refused["Its entry has as many objections as the chair will hear at once."] += 1
        else:
            known.add(_point(objection))
            admitted.append(Raised(objection, engine))
    return admitted, [f"{counted(times, 'objection')} out of order. {fault}" for fault, times in refused.items()]


def _point(objection: Objection) -> tuple[object, ...]:
    several = objection.ground in (Ground.FINDING, Ground.OTHER)
    return objection.target, objection.ground, frozenset(objection.cites if several else ())
