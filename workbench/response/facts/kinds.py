"""The kinds of fact: telling one from a name and a value, and whether a value fits it."""

from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from workbench.errors import BadInput
from workbench.phrases import bare_words

if TYPE_CHECKING:
    from workbench.language.statements import Statement
    from workbench.language.words import Phrases

VOCABULARY = "fact_register"
STEPS = frozenset({"month", "week", "day", "year", "sprint"})  # "month 4", counted from the contract's start
_LONGEST_NAME = 8  # words


class FactKind(StrEnum):
    DATE = "date"
    REGION = "region"
    HOURS = "hours"
    TEAM_SIZE = "team_size"
    PERSON = "person"
    PRICE_BASIS = "price_basis"
    VALIDITY = "validity"
    MONEY = "money"
    SERVICE_LEVEL = "service_level"
    ASSUMPTION = "assumption"
    EXCLUSION = "exclusion"
    CLIENT_DEPENDENCY = "client_dependency"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "dependency on the client" if self is FactKind.CLIENT_DEPENDENCY else self.replace("_", " ")

    @property
    def is_statement(self) -> bool:
        """Its value is a sentence, where the others are a figure or a name."""
        return self in (FactKind.ASSUMPTION, FactKind.EXCLUSION, FactKind.CLIENT_DEPENDENCY)


_NEEDS = {
    FactKind.DATE: "a date that exists, such as 1 June 2027, month 4 or 6 weeks after award",
    FactKind.REGION: "a place, such as United Kingdom or eu-west-2",
    FactKind.HOURS: "hours, such as 08:00 to 18:00, business hours or 24/7",
    FactKind.TEAM_SIZE: "a number of people, such as 7 people or 4.5 FTE",
    FactKind.PERSON: "a person's name, such as Robin Vale",
    FactKind.PRICE_BASIS: "a way of charging, such as fixed price or time and materials",
    FactKind.VALIDITY: "a period or a last day, such as 90 days or 30 June 2027",
    FactKind.MONEY: "an amount with its currency, such as £120,000",
    FactKind.SERVICE_LEVEL: "a share of up to 100% or a time, such as 99.9% or 4 hours",
}


def kind_named(name: str) -> FactKind:
    wanted = bare_words(name)
    for kind in FactKind:
        if wanted in (kind.label, kind.replace("_", " ")):
            return kind
    raise BadInput(f"'{name}' is no kind of fact. The kinds are: {', '.join(FactKind)}.")


def infer_kind(label: str, value: str) -> FactKind:
    """The kind that the name suggests and the value fits or, failing that, one that the value alone shows."""
    named, said = _kinds_in(label, "kinds"), reading(value)
    if fitting := next((kind for kind in named if fits(kind, value)), None):
        return fitting
    if FactKind.ASSUMPTION in _kinds_in(value, "values"):
        return FactKind.ASSUMPTION
    if _has_no_such_day(said):
        return FactKind.DATE  # so that it is refused, and not kept as mere words
    first = said.values[0].measure if said.values and said.values[0].start == 1 else ""
    shown = {"date": FactKind.DATE, "money": FactKind.MONEY, "hours of the day": FactKind.HOURS}
    return shown.get(first, FactKind.OTHER)


def require_fit(kind: FactKind, label: str, value: str) -> None:
    if not fits(kind, value):
        raise BadInput(
            f"“{value}” cannot be the value of {label}, which needs {_NEEDS[kind]}.\n"
            "Correct the value, or give the fact the kind “other”."
        )


def fits(kind: FactKind, value: str) -> bool:
    if kind not in _NEEDS:
        return True
    said = reading(value)
    measures = {stated.measure for stated in said.values}
    match kind:
        case FactKind.DATE:
            dated = not measures.isdisjoint({"date", "time", *STEPS}) or kind in _kinds_in(value, "values")
            return dated and not _has_no_such_day(said)
        case FactKind.REGION | FactKind.PERSON:
            allowed = {"name", "place", "standard"} | ({"count"} if kind is FactKind.REGION else set())
            short = kind is FactKind.REGION or len(value.split()) <= _LONGEST_NAME
            return any(map(str.isalpha, value)) and ("place" in measures or measures <= allowed) and short
        case FactKind.HOURS:
            all_day = said.lower[1:] == ["24", "hours"]
            return all_day or not measures.isdisjoint({"hours of the day", "days of the week"})
        case FactKind.TEAM_SIZE:
            return not value.startswith("-") and any(v.measure == "count" and v.high > 0 for v in said.values)
        case FactKind.PRICE_BASIS:
            return kind in _kinds_in(value, "values")
        case FactKind.VALIDITY:
            return not measures.isdisjoint({"date", "time"}) and not _has_no_such_day(said)
        case FactKind.MONEY:
            return "money" in measures
        case _:
            shares = [stated.high for stated in said.values if stated.measure == "percent"]
            return max(shares) <= 100 if shares else any(v.kind in ("duration", "frequency") for v in said.values)


def reading(value: str) -> "Statement":
    """A value read as the end of a sentence, so that its first capital counts as a name."""
    from workbench.language.standards import load_standards
    from workbench.language.statements import read

    return read(f"is {value}", load_standards())


def _has_no_such_day(said: "Statement") -> bool:
    """Of "31 February 2027" the reader makes a number and a month."""
    months = {stated.start for stated in said.values if stated.measure == "date" and stated.high > stated.low}
    return any(stated.measure == "count" and stated.end in months for stated in said.values)


def _kinds_in(text: str, table: str) -> list[FactKind]:
    from workbench.language.vocabulary import section, stems

    found = {kind for _, _, kind in _cues(table).find(list(stems(text)))}
    return [FactKind(kind) for kind in section(table, VOCABULARY) if kind in found]


@cache
def _cues(table: str) -> "Phrases[str]":
    from workbench.language.vocabulary import section, stems
    from workbench.language.words import Phrases

    return Phrases((stems(cue), kind) for kind, cues in section(table, VOCABULARY).items() for cue in cues)


def same_value(one: str, other: str) -> bool:
    """Whether two spellings give one value, as "8" and "eight people" do."""
    from workbench.language.typed import compatible

    ours, theirs = ([v for v in reading(text).values if v.measure not in ("name", "place")] for text in (one, other))
    if not ours or not theirs:
        return one.casefold() == other.casefold()
    return ours[0].measure == theirs[0].measure and compatible(ours[0], theirs[0])
