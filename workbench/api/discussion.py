"""`bid.discussion` and `workspace.discussion`: comments and questions on rows and records, and assigning rows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.given import names
from workbench.decisions.comments import Comment, add_comment, comments
from workbench.decisions.entries import LEADERS, Entry, Role
from workbench.decisions.log import Signer
from workbench.decisions.roster import Roster
from workbench.errors import BadInput
from workbench.library.shelf import Standing, standings
from workbench.response.rows import assignment
from workbench.store.database import Database
from workbench.tender.bids import require_open
from workbench.tender.register import PackRow, pack_rows, pick


class Discussion(ABC):
    """`about` names a row of one bid, or a record of the library."""

    def __init__(self, desk: Desk, bid: str | None) -> None:
        self._desk = desk
        self._bid = bid

    def thread(self, about: str) -> list[Comment]:
        subject = self._subject(about)
        return [said for said in self._desk.read(comments) if (said.bid, said.subject) == (self._bid, subject)]

    def comment(self, about: str, text: str, *, by: Signer) -> None:
        """It also answers any question on this subject that was put to its author."""
        self._add(about, text, by, ())

    def owners(self, about: str, *, besides: str = "") -> list[str]:
        """Whom a question goes to: the first who are there among its owner, its role, the analysts and the leaders."""
        roster = self._desk.roster()
        groups = [*self._nearest(about, roster), roster.holders(Role.ANALYST), roster.holders(*LEADERS)]
        present = ([person.name for person in map(roster.find, group) if person and person.active] for group in groups)
        return next(filter(None, ([name for name in group if name != besides] for group in present)), [])

    def ask(self, about: str, text: str, *, by: Signer, to: str | None = None) -> list[str]:
        """Put a question to the owner, or to the person named. It waits for them until they reply. Returns who."""
        asked = [self._desk.roster().present(to).name] if to else self.owners(about, besides=by.name)
        if asked in ([], [by.name]):
            raise BadInput("There is nobody else to ask. Leave a comment instead.")
        self._add(about, text, by, asked)
        return asked

    def _add(self, about: str, text: str, by: Signer, asked: Sequence[str]) -> None:
        subject = self._subject(about)
        with self._desk.signing(by) as (db, pen):
            if self._bid:
                require_open(db, self._bid)
            add_comment(db, self._bid, subject, pen.person.name, text, asked)

    @abstractmethod
    def _subject(self, about: str) -> str: ...

    @abstractmethod
    def _nearest(self, about: str, roster: Roster) -> list[list[str]]:
        """Names of those who know most about it, the likeliest first."""


class RecordDiscussion(Discussion):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, None)

    def _subject(self, about: str) -> str:
        return self._desk.read(_record, about).id

    def _nearest(self, about: str, roster: Roster) -> list[list[str]]:
        record = self._desk.read(_record, about)
        return [[record.owner], [record.author or ""]]


class RowDiscussion(Discussion):
    """Repeats of one wording share a thread and an assignee."""

    def __init__(self, desk: BidDesk) -> None:
        super().__init__(desk.desk, desk.bid)
        self._bid_desk = desk

    def assign(
        self,
        rows: str | Sequence[str],
        to: str | None,
        *,
        by: Signer,
        note: str = "",
        seen: Mapping[str, str] | None = None,
    ) -> list[Entry]:
        """`to=None` hands the rows back to their role. `seen` maps ids to the assignee that was shown, or ""."""
        bid = self._bid_desk.bid
        with self._bid_desk.signing(by) as (db, pen):
            return assignment.assign(pen, bid, pick(pack_rows(db, bid), names(rows)), to, note, seen)

    def _subject(self, about: str) -> str:
        return self._row(about).version

    def _nearest(self, about: str, roster: Roster) -> list[list[str]]:
        row = self._row(about)
        return [[row.assignee or ""], roster.holders(row.owner_role)]

    def _row(self, name: str) -> PackRow:
        return pick(self._bid_desk.stored(pack_rows), [name])[0]


def _record(db: Database, name: str) -> Standing:
    return standings(db, [name])[0]
