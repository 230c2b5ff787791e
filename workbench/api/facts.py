"""`workspace.facts`: what every section must agree on."""

from collections.abc import Sequence

from workbench.api.desk import Desk
from workbench.decisions.log import Signer
from workbench.response import facts
from workbench.response.facts import Fact, FactKind
from workbench.store.database import Database
from workbench.tender.bids import bid_name, require_open


class Facts:
    """Without `bid`, a fact holds in every bid that does not set its own."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def current(self, *, bid: str | None = None) -> Sequence[Fact]:
        """The facts in force for one bid or, without `bid`, every fact of the firm and of its bids."""
        if bid is None:
            return self._desk.read(facts.all_facts)
        return self._desk.read(facts.bid_facts, self._desk.read(bid_name, bid))

    def set(
        self,
        name: str,
        value: str,
        *,
        bid: str | None = None,
        owner: str = "",
        kind: FactKind | None = None,
        by: Signer | None = None,
        seen: str | None = None,
    ) -> Fact:
        """`seen` is the version that the editor started from, or "" for a new fact."""
        with self._desk.editing(by) as (db, author):
            return facts.set_fact(db, _open_bid(db, bid), name, value, owner=owner, author=author, seen=seen, kind=kind)

    def remove(self, name: str, *, bid: str | None = None, by: Signer | None = None, seen: str | None = None) -> None:
        with self._desk.editing(by) as (db, author):
            facts.remove_fact(db, _open_bid(db, bid), name, author=author, seen=seen)


def _open_bid(db: Database, bid: str | None) -> str | None:
    if bid is not None:
        bid = bid_name(db, bid)
        require_open(db, bid)
    return bid
