"""Results that are kept until a write reaches something that was read to work them out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from workbench.store.journal import Journal
from workbench.store.statements import ANYTHING, Reads

T = TypeVar("T")
MOST_REMEMBERED = 2_048
_NOTHING = Reads(frozenset(), None)  # only a write that could be to anything reaches it
_reading: ContextVar[set[Reads] | None] = ContextVar("reading", default=None)


def note(*reads: Reads) -> None:
    """The result that is being worked out in this thread rests on these."""
    if (noted := _reading.get()) is not None:
        noted.update(reads)


@contextmanager
def noting() -> Iterator[set[Reads]]:
    """Gathers what is read inside it, apart from what the result around it rests on."""
    noted: set[Reads] = set()
    outer = _reading.set(noted)
    try:
        yield noted
    finally:
        _reading.reset(outer)


@contextmanager
def about_the_firm() -> Iterator[None]:
    """For a result that no bid's own rows can change, though it is worked out from tables that hold them."""
    noted: set[Reads] = set()
    try:
        with noting() as noted:
            yield
    finally:
        note(*(reads.of_nobodys() for reads in noted))


@dataclass
class _Kept:
    working: threading.Lock = field(default_factory=threading.Lock)
    result: Any = None
    reads: set[Reads] = field(default_factory=set)
    holds_at: int | None = None  # a position in the journal


class Memory:
    """Safe to share between threads. When several want one result, one works it out and the others wait."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._kept: OrderedDict[Hashable, _Kept] = OrderedDict()
        self._guard = threading.Lock()
        self._swept_at = 0

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        kept = self._place_of(key)
        with kept.working:
            now = self._journal.position()
            self._sweep(now)
            if not self._holds(kept, now):
                kept.result, kept.holds_at = None, None
                try:
                    with noting() as kept.reads:
                        note(_NOTHING)
                        kept.result = compute()
                finally:
                    note(*kept.reads)  # an error, too, rests on what was read
            else:
                note(*kept.reads)
            kept.holds_at = now
            result: T = kept.result
        return result

    def _holds(self, kept: _Kept, now: int) -> bool:
        if kept.holds_at is None:
            return False
        writes = self._journal.between(kept.holds_at, now)
        return not any(reads.outdated_by(write) for write in writes for reads in kept.reads)

    def _sweep(self, now: int) -> None:
        """Once everything is out of date, as it is each day, let go of what may never be asked for again."""
        with self._guard:
            if now > self._swept_at:
                if ANYTHING in self._journal.between(self._swept_at, now):
                    self._kept = OrderedDict((key, kept) for key, kept in self._kept.items() if kept.working.locked())
                self._swept_at = now

    def _place_of(self, key: Hashable) -> _Kept:
        with self._guard:
            self._kept[key] = kept = self._kept.pop(key, None) or _Kept()
            if len(self._kept) > MOST_REMEMBERED:
                self._kept.popitem(last=False)
            return kept
