"""One record of the library on one screen: its card beside its source, and the reviewer's decision."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import streamlit as st

from workbench import clock
from workbench.library.approvals import needs_expiry
from workbench.library.evidence import Evidence
from workbench.library.history import Difference, Event, field_text
from workbench.library.shelf import Standing, State
from workbench.phrases import counted, in_words, shorten
from workbench.web.discussion import show_record_discussion
from workbench.web.links import row_line
from workbench.web.look import DATE_INPUT, KNOCKOUT, STATE_TONES, day, paged, plain
from workbench.web.record_form import EARLIEST, LATEST, edit_record, renew_record
from workbench.web.redlines import show_redline
from workbench.web.source import show_source
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working

_FACTS = {
    "type": "Type",
    "subject": "Covers",
    "issuer": "Issuer",
    "standards": "Standards",
    "issued": "Issued",
    "expiry": "Expires",
    "owner": "Owner",
}
_TYPED_IN = {"Edit", "Renew", "Comments"}
_PER_PAGE = 8


def show_record(record_id: str, *, key: str = "record") -> None:
    """The panel takes the keys A and X."""
    library = current_visit().workspace.evidence
    record, card = library.record(record_id), library.card(record_id)
    # The record is part of every widget's key, so that a late click or key never falls on the record that follows.
    key = f"{key} {record.id}"
    seen = as_shown(key, record.version)

    _heading(record, card, library.objection(record.id))
    _decision(record, card, seen, key)
    if record.state is State.CHANGED:
        _changes(library.changes(record.id), key)
    names = ["Card", "Passages", "Where it is used", "Edit", "Renew", "History", "Comments"]
    tabs = st.tabs(names, key=f"{key} tab", on_change="rerun")
    drawings: Sequence[Callable[[], None]] = (
        lambda: _card(record, card, key),
        lambda: _passages(record, card, key),
        lambda: _uses(record, key),
        lambda: edit_record(record, key=f"{key} edit"),
        lambda: renew_record(record, seen, key=f"{key} renew"),
        lambda: _history(library.history(record.id)),
        lambda: show_record_discussion(record.id),
    )
    # A tab that has been opened stays drawn, so that a look at another does not wipe out what was typed in it.
    opened = st.session_state.setdefault(f"{key} opened tabs", set())
    opened.update(name for name, tab in zip(names, tabs, strict=True) if tab.open)
    for name, tab, draw in zip(names, tabs, drawings, strict=True):
        if tab.open or name in opened & _TYPED_IN:
            with tab:
                draw()


def _heading(record: Standing, card: Evidence, objection: str) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{plain(record.title)}**", width="content")
            st.badge(in_words(record.state), color=STATE_TONES[record.state])
            for said, lapsed, when in (
                ("Valid until", "Expired on", record.expires_on),
                ("Review by", "Review was due on", record.review_due),
            ):
                if when:
                    past = when < clock.today()
                    st.badge(f"{lapsed if past else said} {day(when)}", color="red" if past else "gray")
            if record.never_expires:
                st.badge("Does not expire", color="gray")
        if card.claim and card.claim != card.title:
            st.text(card.claim)
        decided = f"{in_words(record.state)} by {record.decided_by}{f': {record.note}' if record.note else ''}"
        waiting = f"For the {record.approver_role.label} to approve"
        edited = [f"Written or edited by {', '.join(record.authors)}"] if record.authors else []
        st.caption(
            plain(
                " · ".join([decided if record.decided_by else waiting, *edited, f"Cite it as [evidence:{record.id}]"])
            )
        )
    if objection:
        st.warning(plain(f"{objection} It cannot be cited. If the card is wrong, edit it."))
    for question in record.open_questions(card):
        where = "Say so as you approve it." if question.field == "expiry" else "Answer it under Edit."
        st.info(plain(f"{question.text} {where}"), icon=":material/help:")


def _decision(record: Standing, card: Evidence, seen: str, key: str) -> None:
    visit = current_visit()
    library, shown = visit.workspace.evidence, {record.id: seen}
    expiry, never = None, False
    with st.container(horizontal=True, vertical_alignment="center"):
        again = record.state is State.APPROVED
        label = "Approve again" if again else "Approve"
        approved = st.button(label, key=f"{key} approve", type="secondary" if again else "primary", shortcut="A")
        rejected = st.button("Reject", key=f"{key} reject", shortcut="X", disabled=not record.in_use)
        retired = st.button("Retire", key=f"{key} retire", disabled=record.state is State.RETIRED)
        if needs_expiry(record) or any(question.field == "expiry" for question in record.open_questions(card)):
            st.markdown("Expires", width="content")
            expiry = st.date_input(
                "Expiry date",
                None,
                EARLIEST,
                LATEST,
                format=DATE_INPUT,
                key=f"{key} expiry",
                label_visibility="collapsed",
                width=130,
            )
            never = st.checkbox("Does not expire", key=f"{key} never")
        note = st.text_input(
            "Reason",
            key=f"{key} reason",
            placeholder="Reason: needed to reject or retire",
            label_visibility="collapsed",
        )
    if approved and needs_expiry(record) and not (expiry or never):
        st.error("This certificate states no expiry date. Give the date, or tick “Does not expire”.")
    elif approved:
        attempt(
            lambda: library.approve(
                record.id, by=visit.signer, note=note, expiry=expiry, never_expires=never, seen=shown
            ),
            f"“{record.title}” is approved.",
        )
    for clicked, decide, done in ((rejected, library.reject, "rejected"), (retired, library.retire, "retired")):
        if clicked:
            attempt(partial(decide, record.id, by=visit.signer, note=note, seen=shown), f"“{record.title}” is {done}.")


def _card(record: Standing, card: Evidence, key: str) -> None:
    """Choosing a fact shows the words that it was read from."""
    facts, source = st.columns([2, 3], gap="medium")
    read = {reading.field for reading in card.readings}
    said = {field: field_text(card, field) for field in _FACTS}
    said |= {"type": in_words(card.type), "issued": day(card.issued), "expiry": day(card.expiry)}
    fields = [field for field in _FACTS if said[field] or field in read]
    with facts:
        chosen = st.radio(
            "Choose a line to see it in the source",
            fields,
            fields.index("expiry") if "expiry" in read else 0,
            lambda field: f"{_FACTS[field]}: **{plain(shorten(said[field], 200)) or 'unclear'}**",
            key=f"{key} fact {record.version}",
        )
        if absent := [label.lower() for field, label in _FACTS.items() if field not in fields]:
            st.caption(f"Not stated: {', '.join(absent)}.")
        if card.source and card.source != record.file_name:
            st.caption(plain(f"Source: {card.source}"))
        original = partial(current_visit().workspace.sources.original, record.file_hash)
        name = record.file_name.rpartition("/")[2]
        st.download_button("The file", original, name, key=f"{key} file", icon=":material/download:", on_click="ignore")
    with source:
        places = [reading.place for reading in card.readings if reading.field == chosen]
        if not places and chosen != "type":
            st.caption("A person stated this. It was not read from the text.")
        # The type is told from how the document opens.
        opening = [passage.place for passage in card.passages if passage.place][:1]
        for place in places[:3] or opening:
            show_source(record.file_name, record.file_hash, place)
        if not places and not opening:
            st.container(border=True).text(card.claim)


def _passages(record: Standing, card: Evidence, key: str) -> None:
    words = st.text_input("Find", key=f"{key} find", placeholder="Find words", label_visibility="collapsed").casefold()
    found = [passage for passage in card.passages if words in f"{passage.heading} {passage.text}".casefold()]
    st.caption(f"{counted(len(found), 'passage')} that can be cited.")
    for number, passage in enumerate(paged(found, _PER_PAGE, key=f"{key} passages {words}")):
        with st.container(border=True, gap="xsmall"):
            section = f"{passage.ref} {passage.heading}".strip()
            st.caption(plain(" · ".join(filter(None, [section, str(passage.place or "The claim")]))))
            st.text(passage.text)
            if passage.place and st.toggle("Show in the source", key=f"{key} {number} {passage.hash}"):
                show_source(record.file_name, record.file_hash, passage.place)


def _changes(changes: Sequence[Difference], key: str) -> None:
    with st.expander(f"What changed since it was approved · **{len(changes)}**", expanded=True):
        if not changes:
            st.caption("The file is new or was put back, and its fields and words are the same.")
        for change in paged(changes, _PER_PAGE, key=f"{key} changes"):
            show_redline(change.old, change.new, in_words(change.field))


def _uses(record: Standing, key: str) -> None:
    visit = current_visit()
    with working("Matching the latest changes"):
        uses = visit.workspace.evidence.uses(record.id, at_hand=visit.at_hand)
    if not uses:
        st.caption("No bid cites this record, and none is offered it.")
    for bid, group in groupby(paged(uses, 2 * _PER_PAGE, key=f"{key} uses"), lambda use: use.bid):
        rows = list(group)
        st.markdown(f"**{plain(bid)}**{' :green-badge[Submitted]' if rows[0].submitted else ''}")
        with st.container(gap=None):
            for use in rows:
                marks = ":green-badge[Accepted]" if use.accepted else ":blue-badge[Suggested]"
                row_line(use.bid, use.row, use.text, marks + KNOCKOUT * use.knockout)


def _history(events: Sequence[Event]) -> None:
    for event in events:
        said = f"{event.label}{f' by {event.person}' if event.person else ''}"
        rest = f"version {event.revision}{f' · {event.note}' if event.note else ''}"
        st.markdown(f"{day(event.happened_at)} · **{plain(said)}** · {plain(rest)}")
