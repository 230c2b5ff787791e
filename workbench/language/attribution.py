"""Decide which values of a clause are given as the value of a fact, and which belong to something else."""

from workbench.language.mentions import Mention, cue_places, cue_stems, fact_words
from workbench.language.statements import Statement
from workbench.language.typed import ConditionKind, Value
from workbench.language.vocabulary import word_set

_MOST_ASIDES = 6
_LONGEST_GAP = 14
_NEAR = 4
_VERB_ENDINGS = ("es", "ed", "ts", "ns", "ds")
_THING_ENDINGS = ("tion", "ment", "ing", "ity", "ance", "ology", "ices", "orts", "ware")


def given(mention: Mention, values: list[Value]) -> list[Value]:
    """Those of the values that the clause gives for the fact."""
    said = mention.said
    linked = [value for value in values if is_given(mention, value)]

    def closeness(value: Value) -> int:
        named = mention.named - said.taken  # "P1" may stand once for both values
        return len({said.roots[place] for place in named if said.part[place] == said.part[value.start]})

    if "and" not in said.lower[mention.clause.start : mention.clause.stop]:
        return linked
    # In "response is 1 hour and resolution 8 hours", each value goes with the name in its own part.
    best = max(map(closeness, linked), default=0)
    return [value for value in linked if closeness(value) == best or value.kind is ConditionKind.HOURS]


def is_plain(mention: Mention, value: Value) -> bool:
    """Whether the clause says "the fact is this value" by name, with nothing else between."""
    return mention.by_name and any(not any(map(mention.is_strange, _gap(hit, value))) for hit in mention.hits)


def is_given(mention: Mention, value: Value) -> bool:
    if value.kind is ConditionKind.NAME and not mention.named.isdisjoint(range(value.start, value.end)):
        return False
    if mention.said.key(value.end) == "'s" or is_not_ours(mention, value) or has_other_label(mention, value):
        return False
    if mention.field:
        return not mention.about.is_person or _is_a_person(mention.said, value)
    if mention.about.is_person:
        return _is_a_person(mention.said, value) and any(_holds_the_role(mention, hit, value) for hit in mention.hits)
    near = [hit for hit in mention.hits if _is_linked(mention, hit, value) and not _is_a_landmark(mention, hit, value)]
    return bool(near) and not any(_names_another_thing(mention, hit, value) for hit in near)


def _is_a_person(said: Statement, name: Value) -> bool:
    words = said.words[name.start : name.end]
    things = cue_stems("roles") | cue_stems("parties") | cue_stems("links")
    common = words[-1].key.endswith(_THING_ENDINGS) and len(words[-1].key) > 7
    titled = said.key(name.start - 1) in fact_words("articles") or said.roots[name.start] in things
    return len(words) <= _NEAR and not (
        common or titled or words[-1].text.isupper() or words[-1].key in fact_words("roles")
    )


def _holds_the_role(mention: Mention, hit: range, name: Value) -> bool:
    """Only "is", a comma or "appointed as" may join a role to its holder. "Reports to" does not."""
    said, gap = mention.said, _gap(hit, name)
    if said.key(max(mention.named) + 1) == "at":  # the project manager at another firm
        return False
    if said.key(name.start - 1) in ("replaces", "replace", "succeeds", "succeed"):
        return False
    if gap and said.lower[gap[0] : gap.stop] in (["goes", "to"], ["falls", "to"]):
        return True
    between = [said.lower[place] for place in gap if place not in mention.named]
    if between[-1:] in (["is"], ["be"]) and between[0] in fact_words("prepositions"):  # the manager for this site is
        return len(between) <= 2 * _NEAR
    return fact_words("role_links").issuperset(key for key in between if key.isalnum()) and (
        name.start < hit.start or between[-1:] not in (["to"], ["of"])
    )


def has_other_label(mention: Mention, value: Value) -> bool:
    said, labels = mention.said, mention.about.labels
    part = said.terms_in(said.extent(said.part, value.start))
    series = {label.split()[0] for label in labels}
    return part.isdisjoint(labels) and any(" " in term and term.split()[0] in series for term in part)


def is_not_ours(mention: Mention, value: Value) -> bool:
    """Whether the figure is the buyer's, a share of the whole or a difference from something."""
    said = mention.said
    if value.kind in (ConditionKind.HOURS, ConditionKind.PLACE, ConditionKind.NAME):
        return False
    if said.key(value.end) in fact_words("differences") or _is_a_time_limit(mention, value):
        return True
    for cue in cue_places("not_ours", said):
        before = 0 <= value.start - cue.stop < _NEAR and mention.named.isdisjoint(range(cue.start, value.start))
        before = before and "for" not in said.lower[cue.stop : value.start]  # "keep your files for three years"
        after = 0 <= cue.start - value.end <= _NEAR and said.key(value.start - 1) in ("the", "your", "'s")
        if after or (before and mention.named.isdisjoint(range(value.end, value.end + 2))):
            return True
    return False


