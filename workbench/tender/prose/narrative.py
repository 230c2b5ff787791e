"""Tell when a sentence only narrates, whatever the heading over it asks for."""

from enum import StrEnum
from itertools import pairwise

from workbench.tender.prose.context import Reading
from workbench.tender.prose.cues import word_class
from workbench.tender.prose.grammar import Clause, is_past
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.verbs import Force

_TELLING_FORCES = (Force.STATES, Force.MAY, Force.WANTS)
_POINTER_WORDS = 30


class Narrative(StrEnum):
    COVER = "cover"
    POINTER = "pointer"  # the matter is somewhere else
    PAST = "past"
    TODAY = "today"  # how things stand before the contract
    OTHERS = "others"  # what the buyer or the public does


def narrative_kind(reading: Reading) -> Narrative | None:
    """None where anything in the passage or its lead-in could bind."""
    passage, clause = reading.passage, reading.clause
    if reading.on_cover and passage.parse.order not in word_class("only_verbs") and not passage.is_sentence:
        return Narrative.COVER
    if _is_led(reading) or any(
        other.force not in _TELLING_FORCES for other in passage.parse.clauses if not other.subordinate
    ):
        return None
    if any(other.force in (Force.MUST, Force.SHOULD) for other in passage.parse.clauses):
        return None
    if _points(reading):
        return Narrative.POINTER
    if clause is None or passage.parse.order or passage.items or passage.row:
        return None
    return fact_kind(reading, clause)


def _is_led(reading: Reading) -> bool:
    """It takes its force from a lead-in. A numbered clause that is a sentence does so only after a colon."""
    passage, lead = reading.passage, reading.source.passage
    own_sentence = passage.is_clause and passage.is_sentence and passage.text[0].isupper()
    return lead is not passage and (not own_sentence or lead.text.endswith(":"))


def _points(reading: Reading) -> bool:
    """ "The rates are listed in Annex 2", "Part 4 describes the site", "See the map"."""
    passage, clause = reading.passage, reading.clause
    words = passage.parse.words
    if len(words) > _POINTER_WORDS or reading.cues & {"limits", "disqualifies", "turns_away"}:
        return False
    if words[:2] == ["the", "following"] and words[-1] in ("apply", "applies"):
        return True
    if clause is None or passage.parse.order:
        return "further_reading" in reading.cues and passage.parse.order not in word_class("asking", "only_verbs")
    if words[:2] == ["the", "following"]:
        return clause.force is Force.STATES and not clause.negated
    if passage.items or sum(not other.subordinate for other in passage.parse.clauses) > 1:
        return False
    if clause.passive and clause.verb in word_class("pointing"):
        return not word_class("tender", "elsewhere").isdisjoint(words[words.index(clause.verb) :])
    return reading.subject is Subject.TENDER and clause.force is Force.STATES and not clause.negated


def fact_kind(reading: Reading, clause: Clause) -> Narrative | None:
    """The kind of fact that the clause states, if it is not one about the bidder."""
    words = reading.passage.parse.words
    if words[0] == "they" and not word_class("feeling").isdisjoint(words[1:4]):
        return Narrative.OTHERS
    if not clause.subject or "if" in words or "hereby" in words or "declaration" in reading.zone:
        return None
    if clause.force is Force.STATES and _is_of_today(clause):
        return Narrative.TODAY
    if clause.force is Force.STATES and is_past(clause) and reading.subject is not Subject.BIDDER:
        return Narrative.PAST
    if Subject.BIDDER in reading.parties.mentioned(words):
        return None
    if clause.force is Force.STATES and "today" in reading.cues:
        return Narrative.TODAY
    return Narrative.OTHERS if _is_of_buyer(reading, clause) or _is_of_public(reading, clause) else None


def _is_of_today(clause: Clause) -> bool:
    """ "The present forms are long"; not "Existing pipes are removed", which is work."""
    subject = [word.lower() for word in clause.subject]
    return not word_class("present").isdisjoint(subject[:-1][:2]) and (not clause.passive or "present" in subject)


def _is_of_buyer(reading: Reading, clause: Clause) -> bool:
    if reading.parties.subject(clause.subject[-1:]) is not Subject.BUYER or clause.passive:
        return False
    if clause.force is Force.WANTS:
        return clause.negated and ("expect", "to") in pairwise(reading.passage.parse.words)
    return clause.force is Force.STATES and "asks_of" not in reading.cues


def _is_of_public(reading: Reading, clause: Clause) -> bool:
    """In a scope, "Residents can pay online" and "Residents are sent a receipt" may well be features to deliver."""
    if clause.subject[-1].lower() not in word_class("public") or clause.force is not Force.STATES:
        return False
    if "enabled" in reading.cues:
        return False
    return not clause.passive or "gate" in reading.zone or "scope" not in reading.zones
