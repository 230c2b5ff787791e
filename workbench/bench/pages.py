"""How long pages take: for one person, for ten at once, and for ten while colleagues sign."""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from statistics import quantiles

from workbench.bench.timing import Figure
from workbench.bench.visitors import Visitor, serving
from workbench.decisions.log import Signer
from workbench.web.frame import NAVIGATION
from workbench.workspace import Workspace

PEOPLE, RERUNS, RERUNS_EACH = 10, 20, 2
SECONDS_BETWEEN_CLICKS, SECONDS_BETWEEN_DECISIONS = 2, 5  # on average
_TITLES = {name: title for group in NAVIGATION.values() for name, title, _ in group}

Times = Mapping[str, Sequence[float]]  # by page


def page_figures(workspace: Workspace, by: Signer, bids: Sequence[str]) -> Iterator[Figure]:
    """Each of the ten has one of `bids` open, as far as they go round."""
    with serving(workspace.folder) as server, ExitStack() as visits:
        people = [visits.enter_context(server.visitor(by.name, bid)) for bid, _ in zip(cycle(bids), range(PEOPLE))]
        first = {page: people[0].ask(page) for page in _TITLES}
        slowest = max(first, key=first.__getitem__)
        yield _figure(f"Open {_TITLES[slowest]}, the slowest, on a new server", first[slowest])
        for page, title in _TITLES.items():
            yield _figure(f"Rerun {title}", _nearly_slowest([people[0].ask(page) for _ in range(RERUNS)]))
        yield from _summary("ten people at once, with no pause", _together(people, _rerunning))

        done = threading.Event()
        with ThreadPoolExecutor(1) as colleague:
            signing = colleague.submit(_keep_signing, workspace, by, [person.bid for person in people], done)
            try:
                times = _together(people, _browsing)
            finally:
                done.set()
            signing.result()
        for figure in _summary("ten people browsing, while their bids change", times):
            yield figure.model_copy(update={"megabytes": server.megabytes})


def _together(people: Sequence[Visitor], habit: Callable[[Visitor, random.Random], Times]) -> Times:
    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(lambda person: [person.ask(page) for page in _TITLES], people))
        each = list(pool.map(habit, people, map(random.Random, range(len(people)))))
    times: dict[str, list[float]] = defaultdict(list)
    for page, seconds in (pair for theirs in each for pair in theirs.items()):
        times[page] += seconds
    return times


def _rerunning(person: Visitor, chance: random.Random) -> Times:
    return {page: [person.ask(page) for _ in range(RERUNS_EACH)] for page in chance.sample([*_TITLES], len(_TITLES))}


def _browsing(person: Visitor, chance: random.Random) -> Times:
    times = {}
    for page in chance.sample([*_TITLES], len(_TITLES)):
        time.sleep(chance.uniform(0, 2 * SECONDS_BETWEEN_CLICKS))
        times[page] = [person.ask(page)]
    return times


def _keep_signing(workspace: Workspace, by: Signer, bids: Sequence[str], done: threading.Event) -> None:
    for name in cycle(bids):
        if done.wait(SECONDS_BETWEEN_DECISIONS):
            return
        rows = workspace.bid(name).rows
        if waiting := rows.waiting_for(by.name):
            rows.accept(waiting[0].id, by=by)


def _summary(who: str, times: Times) -> Iterator[Figure]:
    yield _figure(f"Any page, for {who}", _nearly_slowest([one for of_page in times.values() for one in of_page]))
    slowest = max(times, key=lambda page: _nearly_slowest(times[page]))
    yield _figure(f"  {_TITLES[slowest]}, the slowest of them", _nearly_slowest(times[slowest]))


def _nearly_slowest(seconds: Sequence[float]) -> float:
    """The 95th percentile."""
    return quantiles(seconds, n=20, method="inclusive")[-1]


def _figure(job: str, seconds: float) -> Figure:
    return Figure(job=job, through="page", seconds=round(seconds, 2))
