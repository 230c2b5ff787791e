"""Tell when a clause has a fact's words but is about another contract, party, time or variant."""

from itertools import pairwise

from workbench.language.mentions import Mention, cue_places, cue_stems, fact_words
from workbench.language.vocabulary import stem, word_set

_OWNER_REACH = 6


def is_elsewhere(mention: Mention) -> bool:
    said, last = mention.said, max(mention.named)
    for cue in cue_places("elsewhere", said):
        aside = cue.start > last and said.part[cue.start] != said.part[last]
        if cue.start in mention.clause and not aside and mention.named.isdisjoint(cue):
            return True
    if mention.about.topic != "recovery" and any(cue.start in mention.lead for cue in cue_places("supposing", said)):
        return True
    if _is_a_variant(mention) or _is_anothers(mention):
        return True
    dated = {place for value in said.values if value.measure == "date" for place in range(value.start, value.end)}
    line = ["" if place in dated else said.lower[place] for place in mention.clause]  # so that May is no verb
    if "will" in line or "shall" in line:
        return False
    return (
        _is_past(line)
        or _has_happened(mention, line)
        or _names_another_job(mention)
        or _is_for_another(mention, line)
        or _has_another_subject(mention, line)
    )


def _is_anothers(mention: Mention) -> bool:
    """The client's team is not ours, nor is a team that the client will provide."""
    said, parties = mention.said, fact_words("parties")
    for place in mention.lead[-_OWNER_REACH:]:
        if said.key(place + 1) == "'s" and (said.lower[place] in parties or mention.is_strange(place)):
            return True
        supplies = not fact_words("supplying").isdisjoint(said.lower[place + 1 : place + 3])
        if supplies and said.lower[place] in parties - {"supplier", "provider"}:
            return True
    return False


def _names_another_job(mention: Mention) -> bool:
    """As in "our contract with Norvale Water", "our Eastfield project" and "we host Tessel Bank's archive"."""
    said = mention.said
    for name in (value for value in said.values if value.measure == "name" and value.start in mention.clause):
        before, after = said.before(name.start, 2), said.key(name.end)
        job = before == ["contract", "with"] or (before[-1:] == ["our"] and after in ("project", "contract", "job"))
        if job or (after == "'s" and name.start > min(mention.named) and said.key(name.start - 1) != "the"):
            return True
    return False


def _is_past(line: list[str]) -> bool:
    verbs = (
        after
        for key, after in pairwise(line)
        if key in ("we", "have") and (after.endswith("ed") or after in fact_words("past"))
    )
    if any(stem(verb) not in cue_stems("deciding") for verb in verbs):
        return True
    return not fact_words("past").isdisjoint(line) and {"is", "are", "be", "have"}.isdisjoint(line)


def _has_happened(mention: Mention, line: list[str]) -> bool:
    """A dated clause whose only verb is in the past: "the service commenced in 2019"."""
    said = mention.said
    verbs = [
        place
        for place in mention.clause[2:]
        if said.lower[place].endswith("ed") and said.roots[place] not in cue_stems("foreseeing")
    ]
    unhelped = word_set("cues", "helping_verbs").union({"be"}).difference({"we"}).isdisjoint(line)
    return unhelped and bool(verbs) and _has_a_date(mention)


def _has_a_date(mention: Mention) -> bool:
    return any(value.measure == "date" and value.start in mention.clause for value in mention.said.values)


def _is_for_another(mention: Mention, line: list[str]) -> bool:
    """As in: For the ambulance trust we run support all night."""
    if line[:2] == ["for", "our"] and not {"clients", "customers"}.isdisjoint(line[3:5]):
        return True
    if line[0] not in ("for", "at", "on") or "we" not in line or not {"this", "your", "you"}.isdisjoint(line[:3]):
        return False
    start = mention.clause.start
    setting = mention.said.words[start + 1 : min(start + line.index("we"), min(mention.named))]
    return any(word.text.istitle() or word.key in fact_words("parties") for word in setting)


def _has_another_subject(mention: Mention, line: list[str]) -> bool:
    """As in: Our Glasgow office has a team of 40."""
    said, lead = mention.said, mention.lead
    if not {"we", "may", "can", "must"}.isdisjoint(line) or said.key(lead.stop - 1) in ("our", "your"):
        return False
    branch = "has" in line and any(value.measure == "place" and value.start in lead for value in said.values)
    party = not fact_words("outsiders").isdisjoint(said.lower[lead.start : lead.stop])
    # What our own staff have or receive is a term of their employment, and no term of the bid.
    employed = any(
        said.terms[place] == "staff" and said.key(place + 1) in fact_words("enjoying") and place not in mention.named
        for place in lead
    )
    return branch or party or employed or sum(map(mention.is_strange_noun, lead)) > 1


def _is_a_variant(mention: Mention) -> bool:
    """The test system, a deputy, an option, or one phase where the fact names none."""
    about, said, first, last = mention.about, mention.said, min(mention.named), max(mention.named)
    stages = [value for value in said.values if value.measure in fact_words("stages")]
    next_value = next((value.start for value in said.values if value.start > last and value not in stages), last)
    # "Testing is done at our depot" speaks of the depot, and "our test depot" does not.
    ours = [place for place in (first - 1, first - 2) if mention.by_name and said.key(place) == "our"]
    topic = range(min(ours, default=mention.lead.start), min(said.extent(said.part, first).stop, next_value))
    extras = cue_places("extras", said) if about.topic in fact_words("whole") else []
    for cue in (*cue_places("variants", said), *extras):
        own = about.topic == "recovery" or not about.stems.isdisjoint(said.roots[cue.start : cue.stop])
        earlier = cue.start < first and not fact_words("landmarks").isdisjoint(said.before(cue.start, 2))
        if cue.start in topic and not mention.named.issuperset(cue) and not own and not earlier:
            return True
    named = {min(stage.about) for stage in stages if stage.start in topic}
    return bool(named) and named.isdisjoint(about.labels)
