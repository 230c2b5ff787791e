"""The forms that make a version of a record: write, edit and renew."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import streamlit as st

from workbench.library.evidence import Category, EvidenceType
from workbench.library.shelf import Standing
from workbench.phrases import in_words
from workbench.web.look import DATE_INPUT, plain
from workbench.web.uploads import uploaded
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

EARLIEST, LATEST = date(1950, 1, 1), date(2100, 12, 31)


def write_record(start: Mapping[str, Any], *, key: str) -> None:
    """`start` holds the fields that are filled in already."""
    visit, form = current_visit(), fresh_key(key)
    with st.form(form, border=False, enter_to_submit=False):
        fields = _fields({"type": EvidenceType.RECORD, **start}, has_words=True, key=form)
        submitted = st.form_submit_button("Save the record", type="primary")
    if submitted:
        done = "The record is saved. It counts once a reviewer approves it."
        attempt(lambda: visit.workspace.evidence.write(by=visit.signer, **fields), done, renewing=key)


def edit_record(record: Standing, *, key: str) -> None:
    """The form stays as it was opened, so that someone else's change neither wipes it nor is undone by it."""
    visit = current_visit()
    library, opened = visit.workspace.evidence, f"{key} opened"
    text = library.text(record.id)
    current = library.card(record.id).model_dump(exclude={"passages", "readings", "questions"}) | {"text": text}
    version, start = st.session_state.setdefault(opened, (record.version, current))
    on_screen, overtaken = as_shown(opened, record.version), version != record.version
    with st.form(f"{key} {version}", border=False, enter_to_submit=False):
        fields = _fields(start, has_words=start["text"] is not None, key=f"{key} {version}")
        if overtaken:
            theirs = [f"{in_words(name)}: {_said(current[name])}" for name in fields if current[name] != start[name]]
            st.warning(plain("\n".join([f"{record.author or 'Someone'} changed this record meanwhile.", *theirs])))
        label = "Save my changes over theirs" if overtaken else "Save as a new version"
        with st.container(horizontal=True):
            # Each label has its own key, so a click on the first cannot count as a click on the second.
            submitted = st.form_submit_button(label, key=f"{key} {label}", type="primary")
            st.form_submit_button("Start again", type="tertiary", on_click=st.session_state.pop, args=(opened,))
    changes = {name: value for name, value in fields.items() if value != start[name]}

    def save() -> None:
        library.edit(record.id, by=visit.signer, seen=on_screen if overtaken else version, **changes)
        del st.session_state[opened]

    if submitted:
        attempt(save, "Saved. The new version needs approval." if changes else "Nothing was changed.")


def renew_record(record: Standing, seen: str, *, key: str) -> None:
    visit = current_visit()
    st.caption("The new file needs approval. After that, links to passages that have not changed still stand.")
    upload = st.file_uploader("The new file", key=f"{key} {record.file_hash}")
    anyway = st.checkbox("It replaces this record, even if it looks like another document", key=f"{key} anyway")
    if st.button("Renew", key=f"{key} go", type="primary", disabled=upload is None) and upload:
        file = uploaded([upload])[0]

        def renew() -> None:
            with working("Reading the file"):
                visit.workspace.evidence.renew(record.id, file, visit.signer, seen=seen, anyway=anyway)

        attempt(renew, "Renewed. The new version needs approval.")


def _fields(start: Mapping[str, Any], *, has_words: bool, key: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}

    def line(place: Any, name: str, label: str = "") -> None:
        fields[name] = place.text_input(label or in_words(name), start.get(name, ""), key=f"{key} {name}")

    def listed(place: Any, name: str) -> None:
        chosen = list(start.get(name, ()))
        fields[name] = tuple(
            place.multiselect(
                in_words(name), chosen, chosen, key=f"{key} {name}", accept_new_options=True, placeholder="Type to add"
            )
        )

    line(st, "title")
    if has_words:
        claim, text = "Claim: what is true of the firm today, in one sentence", "Detail, in Markdown"
        fields["claim"] = st.text_area(claim, start.get("claim", ""), key=f"{key} claim", height=68)
        fields["text"] = st.text_area(text, start.get("text", ""), key=f"{key} text", height=110)
    left, middle, right = st.columns(3)
    kinds, categories = list(EvidenceType), tuple(start.get("categories", ()))
    fields["type"] = left.selectbox("Type", kinds, kinds.index(start["type"]), in_words, key=f"{key} type")
    line(middle, "subject", "Who or what it covers")
    line(right, "issuer")
    main = left.selectbox(
        "Reviewer",
        list(Category),
        list(Category).index(categories[0]) if categories else None,
        in_words,
        key=f"{key} reviewer",
        placeholder="From its words",
    )
    fields["categories"] = categories if main is None or main in categories[:1] else (main,)
    for place, name in ((middle, "issued"), (right, "expiry")):
        fields[name] = place.date_input(
            in_words(name), start.get(name), EARLIEST, LATEST, format=DATE_INPUT, key=f"{key} {name}"
        )
    line(left, "owner")
    listed(middle, "standards")
    listed(right, "tags")
    line(st, "source", "Source: where a reviewer can check it")
    return fields


def _said(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value or "nothing")
