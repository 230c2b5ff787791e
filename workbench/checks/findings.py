"""A finding, what can clear it, and the table that holds each bid's latest."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from workbench.store.database import Database
from workbench.values import Frozen, Selected

# A bid with a finding of either is checked again at every look, since nothing tells when it has been put right.
CHECK_FAILED, ALTERED = "check_failed", "altered"


class Severity(StrEnum):
    BLOCK = "block"
    WARNING = "warning"


class Remedy(StrEnum):
    """What clears a finding short of fixing it. Each but FIX is the name of a signed decision."""

    FIX = "fix"
    OVERRULE = "overrule"
    ACCEPT_RISK = "accept_risk"
    ACCEPT_GAPS = "accept_gaps"


class Outcome(StrEnum):
    PASS = "pass"
    PASS_WITH_ACCEPTED_RISK = "pass_with_accepted_risk"
    BLOCK = "block"


class Side(Frozen):
    """One of two statements that a finding sets against each other."""

    label: str
    text: str


class Finding(Selected):
    check: str
    version: str  # the hash of what it is about, so that a waiver lapses when that changes
    severity: Severity = Severity.BLOCK
    subject: str
    message: str
    owner: str
    next_action: str
    remedy: Remedy = Remedy.FIX
    rows: tuple[str, ...] = ()
    sides: tuple[Side, ...] = ()

    @property
    def is_an_open_row(self) -> bool:
        """These are counted, where every other finding is named."""
        return self.remedy is Remedy.ACCEPT_GAPS and bool(self.rows)

    def blocking_if(self, sure: bool) -> Self:
        """Otherwise it only warns."""
        return self if sure else self.model_copy(update={"severity": Severity.WARNING})


class Listed(Finding):
    """A stored finding, with its waiver if it has one."""

    id: str
    blocks: bool
    waived_by: str | None
    waived_because: str | None


class Report(Frozen):
    outcome: Outcome
    findings: tuple[Listed, ...]

    @property
    def blockers(self) -> list[Listed]:
        return [finding for finding in self.findings if finding.blocks]

    @property
    def waived(self) -> list[Listed]:
        return [finding for finding in self.findings if finding.waived_by]


def keep_findings(db: Database, bid: str, build: int, findings: Sequence[Finding]) -> int:
    """With them goes a digest, by which the checks know to run again if their results are edited."""
    db.delete("findings", bid=bid)
    written = db.insert(
        "findings",
        (finding.model_dump() | {"bid": bid, "build": build, "position": n} for n, finding in enumerate(findings)),
    )
    (results,) = db.select("check_results", bid=bid)
    db.put_setting(f"checked {bid}", results["digest"])
    return written


def report(db: Database, bid: str) -> Report:
    findings = tuple(Listed.model_validate(row) for row in db.select("bid_findings", bid=bid, order="position"))
    return Report(outcome=outcome_of(findings), findings=findings)


def outcome_of(findings: Sequence[Listed]) -> Outcome:
    if any(finding.blocks for finding in findings):
        return Outcome.BLOCK
    return Outcome.PASS_WITH_ACCEPTED_RISK if any(finding.waived_by for finding in findings) else Outcome.PASS
