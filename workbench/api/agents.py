"""`bid.agents`: what each role has done and cost, and running the roles that are on a model."""

from datetime import datetime
from decimal import Decimal

from workbench.agents.engines.roles import SEATS
from workbench.agents.engines.traces import Call, calls_named, spent_on
from workbench.agents.jobs import running
from workbench.agents.jobs.advice import Advice
from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import Estimate
from workbench.agents.runs import Agent
from workbench.api.bid_desk import BidDesk
from workbench.api.given import Number
from workbench.api.models import Roles, amount, chosen_roles
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.errors import NotFound
from workbench.progress import Progress
from workbench.store.database import Database
from workbench.values import Selected

LATEST = 1_000
_READ_BY_RULES = {
    Agent.SCOPER: "the buyer's files",
    Agent.CLERK: "the files of the library, or the rows that lack proof",
    Agent.MATCHER: "the register and the library",
    Agent.DRAFTER: "the register, the evidence that it cites, people's answers and the facts",
    Agent.CHAIR: "the drafted sections",
    Agent.CRITIC: "the build, and all that it rests on",
}


class AgentRun(Selected):
    id: int
    role: Agent
    engine: str
    inputs: str  # their hash
    summary: str
    rows_written: int
    started_at: datetime
    seconds: float
    tokens: int
    cost: Decimal
    # The rest is None unless the role asked a model.
    contract: str | None
    owner: str | None
    calls: tuple[int, ...] | None
    cases: int | None
    reused: int | None
    fallback: str | None

    @property
    def said(self) -> str:
        return f"{self.summary}. {self.fallback or ''}".strip()

    @property
    def read(self) -> str:
        """Its inputs, in words."""
        return SEATS[self.role].sends if self.contract else _READ_BY_RULES.get(self.role, "the bid as it then stood")

    @property
    def restriction(self) -> Restriction | None:
        """On its trace."""
        return SEATS[self.role].restriction if self.role in SEATS else None


class Agents:
    """Only `run` calls a model. Without `roles`, it covers every role that is on one."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self._on = OnBid(desk.desk.store, desk.desk.log, desk.bid)

    def runs(self) -> list[AgentRun]:
        """The latest for this bid and for the library, newest first. It keeps every run that asked a model."""
        return self._desk.stored(_runs)

    def spent(self) -> Decimal:
        """US dollars, including calls by runs that were interrupted."""
        return self._desk.stored(spent_on)

    def trace(self, run: int, *, by: Signer | None = None) -> list[Call]:
        """What was sent and what came back. A role that reads restricted data has a restricted trace."""
        found = next((known for known in self.runs() if known.id == run), None)
        if found is None:
            raise NotFound(f"{self._desk.bid} has no run {run}. `workbench agents runs` lists the runs.")
        if found.restriction:
            self._desk.desk.require(by, found.restriction)
        return self._desk.desk.read(calls_named, found.calls or ())

    def advice(self, subject: str | None = None) -> list[Advice]:
        """Models' lessons from past deals and wordings for exceptions, or those on one deal or risk."""
        found = self._desk.desk.remember(("advice", self._desk.bid), lambda: running.current_advice(self._on))
        return [advice for advice in found if subject in (None, advice.subject)]

    def estimate(self, roles: Roles = None, *, again: bool = False) -> Estimate:
        chosen = chosen_roles(roles, restricted=True)
        return running.estimate(self._on, chosen, self._desk.desk.progress, again=again)

    def run(
        self,
        roles: Roles = None,
        *,
        budget: Number | None = None,
        again: bool = False,
        progress: Progress | None = None,
    ) -> list[AgentRun]:
        """`budget` caps this run, within the signed one. `again` pays to ask anew where the model's reply failed."""
        chosen, dollars = chosen_roles(roles, restricted=True), None if budget is None else amount(budget)
        progress = progress or self._desk.desk.progress
        expected = running.estimate(self._on, chosen, progress, again=again)
        if not expected.jobs:
            return []
        progress(expected.in_words)
        ids = running.run_jobs(self._on, chosen, progress, most=dollars, again=again)
        return [run for run in reversed(self.runs()) if run.id in ids]


def _runs(db: Database, bid: str) -> list[AgentRun]:
    rows = db.execute(
        "FROM agent_runs WHERE bid = $bid OR bid IS NULL "
        "QUALIFY contract IS NOT NULL OR row_number() OVER (ORDER BY id DESC) <= $latest ORDER BY id DESC",
        bid=bid,
        latest=LATEST,
    )
    return [AgentRun.model_validate(row) for row in rows]
