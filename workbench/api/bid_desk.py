"""One bid's view of the desk: reads are brought up to date first, and writes are refused once it is frozen."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import TypeVar

from workbench.agents.check_inputs import is_checked
from workbench.api.desk import Desk
from workbench.decisions.log import Pen, Signer
from workbench.store.database import Database
from workbench.tender.bids import require_open, timetable

T = TypeVar("T")


class BidDesk:
    def __init__(self, desk: Desk, bid: str, as_of: date | None) -> None:
        self.desk = desk
        self.bid = bid
        self.as_of = as_of

    def refresh(self) -> None:
        self.desk.remember(("up to date", self.bid), self._bring_up_to_date)

    def _bring_up_to_date(self) -> None:
        desk = self.desk
        with desk.store.reading() as db:
            if is_checked(desk.store, desk.log, db, self.bid):
                return
        from workbench.agents.chair import bring_up_to_date

        bring_up_to_date(desk.store, desk.log, self.bid, desk.progress)

    def stored(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(db, bid, *arguments)`, for one that needs neither matches nor a build."""
        return self.desk.read(question, self.bid, *arguments, as_of=self.as_of)

    def matched(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """The same, for one that needs current matches but no build or findings."""
        self.match()
        return self.stored(question, *arguments)

    def checked(self, question: Callable[..., T], *arguments: Hashable, day: date | None = None) -> T:
        """The same, for one that needs a current build and its findings, on the bid's own day or another."""
        try:
            return self._checked(question, arguments, day)
        except (LookupError, ValueError):  # a forged decision can have any shape, and is then the thing to report
            self.desk.read(self.desk.log.trusted)
            raise

    def _checked(self, question: Callable[..., T], arguments: tuple[Hashable, ...], day: date | None) -> T:
        self.refresh()
        desk, day, own = self.desk, day or self.as_of, self.desk.read(timetable, self.bid)
        if own.submitted_at:  # its checks never run again, so no finding would report a log that was altered since
            desk.read(desk.log.trusted)
        if day is None or day == own.as_of or own.submitted_at:
            return desk.read(question, self.bid, *arguments)

        def ask() -> T:
            from workbench.agents.chair import on_another_day

            with on_another_day(desk.store, desk.log, self.bid, day) as db:
                return question(db, self.bid, *arguments)

        return desk.remember((question, self.bid, arguments, "on", day), ask)

    @contextmanager
    def signing(self, by: Signer, as_of: date | None = None) -> Iterator[tuple[Database, Pen]]:
        self.match()
        with self.desk.signing(by, as_of) as (db, pen):
            require_open(db, self.bid)
            yield db, pen

    @contextmanager
    def editing(self, by: Signer | None) -> Iterator[tuple[Database, str | None]]:
        with self.desk.editing(by) as (db, author):
            require_open(db, self.bid)
            yield db, author

    def match(self) -> None:
        from workbench.agents.matcher import match_bid

        desk = self.desk
        desk.remember(("matched", self.bid), lambda: match_bid(desk.store, self.bid, desk.progress))
