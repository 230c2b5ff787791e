"""Pick out which of a requirement's values are conditions on the bidder, and which of them are alternatives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from workbench.language.comparison import firm_terms
from workbench.language.direction import less_is_better
from workbench.language.names import is_acronym, spelled_out
from workbench.language.statements import Statement
from workbench.language.typed import AMOUNTS, FLOORS, Bound, ConditionKind, Value, reach
from workbench.language.vocabulary import phrases, stem, stem_set, word_set

_LONGEST_JOINT = 4  # words between two alternatives
_LONGEST_ACRONYM = 6


@lru_cache(maxsize=4096)
def demands(asker: Statement, own_names: frozenset[str]) -> list[list[Value]]:
    """The requirement's conditions, each a list of the values that would meet it."""
    groups: list[list[Value]] = []
    listed = 0  # the groups from this one on are joined by commas, which a later "or" makes into alternatives
    for value in _conditions(asker, _ignored_terms(own_names)):
        joint = _joint(groups[-1][-1], value, asker) if groups else set()
        if not joint & {",", "or", "/"} or ("and" in joint and "or" not in joint):
            listed = len(groups)
        groups.append([value])
        if joint & {"or", "/"} or asker.lower[value.end : value.end + 2] == [",", "or"]:
            groups[listed:] = [[choice for group in groups[listed:] for choice in group]]
    return groups


def _joint(last: Value, value: Value, asker: Statement) -> set[str]:
    alike = last.kind is value.kind or AMOUNTS.isdisjoint({last.kind, value.kind})
    between = asker.lower[last.end : value.start]
    if "(" in between and ")" in between:
        between = between[: between.index("(")] + between[between.index(")") + 1 :]
    return set(between) if alike and len(between) <= _LONGEST_JOINT else set()


@lru_cache(maxsize=64)
def _ignored_terms(names: frozenset[str]) -> frozenset[str]:
    initials = {stem("".join(word[0] for word in name.split() if word[0].isupper()).lower()) for name in names}
    return frozenset(initials.union(*map(firm_terms, names)))


def _conditions(asker: Statement, ignored: frozenset[str]) -> Iterator[Value]:
    for value in asker.values:
        if asker.cue(value.start, "examples"):
            continue
        if value.measure == "name" and not asker.denied(value.start):
            yield from (name for name in _products(value, asker) if not name.about <= ignored)
        elif value.kind in AMOUNTS and _is_a_threshold(value, asker):
            yield directed(value, asker)
        elif (value.kind is ConditionKind.PLACE and _is_a_location(value, asker)) or _always_counts(value):
            yield value


def _always_counts(value: Value) -> bool:
    if value.measure == "date":  # other dates are the tender's own timetable, which no record can prove
        return value.bound in FLOORS
    return value.kind in (ConditionKind.STANDARD, ConditionKind.HOURS) or value.measure in ("tier", "level", "grade")


def _is_a_threshold(value: Value, asker: Statement) -> bool:
    """Not a page number, a code, the title "Annual Report", or the window "in the last five years"."""
    first, lead = asker.words[value.start], asker.key(value.start - 1)
    if value.start and not first.spaced and lead.isalnum():
        return False
    if value.kind is ConditionKind.FREQUENCY:
        return _is_how_often(value, asker)
    if value.measure != "count":
        return lead not in word_set("cues", "windows")
    if lead in ("all", "the", "these", "its", "our") and value.bound is Bound.EXACT:  # "all three sites" exist already
        return False
    if value.low == 1 and value.bound is Bound.AT_LEAST:  # "at least one named contact" is "a named contact"
        return False
    noun = asker.words[value.end : value.end + len(value.about)]
    plural = any(word.text.islower() and word.key.endswith(("s", "staff", "people")) for word in noun)
    return bool(value.about) and (value.bound is not Bound.EXACT or (plural and value.low > 1 and value.low % 1 == 0))


