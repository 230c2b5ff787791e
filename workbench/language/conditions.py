"""Check each condition that a buyer's requirement states against a passage."""

from collections.abc import Collection
from dataclasses import replace

from workbench.language.comparison import MOST_VALUES, Outcome, compare
from workbench.language.demands import demands
from workbench.language.quantities import YEAR_SECONDS
from workbench.language.reasons import asked_for
from workbench.language.stance import stance_faults
from workbench.language.standards import Standards, load_standards
from workbench.language.statements import Statement, read
from workbench.language.typed import AMOUNTS, Bound, ConditionKind, Value
from workbench.values import Frozen

_GAPS = ("rpo", "frequenc", "interval")  # durations that a frequency answers: daily backups lose up to a day
_INTERVALS = ("interval", "cycl", "last")  # a duration beside one of these is a frequency: "at intervals of six months"


class Condition(Frozen):
    kind: ConditionKind
    wanted: str
    found: str
    met: bool
    reason: str


def check_conditions(
    requirement: str, passage: str, *, firm: str = "", standards: Standards | None = None, ignore: Collection[str] = ()
) -> list[Condition]:
    """Each condition of the requirement, met or not. `ignore` holds the names of the buyer and its systems."""
    table = standards or load_standards()
    asker, answer = read(requirement, table), read(passage, table)
    if len(asker.values) > MOST_VALUES:
        reason = f"has over {MOST_VALUES} names and figures, too many to compare; split the row"
        return [Condition(kind=ConditionKind.SCOPE, wanted="all of a long list", found="", met=False, reason=reason)]
    conditions: dict[str, Condition] = {}
    for choices in demands(asker, frozenset({firm, *ignore})):
        outcomes = [_answer(wanted, asker, answer, firm) for wanted in choices]
        kind, found, fault, _ = min(outcomes, key=lambda o: (bool(o.fault), not o.fits, o.found is None))
        wanted, said = " or ".join(dict.fromkeys(map(asker.say, choices))), answer.say(found) if found else ""
        reason = f"asks for {asked_for(choices, asker)}; the passage {fault or f'says {said}'}"
        if wanted not in conditions or (fault and conditions[wanted].met):  # "24x7" is both hours and days
            conditions[wanted] = Condition(kind=kind, wanted=wanted, found=said, met=not fault, reason=reason)
    stances = [
        Condition(kind=kind, wanted=wanted, found=said, met=False, reason=f"asks for {wanted}; the passage {fault}")
        for kind, wanted, said, fault in stance_faults(asker, answer, firm)
        if all(condition.kind is not kind for condition in conditions.values())
    ]
    return [*conditions.values(), *stances]


def _answer(wanted: Value, asker: Statement, passage: Statement, firm: str) -> Outcome:
    outcome = compare(wanted, asker, passage, firm)
    if outcome.found is None and wanted.measure == "time" and not asker.vocabulary.isdisjoint(_GAPS):
        rate = replace(wanted, measure="frequency", bound=Bound.AT_LEAST, low=YEAR_SECONDS / (wanted.high or 1))
        return compare(rate, asker, passage, firm)._replace(kind=wanted.kind)
    if outcome.found is None and wanted.measure == "frequency" and not passage.vocabulary.isdisjoint(_INTERVALS):
        gap = replace(wanted, measure="time", bound=Bound.AT_MOST, high=YEAR_SECONDS / (wanted.low or 1))
        return compare(replace(gap, low=gap.high), asker, passage, firm)._replace(kind=wanted.kind)
    if outcome.found and wanted.kind in AMOUNTS and asker.context(wanted).keys().isdisjoint(passage.vocabulary):
        return outcome._replace(fault=f"gives {passage.say(outcome.found)} for something else")
    return outcome
