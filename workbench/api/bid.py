"""`workspace.bid(name)`: one bid. Whatever it returns is up to date with every change so far."""

from typing import TYPE_CHECKING

from workbench import clock
from workbench.api.agents import Agents
from workbench.api.bid_desk import BidDesk
from workbench.api.builds import Builds
from workbench.api.corrections import Corrections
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
from workbench.api.plan import Planner
from workbench.api.price import Pricing
from workbench.api.qualifying import Qualifying
from workbench.api.risks import Risks
from workbench.api.rows import Rows
from workbench.api.sections import Sections
from workbench.api.signing import Signing
from workbench.checks.findings import Report, report
from workbench.checks.readiness import BidStatus, bid_status
from workbench.decisions.chain import Verdict
from workbench.response.builds import Build, load_build
from workbench.store.database import Database, named_query
from workbench.store.sandbox import public_views
from workbench.tender.bids import Timetable, timetable

if TYPE_CHECKING:
    import polars as pl


class Bid:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self.name = desk.bid
        self.pack = Pack(desk)
        self.corrections = Corrections(desk)
        self.rows = Rows(desk)
        self.risks = Risks(desk)
        self.sections = Sections(desk)
        self.documents = Documents(desk)
        self.builds = Builds(desk)
        self.qualification = Qualifying(desk)
        self.discussion = RowDiscussion(desk)
        self.deliverables = Deliverables(desk)
        self.agents = Agents(desk)
        self.estimates = Estimates(desk)
        self.price = Pricing(desk)
        self.plan = Planner(desk)
        self.research = Researcher(desk)
        self.outcome = Outcomes(desk)
        self.forms = Forms(desk)
        self.meeting = BidMeeting(desk)
        self.gate = Gate(desk)
        self.reviews = Reviews(desk)
        self.signing = Signing(desk)
        self.exports = Exports(desk, self.signing)

    def timetable(self) -> Timetable:
        return self._desk.stored(timetable)

    def status(self) -> BidStatus:
        """Its figures count from the view's day. Its signature is judged on the real one."""
        status = self._desk.checked(bid_status)
        if status.signature is Verdict.UNSIGNED or status.as_of == clock.today():
            return status
        return status.model_copy(update={"signature": self.signing.state().lead.verdict})

    def check(self) -> Report:
        return self._desk.checked(report)

    def build(self, number: int | None = None) -> Build:
        """A build with its draft; by default, the latest."""
        return self._desk.checked(load_build, number)

    def register(self) -> "pl.DataFrame":
        """The live rows, with the columns of the `requirements` view."""
        return self._desk.matched(_register).clone()

    def query(self, name: str) -> "pl.DataFrame":
        """One of the named queries that take a bid, such as `coverage`, `readiness` or `evidence_use`."""
        return self._desk.checked(_named, name).clone()


def _register(db: Database, bid: str) -> "pl.DataFrame":
    return db.frame(f"FROM (\n{public_views()['requirements']}\n) WHERE bid = $bid", bid=bid)


def _named(db: Database, bid: str, name: str) -> "pl.DataFrame":
    return db.frame(named_query(name), bid=bid)
