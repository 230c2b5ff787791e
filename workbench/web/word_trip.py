"""Sending a section to its writer as a Word file, and taking the file back."""

from collections.abc import Callable

import streamlit as st

from workbench.api.bid import Bid
from workbench.documents.files import File
from workbench.errors import WorkbenchError
from workbench.exports.round_trip.incoming import Returned
from workbench.web.look import plain, show_refusal
from workbench.web.redlines import show_redline
from workbench.web.uploads import uploaded
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key, renew_key


def show_word_trip(bid: Bid, key: str, *, unsaved: bool, edit: Callable[[str], None]) -> None:
    """`edit` puts text in the editor's box, without saving it."""
    name, upload = f"{bid.name}-{key}.docx", f"word file of {bid.name} {key}"
    st.caption("The file has the saved text with its marks, the brief, and the evidence that it may cite.")
    st.download_button(
        "Download for a writer", lambda: bid.documents.send(key), name, icon=":material/download:", on_click="ignore"
    )
    given = st.file_uploader("Take a writer's file back", type="docx", key=fresh_key(upload))
    if given is None:
        return
    (file,) = uploaded([given])
    try:
        decline = _choose_changes(bid.documents.read(file, section=key), given.file_id)
        back = bid.documents.read(file, section=key, decline=decline)
    except WorkbenchError as error:
        show_refusal(error)
        return
    _show(back)
    if unsaved:
        st.caption("Save or discard your own changes first.")
    _offer(bid, file, back, decline, upload, None if unsaved else edit)
    if back.text == back.current:
        st.caption("Its text is the same as the section's.")
    else:
        show_redline(back.current, back.text, "What it would change")


def _choose_changes(back: Returned, file_id: str) -> list[int]:
    if not back.changes:
        return []
    st.markdown("**Tracked changes**")
    lines = [
        {"Take": True, "Who": one.who, "Removed": one.removed, "Added": one.added, "After": one.after}
        for one in back.changes
    ]
    fixed = ["Who", "Removed", "Added", "After"]
    chosen = st.data_editor(lines, disabled=fixed, hide_index=True, key=f"changes in {file_id}", alt="Tracked changes")
    return [change.number for change, line in zip(back.changes, chosen, strict=True) if not line["Take"]]


def _show(back: Returned) -> None:
    if back.overtaken_by:
        st.warning(plain(f"{back.overtaken_by} changed this section after the file went out. Theirs stays in History."))
    if back.broken:
        st.error(plain(f"These marks are broken: {', '.join(back.broken)}. Mend them in the editor."))
    for warning in back.warnings:
        st.markdown(f":orange[{plain(warning)}]")
    if back.comments:
        st.markdown("**Comments**\n" + "".join(f"\n- {plain(one.in_words)}" for one in back.comments))


def _offer(
    bid: Bid, file: File, back: Returned, decline: list[int], upload: str, edit: Callable[[str], None] | None
) -> None:
    # Only a click on "Replace" may overwrite newer text, and only the text that was shown.
    shown = as_shown(upload, back.version)
    label, seen = ("Replace theirs with this", shown) if back.overtaken_by else ("Take it and check", None)

    def move_to_the_editor() -> None:
        assert edit
        edit(back.text)
        renew_key(upload)

    with st.container(horizontal=True):
        taking = st.button(label, key=f"{label} {upload}", type="primary", disabled=not edit or bool(back.broken))
        st.button("Edit it first", disabled=not edit, on_click=move_to_the_editor)
    if taking:
        by = current_visit().signer
        attempt(
            lambda: bid.documents.take(file, by=by, section=back.section, decline=decline, seen=seen),
            "The writer's text is saved.",
            renewing=upload,
        )
