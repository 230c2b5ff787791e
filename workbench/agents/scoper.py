"""The scoper reads the buyer's pack into the register and the brief. It sees the pack and nothing else."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from workbench.agents.jobs.scoping import found_items
from workbench.agents.runs import Agent, Run
from workbench.documents.files import File
from workbench.documents.reader import read_document
from workbench.errors import BadInput, UnreadableFile
from workbench.progress import Progress
from workbench.store.store import Store
from workbench.tender import intake
from workbench.tender.arrivals import Received, plan_arrivals
from workbench.tender.bids import require_open, start_bid
from workbench.tender.brief.reader import read_brief
from workbench.tender.current_brief import brief_inputs, keep_brief, pack_in_force
from workbench.tender.extract import extract_rows
from workbench.tender.listing import listed_files
from workbench.tender.pack import PackFile, pack_file
from workbench.values import bytes_hash, content_hash


class Scoper:
    """Reads everything first and writes afterwards, so that a bad file leaves the workspace as it was."""

    def __init__(self, store: Store, bid: str, progress: Progress) -> None:
        self._store = store
        self._bid = bid
        self._progress = progress
        self._run = Run(Agent.SCOPER, bid)
        self._new: dict[str, tuple[bytes, PackFile]] = {}
        self.unread: list[UnreadableFile] = []

    def read(self, files: Iterable[File | UnreadableFile]) -> None:
        """Raises for a file that the user named. One found in a folder is listed in `unread`."""
        known, given = self._known(), list(files)
        for file in given:
            if isinstance(file, UnreadableFile):
                self.unread.append(file)
            elif (digest := bytes_hash(file.data)) not in known and digest not in self._new:
                self._read(file, digest)
        if self.unread and len(self.unread) == len(given):
            raise BadInput(f"None of the files could be read. {self.unread[0]}")

    def write(self) -> list[str]:
        """Returns the names of the files that were new to the bid."""
        with pack_lock(self._store, self._bid):
            names = self._write()
        update_brief(self._store, self._bid, self._progress)
        return names

    def _write(self) -> list[str]:
        known = self._known()
        files = {digest: file for digest, (_, file) in self._new.items() if digest not in known}
        if not files and not self.unread:
            return []
        with self._store.reading() as db:
            received = intake.received(db, self._bid) if files else Received()
        if received.pack:
            self._progress("Comparing with the files received before")
        arrivals, again = plan_arrivals(received, files)
        for arrival in arrivals:
            self._store.files.put(self._new[arrival.file_hash][0])

        names = [arrival.file.document.name for arrival in arrivals]
        with self._store.writing() as db:
            start_bid(db, self._bid)
            require_open(db, self._bid)
            written = sum(intake.keep_file(db, self._bid, arrival) for arrival in arrivals)
            for file in received.pack:
                if amendment := again.get(file.document.name):
                    written += intake.keep_changes(db, self._bid, file, amendment.changes)
            written += sum(intake.keep_unread(db, self._bid, file) for file in self.unread)
            if written:
                summary = f"Read {', '.join(names) or 'no new file'}"
                self._run.record(db, content_hash([arrival.file_hash for arrival in arrivals]), written, summary)
        return names

    def _read(self, file: File, digest: str) -> None:
        self._progress(f"Reading {file.name}")
        try:
            document = read_document(file.name, file.data, cache=self._store.cache, progress=self._progress)
        except UnreadableFile as error:
            if file.named:
                raise
            self.unread.append(error)
        else:
            self._new[digest] = file.data, pack_file(document, extract_rows(document))

    def _known(self) -> set[str]:
        """The hashes of the files that the bid has."""
        if not self._store.exists:
            return set()
        with self._store.reading() as db:
            return {file.file_hash for file in listed_files(db, self._bid) if file.file_hash}


def pack_lock(store: Store, bid: str) -> AbstractContextManager[None]:
    """Held while a bid's files change, since what each one proposes depends on those before it."""
    return store.lock(f"pack-{content_hash(bid.casefold())[:16]}")


def update_brief(store: Store, bid: str, progress: Progress) -> None:
    """Read the brief again if the files in force or the register have changed since it was read."""
    with pack_lock(store, bid):
        with store.reading() as db:
            inputs = brief_inputs(db, bid)
            if inputs is None:
                return
            pack, register = pack_in_force(db, bid)
            found = found_items(db, bid)
        progress("Reading the dates, criteria and limits")
        brief = read_brief(pack, register)
        with store.writing() as db:
            keep_brief(db, bid, brief.model_copy(update={"items": (*brief.items, *found)}), inputs)
