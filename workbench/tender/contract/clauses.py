"""Find a document's clauses: each sentence of a contract topic, with its place, its party and its terms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from workbench.documents.blocks import BlockKind, Document, Place
from workbench.tender.brief.passages import Passage, clause_number, read_passages
from workbench.tender.contract.terms import COVERS, MONEY, Party, Term, amounts_in, party_of, terms_of
from workbench.tender.contract.topics import ClauseTopic, topics_of
from workbench.tender.contract.wording import Wording, rules
from workbench.tender.prose.cues import Cue
from workbench.values import Frozen

LONGEST_SENTENCE = 3_000
_SHORT_ROW = 200  # characters in a table row that is read as one sentence
_FEWEST_WORDS = 4
_COVER_REACH = 6  # blocks
_RESERVING = re.compile(r"\b([A-Z]\w{1,30}) (?:reserves the right|may terminate|will evaluate|is seeking|invites)\b")


class Clause(Frozen):
    """One sentence on one topic. Those of a paragraph, a list or a table share `group`."""

    topic: ClauseTopic
    party: Party
    terms: tuple[Term, ...]
    text: str
    ref: str = ""
    place: Place
    group: int


class _Line(NamedTuple):
    """A sentence or a short table row, and the words that introduce it."""

    passage: Passage
    text: str
    lead: str
    group: int
    band: str = ""  # a row's first cell, where that is a range of contract values
    binds: bool = True


def read_clauses(document: Document) -> list[Clause]:
    buyers = _buyers_names(document)
    clauses: list[Clause] = []
    cover = _Cover()
    for line in _lines(read_passages(document)):
        own = pack_wording(line.text, buyers)
        line = cover.carried_to(line, own)
        if not line.binds:
            continue
        found = [] if line.band else readings(own)
        if line.lead and not any(term.amount for one in found for term in one.terms):
            found = _with_the_lead(line, buyers)
        else:
            line = line._replace(lead="", group=line.passage.index if line.passage.row else line.group)
        cover.note(found)
        clauses += [_clause(line, one, clauses) for one in found]
    return clauses


def _clause(line: _Line, found: "Reading", earlier: Sequence[Clause]) -> Clause:
    led_already = any(clause.group == line.group and clause.topic is found.topic for clause in earlier[-8:])
    return Clause(
        topic=found.topic,
        party=found.party,
        terms=tuple(term.model_copy(update={"when": line.band}) for term in found.terms),
        text=(line.text if led_already else f"{line.lead} {line.text}".strip())[:LONGEST_SENTENCE],
        ref=_ref(line),
        place=line.passage.source().place,
        group=line.group,
    )


def _ref(line: _Line) -> str:
    """The number of its own clause, its lead-in's or its heading's. An earlier clause's number is not its own."""
    passage = line.passage
    lead = [passage.document.blocks[line.group]] if line.group >= 0 else []
    blocks = [passage.block, *lead, *([passage.heading.block] if passage.heading else [])]
    return next(filter(None, map(clause_number, blocks)), "")


class _Cover:
    """The kind of insurance last named, since its amount often stands in a later sentence or in a table."""

    def __init__(self) -> None:
        self._name, self._block = "", 0

    def carried_to(self, line: _Line, own: Wording) -> _Line:
        if named := [cue for cue in own.cues if cue.name in COVERS and (cue.name != "cyber" or own.has("policy"))]:
            self._name = " and ".join(dict.fromkeys(COVERS[cue.name].value for cue in named)).capitalize()
            self._block = line.passage.index
            return line
        near = self._name and line.passage.index - self._block <= _COVER_REACH and not line.band
        if near and own.has("cover") and any(amount.counts == MONEY for amount in amounts_in(own.text)):
            return line._replace(lead=f"{self._name}:", group=self._block)
        return line

    def note(self, found: Sequence["Reading"]) -> None:
        if any(one.topic is ClauseTopic.INSURANCE and one.terms for one in found):
            self._name = ""


class Reading(NamedTuple):
    topic: ClauseTopic
    party: Party
    terms: list[Term]


def readings(wording: Wording) -> list[Reading]:
    """What one sentence of a pack says, topic by topic."""
    if len(wording.words) < _FEWEST_WORDS or not wording.cues or wording.meets(rules("noise")["any"]):
        return []
    needs, sure, plain = rules("needs"), rules("sure"), rules("plain")
    possible = {topic for topic in ClauseTopic if wording.meets(needs.get(topic) or sure[topic])}
    topics = possible.intersection(topics_of([wording])) if possible else ()
    found = [reading(topic, wording) for topic in ClauseTopic if topic in topics or wording.meets(plain.get(topic, ()))]
    return [one for one in found if _is_a_term(one, wording)]


