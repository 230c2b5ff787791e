"""The rows that are ticked on Coverage, and accepting, rejecting, assigning, editing or dismissing them together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st

from workbench.api.bid import Bid
from workbench.decisions.entries import Role
from workbench.phrases import counted, in_words
from workbench.response.rows.acceptance import can_be_rejected
from workbench.response.rows.standing import RegisterRow
from workbench.tender.rows import Kind, Strength
from workbench.web.look import plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key, renew_key

TICKED = "ticked rows"
TABLE = "table"  # its key is renewed to make it draw other ticks
_UNCHANGED = "As they are"
_PROOF = {True: "Evidence from the library", False: "Only its owner's word"}


def ticks(bid: Bid) -> set[str]:
    """By id, since positions move when someone else decides a row."""
    return set(st.session_state.get(TICKED, {}).get(bid.name, ()))


def keep_ticks(bid: Bid, ids: Iterable[str]) -> None:
    st.session_state.setdefault(TICKED, {})[bid.name] = set(ids)


def tick(bid: Bid, rows: Sequence[RegisterRow]) -> None:
    """These and no others."""
    keep_ticks(bid, (row.id for row in rows))
    renew_key(TABLE)


def decide_together(bid: Bid, rows: Sequence[RegisterRow], open_row: Callable[[str], None]) -> None:
    signer = current_visit().signer
    seen = {row.id: as_shown(f"ticked {bid.name} {row.id}", row.proposal) for row in rows}
    # Overturning someone's no takes a look at the row itself.
    obstacles = bid.rows.obstacles(rows, by=signer) | {row.id: "someone said no" for row in rows if row.refusal}
    to_accept = [row.id for row in rows if row.id not in obstacles]
    to_reject = [row.id for row in rows if can_be_rejected(row)]

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{counted(len(rows), 'row')} ticked**", width="content")
        if len(rows) == 1:
            st.button("Open", on_click=open_row, args=(rows[0].id,), shortcut="O")
        accepted = st.button(
            f"Accept {len(to_accept):,}", key=f"accept in {bid.name}", type="primary", disabled=not to_accept
        )
        rejected = st.button(f"Reject {len(to_reject):,}", key=f"reject in {bid.name}", disabled=not to_reject)
        note = st.text_input("Reason", placeholder="Reason: needed to reject", label_visibility="collapsed")
        with st.popover("Assign"):
            _assign(bid, rows, note)
        with st.popover("Edit"):
            _edit(bid, rows)
        st.button("Untick", type="tertiary", on_click=tick, args=(bid, ()))
    if obstacles:
        reasons = "; ".join(f"{why} ({count:,})" for why, count in Counter(obstacles.values()).most_common())
        st.caption(plain(f"Left out of accepting: {reasons}."))
    if accepted:
        accept = partial(bid.rows.accept, to_accept, by=signer, note=note, seen=seen)
        _sign(bid, accept, f"Accepted {counted(len(to_accept), 'row')}.")
    if rejected:
        reject = partial(bid.rows.reject, to_reject, by=signer, note=note, seen=seen)
        _sign(bid, reject, f"Rejected {counted(len(to_reject), 'row')}.")


def _assign(bid: Bid, rows: Sequence[RegisterRow], note: str) -> None:
    visit = current_visit()
    seen = {row.id: as_shown(f"ticked {bid.name} {row.id} assignee", row.assignee or "") for row in rows}
    people = visit.workspace.people.roster().holders(*Role)
    for name in [*people, None] if any(seen.values()) else people:
        if st.button(plain(name or "Nobody: back to their role"), key=f"assign in {bid.name} {name}", type="tertiary"):
            assign = partial(bid.discussion.assign, list(seen), name, by=visit.signer, note=note, seen=seen)
            _sign(bid, assign, f"Assigned {counted(len(rows), 'row')} to {name or 'nobody'}.")


def _edit(bid: Bid, rows: Sequence[RegisterRow]) -> None:
    by, ids, these = current_visit().signer, [row.id for row in rows], counted(len(rows), "row")
    with st.form(f"edit {fresh_key(TABLE)}", border=False, width=340):
        kind = st.selectbox("Set the kind", list(Kind), None, in_words, placeholder=_UNCHANGED)
        strength = st.selectbox("Set the strength", list(Strength), None, in_words, placeholder=_UNCHANGED)
        proof = st.selectbox("Set what each needs", list(_PROOF), None, _PROOF.__getitem__, placeholder=_UNCHANGED)
        note = st.text_input("Why", placeholder="Optional, but for a knock-out")
        if knockouts := sum(row.kind is Kind.KNOCKOUT for row in rows):
            st.caption(f"They include {counted(knockouts, 'knock-out')}, so this takes a manager or the bid lead.")
        with st.container(horizontal=True):
            changed = st.form_submit_button(f"Change {these}", type="primary")
            dismissed = st.form_submit_button(f"Dismiss {these}", help="For text that asks nothing of the firm.")
    if changed:
        change = partial(bid.corrections.reclassify, ids, kind=kind, strength=strength, needs_proof=proof)
        _sign(bid, partial(change, by=by, note=note), f"Changed {these}.")
    if dismissed:
        dismiss = partial(bid.corrections.dismiss, ids, by=by, note=note)
        _sign(bid, dismiss, f"Dismissed {these}. The Pack page can restore them.")


def _sign(bid: Bid, decide: Callable[[], object], done: str) -> None:
    def action() -> None:
        decide()
        tick(bid, ())

    attempt(action, done)
