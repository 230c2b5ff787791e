"""Signed waivers: accepting one risk, overruling the checker on one sentence, or accepting the open gaps."""

from collections.abc import Iterator, Mapping, Sequence
from json import loads

from workbench.checks.findings import Listed, Remedy, Report
from workbench.decisions.authority import Duty
from workbench.decisions.entries import AUTHORITY, Action, Entry, Item
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, NotAllowed, NotFound
from workbench.phrases import in_words, quoted
from workbench.response.rows.acceptance import Acceptable
from workbench.response.rows.standing import RegisterRow
from workbench.store.database import Database, Record
from workbench.tender.register import PackRow, RowState, pack_rows, pick
from workbench.tender.rows import Kind
from workbench.values import Frozen

_DOING = {
    Remedy.OVERRULE: "overrule the checker on",
    Remedy.ACCEPT_RISK: "accept the risk in",
    Remedy.ACCEPT_GAPS: "accept the gap in",
}
_KINDS = {
    Action.DISMISS_ROWS: "Dismissed knock-out",
    Action.RECLASSIFY_ROWS: "Reclassified knock-out",
    Action.ACCEPT_CHANGES: "Knock-out withdrawn on a reading of an addendum",
    Action.EXCUSE_DELIVERABLE: "Deliverable left out",
    Action.ACCEPT_RISK: "Accepted risk",
    Action.OVERRULE: "Overruled finding",
    Action.ACCEPT_GAPS: "Accepted gap",
}


class Allowance(Frozen):
    """Something that would block sign-off, had a named person not let it through.

    The bid lead signs these whole, so rewording a kind or a message would make their signatures stale.
    """

    id: str  # a finding's, or a knock-out row's
    kind: str
    rows: tuple[str, ...]
    message: str
    person: str
    reason: str
    decision: int


def allowances(db: Database, bid: str, report: Report) -> tuple[Allowance, ...]:
    """Those in force, the gravest kinds first."""
    found = [*_lost_knockouts(db, bid), *_left_out(db, bid)]
    decided = db.select("decided", bid=bid, action=list(_DOING), order="seq")
    rulings = {(ruling["version"], ruling["action"]): ruling for ruling in decided}
    for finding in report.waived:
        ruling = rulings[finding.version, finding.remedy]
        found.append(_allowance(ruling, finding.rows, loads(ruling["detail"])["message"]))
    kinds = list(_KINDS.values())
    return tuple(sorted(found, key=lambda allowance: (kinds.index(allowance.kind), allowance.decision)))


def _left_out(db: Database, bid: str) -> Iterator[Allowance]:
    latest = {r["subject"]: r for r in db.select("decided", bid=bid, action=Action.EXCUSE_DELIVERABLE, order="seq")}
    for ruling in latest.values():
        if not (detail := loads(ruling["detail"]))["applies"]:
            yield _allowance(ruling, (), f"“{detail['title']}” does not apply to this bid.")


def _lost_knockouts(db: Database, bid: str) -> Iterator[Allowance]:
    decided = db.select("decided", bid=bid, action=[Action.DISMISS_ROWS, Action.RECLASSIFY_ROWS], order="seq")
    rulings = {(r["version"], r["action"]): r for r in decided if loads(r["detail"]).get("knockout")}
    repeats: dict[str, list[PackRow]] = {}
    for row in pack_rows(db, bid) if rulings else ():
        repeats.setdefault(row.version, []).append(row)
    for (version, action), ruling in rulings.items():
        rows = [row for row in repeats.get(version, ()) if _still_lost(row, action, loads(ruling["detail"]))]
        if rows:
            message = f"{rows[0].name}: {quoted(rows[0].wording, 240)}"
            yield _allowance(ruling, tuple(row.id for row in rows), message)
    for ruling in db.select("decided", bid=bid, action=Action.ACCEPT_CHANGES, order="seq"):
        if (detail := loads(ruling["detail"])).get("knockout"):
            yield _allowance(ruling, (), f"{ruling['subject']}: {quoted(detail['wording'], 240)}")


def _still_lost(row: PackRow, action: str, detail: Mapping[str, object]) -> bool:
    if action == Action.DISMISS_ROWS:
        return row.state is RowState.DISMISSED
    excused_from_proof = detail.get("needs_proof") is False and not row.needs_proof
    return row.state in (RowState.LIVE, RowState.DISMISSED) and (row.kind is not Kind.KNOCKOUT or excused_from_proof)


def _allowance(ruling: Record, rows: tuple[str, ...], message: str) -> Allowance:
    return Allowance(
        id=ruling["subject"],
        kind=_KINDS[ruling["action"]],
        rows=rows,
        message=message,
        person=ruling["person"],
        reason=ruling["note"],
        decision=ruling["seq"],
    )


def named_findings(report: Report, rows: Sequence[RegisterRow], names: Sequence[str]) -> list[Listed]:
    """Blocking findings by their id, or by the row that they are about."""
    if not names:
        raise BadInput("Name at least one finding.")
    chosen: dict[str, Listed] = {}
    for name in map(str.strip, names):
        matching = [finding for finding in report.blockers if finding.id.casefold() == name.casefold()]
        if not matching and any(name.casefold() in (row.id.casefold(), row.ref.casefold()) for row in rows):
            (row,) = pick(rows, [name])
            matching = [finding for finding in report.blockers if row.id in finding.rows]
        if not matching:
            raise NotFound(f"No finding '{name}' blocks this bid now: it may have been cleared, or have changed.")
        if len(matching) > 1:
            ids = ", ".join(f"{finding.id} ({in_words(finding.check).lower()})" for finding in matching)
            raise BadInput(f"'{name}' has several findings: {ids}. Name the one that you mean.")
        chosen[matching[0].id] = matching[0]
    return list(chosen.values())


def waiver_duty(finding: Listed, rows: Sequence[Acceptable]) -> Duty:
    """`rows` are the finding's. Nobody waives a finding on a row that they own or wrote."""
    if finding.remedy is Remedy.FIX:
        raise NotAllowed(f"Nobody can waive this. {finding.message}\n{finding.next_action}")
    return Duty(
        roles=AUTHORITY[Action(finding.remedy)],
        doing=f"{_DOING[finding.remedy]} {', '.join(finding.rows) or finding.subject}",
        not_by=tuple(name for row in rows for name in (row.assignee, row.author, row.writer) if name),
    )


def waive(pen: Pen, bid: str, findings: Sequence[Listed], rows: Sequence[Acceptable], note: str) -> list[Entry]:
    by_id = {row.id: row for row in rows}
    work: dict[Remedy, list[tuple[Duty, Item]]] = {}
    for finding in findings:
        duty = waiver_duty(finding, [by_id[row] for row in finding.rows if row in by_id])
        said = finding.model_dump(include={"check", "rows", "message"})
        item = Item.about(finding.id, finding.version, **said, own_work=pen.person.name in duty.not_by)
        work.setdefault(finding.remedy, []).append((duty, item))
    require_reason(note, "accept a gap or a risk, or to overrule the checker")
    return [
        entry for remedy, items in work.items() for entry in pen.sign_each(Action(remedy), items, bid=bid, note=note)
    ]
