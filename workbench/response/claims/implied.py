"""What a clause takes for granted about the firm, even inside a promise: "we will use our certified laboratory"."""

from itertools import pairwise

from workbench.language.vocabulary import word_set
from workbench.response.claims.clauses import NEAR, Clause
from workbench.response.claims.kinds import Claimed


def taken_for_granted(clause: Clause, ours: bool) -> Claimed | None:
    """What is claimed even inside a promise."""
    if found := next(filter(None, (_owned(clause, place) for place in clause.ours)), None):
        return found
    if "boast" in clause.at and not clause.about_the_buyer and not _is_promised_of_others(clause):
        return Claimed.REFERENCE
    for place in clause.figures:
        if ours and clause.has("reserves", max(0, place - NEAR), NEAR) and counts_the_firm(clause, place):
            return Claimed.COUNT
        if _counts_past_work(clause, place):
            return Claimed.REFERENCE
        years = clause.has("periods", place, 3) and clause.has("experience", place, 7)
        if years and (ours or "firm" in clause.at) and not {"least", "minimum"} & set(clause.keys):
            return Claimed.COUNT
    return None


def _owned(clause: Clause, place: int) -> Claimed | None:
    """What "our" at this place says that the firm has."""
    owned = _noun_phrase(clause, place)
    proof = any(clause.has("credential", at) or (clause.has("proofs", at) and clause.has_standard) for at in owned)
    if proof and not clause.has("acquires", max(0, place - 2), 2):
        return Claimed.CREDENTIAL
    # "Four of our engineers will attend" promises four. "Four of our engineers are nurses" counts them.
    counted = owned if "future" in clause.at else range(place - 2, owned.stop)
    if any(at in clause.figures and counts_the_firm(clause, at) for at in counted):
        return Claimed.COUNT
    experience = clause.has("experience", place, 4) or clause.keys[place + 1 : place + 3] == ("work", "for")
    if experience and _is_history(clause, place):
        return Claimed.REFERENCE
    if any(clause.has("earlier", at) for at in owned) and "answer" not in clause.keys:
        return Claimed.REFERENCE
    return None


def _counts_past_work(clause: Clause, figure: int) -> bool:
    """As in "the toolkit deployed in nine hospitals" and "17 earlier projects"; not "will be deployed in nine"."""
    if not clause.has("clients", figure + 1, NEAR) or "your" in clause.keys:
        return False
    done = [at for at in range(max(0, figure - 4), figure) if clause.has("achieved", at) and clause.is_past(at)]
    passive_promise = done and "future" in clause.at and "be" in clause.keys[: done[0]]
    return bool(done and not passive_promise) or clause.has("earlier", figure + 1, 2)


def _noun_phrase(clause: Clause, owner: int) -> range:
    ends = word_set("grammar", "ends_a_phrase", "claims")
    stop = next((at for at in range(owner + 1, len(clause.keys)) if clause.keys[at] in ends), len(clause.keys))
    if clause.key(stop) == "of" and clause.has("resources", stop - 1):  # our team of forty
        stop += 4
    return range(owner + 1, min(stop, owner + 9))


def _is_history(clause: Clause, place: int) -> bool:
    """Not "our experience of the site visit"."""
    rest = clause.keys[place:]
    return not any(a in ("of", "at", "for") and b in ("the", "you", "your", "this") for a, b in pairwise(rest[:5]))


def _is_promised_of_others(clause: Clause) -> bool:
    """ "We will keep your data apart from other clients' data" boasts of nothing."""
    others = all(clause.key(at) in ("other", "another", "one", "our") for at in clause.at["boast"])
    done = any(clause.is_past(at) and clause.has("achieved", at) for at in range(len(clause.keys)))
    return others and ("future" in clause.at or not (done or clause.figures or {"include", "are"} & set(clause.keys)))


def counts_the_firm(clause: Clause, figure: int) -> bool:
    return (
        clause.has("resources", figure + 1, NEAR)
        or clause.has("clients", figure + 1, NEAR)
        or (clause.key(figure - 1) == "of" and clause.has("resources", figure - 2))
        or clause.has("periods", figure, 2)
    ) and not {"your", "its", "their"} & set(clause.keys[max(0, figure - 2) : figure + 3])
