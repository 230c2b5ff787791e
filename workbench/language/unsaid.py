"""Find the words of a claim that its evidence lacks, and judge without a model whether they only reword it."""

from itertools import pairwise

from workbench.language.statements import Statement
from workbench.language.vocabulary import phrases, terms, word_set

_SHARE = 0.25  # of a claim's terms, which may be rewording
_SHARE_WITH_VALUES = 0.5  # a figure or a standard that agrees is unlikely to be about something else


def unsaid_places(claim: Statement, evidence: Statement, own: frozenset[str]) -> list[int]:
    """Where the claim has a word, outside its values, that the evidence has in no form."""
    known = evidence.vocabulary | evidence.stems | own | set(terms(sorted(word_set("cues", "light"))))
    places = {
        term: place
        for place, term in enumerate(claim.terms)
        if term and term not in known and place not in claim.taken and not _has_a_relative(term, evidence)
    }
    return list(places.values())


def _has_a_relative(term: str, evidence: Statement) -> bool:
    """The stemmer keeps "cleaner" apart from "cleaning", and "own" from "ownership"."""
    endings = ("er", "or", "ership", "ship")
    roots = {term, *(term.removesuffix(ending) for ending in endings)}
    return any(f"{root}{ending}" in evidence.stems for root in roots for ending in ("", *endings))


def is_a_rewording(claim: Statement, evidence: Statement, unsaid: list[int], *, has_values: bool) -> bool:
    if any(_is_added(claim, place) or _is_swapped(claim, evidence, place) for place in unsaid):
        return False
    if not has_values and _is_another_deed(claim, evidence, unsaid):
        return False
    return len(unsaid) <= max(has_values, len(claim.vocabulary) * (_SHARE_WITH_VALUES if has_values else _SHARE))


def _is_another_deed(claim: Statement, evidence: Statement, unsaid: list[int]) -> bool:
    """The evidence has neither what "we" do nor what we do it to, and shares only the client's name or the like."""
    said = [place for place, term in enumerate(claim.terms) if term]
    return (
        claim.key(0) == "we" and len(said) > 1 and claim.terms[said[0]] not in evidence.vocabulary and said[1] in unsaid
    )


def _is_added(claim: Statement, place: int) -> bool:
    """A word after "and", "by" or a comma is one more thing claimed, and so is a merit such as "on time"."""
    if any(start <= place < end for start, end, _ in phrases("cues", "merits").find(claim.lower)):
        return True
    return claim.key(place - 1) == "by" or claim.lower[claim.extent(claim.part, place).start] in ("and", ",", "which")


def _is_swapped(claim: Statement, evidence: Statement, place: int) -> bool:
    """Whether the evidence has the same phrase with another word: "chartered surveyor" for "chartered engineer"."""
    before, after = claim.terms[place - 1] if place else "", "".join(claim.terms[place + 1 : place + 2])
    if bool(before) == bool(after):
        return False
    pairs = pairwise(evidence.terms if before else reversed(evidence.terms))
    return any(kept == (before or after) and other and other not in claim.vocabulary for kept, other in pairs)
