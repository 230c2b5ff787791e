"""A chart of any query's result. It starts from a guess at the axes, which the reader can change."""

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from workbench.phrases import in_words
from workbench.web.charts import chart_text, show_chart
from workbench.web.look import COLOURS, SERIES_COLOURS, STATE_TONES, STATUS_TONES

KINDS = ("Bars", "Line", "Points")
MOST_BARS, MOST_SERIES, MOST_POINTS = 30, 8, 5_000
COUNT, ONE_COLOUR = "(number of rows)", "(nothing)"
_TONES = {str(name): tone for name, tone in (*STATUS_TONES.items(), *STATE_TONES.items())}


def show_result_chart(frame: pl.DataFrame, *, key: str) -> None:
    flat = [name for name, kind in frame.schema.items() if not kind.is_nested()]
    numbers = [name for name in flat if frame.schema[name].is_numeric()]
    words = [name for name in flat if name not in numbers]
    varied = [name for name in words if frame[name].n_unique() > 1]
    if not flat:
        st.info("Every column holds lists, so there is nothing to draw. Use unnest() or len() on one.")
        return
    x = (varied or words or flat)[0]
    series = next((name for name in varied[1:2] if frame[name].n_unique() <= MOST_SERIES), ONE_COLOUR)
    y = next((name for name in numbers if name != x), COUNT)
    with st.container(horizontal=True, gap="xsmall"):
        kind = st.selectbox("Chart", KINDS, int(x in numbers or frame.schema[x].is_temporal()), key=f"kind {key}")
        x = st.selectbox("By", flat, flat.index(x), key=f"x {key}")
        y = st.selectbox("Value", [*numbers, COUNT], [*numbers, COUNT].index(y), key=f"y {key}")
        series = st.selectbox("Colour", [ONE_COLOUR, *flat], [ONE_COLOUR, *flat].index(series), key=f"colour {key}")
    points, left_out = chart_points(frame, kind, x, y, series)
    show_chart(_figure(points, kind, x, y), key="result", alt=f"{kind} of the result")
    if left_out:
        st.caption(left_out)


def chart_points(frame: pl.DataFrame, kind: str, x: str, y: str, series: str) -> tuple[pl.DataFrame, str]:
    """As the columns x, y and series, with what was left out. Bars and lines add up the rows that share a place."""
    as_words = kind == "Bars" or not (frame.schema[x].is_numeric() or frame.schema[x].is_temporal())
    points = frame.with_columns(
        x=pl.col(x).cast(pl.String).fill_null("(none)") if as_words else pl.col(x),
        y=pl.lit(1.0) if y == COUNT else pl.col(y).cast(pl.Float64),
        series=pl.lit("") if series == ONE_COLOUR else pl.col(series).cast(pl.String).fill_null("(none)"),
    ).select("x", "y", "series")
    largest = points.group_by("series", maintain_order=True).len().top_k(MOST_SERIES, by="len")["series"].to_list()
    points = points.with_columns(
        series=pl.when(pl.col("series").is_in(largest)).then("series").otherwise(pl.lit("(others)"))
    )
    if kind != "Points":
        points = points.group_by("x", "series", maintain_order=True).agg(pl.sum("y"))
    places = points["x"].unique(maintain_order=True)
    if kind == "Bars" and len(places) > MOST_BARS:
        kept = points.filter(pl.col("x").is_in(places[:MOST_BARS].to_list()))
        return kept, f"The first {MOST_BARS} of {len(places):,} bars are drawn. Choose which with ORDER BY."
    left_out = f"The first {MOST_POINTS:,} of {len(points):,} points are drawn." if len(points) > MOST_POINTS else ""
    points = points.head(MOST_POINTS)
    return points if as_words else points.sort("x"), left_out


def _figure(points: pl.DataFrame, kind: str, x: str, y: str) -> go.Figure:
    figure, groups = go.Figure(layout={"template": "none"}), points.partition_by("series", as_dict=True)
    # Words stand at numbered places, since two that are cut to the same label would share a bar.
    names = points["x"].unique(maintain_order=True).to_list() if points.schema["x"] == pl.String else []
    places = {name: at for at, name in enumerate(names)}
    by: dict[str, object] = {"showgrid": False, "zeroline": False}
    if names:
        step = 1 + (len(names) - 1) // MOST_BARS
        by |= {"tickvals": list(places.values())[::step], "ticktext": [f"{chart_text(n, 44)} " for n in names[::step]]}
    for at, ((name,), group) in enumerate(groups.items()):
        along = [places.get(one, one) for one in group["x"]]
        values = group["y"].to_list()
        look = {
            "name": chart_text(in_words(name) if name in _TONES else name, 30),
            "marker_color": COLOURS[_TONES[name]] if name in _TONES else SERIES_COLOURS[at],
            "hovertext": [f"{chart_text(str(one))}: {value or 0:,.10g}" for one, value in group["x", "y"].rows()],
            "hoverinfo": "text+name",
        }
        if kind == "Bars":
            figure.add_bar(x=values, y=along, orientation="h", **look)
        else:
            figure.add_scatter(x=along, y=values, mode="lines+markers" if kind == "Line" else "markers", **look)
    value = {"title": chart_text(y), "rangemode": "tozero"}
    if kind == "Bars":
        figure.update_layout(xaxis=value, yaxis=by | {"range": [len(names) - 0.5, -0.5]}, height=100 + 22 * len(names))
    else:
        figure.update_layout(xaxis=by | {"title": chart_text(x)}, yaxis=value, height=360)
    legend = {"orientation": "h", "yanchor": "bottom", "y": 1, "traceorder": "normal"}
    return figure.update_layout(barmode="relative", showlegend=len(groups) > 1, legend=legend)
