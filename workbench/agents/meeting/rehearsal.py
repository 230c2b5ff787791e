"""What a sitting would cost: the rules play it through unrecorded, and each turn of a role on a model is priced."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from workbench.agents.engines.settings import model_settings
from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import Estimate, Work, estimate_of
from workbench.agents.meeting.board import Entry
from workbench.agents.meeting.floor import Call, Seat, Spoken
from workbench.agents.meeting.messages import Context, Limits, Reply
from workbench.agents.meeting.protocol import step, table
from workbench.agents.meeting.record import load_meeting
from workbench.agents.meeting.seats import CONTRACTS, by_rules, does_in_a_meeting, may_be_sent
from workbench.agents.meeting.state import Meeting
from workbench.agents.runs import Agent


def sat(
    entries: Sequence[Entry], seat: Seat | None = None, limits: Limits | None = None, after: Meeting | None = None
) -> Meeting:
    """One sitting, with nothing stored."""
    meeting = table(after or Meeting(), [(entry.owner, entry) for entry in entries], limits or Limits())
    while meeting.in_session:
        meeting = step(meeting, by_rules, seat)
    return meeting


def estimate_sittings(on: OnBid, boards: Iterable[Sequence[Entry]], limits: Limits | None = None) -> Estimate:
    """Sends nothing. Models may object more and argue for longer than the rules do."""
    with on.store.reading() as db:
        meeting, engines = load_meeting(db, on.bid), model_settings(on.log, db).engines
    heard: dict[tuple[Agent, type[Reply]], list[Context]] = defaultdict(list)

    def listen(call: Call) -> Spoken:
        if call.agent in engines and may_be_sent(call):
            heard[call.agent, call.wanted].append(call.context)
        return Spoken()

    for board in boards:
        sat(board, listen, limits, meeting)
    return estimate_of(
        on,
        (
            Work(CONTRACTS[agent, wanted], does_in_a_meeting(agent)[0], contexts, engines[agent])
            for (agent, wanted), contexts in heard.items()
            if (agent, wanted) in CONTRACTS
        ),
    )
