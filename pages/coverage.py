"""Coverage: where every row stands, and the place to work through them."""

from collections import Counter
from collections.abc import Sequence

import polars as pl
import streamlit as st

from workbench.errors import WorkbenchError
from workbench.phrases import counted, share
from workbench.response.rows.standing import RegisterRow, Status
from workbench.web.charts import Click, Series, show_bars
from workbench.web.heat_map import show_heat_map
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import COLOURS, STATUS_TONES, plain, turning
from workbench.web.next_actions import show_next_actions
from workbench.web.row_filters import FACETS, Filters, choose_filters, clear_filters
from workbench.web.row_panel import show_row
from workbench.web.row_table import show_table
from workbench.web.ticked_rows import tick
from workbench.web.visit import current_visit, page
from workbench.web.working import working

HEIGHT = 464
AFTER = "the row after"
NO_MATCH = "No row matches. Clear a filter to see more."
GROUPINGS = {name: FACETS[name].label for name in ("section", "kind", "topic", "owner")} | {"none": "No chart"}
VIEWS = {"rows": "Rows", "heat": "Heat map", "next": "What closes the most?"}
MEANINGS = {
    Status.COMPLIANT: "Confirmed: a person accepted it, and its evidence is approved and current.",
    Status.NEEDS_APPROVAL: "Only suggested: it waits for a person, and counts for nothing until then.",
    Status.PARTIAL: "Evidence speaks to it, but fails a condition or lapses too soon.",
    Status.GAP: "Nothing answers it.",
}


def open_row(row: str | None = None) -> None:
    """Without a row, back to the list."""
    put_in_url("row", row)


def headline(rows: Sequence[RegisterRow]) -> None:
    """It is the chart's legend too."""
    counts = Counter(row.status for row in rows)
    title, *figures = st.columns([2.4, 2, 2.3, 2, 2], vertical_alignment="center")
    title.title("Coverage")
    for column, (status, meaning) in zip(figures, MEANINGS.items(), strict=True):
        mark = f':color[■]{{foreground="{COLOURS[STATUS_TONES[status]]}"}}'
        label = f"{mark} {status.label} · {share(counts[status], len(rows))}"
        column.metric(label, f"{counts[status]:,}", help=meaning)


def chart(rows: Sequence[RegisterRow], filters: Filters, by: str) -> None:
    # The chart keeps the bars that its own clicks filter out, faded, so that the next one is a click away.
    drawn, group = filters.apply(rows, but=(by, "status")), FACETS[by].of
    series = [
        Series(status.label, STATUS_TONES[status], Counter(group(row) for row in drawn if row.status is status))
        for status in MEANINGS
    ]
    sizes = Counter(map(group, drawn))

    def clicked(click: Click) -> None:
        put_in_url(by, click.bar)
        put_in_url("status", click.series)

    if sizes:
        with st.container(height=HEIGHT, border=False):
            show_bars(
                list(sizes) if by == "section" else [name for name, _ in sizes.most_common()],
                series,
                clicked,
                key="coverage",
                alt=f"Rows by {by} and status",
                stands_out=lambda mark: filters.allows(by, mark.bar) and filters.allows("status", mark.series),
            )


def one_row(row: RegisterRow, rows: Sequence[RegisterRow], listed: Sequence[RegisterRow], filters: Filters) -> None:
    order = {other.id: position for position, other in enumerate(rows)}
    earlier = [other.id for other in listed if order[other.id] < order[row.id]]
    later = [other for other in listed if order[other.id] > order[row.id]]
    undecided = (other.id for other in later if other.version != row.version and not other.accepted_by)
    following = next(undecided, None)
    st.session_state[AFTER] = {(bid.name, row.id): following}
    with turning():
        st.button("All rows", icon=":material/arrow_back:", shortcut="L", on_click=open_row)
        st.button("Previous", shortcut="K", disabled=not earlier, on_click=open_row, args=earlier[-1:])
        st.button("Next", shortcut="J", disabled=not later, on_click=open_row, args=[other.id for other in later[:1]])
        in_list = len(earlier) + len(later) < len(listed)
        place = f"{len(earlier) + 1:,} of {len(listed):,}" if in_list else f"Not among the {len(listed):,} listed"
        st.caption(f"{place}{filters.said and ': '}{filters.said}")
    show_row(bid, row, then=lambda: open_row(following))


def asked_for() -> RegisterRow | None:
    name = st.query_params.get("row")
    try:
        return bid.rows.get(name) if name else None
    except WorkbenchError:
        st.info(plain(f"The register has no row {name} now. It may have been dismissed, split, merged or withdrawn."))
        open_row(st.session_state.pop(AFTER, {}).get((bid.name, name)))
        return asked_for()


def what_is_listed(listed: Sequence[RegisterRow], filters: Filters) -> None:
    st.markdown(f"**{counted(len(listed), 'row')}**{filters.said and ': '}{filters.said}", wrap=False, width="content")
    if filters.said:
        st.button("Clear filters", type="tertiary", on_click=clear_filters)


def offer_the_list(listed: Sequence[RegisterRow], *, can_tick: bool) -> None:
    explore = visit.workspace.explore

    def as_csv() -> bytes:
        return explore.file(bid.register().filter(pl.col("id").is_in([row.id for row in listed])))

    st.button("Work through them", shortcut="W", on_click=open_row, args=(listed[0].id,))
    if can_tick:
        st.button("Tick all", shortcut="T", on_click=tick, args=(bid, listed))
    st.download_button("CSV", as_csv, f"rows-{bid.name}.csv", icon=":material/download:", on_click="ignore")


def show_rows(rows: Sequence[RegisterRow], listed: Sequence[RegisterRow], filters: Filters) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        by = choose_in_url("by", GROUPINGS, st.segmented_control, "", required=True)
        what_is_listed(listed, filters)
    if by in FACETS:
        left, right = st.columns([1, 2.05], gap="small")
        with left:
            chart(rows, filters, by)
    else:
        right = st.container()
    with right:
        if listed:
            show_table(bid, listed, open_row, height=HEIGHT)
        else:
            st.info(NO_MATCH)


visit = current_visit()
bid = visit.bid(page_title="Coverage")
with working("Matching the latest changes"):
    rows, worth = bid.rows.all(), bid.coverage.worth()
if not rows:
    st.title("Coverage")
    st.info("The register has no rows yet.")
    st.page_link(page("pack"), label="Add the buyer's files, or add rows from them", icon=":material/folder_open:")
    st.stop()

top = st.container()
filters = choose_filters(rows, worth, on_change=open_row)
listed = filters.apply(rows)
if row := asked_for():
    one_row(row, rows, listed, filters)
    st.stop()

with top:
    headline(rows)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        view = choose_in_url("view", VIEWS, st.segmented_control, "", required=True)
        st.space("stretch")
        if listed:
            offer_the_list(listed, can_tick=view == "rows" and not bid.timetable().submitted_at)
if view == "rows":
    show_rows(rows, listed, filters)
    st.stop()
if filters.said:
    with st.container(horizontal=True, vertical_alignment="center"):
        what_is_listed(listed, filters)
if not listed:
    st.info(NO_MATCH)
elif view == "heat":
    show_heat_map(listed, worth, filters)
else:
    show_next_actions(bid, listed)
