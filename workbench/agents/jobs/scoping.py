"""The scoper's model reads the pack beside what the rules took from it, and adds what they missed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from workbench.agents.engines.contract import Contract
from workbench.agents.engines.session import Answers
from workbench.agents.jobs.grounding import find_quote, stray_numbers
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.agents.runs import Agent
from workbench.documents.blocks import BlockKind, Document, Place
from workbench.phrases import counted
from workbench.store.database import Database
from workbench.tender.additions import like_neighbour
from workbench.tender.brief.items import Brief, BriefItem, Source, Topic
from workbench.tender.listing import ListedFile, document_of, latest_issues, listed_files, rows_read
from workbench.tender.misses import leaf_through
from workbench.tender.register import PackRow, add_each_row, pack_rows
from workbench.tender.rows import Kind, Row, Strength
from workbench.values import Frozen

CHARACTERS_A_CASE = 12_000
_LONGEST_LABEL = 80
_FEWEST_WORDS = 3


class Passage(Frozen):
    id: str  # its block, and where in the block it starts
    text: str
    state: Literal["heading", "in_register", "left_out"]


class Reading(Frozen):
    file: str
    passages: tuple[Passage, ...]


class MissedRow(Frozen):
    passage: str
    quote: str
    kind: Kind
    strength: Strength
    needs_proof: bool


class MissedItem(Frozen):
    passage: str
    quote: str
    topic: Literal["briefing", "validity", "criterion", "submission", "limit", "deliverable"]
    label: str


class Missed(Frozen):
    rows: tuple[MissedRow, ...]
    brief_items: tuple[MissedItem, ...]


def check(reading: Reading, missed: Missed) -> Iterator[str]:
    found: list[MissedRow | MissedItem] = [*missed.rows, *missed.brief_items]
    return filter(None, (_fault(reading, one) for one in found))


def _fault(reading: Reading, found: MissedRow | MissedItem) -> str:
    passage = next((passage for passage in reading.passages if passage.id == found.passage), None)
    if passage is None:
        return f"There is no passage “{found.passage}”."
    if not find_quote(found.quote, passage.text):
        return f"Passage {passage.id} does not have the words “{found.quote}”."
    if isinstance(found, MissedRow):
        if passage.state != "left_out":
            return f"Passage {passage.id} is not left out, so it gives no new row."
        enough = len(found.quote.split()) >= min(_FEWEST_WORDS, len(passage.text.split()))
        return "" if enough else f"“{found.quote}” is too short to be a row. Quote the whole requirement."
    if not 0 < len(found.label.strip()) <= _LONGEST_LABEL or stray_numbers(found.label, [passage.text]):
        return f"The label “{found.label}” must be a few words, with no number that its passage lacks."
    return ""


def _salvage(reading: Reading, missed: Missed) -> Missed:
    return Missed(
        rows=tuple(row for row in missed.rows if not _fault(reading, row)),
        brief_items=tuple(item for item in missed.brief_items if not _fault(reading, item)),
    )


def _files(db: Database, bid: str) -> list[ListedFile]:
    """An addendum's words enter the register only as changes that a person accepts."""
    return [file for file in latest_issues(listed_files(db, bid)) if not file.is_addendum]


def _cases(on: OnBid) -> list[Reading]:
    """From the rules' own rows, not the register, so that no correction or earlier reply makes a case new."""
    with on.store.reading() as db:
        files = [(file.name, document_of(db, file), rows_read(db, on.bid, file)) for file in _files(db, on.bid)]
    return [
        Reading(file=name, passages=passages)
        for name, document, rows in files
        for passages in _batches(_passages(document, rows))
    ]


def _passages(document: Document, rows: Sequence[Row]) -> list[Passage]:
    pieces: dict[tuple[int, int], tuple[str, str]] = {}
    for index, block in enumerate(document.blocks):
        if block.kind is BlockKind.HEADING:
            pieces[index, 0] = f"{block.label} {block.text}".strip(), "heading"
    for row in rows:
        pieces[row.place.block, row.place.start] = row.text, "in_register"
    for stretch in (stretch for leaf in leaf_through(document, rows) for stretch in leaf.left_out):
        pieces[stretch.place.block, stretch.place.start] = stretch.text, "left_out"
    return [
        Passage.model_validate({"id": f"{block}.{start}", "text": text, "state": state})
        for (block, start), (text, state) in sorted(pieces.items())
    ]


def _batches(passages: Sequence[Passage]) -> Iterator[tuple[Passage, ...]]:
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        if size > CHARACTERS_A_CASE * (0.75 if passage.state == "heading" else 1):
            yield tuple(batch)
            batch, size = [], 0
        batch.append(passage)
        size += len(passage.text)
    if batch:
        yield tuple(batch)


