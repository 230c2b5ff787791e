"""Portfolio: every open bid as last checked, who is overloaded, and which lapses hit which bids."""

import io
from collections.abc import Sequence
from functools import partial

import polars as pl
import streamlit as st

from workbench.checks.portfolio import OpenBid, Overview, SharedLapse
from workbench.checks.workload import hours_a_day
from workbench.decisions.entries import LEADERS
from workbench.decisions.rights import Restriction
from workbench.phrases import countdown, counted, in_words, shorten
from workbench.values import content_hash
from workbench.web.finding_list import title_of
from workbench.web.links import choose_in_url, record_link
from workbench.web.look import PRIMARY, Tone, day, paged, plain
from workbench.web.tables import chips, compact, date_column, show_list
from workbench.web.visit import attempt, current_visit, fresh_key, page
from workbench.web.working import show_progress, working

VIEWS = {"bids": "Bids", "people": "People", "lapses": "Lapses", "archive": "Archive and export"}
STANDINGS: dict[str, Tone] = {
    "Pressing": "red",
    "Out of date": "orange",
    "In hand": "blue",
    "Ready": "green",
    "Signed": "green",
}
LOADS: dict[str, Tone] = {"Overloaded": "red", "Fits": "green", "No date ahead": "gray"}
WHEN = {True: "Before it closes", False: "Soon after"}
SOON_DAYS = 7
OPENED = "opened bid"
Column = st.column_config

visit = current_visit()
portfolio = visit.workspace.portfolio


def closes_soon(one: OpenBid) -> bool:
    return one.days_left is not None and 0 <= one.days_left <= SOON_DAYS


def headline(now: Overview) -> None:
    soon = sum(map(closes_soon, now.bids))
    blocked = [one for one in now.bids if one.blockers or one.open_rows]
    overloaded = [load.person for load in now.loads if load.overloaded]
    hit = {hit.bid for lapse in now.lapses for hit in lapse.hits if hit.blocks}
    figures = [
        ("Open bids", len(now.bids), f"{soon:,} closing within a week"),
        ("Not ready to sign", len(blocked), counted(sum(one.open_knockouts for one in blocked), "open knock-out")),
        ("People overloaded", len(overloaded), plain(shorten(", ".join(overloaded), 34)) or "The work fits"),
        ("Bids hit by a lapse", len(hit), "before they close"),
    ]
    for column, (label, value, note) in zip(st.columns(4), figures, strict=True):
        column.metric(label, f"{value:,}", note, delta_color="off", delta_arrow="off", border=True)


def update() -> None:
    with working("Checking the bids that are out of date"):
        portfolio.update(progress=show_progress)


def line(one: OpenBid) -> dict[str, object]:
    figures = {
        "Readiness": one.readiness,
        "Trend": list(one.trend) * (2 if len(one.trend) == 1 else 1),
        "7 days": one.week,
        "Knock-outs": one.open_knockouts,
        "Blockers": one.blockers,
        "Open rows": one.open_rows,
    }
    return {
        "Bid": one.bid,
        "Closes": one.closing_date,
        "Days left": one.days_left if (one.days_left or 0) >= 0 else None,
        **(figures if one.checked_at else dict.fromkeys(figures)),
        "Standing": [standing(one)],
        "Most serious": title_of(one.worst) if one.worst else "",
        "Title": one.title,
        "Since its last check": one.behind.label if one.behind else "",
    }


def standing(one: OpenBid) -> str:
    if one.behind:
        return "Out of date"
    if not (one.blockers or one.open_rows):
        return "Signed" if one.signed else "Ready"
    return "Pressing" if closes_soon(one) else "In hand"


