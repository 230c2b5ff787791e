"""Every open bid as its last check left it, who has the work, and which lapses hit which bids."""

from collections.abc import Sequence
from datetime import date, datetime
from enum import StrEnum

from workbench.checks.marks import Marks, marks_of_bids
from workbench.checks.signatures import sign_off_state
from workbench.checks.snapshots import Snapshot
from workbench.checks.workload import Load, loads
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import Action
from workbench.decisions.roster import Roster
from workbench.library.lapses import Cause
from workbench.phrases import in_words
from workbench.response.rows.standing import Status
from workbench.store.database import Database, Record
from workbench.tender.bids import Timetable, timetables
from workbench.values import Frozen, Selected


class Behind(StrEnum):
    """Why a bid's last check may no longer hold."""

    NEVER_CHECKED = "never_checked"
    OWN = "bid_changed"
    FIRM = "library_or_firm_changed"
    DAY = "day_moved"
    OTHERS = "another_bid_changed"

    @property
    def label(self) -> str:
        return in_words(self)


class OpenBid(Frozen):
    """Its dates are current. Its figures are those of its last check, and empty if it has had none."""

    bid: str
    title: str
    closing_date: date | None
    days_left: int | None
    behind: Behind | None
    signed: bool = False  # by the bid lead, and it stands
    checked_at: datetime | None = None
    readiness: int = 0
    week: int = 0  # readiness gained in the last seven days
    trend: tuple[int, ...] = ()
    rows: int = 0
    confirmed: int = 0
    open_knockouts: int = 0
    blockers: int = 0  # findings, open rows aside
    worst: str | None = None  # the check behind the most serious of them
    open_rows: int = 0


class Hit(Frozen):
    bid: str
    rows: int
    blocks: bool  # the record lapses before this bid closes


class SharedLapse(Selected):
    record: str
    title: str
    owner: str
    cause: Cause
    lapses_on: date
    hits: tuple[Hit, ...]


class ClosedBid(Frozen):
    bid: str
    title: str
    state: str  # submitted, won, lost or withdrawn


class Overview(Frozen):
    bids: tuple[OpenBid, ...]  # the next to close first
    loads: tuple[Load, ...]
    lapses: tuple[SharedLapse, ...]  # those that block most bids first
    lapses_left_out: int
    closed: tuple[ClosedBid, ...]

    @property
    def behind(self) -> list[str]:
        return [one.bid for one in self.bids if one.behind]


def overview(db: Database, roster: Roster) -> Overview:
    """A fixed number of small statements, and a look at each signature on a bid that is not yet submitted."""
    known, behind = timetables(db), bids_behind(db)
    ended = {dates.bid: "submitted" for dates in known if dates.submitted_at}
    ended |= {row["bid"]: row["subject"] for row in db.select("decided", action=Action.RECORD_OUTCOME, order="seq")}
    live = sorted((dates for dates in known if dates.bid not in ended), key=_soonest)
    last = {row["bid"]: row for row in db.query("last_checks")}
    snapshots = {bid: Snapshot.model_validate_json(row["snapshot"]) for bid, row in last.items()}
    lapses = db.query("lapses_across_bids", bids=[dates.bid for dates in live]) if live else []
    signed = _signed(db, [dates.bid for dates in live if dates.bid not in behind])
    work = [(one.bid, one.days_left, snapshots[one.bid].work) for one in live if one.bid in last.keys() - signed]
    lines = (_line(one, behind.get(one.bid), last.get(one.bid, {}), snapshots.get(one.bid)) for one in live)
    return Overview(
        bids=tuple(line.model_copy(update={"signed": line.bid in signed}) for line in lines),
        loads=tuple(loads(work, roster)),
        lapses=tuple(map(SharedLapse.model_validate, lapses)),
        lapses_left_out=lapses[0]["total"] - len(lapses) if lapses else 0,
        closed=tuple(
            ClosedBid(bid=one.bid, title=one.title, state=ended[one.bid]) for one in known if one.bid in ended
        ),
    )


def bids_behind(db: Database) -> dict[str, Behind]:
    """The bids, neither submitted nor archived, that a check might now find otherwise."""
    marks = marks_of_bids(db)
    last = {row["bid"]: row for row in db.query("last_marks")}
    found = {one.bid: _behind(one, marks[one.bid], last.get(one.bid)) for one in timetables(db) if not one.submitted_at}
    return {bid: why for bid, why in found.items() if why}


def _behind(dates: Timetable, marks: Marks, last: Record | None) -> Behind | None:
    if last is None:
        return Behind.NEVER_CHECKED
    then = Marks.model_validate_json(last["marks"])
    moved = {
        Behind.OWN: then.own != marks.own,
        Behind.FIRM: then.firm != marks.firm,
        Behind.DAY: last["horizon"] != dates.horizon,
        Behind.OTHERS: then.others != marks.others,
    }
    return next((why for why, has in moved.items() if has), None)


def _signed(db: Database, bids: Sequence[str]) -> set[str]:
    once = {row["bid"] for row in db.execute("SELECT bid FROM decisions WHERE action = 'sign_build'")}
    return {bid for bid in once.intersection(bids) if sign_off_state(db, bid).lead.verdict is Verdict.VALID}


def _soonest(dates: Timetable) -> tuple[bool, bool, int]:
    days = dates.days_left
    return days is not None and days < 0, days is None, abs(days or 0)


def _line(dates: Timetable, behind: Behind | None, last: Record, snapshot: Snapshot | None) -> OpenBid:
    named = dates.model_dump(include={"bid", "title", "closing_date", "days_left"}) | {"behind": behind}
    if snapshot is None:
        return OpenBid(**named)
    return OpenBid(
        **named,
        **snapshot.model_dump(include={"checked_at", "readiness", "open_knockouts", "open_rows"}),
        week=snapshot.readiness - last["week_ago"],
        trend=last["trend"],
        rows=sum(snapshot.statuses.values()),
        confirmed=snapshot.statuses[Status.COMPLIANT],
        blockers=sum(snapshot.blockers.values()),
        worst=next(iter(snapshot.blockers), None),
    )
