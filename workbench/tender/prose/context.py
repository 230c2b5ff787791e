"""What the rest of a document says about a passage: who its subject is and what its headings are about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from workbench.documents.blocks import BlockKind, Document
from workbench.tender.prose.cues import vocabulary, word_class, words_of
from workbench.tender.prose.grammar import Clause
from workbench.tender.prose.headings import Heading
from workbench.tender.prose.parties import Parties, Subject
from workbench.tender.prose.passages import Passage, passages_of
from workbench.tender.prose.verbs import Force

_STUB_WORDS = 3
_FEW_DUTIES = 5
_LONG_DOCUMENT = 100  # passages
_COVER_LINES = 15
_TELLING = {"background", "contents", "definitions"}
_BINDING = (Force.MUST, Force.SHOULD, Force.AGREES)
_FIRMEST = (Force.MUST, Force.SHOULD, Force.RIGHT, Force.AGREES, Force.WILL, Force.WANTS, Force.MAY, Force.DEFINES)


class Reading:
    """A passage as it reads in its place."""

    def __init__(self, passage: Passage, parties: Parties, zones: Sequence[frozenset[str]]) -> None:
        self.passage = passage
        self.parties = parties
        self.zones = frozenset().union(*zones)  # what any heading over it is about
        self.zone = next((zone for zone in reversed(zones) if zone), frozenset())  # the nearest that tells
        self.cues = vocabulary("row_cues").names_in(passage.parse.words)
        self.echoes_heading = False  # as a line of the contents does
        self.on_cover = False
        self.lead: Reading | None = None
        self.previous: Reading | None = None
        self.governor: Reading | None = None  # the nearest lead-in above that has a verb

    @cached_property
    def clause(self) -> Clause | None:
        """The clause that matters: one that binds the bidder, else the firmest main clause."""
        main = [clause for clause in self.passage.parse.clauses if not clause.subordinate]
        return min(main, key=self._rank, default=None)

    @cached_property
    def subject(self) -> Subject:
        return self.actor(self.clause) if self.clause else Subject.NONE

    @cached_property
    def stands_alone(self) -> bool:
        """It has a force of its own, where a bare list item takes that of its lead-in."""
        if self.clause is None or self.passage.parse.order:
            return False
        if self.passage.listed and self.passage.lead and self.passage.text.split()[0] in word_class("relative"):
            return False  # "how you will train staff" completes its lead-in
        weak = self.clause.force is Force.STATES or (self.clause.force is Force.MAY and self.subject is Subject.THING)
        return not (weak and not self.clause.negated and (self.passage.listed or self.passage.row))

    @property
    def source(self) -> "Reading":
        """Where its force comes from: itself, or its lead-in."""
        inherits = not self.stands_alone and (self.passage.listed or self.passage.row)
        return self.governor if self.governor and inherits else self

    @property
    def verb(self) -> str:
        return self.passage.parse.order or (self.clause.verb if self.clause else "")

    @property
    def is_stub(self) -> bool:
        """A lead-in that says nothing without its list."""
        words = self.passage.parse.words
        if self.passage.listed and not self.passage.announces and not self.clause:
            return False  # "Test report", with its parts listed under it, is itself asked for
        empty = word_class("determiner", "preposition", "conjunction", "adverb", "bidder", "announcing")
        return bool(self.passage.items) and sum(word.isalnum() and word not in empty for word in words) <= _STUB_WORDS

    @property
    def is_protest(self) -> bool:
        """It is about a protest, complaint or debriefing, and so not about the bid."""
        titles = " ".join(heading.title for heading in self.passage.setting.headings[-1:])
        return "protest" in self.cues or "protest" in vocabulary("row_cues").names_in(words_of(titles))

    def actor(self, clause: Clause) -> Subject:
        """The party that a passive clause names after "by", else the subject."""
        speaks = clause.force is Force.AGREES or "declaration" in self.zone
        if speaks and clause.subject[-1:] in (("I",), ("We",), ("we",)):
            return Subject.BIDDER  # in a form for signature, "we" is the firm that signs
        agent = self.parties.subject(clause.agent)
        if agent is Subject.BIDDER:
            return agent
        # In "the Buyer's data shall be encrypted", the Buyer does nothing.
        return self.parties.subject(clause.subject[-1:] if clause.passive else clause.subject)

    def _rank(self, clause: Clause) -> tuple[bool, int]:
        binds = clause.force in (*_BINDING, Force.WILL) and self.actor(clause) is Subject.BIDDER
        if clause.force is Force.WANTS and clause.verb == "that":  # "expects that it will" is firmer than "will"
            return not binds, 0
        return not binds, _FIRMEST.index(clause.force) if clause.force in _FIRMEST else len(_FIRMEST)


def readings_of(document: Document) -> list[Reading]:
    passages = passages_of(document)
    parties = Parties(clause for passage in passages for clause in passage.parse.clauses)
    headings = {_gist(block.text) for block in document.blocks if block.kind is BlockKind.HEADING}
    overall = _titles_of_the_whole(passages) | _overreaching(passages)
    about: dict[str, frozenset[str]] = {}
    readings: dict[Passage | None, Reading] = {}
    for passage in passages:
        titles = [heading.title for heading in passage.setting.headings if heading not in overall]
        titles += _titles_within(passage)
        for title in titles:
            if title not in about:
                about[title] = frozenset(vocabulary("headings").names_in(words_of(title)))
        reading = readings[passage] = Reading(passage, parties, [about[title] for title in titles])
        reading.echoes_heading = (
            len(passage.parse.words) < 20 and not passage.is_sentence and _gist(passage.text) in headings
        )
        reading.previous = readings.get(passage.previous)
        reading.lead = lead = readings.get(passage.lead)
        if lead:
            reading.governor = lead if lead.clause or lead.passage.parse.order else lead.governor
    found = list(readings.values())
    for reading in found[: _cover_length(passages)]:
        reading.on_cover = True
    return found


def _cover_length(passages: Sequence[Passage]) -> int:
    """A long document opens with a cover, which runs to its first full sentence, list or table."""
    if len(passages) < _LONG_DOCUMENT:
        return 0
    ends = (at for at, p in enumerate(passages[:_COVER_LINES]) if p.text.endswith((".", "?")) or p.listed or p.row)
    return next(ends, _COVER_LINES)


def _titles_of_the_whole(passages: Sequence[Passage]) -> set[Heading]:
    """A cover's title or "Contents" may stand over most of a long document, and says nothing of any part."""
    sizes = Counter(heading for passage in passages for heading in passage.setting.headings)
    return {heading for heading, size in sizes.items() if size > max(100, 0.7 * len(passages))}


def _overreaching(passages: Sequence[Passage]) -> set[Heading]:
    """An "Introduction" that is full of duties has taken in later parts, through a wrong level or a lost heading."""
    binding: dict[Heading, list[bool]] = defaultdict(list)
    for passage in filter(lambda passage: passage.is_sentence, passages):
        for heading in passage.setting.headings:
            binding[heading].append(any(clause.force is Force.MUST for clause in passage.parse.clauses))
    full = (heading for heading, binds in binding.items() if sum(binds) > max(_FEW_DUTIES, 0.4 * len(binds)))
    return {heading for heading in full if vocabulary("headings").names_in(words_of(heading.title)) <= _TELLING}


def _gist(title: str) -> tuple[str, ...]:
    return tuple(filter(str.isalpha, words_of(title)))


def _titles_within(passage: Passage) -> list[str]:
    """Titles below the headings: a table's header, a list's label, the words that open the paragraph."""
    lead = passage.lead
    label = "" if not lead else lead.title if lead.is_sentence or len(lead.parse.words) > 8 else lead.text
    return [passage.row.header if passage.row else "", label, passage.title]
