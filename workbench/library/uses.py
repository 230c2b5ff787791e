"""The rows that rest on each record. Each check keeps a bid's, so that fifty bids can be told without matching one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from workbench.store.database import Database, Record, named_query
from workbench.values import Selected


class Use(Selected):
    record: str
    bid: str
    row: str
    ref: str
    text: str
    knockout: bool
    status: str
    accepted: bool  # by a person, rather than suggested
    submitted: bool


def uses_now(db: Database, bid: str) -> list[Use]:
    return _as_uses(db, bid, db.query("record_uses", bid=bid))


def uses_at_last_check(db: Database, bid: str) -> list[Use]:
    return _as_uses(db, bid, db.select("uses", bid=bid, order="number, record"))


def keep_uses(db: Database, bid: str) -> None:
    db.delete("uses", bid=bid)
    db.execute(f"INSERT INTO uses BY NAME\n{named_query('record_uses')}", bid=bid)


def files_in_use(db: Database, bid: str) -> list[str]:
    """The hashes of the files of the records that the bid's last check found in use, or that its texts cite."""
    (row,) = db.execute(
        "SELECT list(file_hash) AS files FROM (SELECT arg_max(file_hash, revision) AS file_hash FROM evidence "
        "WHERE id IN (SELECT record FROM uses WHERE bid = $bid "
        "UNION ALL SELECT unnest(answers.citations).evidence_id FROM answers WHERE bid = $bid) GROUP BY id)",
        bid=bid,
    )
    return list(row["files"] or ())


def by_record(of_bids: Iterable[Sequence[Use]]) -> dict[str, list[Use]]:
    found = defaultdict(list)
    for uses in of_bids:
        for use in uses:
            found[use.record].append(use)
    return dict(found)


def _as_uses(db: Database, bid: str, rows: Sequence[Record]) -> list[Use]:
    submitted = db.first("bid_dates", bid=bid, submitted_at=None) is None
    return [Use(**row, row=f"R{row['number']}", submitted=submitted) for row in rows]
