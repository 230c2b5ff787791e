"""Testing a connection with one small call that holds nothing from any bid."""

import secrets
import time
from collections.abc import Iterator
from decimal import Decimal

from workbench.agents.engines.budget import Budget
from workbench.agents.engines.contract import Contract
from workbench.agents.engines.session import Session
from workbench.agents.engines.settings import Engine
from workbench.agents.runs import Agent
from workbench.decisions.log import Log
from workbench.store.store import Store
from workbench.values import Frozen

_MOST_DOLLARS = Decimal(1)


class _Greeting(Frozen):
    test: str  # different each time, so that no earlier reply stands in for this one


class _Ready(Frozen):
    ready: bool


class Connection(Frozen):
    engine: Engine
    works: bool
    message: str


def try_connection(store: Store, log: Log, agent: Agent) -> Connection | None:
    """None if the role is on rules."""
    contract = Contract("connection", agent, _Greeting, _Ready, _any_reply, most_tokens=1_000)
    started = time.perf_counter()
    answers = Session(store, log, None, Budget(_MOST_DOLLARS)).ask(contract, [_Greeting(test=secrets.token_hex(4))])
    if answers is None:
        return None
    (outcome,) = answers.outcomes
    if outcome.trouble:
        message = f"It failed, because {outcome.trouble}. {outcome.detail}".strip()
    else:
        message = f"It answered in the right form in {time.perf_counter() - started:.1f} s."
    return Connection(engine=answers.engine, works=not outcome.trouble, message=message)


def _any_reply(_: _Greeting, __: _Ready) -> Iterator[str]:
    return iter(())
