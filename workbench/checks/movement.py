"""What has changed in a bid since the last check of an earlier day."""

from collections import Counter
from datetime import date, datetime

from workbench.checks.marks import Marks
from workbench.checks.snapshots import Detail, Snapshot
from workbench.decisions.entries import Entry
from workbench.decisions.narration import narrated
from workbench.phrases import counted, short_date, some_of
from workbench.response.rows.standing import Status
from workbench.store.database import Database
from workbench.values import Frozen

_ORDER = list(Status)


class Movement(Frozen):
    since: datetime  # when the check that it is compared with ran
    from_the_start: bool  # there was no check before the day asked about, so it counts from the first
    readiness_before: int
    readiness: int
    builds: int
    confirmed: tuple[str, ...]  # rows, by id
    advanced: tuple[str, ...]  # nearer, but not confirmed yet
    slipped: tuple[str, ...]
    added: tuple[str, ...]
    removed: tuple[str, ...]
    new_blockers: tuple[str, ...]
    cleared_blockers: tuple[str, ...]
    decided_by: dict[str, int]
    decisions: tuple[str, ...]  # on this bid, in words; the newest first

    @property
    def compared_with(self) -> str:
        which = "first check" if self.from_the_start else "last check"
        return f"Compared with its {which}, on {short_date(self.since)}."

    @property
    def lines(self) -> list[str]:
        """Bad news first. Empty if nothing has changed."""
        gain = self.readiness - self.readiness_before
        signers = ", ".join(f"{person} ({number:,})" for person, number in self.decided_by.items())
        said = [
            (gain, f"Readiness {'rose' if gain > 0 else 'fell'} from {self.readiness_before} to {self.readiness}."),
            (self.new_blockers, f"{counted(len(self.new_blockers), 'new blocker')}."),
            (self.slipped, f"{counted(len(self.slipped), 'row')} slipped back: {some_of(self.slipped)}."),
            (self.added, f"{counted(len(self.added), 'row')} joined the register: {some_of(self.added)}."),
            (self.removed, f"{counted(len(self.removed), 'row')} left the register: {some_of(self.removed)}."),
            (self.cleared_blockers, f"{counted(len(self.cleared_blockers), 'blocker')} cleared."),
            (self.confirmed, f"{counted(len(self.confirmed), 'row')} confirmed."),
            (self.advanced, f"{counted(len(self.advanced), 'row')} came nearer."),
            (self.builds, f"{counted(self.builds, 'new build')}."),
            (self.decisions, f"{counted(len(self.decisions), 'decision')}, by {signers}."),
        ]
        return [line for happened, line in said if happened]


def movement(db: Database, bid: str, day: date) -> Movement:
    """From how the bid stood when `day` began."""
    old, new = db.execute(
        """
        WITH kept AS (FROM snapshots WHERE bid = $bid)
        SELECT 1 AS turn, day, marks, snapshot, detail FROM kept
        WHERE number = (SELECT coalesce(max(number) FILTER (day < $day), min(number)) FROM kept)
        UNION ALL
        SELECT 2, day, marks, snapshot, detail FROM kept WHERE number = (SELECT max(number) FROM kept)
        ORDER BY turn
        """,
        bid=bid,
        day=day,
    )
    before, now = (Snapshot.model_validate_json(row["snapshot"]) for row in (old, new))
    was, has = (Detail.model_validate_json(row["detail"]) for row in (old, new))
    after = Marks.model_validate_json(old["marks"]).decisions
    signed = db.execute("FROM decisions WHERE bid = $bid AND seq > $after ORDER BY seq DESC", bid=bid, after=after)
    entries = [Entry.model_validate(row) for row in signed]
    return Movement(
        since=before.checked_at,
        from_the_start=old["day"] >= day,
        readiness_before=before.readiness,
        readiness=now.readiness,
        builds=now.build - before.build,
        **_moved_rows(was, has),
        new_blockers=tuple(words for version, words in has.blockers.items() if version not in was.blockers),
        cleared_blockers=tuple(words for version, words in was.blockers.items() if version not in has.blockers),
        decided_by=dict(Counter(entry.person for entry in entries).most_common()),
        decisions=tuple(f"{entry.person}: {narrated(entry)}" for entry in entries),
    )


def _moved_rows(was: Detail, has: Detail) -> dict[str, tuple[str, ...]]:
    old, new = ({row: _ORDER.index(status) for status, rows in one.rows.items() for row in rows} for one in (was, has))
    kept, top = old.keys() & new.keys(), _ORDER.index(Status.COMPLIANT)
    moved = {
        "confirmed": {row for row in kept if old[row] < new[row] == top},
        "advanced": {row for row in kept if old[row] < new[row] < top},
        "slipped": {row for row in kept if new[row] < old[row]},
        "added": new.keys() - kept,
        "removed": old.keys() - kept,
    }
    return {name: tuple(sorted(rows, key=lambda row: int(row[1:]))) for name, rows in moved.items()}
