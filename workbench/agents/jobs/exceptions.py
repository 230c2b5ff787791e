"""The risk role's model fits the playbook's exception to the buyer's own clause.

It is given the wording that the firm would hand to the buyer, and never the playbook's limits, so it cannot give
one away. A person who likes the result signs it as the exception.
"""

from collections.abc import Iterator
from typing import Annotated

from pydantic import StringConstraints

from workbench.agents.engines.contract import Contract
from workbench.agents.jobs.advice import Note, advising
from workbench.agents.jobs.grounding import stray_numbers
from workbench.agents.jobs.job import OnBid
from workbench.agents.runs import Agent
from workbench.commercial.contract.register import risk_register
from workbench.values import Frozen

_MOST_CLAUSES = 6


class Objected(Frozen):
    risk: str
    title: str
    clauses: tuple[str, ...]
    our_wording: str


class Fitted(Frozen):
    wording: Annotated[str, StringConstraints(strip_whitespace=True, min_length=20, max_length=1_500)]


def check(objected: Objected, fitted: Fitted) -> Iterator[str]:
    for number in stray_numbers(fitted.wording, [objected.our_wording, *objected.clauses]):
        yield f"“{number}” is in neither our wording nor the clause."
    for number in stray_numbers(objected.our_wording, [fitted.wording]):
        yield f"Our wording's “{number}” is missing."


def _cases(on: OnBid) -> list[Objected]:
    with on.store.reading() as db:
        risks = risk_register(db, on.bid).risks
    return [
        Objected(
            risk=risk.id,
            title=risk.title,
            clauses=tuple(f"{clause.where}: {clause.text}" for clause in risk.clauses[:_MOST_CLAUSES]),
            our_wording=risk.exception,
        )
        for risk in risks
        if risk.exception and risk.clauses and not risk.ruling
    ]


def _notes(objected: Objected, fitted: Fitted) -> list[Note]:
    return [Note(subject=objected.risk, title=f"An exception to: {objected.title}", text=fitted.wording)]


CONTRACT = Contract("risk", Agent.RISK, Objected, Fitted, check, likely_tokens=800)
JOB = advising(CONTRACT, "fits the playbook's exceptions to the buyer's clauses", _cases, _notes)
