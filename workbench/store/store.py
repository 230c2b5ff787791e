"""One workspace folder, shared between processes by short leases on its DuckDB file.

DuckDB lets one process at a time hold a file. So each process keeps an in-memory connection, which carries the
views, and attaches the file only while it holds the lock. Parse files and call models outside a lease.
"""

import os
import shutil
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import duckdb
from filelock import FileLock, Timeout
from pydantic import ValidationError

from workbench import clock
from workbench.errors import WorkbenchError, WorkspaceUnusable
from workbench.store.database import Database
from workbench.store.files import Files
from workbench.store.journal import Journal
from workbench.store.memory import Memory
from workbench.store.migrate import current_version, migrate, stored_version
from workbench.store.statements import ANYTHING, THE_DAY

T = TypeVar("T")
DATABASE = "workbench.duckdb"
PATIENCE_SECONDS = 120
NO_EXTENSIONS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


class Store:
    """Touches nothing on disk until it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.files = Files(self.folder / "files")
        self.cache = self.folder / "cache"
        self._path = self.folder / DATABASE
        self._connection = duckdb.connect(config=NO_EXTENSIONS)
        # The bar would go to standard output. Where Jupyter has it off, even turning it off is an error.
        if self._connection.execute("SELECT current_setting('enable_progress_bar')").fetchone() == (True,):
            self._connection.execute("SET enable_progress_bar = false")
        self._db = Database(self._connected)
        self._attach: Callable[[], object] | None = None  # set while a lease has yet to attach the file
        self._journal = Journal(self._path)
        self._memory = Memory(self._journal)
        self._viewed: int | None = None  # where in the journal the views and small results were last right
        self._days: object = None
        self._threads = threading.Lock()
        self._prepared = False

    @property
    def exists(self) -> bool:
        return self._path.is_file()

    def create(self) -> None:
        """Make the workspace if it is not there yet. Its database appears whole or not at all."""
        if self.exists:
            return
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise WorkspaceUnusable(f"Cannot make a workspace at {self.folder}: {error.strerror}.") from error
        draft = self._path.with_suffix(".new")
        with self._lease():
            if self.exists:
                return
            for leftover in self.folder.glob(f"{draft.name}*"):
                leftover.unlink()
            with self._attached(draft, "STORAGE_VERSION 'v2.0.0'"), self._transaction():
                migrate(self._db, 0)
            draft.replace(self._path)

    @contextmanager
    def reading(self, as_of: date | None = None) -> Iterator[Database]:
        """`as_of` moves the day that views count from. Without it each bid uses its own."""
        try:
            with self._open("READ_ONLY", as_of):
                yield self._db
        except ValidationError as error:
            first = error.errors()[0]
            raise self._damaged(f"{'.'.join(map(str, (error.title, *first['loc'])))}: {first['msg']}") from error

    @contextmanager
    def writing(self, as_of: date | None = None) -> Iterator[Database]:
        """One transaction: everything in it is kept, or nothing."""
        with self._open("READ_WRITE", as_of), self._transaction():
            stored_version(self._db, self.folder)
            yield self._db
            self._journal.announce(self._db.written)

    @contextmanager
    def trial(self, as_of: date | None = None) -> Iterator[Database]:
        """A transaction that is always undone, to see what would be."""
        with self._open("READ_WRITE", as_of):
            self._begin()
            try:
                yield self._db
            finally:
                self._undo()

    def copy_database(self, folder: Path) -> None:
        """Into another folder, as it is between two transactions."""
        self.require()
        with self._lease():
            self._copy_to(folder)

    def replace_database(self, other: "Store", aside: Path) -> None:
        """Take another store's database in one step, and leave a copy of this one's in the folder `aside`."""
        with other.writing():  # which migrates it, and leaves it with no write-ahead log
            pass
        with other._path.open("rb") as handle:
            os.fsync(handle.fileno())
        with self._lease():
            if self.exists:
                self._copy_to(aside)
            self._journal.announce([ANYTHING])
            self._path.with_name(f"{DATABASE}.wal").unlink(missing_ok=True)
            other._path.replace(self._path)
            self._journal.close()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, or its last result if no process has since written what it read.

        It must do all its reading itself, in this thread. Its result must not be changed.
        """
        self.require()
        return self._memory.recall(key, compute)

    def era(self) -> str | None:
        """See `Journal.era`. Ask during a lease."""
        return self._journal.era()

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Keep other threads and processes out of one job. The system frees the lock if its holder dies."""
        try:
            held = FileLock(self.folder / "locks" / name).acquire(PATIENCE_SECONDS, poll_interval=0.002)
        except Timeout as error:
            raise WorkspaceUnusable(f"{self.folder} stayed busy for {PATIENCE_SECONDS} s. Try again.") from error
        except OSError as error:
            raise WorkspaceUnusable(
                f"Cannot take a lock in {self.folder}, which even reading needs: {error.strerror}.\n"
                "If the folder is read-only, copy it to one of your own."
            ) from error
        with held:
            yield

    def _copy_to(self, folder: Path) -> None:
        """After a crash, the last transactions are still in the write-ahead log beside the database."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in (DATABASE, f"{DATABASE}.wal"):
            if (self.folder / name).exists():
                shutil.copyfile(self.folder / name, folder / name)

    def require(self) -> None:
        if not self.exists:
            raise WorkspaceUnusable(
                f"There is no workspace at {self.folder}. Name one with --workspace, or start one with "
                "`workbench run` or `workbench demo`."
            )

    @contextmanager
    def _open(self, mode: str, as_of: date | None) -> Iterator[None]:
        self.require()
        with self._lease():
            if not self._prepared:
                self._prepare()
            viewed = self._catch_up()
            writes = mode == "READ_WRITE"
            if writes and not self._journal.era():
                self._journal.announce([ANYTHING])
            self._viewed = None
            with ExitStack() as attachment:
                attachment.push(lambda _, error, __: self._let_go(viewed, writes, error))
                # Attaching costs more than most statements, and a read may find all its results remembered.
                self._attach = lambda: attachment.enter_context(self._attached(self._path, mode))
                if writes:
                    self._connected()
                self._count_from(clock.today(), as_of)
                yield

    def _catch_up(self) -> int:
        now = self._journal.position(leased=True)
        if self._viewed is None:  # the last lease ended in a fault, perhaps as it committed
            self._db.forget()
        else:
            for write in self._journal.between(self._viewed, now):
                self._db.outdate(write)
        return now

    def _let_go(self, viewed: int, wrote: bool, error: BaseException | None) -> None:
        self._attach = None
        if error is None or (isinstance(error, WorkbenchError) and not isinstance(error, WorkspaceUnusable)):
            if wrote:
                self._journal.close()
                # Nobody else can write during a lease, and the views have followed this process's own writes.
                viewed = self._journal.position(leased=True)
            self._viewed = viewed

    def _connected(self) -> duckdb.DuckDBPyConnection:
        attach, self._attach = self._attach, None
        if attach:
            attach()
        return self._connection

    def _count_from(self, today: date, as_of: date | None) -> None:
        if as_of == today and not self._db.execute("SELECT 1 FROM bids WHERE as_of IS NOT NULL LIMIT 1"):
            as_of = None  # it is every bid's own day already, so the views can stay
        if self._days != (today, as_of):
            self._connection.execute("SET VARIABLE today = $today", {"today": today})
            self._connection.execute("SET VARIABLE as_of = $as_of::DATE", {"as_of": as_of})
            self._db.outdate(THE_DAY)
            self._days = today, as_of

    def _prepare(self) -> None:
        """Check the version without writing, and migrate if it is old."""
        with self._attached(self._path, "READ_ONLY"):
            try:
                version = stored_version(self._db, self.folder)
            except (duckdb.CatalogException, ValueError) as error:
                raise WorkspaceUnusable(f"{self._path} is not a Bid Workbench database.") from error
        if version < current_version():
            with self._attached(self._path, "READ_WRITE"), self._transaction():
                migrate(self._db, version)
        self._prepared = True

    @contextmanager
    def _lease(self) -> Iterator[None]:
        # Waiting for the lease while holding the gate stops a busy process from taking it back again and again.
        with self._threads, ExitStack() as lease:
            with self.lock("gate"):
                lease.enter_context(self.lock("lease"))
            yield

    @contextmanager
    def _attached(self, path: Path, options: str) -> Iterator[None]:
        try:
            self._connection.execute(f"ATTACH {literal(str(path))} AS workspace (TYPE duckdb, {options})")
        except duckdb.Error as error:
            raise WorkspaceUnusable(
                f"Cannot open {path}: it is damaged, from a newer version, or held by another program. "
                f"DuckDB says: {str(error).splitlines()[0]}"
            ) from error
        try:
            try:
                self._connection.execute("USE workspace")
                yield
            finally:  # detaching writes to the file, so it too fails when the disk is full
                self._connection.execute("USE memory; DETACH workspace")
        except duckdb.Error as error:
            raise self._damaged(str(error).splitlines()[0]) from error

    def _damaged(self, cause: str) -> WorkspaceUnusable:
        return WorkspaceUnusable(
            f"Cannot use {self._path}: {cause}\n"
            "If the disk is full, make room and try again. If not, the file is damaged or was edited by hand. "
            "Restore the workspace from a copy."
        )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._begin()
        try:
            yield
        except BaseException:
            self._undo()
            raise
        self._connection.commit()

    def _begin(self) -> None:
        self._db.written = []
        self._connection.begin()

    def _undo(self) -> None:
        self._db.undo()
        self._connection.rollback()


def literal(text: str) -> str:
    """A path as an SQL string, for ATTACH, which takes no parameters."""
    return "'" + text.replace("'", "''") + "'"
