"""Whether a fact meets what the buyer demands, and the little else that the checks on facts read."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from workbench.language.facts import rules_and_rivals
from workbench.language.figures import roots_of
from workbench.language.judgement import Judgement
from workbench.language.mentions import subject
from workbench.language.shortfalls import Shortfall, name_roots, shortfall
from workbench.language.typed import FLOORS
from workbench.response.facts.kinds import FactKind, reading
from workbench.response.facts.register import Fact
from workbench.response.facts.requests import FactRequest, fact_requests
from workbench.response.facts.spans import span_of_value
from workbench.response.facts.topics import (
    REMEMBERED,
    Stated,
    identity,
    speaks_of,
    stated_in,
    topic_of,
    touching,
)
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database
from workbench.tender.brief.items import Brief, BriefItem, Topic
from workbench.values import Frozen

_TYPED = (
    FactKind.DATE,
    FactKind.REGION,
    FactKind.HOURS,
    FactKind.TEAM_SIZE,
    FactKind.PRICE_BASIS,
    FactKind.VALIDITY,
    FactKind.SERVICE_LEVEL,
)


class FactGrounds(Frozen):
    derived: tuple[FactRequest, ...] = ()  # agents' values for facts that people hold
    validity: BriefItem | None = None  # a timetable often gives it, and no row


def fact_grounds(db: Database, bid: str, facts: Sequence[Fact]) -> FactGrounds:
    if not facts:
        return FactGrounds()
    brief = tender_brief(db, bid) if any(identity(fact.label) == "validity" for fact in facts) else Brief()
    latest = {(r.key, r.asked_by): r for r in fact_requests(db) if r.bid == bid and r.changed_in}
    return FactGrounds(
        derived=tuple(request for request in latest.values() if request.withdrawn_at is None),
        validity=next(iter(brief.about(Topic.VALIDITY)), None),
    )


def is_pinned_down(fact: Fact) -> bool:
    """Whether a tender's words about it can be told from its words about other things, well enough to block."""
    return fact.kind in _TYPED or (topic_of(fact.label) is not None and fact.kind is not FactKind.PERSON)


def has_a_bar(fact: Fact) -> bool:
    """A tender is full of names and counts that have nothing to do with a fact. Times are worth a warning."""
    timed = fact.kind is FactKind.OTHER and any(v.measure in ("time", "frequency") for v in reading(fact.value).values)
    return timed or is_pinned_down(fact)


def shortfalls(facts: Sequence[Fact], demands: Sequence[str]) -> Iterator[tuple[int, Fact, Shortfall]]:
    """Each fact that does not meet one of the buyer's sentences, after that sentence's position."""
    facts = [fact for fact in facts if not fact.kind.is_statement]
    pairs = set(touching(((fact.label, fact.value) for fact in facts), demands))
    by_root: dict[str, list[int]] = {}
    for place, fact in enumerate(facts):
        for root in name_roots(fact.label, fact.value):
            by_root.setdefault(root.partition(" ")[0], []).append(place)
    for at, demand in enumerate(demands) if by_root else ():
        pairs.update((at, place) for root in by_root.keys() & roots_of(demand) for place in by_root[root])
    standing = [(fact.label, fact.value, has_a_bar(fact), is_pinned_down(fact)) for fact in facts]
    for at, place in sorted(pairs):
        if found := _shortfall(*standing[place], demands[at]):
            yield at, facts[place], found


@lru_cache(maxsize=REMEMBERED)
def _shortfall(label: str, value: str, barred: bool, pinned: bool, demand: str) -> Shortfall | None:
    """By what is known of the fact's topic, or else by the words that its name shares with the sentence."""
    reason = falls_short(label, value, demand) if barred else ""
    if reason and pinned:
        return Shortfall(reason, sure=True)
    if topic_of(label) and not speaks_of(label, demand) and label.casefold() not in demand.casefold():
        return None
    return shortfall(label, value, demand) or (Shortfall(reason, sure=False) if reason else None)


@lru_cache(maxsize=REMEMBERED)
def falls_short(label: str, value: str, demand: str) -> str:
    """Why the fact does not meet the buyer's words, or "" if it does. A better value than was asked for meets them."""
    if not speaks_of(label, demand):
        return ""
    if topic := topic_of(label):
        stated = next((each for each in stated_in(demand) if each.topic is topic), None)
        if topic.kind is FactKind.DATE and stated:
            return _too_late(label, value, stated, demand)
        if stated is None and topic.kind is not FactKind.REGION:  # a region may be one of several allowed
            return ""
    # In quotation marks every figure is read as a bar, with a "must" or without.
    judgement = _by_rule(label, value, f"“{demand}”")
    return "" if judgement.holds else judgement.reason


def _by_rule(label: str, value: str, demand: str) -> Judgement:
    """The judge's learned weights know a bidder's sentences, and take a buyer's for talk of something else."""
    return rules_and_rivals(label, value, demand)[0]


def _too_late(label: str, value: str, stated: Stated, demand: str) -> str:
    """An earlier date meets a deadline, unless the buyer fixes the day that the contract starts."""
    reason = f"{label} is {value}; the sentence says {stated.value}"
    if stated.span and (span := span_of_value(value)):
        return reason if span.after >= stated.span.until else ""
    if _by_rule(label, value, demand).holds:
        return ""
    ours, theirs = (
        next((v for v in reading(text).values if v.measure == "date"), None) for text in (value, stated.value)
    )
    early = ours and theirs and ours.high < theirs.low
    return "" if early and subject(label).topic != "start" and stated.bound not in FLOORS else reason
