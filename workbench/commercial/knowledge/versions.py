"""The immutable versions of a table, and which of them is in force."""

import json
import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from workbench import clock
from workbench.commercial.knowledge.table import Row, Table
from workbench.decisions.authority import Duty
from workbench.decisions.entries import Action, Item
from workbench.decisions.log import Pen
from workbench.errors import ChangedMeanwhile, NotFound, WorkspaceUnusable
from workbench.store.database import Database
from workbench.values import Selected, canonical_json, content_hash

# A signed table counts only the versions that the log names, in the log's order.
_SIGNED = """
SELECT
    items[1].version AS version, person AS author, signed_at AS made_at, salt, content,
    coalesce(source, '') AS source, coalesce(knowledge.note, '') AS note, coalesce(row_count, 0) AS row_count
FROM (FROM decisions WHERE action = 'set_knowledge') LEFT JOIN knowledge ON knowledge.version = items[1].version
WHERE items[1].subject = $title ORDER BY seq
"""
_UNSIGNED = "FROM knowledge WHERE title = $title ORDER BY number"


class Version(Selected):
    number: int  # from 1, within its table
    version: str
    author: str
    made_at: datetime
    source: str  # the file that it came from, or how else it was made
    note: str
    row_count: int


def history(db: Database, table: Table[Row]) -> list[Version]:
    """Oldest first."""
    listed = db.execute(f"SELECT * EXCLUDE (salt, content) FROM ({_listing(table)})", title=table.title)
    return [Version.model_validate(row | {"number": number}) for number, row in enumerate(listed, 1)]


def version_in_force(db: Database, table: Table[Row]) -> str:
    """Its hash, or nothing when the firm has not given this table."""
    return next((version.version for version in reversed(history(db, table))), "")


def rows_of(db: Database, table: Table[Row], number: int | None = None) -> tuple[Row, ...]:
    """The rows of one version; by default, of the one in force."""
    which = "DESC LIMIT 1" if number is None else f"LIMIT 1 OFFSET {min(max(int(number), 1), 10**9) - 1}"
    found = db.execute(f"{_listing(table)} {which}", title=table.title)
    if number is not None and (number < 1 or not found):
        raise NotFound(f"The {table.title} has no version {number}.")
    rows: tuple[Row, ...] = _parsed(table, found[0]["version"], found[0]["salt"], found[0]["content"]) if found else ()
    return rows


def put_version(
    db: Database, pen: Pen, table: Table[Row], rows: Sequence[Row], *, source: str, note: str, seen: str | None
) -> bool:
    """Make these rows the table. False if they are already."""
    capacity = pen.capacity(Duty(roles=table.keepers, doing=f"change the {table.title}"))
    if seen is not None and seen != version_in_force(db, table):
        raise ChangedMeanwhile(f"The {table.title} changed while you were looking at it, so nothing was saved.")
    if _in_force(db, table, rows):
        return False

    # The log is open to all, and without a salt a few round percentages could be guessed from their hash.
    salt, content = secrets.token_hex(16), canonical_json([row.model_dump(mode="json") for row in rows])
    version = content_hash(table.title, salt, content)
    stored = {
        "number": db.next_number("knowledge", "number"),
        "title": table.title,
        "version": version,
        "salt": salt,
        "content": content,
        "row_count": len(rows),
        "source": source,
        "note": note.strip(),
        "author": pen.person.name,
        "made_at": clock.now(),
    }
    db.insert("knowledge", [stored])
    if table.signed:  # the note may name a figure, so it stays out of the log
        pen.sign(Action.SET_KNOWLEDGE, [Item.about(table.title, version)], capacity=capacity)
    return True


def _in_force(db: Database, table: Table[Row], rows: Sequence[Row]) -> bool:
    try:
        return tuple(rows) == rows_of(db, table)
    except WorkspaceUnusable:  # a new version is the cure for an altered one
        return False


def _listing(table: Table[Row]) -> str:
    return _SIGNED if table.signed and not table.counts_unsigned else _UNSIGNED


@lru_cache(maxsize=32)
def _parsed(table: Table[Row], version: str, salt: str | None, content: str | None) -> tuple[Row, ...]:
    if content is None or content_hash(table.title, salt, content) != version:
        raise WorkspaceUnusable(f"The stored {table.title} is not the version that was saved. Import it again.")
    return tuple(table.row.model_validate(row) for row in json.loads(content))
