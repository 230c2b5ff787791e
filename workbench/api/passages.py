"""The pack's text as located passages of bounded length, and a search of them by their words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

from workbench.documents.blocks import BlockKind, Document
from workbench.library.evidence import Evidence, Passage
from workbench.store.database import Database
from workbench.tender.listing import document_of, file_named, latest_issues, listed_files
from workbench.values import Frozen

LONGEST_PASSAGE = 2_000


class PackPassage(Frozen):
    """A heading, a paragraph, a list item or a line of a table."""

    file: str
    position: int  # within its file, from 0
    location: str
    heading: str
    text: str


class PackIndex:
    """The files in force, scored as the library's records are."""

    def __init__(self, documents: Sequence[Document]) -> None:
        from workbench.library.index import Index

        files = {document.name: list(_passages(document)) for document in documents}
        self._passages = [passage for passages in files.values() for passage in passages]
        cards = [
            Evidence(id=name, title="", passages=tuple(Passage(text=p.text, heading=p.heading) for p in passages))
            for name, passages in files.items()
        ]
        self._index = Index(cards, None)

    def search(self, query: str) -> list[PackPassage]:
        if not self._passages:
            return []
        (scored,) = self._index.score([query])
        coverage, scores = scored.coverage, scored.scores
        found = sorted(coverage.nonzero()[0], key=lambda at: -(coverage[at] + scores[at]))
        return [self._passages[at] for at in found]


def file_passages(db: Database, bid: str, name: str) -> list[PackPassage]:
    return list(_passages(document_of(db, file_named(listed_files(db, bid), name))))


def documents_in_force(db: Database, bid: str) -> list[Document]:
    return [document_of(db, file) for file in latest_issues(listed_files(db, bid))]


def _passages(document: Document) -> Iterator[PackPassage]:
    blocks, heading, position = document.blocks, "", 0
    for _, line in groupby(range(len(blocks)), key=lambda at: (blocks[at].sheet, document.row_of(at))):
        indexes = list(line)
        text = " | ".join(f"{blocks[at].label} {blocks[at].text}".strip() for at in indexes)
        if blocks[indexes[0]].kind is BlockKind.HEADING:
            heading = text[:200]
        location = str(document.place(indexes[0]))
        for piece in wrap(text, LONGEST_PASSAGE) if len(text) > LONGEST_PASSAGE else [text]:
            yield PackPassage(file=document.name, position=position, location=location, heading=heading, text=piece)
            position += 1
