"""Drawing one thing that waits for a person, with all that they need to decide it."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from workbench import clock
from workbench.api.bid import Bid
from workbench.api.waiting import Job, Task
from workbench.checks.stages import goes_to
from workbench.phrases import counted, shorten
from workbench.web.batches import show_rows_batch
from workbench.web.discussion import show_record_discussion, show_thread
from workbench.web.dispute_panel import show_waiting
from workbench.web.fact_decisions import show_assumption, show_request
from workbench.web.finding_list import show_findings
from workbench.web.links import page_link, record_link, row_link
from workbench.web.look import KNOCKOUT, closing, day, plain
from workbench.web.record_panel import show_record
from workbench.web.risk_panel import show_risk
from workbench.web.row_panel import show_row
from workbench.web.source import show_source
from workbench.web.visit import current_visit, page

LABELS = {
    Job.QUESTION: "Question",
    Job.CHANGES: "Addendum",
    Job.FACT_REQUEST: "Change to a fact",
    Job.ASSUMPTION: "Assumption",
    Job.CLAUSE: "Contract term",
    Job.DISPUTE: "Meeting",
    Job.RECORD: "Record",
    Job.LINK: "Link",
    Job.ANSWER: "Answer",
    Job.SECTION: "Section",
    Job.COMMITMENTS: "Commitments",
    Job.BLOCKERS: "Blockers",
    Job.REVIEW: "Review",
    Job.SIGNATURE: "Signature",
}
BATCHED = {Job.RECORD: "Records", Job.LINK: "Links to evidence", Job.COMMITMENTS: "Commitments"}
SEVERAL = "several"  # in the address of the page, for deciding those in batches
_ASKS = {
    Job.QUESTION: "Someone is waiting for your reply.",
    Job.CHANGES: "Do the buyer's changes read as the addendum does?",
    Job.FACT_REQUEST: "Should this fact change?",
    Job.ASSUMPTION: "Does this assumption hold?",
    Job.RECORD: "Is this record true and current? If you are not sure, ask its owner under Comments.",
    Job.CLAUSE: "Can the firm sign a contract with this term?",
    Job.DISPUTE: "The meeting has left this for you.",
    Job.LINK: "Does this evidence prove what the buyer asks?",
    Job.ANSWER: "Can the firm say this to the buyer?",
    Job.SECTION: "Can the firm say this to the buyer?",
    Job.COMMITMENTS: "Can the firm promise these to the buyer?",
    Job.BLOCKERS: "These block the bid, and are yours to put right.",
    Job.REVIEW: "Your scores and comments are wanted.",
    Job.SIGNATURE: "Your signature is needed.",
}


def show_task(task: Task) -> None:
    workspace = current_visit().workspace
    with st.container(gap=None):
        st.markdown(f"##### {_ASKS[task.job]}")
        st.caption(_why_now(task))
    if task.job is Job.RECORD:
        expiry = workspace.evidence.record(task.subjects[0]).expires_on
        if expiry and task.deadline and expiry < task.deadline:
            st.warning(
                f"It is valid only until {day(expiry)}, and the bid closes later. It needs renewing, under Renew."
            )
        show_record(task.subjects[0], key="waiting")
    elif task.job is Job.FACT_REQUEST:
        show_request(workspace.facts.get_request(task.name), key="waiting")
    elif task.job is Job.ASSUMPTION:
        show_assumption(workspace.facts.get(task.name, bid=task.bid), key="waiting")
    elif task.bid is None:
        record = workspace.evidence.card(task.subjects[0])
        record_link(record.id, f"About the record “{record.title}”")
        show_record_discussion(record.id)
    else:
        _on_bid(workspace.bid(task.bid), task)


def tally(tasks: Sequence[Task]) -> str:
    nouns = {
        Job.BLOCKERS: "blocked bid",
        Job.CLAUSE: "contract term",
        Job.COMMITMENTS: "section",
        Job.SECTION: "written section",
        Job.CHANGES: "bid",
        Job.FACT_REQUEST: "fact request",
    }
    endings = {Job.COMMITMENTS: " of commitments", Job.CHANGES: " with addenda"}
    return " · ".join(
        counted(number, nouns.get(job, job)) + endings.get(job, "")
        for job, number in Counter(task.job for task in tasks).items()
    )


def _why_now(task: Task) -> str:
    if task.bid is None:
        return "No open bid needs it yet." if task.job is Job.RECORD else ""
    closes = f", which {closing(task.deadline, clock.today())}" if task.deadline else ""
    rests = f" It holds up {counted(task.unblocks, 'row')}." if task.unblocks else ""
    return f"For the bid **{plain(task.bid)}**{closes}.{rests}{KNOCKOUT * task.knockout}"


def _on_bid(bid: Bid, task: Task) -> None:
    if task.job is Job.COMMITMENTS:
        _commitments(bid, task)
    elif task.job is Job.SECTION:
        st.subheader(plain(task.title), anchor=False)
        st.container(border=True).text(bid.sections.words(task.subjects[0]))
        page_link(bid, "editor", "Accept it or send it back, beside its brief", section=task.subjects[0])
    elif task.job is Job.CLAUSE:
        show_risk(bid, bid.risks.get(task.subjects[0]), key="waiting")
    elif task.job is Job.DISPUTE:
        show_waiting(bid, task.subjects[0])
    elif task.job is Job.BLOCKERS:
        _blockers(bid)
    elif task.job is Job.REVIEW:
        page_link(bid, "gate", f"Open {task.title.lower()}", review=task.subjects[0])
    elif task.job is Job.QUESTION:
        _question(bid, task)
    elif task.job in (Job.LINK, Job.ANSWER):
        show_row(bid, bid.rows.get(task.subjects[0]), key="waiting")
    else:
        name, label = ("addenda", "Go through the changes") if task.job is Job.CHANGES else ("sign_off", task.title)
        st.container(border=True, width="content").page_link(
            page(name), label=f":primary[**{label}**]", icon=":material/arrow_forward:", query_params={"bid": bid.name}
        )


def _blockers(bid: Bid) -> None:
    visit = current_visit()
    roster = visit.workspace.people.roster()
    if theirs := [finding for finding in bid.check().blockers if goes_to(finding, visit.person, roster)]:
        show_findings(bid, theirs, key=f"sent back {bid.name}", expanded=True)
    else:
        st.success("They have been cleared since the last check.")


def _question(bid: Bid, task: Task) -> None:
    row = bid.rows.get(task.subjects[0])
    asked, source = st.columns(2, gap="medium")
    with asked:
        st.container(border=True).text(row.wording)
        show_thread(bid.discussion, row.id, key=f"question {bid.name} {row.id}")
        row_link(bid, row.id, f"Open {row.name}")
    with source:
        show_source(row.file, row.file_hash, row.place)


def _commitments(bid: Bid, task: Task) -> None:
    key = f"commitments {bid.name} {task.name}"
    rows = {row.id: row for row in bid.rows.all() if row.id in task.subjects}
    one = st.selectbox(
        "Open one row",
        list(rows),
        index=None,
        format_func=lambda row: f"{rows[row].name} {shorten(rows[row].text, 140)}",
        placeholder="Open one row, to say no, reword it or ask about it",
        label_visibility="collapsed",
        key=f"{key} row",
    )
    if one in rows:
        show_row(bid, rows[one], key="waiting")
        return
    listed, source = st.columns([3, 2], gap="medium")
    with listed:
        show_rows_batch(bid, list(rows.values()), key=key)
    with source:
        first = next(iter(rows.values()))
        show_source(first.file, first.file_hash, first.place)
