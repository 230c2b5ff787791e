"""The record of an agent's run, which also tells whether the same work has been done already."""

import time
from decimal import Decimal
from enum import StrEnum

from workbench import clock
from workbench.store.database import Database
from workbench.values import Frozen

RULES = "rules"


class Agent(StrEnum):
    SCOPER = "scoper"
    CLERK = "clerk"
    MATCHER = "matcher"
    DRAFTER = "drafter"
    CHAIR = "chair"
    RESEARCHER = "researcher"
    ARCHITECT = "architect"
    PLANNER = "planner"
    ESTIMATOR = "estimator"
    PRICER = "pricer"
    RISK = "risk"
    COMPLIANCE_REVIEWER = "compliance_reviewer"
    CRITIC = "critic"
    ARBITER = "arbiter"

    @property
    def label(self) -> str:
        return "risk role" if self is Agent.RISK else self.replace("_", " ")


class Consulted(Frozen):
    """What a run asked of a model. Everyone may read it."""

    contract: str
    owner: str
    calls: tuple[int, ...] = ()
    cases: int = 0
    reused: int = 0  # of the cases, those that earlier calls had answered
    tokens: int = 0
    cost: Decimal = Decimal(0)
    fallback: str = ""


class Run:
    """Made when the work starts, and recorded in the transaction that writes its rows."""

    def __init__(self, agent: Agent, bid: str | None) -> None:
        self._agent = agent
        self._bid = bid
        self._started_at = clock.now()
        self._started = time.perf_counter()
        self._stopped: float | None = None

    def stop(self, after: float | None = None) -> None:
        """Stop the clock, where other agents work before this run is recorded. `after` is the seconds that it took."""
        self._stopped = time.perf_counter() if after is None else self._started + after

    def done_by(self, db: Database, inputs: str) -> str | None:
        """The engine of this agent's last run without a language model, if that run had these inputs."""
        last = db.first("agent_runs", role=self._agent, bid=self._bid, contract=None, order="id DESC")
        return last["engine"] if last and last["inputs"] == inputs else None

    def record(
        self,
        db: Database,
        inputs: str,
        rows_written: int,
        summary: str,
        engine: str = RULES,
        consulted: Consulted | None = None,
    ) -> int:
        number = db.next_number("agent_runs", "id")
        run = {
            "id": number,
            "bid": self._bid,
            "role": self._agent,
            "engine": engine,
            "inputs": inputs,
            "summary": summary,
            "rows_written": rows_written,
            "started_at": self._started_at,
            "seconds": round((self._stopped or time.perf_counter()) - self._started, 3),
            "tokens": 0,
            "cost": 0,
        }
        db.insert("agent_runs", [run | (consulted.model_dump() if consulted else {})])
        return number
