"""The jobs that are timed. Each goes through the interface that users call."""

import logging
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import psutil

from workbench.api.bid import Bid
from workbench.bench.inputs import PASSAGES_A_DOCUMENT, requirements_csv, tender_pdf, write_library
from workbench.decisions.authority import Capacity
from workbench.decisions.entries import Action, Role
from workbench.decisions.log import Log, Signer
from workbench.documents.pdf.opening import open_pdf
from workbench.errors import WorkbenchError
from workbench.store.store import Store
from workbench.values import Frozen
from workbench.workspace import Workspace

PAGES, DOCUMENTS, ROWS, APPROVALS, DECISIONS, OPEN_BIDS = 157, 500, 2_000, 100, 10_000, 5
RERUNS = 5
_PASSPHRASE = "only for the bench"


class Figure(Frozen):
    job: str
    through: str
    seconds: float
    megabytes: int | None = None  # the most memory that a command held


class Bench:
    """`scale` multiplies every size. The jobs build on one workspace, and so run in order."""

    def __init__(self, folder: Path, scale: float) -> None:
        self._folder = folder
        self._scale = scale
        self._workspace = Workspace(folder / "workspace")
        self._where = ("--workspace", self._workspace.folder)

    def figures(self) -> Iterator[Figure]:
        yield _command("Show the help", "--help")
        for jobs in (self._reading, self._library, self._deciding, self._pages, self._more_bids, self._long_log):
            yield from jobs()

    def _sized(self, usual: int) -> int:
        return max(1, round(usual * self._scale))

    @cached_property
    def _signer(self) -> Signer:
        return self._workspace.people.add("Bench", list(Role), _PASSPHRASE, solo=True)

    def _reading(self) -> Iterator[Figure]:
        path = self._folder / "tender.pdf"
        path.write_bytes(tender_pdf(self._sized(PAGES)))
        with open_pdf(path.name, path.read_bytes()) as pdf:
            pages = len(pdf)
        yield _command(f"Extract a PDF of {pages:,} pages", "quick", "extract", path, "--json")

    def _library(self) -> Iterator[Figure]:
        documents = self._sized(DOCUMENTS)
        library = write_library(self._folder / "library", documents)
        size = f"{documents:,} documents ({documents * PASSAGES_A_DOCUMENT:,} passages)"
        yield _command(f"Import {size}", "evidence", "import", library, *self._where)
        yield _command("Import them again, unchanged", "evidence", "import", library, *self._where)
        yield _command(
            f"Run {self._sized(ROWS):,} rows against them", "run", self._pack("0"), "--bid", "0", *self._where
        )
        yield _command("Show the status", "status", "--bid", "0", *self._where)
        yield _command("Run the PDF against them", "run", self._folder / "tender.pdf", "--bid", "pdf", *self._where)

    def _deciding(self) -> Iterator[Figure]:
        workspace, by = self._workspace, self._signer
        bid, ids = workspace.bid("0"), [record.id for record in workspace.evidence.records()]
        batch, rest = ids[: self._sized(APPROVALS)], ids[self._sized(APPROVALS) :]
        signing = ("--by", by.name, "--passphrase-stdin", *self._where)
        yield _command(f"Unlock and approve {len(batch):,} records", "evidence", "approve", *batch, *signing)
        workspace.evidence.approve(rest, by=by)
        bid.check()
        if waiting := [row.id for row in bid.rows.waiting_for(by.name)]:
            yield _call(f"Accept {len(waiting):,} rows", lambda: bid.rows.accept(waiting, by=by))
        yield _call("Draft, build and check", bid.check)
        yield from self._gate()
        yield _call("Export", lambda: bid.exports.write(self._folder / "export"))
        yield from self._packaging(bid)

    def _gate(self) -> Iterator[Figure]:
        """As in a running server: each change, and then the whole gate on the new build."""
        facts, bid, by = self._workspace.facts, self._workspace.bid("0"), self._signer
        row, answer = bid.rows.all()[0].id, "We will do this with a team of [fact:team-size]."
        facts.set("Team size", "8 people", bid=bid.name, by=by)
        bid.check()
        changes: dict[str, Callable[[], object]] = {
            "Save an answer": lambda: bid.rows.answer(row, answer, by=by),
            "Accept it": lambda: bid.rows.accept(row, by=by),
            "Change its fact": lambda: facts.set("Team size", "9 people", bid=bid.name, by=by),
        }
        for job, change in changes.items():
            seconds = _call(job, change).seconds + _call(job, bid.check).seconds
            yield Figure(job=f"{job}, then build and check", through="API", seconds=round(seconds, 2))

    def _packaging(self, bid: Bid) -> Iterator[Figure]:
        """The proposal goes as a PDF, so that its pages are set, counted and read back."""
        by, out = self._signer, self._folder / "export"
        bid.deliverables.add("Technical proposal", formats="pdf", by=by)
        bid.deliverables.make("Technical proposal", "proposal", by=by)
        bid.check()
        export = _call("Export", lambda: bid.exports.write(out))
        seal = _call("Seal and check", lambda: (bid.package.seal(), bid.package.state()))
        size = f"{len(bid.rows.all()):,} rows and {sum(file.pages for file in bid.package.seal().files):,} pages"
        yield from (one.model_copy(update={"job": f"{one.job} a package of {size}"}) for one in (export, seal))

    def _pages(self) -> Iterator[Figure]:
        from workbench.web.frame import NAVIGATION
        from workbench.web.offscreen import offscreen
        from workbench.web.visit import BID

        # Streamlit warns of every page that is driven from outside a server.
        logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
        for name, title, _ in (listed for group in NAVIGATION.values() for listed in group):
            page = offscreen(name, self._workspace, self._signer)
            page.session_state[BID] = "0"
            if page.run().exception:
                raise WorkbenchError(f"The page {title} failed: {page.exception[0].value}")
            reruns = [_call(f"Rerun {title}, the slowest of {RERUNS}", page.run, "page") for _ in range(RERUNS)]
            yield max(reruns, key=lambda figure: figure.seconds)

    def _more_bids(self) -> Iterator[Figure]:
        workspace = self._workspace
        for number in range(len(workspace.bids()), OPEN_BIDS):
            workspace.run(self._pack(str(number)), bid=str(number))
        arrival = write_library(self._folder / "arrival", 1, first=self._sized(DOCUMENTS))

        def take_in() -> None:
            workspace.evidence.import_files(arrival)
            for known in workspace.bids():
                workspace.bid(known.bid).rows.all()

        yield _call(f"Import one more document and update {OPEN_BIDS} bids", take_in)

    def _long_log(self) -> Iterator[Figure]:
        workspace = Workspace(self._folder / "long log")
        by = workspace.people.add("Bench", list(Role), _PASSPHRASE)
        workspace.evidence.import_files(write_library(self._folder / "one policy", 1))
        (record,) = workspace.evidence.records()
        (approval,) = workspace.evidence.approve(record.id, by=by)
        with Store(workspace.folder).writing() as db:
            pen = Log().pen(db, by)
            for _ in range(self._sized(DECISIONS) - 2):
                pen.sign(Action.APPROVE_EVIDENCE, approval.items, capacity=Capacity(role=record.approver_role))
        yield _command(f"Verify {self._sized(DECISIONS):,} decisions", "verify", "--workspace", workspace.folder)

    def _pack(self, name: str) -> Path:
        path = self._folder / f"requirements-{name}.csv"
        path.write_bytes(requirements_csv(name, self._sized(ROWS)))
        return path


def _call(job: str, work: Callable[[], object], through: str = "API") -> Figure:
    started = time.perf_counter()
    work()
    return Figure(job=job, through=through, seconds=round(time.perf_counter() - started, 2))


def _command(job: str, *words: object) -> Figure:
    """A whole process, from start to exit, with its memory looked at every 20 ms."""
    command, started, most = [sys.executable, "-m", "workbench", *map(str, words)], time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output)
        process.stdin.write(f"{_PASSPHRASE}\n".encode())
        process.stdin.close()
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        if process.returncode:
            output.seek(0)
            raise WorkbenchError(f"'{job}' failed: {output.read().decode()[-500:]}")
    return Figure(job=job, through="command", seconds=round(seconds, 2), megabytes=round(most / 2**20))