def _keep(on: OnBid, db: Database, answers: Answers[Reading, Missed]) -> Kept:
    replies, model = answers.replies(), answers.engine.model
    by_file: dict[str, list[Missed]] = defaultdict(list)
    for reading, missed in replies:
        by_file[reading.file].append(missed)
    known, rows, items = pack_rows(db, on.bid), 0, []
    for file in _files(db, on.bid):
        if found := [missed for missed in by_file[file.name] if missed.rows or missed.brief_items]:
            document = document_of(db, file)
            new = _new_rows(document, [row for missed in found for row in missed.rows], known)
            marked = [
                (row, {"added_by": model, "made_from": [], "location": f"{row.place}, found by {model}"}) for row in new
            ]
            rows += len(add_each_row(db, on.bid, file.name, marked))
            items += [_brief_item(document, item, model) for missed in found for item in missed.brief_items]
    added = _keep_items(db, on.bid, [item for item in items if item])
    return Kept(rows + added, f"Added {counted(rows, 'row')} and {counted(added, 'brief item')} that the rules missed")


def _located(document: Document, found: MissedRow | MissedItem) -> tuple[Place, str] | None:
    """The place and the buyer's own spelling. None for words that run on into the next block."""
    index, start = map(int, found.passage.split("."))
    block = document.blocks[index]
    span = find_quote(found.quote, block.text[start:])
    if span is None:
        return None
    return document.place(index, start + span[0], start + span[1]), block.text[start:][slice(*span)]


def _new_rows(document: Document, found: Sequence[MissedRow], known: Sequence[PackRow]) -> list[Row]:
    """Words that any row has had, even one since dismissed, are never added again."""
    here = [row for row in known if row.file == document.name]
    versions, places, new = {row.version for row in known}, [row.place for row in here], []
    for missed in found:
        if located := _located(document, missed):
            place, text = located
            sorting = missed.model_dump(include={"kind", "strength", "needs_proof"})
            sorting |= {"strength": Strength.MANDATORY} if missed.kind is Kind.KNOCKOUT else {}
            row = like_neighbour(document, place, text, here).model_copy(update=sorting)
            if row.version not in versions and not any(place.overlaps(other) for other in places):
                versions.add(row.version)
                places.append(place)
                new.append(row)
    return new


def _brief_item(document: Document, found: MissedItem, model: str) -> BriefItem | None:
    if (located := _located(document, found)) is None:
        return None
    source = Source(file=document.name, place=located[0], quote=located[1])
    value = f"“{source.quote}” (found by {model})"
    return BriefItem(topic=Topic(found.topic), label=" ".join(found.label.split()), value=value, sources=(source,))


def _keep_items(db: Database, bid: str, found: Sequence[BriefItem]) -> int:
    (stored,) = db.select("bids", name=bid)
    known, new = [*Brief.model_validate_json(stored["brief"] or "{}").items, *_items(db, bid)], []
    for item in found:
        if not _is_among(item, known):
            known.append(item)
            new.append(item)
    if new:
        db.update("bids", {"brief_inputs": None}, name=bid)
    return db.insert("model_brief_items", ({"bid": bid, "item": item.model_dump_json()} for item in new))


def found_items(db: Database, bid: str) -> list[BriefItem]:
    """The model's items from the files that are still in force."""
    items = _items(db, bid)
    files = {file.name for file in _files(db, bid)} if items else set()
    return [item for item in items if item.sources[0].file in files]


def _items(db: Database, bid: str) -> list[BriefItem]:
    return [BriefItem.model_validate_json(row["item"]) for row in db.select("model_brief_items", bid=bid)]


def _is_among(item: BriefItem, known: Sequence[BriefItem]) -> bool:
    own = item.sources[0]
    sources = (source for other in known if other.topic is item.topic for source in other.sources)
    return any(source.file == own.file and source.place.overlaps(own.place) for source in sources)


def _undo(db: Database, bid: str) -> None:
    """Its rows stay, since people may have answered them. They can be dismissed like any other."""
    db.delete("model_brief_items", bid=bid)
    db.update("bids", {"brief_inputs": None}, name=bid)


CONTRACT = Contract(
    name="scoper",
    agent=Agent.SCOPER,
    context=Reading,
    reply=Missed,
    check=check,
    divisible="passages",
    salvage=_salvage,
    likely_tokens=1_500,
    most_tokens=12_000,
)
JOB = Job(CONTRACT, "adds rows and brief items that the rules missed", _cases, _keep, _undo)
