"""Whether a bid's last check still stands. Telling that loads none of the checks."""

from typing import NamedTuple

from workbench.agents.runs import Agent, Run
from workbench.checks.findings import ALTERED, CHECK_FAILED
from workbench.checks.marks import Marks, lost_files, marks_of_bids
from workbench.decisions.bookmark import log_fault
from workbench.decisions.log import Log
from workbench.library.firm import standards_text
from workbench.library.uses import files_in_use
from workbench.store.database import Database
from workbench.store.memory import note
from workbench.store.statements import STORED_FILES
from workbench.store.store import Store
from workbench.tender.bids import timetable
from workbench.values import content_hash


class CheckInputs(NamedTuple):
    marks: Marks
    digest: str


def check_inputs(store: Store, log: Log, db: Database, bid: str) -> CheckInputs:
    """The day counts only through the horizon, so a new day before the closing date changes nothing."""
    marks, fault = marks_of_bids(db, bid)[bid], log_fault(store, log, db)
    stored = marks.model_dump(exclude={"decisions"}), timetable(db, bid).horizon
    note(STORED_FILES)
    on_disk = sorted(lost_files(store, db, bid, files_in_use(db, bid))), standards_text(store)
    return CheckInputs(marks, content_hash(stored, fault.message if fault else None, on_disk))


def is_checked(store: Store, log: Log, db: Database, bid: str) -> bool:
    """A submitted bid is left as it was signed."""
    if timetable(db, bid).submitted_at:
        return True
    failed = db.first("findings", bid=bid, check=[CHECK_FAILED, ALTERED])
    if failed or db.query("results_edited", bid=bid, key=f"checked {bid}"):
        return False
    return Run(Agent.CRITIC, bid).done_by(db, check_inputs(store, log, db, bid).digest) is not None