def _is_how_often(value: Value, asker: Statement) -> bool:
    """ "Annual tests" and "tested annually" say how often. "The Annual Report" and "monthly enrolment data" do not."""
    noun = [asker.roots[p] for p in takewhile(asker.terms.__getitem__, range(value.end, len(asker.words))[:3])]
    last = asker.words[value.end - 1]
    if not noun or value.end - value.start > 1 or last.key == "annually" or asker.key(value.start - 1).endswith("ed"):
        return True
    titled = last.text.istitle() and asker.key(value.start - 1) == "the"
    return not titled and not stem_set("cues", "activities").isdisjoint(noun)


def _is_a_location(place: Value, asker: Statement) -> bool:
    before = asker.before(place.start, 2)
    if asker.is_outside(place.start):
        return bool(asker.denied(place.start))
    located = asker.key(place.end) == "based" or not {"in", "within", "inside", "or", "continental"}.isdisjoint(before)
    return located and not asker.denied(place.start)


def _products(name: Value, asker: Statement) -> Iterator[Value]:
    """Tenders capitalise their own terms, so a name is a condition only if its shape or its place says product."""
    if asker.text.isupper() or _is_the_buyers(name, asker):
        return
    leads = (phrases("names", "product_leads").at(asker.lower, max(0, name.start - back)) for back in (2, 3))
    if any(lead and lead[0] == name.start for lead in leads):
        yield name
        return
    known = phrases("names", "products").find(asker.lower[name.start : name.end])
    spans = [(name.start + start, name.start + end) for start, end, _ in known]
    filler = not word_set("cues", "filler").isdisjoint(asker.lower[name.start : name.end])
    shouted = (name.end - name.start > 2 or filler) and asker.say(name).isupper()
    if not spans and not shouted:
        spans = [(place, place + 1) for place in range(name.start, name.end) if _is_coined(place, asker)]
    for start, end in spans:
        yield replace(name, start=start, end=end, about=frozenset(asker.roots[start:end]))


def _is_the_buyers(name: Value, asker: Statement) -> bool:
    """Whether the name acts or is acted on as a party: "XYZ shall", "reported to XYZ", "the County's XYZ"."""
    lead = name.start - 1 - (asker.key(name.start - 1) == "the")
    if asker.key(lead) in word_set("names", "buyer_leads") or asker.key(name.end) in word_set("names", "party_follows"):
        return True
    addressed = asker.key(lead) in word_set("names", "party_leads")
    return addressed and stem(asker.key(lead - 1)) not in stem_set("names", "meeting")


def _is_coined(place: int, asker: Statement) -> bool:
    """A word with a capital inside, or an acronym that the requirement neither defines nor uses to number things."""
    word, after = asker.words[place], asker.key(place + 1)
    if word.key in word_set("names", "everyday") or not (word.text.isascii() and word.text.isalpha()):
        return False
    if not is_acronym(word.text):
        return not word.text.isupper() and not word.text[1:].islower() and len(word.text) > 2
    numbering = after[:1].isdecimal() or (after == "." and asker.glued(place + 2))
    defined = (asker.key(place - 1), after) == ("(", ")") or spelled_out(word.text, asker) is not None
    in_a_code = asker.glued(place) and asker.key(place - 1) not in ("(", "/")
    return len(word.text) <= _LONGEST_ACRONYM and not (numbering or defined or in_a_code)


def directed(value: Value, asker: Statement) -> Value:
    """A buyer who asks for 99.9%, yearly tests or about 500 users is content with better."""
    if value.kind is ConditionKind.FREQUENCY:
        return replace(value, bound=Bound.AT_LEAST)
    if value.bound not in (Bound.EXACT, Bound.ABOUT) or value.low != value.high:
        return value
    low, high = reach(value.low, value.high, value.bound)
    if less_is_better(asker, value):
        return replace(value, low=high, high=high, bound=Bound.AT_MOST)
    return replace(value, low=low, high=low, bound=Bound.AT_LEAST)
