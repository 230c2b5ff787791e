"""Find the phrases of a vocabulary table in text, in one pass over its words."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from workbench.resources import reference

_WORD = re.compile(r"\w+")
_STEM_SIZES = range(3, 16)


class Cue(NamedTuple):
    """A phrase of the named list, found at the words `start:end`."""

    name: str
    start: int
    end: int


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class _Node:
    """A point part of the way through some phrases: the lists that end here, and the words that lead on."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.words: dict[str, _Node] = {}
        self.stems: dict[str, _Node] = {}

    def after(self, word: str) -> list["_Node"]:
        nodes = [self.words[word]] if word in self.words else []
        if self.stems:
            nodes += [
                self.stems[word[:size]] for size in _STEM_SIZES if size <= len(word) and word[:size] in self.stems
            ]
        return nodes


class Vocabulary:
    """Named lists of comma-separated phrases. A word that ends in * stands for any word that starts so."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self.names = tuple(lists)
        root = _Node()
        for name, phrases in lists.items():
            for phrase in filter(str.strip, phrases.split(",")):
                node = root
                for word in phrase.split():
                    node = (node.stems if word.endswith("*") else node.words).setdefault(word.rstrip("*"), _Node())
                node.names.append(name)
        self._starting = lru_cache(maxsize=50_000)(root.after)

    def find(self, words: Sequence[str]) -> list[Cue]:
        found = []
        starting = list(map(self._starting, words))
        for start in compress(range(len(words)), starting):
            nodes, end = starting[start], start + 1
            while nodes:
                following: list[_Node] = []
                for node in nodes:
                    for name in node.names:
                        found.append(Cue(name, start, end))
                    if end < len(words) and (node.stems or words[end] in node.words):
                        following += node.after(words[end])
                nodes, end = following, end + 1
        return found

    def names_in(self, words: Sequence[str]) -> set[str]:
        return {cue.name for cue in self.find(words)}

    def names_of_whole(self, words: Sequence[str]) -> set[str]:
        """The lists that hold all these words as one phrase."""
        return {cue.name for cue in self.find(words) if cue.end - cue.start == len(words)}


@cache
def vocabulary(name: str) -> Vocabulary:
    """The table `name` of the reference data."""
    return Vocabulary(reference(name))


@cache
def word_class(*names: str) -> frozenset[str]:
    """The words of the named classes together."""
    return frozenset(word for name in names for word in reference("word_classes")[name].split())
