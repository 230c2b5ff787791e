"""A sentence of a contract as the cues that it holds, and the rules that combine cues."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import pairwise

from workbench.language.vocabulary import stem
from workbench.resources import reference
from workbench.tender.prose.cues import Cue, vocabulary, words_of

NEAR = 14  # words between two cues that are read together
_MOST_NEIGHBOURS = 12
_TERM = re.compile(r"(!?)(\w+)(?:([>~])(\d*):?([a-z]\w*))?")
# A cue inside one of these longer phrases means something else: "including but not limited to" caps nothing.
_MASKS = {
    "not_limited_to": ("no", "limited_to", "limitation", "not_apply"),
    "not_exclusive": ("exclusive",),
    "limited_company": ("liable",),
    "professional": ("liable", "indemnity"),
    "public": ("liable",),
    "employers": ("liable", "them"),
    "product": ("liable",),
    "subcontractor": ("us",),
    "us": ("them",),
    "ones_own": ("owning", "giving"),
    "data_agreement": ("us",),
}


def spelled(text: str) -> str:
    """Signs as words, so that cues can name them and no cue runs from one cell of a row into the next."""
    return text.replace("%", " percent ").replace("×", " times ").replace("|", " _ ")


class Wording:
    """`more` names a second table of cues."""

    def __init__(self, text: str, more: str = "") -> None:
        self.text = text
        self.words = words_of(spelled(text))
        found = vocabulary("clause_cues").find(self.words) + (vocabulary(more).find(self.words) if more else [])
        masked = {
            (name, place) for cue in found for name in _MASKS.get(cue.name, ()) for place in range(cue.start, cue.end)
        }
        self.cues = [cue for cue in found if (cue.name, cue.start) not in masked]
        self.named: dict[str, list[Cue]] = {}
        for cue in self.cues:
            self.named.setdefault(cue.name, []).append(cue)

    def has(self, *names: str) -> bool:
        return any(name in self.named for name in names)

    def meets(self, listed: Iterable[str]) -> bool:
        """Whether any rule holds. The head of clause_rules.toml says how they are written."""
        names = self.named.keys()
        for rule in listed:
            if names >= _needed(rule) and all(self._holds(*term[1:]) != term[0] for term in _terms(rule)):
                return True
        return False

    def _holds(self, first: str, link: str, reach: int, second: str) -> bool:
        if first not in self.named or not link:
            return first in self.named
        return self._follows(first, second, reach) or (link == "~" and self._follows(second, first, reach))

    def _follows(self, first: str, second: str, reach: int) -> bool:
        starts = {cue.start for cue in self.named.get(second, ())}
        return any(not starts.isdisjoint(range(cue.end, cue.end + reach + 1)) for cue in self.named.get(first, ()))

    @cached_property
    def signals(self) -> set[str]:
        """What the learned weights are about: stems and cues, close pairs of each, and the hints that hold."""
        stems = ["0" if word[0].isdigit() else stem(word) for word in self.words]
        pairs = map(" ".join, pairwise(stems))
        hinted = [(topic, rule) for topic, hints in rules("hints").items() for rule in hints if self.meets([rule])]
        hints = [signal for topic, rule in hinted for signal in (f"#{topic}", f"#{topic} {rule}")]
        return {*stems, *pairs, *(f"@{name}" for name in self.named), *self._neighbours(), *hints}

    def _neighbours(self) -> Iterator[str]:
        for at, cue in enumerate(self.cues, 1):
            for other in self.cues[at : at + _MOST_NEIGHBOURS]:
                if 0 <= other.start - cue.end <= NEAR:
                    yield f"@{cue.name}>{other.name}"


@cache
def _terms(rule: str) -> list[tuple[bool, str, str, int, str]]:
    return [(bool(no), a, link, int(reach or NEAR), b) for no, a, link, reach, b in _TERM.findall(rule)]


@cache
def _needed(rule: str) -> frozenset[str]:
    return frozenset(name for negated, a, _, _, b in _terms(rule) if not negated for name in (a, b) if name)


@cache
def rules(section: str) -> dict[str, list[str]]:
    return dict(reference("clause_rules")[section])
