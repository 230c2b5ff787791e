"""The controls with which a person corrects one row of the register."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import in_words, shorten
from workbench.response.rows.standing import RegisterRow
from workbench.tender.rows import Kind, Strength
from workbench.web.visit import attempt, current_visit

NEIGHBOURS = 15


def correct_row(bid: Bid, row: RegisterRow) -> None:
    """Draws into the current container, such as a tab or an expander of the row's panel."""
    if bid.timetable().submitted_at:
        st.caption("The bid is submitted, so its register cannot be corrected.")
        return
    key = f"correct {bid.name} {row.id}"
    ways = {"Reclassify": _reclassify, "Split": _split, "Merge": _merge, "Dismiss": _dismiss}
    way = st.segmented_control(
        "Correction", list(ways), default="Reclassify", required=True, key=key, label_visibility="collapsed"
    )
    with st.form(f"{key} {way}", border=False):
        ways[way](bid, row, f"{key} {way}")


def _reason(row: RegisterRow, key: str) -> str:
    knockout = row.kind is Kind.KNOCKOUT
    label = "Reason (a knock-out takes one, from a manager or bid lead)" if knockout else "Reason (optional)"
    return st.text_input(label, key=f"{key} reason")


def _reclassify(bid: Bid, row: RegisterRow, key: str) -> None:
    key = f"{key} {row.kind} {row.strength} {row.needs_proof}"
    left, right = st.columns(2)
    kinds, strengths = list(Kind), list(Strength)
    kind = left.selectbox("Kind", kinds, kinds.index(row.kind), format_func=in_words, key=f"{key} kind")
    strength = right.selectbox(
        "Strength", strengths, strengths.index(row.strength), format_func=in_words, key=f"{key} strength"
    )
    proof = st.checkbox("Needs proof from the library", row.needs_proof, key=f"{key} proof")
    note, by = _reason(row, key), current_visit().signer
    if st.form_submit_button("Save the correction"):
        attempt(
            lambda: bid.corrections.reclassify(
                row.id, by=by, kind=kind, strength=strength, needs_proof=proof, note=note
            ),
            f"{row.id} is reclassified.",
        )


def _split(bid: Bid, row: RegisterRow, key: str) -> None:
    words = " ".join(row.text.split())
    text = st.text_area("Start a new line where each part begins", words, height="content", key=f"{key} parts")
    note, by = _reason(row, key), current_visit().signer
    if st.form_submit_button("Split the row"):
        if "".join(text.split()) != "".join(words.split()):
            st.error("A split keeps the buyer's words. Only add line breaks.")
            return
        parts = [line for line in text.splitlines() if line.strip()]
        # The whole rest of the row names each cut, so that a phrase that occurs twice cannot mislead.
        cuts = [words[_start_of_last(words, "".join("".join(parts[at:]).split())) :] for at in range(1, len(parts))]
        attempt(
            lambda: bid.corrections.split(row.id, cuts, by=by, note=note),
            f"{row.id} is split. Its parts are at the end of the register.",
        )


def _start_of_last(words: str, letters: str) -> int:
    return [at for at, letter in enumerate(words) if letter != " "][-len(letters)]


def _merge(bid: Bid, row: RegisterRow, key: str) -> None:
    others = [other for other in bid.rows.all() if other.file == row.file and other.version != row.version]
    nearest = sorted(others, key=lambda other: abs(other.place.block - row.place.block))[: 2 * NEIGHBOURS]
    labels = {other.id: f"{other.name}: {shorten(other.text, 90)}" for other in nearest}
    chosen = st.multiselect("Merge with", list(labels), format_func=labels.__getitem__, key=f"{key} others")
    note, by = _reason(row, key), current_visit().signer
    if st.form_submit_button("Merge the rows"):
        attempt(
            lambda: bid.corrections.merge([row.id, *chosen], by=by, note=note),
            "The merged row is at the end of the register.",
        )


def _dismiss(bid: Bid, row: RegisterRow, key: str) -> None:
    st.caption("For text that asks nothing of the firm. The Pack page lists dismissed rows and restores them.")
    note, by = _reason(row, key), current_visit().signer
    if st.form_submit_button("Dismiss the row"):
        attempt(lambda: bid.corrections.dismiss(row.id, by=by, note=note), f"{row.id} is dismissed.")
