"""A table of the register's rows, in which one is opened or several are ticked."""

from collections.abc import Callable, Sequence

import polars as pl
import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import in_words, shorten
from workbench.response.rows.standing import RegisterRow
from workbench.tender.rows import Kind
from workbench.values import content_hash
from workbench.web.look import STATUS_TONES, Tone
from workbench.web.row_filters import FACETS
from workbench.web.tables import chips, show_list
from workbench.web.ticked_rows import TABLE, decide_together, keep_ticks, ticks
from workbench.web.visit import fresh_key

ROW_PIXELS = 61  # the least at which the grid wraps text
LONGEST_TEXT = 135  # what fits in a row's three lines
_KNOCKOUT = in_words(Kind.KNOCKOUT)
_TONES: dict[str, Tone] = {status.label: tone for status, tone in STATUS_TONES.items()} | {_KNOCKOUT: "red"}
_PIXELS = {"Clause": 66, "Requirement": 316, "Owner": 92, "Evidence or answer": 350, "Why": 300}


def show_table(bid: Bid, rows: Sequence[RegisterRow], open_row: Callable[[str], None], *, height: int) -> None:
    ticked, ids = ticks(bid), [row.id for row in rows]
    frozen = bid.timetable().submitted_at is not None
    columns = {name: st.column_config.TextColumn(width=pixels) for name, pixels in _PIXELS.items()}
    show_list(
        _frame(rows),
        columns | {"Status": chips(_TONES, 120)},
        lambda position: open_row(ids[position]),
        key=f"{fresh_key(TABLE)} {content_hash(bid.name, ids)}",
        name_pixels=58,
        ticked=[position for position, name in enumerate(ids) if name in ticked],
        on_tick=None if frozen else lambda positions: keep_ticks(bid, [ids[position] for position in positions]),
        alt="The rows of the register that match the filters",
        height=min(height, 37 + ROW_PIXELS * len(rows)),
        row_height=ROW_PIXELS,
    )
    if frozen:
        st.caption("Click a row to open it.")
    elif chosen := [row for row in rows if row.id in ticked]:
        with st.bottom:
            decide_together(bid, chosen, open_row)
    else:
        st.caption("Click a row to open it. Tick several to accept, assign or edit them together.")


def _frame(rows: Sequence[RegisterRow]) -> pl.DataFrame:
    def facet(name: str) -> dict[str, list[str]]:
        return {FACETS[name].label: [FACETS[name].of(row) for row in rows]}

    return pl.DataFrame(
        {
            "Row": [row.id for row in rows],
            "Clause": [row.ref for row in rows],
            "Requirement": [shorten(f"… {row.text}" if row.lead_in else row.text, LONGEST_TEXT) for row in rows],
            "Status": [row.status.label + f"\n{_KNOCKOUT}" * (row.kind is Kind.KNOCKOUT) for row in rows],
            **facet("owner"),
            "Evidence or answer": [shorten(row.answer or row.quote or "", LONGEST_TEXT) for row in rows],
            "Why": [row.reason for row in rows],
            **facet("kind"),
            **facet("strength"),
            **facet("section"),
        }
    ).with_columns(pl.col("Status").str.split("\n"))  # far quicker than building a list for each row
