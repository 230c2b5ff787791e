"""The critic's review: its objections are admitted one by one, within the sitting's budget."""

from collections import Counter
from collections.abc import Sequence

from workbench.agents.meeting import order
from workbench.agents.meeting.floor import Call, Rules, Seat, ask, resolved
from workbench.agents.meeting.messages import (
    Ground,
    Move,
    Objection,
    Reading,
    Review,
    Turn,
)
from workbench.agents.meeting.state import Meeting, Stand
from workbench.agents.runs import RULES, Agent
from workbench.phrases import counted

MOST_TO_AN_ENTRY = 5
MOST_HEARD = 60  # objections of one reply; the rest are not read


def hold_review(meeting: Meeting, reading: Reading, rules: Rules, seat: Seat | None) -> Meeting:
    """The rules' objections are always made, so that no other critic can leave one out."""
    left = meeting.limits.tokens - meeting.spent.tokens
    standing = rules(Call(Agent.CRITIC, reading, Review, left))
    assert isinstance(standing, Review)
    told = reading.model_copy(update={"raised": standing.objections})
    added, spoken, fault = ask(Call(Agent.CRITIC, told, Review, left), seat)
    added = added if isinstance(added, Review) else Review(scores=(), objections=())
    made = [(one, RULES) for one in standing.objections] + [
        (one, spoken.engine) for one in added.objections[:MOST_HEARD]
    ]
    admitted, refused = _sift(meeting, reading, made)

    room, done = meeting.limits.objections - meeting.spent.objections, []
    for entry in reading.entries:
        if (room := room - sum(one.target == entry.key for one, _ in admitted)) < 0:
            break
        done.append(entry.key)
    admitted = [(one, engine) for one, engine in admitted if one.target in done]
    scores = {
        s.target: s
        for s in (*standing.scores, *added.scores)
        if s.target in done and not any(order.score_faults(reading, s))
    }
    full = len(done) < len(reading.entries)
    text = f"Of {len(done):,} read, {len({one.target for one, _ in admitted}):,} draw an objection."
    meeting = meeting.then(
        Turn(
            agent=Agent.CRITIC,
            move=Move.REVIEW,
            round=1,
            text=text + " The budget for objections is spent, so the rest wait for the next sitting." * full,
            reviewed=tuple(done),
            scores=tuple(scores.values()),
            last_review=full,
            engine=spoken.engine,
            tokens=spoken.tokens,
            fallback=spoken.fallback,
        )
    )
    for text in ([f"The critic's reply is out of order. {fault}"] if fault else []) + refused:
        meeting = meeting.then(Turn(agent=Agent.CHAIR, move=Move.REJECT, round=1, text=text))
    for objection, engine in admitted:
        said = {"about": objection.target, "text": objection.claim, "cites": resolved(reading, objection.cites)}
        name = f"D{len(meeting.disputes) + 1}"
        meeting = meeting.then(
            Turn(
                agent=Agent.CRITIC, move=Move.OBJECT, round=1, dispute=name, objection=objection, engine=engine, **said
            )
        )
    return meeting


def _sift(
    meeting: Meeting, reading: Reading, made: Sequence[tuple[Objection, str]]
) -> tuple[list[tuple[Objection, str]], list[str]]:
    """Those that are in order and new, and why the others were rejected."""
    known = {_point(one.objection) for one in meeting.disputes.values() if one.stand is not Stand.LAPSED}
    admitted: list[tuple[Objection, str]] = []
    refused: Counter[str] = Counter()
    for objection, engine in made:
        if fault := next(order.objection_faults(reading, objection), ""):
            refused[fault] += 1
        elif _point(objection) in known:
            continue
        elif sum(one.target == objection.target for one, _ in admitted) >= min(
            MOST_TO_AN_ENTRY, meeting.limits.objections
        ):
            refused["Its entry has as many objections as the chair will hear at once."] += 1
        else:
            known.add(_point(objection))
            admitted.append((objection, engine))
    return admitted, [f"{counted(times, 'objection')} out of order. {fault}" for fault, times in refused.items()]


def _point(objection: Objection) -> tuple[object, ...]:
    several = objection.ground in (Ground.FINDING, Ground.OTHER)
    return objection.target, objection.ground, frozenset(objection.cites if several else ())
