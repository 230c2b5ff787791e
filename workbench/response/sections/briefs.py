"""A section's brief: all that its writer is given, and all that an agent who writes it may know."""

from collections.abc import Collection
from datetime import date
from functools import cached_property

from workbench.library.evidence import EvidenceType
from workbench.response.builds.draft import Heading
from workbench.response.facts.kinds import FactKind
from workbench.store.database import Database
from workbench.tender.rows import Kind, Strength
from workbench.values import Frozen, bytes_hash


class Requirement(Frozen):
    id: str
    clause: str  # the buyer's reference
    lead_in: str
    text: str
    kind: Kind
    strength: Strength
    needs_proof: bool
    topic: str
    commitment: str = ""  # the firm's sentence, once the row's owner has accepted it

    @property
    def wording(self) -> str:
        return f"{self.lead_in} {self.text}".strip()


class Permitted(Frozen):
    """A passage that the section may cite."""

    evidence_id: str
    title: str
    type: EvidenceType
    heading: str
    passage: str  # its hash
    text: str
    rows: tuple[str, ...]  # those that it was found for
    proves: tuple[str, ...] = ()  # those whose conditions it meets
    helps: tuple[str, ...] = ()  # those that the matcher finds it goes at least part of the way to prove
    quotes: tuple[str, ...] = ()  # the words in it that answer them
    usable: bool  # approved, and current until the bid's horizon
    lapses_on: date | None = None
    related: bool = False  # accepted as proof in a section on the same subject
    added: bool = False  # by the section's owner
    headline: bool = False  # the record's own statement of what it proves


class Stated(Frozen):
    """A fact of the register."""

    key: str
    label: str
    value: str
    kind: FactKind
    version: str


class Promise(Frozen):
    """A commitment accepted in another section, on the same subject."""

    row: str
    section: str  # its title
    text: str


class Reusable(Frozen):
    """An answer that was accepted or approved before, for the same question or nearly."""

    row: str
    source: str
    question: str
    text: str  # with its marks
    left_out: int = 0  # sentences that named another client, or rest on something that no longer holds


class SectionBrief(Heading):
    bid: str
    firm: str
    client: str
    requirements: tuple[Requirement, ...]
    evidence: tuple[Permitted, ...]
    facts: tuple[Stated, ...]
    win_themes: tuple[str, ...]
    commitments: tuple[Promise, ...] = ()
    reusable: tuple[Reusable, ...] = ()

    @cached_property
    def version(self) -> str:
        return bytes_hash(self.model_dump_json().encode())

    @property
    def permitted(self) -> list[str]:
        """The ids of the records that it may cite."""
        return list(dict.fromkeys(passage.evidence_id for passage in self.evidence))

    def but(self, **changes: object) -> "SectionBrief":
        """Not `model_copy`, which would carry the remembered version over."""
        return SectionBrief(**{name: getattr(self, name) for name in SectionBrief.model_fields} | changes)

    def for_rows(self, rows: Collection[str], *, with_general: bool) -> "SectionBrief":
        """The part on some of its requirements. `with_general` keeps the evidence that was found for none of them."""
        own = {requirement.id for requirement in self.requirements}

        def kept(passage: Permitted) -> bool:
            return with_general if own.isdisjoint(passage.rows) else any(row in rows for row in passage.rows)

        part = {
            "requirements": tuple(one for one in self.requirements if one.id in rows),
            "evidence": tuple(filter(kept, self.evidence)),
            "reusable": tuple(one for one in self.reusable if one.row in rows),
        }
        return self.but(**part)


def keep_brief(db: Database, brief: SectionBrief) -> str:
    db.execute(
        "INSERT INTO section_briefs SELECT $version, $brief WHERE $version NOT IN (SELECT version FROM section_briefs)",
        version=brief.version,
        brief=brief.model_dump_json(),
    )
    return brief.version


def stored_brief(db: Database, version: str) -> SectionBrief | None:
    row = db.first("section_briefs", version=version)
    return SectionBrief.model_validate_json(row["brief"]) if row else None
