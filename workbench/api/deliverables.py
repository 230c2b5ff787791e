"""`bid.deliverables`: the board of what is handed in, and the files attached to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from workbench.api.bid_desk import BidDesk
from workbench.api.forms import Forms
from workbench.api.given import member, names
from workbench.decisions.entries import Entry
from workbench.decisions.log import Pen, Signer, require_as_seen
from workbench.documents.files import File, read_file
from workbench.errors import BadInput, NotFound
from workbench.response.deliverables import rulings
from workbench.response.deliverables.attachments import Attachment, attachment_history, keep_attachment, read_attachment
from workbench.response.deliverables.board import Deliverable, Made, Product, State, Volume, board, pick_deliverable
from workbench.response.deliverables.enclosures import Enclosure, unlisted_enclosures
from workbench.response.deliverables.file_names import has_required_name
from workbench.response.deliverables.links import Link, links_version, proposed_links
from workbench.response.rows.standing import register
from workbench.response.sections.writing import bid_writing
from workbench.store.database import Database


class Deliverables:
    """An item is named by its id, its title, or a part of either. `seen` is the `version` of the item as shown."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def all(self) -> Sequence[Deliverable]:
        return self._desk.stored(board)

    def get(self, item: str) -> Deliverable:
        return pick_deliverable(self.all(), item)

    def suggested(self) -> list[Enclosure]:
        """Papers that rows ask for and the board lacks. `add` one by its title."""
        return unlisted_enclosures(self._desk.matched(register), self.all())

    def add(
        self,
        title: str,
        *,
        by: Signer,
        owner: str | None = None,
        required_name: str | None = None,
        formats: str | Sequence[str] | None = None,
        needs_signature: bool | None = None,
        volume: str | None = None,
        note: str = "",
    ) -> Deliverable:
        """Put on the board something that the tender's list left out."""
        terms = _terms(None, owner, required_name, formats, needs_signature, volume)
        with self._desk.signing(by) as (db, pen):
            entry = rulings.add_deliverable(db, pen, self._desk.bid, title, terms, note)
        return self.get(entry.items[0].subject)

    def edit(
        self,
        item: str,
        *,
        by: Signer,
        title: str | None = None,
        owner: str | None = None,
        required_name: str | None = None,
        formats: str | Sequence[str] | None = None,
        needs_signature: bool | None = None,
        volume: str | None = None,
        note: str = "",
        seen: str | None = None,
    ) -> Entry:
        """What is left out stays as it is. Changing what the tender asks for needs a reason."""
        terms = _terms(title, owner, required_name, formats, needs_signature, volume)
        with self._ruling(item, by, seen) as (db, pen, chosen):
            return rulings.edit_deliverable(db, pen, self._desk.bid, chosen, terms, note)

    def make(
        self,
        item: str,
        product: str | None,
        *,
        by: Signer,
        form: str = "",
        sections: Sequence[str] = (),
        seen: str | None = None,
    ) -> Entry:
        """Have the workbench make it: the `proposal`, the `pricing_sheet`, or the pack's `form` filled in.

        With no product, it needs an attached file again. `sections`, by key or title, are a part of the proposal.
        """
        keys = tuple(self._desk.matched(bid_writing).section(name).key for name in sections)
        made = Made(product=member(Product, product), form=form, sections=keys) if product else None
        with self._ruling(item, by, seen) as (db, pen, chosen):
            return rulings.edit_deliverable(db, pen, self._desk.bid, chosen, {"made": made}, "")

    def links(self) -> list[Link]:
        """For each missing item that plainly names one of the pack's forms, that form."""
        missing = [item for item in self.all() if item.state is State.MISSING]
        return list(proposed_links(missing, Forms(self._desk).with_documents())) if missing else []

    def link(self, *, by: Signer, seen: str | None = None) -> Entry:
        """Confirm all of `links` in one decision. `seen` is their `links_version`."""
        links = self.links()
        if not links:
            raise BadInput("No missing deliverable plainly names a form in the pack. Choose each one's form by hand.")
        subject, now = "The list of links", "; ".join(f"{link.title}: {link.form}" for link in links)
        require_as_seen(None if seen is None else {subject: seen}, subject, links_version(links), now)
        with self._desk.signing(by) as (db, pen):
            return rulings.link_to_forms(db, pen, self._desk.bid, links)

    def attach(
        self,
        item: str,
        file: str | Path | File,
        *,
        by: Signer | None = None,
        rename: bool = False,
        seen: str | None = None,
    ) -> Deliverable:
        """Attach a file, in place of any before it. `rename` gives it the required name, with its own ending."""
        desk, wanted = self._desk.desk, self.get(item)
        given = file if isinstance(file, File) else read_file(Path(file))
        reading = read_attachment(given, cache=desk.store.cache, progress=desk.progress)
        if rename and wanted.required_name and not has_required_name(reading.name, wanted.required_name):
            name = PurePosixPath(wanted.file_name).stem + PurePosixPath(reading.name).suffix.lower()
            reading = reading.model_copy(update={"name": name})
        desk.store.files.put(given.data)
        with self._desk.editing(by) as (db, author):
            chosen = self._as_seen(db, wanted.id, seen)
            if chosen.made or chosen.excused:
                why = f"is {chosen.made}, which the workbench makes" if chosen.made else "is marked as not applying"
                raise BadInput(f"“{chosen.title}” {why}. Change that first, and then attach the file.")
            if not chosen.file or (chosen.file.name, chosen.file.file_hash) != (reading.name, reading.file_hash):
                keep_attachment(db, self._desk.bid, chosen.id, reading, author)
        return self.get(wanted.id)

    def detach(self, item: str, *, by: Signer | None = None, seen: str | None = None) -> Deliverable:
        """Take the file off. It stays in the history."""
        with self._desk.editing(by) as (db, author):
            chosen = self._as_seen(db, item, seen)
            if not chosen.file:
                raise BadInput(f"“{chosen.title}” has no file to take off.")
            keep_attachment(db, self._desk.bid, chosen.id, None, author)
        return self.get(chosen.id)

    def history(self, item: str) -> list[Attachment]:
        """Newest first."""
        name = self.get(item).id
        return [file for file in reversed(self._desk.stored(attachment_history)) if file.deliverable == name]

    def file(self, item: str, revision: int | None = None) -> File:
        """The attached file, or an earlier one."""
        found = next((file for file in self.history(item) if revision in (None, file.revision)), None)
        if not (found and found.file_hash):
            raise NotFound(f"“{self.get(item).title}” has no file{f' with the number {revision}' if revision else ''}.")
        return File(name=found.name, data=self._desk.desk.store.files.get(found.file_hash), named=True)

    def confirm_signed(self, item: str, *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """Say that the attached file carries the signature that the buyer asks for. It lapses with the file."""
        with self._ruling(item, by, seen) as (_, pen, chosen):
            return rulings.confirm_signed(pen, self._desk.bid, chosen, note)

    def excuse(self, item: str, *, by: Signer, note: str, seen: str | None = None) -> Entry:
        """Mark it as not applying to this bid."""
        with self._ruling(item, by, seen) as (_, pen, chosen):
            return rulings.rule_on_applying(pen, self._desk.bid, chosen, applies=False, note=note)

    def restore(self, item: str, *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """It applies after all."""
        with self._ruling(item, by, seen) as (_, pen, chosen):
            return rulings.rule_on_applying(pen, self._desk.bid, chosen, applies=True, note=note)

    @contextmanager
    def _ruling(self, item: str, by: Signer, seen: str | None) -> Iterator[tuple[Database, Pen, Deliverable]]:
        with self._desk.signing(by) as (db, pen):
            yield db, pen, self._as_seen(db, item, seen)

    def _as_seen(self, db: Database, item: str, seen: str | None) -> Deliverable:
        chosen = pick_deliverable(board(db, self._desk.bid), item)
        rulings.require_unchanged(chosen, seen)
        return chosen


def _terms(
    title: str | None,
    owner: str | None,
    required_name: str | None,
    formats: str | Sequence[str] | None,
    needs_signature: bool | None,
    volume: str | None,
) -> dict[str, object]:
    given = {
        "title": title,
        "owner": owner,
        "required_name": required_name,
        "formats": None if formats is None else tuple(names(formats)),
        "needs_signature": needs_signature,
        "volume": None if volume is None else member(Volume, volume),
    }
    return {field: value for field, value in given.items() if value is not None}
