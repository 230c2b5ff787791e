"""When each record stops counting, and which rows of which open bids that would block."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum

from workbench.library.approvals import needs_expiry
from workbench.library.shelf import Standing
from workbench.library.uses import Use
from workbench.store.database import Database
from workbench.values import Frozen, Selected


class Cause(StrEnum):
    EXPIRY = "expiry"
    REVIEW = "review"


class OpenBid(Selected):
    bid: str
    as_of: date
    closing_date: date | None
    horizon: date  # the day until which its evidence must hold


class Lapse(Frozen):
    record: str
    title: str
    owner: str
    cause: Cause
    on: date  # the last day on which the record counts
    rows: tuple[Use, ...]  # all that rest on it in open bids
    blocks: tuple[Use, ...]  # those whose bid needs it for longer

    @property
    def headline(self) -> str:
        return f"{'Expires' if self.cause is Cause.EXPIRY else 'Review due'}: {self.title}"


class Undated(Frozen):
    """A record with neither an expiry nor a review date, or a certificate with no expiry."""

    record: str
    title: str
    needs_expiry: bool  # a certificate, which cannot be approved until a person gives one
    rows: int


class Outlook(Frozen):
    as_of: date
    bids: tuple[OpenBid, ...]
    lapses: tuple[Lapse, ...]  # soonest first
    undated: tuple[Undated, ...]  # the most pressing first


def open_bids(db: Database) -> list[OpenBid]:
    dated = db.select("bid_dates", submitted_at=None, archived_at=None, order="number")
    return [OpenBid.model_validate(row) for row in dated]


def outlook(
    as_of: date, bids: Sequence[OpenBid], records: Sequence[Standing], uses: Mapping[str, Sequence[Use]]
) -> Outlook:
    horizons = {bid.bid: bid.horizon for bid in bids}
    lapses, undated = [], []
    for record in (record for record in records if record.in_use):
        rows = tuple(use for use in uses.get(record.id, ()) if use.bid in horizons)
        owner = record.owner or record.approver_role.label
        for cause, day in lapse_dates(record.review_due, record.expires_on):
            blocks = tuple(use for use in rows if day < horizons[use.bid])
            lapses.append(
                Lapse(record=record.id, title=record.title, owner=owner, cause=cause, on=day, rows=rows, blocks=blocks)
            )
        if needs_expiry(record) or not (record.expires_on or record.review_due):
            undated.append(
                Undated(record=record.id, title=record.title, needs_expiry=needs_expiry(record), rows=len(rows))
            )
    return Outlook(
        as_of=as_of,
        bids=tuple(bids),
        lapses=tuple(sorted(lapses, key=lambda lapse: lapse.on)),
        undated=tuple(sorted(undated, key=lambda one: (not one.needs_expiry, -one.rows))),
    )


def lapse_dates(review_due: date | None, expires_on: date | None) -> Iterator[tuple[Cause, date]]:
    """A review that falls after the expiry never comes."""
    if review_due and review_due < (expires_on or date.max):
        yield Cause.REVIEW, review_due
    if expires_on:
        yield Cause.EXPIRY, expires_on
