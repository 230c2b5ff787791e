"""Coverage: where every row stands, and the place to work through them."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from workbench.errors import WorkbenchError
from workbench.phrases import counted, share
from workbench.response.standing import RegisterRow, Status
from workbench.web.charts import Click, Series, show_bars, show_legend
from workbench.web.heat_map import show_heat_map
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import STATUS_TONES, plain, turning
from workbench.web.next_actions import show_next_actions
from workbench.web.row_filters import FACETS, Filters, choose_filters, clear_filters
from workbench.web.row_panel import show_row
from workbench.web.row_table import show_table
from workbench.web.visit import current_visit, page
from workbench.web.working import working

HEIGHT = 486
AFTER = "the row after"
GROUPINGS = ("section", "kind", "topic", "owner")
VIEWS = {"rows": "Rows", "heat": "Heat map", "next": "What closes the most?"}
MEANINGS = {
    Status.COMPLIANT: ("Confirmed", "Compliant: a person accepted it, and its evidence is approved and current."),
    Status.NEEDS_APPROVAL: ("Suggested", "Needs approval: it waits for a person, and counts for nothing until then."),
    Status.PARTIAL: ("Partial", "Evidence speaks to it, but fails a condition or lapses too soon."),
    Status.GAP: ("Gap", "Nothing answers it."),
}


def open_row(row: str | None = None) -> None:
    """Without a row, back to the list."""
    put_in_url("row", row)


def headline(rows: Sequence[RegisterRow]) -> None:
    counts = Counter(row.status for row in rows)
    title, *figures = st.columns([3, 2, 2, 2, 2], vertical_alignment="center")
    title.title("Coverage")
    for column, (status, (label, meaning)) in zip(figures, MEANINGS.items(), strict=True):
        column.metric(
            f":{STATUS_TONES[status]}[●] {label} · {share(counts[status], len(rows))}",
            f"{counts[status]:,}",
            help=meaning,
        )


def chart(rows: Sequence[RegisterRow], filters: Filters) -> None:
    by = st.segmented_control(
        "Group by",
        GROUPINGS,
        default="section",
        required=True,
        format_func=lambda name: FACETS[name].label,
        label_visibility="collapsed",
        key="by",
        bind="query-params",
    )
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
        show_legend(series)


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


bid = current_visit().bid()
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
    view = choose_in_url("view", VIEWS, st.segmented_control, "", required=True)
if view != "rows":
    if filters.said:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{counted(len(listed), 'row')}**: {filters.said}", width="content")
            st.button("Clear filters", type="tertiary", on_click=clear_filters)
    if not listed:
        st.info("No row matches. Clear a filter to see more.")
    elif view == "heat":
        show_heat_map(listed, worth, filters)
    else:
        show_next_actions(bid, listed)
    st.stop()

left, right = st.columns([1, 1.9], gap="small")
with left:
    chart(rows, filters)
with right:
    with st.container(horizontal=True, vertical_alignment="center", height=38, border=False, wrap=False):
        st.markdown(f"**{counted(len(listed), 'row')}**{filters.said and ': '}{filters.said}", wrap=False)
        if filters.said:
            st.button("Clear filters", type="tertiary", on_click=clear_filters)
        if listed:
            st.button("Work through them", shortcut="W", size="small", on_click=open_row, args=(listed[0].id,))
    if listed:
        show_table(bid, listed, open_row, height=HEIGHT)
    else:
        st.info("No row matches. Clear a filter to see more.")
