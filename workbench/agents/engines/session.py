"""The one way to ask a model: a contract and its cases go in, and checked replies come out.

Open a session only when a person runs the agents, and never use it inside a lease.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic

from filelock import FileLock, Timeout

from workbench.agents.engines.budget import Budget, Spend, total
from workbench.agents.engines.contract import C, Contract, R
from workbench.agents.engines.dialogue import Outcome, Send, converse
from workbench.agents.engines.line import Attempt, Line
from workbench.agents.engines.prices import FREE, TABLE, Price, Usage, price_table
from workbench.agents.engines.roles import SEATS
from workbench.agents.engines.settings import Engine, Service, model_settings
from workbench.agents.engines.traces import Call, answered, hold_for_call, inputs_of, keep_call, spent_on
from workbench.agents.engines.wire import Completion, Request, Trouble
from workbench.agents.runs import Agent, Consulted
from workbench.decisions.log import Log
from workbench.errors import BadInput, WorkspaceUnusable
from workbench.phrases import counted
from workbench.progress import Progress, silent
from workbench.store.store import Store
from workbench.values import content_hash

_NOT_ASKED = Completion(trouble=Trouble.STOPPED)


@dataclass(frozen=True)
class Answers(Generic[C, R]):
    engine: Engine
    outcomes: list[Outcome[C, R]]  # in the order of the cases. One that was halved has several.
    consulted: Consulted  # for `Run.record`

    def replies(self) -> list[tuple[C, R]]:
        return [(outcome.context, outcome.reply) for outcome in self.outcomes if outcome.reply is not None]


@dataclass(frozen=True)
class Forecast:
    cases: int
    reused: int
    likely: Spend


class Session:
    def __init__(self, store: Store, log: Log, bid: str | None, budget: Budget, *, again: bool = False) -> None:
        self._store = store
        self._log = log
        self._bid = bid
        self._again = again
        self._down: dict[Engine, Completion | None] = {}
        self.budget = budget

    def ask(
        self, contract: Contract[C, R], cases: Sequence[C], progress: Progress = silent, doing: str = "Asking"
    ) -> Answers[C, R] | None:
        """None if the role is on rules. A failure raises nothing: its outcome says why that case falls to rules."""
        with self._store.reading() as db:
            settings = model_settings(self._log, db)
            if not (engine := settings.engines.get(contract.agent)):
                return None
            memory = _Memory(engine, answered(db, self._bid, contract.name))
        ledger = _Ledger(self._store, self._log, self._bid, contract.agent, contract.name, engine)
        line = Line(engine, price_of(self._store, engine), self.budget, ledger, self._down.get(engine))
        found = [memory.replay(contract, case) for case in cases]
        waiting = [number for number, outcomes in enumerate(found) if self._must_ask(outcomes)]

        def settle(number: int) -> None:
            afresh = self._again and not any(outcome.trouble is Trouble.STOPPED for outcome in found[number])
            found[number] = converse(contract, cases[number], line.send if afresh else memory.before(line.send))

        with closing(line):
            _fan_out(settle, waiting, settings.calls_at_once, line, lambda done: progress(doing, done, len(waiting)))
        self._down[engine] = line.down
        seat, calls = SEATS[contract.agent], ledger.calls
        consulted = Consulted(
            contract=contract.name,
            owner=seat.owner.label,
            calls=(*memory.used, *(call.id for call in calls)),
            cases=len(cases),
            reused=len(cases) - len(waiting),
            tokens=sum(call.tokens for call in calls),
            cost=sum((call.cost for call in calls), Decimal(0)),
            fallback=_fallback(found, restricted=bool(seat.restriction)),
        )
        return Answers(engine, [outcome for outcomes in found for outcome in outcomes], consulted)

    def forecast(self, contract: Contract[C, R], cases: Sequence[C], engine: Engine) -> Forecast:
        """Sends nothing. It counts on no retry and no saving from the prompt cache."""
        if not cases:
            return Forecast(0, 0, Spend())
        with self._store.reading() as db:
            memory = _Memory(engine, answered(db, self._bid, contract.name))
        new = [case for case in cases if self._must_ask(memory.replay(contract, case))]
        usages = [Usage(input=contract.request(case).likely_sent, output=contract.likely_tokens) for case in new]
        price = price_of(self._store, engine)
        return Forecast(len(cases), len(cases) - len(new), total(*(Spend(price.of(u), u.tokens) for u in usages)))

    def _must_ask(self, replayed: Sequence[Outcome[C, R]]) -> bool:
        return any(outcome.trouble is Trouble.STOPPED or (self._again and outcome.trouble) for outcome in replayed)


@contextmanager
def open_session(
    store: Store, log: Log, bid: str, *, dollars: Decimal | None = None, tokens: int | None = None, again: bool = False
) -> Iterator[Session]:
    """One at a time for a bid, so that two cannot spend the same budget or pay for the same call.

    `dollars` and `tokens` can only tighten the signed budget. `again` asks anew about cases that the model failed.
    """
    try:
        held = FileLock(store.folder / "locks" / f"models-{content_hash(bid)[:16]}").acquire(timeout=0)
    except Timeout as error:
        raise WorkspaceUnusable(f"The agents are already running on {bid}. Wait for that run to end.") from error
    with held:
        with store.reading() as db:
            left = model_settings(log, db).budget - spent_on(db, bid)
        yield Session(store, log, bid, Budget(left if dollars is None else min(left, dollars), tokens), again=again)


def price_of(store: Store, engine: Engine) -> Price:
    """An in-house model is free unless the table prices it."""
    price = price_table(store.folder).get(engine.model)
    if price is None and engine.service is Service.CLAUDE:
        raise BadInput(
            f"No price is known for {engine.model}, so no budget can be held. Add it to {store.folder / TABLE}."
        )
    return price or FREE


@dataclass
class _Ledger:
    store: Store
    log: Log
    bid: str | None
    agent: Agent
    contract: str
    engine: Engine
    calls: list[Call] = field(default_factory=list)

    def hold(self, most: Decimal) -> int | Trouble | None:
        """Whoever turns the model off or lowers the budget during a run stops it here, before anything more is sent."""
        with self.store.writing() if most else self.store.reading() as db:
            settings = model_settings(self.log, db)
            if settings.engines.get(self.agent) != self.engine:
                return Trouble.STOPPED
            if not most:
                return None
            if self.bid and spent_on(db, self.bid) + most > settings.budget:
                return Trouble.OVER_BUDGET
            return hold_for_call(db, self.bid, most)

    def keep(self, attempt: Attempt) -> None:
        with self.store.writing() as db:
            self.calls.append(keep_call(db, self.bid, self.agent, self.contract, self.engine, attempt))


class _Memory:
    """The calls that were answered before. Their replies are checked again like any other."""

    def __init__(self, engine: Engine, calls: Mapping[str, tuple[int, Completion]]) -> None:
        self._engine = engine
        self._calls = calls
        self.used: dict[int, None] = {}

    def before(self, send: Send) -> Send:
        def remembering(request: Request, faults_in: Callable[[str], list[str]]) -> Completion:
            if known := self._calls.get(inputs_of(self._engine, request)):
                self.used[known[0]] = None
                return known[1]
            return send(request, faults_in)

        return remembering

    def replay(self, contract: Contract[C, R], case: C) -> list[Outcome[C, R]]:
        """What it would need to send comes back as stopped."""
        return converse(contract, case, self.before(lambda *_: _NOT_ASKED))


def _fan_out(
    settle: Callable[[int], None], waiting: Sequence[int], at_once: int, line: Line, report: Callable[[int], None]
) -> None:
    """The first goes alone: it fills the prompt cache for the rest, and a bad key then costs one call."""
    pool, done = ThreadPoolExecutor(at_once), 0
    try:
        for wave in filter(None, (waiting[:1], waiting[1:])):
            report(done)
            for future in as_completed([pool.submit(settle, number) for number in wave]):
                future.result()
                report(done := done + 1)
    finally:
        line.stop()
        pool.shutdown(cancel_futures=True)


def _fallback(found: Sequence[Sequence[Outcome[C, R]]], *, restricted: bool) -> str:
    """Everyone may read it, so for a restricted role it repeats nothing that the model or the service said."""
    failed = [first for outcomes in found if (first := next((one for one in outcomes if one.trouble), None))]
    if not failed:
        return ""
    reasons = Counter(outcome.trouble for outcome in failed).most_common()
    because = "; ".join(f"{trouble} ({times:,})" if len(reasons) > 1 else str(trouble) for trouble, times in reasons)
    detail = "" if restricted else next(one.detail for one in failed if one.trouble is reasons[0][0]).rstrip(".")
    said = f"Fell back to rules for {len(failed):,} of {counted(len(found), 'case')}, because {because}."
    kept = " The parts that passed the checks were kept." if any(one.reply is not None for one in failed) else ""
    return f"{said} {detail}.{kept}" if detail else said + kept
