"""Notice a file that seems to belong to another tender than the rest of its pack."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from workbench.documents.blocks import Document
from workbench.documents.forms.wording import phrases
from workbench.language.dates import find_dates
from workbench.language.sentences import sentences
from workbench.phrases import long_date
from workbench.tender.prose.cues import words_of

_REFERENCE = re.compile(
    r"\b(?:RF[PQTI]|IT[TB]|tender|solicitation|bid|procurement) ?(?:no\b\.?|number|ref(?:erence)?\b\.?|#)[ :#]{0,3}"
    r"(?P<code>[A-Z0-9][A-Z0-9/._-]{3,30})",
    re.IGNORECASE,
)
_OPENING_BLOCKS, _PASSAGES, _PASSAGE_WORDS = 40, 60, 20
_DAYS_APART = 500  # a start that slips, or a second phase, is nearer than this


class Marks(NamedTuple):
    """What ties a file to one tender."""

    name: str
    starts: dict[date, str]  # each day on which it says that the work starts, with the sentence
    references: dict[str, str]  # the tender's number, as its cover gives it
    passages: tuple[str, ...]  # its first full paragraphs


class Disagreement(NamedTuple):
    earlier: Marks
    later: Marks
    cause: str
    earlier_words: str
    later_words: str


class Stray(NamedTuple):
    """The later of two files that disagree, why, and what each says."""

    file: str
    other: str
    cause: str
    passage: str
    others_passage: str


def marks_of(document: Document) -> Marks:
    starts: dict[date, str] = {}
    for text in (block.text for block in document.blocks if _speaks_of_start(block.text)):
        for sentence in (text[start:end] for start, end in sentences(text) if _speaks_of_start(text[start:end])):
            if set(words_of(sentence)) & set(phrases("contract")):
                starts |= {found.date: sentence for found in find_dates(sentence) if found.date}
    opening = [block.text for block in document.blocks[:_OPENING_BLOCKS] if len(block.text) < 120]
    codes = ((re.sub(r"\D", "", found["code"]), text) for text in opening for found in _REFERENCE.finditer(text))
    long = (block.text for block in document.blocks[:400] if len(block.text.split()) >= _PASSAGE_WORDS)
    references = {digits: text for digits, text in codes if len(digits) > 3}
    return Marks(document.name, starts, references, tuple(long)[:_PASSAGES])


def strays(files: Sequence[Marks]) -> Iterator[Stray]:
    for earlier, later, cause, theirs, ours in disagreements(files):
        own, other = _subjects(later, earlier)
        yield Stray(later.name, earlier.name, cause, _joined(own, ours), _joined(other, theirs))


def disagreements(files: Sequence[Marks]) -> Iterator[Disagreement]:
    """A file that disagrees with one is not compared with the rest."""
    named: set[str] = set()
    for earlier, later in combinations(files, 2):
        if not named & {earlier.name, later.name} and (found := _disagreement(earlier, later)):
            named.add(later.name)
            yield found


def _disagreement(earlier: Marks, later: Marks) -> Disagreement | None:
    numbers = [(first, second) for first in earlier.references for second in later.references]
    if any(first in second or second in first for first, second in numbers):
        return None
    if numbers:
        theirs, ours = earlier.references[numbers[0][0]], later.references[numbers[0][1]]
        return Disagreement(earlier, later, "they carry different tender numbers", theirs, ours)
    days = [(abs((first - second).days), first, second) for first in earlier.starts for second in later.starts]
    if days and min(days)[0] > _DAYS_APART:
        _, first, second = min(days)
        cause = f"its work starts on {long_date(second)}, and the other's on {long_date(first)}"
        return Disagreement(earlier, later, cause, earlier.starts[first], later.starts[second])
    return None


def _speaks_of_start(text: str) -> bool:
    lower = text.lower()
    return ("start" in lower or "commenc" in lower) and any(phrase in lower for phrase in phrases("start"))


def _subjects(stray: Marks, other: Marks) -> tuple[str, str]:
    """How the file opens, and the other's passage that speaks most of the same things."""
    opening = stray.passages[0] if stray.passages else ""
    telling = {word for word in words_of(opening) if len(word) > 4}
    return opening, max(other.passages, key=lambda text: len(telling.intersection(words_of(text))), default="")


def _joined(subject: str, sentence: str) -> str:
    return subject[:600] if sentence in subject[:600] else f"{subject[:600]} … {sentence}".removeprefix(" … ")
