"""Read a sentence's clauses: who is to do what, and how firmly."""

import re
from typing import NamedTuple

from workbench.tender.prose.cues import Cue, word_class
from workbench.tender.prose.subjects import phrase_end, subject_span
from workbench.tender.prose.verbs import Force, is_adverb, is_past_form, verb_phrases, with_plain_verb

_TOKEN = re.compile(r"\w+|[,;:]")
_ASIDE = re.compile(r"\([^()]*\)")
_REACH = 60  # words before a verb in which its subject is sought
_MOST_CLAUSES = 8
_MOST_WORDS = 400  # a lead-in is read again for each of its items, so its cost has to be bounded


class Clause(NamedTuple):
    force: Force
    modal: str  # the words that give the force
    subject: tuple[str, ...]  # the noun phrase up to its head, as printed
    verb: str
    object: str  # the first word after the verb and its article
    passive: bool
    negated: bool
    agent: tuple[str, ...]  # after "by", in a passive clause
    subordinate: bool


class Parse(NamedTuple):
    words: list[str]  # in lower case, with commas, colons and semicolons, and without asides in brackets
    clauses: list[Clause]
    order: str  # the verb, where the sentence is an imperative


def parse(sentence: str) -> Parse:
    printed = _TOKEN.findall(_ASIDE.sub(" ", sentence).replace("_", " ")) or _TOKEN.findall(sentence)
    del printed[_MOST_WORDS:]
    words = list(map(str.lower, printed))
    verbs = verb_phrases(printed, words)
    if sentence.endswith("."):
        verbs = with_plain_verb(words, verbs)
    clauses: list[Clause] = []
    after = 0
    for verb in verbs[:_MOST_CLAUSES]:
        clauses.append(_clause(printed, words, after, verb, clauses))
        after = verb.end
    is_name = len(printed) <= 4 and all(word.istitle() for word in printed)  # "Work Plan" orders nothing
    return Parse(words, clauses, "" if is_name else _order(words, verbs, clauses))


def is_past(clause: Clause) -> bool:
    if clause.modal:
        return clause.modal in ("was", "were", "had", "did")
    return is_past_form(clause.verb) or (
        clause.verb in word_class("participle") and clause.verb not in word_class("doing")
    )


def _clause(printed: list[str], words: list[str], after: int, phrase: Cue, before: list[Clause]) -> Clause:
    start, end, subordinate = subject_span(words, max(after, phrase.start - _REACH), phrase.start, bool(before))
    if words[phrase.start - 2 : phrase.start - 1] == ["no"] and words[phrase.start - 3] in ("in", "under", "at"):
        start = phrase.start + 1  # "In no event will the Buyer be liable"
        end = phrase_end(words, start, min(len(words), start + 2))
    elif words[phrase.start - 1] in word_class("product") and printed[phrase.start - 1].istitle():
        name = printed[start : phrase.start]  # "the Register of Deeds System" runs on past its "of"
        end = phrase.start if all(word[0].isupper() or word in ("of", "and", "the") for word in name) else end
    subject = tuple(printed[start:end])
    if not subject and before and not subordinate:  # "... and shall keep it" shares the subject before
        subject = next((clause.subject for clause in reversed(before) if not clause.subordinate), before[0].subject)

    at = _past_asides(words, phrase.end)
    denied = words[start : start + 1] in (["no"], ["neither"]) or "no" in words[phrase.start - 2 : phrase.start - 1]
    negated = denied or not {"not", "cannot"}.isdisjoint(words[phrase.start : at])
    being = words[phrase.end - 1] in ("is", "are", "was", "were")
    if words[at : at + 1] in (["be"], ["been"]):
        being, at = True, _past_asides(words, at + 1)
    verb = words[at] if at < len(words) else ""
    passive = being and (verb.endswith("ed") or verb in word_class("participle"))

    thing = next((word for word in words[at + 1 : at + 3] if word not in word_class("determiner")), "")
    agent = _agent(printed, words, at) if passive else ()
    modal = " ".join(words[phrase.start : phrase.end])
    force = Force(phrase.name)
    if modal in ("is", "are") and not negated and verb in word_class("obliging", "advising"):
        force = Force.MUST if verb in word_class("obliging") else Force.SHOULD
    return Clause(force, modal, subject, verb, thing, passive, negated, agent, subordinate)


def _agent(printed: list[str], words: list[str], verb: int) -> tuple[str, ...]:
    """Who follows "by", unless a later participle has taken it over, as in "kept in a room locked by the Buyer"."""
    for at in range(verb + 1, min(len(words), verb + 12)):
        if words[at] == "by":
            return tuple(printed[at + 1 : phrase_end(words, at + 1, min(len(words), at + 7))])
        if words[at].endswith("able") or (words[at].endswith("ed") and words[at - 1] not in (",", "and", "or")):
            break
    return ()


def _order(words: list[str], verbs: list[Cue], clauses: list[Clause]) -> str:
    """The verb of an imperative: first in the sentence, or first after an opening phrase or a title."""
    main = next((verb.start for verb, clause in zip(verbs, clauses, strict=False) if not clause.subordinate), None)
    starts = [0]
    if words and words[0] in word_class("preposition", "subordinator"):
        starts += [at + 1 for at, word in enumerate(words[:_REACH]) if word == ","][:2]
        if main is None:  # "For each door provide a key"
            starts += [
                at for at, word in enumerate(words[:8]) if word in word_class("only_verbs") and words[at - 1] != "to"
            ]
    for start in starts:
        at = _past_asides(words, start)
        if at + 1 >= len(words) or words[at + 1] in ("of", "s", ":"):
            continue
        if words[at] not in word_class("asking", "doing") and not (main is None and _is_unlisted_verb(words, at)):
            continue
        takes_object = words[at + 1] in word_class("determiner", "relative") or words[at + 1] in ("your", "not")
        certain = "please" in words[start:at] or words[at] in word_class("only_verbs")
        if takes_object or certain or main is None or main == at or main > at + 8:
            return words[at]
    return ""


def _is_unlisted_verb(words: list[str], at: int) -> bool:
    """Any trade has verbs of its own. One shows by its object: "Grout the joints", "Torque all bolts"."""
    word = words[at]
    closed = word_class("determiner", "preposition", "conjunction", "relative", "subordinator", "pronoun", "no_order")
    plain = word.isalpha() and len(word) > 2 and word not in closed and not word.endswith(("ed", "ing", "s", "after"))
    return plain and words[at + 1] in ("the", "all", "a", "an", "any", "each", "every", "your")


def _past_asides(words: list[str], at: int) -> int:
    """Past adverbs and a phrase between commas, as in "shall, at its own cost, promptly repair"."""
    if words[at : at + 1] == [","] and "," in words[at + 1 : at + 16]:
        at = words.index(",", at + 1) + 1
    while at < len(words) and (is_adverb(words[at]) or words[at] == "to"):
        at += 1
    return at
