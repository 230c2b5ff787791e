"""Hold one typed value against a passage. Requirements and claims are both checked here."""

from typing import NamedTuple

from workbench.language.direction import bounded
from workbench.language.names import is_acronym, spelled_out
from workbench.language.statements import DENIALS, Statement
from workbench.language.typed import AMOUNTS, Bound, ConditionKind, Value, proves
from workbench.language.vocabulary import section, stem, word_set
from workbench.language.words import keys

_CLEARLY_CLOSER = 2.0  # in affinity: two more shared words in the same part
_HOLDER_REACH = _BOUND_REACH = 5
_SUPPLIED = ("by", "with", "to", "from", "through", "via", "on", "use", "uses")
_NAMED = (ConditionKind.STANDARD, ConditionKind.NAME, ConditionKind.PLACE)
_NOUNS = {ConditionKind.MONEY: "amount", ConditionKind.NUMBER: "figure", ConditionKind.DURATION: "period"}
MOST_VALUES = 100  # in one claim or requirement, and of one measure in a passage


class Outcome(NamedTuple):
    """`found` is the passage's value that speaks to the wanted one. `fault` says why it is not enough."""

    kind: ConditionKind
    found: Value | None
    fault: str = ""
    fits: bool = False  # the value itself is right, whatever is said of it


def compare(wanted: Value, asker: Statement, passage: Statement, firm: str = "") -> Outcome:
    if wanted.measure == "name":
        found = _name_in(wanted, asker, passage) or _higher_code(wanted, asker, passage)
        candidates = fitting = [found] if found else []
    else:
        candidates = _candidates(wanted, asker, passage)
        fitting = [found for found in candidates if _fits(found, wanted, passage)]
    outcomes = [_qualified(found, wanted, asker, passage, firm)._replace(fits=True) for found in fitting]
    if outcomes:
        return min(outcomes, key=lambda outcome: bool(outcome.fault))
    if candidates:
        return Outcome(wanted.kind, candidates[0], f"says {passage.say(candidates[0])}")
    silent = "does not name it" if wanted.kind in _NAMED else f"states no such {_NOUNS.get(wanted.kind, wanted.kind)}"
    return Outcome(wanted.kind, None, silent)


def _candidates(wanted: Value, asker: Statement, passage: Statement) -> list[Value]:
    """The passage's values of this measure that are about the same thing, closest first."""
    same = [found for found in passage.values if found.measure == wanted.measure][:MOST_VALUES]
    if wanted.standard:
        table, named = passage.standards, wanted.standard
        return [found for found in same if found.standard and table.covers(found.standard, named)] or same
    if wanted.kind in _NAMED or len(same) < 2:
        return same
    if any(found.about & wanted.about for found in same):  # "72 languages for 120 clients"
        same = [found for found in same if not found.about or not found.about.isdisjoint(asker.vocabulary)]
    context = asker.context(wanted)
    affinity = {found: passage.affinity(found, context) + bool(found.about & wanted.about) for found in same}
    best = max(affinity.values())

    closest = passage.terms_around(passage.part, max(same, key=affinity.__getitem__).start)

    def speaks_of_it(found: Value) -> bool:
        own = passage.terms_around(passage.part, found.start)
        foreign = own - asker.vocabulary
        if foreign & passage.names and (closest - own) & asker.names:
            return False  # another place, year or name stands where the wanted one should
        # "and 99% in 2031" repeats few of the words, but adds none that would make it another figure.
        return affinity[found] > best - _CLEARLY_CLOSER or not foreign or bool(own & (context.keys() - closest))

    return sorted(filter(speaks_of_it, same), key=lambda found: -affinity[found])


def closer_rival(wanted: Value, found: Value, asker: Statement, passage: Statement) -> Value | None:
    """Another figure that has the asker's words to itself, where the one found has words of its own.

    In "drains are cleared yearly and gutters monthly", it is "monthly" that speaks of gutters.
    """
    own = passage.terms_around(passage.part, found.start)
    if wanted.kind not in AMOUNTS or own <= asker.vocabulary:
        return None
    for other in passage.values:
        if other.measure == wanted.measure and not proves(other, wanted):
            theirs = passage.terms_around(passage.part, other.start)
            if theirs - own and theirs <= asker.vocabulary:
                return other
    return None


def _fits(found: Value, wanted: Value, passage: Statement) -> bool:
    if found.standard and wanted.standard:
        return passage.standards.proves(found.standard, wanted.standard)
    if wanted.kind is ConditionKind.PLACE:
        return wanted.label in found.about
    return proves(found, wanted)


def _name_in(wanted: Value, asker: Statement, passage: Statement) -> Value | None:
    """Where the passage has the name: in any case or word order, as a synonym, as initials or spelled out."""
    places = range(wanted.start, wanted.end)
    for place in places:
        if stem(asker.lower[place]) not in wanted.about:
            continue
        at = _word_in(place, asker, passage)
        if at is None:
            initials = "".join(asker.lower[place][0] for place in places if asker.terms[place])
            short = [value for value in passage.values if passage.lower[value.start] == initials]
            return short[0] if len(initials) > 1 and short else None
        last = at
    return Value(ConditionKind.NAME, "name", last.start, last.stop)


