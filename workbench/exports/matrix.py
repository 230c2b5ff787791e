"""The compliance matrix: the team's workbook of every row, finding and cited record. It never goes to the buyer."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from workbench.checks.dossier import RecordUse
from workbench.checks.findings import Report
from workbench.checks.readiness import BidStatus
from workbench.exports.sheets import add_table, new_workbook
from workbench.phrases import in_words
from workbench.response.builds.draft import Draft
from workbench.response.rows.standing import RegisterRow, Status

_FILLS = {
    Status.GAP: "#f8d7d4",
    Status.PARTIAL: "#fdebc8",
    Status.NEEDS_APPROVAL: "#dcebf7",
    Status.COMPLIANT: "#d5ecdf",
}


def matrix_workbook(
    status: BidStatus,
    standing: str,
    rows: Sequence[RegisterRow],
    draft: Draft,
    report: Report,
    records: Sequence[RecordUse],
) -> bytes:
    """`standing` says whether this is a draft or a signed build."""
    file = BytesIO()
    with new_workbook(file) as book:
        matrix = add_table(book, "Matrix", _MATRIX, _matrix_rows(rows, draft), standing)
        for each, colour in _FILLS.items():
            rule = {
                "type": "cell",
                "criteria": "==",
                "value": f'"{each.label}"',
                "format": book.add_format({"bg_color": colour}),
            }
            column = list(_MATRIX).index("Status")
            matrix.conditional_format(1, column, max(len(rows), 1), column, rule)
        add_table(book, "Summary", {"Item": 30, "Value": 70}, _summary_rows(status, standing), standing)
        add_table(book, "Findings", _FINDINGS, _finding_rows(report), standing)
        add_table(book, "Evidence", _EVIDENCE, _evidence_rows(records), standing)
    return file.getvalue()


# Each sheet's headings and column widths.
_MATRIX = {
    "Row": 7, "Ref": 11, "Section": 22, "Requirement": 60, "Kind": 13, "Strength": 11, "Status": 15, "Why": 34,
    "Response": 55, "Evidence": 20, "Owner": 17, "Next action": 26, "Source": 26,
}  # fmt: skip
_FINDINGS = {
    "Finding": 12,
    "Check": 18,
    "State": 12,
    "Message": 80,
    "Owner": 18,
    "Next action": 30,
    "Waived by": 18,
    "Reason": 40,
}
_EVIDENCE = {
    "Record": 24,
    "Title": 50,
    "State": 12,
    "Owner": 20,
    "Verified": 12,
    "Review due": 12,
    "Expires": 12,
    "Cited": 7,
    "Rows": 40,
}


def _matrix_rows(rows: Sequence[RegisterRow], draft: Draft) -> Iterable[Sequence[object]]:
    said = {
        wording: " ".join(sentence.text for sentence in answer.sentences)
        for answer in draft.answers()
        for wording in answer.requirements
    }
    for row in rows:
        response = said.get(row.version, "")
        evidence = dict.fromkeys([link.evidence_id for link in row.citations] or filter(None, [row.evidence_id]))
        yield (
            row.id, row.ref, row.section, row.wording, in_words(row.kind), in_words(row.strength), row.status.label,
            row.reason, f"Not accepted yet: {response}" if response and not row.accepted_by else response,
            ", ".join(evidence), row.owner, row.next_action, f"{row.file}, {row.location}",
        )  # fmt: skip


def _summary_rows(status: BidStatus, standing: str) -> Iterable[Sequence[object]]:
    yield from (("Bid", status.bid), ("Title", status.title), ("Standing", standing))
    yield from (("Closing date", status.closing_date), ("As of", status.as_of), ("Rows", status.requirements))
    yield from ((each.label, number) for each, number in status.statuses.items())
    yield "Coverage", status.coverage_in_words
    yield "Readiness", f"{status.readiness} of 100"
    for part in status.parts:
        yield f"    {part.part}", f"{part.done} of {part.total}, for {part.points:.1f} of {part.out_of:.0f} points"


def _finding_rows(report: Report) -> Iterable[Sequence[object]]:
    for finding in report.findings:
        state = "Waived" if finding.waived_by else "Blocks" if finding.blocks else "Warning"
        yield (
            finding.id, in_words(finding.check), state, finding.message, finding.owner, finding.next_action,
            finding.waived_by, finding.waived_because,
        )  # fmt: skip


def _evidence_rows(records: Sequence[RecordUse]) -> Iterable[Sequence[object]]:
    for record in records:
        if record.rows:
            yield (
                record.id, record.title, in_words(record.state), record.owner, record.verified_on, record.review_due,
                record.expires_on, "Yes" if record.cited else "No", ", ".join(record.rows),
            )  # fmt: skip
