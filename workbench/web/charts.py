"""Plotly charts in the workbench's look, whose marks lead somewhere when they are clicked."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from workbench.phrases import shorten
from workbench.web.look import COLOURS, PAPER, QUIET, Tone
from workbench.web.visit import fresh_key, renew_key

BAR_PIXELS = 24
LONGEST_LABEL = 30
SHORTEST_SCALE = 5  # so that a bar of one does not look like a lot


class Series(NamedTuple):
    """One colour of a stacked bar."""

    name: str
    tone: Tone
    values: Mapping[str, float]  # by the bar's name


class Click(NamedTuple):
    bar: str
    series: str | None  # None for the empty track beside a bar, which stands for all of it


class _Stacked(NamedTuple):
    name: str
    tone: Tone
    values: tuple[float, ...]
    stands_out: tuple[bool, ...]


def chart_text(text: str, longest: int = 100) -> str:
    """Users' text for a label or a hover. Plotly would read it as HTML."""
    return escape(shorten(text, longest), quote=False)


def show_chart(figure: go.Figure, *, key: str, alt: str, on_click: Callable[[int, int], None] | None = None) -> None:
    """`on_click` takes the index of the trace and of the point, and runs before the page is drawn again."""
    show_styled(styled(figure), key=key, alt=alt, on_click=on_click)


def styled(figure: go.Figure) -> go.Figure:
    """Plotly takes longer over this than a page takes to draw, so a page that many people rerun keeps the result."""
    axis = {"fixedrange": True, "automargin": True, "tickfont_color": QUIET, "title_font_color": QUIET}
    figure.update_layout(margin={"l": 0, "r": 8, "t": 4, "b": 4}, dragmode=False, hoverlabel={"align": "left"})
    return figure.update_xaxes(**axis).update_yaxes(**axis)


def show_styled(figure: go.Figure, *, key: str, alt: str, on_click: Callable[[int, int], None] | None = None) -> None:
    # A new key after each click forgets the selection, so that the same mark can be clicked again.
    drawn = fresh_key(key)

    def clicked() -> None:
        points = st.session_state[drawn]["selection"]["points"]
        renew_key(key)
        if points and on_click:
            on_click(points[0]["curve_number"], points[0]["point_index"])

    st.plotly_chart(
        figure,
        key=drawn,
        alt=alt,
        on_select=clicked if on_click else "ignore",
        selection_mode="points",
        config={"displayModeBar": False},
    )


def show_bars(
    bars: Sequence[str],
    series: Sequence[Series],
    on_click: Callable[[Click], None],
    *,
    key: str,
    alt: str,
    notes: Mapping[str, str] | None = None,
    stands_out: Callable[[Click], bool] = lambda _: True,
    bar_pixels: int = BAR_PIXELS,
) -> None:
    """Stacked horizontal bars, top to bottom. Each has its note at the right: by default, its total."""
    parts = tuple(
        _Stacked(
            part.name,
            part.tone,
            tuple(part.values.get(bar, 0) for bar in bars),
            tuple(stands_out(Click(bar, part.name)) for bar in bars),
        )
        for part in series
    )

    def clicked(trace: int, point: int) -> None:
        on_click(Click(bars[point], series[trace].name if trace < len(series) else None))

    said = tuple(notes[bar] for bar in bars) if notes else ()
    show_styled(_bars(tuple(bars), parts, said, bar_pixels), key=key, alt=alt, on_click=clicked)


@lru_cache(maxsize=256)
def _bars(bars: tuple[str, ...], series: tuple[_Stacked, ...], notes: tuple[str, ...], bar_pixels: int) -> go.Figure:
    places, names = list(range(len(bars))), [chart_text(bar) for bar in bars]
    totals = [sum(part.values[place] for part in series) for place in places]
    scale = 1.1 * max(SHORTEST_SCALE, *totals)  # even the longest bar has some track to click
    traces = [
        go.Bar(
            name=part.name,
            x=[value or None for value in part.values],
            marker_color=COLOURS[part.tone],
            marker_opacity=[1 if bold else 0.25 for bold in part.stands_out],
            hovertemplate=f"%{{customdata}}<br>{part.name}: %{{x:,.3~r}}<extra></extra>",
        )
        for part in series
    ]
    track = go.Bar(
        x=[scale - total for total in totals],
        marker_color=PAPER,
        hovertemplate="%{customdata}<extra></extra>",
    )
    figure = go.Figure([*traces, track], layout={"template": "none"})
    figure.update_traces(y=places, orientation="h", customdata=names)
    rows = {"tickvals": places, "range": [len(bars) - 0.5, -0.5], "showgrid": False, "zeroline": False}
    said = notes or [f"{total:,}" for total in totals]
    figure.add_scatter(x=[], y=[], yaxis="y2")  # an axis is drawn only if a trace uses it
    figure.update_layout(
        barmode="stack",
        bargap=0.25,
        showlegend=False,
        height=len(bars) * bar_pixels + 10,
        xaxis={"visible": False, "range": [0, scale]},
        yaxis=rows | {"ticktext": [chart_text(bar, LONGEST_LABEL) for bar in bars]},
        yaxis2=rows
        | {
            "ticktext": [f"{chart_text(note)} " for note in said],
            "overlaying": "y",
            "side": "right",
            "tickmode": "array",
        },
    )
    return styled(figure)


def show_legend(series: Sequence[Series]) -> None:
    """Apart from the chart, so that it stays in view while a long chart scrolls."""
    keys = (f'<span style="color: {COLOURS[part.tone]}">■</span>&nbsp;{escape(part.name)}' for part in series)
    st.html(f'<div style="font-size: .82rem; color: {QUIET}">{" &nbsp; ".join(keys)}</div>')
