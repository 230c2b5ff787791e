"""The draft against the facts, and its answers against each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.language.facts import states_fact
from workbench.response.fact_demands import falls_short, has_a_bar, is_pinned_down
from workbench.response.fact_kinds import same_value
from workbench.response.fact_topics import Said, Stated, contradicts, judged, said_in, stated_in, touching
from workbench.response.facts import Fact
from workbench.values import content_hash

CONTRADICTION = "contradiction"
DISAGREEMENT = "sections_disagree"
DERIVED_DIFFERS = "derived_value_differs"
_MOST_COMPARED = 6  # values of one topic that each statement is set against, which keeps the work linear


class Statement(NamedTuple):
    stated: Stated
    said: Said


def facts_agree(dossier: Dossier) -> Iterator[Finding]:
    said = said_in(dossier.draft, dossier.rows)
    for each in said:
        yield from _missing_facts(each)
    against = list(against_facts(said, dossier.facts))
    for each, fact, reason in against:
        yield _contradiction(each, fact, reason)
    # Only a sentence that is reported already is left out, so adding a fact never hides a disagreement.
    reported = {(each.row, each.sentence.text) for each, _, _ in against}
    yield from disagreements([each for each in said if (each.row, each.sentence.text) not in reported], dossier.facts)


def against_facts(said: Sequence[Said], facts: Sequence[Fact]) -> Iterator[tuple[Said, Fact, str]]:
    """Each sentence with each fact that it contradicts, and the reason."""
    barred = {fact.key for fact in facts if has_a_bar(fact)}
    for at, place in touching(((fact.label, fact.value) for fact in facts), (each.words for each in said)):
        each, fact = said[at], facts[place]
        if fact.key in barred if each.in_buyers_words else fact.key not in dict(each.sentence.facts):
            judge = falls_short if each.in_buyers_words else contradicts
            if reason := judge(fact.label, fact.value, each.words):
                yield each, fact, reason


def disagreements(said: Sequence[Said], facts: Sequence[Fact] = ()) -> Iterator[Finding]:
    """Each statement that differs from what another answer says, set against the commonest such value."""
    by_topic: dict[str, list[Statement]] = {}
    for each in (each for each in said if not each.in_buyers_words):
        for stated in stated_in(each.sentence.text):
            by_topic.setdefault(stated.topic.label, []).append(Statement(stated, each))
    for statements in by_topic.values():
        votes = Counter(statement.stated.meaning for statement in statements)
        # The firm's own words are the better witness, so they come before what it quotes from its evidence.
        ranked = sorted(statements, key=lambda s: (bool(s.said.sentence.evidence), -votes[s.stated.meaning]))
        witnesses: dict[object, Statement] = {}
        for statement in ranked:
            if other := next((one for one in witnesses.values() if _differ(one, statement, facts)), None):
                yield _disagreement(other, statement)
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
    return apart and not _are_two_facts(one.said, other.said, ours, theirs, facts)


def _are_two_facts(one: Said, other: Said, ours: Stated, theirs: Stated, facts: Sequence[Fact]) -> bool:
    """The register holds both values, under two names."""

    def backing(said: Said, stated: Stated) -> set[str]:
        cited = dict(said.sentence.facts)
        alike = (fact for fact in facts if same_value(fact.value, stated.value))
        return {f.key for f in alike if f.key in cited or states_fact(f.label, f.value, said.sentence.text)}

    first, second = backing(one, ours), backing(other, theirs)
    return bool(first and second) and first.isdisjoint(second)


def _disagreement(usual: Statement, odd: Statement) -> Finding:
    label, pair = odd.stated.topic.label, (odd.said, usual.said)
    return Finding(
        check=DISAGREEMENT,
        version=content_hash(DISAGREEMENT, label, sorted((s.answer.requirement, s.sentence.hash) for s in pair)),
        # Evidence may well describe other work, so it only warns.
        severity=Severity.WARNING if odd.said.sentence.evidence else Severity.BLOCK,
        subject=label,
        message=(
            f"Two answers disagree on the {label.lower()}: {odd.said.row} says {odd.stated.value}, "
            f"and {usual.said.row} says {usual.stated.value}."
        ),
        owner=odd.said.answer.part.label,
        next_action="Make the right value a fact, and cite it in both.",
        remedy=Remedy.OVERRULE,
        rows=(odd.said.row, usual.said.row),
        sides=tuple(map(side_of_answer, pair)),
    )


def _contradiction(said: Said, fact: Fact, reason: str) -> Finding:
    answer, sentence = said.answer, said.sentence
    return Finding(
        check=CONTRADICTION,
        version=content_hash(CONTRADICTION, answer.requirement, sentence.hash, fact.version),
        severity=Severity.WARNING if said.in_buyers_words and not is_pinned_down(fact) else Severity.BLOCK,
        subject=fact.key,
        message=f"{said.row} says “{sentence.text}” That contradicts a fact: {reason.rstrip('.')}.",
        owner=answer.part.label if answer.written else fact.person or answer.part.label,
        next_action=f"Change the answer, or {fact.changed_in}."
        if fact.derived
        else "Correct the fact, or change the answer.",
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
                check="citation_to_nothing",
                version=content_hash("citation_to_nothing", said.answer.requirement, key),
                subject=key,
                message=f"{said.row} cites the fact '{key}', which has been removed.",
                owner=said.answer.part.label,
                next_action="Set the fact again, or reword the answer.",
                rows=said.answer.rows,
            )
