"""Find the sentences that give one thing different values, whatever the thing is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from workbench.language.figures import Figure, figures_in, is_whole
from workbench.language.typed import CEILINGS, FLOORS, Bound, ConditionKind, Value, compatible, proves

_MOST_EXTRA = 2  # telling words that one sentence may have beyond the other's
_LONGEST_SUBJECT = 8
_MOST_COMPARED = 6  # values of one subject that each figure is set against, which keeps the work linear


class Placed(NamedTuple):
    at: int  # the position of its sentence
    figure: Figure


class Clash(NamedTuple):
    usual: Placed
    odd: Placed
    sure: bool  # nothing in either sentence suggests a narrower case


def clashes(texts: Sequence[str], answers: Sequence[object]) -> Iterator[Clash]:
    """`answers` says which answer each text is in. An answer that has both values means both."""
    placed = [
        Placed(at, figure)
        for at, text in enumerate(texts)
        for figure in figures_in(text)
        if figure.subject - figure.origin
    ]
    witnesses: dict[tuple[str, frozenset[str]], dict[object, Placed]] = {}
    held = set()
    for each in placed:
        known = witnesses.setdefault((each.figure.value.measure, each.figure.subject), {})
        if len(known) < _MOST_COMPARED:
            known.setdefault((_meaning(each.figure.value), each.figure.sense), each)
        held.add((answers[each.at], each.figure.subject, _meaning(each.figure.value)))

    def is_meant(one: Placed, other: Placed) -> bool:
        return (answers[one.at], other.figure.subject, _meaning(other.figure.value)) in held

    for odd in placed:
        measure, subject = odd.figure.value.measure, odd.figure.subject
        rivals = (one for wider in _wider(subject) for one in witnesses.get((measure, wider), {}).values())
        for usual in rivals:
            later = usual.figure.subject == subject and usual.at >= odd.at
            if not later and _differ(usual.figure, odd.figure) and not (is_meant(odd, usual) or is_meant(usual, odd)):
                yield Clash(usual, odd, _is_sure(usual.figure, odd.figure))


@lru_cache(maxsize=20_000)
def _wider(subject: frozenset[str]) -> list[frozenset[str]]:
    """The subject, and then the same with a word or two left out."""
    most = min(_MOST_EXTRA, len(subject) - 1) if len(subject) <= _LONGEST_SUBJECT else 0
    return [subject.difference(left) for size in range(most + 1) for left in combinations(sorted(subject), size)]


def _meaning(value: Value) -> tuple[object, ...]:
    return (
        value.measure,
        value.low,
        value.high,
        value.per,
        value.label,
        value.about if value.measure == "name" else None,
    )


def _differ(one: Figure, other: Figure) -> bool:
    if one.cases != other.cases or (one.sense and other.sense and one.sense != other.sense):
        return False
    ours, theirs = one.value, other.value
    if ours.measure == "name":
        return ours.about.isdisjoint(theirs.about)
    if ours.kind is ConditionKind.PLACE:
        return ours.label not in theirs.about and theirs.label not in ours.about
    if ours.kind is ConditionKind.HOURS:
        return Bound.ABOUT not in (ours.bound, theirs.bound) and not (proves(ours, theirs) or proves(theirs, ours))
    if ours.per != theirs.per or (ours.measure == "count" and not _count_alike(ours, theirs)):
        return False
    # Two ceilings, or two floors, are two promises. A figure inside the other's limit keeps it.
    if any(ours.bound in side and theirs.bound in side for side in (FLOORS, CEILINGS)) or (
        "deadline" in (one.sense, other.sense) and not (one.sense and other.sense)
    ):
        ours, theirs = replace(ours, bound=Bound.EXACT), replace(theirs, bound=Bound.EXACT)
    return not (compatible(ours, theirs) or compatible(theirs, ours))


def _count_alike(one: Value, other: Value) -> bool:
    return not (one.about and other.about and one.about.isdisjoint(other.about))


def _is_sure(wide: Figure, narrow: Figure) -> bool:
    extra = narrow.subject - wide.subject - narrow.origin
    if not all(each.firm and each.complete for each in (wide, narrow)) or extra & narrow.narrowing:
        return False
    if wide.aside != narrow.aside and ((wide.aside and narrow.aside) or is_whole(wide.subject)):
        return False
    # "The depot will have two vans" is no total, and one shared word says little.
    return not extra or (narrow.value.measure != "count" and len(wide.subject) > 1)
