"""Find where a sentence speaks of a named fact, by its name or in other words."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.language.standards import load_standards
from workbench.language.statements import Statement, read
from workbench.language.vocabulary import entries, phrases, phrases_of, section, stem, stems, word_set
from workbench.language.words import Phrases

_FILE = "facts"
_MOST_HITS = 12
_FARTHEST_APART = 9  # words between two parts of one name
_DESCRIBING = ("ed", "al", "ive", "ly", "ic", "able", "ous", "ent", "est", "ary", "ful")


class Wording:
    """Phrases, any of which says one part of a fact's name."""

    def __init__(self, spellings: Iterable[tuple[str, ...]]) -> None:
        listed = [spelling for spelling in spellings if spelling]
        self.phrases = Phrases((spelling, None) for spelling in listed)
        self._by_longest: dict[str, list[tuple[str, ...]]] = {}
        for spelling in listed:
            self._by_longest.setdefault(max(spelling, key=len), []).append(spelling)
        self.telling = frozenset(self._by_longest)  # one of these is in any match

    def is_among(self, roots: frozenset[str]) -> bool:
        """Whether the words of some phrase are all there, in whatever order."""
        return any(roots.issuperset(phrase) for root in self.telling & roots for phrase in self._by_longest[root])

    def places(self, line: list[str]) -> list[range]:
        return [range(start, end) for start, end, _ in self.phrases.find(line)]


class Way(NamedTuple):
    """One way to speak of a fact. A clause must have all of its wordings."""

    wordings: list[Wording]
    by_name: bool


class Subject(NamedTuple):
    topic: str
    ways: list[Way]
    telling: frozenset[str]  # every way needs one of these stems
    stems: frozenset[str]
    labels: frozenset[str]  # "priority 1", "phase 2"
    is_person: bool
    is_whole_topic: bool  # "start", and not "training start"


class Mention:
    """A clause that has the words of a fact.

    `by_name` says that they are its own name. `field` holds the topic's words when the clause was found by those alone.
    """

    def __init__(
        self, about: Subject, said: Statement, hits: list[range], *, by_name: bool, field: frozenset[str] = frozenset()
    ) -> None:
        self.about, self.said, self.hits, self.by_name, self.field = about, said, hits, by_name, field
        self.named = {place for hit in hits for place in hit}
        first = min(self.named)
        self.clause = said.extent(said.clause, first)
        self.lead = range(said.extent(said.part, first).start, first)

    def is_strange(self, place: int) -> bool:
        """Whether this word brings in something other than the fact, a value or the bid as a whole."""
        said = self.said
        if not 0 <= place < len(said.words) or not said.terms[place] or place in self.named or place in said.taken:
            return False
        return said.roots[place] not in (self.field or cue_stems("links")) and said.roots[place] not in self.about.stems

    def is_strange_noun(self, place: int) -> bool:
        return self.is_strange(place) and not self.said.lower[place].endswith(_DESCRIBING)


def fact_words(label: str) -> frozenset[str]:
    return word_set("cues", label, _FILE)


@lru_cache(maxsize=64)
def cue_places(label: str, sentence: Statement) -> list[range]:
    return [range(start, end) for start, end, _ in phrases("cues", label, file=_FILE).find(sentence.lower)]


@cache
def cue_stems(label: str) -> frozenset[str]:
    return frozenset(root for phrase in section("cues", _FILE)[label] for root in stems(phrase))


@cache
def _topics() -> Phrases[str]:
    return Phrases((stems(name), topic) for topic, names in section("names", _FILE).items() for name in names)


@cache
def _sayings(topic: str) -> list[list[Wording]]:
    ways = entries("sayings", _FILE)[topic].split(";")
    return [[Wording(map(stems, phrases_of(part))) for part in way.split("+")] for way in ways]


@cache
def _other_words() -> dict[str, set[tuple[str, ...]]]:
    found: dict[str, set[tuple[str, ...]]] = {}
    for label, others in (*section("synonyms").items(), *section("words", _FILE).items()):
        group = set(map(stems, (label, *others)))
        for phrase in group:
            found.setdefault(" ".join(phrase), set()).update(group)
    return found


