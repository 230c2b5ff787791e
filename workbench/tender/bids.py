"""A bid's name and dates."""

from datetime import date, datetime
from enum import StrEnum

from workbench import clock
from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Entry, Item
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, NotAllowed, NotFound
from workbench.store.database import Database
from workbench.values import Selected

LONGEST_NAME = 60


class Deadline(StrEnum):
    CLOSING = "closing"
    QUESTIONS = "questions"


class Timetable(Selected):
    bid: str
    title: str
    closing_date: date | None
    questions_date: date | None
    as_of: date
    pinned_to: date | None  # the day that a run set for its views, in place of today
    days_left: int | None
    horizon: date  # the day until which cited evidence must hold
    submitted_at: datetime | None
    archived_at: datetime | None = None


def bid_name(db: Database, name: str) -> str:
    """The stored spelling of a bid's name."""
    if known := find_bid(db, name):
        return known.bid
    names = ", ".join(known.bid for known in timetables(db)) or "none yet"
    raise NotFound(f"There is no bid named '{name}'. The bids are: {names}.")


def find_bid(db: Database, name: str) -> Timetable | None:
    wanted = tidy_bid_name(name).casefold()
    return next((known for known in timetables(db, True) if known.bid.casefold() == wanted), None)


def tidy_bid_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not tidy or len(tidy) > LONGEST_NAME or not tidy.isprintable():
        raise BadInput(f"A bid's name needs 1 to {LONGEST_NAME} printable characters.")
    return tidy


def start_bid(db: Database, name: str) -> None:
    if (known := find_bid(db, name)) and known.bid != name:
        raise BadInput(f"Someone has just started the bid '{known.bid}'. Run again to add these files to it.")
    if not known:
        db.insert(
            "bids", [{"name": name, "number": db.next_number("bids", "number"), "created_at": clock.now(), "title": ""}]
        )


def timetable(db: Database, bid: str) -> Timetable:
    return Timetable.model_validate(db.first("bid_dates", bid=bid))


def timetables(db: Database, archived_too: bool = False) -> list[Timetable]:
    known = map(Timetable.model_validate, db.select("bid_dates", order="number"))
    return [dates for dates in known if archived_too or not dates.archived_at]


def view_as_of(db: Database, bid: str, day: date | None) -> None:
    db.update("bids", {"as_of": day}, name=bid)


def require_open(db: Database, bid: str) -> None:
    dates = timetable(db, bid)
    if dates.archived_at and not dates.submitted_at:
        raise NotAllowed(
            f"The bid '{bid}' is archived. Restore it on the Portfolio page, or with `workbench unarchive`."
        )
    if submitted_at := dates.submitted_at:
        raise NotAllowed(f"The bid '{bid}' was submitted on {submitted_at.date()} and is frozen. Start a new bid.")


def rule_on_archiving(db: Database, pen: Pen, bid: str, note: str, *, archived: bool) -> Entry:
    """It is signed, because an archived bid stops competing with the others for people."""
    capacity = pen.capacity(Duty(roles=LEADERS, doing=f"{'archive' if archived else 'restore'} a bid"))
    if bool(timetable(db, bid).archived_at) == archived:
        raise BadInput(f"The bid '{bid}' is {'archived already' if archived else 'not archived'}.")
    action = Action.ARCHIVE_BID if archived else Action.RESTORE_BID
    return pen.sign(action, [Item(subject=bid)], capacity=capacity, bid=bid, note=note)


def move_date(pen: Pen, bid: str, deadline: Deadline, day: date, note: str, **detail: str) -> Entry:
    """`detail` holds the `time` of day, or the id of the buyer's `change` that orders the move."""
    require_reason(note, "move a date")
    return pen.sign(Action.MOVE_DATE, [Item.about(deadline, date=day, **detail)], bid=bid, note=note)
