"""Judge whether cited evidence proves a claim: typed values by rule, then the rest of its wording."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from workbench.language.comparison import MOST_VALUES, closer_rival, compare, firm_terms
from workbench.language.direction import bounded
from workbench.language.judgement import Judgement
from workbench.language.names import is_acronym
from workbench.language.quotation import is_quoted
from workbench.language.stance import (
    closest_clause,
    done_by_another,
    opposite,
    said_of_another,
    said_of_fewer,
    stance_faults,
)
from workbench.language.standards import Standards, load_standards
from workbench.language.statements import DENIALS, Statement, read
from workbench.language.typed import Bound, ConditionKind, Value, proves
from workbench.language.unsaid import is_a_rewording, unsaid_places
from workbench.language.vocabulary import stem, stem_set
from workbench.progress import Progress, silent

_MOST_WORDS_READ = 120
# How sure the model must be: of a claim whose values and nearly all of whose words are in the evidence, of a
# rewording, and of a claim with a value that the rules could not find.
_ECHOED, _REWORDED, _DOUBTED = 0.1, 0.4, 0.9
_CONTRADICTS = 0.5
_DENIAL_REACH = 3
_NAMES = ("name", "place")
_INFERABLE = ("name", "count", "time", "frequency", "hours of the day", "days of the week", "place")

_QUOTED = Judgement(holds=True, reason="the evidence says this word for word")

Pairs = list[tuple[Value, Value]]


def judge_claim(
    claim: str, evidence: str, *, firm: str = "", standards: Standards | None = None, progress: Progress = silent
) -> Judgement:
    """Whether the evidence proves the claim, and why. `progress` hears of the model's download, if one is needed."""
    if is_quoted(claim, evidence):
        return _QUOTED
    table = standards or load_standards()
    said, proof = read(claim, table), read(evidence, table)
    if not said.words or not proof.words:
        return Judgement(holds=False, reason=f"the {'evidence' if said.words else 'claim'} is empty")
    if _follows_a_label(said, proof):
        return _QUOTED
    if len(said.values) > MOST_VALUES:
        return Judgement(holds=False, reason=f"the claim has over {MOST_VALUES} names and figures; split it")
    return _by_values(said, proof, firm, progress)


def _by_values(said: Statement, proof: Statement, firm: str, progress: Progress) -> Judgement:
    pairs: Pairs = []
    doubts = []  # faults that other wording could make good, if the model is sure of it
    for value in _claimed(said, firm):
        _, found, fault, _ = compare(value, said, proof, firm)
        if found and not fault:
            pairs.append((value, found))
            if rival := closer_rival(value, found, said, proof):
                doubts.append(f"claims {said.say(value)}; the evidence says {proof.say(rival)}")
            continue
        doubts.append(f"claims {said.say(value)}; the evidence {fault}")
        if not _may_be_inferred(value, found, said, proof):
            return Judgement(holds=False, reason=doubts[-1])
    for kind, wanted, _, fault in stance_faults(said, proof, firm):
        doubts.append(f"claims {wanted}; the evidence {fault}")
        if kind is not ConditionKind.NEGATION:
            return Judgement(holds=False, reason=doubts[-1])
    return _by_wording(said, proof, pairs, [*doubts, *_doubts(said, proof)], firm, progress)


def _doubts(claim: Statement, evidence: Statement) -> Iterator[str]:
    """Signs in the wording that the evidence says something else."""
    if pair := opposite(claim, evidence):
        yield f"claims '{pair[0]}'; the evidence says '{pair[1]}'"
    if other := said_of_another(claim, evidence):
        yield f"the evidence says this of {other}"
    if fewer := said_of_fewer(claim, evidence):
        yield f"claims this of all; the evidence says '{fewer}'"
    if other := done_by_another(claim, evidence):
        yield f"the evidence says that this is done by {other}"
    ours, theirs = _only_denied(claim), _only_denied(evidence)
    if not claim.cues.keys().isdisjoint(DENIALS):
        places = closest_clause(claim, evidence)
        if places and not any(map(evidence.denied, places)) and ours.isdisjoint(theirs):
            yield "the claim denies something that the evidence does not deny"
        return
    for term in sorted(theirs & claim.vocabulary):
        place = evidence.terms.index(term)
        if evidence.terms_in(range(evidence.extent(evidence.part, place).start, place)) <= claim.vocabulary:
            yield f"claims '{claim.words[claim.terms.index(term)].text}'; the evidence denies it"


def _only_denied(text: Statement) -> set[str]:
    """The terms that the text has only straight after a denial."""
    cues = (cue for label in DENIALS for cue in text.cues.get(label, ()))
    denied = {place for cue in cues for place in range(cue.stop, cue.stop + _DENIAL_REACH) if text.denied(place)}
    plain = {term for place, term in enumerate(text.terms) if place not in denied}
    return set(text.vocabulary - plain)


def _follows_a_label(claim: Statement, evidence: Statement) -> bool:
    """A heading or a label before a sentence does not change it, but a word that runs into it might."""
    quoted, text = " ".join(claim.text.split()), " ".join(evidence.text.split())
    before, found, after = text.partition(quoted)
    after_a_stop = before[-1:] == " " and not (before[-2].isalpha() or before[-2] == "," or quoted[0].islower())
    opens = not before or after_a_stop or claim.words[0].text in ("We", "Our", "The")
    return bool(found) and opens and (not after or quoted[-1] in ".!?:")


