"""Running the jobs of the roles that are on a model, and saying beforehand what that would cost."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from workbench.agents.chair import bring_up_to_date
from workbench.agents.engines.budget import Budget
from workbench.agents.engines.contract import Contract
from workbench.agents.engines.prices import dollars
from workbench.agents.engines.roles import SEATS
from workbench.agents.engines.session import Session, open_session
from workbench.agents.engines.settings import Engine, destinations, model_settings
from workbench.agents.engines.traces import spent_on
from workbench.agents.jobs import chairing, doubting, drafting, exceptions, matching, researching, scoping
from workbench.agents.jobs.advice import Advice, case_hash, stored_advice
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.agents.matcher import match_bid
from workbench.agents.runs import Agent, Consulted, Run
from workbench.phrases import counted
from workbench.progress import Progress
from workbench.store.database import Database
from workbench.tender.bids import require_open, timetables
from workbench.values import Frozen, content_hash

# In the order that they run, since each reads what those before it wrote.
JOBS: tuple[Job[Any, Any], ...] = (
    scoping.JOB,
    matching.JOB,
    researching.JOB,
    exceptions.JOB,
    *drafting.JOBS,
    doubting.JOB,
    chairing.JOB,
)


class Work(NamedTuple):
    contract: Contract[Any, Any]
    does: str
    cases: Sequence[Any]
    engine: Engine


class JobEstimate(Frozen):
    role: Agent
    does: str
    engine: Engine
    cases: int
    reused: int  # of the cases, those that are answered already and cost nothing
    tokens: int
    cost: Decimal


class Estimate(Frozen):
    """Of the bid as it stands. What one job adds, such as a row or a draft, gives later jobs more to do."""

    jobs: tuple[JobEstimate, ...]
    cost: Decimal
    budget: Decimal
    spent: Decimal

    @property
    def destinations(self) -> str:
        return destinations(job.engine for job in self.jobs)

    @property
    def in_words(self) -> str:
        left = max(self.budget - self.spent, Decimal(0))
        asked = counted(sum(job.cases - job.reused for job in self.jobs), "case")
        said = f"{asked} to ask, likely to cost {dollars(self.cost)}. The bid has {dollars(left)} of its budget left."
        return said + (" What does not fit stays on rules." if self.cost > left else "")


def estimate(on: OnBid, roles: Collection[Agent], progress: Progress, *, again: bool = False) -> Estimate:
    """Sends nothing."""
    due = [Work(job.contract, job.does, job.cases(on), engine) for job, engine in _due(on, roles, progress)]
    return estimate_of(on, due, again=again)


def estimate_of(on: OnBid, due: Iterable[Work], *, again: bool = False) -> Estimate:
    with on.store.reading() as db:
        budget, spent = model_settings(on.log, db).budget, spent_on(db, on.bid)
    session, jobs = Session(on.store, on.log, on.bid, Budget(Decimal(0)), again=again), []
    for contract, does, cases, engine in due:
        forecast = session.forecast(contract, cases, engine)
        jobs.append(
            JobEstimate(
                role=contract.agent,
                does=does,
                engine=engine,
                cases=forecast.cases,
                reused=forecast.reused,
                tokens=forecast.likely.tokens,
                cost=forecast.likely.dollars,
            )
        )
    return Estimate(jobs=tuple(jobs), cost=sum((job.cost for job in jobs), Decimal(0)), budget=budget, spent=spent)


def run_jobs(
    on: OnBid, roles: Collection[Agent], progress: Progress, *, most: Decimal | None = None, again: bool = False
) -> list[int]:
    """Returns the ids of the runs."""
    with open_session(on.store, on.log, on.bid, dollars=most, again=again) as session:
        runs = []
        for job, _ in _due(on, roles, progress):
            if run := _run(on, job, session, progress):
                runs.append(run)
                _catch_up_inputs(on, progress)
    catch_up(on, progress)
    return runs


def current_advice(on: OnBid) -> list[Advice]:
    with on.store.reading() as db:
        stored = stored_advice(db, on.bid)
    jobs = [job for job in JOBS if any(advice.contract == job.contract.name for advice in stored)]
    standing = {case_hash(case) for job in jobs for case in job.cases(on)}
    return [advice for advice in stored if advice.inputs in standing]


def undo_jobs(db: Database, roles: Collection[Agent]) -> list[str]:
    """Take out of the open bids what can be taken out of these roles' models' work. Returns the bids touched."""
    ran = db.execute("SELECT bid, role, contract FROM agent_runs GROUP BY ALL HAVING last(cases ORDER BY id) > 0")
    bids = {known.bid for known in timetables(db, True) if not known.submitted_at}
    undoing = {job.contract.name: job.undo for job in JOBS}  # the meeting's contracts have no job
    undone = [
        (row["bid"], Agent(row["role"]), row["contract"]) for row in ran if row["bid"] in bids and row["role"] in roles
    ]
    for bid, agent, contract in undone:
        if undo := undoing.get(contract):
            undo(db, bid)
        nothing = Consulted(contract=contract, owner=SEATS[agent].owner.label)
        Run(agent, bid).record(db, "", 0, "Its engine was changed", consulted=nothing)
    return sorted({bid for bid, _, _ in undone})


def _due(on: OnBid, roles: Collection[Agent], progress: Progress) -> list[tuple[Job[Any, Any], Engine]]:
    with on.store.reading() as db:
        require_open(db, on.bid)
        engines = model_settings(on.log, db).engines
    jobs = [job for job in JOBS if job.contract.agent in roles and job.contract.agent in engines]
    if jobs:
        catch_up(on, progress)
    return [(job, engines[job.contract.agent]) for job in jobs]


def catch_up(on: OnBid, progress: Progress) -> None:
    _catch_up_inputs(on, progress)
    bring_up_to_date(on.store, on.log, on.bid, progress)


def _catch_up_inputs(on: OnBid, progress: Progress) -> None:
    """No job reads a build or its findings, so those wait until the last has run."""
    from workbench.agents.scoper import update_brief

    update_brief(on.store, on.bid, progress)
    match_bid(on.store, on.bid, progress)


def _run(on: OnBid, job: Job[Any, Any], session: Session, progress: Progress) -> int | None:
    agent = job.contract.agent
    run, cases = Run(agent, on.bid), job.cases(on)
    answers = session.ask(job.contract, cases, progress, f"The {agent.label} {job.does}")
    if answers is None:
        return None
    inputs = content_hash([case_hash(case) for case in cases])
    with on.store.writing() as db:
        require_open(db, on.bid)
        last = db.first("agent_runs", bid=on.bid, contract=job.contract.name, order="id DESC")
        if not cases and not (last and last["cases"]):
            return None
        if model_settings(on.log, db).engines.get(agent) != answers.engine:
            kept = Kept(0, "Kept nothing, as its engine was changed meanwhile")
        else:
            kept = job.keep(on, db, answers)
        return run.record(db, inputs, kept.rows, kept.summary, answers.engine.model, answers.consulted)
