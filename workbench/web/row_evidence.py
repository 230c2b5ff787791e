"""The evidence beside a row: the passages that it rests on, and those that a person could pick instead."""

from collections.abc import Callable, Mapping

import streamlit as st

from workbench.api.bid import Bid
from workbench.library.matches import Candidate, MatchStatus
from workbench.library.shelf import Standing, State
from workbench.phrases import in_words, shorten
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.response.sections.answers import nearest_passage
from workbench.web.links import record_link
from workbench.web.look import STATE_TONES, day, plain
from workbench.web.source import show_source
from workbench.web.visit import current_visit

Pick = Callable[[str, str], None]  # takes a record's id and a passage's hash
MOST_OFFERED = 4


def show_passages(bid: Bid, row: RegisterRow) -> None:
    """Each passage that the row rests on or, where it falls short, the nearest one."""
    passages, records = _shown(bid, row), _records()
    if row.basis is Basis.LINK or passages:
        st.markdown(f"#### {_heading(row)}")
    if row.basis is Basis.LINK and not passages:
        st.caption("Write an answer, pick a record, or add one to the library.")
    found = {(candidate.evidence_id, candidate.passage): candidate for candidate in bid.rows.candidates(row.id)}
    for (record, passage), quote in passages.items():
        with st.container(border=True, gap="xsmall"):
            _record_line(bid, records[record])
            quoted = quote if row.basis is Basis.LINK else ""  # a written answer's quote is its own sentence
            if quoted:
                st.text(quoted)
            if (record, passage) in found:
                _conditions(found[record, passage])
            # Several sources would push the later quotes, which Accept signs too, off the screen.
            with st.expander("In its source", type="compact") if quoted and len(passages) > 1 else st.container():
                show_passage(record, passage, quoted)


def show_passage(record: str, passage_hash: str, quoted: str = "") -> None:
    """A passage in the current version of its record. `quoted` is what the page shows of it already."""
    standing, passage = _records()[record], current_visit().workspace.evidence.card(record).passage(passage_hash)
    if passage is None:
        st.warning("The record no longer has this passage.")
    elif passage.place:
        show_source(standing.file_name, standing.file_hash, passage.place)
    else:
        st.caption(plain(f"The claim of the record, in {standing.file_name}"))
        if passage.text != quoted:
            st.container(border=True).text(passage.text)


def offer_other_evidence(bid: Bid, row: RegisterRow, pick: Pick, *, key: str) -> None:
    shown = _shown(bid, row)
    others = [other for other in bid.rows.candidates(row.id) if (other.evidence_id, other.passage) not in shown]
    close = [other for other in others if other.status is not MatchStatus.GAP][:MOST_OFFERED]
    if (
        shown
        and not row.citations
        and st.button("Link it anyway, with the reason at the top", key=f"{key} link the nearest")
    ):
        pick(*next(iter(shown)))
    if close:
        st.markdown("#### Pick instead")
    for number, other in enumerate(close, start=1):
        _offer(bid, other, pick, key, shortcut=str(number))
    if weak := [other for other in others if other.status is MatchStatus.GAP]:
        with st.expander(f"Weak matches · **{len(weak)}**"):
            for other in weak:
                _offer(bid, other, pick, key)
    with st.expander("Pick any record of the library"):
        _pick_any(row, pick, key)


def record_name(record: str, title: str) -> str:
    """A record that is only a claim has that sentence for its title, so it goes by its id."""
    return f"Record {record}" if title.endswith(".") else shorten(title, 60)


def choose_record(label: str, *, key: str, on_change: Callable[[], None] | None = None) -> str | None:
    usable = {r.id: r for r in _records().values() if r.state not in (State.REJECTED, State.RETIRED)}
    return st.selectbox(
        label,
        list(usable),
        index=None,
        format_func=lambda record: f"{usable[record].title} ({record})",
        placeholder="Type to search" if usable else "The library is empty",
        key=key,
        on_change=on_change or "rerun",
    )


def _offer(bid: Bid, other: Candidate, pick: Pick, key: str, shortcut: str | None = None) -> None:
    with st.container(border=True, gap="xsmall"):
        _record_line(bid, _records()[other.evidence_id])
        st.text(other.quote)
        _conditions(other)
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Pick", key=f"{key} {other.evidence_id} {other.passage}", shortcut=shortcut, size="small"):
                pick(other.evidence_id, other.passage)
            fits = other.status is MatchStatus.NEEDS_APPROVAL
            why = other.reason if all(condition.met for condition in other.conditions) else "It falls short."
            st.caption("It fits." if fits else plain(f"{why} Give your reason at the top."), width="stretch")


def _pick_any(row: RegisterRow, pick: Pick, key: str) -> None:
    record = choose_record("Record", key=f"{key} record")
    if record is None:
        return
    card = current_visit().workspace.evidence.card(record)
    if not card.passages:
        st.caption("This record has no text to cite.")
        return
    texts = {passage.hash: passage.text for passage in card.passages}
    passage = st.selectbox(
        "Passage",
        list(texts),
        index=list(texts).index(nearest_passage(card, row.wording).hash),
        format_func=lambda passage: shorten(texts[passage], 200),
        key=f"{key} passage of {record}",
    )
    show_passage(record, passage)
    if st.button("Link this passage", key=f"{key} link {record} {passage}"):
        pick(record, passage)


def _shown(bid: Bid, row: RegisterRow) -> dict[tuple[str, str], str]:
    """The quote of each record and passage."""
    if row.citations or row.evidence_id is None:
        return {(link.evidence_id, link.passage): link.quote for link in row.citations}
    return {(nearest.evidence_id, nearest.passage): nearest.quote for nearest in bid.rows.candidates(row.id)[:1]}


def _heading(row: RegisterRow) -> str:
    if row.basis is Basis.ANSWER:
        return "The evidence that it cites"
    if row.citations:
        return "Accepted evidence" if row.accepted_by else "Suggested evidence"
    return "The nearest evidence" if row.evidence_id else "No evidence"


def _records() -> Mapping[str, Standing]:
    return {record.id: record for record in current_visit().workspace.evidence.records()}


def _record_line(bid: Bid, record: Standing) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        record_link(record.id, record_name(record.id, record.title))
        st.badge(in_words(record.state), color=STATE_TONES[record.state])
        if record.expires_on:
            lapses = record.expires_on < bid.timetable().horizon
            st.badge(f"Valid until {day(record.expires_on)}", color="red" if lapses else "gray")


def _conditions(candidate: Candidate) -> None:
    lines = [
        f":green[:material/check: Met:] {plain(condition.reason)}"
        if condition.met
        else f":red[:material/close: Not met:] {plain(condition.reason)}"
        for condition in candidate.conditions
    ]
    if lines:
        st.markdown("  \n".join(lines))
