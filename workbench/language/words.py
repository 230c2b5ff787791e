"""Cut text into words, and find the phrases of a vocabulary among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
_START, _END = attrgetter("start"), attrgetter("end")

# Letters part from digits and hyphens vanish, so that "SOC2", "SOC-2" and "SOC 2" are the same two words.
_WORD = re.compile(r"\d+(?:[.,]\d+|['’]\d{3})*|n['’]t\b|['’]s\b|[^\W\d_]+(?=n['’]t\b)|[^\W\d_]+|[^\w\s\-‐‑*`#]")


class Word(NamedTuple):
    text: str
    key: str  # lower case
    start: int
    end: int
    spaced: bool  # whether a space comes before it, rather than a hyphen or nothing


def words(text: str) -> list[Word]:
    return [
        Word(match[0], match[0].lower().replace("’", "'"), start, match.end(), text[start - 1 : start].isspace())
        for match in _WORD.finditer(text)
        for start in [match.start()]
    ]


def keys(text: str) -> tuple[str, ...]:
    return tuple(word.lower().replace("’", "'") for word in _WORD.findall(text))


class Phrases(Generic[T]):
    """Phrases and what each means. The longest phrase at a place wins."""

    def __init__(self, meanings: Iterable[tuple[Sequence[str], T]]) -> None:
        self._meanings = {tuple(phrase): meaning for phrase, meaning in meanings if phrase}
        self._longest: dict[str, int] = {}
        for phrase in self._meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def at(self, line: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and meaning of the phrase that starts here."""
        if start < len(line) and line[start] in self._longest:
            for end in range(min(len(line), start + self._longest[line[start]]), start, -1):
                phrase = tuple(line[start:end])
                if phrase in self._meanings:
                    return end, self._meanings[phrase]
        return None

    def find(self, line: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and meaning of each phrase, without overlaps."""
        done = 0
        for start, key in enumerate(line):
            if key in self._longest and start >= done and (found := self.at(line, start)):
                done = found[0]
                yield start, *found


class Line:
    """A text being read. A word that one value has taken is not read again as part of another."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words(text)
        self.lower = [word.key for word in self.words]
        self.taken: set[int] = set()

    def key(self, place: int) -> str:
        return self.lower[place] if 0 <= place < len(self.lower) else ""

    def before(self, place: int, count: int) -> list[str]:
        """The keys of the last `count` words before this one."""
        return self.lower[max(0, place - count) : place]

    def is_outside(self, place: int) -> bool:
        """As in "outside the UK" and "outside of normal hours"."""
        return "outside" in self.before(place, 3)

    def glued(self, place: int) -> bool:
        """Whether this word touches the one before it."""
        return 0 < place < len(self.words) and self.words[place].start == self.words[place - 1].end

    def free(self, start: int, end: int) -> bool:
        return self.taken.isdisjoint(range(start, end))

    def quote(self, start: int, end: int) -> str:
        return " ".join(self.text[self.words[start].start : self.words[end - 1].end].split())

    def places(self, start: int, end: int) -> tuple[int, int]:
        """The word positions of a span of characters."""
        return bisect_right(self.words, start, key=_END), bisect_left(self.words, end, key=_START)
