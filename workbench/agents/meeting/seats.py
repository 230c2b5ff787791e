"""Who speaks for each role: the rules, or a model behind the same checks."""

import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.agents.engines.contract import Contract
from workbench.agents.engines.roles import SEATS
from workbench.agents.engines.session import Session
from workbench.agents.meeting import arbiter, critic, order, owners
from workbench.agents.meeting.floor import Call, Spoken
from workbench.agents.meeting.messages import Case, Hearing, Reading, Rebuttal, Reply, Response, Review, Ruling
from workbench.agents.runs import Agent, Consulted


def by_rules(call: Call) -> Reply:
    context = call.context
    if isinstance(context, Reading):
        return critic.review(context)
    if isinstance(context, Case):
        return arbiter.rule(context)
    return critic.rebut(context) if call.wanted is Rebuttal else owners.respond(context)


def _sound_part(reading: Reading, review: Review) -> Review:
    return Review(
        scores=tuple(one for one in review.scores if not any(order.score_faults(reading, one))),
        objections=tuple(one for one in review.objections if not any(order.objection_faults(reading, one))),
    )


_TOLD = ("meeting",)
_OWNERS = (Agent.ESTIMATOR, Agent.PRICER, Agent.PLANNER, Agent.RISK, Agent.DRAFTER, Agent.ARCHITECT)
_ALL: tuple[Contract[Any, Any], ...] = (
    Contract(
        "critic_review",
        Agent.CRITIC,
        Reading,
        Review,
        order.review_faults,
        _TOLD,
        salvage=_sound_part,
        likely_tokens=2_000,
        most_tokens=8_000,
    ),
    Contract("critic_rebuttal", Agent.CRITIC, Hearing, Rebuttal, order.rebuttal_faults, _TOLD),
    Contract("arbiter", Agent.ARBITER, Case, Ruling, order.ruling_faults, _TOLD),
    *(
        Contract(
            f"defence_{agent}", agent, Hearing, Response, order.response_faults, ("defence", *_TOLD), most_tokens=8_000
        )
        for agent in _OWNERS
    ),
)
CONTRACTS: Mapping[tuple[Agent, type[Reply]], Contract[Any, Any]] = {(one.agent, one.reply): one for one in _ALL}
SPEAKERS = frozenset(one.agent for one in _ALL)


def does_in_a_meeting(agent: Agent) -> tuple[str, ...]:
    does = {Agent.CRITIC: "marks and objects", Agent.ARBITER: "rules on disputes"}.get(agent, "answers objections")
    return (f"{does} in the meeting",) if agent in SPEAKERS else ()


def may_be_sent(call: Call) -> bool:
    return call.restriction in (None, SEATS[call.agent].restriction)


@dataclass
class Models:
    """A seat for each role that is on a model. It keeps what each contract cost, for the record of its run."""

    session: Session
    on: frozenset[Agent]
    # By role, contract and model.
    consulted: dict[tuple[Agent, str, str], list[Consulted]] = field(default_factory=dict)
    seconds: dict[tuple[Agent, str, str], float] = field(default_factory=lambda: defaultdict(float))

    def __call__(self, call: Call) -> Spoken:
        contract = CONTRACTS.get((call.agent, call.wanted))
        if contract is None or call.agent not in self.on:
            return Spoken()
        if call.restriction and not may_be_sent(call):
            return Spoken(fallback=f"Stayed on rules, because its model may not be sent {call.restriction.covers}.")
        started = time.perf_counter()
        if (answers := self.session.ask(contract, [call.context])) is None:
            return Spoken()
        asked, model = answers.consulted, answers.engine.model
        self.consulted.setdefault((call.agent, contract.name, model), []).append(asked)
        self.seconds[call.agent, contract.name, model] += time.perf_counter() - started
        return Spoken(answers.outcomes[0].reply, model, asked.tokens, asked.fallback)
