"""Taking files from a person, and sending them to be read in the background."""

from collections.abc import Callable, Sequence
from typing import Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from workbench.api.bid import Bid
from workbench.api.upload_folder import Upload
from workbench.documents.files import File
from workbench.web.visit import attempt, current_visit, fresh_key

FORMATS = "PDF, Word, workbooks, CSV, Markdown, text, a saved web page, or a zip of them."
AWAITED = "awaited upload"


def drop_zone(
    label: str, *, help: str | None = None, width: int | Literal["stretch"] = "stretch"
) -> Sequence[UploadedFile]:
    """It takes files, zips and, when they are dropped on it, folders."""
    return st.file_uploader(label, accept_multiple_files=True, help=help, width=width)


def uploaded(uploads: Sequence[UploadedFile]) -> list[File]:
    """By name, as a folder is read: a browser sends a dropped folder's files in any order."""
    in_order = sorted(uploads, key=lambda upload: upload.name)
    return [File(name=upload.name, data=upload.getvalue(), named=True) for upload in in_order]


def send(start: Callable[[], Upload], *, renewing: str) -> None:
    """The top of the page then shows how far it is."""
    attempt(lambda: st.session_state.update({AWAITED: start().id}), "", renewing=renewing)


def say_that_models_wait() -> None:
    if current_visit().workspace.models.settings().engines:
        st.caption("The rules read them, and nothing is sent. Run the models from Agents, which shows the cost first.")


def say_which_addenda_are_missing(bid: Bid) -> None:
    for missing in bid.pack.missing_addenda():
        st.warning(f"Addendum {missing} is missing. Ask the buyer for it.")


def add_files(bid: Bid, label: str) -> None:
    if bid.timetable().submitted_at:
        return
    visit, key = current_visit(), f"add files to {bid.name}"
    with (
        st.popover(label, icon=":material/upload:", key=fresh_key(key)),
        st.form(f"{fresh_key(key)} form", border=False),
    ):
        files = drop_zone("The buyer's files", help=FORMATS, width=420)
        say_that_models_wait()
        if st.form_submit_button("Read them", type="primary"):
            send(lambda: visit.workspace.uploads.add_files(bid.name, uploaded(files), by=visit.signer), renewing=key)
