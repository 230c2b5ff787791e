"""Telling a claim about the firm from a promise and from narrative, however the claim is worded.

A sentence is cut into clauses. One that promises, supposes or denies can still take something for granted, as in
"we will use our certified laboratory". Any other is a claim if it says what the firm has, is or has done.
"""

from functools import cache, lru_cache

from workbench.language.vocabulary import word_set
from workbench.language.words import keys, words
from workbench.response.builds.draft import Voice
from workbench.response.claims.clauses import BREAKS, NEAR, Clause, cut_clauses, names_another, names_another_at
from workbench.response.claims.implied import counts_the_firm, taken_for_granted
from workbench.response.claims.kinds import Claimed
from workbench.response.claims.stated import said_of_the_firm


def voice_of(sentence: str, firm: str = "") -> Voice:
    if find_claim(sentence, firm):
        return Voice.CLAIM
    whole = Clause(words(sentence), frozenset(), frozenset())
    return Voice.COMMITMENT if whole.after(0, "future", "promises") else Voice.NARRATIVE


@lru_cache(maxsize=50_000)
def find_claim(sentence: str, firm: str = "", buyers_figures: frozenset[str] = frozenset()) -> Claimed | None:
    """What the sentence claims, if anything. `buyers_figures` are those of its numbers that the tender gives."""
    if sentence.rstrip().endswith("?"):
        return None
    clauses = [Clause(line, _firm_words(firm), buyers_figures) for line in cut_clauses(words(sentence))]
    ours = any(clause.speaks_of_us for clause in clauses)
    buyers = not ours and any(clause.about_the_buyer and "future" not in clause.at for clause in clauses)
    promised, before = False, None
    for clause in clauses:
        unreal = clause.after(0, "future", "denies") or clause.has("supposes") or clause.has("supposes", 1)
        # "If a fitting that we installed leaks" supposes the whole of it.
        unreal = unreal or bool(before and before.has("supposes") and clause.key(0) in ("that", "which"))
        found = _clean_record(clause) if "denies" in clause.at else taken_for_granted(clause, ours)
        if not (found or unreal) and ours:
            found = _in_an_opening(clause, promised)
        if not (found or unreal or buyers):
            found = (
                _said_in_a_promise(clause) if promised else _asserted(clause, ours) or _in_apposition(clause, before)
            )
        before = clause
        if found:
            return found
        promised = (promised or "future" in clause.at) and clause.key(len(clause.keys) - 1) != ";"
    return None


def claimed_part(sentence: str, firm: str = "") -> str:
    """The sentence without the promise that ends it, which no evidence could prove."""
    line = words(sentence)
    whole = Clause(line, frozenset(), frozenset())
    for place in whole.at.get("future", ())[:1]:
        start = max((at for at in range(place) if line[at].key in (*BREAKS, "and", "so", "we")), default=0)
        said, promise = sentence[: line[start].start], sentence[line[start].start :]
        if find_claim(said, firm) and not find_claim(promise, firm):
            return said.rstrip(" ,;:").removesuffix(" and").removesuffix(" so").rstrip(",") + "."
    return sentence


@cache
def _firm_words(firm: str) -> frozenset[str]:
    """The word that the firm goes by: the first of its name."""
    named = [
        key for key in keys(firm) if key.isalpha() and key not in word_set("names", "legal_forms") and key != "the"
    ]
    return frozenset(named[:1])


def _clean_record(clause: Clause) -> Claimed | None:
    """A boast that is worded as a denial: "We have not had a breach in ten years"."""
    boasts = clause.is_perfect and clause.speaks_of_us and "mishaps" in clause.at
    return Claimed.REFERENCE if boasts and not clause.after(0, "future", "supposes") else None


def _in_an_opening(clause: Clause, promised: bool) -> Claimed | None:
    """A phrase with no subject of its own, in a sentence about the firm: "Having built ...", "As a certified ..."."""
    first = clause.key(0)
    if clause.has("buyer", 0, 3):
        return None
    if first == "having" and clause.is_past(verb := clause.verb_after(0)) and not clause.has("of_the_bid", verb):
        return Claimed.REFERENCE
    if promised and first not in ("as", "being", "backed", "drawing", "thanks"):
        return None  # the rest of what is promised
    means = first in word_set("grammar", "opens_with_means", "claims")
    if (means and "credential" in clause.at) or (clause.has("credential") and clause.is_past(0)):
        return Claimed.CREDENTIAL
    if first in ("as", "holding") and clause.has_standard and not clause.is_past(1) and clause.key(1) != "per":
        return Claimed.CREDENTIAL
    to_be_served = "buyer" in clause.at or "to" in clause.keys[-4:-1]
    counts = any(counts_the_firm(clause, at) for at in clause.figures) and not to_be_served
    return Claimed.COUNT if counts and (means or first.endswith("ing")) else None


def _said_in_a_promise(clause: Clause) -> Claimed | None:
    """After "will", a clause carries the promise on, unless it looks back or has the firm as its subject."""
    looks_back = clause.after(0, "past_time", "clients") or clause.figures or names_another(clause)
    opens = clause.key(0) in ("and", "as", "because", "since", "but", "which", "where", "who", "whose")
    if (looks_back or opens) and (found := said_of_the_firm(clause)):
        return found
    if clause.has("opens_clause") and clause.after(0, "credential") and clause.has("be", 1) and clause.key(0) != "that":
        return Claimed.CREDENTIAL if clause.has_standard else None
    return _track_record(clause) if clause.is_perfect or clause.has("achieved", 0, 3) else None


