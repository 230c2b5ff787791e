"""Drawing the comments on a row or a record, with a way to comment, ask its owner and assign a row."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.api.discussion import Discussion
from workbench.decisions.comments import Comment
from workbench.decisions.entries import LEADERS
from workbench.response.rows.standing import RegisterRow
from workbench.web.look import day, plain
from workbench.web.visit import as_shown, attempt, current_visit


def show_discussion(bid: Bid, row: RegisterRow) -> None:
    """Draw it once a page for any one row."""
    key, frozen = f"discussion {bid.name} {row.id}", bid.timetable().submitted_at is not None
    if not frozen:
        _assign(bid, row, key)
    show_thread(bid.discussion, row.id, key=key, frozen=frozen)


def show_record_discussion(record_id: str) -> None:
    show_thread(current_visit().workspace.discussion, record_id, key=f"discussion of record {record_id}")


def show_thread(discussion: Discussion, about: str, *, key: str, frozen: bool = False) -> None:
    visit, thread = current_visit(), discussion.thread(about)
    me = visit.person.name
    for comment in thread:
        show_comment(comment)
    if frozen:
        if not thread:
            st.caption("Nobody commented on this.")
        return
    replying = any(comment.open and me in comment.asked for comment in thread)
    owners = discussion.owners(about, besides=me)
    # The key moves on with each of one's own comments, which empties the box and keeps it through a refusal.
    with st.form(f"{key} {sum(comment.author == me for comment in thread)}", border=False):
        label = "Your reply" if replying else "A comment or a question"
        text = st.text_area(label, height=68, placeholder=label, label_visibility="collapsed")
        with st.container(horizontal=True):
            said = st.form_submit_button(
                "Reply" if replying else "Comment", type="primary" if replying else "secondary"
            )
            asked = bool(owners) and st.form_submit_button(plain(f"Ask {' or '.join(owners)}"))
    if said:
        attempt(lambda: discussion.comment(about, text, by=visit.signer), "Replied." if replying else "Comment added.")
    if asked:
        attempt(lambda: discussion.ask(about, text, by=visit.signer), f"Your question waits for {' or '.join(owners)}.")


def show_comment(comment: Comment) -> None:
    asked = f" asked {' or '.join(comment.asked)}" if comment.asked else ""
    waiting = " :orange-badge[No reply yet]" if comment.open else ""
    with st.container(gap=None):
        st.caption(f"**{plain(comment.author)}**{plain(asked)}, {day(comment.written_at)}{waiting}")
        st.text(comment.text)


def _assign(bid: Bid, row: RegisterRow, key: str) -> None:
    visit = current_visit()
    seen = {row.id: as_shown(f"{key} assignee", row.assignee or "")}
    people = ["", *(person.name for person in visit.workspace.people.roster().people.values() if not person.left)]
    hint = "The person assigned can accept the row's commitment or answer, and cannot accept its risk."
    with st.form(f"{key} assign", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        to = st.selectbox(
            "Assigned to",
            people,
            index=people.index(row.assignee or ""),
            format_func=lambda name: name or f"Nobody: any {row.owner_role.label}",
            help=hint,
        )
        needs_reason = row.assignee == visit.person.name and visit.person.holds(*LEADERS)
        note = st.text_input("Why you hand it on") if needs_reason else ""
        assigned = st.form_submit_button("Assign")
    if assigned:
        done = f"{row.id} is assigned to {to or 'nobody'}."
        attempt(lambda: bid.discussion.assign(row.id, to or None, by=visit.signer, note=note, seen=seen), done)
