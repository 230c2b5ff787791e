"""Find a fact in free wording: a clause whose words nearly all belong to the fact's topic can be about little else."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from workbench.language.mentions import Mention, Subject, cue_stems, stems_of
from workbench.language.statements import Statement
from workbench.language.typed import ConditionKind, Value
from workbench.language.vocabulary import entries, stems, word_set

_MOST_UNKNOWN = 8  # stems of a sentence outside the topic, which leaves room for a date or a name
_OF_NAMES = ("manager", "hosting", "recovery")  # topics whose values are names
_NEAR_IN_DAYS = 400
_NEAR_IN_SIZE = {ConditionKind.MONEY: 1.5, ConditionKind.NUMBER: 3, ConditionKind.DURATION: 6}


class Field(NamedTuple):
    """A topic's words. A clause needs one of the `core`, and may use any that are `known`."""

    core: frozenset[str]
    known: frozenset[str]


@cache
def field_of(topic: str) -> Field:
    core, _, others = entries("fields", "facts").get(topic, "").partition(";")
    plain = cue_stems("plain").union(*map(stems, word_set("cues", "filler")))
    return Field(frozenset(stems(core)) - {","}, plain.union(stems(core), stems(others)))


def own_field(about: Subject) -> Field:
    """A fact that is only part of a topic has none: "training start" is not reworded as "we begin"."""
    return field_of(about.topic if about.is_whole_topic else "")


def may_reword(about: Subject, sentence: str) -> bool:
    """A quick test that nearly every sentence fails."""
    core, known = own_field(about)
    roots = stems_of(sentence)
    return not core.isdisjoint(roots) and sum(root.isalpha() for root in roots - known) <= _MOST_UNKNOWN


def rewordings(about: Subject, said: Statement) -> Iterator[Mention]:
    core, known = own_field(about)
    hits: dict[int, list[range]] = {}
    for place, root in enumerate(said.roots):
        if root in core and place not in said.taken:
            hits.setdefault(said.clause[place], []).append(range(place, place + 1))
    if about.is_person and not about.stems - core <= said.stems:  # in charge of the project, and not of just anything
        return
    for found in hits.values():
        mention = Mention(about, said, found, by_name=False, field=known)
        if _keeps_to_the_topic(mention):
            yield mention


def _keeps_to_the_topic(mention: Mention) -> bool:
    """Every two of the topic's words excuse one stranger, but not as the subject of the clause."""
    said = mention.said
    content = [place for place in mention.clause if said.terms[place]]
    named = {value.start for value in said.values if value.measure == "name" and mention.about.topic not in _OF_NAMES}
    outside = (place for place in content if said.roots[place] not in mention.field)
    strange = [place for place in outside if place in named or mention.is_strange(place)]
    topical = {said.roots[place] for place in content} & mention.field - cue_stems("plain")
    if not strange:
        return True
    verbs = (place for place in mention.clause if said.lower[place] in word_set("cues", "helping_verbs"))
    subject_ends = next(verbs, content[0] + 2)
    excused = max(len(topical) // 2, content[0] in mention.named)
    return strange[0] >= subject_ends and len(strange) <= excused


def is_near(value: Value, fact: Value) -> bool:
    """Without the fact's name, only a figure of much the same size is taken to be the fact's."""
    if value.measure == "date":
        return abs(value.low - fact.low) <= _NEAR_IN_DAYS
    small, large = sorted((value.low, fact.low))
    return value.kind not in _NEAR_IN_SIZE or large <= small * _NEAR_IN_SIZE[value.kind]
