"""Set the values of a clause against a fact's: which can be compared with it, and which agree with it."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from workbench.language.attribution import given, is_plain
from workbench.language.mentions import Mention, cue_places, cue_stems, fact_words
from workbench.language.names import is_region
from workbench.language.rewordings import is_near
from workbench.language.standards import load_standards
from workbench.language.statements import Statement, read
from workbench.language.typed import AMOUNTS, Bound, ConditionKind, Value, compatible, proves
from workbench.language.vocabulary import section, stem, terms
from workbench.language.words import Phrases, keys

_UNIT_IN_NAME = re.compile(r"(?:\(|\b(?=(?:days|weeks|months|years)$))([^()]{1,20})\)?$")
_NAMES = (ConditionKind.NAME, ConditionKind.PLACE)
_PERIODS = {"annual": "year", "yearly": "year", "monthly": "month", "weekly": "week"}
_NEGATIVE_CHOICES = ("not", "excluding", "excludes", "excluded", "out", "outside")  # the denial is the choice
_FAR_APART = 5


@lru_cache(maxsize=1024)
def readings(fact: str, value: str) -> list[Statement]:
    """The fact's value, read as the end of a sentence so that its first capital counts as a name."""
    unit = _UNIT_IN_NAME.search(fact)  # "Warranty (months)" and "Training days" are bare numbers
    period = next((f"per {period}" for word, period in _PERIODS.items() if word in keys(fact)), "")
    if keys(value) == ("24", "hours") and keys(fact)[-1:] in (("hours",), ("cover",)):
        period = "a day"
    endings = [unit[1], ""] if unit and value[-1:].isdecimal() else [period]  # "ten days" or "ten training days"
    return [read(f"is {value} {ending}", load_standards()) for ending in endings]


def stated_for(mention: Mention, agreed: Statement) -> list[tuple[str, bool]]:
    """What the clause gives for the fact, and whether each thing agrees with it."""
    said = mention.said
    differing = [(words, False) for words in other_choices(mention, agreed)]
    wanted = main_values(agreed)
    if not wanted or (takes_a_choice(agreed) and wanted[0].kind in _NAMES):
        return differing
    stated = [value for value in said.values if value.start in mention.clause]
    found = []
    for fact in wanted:
        peers = [value for value in wanted if value.measure == fact.measure]
        values = given(mention, [value for value in stated if comparable(value, fact, mention)])
        verdicts = [(value, any(agrees_with(value, peer, mention) for peer in peers)) for value in values]
        if verdicts:
            value, agrees = max(verdicts, key=lambda verdict: verdict[1])  # one that agrees clears the clause
            if differing and fact.kind is ConditionKind.MONEY:
                return differing if agrees and value.bound is Bound.EXACT else []  # another basis, another figure
            denial = said.denied(value.start)
            found.append((f"'{denial}' of {said.say(value)}" if denial else said.say(value), agrees))
    return found


def main_values(agreed: Statement) -> list[Value]:
    """In "£2m incl. VAT" or "30 days from Invoice", only the first amount is the fact."""
    amounts = [value for value in agreed.values if value.measure not in ("name", "place")]
    if amounts:
        return [value for value in amounts if value.kind is amounts[0].kind]
    places = [value for value in agreed.values if value.kind is ConditionKind.PLACE]
    inner = [place for place in places if not any(place.label in other.about - {other.label} for other in places)]
    return inner or agreed.values


def values_of(fact: str, value: str) -> list[Value]:
    """The main values of every reading of a fact."""
    return [main for reading in readings(fact, value) for main in main_values(reading)]


def comparable(value: Value, fact: Value, mention: Mention) -> bool:
    if {value.measure, fact.measure} <= {"name", "place"}:
        return _same_sort_of_name(value, fact, mention)
    if (value.measure, fact.measure) == ("time of day", "hours of the day"):
        return mention.said.roots[value.start - 2] in ("open", "close", "shut", "stop", "end", "finish")
    if value.measure != fact.measure or (mention.field and not is_near(value, fact)):
        return False
    if value.measure == "time" and "day" in mention.about.stems and value.unit < fact.unit:
        return False  # an hour's session is not a number of training days
    if value.standard and fact.standard:
        return value.standard.name == fact.standard.name
    if value.measure == "count" and not _counts_the_fact(value, fact, mention):
        return False
    if value.kind is ConditionKind.MONEY and mention.about.topic == "price" and bool(value.per) != bool(fact.per):
        return False
    # Far from the fact's size, a figure is about something else, unless the clause leaves no doubt.
    small, large = sorted((value.low * (fact.per / value.per if fact.per and value.per else 1), fact.low))
    sized = value.kind not in (ConditionKind.HOURS, ConditionKind.DATE, ConditionKind.FREQUENCY)
    wide = _FAR_APART * (_FAR_APART if mention.about.topic in fact_words("wide") else 1 + mention.by_name)
    return not sized or large <= small * wide or is_plain(mention, value)


def _same_sort_of_name(value: Value, fact: Value, mention: Mention) -> bool:
    said = mention.said
    if mention.about.is_person:
        return value.measure == "name"
    if value.measure == "place" or fact.measure == "name":
        return True
    last = said.words[value.end - 1].text
    numbered = said.key(value.end)[:1].isdecimal()  # "Part 160"
    return last.istitle() and len(last) > 2 and not numbered and said.key(value.start - 1) in fact_words("placing")


def _counts_the_fact(value: Value, fact: Value, mention: Mention) -> bool:
    said, about = mention.said, mention.about
    nouns = {*about.stems, *terms(sorted(about.stems)), *fact.about, "strong"}
    if about.topic == "team":
        nouns |= cue_stems("people")
    after = said.lower[value.end : value.end + len(value.about) + 5]
    if after[:2] == ["of", "the"] or ("of" in after and "team" in after):  # three members of the team
        return False
    return not value.about or not nouns.isdisjoint(value.about) or said.key(value.start - 1) == "of"


