"""Expiring evidence: expiries and reviews against each open bid's closing date, and what each would block."""

from collections.abc import Sequence
from datetime import date, timedelta

import plotly.graph_objects as go
import streamlit as st

from workbench.library.lapses import Cause, Lapse, OpenBid, Outlook
from workbench.phrases import counted, shorten
from workbench.web.charts import chart_text, show_chart
from workbench.web.links import record_link, row_line
from workbench.web.look import COLOURS, INK, KNOCKOUT, Tone, closing, day, paged, plain
from workbench.web.visit import current_visit
from workbench.web.working import working

CHOSEN = "expiring chosen"
SPANS = {"3 months": 92, "6 months": 183, "A year": 366, "All": None}
KINDS: dict[Tone, str] = {"red": "Blocks a bid", "orange": "Lapses before a bid closes", "blue": "Lapses later"}
PER_CHART = 20

visit = current_visit()
library = visit.workspace.evidence


def tone(lapse: Lapse, outlook: Outlook) -> Tone:
    horizon = max([outlook.as_of, *(bid.horizon for bid in outlook.bids)])
    return "red" if lapse.blocks else "orange" if lapse.on < horizon else "blue"


def named_bids(outlook: Outlook) -> list[OpenBid]:
    at_hand = visit.at_hand
    return [bid for bid in outlook.bids if at_hand is None or bid.bid in at_hand]


def when(on: date, as_of: date) -> str:
    days = (on - as_of).days
    span = counted(abs(days), "day")
    return f"{day(on)}, " + ("today" if not days else f"in {span}" if days > 0 else f"{span} ago")


def timeline(lapses: Sequence[Lapse], outlook: Outlook, chosen: Lapse) -> go.Figure:
    days = [outlook.as_of, *(lapse.on for lapse in lapses), *(b.closing_date for b in outlook.bids if b.closing_date)]
    # Something that lapsed years ago, or never will, stands at the edge, so that it does not squeeze the rest.
    first = max(min(days), outlook.as_of - timedelta(days=120))
    last = min(max(days), outlook.as_of + timedelta(days=5 * 365))
    margin = max(timedelta(days=4), (last - first) / 14)
    places = list(range(len(lapses)))
    marks = go.Scatter(
        x=[min(max(lapse.on, first), last) for lapse in lapses],
        y=places,
        mode="markers+text",
        text=["" if first <= lapse.on <= last else f"Off the scale: {day(lapse.on)}" for lapse in lapses],
        textposition=["middle left" if lapse.on > last else "middle right" for lapse in lapses],
        marker={
            "color": [COLOURS[tone(lapse, outlook)] for lapse in lapses],
            "symbol": ["circle" if lapse.cause is Cause.EXPIRY else "diamond" for lapse in lapses],
            "size": [19 if lapse is chosen else 13 for lapse in lapses],
            "line": {"color": INK, "width": [2 * (lapse is chosen) for lapse in lapses]},
        },
        hovertext=[f"{chart_text(lapse.headline)}<br>{when(lapse.on, outlook.as_of)}" for lapse in lapses],
        hovertemplate="%{hovertext}<extra></extra>",
    )
    figure = go.Figure(marks, layout={"template": "none", "showlegend": False})
    lines = [(outlook.as_of, "Now", "dot")]
    lines += [
        (b.closing_date, f"{chart_text(b.bid, 24)} closes", "solid") for b in named_bids(outlook) if b.closing_date
    ]
    for level, (on, label, dash) in enumerate(lines, start=1):
        figure.add_shape(type="line", x0=on, x1=on, y0=-level - 0.3, y1=len(lapses), line={"width": 1, "dash": dash})
        figure.add_annotation(x=on, y=-level, text=label, showarrow=False, xanchor="left", bgcolor="white")
    figure.update_layout(
        height=24 * (len(lapses) + len(lines)) + 50,
        xaxis={"type": "date", "range": [first - margin, last + margin], "showgrid": False},
        yaxis={
            "tickvals": places,
            "ticktext": [chart_text(lapse.title, 38) for lapse in lapses],
            "range": [len(lapses) - 0.4, -len(lines) - 0.6],
            "zeroline": False,
        },
    )
    return figure


