"""Find where a passage has the wanted words but denies them, only plans them, narrows them or gives them to another."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from workbench.language.comparison import other_owner
from workbench.language.statements import DENIALS, Statement
from workbench.language.typed import ConditionKind
from workbench.language.vocabulary import section, terms, word_set
from workbench.language.words import keys

_ENOUGH_SHARED = 0.5
_STANCES = (*DENIALS, "planned", "some", "others")


class Fault(NamedTuple):
    kind: ConditionKind
    wanted: str
    found: str
    fault: str


def closest_clause(asker: Statement, passage: Statement) -> list[int]:
    """The shared words in the passage's clause that repeats most of the asker's, if it repeats half or more."""
    needed = max(2, len(asker.vocabulary) * _ENOUGH_SHARED)
    if len(asker.vocabulary & passage.vocabulary) < needed:
        return []
    shared: dict[int, dict[str, int]] = {}
    for place, term in enumerate(passage.terms):
        if term in asker.vocabulary:
            shared.setdefault(passage.clause[place], {}).setdefault(term, place)
    # Of two clauses that say as much, a plain one settles it.
    best = max(shared.values(), key=lambda found: (len(found), not passage.cue(max(found.values()), *_STANCES)))
    return list(best.values()) if len(best) >= needed else []


def stance_faults(asker: Statement, passage: Statement, firm: str = "") -> Iterator[Fault]:
    places = closest_clause(asker, passage)
    if not places:
        return
    clause = passage.extent(passage.clause, places[0])
    quoted = passage.quote(clause.start, clause.stop).strip(" ;.")

    def governing(*labels: str) -> str:
        cues = [cue for place in places if (cue := passage.cue(place, *labels))]
        return cues[0] if len(cues) > len(places) * _ENOUGH_SHARED else ""

    denial = governing("denies") or governing("denies_next")
    proviso = not word_set("cues", "provisos").isdisjoint(set(passage.lower[clause.start : clause.stop]) - {denial})
    if denial and not proviso and asker.cues.keys().isdisjoint(DENIALS) and "only" not in asker.lower:
        yield Fault(ConditionKind.NEGATION, "this", quoted, f"denies it ('{denial}')")
    if (plan := governing("planned")) and "planned" not in asker.cues:
        yield Fault(ConditionKind.PLANNED, "something already in place", quoted, f"gives it only as a plan ('{plan}')")
    if "all" in asker.cues and "some" not in asker.cues and (some := governing("some")) and not governing("all"):
        whole = asker.cues["all"][0]
        wanted = f"this in full ('{asker.quote(whole.start, whole.stop)}')"
        yield Fault(ConditionKind.SCOPE, wanted, quoted, f"says only '{some}'")
    if "all" in asker.cues and not governing("all") and (share := _share_in_place_of_all(asker, passage, clause)):
        yield Fault(ConditionKind.SCOPE, "this in full", quoted, f"says only '{share}'")
    first = next(place for place in clause if passage.terms[place])
    subject = any(cue.start <= first < cue.stop for cue in passage.cues.get("others", ()))
    if subject and (owner := other_owner(first, asker, passage, firm)):
        yield Fault(ConditionKind.OWNER, "the bidder's own practice", quoted, f"speaks of {owner}")


def _share_in_place_of_all(asker: Statement, passage: Statement, clause: range) -> str:
    """ "80% of our sites", where the asker has "all our sites"."""
    wholes = {next(filter(None, asker.terms[cue.stop :]), "") for cue in asker.cues["all"]}
    for value in passage.values:
        if (
            value.start in clause
            and passage.key(value.end) == "of"
            and wholes & passage.terms_in(range(value.end, value.end + 4))
        ):
            share = passage.say(value)
            if share.endswith(("%", "cent")) and value.high < 100 and share not in asker.text:
                return share
    return ""


def said_of_fewer(asker: Statement, passage: Statement) -> str:
    """Whom the passage says it of, where the asker says it of all of something else."""
    places = closest_clause(asker, passage) if "all" in asker.cues else []
    if not places:
        return ""
    sentence = passage.extent(passage.sentence, places[0])
    whole = next(filter(None, asker.terms[asker.cues["all"][0].stop :]), "")
    if not whole or whole in passage.terms_in(sentence):
        return ""
    if "only" in passage.lower[sentence.start : sentence.stop]:
        return passage.quote(passage.lower.index("only", sentence.start), sentence.stop).rstrip(" .")
    # The passage knows the asker's subject, and gives this sentence another.
    subject = passage.terms[sentence.start]
    swapped = asker.cues["all"][0].start == 0 and whole in passage.vocabulary and subject not in ("", *asker.vocabulary)
    return passage.words[sentence.start].text.lower() if swapped else ""


def done_by_another(asker: Statement, passage: Statement) -> str:
    """Who does it, where the asker has "we mow the lawns" and the passage only "lawns are mown by a contractor"."""
    if asker.key(0) != "we" or "others" in asker.cues or not word_set("cues", "passive").isdisjoint(asker.lower[1:3]):
        return ""
    verb = next(filter(None, asker.terms), "")
    places = [place for place, term in enumerate(passage.terms) if term == verb]
    if len(places) != 1 or passage.key(places[0] + 1) != "by":
        return ""
    part = passage.extent(passage.part, places[0])
    agent = range(places[0] + 2, min(part.stop, places[0] + 6))
    another = any(passage.lower[place] in word_set("cues", "another") for place in agent)
    another = another or any(cue.start in agent for cue in passage.cues.get("others", ()))
    same_thing = passage.terms_in(range(part.start, places[0])) & asker.vocabulary
    return passage.quote(agent.start, agent.stop).rstrip(" .") if another and same_thing else ""


@cache
def _opposites() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for one, others in section("opposites").items():
        for other in others:
            left, right = terms(keys(one))[0], terms(keys(other))[0]
            found.setdefault(left, set()).add(right)
            found.setdefault(right, set()).add(left)
    return found


def opposite(asker: Statement, passage: Statement) -> tuple[str, str] | None:
    """A word of the asker's that the passage lacks, and its opposite, which the passage has."""
    for one, other in permutations(("above", "below")):
        if _side(asker) == {one} and _side(passage) == {other}:
            return one, other
    for place, term in enumerate(asker.terms):
        if term in _opposites() and term not in passage.vocabulary and not asker.denied(place):
            for found in sorted(_opposites()[term] & passage.vocabulary - asker.vocabulary):
                at = passage.terms.index(found)
                if not passage.denied(at):
                    return asker.words[place].text, passage.words[at].text
    return None


