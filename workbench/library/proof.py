"""Choose the passages that come nearest to proving a requirement, alone or together."""

from collections.abc import Iterator, Sequence
from itertools import islice

from workbench.library.evidence import ISSUED, EvidenceType
from workbench.library.index import Scores
from workbench.library.matches import MatchStatus
from workbench.library.pairing import Pairing
from workbench.library.parts import Part, left_out
from workbench.library.verdicts import NAMED_THINGS, RELATED, Verdict, conditions_of, judge, strength

HELPS = 0.28  # the fit from which a passage may state one part of a requirement
_TRIED = 3
_MOST_PASSAGES = 4
_MOST_SECTIONS = 2
_NOTHING = Verdict(MatchStatus.GAP, "Nothing in the library speaks to this.")


def fit_of(closeness: Scores | None, coverage: Scores) -> Scores:
    """How well passages fit a requirement, from 0 to about 1."""
    fit: Scores = 0.9 * coverage if closeness is None else 0.65 * closeness + 0.35 * coverage
    return fit


def prove(pairings: Sequence[Pairing]) -> Verdict:
    """The best verdict that some of the passages earn. They come best first, and all fit well enough to help."""
    usable = [pair for pair in pairings if not pair.objection]
    verdicts = []
    for proof in _attempts(usable):
        verdicts.append(judge(proof))
        if verdicts[-1].status is MatchStatus.NEEDS_APPROVAL:
            return verdicts[-1]
    barred = [pair for pair in pairings if pair.objection and pair.objection.best is MatchStatus.PARTIAL]
    verdicts += map(judge, [[pair] for pair in barred if pair.fit >= RELATED][:_TRIED])
    partial = [verdict for verdict in verdicts if verdict.status is MatchStatus.PARTIAL]
    return max(partial, key=_worth_reading, default=_NOTHING)


def _worth_reading(verdict: Verdict) -> tuple[bool, float]:
    """A value that falls short tells a reader more than a silence does, and more so in a section on the subject."""
    first = verdict.proof[0]
    on_the_subject = any(first.requirement.weights[term] >= 1 for term in first.headed)
    has_value = any(condition.found for condition in conditions_of(verdict.proof))
    return has_value, strength(verdict.proof) + 0.15 * on_the_subject + first.score / 2


def _attempts(usable: Sequence[Pairing]) -> Iterator[list[Pairing]]:
    """The likeliest proofs: a certificate, sections on the very subject, one passage, then one for each part."""
    related = [pair for pair in usable if pair.fit >= RELATED]
    if not related:
        return
    requirement = related[0].requirement
    if requirement.standards:
        yield from [[pair] for pair in related if pair.card.type in ISSUED][:_TRIED]
    if sections := [pair for pair in related if pair.documents_it and not pair.points_elsewhere]:
        yield sections[:_MOST_SECTIONS]

    likeliest = sorted(related, key=lambda pair: -pair.nearness - pair.sway)[:_TRIED]
    whole = islice((pair for pair in related if all(pair.states(part) for part in requirement.parts)), _TRIED)
    alone = sorted(dict.fromkeys([*whole, *likeliest]), key=lambda pair: -strength([pair]) - pair.sway)
    together = _for_conditions(_for_parts(requirement.parts, usable) or alone[:1], usable)
    if len(together) <= _MOST_PASSAGES:
        yield together
    yield from ([pair] for pair in alone if [pair] != together)


def _for_parts(parts: Sequence[Part], usable: Sequence[Pairing]) -> list[Pairing]:
    """A passage for each part, or nothing if some part has none."""
    proof: list[Pairing] = []
    for part in sorted(parts, key=lambda part: -sum(need[0].weight for need in part)):
        own = {choice.term for need in part for choice in need}
        rest = {choice.term for other in parts for need in other for choice in need if choice.telling} - own
        # "At rest" is stated only by a passage that also names what the requirement wants done at rest.
        stands_alone = not rest or sum(need[0].telling for need in part) > 1
        able = [pair for pair in usable if pair.states(part) and (stands_alone or pair.named & rest)]
        if not able:
            return []
        # Common words such as "data" and "staff" give the scope, which a passage about less would leave out.
        wanted = [*part, *(need for other in parts for need in other if not need[0].telling)]
        faults = {pair: (pair.is_hedged or pair.points_elsewhere, len(left_out(wanted, pair.named))) for pair in able}
        best = min(able, key=lambda pair: (faults[pair], pair not in proof))
        proof += [] if best in proof else [best]
    for pair in reversed(proof[1:]):  # a later choice may have made an earlier one needless
        others = [other for other in proof if other is not pair]
        if all(any(other.states(part) for other in others) for part in parts if pair.states(part)):
            proof = others
    return proof


def _for_conditions(proof: list[Pairing], usable: Sequence[Pairing]) -> list[Pairing]:
    """The proof, with any other certificate or record that holds a standard or a cover that it lacks."""
    holdings = (*ISSUED, EvidenceType.RECORD)
    for other in [pair for pair in usable if pair.card.type in holdings and pair not in proof][:_TRIED]:
        conditions = conditions_of(proof)
        lacking = {c.wanted for c in conditions if not c.met and c.kind in NAMED_THINGS}
        if lacking and any(c.met for c in conditions) and any(c.met and c.wanted in lacking for c in other.checked[1]):
            proof = [*proof, other]
    return proof
