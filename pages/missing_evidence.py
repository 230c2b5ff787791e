"""Missing evidence: what to write or ask for, ranked by the rows that each document would close."""

from collections.abc import Sequence

import streamlit as st

from workbench.library.filing import export_name
from workbench.library.missing import Need, Remedy
from workbench.library.requests import request_text, skeleton
from workbench.phrases import counted, shorten
from workbench.web.links import record_link, row_line
from workbench.web.look import KNOCKOUT, day, paged, plain
from workbench.web.matching_notice import say_if_by_words_alone
from workbench.web.record_form import write_record
from workbench.web.visit import current_visit, page
from workbench.web.working import working

CHOSEN = "missing chosen"
DOING = {Remedy.RENEW: "Renew", Remedy.REQUEST: "Ask for", Remedy.RECORD: "Write"}

visit = current_visit()
st.title("Missing evidence")
bid = visit.bid()


def choose(needs: Sequence[Need]) -> Need:
    chosen = next((need for need in needs if need.id == st.session_state.get(CHOSEN)), needs[0])
    lines = st.container(gap="xxsmall")
    shown = paged(needs, 16, key=f"needs {len(needs)}")
    with lines:
        for need in shown:
            knockouts = f" :red-badge[{counted(need.knockouts, 'knock-out')}]" if need.knockouts else ""
            st.button(
                f"**{need.closes:,}** · {plain(shorten(need.title, 48))}{knockouts}",
                key=f"line-{'chosen' if need is chosen else 'other'} {need.id}",
                type="tertiary",
                width="stretch",
                on_click=st.session_state.update,
                args=({CHOSEN: need.id},),
            )
    return chosen


def show_rows(need: Need) -> None:
    for row in paged(need.rows, 7, key=f"rows of {need.id}"):
        marks = ":orange-badge[Partial]" if row.partial else ":red-badge[Gap]"
        with st.container(gap=None):
            row_line(row.bid, row.id, row.ref, marks + KNOCKOUT * row.knockout, name_bid=every_bid)
            st.text(shorten(row.wording, 400))
            if row.partial:
                st.caption(plain(f"Nearest: “{row.record_title}”. {row.reason}"))


def show_need(need: Need) -> None:
    st.subheader(plain(need.title), anchor=False)
    helps = f" and help with {len(need.rows) - need.closes:,} more" if len(need.rows) > need.closes else ""
    by = f" Needed by {day(need.needed_by)}." if need.needed_by else ""
    st.caption(
        plain(
            f"{DOING[need.remedy]} this to close up to {counted(need.closes, 'row')}{helps}. Owner: {need.owner}.{by}"
        )
    )
    if need.record:
        record_link(need.record, "Open the record to renew it")
    can_write = need.remedy is Remedy.RECORD
    rows, request, *record = st.tabs(["The rows", "Ask its owner", *["Write the record"] * can_write])
    name = export_name(need.title)
    with rows:
        show_rows(need)
    with request:
        st.code(request_text(need), language=None, wrap_lines=True, height=380)
        with st.container(horizontal=True, vertical_alignment="center"):
            text_name = f"request-{name.removesuffix('.md')}.txt"
            st.download_button("Download the request", request_text(need), text_name, on_click="ignore")
            st.page_link(page("library"), label=":primary[Import it when it comes]")
    if can_write:
        with record[0]:
            st.caption("Write only what is true today. The clerk fills in no claim, and a reviewer must approve yours.")
            write_record({"title": need.title, "categories": (need.category,)}, key=f"record for {need.id}")
            st.download_button("Download it to fill in", skeleton(need), name, type="tertiary", on_click="ignore")


with st.container(horizontal=True, vertical_alignment="center"):
    summary = st.empty()
    every_bid = len(visit.workspace.bids()) > 1 and st.toggle("Every open bid")
    knockouts_first = st.toggle("Knock-outs first", value=True)
with working("Matching the latest changes"):
    everything = visit.workspace.evidence.missing(None if every_bid else bid.name)
needs = sorted(everything, key=lambda need: knockouts_first and not need.knockouts)
say_if_by_words_alone(None if every_bid else bid.name)

if needs:
    lacking = len({(row.bid, row.id) for need in everything for row in need.rows})
    summary.caption(f"{counted(len(everything), 'document')} would answer {counted(lacking, 'row')} without proof.")
    ranking, detail = st.columns([2, 3], gap="medium")
    with ranking:
        st.caption("Rows that each would close")
        chosen = choose(needs)
    with detail, st.container(border=True):
        show_need(chosen)
elif bid.timetable().submitted_at and not every_bid:
    st.info("This bid is submitted, so nothing more can be added to it.")
else:
    st.success("No row is waiting for a document.")
