"""Adding a row that the scoper missed."""

from collections.abc import Mapping, Sequence

from workbench.documents.blocks import Document, Format, Place
from workbench.errors import BadInput
from workbench.store.database import Database
from workbench.tender.listing import ListedFile, document_of, file_named, latest_issues, listed_files
from workbench.tender.quoting import find_words
from workbench.tender.register import PackRow, RowState, add_rows, pack_rows
from workbench.tender.rows import Kind, Row, Strength
from workbench.tender.topics import topic_of

LONGEST_ROW = 10_000
_NOWHERE = Place(block=0, start=0, end=0)


def add_row(
    db: Database, bid: str, text: str, file: str | None, near: int, wanted: Mapping[str, object], author: str | None
) -> str:
    """Returns its id. It is sorted like the row before it, but for whatever `wanted` says."""
    text = " ".join(text.split())
    if not any(map(str.isalnum, text)) or len(text) > LONGEST_ROW:
        raise BadInput(f"Give the row's words, in at most {LONGEST_ROW:,} characters.")
    files = listed_files(db, bid)
    document, place = _located(db, [file_named(files, file)] if file else latest_issues(files), text, near)
    rows = pack_rows(db, bid)
    row = like_neighbour(document, place, text, [row for row in rows if row.file == document.name])
    row = row.model_copy(
        update={**wanted, **({"strength": Strength.MANDATORY} if Kind.KNOCKOUT in wanted.values() else {})}
    )
    for known in rows:
        here = known.file == document.name and known.place.block == row.place.block
        same = known.version == row.version or (here and known.text.casefold() == text.casefold())
        if same and known.state is RowState.DISMISSED:
            raise BadInput(f"{known.name} has these words and is dismissed. Restore it instead.")
        if same and here and known.state in (RowState.LIVE, RowState.PROPOSED):
            raise BadInput(f"{known.name} has these words already, and is {known.state}.")
    unplaced = {} if place else {"location": "not in the file: added by a person"}
    return add_rows(db, bid, document.name, [row], added_by=author, made_from=[], **unplaced)[0]


def _located(db: Database, files: Sequence[ListedFile], text: str, near: int) -> tuple[Document, Place | None]:
    """Words that stand in no file, such as those said at a briefing, are kept with the first."""
    documents = [document_of(db, file) for file in files]
    if not documents:
        raise BadInput("The bid has no file that could be read. Add the tender first.")
    found = ((document, place) for document in documents if (place := find_words(document, text, near)))
    return next(found, (documents[0], None))


def like_neighbour(document: Document, place: Place | None, text: str, rows: Sequence[PackRow]) -> Row:
    before = [row for row in rows if place and row.place.end and row.place.block <= place.block]
    neighbour = max(before, key=lambda row: row.place.block, default=None)
    usual = Kind.WORKBOOK_ROW if place and document.format is Format.WORKBOOK else Kind.DUTY
    alike = neighbour if neighbour and neighbour.kind is not Kind.KNOCKOUT else None
    same_block = neighbour if neighbour and place and neighbour.place.block == place.block else None
    label = document.blocks[place.block].label if place else ""
    return Row(
        text=text,
        ref=same_block.ref if same_block else label if any(map(str.isalnum, label)) else "",
        section=neighbour.section if neighbour else "",
        kind=alike.kind if alike else usual,
        strength=Strength.MANDATORY,
        topic=topic_of(text),
        needs_proof=alike.needs_proof if alike else usual is Kind.WORKBOOK_ROW,
        place=place or _NOWHERE,
    )
