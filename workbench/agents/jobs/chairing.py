"""The chair's model tells the bid lead which open disputes to take first. The meeting's schedule stays code."""

from collections.abc import Iterator

from workbench.agents.engines.contract import Contract
from workbench.agents.jobs.advice import Note, advising
from workbench.agents.jobs.grounding import Reason, stray_numbers
from workbench.agents.jobs.job import OnBid
from workbench.agents.meeting.record import load_meeting
from workbench.agents.runs import Agent
from workbench.values import Frozen

MOST_POINTS = 5


class Open(Frozen):
    """An objection is never restricted, since the critic reads nothing that is."""

    id: str
    title: str
    claim: str
    resolution: str
    stands: str


class Business(Frozen):
    disputes: tuple[Open, ...]


class Point(Frozen):
    dispute: str
    why: Reason


class Agenda(Frozen):
    points: tuple[Point, ...]


def check(business: Business, agenda: Agenda) -> Iterator[str]:
    named = [point.dispute for point in agenda.points]
    if len(set(named)) < len(named) or not 0 < len(named) <= MOST_POINTS:
        yield f"Name from 1 to {MOST_POINTS} disputes, each once."
    disputes = {one.id: one for one in business.disputes}
    for point in agenda.points:
        if (one := disputes.get(point.dispute)) is None:
            yield f"There is no open dispute “{point.dispute}”."
        elif stray := stray_numbers(point.why, [*disputes, one.title, one.claim, one.resolution]):
            yield f"The point on {one.id} says “{stray[0]}”, which is not in that dispute."


def _cases(on: OnBid) -> list[Business]:
    with on.store.reading() as db:
        meeting = load_meeting(db, on.bid)
    disputes = tuple(
        Open(id=d.id, title=d.entry.title, claim=d.objection.claim, resolution=d.objection.resolution, stands=d.stand)
        for d in meeting.disputes.values()
        if d.stand.waits
    )
    return [Business(disputes=disputes)] if len(disputes) > 1 else []


def _notes(business: Business, agenda: Agenda) -> Iterator[Note]:
    titles = {one.id: one.title for one in business.disputes}
    for place, point in enumerate(agenda.points, 1):
        title = f"Priority {place}: {point.dispute}, {titles[point.dispute]}"
        yield Note(subject=point.dispute, title=title, text=point.why)


CONTRACT = Contract("chair", Agent.CHAIR, Business, Agenda, check, likely_tokens=1_000)
JOB = advising(CONTRACT, "says which of the meeting's open disputes to take first", _cases, _notes)
