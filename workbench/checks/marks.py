"""Hashes of all that a bid's check reads, which tell whether it would find anything new."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from workbench.checks.edition import edition
from workbench.resources import QUERIES
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.values import Selected, content_hash


class Marks(Selected):
    own: str
    firm: str
    others: str
    decisions: int  # the length of the log


def marks_of_bids(db: Database, only: str | None = None) -> dict[str, Marks]:
    own, others = _by_bid(db, "own", only), _by_bid(db, "others", only)
    firm, decisions = (
        content_hash(db.query_each(_statements("firm"), None), edition()),
        db.next_number("decisions", "seq") - 1,
    )
    return {
        bid: Marks(own=content_hash(parts), firm=firm, others=content_hash(others[bid]), decisions=decisions)
        for bid, parts in own.items()
    }


def lost_files(store: Store, db: Database, bid: str, of_records: Sequence[str]) -> frozenset[str]:
    """Among the records' files, and those that are attached or sealed."""
    own = db.execute(
        "SELECT arg_max_null(file_hash, revision) AS file_hash FROM attachments WHERE bid = $bid GROUP BY deliverable"
        " UNION SELECT unnest(files ->> '$[*].file_hash') FROM candidates_sealed WHERE bid = $bid",
        bid=bid,
    )
    needed = {*of_records, *(row["file_hash"] for row in own)}
    return frozenset(digest for digest in needed if digest and not store.files.intact(digest))


def _by_bid(db: Database, whose: str, only: str | None) -> dict[str, list[object]]:
    parts: dict[str, list[object]] = defaultdict(list)
    for position, rows in enumerate(db.query_each(_statements(whose), only)):
        for bid, mark in map(dict.values, rows):
            parts[bid].append((position, mark))
    return parts


@cache
def _statements(whose: str) -> str:
    return (QUERIES / "marks" / f"{whose}.sql").read_text(encoding="utf-8")
