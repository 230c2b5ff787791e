"""Find the verbs of a sentence, each with its force: a modal phrase, or a plain verb after its subject."""

from enum import StrEnum

from workbench.tender.prose.cues import Cue, vocabulary, word_class

PUNCTUATION = frozenset(",;:")


class Force(StrEnum):
    MUST = "must"
    AGREES = "agrees"
    SHOULD = "should"
    WANTS = "wants"
    WILL = "will"
    MAY = "may"
    RIGHT = "right"
    DEFINES = "defines"
    STATES = "states"


def verb_phrases(printed: list[str], words: list[str]) -> list[Cue]:
    """The longest verb phrase at each place. "Will be required" is one phrase, with the force of its end."""
    found: list[Cue] = []
    for cue in {cue.start: cue for cue in vocabulary("verb_phrases").find(words)}.values():
        month = printed[cue.start] == "May" and cue.start > 0
        conditional = words[cue.start] == "should" and cue.end < len(words) and _opens_condition(words, cue.start)
        if month or conditional or (found and cue.end <= found[-1].end):
            continue
        if cue.start and words[cue.start - 1] in ("the", "a", "to") and printed[cue.start - 1].islower():
            continue  # "the need to", "to have"
        if found and all(map(is_adverb, words[found[-1].end : cue.start])):
            first = found.pop()
            keeps = cue.name in (Force.STATES, Force.AGREES) or first.name == Force.MAY
            found.append(first if keeps else Cue(cue.name, first.start, cue.end))
        else:
            found.append(cue)
    return found


def _opens_condition(words: list[str], at: int) -> bool:
    """ "Should the supplier fail", as against "Should include"."""
    return (at == 0 or words[at - 1] in PUNCTUATION) and words[at + 1] not in word_class("asking", "doing", "adverb")


def with_plain_verb(words: list[str], verbs: list[Cue]) -> list[Cue]:
    """A main verb with no modal may stand before a relative clause: "Pupils want a hall that is warm"."""
    if not verbs:
        return _present_tense(words) or _told(words)
    if any(verb.name not in (Force.STATES, Force.MAY) for verb in verbs):
        return verbs
    hanging = word_class("relative", "subordinator")
    told = _told(words[: verbs[0].start])
    return told + verbs if told and not hanging.isdisjoint(words[told[0].end : verbs[0].start]) else verbs


def _told(words: list[str]) -> list[Cue]:
    """A verb of narrative after its subject: "A storm closed the pier", "Visitors arrive by bus"."""
    start = 0
    if words and words[0] in word_class("preposition", "elapsed") and "," in words[:8]:
        start = words.index(",") + 1  # "In 2019, a storm closed the pier"
    if not words[start:] or words[start] in word_class("asking", "doing", "subordinator", "relative", "preposition"):
        return []
    for at in range(start + 1, min(start + 8, len(words) - 1)):
        before, word, following = words[at - 1 : at + 2]
        if word in word_class("relative", "subordinator") or word in PUNCTUATION or word in ("to", "be"):
            break
        if before in word_class("determiner", "preposition", "conjunction") or following in ("of", ","):
            continue
        takes_object = following in word_class("determiner") or following.isdigit() or following in ("that", "us")
        past = word in word_class("past") or (takes_object and (is_past_form(word) or word in word_class("participle")))
        plural = before.endswith("s") or before in ("they", "we", "people", "children", "staff", "not")
        stem = word if plural else word[:-1] if word.endswith("s") else ""
        if past or stem in word_class("narrating", "feeling"):
            return [Cue(Force.STATES, at, at)]
    return []


def _present_tense(words: list[str]) -> list[Cue]:
    """A plain verb after its subject, as in "The Carrier keeps a log" or "Drivers wear a badge". It has no modal."""
    verbs = word_class("asking", "doing")
    if len(words) < 4 or words[0] in verbs:
        return []
    linking = word_class("determiner", "preposition", "conjunction", "relative", "subordinator")
    for at in range(1, min(4, len(words) - 1)):
        before, word, following = words[at - 1 : at + 2]
        if word in linking or word in PUNCTUATION:
            break
        agrees = word in verbs if before.endswith("s") else word.endswith("s") and word[:-1] in verbs
        opens = words[0] in word_class("determiner") or following in word_class("determiner")
        if agrees and opens and before not in linking and following not in ("of", "and", ","):
            return [Cue(Force.STATES, at, at)]
    return []


def is_past_form(word: str) -> bool:
    return word in word_class("past") or (word.endswith("ed") and not word.endswith("eed") and len(word) > 4)


def is_adverb(word: str) -> bool:
    return word in word_class("adverb") or (word.endswith("ly") and word not in word_class("doing"))
