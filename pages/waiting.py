"""Waiting for me: what one person can decide now, one item a screen or several at once."""

from collections.abc import Sequence

import streamlit as st

from workbench.api.waiting import Job, Task
from workbench.decisions.narration import narrated
from workbench.phrases import countdown
from workbench.web.batches import show_records_batch, show_rows_batch
from workbench.web.links import choose_in_url
from workbench.web.look import paged, plain, turning
from workbench.web.tasks import BATCHED, LABELS, SEVERAL, show_task, tally
from workbench.web.visit import BID, current_visit, page
from workbench.web.working import working

SHOWN = "waiting shown"  # the task on the screen, its place in the list, and how long the log was
WAYS = {"one": "One at a time", SEVERAL: "Several at once"}
visit = current_visit()


def identity(task: Task) -> tuple[str | None, ...]:
    return task.job, None if task.job is Job.RECORD else task.bid, task.name


def remember(tasks: Sequence[Task], place: int) -> None:
    st.session_state[SHOWN] = tasks[place], place, visit.workspace.people.chain().length


def find_place(tasks: Sequence[Task]) -> int:
    """The task that was on the screen or, once it has gone, the one that took its place."""
    if SHOWN not in st.session_state:
        return 0
    shown, place, decisions = st.session_state.pop(SHOWN)
    places = {identity(task): number for number, task in enumerate(tasks)}
    if identity(shown) in places:
        return places[identity(shown)]
    since = visit.workspace.people.decisions(after=decisions)
    if shown.job is not Job.QUESTION and all(entry.person != visit.person.name for entry in since):
        what = [f"{entry.person}: {narrated(entry)}." for entry in since[-3:]] or ["It has changed."]
        st.warning(
            plain("\n".join([f"“{shown.title}” no longer waits for you, and you signed nothing for it.", *what]))
        )
    return place if place < len(tasks) else 0


def one_at_a_time(tasks: Sequence[Task], place: int) -> None:
    remember(tasks, place)
    with turning():
        before, after = (place - 1) % len(tasks), (place + 1) % len(tasks)
        st.button("Back", shortcut="Left", on_click=remember, args=(tasks, before), disabled=len(tasks) == 1)
        st.button("Skip", shortcut="Right", on_click=remember, args=(tasks, after), disabled=len(tasks) == 1)
        key = f"go to {identity(tasks[place])} {place} {len(tasks)}"
        st.selectbox(
            "Go to",
            range(len(tasks)),
            index=place,
            format_func=lambda n: f"{n + 1} of {len(tasks)} · {LABELS[tasks[n].job]} · {tasks[n].title}",
            label_visibility="collapsed",
            key=key,
            on_change=lambda: remember(tasks, st.session_state[key]),
        )
    show_task(tasks[place])


def several_at_once(tasks: Sequence[Task]) -> None:
    batches: dict[tuple[Job, str | None], list[str]] = {}
    for task in sorted(tasks, key=lambda task: task.bid != st.session_state.get(BID)):  # the sidebar's bid first
        if task.job in BATCHED:
            batches.setdefault((task.job, None if task.job is Job.RECORD else task.bid), []).extend(task.subjects)
    names = {f"{BATCHED[job]}{f' in {bid}' if bid else ''}": (job, bid) for job, bid in batches}
    chosen = st.selectbox("What to decide", list(names), label_visibility="collapsed")
    job, name = names[chosen]
    if name is None:
        records = {record.id: record for record in visit.workspace.evidence.records()}
        due = [(records[task.name], task.deadline) for task in tasks if task.job is Job.RECORD]
        show_records_batch(due, key="batch of records")
    else:
        bid = visit.workspace.bid(name)
        rows = {row.id: row for row in bid.rows.all()}
        show_rows_batch(bid, [rows[row] for row in batches[job, name]], key=f"batch of {chosen}")


def other_bids(chosen: str) -> None:
    """By their last checks, the next to close first."""
    overview = visit.workspace.portfolio.overview()
    theirs = {bid for load in overview.loads if load.person == visit.person.name for bid in load.bids} - {chosen}
    if not theirs:
        return
    with st.expander(f"Other bids with work for you · {len(theirs):,}", type="compact"):
        links = st.container(gap=None)
        for one in paged([one for one in overview.bids if one.bid in theirs], 8, key="other bids"):
            label = f":primary[{plain(one.bid)}] {countdown(one.days_left)}"
            links.page_link(page("waiting"), label=label, query_params={BID: one.bid})


only = visit.bid(page_title="Waiting for me").name if visit.at_hand else None
with working("Finding what waits for you"):
    waiting = visit.workspace.waiting_for(visit.person.name, bid=only)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Waiting for me", width="content")
    st.caption((f"In “{plain(only)}”: " if only and waiting else "") + tally(waiting), width="stretch")
    in_batches = any(task.job in BATCHED for task in waiting)
    several = in_batches and choose_in_url("how", WAYS, st.segmented_control, "", required=True) == SEVERAL

if only:
    other_bids(only)
current = find_place(waiting)
if not waiting:
    st.success(f"Nothing {'in this bid ' if only else ''}is waiting for you.", icon=":material/done_all:")
    st.caption("Records to approve, links, commitments, questions and parts to sign appear here when they fall to you.")
    st.page_link(page("readiness"), label=":primary[See what comes next]")
elif several:
    several_at_once(waiting)
else:
    one_at_a_time(waiting, current)
