"""A rival is a value in a sentence that differs from a fact's. Weigh whether it is given as that fact's value.

The weights are a logistic regression over the signals below. scripts/train_facts.py makes them.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.language.attribution import has_other_label, is_given, is_not_ours, is_plain
from workbench.language.fact_values import agrees_with, comparable, other_choices, readings, values_of
from workbench.language.mentions import Mention, cue_stems, fact_words, mentions, same_word, subject
from workbench.language.names import is_acronym, spelled_out
from workbench.language.rewordings import field_of
from workbench.language.setting import is_elsewhere
from workbench.language.statements import Statement
from workbench.language.typed import AMOUNTS, ConditionKind, Value
from workbench.language.vocabulary import stem, table, word_set
from workbench.language.words import keys

WEIGHTS = "fact_weights"
BIAS = "bias"
_MOST_RIVALS = 12  # a sentence with more is a table or a list
_SHORTEST_ROOT = 5
_DERIVED = ("er", "or", "ment", "i", "at")  # clean and cleaner, deliver and delivery, as the stemmer leaves them
_SORTS = ("count", "time", "date", "money", "percent", "place", "name", "frequency")


class Rival(NamedTuple):
    words: str
    signals: frozenset[str]

    def odds(self) -> int:
        """Above zero when it is the fact's value. In thousandths, so that the sum is the same in any order."""
        weights = _weights()
        return weights[BIAS] + sum(weights.get(signal, 0) for signal in self.signals)


@cache
def _weights() -> dict[str, int]:
    return {row["signal"]: int(row["weight"]) for row in table(WEIGHTS)}


@lru_cache(maxsize=1024)
def _name(fact: str) -> dict[str, frozenset[str]]:
    """The words of a fact's name, each with the stems that it may go by."""
    small = word_set("cues", "prepositions", "facts") | word_set("cues", "articles", "facts") | {"per"}
    return {key: _kin(stem(key)) for key in keys(fact) if key.isalnum() and key not in small}


def _kin(root: str) -> frozenset[str]:
    shorter = {root.removesuffix(ending) for ending in _DERIVED} | {root[:-3]}
    bases = {root} | {base for base in shorter if len(base) >= _SHORTEST_ROOT}
    return frozenset(bases | {base + ending for base in bases for ending in _DERIVED})


def _telling(fact: str) -> list[str]:
    return [key for key in _name(fact) if stem(key) not in cue_stems("generic")] or list(_name(fact))


def name_stems(fact: str, value: str) -> frozenset[str]:
    """The stems by which a sentence may speak of part of the fact's name, or of what its value counts."""
    counted = {stem(key) for key in keys(value)[-1:] if key.isalpha()} - cue_stems("figures")
    words = ((_name(fact)[key], same_word(stem(key)).telling) for key in _telling(fact))
    return frozenset(counted).union(*(stems for both in words for stems in both))


class _Reading:
    """Where a sentence has the words of a fact's name, and where it has words that bring in something else."""

    def __init__(self, fact: str, said: Statement) -> None:
        self.about, self.said = subject(fact), said
        self.mentions = mentions(self.about, said)
        self.core, self.known = field_of(self.about.topic)
        places = {key: self._places(fact, key) for key in _name(fact)}
        self.found = [bool(places[key]) for key in _telling(fact)]
        self.named = {place for each in places.values() for place in each}.union(*(m.named for m in self.mentions))
        self.topical = {place for place, root in enumerate(said.roots) if root in self.core}

    def _places(self, fact: str, key: str) -> list[int]:
        said = self.said
        own = [place for place, root in enumerate(said.roots) if root in _name(fact)[key]]
        if not own and key.upper() in fact and is_acronym(key.upper()):
            return list(spelled_out(key.upper(), said) or ())
        return own or [place for hit in same_word(stem(key)).places(said.roots) for place in hit]

    def mention(self, value: Value) -> Mention:
        places = sorted((self.named or self.topical) - self.said.taken) or [value.start]
        return Mention(self.about, self.said, [range(place, place + 1) for place in places], by_name=False)


def rivals(fact: str, value: str, said: Statement, objection: str) -> Iterator[Rival]:
    """`objection` is the rules' reason, if they find a contradiction."""
    peers = values_of(fact, value)
    alike = {
        theirs: ours
        for ours in peers
        for theirs in said.values
        if theirs.measure == ours.measure or {theirs.measure, ours.measure} <= {"name", "place"}
    }
    if not 0 < len(alike) <= _MOST_RIVALS:
        return
    reading = _Reading(fact, said)
    for theirs, ours in alike.items():
        if theirs.measure == "name" and not reading.named.isdisjoint(range(theirs.start, theirs.end)):
            continue
        mention = reading.mention(theirs)
        if said.denied(theirs.start) or other_choices(mention, readings(fact, value)[0]):
            continue  # the rules alone judge a denial, and a figure on another basis
        if any(agrees_with(theirs, peer, mention) for peer in peers if peer.measure == ours.measure):
            continue
        words = said.say(theirs)
        ruled = "this" if objection.endswith(words) else "another" if objection else "none"
        plain = ruled == "this" and reading.about.topic and any(is_plain(each, theirs) for each in reading.mentions)
        shown = {
            *_from_rules(reading, mention, theirs, ours, ruled),
            *_from_name(reading, theirs, ours),
            *_from_wording(reading, mention, theirs, ours),
            # A slipped digit is still a contradiction, however far it moves the figure.
            *(["plain"] if plain else _from_size(theirs, ours, _sort(reading, theirs))),
            "several values" if len(alike) > 1 else "",
        }
        yield Rival(words, frozenset(shown - {""}))


