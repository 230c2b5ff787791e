"""`workspace.bid(name)`: one bid. Whatever it returns is up to date with every change so far."""

from datetime import date
from typing import TYPE_CHECKING

from workbench import clock
from workbench.api.bid_desk import BidDesk
from workbench.api.parts import Part
from workbench.checks.findings import Report, report
from workbench.checks.readiness import BidStatus, bid_status
from workbench.decisions.chain import Verdict
from workbench.store.database import Database, named_query
from workbench.store.public import stored_view
from workbench.tender.bids import Timetable, timetable

if TYPE_CHECKING:
    import polars as pl

    from workbench.api.agents import Agents
    from workbench.api.builds import Builds
    from workbench.api.corrections import Corrections
    from workbench.api.coverage import Coverage
    from workbench.api.deliverables import Deliverables
    from workbench.api.discussion import RowDiscussion
    from workbench.api.documents import Documents
    from workbench.api.estimates import Estimates
    from workbench.api.exports import Exports
    from workbench.api.forms import Forms
    from workbench.api.gate import Gate, Reviews
    from workbench.api.hindsight import Outcomes, Researcher
    from workbench.api.meeting import BidMeeting
    from workbench.api.pack import Pack
    from workbench.api.package import Package
    from workbench.api.plan import Planner
    from workbench.api.price import Pricing
    from workbench.api.qualifying import Qualifying
    from workbench.api.risks import Risks
    from workbench.api.rows import Rows
    from workbench.api.sections import Sections
    from workbench.api.signing import Signing
    from workbench.checks.movement import Movement
    from workbench.response.builds.stored import Build


class Bid:
    pack: "Part[Pack]" = Part("pack.Pack")
    corrections: "Part[Corrections]" = Part("corrections.Corrections")
    rows: "Part[Rows]" = Part("rows.Rows")
    coverage: "Part[Coverage]" = Part("coverage.Coverage")
    risks: "Part[Risks]" = Part("risks.Risks")
    sections: "Part[Sections]" = Part("sections.Sections")
    documents: "Part[Documents]" = Part("documents.Documents")
    builds: "Part[Builds]" = Part("builds.Builds")
    qualification: "Part[Qualifying]" = Part("qualifying.Qualifying")
    discussion: "Part[RowDiscussion]" = Part("discussion.RowDiscussion")
    deliverables: "Part[Deliverables]" = Part("deliverables.Deliverables")
    agents: "Part[Agents]" = Part("agents.Agents")
    estimates: "Part[Estimates]" = Part("estimates.Estimates")
    price: "Part[Pricing]" = Part("price.Pricing")
    plan: "Part[Planner]" = Part("plan.Planner")
    research: "Part[Researcher]" = Part("hindsight.Researcher")
    outcome: "Part[Outcomes]" = Part("hindsight.Outcomes")
    forms: "Part[Forms]" = Part("forms.Forms")
    meeting: "Part[BidMeeting]" = Part("meeting.BidMeeting")
    gate: "Part[Gate]" = Part("gate.Gate")
    reviews: "Part[Reviews]" = Part("gate.Reviews")
    package: "Part[Package]" = Part("package.Package")
    signing: "Part[Signing]" = Part("signing.Signing")
    exports: "Part[Exports]" = Part("exports.Exports")

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self.name = desk.bid

    def __repr__(self) -> str:
        return f"Bid({self.name!r})"

    def timetable(self) -> Timetable:
        return self._desk.stored(timetable)

    def status(self) -> BidStatus:
        """Its figures count from the view's day. Its signature is judged on the real one."""
        status = self._desk.checked(bid_status)
        if status.signature is Verdict.UNSIGNED or status.as_of == clock.today():
            return status
        return status.model_copy(update={"signature": self.signing.state().lead.verdict})

    def movement(self, since: date | None = None) -> "Movement":
        """What has changed since a day began; by default, since the end of yesterday."""
        from workbench.checks.movement import movement

        return self._desk.checked(movement, since or clock.today())

    def status_report(self, since: date | None = None) -> str:
        """One page of self-contained HTML, to send or print."""
        from workbench.exports.status_report import status_report

        trend = self._desk.checked(_readiness_by_build)
        return status_report(
            self.status(), trend, self.movement(since), self.coverage.next_actions(), self.check().waived
        )

    def check(self) -> Report:
        return self._desk.checked(report)

    def build(self, number: int | None = None) -> "Build":
        """A build with its draft; by default, the latest."""
        from workbench.response.builds.stored import load_build

        return self._desk.checked(load_build, number)

    def register(self) -> "pl.DataFrame":
        """The live rows, with the columns of the `requirements` view."""
        return self._desk.matched(_register).clone()

    def query(self, name: str) -> "pl.DataFrame":
        """One of the named queries that take a bid, such as `coverage`, `readiness` or `evidence_use`."""
        return self._desk.checked(_named, name).clone()


def _register(db: Database, bid: str) -> "pl.DataFrame":
    return stored_view(db, "requirements", bid)


def _readiness_by_build(db: Database, bid: str) -> list[int]:
    return list({row["build"]: row["readiness"] for row in db.query("trend", bid=bid)}.values())


def _named(db: Database, bid: str, name: str) -> "pl.DataFrame":
    return db.frame(named_query(name), bid=bid)
