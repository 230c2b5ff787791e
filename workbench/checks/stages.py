"""The gate's five checks, and which of them each kind of finding belongs to."""

from enum import StrEnum

from workbench.checks.findings import Listed, Outcome, Report, outcome_of
from workbench.decisions.entries import Role
from workbench.decisions.roster import Person, Roster
from workbench.language.vocabulary import section
from workbench.phrases import counted
from workbench.values import Frozen


class Stage(StrEnum):
    COMPLETENESS = "completeness"
    CLAIMS = "claims"
    CONTRADICTIONS = "contradictions"
    FEASIBILITY = "feasibility"
    REPUTATION = "reputation"

    @property
    def label(self) -> str:
        return "Security, legal and reputation" if self is Stage.REPUTATION else self.capitalize()

    @property
    def asks(self) -> str:
        return _ASKS[self]


_ASKS = {
    Stage.COMPLETENESS: "Is every row answered, every deliverable there, every criterion covered and every limit kept?",
    Stage.CLAIMS: "Does every certification, reference, count and named person rest on current, approved evidence?",
    Stage.CONTRADICTIONS: "Do the sections agree with the facts, with each other and with the price?",
    Stage.FEASIBILITY: "Can the firm deliver the plan at this price, and are its assumptions stated?",
    Stage.REPUTATION: "Is it within the playbook, and free of other clients' words and of personal data?",
}


class StageReport(Report):
    stage: Stage

    @property
    def warnings(self) -> list[Listed]:
        return [finding for finding in self.findings if not (finding.blocks or finding.waived_by)]

    @property
    def tally(self) -> str:
        if self.blockers:
            return counted(len(self.blockers), "blocker")
        if self.waived:
            return f"passes, {len(self.waived):,} let through"
        return f"passes, {counted(len(self.warnings), 'warning')}" if self.warnings else "passes"


class GateReport(Frozen):
    build: int
    outcome: Outcome
    stages: tuple[StageReport, ...]


def stage_of(check: str) -> Stage:
    """A check that the table does not list is shown under completeness, so that no finding is ever hidden."""
    return next(
        (Stage(name) for name, checks in section("stages", "gate").items() if check in checks), Stage.COMPLETENESS
    )


def by_stage(report: Report, build: int) -> GateReport:
    stages = {check: stage_of(check) for check in {finding.check for finding in report.findings}}
    grouped = {stage: tuple(f for f in report.findings if stages[f.check] is stage) for stage in Stage}
    return GateReport(
        build=build,
        outcome=report.outcome,
        stages=tuple(
            StageReport(stage=stage, outcome=outcome_of(found), findings=found) for stage, found in grouped.items()
        ),
    )


def goes_to(finding: Listed, person: Person, roster: Roster) -> bool:
    """A blocker goes back to its owner: a person, or those who hold a role. Failing both, it goes to the bid lead."""
    if finding.check in section("waiting", "gate")["has_its_own_task"]:
        return False
    role = next((role for role in Role if finding.owner in (role, role.label)), None)
    owners = roster.holders(role) if role else [name for name in roster.holders(*Role) if name == finding.owner]
    return person.name in owners if owners else person.holds(Role.BID_LEAD)