@lru_cache(maxsize=1024)
def subject(fact: str) -> Subject:
    name = read(fact.partition("(")[0] or fact, load_standards())
    labels = {place: label for place, label in enumerate(name.terms) if label.partition(" ")[2].isdecimal()}
    named = [place for place, key in enumerate(name.lower) if key.isalnum() and place not in labels]
    telling = [place for place in named if _is_telling(name, place)]
    numbered = [_label(label) for label in set(labels.values())]
    topic, rest, ways = _by_topic(name, telling, numbered)

    own_words = [same_word(name.roots[place]) for place in telling or named[-1:]]
    if not topic or len(own_words) > 1:
        ways.append(Way([*own_words, *numbered], by_name=not topic))
        ways += [Way([*short, *numbered], by_name=True) for short in _by_initials([name.lower[p] for p in named])]
    if named:
        ways.append(Way([Wording([tuple(name.roots[place] for place in named)]), *numbered], by_name=True))
    if len(name.roots) > 1:  # "kick off" is also "kickoff"
        ways.append(Way([Wording([(stem("".join(name.lower[:2])), *name.roots[2:])])], by_name=True))
    ways = [way for way in ways if way.wordings]
    return Subject(
        topic=topic,
        ways=ways,
        telling=frozenset().union(*(way.wordings[0].telling for way in ways)),
        stems=name.stems,
        labels=frozenset(labels.values()),
        is_person=not fact_words("roles").isdisjoint(name.lower[-1:]),
        is_whole_topic=not rest and not labels,
    )


def _is_telling(name: Statement, place: int) -> bool:
    key = name.lower[place]
    plain = key.isalpha() and len(key) > 3 and key not in word_set("cues", "filler")  # "office" hours
    return name.roots[place] not in cue_stems("generic") and (plain or bool(name.terms[place]))


def _by_topic(name: Statement, telling: list[int], numbered: list[Wording]) -> tuple[str, list[Wording], list[Way]]:
    """The listed topic in a fact's name, the name's other words, and the ways to speak of that topic."""
    found = next(_topics().find(name.roots), None)
    if found is None:
        return "", [], []
    start, end, topic = found
    rest = [same_word(name.roots[place]) for place in telling if not start <= place < end]
    if rest and topic in fact_words("whole"):  # "training start" is not the contract's start
        return "", rest, []
    ways = [Way([*way, *rest, *numbered], by_name=False) for way in _sayings(topic)]
    if not rest and topic != "basis":
        same = [stems(other) for other in section("names", _FILE)[topic] if " " in other]
        ways.append(Way([Wording(same), *numbered], by_name=True))
    return topic, rest, ways


def _by_initials(name: list[str]) -> Iterator[list[Wording]]:
    """ "User acceptance testing start" is also "UAT start"."""
    if len(name) >= 3 and (initials := "".join(word[0] for word in name[:3])) not in word_set("cues", "filler"):
        rest = [same_word(root) for root in map(stem, name[3:]) if root not in cue_stems("generic")]
        yield [Wording([(stem(initials),)]), *rest]


def same_word(root: str) -> Wording:
    return Wording({(root,), *_other_words().get(root, ())})


def _label(label: str) -> Wording:
    series, number = label.split()
    leads = ("priority", "p", "sev", "severity") if series == "priority" else (series,)
    small = section("numbers")["small"]
    numbers = (number, *small[int(number) : int(number) + 1])
    return Wording(
        {*(stems(f"{lead} {n}") for lead in leads for n in numbers), *_other_words().get(" ".join(stems(label)), ())}
    )


@lru_cache(maxsize=50_000)
def stems_of(sentence: str) -> frozenset[str]:
    return frozenset(stems(sentence))


def may_mention(about: Subject, sentence: str) -> bool:
    """A quick test that nearly every sentence fails, so that few are read closely."""
    roots = stems_of(sentence)
    if about.telling.isdisjoint(roots):
        return False
    return any(all(wording.is_among(roots) for wording in way.wordings) for way in about.ways)


def mentions(about: Subject, sentence: Statement) -> list[Mention]:
    """One for each clause that speaks of the fact."""
    found: dict[int, list[range]] = {}
    named = set()
    for wordings, by_name in about.ways:
        if not all(wording.is_among(sentence.stems) for wording in wordings):
            continue
        first, *others = (wording.places(sentence.roots)[:_MOST_HITS] for wording in wordings)
        for hit in first:
            clause = sentence.clause[hit.start]
            near = [[other for other in hits if _together(hit, other, sentence)] for hits in others]
            if all(near):
                found.setdefault(clause, []).extend([hit, *(other for hits in near for other in hits)])
                named.update([clause] if by_name else [])
    return [
        Mention(about, sentence, list(dict.fromkeys(hits)), by_name=clause in named) for clause, hits in found.items()
    ]


def _together(one: range, other: range, sentence: Statement) -> bool:
    apart = max(one.start - other.stop, other.start - one.stop)
    return apart <= _FARTHEST_APART and sentence.clause[one.start] == sentence.clause[other.start]
