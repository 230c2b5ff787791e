"""Load the cue words, and reduce words to the terms by which two texts are compared."""

import csv
from collections.abc import Sequence
from functools import cache, lru_cache

import Stemmer

from workbench.language.words import Phrases, keys
from workbench.resources import DATA, reference


@cache
def section(name: str, file: str = "conditions") -> dict[str, list[str]]:
    """One section of a vocabulary file, with each entry cut into its phrases."""
    return {label: phrases_of(entry) for label, entry in entries(name, file).items()}


def phrases_of(entry: str) -> list[str]:
    return [phrase.strip() for phrase in entry.split(",")]


@cache
def entries(name: str, file: str) -> dict[str, str]:
    return dict(reference(file)[name])


def table(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader((DATA / "reference" / f"{file}.csv").read_text(encoding="utf-8").splitlines()))


@cache
def word_set(name: str, label: str, file: str = "conditions") -> frozenset[str]:
    return frozenset(phrase.lower() for phrase in section(name, file)[label])


@cache
def phrases(name: str, *labels: str, file: str = "conditions") -> Phrases[str]:
    """The phrases under these labels, or under all of a section's, each meaning its label."""
    listed = section(name, file)
    return Phrases((keys(phrase), label) for label in labels or listed for phrase in listed[label])


@lru_cache(maxsize=100_000)
def stem(key: str) -> str:
    # A stemmer cannot be shared between threads, and a new one costs little.
    spelling = key.replace("isation", "ization").replace("ised", "ized").replace("buses", "bus")
    return str(Stemmer.Stemmer("english", 0).stemWord(spelling))


@cache
def stem_set(name: str, label: str, file: str = "conditions") -> frozenset[str]:
    return frozenset(map(stem, word_set(name, label, file)))


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, keys(text)))


@cache
def _synonyms() -> Phrases[str]:
    return Phrases((stems(phrase), stem(label)) for label, same in section("synonyms").items() for phrase in same)


def terms(line: Sequence[str]) -> list[str]:
    """For each word, the term that it shares with its synonyms and inflections. Filler has none."""
    filler = word_set("cues", "filler")
    stemmed = [stem(key) for key in line]
    found = [root if key[0].isalnum() and key not in filler else "" for key, root in zip(line, stemmed, strict=True)]
    for start, end, term in _synonyms().find(stemmed):
        found[start:end] = [term] * (end - start)
    return found
