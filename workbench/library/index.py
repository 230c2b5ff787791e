"""Score every passage and record of a library against requirements, by words and by meaning."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.language.embeddings import Vectors
from workbench.library.analysis import BETWEEN_TERMS, Analysis, analyse, topic_of
from workbench.library.evidence import Evidence, Passage
from workbench.library.terms import asked_terms, gist, terms, weight_of

Vectorise = Callable[[Sequence[str]], Vectors]
Scores = NDArray[np.float32]
_Query = dict[int, float]  # each term's weight, by its column

# BM25. Repeats count for longer than is usual, because a record that keeps returning to a word is about it.
_SATURATION, _LENGTH_PENALTY = 2.5, 0.6
_PASSAGE_WORDS, _RECORD_WORDS = 0.5, 1.5  # beside each of the two measures of meaning
_BATCH = 64  # requirements that the model reads at a time
_TITLE, _HEADING = 0.7, 0.5  # beside a passage's own vector


class Scored(NamedTuple):
    """Every passage against one requirement. The first three depend on nothing but the requirement and the passage."""

    closeness: Scores | None  # in meaning, for each passage
    in_context: Scores | None  # the same, for each passage under its title and heading
    coverage: Scores  # the share of what is asked that each passage or its headings name
    scores: Scores  # for each passage: how much it and its record are about the requirement


def texts_to_embed(evidence: Evidence) -> list[str]:
    """Every text of one card whose vector matching will ask for."""
    headings = [_heading(evidence, passage) for passage in evidence.passages]
    return list(dict.fromkeys([topic_of(evidence), *headings, *(gist(passage.text) for passage in evidence.passages)]))


def _heading(card: Evidence, passage: Passage) -> str:
    return passage.heading or topic_of(card)


class Index:
    """`analyses`, if given, holds one for each card."""

    def __init__(
        self, evidence: Sequence[Evidence], vectors: Vectorise | None, analyses: Sequence[Analysis] | None = None
    ) -> None:
        from scipy import sparse

        analyses = analyses or [analyse(card) for card in evidence]
        self.cards = [card for card in evidence if card.passages]
        self.passages = [passage for card in self.cards for passage in card.passages]
        self.setbacks = np.fromiter(chain.from_iterable(one.setbacks for one in analyses), np.float32)
        self._sizes = np.array([len(card.passages) for card in self.cards], dtype=np.intp)
        self.starts = np.cumsum(self._sizes) - self._sizes  # each card's first passage
        self.owners = self.spread(np.arange(len(self.cards)))  # each passage's card
        self._meaning: _Meaning | None = None
        if not self.cards:
            return

        count = len(self.passages)
        titles = (BETWEEN_TERMS.join(terms(topic_of(card))) for card in self.cards)
        self._columns, counts = _counted([*(joined for one in analyses for joined in one.terms), *titles])
        in_passages, in_titles = counts[:count], counts[count:]
        membership = sparse.csr_array((np.ones(count, np.float32), (self.owners, np.arange(count))))

        self._passage_words = _Words(in_passages)
        self._record_words = _Words(membership @ in_passages)
        self._title_words = _Words(in_titles)
        if vectors:
            self._meaning = _Meaning(self, vectors, membership)

    def spread(self, of_cards: NDArray[Any]) -> NDArray[Any]:
        """Each card's value, at each of its passages."""
        return np.repeat(of_cards, self._sizes, axis=0)

    def score(self, requirements: Sequence[str]) -> Iterator[Scored]:
        """One at a time, since a single row of scores stays in the processor's cache."""
        if not self._meaning:
            yield from map(self._by_words, requirements)
            return
        for text, (closeness, in_context, of_records) in zip(
            requirements, self._meaning.score(requirements), strict=True
        ):
            query = self._query(text)
            whole = self.spread(of_records + _RECORD_WORDS * self._record_words.score(query))
            scores = in_context + _PASSAGE_WORDS * self._passage_words.score(query) + whole
            yield Scored(closeness, in_context, self._coverage(text), scores)

    def _by_words(self, text: str) -> Scored:
        query = self._query(text)
        records = 2 * self._record_words.score(query) + self._title_words.score(query)
        return Scored(None, None, self._coverage(text), 2 * (self._passage_words.score(query) + self.spread(records)))

    def _coverage(self, text: str) -> Scores:
        asked = asked_terms(text)
        total = _to_cover(sum(item.weight for item in asked))
        return self._passage_words.named(self._known((item.term, item.weight / total) for item in asked)).clip(max=1)

    def _query(self, text: str) -> _Query:
        return self._known((term, weight_of(term) ** 0.3) for term in terms(text))

    def _known(self, weighted: Iterable[tuple[str, float]]) -> _Query:
        return {self._columns[term]: weight for term, weight in weighted if term in self._columns}