def _asserted(clause: Clause, ours: bool) -> Claimed | None:
    if found := said_of_the_firm(clause):
        return found
    if clause.about_the_buyer:
        return None
    if _holds_a_credential(clause, ours):
        return Claimed.CREDENTIAL
    if _gives_a_figure(clause, ours):
        return Claimed.COUNT
    measured = "our" in clause.keys and "measures" in clause.at and any(key[0].isdigit() for key in clause.keys)
    if (measured or (clause.speaks_of_us and "superlative" in clause.at)) and "feels" not in clause.at:
        return Claimed.CAPABILITY
    particular = clause.figures or names_another(clause) or "clients" in clause.at
    if clause.speaks_of_us and ("ever" in clause.keys or (particular and "achieved" in clause.at)):
        return Claimed.REFERENCE
    return _vouched_for(clause) or _result(clause) or _track_record(clause)


def _vouched_for(clause: Clause) -> Claimed | None:
    """Someone else has judged or hired the firm, or all its people have passed something."""
    judged = any(
        clause.key(at + 1) == "us" or at + 1 in (*clause.ours, *clause.named) for at in clause.at.get("judged", ())
    )
    everyone = clause.key(0) in ("every", "all", "each") and (
        clause.has("resources", 1, 4) or clause.has("worker", 1, 3)
    )
    passed = everyone and any(clause.has("achieved", clause.verb_after(at)) for at in clause.at.get("have", ()))
    if clause.has("clients", 0, 2) and {"include", "included"} & set(clause.keys[:4]) and names_another(clause):
        return Claimed.REFERENCE
    return Claimed.CREDENTIAL if judged or passed else None


def _result(clause: Clause) -> Claimed | None:
    """A change that was measured somewhere: "waste fell by a third on other sites"."""
    amount = any(
        clause.key(at) in ("by", "from") and (at + 1 in clause.figures or clause.has("shares", at + 1, 2))
        for at in range(len(clause.keys))
    )
    there = clause.speaks_of_us or names_another(clause) or clause.after(0, "clients", "elsewhere")
    return Claimed.REFERENCE if "changed" in clause.at and amount and there and "buyer" not in clause.at else None


def _gives_a_figure(clause: Clause, ours: bool) -> bool:
    """About the firm, though the firm is not the subject."""
    if not clause.figures or clause.after(0, "buyer", "feels"):
        return False
    of_the_firm = clause.speaks_of_us or clause.after(0, "credential", "firm")
    counts = of_the_firm and "this_bid" not in clause.at and any(counts_the_firm(clause, at) for at in clause.figures)
    result = bool(clause.ours) and ("%" in clause.keys or clause.after(0, "past_time", "proportion"))
    measure = "measures" in clause.at and (ours or "stands" in clause.at or clause.has_a_past_verb)
    return counts or result or measure or clause.has("origin", 0, 4)


def _in_apposition(clause: Clause, before: Clause | None) -> Claimed | None:
    """A clause that leans on the one before: "Our nurses, all registered", "Across 26 contracts, none has failed"."""
    vetted = any(clause.has("credential", at) and clause.is_past(at) for at in range(4))
    if before and (before.ours or before.named) and vetted and "acquires" not in clause.at:
        return Claimed.CREDENTIAL
    counted = before and "your" not in before.keys and any(before.has("clients", at + 1, NEAR) for at in before.figures)
    return Claimed.REFERENCE if counted and clause.has_a_past_verb and "be" not in clause.at else None


def _holds_a_credential(clause: Clause, ours: bool) -> bool:
    if "acquires" in clause.at or "feels" in clause.at:
        return False
    if "credential" in clause.at and (clause.ours or clause.named or (ours and clause.has_standard)):
        return True
    if clause.has_standard:
        stated = any(clause.has("credential", at + 1, 7) for at in clause.at.get("be", ()))
        return stated or "held" in clause.at or ("credential" in clause.at and clause.has("credential", 0, 2))
    for place in clause.at.get("credential", ()):
        person = clause.has("resources", 0, place) or clause.has("firm", 0, place)
        if person and (clause.has("be", 0, place) or clause.has("held", 0, place)):
            return True
        if clause.has("be", place + 1, 2) and clause.has("held", place + 2, 3):
            return True
    return False


def _track_record(clause: Clause) -> Claimed | None:
    """Work done or a product in use, with the firm left unsaid: "Similar systems were delivered to three trusts"."""
    places, another = range(len(clause.keys)), names_another(clause)
    if "buyer" in clause.at and not (another or clause.figures or "a_job" in clause.at):
        return None
    if "achieved" in clause.at and any(clause.has("clients", at + 1, NEAR) for at in clause.figures):
        return Claimed.REFERENCE
    if clause.has("earlier", 0, 2) and "clients" in clause.at and {"were", "was", "have", "has"} & set(clause.keys):
        return Claimed.REFERENCE
    if "be" in clause.at and "past_time" not in clause.at:
        return None  # how things are done, not what was done
    if "a_job" in clause.at and any(clause.is_past(at) or clause.has("past_or_present", at) for at in places):
        return Claimed.REFERENCE
    done = [at for at in clause.at.get("achieved", ()) if clause.is_past(at)]
    dated = "past_time" in clause.at or any(clause.keys[at][:2] in ("19", "20") for at in clause.figures)
    lasted = any(clause.has("periods", at + 1, 2) or clause.has("many", at) for at in clause.figures)
    for_another = any(names_another_at(clause, at) for at in places if done and at > max(done[0], 1))
    particular = for_another or lasted or (dated and (clause.figures or "clients" in clause.at))
    return Claimed.REFERENCE if done and particular else None