def _higher_code(wanted: Value, asker: Statement, passage: Statement) -> Value | None:
    """A rating that no table lists: IP67 for "at least IP65", or any scheme's Gold for its "Silver or higher"."""
    lead = asker.before(wanted.start, _BOUND_REACH)
    if "least" not in lead and bounded(asker, wanted).bound is not Bound.AT_LEAST:
        return None
    ours = asker.lower[wanted.start : wanted.end]
    for found in passage.values:
        theirs = passage.lower[found.start : found.end]
        differing = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
        if len(ours) == len(theirs) and len(differing) == 1 and _outranks(*differing[0]):
            return found
    return None


def _outranks(lower: str, higher: str) -> bool:
    medals = section("numbers")["medals"]
    if lower in medals and higher in medals:
        return medals.index(higher) > medals.index(lower)
    return lower.isdecimal() and higher.isdecimal() and len(lower) == len(higher) and higher > lower


def _word_in(place: int, asker: Statement, passage: Statement) -> range | None:
    term, word = asker.terms[place], asker.words[place]
    # Names do not inflect: "Ledgerly" is not "ledgers".
    for spelling in (word.key, word.key.removesuffix("s"), f"{word.key}s"):
        if spelling in passage.lower:
            start = passage.lower.index(spelling)
            return range(start, start + 1)
    if term in passage.vocabulary and (term != stem(word.key) or is_acronym(word.text) or term not in passage.stems):
        start = passage.terms.index(term)
        return range(start, start + 1)
    return spelled_out(word.text, passage) if is_acronym(word.text) else None


def _qualified(found: Value, wanted: Value, asker: Statement, passage: Statement, firm: str) -> Outcome:
    """The value is right. It may still be denied, only planned, or someone else's."""
    said = passage.say(found)

    def only_passage(*labels: str) -> str:
        return "" if asker.cue(wanted.start, *labels) else passage.cue(found.start, *labels)

    if wanted.kind in _NAMED or wanted.kind is ConditionKind.HOURS:
        held = ("lapsed",) if wanted.standard else ()
        if cue := only_passage(*DENIALS, *held):
            return Outcome(ConditionKind.NEGATION, found, f"says '{cue}' about {said}")
    if cue := only_passage("planned"):
        return Outcome(ConditionKind.PLANNED, found, f"gives {said} only as a plan ('{cue}')")
    if not wanted.standard:
        return Outcome(wanted.kind, found)
    if "certified" in asker.cues and (cue := only_passage("aligned")) and not passage.cue(found.start, "certified"):
        return Outcome(ConditionKind.STANDARD, found, f"says only '{cue}' about {said}, which is not certification")
    if site := _other_site(found, asker, passage):
        return Outcome(ConditionKind.SCOPE, found, f"gives {said} for {site}")
    if owner := other_owner(found.start, asker, passage, firm) or _other_holder(found, asker, passage, firm):
        return Outcome(ConditionKind.OWNER, found, f"speaks of {said} for {owner}, not for the bidder")
    return Outcome(wanted.kind, found)


def _other_site(found: Value, asker: Statement, passage: Statement) -> str:
    """The place that the passage gives the standard for, when the asker means another that it also names."""
    meant = {value.label for value in asker.values if value.measure == "place"} & passage.vocabulary
    sentence = passage.extent(passage.sentence, found.start)
    sites = [value for value in passage.values if value.measure == "place" and value.start in sentence] if meant else []
    return passage.say(sites[0]) if sites and all(meant.isdisjoint(site.about) for site in sites) else ""


def _other_holder(found: Value, asker: Statement, passage: Statement, firm: str) -> str:
    """A name that is said to hold the standard, and is neither the bidder's nor one that the asker uses."""
    own = firm_terms(firm)
    for name in passage.values:
        if name.measure == "name" and 0 < found.start - name.end <= _HOLDER_REACH:
            link = passage.lower[name.end : name.end + 2]
            aside = link == [",", "which"] and passage.key(name.start - 1) in _SUPPLIED
            if (aside or (own and link[0] == "holds")) and name.about.isdisjoint(own | asker.stems):
                return passage.say(name)
    return ""


def other_owner(place: int, asker: Statement, passage: Statement, firm: str) -> str:
    """Who the passage speaks of at this word, when that is not the bidder and the asker means the bidder."""
    if "others" in asker.cues:
        return ""
    clause = passage.extent(passage.clause, place)
    for cue in passage.cues.get("others", ()):
        if cue.start in clause and not _joint(cue.start, passage):
            return f"'{passage.quote(cue.start, cue.stop)}'"
    own = firm_terms(firm)
    if not own or own <= passage.stems or not {"we", "our"}.isdisjoint(passage.lower):
        return ""
    forms = word_set("names", "legal_forms")
    for name in passage.values:
        company = name.measure == "name" and not forms.isdisjoint(passage.lower[name.start + 1 : name.end + 2])
        if company and passage.key(name.start - 1) != "by" and own.isdisjoint(name.about):
            return passage.say(name)
    return ""


def _joint(place: int, passage: Statement) -> bool:
    """ "We and our partners" and "audited by a partner" still speak of the bidder."""
    return not {"and", "by"}.isdisjoint(passage.before(place, 2))


def firm_terms(firm: str) -> frozenset[str]:
    forms = word_set("names", "legal_forms")
    return frozenset(stem(key) for key in keys(firm) if key.isalnum() and key not in forms)
