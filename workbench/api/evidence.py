"""`workspace.evidence`: the library that all bids share."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

from workbench import clock
from workbench.agents.clerk import Clerk, Imported, propose
from workbench.agents.matcher import match_bid
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.given import Given, given_files, names
from workbench.checks.portfolio import bids_behind
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.documents.files import File, read_file
from workbench.errors import BadInput
from workbench.exports.folder import write_folder
from workbench.exports.records import record_files
from workbench.exports.zips import zipped
from workbench.library import approvals, editing
from workbench.library.evidence import Evidence
from workbench.library.firm import NAME, firm_name, objection_to
from workbench.library.history import Difference, Event, history, since_approval
from workbench.library.lapses import Outlook, open_bids, outlook
from workbench.library.links import matched_by_words_alone
from workbench.library.matches import Hit
from workbench.library.missing import Need
from workbench.library.shelf import (
    Origin,
    Standing,
    State,
    Version,
    add_versions,
    current_version,
    standings,
    versions_in_use,
)
from workbench.library.uses import Use, by_record, uses_at_last_check, uses_now
from workbench.progress import Progress
from workbench.tender.bids import bid_name, timetable, timetables

AtHand = tuple[str, ...] | None  # the names of the only bids worth waiting for; None for all


class Library:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def import_files(self, given: Given, *, progress: Progress | None = None) -> Imported:
        """Files, folders or zips. New and changed records arrive unapproved; unchanged files are not read again."""
        clerk = Clerk(self._desk.store, list(given_files(given)), progress or self._desk.progress)
        self._desk.store.create()
        return clerk.shelve()

    def records(self) -> Sequence[Standing]:
        return self._desk.read(standings)

    def record(self, record: str) -> Standing:
        return self._desk.read(standings, (record,))[0]

    def card(self, record: str) -> Evidence:
        return self._version(record).evidence

    def text(self, record: str) -> str | None:
        """The Markdown under a record's claim. None for a document, whose words cannot be edited here."""
        return editing.record_text(self._desk.store, self._version(record))

    def objection(self, record: str) -> str:
        """Why this record can never be proof; "" if it can."""
        return self._desk.read(objection_to, self.record(record).id)

    def changes(self, record: str) -> Sequence[Difference]:
        """How the current version differs from the last approved one."""
        return self._desk.read(since_approval, record)

    def history(self, record: str) -> Sequence[Event]:
        return self._desk.read(history, record)

    def uses(self, record: str, *, at_hand: AtHand = None) -> Sequence[Use]:
        """The rows of every bid that cite this record or are offered it."""
        return self.all_uses(at_hand=at_hand).get(self.record(record).id, [])

    def all_uses(self, *, at_hand: AtHand = None) -> Mapping[str, Sequence[Use]]:
        """By record. With `at_hand`, any other bid counts as its last check left it, and nothing waits for it."""
        return self._uses(at_hand, None)

    def search(self, query: str, limit: int = 50) -> Sequence[Hit]:
        """The records in use that speak of the query, by words and by meaning, each with its best passage."""
        from workbench.library.stacks import open_stacks

        def find() -> list[Hit]:
            versions, firm = self._desk.read(versions_in_use), self.firm()
            with open_stacks(self._desk.store) as stacks:
                stacks.find_model(self._desk.progress)
                return stacks.whole(versions, firm, self._desk.progress).search(query, limit)

        return self._desk.remember(("search", query, limit), find)

    def missing(self, bid: str | None = None) -> Sequence[Need]:
        """What to write or ask for, the document that closes the most rows first. By default, for every open bid."""
        desk, chosen = self._desk, self._desk.read(bid_name, bid) if bid else None
        bids = tuple(one.bid for one in desk.read(timetables) if not one.submitted_at and chosen in (None, one.bid))
        for done, name in enumerate(bids):
            if bids[1:]:
                desk.progress("Reading bids", done, len(bids))
            BidDesk(desk, name, None).match()
        return desk.remember(("missing", bids), lambda: propose(desk.store, bids))

    def expiring(self, bid: str | None = None, *, as_of: date | None = None, at_hand: AtHand = None) -> Outlook:
        """Expiries and reviews against every open bid, counted from `as_of`, or else from `bid`'s own day."""
        desk = self._desk

        def look() -> Outlook:
            own = desk.read(timetable, desk.read(bid_name, bid)).as_of if bid else clock.today()
            return outlook(as_of or own, desk.read(open_bids, as_of=as_of), self.records(), self._uses(at_hand, as_of))

        return desk.remember(("expiring", bid, as_of, at_hand), look)

    def calendar(self) -> bytes:
        """The expiries, reviews and closing dates as an iCalendar file."""
        from workbench.exports.calendar import calendar_file

        return calendar_file(self.expiring(), self._desk.read(self._desk.log.chain).fingerprint)

    def export(self, folder: str | Path) -> list[Path]:
        """Write the records in use as Markdown. A file that is not ours, or was edited since, is never replaced."""
        return write_folder(Path(folder), "the evidence library", self._desk.read(record_files))

    def export_zip(self) -> bytes:
        return zipped(self._desk.read(record_files))

    def by_words_alone(self) -> Sequence[str]:
        """The open bids that were matched without the embedding model."""
        return self._desk.read(matched_by_words_alone)

    def retry_model(self, *, progress: Progress | None = None) -> None:
        """Match those bids again, if the model is to be had now."""
        for bid in self.by_words_alone():
            match_bid(self._desk.store, bid, progress or self._desk.progress, retry_model=True)

    def write(self, *, by: Signer | None = None, **fields: object) -> Standing:
        """A new, unapproved record. It needs a `claim`; `editing.Fields` lists the rest."""
        store, given = self._desk.store, editing.stated(**fields)
        store.create()
        with store.lock("library"):
            version = editing.written(store, given, {record.id.casefold() for record in self.records()})
            return self._shelve(version, Origin.WRITTEN, by)

    def edit(self, record: str, *, by: Signer | None = None, seen: str | None = None, **fields: object) -> Standing:
        """A new version with these fields changed, which its author may not approve.

        `seen` is the version that the editor started from. If the record has moved since, nothing is saved.
        """
        given, standing = editing.stated(**fields), self.record(record)
        with self._desk.store.lock("library"):
            editing.require_unmoved(self.record(standing.id), seen)
            version = editing.edited(self._desk.store, self._version(record), given)
            return self._shelve(version, Origin.EDIT, by) if version else self.record(record)

    def renew(
        self,
        record: str,
        file: str | Path | File,
        by: Signer | None = None,
        *,
        seen: str | None = None,
        anyway: bool = False,
    ) -> Standing:
        """A new version from a new file. One that looks like another document is refused, unless `anyway`."""
        store, standing = self._desk.store, self.record(record)
        file = file if isinstance(file, File) else read_file(Path(file))
        new = editing.read_version(store, file.name, file.data)
        with store.lock("library"):
            editing.require_unmoved(self.record(standing.id), seen)
            old = self._version(record)
            if new.file_hash == old.file_hash:
                raise BadInput(f"{file.name} is the file that '{standing.id}' has already. Give the new one.")
            if not anyway:
                editing.require_kin(old, new)
            store.files.put(file.data)
            return self._shelve(editing.renewed(old, new, file.data), Origin.RENEWAL, by)

    def waiting_for(self, name: str) -> list[Standing]:
        """The records that are new or changed and that this person may approve."""
        roster = self._desk.roster()
        return [
            record
            for record in self.records()
            if record.state in (State.UNAPPROVED, State.CHANGED)
            and approvals.approval_duty(record).falls_to(roster, roster.person(name))
        ]

    def approve(
        self,
        records: str | Sequence[str],
        *,
        by: Signer,
        note: str = "",
        expiry: date | None = None,
        never_expires: bool = False,
        review_due: date | None = None,
        seen: Mapping[str, str] | None = None,
    ) -> list[Entry]:
        """All or none. `seen` maps each id to the version that was shown, and refuses one that has moved."""
        terms = approvals.Terms(expiry=expiry, never_expires=never_expires, review_due=review_due)
        with self._desk.signing(by) as (db, pen):
            return approvals.approve(db, pen, names(records), terms, note, seen)

    def reject(
        self, records: str | Sequence[str], *, by: Signer, note: str, seen: Mapping[str, str] | None = None
    ) -> list[Entry]:
        with self._desk.signing(by) as (db, pen):
            return approvals.reject(db, pen, names(records), note, seen)

    def retire(
        self, records: str | Sequence[str], *, by: Signer, note: str, seen: Mapping[str, str] | None = None
    ) -> list[Entry]:
        with self._desk.signing(by) as (db, pen):
            return approvals.retire(db, pen, names(records), note, seen)

    def firm(self) -> str:
        """Whose evidence counts as ours: the name that was set, or else the firm that the library is mostly about."""
        return self._desk.read(firm_name)

    def name_firm(self, name: str) -> None:
        self._desk.store.create()
        with self._desk.store.writing() as db:
            db.put_setting(NAME, " ".join(name.split()))

    def _version(self, record: str) -> Version:
        return self._desk.read(current_version, record)

    def _shelve(self, version: Version, origin: Origin, by: Signer | None) -> Standing:
        with self._desk.editing(by) as (db, author):
            add_versions(db, [version], origin, author)
        return self.record(version.evidence.id)

    def _uses(self, at_hand: AtHand, as_of: date | None) -> Mapping[str, Sequence[Use]]:
        desk = self._desk

        def of_each_bid() -> Iterator[Sequence[Use]]:
            behind, newest_first = desk.read(bids_behind, as_of=as_of), desk.read(timetables)[::-1]
            for known in sorted(newest_first, key=lambda known: known.submitted_at is not None):
                if known.bid in behind and (at_hand is None or known.bid in at_hand):
                    yield BidDesk(desk, known.bid, as_of).matched(uses_now)
                else:
                    yield desk.read(uses_at_last_check, known.bid)

        return desk.remember(("uses", at_hand, as_of), lambda: by_record(of_each_bid()))
