"""Telling a claim about the firm from a promise and from narrative, however the claim is worded.

A sentence is cut into clauses. One that promises, supposes or denies can still take something for granted, as in
"we will use our certified laboratory". Any other is a claim if it says what the firm has, is or has done.
"""

from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise

from workbench.language.vocabulary import word_set
from workbench.language.words import keys, words
from workbench.response.clauses import BREAKS, Clause, cut_clauses, names_another
from workbench.response.draft import Voice

_NEAR = 5  # words
FIGURE = "\ue000"  # stands in for the value of a fact, which needs no other proof


class Claimed(StrEnum):
    """Each completes "It claims ..."."""

    CREDENTIAL = "a certification or standing"
    COUNT = "a figure about the firm"
    REFERENCE = "past work or results"
    CAPABILITY = "something that the firm has or does"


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
        found = None if "denies" in clause.at else _taken_for_granted(clause, ours)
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


def _taken_for_granted(clause: Clause, ours: bool) -> Claimed | None:
    """What is claimed even inside a promise."""
    if found := next(filter(None, (_owned(clause, place) for place in clause.ours)), None):
        return found
    if "boast" in clause.at and not clause.about_the_buyer and not _is_promised_of_others(clause):
        return Claimed.REFERENCE
    for place in clause.figures:
        if ours and clause.has("reserves", max(0, place - _NEAR), _NEAR) and _counts_the_firm(clause, place):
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
    if any(at in clause.figures and _counts_the_firm(clause, at) for at in counted):
        return Claimed.COUNT
    if (clause.has("experience", place, 4) or clause.keys[place + 1 : place + 3] == ("work", "for")) and _is_history(
        clause, place
    ):
        return Claimed.REFERENCE
    if any(clause.has("earlier", at) for at in owned) and "answer" not in clause.keys:
        return Claimed.REFERENCE
    return None


def _counts_past_work(clause: Clause, figure: int) -> bool:
    """As in "the toolkit deployed in nine hospitals" and "17 earlier projects"; not "will be deployed in nine"."""
    if not clause.has("clients", figure + 1, _NEAR) or "your" in clause.keys:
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


def _counts_the_firm(clause: Clause, figure: int) -> bool:
    return (
        clause.has("resources", figure + 1, _NEAR)
        or clause.has("clients", figure + 1, _NEAR)
        or (clause.key(figure - 1) == "of" and clause.has("resources", figure - 2))
        or clause.has("periods", figure, 2)
    ) and not {"your", "its", "their"} & set(clause.keys[max(0, figure - 2) : figure + 3])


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
    counts = any(_counts_the_firm(clause, at) for at in clause.figures) and not to_be_served
    return Claimed.COUNT if counts and (means or first.endswith("ing")) else None


def _said_in_a_promise(clause: Clause) -> Claimed | None:
    """After "will", a clause carries the promise on, unless it looks back or has the firm as its subject."""
    looks_back = clause.after(0, "past_time", "clients") or clause.figures or names_another(clause)
    opens = clause.key(0) in ("and", "as", "because", "since", "but", "which", "where", "who", "whose")
    if (looks_back or opens) and (found := _of_the_firm(clause)):
        return found
    if clause.has("opens_clause") and clause.after(0, "credential") and clause.has("be", 1) and clause.key(0) != "that":
        return Claimed.CREDENTIAL if clause.has_standard else None
    perfect = any(clause.is_past(clause.verb_after(at)) for at in clause.at.get("have", ()))
    return _track_record(clause) if perfect or clause.has("achieved", 0, 3) else None


def _asserted(clause: Clause, ours: bool) -> Claimed | None:
    if found := _of_the_firm(clause):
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
    return _track_record(clause)


def _gives_a_figure(clause: Clause, ours: bool) -> bool:
    """About the firm, though the firm is not the subject."""
    if not clause.figures or clause.after(0, "buyer", "feels"):
        return False
    of_the_firm = clause.speaks_of_us or clause.after(0, "credential", "firm")
    counts = of_the_firm and "this_bid" not in clause.at and any(_counts_the_firm(clause, at) for at in clause.figures)
    result = bool(clause.ours) and ("%" in clause.keys or "past_time" in clause.at)
    measure = "measures" in clause.at and (ours or any(map(clause.is_past, range(len(clause.keys)))))
    return counts or result or measure or clause.has("origin", 0, 4)


