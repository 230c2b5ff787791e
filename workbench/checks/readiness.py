"""Where a bid stands: coverage, readiness with its parts, and what blocks it."""

from datetime import date

from workbench import clock
from workbench.checks.findings import Listed, Outcome, Remedy, report
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import Action
from workbench.phrases import counted, share
from workbench.response.rows.standing import Status
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.values import Frozen


class Part(Frozen):
    part: str
    done: int
    waiting: int
    total: int
    out_of: float
    points: float


class Figures(Frozen):
    requirements: int
    statuses: dict[Status, int]
    coverage: float  # the share of rows that people have confirmed, from 0 to 1
    suggested: float  # the share that only waits for a person
    readiness: int
    parts: tuple[Part, ...]

    @property
    def coverage_in_words(self) -> str:
        confirmed, waiting = (
            share(self.statuses[s], self.requirements) for s in (Status.COMPLIANT, Status.NEEDS_APPROVAL)
        )
        return f"{confirmed} confirmed, and {waiting} waiting for a person"


class Blocker(Frozen):
    id: str | None  # None for the line that stands for all the open rows
    check: str
    message: str
    owner: str
    next_action: str


class BidStatus(Figures):
    bid: str
    title: str
    closing_date: date | None
    questions_date: date | None
    as_of: date
    days_left: int | None
    build: int
    outcome: Outcome
    signature: Verdict
    submitted: bool
    archived: bool = False
    blockers: tuple[Blocker, ...]


def figures(db: Database, bid: str) -> Figures:
    statuses = dict.fromkeys(Status, 0)
    for row in db.query("coverage", bid=bid):
        statuses[Status(row["status"])] += row["rows"]
    total = sum(statuses.values())
    parts = tuple(Part.model_validate(row) for row in db.query("readiness", bid=bid))
    return Figures(
        requirements=total,
        statuses=statuses,
        coverage=round(statuses[Status.COMPLIANT] / (total or 1), 4),
        suggested=round(statuses[Status.NEEDS_APPROVAL] / (total or 1), 4),
        readiness=int(round(sum(part.points for part in parts), 6)),  # rounded down: 100 means that nothing is left
        parts=parts,
    )


def bid_status(db: Database, bid: str) -> BidStatus:
    """Ask it of a bid that is checked, or frozen."""
    dates, found = timetable(db, bid), report(db, bid)
    now = figures(db, bid) if dates.submitted_at else Figures.model_validate_json(db.setting(f"figures {bid}"))
    return BidStatus(
        **dict(now),
        **dates.model_dump(exclude={"horizon", "pinned_to", "submitted_at", "archived_at"}),
        build=db.next_number("builds", "number", bid=bid) - 1,
        outcome=found.outcome,
        signature=_signature(db, bid),
        submitted=dates.submitted_at is not None,
        archived=dates.archived_at is not None,
        blockers=_blockers(found.blockers),
    )


def _signature(db: Database, bid: str) -> Verdict:
    if not db.first("decisions", bid=bid, action=Action.SIGN_BUILD):
        return Verdict.UNSIGNED
    from workbench.checks.signatures import sign_off_state

    return sign_off_state(db, bid).lead.verdict


def keep_progress(db: Database, bid: str, build: int) -> None:
    now = figures(db, bid)
    db.put_setting(f"figures {bid}", now.model_dump_json())
    blockers = len(db.execute("SELECT 1 FROM bid_findings WHERE bid = $bid AND blocks", bid=bid))
    point = {"bid": bid, "build": build, "readiness": now.readiness, "coverage": now.coverage, "blockers": blockers}
    last = db.first("progress", bid=bid, order="number DESC")
    if last is None or any(last[key] != value for key, value in point.items()):
        db.insert("progress", [point | {"number": last["number"] + 1 if last else 1, "checked_at": clock.now()}])


def _blockers(findings: list[Listed]) -> tuple[Blocker, ...]:
    named = [finding for finding in findings if not finding.is_an_open_row]
    blockers = [Blocker(**finding.model_dump(include=set(Blocker.model_fields))) for finding in named]
    if gaps := sum(len(finding.rows) for finding in findings if finding.remedy is Remedy.ACCEPT_GAPS):
        blockers.append(
            Blocker(
                id=None,
                check="gap",
                message=f"{counted(gaps, 'row')} {'is' if gaps == 1 else 'are'} open, not counting knock-outs.",
                owner="bid lead",
                next_action="Have their owners answer them, or accept the gaps with a reason at sign-off.",
            )
        )
    return tuple(blockers)
