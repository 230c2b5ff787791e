"""A job: a contract, how its cases are gathered from a bid, and how the replies are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from workbench.agents.engines.contract import C, Contract, R
from workbench.agents.engines.session import Answers
from workbench.decisions.log import Log
from workbench.store.database import Database
from workbench.store.store import Store


class OnBid(NamedTuple):
    """The bid that a job works on."""

    store: Store
    log: Log
    bid: str


class Kept(NamedTuple):
    rows: int
    summary: str  # everyone may read it


@dataclass(frozen=True)
class Job(Generic[C, R]):
    contract: Contract[C, R]
    does: str  # completes "With a model, the role ..."
    cases: Callable[[OnBid], Sequence[C]]  # takes its own leases
    # People have gone on working since the cases were gathered, so it reads the bid again.
    keep: Callable[[OnBid, Database, Answers[C, R]], Kept]
    undo: Callable[[Database, str], None] | None = None  # when the role's engine changes