def _claimed(claim: Statement, firm: str) -> Iterator[Value]:
    """The values that need proof. The firm's own name does not."""
    for value in claim.values:
        if value.measure == "name":
            if about := value.about - firm_terms(firm):
                yield replace(value, about=about)
        elif value.measure != "count" or claim.lower[value.start] not in ("one", "zero"):
            yield value


def _may_be_inferred(value: Value, found: Value | None, claim: Statement, evidence: Statement) -> bool:
    """Whether other wording could still prove a value: the evidence sets nothing in its place."""
    if found:  # the right date may stand further from the claim's words than another does
        dates = (other for other in evidence.values if other.measure == value.measure == "date")
        return not proves(found, value) and any(proves(date, value) for date in dates)
    if value.kind in (ConditionKind.NAME, ConditionKind.PLACE):
        names = (other for other in evidence.values if other.measure == "name")
        return value.measure in _INFERABLE and all(name.about <= claim.stems for name in names)
    return value.measure in _INFERABLE


def _by_wording(
    claim: Statement, evidence: Statement, pairs: Pairs, doubts: list[str], firm: str, progress: Progress
) -> Judgement:
    from workbench.language.entailment import load_entailment

    places = unsaid_places(claim, evidence, firm_terms(firm))
    unsaid = [claim.words[place].text for place in places]
    checked = ", ".join(dict.fromkeys(evidence.say(found) for _, found in pairs if found.measure not in _NAMES))
    proved = Judgement(holds=True, reason=f"the evidence says this{f' ({checked})' if checked else ''}")
    lacking = "the evidence does not say this" + (f": nothing on {', '.join(map(repr, unsaid[:5]))}" if unsaid else "")
    if not doubts and _only_cites_a_certificate(claim, evidence, firm):
        return proved
    model = load_entailment(progress)
    if model is None:
        if doubts or not is_a_rewording(claim, evidence, places, has_values=bool(checked)):
            return Judgement(holds=False, reason=f"{doubts[0] if doubts else lacking} (judged without the model)")
        return proved
    follows, contradicts = model.read(_relevant(claim, evidence), _in_the_words_of(evidence, claim, pairs))
    needed = _DOUBTED if doubts else _ECHOED if checked and len(unsaid) <= 1 else _REWORDED
    if follows >= needed and contradicts < _CONTRADICTS:
        return proved
    doubts = doubts or ["the evidence says otherwise" if contradicts > _DOUBTED else lacking]
    return Judgement(holds=False, reason=doubts[0])


def _only_cites_a_certificate(claim: Statement, evidence: Statement, firm: str) -> bool:
    """ "The firm is certified to this standard" is all values, and the rules have settled whose they are."""
    standards = {value.standard.name for value in claim.values if value.standard}
    rest = claim.vocabulary - standards - firm_terms(firm) - stem_set("names", "legal_forms")
    return bool(firm and standards) and rest == {stem("certified")} and rest <= evidence.vocabulary


def _in_the_words_of(evidence: Statement, claim: Statement, pairs: Pairs) -> str:
    """The claim with each proved value spelled as the evidence spells it, since the model cannot do sums."""
    pieces, done = [], 0
    for value, found in sorted(_swaps(evidence, claim, pairs), key=lambda swap: swap[0].start):
        start, end = claim.words[value.start].start, claim.words[value.stop - 1].end
        if start >= done:
            pieces += [claim.text[done:start], evidence.quote(found.start, found.stop) if found else ""]
            done = end
    return "".join([*pieces, claim.text[done:]])


def _swaps(evidence: Statement, claim: Statement, pairs: Pairs) -> Iterator[tuple[range, range]]:
    for value, found in pairs:
        if value.measure not in _NAMES or is_acronym(claim.say(value)) or _is_a_floor(value, claim):
            whole = bounded(claim, value) if value.measure == "name" else value
            yield range(whole.start, whole.end), range(found.start, found.end)
        if value.level:
            yield value.level, found.level
    for place, word in enumerate(evidence.words):
        if is_acronym(word.text) and (term := evidence.terms[place]) in claim.vocabulary and term == word.key:
            start = claim.terms.index(term)
            length = len(list(takewhile(term.__eq__, claim.terms[start:])))
            yield range(start, start + length), range(place, place + 1)


def _is_a_floor(name: Value, claim: Statement) -> bool:
    return bounded(claim, name).bound is Bound.AT_LEAST


def _relevant(claim: Statement, evidence: Statement) -> str:
    """As much of the evidence as the model reads well: the sentences that share most with the claim, in order."""
    if len(evidence.words) <= _MOST_WORDS_READ:
        return evidence.text
    kept: list[range] = []
    for span in sorted(evidence.sentence_spans, key=lambda span: -len(evidence.terms_in(span) & claim.vocabulary)):
        if kept and sum(map(len, kept)) + len(span) > _MOST_WORDS_READ:
            break
        kept.append(span)
    return " ".join(evidence.quote(span.start, span.stop) for span in sorted(kept, key=lambda span: span.start))