def show_bids(bids: Sequence[OpenBid]) -> None:
    if not bids:
        st.info("No bid is open. Those that are submitted or archived are under “Archive and export”.")
        st.page_link(page("new_bid"), label="Start a bid", icon=":material/add:")
        return
    columns = {
        "Closes": date_column(),
        "Days left": Column.NumberColumn(width=68),
        "Readiness": Column.ProgressColumn(width=100, min_value=0, max_value=100, format="%d", color=PRIMARY),
        "Trend": Column.LineChartColumn(width=64, y_min=0, y_max=100, color=PRIMARY),
        "7 days": Column.NumberColumn(width=56, format="%+d", help="Readiness gained in the last seven days"),
        "Knock-outs": Column.NumberColumn(width=80, help="Those that nobody has confirmed"),
        "Blockers": Column.NumberColumn(width=66, help="Findings that block sign-off, besides the open rows"),
        "Open rows": Column.NumberColumn(width=78, format="localized", help="Knock-outs aside"),
        "Standing": chips(STANDINGS, 96),
    }
    show_list(
        pl.DataFrame(map(line, bids), infer_schema_length=None),
        columns,
        lambda position: st.session_state.update({OPENED: bids[position].bid}),
        key=f"portfolio {content_hash([one.bid for one in bids])}",
        name_pixels=min(240, 40 + 6 * max(len(one.bid) for one in bids)),
        alt="The open bids, the next to close first",
        **compact(len(bids)),
    )
    st.caption(
        "Click a bid for its readiness, what changed since yesterday, and its status report. "
        "A pressing bid closes within a week and cannot be signed yet."
    )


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
        alt="Each person's work, the busiest first",
        **compact(len(table)),
        column_config={
            "Load": chips(LOADS),
            "Hours a day": Column.ProgressColumn(min_value=0, max_value=top, format="%.1f", color=PRIMARY),
            **dict.fromkeys(("Rows to answer", "Decisions", "Hours in all"), Column.NumberColumn(format="%,.0f")),
        },
    )
    st.caption(
        f"Overloaded means more than {hours_a_day():g} hours a working day to meet every closing date, at a standard "
        "time for each row, section and decision. A role's unassigned work is shared evenly among those who hold it. "
        "To move work, assign rows on Coverage."
    )


def show_hits(lapse: SharedLapse, bids: Sequence[OpenBid]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        record_link(lapse.record, shorten(lapse.title, 40))
        st.caption(plain(f"{in_words(lapse.cause)}. Owner: {shorten(lapse.owner, 24)}."))
    hits = {hit.bid: hit for hit in lapse.hits}
    table = [
        {"Bid": one.bid, "Closes": one.closing_date, "Rows": hit.rows, "It lapses": [WHEN[hit.blocks]]}
        for one in bids
        if (hit := hits.get(one.bid))
    ]
    st.dataframe(
        sorted(table, key=lambda line: line["It lapses"] != [WHEN[True]]),
        column_config={
            "Bid": Column.TextColumn(width=240),
            "Closes": date_column(),
            "It lapses": chips({WHEN[True]: "red", WHEN[False]: "blue"}, 124),
        },
        alt="The bids that the chosen lapse hits",
        **compact(len(table), most=13),
    )


def show_lapses(now: Overview) -> None:
    if not now.lapses:
        st.success("No evidence that an open bid rests on lapses before it closes, or in the 90 days after.")
        return
    table = [
        {
            "Record": lapse.title,
            "Lapses": lapse.lapses_on,
            "Bids hit": sum(hit.blocks for hit in lapse.hits),
            "Later": sum(not hit.blocks for hit in lapse.hits),
        }
        for lapse in now.lapses
    ]
    left, right = st.columns([1, 1.1])
    chosen = left.dataframe(
        table,
        column_config={
            "Record": Column.TextColumn(width=240),
            "Lapses": date_column(),
            "Bids hit": Column.NumberColumn(width=64, help="Those that close after it lapses"),
            "Later": Column.NumberColumn(width=50, help="Those that close in the 90 days before it lapses"),
        },
        key=f"lapses {content_hash([lapse.record for lapse in now.lapses])}",
        on_select="rerun",
        selection_mode="single-row-required",
        alt="The records that lapse, those that hit most bids first",
        **compact(len(table)),
    )
    with right:
        show_hits(now.lapses[next(iter(chosen["selection"]["rows"]), 0)], now.bids)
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


if opened := st.session_state.pop(OPENED, None):
    st.switch_page(page("readiness"), query_params={"bid": opened})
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
