"""Portfolio: every open bid as last checked, who is overloaded, and which lapses hit which bids."""

import io
from collections.abc import Sequence
from functools import partial

import polars as pl
import streamlit as st

from workbench.checks.portfolio import OpenBid, Overview, SharedLapse
from workbench.checks.workload import hours_a_day
from workbench.decisions.entries import LEADERS
from workbench.decisions.narration import some_of
from workbench.decisions.rights import Restriction
from workbench.library.lapses import Cause
from workbench.phrases import countdown, counted, share
from workbench.web.finding_list import title_of
from workbench.web.links import choose_in_url, record_link
from workbench.web.look import cut, day, paged, plain
from workbench.web.visit import attempt, current_visit, fresh_key, page
from workbench.web.working import show_progress, working

VIEWS = {"bids": "Bids", "people": "People", "lapses": "Lapses", "archive": "Archive and export"}
SOON_DAYS = 7
Column = st.column_config

visit = current_visit()
portfolio = visit.workspace.portfolio


def headline(now: Overview) -> None:
    soon = sum(one.days_left is not None and 0 <= one.days_left <= SOON_DAYS for one in now.bids)
    blocked = [one for one in now.bids if one.blockers or one.open_rows]
    overloaded = [load.person for load in now.loads if load.overloaded]
    hit = {hit.bid for lapse in now.lapses for hit in lapse.hits if hit.blocks}
    figures = [
        ("Open bids", len(now.bids), f"{soon:,} closing within a week"),
        ("Not ready to sign", len(blocked), counted(sum(one.open_knockouts for one in now.bids), "open knock-out")),
        ("People overloaded", len(overloaded), plain(cut(", ".join(overloaded), 34)) or "The work fits"),
        ("Bids hit by a lapse", len(hit), "before they close"),
    ]
    for column, (label, value, note) in zip(st.columns(4), figures, strict=True):
        column.metric(label, f"{value:,}", note, delta_color="off", delta_arrow="off", border=True)


def update() -> None:
    with working("Checking the bids that are out of date"):
        portfolio.update(progress=show_progress)


def line(one: OpenBid) -> dict[str, object]:
    checked = one.checked_at is not None
    return {
        "Bid": one.bid,
        "Closes": day(one.closing_date),
        "Days left": one.days_left,
        "Readiness": one.readiness if checked else None,
        "Trend": list(one.trend) * (2 if len(one.trend) == 1 else 1),
        "7 days": one.week if checked else None,
        "Knock-outs": one.open_knockouts if checked else None,
        "Blockers": one.blockers if checked else None,
        "Last check": [one.behind.label if one.behind else "Up to date"],
        "Most serious": title_of(one.worst) if one.worst else "Open rows" if one.open_rows else "",
        "Confirmed": f"{share(one.confirmed, one.rows)} of {one.rows:,}" if checked else "",
        "Title": one.title,
    }


def show_bids(bids: Sequence[OpenBid]) -> None:
    if not bids:
        st.info("No bid is open. Those that are submitted or archived are under “Archive and export”.")
        st.page_link(page("new_bid"), label="Start a bid", icon=":material/add:")
        return
    states = ["Up to date", *dict.fromkeys(one.behind.label for one in bids if one.behind)]
    chosen = st.dataframe(
        pl.DataFrame(map(line, bids), infer_schema_length=None),
        key=f"portfolio {hash(tuple(one.bid for one in bids))}",
        alt="The open bids, the next to close first",
        hide_index=True,
        height=min(500, 37 + 35 * len(bids)),
        placeholder="",
        on_select="rerun",
        selection_mode="single-cell",
        column_config={
            "Bid": Column.TextColumn(width=130, pinned=True),
            "Closes": Column.TextColumn(width=92),
            "Days left": Column.NumberColumn(width=72),
            "Readiness": Column.ProgressColumn(width=120, min_value=0, max_value=100, format="%d", color="blue"),
            "Trend": Column.LineChartColumn(width=80, y_min=0, y_max=100, color="blue"),
            "7 days": Column.NumberColumn(width=60, format="%+d", help="Readiness gained in the last seven days"),
            "Knock-outs": Column.NumberColumn(width=84, help="Those that nobody has confirmed"),
            "Blockers": Column.NumberColumn(width=70, help="Findings that block sign-off, open rows aside"),
            "Most serious": Column.TextColumn(width=230),
            "Last check": Column.MultiselectColumn(
                width=170, options=states, color=["green", *["orange"] * (len(states) - 1)]
            ),
        },
    )
    st.caption("Click a bid for its readiness, what changed since yesterday, and its status report.")
    if cells := chosen["selection"]["cells"]:
        st.switch_page(page("readiness"), query_params={"bid": bids[cells[0][0]].bid})


