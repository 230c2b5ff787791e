"""Uploads that are being read, or that have ended, as the top of every page shows them."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from workbench import clock
from workbench.api.upload_folder import Purpose, Upload, UploadState
from workbench.errors import NotFound
from workbench.phrases import counted, shorten
from workbench.web.look import for_a_page, paged, plain
from workbench.web.uploads import AWAITED, drop_zone, uploaded
from workbench.web.visit import BID, attempt, current_visit, page

SECONDS_BETWEEN_LOOKS = 1.5
_TOLD = "uploads told"  # those whose good end this person has been shown


def show_uploads(page_title: str) -> None:
    """The container is always there, so that the page below keeps its place when an upload comes or goes."""
    with st.container(gap="xsmall", key="uploads"):
        _forget_those_told(page_title)
        uploads = _for_this_person()
        _follow(uploads, page_title)
        reading = [upload for upload in uploads if upload.state is UploadState.READING]
        awaited = frozenset(upload.id for upload in reading if _holds_this_person_up(upload))
        st.fragment(_watch, run_every=SECONDS_BETWEEN_LOOKS if reading else None)(awaited, page_title)


def _holds_this_person_up(upload: Upload) -> bool:
    """Only then does its end redraw their whole page, which would shut a dialog that they are typing in."""
    order = upload.order
    looking_at_it = order.purpose is Purpose.NEW_BID and st.session_state.get(BID) in (None, order.bid)
    return looking_at_it or order.by == current_visit().signer.name


def _for_this_person() -> list[Upload]:
    visit = current_visit()
    uploads = visit.workspace.uploads.all()
    return [one for one in uploads if one.state is not UploadState.DONE or one.order.by == visit.signer.name]


def _forget_those_told(page_title: str) -> None:
    """Good news needs no click: it goes once the person moves to another page."""
    told: dict[str, str] = st.session_state.setdefault(_TOLD, {})
    for upload in [upload for upload, on_page in told.items() if on_page != page_title]:
        del told[upload]
        with suppress(NotFound):  # another of their windows was quicker
            current_visit().workspace.uploads.dismiss(upload)


def _follow(uploads: Sequence[Upload], page_title: str) -> None:
    """Whoever has stayed to watch their new bid goes on to it."""
    for upload in uploads:
        if upload.id == st.session_state.get(AWAITED) and upload.state is UploadState.DONE:
            del st.session_state[AWAITED]
            if page_title == "New bid" and upload.order.purpose is Purpose.NEW_BID:
                st.switch_page(page("readiness"), query_params={BID: str(upload.order.bid)})


def _watch(awaited: frozenset[str], page_title: str) -> None:
    uploads = _for_this_person()
    if awaited - {upload.id for upload in uploads if upload.state is UploadState.READING}:
        st.rerun()
    for upload in uploads:
        with st.container(border=True, gap="xsmall", key=f"upload-{upload.state}-{upload.id}"):
            if upload.state is UploadState.READING:
                _show_reading(upload)
            elif upload.state is UploadState.DONE:
                _show_done(upload, page_title)
            else:
                _show_unfinished(upload)


def _subject(upload: Upload) -> str:
    order = upload.order
    whose = "" if order.by in (None, current_visit().signer.name) else f", from {order.by}"
    what = {
        Purpose.NEW_BID: f"the new bid “{order.bid}”",
        Purpose.MORE_FILES: f"{counted(len(order.pack), 'more file')} for “{order.bid}”",
        Purpose.EVIDENCE: f"{counted(len(order.evidence), 'file')} of evidence",
    }
    return plain(what[order.purpose] + whose)


def _show_reading(upload: Upload) -> None:
    headway, uploads, by = upload.headway, current_visit().workspace.uploads, current_visit().signer
    count = f" ({headway.done:,} of {headway.total:,})" if headway.total else ""
    minutes, seconds = divmod(int((clock.now() - upload.order.started_at).total_seconds()), 60)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Reading {_subject(upload)}**", width="content")
        st.caption(plain(f"{minutes}:{seconds:02} · {shorten(headway.step or 'Starting', 70)}{count}"), width="stretch")
        if uploads.may_change(upload, by) and st.button("Stop", key=f"stop {upload.id}", type="tertiary"):
            attempt(lambda: uploads.stop(upload.id, by=by), "It stops at its next step.")
    st.progress(upload.share)
    if upload.id == st.session_state.get(AWAITED):
        st.caption("It goes on if you work elsewhere or close this tab.")


def _show_unfinished(upload: Upload) -> None:
    uploads, by = current_visit().workspace.uploads, current_visit().signer
    failed = upload.state is UploadState.FAILED
    badge = ":red-badge[Failed]" if failed else ":orange-badge[Not finished]"
    st.markdown(f"{badge} **Reading {_subject(upload)}**")
    cut_short = f"It was cut short at “{upload.headway.step or 'Starting'}”. The files are kept, so it can carry on."
    st.text(for_a_page(upload.ending.problem) or cut_short)
    if not uploads.may_change(upload, by):
        st.caption("Whoever uploaded it, a manager or the bid lead can carry on with it or discard it.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        again = st.button("Try again" if failed else "Carry on", key=f"resume {upload.id}", type="primary")
        pack = None
        if upload.order.pack:
            with st.popover("Use other files"), st.form(f"other files {upload.id}", border=False):
                files = drop_zone("The buyer's files, in place of those uploaded", width=420)
                if st.form_submit_button("Read them", type="primary"):
                    again, pack = True, uploaded(files)
        with st.popover("Discard"):
            st.text("The files that it has not read are deleted. What it has read stays in the workspace.")
            if st.button("Discard the upload", key=f"discard {upload.id}"):
                attempt(lambda: uploads.dismiss(upload.id, by=by), "The upload is discarded.")
    if again:
        st.session_state[AWAITED] = upload.id
        attempt(lambda: uploads.resume(upload.id, pack=pack, by=by), "It is being read again.")


def _show_done(upload: Upload, page_title: str) -> None:
    bid, notes, unread = upload.order.bid, upload.ending.evidence.notes, upload.unread
    if not unread:
        st.session_state[_TOLD].setdefault(upload.id, page_title)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":green-badge[Read] {plain(_outcome(upload))}", width="stretch")
        if bid and (bid, page_title) != (st.session_state.get(BID), "Readiness"):
            st.page_link(page("readiness"), label=":primary[See what comes next]", query_params={BID: bid})
        if st.button("Dismiss", key=f"dismiss {upload.id}", type="tertiary"):
            attempt(lambda: current_visit().workspace.uploads.dismiss(upload.id), "")
    for heading, lines in ((":orange[Not read]", unread), ("Notes on the evidence", notes)):
        if lines:
            with st.expander(
                f"{heading} · {len(lines):,}", expanded=lines is unread and len(lines) <= 3, type="compact"
            ):
                st.text("\n".join(paged(lines, 15, key=f"{heading} {upload.id}")))


def _outcome(upload: Upload) -> str:
    order, ending = upload.order, upload.ending
    said = []
    if ending.read or order.purpose is Purpose.NEW_BID:
        said.append(
            f"“{order.bid}”: {counted(len(ending.read), 'file')} read, and {counted(ending.rows, 'row')} in all."
        )
    elif order.bid:
        said.append(f"“{order.bid}” had these files already.")
    if order.evidence:
        said.append(f"Evidence: {ending.evidence.summary}")
    return " ".join(said)
