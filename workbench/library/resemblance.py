"""Finding sentences that were taken from another text, word for word or lightly reworded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from workbench.language.sentences import sentences
from workbench.language.vocabulary import terms, word_set
from workbench.language.words import keys

_POSTINGS_READ, _CANDIDATES = 800, 4
_ALIKE = 0.4  # enough to look at the neighbours
_NEIGHBOURS = (-2, -1, 1, 2)
# Two writers can hit on one short sentence. They do not hit on a long one, or on two in a row.
_ALONE, _TOGETHER = 7, 10  # terms in common


class Text(NamedTuple):
    """Sentences in order, each with its terms joined by spaces."""

    sentences: Sequence[str]
    terms: Sequence[str]


class Echo(NamedTuple):
    """The sentence `at` resembles the sentence `place` of the text numbered `text`."""

    at: int
    text: int
    place: int
    shared: int  # terms
    likeness: float  # from 0 to 1


def sentences_of(text: str) -> list[str]:
    return [line[start:end] for line in text.splitlines() for start, end in sentences(line)]


@lru_cache(maxsize=100_000)
def terms_of(sentence: str) -> str:
    passed_over = word_set("resemblance", "passed_over", "leaks")
    return " ".join(dict.fromkeys(term for term in terms(keys(sentence)) if term and term not in passed_over))


def as_text(said: Sequence[str]) -> Text:
    return Text(said, [terms_of(sentence) for sentence in said])


class Corpus:
    """Texts that are indexed when they are first searched. Every search is remembered."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts
        self._nearest: dict[str, list[Echo]] = {}
        self._taken: dict[tuple[str, ...], list[Echo]] = {}

    @cached_property
    def _index(self) -> tuple[list[tuple[int, int]], dict[str, list[int]]]:
        places: list[tuple[int, int]] = []
        postings = defaultdict(list)
        for number, text in enumerate(self.texts):
            for place, joined in enumerate(text.terms):
                entry = len(places)
                for term in joined.split():
                    postings[term].append(entry)
                places.append((number, place))
        return places, dict(postings)

    def likeness(self, sentence: str) -> float:
        """The share of the sentence's terms that the nearest sentence has."""
        size = len(terms_of(sentence).split())
        return max((echo.shared / size for echo in self.nearest(sentence)), default=0)

    def nearest(self, sentence: str) -> list[Echo]:
        if sentence not in self._nearest:
            places, postings = self._index
            votes: Counter[int] = Counter()
            read = 0
            for listed in sorted(filter(None, map(postings.get, terms_of(sentence).split())), key=len):
                if read > _POSTINGS_READ:
                    break
                votes.update(listed[:_POSTINGS_READ])
                read += len(listed)
            found = (self._compared(sentence, 0, *places[entry]) for entry, _ in votes.most_common(_CANDIDATES))
            self._nearest[sentence] = sorted(found, key=lambda echo: -echo.likeness)
        return self._nearest[sentence]

    def taken(self, said: tuple[str, ...]) -> list[Echo]:
        """Those of these consecutive sentences that come from the corpus. An empty one holds its place."""
        if said not in self._taken:
            found: dict[int, Echo] = {}
            for at, sentence in enumerate(said):
                for anchor in self.nearest(sentence):
                    if at not in found and anchor.shared >= 4 and anchor.likeness >= _ALIKE:
                        found = {echo.at: echo for echo in self._run(said, anchor._replace(at=at))} | found
            self._taken[said] = sorted(found.values())
        return self._taken[said]

    def _run(self, said: Sequence[str], anchor: Echo) -> list[Echo]:
        beside = list(self._beside(said, anchor))
        if beside and anchor.shared + sum(echo.shared for echo in beside) >= _TOGETHER:
            return [anchor, *beside]
        alone = anchor.shared >= _ALONE and anchor.likeness >= (0.62 if anchor.shared < _TOGETHER else 0.55)
        return [anchor] if alone else []

    def _beside(self, said: Sequence[str], anchor: Echo) -> Iterator[Echo]:
        """The neighbours of the sentence that resemble the neighbours of its source, or the rest of that source."""
        count = len(self.texts[anchor.text].terms)
        places = [anchor.place + step for step in (0, *_NEIGHBOURS) if 0 <= anchor.place + step < count]
        for at in (anchor.at + step for step in _NEIGHBOURS):
            if 0 <= at < len(said) and said[at] and terms_of(said[at]) != terms_of(said[anchor.at]):
                best = max((self._compared(said[at], at, anchor.text, p) for p in places), key=lambda e: e.likeness)
                if best.shared >= 3 and best.likeness >= _ALIKE:
                    yield best

    def _compared(self, sentence: str, at: int, text: int, place: int) -> Echo:
        """A sentence that was split or joined to another is nearly all found in the longer one."""
        ours, theirs = set(terms_of(sentence).split()), self.texts[text].terms[place].split()
        shared = len(ours.intersection(theirs))
        both = 2 * shared / (len(ours) + len(theirs) or 1)
        within = shared / (min(len(ours), len(theirs)) or 1)
        return Echo(at, text, place, shared, max(both, 0.75 * within))
