"""An upload as it is kept on disk until it has been read: what was asked, the files, how far it is and how it ended."""

import shutil
from collections.abc import Iterable, Iterator
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import Field

from workbench.agents.clerk import Imported
from workbench.documents.files import File
from workbench.errors import UnreadableFile
from workbench.store.files import Files, write_whole
from workbench.values import Frozen


class Purpose(StrEnum):
    NEW_BID = "new_bid"
    MORE_FILES = "more_files"
    EVIDENCE = "evidence"


class Phase(StrEnum):
    """The parts of a run, in order. Each is reported as a step of its progress."""

    PACK = "Reading the buyer's files"
    EVIDENCE = "Importing the evidence"
    MATCHING = "Matching requirements to evidence"
    CHECKING = "Drafting and checking"


class UploadState(StrEnum):
    READING = "reading"
    INTERRUPTED = "interrupted"
    FAILED = "failed"
    DONE = "done"


class Held(Frozen):
    name: str
    file_hash: str = ""
    cause: str = ""  # why it could not even be unpacked


class Order(Frozen):
    purpose: Purpose
    bid: str | None
    by: str | None
    started_at: datetime
    pack: tuple[Held, ...] = ()
    evidence: tuple[Held, ...] = ()


class Headway(Frozen):
    phase: Phase | None = None
    step: str = ""
    done: int = 0
    total: int = 0


class Ending(Frozen):
    problem: str = ""  # why it failed, with the fix
    read: tuple[str, ...] = ()  # the buyer's files that were new to the bid
    unread: tuple[str, ...] = ()  # those that could not be read, each with the cause and the fix
    rows: int = 0
    evidence: Imported = Field(default_factory=Imported)


class Upload(Frozen):
    """Files that are read in the background, as they stand now."""

    id: str
    state: UploadState
    order: Order
    headway: Headway
    ending: Ending

    @property
    def share(self) -> float:
        """How far it is, from 0 to 1. Each of its phases counts the same."""
        order, headway = self.order, self.headway
        phases = [phase for phase in Phase if (order.evidence if phase is Phase.EVIDENCE else order.bid)]
        if headway.phase not in phases:
            return 0
        return (phases.index(headway.phase) + (headway.done / headway.total if headway.total else 0)) / len(phases)

    @property
    def unread(self) -> tuple[str, ...]:
        return *self.ending.unread, *self.ending.evidence.unread


class UploadFolder:
    """Whether it is being read is told by locks, which the system frees when their holder dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.workspace = path.parent.parent
        self.log = path / "log.txt"
        self.stop_sign = path / "stop"
        # The process that starts the reader holds one lock, since the reader takes a moment to get hold of its own.
        self.starter, self.reader = (FileLock(path / name, thread_local=False) for name in ("starter", "reader"))
        self._order, self._headway, self._ending = (path / f"{name}.json" for name in ("order", "headway", "ending"))
        self._files = path / "files"

    @property
    def is_placed(self) -> bool:
        return self._order.exists()

    @property
    def has_ended(self) -> bool:
        return self._ending.exists()

    def hold(self, files: Iterable[File | UnreadableFile]) -> tuple[Held, ...]:
        kept = Files(self._files)
        return tuple(
            Held(name=file.name, file_hash=kept.put(file.data))
            if isinstance(file, File)
            else Held(name=file.name, cause=file.cause)
            for file in files
        )

    def files(self, held: Iterable[Held]) -> Iterator[File | UnreadableFile]:
        for one in held:
            if one.cause:
                yield UnreadableFile(one.name, one.cause)
            else:
                yield File(name=one.name, data=(self._files / one.file_hash).read_bytes(), named=False)

    def place(self, order: Order) -> None:
        """Also for another try, which forgets how the last one went."""
        for left in (self._headway, self._ending, self.stop_sign):
            left.unlink(missing_ok=True)
        write_whole(self._order, order.model_dump_json().encode())

    def order(self) -> Order:
        return Order.model_validate_json(self._order.read_bytes())

    def report(self, headway: Headway) -> None:
        write_whole(self._headway, headway.model_dump_json().encode())

    def end(self, ending: Ending) -> None:
        """The files are kept until the workspace has them."""
        write_whole(self._ending, ending.model_dump_json().encode())
        if not ending.problem:
            shutil.rmtree(self._files)

    def remove(self) -> None:
        self._order.unlink(missing_ok=True)
        shutil.rmtree(self.path)

    def upload(self) -> Upload:
        busy = _is_held(self.starter) or _is_held(self.reader)  # first, since a reader ends before it lets go
        ending = Ending.model_validate_json(_json(self._ending))
        if self.has_ended and not busy:
            state = UploadState.FAILED if ending.problem else UploadState.DONE
        else:
            state = UploadState.READING if busy else UploadState.INTERRUPTED
        return Upload(
            id=self.path.name,
            state=state,
            order=self.order(),
            headway=Headway.model_validate_json(_json(self._headway)),
            ending=ending,
        )


def _json(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b"{}"


def _is_held(lock: FileLock) -> bool:
    try:
        with FileLock(lock.lock_file).acquire(blocking=False):
            return False
    except Timeout:
        return True
