"""`bid.estimates`: work packages and their effort. All of it is open, and none of it is money."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.agents.estimator import record_estimates
from workbench.api.bid_desk import BidDesk
from workbench.api.given import Given, Number, given_files, names, number, valid
from workbench.commercial.efforts import (
    estimates,
    give_second_estimate,
    past_work,
    resized,
    seconding,
    settle,
    settle_by_resizing,
)
from workbench.commercial.estimating.reconciling import Estimate, Standing
from workbench.commercial.estimating.scope import RowFinder, by_section, describes_work, unpackaged
from workbench.commercial.estimating.suggestions import Suggestion, suggest_packages
from workbench.commercial.knowledge.tables import patterns
from workbench.commercial.packages import (
    WorkPackage,
    find_package,
    package_named,
    remove_package,
    save_packages,
    work_packages,
)
from workbench.commercial.prices import price_rules
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.errors import BadInput, UnreadableFile
from workbench.store.database import Database
from workbench.tender.register import PackRow, live, pack_rows
from workbench.values import Frozen

Fields = Mapping[str, Any]


class ImportedPackages(Frozen):
    packages: tuple[WorkPackage, ...]
    notes: tuple[str, ...]


class Estimates:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def all(self) -> Sequence[Estimate]:
        return self._desk.stored(estimates)

    def get(self, package: str) -> Estimate:
        """By its id or its name."""
        wanted = package_named([estimate.package for estimate in self.all()], package)
        return next(estimate for estimate in self.all() if estimate.package is wanted)

    def save(self, *, by: Signer | None = None, seen: str | None = None, **fields: Any) -> WorkPackage:
        """Add a package, or change the given fields of the one with this `id` or `name`.

        `rows` may hold rows' ids, the buyer's references, and sections' titles or numbers.
        """
        return self.save_all([fields], by=by, seen=seen)[0]

    def set(self, package: str, *, by: Signer | None = None, **changes: Any) -> Estimate:
        """Add a package of this name, or change the given fields of the one with this id or name."""
        known = find_package([estimate.package for estimate in self.all()], package)
        (saved,) = self.save_all([({"id": known.id} if known else {"name": package}) | changes], by=by)
        return self.get(saved.id)

    def save_all(
        self, given: Sequence[Fields], *, by: Signer | None = None, seen: str | None = None
    ) -> list[WorkPackage]:
        """All are saved, or none."""
        bid = self._desk.bid
        with self._desk.editing(by) as (db, author):
            known = work_packages(db, bid)
            finder = RowFinder(_live_rows(db, bid) if any(fields.get("rows") for fields in given) else [])
            saved = save_packages(db, bid, [_package(one, known, finder) for one in given], author=author, seen=seen)
            before = {package.id: package for package in known}
            for estimate in resized(db, bid, {one.id for one in saved if before.get(one.id, one) != one}):
                settle_by_resizing(db, self._desk.desk.log.pen(db, by) if by else None, bid, estimate)
            record_estimates(db, bid)
        return saved

    def remove(self, package: str, *, by: Signer | None = None, seen: str | None = None) -> None:
        with self._desk.editing(by) as (db, author):
            remove_package(db, self._desk.bid, package, author=author, seen=seen)
            record_estimates(db, self._desk.bid)

    def import_file(self, file: Given, *, by: Signer | None = None) -> ImportedPackages:
        """A spreadsheet with one task to a row. A package that it names again takes the sheet's cells and tasks."""
        from workbench.commercial.estimating.sheet import read_packages

        files = list(given_files(file))
        if len(files) != 1:
            raise BadInput("Give one spreadsheet of work packages.")
        if isinstance(files[0], UnreadableFile):
            raise files[0]
        packages, notes = read_packages(files[0].name, files[0].data)
        if not packages:
            raise BadInput(f"{files[0].name} lists no work package with a task, a size or rows.")
        return ImportedPackages(packages=tuple(self.save_all(packages, by=by)), notes=notes)

    def suggestions(self) -> Sequence[Suggestion]:
        """For the buyer's pricing lines, and for the work that no package covers yet."""
        return self._desk.stored(_suggestions)

    def take_suggestions(self, chosen: Sequence[str] | None = None, *, by: Signer | None = None) -> list[WorkPackage]:
        """Those with these names; by default, all."""
        offered = [suggestion.package for suggestion in self.suggestions()]
        taken = offered if chosen is None else [package_named(offered, name) for name in names(chosen)]
        return self.save_all([package.model_dump(exclude={"id"}) for package in taken], by=by)

    def sections(self) -> Mapping[str, Sequence[PackRow]]:
        """The rows that describe work, by section."""
        return by_section(filter(describes_work, self._desk.stored(_live_rows)))

    def live_rows(self) -> frozenset[str]:
        """The ids that a package may cover. One that the buyer has since withdrawn covers nothing."""
        return frozenset(row.id for row in self._desk.stored(_live_rows))

    def uncovered(self) -> Mapping[str, Sequence[PackRow]]:
        """The rows that describe work and that no package covers, by section."""
        return unpackaged(self._desk.stored(_live_rows), [estimate.package for estimate in self.all()])

    def kinds(self) -> Mapping[str, str]:
        """Each kind of work in the firm's past deals, with the unit that it is sized in."""
        return {past.kind: past.unit for past in reversed(self._desk.stored(past_work))}

    def to_second(self, name: str) -> list[str]:
        """The ids of the packages whose second estimate this person could give."""
        roster = self._desk.desk.roster()
        duties = self._desk.stored(seconding)
        waiting = (one.package.id for one in self.all() if one.standing is Standing.NEEDS_SECOND)
        return [key for key in waiting if duties[key].falls_to(roster, roster.person(name))]

    def second(self, package: str, days: Number, *, by: Signer, note: str, seen: str | None = None) -> Entry:
        """An independent estimate, where no past deal gives one. Whoever wrote the tasks cannot give it."""
        with self._desk.signing(by) as (db, pen):
            entry = give_second_estimate(db, pen, self._desk.bid, package, number(days, "The days"), note, seen)
            record_estimates(db, self._desk.bid)
        return entry

    def settle(self, package: str, days: Number, *, by: Signer, note: str, seen: str | None = None) -> Entry:
        """A delivery reviewer says which figure stands, and why. It lapses when either estimate changes."""
        with self._desk.signing(by) as (db, pen):
            return settle(db, pen, self._desk.bid, package, number(days, "The days"), note, seen)


def _live_rows(db: Database, bid: str) -> list[PackRow]:
    return live(pack_rows(db, bid))


def _package(fields: Fields, known: Sequence[WorkPackage], finder: RowFinder) -> WorkPackage:
    name = str(fields.get("name") or "").strip()
    before = next((package for package in known if package.name.casefold() == name.casefold()), None)
    before = package_named(known, str(fields["id"])) if fields.get("id") else before
    merged = {**(before.model_dump() if before else {}), **fields, "id": before.id if before else ""}
    if fields.get("rows"):
        merged["rows"] = finder.ids(names(fields["rows"]), before.rows if before else ())
    merged["after"] = names(merged.get("after") or ())
    return valid(WorkPackage, merged, f"The work package {merged.get('name') or ''}".strip())


def _suggestions(db: Database, bid: str) -> list[Suggestion]:
    lines = price_rules(db, bid).lines
    return suggest_packages(_live_rows(db, bid), work_packages(db, bid), lines, patterns(db), past_work(db, bid))
