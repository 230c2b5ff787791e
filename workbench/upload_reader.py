"""The process that reads one upload into its workspace. `workspace.uploads` starts it."""

import gc
import sys
import time
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from filelock import FileLock

from workbench.api.upload_folder import Ending, Headway, Order, Phase, Purpose, UploadFolder
from workbench.checks.expectations import library_aside
from workbench.errors import WorkbenchError
from workbench.workspace import Workspace

SECONDS_BETWEEN_REPORTS = 0.4


class Reporter:
    """Leaves the progress where any process can read it, and ends this one when someone has asked for that."""

    def __init__(self, folder: UploadFolder) -> None:
        self._folder = folder
        self._phase: Phase | None = None
        self._last = 0.0

    def __call__(self, step: str, done: int = 0, total: int = 0) -> None:
        if self._folder.stop_sign.exists():
            sys.exit()
        if isinstance(step, Phase):
            self._phase = step
        if not total or time.monotonic() - self._last > SECONDS_BETWEEN_REPORTS:
            self._folder.report(Headway(phase=self._phase, step=step, done=done, total=total))
            self._last = time.monotonic()


def read_upload(folder: UploadFolder) -> None:
    with folder.reader:
        if folder.has_ended:  # another reader was at work already
            return
        try:
            folder.end(_read(folder, folder.order()))
        except WorkbenchError as error:
            folder.end(Ending(problem=str(error)))
        except Exception:
            folder.end(Ending(problem=f"Something went wrong in the workbench. The details are in {folder.log}."))
            raise


def _read(folder: UploadFolder, order: Order) -> Ending:
    progress = Reporter(folder)
    workspace = Workspace(folder.workspace, progress=progress)
    evidence = list(folder.files(order.evidence))
    with _turn_at_the_library(folder, progress) if evidence else nullcontext():
        if order.bid is None:
            progress(Phase.EVIDENCE)
            return Ending(evidence=workspace.evidence.import_files(evidence))
        as_of = workspace.bid(order.bid).timetable().pinned_to if order.purpose is Purpose.MORE_FILES else None
        pack = list(folder.files(order.pack))
        with library_aside():
            ran = workspace.run(pack, bid=order.bid, evidence=evidence or None, as_of=as_of, rules_only=True)
    return Ending(read=ran.read, unread=ran.unread, rows=ran.status.requirements, evidence=ran.evidence)


def _turn_at_the_library(folder: UploadFolder, progress: Reporter) -> AbstractContextManager[object]:
    """The library takes one import at a time, and a long one would outlast the patience of the store's own lock."""
    progress("Waiting for another import of evidence")
    return FileLock(folder.workspace / "locks" / "uploaded evidence")


if __name__ == "__main__":
    gc.set_threshold(50_000)  # at the default, the collector walks every imported module again and again
    read_upload(UploadFolder(Path(sys.argv[1])))
