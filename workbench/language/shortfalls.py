"""Hold a named value against the bar that a buyer's sentence sets for the same thing, whatever the thing is."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from workbench.language.demands import directed
from workbench.language.fact_values import values_of
from workbench.language.figures import STEPS, Figure, figures_in, is_bounded, numbers_in, root, roots_of, telling
from workbench.language.standards import NamedStandard, load_standards
from workbench.language.statements import Statement, read
from workbench.language.typed import AMOUNTS, FLOORS, Bound, ConditionKind, Value, proves, same_currency
from workbench.language.vocabulary import stem

_EXTRA_FOR_EACH = 2  # telling words that a row may have beyond the name, for each word that they share


class Shortfall(NamedTuple):
    reason: str
    sure: bool  # the row is plainly about the fact, and plainly sets a bar


@lru_cache(maxsize=1024)
def name_roots(label: str, value: str) -> frozenset[str]:
    """The telling words of a fact's name. A row with none of them does not speak of it."""
    name = read(label.partition("(")[0] or label, load_standards())
    values = values_of(label, value)
    counted = (word for ours in values if ours.measure == "count" for word in ours.about)
    if any(ours.standard for ours in values):
        return frozenset(term for term in roots_of(value) if term.isalpha())
    return telling((*map(root, name.terms), *numbers_in(name).values())) or telling(map(root, counted))


def shortfall(label: str, value: str, demand: str) -> Shortfall | None:
    name, ours = name_roots(label, value), values_of(label, value)
    if ours and ours[0].standard:
        return _below_the_standard(label, value, ours[0].standard, demand)
    if ours and ours[0].kind is ConditionKind.DURATION:
        name = name - {stem("complete")} or name
    bars = [bar for bar in figures_in(demand) if _speaks_of(name, bar) and any(_alike(v, bar.value) for v in ours)]
    if not bars:
        return None
    said = read(demand, load_standards())
    if any(_meets(v, bar, said) for bar in bars for v in ours if _alike(v, bar.value)):
        return None
    unit = frozenset(root(word) for v in ours if v.measure == "count" for word in v.about)
    sure = [bar for bar in bars if _is_sure(name | (unit & bar.subject), bar)]
    return Shortfall(f"{label} is {value}; the sentence says {(sure or bars)[0].words}", bool(sure))


def _below_the_standard(label: str, value: str, ours: NamedStandard, demand: str) -> Shortfall | None:
    """A standard names its own subject, so the fact's name does not matter."""
    table = load_standards()
    said = read(demand, table)
    asked = [(v.start, v.standard) for v in said.values if v.standard and v.standard.name == ours.name]
    if not asked or any(table.proves(ours, wanted) or said.denied(place) for place, wanted in asked):
        return None
    place, wanted = asked[0]
    unsaid = (wanted.version and not ours.version) or (wanted.level and not ours.level)
    return Shortfall(f"{label} is {value}; the sentence says {wanted}", not (unsaid or said.cue(place, "examples")))


def _speaks_of(name: frozenset[str], bar: Figure) -> bool:
    """The row has the whole name. Or it has no other subject, and the name adds a word."""
    shared, missing = name & bar.subject, name - bar.subject
    incidental = bar.origin if bar.value.kind is ConditionKind.DURATION else frozenset()
    if shared <= incidental or any(" " in term for term in missing) or any(" " in term for term in bar.cases - name):
        return False  # "priority 2" is another case
    return not missing or (len(missing) == 1 and (bar.subject <= name or len(shared) > 1))


def _is_sure(name: frozenset[str], bar: Figure) -> bool:
    shared, extra = name & bar.subject, bar.subject - name - bar.origin
    if (
        not bar.firm
        or (shared <= bar.origin and extra)
        or (extra and not name <= bar.subject)
        or len(extra) > _EXTRA_FOR_EACH * len(shared)
    ):
        return False
    qualified = (
        not bar.complete or extra & bar.cases or any(word in extra and noun in name for word, noun in bar.modifiers)
    )
    return len(shared) > 1 or (not qualified and len(extra & bar.narrowing) <= is_bounded(bar.value))


def _alike(ours: Value, bar: Value) -> bool:
    if ours.measure != bar.measure or ours.measure == "name" or (ours.per and not bar.per and bar.measure != "money"):
        return False
    if ours.measure == "count":
        anyone = ours.about == roots_of("people")  # the fact's name says who they are
        return anyone or not (ours.about and bar.about) or not ours.about.isdisjoint(bar.about)
    return ours.kind is not ConditionKind.MONEY or same_currency(ours, bar)


def _meets(ours: Value, bar: Figure, said: Statement) -> bool:
    wanted = bar.value
    if wanted.kind is ConditionKind.PLACE:  # any of the row's places may be the allowed one, or lie inside ours
        places = (other for other in said.values if other.kind is ConditionKind.PLACE)
        return any(place.label in ours.about or ours.label in place.about for place in places)
    if wanted.kind is ConditionKind.DATE or wanted.measure in STEPS:
        wanted = wanted if wanted.bound in FLOORS else replace(wanted, bound=Bound.AT_MOST)
    elif bar.sense in ("length", "before") and wanted.bound is Bound.EXACT:
        wanted = replace(wanted, bound=Bound.AT_LEAST)
    elif wanted.kind in AMOUNTS:
        wanted = directed(wanted, said)
    return proves(replace(ours, bound=Bound.EXACT), wanted)
