"""Cutting a sentence into clauses, each with the cue words that tell what it says about the firm."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from workbench.language.numerals import number_words
from workbench.language.standards import find_standards
from workbench.language.vocabulary import section, word_set
from workbench.language.words import Word, keys

BREAKS = frozenset(",;:()—–")
NEAR = 5  # words


@cache
def _cues() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """Each phrase of the vocabulary with its label, by its first word. A word may have several labels."""
    found: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for name in ("voice", "verbs", "marks"):
        for label, listed in section(name, "claims").items():
            for phrase in map(keys, listed):
                found.setdefault(phrase[0], []).append((phrase, label))
    return found


class Clause:
    def __init__(self, line: list[Word], firm: frozenset[str], theirs: frozenset[str]) -> None:
        self.words = line
        self.keys = tuple(word.key for word in line)
        self.at: dict[str, list[int]] = {}
        for place, key in enumerate(self.keys):
            for phrase, label in _cues().get(key, ()):
                if self.keys[place : place + len(phrase)] == phrase and not self._is_another_word(place, label):
                    self.at.setdefault(label, []).append(place)
        self.named = [at for at, word in enumerate(line) if word.key in firm and not word.text.islower()]
        self.ours = [at for at, key in enumerate(self.keys) if key == "our" and not self.has("this_bid", at, 3)]
        self.ours += [at + 1 for at in self.named if self.key(at + 1) == "'s"]
        self.figures = [at for at in range(len(line)) if self._is_figure(at) and self.keys[at] not in theirs]

    def _is_another_word(self, place: int, label: str) -> bool:
        key = self.keys[place]
        if label == "buyer":  # "the Council" is the buyer, and "a council" is anyone
            return key not in ("you", "your") and not {"the", "this"} & {self.key(place - 1), self.key(place - 2)}
        if label == "credential" and self.key(place + 1) in word_set("grammar", "not_credentials", "claims"):
            return True
        if label == "future":
            return (key == "won" and self.key(place + 1) != "n't") or (key == "may" and self.words[place].text == "May")
        return label == "credential" and key in ("award", "awards") and self.key(place - 1) in ("of", "contract", "on")

    def _is_figure(self, place: int) -> bool:
        key = self.keys[place]
        counts = key[0].isdigit() or (key in number_words() and key != "one") or self.has("many", place)
        return counts and not self.has("durations", place + 1)

    def key(self, place: int) -> str:
        return self.keys[place] if 0 <= place < len(self.keys) else ""

    def has(self, label: str, start: int = 0, reach: int = 1) -> bool:
        return any(start <= place < start + reach for place in self.at.get(label, ()))

    def after(self, place: int, *labels: str) -> bool:
        return any(self.has(label, place, len(self.keys)) for label in labels)

    def is_past(self, place: int) -> bool:
        key = self.key(place)
        return (key.endswith("ed") and not key.endswith("eed")) or self.has("irregular_past", place)

    def verb_after(self, place: int) -> int:
        place += 1
        while self.has("adverbs", place) or self.key(place).endswith("ly") or self.key(place) in ("'", "’"):
            if self.key(place) in ("been", "supply", "comply", "rely", "apply"):
                break
            place += 1
        return place

    def looks_back(self, subject: int) -> bool:
        verb = self.verb_after(subject)
        return self.is_past(verb) or self.has("have", verb)

    @property
    def has_a_past_verb(self) -> bool:
        return any(map(self.is_past, range(len(self.keys))))

    @property
    def is_perfect(self) -> bool:
        """As in "we have built"."""
        return any(self.is_past(self.verb_after(at)) for at in self.at.get("have", ()))

    @property
    def has_standard(self) -> bool:
        capitals = any(not word.text.islower() for word in self.words[1:]) or self.words[0].text.isupper()
        return capitals and bool(find_standards(" ".join(word.text for word in self.words)))

    @property
    def speaks_of_us(self) -> bool:
        return bool(self.ours or self.named or "we" in self.at)

    @property
    def about_the_buyer(self) -> bool:
        return self.has("buyer", 0, 4) and not self.speaks_of_us


def cut_clauses(line: list[Word]) -> Iterator[list[Word]]:
    whole = Clause(line, frozenset(), frozenset())
    starts = {0, len(line), *whole.at.get("opens_clause", ()), *whole.at.get("supposes", ())}
    starts |= {at + 1 for at, word in enumerate(line) if word.key in BREAKS and not _in_a_number(line, at)}
    # "With forty engineers we will ..." has no comma.
    starts |= {at for at in whole.at.get("we", ()) if at > 2 and at - 1 not in starts and whole.has("future", at + 1)}
    starts |= {at - 1 for at in whole.at.get("future", ()) if whole.key(at - 1) == "and"}
    starts |= {at for at in whole.at.get("we", ()) if at > 3 and at - 1 not in starts and whole.looks_back(at)}
    starts -= {
        at for at, word in enumerate(line) if at and word.key in ("since", "after") and not whole.has("we", at + 1)
    }
    return (line[start:end] for start, end in pairwise(sorted(starts)))


def _in_a_number(line: list[Word], place: int) -> bool:
    """The colon of "27001:2022" or "08:00"."""
    return 0 < place < len(line) - 1 and line[place - 1].key.isdigit() and not line[place + 1].spaced


def names_another(clause: Clause) -> bool:
    return any(names_another_at(clause, at) for at in range(len(clause.words)))


def names_another_at(clause: Clause, at: int) -> bool:
    """Two words in a row with capitals, which do not follow "the" as the buyer's defined terms do."""
    line = clause.words
    capitals = at + 1 < len(line) and line[at].text.istitle() and line[at + 1].text.istitle()
    opens = capitals and at not in clause.named and (at == 0 or not line[at - 1].text.istitle())
    return opens and not {clause.key(at - 1), clause.key(at)} & {"the", "our", "your", "a", "each"}
