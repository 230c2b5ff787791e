"""What each check leaves behind, so that many bids can be listed, and two days compared, without checking again."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from workbench import clock
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Remedy
from workbench.checks.marks import Marks
from workbench.checks.readiness import figures
from workbench.checks.workload import Work, work_left
from workbench.library.lapses import lapse_dates
from workbench.response.rows.standing import Status
from workbench.store.database import Database, Record
from workbench.tender.rows import Kind
from workbench.values import Frozen, content_hash

SOON_AFTER = timedelta(days=90)  # a closing date may slip, and the buyer may ask for the certificate at award


class Snapshot(Frozen):
    checked_at: datetime
    horizon: date
    build: int
    readiness: int
    statuses: dict[Status, int]
    open_knockouts: int
    blockers: dict[str, int]  # by check, most serious first; open rows aside
    open_rows: int  # those that block: neither confirmed nor accepted as gaps, and no knock-outs
    work: tuple[Work, ...]
    written: str = ""  # the hash of what people wrote, which later bids are checked against


class Detail(Frozen):
    rows: dict[Status, list[str]]
    blockers: dict[str, str]  # each finding's message, by its version


def keep_snapshot(db: Database, dossier: Dossier, build: int, marks: Marks) -> None:
    """Call it once the findings are kept, since they have the last word on a row's status."""
    bid, today = dossier.timetable.bid, clock.today()
    now = figures(db, bid)
    rows = db.execute("SELECT id, status, kind FROM register WHERE bid = $bid", bid=bid)
    blocking = db.execute(
        'SELECT version, "check", message, remedy, len(rows) AS rows FROM bid_findings '
        "WHERE bid = $bid AND blocks ORDER BY position",
        bid=bid,
    )
    named = [finding for finding in blocking if finding["remedy"] != Remedy.ACCEPT_GAPS]
    snapshot = Snapshot(
        checked_at=clock.now(),
        horizon=dossier.timetable.horizon,
        build=build,
        readiness=now.readiness,
        statuses=now.statuses,
        open_knockouts=sum(row["kind"] == Kind.KNOCKOUT and row["status"] != Status.COMPLIANT for row in rows),
        blockers=Counter(finding["check"] for finding in named),
        open_rows=sum(finding["rows"] for finding in blocking if finding["remedy"] == Remedy.ACCEPT_GAPS),
        work=tuple(work_left(dossier)),
        written=content_hash(
            [s.text for answer in dossier.draft.answers() if answer.written for s in answer.sentences if not s.evidence]
        ),
    )
    detail = Detail(
        rows={status: [row["id"] for row in rows if row["status"] == status] for status in Status},
        blockers={finding["version"]: finding["message"] for finding in named},
    )
    kept = {"bid": bid, "number": db.next_number("snapshots", "number", bid=bid), "day": today, "marks": marks}
    db.execute("DELETE FROM snapshots WHERE bid = $bid AND day = $day AND number > 1", bid=bid, day=today)
    db.insert("snapshots", [kept | {"snapshot": snapshot, "detail": detail, "lapses": list(_lapses(dossier))}])


def _lapses(dossier: Dossier) -> Iterator[Record]:
    horizon = dossier.timetable.horizon
    for record in dossier.records:
        for cause, day in lapse_dates(record.review_due, record.expires_on) if record.rows else ():
            if day - horizon < SOON_AFTER:
                yield {
                    "record": record.id,
                    "title": record.title,
                    "owner": record.owner or record.approver_role.label,
                    "cause": cause,
                    "lapses_on": day,
                    "rows": len(record.rows),
                    "blocks": day < horizon,
                }
