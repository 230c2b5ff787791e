"""A dispute that the meeting left for a person warns at the gate. It never blocks, and no ruling clears a finding."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from workbench.checks.findings import Finding, Severity
from workbench.commercial.contract.register import RiskRegister
from workbench.commercial.estimating.reconciling import Estimate
from workbench.decisions.entries import Role
from workbench.store.database import Database
from workbench.values import Selected, content_hash

if TYPE_CHECKING:
    from workbench.checks.dossier import Dossier

OPEN_DISPUTE = "open_dispute"


class OpenDispute(Selected):
    id: str
    entry: str
    title: str
    claim: str


def open_disputes(db: Database, bid: str) -> list[OpenDispute]:
    return [OpenDispute.model_validate(row) for row in db.select("meeting_disputes", bid=bid, order="length(id), id")]


def decided_since(entry: str, contract: RiskRegister, estimates: Sequence[Estimate]) -> bool:
    """Whether a clause or an estimate has been decided on its own page, which the meeting has yet to hear."""
    kind, _, name = entry.partition(":")
    if kind == "risk":
        return not any(risk.id == name and risk.blocks for risk in contract.risks)
    return kind == "estimate" and not any(e.package.id == name and e.settlement is None for e in estimates)


def disputes_settled(dossier: "Dossier") -> Iterator[Finding]:
    for dispute in dossier.disputes:
        if not decided_since(dispute.entry, dossier.contract, dossier.costing.estimates):
            yield Finding(
                check=OPEN_DISPUTE,
                version=content_hash(OPEN_DISPUTE, dispute.id, dispute.claim),
                severity=Severity.WARNING,
                subject=dispute.id,
                message=f"The meeting left {dispute.id} for a person to settle. {dispute.title}: {dispute.claim}",
                owner=Role.BID_LEAD.label,
                next_action="Settle it on the Meeting page or, if it has been put right, resume the meeting.",
            )
