"""Writing a row's answer, without losing typed words or overwriting someone else's unawares."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.response.rows.standing import RegisterRow, Status
from workbench.tender.rows import Kind
from workbench.web.links import page_link
from workbench.web.look import fill, plain
from workbench.web.row_evidence import choose_record
from workbench.web.unsaved import Unsaved, my_unsaved
from workbench.web.visit import as_shown, attempt, current_visit


def unsaved_answer(bid: Bid, row: RegisterRow) -> Unsaved | None:
    unsaved = my_unsaved().get((bid.name, row.version))
    return unsaved if unsaved and unsaved.text.strip() != (row.answer or "") else None


def edit_answer(bid: Bid, row: RegisterRow, *, key: str) -> None:
    if row.text_of:
        page_link(bid, "editor", "This is its section's text. Open it in the editor", section=bid.sections.key(row.id))
        return
    if row.kind is Kind.QUESTION:
        page_link(bid, "editor", "Write its section in the editor, beside the brief", section=bid.sections.key(row.id))
    mine, wording, current = my_unsaved(), (bid.name, row.version), row.answer_version or ""
    unsaved = unsaved_answer(bid, row)
    text, started_from = unsaved or Unsaved(row.answer or "", current)
    box = f"{key} answer"
    fill(box, text)
    on_screen = as_shown(box, current)

    def keep() -> None:
        mine[wording] = Unsaved(st.session_state[box], started_from)

    def cite(kind: str) -> None:
        mark = f"[{kind}:{st.session_state[f'{key} {kind} mark']}]"
        mine[wording] = Unsaved(f"{st.session_state[box].rstrip()} {mark}".lstrip(), started_from)
        st.session_state[f"{key} {kind} mark"] = None

    def forget() -> None:
        mine.pop(wording, None)

    def save() -> None:
        bid.rows.answer(row.id, text, by=current_visit().signer, seen=on_screen if overtaken else started_from)
        forget()

    overtaken = started_from != current
    opened = bool(row.answer or unsaved) or row.status is Status.GAP
    with st.expander("Edit the answer" if row.answer else "Write an answer", expanded=opened):
        st.text_area("Answer", key=box, height=160, on_change=keep, label_visibility="collapsed")
        st.caption("A claim needs a citation after it. A fact stands for its current value.")
        evidence, fact = st.columns(2)
        with evidence:
            choose_record("Cite a record", key=f"{key} evidence mark", on_change=lambda: cite("evidence"))
        facts = {f.key: f"{f.label}: {f.value}" for f in current_visit().workspace.facts.current(bid=bid.name)}
        fact.selectbox(
            "Put in a fact",
            list(facts),
            index=None,
            format_func=facts.__getitem__,
            placeholder="Type to search" if facts else "No facts yet",
            key=f"{key} fact mark",
            on_change=lambda: cite("fact"),
        )
        if overtaken:
            who = row.author or "Someone"
            st.warning(plain(f"{who} changed this answer while you were writing, so yours is not saved. It now reads:"))
            st.text(row.answer or "Nothing: it was removed.")
        with st.container(horizontal=True, vertical_alignment="center"):
            # Each label has its own key, so a click on Save cannot count as a click on Replace.
            label = "Replace it with mine" if overtaken else "Save the answer"
            saved = st.button(label, key=f"{key} {label}")
            if unsaved:
                st.button("Discard mine", key=f"{key} discard", type="tertiary", on_click=forget)
                st.badge("Not saved yet", color="orange")
        if saved:
            attempt(save, f"The answer to {row.id} is {'saved' if text.strip() else 'removed'}.")