def reading(topic: ClauseTopic, wording: Wording) -> Reading:
    return Reading(topic, party_of(topic, wording), terms_of(topic, wording))


def _is_a_term(found: Reading, wording: Wording) -> bool:
    noise = rules("noise")
    if wording.meets(noise.get(found.topic, ())):
        return False
    if found.topic is ClauseTopic.PAYMENT:
        return bool(found.terms)
    return any(term.amount for term in found.terms) or not wording.meets(noise["competition"])


def _with_the_lead(line: _Line, buyers: frozenset[str]) -> list[Reading]:
    """An item inherits its lead-in's topics, but not the amounts that the lead-in states itself."""
    found = readings(pack_wording(f"{line.lead} {line.text.removeprefix(line.band)}", buyers))
    alone = readings(pack_wording(line.lead, buyers)) if found else []
    stated = {term for one in alone for term in one.terms if term.amount}
    kept = [one._replace(terms=[term for term in one.terms if term not in stated]) for one in found]
    return [one for one in kept if one.terms or not line.passage.row]


def pack_wording(text: str, buyers: frozenset[str] = frozenset()) -> Wording:
    wording = Wording(text[:LONGEST_SENTENCE], "pack_cues")
    if named := [Cue("them", at, at + 1) for at, word in enumerate(wording.words) if word in buyers]:
        wording.named.setdefault("them", []).extend(named)
    return wording


def _buyers_names(document: Document) -> frozenset[str]:
    """Whoever reserves rights and evaluates is the buyer, whatever it is called."""
    names = Counter(name.lower() for block in document.blocks for name in _RESERVING.findall(block.text))
    return frozenset(name for name in names if name not in ("party", "it") and not Wording(name).has("us"))


def _lines(passages: Sequence[Passage]) -> Iterator[_Line]:
    lead: Passage | None = None  # the last sentence that ended in a colon, while its list lasts
    above: Passage | None = None  # the last sentence outside a table
    for row, together in groupby(passages, key=lambda passage: passage.row):
        run = list(together)
        if row and len(row.cells) > 1 and sum(len(passage.text) for passage in run) <= _SHORT_ROW:
            yield from _row(run, above)
            continue
        for passage in run:
            if lead and not _is_listed_under(passage, lead):
                lead = None
            opening = lead if lead and not passage.start else None
            text, group = (opening.text, opening.index) if opening else ("", passage.index)
            yield _Line(passage, passage.text, text, group, binds=_is_prose(passage))
            if passage.text.endswith(":"):
                lead = passage
            above = above if row else passage


def _is_prose(passage: Passage) -> bool:
    """A paragraph that ends in a question is a bidder's or an evaluator's, and binds nobody."""
    is_title = passage.block.kind is BlockKind.HEADING and not passage.text.endswith((".", ":"))
    return not is_title and not passage.block.text.endswith("?")


def _is_listed_under(passage: Passage, lead: Passage) -> bool:
    block, opening = passage.block, lead.block
    deeper = opening.kind is not BlockKind.ITEM or block.level > opening.level
    return block.kind is BlockKind.ITEM and deeper and passage.ref.startswith(lead.ref)


def _row(cells: Sequence[Passage], above: Passage | None) -> Iterator[_Line]:
    """A row of figures takes its subject from the table's headings or, for bands of value, from the line above."""
    row, text = cells[0].row, " | ".join(passage.text for passage in cells)
    if row is None or "?" in text:
        return
    figures = [passage for passage in cells if passage.has_digit]
    headings = " | ".join(row.header.texts.values()) if row.header and figures else ""
    priced = [passage for passage in figures if any(amount.counts == MONEY for amount in amounts_in(passage.text))]
    if above and len(priced) > 1 and priced[0] is cells[0] and not Wording(cells[0].text).has(*COVERS):
        subject = above.text.partition(":")[0] if ":" in above.text[:80] else above.text
        subject = subject if not amounts_in(subject) else above.title
        yield _Line(priced[1], text, f"{subject.rstrip('.:')}:", -1 - row.table, cells[0].text)
    else:
        lead = f"{headings}:" if 0 < len(headings) <= _SHORT_ROW else ""
        yield _Line(max(figures or cells, key=lambda passage: len(passage.text)), text, lead, -1 - row.table)
