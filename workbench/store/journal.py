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
from workbench.store.statements import ANYTHING, THE_FILES, Write, owners_in
from workbench.values import bytes_hash

MOST_BYTES = 2**20  # after which it starts afresh
MOST_OWNERS = 200  # that are named for one write
MOST_KEPT = 5_000  # writes, in memory


class Journal:
    """Safe to share between threads. Only the holder of the lease may add to it."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._path = database.with_name("journal")
        self._write_ahead_log = database.with_name(f"{database.name}.wal")
        self._folder, self._files = database.parent, database.with_name("files")
        self._guard = threading.RLock()
        self._writes: list[Write] = []
        self._dropped = 0
        self._heading = b""  # its first line, which differs each time that it starts afresh
        self._read = 0  # bytes
        self._last_line = b""
        self._closed_at: int | None = None  # the file's time, if the last line gives it
        self._allowed_for: int | None = 0  # the same, or a time since noted; None while a transaction is under way
        self._circumstances: dict[Write, object] = {}

    def position(self, *, leased: bool = False) -> int:
        """Moves with every write. Take it before reading what it stands for."""
        with self._guard:
            self._catch_up()
            changed_at = self._changed_at()
            while changed_at != self._allowed_for and self._catch_up():  # a write came between the two looks
                changed_at = self._changed_at()
            # With the lease in hand no transaction is under way, so one that was never closed has crashed.
            if changed_at != self._allowed_for and (leased or self._allowed_for is not None):
                self._allowed_for = changed_at
                self._writes.append(ANYTHING)
            self._note_circumstances()
            if len(self._writes) > MOST_KEPT:
                self._dropped, self._writes = self._dropped + len(self._writes), []
            return self._dropped + len(self._writes)

    def between(self, start: int, end: int) -> set[Write]:
        with self._guard:
            if start < self._dropped:
                return {ANYTHING}
            return set(self._writes[start - self._dropped : end - self._dropped])

    def era(self) -> str | None:
        """Stays the same for as long as the log only grows, and only we write. None if someone else just has."""
        with self._guard:
            return bytes_hash(self._heading)[:16] if self._closed_at == self._changed_at() else None

    def announce(self, writes: Sequence[Write]) -> None:
        named = [(table, _listed(actions), _listed(owners)) for table, actions, owners in writes]
        self._add(named, afresh=any(write.may_alter_the_log for write in writes))

    def close(self) -> None:
        self._add(self._changed_at())

    def _changed_at(self) -> int:
        """A program that was killed leaves its changes in the write-ahead log."""
        return max(_time_of(self._database), _time_of(self._write_ahead_log))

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

    def _catch_up(self) -> bool:
        """Take in the new lines. False if there are none."""
        try:
            with self._path.open("rb") as file:
                heading = file.readline()
                # An earlier copy of the folder, put back, has the same heading.
                file.seek(self._read - len(self._last_line))
                known = (heading, file.read(len(self._last_line))) == (self._heading, self._last_line)
                file.seek(self._read if known else len(heading))
                *lines, unfinished = file.read().split(b"\n")
                self._heading, self._read = heading, file.tell() - len(unfinished)
        except FileNotFoundError:
            self._heading, self._closed_at, self._allowed_for = b"", None, self._allowed_for or 0
            return False
        if not known:
            self._last_line, self._closed_at = b"", None
            self._writes.append(ANYTHING)
        for line in lines if known else lines[-1:]:
            self._take_in(line)
        return bool(lines)

    def _take_in(self, line: bytes) -> None:
        try:
            entry = json.loads(line)
            named = [] if isinstance(entry, int) else entry
            writes = [Write(table, owners_in(actions), owners_in(owners)) for table, actions, owners in named]
        except (ValueError, TypeError):  # cut short by a full disk
            entry, writes = None, [ANYTHING]
        self._writes += writes
        self._last_line = line + b"\n"
        self._allowed_for = self._closed_at = entry if isinstance(entry, int) else None

    def _note_circumstances(self) -> None:
        """Results also rest on today's date, on the tables that the firm keeps beside the database, and on files."""
        tables = {path: _time_of(path) for path in self._folder.iterdir() if path.name.endswith(".csv")}
        now: dict[Write, object] = {ANYTHING: (clock.today(), tables), THE_FILES: _time_of(self._files)}
        self._writes += [write for write in now if now[write] != self._circumstances.get(write)]
        self._circumstances = now


def _time_of(path: Path) -> int:
    """0 if it is not there."""
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


def _listed(names: Collection[str] | None) -> list[str] | None:
    return None if names is None or len(names) > MOST_OWNERS else sorted(names)
