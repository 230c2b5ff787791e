"""Sealed candidates: the very files that would be handed in, stored by content hash and listed in a manifest."""

import json
from collections.abc import Sequence
from datetime import datetime

from workbench import clock
from workbench.response.deliverables.board import Volume
from workbench.response.package.contents import Origin
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

_TABLE = "candidates_sealed"


class SealedFile(Frozen):
    """A line of a manifest."""

    name: str
    file_hash: str
    size: int
    origin: Origin
    volume: Volume
    deliverables: tuple[str, ...] = ()
    pages: int = 0  # 0 where they are not known
    section_pages: tuple[tuple[str, int], ...] = ()  # of a proposal's sections that have a page limit, by key


class Candidate(Frozen):
    number: int
    content: str  # the hash of what its files were made to say
    look: str  # the hash of the title, the firm's name and the template that they were made with
    build: int
    files: tuple[SealedFile, ...]
    sealed_by: str | None
    sealed_at: datetime

    @property
    def manifest(self) -> str:
        return manifest_hash(self.files)


class MadeFrom(Frozen):
    content: str
    look: str


def manifest_hash(files: Sequence[SealedFile]) -> str:
    return content_hash([(file.name, file.file_hash) for file in files]) if files else ""


def candidates(db: Database, bid: str) -> list[Candidate]:
    """Newest first."""
    rows = db.execute(f"SELECT * EXCLUDE (bid) FROM {_TABLE} WHERE bid = $bid ORDER BY number DESC", bid=bid)
    return [Candidate.model_validate(row | {"files": json.loads(row["files"])}) for row in rows]


def keep_candidate(
    db: Database, bid: str, files: Sequence[SealedFile], made_from: MadeFrom, build: int, author: str | None
) -> Candidate:
    """Its files must be stored first."""
    candidate = Candidate(
        number=db.next_number(_TABLE, "number", bid=bid),
        content=made_from.content,
        look=made_from.look,
        build=build,
        files=tuple(files),
        sealed_by=author,
        sealed_at=clock.now(),
    )
    db.insert(_TABLE, [candidate.model_dump(mode="json") | {"bid": bid}])
    return candidate


def current_manifest(db: Database, bid: str) -> str:
    """Of the candidate that the checks last found to be current. Empty if none was."""
    return db.setting(f"package {bid}")


def keep_current_manifest(db: Database, bid: str, manifest: str) -> None:
    if current_manifest(db, bid) != manifest:
        db.put_setting(f"package {bid}", manifest)
