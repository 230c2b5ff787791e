"""The line to one model for one contract: every attempt is reserved, made, and saved before the next."""

import random
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from workbench import clock
from workbench.agents.engines.budget import Budget, Spend
from workbench.agents.engines.prices import Price
from workbench.agents.engines.settings import Engine, Service, model_settings
from workbench.agents.engines.traces import Call, keep_call
from workbench.agents.engines.wire import BackEnd, Completion, Request, Trouble, key_problem
from workbench.agents.runs import Agent
from workbench.decisions.log import Log
from workbench.store.store import Store
from workbench.values import content_hash

ATTEMPTS = 4
FIRST_WAIT = 2.0
LONGEST_WAIT = 60.0
MOST_REJECTIONS = 3


def inputs_of(engine: Engine, request: Request) -> str:
    return content_hash(engine.model_dump(), request.model_dump())


def pause(seconds: float, stopped: threading.Event) -> None:
    stopped.wait(seconds)


@dataclass
class Line:
    """Safe to share between threads. Once the service proves to be down or unusable, it sends nothing more."""

    store: Store
    log: Log
    bid: str | None
    agent: Agent
    contract: str
    engine: Engine
    price: Price
    budget: Budget
    down: dict[Engine, Completion]  # shared by the lines of one run
    calls: list[Call] = field(default_factory=list)
    _stopped: threading.Event = field(default_factory=threading.Event)
    _opening: threading.Lock = field(default_factory=threading.Lock)
    _back_end: BackEnd | None = None

    def send(self, request: Request, faults_in: Callable[[str], list[str]]) -> Completion:
        if problem := key_problem(self.engine):
            return Completion(trouble=Trouble.BAD_KEY, detail=problem)
        for attempt in range(1, ATTEMPTS + 1):
            got = self._attempt(request, faults_in)
            if not (got.trouble and got.trouble.may_pass) or self.engine in self.down:
                break
            if attempt == ATTEMPTS or (got.wait or 0) > LONGEST_WAIT:
                break
            pause(got.wait or FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(0.75, 1), self._stopped)
        if self._is_the_service(got.trouble):
            self.down.setdefault(self.engine, got)
        return got

    def stop(self) -> None:
        """Calls in flight finish and are saved, since they are paid for."""
        self._stopped.set()

    def close(self) -> None:
        if self._back_end:
            self._back_end.close()

    def _is_the_service(self, trouble: Trouble | None) -> bool:
        if trouble is Trouble.REJECTED:
            return sum(call.completion.trouble is trouble for call in self.calls) >= MOST_REJECTIONS
        return trouble is not None and (trouble.may_pass or trouble in (Trouble.BAD_KEY, Trouble.UNUSABLE))

    def _attempt(self, request: Request, faults_in: Callable[[str], list[str]]) -> Completion:
        sent, written = request.most_sent, request.most_tokens
        most = Spend(self.price.at_most(sent, written), sent + written)
        if not self.budget.reserve(most):
            return Completion(trouble=Trouble.OVER_BUDGET)
        used = Spend()
        try:
            if self._stopped.is_set() or self.engine in self.down:
                return self.down.get(self.engine) or Completion(trouble=Trouble.STOPPED)
            used, started = most, time.perf_counter()
            got = self._opened().complete(request)
            if got.usage is not None:
                used = Spend(self.price.of(got.usage), got.usage.tokens)
        finally:
            self.budget.settle(most, used)
        self._keep(request, got, [] if got.trouble else faults_in(got.text), time.perf_counter() - started, used)
        return got

    def _opened(self) -> BackEnd:
        with self._opening:
            self._back_end = self._back_end or _back_end(self.engine)
            return self._back_end

    def _keep(self, request: Request, got: Completion, faults: list[str], seconds: float, used: Spend) -> None:
        call = Call.model_construct(
            id=secrets.token_hex(8),
            bid=self.bid,
            role=self.agent,
            contract=self.contract,
            inputs=inputs_of(self.engine, request),
            model=self.engine.model,
            destination=self.engine.destination,
            request=request,
            completion=got,
            faults=tuple(faults),
            called_at=clock.now(),
            seconds=round(seconds, 3),
            tokens=got.usage.tokens if got.usage else 0,
            cost=used.dollars,
        )
        with self.store.writing() as db:
            keep_call(db, call)
            if model_settings(self.log, db).engines.get(self.agent) != self.engine:
                self.stop()
        self.calls.append(call)


def _back_end(engine: Engine) -> BackEnd:
    if engine.service is Service.CLAUDE:
        from workbench.agents.engines.claude import Claude

        return Claude(engine)
    from workbench.agents.engines.in_house import InHouse

    return InHouse(engine)
