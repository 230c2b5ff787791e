"""Files that a person uploads, and adding them to a bid."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from workbench.api.bid import Bid
from workbench.documents.files import File
from workbench.errors import BadInput
from workbench.web.visit import attempt, current_visit, fresh_key
from workbench.web.working import working

FORMATS = "PDF, Word, workbooks, CSV, Markdown, text, a saved web page, or a zip of them."
IMPORTED = "last import"


def uploaded(uploads: Sequence[UploadedFile]) -> list[File]:
    return [File(name=upload.name, data=upload.getvalue(), named=True) for upload in uploads]


def show_last_import(*, only_if_incomplete: bool = False) -> None:
    """What this person's last upload of evidence came to, until they dismiss it."""
    imported = st.session_state.get(IMPORTED)
    if not imported or (only_if_incomplete and not imported.unread):
        return
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Evidence imported:** {imported.summary}", width="stretch")
            st.button("Dismiss", type="tertiary", on_click=st.session_state.pop, args=(IMPORTED, None))
        for line in (*(f"Not read: {problem}" for problem in imported.unread), *imported.notes):
            st.text(line)


def say_that_models_wait() -> None:
    if current_visit().workspace.models.settings().engines:
        st.caption("The rules read them, and nothing is sent. Run the models from Agents, which shows the cost first.")


def add_files(bid: Bid, label: str) -> None:
    dates = bid.timetable()
    if dates.submitted_at:
        return
    key = f"add files to {bid.name}"
    with (
        st.popover(label, icon=":material/upload:", key=fresh_key(key)),
        st.form(f"{fresh_key(key)} form", border=False),
    ):
        uploads = st.file_uploader("The buyer's files", accept_multiple_files=True, help=FORMATS, width=420)
        say_that_models_wait()
        if st.form_submit_button("Read them", type="primary"):
            attempt(lambda: _read(bid, uploaded(uploads)), "The files are in the pack.", renewing=key)


def _read(bid: Bid, files: Sequence[File]) -> None:
    if not files:
        raise BadInput("Upload a file first.")
    with working("Adding the files"):
        ran = current_visit().workspace.run(files, bid=bid.name, as_of=bid.timetable().pinned_to, rules_only=True)
    if not ran.read and not ran.unread:
        raise BadInput("The pack has these files already, so nothing changed.")
