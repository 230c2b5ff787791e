"""What has been written to a workspace lately, by any process, so that a result is kept until a write reaches it.

Each transaction adds a line before it commits, naming what it wrote, and another once the file is closed, with the
file's time. Any other time means that the file was changed behind our back, and then everything is out of date.
The journal is no part of the stored format: without it, results are only worked out again.
"""

import json
import secrets
import threading
from collections.abc import Collection, Sequence
from pathlib import Path

from workbench import clock
from workbench.errors import WorkspaceUnusable
from workbench.store.statements import ANYTHING, Write
from workbench.values import bytes_hash

MOST_BYTES = 2**20  # after which it starts afresh
MOST_OWNERS = 200  # that are named for one write
MOST_KEPT = 5_000  # writes, in memory


class Journal:
    """Safe to share between threads. Only the holder of the lease may add to it."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._path = database.with_name("journal")
        self._guard = threading.RLock()
        self._writes: list[Write] = []
        self._dropped = 0
        self._heading = b""  # its first line, which differs each time that it starts afresh
        self._read = 0  # bytes
        self._closed_at: int | None = None  # None while a transaction may be changing the file
        self._circumstances: object = None
        self._unexplained: int | None = None

    def position(self, *, leased: bool = False) -> int:
        """Moves with every write. Take it before reading what it stands for."""
        with self._guard:
            changed_at, closings = self._database.stat().st_mtime_ns, {self._closed_at}
            closings.update(self._catch_up())
            # With the lease in hand no transaction is under way, so one that was never closed has crashed.
            explained = changed_at in closings or (None in closings and not leased)
            if not explained and changed_at != self._unexplained:
                self._unexplained = changed_at
                self._writes.append(ANYTHING)
            self._note_circumstances()
            if len(self._writes) > MOST_KEPT:
                self._dropped, self._writes = self._dropped + len(self._writes), []
            return self._dropped + len(self._writes)

    def between(self, start: int, end: int) -> list[Write]:
        with self._guard:
            return self._writes[start - self._dropped : end - self._dropped] if start >= self._dropped else [ANYTHING]

    def era(self) -> str | None:
        """Stays the same for as long as the log only grows, and only we write. None if someone else just has."""
        with self._guard:
            accounted_for = self._closed_at == self._database.stat().st_mtime_ns
            return bytes_hash(self._heading)[:16] if accounted_for else None

    def announce(self, writes: Sequence[Write]) -> None:
        named = [(table, _listed(actions), _listed(owners)) for table, actions, owners in writes]
        self._add(named, afresh=any(write.may_alter_the_log for write in writes))

    def close(self) -> None:
        self._add(self._database.stat().st_mtime_ns)

    def _add(self, entry: object, *, afresh: bool = False) -> None:
        with self._guard:
            afresh = afresh or not self._heading or self._read > MOST_BYTES
            try:
                with self._path.open("w" if afresh else "a", encoding="ascii") as file:
                    file.write(f"{secrets.token_hex(8)}\n" * afresh + f"{json.dumps(entry)}\n")
            except OSError as error:
                raise WorkspaceUnusable(
                    f"Cannot write {self._path}: {error.strerror}.\nIf the disk is full, make room and try again."
                ) from error
            self._catch_up()

    def _catch_up(self) -> list[int | None]:
        """Take in the new lines. Returns the state that each left the file in."""
        try:
            with self._path.open("rb") as file:
                heading = file.readline()
                known = heading == self._heading
                file.seek(self._read if known else len(heading))
                *lines, unfinished = file.read().split(b"\n")
                self._heading, self._read = heading, file.tell() - len(unfinished)
        except FileNotFoundError:
            self._heading, self._closed_at = b"", None
            return []
        if not known:
            self._writes.append(ANYTHING)
        return [self._take_in(line) for line in (lines if known else lines[-1:])]

    def _take_in(self, line: bytes) -> int | None:
        try:
            entry = json.loads(line)
            writes = [] if isinstance(entry, int) else [Write(*write) for write in entry]
        except (ValueError, TypeError):  # cut short by a full disk
            entry, writes = None, [ANYTHING]
        self._writes += writes
        self._closed_at = entry if isinstance(entry, int) else None
        return self._closed_at

    def _note_circumstances(self) -> None:
        """Results also rest on today's date, and on the tables that the firm keeps beside the database."""
        tables = sorted((path.name, path.stat().st_mtime_ns) for path in self._database.parent.glob("*.csv"))
        if (now := (clock.today(), tables)) != self._circumstances:
            self._circumstances = now
            self._writes.append(ANYTHING)


def _listed(names: Collection[str] | None) -> list[str] | None:
    return None if names is None or len(names) > MOST_OWNERS else sorted(names)
