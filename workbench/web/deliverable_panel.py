"""One deliverable: what the buyer asks of it, its file, and all that a person can do about it."""

from functools import partial
from typing import Any

import streamlit as st

from workbench.api.bid import Bid
from workbench.decisions.entries import LEADERS, Role
from workbench.errors import BadInput
from workbench.phrases import counted, quoted
from workbench.response.deliverables.board import Deliverable, Made, Product, State, Terms, Volume
from workbench.response.deliverables.file_names import format_of
from workbench.response.deliverables.links import links_version
from workbench.web.look import Tone, day, plain
from workbench.web.uploads import uploaded
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

STATE_TONES: dict[State, Tone] = {
    **dict.fromkeys(State, "green"),
    State.MISSING: "red",
    State.FAULTY: "red",
    State.TO_CONFIRM: "orange",
    State.NOT_APPLYING: "gray",
}
_FORMATS = ("pdf", "docx", "xlsx", "pptx", "csv", "zip")


def offer_item(bid: Bid) -> None:
    key = f"new deliverable {bid.name}"
    with (
        st.popover("Add an item", icon=":material/add:", key=fresh_key(key)),
        st.form(f"{fresh_key(key)} form", border=False),
    ):
        terms = _ask_terms(Terms(title=""))
        if st.form_submit_button("Add it", type="primary"):
            attempt(
                lambda: bid.deliverables.add(**terms, by=current_visit().signer), "It is on the board.", renewing=key
            )


def offer_links(bid: Bid) -> None:
    if not (links := bid.deliverables.links()):
        return
    seen = as_shown(f"deliverable links {bid.name}", links_version(links))
    with st.expander(f"The pack has a form for {counted(len(links), 'missing item')}", expanded=True):
        st.dataframe([{"Item": one.title, "Form": one.form, "Why": one.because} for one in links], hide_index=True)
        if st.button("Use these forms", type="primary"):
            attempt(lambda: bid.deliverables.link(by=current_visit().signer, seen=seen), "They are linked.")


def offer_suggestions(bid: Bid) -> None:
    if not (papers := bid.deliverables.suggested()):
        return
    with st.expander(f"Rows ask for {counted(len(papers), 'more paper')} that the board lacks", expanded=True):
        for paper in papers:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                asked = plain(f"{paper.rows[0]}: {quoted(paper.asked, 110)}")
                st.markdown(f"**{plain(paper.title)}** :small[:gray[{asked}]]", width="stretch")
                if st.button("Add", key=f"add {bid.name} {paper.title}", size="small"):
                    attempt(
                        partial(bid.deliverables.add, paper.title, by=current_visit().signer), "It is on the board."
                    )


def show_deliverable(bid: Bid, item: Deliverable) -> None:
    seen = as_shown(f"deliverable {bid.name} {item.id}", item.version)
    with st.container(gap="xsmall"):
        st.markdown(f"##### {plain(item.title)} :{STATE_TONES[item.state]}-badge[{item.state.label}]")
        if item.asks:
            st.text(f"Must be: {item.asks}")
        where = item.source and f"{item.source.where}: {quoted(item.source.quote, 240)}"
        st.caption(plain(where or "Added by the team."))
        _show_state(bid, item)
    if bid.timetable().submitted_at:
        _show_history(bid, item)
        return
    if item.state is State.TO_CONFIRM and st.button("I have opened it, and it is signed", type="primary"):
        attempt(
            lambda: bid.deliverables.confirm_signed(item.id, by=current_visit().signer, seen=seen),
            "It is on the record.",
        )
    file, details, applies, history = st.tabs(["File", "Details", "Does it apply?", "History"])
    with file:
        if not item.excused:
            _offer_file(bid, item, seen)
            _offer_making(bid, item, seen)
    with details:
        _offer_edit(bid, item, seen)
    with applies:
        _offer_excuse(bid, item, seen)
    with history:
        _show_history(bid, item)


def _show_state(bid: Bid, item: Deliverable) -> None:
    if item.excused:
        st.info(plain(f"{item.excused.person} ruled that it does not apply: {item.excused.reason}"))
    elif item.made:
        st.info(plain(f"The workbench makes it: {item.made}."))
    elif item.file:
        _download(bid, item, item.file.revision, item.file.name, "current")
        for fault in item.faults:
            st.error(plain(f"The file {fault}."))
        if item.confirmed_by:
            st.caption(plain(f"{item.confirmed_by} confirmed that it is signed."))


def _download(bid: Bid, item: Deliverable, revision: int, name: str, key: str) -> None:
    st.download_button(
        plain(name),
        lambda: bid.deliverables.file(item.id, revision).data,
        name,
        icon=":material/download:",
        on_click="ignore",
        key=f"{key} file {bid.name} {item.id} {revision}",
    )


