"""The line to one model: every attempt is reserved in the budget, made, and saved before the next."""

import random
import threading
import time
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple, Protocol

from workbench.agents.engines.budget import Budget, Spend
from workbench.agents.engines.prices import Price
from workbench.agents.engines.settings import Engine, Service
from workbench.agents.engines.wire import BackEnd, Completion, Request, Trouble, key_problem

ATTEMPTS = 4
FIRST_WAIT = 2.0
LONGEST_WAIT = 60.0
MOST_REJECTIONS = 3


class Attempt(NamedTuple):
    request: Request
    completion: Completion
    faults: list[str]
    seconds: float
    used: Spend
    hold: int | None  # a free call needs none


class Ledger(Protocol):
    def hold(self, most: Decimal) -> int | Trouble | None:
        """Set the sum aside where a kill cannot lose it, or say why the call may no longer be made."""

    def keep(self, attempt: Attempt) -> None:
        """Save it in place of its hold."""


def pause(seconds: float, stopped: threading.Event) -> None:
    stopped.wait(seconds)


class Line:
    """Safe to share between threads. Once the service proves to be down or unusable, it sends nothing more."""

    def __init__(
        self, engine: Engine, price: Price, budget: Budget, ledger: Ledger, down: Completion | None = None
    ) -> None:
        self._engine = engine
        self._price = price
        self._ledger = ledger
        self._stopped = threading.Event()
        self._guard = threading.Lock()
        self._back_end: BackEnd | None = None
        self._rejections = 0
        self.budget = budget
        self.down = down

    def send(self, request: Request, faults_in: Callable[[str], list[str]]) -> Completion:
        if problem := key_problem(self._engine):
            return Completion(trouble=Trouble.BAD_KEY, detail=problem)
        for attempt in range(1, ATTEMPTS + 1):
            got = self._attempt(request, faults_in)
            may_pass = got.trouble and got.trouble.may_pass and (got.wait or 0) <= LONGEST_WAIT
            if not may_pass or self.down or attempt == ATTEMPTS:
                break
            pause(got.wait or FIRST_WAIT * 2 ** (attempt - 1) * random.uniform(0.75, 1), self._stopped)
        self._learn_from(got)
        return got

    def stop(self) -> None:
        """Calls in flight finish and are saved, since they are paid for."""
        self._stopped.set()

    def close(self) -> None:
        if self._back_end:
            self._back_end.close()

    def _learn_from(self, got: Completion) -> None:
        with self._guard:
            self._rejections = self._rejections + 1 if got.trouble is Trouble.REJECTED else 0
            lasting = got.trouble and (got.trouble.may_pass or got.trouble in (Trouble.BAD_KEY, Trouble.UNUSABLE))
            if lasting or self._rejections >= MOST_REJECTIONS:
                self.down = self.down or got

    def _attempt(self, request: Request, faults_in: Callable[[str], list[str]]) -> Completion:
        sent, written = request.most_sent, request.most_tokens
        most = Spend(self._price.at_most(sent, written), sent + written)
        if not self.budget.reserve(most):
            return Completion(trouble=Trouble.OVER_BUDGET)
        used = Spend()
        try:
            if self.down or self._stopped.is_set():
                return self.down or Completion(trouble=Trouble.STOPPED)
            back_end = self._opened()
            if isinstance(hold := self._ledger.hold(most.dollars), Trouble):
                return Completion(trouble=hold)
            started, used = time.perf_counter(), most
            got = back_end.complete(request)
            if got.usage is not None:
                used = Spend(self._price.of(got.usage), got.usage.tokens)
            seconds = time.perf_counter() - started
            self._ledger.keep(Attempt(request, got, [] if got.trouble else faults_in(got.text), seconds, used, hold))
        finally:
            self.budget.settle(most, used)
        return got

    def _opened(self) -> BackEnd:
        with self._guard:
            self._back_end = self._back_end or _back_end(self._engine)
            return self._back_end


def _back_end(engine: Engine) -> BackEnd:
    if engine.service is Service.CLAUDE:
        from workbench.agents.engines.claude import Claude

        return Claude(engine)
    from workbench.agents.engines.in_house import InHouse

    return InHouse(engine)
