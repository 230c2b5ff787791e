"""`workspace.portfolio`: all the bids at a glance, and putting one away."""

from collections.abc import Sequence

from workbench.agents.chair import Sitting
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.checks.portfolio import Overview, overview
from workbench.checks.snapshots import confirm_snapshot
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
            behind = self.overview().behind
            if name not in behind:
                continue
            progress(f"Checking {name}", done, done + len(behind))
            done += 1
            BidDesk(desk, name, None).refresh()
            if name in self.overview().behind:
                with desk.store.writing() as db:
                    if Sitting(desk.store, desk.log, name).done_already(db):
                        confirm_snapshot(db, name)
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
