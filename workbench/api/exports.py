"""`bid.exports`: the files for the buyer and for the team."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from workbench import clock
from workbench.api.bid_desk import BidDesk
from workbench.api.forms import Forms
from workbench.api.meeting import BidMeeting
from workbench.api.risks import Risks
from workbench.api.signing import Signing
from workbench.checks.claims import unproved_rows
from workbench.checks.dossier import RecordUse
from workbench.checks.findings import Report, report
from workbench.checks.readiness import BidStatus, bid_status
from workbench.commercial.prices import stored_price
from workbench.decisions.chain import Verdict
from workbench.library.firm import firm_name
from workbench.response.builds import load_build
from workbench.response.draft import Draft, SectionKind
from workbench.response.forms.entries import Form
from workbench.response.standing import RegisterRow, register
from workbench.store.database import Database


@dataclass(frozen=True)
class _Contents:
    status: BidStatus
    rows: Sequence[RegisterRow]
    draft: Draft
    report: Report
    records: Sequence[RecordUse]
    firm: str


class Exports:
    def __init__(self, desk: BidDesk, signing: Signing) -> None:
        self._desk = desk
        self._signing = signing

    def files(self) -> dict[str, Callable[[], bytes]]:
        """Each file's path within an export, and how to make it. Until the build is signed, all are marked drafts."""
        from workbench.exports.audit_package import AUDIT_PACKAGE
        from workbench.exports.matrix import matrix_workbook
        from workbench.exports.pricing_sheet import buyers_sheet
        from workbench.exports.response import buyers_copy, teams_copy

        state = self._signing.state()
        held = self._desk.checked(_contents, day=clock.today() if state.signed else None)
        # Both say so, in case the bid changed between the two readings.
        signed = state.signed and held.status.signature is Verdict.VALID
        standing = f"Build {held.status.build}, " + (
            f"signed by {state.lead.person}" if signed else "a draft: not signed"
        )
        terms = state.lead.terms if signed else {"title": held.status.title, "firm": held.firm}
        title, firm = terms["title"] or held.status.bid, terms["firm"] or ""
        unproved = unproved_rows(held.draft, [*state.report.blockers, *held.report.blockers])
        files: dict[str, Callable[[], bytes]] = {
            f"submission/{'' if signed else 'DRAFT-'}{name}.docx": partial(
                buyers_copy, title, firm, "" if signed else "DRAFT: not signed off", volume, held.rows, unproved
            )
            for name, volume in _volumes(held.draft).items()
        }
        files |= {
            "internal/compliance-matrix.xlsx": lambda: matrix_workbook(
                held.status, standing, held.rows, held.draft, held.report, held.records
            ),
            "internal/cited-draft.docx": lambda: teams_copy(
                title, firm, f"Internal. {standing}", held.draft, held.rows
            ),
        }
        if (meeting := BidMeeting(self._desk)).held():
            files["internal/meeting-minutes.html"] = meeting.document
        risks = Risks(self._desk)
        if risks.all():
            files["internal/risk-register.xlsx"] = risks.workbook
        if risks.register().exceptions:
            name, mark = ("exceptions.docx", "") if signed else ("DRAFT-exceptions.docx", "DRAFT: not signed off")
            files[f"submission/{name}"] = lambda: risks.exceptions_document(mark)
        forms = Forms(self._desk)
        for form in forms.handed_in():
            path = f"submission/{'' if signed else 'DRAFT-'}{form.file_name}"
            while path in files:  # the buyer's name must stay, so the folder changes
                path = path.replace("/", "/forms/", 1)
            files[path] = partial(_filled, forms, form)
        if price := self._desk.stored(stored_price):
            sheet = partial(buyers_sheet, price.quote, title, firm, "" if signed else "DRAFT: not signed off")
            files[f"submission/{'' if signed else 'DRAFT-'}pricing-schedule.xlsx"] = sheet
        if signed:
            files["internal/signed-report.html"] = self._signing.report
            files[AUDIT_PACKAGE] = self._signing.audit_package
        return files

    def write(self, folder: str | Path) -> list[Path]:
        """Write `submission/` and `internal/`, in place of this bid's last export there."""
        from workbench.exports.folder import write_folder

        made = {name: make() for name, make in self.files().items()}
        return write_folder(Path(folder), f"the bid '{self._desk.bid}'", made)


def _filled(forms: Forms, form: Form) -> bytes:
    return forms.filled(form).data


def _volumes(draft: Draft) -> dict[str, Draft]:
    """Many tenders forbid any price in the quality response, so what is said of price is a file of its own."""
    quality = tuple(section for section in draft.sections if section.kind is not SectionKind.PRICE)
    price = tuple(section for section in draft.sections if section.kind is SectionKind.PRICE and section.answers)
    return {"response": Draft(sections=quality)} | ({"price-narrative": Draft(sections=price)} if price else {})


def _contents(db: Database, bid: str) -> _Contents:
    return _Contents(
        status=bid_status(db, bid),
        rows=register(db, bid),
        draft=load_build(db, bid).draft,
        report=report(db, bid),
        records=[RecordUse.model_validate(row) for row in db.query("evidence_use", bid=bid)],
        firm=firm_name(db),
    )
