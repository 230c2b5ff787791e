"""Whether the bid can be kept: facts that meet the requirements, and a plan that says what it depends on."""

from collections.abc import Iterator, Sequence

from workbench.checks.contradictions import side_of_answer, side_of_fact
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.commercial.planning.tender_dates import TenderDate
from workbench.language.vocabulary import stem
from workbench.library.buyers import buyers_names
from workbench.phrases import quoted, short_date
from workbench.response.facts.demands import falls_short, shortfalls
from workbench.response.facts.duties import (
    asks_for_a_plan,
    is_milestone,
    is_scheduled,
    rests_on,
    states_client_duty,
    tells,
)
from workbench.response.facts.kinds import FactKind, reading
from workbench.response.facts.register import Fact
from workbench.response.facts.topics import Said, identity, said_in
from workbench.response.rows.standing import RegisterRow
from workbench.tender.rows import Strength
from workbench.values import content_hash

BREAKS = "fact_breaks_requirement"
NO_CLIENT_DUTIES = "client_duties_unstated"
UNSTATED_DEPENDENCY = "dependency_unstated"
SILENT_ASSUMPTION = "silent_assumption"
UNCONFIRMED = "unconfirmed_assumption"


def facts_meet_requirements(dossier: Dossier) -> Iterator[Finding]:
    facts = dossier.facts
    rows = list({row.version: row for row in reversed(dossier.rows)}.values())[::-1]
    promised = {said.answer.requirement for said in said_in(dossier.draft, dossier.rows) if said.in_buyers_words}
    broken = set()
    for at, fact, found in shortfalls(facts, [row.wording for row in rows]):
        if found.sure:
            broken.add(fact.key)
        if rows[at].version not in promised:  # a promise to meet it is reported as a contradiction
            yield _breaks(fact, rows[at], sure=found.sure)
    if asked := dossier.fact_grounds.validity:
        demand = f"The price must remain valid for at least {asked.value}."
        for fact in (fact for fact in facts if identity(fact.label) == "validity" and fact.key not in broken):
            if falls_short(fact.label, fact.value, demand):
                yield _too_short(fact, asked.value, Side(label=asked.sources[0].file, text=asked.sources[0].quote))


def deadline_is_met(dossier: Dossier) -> Iterator[Finding]:
    """A timetable's date is in no row. Where a row or the plan has it too, they report it."""
    if (deadline := dossier.deadline) is None or dossier.planning.plan:
        return
    for fact in (fact for fact in dossier.facts if _misses(fact, deadline)):
        if not any(falls_short(fact.label, fact.value, row.wording) for row in dossier.rows):
            stated = Side(label=deadline.source.file, text=deadline.source.quote)
            yield _too_short(fact, short_date(deadline.day), stated).blocking_if(deadline.firm)


def _misses(fact: Fact, deadline: TenderDate) -> bool:
    days = (value.low for value in reading(fact.value).values if value.measure == "date")
    return identity(fact.label) == identity(f"{deadline.event} date") and next(days, 0) > deadline.day.toordinal()


def plan_is_grounded(dossier: Dossier) -> Iterator[Finding]:
    own = [s for s in said_in(dossier.draft, dossier.rows) if not s.in_buyers_words and not s.sentence.evidence]
    milestones = [said for said in own if is_milestone(said.sentence)]
    if (plan := plan_among(milestones)) and not _says_what_the_client_does(own, dossier):
        yield _no_client_duties(plan)
    for fact in dossier.facts:
        if fact.unconfirmed:
            yield from _assumption(fact, own)
        elif fact.kind is FactKind.CLIENT_DEPENDENCY and milestones and not _is_told(fact, own):
            yield _unstated(fact)


def plan_among(milestones: Sequence[Said]) -> list[Said]:
    """The milestones of the first answer that is a plan: it has several, or the buyer asked for one."""
    by_answer: dict[str, list[Said]] = {}
    for said in milestones:
        by_answer.setdefault(said.answer.requirement, []).append(said)
    plans = (m for m in by_answer.values() if len(m) > 1 or asks_for_a_plan(f"{m[0].section}. {m[0].answer.wording}"))
    return next(plans, [])


