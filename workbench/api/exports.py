"""`bid.exports`: the files for the buyer and for the team."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from workbench import clock
from workbench.api.bid_desk import BidDesk
from workbench.api.documents import Documents
from workbench.api.meeting import BidMeeting
from workbench.api.pack import Pack
from workbench.api.package import DRAFT, Package
from workbench.api.risks import Risks
from workbench.api.signing import Signing
from workbench.checks.claims import unproved_rows
from workbench.checks.dossier import RecordUse
from workbench.checks.findings import Report, report
from workbench.checks.readiness import BidStatus, bid_status
from workbench.checks.signatures import SignOff
from workbench.decisions.chain import Verdict
from workbench.library.firm import firm_name
from workbench.response.builds.draft import Draft
from workbench.response.builds.stored import load_build
from workbench.response.package.candidates import SealedFile
from workbench.response.rows.standing import RegisterRow, register
from workbench.store.database import Database

Makers = dict[str, Callable[[], bytes]]


@dataclass(frozen=True)
class _Contents:
    status: BidStatus
    rows: Sequence[RegisterRow]
    draft: Draft
    report: Report
    records: Sequence[RecordUse]
    firm: str


class Exports:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self._signing = Signing(desk)
        self._package = Package(desk)

    def files(self) -> Makers:
        """Each file's path within an export, and how to make it.

        Once the bid is signed off, the buyer's are the sealed bytes that were signed. Until then they are drafts.
        """
        from workbench.exports.submission import DRAFT_MARK

        state = self._signing.state()
        day = clock.today() if state.signed else None
        held = self._desk.checked(_contents, day=day)
        # Both say so, in case the bid changed between the two readings.
        signed = state.signed and held.status.signature is Verdict.VALID
        unproved = unproved_rows(held.draft, [*state.report.blockers, *held.report.blockers])
        press = replace(self._package.press(day), mark=DRAFT_MARK, unproved=unproved)
        contents = press.dossier.package.contents

        files: Makers
        if signed:
            files = {f"submission/{file.name}": partial(self._package.read, file) for file in state.lead.files}
        else:
            files = {f"submission/{DRAFT}{file.name}": partial(press.make, file) for file in contents.files}
        files |= self._for_the_team(held, state, signed=signed)
        return files | {f"internal/not-submitted-{file.name}": partial(press.make, file) for file in contents.left_out}

    def write(self, folder: str | Path) -> list[Path]:
        """Write `submission/` and `internal/`, in place of this bid's last export there."""
        from workbench.exports.folder import write_folder

        files, made = self.files(), {}
        for done, (name, make) in enumerate(files.items()):
            self._desk.desk.progress("Making the files", done, len(files))
            made[name] = make()
        return write_folder(Path(folder), f"the bid '{self._desk.bid}'", made)

    def _for_the_team(self, held: _Contents, state: SignOff, *, signed: bool) -> Makers:
        from workbench.exports.audit_package import AUDIT_PACKAGE
        from workbench.exports.matrix import matrix_workbook
        from workbench.exports.response import teams_copy

        standing = f"Build {held.status.build}, {f'signed by {state.lead.person}' if signed else 'a draft: not signed'}"
        terms = state.lead.terms if signed else {"title": held.status.title, "firm": held.firm}
        title, firm = terms["title"] or held.status.bid, terms["firm"] or ""
        documents, risks, meeting = Documents(self._desk), Risks(self._desk), BidMeeting(self._desk)
        files: Makers = {
            "internal/compliance-matrix.xlsx": partial(
                matrix_workbook, held.status, standing, held.rows, held.draft, held.report, held.records
            ),
            "internal/cited-draft.docx": partial(
                teams_copy, title, firm, f"Internal. {standing}", held.draft, held.rows
            ),
            "internal/gate-report.html": documents.gate_report,
        }
        if Pack(self._desk).brief().questions:
            files["internal/questions-for-the-buyer.docx"] = lambda: documents.questions() or b""
        if risks.all():
            files["internal/risk-register.xlsx"] = risks.workbook
        if meeting.held():
            files["internal/meeting-minutes.html"] = meeting.document
        if signed:
            files["internal/checksums.txt"] = partial(_checksums, state.lead.files)
            files["internal/signed-report.html"] = self._signing.report
            files[AUDIT_PACKAGE] = self._signing.audit_package
        return files


def _checksums(files: Sequence[SealedFile]) -> bytes:
    """As `sha256sum -c` reads them, from the export's folder."""
    return "".join(f"{file.file_hash}  submission/{file.name}\n" for file in files).encode()


def _contents(db: Database, bid: str) -> _Contents:
    return _Contents(
        status=bid_status(db, bid),
        rows=register(db, bid),
        draft=load_build(db, bid).draft,
        report=report(db, bid),
        records=[RecordUse.model_validate(row) for row in db.query("evidence_use", bid=bid)],
        firm=firm_name(db),
    )