class _Words:
    """BM25 over some texts, scaled from 0 to 1 so that it can be added to closeness in meaning."""

    def __init__(self, counts: Any) -> None:
        holding = np.bincount(counts.indices, minlength=counts.shape[1])
        self._rarity = np.log1p((counts.shape[0] - holding + 0.5) / (holding + 0.5)).astype(np.float32)
        lengths = counts.sum(axis=1)
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths / max(lengths.mean(), 1))
        weights = counts.copy()
        weights.data *= self._rarity[counts.indices] / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
        self._weights = weights.tocsc()

    def score(self, query: _Query) -> Scores:
        columns, weights = list(query), np.array(list(query.values()), np.float32)
        scores: Scores = self._weights[:, columns] @ (weights / max(weights @ self._rarity[columns], 1e-6))
        return scores

    def named(self, query: _Query) -> Scores:
        """For each text, the sum of the weights of the terms that it has."""
        scores: Scores = self._weights[:, list(query)].sign() @ np.array(list(query.values()), np.float32)
        return scores


class _Meaning:
    """Closeness in meaning. Texts are embedded bare and blended here, so a new title re-embeds one line."""

    def __init__(self, index: Index, vectors: Vectorise, membership: Any) -> None:
        headings = [_heading(card, passage) for card in index.cards for passage in card.passages]
        numbers = {heading: number for number, heading in enumerate(dict.fromkeys(headings))}
        self._vectors = vectors
        self._spread = index.spread
        self._heading_of = np.array([numbers[heading] for heading in headings])
        self._headings = vectors(list(numbers))
        self._titles = vectors([topic_of(card) for card in index.cards])
        self._passages = vectors([gist(passage.text) for passage in index.passages])

        blended = index.spread(_TITLE * self._titles)
        blended += (_HEADING * self._headings)[self._heading_of]
        blended += self._passages
        self._lengths = _length(blended)
        blended /= self._lengths[:, None]
        records = membership @ blended
        self._records = records / _length(records)[:, None]

    def score(self, requirements: Sequence[str]) -> Iterator[tuple[Scores, Scores, Scores]]:
        """Each passage's own closeness, its closeness in context, and that of each whole record.

        The next batch is read and compared on another core while the caller judges this one.
        """
        batches = [requirements[start : start + _BATCH] for start in range(0, len(requirements), _BATCH)]
        with ThreadPoolExecutor(1) as reader:
            ahead = [reader.submit(self._compared, batch) for batch in batches[:1]]
            for following in range(1, len(batches) + 1):
                compared = ahead.pop().result()
                ahead += [reader.submit(self._compared, batch) for batch in batches[following : following + 1]]
                for own, of_headings, of_titles, of_records in compared:
                    headings = of_headings[self._heading_of]
                    in_context = (own + self._spread(_TITLE * of_titles) + _HEADING * headings) / self._lengths
                    # A short item leans on its heading: "Test them yearly" under "Backups".
                    yield np.maximum(own, 0.7 * own + 0.3 * headings), in_context, of_records

    def _compared(self, requirements: Sequence[str]) -> Iterator[tuple[Scores, ...]]:
        asked = self._vectors([gist(text) for text in requirements])
        return zip(*[asked @ of.T for of in (self._passages, self._headings, self._titles, self._records)], strict=True)


def _counted(texts: Sequence[str]) -> tuple[dict[str, int], Any]:
    """A column for each term, and how often each text has it."""
    from scipy import sparse

    found = BETWEEN_TERMS.join(filter(None, texts)).split(BETWEEN_TERMS) if any(texts) else []
    columns = {term: column for column, term in enumerate(dict.fromkeys(found))}
    ends = np.cumsum([0, *(text.count(BETWEEN_TERMS) + bool(text) for text in texts)])
    numbers = np.fromiter(map(columns.__getitem__, found), np.int32, len(found))
    counts = sparse.csr_array((np.ones(len(found), np.float32), numbers, ends), shape=(len(texts), len(columns)))
    counts.sum_duplicates()
    return columns, counts


def _to_cover(weight: float) -> float:
    """Naming all of very little counts for less, and no one passage can name all of a long requirement."""
    return min(weight + 0.5, 3.5 + 0.4 * weight)


def _length(vectors: Vectors) -> Scores:
    lengths: Scores = np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-6)
    return lengths
