"""Holding a sitting: one at a time for a bid, with each turn stored before the next is taken."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from workbench.agents.engines.session import open_session
from workbench.agents.engines.settings import model_settings
from workbench.agents.meeting.board import Entry
from workbench.agents.meeting.floor import Call
from workbench.agents.meeting.messages import Limits, Move, Reply, Turn
from workbench.agents.meeting.protocol import step, table
from workbench.agents.meeting.record import keep_turns, load_meeting
from workbench.agents.meeting.seats import SPEAKERS, Models, by_rules
from workbench.agents.meeting.state import Meeting
from workbench.agents.runs import RULES, Agent, Consulted, Run
from workbench.decisions.log import Log
from workbench.phrases import counted
from workbench.progress import Progress
from workbench.store.store import Store
from workbench.tender.bids import require_open
from workbench.values import content_hash

GLANCE_SECONDS = 0.2  # longer than someone who only looks holds the lock


def take_the_chair(store: Store, bid: str, patience: float = GLANCE_SECONDS) -> BaseFileLock | None:
    """None while someone else has it. Any thread may release it, and the system does if its holder dies."""
    lock = FileLock(_lock_file(store, bid), thread_local=False)
    try:
        lock.acquire(timeout=patience, poll_interval=0.005)
    except Timeout:
        return None
    _stop_file(store, bid).unlink(missing_ok=True)  # it was meant for whoever had the chair before
    return lock


def is_running(store: Store, bid: str) -> bool:
    if lock := take_the_chair(store, bid, patience=0.02):
        lock.release()
    return lock is None


def ask_to_stop(store: Store, bid: str) -> None:
    """A file, since the chair may be in another process."""
    _stop_file(store, bid).touch()


def is_asked_to_stop(store: Store, bid: str) -> bool:
    return _stop_file(store, bid).exists()


def _lock_file(store: Store, bid: str) -> Path:
    return store.folder / "locks" / f"meeting-{content_hash(bid)[:16]}"


def _stop_file(store: Store, bid: str) -> Path:
    return _lock_file(store, bid).with_suffix(".stop")


class Chairing:
    """For whoever has taken the chair. `board` gives the entries as the bid now stands."""

    def __init__(
        self, store: Store, log: Log, bid: str, board: Callable[[], Sequence[Entry]], progress: Progress
    ) -> None:
        self._store, self._log, self._bid = store, log, bid
        self._board = board
        self._progress = progress
        self._runs = {agent: Run(agent, bid) for agent in Agent}
        self._taken: list[Turn] = []
        self._seconds: dict[Agent, float] = defaultdict(float)
        with store.reading() as db:
            require_open(db, bid)
            self._meeting = load_meeting(db, bid)
            self._on_models = SPEAKERS.intersection(model_settings(log, db).engines)

    def hold(self, limits: Limits) -> bool:
        """False if it was asked to stop, which leaves the sitting open.

        A person's turn comes first: what a role said meanwhile is dropped, and the board is brought up to date.
        """
        self._table(limits)
        if not self._meeting.in_session:
            return True
        with self._seats() as models:
            while self._meeting.in_session:
                if is_asked_to_stop(self._store, self._bid):
                    return False
                disputes = self._meeting.disputes.values()
                self._progress("The meeting is in session", sum(not d.stand.argued for d in disputes), len(disputes))
                if not self._keep(step(self._meeting, self._by_rules, models)):
                    self._table(limits)
        return True

    def _by_rules(self, call: Call) -> Reply:
        started = time.perf_counter()
        reply = by_rules(call)
        self._seconds[call.agent] += time.perf_counter() - started
        return reply

    def _table(self, limits: Limits) -> None:
        self._progress("The roles put their work on the board")
        kept = False
        while not kept:
            kept = self._keep(table(self._meeting, [(entry.owner, entry) for entry in self._board()], limits))

    def _keep(self, after: Meeting) -> bool:
        """False if a person has spoken since."""
        before = self._meeting
        with self._store.reading() if after is before else self._store.writing() as db:
            self._meeting = load_meeting(db, self._bid, before)
            if len(self._meeting.turns) > len(before.turns):
                return False
            require_open(db, self._bid)
            keep_turns(db, self._bid, before, after)
        self._meeting = after
        self._taken += after.turns[len(before.turns) :]
        return True

    @contextmanager
    def _seats(self) -> Iterator[Models | None]:
        with ExitStack() as stack:
            models = None
            if self._on_models:
                left = self._meeting.limits.tokens - self._meeting.spent.tokens
                session = stack.enter_context(open_session(self._store, self._log, self._bid, tokens=left))
                models = Models(session, self._on_models)
            try:
                yield models
            finally:
                self._record(models)

    def _record(self, models: Models | None) -> None:
        spoken = (turn for turn in self._taken if turn.engine == RULES and turn.move not in (Move.POST, Move.REMOVE))
        said = Counter(turn.agent for turn in spoken if turn.agent)
        inputs = content_hash(self._bid, len(self._meeting.turns))
        sitting = f"in sitting {self._meeting.sitting} of the meeting"
        with self._store.writing() as db:
            for agent, turns in said.items():
                if agent is not Agent.CHAIR:  # whose time is the whole sitting's
                    self._runs[agent].stop(self._seconds[agent])
                self._runs[agent].record(db, inputs, turns, f"Took {counted(turns, 'turn')} {sitting}")
            if models is None:
                return
            for (agent, contract, model), asked in models.consulted.items():
                self._runs[agent].stop(models.seconds[agent, contract, model])
                summary = f"Was asked {counted(len(asked), 'time')} {sitting}"
                self._runs[agent].record(db, inputs, len(asked), summary, model, _together(asked))


def _together(asked: Sequence[Consulted]) -> Consulted:
    failed = [one.fallback for one in asked if one.fallback]
    whole = f"for {len(failed):,} of {counted(len(asked), 'case')}"
    return Consulted(
        contract=asked[0].contract,
        owner=asked[0].owner,
        calls=tuple(dict.fromkeys(call for one in asked for call in one.calls)),
        cases=len(asked),
        reused=sum(one.reused for one in asked),
        tokens=sum(one.tokens for one in asked),
        cost=sum((one.cost for one in asked), Decimal(0)),
        fallback=failed[0].replace("for 1 of 1 case", whole) if failed else "",
    )
