"""The clerk turns documents into records, and gaps into what to write or ask for.

It can only propose: whatever it shelves is unapproved, and it writes no claim.
"""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.agents.runs import Agent, Run
from workbench.documents.files import File
from workbench.errors import UnreadableFile
from workbench.library.editing import read_version
from workbench.library.filing import Filed, Filing
from workbench.library.firm import workspace_standards
from workbench.library.missing import Need, needs, open_rows
from workbench.library.shelf import Origin, Version, add_versions
from workbench.phrases import counted
from workbench.progress import Progress
from workbench.store.store import Store
from workbench.values import Frozen, bytes_hash, content_hash

if TYPE_CHECKING:
    from workbench.library.stacks import Stacks

# An interrupted import keeps what it has committed, and the next one carries on.
FILES_PER_COMMIT, SECONDS_PER_COMMIT = 50, 3


class Imported(Frozen):
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    unchanged: int = 0
    unread: tuple[str, ...] = ()  # each file that could not be read, with the cause and the fix
    notes: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return (
            f"{len(self.added):,} new and {len(self.changed):,} changed, to be approved; {self.unchanged:,} unchanged."
        )


class Clerk:
    def __init__(self, store: Store, files: Sequence[File | UnreadableFile], progress: Progress) -> None:
        """Reads the files that the user named at once, so that a bad one raises before anything is written."""
        self._store = store
        self._progress = progress
        self._looked_for_model = False
        self._files = {(file.name, bytes_hash(file.data)): file for file in files if isinstance(file, File)}
        self._unread = [str(file) for file in files if isinstance(file, UnreadableFile)]
        self._named = {
            key: read_version(store, file.name, file.data) for key, file in self._files.items() if file.named
        }

    def shelve(self) -> Imported:
        if not self._files:
            return Imported(unread=tuple(self._unread))
        with self._store.lock("library"):
            filing = Filing(self._store, list(self._files))
            for (_, digest), file in self._files.items():
                if filing.holds(digest):
                    self._store.files.put(file.data)  # mends a stored copy that was lost
            waiting = [key for key in self._files if not filing.has_seen(*key)]
            filed = self._file_all(filing, waiting)
        shelved = [(one.version.evidence.id, one.is_new) for one in filed if one.version]
        return Imported(
            added=tuple(record for record, is_new in shelved if is_new),
            changed=tuple(record for record, is_new in shelved if not is_new),
            unchanged=len(self._files) - len(waiting) + len(filed) - len(shelved),
            unread=tuple(self._unread),
            notes=tuple(one.note for one in filed if one.note),
        )

    def _file_all(self, filing: Filing, waiting: Sequence[tuple[str, str]]) -> list[Filed]:
        filed: list[Filed] = []
        versions: list[Version] = []
        run, started = Run(Agent.CLERK, None), time.monotonic()
        for done, (name, digest) in enumerate(waiting, start=1):
            self._progress("Reading evidence", done, len(waiting))
            try:
                filed.append(self._file(filing, name, digest))
            except UnreadableFile as error:
                self._unread.append(str(error))
            else:
                versions += filter(None, [filed[-1].version])
            is_due = len(versions) >= FILES_PER_COMMIT or time.monotonic() - started > SECONDS_PER_COMMIT
            if filing.has_news and (is_due or done == len(waiting)):
                self._commit(run, filing, versions)
                run, started, versions = Run(Agent.CLERK, None), time.monotonic(), []
        return filed

    def _file(self, filing: Filing, name: str, digest: str) -> Filed:
        if filing.holds(digest):
            return filing.file_again(name, digest)
        data = self._files[name, digest].data
        filed = filing.file(self._named.get((name, digest)) or read_version(self._store, name, data), data)
        if filed.version:
            self._store.files.put(data)
        return filed

    def _commit(self, run: Run, filing: Filing, versions: Sequence[Version]) -> None:
        """Records are shelved together with their vectors, so that matching finds them ready."""
        from workbench.library.stacks import open_stacks

        with open_stacks(self._store) as stacks:
            if versions:
                self._prepare(stacks, versions)
            with self._store.writing() as db:
                filing.keep(db)
                stacks.save(db)
                if written := add_versions(db, versions, Origin.IMPORT):
                    inputs = content_hash([version.file_hash for version in versions])
                    run.record(db, inputs, written, f"Shelved {counted(len(versions), 'record')}, unapproved")

    def _prepare(self, stacks: "Stacks", versions: Sequence[Version]) -> None:
        if not self._looked_for_model:
            stacks.find_model(self._progress)
            self._looked_for_model = True
        stacks.prepare({version.hash: version.evidence for version in versions})


def propose(store: Store, bids: Sequence[str]) -> list[Need]:
    """What would close the most gaps and partial rows of these bids, which must be matched already."""
    run = Run(Agent.CLERK, bids[0] if len(bids) == 1 else None)
    with store.reading() as db:
        rows = open_rows(db, bids)
        inputs = content_hash([(row.bid, row.id, row.version, row.reason) for row in rows])
        recorded = run.done_by(db, inputs)
    found = needs(rows, workspace_standards(store))
    if rows and not recorded:
        with store.writing() as db:
            run.record(db, inputs, 0, f"Made {counted(len(found), 'proposal')} for {counted(len(rows), 'row')}")
    return found