def _side(text: Statement) -> set[str]:
    """Which way the text's differences go: "5% under budget" is below."""
    sides = {"above": "above", "over": "above", "more": "above", "below": "below", "under": "below", "less": "below"}
    return {sides[key] for value in text.values if (key := text.key(value.end)) in sides}


def said_of_another(asker: Statement, passage: Statement) -> str:
    """The name that the passage's closest sentence has in the place of the asker's, which stands elsewhere."""
    name = next((value for value in asker.values if value.measure in ("name", "place")), None)
    if name is None:
        return ""
    own = asker.terms_in(range(name.start, name.end))
    if other := _named_after_a_possessive(own, asker, passage):
        return other
    closest = max(passage.sentence_spans, key=lambda span: len(passage.terms_in(span) & (asker.vocabulary - own)))
    shared = passage.terms_in(closest) & asker.vocabulary
    if own & shared or len(shared) < 2 or not own & passage.vocabulary:
        return ""
    rivals = [value for value in passage.values if value.measure in ("name", "place") and not value.about & name.about]
    for rival in rivals:
        same_noun = asker.terms[name.end : name.end + 1] == passage.terms[rival.end : rival.end + 1] != [""]
        subject = name.start == 0 and passage.terms[closest.start] == passage.terms[rival.start]
        if passage.terms[rival.start] not in asker.vocabulary and (subject or (same_noun and rival.start in closest)):
            return passage.say(rival)
    return ""


def _named_after_a_possessive(own: set[str], asker: Statement, passage: Statement) -> str:
    """In "Larch's haulier, Ridge Ltd, is licensed", the licence is Ridge's."""
    for name in (value for value in passage.values if value.measure == "name" and passage.key(value.start - 1) == ","):
        lead = range(passage.extent(passage.sentence, name.start).start, name.start)
        owned = any(passage.lower[place] == "'s" and passage.terms[place - 1] in own for place in lead)
        role = passage.terms[name.start - 2]
        if owned and role not in asker.vocabulary and name.about.isdisjoint(asker.stems):
            return passage.say(name)
    return ""
