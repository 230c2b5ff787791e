"""An evidence card: one document or record of the library, with its citable passages."""

from datetime import date
from enum import StrEnum
from functools import lru_cache

from workbench.documents.blocks import Place
from workbench.values import Frozen, content_hash


class EvidenceType(StrEnum):
    RECORD = "record"
    POLICY = "policy"
    CERTIFICATE = "certificate"
    AUDIT_REPORT = "audit_report"
    CASE_STUDY = "case_study"
    CV = "cv"
    CONTRACT = "contract"
    ANSWER_SHEET = "answer_sheet"
    PROPOSAL = "proposal"
    FORM = "form"
    GLOSSARY = "glossary"
    OTHER = "other"


# What a third party issues about the firm.
ISSUED = (EvidenceType.CERTIFICATE, EvidenceType.AUDIT_REPORT)


class Category(StrEnum):
    """Decides which reviewer approves a card."""

    SECURITY = "security"
    DELIVERY = "delivery"
    COMMERCIAL = "commercial"
    LEGAL = "legal"


class Passage(Frozen):
    """A few sentences, or a list with its lead-in, that can be cited alone."""

    text: str  # plain words; each paragraph, list item or table row on its own line
    heading: str = ""
    ref: str = ""  # the section number
    place: Place | None = None

    @property
    def hash(self) -> str:
        """Names the words alone, so that a link survives edits elsewhere, renumbering and re-wrapping."""
        return _words_hash(self.text)


@lru_cache(maxsize=50_000)
def _words_hash(text: str) -> str:
    return content_hash(" ".join(text.split()))


class Reading(Frozen):
    """The words from which one field of a card was read."""

    field: str
    words: str
    place: Place


class Question(Frozen):
    """What a person must be asked, because the document does not settle one field."""

    field: str
    text: str


class Evidence(Frozen):
    id: str
    title: str
    claim: str = ""
    type: EvidenceType = EvidenceType.OTHER
    issuer: str = ""
    subject: str = ""  # the company, product or person that it is about
    standards: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()  # the main one first
    owner: str = ""
    issued: date | None = None
    last_verified: date | None = None
    expiry: date | None = None
    source: str = ""
    passages: tuple[Passage, ...] = ()
    readings: tuple[Reading, ...] = ()
    questions: tuple[Question, ...] = ()

    def passage(self, passage_hash: str) -> Passage | None:
        return next((passage for passage in self.passages if passage.hash == passage_hash), None)
