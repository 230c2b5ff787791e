"""Timing one call or one command."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import psutil

from workbench.errors import WorkbenchError
from workbench.values import Frozen

PASSPHRASE = "only for the bench"
WORKBENCH = (sys.executable, "-m", "workbench")


class Figure(Frozen):
    job: str
    through: str
    seconds: float
    megabytes: int | None = None  # the most memory that a command held


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def call(job: str, work: Callable[[], object]) -> Figure:
    return Figure(job=job, through="API", seconds=round(seconds_for(work), 2))


def command(job: str, *words: object) -> Figure:
    """A whole process, from start to exit, with its memory looked at every 20 ms."""
    started, most = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([*WORKBENCH, *map(str, words)], stdin=subprocess.PIPE, stdout=output, stderr=output)
        process.stdin.write(f"{PASSPHRASE}\n".encode())
        process.stdin.close()
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        if process.returncode:
            output.seek(0)
            raise WorkbenchError(f"'{job}' failed: {output.read().decode()[-500:]}")
    return Figure(job=job, through="command", seconds=round(seconds, 2), megabytes=round(most / 2**20))
