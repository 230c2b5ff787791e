"""Pack: each of the buyer's files, what was read from it, and a check for anything missed."""

import streamlit as st

from workbench.phrases import counted, in_words
from workbench.tender.listing import FileState, ListedFile
from workbench.tender.pack import FileRole
from workbench.tender.register import PackRow, RowState
from workbench.tender.roles import HIGHEST_ADDENDUM
from workbench.tender.rows import Kind
from workbench.web.file_view import show_file
from workbench.web.look import paged, plain
from workbench.web.uploads import add_files, say_which_addenda_are_missing
from workbench.web.visit import attempt, current_visit, fresh_key

VIEW, FILE = "pack view", "pack file"
FILES, MISSES, SET_ASIDE = "Files", "Check for misses", "Rows set aside"
BADGES = {
    FileState.IN_FORCE: "",
    FileState.REPLACED: ":gray-badge[Replaced by a later issue]",
    FileState.PROPOSED: ":orange-badge[Not in force until a change is accepted]",
    FileState.TURNED_DOWN: ":gray-badge[Turned down]",
    FileState.UNREAD: ":red-badge[Not read]",
}
WHY_SET_ASIDE = {
    RowState.DISMISSED: "Dismissed",
    RowState.WITHDRAWN: "Withdrawn by the buyer",
    RowState.REGROUPED: "Split or merged",
}

visit = current_visit()
bid = visit.bid(page_title="Pack")
files = bid.pack.files()
frozen = bool(bid.timetable().submitted_at)


@st.dialog("Correct the role")
def correct_role(file: ListedFile) -> None:
    st.text(file.name)
    roles = list(FileRole)
    role = st.selectbox("Role", roles, roles.index(file.role or FileRole.TENDER), format_func=in_words)
    number = None
    if role is FileRole.ADDENDUM:
        number = st.number_input("Its number, if it has one", 1, HIGHEST_ADDENDUM, file.addendum_number)
    note = st.text_input("Reason")
    if st.button("Sign the correction", type="primary"):
        attempt(
            lambda: bid.pack.set_role(file.name, role, by=visit.signer, number=number, note=note),
            "The role is corrected.",
        )


def list_file(file: ListedFile) -> None:
    with st.container(border=True, gap="xsmall"):
        if file.unread:
            st.markdown(f"**{plain(file.name)}** {BADGES[file.state]}  \n{plain(file.unread)}")
            return
        facts = [in_words(file.part), counted(file.pages, "page") if file.pages else "", counted(file.rows, "row")]
        facts += [f"{counted(file.changes, 'change')}, {file.waiting} waiting"] if file.changes else []
        with st.container(horizontal=True, vertical_alignment="center"):
            summary = " · ".join(filter(None, facts))
            st.markdown(f"**{plain(file.name)}** {BADGES[file.state]}  \n{summary}", width="stretch")
            opening = {VIEW: MISSES, FILE: file.name}
            st.button("Open", key=f"open {file.received}", on_click=lambda: st.session_state.update(opening))
            if not frozen and st.button("Correct the role", key=f"role {bid.name} {file.received}"):
                correct_role(file)
        if file.notes:
            st.caption(plain("\n".join(file.notes)))


def check_for_misses() -> None:
    read = {file.name: file for file in files if not file.unread}
    if not read:
        st.info("No file could be read.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.selectbox("File", list(read), key=FILE, label_visibility="collapsed", width=420)
        if not frozen:
            type_row(name)
    show_file(bid, read[name])


def type_row(name: str) -> None:
    key = f"type a row of {bid.name}"
    with (
        st.popover("Type a row", icon=":material/add:", key=fresh_key(key)),
        st.form(f"{fresh_key(key)} form", border=False),
    ):
        text = st.text_area("The buyer's words, from a picture or a briefing", width=420)
        kind = st.selectbox("Kind", list(Kind), list(Kind).index(Kind.DUTY), format_func=in_words)
        proof = st.checkbox("Needs proof from the library")
        if st.form_submit_button("Add the row", type="primary"):
            attempt(
                lambda: bid.corrections.add(text, by=visit.signer, file=name, kind=kind, needs_proof=proof),
                "The row is in the register.",
                renewing=key,
            )


def list_set_aside() -> None:
    rows = bid.corrections.set_aside()
    if not rows:
        st.info(
            "No row is set aside. Rows that people dismiss, split or merge, or that the buyer withdraws, show here."
        )
        return
    note = st.text_input("Reason for restoring", help="A row that the buyer withdrew needs one.", width=520)
    for row in paged(rows, 15, key="set aside"):
        offer_to_restore(row, note)


def offer_to_restore(row: PackRow, note: str) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            where = plain(f"{row.file}, {row.location}")
            st.markdown(
                f"**{plain(row.name)}** :gray-badge[{WHY_SET_ASIDE[row.state]}] :gray[{where}]", width="stretch"
            )
            clicked = st.button("Restore", key=f"restore {bid.name} {row.id}", disabled=frozen)
        st.text(row.wording)
        if clicked:
            attempt(lambda: bid.corrections.restore(row.id, by=visit.signer, note=note), f"{row.id} is restored.")


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Pack")
    add_files(bid, "Add files")
st.session_state.setdefault(VIEW, FILES)
view = st.segmented_control("View", [FILES, MISSES, SET_ASIDE], key=VIEW, required=True, label_visibility="collapsed")

if view == MISSES:
    check_for_misses()
elif view == SET_ASIDE:
    list_set_aside()
else:
    say_which_addenda_are_missing(bid)
    for listed in paged(sorted(files, key=lambda file: not file.unread), 25, key="files"):
        list_file(listed)
