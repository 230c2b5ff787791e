"""What the notebooks share: their workspace, a sign-in, and tables and charts in which users' text stays text."""

import os
from html import escape
from typing import Any

import marimo as mo
import plotly.graph_objects as go
import plotly.io as pio
import polars as pl

from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.errors import WorkbenchError
from workbench.phrases import in_words
from workbench.web.look import SERIES_COLOURS
from workbench.workspace import Workspace

_LONGEST_LINE = 60  # characters of a cell, past which it wraps


def open_workspace() -> Workspace:
    """The one that WORKBENCH_WORKSPACE names. Without one, the notebook stops here and says so."""
    pio.templates["workbench"] = go.layout.Template(layout={"colorway": SERIES_COLOURS})
    pio.templates.default = "plotly_white+workbench"  # Streamlit's, which importing it sets, draws in black elsewhere
    workspace = Workspace(os.environ.get("WORKBENCH_WORKSPACE", "workspace"))
    mo.stop(not workspace.exists, mo.md("There is no workspace here. Start with `workbench notebook`."))
    return workspace


def choose_bid(workspace: Workspace) -> mo.ui.dropdown:
    names = [known.bid for known in workspace.bids()]
    mo.stop(not names, mo.md("This workspace has no bid yet. Start one with `workbench run`."))
    return mo.ui.dropdown(names, value=names[-1], label="Bid", allow_select_none=False)


def sign_in_form() -> "mo.ui.form[Any, Any]":
    fields = {"name": mo.ui.text(label="Name"), "passphrase": mo.ui.text(label="Passphrase", kind="password")}
    return mo.md("{name} {passphrase}").batch(**fields).form(submit_button_label="Sign in", clear_on_submit=False)


def signed_in(workspace: Workspace, typed: dict[str, str] | None) -> tuple[Signer | None, mo.Html]:
    """Who signed in, if they may see prices, and what to tell them. The API checks their right again at each call."""
    right = Restriction.PRICING
    who = f"Sign in as a commercial reviewer, the bid lead or a manager to see {right.covers}."
    if not typed:
        return None, mo.plain_text(who)
    try:
        signer = workspace.people.unlock(typed["name"], typed["passphrase"])
    except WorkbenchError as refusal:
        return None, mo.plain_text(str(refusal)).callout("danger")
    if not right.admits(workspace.people.roster().person(signer.name)):
        return None, mo.plain_text(who).callout("warn")
    return signer, mo.plain_text(f"Signed in as {signer.name}. What follows is restricted, so do not pass it on.")


def answered(question: str, frame: pl.DataFrame, *, chart: go.Figure | None = None, empty: str = "None.") -> mo.Html:
    """A chart and its table are tabs, since marimo cuts off a tall output."""
    if frame.is_empty():
        return mo.md(f"## {question}\n{empty}")
    shown = frame.rename(in_words)
    long = [column.name for column in shown.select(pl.col(pl.String)) if (column.str.len_chars() > _LONGEST_LINE).any()]
    table = mo.ui.table(
        shown,
        selection=None,
        show_column_summaries=False,
        show_data_types=False,
        show_download=False,  # marimo's own CSV would let a buyer's text run as a formula
        wrapped_columns=long,
        column_widths=dict.fromkeys(long, 440),
    )
    answer = table if chart is None else mo.ui.tabs({"Chart": _dressed(chart), "Table": table})
    return mo.vstack([mo.md(f"## {question}"), answer])


def _dressed(chart: go.Figure) -> go.Figure:
    """Plotly Express takes its legend and the axes' titles from the names of columns."""
    chart.for_each_trace(lambda trace: trace.update(name=in_words(trace.name or "")))
    for axis in (chart.layout.xaxis, chart.layout.yaxis):
        axis.update(title_text=in_words(axis.title.text or ""), ticklabelstandoff=6)
    return chart.update_layout(height=400, margin={"t": 20}, legend_title_text="")


def for_a_chart(frame: pl.DataFrame) -> pl.DataFrame:
    """Plotly reads labels as HTML."""
    return frame.with_columns(pl.col(pl.String).map_elements(lambda text: escape(text, quote=False), pl.String))
