"""`bid.package`: the files for the buyer, the rules on them, sealing and ticks. All of it goes by the real date."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from workbench import clock
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.forms import Forms
from workbench.api.given import member, names
from workbench.checks.dossier import Dossier, gather_dossier
from workbench.checks.findings import Listed
from workbench.checks.package.reading import PACKAGE
from workbench.checks.signatures import sign_off_state
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.documents.files import File
from workbench.errors import ChangedMeanwhile, NotFound
from workbench.exports.zips import zipped
from workbench.response.deliverables.board import State, Volume
from workbench.response.package.candidates import Candidate, SealedFile, candidates, keep_candidate
from workbench.response.package.contents import Planned
from workbench.response.package.rules import bid_rules, set_rule, value_of
from workbench.response.package.ticks import Tick, add_tick, sign_ticks
from workbench.store.database import Database
from workbench.tender.bids import require_open
from workbench.tender.brief.items import Rule, RuleKind
from workbench.values import Frozen, content_hash

if TYPE_CHECKING:
    from workbench.exports.submission import Press

DRAFT = "DRAFT-"  # opens the name of every file for the buyer until the bid is signed off
_OF_THE_BOARD = ("missing_deliverable", "wrong_file")


class PackageState(Frozen):
    planned: tuple[Planned, ...]
    missing: tuple[str, ...]  # the titles of deliverables that have no file
    left_out: tuple[Planned, ...]
    candidate: Candidate | None  # None until one is sealed, and again once it is stale
    stale: bool  # one was sealed, and something that it rests on has changed
    redressed: bool  # the signed one has an earlier title, firm's name or template
    signed: bool
    findings: tuple[Listed, ...]
    ticks: tuple[Tick, ...]
    rules: tuple[Rule, ...]

    @property
    def waiting(self) -> list[Tick]:
        return [tick for tick in self.ticks if not tick.ticked_by]

    @property
    def blockers(self) -> list[Listed]:
        return [finding for finding in self.findings if finding.blocks]

    @property
    def manifest(self) -> str:
        return self.candidate.manifest if self.candidate else ""


class Package:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def state(self) -> PackageState:
        desk = self._desk
        return desk.desk.remember(("package", desk.bid), self._state)

    def seal(self, *, by: Signer | None = None, afresh: bool = False) -> Candidate:
        """Make the unmarked files and store them, for the last checks and the signature.

        A current candidate is kept, unless `afresh` asks for today's date on the cover, or this version's layout.
        """
        desk, bid = self._desk.desk, self._desk.bid
        self._desk.stored(require_open)
        with desk.store.lock(f"seal-{content_hash(bid)[:16]}"):
            press = self.press(clock.today())
            package, files = press.dossier.package, []
            if package.fresh and not afresh:
                return package.fresh
            for done, file in enumerate(package.contents.files):
                desk.progress(f"Sealing {file.name}", done, len(package.contents.files))
                files.append(press.sealed(file))
            with self._desk.editing(by) as (db, author):
                build = db.next_number("builds", "number", bid=bid) - 1
                return keep_candidate(db, bid, files, package.made_from, build, author)

    def tick(self, ticks: str | Sequence[str] = (), *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """Tick rules by id or by group, or all that wait. `seen` is the `manifest` that was shown.

        A tick is given on a sealed package, so one is sealed first if none is current.
        """
        if seen is None and not self._dossier().package.candidate:
            self.seal(by=by)
        package = self._dossier().package
        if not package.candidate or seen not in (None, package.manifest):
            raise ChangedMeanwhile("The package changed while you were looking at it, so nothing was ticked.")
        with self._desk.signing(by) as (_, pen):
            return sign_ticks(pen, self._desk.bid, package.ticks, names(ticks), package.manifest, note)

    def ask(self, text: str, *, by: Signer) -> Entry:
        """Add a rule that someone must tick: one that the reading missed, or the firm's own."""
        with self._desk.signing(by) as (_, pen):
            return add_tick(pen, self._desk.bid, text)

    def rules(self) -> list[Rule]:
        """Every kind of rule, with its source. One that is off has the value 0."""
        return list(self._desk.stored(bid_rules).values())

    def set_rule(self, rule: str, value: str | float, *, by: Signer, note: str = "") -> Entry:
        """Set or correct a rule that the last checks apply. Loosening one takes a leader and a reason."""
        kind = member(RuleKind, rule.strip().casefold().replace("-", "_"))
        with self._desk.signing(by) as (db, pen):
            now = bid_rules(db, self._desk.bid)[kind]
            return set_rule(pen, self._desk.bid, now, value_of(kind, value), note)

    def history(self) -> Sequence[Candidate]:
        """Every candidate that was sealed, newest first."""
        return self._desk.stored(candidates)

    def sealed_files(self, number: int | None = None) -> list[File]:
        """The current candidate's, or an earlier one's. Each name says DRAFT unless this is the signed package."""
        state = self.state()
        candidate = next((one for one in self.history() if one.number == number), None) if number else state.candidate
        if candidate is None and number:
            raise NotFound(f"The bid has no candidate {number}. It has sealed {len(self.history())}.")
        if candidate is None:
            raise NotFound("No package is sealed for the bid as it stands. Seal one first.")
        opening = "" if state.signed and candidate.manifest == state.manifest else DRAFT
        return [File(name=opening + file.name, data=self.read(file), named=True) for file in candidate.files]

    def read(self, file: SealedFile) -> bytes:
        return self._desk.desk.store.files.get(file.file_hash)

    def zip(self, volume: str | None = None) -> bytes:
        """The current candidate, or one volume of it."""
        wanted, files = volume and member(Volume, volume), self.sealed_files()
        listed = self.state().candidate
        assert listed
        chosen = (file for file, line in zip(files, listed.files, strict=True) if wanted in (None, line.volume))
        return zipped({file.name: file.data for file in chosen})

    def press(self, day: date | None = None) -> "Press":
        """What makes the files from the bid as it stands, on its own day or another."""
        from workbench.exports.submission import Press

        forms = Forms(self._desk)
        return Press(self._dossier_on(day or self._desk.as_of), lambda form: forms.filled(form).data)

    def _dossier(self) -> Dossier:
        return self._dossier_on(clock.today())

    def _dossier_on(self, day: date | None) -> Dossier:
        self._desk.refresh()
        return self._desk.desk.read(_dossier, self._desk.bid, self._desk.desk, as_of=day)

    def _state(self) -> PackageState:
        dossier, signing = self._dossier(), self._desk.checked(sign_off_state, day=clock.today())
        package, board = dossier.package, dossier.hand_in.deliverables
        missing = [item for item in board if item.state is State.MISSING] + [u.item for u in package.contents.unmade]
        found = signing.report.findings
        return PackageState(
            planned=package.contents.files,
            missing=tuple(item.title for item in missing),
            left_out=package.contents.left_out,
            candidate=package.candidate,
            stale=bool(dossier.shelved.candidates) and not package.candidate,
            redressed=bool(package.candidate) and package.candidate != package.fresh,
            signed=signing.signed,
            findings=tuple(one for one in found if one.check.startswith((PACKAGE, *_OF_THE_BOARD))),
            ticks=tuple(package.ticks),
            rules=tuple(package.rules.values()),
        )


def _dossier(db: Database, bid: str, desk: Desk) -> Dossier:
    return gather_dossier(desk.store, desk.log, db, bid, desk.progress)
