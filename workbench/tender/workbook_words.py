"""Tell what a workbook's cell is from its words: a heading, an id, or something asked of the bidder."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from workbench.language.vocabulary import entries
from workbench.tender.prose.cues import Vocabulary, word_class, words_of

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ID = re.compile(r"(?:[A-Za-z]{1,12} )?[(#]?[\w./&-]*\d[\w./()-]*|\(?(?:[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)]?")
_QUALIFIERS = {"of", "to", "for", "on", "if", "by", "with", "against", "from", "in", "per"}
_LONGEST_ID = 24
_HEADING_WORDS = 9


class Role(StrEnum):
    """What a column holds. The words for each are in the reference data."""

    REQUIREMENT = "requirement"
    DESCRIPTION = "description"
    TITLE = "title"
    ID = "id"
    PRIORITY = "priority"
    WEIGHT = "weight"
    SECTION = "section"
    ANSWER = "answer"
    COMMENT = "comment"
    ASIDE = "aside"
    PRICE = "price"
    LOOKUP = "lookup"
    MARKING = "marking"
    UNKNOWN = "unknown"


@cache
def word_lists(table: str) -> Vocabulary:
    return Vocabulary(entries(table, "columns"))


@lru_cache(maxsize=50_000)
def cues_in(table: str, text: str) -> frozenset[str]:
    return frozenset(word_lists(table).names_in(words_of(text)))


def whole_cues(table: str, text: str) -> set[str]:
    """The lists that hold the whole of `text` as one phrase."""
    return word_lists(table).names_of_whole(words_of(text[:200]))


def heading_words(text: str) -> list[str]:
    """A heading without the guidance that follows it in brackets or on later lines. A sentence has none."""
    bare = _ASIDE.sub(" ", text).strip() or text
    if len(bare.split()) > _HEADING_WORDS:
        bare = re.split(r"\n| - |:", bare, maxsplit=1)[0]
    words = words_of(bare.replace("#", " number "))
    return words if len(words) <= _HEADING_WORDS else []


def role_of(heading: str) -> Role:
    """The last noun before any qualifier decides: "Requirement ID", "Response to requirement"."""
    words = heading_words(heading)
    cut = next((at for at, word in enumerate(words) if at and word in _QUALIFIERS), len(words))
    cues = sorted(word_lists("headings").find(words), key=lambda cue: (cue.start < cut, cue.end, -cue.start))
    if not cues:
        return Role.ANSWER if Role.ANSWER in cues_in("headings", heading) else Role.UNKNOWN
    *others, head = (Role(cue.name) for cue in cues)
    if head in (Role.DESCRIPTION, Role.TITLE, Role.ID):
        # These say little by themselves: "Response code", "Background title", "Question text".
        telling = (Role.ANSWER, Role.COMMENT, Role.ASIDE, Role.PRICE, Role.SECTION)
        head = next((role for role in others if role in telling and (role, head) != (Role.SECTION, Role.ID)), head)
    if words[-1] == "required" and Role.REQUIREMENT in others:
        return Role.REQUIREMENT
    if head is Role.REQUIREMENT and Role.ANSWER in others and (heading.endswith("?") or words[0].startswith("meet")):
        return Role.ANSWER
    return Role.REQUIREMENT if head is Role.DESCRIPTION and Role.REQUIREMENT in others else head


def sheet_kinds(name: str) -> frozenset[str]:
    """What a sheet's name suggests that it is. "Key requirements" is no key, and "Cost control" no price form."""
    kinds = cues_in("sheets", name)
    of_requirements = role_of(name) is Role.REQUIREMENT and not name.lower().startswith(("instruction", "guid"))
    return kinds & {"marking"} if of_requirements else kinds


def is_id(text: str) -> bool:
    return len(text) <= _LONGEST_ID and bool(_ID.fullmatch(text))


def asks(text: str) -> bool:
    """Whether the text reads as a duty, a question or an order."""
    words = words_of(text[:200])
    if len(words) < 3:
        return False
    return "?" in text or bool(cues_in("wording", text) & {"must", "will", "should"}) or is_verb(words[0])


def is_verb(word: str) -> bool:
    verbs = word_class("asking", "doing")
    return word in verbs or word.removesuffix("s") in verbs


def names_bidder(words: list[str]) -> bool:
    return any(word == "you" or word.removesuffix("s") in word_class("bidder") for word in words)