def _is_a_time_limit(mention: Mention, value: Value) -> bool:
    """ "Within ten days of award" and "in the last five years" say when, and give no length of training or contract."""
    said, about = mention.said, mention.about
    if value.kind is not ConditionKind.DURATION:
        return False
    if said.key(value.start - 1) in word_set("cues", "windows") and said.key(value.start - 2) == "the":
        return said.key(value.start - 1) not in ("first", "next")
    counted_from = said.lower[value.start] == "within" and said.key(value.end) in ("of", "after", "from", "following")
    return counted_from and "day" in about.stems and about.topic not in fact_words("deadlines")


def _gap(hit: range, value: Value) -> range:
    return range(hit.stop, value.start) if value.start >= hit.start else range(_noun_end(value), hit.start)


def _noun_end(value: Value) -> int:
    return value.end + (len(value.about) if value.measure == "count" else 0)


def _is_linked(mention: Mention, hit: range, value: Value) -> bool:
    """Whether only linking words, and asides such as "for all equipment", part the name from the value."""
    said, gap = mention.said, _gap(hit, value)
    strange = asides = 0
    in_aside = False
    for place in gap[:_LONGEST_GAP]:
        key = said.lower[place]
        in_aside = key in fact_words("prepositions") or (in_aside and key not in word_set("cues", "helping_verbs"))
        if mention.is_strange(place):
            asides, strange = asides + in_aside, strange + (not in_aside)
    if len(gap) > _LONGEST_GAP or (strange and "and" in said.lower[gap.start : gap.stop]):
        return False
    if value.kind is ConditionKind.FREQUENCY and value.start < hit.start:
        another = said.key(value.start - 1) in ("an", "the", "first")  # the annual report
        return not gap and not another and said.say(value).islower()
    if value.start < hit.start or (value.measure == "name" and not is_location(said, value)):
        return strange + asides <= (value.measure != "name") + 2 * said.lower[gap.start : gap.stop].count("will")
    return strange <= 1 and asides <= _MOST_ASIDES


def _names_another_thing(mention: Mention, hit: range, value: Value) -> bool:
    """As in "vehicle availability", "warranty claims", "host a supplier day" and "two weeks before go-live"."""
    said, verbs = mention.said, word_set("cues", "helping_verbs")
    before, after = hit.start - 1, hit.stop
    if said.lower[hit.start].endswith(_VERB_ENDINGS) or said.key(before) in verbs | {"to", "be"}:
        objects = range(after, min(value.start, after + 3))
        if said.key(after) in ("a", "an") and any(map(mention.is_strange, objects)):
            return True
    else:
        opens_phrase = said.key(before - 1) in fact_words("articles") or before == mention.clause.start
        if (
            opens_phrase
            and mention.about.topic
            and mention.is_strange_noun(before)
            and before not in range(value.end, _noun_end(value))
        ):
            return True
        compound = mention.is_strange(after) or said.key(after) in fact_words("things")
        if compound and after not in mention.named and not verbs.isdisjoint(said.lower[after + 1 : after + 3]):
            return True
    if mention.about.topic in fact_words("whole") and _is_of_a_part(mention, hit, value):
        return True
    return value.kind is ConditionKind.DURATION and said.key(value.start - 1) in fact_words("timing")


def _is_of_a_part(mention: Mention, hit: range, value: Value) -> bool:
    """As in "the total cost of the hardware" and "design work starts"."""
    said = mention.said
    owners = ("of", "with") if mention.by_name else ("of", "for")
    if said.key(hit.stop) in owners and any(map(mention.is_strange, range(hit.stop, value.start)[:3])):
        return True
    opening = next((place for place in mention.lead if said.terms[place]), None)
    if mention.by_name or opening is None or opening in range(value.start, value.end + _NEAR):
        return False
    return mention.is_strange_noun(opening) and "under" not in said.lower[opening : mention.lead.stop]


def _is_a_landmark(mention: Mention, hit: range, value: Value) -> bool:
    """The date in "training ends on 2 May, before go-live" is not go-live's. That in "after go-live on 9 May" is."""
    if value.kind not in (ConditionKind.DATE, ConditionKind.MONEY):
        return False
    said, start = mention.said, hit.start
    while start - 1 in mention.named or said.key(start - 1) in fact_words("articles"):
        start -= 1
    beside = 0 <= value.start - hit.stop <= 2 and said.key(value.start - 1) in ("on", "of", "in", "(")
    return not beside and any(cue.stop == start for cue in cue_places("landmarks", said))


def is_location(sentence: Statement, value: Value) -> bool:
    return not {"in", "at", "from"}.isdisjoint(sentence.before(value.start, 2))
