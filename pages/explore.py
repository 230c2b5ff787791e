"""Explore: named queries and your own SQL over the public views, with a chart and a download of any result."""

import re
from datetime import datetime
from functools import partial
from typing import NamedTuple

import polars as pl
import streamlit as st

from workbench.errors import WorkbenchError
from workbench.phrases import counted, in_words
from workbench.store.queries import Origin, Query
from workbench.values import content_hash
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import fill, plain, show_refusal
from workbench.web.result_chart import show_result_chart
from workbench.web.visit import attempt, current_visit, fresh_key
from workbench.web.working import working

RESULT, OPENED, SQL = "explore result", "explore opened", "explore-sql"
MOST_SHOWN = 2_000
GROUPS = {Origin.SAVED: "Saved", Origin.EXAMPLE: "Example", Origin.BUILT_IN: "Built in"}

visit = current_visit()
explore = visit.workspace.explore


class Result(NamedTuple):
    asked: tuple[str, str | None]  # the SQL, and the bid
    frame: pl.DataFrame | WorkbenchError
    at: datetime


def title(query: Query) -> str:
    return query.name if query.origin is Origin.SAVED else in_words(query.name)


def ask(query: Query, sql: str, bid: str | None, *, again: bool) -> Result:
    """A result is kept, so that changing its chart does not run it again."""
    kept: Result | None = st.session_state.get(RESULT)
    if kept and kept.asked == (sql, bid) and not again:
        return kept
    frame: pl.DataFrame | WorkbenchError
    try:
        with working("Running the query"):
            built_in = query.origin is Origin.BUILT_IN
            frame = explore.query(query.name, bid=bid) if built_in else explore.sql(sql, bid=bid)
    except WorkbenchError as refusal:
        frame = refusal
    st.session_state[RESULT] = kept = Result((sql, bid), frame, datetime.now())
    return kept


def schema(sql: str) -> None:
    """The views that the SQL names are open."""
    named = re.findall(r"(?:from|join)\s+(\w+)", sql.casefold())
    st.caption("The views that SQL can read")
    with st.container(height=620, border=False, gap="xxsmall"):
        for view in explore.views():
            with st.expander(plain(view.name), expanded=view.name in named, type="compact"):
                st.caption(view.about)
                st.markdown(
                    "  \n".join(f"`{name}` :gray[{plain(kind.lower())}]" for name, kind in view.columns.items())
                )
        st.caption("To go further in Python, run `workbench notebook`.")


def keep(query: Query, sql: str) -> None:
    saved = query.origin is Origin.SAVED
    with st.popover("Save", icon=":material/bookmark:", key=fresh_key("save query")):
        name = st.text_input("Name", query.name if saved else "")
        about = st.text_input("What it answers", query.about if saved else "")

        def save() -> None:
            kept = explore.save(name, sql, about=about, by=visit.signer, replace=saved and name == query.name)
            put_in_url("query", kept.name)

        if st.button("Save for everyone", type="primary"):
            attempt(save, f"Saved “{name}”.", renewing="save query")
        if saved and st.button("Remove this saved query", type="tertiary"):
            attempt(lambda: explore.remove(query.name, by=visit.signer), "Removed.", renewing="save query")


def show_result(result: Result, name: str) -> None:
    frame = result.frame
    if isinstance(frame, WorkbenchError):
        show_refusal(frame)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        form = choose_in_url("show", {"table": "Table", "chart": "Chart"}, st.segmented_control, "", required=True)
        cut_short = f" The table shows the first {MOST_SHOWN:,}; a download has all." if len(frame) > MOST_SHOWN else ""
        st.caption(f"{counted(len(frame), 'row')}, at {result.at:%H:%M}.{cut_short}", width="stretch")
        for label in ("CSV", "Parquet"):
            file = partial(explore.file, frame, label.lower())
            st.download_button(label, file, f"{name}.{label.lower()}", icon=":material/download:", on_click="ignore")
    if frame.is_empty():
        st.info("No row answers it.")
    elif form == "chart":
        show_result_chart(frame, key=content_hash(result.asked[0]))
    else:
        st.dataframe(frame.head(MOST_SHOWN), hide_index=True, alt="The query's result", placeholder="")


st.title("Explore")
chosen_bid = visit.bid().name if visit.workspace.bids() else None  # the library can be explored before any bid
queries = {query.name: query for query in explore.queries() if chosen_bid or query.origin is not Origin.BUILT_IN}
labels = {name: f"{title(query)} · {GROUPS[query.origin]}" for name, query in queries.items()}
main, side = st.columns([3.3, 1], gap="medium")
with main:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = queries[choose_in_url("query", labels, st.selectbox, "Query", default="status_by_section")]
        built_in = query.origin is Origin.BUILT_IN
        scopes = {"bid": "This bid"} if built_in else {"bid": "This bid", "all": "All bids"}
        scope = choose_in_url("in", scopes, st.segmented_control, "Look in", required=True)
    st.caption(plain(f"{query.about} Saved by {query.author}." if query.author else query.about))
    if st.session_state.get(OPENED) != query or SQL not in st.session_state:
        st.session_state[OPENED] = query
        fill(SQL, query.sql.strip())
    sql = query.sql
    if not built_in:
        hint = "One read-only SELECT, in DuckDB's dialect. Ctrl+Enter runs it."
        sql = st.text_area("SQL", key=SQL, height=132, help=hint, persist_state="session")
    with st.container(horizontal=True):
        again = st.button("Run", type="primary", icon=":material/play_arrow:")
        if not built_in:
            keep(query, sql)
    with side:
        schema("" if built_in else sql)
    result = ask(query, sql, chosen_bid if scope == "bid" else None, again=again)
    show_result(result, query.name if sql.strip() == query.sql.strip() else "result")
