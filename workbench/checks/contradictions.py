"""The draft against the facts, and its answers against each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from workbench.checks.dossier import Dossier
from workbench.checks.evidence_quality import CITATION_TO_NOTHING
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.language.clashes import clashes
from workbench.language.facts import states_fact
from workbench.language.figures import labels_in
from workbench.phrases import in_words
from workbench.response.builds.draft import Voice
from workbench.response.facts.demands import shortfalls
from workbench.response.facts.kinds import same_value
from workbench.response.facts.register import Fact
from workbench.response.facts.topics import Said, Stated, contradicts, judged, said_in, stated_in, topic_of, touching
from workbench.values import content_hash

CONTRADICTION = "contradiction"
DISAGREEMENT = "sections_disagree"
DERIVED_DIFFERS = "derived_value_differs"
_MOST_COMPARED = 6  # values of one topic that each statement is set against, which keeps the work linear


class Given(NamedTuple):
    said: Said
    value: str


class Statement(NamedTuple):
    stated: Stated
    said: Said

    @property
    def given(self) -> Given:
        return Given(self.said, self.stated.value)


def facts_agree(dossier: Dossier) -> Iterator[Finding]:
    said = said_in(dossier.draft, dossier.rows)
    for each in said:
        yield from _missing_facts(each)
    against = list(against_facts(said, dossier.facts))
    for each, fact, reason, sure in against:
        yield _contradiction(each, fact, reason, sure=sure)
    # Only a sentence that is reported already is left out, so adding a fact never hides a disagreement.
    reported = {(each.row, each.sentence.text) for each, fact, _, sure in against if sure and _settles(fact, each)}
    yield from disagreements([each for each in said if (each.row, each.sentence.text) not in reported], dossier.facts)


def _settles(fact: Fact, said: Said) -> bool:
    """A term that is at odds with the price basis may still differ from another answer's term."""
    topic, stated = topic_of(fact.label), {each.topic for each in stated_in(said.sentence.text)}
    return not topic or not stated or topic in stated


def against_facts(said: Sequence[Said], facts: Sequence[Fact]) -> Iterator[tuple[Said, Fact, str, bool]]:
    """Each sentence with each fact that it contradicts, the reason, and whether that is sure enough to block."""
    own = [each for each in said if not each.in_buyers_words]
    for at, place in touching(((fact.label, fact.value) for fact in facts), (each.words for each in own)):
        each, fact = own[at], facts[place]
        if fact.key not in dict(each.sentence.facts) and (reason := contradicts(fact.label, fact.value, each.words)):
            yield each, fact, reason, True
    promises = [each for each in said if each.in_buyers_words]
    for at, fact, found in shortfalls(facts, [each.words for each in promises]):
        yield promises[at], fact, found.reason, found.sure


def disagreements(said: Sequence[Said], facts: Sequence[Fact] = ()) -> Iterator[Finding]:
    """What is known of the listed topics comes first. Any other subject is told by the words around its figure."""
    own = [each for each in said if not each.in_buyers_words]
    reported = set()
    for finding in chain(_on_topics(own, facts), _on_any_subject(own, facts)):
        if (pair := frozenset(finding.sides)) not in reported:
            reported.add(pair)
            yield finding


def _on_any_subject(own: Sequence[Said], facts: Sequence[Fact]) -> Iterator[Finding]:
    found = clashes([each.sentence.text for each in own], [each.answer.requirement for each in own])
    reported = set()
    for usual, odd, sure in sorted(found, key=lambda clash: not clash.sure):
        first, second = (Given(own[each.at], each.figure.words) for each in (usual, odd))
        quoted = [bool(each.said.sentence.evidence) for each in (first, second)]
        if odd in reported or all(quoted) or first.said.answer is second.said.answer:
            continue
        if not _are_two_facts(first, second, facts) and not _are_told_apart(first, second):
            reported.add(odd)
            name = usual.figure.name
            same_work = not any(quoted) and _are_on_the_same_work(first.said, second.said)
            yield _disagreement(name[:1].upper() + name[1:], first, second, sure=sure and same_work)


def _are_on_the_same_work(*pair: Said) -> bool:
    """Not what the firm has against what it will do, nor answers on two lots or phases."""
    ours, theirs = (labels_in(f"{said.section}. {said.answer.wording}") for said in pair)
    return len({said.sentence.voice is Voice.CLAIM for said in pair}) == 1 and not (ours and theirs and ours != theirs)


def _are_told_apart(*pair: Given) -> bool:
    """Both values are of one listed topic, whose own vocabulary has judged them."""
    ours, theirs = ({s.topic for s in stated_in(each.said.sentence.text) if s.value in each.value} for each in pair)
    return not ours.isdisjoint(theirs)


def _on_topics(own: Sequence[Said], facts: Sequence[Fact]) -> Iterator[Finding]:
    """Each statement that differs from what another answer says, set against the commonest such value."""
    by_topic: dict[str, list[Statement]] = {}
    for each in own:
        for stated in stated_in(each.sentence.text):
            by_topic.setdefault(stated.topic.label, []).append(Statement(stated, each))
    for statements in by_topic.values():
        votes = Counter(statement.stated.meaning for statement in statements)
        # The firm's own words are the better witness, so they come before what it quotes from its evidence.
        ranked = sorted(statements, key=lambda s: (bool(s.said.sentence.evidence), -votes[s.stated.meaning]))
        witnesses: dict[object, Statement] = {}
        for statement in ranked:
            if other := next((one for one in witnesses.values() if _differ(one, statement, facts)), None):
                # Evidence may well describe other work, so it only warns.
                sure = not statement.said.sentence.evidence
                yield _disagreement(statement.stated.topic.label, other.given, statement.given, sure=sure)
            if len(witnesses) < _MOST_COMPARED and not statement.said.sentence.evidence:
                witnesses.setdefault(
                    (statement.stated.meaning, statement.stated.names, statement.stated.case), statement
                )