def agrees_with(value: Value, fact: Value, mention: Mention) -> bool:
    said = mention.said
    if _is_demanded(value, said) and _meets(fact, value, mention.about.topic):
        return True
    if value.measure == "time of day" and fact.kind is ConditionKind.HOURS:
        return value.low in (fact.low, fact.high)
    if value.kind is ConditionKind.HOURS:
        return _hours_agree(value, fact, said)
    if value.standard and fact.standard:
        return said.standards.proves(fact.standard, value.standard)
    outside = said.is_outside(value.start)
    same = _same_name(value, fact) if value.kind in _NAMES else compatible(_as_promised(value, said), fact)
    if said.denied(value.start) and value.kind is ConditionKind.DATE and value.bound is Bound.UNDER:
        return compatible(replace(value, bound=Bound.AT_LEAST), fact)  # will not start before June
    if bool(said.denied(value.start)) != outside:
        # "Not in the UK" contradicts "UK". A denied amount is a limit or an aside, and proves nothing.
        return not (value.kind in _NAMES and same and (value.kind is ConditionKind.NAME or value.label in fact.about))
    return same


def _is_demanded(value: Value, said: Statement) -> bool:
    """Whether these are the buyer's words, quoted or with their "must", and so a bar that a better fact clears."""
    before = said.lower[: value.start]
    quoted = before.count("“") > before.count("”") or before.count('"') % 2 == 1
    return quoted or any(cue.start in said.extent(said.clause, value.start) for cue in cue_places("demanding", said))


def _meets(fact: Value, demand: Value, topic: str) -> bool:
    if demand.kind is ConditionKind.HOURS:
        return proves(fact, demand)
    if demand.kind not in AMOUNTS or demand.bound is not Bound.EXACT:
        return demand.kind in AMOUNTS and compatible(demand, fact)
    if demand.kind is ConditionKind.FREQUENCY or topic in fact_words("more_is_better"):
        return compatible(replace(demand, bound=Bound.AT_LEAST), fact)
    return topic in fact_words("deadlines") and compatible(replace(demand, bound=Bound.AT_MOST), fact)


def _as_promised(value: Value, said: Statement) -> Value:
    """ "We respond within 4 hours" promises four hours, where "well within 4 hours" only compares."""
    within = said.lower[value.start] in ("within", "inside") and value.kind is ConditionKind.DURATION
    compares = said.key(value.start + 1) == "the" or said.key(value.start - 1) in fact_words("comparing")
    capped = said.lower[value.start] in ("capped", "cap", "limited")
    return replace(value, bound=Bound.EXACT) if capped or (within and not compares) else value


def _same_name(value: Value, fact: Value) -> bool:
    if value.measure == fact.measure == "place":
        return value.label in fact.about or fact.label in value.about
    if "place" in (value.measure, fact.measure):
        return is_region(value.label or fact.label)  # a town that the table lacks may lie inside it
    ours, theirs = ({root for root in map(_given_name, name.about) if len(root) > 1} for name in (fact, value))
    return ours <= theirs or theirs <= ours or len(ours & theirs) > 1


@lru_cache(maxsize=4096)
def _given_name(root: str) -> str:
    """Bob is Robert."""
    names = section("short_names", "facts").items()
    return next((stem(name) for name, short in names if root in map(stem, short)), root)


def _hours_agree(value: Value, fact: Value, said: Statement) -> bool:
    if said.denied(value.start) and "outside" not in said.lower:
        always = (value.low, value.high) in ((0, 24), (0, 6))  # every hour or every day, however it is worded
        return (
            value.high < fact.low
            or fact.high < value.low
            or ((said.lower[value.start] == "24" or always) and not proves(fact, value))
        )
    if Bound.ABOUT in (value.bound, fact.bound) and max(value.high - value.low, fact.high - fact.low) < 14:
        return True
    if not proves(fact, value):
        return False
    brief = 1 if value.measure == "days of the week" else 3
    part_of_the_week = value.high - value.low <= brief and "only" not in said.lower
    outside = "outside" in said.lower and not said.denied(value.start)
    return proves(value, fact) or part_of_the_week or outside or bool(cue_places("inclusive", said))


def takes_a_choice(agreed: Statement) -> bool:
    return bool(_choices(agreed, range(len(agreed.words))))


def other_choices(mention: Mention, agreed: Statement) -> list[str]:
    """The clause's words for each alternative that is not the fact's, such as "including VAT"."""
    ours, theirs = _choices(agreed, range(len(agreed.words))), _choices(mention.said, mention.clause)
    return [theirs[group][1] for group in ours if group in theirs and ours[group][0] != theirs[group][0]]


@cache
def _choice_phrases() -> Phrases[tuple[str, int]]:
    groups = section("choices", "facts").items()
    return Phrases(
        (keys(spelling), (group, number))
        for group, choices in groups
        for number, choice in enumerate(choices)
        for spelling in choice.split("=")
    )


def _choices(text: Statement, places: range) -> dict[str, tuple[int, str]]:
    """Which of each set of alternatives these words take, where they take just one."""
    found: dict[str, dict[int, str]] = {}
    for start, end, (group, number) in _choice_phrases().find(text.lower):
        if start in places and (text.lower[start] in _NEGATIVE_CHOICES or not text.denied(start)):
            found.setdefault(group, {})[number] = text.quote(start, end)
    return {group: next(iter(taken.items())) for group, taken in found.items() if len(taken) == 1}
