"""The register's stored rows, and finding them by the names that people use."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from pydantic import Json

from workbench.decisions.entries import Role
from workbench.documents.blocks import Place
from workbench.errors import BadInput, NotFound
from workbench.store.database import Database
from workbench.tender.rows import Kind, Row, Strength
from workbench.values import Selected


class RowState(StrEnum):
    LIVE = "live"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"
    PROPOSED = "proposed"  # by an addendum that nobody has ruled on
    REJECTED = "rejected"
    REGROUPED = "regrouped"  # split, or merged with others
    UNDONE = "undone"  # made by a split or a merge that no longer stands


class PackRow(Selected):
    """A stored row with people's corrections applied."""

    id: str
    version: str
    ref: str
    section: str
    lead_in: str
    text: str
    kind: Kind
    strength: Strength
    topic: str
    needs_proof: bool
    file: str
    file_hash: str
    in_contract: bool = False  # its file is the contract
    location: str
    place: Json[Place]
    owner_role: Role
    assignee: str | None
    state: RowState = RowState.LIVE
    added_by: str | None = None
    made_from: tuple[int, ...] | None = None  # None for a row that the scoper read

    @property
    def number(self) -> int:
        return int(self.id[1:])

    @property
    def wording(self) -> str:
        return f"{self.lead_in} {self.text}".strip()

    @property
    def name(self) -> str:
        """How a message refers to it."""
        return f"{self.id} ({self.ref})" if self.ref else self.id

    def as_row(self) -> Row:
        return Row(**{field: getattr(self, field) for field in Row.model_fields if field != "withdrawn"})


AnyRow = TypeVar("AnyRow", bound=PackRow)


def add_rows(db: Database, bid: str, file: str, rows: Sequence[Row], **columns: object) -> list[str]:
    """Store rows of the named file, with the same value of each further column. Returns their ids."""
    return add_each_row(db, bid, file, [(row, columns) for row in rows])


def add_each_row(db: Database, bid: str, file: str, rows: Sequence[tuple[Row, Mapping[str, object]]]) -> list[str]:
    (listed,) = db.execute("SELECT received FROM pack_files WHERE bid = $bid AND name = $name", bid=bid, name=file)
    numbered = list(enumerate(rows, start=last_row(db, bid) + 1))
    db.insert(
        "requirements",
        (
            row.model_dump()
            | {"bid": bid, "number": number, "version": row.version, "location": str(row.place), **listed, **columns}
            for number, (row, columns) in numbered
        ),
    )
    return [f"R{number}" for number, _ in numbered]


def last_row(db: Database, bid: str) -> int:
    return db.next_number("requirements", "number", bid=bid) - 1


def live(rows: Sequence[AnyRow]) -> list[AnyRow]:
    return [row for row in rows if row.state is RowState.LIVE]


def pack_rows(db: Database, bid: str) -> list[PackRow]:
    return [PackRow.model_validate(row) for row in db.select("pack_rows", bid=bid, order="sequence")]


def pick(rows: Sequence[AnyRow], names: Sequence[str]) -> list[AnyRow]:
    """The rows named by id (R12) or by the buyer's own reference, one for each distinct wording."""
    by_id = {row.id.casefold(): row for row in rows}
    picked: dict[str, AnyRow] = {}
    for name in names:
        row = _named(by_id, name.strip())
        picked.setdefault(row.version, row)
    if not picked:
        raise BadInput("Name at least one row.")
    return list(picked.values())


def _named(by_id: Mapping[str, AnyRow], name: str) -> AnyRow:
    if row := by_id.get(name.casefold()):
        return row
    by_ref = {
        row.version: row for row in reversed(list(by_id.values())) if name and row.ref.casefold() == name.casefold()
    }
    if len(by_ref) > 1:
        ids = ", ".join(row.id for row in reversed(by_ref.values()))
        raise BadInput(f"The buyer uses '{name}' for several rows: {ids}. Name the one that you mean.")
    if not by_ref:
        raise NotFound(f"The register has no row '{name}'. `workbench rows` lists the ids.")
    return next(iter(by_ref.values()))
