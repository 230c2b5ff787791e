"""Deliverables: everything that is handed in, with its owner, its file and its state."""

import streamlit as st

from workbench.response.deliverables import State
from workbench.web.deliverable_panel import offer_item, offer_links, show_deliverable
from workbench.web.links import put_in_url
from workbench.web.visit import current_visit

MARKS = {State.MISSING: "✕", State.FAULTY: "✕", State.TO_CONFIRM: "!", State.NOT_APPLYING: "–"}
ROW_HEIGHT = 35

visit = current_visit()
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Deliverables", width="content")
bid = visit.bid()
items = bid.deliverables.all()
due = [item for item in items if item.state is not State.NOT_APPLYING]
ready = sum(item.state in (State.ATTACHED, State.MADE) for item in due)
heading.caption(f"{ready} of {len(due)} ready" if items else "", width="stretch")
if not bid.timetable().submitted_at:
    with heading:
        offer_item(bid)
    offer_links(bid)
if not items:
    st.info("No list of what to hand in was found in the tender. Add each item, and the gate will check its file.")
    st.stop()

table, panel = st.columns([6, 5], gap="medium")
lines = [
    {
        "Item": i.title,
        "State": f"{MARKS.get(i.state, '✓')} {i.state.label}",
        "Owner": i.owner,
        "Volume": i.volume.capitalize(),
    }
    for i in items
]
asked = next((at for at, item in enumerate(items) if item.id == st.query_params.get("item")), 0)
picked = table.dataframe(
    lines,
    hide_index=True,
    height=min(len(items) + 1, 18) * ROW_HEIGHT + 3,
    row_height=ROW_HEIGHT,
    column_config={"Item": st.column_config.TextColumn(width=200)},
    on_select="rerun",
    selection_mode="single-row-required",
    selection_default={"selection": {"rows": [asked]}},
    key=f"board {bid.name} {len(items)}",
)
chosen = items[next(iter(picked.selection.rows), asked)]
put_in_url("item", chosen.id)
with panel:
    show_deliverable(bid, chosen)
