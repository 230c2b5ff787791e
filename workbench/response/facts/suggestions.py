"""Facts that the register lacks: those that the tender sets, and those that two answers state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from workbench.documents.blocks import BlockKind, Document, Place
from workbench.language.vocabulary import stems
from workbench.response.builds.draft import Draft
from workbench.response.facts.duties import buyer_gives
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import LONGEST_VALUE, Fact, bid_facts, fact_key
from workbench.response.facts.topics import Said, Stated, has, identity, said_in, stated_in
from workbench.response.rows.standing import RegisterRow
from workbench.store.database import Database
from workbench.tender.brief.items import Brief, Source, Topic
from workbench.tender.brief.passages import Passage, read_passages
from workbench.tender.current_brief import current_brief
from workbench.tender.listing import latest_issues, listed_files, opened
from workbench.tender.pack import FileRole, PackFile
from workbench.values import Frozen

MOST_DEPENDENCIES = 4
_OURS_TO_SAY = (FactKind.TEAM_SIZE, FactKind.PERSON, FactKind.MONEY)
_LONGEST_ROW = 160  # characters in a row of a table that is read as one sentence


class Suggestion(Frozen):
    key: str
    label: str
    kind: FactKind
    value: str
    source: str  # the file and place, or the answers that state it
    quote: str
    file: str | None = None  # None for one that comes from the draft
    place: Place | None = None
    rows: tuple[str, ...] = ()


def suggestions(db: Database, bid: str, rows: Sequence[RegisterRow], draft: Draft) -> list[Suggestion]:
    files = [opened(db, file, ()) for file in latest_issues(listed_files(db, bid)) if file.role]
    offered = [*from_draft(said_in(draft, rows)), *from_tender(files, current_brief(db, bid))]
    return not_held(offered, bid_facts(db, bid))


def not_held(offered: Sequence[Suggestion], facts: Sequence[Fact]) -> list[Suggestion]:
    """One for each name, and none that the register has under this name or another."""
    held = {identity(fact.label) for fact in facts} | {fact.key for fact in facts}
    values = {fact.value for fact in facts if fact.kind.is_statement}
    first = {offer.key: offer for offer in reversed(offered)}
    return [
        offer
        for offer in offered
        if first[offer.key] is offer
        and held.isdisjoint({offer.key, identity(offer.label)})
        and offer.value not in values
    ]


def from_draft(said: Sequence[Said]) -> Iterator[Suggestion]:
    """Where answers disagree, the value that most of them give."""
    groups: dict[str, list[tuple[Stated, Said]]] = {}
    for each in (each for each in said if not each.in_buyers_words and not each.sentence.facts):
        for stated in stated_in(each.sentence.text):
            groups.setdefault(stated.topic.label, []).append((stated, each))
    for group in groups.values():
        rows = tuple(dict.fromkeys(each.row for _, each in group))
        if len(rows) > 1 and not all(each.sentence.evidence for _, each in group):
            usual = Counter(stated.meaning for stated, _ in group).most_common(1)[0][0]
            stated, each = next(pair for pair in group if pair[0].meaning == usual)
            yield Suggestion(
                key=fact_key(stated.topic.label),
                label=stated.topic.label,
                kind=stated.topic.kind,
                value=stated.value,
                source=f"the answer to {each.row}",
                quote=each.sentence.text,
                rows=rows,
            )


def from_tender(files: Sequence[PackFile], brief: Brief) -> Iterator[Suggestion]:
    """For each topic, what the latest addendum says or else the pack says most often. Then what the buyer gives."""
    for item in brief.about(Topic.VALIDITY):
        yield _offer("Price validity", FactKind.VALIDITY, item.value, item.sources[0])
    groups: dict[str, list[tuple[int, Stated, Source]]] = {}
    duties: dict[str, Source] = {}
    for file in files:
        stating, giving = _read(file.document)
        for stated, source in stating:
            groups.setdefault(stated.topic.label, []).append((file.addendum_number or 0, stated, source))
        if file.role is not FileRole.FORM:
            duties |= {thing: source for thing, source in giving.items() if thing not in duties}
    for group in groups.values():
        votes = Counter(stated.meaning for _, stated, _ in group)
        _, stated, source = max(group, key=lambda said: (said[0], votes[said[1].meaning]))
        yield _offer(stated.topic.label, stated.topic.kind, stated.value, source)
    for thing, source in list(duties.items())[:MOST_DEPENDENCIES]:
        yield _offer(f"Client provides {thing}", FactKind.CLIENT_DEPENDENCY, source.quote, source)


@lru_cache(maxsize=32)
def _read(document: Document) -> tuple[list[tuple[Stated, Source]], dict[str, Source]]:
    """Remembered, since a large file takes a second and a page asks again after every write."""
    passages, stating = read_passages(document), []
    for passage in passages:
        text, row = passage.text, passage.row
        if row and passage is row.cells[max(row.cells)][0] and 1 < len(row.cells) <= 3:
            line = ": ".join(row.texts.values())  # "Contract start | 1 June 2027"
            text = line if len(line) <= _LONGEST_ROW else text
        for stated in stated_in(text):
            if stated.topic.kind not in _OURS_TO_SAY and not has(text, "words", "examples"):
                stating.append((stated, passage.source().model_copy(update={"quote": text})))
    buyer = _buyer_names([passage.text for passage in passages])
    giving: dict[str, Source] = {}
    for passage, text in _with_lead_ins(passages):
        if len(text) <= LONGEST_VALUE and (thing := buyer_gives(text, buyer)):
            giving.setdefault(thing, passage.source().model_copy(update={"quote": text}))
    return stating, giving


def _with_lead_ins(passages: Sequence[Passage]) -> Iterator[tuple[Passage, str]]:
    """An item under "The Council shall:" is read as a sentence of its own."""
    lead_in = ""
    for passage in passages:
        if passage.text.endswith(("will:", "shall:")):
            lead_in = passage.text.removesuffix(":")
        elif lead_in and passage.block.kind is BlockKind.ITEM and not passage.start:
            item = passage.text.removesuffix(" and").rstrip(";,.")
            yield passage, f"{lead_in} {item[:1].lower()}{item[1:]}."
        else:
            lead_in = lead_in if passage.block.kind is BlockKind.ITEM else ""
            yield passage, passage.text


def _buyer_names(texts: Sequence[str]) -> frozenset[str]:
    """The short names of whoever "reserves the right" or "will evaluate"."""
    names: Counter[str] = Counter()
    for text in texts:
        for doing in (" reserves the right", " will evaluate", " is seeking", " will pay", " shall pay"):
            if doing in text:
                names.update(stems(text.partition(doing)[0])[-1:])
    return frozenset(name for name, _ in names.most_common(1))


def _offer(label: str, kind: FactKind, value: str, source: Source) -> Suggestion:
    return Suggestion(
        key=fact_key(label),
        label=label,
        kind=kind,
        value=" ".join(value.split()),
        source=source.where,
        quote=source.quote,
        file=source.file,
        place=source.place,
    )
