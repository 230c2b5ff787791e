"""The library's stored versions of each record."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from functools import cached_property
from json import dumps, loads

from workbench import clock
from workbench.decisions.entries import Role
from workbench.errors import NotFound
from workbench.library.evidence import Evidence, EvidenceType, Passage, Question
from workbench.store.database import Database
from workbench.values import Frozen, Selected, content_hash

# What a version's hash covers, beside its passages and its file. Stored workspaces depend on this list.
HASHED_FIELDS = (
    "id", "title", "claim", "type", "issuer", "subject", "standards", "tags", "categories",
    "owner", "issued", "last_verified", "expiry", "source",
)  # fmt: skip


class Origin(StrEnum):
    IMPORT = "import"
    WRITTEN = "written"
    EDIT = "edit"
    RENEWAL = "renewal"


class State(StrEnum):
    UNAPPROVED = "unapproved"
    APPROVED = "approved"
    CHANGED = "changed"  # an earlier version was approved, and this one is not yet
    REJECTED = "rejected"
    RETIRED = "retired"


class Version(Frozen):
    """A card together with the file that it was read from."""

    evidence: Evidence
    file_name: str
    file_hash: str

    @cached_property
    def hash(self) -> str:
        fields = {name: getattr(self.evidence, name) for name in HASHED_FIELDS}
        return content_hash(fields, [passage.hash for passage in self.evidence.passages], self.file_hash)

    def with_card(self, evidence: Evidence) -> "Version":
        """Not `model_copy`, which would carry the remembered hash over."""
        return Version(evidence=evidence, file_name=self.file_name, file_hash=self.file_hash)


class Standing(Selected):
    """What people have decided about the current version of a record."""

    id: str
    version: str
    title: str
    claim: str
    type: EvidenceType
    state: State
    approver_role: Role
    owner: str
    file_name: str
    file_hash: str
    author: str | None
    authors: tuple[str, ...]  # all who wrote or edited it since it was last approved
    subject: str
    standards: tuple[str, ...]
    decided_by: str | None
    note: str | None  # what they said
    approved_version: str | None  # the last one, which may not be this
    expiry: date | None  # as the record states it
    expires_on: date | None  # as its approval states it, if it does
    never_expires: bool
    review_due: date | None

    @property
    def in_use(self) -> bool:
        return self.state not in (State.REJECTED, State.RETIRED)

    def open_questions(self, card: Evidence) -> list[Question]:
        """The card's questions, less the one that its approval answered."""
        dated = self.expires_on or self.never_expires
        return [question for question in card.questions if not (dated and question.field == "expiry")]


def add_versions(db: Database, versions: Sequence[Version], origin: Origin, author: str | None = None) -> int:
    """Shelve new versions, always unapproved. Returns the number of rows written."""
    ids, hashes = [version.evidence.id for version in versions], [version.hash for version in versions]
    revisions = {row["id"]: row["revision"] for row in db.select("evidence", id=ids, order="revision")}
    held = {row["version"] for row in db.select("evidence", version=hashes)}
    stamp = {"origin": origin, "author": author, "added_at": clock.now()}
    cards = [
        version.evidence.model_dump(exclude={"passages"})
        | version.model_dump(exclude={"evidence"})
        | {"version": version.hash, "revision": revisions.get(version.evidence.id, 0) + 1, **stamp}
        for version in versions
    ]
    passages = [
        passage.model_dump() | {"version": version.hash, "position": position, "hash": passage.hash}
        for version in versions
        if version.hash not in held
        for position, passage in enumerate(version.evidence.passages)
    ]
    return db.insert("evidence", cards) + db.insert("passages", passages)


def load_versions(db: Database, hashes: Sequence[str], *, placed: bool = True) -> dict[str, Version]:
    """Versions by the hash that they are stored under. One whose own `hash` differs from that has been altered.

    Unless `placed`, passages do not say where in their files they stand, which halves the time.
    """
    passages = defaultdict(list)
    rows = db.execute(
        "SELECT version, text, heading, ref, if($placed, place, NULL) AS place FROM passages "
        "WHERE version IN (SELECT unnest($hashes::JSON::VARCHAR[])) ORDER BY position",
        hashes=dumps(list(hashes)),
        placed=placed,
    )
    for row in rows:
        place = row["place"] and loads(row["place"])
        passages[row["version"]].append(Passage(text=row["text"], heading=row["heading"], ref=row["ref"], place=place))
    return {
        row["version"]: Version(
            evidence=Evidence(
                **{name: row[name] for name in HASHED_FIELDS},
                passages=tuple(passages[row["version"]]),
                readings=loads(row["readings"]),
                questions=loads(row["questions"]),
            ),
            file_name=row["file_name"],
            file_hash=row["file_hash"],
        )
        for row in db.select("evidence", version=list(hashes), order="id, revision")
    }


def current_version(db: Database, record: str) -> Version:
    (standing,) = standings(db, [record])
    return load_versions(db, [standing.version])[standing.version]


def versions_in_use(db: Database) -> dict[str, str]:
    """The hash of each record that matching may suggest, by id."""
    rows = db.execute("SELECT id, version FROM library WHERE state NOT IN ('rejected', 'retired') ORDER BY id")
    return {row["id"]: row["version"] for row in rows}


def standings(db: Database, ids: Sequence[str] | None = None) -> list[Standing]:
    """Every record, or those named, in any letter case."""
    if ids is None:
        return [Standing.model_validate(row) for row in db.select("library", order="id")]
    known = {row["id"].casefold(): row["id"] for row in db.execute("SELECT id FROM library")}
    wanted = list(dict.fromkeys(name.strip().casefold() for name in ids))
    if missing := [name for name in wanted if name not in known]:
        raise NotFound(f"The library has no record '{missing[0]}'. `workbench evidence list` shows the ids.")
    found = {row["id"].casefold(): row for row in db.select("library", id=[known[name] for name in wanted])}
    return [Standing.model_validate(found[name]) for name in wanted]
