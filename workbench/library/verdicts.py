"""Say what status some passages earn together, and why, in one sentence for a reviewer.

Nothing here knows the rest of the library, so an unrelated addition cannot change a verdict.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.language.conditions import Condition
from workbench.language.typed import ConditionKind
from workbench.library.evidence import EvidenceType
from workbench.library.matches import MatchStatus
from workbench.library.pairing import Pairing
from workbench.library.parts import left_out, unnamed_phrases
from workbench.library.terms import Asked
from workbench.phrases import series

RELATED = 0.44  # the fit from which a passage may speak to a requirement
NAMED_THINGS = (ConditionKind.STANDARD, ConditionKind.NAME)

# In `strength`. The method by which they were set is in docs/matching.md.
_SPEAKS, _PROVES, _PROVES_IN_OTHER_WORDS, _PROVES_UNAIDED = 1.1, 1.42, 1.6, 1.7
_JOINS = 0.8  # in nearness
_SAID, _OPENING, _VALUE_MET = 0.55, 0.08, 0.15
_ENOUGH_WORDS = 2.5  # in weight
_ASKS_FOR_A_PLAN = re.compile(r"(?i)\bhow (?:(?:will|would) you|you (?:will|would|propose|intend))\b|\Awill\b")
_ASSERTS = re.compile(r"(?i)\b(?:we|our|compl[iy]\w*|conform\w*|(?:meet|hold|support|use)s?|certified|accredited)\b")
_ASKS_TO_COMPLY = re.compile(r"(?i)\b(?:compl(?:y|ies|iant)|conform(?:s|ant)?) (?:with|to)\b")
_SPEAK_FOR_THEMSELVES = (EvidenceType.RECORD, EvidenceType.CERTIFICATE, EvidenceType.AUDIT_REPORT)


class Verdict(NamedTuple):
    status: MatchStatus
    reason: str
    proof: Sequence[Pairing] = ()


UNRELATED = Verdict(MatchStatus.GAP, "It does not speak to this requirement.")
_ONLY_NEAR = Verdict(MatchStatus.GAP, "It is on a nearby subject, but does not state what is asked.")


def judge(proof: Sequence[Pairing]) -> Verdict:
    if max(pair.fit for pair in proof) < RELATED:
        return UNRELATED
    objection = next((pair.objection for pair in proof if pair.objection), None)
    if not objection:
        return _on_its_words(proof)
    # Whose a document is matters only if it would otherwise do.
    if objection.best is MatchStatus.PARTIAL and (proof[0].lacks_the_standard or strength(proof) < _SPEAKS):
        return _ONLY_NEAR
    return Verdict(*objection, proof)


def _on_its_words(proof: Sequence[Pairing]) -> Verdict:
    conditions = conditions_of(proof)
    if unmet := [condition for condition in conditions if not condition.met]:
        worst = max(unmet, key=lambda condition: bool(condition.found))
        if not worst.found and (strength(proof) < _SPEAKS or _misses_the_point(proof, conditions)):
            return _ONLY_NEAR
        return Verdict(
            MatchStatus.PARTIAL, f"The requirement {worst.reason.replace('; the ', ', but the ', 1)}.", proof
        )

    missing = _missing(proof)
    if not _is_stated(proof, missing, conditions):
        if strength(proof) < _SPEAKS or not _said(proof):
            return _ONLY_NEAR
        if not missing:
            return Verdict(
                MatchStatus.PARTIAL, "It names what is asked, but does not clearly say that the firm does it.", proof
            )
        return Verdict(MatchStatus.PARTIAL, f"It covers part of this, but not {_phrases(proof, missing)}.", proof)
    if reservation := _reservation(proof, conditions):
        return Verdict(MatchStatus.PARTIAL, reservation, proof)
    return Verdict(MatchStatus.NEEDS_APPROVAL, _approval(proof, missing, conditions), proof)


def strength(proof: Sequence[Pairing]) -> float:
    """How surely the passages say what is asked: their fit, their meaning under their headings, and their words."""
    met = sum(condition.met for condition in conditions_of(proof))
    said, wanted = _said(proof) + met, sum(need[0].weight for need in proof[0].requirement.needs) + met
    nearness = max(pair.nearness + _OPENING * pair.opens_section for pair in proof)
    return nearness + _SAID * said / (wanted + 0.5) + _VALUE_MET * bool(met)


def conditions_of(proof: Sequence[Pairing]) -> list[Condition]:
    """Each condition as the passage that does best by it leaves it."""
    best: dict[tuple[ConditionKind, str], Condition] = {}
    for condition in (condition for pair in proof for condition in pair.checked[1]):
        key = condition.kind, condition.wanted
        best[key] = max(best.get(key, condition), condition, key=lambda rival: (rival.met, bool(rival.found)))
    named_elsewhere = {wanted for (_, wanted), condition in best.items() if condition.met}
    # The checker may file a silence under another kind than it files an answer.
    return [c for c in best.values() if c.met or c.found or c.wanted not in named_elsewhere]


def _said(proof: Sequence[Pairing]) -> float:
    """The weight of what is asked that the quotations themselves name."""
    quoted = frozenset().union(*(pair.quote.terms for pair in proof))
    return sum(need[0].weight for need in proof[0].requirement.needs if not left_out([need], quoted))


def _missing(proof: Sequence[Pairing]) -> list[Asked]:
    """For each part, the telling words that the passage which comes nearest leaves out."""
    per_part = (
        min(([item for item in left_out(part, pair.named) if item.telling] for pair in proof), key=len)
        for part in proof[0].requirement.parts
    )
    return list({item.term: item for missing in per_part for item in missing}.values())


def _is_stated(proof: Sequence[Pairing], missing: Sequence[Asked], conditions: Sequence[Condition]) -> bool:
    first = proof[0]
    if first.documents_it:
        return True
    if missing:
        return _is_paraphrase(proof, missing)
    if first.in_context is not None and min(pair.nearness for pair in proof) < _JOINS:
        return False  # a passage on another subject that happens to have the last word needed
    # The fewer the words that a requirement gives, the more else must show that a passage is about it.
    needs = first.requirement.needs
    telling = [need for need in needs if need[0].telling]
    is_specific = bool(conditions) or len(telling) > 1 or _said(proof) >= _ENOUGH_WORDS
    is_headed = bool(needs) and not left_out(telling or needs, first.headed)
    if first.in_context is not None:
        return strength(proof) >= (_PROVES if is_specific or is_headed else _PROVES_UNAIDED)
    states_all = all(any(pair.states(part) for pair in proof) for part in first.requirement.parts)
    return states_all and (is_specific or is_headed)


def _is_paraphrase(proof: Sequence[Pairing], missing: Sequence[Asked]) -> bool:
    """Very close in meaning, and short of one ordinary word. An idea, a name or a whole part is never ordinary."""
    word, pair = missing[0], proof[0]
    if len(proof) > 1 or len(missing) > 1 or word.is_idea or not word.words.islower() or pair.in_context is None:
        return False
    telling = ([need for need in part if need[0].telling] for part in pair.requirement.parts)
    return all(len(left_out(part, pair.named)) < len(part) for part in telling) and (
        strength(proof) >= _PROVES_IN_OTHER_WORDS
    )


def _misses_the_point(proof: Sequence[Pairing], conditions: Sequence[Condition]) -> bool:
    """The requirement is about a named thing, and the passages name neither it, a rival, nor the rest."""
    if any(condition.found for condition in conditions) or all(c.kind not in NAMED_THINGS for c in conditions):
        return False
    named = frozenset().union(*(pair.named for pair in proof))
    return sum(need[0].weight for need in proof[0].requirement.needs if need[0].telling and need[0].term in named) < 1.5


def _reservation(proof: Sequence[Pairing], conditions: Sequence[Condition]) -> str:
    """Why passages that say everything asked still do not prove it."""
    if _ASKS_FOR_A_PLAN.search(proof[0].requirement.text):
        return "It supports an answer, but the buyer asks what you will do."
    if any(pair.points_elsewhere for pair in proof):
        return "It points to another document or section, which is the one to cite."
    if any(pair.is_hedged for pair in proof):
        return "It says only what may happen, or what happens in some cases."
    standards = [condition.wanted for condition in conditions if condition.kind is ConditionKind.STANDARD]
    asks_little_else = all(not need[0].telling or need[0].is_idea for need in proof[0].requirement.needs)
    asks_to_meet_it = asks_little_else or _ASKS_TO_COMPLY.search(proof[0].requirement.text)
    if standards and asks_to_meet_it and all(_only_mentions(pair) for pair in proof):
        return f"It mentions {standards[0]}, but does not say that the firm meets it."
    return ""


def _only_mentions(pair: Pairing) -> bool:
    return pair.card.type not in _SPEAK_FOR_THEMSELVES and not _ASSERTS.search(pair.checked[0])


def _approval(proof: Sequence[Pairing], missing: Sequence[Asked], conditions: Sequence[Condition]) -> str:
    if proof[0].documents_it:
        return f"The firm sets this out in writing, under “{proof[0].passage.heading.rstrip('.:')}”."
    reason = "It states what is asked" if len(proof) == 1 else "These passages together state what is asked"
    if conditions:
        reason += f", including {series([condition.wanted for condition in conditions])}"
    return f"{reason}, but check that it covers {_phrases(proof, missing)}." if missing else f"{reason}."


def _phrases(proof: Sequence[Pairing], missing: Sequence[Asked]) -> str:
    """The weightiest two things left out, each in the requirement's own phrase."""
    weightiest = sorted(missing, key=lambda item: (-item.weight, not item.is_idea))
    named = frozenset().union(*(pair.named for pair in proof)).difference(item.term for item in missing)
    spellings = unnamed_phrases(proof[0].requirement.text, named)
    phrases = dict.fromkeys(f"“{spellings.get(item.term, item.words)}”" for item in weightiest)
    return series(list(phrases)[:2], "or")
