"""Deciding many things with one signature: a list to read and tick, which signs only what was on the screen."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import streamlit as st

from workbench import clock
from workbench.api.bid import Bid
from workbench.library.approvals import needs_expiry
from workbench.library.shelf import Standing, State
from workbench.phrases import counted, in_words
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.tender.rows import Kind
from workbench.web.look import KNOCKOUT, day, plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

MOST_AT_ONCE = 100


class Line(NamedTuple):
    id: str
    version: str
    markdown: str
    ticked: bool = True


def show_rows_batch(bid: Bid, rows: Sequence[RegisterRow], *, key: str) -> None:
    def accept(ids: Sequence[str], seen: Mapping[str, str]) -> object:
        return bid.rows.accept(ids, by=current_visit().signer, seen=seen)

    _show([_row_line(row) for row in rows], accept, ("Accept", "Accepted", "row"), key)


def show_records_batch(records: Sequence[tuple[Standing, date | None]], *, key: str) -> None:
    """Each comes with the day until which it is needed. A certificate with no expiry date is approved by itself."""
    library = current_visit().workspace.evidence

    def approve(ids: Sequence[str], seen: Mapping[str, str]) -> object:
        return library.approve(ids, by=current_visit().signer, seen=seen)

    lines = [_record_line(record, until) for record, until in records if not needs_expiry(record)]
    if undated := len(records) - len(lines):
        st.caption(f"Not listed, because you must be asked for an expiry date: {counted(undated, 'certificate')}.")
    _show(lines, approve, ("Approve", "Approved", "record"), key)


def _show(
    lines: Sequence[Line],
    sign: Callable[[Sequence[str], Mapping[str, str]], object],
    words: tuple[str, str, str],
    key: str,
) -> None:
    verb, done, noun = words
    listed = lines[:MOST_AT_ONCE]
    seen = json.loads(as_shown(key, json.dumps({line.id: line.version for line in listed})))
    if not listed:
        return
    # A new form after each signature, so that a late click or key cannot fall on the next hundred.
    with st.form(fresh_key(key), border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            clicked = st.form_submit_button(f"{verb} the ticked {noun}s", type="primary", shortcut="A")
            more = f" These are the first {len(listed)} of {len(lines):,}." if len(lines) > len(listed) else ""
            st.caption(f"Untick any that you are not sure of.{more}")
        refusal = st.container()
        with st.container(border=True):
            ticked = [
                line.id
                for line in listed
                if st.checkbox(line.markdown, line.ticked, key=f"{key} {line.id}", width="stretch", wrap=True)
            ]
    # One that has joined the list since it was drawn is ticked, but nobody has read it.
    chosen = [name for name in ticked if name in seen]
    if clicked and not chosen:
        refusal.warning(f"Tick at least one {noun}.")
    elif clicked:
        with refusal:
            attempt(lambda: sign(chosen, seen), f"{done} {counted(len(chosen), noun)}.", renewing=key)


def _row_line(row: RegisterRow) -> Line:
    lead_in = f":gray[{plain(row.lead_in)}] " if row.lead_in else ""
    lines = [f"**{plain(row.name)}** {lead_in}{plain(row.text)}{KNOCKOUT if row.kind is Kind.KNOCKOUT else ''}"]
    if row.basis is Basis.LINK:
        lines += [f":primary[**{plain(link.title)}:** {plain(' '.join(link.quote.split()))}]" for link in row.citations]
    return Line(row.id, row.proposal, "  \n".join(lines))


def _record_line(record: Standing, until: date | None) -> Line:
    """One that has changed or run out starts unticked: it deserves a look of its own."""
    expiry = record.expires_on or date.max
    expired = expiry < max(clock.today(), until or date.min)
    lapse = "Expired" if expiry < clock.today() else "Expires before the bid closes"
    changed = record.state is State.CHANGED
    about = [record.file_name, in_words(record.type), f"valid until {day(record.expires_on)}" * bool(record.expires_on)]
    badges = f" :red-badge[{lapse}]" * expired + " :orange-badge[Changed since approval]" * changed
    lines = [f"**{plain(record.title)}**{badges} :gray[{plain(' · '.join(filter(None, about)))}]"]
    if record.claim and record.claim != record.title:
        lines.append(plain(record.claim))
    return Line(record.id, record.version, "  \n".join(lines), ticked=not (expired or changed))
