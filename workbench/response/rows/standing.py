"""A live row of the register together with where it stands."""

from enum import StrEnum

from workbench.decisions.entries import Role
from workbench.phrases import in_words
from workbench.response.sections.returns import writer_of
from workbench.store.database import Database
from workbench.tender.register import PackRow
from workbench.values import Frozen, Selected, content_hash


class Status(StrEnum):
    GAP = "gap"
    PARTIAL = "partial"
    NEEDS_APPROVAL = "needs_approval"
    COMPLIANT = "compliant"

    @property
    def label(self) -> str:
        return in_words(self)


class Basis(StrEnum):
    """What a row's answer rests on."""

    LINK = "link"
    COMMITMENT = "commitment"
    ANSWER = "answer"


class Link(Frozen):
    """A passage of a record, and the words of it that answer a row."""

    evidence_id: str
    evidence_version: str | None
    title: str
    passage: str
    quote: str
    resolves: bool  # the record is in the library and still has the passage
    approved: bool


class Standing(Selected):
    """Where some words stand: those for a row, or a text that answers none."""

    status: Status
    reason: str
    owner: str
    next_action: str
    basis: Basis
    accepted_by: str | None
    refusal: str | None  # who said no to the commitment or the answer, and why
    citations: tuple[Link, ...]
    evidence_id: str | None  # the first record cited, or for a partial row the nearest
    quote: str | None
    answer: str | None
    answer_version: str | None
    answer_facts: tuple[str, ...]  # each fact that the answer uses, as "key: value"
    author: str | None
    proposal: str  # the hash of all that accepting the row would cover
    text_of: str | None = None  # the key of the section whose text is the answer

    @property
    def writer(self) -> str | None:
        return writer_of(self.author)


class RegisterRow(PackRow, Standing):
    pass


class OwnText(Standing):
    """A section's text that answers no row, such as the executive summary. It is accepted as a row's answer is."""

    id: str  # the section's title
    version: str
    owner_role: Role
    assignee: str | None = None

    @property
    def name(self) -> str:
        return self.id


def register(db: Database, bid: str) -> list[RegisterRow]:
    def read() -> list[RegisterRow]:
        return [RegisterRow.model_validate(row) for row in db.select("register", bid=bid, order="sequence")]

    return list(db.shared(("register", bid), read))


def freeze_statuses(db: Database, bid: str) -> str:
    """Keep how each row stands now. Returns the hash of that, for the submission to sign."""
    kept = {"version", "status", "reason", "basis", "accepted_by", "citations"}
    statuses = {row.version: row.model_dump(include=kept) | {"bid": bid} for row in register(db, bid)}
    db.delete("frozen_statuses", bid=bid)
    db.insert("frozen_statuses", statuses.values())
    return frozen_hash(db, bid)


def frozen_hash(db: Database, bid: str) -> str:
    return content_hash(db.select("frozen_statuses", bid=bid, order="version"))
