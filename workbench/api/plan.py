"""`bid.plan`: the work on a calendar, with its milestones, and against the resourcing plan."""

from collections.abc import Mapping, Sequence
from datetime import date

from workbench.agents.planner import keep_plan_facts, update_plan
from workbench.api.bid_desk import BidDesk
from workbench.api.given import valid
from workbench.checks.findings import Finding, Listed, Severity, report
from workbench.checks.plan import plan_findings
from workbench.commercial.planning.narrative import plan_narrative
from workbench.commercial.planning.plans import plan_terms, planning, set_terms, terms_version
from workbench.commercial.planning.schedule import MilestoneTerms, Plan, PlanTerms
from workbench.commercial.planning.staffing import Staffing
from workbench.commercial.planning.tender_dates import TenderDates, tender_dates
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.errors import NotFound


class Planner:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def get(self) -> Plan | None:
        """None until the bid has work packages, and a start date from the tender or from `set`."""
        desk, bid = self._desk.desk, self._desk.bid
        desk.remember(("planned", bid), lambda: update_plan(desk.store, bid))
        return self._desk.stored(planning).plan

    def terms(self) -> PlanTerms:
        return self._desk.stored(plan_terms)

    def version(self) -> str:
        """Of the terms, to pass as `seen`."""
        return terms_version(self.terms())

    def tender_dates(self) -> TenderDates:
        return self._desk.stored(tender_dates)

    def findings(self) -> list[Finding]:
        """What the gate will say of the plan, without running the rest of it. Waivers are not applied."""
        return list(plan_findings(self._desk.stored(planning)))

    def waived(self) -> Mapping[str, Listed]:
        """Those of them whose risk a person has accepted, by version. With none that blocks, no check is run."""
        blocking = {one.version for one in self.findings() if one.severity is Severity.BLOCK}
        waived = self._desk.checked(report).waived if blocking else []
        return {one.version: one for one in waived if one.version in blocking}

    def narrative(self) -> str:
        """The plan as marked text, for any section or answer. Nothing is saved."""
        if (plan := self.get()) is None:
            raise NotFound("There is no plan to describe yet. It needs work packages and a start date.")
        return plan_narrative(plan)

    def staffing(self, *, by: Signer | None) -> Staffing | None:
        """Each role's load and shortfalls, month by month. None without a plan or a resourcing plan."""
        self._desk.desk.require(by, Restriction.RESOURCING)
        return self._desk.stored(planning).staffing

    def set(self, *, by: Signer, note: str = "", seen: str | None = None, **changes: object) -> list[Entry]:
        """Change `start`, `team_size` or `milestones`. None leaves a start or a team size to the planner again."""
        with self._desk.signing(by) as (db, pen):
            terms = valid(PlanTerms, plan_terms(db, self._desk.bid).model_dump() | changes, "The plan")
            signed = set_terms(db, pen, self._desk.bid, terms, note, seen)
            keep_plan_facts(db, self._desk.bid)
        return signed

    def set_milestone(
        self, name: str, *, after: Sequence[str] = (), due: date | None = None, by: Signer, note: str = ""
    ) -> list[Entry]:
        """Add or replace one. `after` names the work packages that it needs."""
        terms = self.terms()
        new: Mapping[str, object] = {"name": name, "after": after, "due": due}
        return self.set(milestones=[*_others(terms, name), new], by=by, note=note, seen=terms_version(terms))

    def remove_milestone(self, name: str, *, by: Signer, note: str = "") -> list[Entry]:
        terms = self.terms()
        if len(others := _others(terms, name)) == len(terms.milestones):
            raise NotFound(f"Nobody has set a milestone named '{name}'.")
        return self.set(milestones=others, by=by, note=note, seen=terms_version(terms))


def _others(terms: PlanTerms, name: str) -> list[MilestoneTerms]:
    return [one for one in terms.milestones if one.name.casefold() != name.strip().casefold()]
