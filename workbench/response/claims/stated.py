"""What a clause claims when the firm, or something of its own, is its subject."""

from workbench.language.vocabulary import word_set
from workbench.response.claims.clauses import NEAR, Clause, names_another_at
from workbench.response.claims.kinds import FIGURE, Claimed

_PARTS_OF_THE_FIRM = ("team", "solution", "platform", "product", "software")


def said_of_the_firm(clause: Clause) -> Claimed | None:
    for place in clause.at.get("we", ()):
        if clause.keys[place] == "we" and (found := _predicate(clause, clause.verb_after(place), firm_itself=True)):
            return found
    third = [at for at in clause.at.get("firm", ()) if clause.key(at - 1) in ("the", "this") and at < 4]
    for place in (*clause.named, *third):
        itself = place in clause.named or clause.key(place) not in _PARTS_OF_THE_FIRM
        while place + 1 < len(clause.keys) and clause.words[place + 1].text.istitle():
            place += 1
        if found := _predicate(clause, clause.verb_after(place), firm_itself=itself):
            return found
    for place in (at for at in clause.ours if at < NEAR):
        for verb in range(place + 2, min(place + 8, len(clause.keys))):
            if found := _predicate(clause, verb, firm_itself=False):
                return found
    return None


def _predicate(clause: Clause, verb: int, *, firm_itself: bool) -> Claimed | None:
    key, rest = clause.key(verb), clause.keys[verb + 1 :]
    figure = any(at > verb for at in clause.figures)
    capitals = [at for at in range(verb + 1, len(clause.keys)) if clause.words[at].text[0].isupper()]
    named = any(not clause.has("calendar", at) for at in capitals) and not clause.after(verb, "buyer")
    named = named or any(names_another_at(clause, at) for at in capitals if at > 1)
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
        return _being(clause, verb, kind, named=named, firm_itself=firm_itself)
    if clause.is_past(verb) and (firm_itself or (rest and clause.has("achieved", verb))):
        is_adjective = not firm_itself and (clause.has("be", verb - 2, 2) or clause.key(verb - 1) == "our")
        return None if is_adjective else _done(clause, verb)
    base = {key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("ies") + "y"}
    if base & word_set("verbs", "states", "claims") and rest and FIGURE not in rest:
        particular = kind or named or "assets" in clause.at
        claims = particular or (firm_itself and not _is_routine(clause, verb, base))
        return (kind or Claimed.CAPABILITY) if claims else None
    if base & word_set("verbs", "does", "claims") or clause.has("past_or_present", verb):
        concrete = named or clause.after(verb, "clients", "experience") or clause.has("assets", verb + 2, 4)
        return kind or (Claimed.CAPABILITY if (concrete and firm_itself) or _is_of_our_plant(clause, verb) else None)
    return None


def _being(clause: Clause, verb: int, kind: Claimed | None, *, named: bool, firm_itself: bool) -> Claimed | None:
    if clause.has("of_the_bid", clause.verb_after(verb)) or FIGURE in clause.keys[verb + 1 :]:
        return None
    stands = named or (firm_itself and clause.has("standing", verb, 7)) or clause.has("achieved", verb + 1, 2)
    claims = _is_of_our_plant(clause, verb) or (stands and (firm_itself or named or "clients" in clause.at))
    return kind or (Claimed.CAPABILITY if claims else None)


def _is_of_our_plant(clause: Clause, verb: int) -> bool:
    """What the firm's vans or depots are is a matter of record, as what its team feels is not."""
    return clause.has("plant", verb - 1) and not clause.after(verb, "buyer", "this_bid") and FIGURE not in clause.keys


def _is_routine(clause: Clause, verb: int, base: set[str]) -> bool:
    """ "We hold a meeting" is how work goes, and "we hold a warrant" is something to prove."""
    if base & {"hold", "meet"}:
        return clause.after(verb, "occasions", "buyer", "this_bid") or clause.key(verb + 1) in ("that", "with", "to")
    return bool(base & {"answer", "log", "count", "back"})


def _done(clause: Clause, verb: int) -> Claimed | None:
    """Whatever the firm has done is a claim, unless it did it in writing this bid."""
    verb = clause.verb_after(verb) if clause.key(verb) == "been" and clause.is_past(clause.verb_after(verb)) else verb
    elsewhere = clause.after(verb, "clients", "past_time") or names_another_at(clause, verb + 2)
    if clause.has("this_bid", verb + 1, 3) or (clause.has("of_the_bid", verb) and not elsewhere):
        return None
    if clause.after(verb, "credential"):
        return Claimed.CREDENTIAL
    for_this_buyer = clause.after(verb, "buyer") and not (elsewhere or clause.has("achieved", verb))
    return None if for_this_buyer else Claimed.REFERENCE