def show_lapse(lapse: Lapse, outlook: Outlook) -> None:
    st.text(lapse.title)
    ahead, past = ("Valid until", "Expired on") if lapse.cause is Cause.EXPIRY else ("Review by", "Review was due on")
    what = past if lapse.on < outlook.as_of else ahead
    st.caption(plain(f"{what} {when(lapse.on, outlook.as_of)}. Owner: {lapse.owner}."))
    record_link(lapse.record, "Open the record")
    if lapse.blocks:
        cure = "renew it" if lapse.cause is Cause.EXPIRY else "approve it again"
        st.markdown(f"**It blocks {counted(len(lapse.blocks), 'row')}** until you {cure} or drop the claim.")
    elif lapse.rows:
        st.markdown(f"It outlasts every bid that uses it, for {counted(len(lapse.rows), 'row')}.")
    else:
        st.markdown("No open bid rests on it.")
    for use in paged(lapse.blocks or lapse.rows, 5, key=f"blocked by {lapse.record}"):
        with st.container(gap=None):
            row_line(use.bid, use.row, use.ref, KNOCKOUT * use.knockout, name_bid=len(outlook.bids) > 1)
            st.text(shorten(use.text, 200))


def show_lapses(outlook: Outlook) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        soonest = (outlook.lapses[0].on - outlook.as_of).days
        usual = next(name for name, days in list(SPANS.items())[1:] if days is None or soonest <= days)
        reach = SPANS[
            st.segmented_control("Ahead", list(SPANS), default=usual, required=True, label_visibility="collapsed")
        ]
        only_used = st.toggle("Only what bids use")
        st.download_button(
            "Calendar file", library.calendar, "evidence.ics", icon=":material/event:", on_click="ignore"
        )
    lapses = [
        lapse
        for lapse in sorted(outlook.lapses, key=lambda lapse: not lapse.blocks)
        if (lapse.blocks or reach is None or (lapse.on - outlook.as_of).days <= reach) and (lapse.rows or not only_used)
    ]
    if not lapses:
        st.success("Nothing lapses in that time.")
        return
    chart, detail = st.columns([5, 3], gap="medium")
    with chart:
        drawing = st.container()
        shown = paged(lapses, PER_CHART, key=f"lapses {len(lapses)}")
    names = {f"{lapse.cause} {lapse.record}": lapse for lapse in shown}
    with detail, st.container(border=True):
        chosen = names[
            st.selectbox("Show", list(names), 0, lambda n: names[n].headline, key=CHOSEN, label_visibility="collapsed")
        ]
        show_lapse(chosen, outlook)
    with drawing:
        show_chart(
            timeline(shown, outlook, chosen),
            key="lapses",
            alt="When each record expires or is due for review, against the bids' closing dates",
            on_click=lambda _, point: st.session_state.update({CHOSEN: list(names)[point]}),
        )
        keys = " &nbsp; ".join(f":{colour}[●] {name}" for colour, name in KINDS.items())
        st.caption(f"{keys} &nbsp; ◆ A review, not an expiry. Click a mark.")


def show_undated(outlook: Outlook) -> None:
    st.subheader(f"{counted(len(outlook.undated), 'record')} without a date", anchor=False)
    st.caption(
        "No date is guessed. Approving a record sets its review for a year on; a certificate also needs its expiry."
    )
    lines = st.container(gap="xxsmall")
    for one in paged(outlook.undated, 10, key="undated"):
        with lines.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            record_link(one.record, shorten(one.title, 120))
            if one.needs_expiry:
                st.badge("When does it expire?", color="orange")
            st.caption(f"{counted(one.rows, 'row')} would rest on it" if one.rows else "", width="content")


st.title("Expiring evidence")
with working("Matching the latest changes"):
    outlook = library.expiring(visit.bid().name if visit.workspace.bids() else None, at_hand=visit.at_hand)
blocked = {(use.bid, use.row) for lapse in outlook.lapses for use in lapse.blocks}
closings = [
    f"The bid “{b.bid}” {closing(b.closing_date, outlook.as_of) if b.closing_date else 'has no closing date'}."
    for b in named_bids(outlook)
]
if others := len(outlook.bids) - len(closings):
    closings.append(f"The rows of {counted(others, 'other bid')} count as their last checks left them.")
blocking = f"Lapses block {counted(len(blocked), 'row')}." if blocked else "No lapse blocks a row."
st.caption(plain(" ".join([f"As of {day(outlook.as_of)}.", *closings, blocking])))
if outlook.lapses:
    show_lapses(outlook)
elif outlook.undated:
    st.info("No record has an expiry or a review date yet. Start with those that the bids rest on most.")
else:
    st.info("The library is empty, so nothing can expire.")
if outlook.undated:
    show_undated(outlook)
