"""Read which way a value points: "at least", "under", and "or better", which depends on what is measured."""

from dataclasses import replace
from itertools import takewhile

from workbench.language.numerals import read_number
from workbench.language.typed import AMOUNTS, Bound, ConditionKind, Value
from workbench.language.vocabulary import phrases, stem, stem_set, word_set
from workbench.language.words import Line

_LONGEST_BOUND = 5
_REACH = 12
_TURNED = {Bound.AT_LEAST: Bound.AT_MOST, Bound.OVER: Bound.UNDER, Bound.AT_MOST: Bound.AT_LEAST}


def bounded(line: Line, value: Value) -> Value:
    """The value with the words around it that give its direction."""
    found = _bound_after(line, value) or _bound_before(line, value)
    if found is None:
        return value
    better = not word_set("cues", "bettering").isdisjoint(line.lower[found.start : found.end])
    # "Every 90 days or less" shortens the gap, and so raises the frequency.
    sooner = found.kind is ConditionKind.FREQUENCY and found.end > value.end and found.bound is Bound.AT_MOST
    if (better and less_is_better(line, value)) or (sooner and line.lower[value.start] == "every"):
        return replace(found, bound=_TURNED.get(found.bound, found.bound))
    return found


def _bound_after(line: Line, value: Value) -> Value | None:
    after = phrases("bound_after").at(line.lower, value.end)
    if after and not read_number(line.words, line.lower, after[0]):
        return replace(value, end=after[0], bound=Bound(after[1]))
    return None


def _bound_before(line: Line, value: Value) -> Value | None:
    edge = value.start - (line.key(value.start - 1) == "the")
    for start in range(max(0, edge - _LONGEST_BOUND), edge):
        before = phrases("bound_before").at(line.lower, start)
        if before and before[0] == edge and line.free(start, edge):
            if value.kind is not ConditionKind.DATE and line.key(start) in ("after", "before"):
                return None  # "locks after 15 minutes" states the time itself
            named = value.kind in (ConditionKind.NAME, ConditionKind.STANDARD)
            if named and before[1] not in ("at_least", "at_most", "up_to"):
                return None
            if (line.key(start) == "over" and edge < value.start) or stem(line.key(start - 1)) == "add":
                return None
            return replace(value, start=start, bound=Bound(before[1]))
    return None


def less_is_better(line: Line, value: Value) -> bool:
    """Whether a smaller amount would please a buyer more: a wait or an error rate, but not a warranty or a capacity."""
    if value.kind not in AMOUNTS or value.kind is ConditionKind.FREQUENCY:
        return False
    before = _run(line.before(value.start, _REACH)[::-1])
    after = _run(line.lower[value.end : value.end + _REACH])
    if value.kind is ConditionKind.DURATION:
        return not _has("longer_is_better", [*before, *after]) or line.key(value.start - 1) == "last"
    # A count is of its own noun: "500 users without loss of speed" counts no losses.
    return _has("less_is_better", list(value.about) or [*before, *after[:2]])


def _run(keys: list[str]) -> list[str]:
    ends = word_set("cues", "clause_breaks") | {".", "without"}
    return list(takewhile(lambda key: key not in ends, keys))


def _has(label: str, keys: list[str]) -> bool:
    return not stem_set("cues", label).isdisjoint(map(stem, keys))
