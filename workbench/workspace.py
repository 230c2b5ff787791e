"""The Python API. The command line, the pages and notebooks all call this and nothing below it."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import IO, TYPE_CHECKING

from workbench.agents.boundaries import ANALYST
from workbench.api.bid import Bid
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.parts import Part
from workbench.decisions.comments import comments
from workbench.decisions.log import Signer
from workbench.progress import Progress, silent
from workbench.store.backups import back_up
from workbench.store.database import Database
from workbench.tender.bids import Timetable, bid_name, timetables, view_as_of

if TYPE_CHECKING:
    import polars as pl

    from workbench.api.discussion import RecordDiscussion
    from workbench.api.everything import Exported
    from workbench.api.evidence import Library
    from workbench.api.explore import Explore
    from workbench.api.facts import Facts
    from workbench.api.given import Given
    from workbench.api.knowledge import Knowledge
    from workbench.api.models import Models
    from workbench.api.outside import OutsideAgent
    from workbench.api.people import People
    from workbench.api.portfolio import Portfolio
    from workbench.api.proposals import Proposals
    from workbench.api.running import Ran
    from workbench.api.sources import Sources
    from workbench.api.template import FirmTemplate
    from workbench.api.uploads import Uploads
    from workbench.api.waiting import Task
    from workbench.checks.verification import Verification

_DEMO = "demo"


class Workspace:
    """One folder, which any number of processes and threads may use at once. The first write creates it."""

    people: "Part[People]" = Part("people.People")
    evidence: "Part[Library]" = Part("evidence.Library")
    explore: "Part[Explore]" = Part("explore.Explore")
    facts: "Part[Facts]" = Part("facts.Facts")
    knowledge: "Part[Knowledge]" = Part("knowledge.Knowledge")
    discussion: "Part[RecordDiscussion]" = Part("discussion.RecordDiscussion")
    models: "Part[Models]" = Part("models.Models")
    portfolio: "Part[Portfolio]" = Part("portfolio.Portfolio")
    proposals: "Part[Proposals]" = Part("proposals.Proposals")
    sources: "Part[Sources]" = Part("sources.Sources")
    template: "Part[FirmTemplate]" = Part("template.FirmTemplate")
    uploads: "Part[Uploads]" = Part("uploads.Uploads")

    def __init__(self, folder: str | Path, *, progress: Progress = silent) -> None:
        self._desk = Desk(Path(folder), progress)
        self.folder = self._desk.store.folder

    def __repr__(self) -> str:
        return f"Workspace({str(self.folder)!r})"

    @property
    def exists(self) -> bool:
        return self._desk.store.exists

    @property
    def is_demo(self) -> bool:
        return self.demo_day is not None

    @property
    def demo_day(self) -> date | None:
        """In the demo's workspace, the day that its dates count from."""
        day = self._desk.read(Database.setting, _DEMO) if self.exists else ""
        return date.fromisoformat(day) if day else None

    def mark_as_demo(self, day: date) -> None:
        """Let the sign-in page try the demo's published passphrase. It unlocks no other key."""
        self._desk.store.create()
        with self._desk.store.writing() as db:
            db.put_setting(_DEMO, day.isoformat())

    def run(
        self,
        files: "Given",
        *,
        bid: str,
        evidence: "Given | None" = None,
        as_of: date | None = None,
        rules_only: bool = False,
        progress: Progress | None = None,
    ) -> "Ran":
        """Read, register, match, draft, build and check. Run it again with more files to add an addendum.

        `as_of` becomes the day that the bid's views count from, until a run without it.
        Roles that are on a language model ask it, unless `rules_only`.
        """
        from workbench.api.running import run

        return run(self._desk, files, bid, evidence, as_of, rules_only, progress or self._desk.progress)

    def bids(self) -> Sequence[Timetable]:
        """Oldest first, without those that are archived."""
        return self._desk.read(timetables)

    def bid(self, name: str, *, as_of: date | None = None) -> Bid:
        """`as_of` moves this view's countdowns and staleness. It never moves sign-off."""
        return Bid(BidDesk(self._desk, self._desk.read(bid_name, name), as_of))

    def agent(self, role: str = ANALYST, *, bid: str | None = None, prompter: str | None = None) -> "OutsideAgent":
        """What an outside agent in this role may read and propose, in every bid or in just one.

        What it writes counts as the work of `prompter`, who therefore cannot accept it.
        """
        from workbench.api.outside import OutsideAgent

        return OutsideAgent(self._desk, role, bid, prompter)

    def view_as_of(self, bid: str, day: date | None) -> None:
        """Set the day that a bid's views count from, for everyone. None means today."""
        with self._desk.store.writing() as db:
            view_as_of(db, bid_name(db, bid), day)

    def sql(self, query: str, *, as_of: date | None = None) -> "pl.DataFrame":
        """One read-only SELECT over the public views."""
        return self.explore.sql(query, as_of=as_of)

    def waiting_for(self, name: str, *, bid: str | None = None) -> "list[Task]":
        """What this person can decide now in the open bids or in one, by deadline and then by what each unblocks."""
        from workbench.api.waiting import InTray

        passed_over = self.uploads.unfinished_bids()
        known = self.bids() if bid is None else [self.bid(bid).timetable()]
        bids = tuple(one.bid for one in known if not one.submitted_at and one.bid not in passed_over)

        def gather() -> "list[Task]":
            roster = self.people.roster()
            tray = InTray(roster, roster.present(name), list(map(self.bid, bids)), self.evidence, self.facts)
            return tray.tasks(self._desk.read(comments))

        return list(self._desk.remember(("waiting for", name, bids), gather))

    def verify(self, receipt: str | None = None) -> "Verification":
        """Check the log, the stored records and files, each signature on a bid and each claim under it.

        A `receipt` that was kept elsewhere also shows whether the log was cut short or replaced.
        """
        from workbench.api.verifying import verify

        return verify(self._desk, receipt)

    def back_up(self, file: str | Path) -> None:
        """Write the whole workspace to a new zip file. Others can go on working meanwhile."""
        back_up(self._desk.store, Path(file))

    def export_all(
        self, file: str | Path | IO[bytes], *, format: str = "parquet", by: Signer | None = None
    ) -> "Exported":
        """Every view, table and original file as a zip of `parquet` or `csv`. Restricted tables need the right."""
        from workbench.api.everything import export_everything, export_to_file
        from workbench.api.given import member
        from workbench.exports.frames import Format

        if isinstance(file, str | Path):
            return export_to_file(self._desk, Path(file), member(Format, format), by)
        return export_everything(self._desk, file, member(Format, format), by)

    def restore(self, file: str | Path) -> Path | None:
        """Go back to a backup, if it verifies. Returns the folder that keeps what it replaced, if anything."""
        from workbench.api.restoring import restore

        return restore(self._desk, Path(file), lambda folder: Workspace(folder).verify())
