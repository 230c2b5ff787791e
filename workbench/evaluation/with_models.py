"""Lending a workspace's models to the scratch workspaces of an evaluation. Nothing is sent until its cost is agreed."""

import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from workbench.agents.engines.prices import TABLE
from workbench.agents.engines.session import open_session
from workbench.agents.engines.settings import Service
from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import Estimate
from workbench.agents.meeting.floor import Seat
from workbench.agents.meeting.rehearsal import estimate_sittings
from workbench.agents.meeting.seats import SPEAKERS, Models
from workbench.decisions.entries import Role
from workbench.decisions.log import Log, Signer
from workbench.errors import BadInput
from workbench.evaluation.boards import MeetingCase
from workbench.evaluation.staging import Stage
from workbench.store.store import Store
from workbench.workspace import Workspace

Consent = Callable[[str], bool]  # is shown what some model calls would cost, before any is made
_MEETINGS = "meetings"


def run_agents(stage: Stage, lender: Workspace, consent: Consent) -> None:
    _lend(lender, stage.workspace, stage.by)
    _agree(stage.name, stage.bid.agents.estimate(), consent)
    stage.bid.agents.run()


@contextmanager
def meeting_seat(cases: Sequence[MeetingCase], lender: Workspace | None, consent: Consent) -> Iterator[Seat | None]:
    """None if the rules speak for every role. All the cases together have the budget of one bid."""
    if lender is None or not (speakers := SPEAKERS.intersection(lender.models.settings().engines)):
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Workspace(folder)
        _lend(lender, scratch, scratch.people.add("Evaluator", [Role.BID_LEAD], secrets.token_hex()))
        on = OnBid(Store(scratch.folder), Log(), _MEETINGS)
        _agree(_MEETINGS, estimate_sittings(on, (case.given.entries() for case in cases)), consent)
        with open_session(*on) as session:
            yield Models(session, speakers)


def _lend(lender: Workspace, scratch: Workspace, by: Signer) -> None:
    """With its prices, or a model that it pays for would count as free."""
    if (prices := lender.folder / TABLE).is_file():
        shutil.copyfile(prices, scratch.folder / TABLE)
    settings = lender.models.settings()
    scratch.models.set_budget(settings.budget, calls_at_once=settings.calls_at_once, by=by)
    for role, engine in settings.engines.items():
        if engine.service is Service.CLAUDE:
            scratch.models.use_claude(role, model=engine.model, by=by)
        else:
            scratch.models.use_in_house(engine.destination, engine.model, role, by=by)


def _agree(name: str, estimate: Estimate, consent: Consent) -> None:
    if estimate.jobs and not consent(f"{name}: {estimate.in_words} It goes to {estimate.destinations}."):
        raise BadInput(f"The cost of '{name}' was not agreed, so nothing of it was sent.")
