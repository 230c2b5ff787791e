"""Is the whole pack read, and is every row answered?"""

from collections.abc import Iterator
from datetime import date

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity
from workbench.phrases import quoted, short_date
from workbench.response.rows.standing import RegisterRow, Status
from workbench.tender.rows import Kind
from workbench.values import content_hash


def open_rows(dossier: Dossier) -> Iterator[Finding]:
    repeats: dict[str, list[RegisterRow]] = {}
    for row in dossier.rows:
        # An accepted row is open only because of its evidence, and that has a finding of its own.
        if row.status is not Status.COMPLIANT and not row.accepted_by:
            repeats.setdefault(row.version, []).append(row)
    for rows in repeats.values():
        row = rows[0]
        knockout = any(repeat.kind is Kind.KNOCKOUT for repeat in rows)
        check = "knockout" if knockout else "gap"
        yield Finding(
            check=check,
            version=content_hash(check, row.version),
            subject=row.id,
            message=f"{'Knock-out ' if knockout else ''}{row.name} is open: {quoted(row.wording, 160)} {row.reason}",
            owner=row.owner,
            next_action=row.next_action,
            remedy=Remedy.ACCEPT_RISK if knockout else Remedy.ACCEPT_GAPS,
            rows=tuple(repeat.id for repeat in rows),
        )


def pack(dossier: Dossier) -> Iterator[Finding]:
    if not dossier.rows:
        yield _about_pack("empty_register", "The register has no rows.", "Add the tender's documents, or add rows.")
    if waiting := [change for change in dossier.changes if change.state == "proposed"]:
        files = ", ".join(dict.fromkeys(change.file for change in waiting))
        message = f"Nobody has ruled on {len(waiting)} of the changes that {files} proposes."
        yield _about_pack("addendum", message, "Accept or reject each change on the Addenda page.")
    for number in dossier.missing_addenda:
        message = f"Addendum {number} is missing: the pack has a later one."
        yield _about_pack(
            "missing_addendum", message, "Get it from the buyer and add it to the pack.", Severity.WARNING
        )
    for name, cause in dossier.unread.items():
        message = f"{name} is in the pack but was not read: {cause}"
        action = "Save it as a PDF, Word or Excel file, and add that to the pack."
        yield _about_pack("unread_file", message, action, Severity.WARNING)


def dates(dossier: Dossier) -> Iterator[Finding]:
    closing, as_of = dossier.timetable.closing_date, dossier.timetable.as_of
    if closing is None:
        message = "No closing date was found in the pack, so evidence is judged only as far as {}."
        yield _about_date(message, as_of, "Set the closing date on the Brief page.")
    elif closing < as_of:
        action = "If the buyer has extended it, move it on the Brief page."
        yield _about_date("The closing date, {}, has passed.", closing, action)


def _about_date(message: str, day: date, next_action: str) -> Finding:
    finding = _about_pack("closing_date", message.format(day), next_action, Severity.WARNING)
    return finding.model_copy(update={"message": message.format(short_date(day))})


def _about_pack(check: str, message: str, next_action: str, severity: Severity = Severity.BLOCK) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, message),
        severity=severity,
        subject="the pack",
        message=message,
        owner="analyst",
        next_action=next_action,
    )
