"""Has anything that the bid rests on been altered behind the workbench's back?"""

from collections.abc import Iterator

from workbench.checks.dossier import Dossier
from workbench.checks.findings import ALTERED, Finding
from workbench.values import content_hash


def integrity(dossier: Dossier) -> Iterator[Finding]:
    if dossier.log_fault:
        message = f"The decision log does not verify. {dossier.log_fault.message}"
        yield _altered("the decision log", message, message, "Restore the workspace from a backup.")
    for stored_as, version in dossier.cited.items():
        if version.hash != stored_as:
            fault, action = "The record {} was altered outside the workbench.", "Renew it from its original file."
        elif version.file_hash in dossier.lost_files:
            fault, action = "The stored file of the record {} is missing or altered.", "Import the original file again."
        else:
            continue
        record = version.evidence.id
        yield _altered(record, fault.format(f"'{record}'"), fault.format(dossier.record_name(record)), action)


def _altered(subject: str, about: str, message: str, next_action: str) -> Finding:
    return Finding(
        check=ALTERED,
        version=content_hash(ALTERED, about),
        subject=subject,
        message=message,
        owner="bid lead",
        next_action=next_action,
    )
