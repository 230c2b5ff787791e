"""A client's name, the short forms that it goes by, and finding either in a text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from workbench.language.names import find_places, is_region
from workbench.language.standards import find_standards
from workbench.language.vocabulary import word_set
from workbench.language.words import Line, Phrases, keys, words

_IN_BRACKETS = re.compile(r"\(([^()]{2,40})\)")


class Spelling(NamedTuple):
    client: str
    text: str
    short: bool  # it counts only with its capitals


def same_client(one: str, other: str, short_names: Sequence[str] = ()) -> bool:
    """ "Ashby Council" is "Ashby Borough Council", but not "Ashby Housing Trust"."""
    ours, theirs = _telling(one), _telling(other)
    if not (ours and theirs):
        return False
    shorter = min(ours, theirs, key=len)
    if (ours <= theirs or theirs <= ours) and (ours == theirs or shorter - _listed("bodies")):
        return True
    shorts = {_initials(one), _initials(other), *short_names, *_IN_BRACKETS.findall(f"{one} {other}")}
    return any(_telling(short) in (ours, theirs) for short in shorts)


def spellings(client: str, short_names: Sequence[str]) -> Iterator[Spelling]:
    """The whole name, those that people gave, its initials, and what is left without words such as "Council"."""
    name = " ".join(_IN_BRACKETS.sub(" ", client).split())
    named = [word for word in words(name) if word.key not in word_set("names", "legal_forms") and word.key != "."]
    named = named[1:] if named and named[0].key == "the" else named
    if not named:
        return
    whole = name[named[0].start : named[-1].end]
    yield Spelling(client, whole, short=len(named) == 1)
    yield from (Spelling(client, short, short=True) for short in (*short_names, *_IN_BRACKETS.findall(client)))
    initials = _initials(name)
    if len(initials) > 2 and initials.lower() not in _listed("initials") and not find_standards(initials):
        yield Spelling(client, initials, short=True)
    generic = _listed("bodies") | _listed("joiners")
    first = next((at for at, word in enumerate(named) if word.key not in generic), len(named))
    core = list(takewhile(lambda word: word.key not in generic, named[first:]))
    for size in {len(core), 1} if core else ():
        text = name[core[0].start : core[size - 1].end]
        common = size == 1 and (len(text) < 4 or core[0].key in _listed("ordinary") | _listed("initials"))
        if not common and not any(is_region(place.label) for place in find_places(Line(text))):
            yield Spelling(client, text, short=True)
    if len(named) > 2 and named[1].key not in _listed("joiners") and first < 2:
        yield Spelling(client, name[named[0].start : named[1].end], short=True)


class ClientNames:
    def __init__(self, known: Iterable[Spelling]) -> None:
        self._phrases = Phrases((keys(spelling.text), spelling) for spelling in known)
        self._found: dict[str, tuple[Spelling, ...]] = {}

    def found_in(self, text: str) -> tuple[Spelling, ...]:
        """Each with `text` as it is written there."""
        if text not in self._found:
            self._found[text] = tuple(self._find(text))
        return self._found[text]

    def _find(self, text: str) -> Iterator[Spelling]:
        for start, end, spelling in self._phrases.find(keys(text)):
            line = words(text)
            written = text[line[start].start : line[end - 1].end]
            capitals = written.isupper() if spelling.text.isupper() and len(written) < 6 else written[0].isupper()
            in_an_address = text[line[start].start - 1 : line[start].start] in ("@", ".", "/") and len(written) > 5
            if not spelling.short or capitals or written == spelling.text or in_an_address:
                yield spelling._replace(text=written)


def _listed(label: str) -> frozenset[str]:
    return word_set("clients", label, "leaks")


def _telling(name: str) -> frozenset[str]:
    passed_over = _listed("joiners") | word_set("names", "legal_forms")
    return frozenset(key for key in keys(_IN_BRACKETS.sub(" ", name)) if key.isalnum() and key not in passed_over)


def _initials(name: str) -> str:
    passed_over = _listed("joiners") | word_set("names", "legal_forms")
    return "".join(key[0] for key in keys(name) if key.isalpha() and key not in passed_over).upper()
