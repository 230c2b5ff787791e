"""Holding a budget while calls are in flight: each first sets aside the most that it could cost."""

import threading
from decimal import Decimal
from typing import NamedTuple


class Spend(NamedTuple):
    dollars: Decimal = Decimal(0)
    tokens: int = 0


class Budget:
    """Safe to share between threads."""

    def __init__(self, dollars: Decimal, tokens: int | None = None) -> None:
        self._dollars = max(dollars, Decimal(0))
        self._tokens = tokens
        self._held: list[Spend] = []
        self._changed = threading.Condition()
        self.spent = Spend()

    def reserve(self, most: Spend) -> bool:
        """Waits while calls in flight hold what is needed, since they seldom use it all. False if it cannot be had."""
        with self._changed:
            self._changed.wait_for(lambda: self._fits(most, *self._held) or not self._fits(most))
            if fits := self._fits(most):
                self._held.append(most)
            return fits

    def settle(self, reserved: Spend, used: Spend) -> None:
        with self._changed:
            self._held.remove(reserved)
            self.spent = total(self.spent, used)
            self._changed.notify_all()

    def _fits(self, *more: Spend) -> bool:
        wanted = total(self.spent, *more)
        return wanted.dollars <= self._dollars and (self._tokens is None or wanted.tokens <= self._tokens)


def total(*spends: Spend) -> Spend:
    return Spend(sum((spend.dollars for spend in spends), Decimal(0)), sum(spend.tokens for spend in spends))
