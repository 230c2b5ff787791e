"""`bid.signing`: waivers, sign-off and submission. All of it goes by the real date, whatever day the views show."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from workbench import clock
from workbench.agents.chair import check_now
from workbench.api.bid_desk import BidDesk
from workbench.api.given import names
from workbench.api.package import Package
from workbench.api.uploads import Uploads
from workbench.checks import signoff, waivers
from workbench.checks.audit import Audit, gather_audit
from workbench.checks.dossier import Dossier
from workbench.checks.expectations import load_library
from workbench.checks.findings import Remedy, report
from workbench.checks.signatures import SignOff, never_signed, required_signers, sign_off_state
from workbench.checks.verification import verify_audit
from workbench.decisions.entries import Entry, Role
from workbench.decisions.log import Pen, Signer
from workbench.decisions.people import parse_roles
from workbench.errors import Blocked
from workbench.phrases import counted
from workbench.response.package.ticks import Tick
from workbench.store.database import Database


class Signing:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def state(self) -> SignOff:
        """What a signer is shown: the findings, every waiver, and each required signature."""
        return self._desk.checked(sign_off_state, day=clock.today())

    def required(self) -> Sequence[Role]:
        """The reviewer roles that must sign before the bid lead."""
        return self._desk.stored(required_signers)

    def never_signed(self) -> Sequence[Role]:
        """Those of them that have not signed any build. Unlike `state`, it runs no checks."""
        return self._desk.stored(never_signed)

    def require(self, roles: Iterable[str], *, by: Signer, note: str = "", seen: Sequence[str] | None = None) -> Entry:
        """Choose the reviewer roles that sign before the bid lead. By default none must. `seen` is the roles shown."""
        typed = list(roles)
        with self._desk.signing(by) as (db, pen):
            return signoff.set_signers(db, pen, self._desk.bid, parse_roles(typed) if typed else (), note, seen)

    def waive(self, findings: str | Sequence[str], *, by: Signer, note: str) -> list[Entry]:
        """Accept a risk or a gap, or overrule the checker, as each finding allows. Name it by its id or its row."""
        with self._checked_again(by) as (db, pen, dossier):
            chosen = waivers.named_findings(report(db, self._desk.bid), dossier.rows, names(findings))
            return waivers.waive(pen, self._desk.bid, chosen, [*dossier.rows, *dossier.writing.own.values()], note)

    def sign(
        self,
        *,
        by: Signer,
        part: str | None = None,
        accept_gaps: bool = False,
        note: str = "",
        seen: str | None = None,
    ) -> list[Entry]:
        """A reviewer signs their parts and the bid lead the build; with `part`, either signs just that role's.

        `seen` is the `version` of the state that was shown. The bid lead's signature covers the sealed package, so
        one is sealed first if none is current.
        """
        role = parse_roles([part])[0] if part else None
        if role is None and self._leads(by) and Uploads(self._desk.desk).unread_for(self._desk.bid):
            raise Blocked(
                "More of the buyer's files have been uploaded and not yet read.\n"
                "Sign once they are read, or discard that upload."
            )
        if role is None and not signoff.shows_a_package(seen):
            self._seal_for(by, accept_gaps=accept_gaps, seen=seen)
        elif role is None and self._leads(by):
            _require_ticked([tick for tick in Package(self._desk).state().waiting if tick.promised])
        with self._checked_again(by) as (db, pen, dossier):
            return signoff.sign_off(db, pen, dossier, part=role, accept_gaps=accept_gaps, note=note, seen=seen)

    def submit(self, *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """Freeze a signed bid. From then on it is judged as of today."""
        with self._checked_again(by) as (db, pen, dossier):
            return signoff.submit(db, pen, dossier, note, seen)

    def audit(self) -> Audit:
        """The bid's builds, signatures and cited records, with the log."""
        return self._desk.checked(gather_audit, self._desk.desk.log, day=clock.today())

    def report(self) -> bytes:
        """The signed report, as one HTML file. It verifies the bid first, and says so if that fails."""
        from workbench.exports.signed_report import signed_report

        audit, intact = self.audit(), self._desk.desk.store.files.intact
        return signed_report(audit, verify_audit(audit, intact), intact)

    def audit_package(self) -> bytes:
        """A zip that `AuditPackage` and `workbench verify` can check with no workspace."""
        from workbench.exports.audit_package import package_bytes

        return package_bytes(self.audit(), self._desk.desk.store.files)

    def _leads(self, by: Signer) -> bool:
        desk = self._desk.desk
        return by.name in desk.read(desk.log.trusted).roster.holders(Role.BID_LEAD)

    def _seal_for(self, by: Signer, *, accept_gaps: bool, seen: str | None) -> None:
        """Nothing is sealed for a signature that will be refused anyway."""
        state = self.state()
        refused = any(not (accept_gaps and one.remedy is Remedy.ACCEPT_GAPS) for one in state.report.blockers)
        if refused or not self._leads(by):
            return
        package = Package(self._desk)
        package.seal(by=by)
        if seen is not None:
            _require_ticked(package.state().waiting)

    @contextmanager
    def _checked_again(self, by: Signer) -> Iterator[tuple[Database, Pen, Dossier]]:
        # The slow parts come first, so that others are not kept from the workspace.
        self.state()
        load_library()
        desk = self._desk.desk
        with self._desk.signing(by, clock.today()) as (db, pen):
            yield db, pen, check_now(desk.store, desk.log, db, self._desk.bid)


def _require_ticked(waiting: Sequence[Tick]) -> None:
    if waiting:
        raise Blocked(
            f"The package is sealed, and {counted(len(waiting), 'rule')} must be ticked on the Package page.\n"
            "Nothing was signed."
        )
