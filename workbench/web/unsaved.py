"""Words that someone has typed and not saved. The server holds them, so they outlast a reload and a session's end."""

from typing import NamedTuple

import streamlit as st

from workbench.web.visit import current_visit


class Unsaved(NamedTuple):
    text: str
    started_from: str  # the version of the words when the typing began; "" if there were none


@st.cache_resource
def _unsaved_by(workspace: str, person: str) -> dict[tuple[str, str], Unsaved]:
    return {}


def my_unsaved() -> dict[tuple[str, str], Unsaved]:
    """By bid, and by a wording's version or a section's key."""
    visit = current_visit()
    return _unsaved_by(str(visit.workspace.folder), visit.signer.name)