def _says_what_the_client_does(own: Sequence[Said], dossier: Dossier) -> bool:
    dependencies = {fact.key for fact in dossier.facts if fact.kind is FactKind.CLIENT_DEPENDENCY}
    if any(states_client_duty(s.sentence.text) or not dependencies.isdisjoint(dict(s.sentence.facts)) for s in own):
        return True
    names = buyers_names(dossier.timetable.title, [row.wording for row in dossier.rows], dossier.standards)
    buyer = frozenset(stem(name.lower()) for name in names)
    return bool(buyer) and any(states_client_duty(said.sentence.text, buyer) for said in own)


def _is_told(fact: Fact, own: Sequence[Said]) -> bool:
    return any(tells(said.sentence, fact) for said in own)


def _assumption(fact: Fact, own: Sequence[Said]) -> Iterator[Finding]:
    """Once the response states an assumption, nothing rests on it silently."""
    silent = () if _is_told(fact, own) else own
    resting = [said for said in silent if rests_on(said.sentence.text, fact) and is_scheduled(said.sentence)]
    owner = fact.person or "bid lead"
    for said in resting:
        yield Finding(
            check=SILENT_ASSUMPTION,
            version=content_hash(SILENT_ASSUMPTION, said.answer.requirement, said.sentence.hash, fact.version),
            subject=fact.key,
            message=(
                f"{said.row} says “{said.sentence.text}” That rests on an assumption that nobody has confirmed "
                f"and the response does not state: “{fact.value}”"
            ),
            owner=owner,
            next_action=f"Confirm the assumption, or insert the fact “{fact.label}” in the answer.",
            remedy=Remedy.ACCEPT_RISK,
            rows=said.answer.rows,
            sides=(side_of_answer(said), side_of_fact(fact)),
        )
    if not resting:
        yield Finding(
            check=UNCONFIRMED,
            version=content_hash(UNCONFIRMED, fact.version),
            severity=Severity.WARNING,
            subject=fact.key,
            message=f"Nobody has confirmed the assumption “{fact.value}”",
            owner=owner,
            next_action="Confirm it on the Facts page, or ask the buyer.",
        )


def _no_client_duties(plan: Sequence[Said]) -> Finding:
    first = plan[0]
    return Finding(
        check=NO_CLIENT_DUTIES,
        version=content_hash(NO_CLIENT_DUTIES, first.answer.requirement, [said.sentence.hash for said in plan]),
        subject=first.row,
        message=f"{first.row} sets out a plan (“{first.sentence.text}”), but no answer says what the client must do.",
        owner=first.answer.part.label,
        next_action="Say what the client must provide or decide, and by when.",
        remedy=Remedy.ACCEPT_RISK,
        rows=first.answer.rows,
    )


def _unstated(fact: Fact) -> Finding:
    return Finding(
        check=UNSTATED_DEPENDENCY,
        version=content_hash(UNSTATED_DEPENDENCY, fact.version),
        # The buyer knows what its own tender offers, and a fact of the whole firm may not bear on this bid.
        severity=Severity.WARNING if fact.source or fact.bid is None else Severity.BLOCK,
        subject=fact.key,
        message=f"The plan depends on the client, and no answer says so: “{fact.value}”",
        owner=fact.person or "bid lead",
        next_action=f"Insert the fact “{fact.label}” in the answer that sets out the plan.",
        remedy=Remedy.ACCEPT_RISK,
    )


def _breaks(fact: Fact, row: RegisterRow, *, sure: bool) -> Finding:
    return Finding(
        check=BREAKS,
        version=content_hash(BREAKS, row.version, fact.version),
        severity=Severity.BLOCK if row.strength is Strength.MANDATORY and sure else Severity.WARNING,
        subject=fact.key,
        message=f"{fact.label} is {fact.value}, which does not meet {row.name}: {quoted(row.wording, 240)}",
        owner=fact.person or "bid lead",
        next_action=_offer_more(fact),
        remedy=Remedy.ACCEPT_RISK,
        rows=(row.id,),
        sides=(Side(label=f"The requirement {row.name}", text=row.wording), side_of_fact(fact)),
    )


def _offer_more(fact: Fact) -> str:
    return f"Change {fact.changed_in or 'the fact'}, or accept the risk of offering less than is asked."


def _too_short(fact: Fact, asked: str, tender: Side) -> Finding:
    return Finding(
        check=BREAKS,
        version=content_hash(BREAKS, asked, fact.version),
        subject=fact.key,
        message=f"{fact.label} is {fact.value}, and the tender asks for {asked}.",
        owner=fact.person or "bid lead",
        next_action=_offer_more(fact),
        remedy=Remedy.ACCEPT_RISK,
        sides=(tender, side_of_fact(fact)),
    )
