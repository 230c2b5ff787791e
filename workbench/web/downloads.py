"""A button for each file of a bid's export."""

from pathlib import PurePosixPath

import streamlit as st

from workbench.api.bid import Bid
from workbench.web.look import plain

_FOR = {"submission": "For the buyer", "internal": "For the team"}


def show_downloads(bid: Bid) -> None:
    files = bid.exports.files()
    for folder, heading in _FOR.items():
        st.caption(heading)
        with st.container(horizontal=True):
            for name, make in files.items():
                path = PurePosixPath(name)
                if path.parent.name == folder:
                    # The buyer's files go by their exact names, which the tender may prescribe.
                    label = path.name if folder == "submission" else path.stem.replace("-", " ").capitalize()
                    st.download_button(
                        plain(label), make, path.name, icon=":material/download:", on_click="ignore", key=f"get {name}"
                    )