def show_people(now: Overview) -> None:
    if not now.loads:
        st.success("No work is left in the open bids.")
        return
    table = [
        {
            "Person": load.person,
            "Load": ["Overloaded" if load.overloaded else "Fits" if load.tightest else "No date ahead"],
            "Hours a day": load.hours_a_day,
            "Rows to answer": load.rows,
            "Sections to write": load.sections,
            "Decisions": load.decisions,
            "Hours in all": load.hours,
            "Tightest bid": load.tightest,
            "Bids": len(load.bids),
        }
        for load in now.loads
    ]
    top = max(hours_a_day(), now.loads[0].hours_a_day)
    st.dataframe(
        pl.DataFrame(table, infer_schema_length=None),
        hide_index=True,
        alt="Each person's work, the busiest first",
        placeholder="",
        column_config={
            "Load": Column.MultiselectColumn(
                options=["Overloaded", "Fits", "No date ahead"], color=["red", "green", "gray"]
            ),
            "Hours a day": Column.ProgressColumn(min_value=0, max_value=top, format="%.1f", color="blue"),
        },
    )
    st.caption(
        f"Overloaded means more than {hours_a_day():g} hours a working day to meet every closing date, at a standard "
        "time for each row, section and decision. A role's unassigned work is shared evenly among those who hold it. "
        "To move work, assign rows on Coverage."
    )


def show_lapse(lapse: SharedLapse) -> None:
    record, when, hits = st.columns([4, 3, 4], vertical_alignment="center")
    with record:
        record_link(lapse.record, cut(lapse.title, 52))
    cause = "Expiry" if lapse.cause is Cause.EXPIRY else "Review"
    when.caption(plain(f"{cause} {day(lapse.lapses_on)} · {cut(lapse.owner, 30)}"))
    said = []
    for blocks, badge in ((True, ":red-badge[Before it closes]"), (False, ":blue-badge[Soon after]")):
        if names := [f"{hit.bid} ({counted(hit.rows, 'row')})" for hit in lapse.hits if hit.blocks is blocks]:
            said.append(f"{badge} {plain(some_of(names))}")
    hits.markdown("  \n".join(said))


def show_lapses(now: Overview) -> None:
    if not now.lapses:
        st.success("No evidence that an open bid rests on lapses before it closes, or in the 90 days after.")
    lines = st.container(gap="xsmall")
    for lapse in paged(now.lapses, 8, key=f"portfolio lapses {len(now.lapses)}"):
        with lines:
            show_lapse(lapse)
    if now.lapses_left_out:
        st.page_link(page("expiring"), label=f":primary[And {now.lapses_left_out:,} more]")


def show_archive(now: Overview) -> None:
    st.subheader("Archive")
    st.caption("An archived bid leaves every list and takes no changes. Nothing is deleted, and it can be restored.")
    labels = {one.bid: f"{one.bid} · {one.state.capitalize()}" for one in now.closed}
    labels |= {one.bid: f"{one.bid} · {countdown(one.days_left) or 'Open'}" for one in now.bids}
    may = visit.person.holds(*LEADERS)
    if not may:
        st.caption("The bid lead or a manager can archive and restore bids.")
    elif labels:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = fresh_key("archive")
            name = st.selectbox("Bid to archive", list(labels), None, labels.__getitem__, key=f"{key} bid")
            note = st.text_input("Reason", key=f"{key} note", placeholder="Optional")
            if st.button("Archive", disabled=name is None) and name:
                attempt(lambda: portfolio.archive(name, by=visit.signer, note=note), "Archived.", renewing="archive")
    lines = st.container(gap="xxsmall")
    for one in paged(portfolio.archived()[::-1], 8, key="archived"):
        with lines.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{one.bid}, archived on {day(one.archived_at)}", width="stretch")
            if may and st.button("Restore", key=f"restore {one.bid}"):
                attempt(partial(portfolio.restore, one.bid, by=visit.signer), f"Restored {one.bid}.")


def show_export() -> None:
    workspace, signer = visit.workspace, visit.signer

    def everything(format: str) -> bytes:
        file = io.BytesIO()
        workspace.export_all(file, format=format, by=signer)
        return file.getvalue()

    st.subheader("Export everything")
    yours = (
        f"It {'includes' if right.admits(visit.person) else 'leaves out'} {right.covers}." for right in Restriction
    )
    st.caption(" ".join(["Every view, table and original file of every bid, as one zip file.", *yours]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = st.selectbox("Tables as", ["CSV", "Parquet"], width=130).lower()
        make = partial(everything, format)
        st.download_button("Export", make, f"workspace-{format}.zip", icon=":material/download:", on_click="ignore")
    st.caption("A large workspace takes minutes. `workbench export-all` shows its progress.")


now = portfolio.overview()
top = st.container(horizontal=True, vertical_alignment="center")
top.title("Portfolio", width="stretch")
if now.behind:
    top.badge(f"{counted(len(now.behind), 'bid')} out of date", color="orange")
    if top.button("Bring up to date", icon=":material/refresh:", type="primary"):
        attempt(update, "Checked.")
headline(now)
view = choose_in_url("view", VIEWS, st.segmented_control, "", required=True)
if view == "bids":
    show_bids(now.bids)
elif view == "people":
    show_people(now)
elif view == "lapses":
    show_lapses(now)
else:
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_archive(now)
    with right:
        show_export()
