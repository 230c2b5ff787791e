"""Find the contractual promises in a sentence of our own: a cap given up, a warranty, credits, our IP."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from workbench.tender.contract.clauses import LONGEST_SENTENCE
from workbench.tender.contract.terms import COVERS, Measure, Term, amounts_in, largest, nearest, terms_of
from workbench.tender.contract.topics import ClauseTopic
from workbench.tender.contract.wording import Wording, rules

# Each side of one of these makes a promise, or refuses one, on its own.
_TURN = re.compile(
    r";|\b(?:but|although|though|whereas|however,|while|whilst)\s"
    r"|,? (?:and|so) (?=(?:we|our|the \w+ (?:may|will|can|does|did|has|is))\b)",
    re.I,
)
# What follows one of these, as far as the next comma, is not what is promised.
_ASIDE = re.compile(r"\b(?:rather than|instead of|in place of|as opposed to|compared (?:with|to))\b[^,;]{0,200}", re.I)
_ACCEPTING = re.compile(r"accept|agree|compl[iy]|exception|deviation|qualification", re.I)
_FOR_EVER = 100 * 31_557_600
_WITH_AN_AMOUNT = {"CAP_SHARE": "CAP_AMOUNT", "DAMAGES_SHARE": "DAMAGES_AMOUNT"}
# The cues that an amount must stand near, the most telling first.
_NEAR = {
    Measure.WARRANTY: ("warranting", "guaranteeing", "free", "faulty"),
    Measure.PAYMENT: ("payment_terms", "net", "paying", "due", "pay", "credit"),
    Measure.RETENTION: ("retention", "withhold", "kept_back"),
    Measure.BOND: ("bond",),
    Measure.BREACH_NOTICE: ("within",),
    Measure.TERMINATION_NOTICE: ("notice",),
    Measure.AUDIT_NOTICE: ("notice",),
}
_SHORTEST = {Measure.WARRANTY: 28 * 86_400, Measure.PAYMENT: 86_400}


@lru_cache(maxsize=50_000)
def promises_in(sentence: str, firm: str = "") -> tuple[Term, ...]:
    parts = _TURN.split(_ASIDE.sub("", _in_first_person(sentence[:LONGEST_SENTENCE], firm)))
    wordings = [Wording(part, more="promise_cues") for part in parts]
    found = [term for wording in wordings for term in _promised(wording)]
    # "The warranty is standard, but we will extend it to five years" needs both halves.
    if len(parts) > 1 and (not found or wordings[-1].has("extending")):
        found += [term for term in _promised(Wording(" ".join(parts), more="promise_cues")) if term.amount]
    return tuple(dict.fromkeys(found))


def _in_first_person(sentence: str, firm: str) -> str:
    """A firm promises under its own name too, whole or cut short."""
    words = firm.split()
    names = "|".join(re.escape(" ".join(words[:size])) for size in range(len(words), 0, -1))
    return re.sub(rf"\b(?:{names})(?= (?:will|shall|agrees|undertakes)\b)", "we", sentence) if words else sentence


def _promised(wording: Wording) -> Iterator[Term]:
    denials = rules("no_promise")
    if wording.meets(denials["any"]):
        return
    for name, listed in rules("promises").items():
        if wording.meets(listed) and not wording.meets(denials.get(name, ())):
            yield from _measured(name, wording)
    if wording.has(*COVERS) and wording.has("must"):
        yield from terms_of(ClauseTopic.INSURANCE, wording)


def _measured(name: str, wording: Wording) -> Iterator[Term]:
    measure = Measure[name]
    if not measure.counts:
        yield Term(measure=measure)
    elif measure is Measure.CREDITS:
        stated = terms_of(ClauseTopic.SERVICE_CREDITS, wording)
        yield from stated
        if wording.meets(["boundless~5:credits"]) or (wording.has("for_nothing") and not stated):
            yield Term(measure=measure, amount=100, said="the whole charge")
    elif measure in _NEAR:
        amounts = [amount for amount in amounts_in(wording.text) if amount.size >= _SHORTEST.get(measure, 0)]
        extended = wording.has("extending") and measure.more_is_worse
        yield from largest(amounts, measure) if extended else nearest(wording, amounts, measure, *_NEAR[measure])
        if not amounts and wording.meets(rules("no_notice").get(name, ())):
            yield Term(measure=measure, amount=0, said="none")
        if measure is Measure.BOND and wording.meets(["bond>4:whole_price !percent"]):
            yield Term(measure=measure, amount=100, said="the whole price")
        if measure is Measure.WARRANTY and wording.meets(["lasting~4:warranting", "lasting~2:guaranteeing"]):
            yield Term(measure=measure, amount=_FOR_EVER, said="with no end")
    else:
        yield from largest(amounts_in(wording.text), measure, Measure[_WITH_AN_AMOUNT[name]])


def accepts_terms(sentence: str) -> Literal["all", "this"] | None:
    """Whether the sentence accepts, with no reservation, the whole contract or just the term that it answers."""
    if not _ACCEPTING.search(sentence):
        return None
    wording, listed = Wording(sentence[:LONGEST_SENTENCE], more="promise_cues"), rules("acceptance")
    if wording.meets(listed["reserved"]):
        return None
    return "all" if wording.meets(listed["all"]) else "this" if wording.meets(listed["this"]) else None
