"""What a form's words say: which field a label names, what a code claims, and how long an answer may be."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from workbench.documents.forms.wording import is_prompt, phrases
from workbench.language.sentences import sentences
from workbench.resources import reference
from workbench.response.forms.slots import Code, Holds, Meaning
from workbench.tender.brief.items import Limit, Unit, tightest
from workbench.tender.brief.limits import limits_in
from workbench.tender.prose.cues import Vocabulary, words_of
from workbench.tender.workbook_words import names_bidder

FIRM, AMENDMENTS = "firm", "amendments-acknowledged"
_LONGEST_LABEL = 6
_LONGEST_REQUEST = 20
_OFFERED = re.compile(r"[(\[]([^()\[\]]{3,80})[)\]]|\b(Y(?:es)? ?/ ?No?)\b", re.IGNORECASE)


@cache
def lists(table: str) -> Vocabulary:
    return Vocabulary(reference("forms")[table])


@lru_cache(maxsize=20_000)
def says(text: str) -> frozenset[str]:
    return frozenset(lists("words").names_in(words_of(text)))


def first_list(table: str, text: str) -> str:
    found = lists(table).names_in(words_of(text))
    return next((name for name in lists(table).names if name in found), "")


def field_of(label: str) -> str:
    """The field about the bidder that a label asks for, such as `firm` or `tax-id`; "" if none."""
    words = words_of(label[:300].partition("(")[0])
    if "?" in label or len(words) > _LONGEST_REQUEST or "third_party" in says(label):
        return ""
    if label.rstrip().endswith(":") and " ".join(words) in phrases("party"):
        return FIRM
    requested = is_prompt(label) or label.rstrip().endswith(":")
    for cue in sorted(lists("fields").find(words), key=lambda cue: cue.start - cue.end):
        if (cue.end == len(words) <= _LONGEST_LABEL) or (cue.name == FIRM and requested):
            return cue.name
    return ""


def facts_for(label: str) -> tuple[str, ...]:
    """The keys of the facts that would fill a field, the likeliest first."""
    own, field = words_of(label), field_of(label)
    if field == FIRM:
        return (FIRM,)
    if {"amendments", "acknowledges"} <= says(label):
        return (AMENDMENTS,)
    keys = ["-".join(own)] if 1 < len(own) <= _LONGEST_LABEL else []
    keys += [field, *(phrase.replace(" ", "-") for phrase in phrases(field, "fields"))] if field else []
    return tuple(dict.fromkeys(keys))


def directs(text: str) -> bool:
    """Whether words tell the bidder what to do, as no answer would."""
    words = words_of(text[:200])
    ordered = bool(words) and words[0] in phrases("orders")
    return ordered or (names_bidder(words[:3]) and bool({"must", "shall", "should"} & set(words[:5])))


def holding(text: str) -> Holds:
    """Whose words stand in a place for an answer."""
    if not text.strip():
        return Holds.NOTHING
    if "buyers_own" in says(text) and len(text.split()) <= 10:
        return Holds.BUYERS
    return Holds.PROMPT if is_prompt(text) else Holds.STRANGERS


def meaning_of(text: str) -> Meaning:
    named = first_list("meanings", text)
    opening = words_of(re.split(r"[,(:;.–—-]", text, maxsplit=1)[0])
    if named == Meaning.NOT_APPLICABLE and "available" in words_of(text):
        return Meaning.NOT_MET
    if len(opening) == 1 and opening[0] in phrases("no") and named != Meaning.NOT_APPLICABLE:
        return Meaning.NOT_MET
    if named == Meaning.MET and "not" in opening:
        return Meaning.NOT_MET
    return Meaning(named or Meaning.STATES)


def offered_in(heading: str) -> tuple[str, ...]:
    """The codes that a heading lists, as in "Compliant (Y/N)"."""
    for found in _OFFERED.finditer(heading):
        listing = re.sub(r"\bN/A\b", "N\0A", found[1] or found[2])
        values = [value.strip().replace("\0", "/") for value in re.split(r"/|,|\||\bor\b", listing) if value.strip()]
        if {Meaning.MET, Meaning.NOT_MET} <= set(_meanings(values, {}).values()):
            return tuple(values)
    return ()


def proposed_codes(dropdowns: Iterable[Sequence[str]], legend: dict[str, str], guidance: Sequence[str]) -> list[Code]:
    """`legend` has the words beside each value, and `guidance` whatever else the form says of filling it in."""
    demands = [
        f" {' '.join(words_of(text[start:end]))} "
        for text in guidance
        if "explanation" in says(text)
        for start, end in sentences(text)
        if _demands_explanation(text[start:end])
    ]
    codes: dict[str, Code] = {}
    for values in dropdowns:
        meanings = _meanings(values, legend)
        ranks = {Meaning.MET} < set(meanings.values())
        if not ranks or list(meanings.values()).count(Meaning.STATES) * 2 > len(values):
            # A list of options that happens to hold "Other" or "Standard" ranks nothing.
            meanings = {v: m if m is Meaning.NOT_APPLICABLE else Meaning.STATES for v, m in meanings.items()}
        for value, meaning in meanings.items():
            explained = _is_explained(value, legend.get(value, ""), demands)
            codes.setdefault(value, Code(value=value, meaning=meaning, explained=explained))
    return list(codes.values())


def always_explained(text: str) -> bool:
    """Whether some words demand an explanation of every answer."""
    for start, end in sentences(text) if "explanation" in says(text) else ():
        sentence, words = text[start:end], set(words_of(text[start:end]))
        firm = {"must", "shall", "required", "mandatory"} & words and not {"if", "where", "when", "any"} & words
        if firm and "every" in says(sentence) and _demands_explanation(sentence):
            return True
    return False


def limits_of(texts: Iterable[str]) -> tuple[Limit, ...]:
    """The tightest limit that these texts set in each unit."""
    return tightest(limit for text in texts for limit in limits_in(text) if limit.unit is not Unit.MEGABYTES)


def code_meaning(value: str, described: str) -> Meaning:
    """A letter or a number means what the form's key says of it."""
    meaning = meaning_of(value)
    return meaning_of(described.partition(". ")[0]) if meaning is Meaning.STATES and len(value) <= 4 else meaning


def _meanings(values: Sequence[str], legend: dict[str, str]) -> dict[str, Meaning]:
    """C is just a letter, except beside NC."""
    meanings = {value: code_meaning(value, legend.get(value, "")) for value in values}
    return meanings | ({"C": Meaning.MET} if "NC" in meanings and meanings.get("C") is Meaning.STATES else {})


def _demands_explanation(sentence: str) -> bool:
    return {"explanation", "required"} <= says(sentence) and "optional" not in says(sentence)


def _is_explained(value: str, described: str, demands: Sequence[str]) -> bool:
    if "explanation" in says(value) or any(_demands_explanation(described[s:e]) for s, e in sentences(described)):
        return True
    name = " ".join(words_of(value))
    if name in phrases("bare"):  # "no" is also just a word, so it counts only where it is set as a condition
        named = re.compile(rf" (?:if|for|where|when|answer|answered|answering|select|a) (?:\w+ ){{0,3}}{name} (?!more)")
        return any(map(named.search, demands))
    return len(name) > 1 and any(f" {name} " in demand for demand in demands)
