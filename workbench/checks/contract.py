"""The contract against the playbook, and the draft's own promises against both."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.commercial.contract.playbook import Stance, comparable, judged, no_worse
from workbench.commercial.contract.qualifying import EXCEPTION
from workbench.commercial.contract.register import Choice, RegisterRisk, RiskRegister
from workbench.decisions.entries import Role
from workbench.phrases import counted, some_of
from workbench.response.builds.draft import Answer, Sentence
from workbench.response.rows.standing import Basis
from workbench.tender.contract.promises import accepts_terms, promises_in
from workbench.tender.contract.terms import Measure, Term
from workbench.values import content_hash

_DECIDE = "On the Contract page, accept it or take an exception."
_ACCEPT_TOO = "A bid lead or a manager must accept this risk too, on the Sign-off page."


def contract_terms(dossier: Dossier) -> Iterator[Finding]:
    """One blocker a topic, however many clauses it has."""
    register = dossier.contract
    for topic, risks in groupby((risk for risk in register.risks if risk.blocks), key=lambda risk: risk.topic.label):
        yield _undecided(topic, list(risks))
    for risk in register.risks:
        if risk.choice is Choice.VETO or (risk.choice is Choice.ACCEPT and risk.matters):
            yield _decided(risk)
    for conflict in register.conflicts:
        if any(risk.ruling is None and conflict in risk.conflicts for risk in register.risks):
            yield Finding(
                check="contract_conflict",
                version=content_hash("contract_conflict", str(conflict)),
                severity=Severity.WARNING,
                subject=conflict.measure.label,
                message=f"{conflict.measure.label} is given as {conflict}.",
                owner=Role.LEGAL.label,
                next_action="Ask the buyer which applies. The question is in the brief.",
                sides=tuple(Side(label=clause.where, text=clause.text) for _, clause in conflict.sides),
            )
    if unread := [risk for risk in register.risks if risk.waits and not risk.blocks]:
        yield _unread(unread, register)


def _undecided(topic: str, risks: Sequence[RegisterRisk]) -> Finding:
    asked = all(risk.choice is Choice.ASK for risk in risks)
    return Finding(
        check="contract_term",
        version=content_hash("contract_term", [risk.version for risk in risks]),
        subject=topic,
        message=" ".join(f"{' and '.join(map(_described, alike))}: {why}" for why, alike in groupby(risks, key=_why)),
        owner=risks[0].owner_role.label,
        next_action=f"{'Once the buyer has answered, decide it. ' * asked}{_DECIDE}",
    )


def _described(risk: RegisterRisk) -> str:
    return f"{risk.title}, in {risk.clauses[0].where}" if risk.clauses else risk.title


def _why(risk: RegisterRisk) -> str:
    if risk.lapsed:
        return "the clause or the playbook has changed since it was decided."
    if risk.unlimited:
        return "a person must decide, whatever the playbook says."
    if risk.stance is Stance.UNCLEAR:
        return "the playbook's position is in another currency."
    return "it is at the playbook's walk-away position." if risk.grave else "it goes beyond the playbook's fallback."


def _decided(risk: RegisterRisk) -> Finding:
    assert risk.ruling
    vetoed = risk.choice is Choice.VETO
    if vetoed:
        action = "Do not bid on these terms, unless the legal reviewer decides again."
    else:
        action = _ACCEPT_TOO if risk.grave else "Nothing more is needed."
    return Finding(
        check="contract_veto" if vetoed else "contract_risk",
        version=content_hash("contract_risk", risk.version, risk.choice),
        severity=Severity.BLOCK if vetoed or risk.grave else Severity.WARNING,
        subject=risk.topic.label,
        message=f"{_described(risk)}. {risk.ruling}: {risk.ruling.note}",
        owner=(Role.BID_LEAD if risk.grave and not vetoed else risk.owner_role).label,
        next_action=action,
        remedy=Remedy.FIX if vetoed else Remedy.ACCEPT_RISK,
    )


def _unread(risks: Sequence[RegisterRisk], register: RiskRegister) -> Finding:
    topics = some_of(list(dict.fromkeys(risk.topic.label.lower() for risk in risks)))
    return Finding(
        check="contract_unread",
        version=content_hash("contract_unread", [risk.version for risk in risks]),
        severity=Severity.WARNING,
        subject="Contract",
        message=f"Nobody has read {counted(len(risks), 'contract term')}: {topics}."
        + ("" if register.playbook else " The firm has no legal playbook to set them against."),
        owner=Role.LEGAL.label,
        next_action="Read them on the Contract page.",
    )


def promises_within_playbook(dossier: Dossier) -> Iterator[Finding]:
    register = dossier.contract
    on_rows = register.on_rows(dossier.rows)
    repeated = {row.version for row in dossier.rows if row.basis is Basis.COMMITMENT and row.version in on_rows}
    for answer in dossier.draft.answers():
        if answer.requirement in repeated and not answer.written:
            continue  # the buyer's own clause, which the register holds
        risks = [risk for version in answer.requirements for risk in on_rows.get(version, ())]
        for sentence in answer.sentences:
            yield from _beyond(answer, sentence, register, dossier.firm)
            yield from _despite_exception(answer, sentence, risks, register)


def _beyond(answer: Answer, sentence: Sentence, register: RiskRegister, firm: str) -> Iterator[Finding]:
    for term in () if sentence.text.startswith(EXCEPTION) else promises_in(sentence.text, firm):
        stance, position = judged(term, register.playbook)
        unlimited = term.measure is Measure.UNLIMITED
        if (unlimited or stance in (Stance.BEYOND, Stance.WALK_AWAY)) and not _agreed(term, register):
            why = "always needs a person's decision" if unlimited else "goes beyond the legal playbook"
            yield Finding(
                check="beyond_playbook",
                version=content_hash("beyond_playbook", answer.requirement, sentence.text, str(term), str(position)),
                subject=term.measure.label,
                message=f"{answer.rows[0]} says “{sentence.text}” That promise ({term}) {why}.",
                owner=(position.role if position else Role.LEGAL).label,
                next_action="Reword it, or have a bid lead or a manager accept the risk on the Sign-off page.",
                remedy=Remedy.ACCEPT_RISK,
                rows=answer.rows,
                sides=(
                    Side(label=f"The answer to {answer.rows[0]}", text=sentence.text),
                    *([Side(label="The legal playbook", text=str(position))] if position else ()),
                ),
            )


def _agreed(term: Term, register: RiskRegister) -> bool:
    """A person has accepted as much in the register, so saying it again adds no risk."""
    return any(
        other.measure is term.measure and not other.when and comparable(term, other) and no_worse(term, other)
        for risk in register.risks
        if risk.choice is Choice.ACCEPT and risk.matters and not risk.unlimited
        for other in risk.terms
    )


def _despite_exception(
    answer: Answer, sentence: Sentence, own: Sequence[RegisterRisk], register: RiskRegister
) -> Iterator[Finding]:
    """The draft accepts this row's term, or the whole contract, although an exception stands."""
    scope = accepts_terms(sentence.text) if register.exceptions else None
    excepted = [risk for risk in own if risk.choice is Choice.EXCEPTION and not answer.also]
    risks = register.exceptions if scope == "all" else excepted
    if scope and risks:
        yield Finding(
            check="accepted_despite_exception",
            version=content_hash("accepted_despite_exception", answer.requirement, sentence.text),
            subject=risks[0].topic.label,
            message=f"{answer.rows[0]} says “{sentence.text}” But the bid takes exception to “{risks[0].title}”.",
            owner=Role.LEGAL.label,
            next_action="Reword it to say “subject to our exceptions”, or withdraw the exception.",
            remedy=Remedy.OVERRULE,
            rows=answer.rows,
        )
