"""What the checks need about all that is handed in: the board, the files' words, and other clients' bids."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from workbench.library.file_texts import stored_texts
from workbench.response.builds.draft import Answer, Section
from workbench.response.builds.other_bids import Boilerplate, OtherBids, approved_text, other_bids
from workbench.response.deliverables.board import Deliverable, board
from workbench.store.database import Database

if TYPE_CHECKING:
    from workbench.checks.dossier import Dossier

BOARD_OWNER = "analyst"  # of a deliverable that nobody has been given


@dataclass(frozen=True)
class HandIn:
    client: str
    deliverables: Sequence[Deliverable]
    texts: Mapping[str, str]  # of the attached files, by hash
    others: OtherBids
    library: Boilerplate  # empty unless there are other bids to tell it from


class Piece(NamedTuple):
    """An answer or an attached file, for the checks that read both."""

    key: str  # stays the same while it is rewritten
    subject: str
    name: str  # opens a finding's message
    owner: str
    rows: tuple[str, ...]
    asked: str  # the buyer's words
    lines: tuple[str, ...]  # an answer's sentences, or a file's paragraphs
    answer: Answer | None = None
    deliverable: Deliverable | None = None


def gather_hand_in(db: Database, bid: str, approved: Sequence[str]) -> HandIn:
    """`approved` are the versions of the library's approved records."""
    deliverables = board(db, bid)
    this, others = other_bids(db, bid)
    files = [item.handed_in.file_hash for item in deliverables if item.handed_in and item.handed_in.file_hash]
    return HandIn(
        client=this.client,
        deliverables=deliverables,
        texts=stored_texts(db, files),
        others=others,
        library=approved_text(db, tuple(sorted(approved))) if others.origins else Boilerplate(),
    )


def owner_of(section: Section, answer: Answer) -> str:
    """Whom a finding on this answer goes back to."""
    return section.owner or answer.part.label


def asked_of(answer: Answer) -> str:
    return " ".join((answer.wording, *(covered.wording for covered in answer.also)))


def pieces(dossier: "Dossier") -> Iterator[Piece]:
    """Commitments that repeat the buyer's own words are left out."""
    for section in dossier.draft.sections:
        for answer in section.answers:
            if answer.sentences and (answer.written or answer.sentences[0].evidence):
                first, lines = answer.rows[0], tuple(sentence.text for sentence in answer.sentences)
                owner = owner_of(section, answer)
                yield Piece(answer.requirement, first, first, owner, answer.rows, asked_of(answer), lines, answer)
    for item in dossier.hand_in.deliverables:
        if item.handed_in and (text := dossier.hand_in.texts.get(item.handed_in.file_hash or "")):
            name, asked = f"The file {item.handed_in.name}", f"{item.title} {item.source.quote if item.source else ''}"
            yield Piece(item.id, item.id, name, item.owner or BOARD_OWNER, (), asked, _lines(text), deliverable=item)


@lru_cache(maxsize=256)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.splitlines())
