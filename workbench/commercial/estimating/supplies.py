"""What a sentence of ours promises to supply, build, run or staff, and how sure it is that this costs money."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.language.vocabulary import phrases, section, stem, stems, word_set
from workbench.language.words import Line, Phrases
from workbench.tender.prose.cues import word_class

SURE = 2  # the weight at which a promise surely costs money
_LONGEST = 1_000  # characters of a sentence that are read
_VERB_WEIGHTS = {"making": 2, "upkeep": 2, "supplying": 1, "getting": 1}
_OPENERS = frozenset({"our", "your", "free", "daily", "weekly", "monthly", "quarterly", "overnight"})
_IDEAS = ("ness", "ionship", "ionships", "ership")
_MANNERS = ("ed", "ly", "ive", "able", "ous", "ful", "less")
_CLAUSE_ENDS = frozenset({",", ";", ":", "but", "so", "because", "and"})


class Supply(NamedTuple):
    name: str  # as it is written
    terms: tuple[str, ...]  # the stems that tell it from other things; the last says what it is
    costly: frozenset[str]  # the stems in its name of things that cost money in any trade
    weight: int
    upkeep: str  # the stem of a verb such as "clean", which a package may price for all that it is done to


class _Named(NamedTuple):
    """The words of a thing, and what its verb and subject weigh."""

    start: int
    end: int
    weight: int
    upkeep: str = ""


class _Verb(NamedTuple):
    start: int
    end: int
    kind: str


@lru_cache(maxsize=50_000)
def supplies_in(sentence: str, firm: str = "") -> tuple[Supply, ...]:
    """The verb, the thing itself and cues such as "also" add weight. A condition or an unknown subject takes some."""
    reading = _Reading(sentence[:_LONGEST], firm)
    return () if "optional" in reading.cues else tuple(dict.fromkeys(reading.supplies()))


class _Reading:
    def __init__(self, sentence: str, firm: str) -> None:
        self._line = line = Line(sentence)
        self._stems = [stem(key) for key in line.lower]
        self._ours = _words("ours") | set(stems(firm)[:1])
        found = list(phrases("cues", file="supplies").find(line.lower))
        self.cues = {label for start, _, label in found if not self._hyphened(start)}
        self._futures = [(start, end) for start, end, label in found if label == "future"]
        self._free = {place for start, end, label in found if label == "free" for place in range(start, end)}

    def supplies(self) -> Iterator[Supply]:
        for named in (*self._promised(), *self._held()):
            places = [at for at in range(named.start, named.end) if self._tells(at)]
            if places and not self._comes_with_the_work(named, places):
                terms = tuple(self._stems[at] for at in places)
                costly = frozenset(_words("costly") & {*terms, self._stems[named.end - 1]})
                activity = len(terms) > 1 and self._line.key(named.end - 1).endswith("ing")
                staffed = len(terms) > 1 and self._line.key(places[0]) in word_set("words", "staffed", "supplies")
                weight = self._weight(named, terms, bool(costly) or activity or staffed)
                yield Supply(self._line.quote(named.start, named.end), terms, costly, weight, named.upkeep)

    def _weight(self, named: _Named, terms: tuple[str, ...], costly: bool) -> int:
        line, free = self._line, "free" in self.cues
        weight = named.weight - ("supposing" in self.cues)
        if terms[-1] in _words("means"):
            return min(weight, 1) + free
        counted = line.key(named.start).isdigit() or line.key(named.start) in word_set("words", "counts", "supplies")
        if not (costly or free or counted or named.weight >= SURE):
            return min(weight, len(terms) > 1 or "adding" in self.cues)
        # "The bins" are taken as known, so they are likely a part of some work.
        known = line.key(named.start - 1) == "the" and named.end - named.start == 1
        return weight + (costly or counted) + (free or "adding" in self.cues) - known

    def _tells(self, place: int) -> bool:
        root = self._stems[place]
        return root.isalpha() and len(root) > 1 and root not in _untelling()

    def _comes_with_the_work(self, named: _Named, places: list[int]) -> bool:
        """Paperwork and ideas, a manner such as "a friendly service", and what we keep for ourselves."""
        line, last = self._line, places[-1]
        if self._incidental(named.end - 1) or (len(places) == 1 and self._incidental(last)):
            return True
        if line.key(last).endswith(_MANNERS) and line.key(last) not in word_set("words", "costly", "supplies"):
            return True
        ours = line.key(named.start - 1) == "our" and named.weight < SURE
        return ours or (line.key(named.end) in ("for", "to") and line.key(named.end + 1) == "our")

    def _promised(self) -> Iterator[_Named]:
        """The things after "will", or before it where the verb is passive."""
        limits = [start for start, _ in self._futures[1:]] + [len(self._stems)]
        for (start, end), limit in zip(self._futures, limits, strict=False):
            opening = self._clause_start(start)
            place = self._past_adverbs(end)
            if self._denied(opening, place + 1):
                continue
            verb = self._verb_at(place)
            if verb and verb.kind == "getting":
                if (self._ours | _words("own_people")).isdisjoint(self._stems[opening:start]):
                    yield from self._objects(verb, 0)
            elif self._line.key(place) == "be":
                yield from self._passive(opening, start, place + 1)
            elif (doubt := self._doubt(opening, start)) is not None:
                later = (at + 1 for at in range(place, limit) if self._line.key(at) in ("and", ","))
                for at in (place, *later):
                    verb = self._verb_at(self._past_adverbs(at))
                    if verb and verb.kind != "getting" and self._line.key(verb.start) in _bare_verbs():
                        yield from self._objects(verb, doubt)
                    elif at == place and self._free:
                        yield from self._objects(_Verb(at, at + 1, "supplying"), doubt)

    def _held(self) -> Iterator[_Named]:
        """As in "our price includes a van" and "a van is included"."""
        for place, key in enumerate(self._line.lower):
            if phrases("words", "included", file="supplies").at(self._line.lower, place):
                if not self._denied(opening := self._clause_start(place), place):
                    yield from (_Named(*name, 1) for name in self._names(opening, place))
            elif key.endswith("s") and (found := _verbs("holding").at(self._stems, place)):
                subject = set(self._stems[self._clause_start(place) : place])
                if subject & _words("offer") and not self._denied(self._clause_start(place), place):
                    yield from self._objects(_Verb(place, found[0], "supplying"), 0 if subject & self._ours else 1)

    def _passive(self, opening: int, end: int, place: int) -> Iterator[_Named]:
        place = self._past_adverbs(place)
        verb, key = self._verb_at(place), self._line.key(place)
        if not (verb and key.endswith("ed")) and key not in word_set("verbs", "irregular", "supplies"):
            return
        rest = self._line.lower[place:]
        agent = rest[rest.index("by") + 1 :][:3] if "by" in rest else []
        if not _buyers() & set(agent):
            weight = _VERB_WEIGHTS[verb.kind] if verb else 1
            # "The rooms will be cleaned" tells of something that the reader knows already.
            known = self._line.key(opening) in ("the", "these", "this", "its", "their")
            yield from (_Named(*name, weight - known, self._upkeep(verb)) for name in self._names(opening, end))

    def _objects(self, verb: _Verb, doubt: int) -> Iterator[_Named]:
        line, size = self._line, len(self._stems)
        joins = _verbs("joining").at(self._stems, verb.start)
        names = list(self._names(verb.end, size))
        # "Replace filters", with no "the" or "all", is routine.
        routine = line.key(verb.start) == "replace" and bool(names) and names[0][0] == verb.end
        weight = _VERB_WEIGHTS[verb.kind] - doubt - routine
        after = names[-1][1] if names else verb.end + (line.key(verb.end) in ("you", "them", "it"))
        if joins and line.key(after) == "with":
            names += [*self._names(after + 1, size)]
            names = names[-1:] if line.key(verb.start) != "replace" else names
        elif line.key(after) == "to" and line.key(verb.start) in ("connect", "link"):
            names = list(self._names(after + 1, size))
        for start, end in names:
            if not self._denied(verb.end, end):
                yield _Named(start, end, weight, self._upkeep(verb))

    def _upkeep(self, verb: _Verb | None) -> str:
        return self._stems[verb.end - 1] if verb and verb.kind == "upkeep" else ""

    def _names(self, place: int, limit: int) -> Iterator[tuple[int, int]]:
        """The names of things that start here, one or a list of them."""
        line, start = self._line, place
        for at in range(place, limit + 1):
            key = line.key(at) if at < limit else ""
            if key and (self._hyphened(at) or self._hyphened(at + 1)):
                continue
            if (
                key in ("'s", "a", "an")
                or (key == "'" and line.key(at - 1).endswith("s") and self._continues(at + 1))
                or (key == "of" and self._stems[at - 1] in _words("amounts"))
                or (at == start and (key in word_class("determiner") or key in _OPENERS))
            ):
                start = at + 1
            elif not key[:1].isalnum() or key in _endings() or self._describes(start, at):
                if start < at:
                    yield start, at
                listed = key in ("and", ",") and start < at
                if not listed or self._opens_clause(at + 1):
                    return
                start = at + 1

    def _continues(self, place: int) -> bool:
        return self._line.key(place).isalpha() and self._line.key(place) not in _endings()

    def _describes(self, start: int, at: int) -> bool:
        """A participle or an adverb after the noun, as in "kiosks placed in each hall", or a time."""
        after = self._line.key(at + 1)
        if at > start and after in word_set("words", "periods", "supplies") and self._line.key(at + 2) != "of":
            return True
        trails = not after[:1].isalnum() or after in _endings()
        return at > start and trails and self._line.key(at).endswith(("ed", "ly")) and len(self._line.key(at)) > 6

    def _opens_clause(self, place: int) -> bool:
        key = self._line.key(place)
        ahead = self._line.lower[place : place + 5]
        return (
            key in word_class("doing") or key in _bare_verbs() or key.endswith("ing") or bool({"will", "is"} & {*ahead})
        )

    def _incidental(self, place: int) -> bool:
        return self._stems[place] in _words("incidental") or self._line.key(place).endswith(_IDEAS)

    def _doubt(self, start: int, end: int) -> int | None:
        """None where the buyer is the one who will do it."""
        if self._ours & set(self._stems[start:end]) or start == end:
            return 0
        subject = set(self._line.lower[start:end])
        if subject & _buyers():
            return None
        return 0 if {key.removesuffix("s") for key in subject} & word_class("people") else 1

    def _denied(self, start: int, end: int) -> bool:
        places = (at for at in range(start, end) if at not in self._free)
        return any(self._line.key(at) in word_set("words", "denying", "supplies") for at in places)

    def _clause_start(self, place: int) -> int:
        return next((at + 1 for at in range(place - 1, -1, -1) if self._line.key(at) in _CLAUSE_ENDS), 0)

    def _past_adverbs(self, place: int) -> int:
        while (key := self._line.key(place)) in ("also", "then", "even", "further") or (
            key.endswith("ly") and key not in _bare_verbs()
        ):
            place += 1
        return place

    def _verb_at(self, place: int) -> _Verb | None:
        found = _verbs(*_VERB_WEIGHTS).at(self._stems, place)
        return _Verb(place, *found) if found else None

    def _hyphened(self, place: int) -> bool:
        words = self._line.words
        return 0 < place < len(words) and self._line.text[words[place - 1].end : words[place].start] in ("-", "‑")


@cache
def _verbs(*kinds: str) -> Phrases[str]:
    return Phrases((stems(verb), kind) for kind in kinds for verb in section("verbs", "supplies")[kind])


@cache
def _bare_verbs() -> frozenset[str]:
    return frozenset(verb.split()[0] for kind in _VERB_WEIGHTS for verb in section("verbs", "supplies")[kind])


@cache
def _words(label: str) -> frozenset[str]:
    return frozenset(map(stem, word_set("words", label, "supplies")))


@cache
def _untelling() -> frozenset[str]:
    return _words("plain") | set(map(stem, word_set("cues", "filler") | _buyers()))


@cache
def _buyers() -> frozenset[str]:
    return (word_class("buyer") | {"you", "your"}) - {"we", "our", "us"}


@cache
def _endings() -> frozenset[str]:
    classes = ("preposition", "subordinator", "relative", "conjunction", "adverb", "determiner")
    return word_set("words", "ending", "supplies") | word_class(*classes)
