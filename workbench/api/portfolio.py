"""`workspace.portfolio`: all the bids at a glance, and putting one away."""

from collections.abc import Sequence

from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.checks.portfolio import Overview, bids_behind, overview
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.progress import Progress
from workbench.store.database import Database
from workbench.tender.bids import Timetable, bid_name, rule_on_archiving, timetables


class Portfolio:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def overview(self) -> Overview:
        """As each bid's last check left it. It checks nothing, and says which bids are behind."""
        return self._desk.read(self._overview)

    def update(self, *, progress: Progress | None = None) -> Overview:
        """Check the bids that are behind. The oldest goes first, since later bids are checked against its text."""
        desk, progress = self._desk, progress or self._desk.progress
        done = 0
        for name in [known.bid for known in desk.read(timetables)]:
            if name in (behind := desk.read(bids_behind)):
                progress(f"Checking {name}", done, done + len(behind))
                BidDesk(desk, name, None).refresh()
                done += 1
        return self.overview()

    def archived(self) -> Sequence[Timetable]:
        return [known for known in self._desk.read(timetables, True) if known.archived_at]

    def archive(self, bid: str, *, by: Signer, note: str = "") -> Entry:
        """Hide it from every list, and refuse changes to it. Nothing is deleted."""
        with self._desk.signing(by) as (db, pen):
            return rule_on_archiving(db, pen, bid_name(db, bid), note, archived=True)

    def restore(self, bid: str, *, by: Signer, note: str = "") -> Entry:
        with self._desk.signing(by) as (db, pen):
            return rule_on_archiving(db, pen, bid_name(db, bid), note, archived=False)

    def _overview(self, db: Database) -> Overview:
        return overview(db, self._desk.log.trusted(db).roster)
