"""Kills, a full disk and many writers at once. Each must lose no acknowledged write and leave `verify` passing."""

import json
import multiprocessing
import random
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import cycle
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from workbench.bench.inputs import requirements_csv, write_library
from workbench.bench.timing import PASSPHRASE
from workbench.decisions.entries import Role
from workbench.decisions.keys import Key
from workbench.decisions.log import Signer
from workbench.errors import WorkbenchError
from workbench.exports.folder import LEDGER
from workbench.values import Frozen, bytes_hash
from workbench.workspace import Workspace

KILLS, FULL_DISKS, WRITERS, WRITES_EACH = 200, 20, 8, 5
_ROWS = 12
_STARTED, _DONE = "started", "done"


class Job(StrEnum):
    IMPORT = "import"
    RUN = "run"
    APPROVE = "approval"
    EXPORT = "export"


class Trial(Frozen):
    name: str
    tries: int
    interrupted: int  # the tries that ended before their write was acknowledged
    faults: tuple[str, ...]


class Task(NamedTuple):
    job: Job
    number: int


class Strength:
    def __init__(self, folder: Path, scale: float) -> None:
        self._folder, self._scale = folder, scale
        self._workspace = Workspace(folder / "workspace")
        self._signer = self._workspace.people.add("Bench", list(Role), PASSPHRASE, solo=True)
        self._chance = random.Random(0)
        self._numbers = iter(range(1_000_000))
        self._acknowledged: list[Task] = []
        self._crashes: set[str] = set()
        # A process that starts with everything imported spends its whole life on the job, where the kill should land.
        self._processes = multiprocessing.get_context("forkserver")
        self._processes.set_forkserver_preload([__name__, "great_expectations", "workbench.agents.scoper"])

    def trials(self) -> Iterator[Trial]:
        self._workspace.run(_pack(self._folder, 0), bid="exported", evidence=_policy(self._folder, next(self._numbers)))
        seconds = {job: self._try(job)[1] for job in Job}
        kills = zip(range(self._sized(KILLS)), cycle(Job), strict=False)
        yield self._trial("Kills", [(job, self._chance.uniform(0, 1.1 * seconds[job]), None) for _, job in kills])
        disks = zip(range(self._sized(FULL_DISKS)), cycle(Job), strict=False)
        yield self._trial("Full disks", [(job, None, int(2 ** self._chance.uniform(4, 23))) for _, job in disks])
        yield self._writers()

    def _sized(self, usual: int) -> int:
        return max(1, round(usual * self._scale))

    def _trial(self, name: str, tries: Sequence[tuple[Job, float | None, int | None]]) -> Trial:
        interrupted = 0
        faults: list[str] = []
        for job, kill_after, room in tries:
            interrupted += not self._try(job, kill_after, room)[0]
            faults += self._faults()
        return Trial(name=name, tries=len(tries), interrupted=interrupted, faults=tuple(dict.fromkeys(faults)))

    def _try(self, job: Job, kill_after: float | None = None, room: int | None = None) -> tuple[bool, float]:
        """Whether the job was acknowledged, and how long it ran."""
        task = self._task(job)
        process, pipe = self._start([task], room)
        pipe.recv()
        started = time.perf_counter()
        process.join(kill_after)
        process.kill()
        process.join()
        if process.exitcode == 1:
            self._crashes.add(f"A process ended in a traceback during {job}.")
        return bool(self._hear([task], pipe)), time.perf_counter() - started

    def _writers(self) -> Trial:
        jobs = [job for _, job in zip(range(self._sized(WRITES_EACH)), cycle((Job.IMPORT, Job.APPROVE)), strict=False)]
        shares = [[self._task(job) for job in jobs] for _ in range(WRITERS)]
        running = [(tasks, *self._start(tasks, None)) for tasks in shares]
        done = 0
        for tasks, process, pipe in running:
            pipe.recv()
            process.join()
            done += self._hear(tasks, pipe)
        tries = WRITERS * len(jobs)
        refused = [f"{tries - done} writes failed."] if done < tries else []
        name = f"Writes from {WRITERS} processes at once"
        return Trial(name=name, tries=tries, interrupted=tries - done, faults=(*refused, *self._faults()))

    def _task(self, job: Job) -> Task:
        task = Task(job, next(self._numbers))
        if job is Job.APPROVE:
            self._workspace.evidence.import_files(_policy(self._folder, task.number))
        elif job is Job.IMPORT:
            _policy(self._folder, task.number)
        elif job is Job.RUN:
            _pack(self._folder, task.number)
        return task

    def _start(self, tasks: list[Task], room: int | None) -> tuple[BaseProcess, Connection]:
        ours, theirs = self._processes.Pipe(duplex=False)
        signer = self._signer.name, self._signer.key.seed
        process = self._processes.Process(target=_work, args=(self._folder, signer, tasks, room, theirs))
        process.start()
        theirs.close()
        return process, ours

    def _hear(self, tasks: list[Task], pipe: Connection) -> int:
        heard = 0
        with pipe, suppress(EOFError):  # which is how the worker's end is heard
            while pipe.recv() == _DONE:
                self._acknowledged.append(tasks[heard])
                heard += 1
        return heard

    def _faults(self) -> Iterator[str]:
        workspace = Workspace(self._workspace.folder)
        yield from sorted(self._crashes)
        yield from (problem.message for problem in workspace.verify().problems)
        states = {record.id: record.state for record in workspace.evidence.records()}
        bids = {known.bid for known in workspace.bids()}
        for job, number in self._acknowledged:
            kept = {
                Job.IMPORT: _record(number) in states,
                Job.APPROVE: states.get(_record(number)) == "approved",
                Job.RUN: str(number) in bids,
                Job.EXPORT: _is_whole(self._folder / "export"),
            }
            if not kept[job]:
                yield f"An acknowledged {job} was lost or is not whole."


def _work(folder: Path, signer: tuple[str, bytes], tasks: list[Task], room: int | None, pipe: Connection) -> None:
    """With `room`, no file can be written past that many bytes, as when the disk fills."""
    workspace, by = Workspace(folder / "workspace"), Signer(signer[0], Key(signer[1]))
    if room is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    pipe.send(_STARTED)
    with suppress(*(() if room is None else (WorkbenchError, OSError))):  # a clear refusal is the right answer
        for job, number in tasks:
            if job is Job.IMPORT:
                workspace.evidence.import_files(folder / _record(number))
            elif job is Job.APPROVE:
                workspace.evidence.approve(_record(number), by=by)
            elif job is Job.RUN:
                workspace.run(folder / f"{number}.csv", bid=str(number))
            else:
                workspace.bid("exported").exports.write(folder / "export")
            pipe.send(_DONE)


def _record(number: int) -> str:
    return f"policy-{number}"


def _policy(folder: Path, number: int) -> Path:
    return write_library(folder / _record(number), 1, first=number)


def _pack(folder: Path, number: int) -> Path:
    path = folder / f"{number}.csv"
    path.write_bytes(requirements_csv(str(number), _ROWS))
    return path


def _is_whole(export: Path) -> bool:
    """Whether the folder holds one export, whichever it is, and not parts of two."""
    if not (export / LEDGER).is_file():
        return False
    files = json.loads((export / LEDGER).read_bytes())["files"].items()
    return all((export / name).is_file() and bytes_hash((export / name).read_bytes()) == held for name, held in files)