def _offer_file(bid: Bid, item: Deliverable, seen: str) -> None:
    if item.made:
        return
    key, by = f"attach {bid.name} {item.id}", current_visit().signer

    def attach() -> None:
        if upload is None:
            raise BadInput("Upload a file first.")
        with working("Reading the file"):
            bid.deliverables.attach(item.id, uploaded([upload])[0], rename=rename, by=by, seen=seen)

    with st.form(fresh_key(key), border=False):
        upload = st.file_uploader("The file", label_visibility="collapsed")
        rename = bool(item.required_name) and st.checkbox("Give it the required name", value=True)
        line = st.container(horizontal=True)
        if line.form_submit_button(
            "Replace the file" if item.file else "Attach it", type="secondary" if item.file else "primary"
        ):
            attempt(attach, "The file is attached.", renewing=key)
        if item.file and line.form_submit_button("Take it off", type="tertiary"):
            attempt(lambda: bid.deliverables.detach(item.id, by=by, seen=seen), "The file is off, and in the history.")


def _offer_making(bid: Bid, item: Deliverable, seen: str) -> None:
    make = partial(bid.deliverables.make, item.id, by=current_visit().signer, seen=seen)
    if item.made:
        if st.button("Attach a file instead"):
            attempt(lambda: make(None), "It now needs a file.")
        return
    forms = [file.name for file in bid.pack.files() if format_of(file.name) in ("docx", "xlsx")]
    choices = [Made(product=Product.PROPOSAL), Made(product=Product.PRICING_SHEET)]
    named = {
        f"{str(made)[0].upper()}{str(made)[1:]}": made
        for made in (*choices, *(Made(product=Product.FORM, form=f) for f in forms))
    }
    line = st.container(horizontal=True, vertical_alignment="bottom")
    chosen = line.selectbox(
        "Or have the workbench make it",
        list(named),
        None,
        placeholder="Choose what it is",
        key=f"make {bid.name} {item.id}",
    )
    keys: list[str] = []
    if chosen and named[chosen].product is Product.PROPOSAL:
        titles = {section.key: section.title for section in bid.sections.outline()}
        hint, key = "All that no other deliverable takes", f"sections {bid.name} {item.id}"
        keys = st.multiselect("Sections", list(titles), format_func=titles.__getitem__, placeholder=hint, key=key)
    if line.button("Use that", disabled=chosen is None) and chosen:
        made = named[chosen]
        attempt(lambda: make(made.product, form=made.form, sections=keys), "The workbench will make it.")


def _ask_terms(now: Terms) -> dict[str, Any]:
    people = list(
        dict.fromkeys([*filter(None, [now.owner]), *current_visit().workspace.people.roster().holders(*Role)])
    )
    title = st.text_input("Title", now.title)
    left, right = st.columns(2)
    return {
        "title": title,
        "owner": left.selectbox("Owner", people, 0 if now.owner else None, placeholder="Nobody yet") or "",
        "volume": right.selectbox("Volume", list(Volume), list(Volume).index(now.volume), str.capitalize),
        "required_name": left.text_input("Required file name", now.required_name),
        "formats": right.multiselect(
            "Formats", list(dict.fromkeys((*now.formats, *_FORMATS))), now.formats, str.upper, placeholder="Any"
        ),
        "needs_signature": st.checkbox("It must be signed", now.needs_signature),
    }


def _offer_edit(bid: Bid, item: Deliverable, seen: str) -> None:
    with st.form(f"edit {bid.name} {item.id} {item.version}", border=False):
        terms = _ask_terms(item)
        note = st.text_input("Why, if you change what the tender asks for") if item.source else ""
        if st.form_submit_button("Save"):
            attempt(
                lambda: bid.deliverables.edit(item.id, **terms, note=note, by=current_visit().signer, seen=seen),
                "It is saved.",
            )


def _offer_excuse(bid: Bid, item: Deliverable, seen: str) -> None:
    visit = current_visit()
    if not visit.person.holds(*LEADERS):
        st.caption("The bid lead or a manager can rule that an item does not apply, with a reason.")
        return
    rule = bid.deliverables.restore if item.excused else bid.deliverables.excuse
    with st.form(f"excuse {bid.name} {item.id} {bool(item.excused)}", border=False):
        note = st.text_input("Your reason", help="It goes on the record, and into the signed report under your name.")
        if st.form_submit_button("It applies after all" if item.excused else "It does not apply"):
            attempt(lambda: rule(item.id, note=note, by=visit.signer, seen=seen), "It is on the record.")


def _show_history(bid: Bid, item: Deliverable) -> None:
    files = bid.deliverables.history(item.id)
    if not files:
        st.caption("It has never had a file.")
    for file in files:
        with st.container(horizontal=True, vertical_alignment="center"):
            done = "Attached" if file.file_hash else "Taken off"
            st.caption(plain(f"{done} on {day(file.attached_at)}{f' by {file.author}' if file.author else ''}"))
            if file.file_hash:
                _download(bid, item, file.revision, file.name, "earlier")
