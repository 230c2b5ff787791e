"""Coverage's heat map: where the open rows and the points at stake are. A click on a cell lists its rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from textwrap import wrap

import plotly.graph_objects as go
import streamlit as st
from plotly.colors import find_intermediate_color

from workbench.api.coverage import DIMENSIONS
from workbench.response.rows.heat import NO_CRITERION, Cell, Worth, heat_cells
from workbench.response.rows.standing import RegisterRow
from workbench.web.charts import chart_text, show_chart
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import INK, PAPER, paged
from workbench.web.row_filters import Filters

MOST_DOWN, MOST_ACROSS, CELL_PIXELS = 18, 10, 27
MEASURES = {"rows": "Open rows", "points": "Points at stake"}
_CLEAR, _PALE, _HOT = "#dcefe3", "rgb(253, 243, 238)", "rgb(222, 124, 108)"


def show_heat_map(rows: Sequence[RegisterRow], worth: Mapping[str, Worth], filters: Filters) -> None:
    labels = {name: filters.facets[name].label for name in DIMENSIONS}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        down = choose_in_url("down", labels, st.selectbox, "Down the side", width=190)
        others = {name: label for name, label in labels.items() if name not in (down, "section")}
        across = choose_in_url("across", others, st.selectbox, "Across the top", width=190)
        measure = choose_in_url("heat", MEASURES, st.selectbox, "Colour by", width=190)
        figures = "The points that open rows carry" if measure == "points" else "Open rows out of all"
        st.caption(f"{figures}. Click a cell to list its rows.")
    cells = heat_cells(rows, worth, filters.facets[down].of, filters.facets[across].of)
    heat = {cell: cell.points_open if measure == "points" else cell.open for cell in cells}
    if measure == "points" and not any(one.points for one in worth.values()):
        st.info("No weighted criterion is tied to a row of this tender, so no points are at stake. See the Brief.")
    drawing, weights = st.container(), {one.criterion: one.weight for one in worth.values()}
    lines = paged(_ordered([(c.down, heat[c]) for c in cells], weights), MOST_DOWN, key=f"heat {down} {len(cells)}")
    columns = _ordered([(cell.across, heat[cell]) for cell in cells], weights)
    if columns[MOST_ACROSS:]:
        st.caption(f"The first {MOST_ACROSS} of {len(columns)} columns are shown. Put them down the side to see all.")
    shown = [cell for cell in cells if cell.down in lines and cell.across in columns[:MOST_ACROSS]]

    def clicked(_: int, point: int) -> None:
        put_in_url(down, shown[point].down)
        put_in_url(across, shown[point].across)
        put_in_url("view", None)

    with drawing:
        figure = _figure(shown, heat, lines, columns[:MOST_ACROSS], points=measure == "points")
        show_chart(figure, key="heat map", alt=f"{MEASURES[measure]} by {down} and {across}", on_click=clicked)


def _ordered(heats: Sequence[tuple[str, float]], weights: Mapping[str, float]) -> list[str]:
    """Criteria by their weight, and anything else hottest first."""
    totals: dict[str, float] = defaultdict(float)
    for name, heat in heats:
        totals[name] += heat
    return sorted(totals, key=lambda name: (name == NO_CRITERION, -weights.get(name, 0), -totals[name]))


def _figure(
    cells: Sequence[Cell], heat: Mapping[Cell, float], lines: Sequence[str], columns: Sequence[str], *, points: bool
) -> go.Figure:
    hottest = max(heat.values()) or 1
    # The square root keeps a cell with a few rows from fading out beside one with hundreds.
    colours = [_colour(cell, (heat[cell] / hottest) ** 0.5) for cell in cells]
    # Bars, since Plotly's own heat map has no cell that can be selected.
    marks = go.Bar(
        orientation="h",
        base=[columns.index(cell.across) - 0.49 for cell in cells],
        x=[0.98] * len(cells),
        y=[lines.index(cell.down) for cell in cells],
        width=0.9,
        marker_color=colours,
        text=[f"{round(cell.points_open, 1):g}" if points else f"{cell.open:,} / {cell.rows:,}" for cell in cells],
        textposition="inside",
        insidetextanchor="middle",
        textfont={"color": INK},
        hovertext=[
            f"{chart_text(cell.down)}<br>{chart_text(cell.across)}<br>"
            f"{cell.open:,} of {cell.rows:,} open, with {cell.points_open:g} points"
            for cell in cells
        ],
        hoverinfo="text",
    )
    bare = {"showgrid": False, "zeroline": False}
    headings = ["<br>".join(map(chart_text, wrap(name, 16, max_lines=3, placeholder=" …"))) for name in columns]
    across = {"tickvals": list(range(len(columns))), "ticktext": headings, "range": [-0.5, max(len(columns), 4) - 0.5]}
    down = {"tickvals": list(range(len(lines))), "ticktext": [f"{chart_text(name, 52)} " for name in lines]}
    return go.Figure(
        marks,
        layout={
            "template": "none",
            "barmode": "overlay",
            "height": CELL_PIXELS * len(lines) + 56,
            "xaxis": bare | across | {"side": "top", "tickangle": 0},
            "yaxis": down | {"range": [len(lines) - 0.5, -0.5], "zeroline": False, "gridcolor": "#eef1f4"},
        },
    )


def _colour(cell: Cell, depth: float) -> str:
    if not cell.open:
        return _CLEAR
    return str(find_intermediate_color(_PALE, _HOT, depth, colortype="rgb")) if depth else PAPER
