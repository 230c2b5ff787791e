"""One row of the register on one screen: what is asked, what answers it, and the decision."""

from collections.abc import Callable

import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import in_words
from workbench.response.drafter.voice import asks_to_be_told, commitment
from workbench.response.rows.acceptance import can_be_accepted, can_be_rejected
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.response.sections.marks import marked_sentences
from workbench.tender.rows import Kind
from workbench.web.answer_editor import edit_answer, unsaved_answer
from workbench.web.corrections import correct_row
from workbench.web.discussion import show_discussion
from workbench.web.finding_list import OPEN_ROW_CHECKS
from workbench.web.look import plain, status_badge
from workbench.web.row_evidence import Pick, offer_other_evidence, show_passages
from workbench.web.source import show_source
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working


def show_row(bid: Bid, row: RegisterRow, *, key: str = "row", then: Callable[[], None] | None = None) -> None:
    """`then` is called once a decision is signed, to move on. The panel takes the keys A, X and 1 to 4."""
    # The row is part of every widget's key, so that a late click or key never falls on the row that follows.
    key, written = f"{key} {bid.name} {row.id}", row.basis is Basis.ANSWER
    _requirement(row)
    link = None if bid.timetable().submitted_at else _decision(bid, row, key, then)

    asked, answered = st.columns(2, gap="medium")
    with answered:
        _response(bid, row)
        faults = st.container()
        if link and written:
            edit_answer(bid, row, key=key)
        show_passages(bid, row)
        if link and not written:
            offer_other_evidence(bid, row, link, key=key)
            edit_answer(bid, row, key=key)
    with asked:
        st.markdown("#### In the tender")
        show_source(row.file, row.file_hash, row.place)
        comments = len(bid.discussion.thread(row.id))
        with st.expander(f"Comments and assignment{f' · **{comments}**' if comments else ''}", expanded=comments > 0):
            show_discussion(bid, row)
        with st.expander("Correct the row"):
            correct_row(bid, row)
    if written:  # last, because it may wait for a new build
        with faults:
            _faults(bid, row)


def _requirement(row: RegisterRow) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{plain(row.name)}**", width="content")
            status_badge(row.status)
            st.badge(in_words(row.kind), color="red" if row.kind is Kind.KNOCKOUT else "gray")
            st.badge(in_words(row.strength), color="gray")
            st.caption(plain(row.section), width="content")
        if row.lead_in not in ("", row.section):
            st.caption(plain(row.lead_in))
        st.text(row.text)
    with st.container(gap=None):
        st.text(row.reason)
        st.caption(plain(f"Owner: {row.owner}. {f'Next: {row.next_action}' if row.next_action else ''}"))


def _decision(bid: Bid, row: RegisterRow, key: str, then: Callable[[], None] | None) -> Pick:
    """Draws Accept, Reject and the reason. Returns how to sign a picked passage with that same reason."""
    signer, seen = current_visit().signer, {row.id: as_shown(key, row.proposal)}
    obstacle = bid.rows.obstacles([row], by=signer).get(row.id)
    if unsaved_answer(bid, row):
        obstacle = "save or discard your answer first"
    with st.container(horizontal=True, vertical_alignment="center"):
        accepted = st.button("Accept", key=f"{key} accept", type="primary", shortcut="A", disabled=bool(obstacle))
        label = "Drop the claim" if row.accepted_by and row.basis is Basis.LINK else "Reject"
        rejected = st.button(label, key=f"{key} reject", shortcut="X", disabled=not can_be_rejected(row))
        hint = "Reason: needed to say no, or to link evidence that falls short"
        note = st.text_input("Reason", key=f"{key} reason", placeholder=hint, label_visibility="collapsed")
        if obstacle and can_be_accepted(row) and not row.accepted_by:
            st.caption(plain(f"{in_words(obstacle)}."), width="content")

    def sign(decide: Callable[..., object], done: str, **choice: str) -> None:
        def action() -> None:
            decide(row.id, by=signer, note=note, seen=seen, **choice)
            if then:
                then()

        attempt(action, f"{row.id} is {done}.")

    if accepted:
        sign(bid.rows.accept, "accepted")
    if rejected:
        sign(bid.rows.reject, "rejected")
    return lambda record, passage: sign(bid.rows.link, "linked to your choice", record=record, passage=passage)


def _response(bid: Bid, row: RegisterRow) -> None:
    if row.basis is Basis.ANSWER:
        st.markdown("#### The written answer")
        with st.container(border=True):
            st.text(_as_it_reads(bid, row.answer or ""))
            if row.author:
                st.caption(plain(f"Written by {row.author}"))
    elif row.basis is Basis.COMMITMENT and asks_to_be_told(row):
        st.markdown("#### The buyer asks for a description")
        st.caption("Accepting it puts nothing into the response. Write an answer here, or the section in the Editor.")
    elif row.basis is Basis.COMMITMENT and commitment(row) is None:
        st.markdown("#### A rule for the submission")
        st.caption("Accepting it says that the package will keep to it. Nothing goes into the response.")
    elif row.basis is Basis.COMMITMENT:
        st.markdown(f"#### What the response {'says' if row.accepted_by else 'will say, once accepted'}")
        st.container(border=True).text(commitment(row))


def _as_it_reads(bid: Bid, answer: str) -> str:
    facts = {fact.key: fact for fact in current_visit().workspace.facts.current(bid=bid.name)}
    text = ""
    for sentence in marked_sentences(answer):
        citations = "".join(f" [{record}]" for record in sentence.evidence)
        text += ("\n\n" if sentence.starts_paragraph else " ") + sentence.spelled_out(facts) + citations
    return text.strip()


def _faults(bid: Bid, row: RegisterRow) -> None:
    with working("Checking the answer"):
        blockers = bid.check().blockers
    for finding in blockers:
        if row.id in finding.rows and finding.check not in OPEN_ROW_CHECKS:
            st.error(plain(f"{finding.message} {finding.next_action}"))
