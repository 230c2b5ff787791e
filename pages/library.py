"""Library: the evidence that all bids share."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from workbench.library.shelf import Standing, State
from workbench.phrases import counted, in_words
from workbench.web.links import put_in_url
from workbench.web.look import plain, turning
from workbench.web.matching_notice import say_if_by_words_alone
from workbench.web.record_form import write_record
from workbench.web.record_panel import show_record
from workbench.web.record_table import show_records
from workbench.web.uploads import drop_zone, send, uploaded
from workbench.web.visit import attempt, current_visit, fresh_key
from workbench.web.working import working

UPLOADS, LISTED = "library uploads", "library listed"
FOR_ME = "For me to approve"

visit = current_visit()
library = visit.workspace.evidence


def open_record(record: str | None) -> None:
    put_in_url("record", record)


def one_record(record: str) -> None:
    listed = st.session_state.get(LISTED, [])
    at = listed.index(record) if record in listed else None
    with turning():
        st.button("All records", icon=":material/arrow_back:", on_click=open_record, args=(None,), shortcut="L")
        if at is not None:
            for label, step, shortcut in (("Previous", -1, "K"), ("Next", 1, "J")):
                other = listed[at + step] if 0 <= at + step < len(listed) else None
                st.button(label, on_click=open_record, args=(other,), shortcut=shortcut, disabled=other is None)
            st.caption(f"{at + 1:,} of {len(listed):,}")
    if record.casefold() in {known.id.casefold() for known in library.records()}:
        show_record(record)
    else:
        st.info(plain(f"The library has no record '{record}'."))


def import_files() -> None:
    with st.form(fresh_key(UPLOADS), border=False):
        files = drop_zone("Policies, certificates, audit reports, case studies and CVs: drop them, or a folder or zip")
        st.caption("New and changed files arrive unapproved. Unchanged ones are passed over.")
        if st.form_submit_button("Import", type="primary"):
            send(lambda: visit.workspace.uploads.import_evidence(uploaded(files), by=visit.signer), renewing=UPLOADS)


def name_firm() -> None:
    with st.form("firm", border=False):
        name = st.text_input("The firm's name", library.firm())
        st.caption("It tells our certificates from someone else's. Until you set it, it is read from the library.")
        if st.form_submit_button("Save the name"):
            attempt(lambda: library.name_firm(name), "The firm's name is saved.")


def filtered(records: Sequence[Standing]) -> tuple[list[Standing], dict[str, str]]:
    search, state_box, kind_box, role_box = st.columns([4, 2, 2, 2])
    quiet: dict[str, Any] = {"label_visibility": "collapsed", "persist_state": "session"}
    query = search.text_input("Search", placeholder="Search by words or meaning", key="library search", **quiet)
    states = [FOR_ME, *State]
    state = state_box.selectbox("State", states, None, in_words, key="library state", placeholder="Any state", **quiet)
    kinds, roles = sorted({r.type for r in records}), sorted({r.approver_role for r in records})
    kind = kind_box.selectbox("Type", kinds, None, in_words, key="library type", placeholder="Any type", **quiet)
    role = role_box.selectbox(
        "Reviewer", roles, None, in_words, key="library role", placeholder="Any reviewer", **quiet
    )

    if state == FOR_ME:
        records = library.waiting_for(visit.signer.name)
    else:
        records = [r for r in records if (r.state == state if state else r.state is not State.RETIRED)]
    found = {r.id: r for r in records if kind in (None, r.type) and role in (None, r.approver_role)}
    if not query.strip():
        return list(found.values()), {}
    with working("Searching"):
        quotes = {hit.evidence_id: hit.quote for hit in library.search(query) if hit.evidence_id in found}
    titled = [r.id for r in found.values() if query.strip().casefold() in r.title.casefold()]
    return [found[record] for record in dict.fromkeys([*quotes, *titled])], quotes


def all_records() -> None:
    records = library.records()
    st.title("Library")
    names = ["Records", "Import", "Write a record", "Export", "The firm"]
    listing, importing, writing, exporting, firm = st.tabs(names, default="Records" if records else "Import")
    with importing:
        import_files()
    with writing:
        write_record({}, key="new record")
    with exporting:
        st.caption(
            "One Markdown file for each record in use. Importing them again changes nothing and keeps approvals."
        )
        st.download_button("Download the records", library.export_zip, "records.zip", on_click="ignore")
    with firm:
        name_firm()
    with listing:
        if not records:
            st.info("The library is empty. Import the firm's documents, or write a record.")
            return
        shown, quotes = filtered(records)
        st.session_state[LISTED] = [record.id for record in shown]
        waiting = sum(record.decided_by is None for record in records)
        whose = f" Evidence counts as ours if it covers {library.firm()}." if library.firm() else ""
        st.caption(plain(f"{len(shown):,} of {counted(len(records), 'record')}; {waiting:,} to be approved.{whose}"))
        if shown:
            show_records(shown, quotes, open_record)
        else:
            st.info("No record matches. Try other words, or clear a filter.")
        say_if_by_words_alone()


if "record" in st.query_params:
    one_record(st.query_params["record"])
else:
    all_records()