def _in_apposition(clause: Clause, before: Clause | None) -> Claimed | None:
    """A clause that leans on the one before: "Our nurses, all registered", "Across 26 contracts, none has failed"."""
    vetted = any(clause.has("credential", at) and clause.is_past(at) for at in range(4))
    if before and (before.ours or before.named) and vetted and "acquires" not in clause.at:
        return Claimed.CREDENTIAL
    counted = (
        before and "your" not in before.keys and any(before.has("clients", at + 1, _NEAR) for at in before.figures)
    )
    return (
        Claimed.REFERENCE
        if counted and any(map(clause.is_past, range(len(clause.keys)))) and "be" not in clause.at
        else None
    )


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
    if "achieved" in clause.at and any(clause.has("clients", at + 1, _NEAR) for at in clause.figures):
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
    for_another = any(names_another(clause, at) for at in places if done and at > max(done[0], 1))
    particular = for_another or lasted or (dated and (clause.figures or "clients" in clause.at))
    return Claimed.REFERENCE if done and particular else None


def _of_the_firm(clause: Clause) -> Claimed | None:
    """The firm, or something of its own, is the subject."""
    for place in clause.at.get("we", ()):
        if clause.keys[place] == "we" and (found := _predicate(clause, clause.verb_after(place), firm_itself=True)):
            return found
    third = [at for at in clause.at.get("firm", ()) if clause.key(at - 1) in ("the", "this") and at < 4]
    for place in (*clause.named, *third):
        itself = place in clause.named or clause.key(place) not in (
            "team",
            "solution",
            "platform",
            "product",
            "software",
        )
        while place + 1 < len(clause.keys) and clause.words[place + 1].text.istitle():
            place += 1
        if found := _predicate(clause, clause.verb_after(place), firm_itself=itself):
            return found
    for place in (at for at in clause.ours if at < _NEAR):
        for verb in range(place + 2, min(place + 8, len(clause.keys))):
            if found := _predicate(clause, verb, firm_itself=False):
                return found
    return None


def _predicate(clause: Clause, verb: int, *, firm_itself: bool) -> Claimed | None:
    key, rest = clause.key(verb), clause.keys[verb + 1 :]
    figure = any(at > verb for at in clause.figures)
    capitals = [at for at in range(verb + 1, len(clause.keys)) if clause.words[at].text[0].isupper()]
    named = any(not clause.has("calendar", at) for at in capitals) and not clause.after(verb, "buyer")
    named = named or any(names_another(clause, at) for at in capitals if at > 1)
    kind = Claimed.CREDENTIAL if clause.after(verb, "credential") else Claimed.COUNT if figure else None
    if clause.has("have", verb):
        done = clause.verb_after(verb)
        if clause.is_past(done) or clause.has("past_or_present", done):
            return _done(clause, done)
        owns = bool(rest) and not clause.after(verb, "this_bid", "buyer") and FIGURE not in rest
        return None if clause.key(done) in ("no", "to") else kind or (Claimed.CAPABILITY if owns or named else None)
    if key in ("was", "were") and kind is Claimed.CREDENTIAL:
        return kind
    if clause.has("be", verb) or key == "'s":
        if clause.has("of_the_bid", clause.verb_after(verb)) or FIGURE in rest:
            return None
        stands = named or (firm_itself and clause.has("standing", verb, 7)) or clause.has("achieved", verb + 1, 2)
        return kind or (Claimed.CAPABILITY if stands and (firm_itself or named or "clients" in clause.at) else None)
    if clause.is_past(verb) and (firm_itself or (rest and clause.has("achieved", verb))):
        is_adjective = not firm_itself and (clause.has("be", verb - 2, 2) or clause.key(verb - 1) == "our")
        return None if is_adjective else _done(clause, verb)
    base = {key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("ies") + "y"}
    if base & word_set("verbs", "states", "claims") and rest and FIGURE not in rest:
        routine = base & {"meet", "hold", "answer", "log", "count", "back"} and not (
            kind or named or "assets" in clause.at
        )
        return (
            None
            if routine or not (firm_itself or kind or named or "assets" in clause.at)
            else kind or Claimed.CAPABILITY
        )
    if base & word_set("verbs", "does", "claims") or clause.has("past_or_present", verb):
        concrete = named or clause.after(verb, "clients", "experience") or clause.has("assets", verb + 2, 4)
        return kind or (Claimed.CAPABILITY if concrete and firm_itself else None)
    return None


def _done(clause: Clause, verb: int) -> Claimed | None:
    """Whatever the firm has done is a claim, unless it did it in writing this bid."""
    verb = clause.verb_after(verb) if clause.key(verb) == "been" and clause.is_past(clause.verb_after(verb)) else verb
    elsewhere = clause.after(verb, "clients", "past_time") or names_another(clause, verb + 2)
    if clause.has("this_bid", verb + 1, 3) or (clause.has("of_the_bid", verb) and not elsewhere):
        return None
    if clause.after(verb, "credential"):
        return Claimed.CREDENTIAL
    for_this_buyer = clause.after(verb, "buyer") and not (elsewhere or clause.has("achieved", verb))
    return None if for_this_buyer else Claimed.REFERENCE