def _sort(reading: _Reading, value: Value) -> str:
    if reading.about.is_person:
        return "person"
    return value.measure if value.measure in _SORTS else "hours" if value.kind is ConditionKind.HOURS else "unit"


def _true(**tests: object) -> Iterator[str]:
    return (name.replace("_", " ") for name, holds in tests.items() if holds)


def _from_rules(reading: _Reading, mention: Mention, theirs: Value, ours: Value, ruled: str) -> Iterator[str]:
    yield f"rules object to {ruled}"
    yield f"rules object to {ruled}, {'known' if reading.about.topic else 'new'} topic"
    yield f"rules object to {ruled}, {_sort(reading, theirs)}"
    yield from _true(
        elsewhere=is_elsewhere(mention),
        passed_over=any(map(is_elsewhere, reading.mentions)),
        given=is_given(mention, theirs),
        not_ours=is_not_ours(mention, theirs),
        comparable=comparable(theirs, ours, mention),
        other_label=has_other_label(mention, theirs),
        mentioned=reading.mentions,
        mentioned_by_name=any(each.by_name for each in reading.mentions),
    )


def _from_name(reading: _Reading, theirs: Value, ours: Value) -> Iterator[str]:
    found, unmentioned = reading.found, not reading.mentions
    share = "all" if all(found) else "most" if sum(found) > len(found) / 2 else "some" if any(found) else "none"
    yield f"{share} of the name"
    yield f"sort {_sort(reading, theirs)}"
    yield from _true(
        topical=reading.topical,
        opposite_of_the_name=_has_an_opposite(reading.about.stems, reading.said.stems),
        first_word_missing=unmentioned and len(found) > 1 and not found[0],
        last_word_missing=unmentioned and len(found) > 1 and not found[-1],
        nothing_named=unmentioned and not any(found),
        counts_the_same=theirs.measure == "count" and not theirs.about.isdisjoint(ours.about),
        counts_the_name=theirs.measure == "count" and reading.named.intersection(range(theirs.end, theirs.end + 3)),
    )


def _has_an_opposite(name: frozenset[str], said: frozenset[str]) -> bool:
    pairs = ({stem(word) for word in pair.split(" / ")} for pair in fact_words("opposites"))
    return any(pair & name and pair & said - name and not pair & name & said for pair in pairs)


def _from_wording(reading: _Reading, mention: Mention, theirs: Value, ours: Value) -> Iterator[str]:
    said, named, sort = reading.said, reading.named, _sort(reading, theirs)
    places = range(len(said.words))
    ordinary = reading.known | ours.about
    strange = {p for p in places if mention.is_strange(p) and p not in named and said.roots[p] not in ordinary}
    opening = next((place for place in places if said.terms[place] or place in named), None)
    before = sum(place < theirs.start for place in strange)
    yield from (f"over {least} strange words" for least in (0, 1, 2, 3, 5, 8) if len(strange) > least)
    yield from (f"over {least} strange words before" for least in (0, 1, 3) if before > least)
    yield from (f"over {least} strange words after" for least in (0, 1, 3) if len(strange) - before > least)
    yield from _true(
        opens_strangely=opening in strange,
        opens_with_the_name=opening in named,
        name_is_qualified=any(place - 1 in strange for place in named),
        name_is_compounded=any(place + 1 in strange for place in named),
        strange_word_next=theirs.end in strange,
    )
    yield f"bound {theirs.bound}"
    for side, key in (("before", said.key(theirs.start - 1)), ("after", said.key(theirs.end))):
        yield from (f"word {side} {key}", f"word {side} {sort} {key}")
    yield from (f"word {said.roots[p]}" for p in places if said.lower[p].isalpha() and p not in named | said.taken)
    if anchors := named or reading.topical:
        yield from _from_gap(said, anchors, strange, theirs, sort)


def _from_gap(said: Statement, anchors: set[int], strange: set[int], value: Value, sort: str) -> Iterator[str]:
    nearest = first = min(anchors, key=lambda place: (abs(place - value.start), place))
    while first - 1 in anchors or said.key(first - 1) in ("the", "a", "an"):
        first -= 1
    gap = range(nearest + 1, value.start) if nearest < value.start else range(value.end, nearest)
    yield f"{'name' if nearest < value.start else 'value'} first, {sort}"
    yield from (f"word before the name {said.key(first - 1)}", f"word after the name {said.key(nearest + 1)}")
    yield from (f"word between {said.roots[place]}" for place in gap[:5] if place not in strange)
    yield from _true(strange_word_between=strange.intersection(gap), far_from_the_name=len(gap) > 8)


def _from_size(theirs: Value, ours: Value, sort: str) -> Iterator[str]:
    yield from _true(another_period=bool(theirs.per) != bool(ours.per))
    if theirs.measure == "date":
        yield from _true(long_ago=ours.low - theirs.low > 500, weeks_apart=abs(ours.low - theirs.low) < 70)
    elif theirs.kind in AMOUNTS and theirs.low > 0 and ours.low > 0:
        ratio = theirs.low / ours.low * (ours.per / theirs.per if ours.per and theirs.per else 1)
        apart = abs(math.log(ratio))
        yield from (f"over {times} times apart" for times in (1.5, 2.5, 5, 12) if apart > math.log(times))
        yield f"{'near' if apart < 0.45 else 'smaller' if ratio < 1 else 'larger'} {sort}"
