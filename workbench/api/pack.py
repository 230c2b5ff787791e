"""`bid.pack`: the buyer's files, the brief, and what addenda change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from workbench.api.bid_desk import BidDesk
from workbench.api.given import member, names
from workbench.api.passages import PackIndex, PackPassage, documents_in_force, file_passages
from workbench.api.risks import Risks
from workbench.commercial.contract.register import with_contract
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.errors import BadInput
from workbench.response.rows.standing import RegisterRow, register
from workbench.store.database import Database
from workbench.tender import intake
from workbench.tender.addenda.diff import Difference, diff
from workbench.tender.bids import Deadline, move_date
from workbench.tender.brief.items import Brief
from workbench.tender.current_brief import current_brief
from workbench.tender.listing import ListedFile, counted_files, document_of, file_named, listed_files, missing_addenda
from workbench.tender.misses import Leaf, file_and_rows, leaf_through
from workbench.tender.pack import FileRole
from workbench.tender.roles import changes_as_addendum, correct_role
from workbench.tender.rulings import ProposedChange, Reading, proposed_changes, rule_on_changes, settle_note

Seen = Mapping[str, str] | None


class Pack:
    """A file is named as `files()` lists it, and a change by its id (C3). `seen` maps ids to the versions shown."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def files(self) -> Sequence[ListedFile]:
        return self._desk.stored(counted_files)

    def file(self, name: str) -> ListedFile:
        return file_named(self.files(), name)

    def missing_addenda(self) -> list[int]:
        return missing_addenda(self.files())

    def pages(self, file: str) -> Sequence[Leaf]:
        """A file page by page, with the places of its rows and the text that produced none."""
        key = ("pages", self._desk.bid, file)
        return self._desk.desk.remember(key, lambda: leaf_through(*self._desk.stored(file_and_rows, file)))

    def passages(self, file: str) -> Sequence[PackPassage]:
        """A file's text in reading order."""
        return self._desk.stored(file_passages, file)

    def search(self, query: str) -> list[PackPassage]:
        """The passages of the files in force that have any of the query's words, best first."""
        key = ("pack index", self._desk.bid)
        return self._desk.desk.remember(key, lambda: PackIndex(self._desk.stored(documents_in_force))).search(query)

    def set_role(
        self, file: str, role: FileRole | str, *, by: Signer, number: int | None = None, note: str = ""
    ) -> list[Entry]:
        """Correct a file's role, or an addendum's number."""
        from workbench.agents.scoper import pack_lock, update_brief

        desk, role = self._desk, member(FileRole, role)
        with pack_lock(desk.desk.store, desk.bid):
            listed = self.file(file)
            becomes = role is FileRole.ADDENDUM and not listed.is_addendum
            changes = changes_as_addendum(desk.stored(intake.received).pack, listed.name) if becomes else ()
            with desk.signing(by) as (db, pen):
                listed = file_named(listed_files(db, desk.bid), listed.name)
                signed = correct_role(db, pen, desk.bid, listed, role, number, changes, note)
        update_brief(desk.desk.store, desk.bid, desk.desk.progress)
        return signed

    def brief(self) -> Brief:
        """With the dates in force, and the knock-outs as people have corrected them."""
        from workbench.agents.scoper import update_brief

        desk, bid = self._desk.desk, self._desk.bid
        desk.remember(("brief read", bid), lambda: update_brief(desk.store, bid, desk.progress))
        return with_contract(self._desk.stored(current_brief), Risks(self._desk).register())

    def move_date(self, deadline: Deadline | str, day: date, *, by: Signer, note: str, time: str = "") -> Entry:
        """`time` is the hour and its zone, as the buyer words them."""
        with self._desk.signing(by) as (_, pen):
            return move_date(pen, self._desk.bid, member(Deadline, deadline), day, note, time=" ".join(time.split()))

    def changes(self) -> Sequence[ProposedChange]:
        return self._desk.stored(proposed_changes)

    def waiting(self, file: str | None = None) -> list[ProposedChange]:
        """The changes that nobody has ruled on, of one file or of all."""
        name = self.file(file).name if file else None
        return [change for change in self.changes() if change.state == "proposed" and name in (None, change.file)]

    def touched(self) -> Mapping[str, Sequence[RegisterRow]]:
        """By change id, the live rows that accepting it would take out; for a note, those it likely touches."""
        return self._desk.matched(_touched)

    def redline(self, file: str) -> Sequence[Difference]:
        """A reissue against the issue before it, clause by clause."""
        new = self.file(file)
        if not new.replaces:
            raise BadInput(f"{new.name} reissues no earlier file, so there is nothing to compare it with.")
        old, read = self.file(new.replaces), self._desk.desk.read
        key = ("redline", old.file_hash, new.file_hash)
        return self._desk.desk.remember(key, lambda: diff(read(document_of, old), read(document_of, new)))

    def accept_changes(
        self, changes: str | Sequence[str], *, by: Signer, note: str = "", seen: Seen = None
    ) -> list[Entry]:
        with self._desk.signing(by) as (db, pen):
            return rule_on_changes(db, pen, self._desk.bid, names(changes), accept=True, note=note, seen=seen)

    def reject_changes(self, changes: str | Sequence[str], *, by: Signer, note: str, seen: Seen = None) -> list[Entry]:
        with self._desk.signing(by) as (db, pen):
            return rule_on_changes(db, pen, self._desk.bid, names(changes), accept=False, note=note, seen=seen)

    def settle_note(
        self,
        change: str,
        *,
        by: Signer,
        withdraw: str | Sequence[str] = (),
        reword: Mapping[str, str] | None = None,
        reopen: str | Sequence[str] = (),
        note: str = "",
        seen: Seen = None,
    ) -> list[Entry]:
        """Accept a note, saying which rows it withdraws, which it rewords and how, and which must be accepted again."""
        reading = Reading(withdraw=tuple(names(withdraw)), reword=reword or {}, reopen=tuple(names(reopen)))
        with self._desk.signing(by) as (db, pen):
            return settle_note(db, pen, self._desk.bid, change, reading, note, seen)


def _touched(db: Database, bid: str) -> dict[str, list[RegisterRow]]:
    origins = {row["number"]: row["version"] for row in db.select("requirements", bid=bid)}
    resting: dict[str, list[RegisterRow]] = defaultdict(list)
    for row in register(db, bid):
        for version in {row.version, *(origins[number] for number in row.made_from or ())}:
            resting[version].append(row)
    return {
        proposal.id: [row for version in proposal.withdraws or proposal.change.affects for row in resting[version]]
        for proposal in proposed_changes(db, bid)
    }
