"""Finding the people that a sentence names."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from workbench.language.names import find_places
from workbench.language.vocabulary import phrases, section, table, word_set
from workbench.language.words import Line
from workbench.library.terms import is_ordinary

_TOKEN = re.compile(r"[^\W\d_]+(?:[-'’](?!s\b)[^\W\d_]+){0,3}|[,:(]|[.;!?]")
_LONGEST = 4  # words in a name


@lru_cache(maxsize=50_000)
def people_in(sentence: str) -> tuple[str, ...]:
    """Each name without its title. Capitals make a person only with a title, a known given name or a person's part."""
    tokens = _TOKEN.findall(re.sub(r"\b([A-Z]|Mrs?|Ms|Dr|Prof)\.", r"\1", sentence))
    lower = [token.lower() for token in tokens]
    found = []
    for start, end in _runs(tokens, lower):
        titled = start > 0 and lower[start - 1] in _listed("honorifics")
        name = lower[start:end]
        if not 1 - titled < len(name) <= _LONGEST:
            continue
        given, things = titled or name[0] in _listed("given_names"), _listed("things").intersection(name)
        if things:
            is_one = given and things <= _listed("surnames") and (titled or _plays_a_part(lower, start, end))
        else:
            is_one = given or _plays_a_part(lower, start, end) or _could_be_nothing_else(tokens, lower, start, end)
        if is_one:
            found.append(" ".join(tokens[start:end]))
    return tuple(dict.fromkeys(found))


def _listed(label: str) -> frozenset[str]:
    return word_set("people", label, "claims")


def is_unknown_word(word: str) -> bool:
    return not (is_ordinary(word) or word in _tender_words())


@cache
def _tender_words() -> frozenset[str]:
    """The words that the register's classifier knows, which stand in for a dictionary."""
    return frozenset(
        word for row in table("row_weights") for word in re.findall(r"[a-z]{3,}", next(iter(row.values())))
    )


def _runs(tokens: list[str], lower: list[str]) -> Iterator[tuple[int, int]]:
    """Capitalised words in a row. A role or a title ends a run, and so does the word that only opens the sentence."""
    apart = _listed("roles") | _listed("honorifics") | word_set("cues", "filler")

    def is_name(at: int) -> bool:
        token = tokens[at] if at < len(tokens) else ""
        return token[:1].isupper() and (len(token) == 1 or not token.isupper()) and lower[at] not in apart

    at = 0
    while at < len(tokens):
        end = at
        while is_name(end) or (end > at and end < len(tokens) and tokens[end] in _listed("particles")):
            end += 1
        while end > at and tokens[end - 1] in _listed("particles"):
            end -= 1
        is_a_role = end < len(tokens) and lower[end] in _listed("roles") and tokens[end][0].isupper()
        if end > at and not is_a_role:
            opener = (
                at == 0 and end > 2 and lower[1] in _listed("given_names") and lower[0] not in _listed("given_names")
            )
            yield at + opener, end
        at = max(end, at + 1)


def _plays_a_part(lower: list[str], start: int, end: int) -> bool:
    if start and lower[start - 1] in ("the", "a", "an", "our", "your", "in", "at", "on"):
        return False
    before, after = " ".join(["", *lower[max(0, start - 4) : start]]), " ".join([*lower[end : end + 5], ""])
    cues, roles = section("people", "claims"), _listed("roles")
    links = {",", ":", "(", "will", "be", "is"}
    role_before = next((key for key in reversed(lower[max(0, start - 4) : start]) if key not in links), "") in roles
    role_after = lower[end : end + 1] in ([","], ["("], ["as"], ["is"]) and not roles.isdisjoint(lower[end : end + 6])
    return (
        role_before
        or role_after
        or any(before.endswith(f" {cue}") for cue in cues["before"])
        or any(after.removeprefix(", ").startswith(f"{cue} ") for cue in cues["after"])
        or not _listed("pronouns").isdisjoint(lower[end:])
    )


def _could_be_nothing_else(tokens: list[str], lower: list[str], start: int, end: int) -> bool:
    """Two words that are no ordinary word, product or place, where a person could stand."""
    name, before = lower[start:end], lower[max(0, start - 4) : start]
    stands = (
        before[-1] in _listed("loosely_before") if before else "".join(lower[end : end + 1]) in _listed("loosely_after")
    )
    if len(name) != 2 or not stands or not _listed("supplies").isdisjoint(before):
        return False
    if not before and lower[end + 1 : end + 2] == ["be"] and "".join(lower[end + 2 : end + 3]).endswith("ed"):
        return False  # it is things that are reported, hosted and approved
    is_known = not all(map(is_unknown_word, name)) or any(phrases("names", "products").find(name))
    return not (is_known or any(find_places(Line(" ".join(tokens[start:end])))))
