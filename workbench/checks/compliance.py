"""Reading an answer against its row: is it an answer at all, is it to this row, and to each part of it?"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from workbench.language.sentences import sentences
from workbench.language.vocabulary import phrases, section, stem, stems, terms, word_set
from workbench.language.words import Phrases, keys
from workbench.response.claims.finder import find_claim

_BRACKETED = re.compile(r"\[([^\[\]]{0,120})\]|<([^<>]{1,60})>|\{\{([^{}]{0,60})\}\}")
_BLANK = re.compile(r"_{4,}|[£$€] ?[Xx]+\b|\bXX\b")
_PART_BREAK = re.compile(
    r"\((?:[a-h]|[ivx]{1,4}|\d)\)|[;•]|,? and (?=how|what|who|when|why|describe|explain)|, (?=how|what|who)"
)
_LISTING = re.compile(r"(?i)\b(?:including|covering|addressing|include|cover|address)\b:?|:")
_FEW_WORDS = 12


@lru_cache(maxsize=20_000)
def placeholder_in(answer: str) -> str:
    """The words that stand where an answer, or a piece of one, should be. Empty if there are none."""
    line = keys(answer)
    if not any(map(str.isalnum, line)):
        return answer
    labels = ("marks", "short") if len(line) <= _FEW_WORDS and "we" not in line[:1] else ("marks",)
    for start, end, label in phrases("placeholders", *labels, file="compliance").find(line):
        if label == "marks" or end - start > 1 or len(line) <= 5:
            if label == "short":
                return answer
            return line[start].upper() if end - start == 1 else " ".join(line[start:end])
    return _bracketed_in(answer) or (blank.group() if (blank := _BLANK.search(answer)) else "")


@lru_cache(maxsize=50_000)
def marked_placeholder_in(text: str) -> str:
    """In a line of a document, where a dash, "pending", an empty box or a ruled line may well be meant."""
    line = keys(text)
    for start, end, _ in phrases("placeholders", "marks", file="compliance").find(line):
        return " ".join(line[start:end])
    return found if any(map(str.isalpha, found := _bracketed_in(text))) else ""


def _bracketed_in(text: str) -> str:
    for found in _BRACKETED.finditer(text):
        inside = keys(found[found.lastindex or 0])
        if not any(map(str.isalnum, inside)) or not _listed("placeholders", "bracketed").isdisjoint(inside):
            return found.group()
    return ""


def is_bare(question: str, answer: str) -> bool:
    """A mere "Yes" or "Noted", where the buyer asks to be told how."""
    bare = _listed("placeholders", "bare").issuperset(key for key in keys(answer) if key.isalnum())
    return bare and any(phrases("asking", "open", file="compliance").find(keys(question)))


def shares_nothing(question: str, answer: str) -> bool:
    """They have no subject in common, and no more than a stray word."""
    if "example" in keys(question) and any(find_claim(said) for said in answer.split(". ")):
        return False  # past work is told in its own words, not the question's
    asked, said = _telling(question), _telling(answer)
    stray = 1 if len(asked) > 5 and len(said) > 12 else 0
    return len(said) > 3 and bool(asked) and len(asked & said) <= stray and not _subjects(question) & _subjects(answer)


def is_on_another_subject(question: str, answer: str) -> bool:
    return shares_nothing(question, answer) and bool(_subjects(question)) and bool(_subjects(answer))


def parts_passed_over(question: str, answer: str) -> list[str]:
    """Of a question in several parts, those that the answer has no word for."""
    parts = _parts(question)
    said, subjects = _telling(answer), _subjects(answer)
    return [part for part in parts if not (_telling(part) & said or _subjects(part) & subjects)] if parts[1:] else []


@lru_cache(maxsize=20_000)
def _parts(question: str) -> list[str]:
    found = (part.strip(" ,.?:") for part in _cut(question))
    return [part.removeprefix("and ").removesuffix(" and") for part in found if _telling(part)]


def _cut(question: str) -> Iterator[str]:
    for start, end in sentences(question):
        sentence = question[start:end]
        if not any(phrases("asking", "open", file="compliance").find(keys(sentence))) and "?" not in sentence:
            continue  # background, or a rule about length
        for part in _PART_BREAK.split(sentence):
            lead, *listed = _LISTING.split(part, maxsplit=1)
            yield lead
            yield from re.split(r", | and ", listed[0]) if listed else ()


def _listed(name: str, label: str) -> frozenset[str]:
    return word_set(name, label, "compliance")


@lru_cache(maxsize=50_000)
def _telling(text: str) -> frozenset[str]:
    line, empty = keys(text), _listed("asking", "empty")
    return frozenset(
        term for key, term in zip(line, terms(line), strict=True) if term and key not in empty and key.isalpha()
    )


@cache
def _subject_words() -> Phrases[str]:
    return Phrases(
        (stems(phrase), name) for name, listed in section("subjects", "compliance").items() for phrase in listed
    )


@lru_cache(maxsize=50_000)
def _subjects(text: str) -> frozenset[str]:
    return frozenset(name for _, _, name in _subject_words().find([stem(key) for key in keys(text)]))
