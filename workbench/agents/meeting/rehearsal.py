"""What a sitting would cost: the rules play it through unrecorded, and each turn of a role on a model is priced."""

from collections import defaultdict
from collections.abc import Sequence

from workbench.agents.engines.settings import model_settings
from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import Estimate, Work, estimate_of
from workbench.agents.meeting.board import Entry
from workbench.agents.meeting.floor import Call, Spoken
from workbench.agents.meeting.messages import Context, Limits, Reply
from workbench.agents.meeting.protocol import step, table
from workbench.agents.meeting.record import load_meeting
from workbench.agents.meeting.seats import CONTRACTS, by_rules, does_in_a_meeting, may_be_sent
from workbench.agents.runs import Agent


def estimate_sitting(on: OnBid, board: Sequence[Entry], limits: Limits) -> Estimate:
    """Sends nothing. Models may object more and argue for longer than the rules do."""
    with on.store.reading() as db:
        meeting, engines = load_meeting(db, on.bid), model_settings(on.log, db).engines
    heard: dict[tuple[Agent, type[Reply]], list[Context]] = defaultdict(list)

    def listen(call: Call) -> Spoken:
        if call.agent in engines and may_be_sent(call):
            heard[call.agent, call.wanted].append(call.context)
        return Spoken()

    meeting = table(meeting, [(entry.owner, entry) for entry in board], limits)
    while meeting.in_session:
        meeting = step(meeting, by_rules, listen)
    return estimate_of(
        on,
        (
            Work(CONTRACTS[agent, wanted], does_in_a_meeting(agent)[0], contexts, engines[agent])
            for (agent, wanted), contexts in heard.items()
            if (agent, wanted) in CONTRACTS
        ),
    )
