"""Deliverables: everything that is handed in, with its owner, its file and its state."""

import streamlit as st

from workbench.response.deliverables.board import State
from workbench.web.deliverable_panel import STATE_TONES, offer_item, offer_links, offer_suggestions, show_deliverable
from workbench.web.links import put_in_url
from workbench.web.tables import chips
from workbench.web.visit import current_visit

ROW_HEIGHT = 35

visit = current_visit()
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Deliverables", width="content")
bid = visit.bid()
items = bid.deliverables.all()
due = [item for item in items if item.state is not State.NOT_APPLYING]
ready = sum(item.state in (State.ATTACHED, State.MADE) for item in due)
heading.caption(f"{ready} of {len(due)} ready" if items else "", width="stretch")
is_open = not bid.timetable().submitted_at
if is_open:
    with heading:
        offer_item(bid)
    offer_links(bid)
board = st.container()
if is_open:
    offer_suggestions(bid)
if not items:
    board.info("No list of what to hand in was found in the tender. Add each item, and the gate will check its file.")
    st.stop()

table, panel = board.columns([6, 5], gap="medium")
lines = [
    {
        "Item": i.title,
        "State": [i.state.label],
        "Volume": i.volume.capitalize(),
        "Owner": i.owner,
    }
    for i in items
]
first_open = next((at for at, item in enumerate(items) if STATE_TONES[item.state] in ("red", "orange")), 0)
asked = next((at for at, item in enumerate(items) if item.id == st.query_params.get("item")), first_open)
picked = table.dataframe(
    lines,
    hide_index=True,
    height=min(len(items) + 1, 18) * ROW_HEIGHT + 3,
    row_height=ROW_HEIGHT,
    column_config={
        "Item": st.column_config.TextColumn(width=270),
        "State": chips({state.label: tone for state, tone in STATE_TONES.items()}, 100),
    },
    on_select="rerun",
    selection_mode="single-row-required",
    selection_default={"selection": {"rows": [asked]}},
    key=f"board {bid.name} {len(items)}",
)
chosen = items[next(iter(picked.selection.rows), asked)]
put_in_url("item", chosen.id)
with panel:
    show_deliverable(bid, chosen)