def derived_values_agree(dossier: Dossier) -> Iterator[Finding]:
    """An agent works out one value, and people hold another."""
    facts = {fact.key: fact for fact in dossier.facts}
    for derived in dossier.fact_grounds.derived:
        if (fact := facts.get(derived.key)) and not same_value(derived.value, fact.value):
            yield Finding(
                check=DERIVED_DIFFERS,
                version=content_hash(DERIVED_DIFFERS, fact.version, derived.value),
                subject=fact.key,
                message=f"{fact.label} is {fact.value}, but the {derived.asked_by} works it out as {derived.value}.",
                owner=fact.owner or "bid lead",
                next_action=f"Accept the {derived.asked_by}'s value, or change {derived.changed_in}.",
                remedy=Remedy.OVERRULE,
                sides=(Side(label=f"The {derived.asked_by}'s value", text=derived.value), side_of_fact(fact)),
            )


def _differ(one: Statement, other: Statement, facts: Sequence[Fact]) -> bool:
    ours, theirs, label = one.stated, other.stated, one.stated.topic.label
    if ours.meaning == theirs.meaning or ours.case != theirs.case or one.said.answer is other.said.answer:
        return False
    if ours.names and theirs.names and ours.names.isdisjoint(theirs.names):  # the Portal's, and the Archive's
        return False
    if ours.span and theirs.span:
        apart = ours.span.misses(theirs.span)
    else:
        # Hours inside other hours, or a town inside a country, pass one of the two tests.
        apart = not (
            judged(label, ours.value, theirs.sentence).holds or judged(label, theirs.value, ours.sentence).holds
        )
    return apart and not _are_two_facts(one.given, other.given, facts)


def _are_two_facts(one: Given, other: Given, facts: Sequence[Fact]) -> bool:
    """The register holds both values, under two names."""

    def backing(said: Said, value: str) -> set[str]:
        cited = dict(said.sentence.facts)
        alike = (fact for fact in facts if same_value(fact.value, value))
        return {f.key for f in alike if f.key in cited or states_fact(f.label, f.value, said.sentence.text)}

    first, second = backing(*one), backing(*other)
    return bool(first and second) and first.isdisjoint(second)


def _disagreement(label: str, usual: Given, odd: Given, *, sure: bool) -> Finding:
    pair, about = (odd.said, usual.said), f"the {label.lower()}" if topic_of(label) else f"“{label}”"
    return Finding(
        check=DISAGREEMENT,
        version=content_hash(DISAGREEMENT, label, sorted((s.answer.requirement, s.sentence.hash) for s in pair)),
        severity=Severity.BLOCK if sure else Severity.WARNING,
        subject=label,
        message=(
            f"Two answers disagree on {about}: {odd.said.row} says {odd.value}, "
            f"and {usual.said.row} says {usual.value}."
        ),
        owner=odd.said.answer.part.label,
        next_action="Make the right value a fact, and cite it in both.",
        remedy=Remedy.OVERRULE,
        rows=(odd.said.row, usual.said.row),
        sides=tuple(map(side_of_answer, pair)),
    )


def _contradiction(said: Said, fact: Fact, reason: str, *, sure: bool) -> Finding:
    answer, sentence = said.answer, said.sentence
    return Finding(
        check=CONTRADICTION,
        version=content_hash(CONTRADICTION, answer.requirement, sentence.hash, fact.version),
        severity=Severity.BLOCK if sure else Severity.WARNING,
        subject=fact.key,
        message=f"{said.row} says “{sentence.text}” That contradicts a fact: {reason.rstrip('.')}.",
        owner=answer.part.label if answer.written else fact.person or answer.part.label,
        next_action=f"Change the answer, or {fact.changed_in if fact.derived else 'correct the fact'}.",
        remedy=Remedy.OVERRULE,
        rows=answer.rows,
        sides=(side_of_answer(said), side_of_fact(fact)),
    )


def side_of_answer(said: Said) -> Side:
    source = f", from “{said.sentence.evidence[0].title}”" if said.sentence.evidence else ""
    return Side(label=f"The answer to {said.row}{source}", text=said.sentence.text)


def side_of_fact(fact: Fact) -> Side:
    return Side(label=f"The fact “{fact.label}”", text=fact.value)


def _missing_facts(said: Said) -> Iterator[Finding]:
    for key, version in said.sentence.facts:
        if version is None:
            yield Finding(
                check=CITATION_TO_NOTHING,
                version=content_hash(CITATION_TO_NOTHING, said.answer.requirement, key),
                subject=key,
                message=f"{said.row} cites the fact “{in_words(key.replace('-', ' '))}”, which has been removed.",
                owner=said.answer.part.label,
                next_action="Set the fact again, or reword the answer.",
                rows=said.answer.rows,
            )
