"""A draft as values: sections of answers, made of sentences that each say what they rest on."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property, lru_cache

from workbench.decisions.entries import Role
from workbench.tender.brief.items import Limit
from workbench.values import Frozen, bytes_hash, content_hash

REMEMBERED = 50_000  # every build has nearly all the sentences of the last
_remembered_hash = lru_cache(maxsize=REMEMBERED)(content_hash)


class Voice(StrEnum):
    CLAIM = "claim"  # what the firm has or has done: it needs evidence
    COMMITMENT = "commitment"  # what it will do: it needs its owner's acceptance
    NARRATIVE = "narrative"


class Cited(Frozen):
    evidence_id: str
    evidence_version: str | None
    title: str
    passage: str


class Sentence(Frozen):
    text: str
    voice: Voice
    starts_paragraph: bool = False
    evidence: tuple[Cited, ...] = ()
    facts: tuple[tuple[str, str | None], ...] = ()  # each key with its version, or None if the fact is gone
    quoted: str = ""  # the record's own words, where the text has them in the firm's voice

    @property
    def hash(self) -> str:
        pins = tuple((cited.evidence_id, cited.evidence_version, cited.passage) for cited in self.evidence)
        return _remembered_hash(self.text, pins, self.facts)


class Covered(Frozen):
    """A further wording that a section's text answers."""

    row: str
    requirement: str
    wording: str
    part: Role
    accepted_by: str | None


class Answer(Frozen):
    """What is said to one wording, wherever the buyer repeats it. An open row has no sentences yet.

    A section's text is one answer, however many wordings it covers. `rows` then has the ids of them all. If it
    covers none, as the executive summary does, `rows` has just its name.
    """

    rows: tuple[str, ...]
    requirement: str  # the wording's version
    ref: str
    wording: str
    part: Role  # whose part of the sign-off it is in
    accepted_by: str | None  # until someone has accepted it, it is a suggestion that never leaves the team
    sentences: tuple[Sentence, ...]
    also: tuple[Covered, ...] = ()
    written: str | None = None  # the version of the text, where a person or an agent wrote it
    author: str | None = None

    @property
    def requirements(self) -> tuple[str, ...]:
        return (self.requirement, *(covered.requirement for covered in self.also))

    @property
    def seal(self) -> str:
        """Names what would be handed in for its rows."""
        return _remembered_hash(*self.requirements, tuple(s.hash for s in self.sentences) if self.accepted_by else None)

    def is_in(self, part: Role | None) -> bool:
        return part in (None, self.part) or any(covered.part is part for covered in self.also)


class SectionKind(StrEnum):
    REQUIREMENTS = "requirements"  # the rows under one of the buyer's headings
    QUESTION = "question"
    SUMMARY = "summary"
    PRICE = "price"
    ASSUMPTIONS = "assumptions"


class Heading(Frozen):
    """A section's place in the outline."""

    key: str  # stays the same when rows come and go
    title: str
    kind: SectionKind = SectionKind.REQUIREMENTS
    owner: str = ""  # a person, or a role in words
    part: Role = Role.DELIVERY  # the owner's role
    criterion: str = ""  # its label in the tender's brief; several sections may share one
    weight: float | None = None  # of the whole criterion
    weighting: str = ""  # the same as the buyer puts it: "15%", "200 points"
    limits: tuple[Limit, ...] = ()  # on the section's whole text
    limits_each: tuple[Limit, ...] = ()  # on each of its answers


class Section(Heading):
    answers: tuple[Answer, ...]

    @cached_property
    def version(self) -> str:
        return bytes_hash(self.stored().encode())

    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Draft(Frozen):
    sections: tuple[Section, ...]

    @property
    def version(self) -> str:
        return content_hash([section.version for section in self.sections])

    def answers(self, part: Role | None = None) -> Iterator[Answer]:
        return (answer for section in self.sections for answer in section.answers if answer.is_in(part))

    def seal(self, part: Role | None = None) -> str:
        """What a signature covers: every requirement and what was accepted for it, but no mere suggestion."""
        return content_hash(sorted(answer.seal for answer in self.answers(part)))
