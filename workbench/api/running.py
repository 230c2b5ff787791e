"""`workspace.run`: the main job, from the buyer's files to a checked build."""

from datetime import date

from workbench.agents.chair import bring_up_to_date
from workbench.agents.clerk import Clerk, Imported
from workbench.agents.matcher import match_bid
from workbench.agents.scoper import Scoper
from workbench.api.agents import AgentRun
from workbench.api.bid import Bid
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.given import Given, given_files
from workbench.api.upload_folder import Phase
from workbench.checks.readiness import BidStatus
from workbench.library.links import WORDS_ALONE
from workbench.progress import Progress
from workbench.tender.bids import find_bid, require_open, tidy_bid_name, view_as_of
from workbench.values import Frozen


class Ran(Frozen):
    """What a run did, and where it left the bid."""

    read: tuple[str, ...]  # the files that were new to the bid
    unread: tuple[str, ...]  # files in a folder that could not be read, each with the cause and the fix
    evidence: Imported
    by_words_alone: bool  # no embedding model was to be had
    model_runs: tuple[AgentRun, ...]  # of the roles that are on a language model
    status: BidStatus


def run(
    desk: Desk, files: Given, bid: str, evidence: Given | None, as_of: date | None, rules_only: bool, progress: Progress
) -> Ran:
    store, name = desk.store, _open_or_new(desk, bid)
    pack = list(given_files(files))
    progress(Phase.PACK)
    clerk = Clerk(store, [] if evidence is None else list(given_files(evidence)), progress)
    scoper = Scoper(store, name, progress)
    scoper.read(pack)

    store.create()
    read, this_bid = scoper.write(), Bid(BidDesk(desk, name, None))
    if evidence is not None:
        progress(Phase.EVIDENCE)
    imported = clerk.shelve()
    if this_bid.timetable().pinned_to != as_of:
        with store.writing() as db:
            view_as_of(db, name, as_of)
    progress(Phase.MATCHING)
    engine = match_bid(store, name, progress, retry_model=True)
    progress(Phase.CHECKING)
    bring_up_to_date(store, desk.log, name, progress)
    return Ran(
        read=tuple(read),
        unread=tuple(map(str, scoper.unread)),
        evidence=imported,
        by_words_alone=engine == WORDS_ALONE,
        model_runs=() if rules_only else tuple(this_bid.agents.run(progress=progress)),
        status=this_bid.status(),
    )


def _open_or_new(desk: Desk, bid: str) -> str:
    known = desk.read(find_bid, bid) if desk.store.exists else None
    if known:
        desk.read(require_open, known.bid)
    return known.bid if known else tidy_bid_name(bid)
