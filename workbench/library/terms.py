"""Reduce text to the terms that matching compares: stems, and ideas that go by several names."""

import re
import threading
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from workbench.language.words import Phrases
from workbench.resources import reference

_FRAMING, _EVERYDAY, _COMMON, _TELLING, _PHRASE = 0.15, 0.4, 0.5, 1.0, 1.5
_READ_WHOLE, _LONGEST_GIST = 30, 48  # words
_TEXTS_REMEMBERED = 32_768  # a large library and the rows of its open bids

# Letters part from digits, so that "SOC2" meets "SOC 2".
_WORD = re.compile(r"[^\W\d_]+|\d+")
_STEMMER = Stemmer.Stemmer("english")
_STEMMER_LOCK = threading.Lock()  # a stemmer must not be shared between threads


class Asked(NamedTuple):
    """One thing that a requirement asks about. Its weight does not depend on any library."""

    term: str
    weight: float
    words: str  # as the requirement spells it

    @property
    def telling(self) -> bool:
        return self.weight >= _TELLING

    @property
    def is_idea(self) -> bool:
        return self.term.startswith("=")

    @property
    def everyday(self) -> bool:
        return self.weight == _EVERYDAY

    @property
    def framing(self) -> bool:
        return self.weight <= _FRAMING


class _Vocabulary(NamedTuple):
    ignored: frozenset[str]
    weights: dict[str, float]
    ideas: Phrases[str]
    glosses: Phrases[str]
    reservations: Phrases[str]


def stems(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(text.lower())))


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def terms(text: str) -> tuple[str, ...]:
    """Every stem that carries meaning, and every idea named, with repeats."""
    vocabulary = _vocabulary()
    words = _WORD.findall(text.lower())
    line = list(map(_stem, words))
    found = [stem for word, stem in zip(words, line, strict=True) if word not in vocabulary.ignored]
    return (*found, *(idea for _, _, idea in vocabulary.ideas.find(line)))


@lru_cache(maxsize=256)
def mentions(text: str) -> tuple[tuple[Asked, int, int], ...]:
    """Each thing that a requirement names, with its span.

    An idea stands in for the words that name it, so that its other names answer it in full.
    """
    vocabulary = _vocabulary()
    words = list(_WORD.finditer(text))
    line = [_stem(word[0].lower()) for word in words]
    found = []
    at = 0
    while at < len(words):
        after, term = vocabulary.ideas.at(line, at) or (at + 1, line[at])
        start, end = words[at].start(), words[after - 1].end()
        if text[start:end].lower() not in vocabulary.ignored:
            weight = _PHRASE if after > at + 1 and term not in vocabulary.weights else weight_of(term)
            found.append((Asked(term, weight, text[start:end]), start, end))
        at = after
    return tuple(found)


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def asked_terms(text: str) -> tuple[Asked, ...]:
    """What a requirement asks about, each thing once."""
    return tuple({item.term: item for item, _, _ in mentions(text)}.values())


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def gloss_of(text: str) -> str:
    """The words in which evidence usually answers the requirement's jargon, if it has any."""
    return " ".join(dict.fromkeys(gloss for _, _, gloss in _vocabulary().glosses.find(stems(text))))


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def gist(text: str) -> str:
    """A long text without its small words, cut short. The model's time goes by the word, and these tell it least."""
    words = text.split()
    if len(words) <= _READ_WHOLE:
        return text
    ignored = _vocabulary().ignored
    return " ".join([word for word in words if word.lower() not in ignored][:_LONGEST_GIST])


def reservations_in(text: str) -> set[str]:
    """The names of the lists of weak wording that the text draws on."""
    return {name for _, _, name in _vocabulary().reservations.find(_WORD.findall(text.lower()))}


def weight_of(stem: str) -> float:
    # The conditions judge numbers, by value: "99.95%" answers "99.9%".
    return _FRAMING if stem.isdigit() and len(stem) < 4 else _vocabulary().weights.get(stem, _TELLING)


def is_ordinary(word: str) -> bool:
    """Whether any document might use this word, so that a capital letter does not make it a name."""
    vocabulary = _vocabulary()
    stem = _stem(word)
    return word in vocabulary.ignored or weight_of(stem) in (_FRAMING, _COMMON) or bool(vocabulary.ideas.at([stem], 0))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    if word in reference("matching")["whole"].split():
        return word
    word = reference("matching")["irregular"].get(word, word)
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


@cache
def _vocabulary() -> _Vocabulary:
    table = reference("matching")
    lists = {"everyday": _EVERYDAY, "framing": _FRAMING, "common": _COMMON}
    weights = {stem: weight for name, weight in lists.items() for stem in stems(table[name])}
    ideas = [line.split(",") for line in table["same"]]
    names = Phrases((stems(name), f"={idea[0]}") for idea in ideas for name in idea)
    weights |= {f"={idea[0]}": _COMMON for idea in ideas if weights.get(_stem(idea[0])) == _COMMON}
    glosses = Phrases((stems(name), gloss) for names, gloss in table["glosses"].items() for name in names.split(","))
    weak = Phrases((cue.split(), name) for name, cues in table["reservations"].items() for cue in cues.split(","))
    return _Vocabulary(frozenset(table["ignored"].split()), weights, names, glosses, weak)
