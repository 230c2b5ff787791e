"""Firm's knowledge: the rate card, policy, resourcing plan, past deals and the rest, each for those with the right."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from workbench.checks.knowledge_quality import fault_in_words
from workbench.commercial.knowledge.catalogue import table_named
from workbench.commercial.knowledge.prose import is_prose
from workbench.commercial.knowledge.reading import Conventions
from workbench.commercial.knowledge.tables import DEALS
from workbench.decisions.entries import ANYONE, Role
from workbench.errors import BadInput
from workbench.phrases import counted, in_words
from workbench.web.knowledge_grid import edit_table, show_grid, show_rows
from workbench.web.links import put_in_url
from workbench.web.look import day, plain, show_tabs
from workbench.web.uploads import uploaded
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key, page
from workbench.web.working import working

NOTES = "notes of the last import"
AS_SHOWN = "As the file shows"
MARKS: dict[str, Literal[".", ","] | None] = {AS_SHOWN: None, "1,250.50": ".", "1.250,50": ","}
ORDERS = {AS_SHOWN: None, "Day first": True, "Month first": False}


def import_form() -> None:
    key = f"import {table.name}"
    seen = as_shown(key, version)
    with (
        st.popover("Import", icon=":material/upload:", key=fresh_key(key), type="secondary" if rows else "primary"),
        st.form(f"{fresh_key(key)} form", border=False, width=480),
    ):
        kinds = "A spreadsheet, or a Word or Markdown file" if is_prose(table, "any.md") else "A spreadsheet"
        upload = st.file_uploader(f"{kinds}, as you keep it")
        add = bool(rows) and not table.single and st.checkbox("Keep the rows that are here, and add these")
        with st.expander("If the file does not make these plain", type="compact"):
            first, second, third = st.columns(3)
            given = Conventions(
                currency=first.text_input("Currency", placeholder="USD").strip() or None,
                decimal=MARKS[second.selectbox("Numbers", list(MARKS))],
                day_first=ORDERS[third.selectbox("Dates", list(ORDERS))],
            )

        def read() -> None:
            if upload is None:
                raise BadInput("Upload a file first.")
            saved = known.import_file(table.name, uploaded([upload])[0], by=me, conventions=given, add=add, seen=seen)
            st.session_state[NOTES] = (table.name, saved.notes)

        if st.form_submit_button("Import and sign" if table.signed else "Import it", type="primary"):
            attempt(read, f"Imported the {table.title}.", renewing=key)


def show_actions() -> None:
    icon, name, title = ":material/download:", table.name, table.title.capitalize()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(table.about, width="stretch")
        if may_change:
            import_form()
        if rows and listing.readable:
            st.download_button("Export", lambda: known.workbook(name, by=me), f"{title}.xlsx", icon=icon)
        st.download_button("Template", lambda: known.template(name), f"{title} template.xlsx", icon=icon)
    imported, notes = st.session_state.get(NOTES, ("", ()))
    if imported == name and notes:
        with st.container(border=True, horizontal=True):
            st.text("\n".join(notes), width="stretch")
            st.button("Dismiss", type="tertiary", on_click=st.session_state.pop, args=(NOTES, None))


def show_quality() -> None:
    with working("Checking the table"):
        quality = known.quality(table.name, by=me)
    if quality.faults:
        st.warning(plain("\n".join(fault_in_words(table, fault) for fault in quality.faults)))
        if not table.single:
            cells, numbers = known.cells(table.name, by=me), sorted({n for f in quality.faults for n in f.rows})
            with st.expander("Those rows", type="compact"):
                show_grid(columns, [cells[number - 1] for number in numbers], key="rows at fault", numbers=numbers)
    elif quality.expectations:
        st.caption(f":green[:material/check:] Passes its {counted(quality.expectations, 'data-quality check')}.")


def show_outcomes() -> None:
    for deal in (deal for deal in known.deals() if deal.bid):
        label = f"Also a past deal: :primary[{plain(deal.title)}], {deal.outcome} on {day(deal.closed_on)}"
        st.page_link(page("research"), label=label, query_params={"bid": deal.bid or "", "tab": "outcome"})


def show_history() -> None:
    versions = {one.number: one for one in reversed(known.history(table.name, by=me))}
    labels = {n: f"Version {n}, by {one.author} on {day(one.made_at)}" for n, one in versions.items()}
    chosen = versions[st.selectbox("Version", list(versions), format_func=lambda n: labels[n], width=480, key=version)]
    st.text(". ".join(filter(None, (counted(chosen.row_count, "row"), chosen.source, chosen.note))))
    difference = known.difference(table.name, chosen.number, by=me)
    for heading, changed in (
        ("Rows that it added or changed", difference.added),
        ("What they replaced", difference.removed),
    ):
        if changed:
            st.caption(heading)
            show_grid(columns, changed, key=f"{heading} {chosen.version}")
    seen = as_shown(f"restore {table.name}", version)
    if may_change and chosen.version != version and st.button("Put this version back in force"):
        attempt(lambda: known.restore(table.name, chosen.number, by=me, seen=seen), "It is back in force.")


def show_contents() -> None:
    cells, quality = known.cells(table.name, by=me), st.container()
    if cells:
        show_rows(table, columns, cells)
    else:
        st.info(f"Nothing here yet. {keepers} can import the firm's own file, or fill in the template.")
    if table is DEALS:
        show_outcomes()
    if cells:
        with quality:  # last, because the suite takes a moment to load
            show_quality()


def show_table() -> None:
    views: dict[str, Callable[[], None]] = {"Rows": show_contents}
    if may_change:
        views["Edit"] = lambda: edit_table(table, columns, known.cells(table.name, by=me), version)
    if listing.version:
        views["History"] = show_history
    show_tabs(views, key=f"tabs of {table.name}")


visit = current_visit()
known, me = visit.workspace.knowledge, visit.signer
st.title("Firm's knowledge")
listings = {one.name: one for one in known.tables(by=me)}
asked = st.query_params.get("table")
name = st.segmented_control(
    "Table",
    list(listings),
    default=asked if asked in listings else next(one.name for one in listings.values() if one.readable),
    format_func=lambda name: ("" if listings[name].readable else ":material/lock: ") + in_words(listings[name].title),
    required=True,
    label_visibility="collapsed",
    key="table of knowledge",
)
put_in_url("table", name)
listing, table, columns = listings[name], table_named(name), known.columns(name, by=me)
rows, version = listing.rows, listing.version.version if listing.version else ""
may_change = visit.person.holds(*table.keepers, Role.BID_LEAD)
keepers = "Anyone" if table.keepers == ANYONE else " or ".join(f"a {role.label}" for role in table.keepers).capitalize()

show_actions()
if table.restriction and not table.restriction.admits(visit.person):
    reviewer = table.restriction.roles[0].label
    st.info(f"Only a {reviewer}, the bid lead or a manager can see {table.restriction.covers}.", icon=":material/lock:")
if listing.readable:
    show_table()
if listing.version:
    last = listing.version
    made = f"{'Signed' if table.signed else 'Saved'} by {plain(last.author)} on {day(last.made_at)}"
    st.caption(f"Version {last.number}. {made}. {keepers} can change it.")
