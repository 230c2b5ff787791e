"""`bid.qualification`: whether to bid, why, and on what themes."""

from collections.abc import Sequence

from workbench.api.bid_desk import BidDesk
from workbench.api.given import names
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.response.rows.qualification import Qualification, knockouts, qualify
from workbench.response.rows.standing import RegisterRow, register
from workbench.response.sections.writing import bid_writing


class Qualifying:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def current(self) -> Qualification | None:
        return self._desk.matched(bid_writing).qualification

    def knockouts(self) -> list[RegisterRow]:
        """As they stand now, the furthest from compliant first."""
        return knockouts(self._desk.matched(register))

    def decide(
        self, *, to_bid: bool, why: str, win_themes: str | Sequence[str] = (), by: Signer, seen: str | None = None
    ) -> Entry:
        """For the bid lead or a manager. `seen` is the version of the record that was shown; "" if there was none."""
        with self._desk.signing(by) as (db, pen):
            writing, themes = bid_writing(db, self._desk.bid), names(win_themes)
            before = writing.qualification
            return qualify(
                pen, self._desk.bid, writing.rows, before, to_bid=to_bid, why=why, win_themes=themes, seen=seen
            )
