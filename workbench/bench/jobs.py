"""The jobs that are timed. Each goes through the interface that users call."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from workbench.api.bid import Bid
from workbench.bench.inputs import PASSAGES_A_DOCUMENT, requirements_csv, tender_pdf, write_library
from workbench.bench.timing import PASSPHRASE, Figure, call, command
from workbench.decisions.authority import Capacity
from workbench.decisions.entries import Action, Role
from workbench.decisions.log import Log, Signer
from workbench.documents.pdf.opening import open_pdf
from workbench.store.store import Store
from workbench.workspace import Workspace

PAGES, DOCUMENTS, ROWS, APPROVALS, DECISIONS, OPEN_BIDS = 157, 500, 2_000, 100, 10_000, 5
LARGE = 10  # times as many bids and documents
PROVED_ONE_IN = 3  # rows of the bids after the first


class Bench:
    """`scale` multiplies every size. The jobs build on one workspace, and so run in order."""

    def __init__(self, folder: Path, scale: float, *, large: bool = False) -> None:
        self._folder = folder
        self._scale = scale
        self._documents = self._sized(DOCUMENTS * (LARGE if large else 1))
        self._bids = [str(number) for number in range(OPEN_BIDS * (LARGE if large else 1))]
        self._workspace = Workspace(folder / "workspace")
        self._where = ("--workspace", self._workspace.folder)

    def figures(self) -> Iterator[Figure]:
        yield command("Show the help", "--help")
        yield command("Make the demo", "demo", "--no-serve", "--workspace", self._folder / "demo")
        for jobs in (self._reading, self._library, self._deciding, self._more_bids, self._among_them, self._long_log):
            yield from jobs()

    def _sized(self, usual: int) -> int:
        return max(1, round(usual * self._scale))

    @cached_property
    def _signer(self) -> Signer:
        return self._workspace.people.add("Bench", list(Role), PASSPHRASE, solo=True)

    def _reading(self) -> Iterator[Figure]:
        path = self._folder / "tender.pdf"
        path.write_bytes(tender_pdf(self._sized(PAGES)))
        with open_pdf(path.name, path.read_bytes()) as pdf:
            pages = len(pdf)
        yield command(f"Extract a PDF of {pages:,} pages", "quick", "extract", path, "--json")

    def _library(self) -> Iterator[Figure]:
        documents = self._documents
        library = write_library(self._folder / "library", documents)
        size = f"{documents:,} documents ({documents * PASSAGES_A_DOCUMENT:,} passages)"
        yield command(f"Import {size}", "evidence", "import", library, *self._where)
        yield command("Import them again, unchanged", "evidence", "import", library, *self._where)
        yield command(
            f"Run {self._sized(ROWS):,} rows against them", "run", self._pack("0"), "--bid", "0", *self._where
        )

    def _deciding(self) -> Iterator[Figure]:
        workspace, by = self._workspace, self._signer
        bid, ids = workspace.bid("0"), [record.id for record in workspace.evidence.records()]
        batch, rest = ids[: self._sized(APPROVALS)], ids[self._sized(APPROVALS) :]
        signing = ("--by", by.name, "--passphrase-stdin", *self._where)
        yield command(f"Unlock and approve {len(batch):,} records", "evidence", "approve", *batch, *signing)
        workspace.evidence.approve(rest, by=by)
        bid.check()
        if waiting := [row.id for row in bid.rows.waiting_for(by.name)]:
            yield call(f"Accept {len(waiting):,} rows", lambda: bid.rows.accept(waiting, by=by))
        yield call("Draft, build and check", bid.check)
        yield from self._gate()
        yield call("Export", lambda: bid.exports.write(self._folder / "export"))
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
            seconds = call(job, change).seconds + call(job, bid.check).seconds
            yield Figure(job=f"{job}, then build and check", through="API", seconds=round(seconds, 2))

    def _packaging(self, bid: Bid) -> Iterator[Figure]:
        """The proposal goes as a PDF, so that its pages are set, counted and read back."""
        by, out = self._signer, self._folder / "export"
        bid.deliverables.add("Technical proposal", formats="pdf", by=by)
        bid.deliverables.make("Technical proposal", "proposal", by=by)
        bid.check()
        export = call("Export", lambda: bid.exports.write(out))
        seal = call("Seal and check", lambda: (bid.package.seal(), bid.package.state()))
        size = f"{len(bid.rows.all()):,} rows and {sum(file.pages for file in bid.package.seal().files):,} pages"
        yield from (one.model_copy(update={"job": f"{one.job} a package of {size}"}) for one in (export, seal))

    def _more_bids(self) -> Iterator[Figure]:
        """Each is left half decided."""
        workspace, by = self._workspace, self._signer

        def start_them() -> None:
            for name in self._bids[1:]:
                workspace.run(self._pack(name, PROVED_ONE_IN), bid=name)
                bid = workspace.bid(name)
                if half := [row.id for row in bid.rows.waiting_for(by.name)][::2]:
                    bid.rows.accept(half, by=by)
                bid.check()

        yield call(f"Run {len(self._bids) - 1} more bids, and accept half of their rows", start_them)

    def _among_them(self) -> Iterator[Figure]:
        from workbench.bench.pages import page_figures

        workspace, last = self._workspace, self._bids[-1]
        yield command(f"Show the status of one of {len(self._bids)} bids", "status", "--bid", last, *self._where)
        yield command("Show the portfolio", "portfolio", *self._where)
        yield command("Run the PDF as one more", "run", self._folder / "tender.pdf", "--bid", "pdf", *self._where)
        yield from page_figures(workspace, self._signer, self._bids[::-1])
        arrival = write_library(self._folder / "arrival", 1, first=self._documents)

        def take_in() -> None:
            workspace.evidence.import_files(arrival)
            for name in self._bids[:OPEN_BIDS]:
                workspace.bid(name).rows.all()

        yield call(f"Import one more document and update {OPEN_BIDS} bids", take_in)

    def _long_log(self) -> Iterator[Figure]:
        workspace = Workspace(self._folder / "long log")
        by = workspace.people.add("Bench", list(Role), PASSPHRASE)
        workspace.evidence.import_files(write_library(self._folder / "one policy", 1))
        (record,) = workspace.evidence.records()
        (approval,) = workspace.evidence.approve(record.id, by=by)
        with Store(workspace.folder).writing() as db:
            pen = Log().pen(db, by)
            for _ in range(self._sized(DECISIONS) - 2):
                pen.sign(Action.APPROVE_EVIDENCE, approval.items, capacity=Capacity(role=record.approver_role))
        yield command(f"Verify {self._sized(DECISIONS):,} decisions", "verify", "--workspace", workspace.folder)

    def _pack(self, name: str, proved_one_in: int = 1) -> Path:
        path = self._folder / f"requirements-{name}.csv"
        path.write_bytes(requirements_csv(name, self._sized(ROWS), proved_one_in))
        return path
