"""What every part of the API works with: the store, the signed log, and remembered results."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TypeVar

from workbench.decisions.log import Log, Pen, Signer
from workbench.decisions.rights import Restriction, require_right, rights_of
from workbench.decisions.roster import Roster
from workbench.progress import Progress
from workbench.store.database import Database
from workbench.store.memory import about_the_firm
from workbench.store.store import Store

T = TypeVar("T")


class Desk:
    """Safe to share between threads."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self.store = Store(folder)
        self.log = Log()
        self.progress = progress
        self.remember = self.store.remember

    def read(self, question: Callable[..., T], *arguments: Hashable, as_of: date | None = None) -> T:
        """`question(db, *arguments)` under a lease, remembered."""

        def ask() -> T:
            with self.store.reading(as_of) as db:
                return question(db, *arguments)

        return self.remember((question, arguments, as_of), ask)

    def roster(self) -> Roster:
        with about_the_firm():
            return self.read(self.log.chain).roster

    def rights(self, by: Signer | None) -> frozenset[Restriction]:
        """The restricted data that this person may see."""

        def ask() -> frozenset[Restriction]:
            with about_the_firm(), self.store.reading() as db:
                return rights_of(self.log, db, by)

        return self.remember(("rights", by.name, by.key.public), ask) if by else frozenset()

    def require(self, by: Signer | None, restriction: Restriction) -> None:
        require_right(self.rights(by), restriction)

    @contextmanager
    def signing(self, by: Signer, as_of: date | None = None) -> Iterator[tuple[Database, Pen]]:
        with self.store.writing(as_of) as db:
            yield db, self.log.pen(db, by)

    @contextmanager
    def editing(self, by: Signer | None) -> Iterator[tuple[Database, str | None]]:
        """A write that needs no signature, with its author's name. A caller who has not signed in has none."""
        with self.store.writing() as db:
            yield db, self.log.pen(db, by).person.name if by else None
