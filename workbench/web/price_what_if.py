"""Margin against price, with the price score beside it."""

from collections.abc import Sequence
from decimal import Decimal

import plotly.graph_objects as go
import streamlit as st

from workbench.api.bid import Bid
from workbench.commercial.pricing.money import percent, sign, written
from workbench.commercial.pricing.rules import Scoring
from workbench.commercial.pricing.what_if import WhatIf
from workbench.web.charts import show_chart
from workbench.web.look import COLOURS, PRIMARY, plain
from workbench.web.visit import current_visit

CURVE = range(70, 131, 2)  # percent of the price


def show_what_if(bid: Bid) -> None:
    signer, quote, stated = current_visit().signer, bid.price.quote(), bid.price.rules().formula
    ours, theirs, formula, worth = st.columns([2, 2, 3, 1.3])
    step, ways = float(max(1, 10 ** (quote.total.adjusted() - 2))), list(Scoring)
    total = ours.number_input("Our price", 1.0, 1e12, max(1.0, float(quote.total)), step, "%.0f", key=quote.version)
    rival = theirs.number_input("Lowest rival's price", 1.0, 1e12, None, step, "%.0f", placeholder="Your guess")
    at = ways.index(stated.scoring) if stated else 0
    scoring = formula.selectbox("Price score", ways, at, format_func=lambda way: way.label)
    points = worth.number_input("Points", 1.0, 1e6, float(stated.points or 100) if stated else 100.0, 1.0, "%g")
    if stated and (source := stated.source):
        st.caption(plain(f"{source.where}: “{source.quote}”"))
    else:
        st.caption("No formula for the price score was found in the pack. Choose one to see its effect.")

    def tried(totals: Sequence[Decimal | float]) -> WhatIf:
        return bid.price.what_if(by=signer, rival=rival, totals=totals, scoring=scoring, points=points)

    curve, (one,) = tried([max(Decimal(1), quote.total * share / 100) for share in CURVE]), tried([total]).scenarios
    margin, discount, floor, score = st.columns(4)
    margin.metric("Margin at that price", "Not known" if one.margin is None else percent(one.margin))
    discount.metric("Discount that reaches it", percent(one.discount) if one.discount >= 0 else "None")
    lowest = curve.price_at_floor
    floor.metric("Price at the floor margin", plain(written(lowest, curve.currency)) if lowest else "Not known")
    score.metric(
        "Our score, and the rival's", "Give their price" if rival is None else f"{one.score} vs {one.rival_score}"
    )

    left, right = st.columns(2, gap="large")
    if one.margin is not None:
        with left:
            limits = {"Floor": curve.floor, "Target": curve.target}
            _chart(curve, "Margin, %", [scenario.margin for scenario in curve.scenarios], total, limits)
    if rival:
        with right:
            _chart(curve, "Price score", [scenario.score for scenario in curve.scenarios], total, {})


def _chart(
    curve: WhatIf, title: str, values: Sequence[Decimal | None], ours: float, limits: dict[str, Decimal | None]
) -> None:
    figure = go.Figure(
        go.Scatter(
            x=[float(scenario.total) for scenario in curve.scenarios],
            y=[float(value or 0) for value in values],
            mode="lines",
            line={"color": PRIMARY},
            hovertemplate="%{x:,.0f}: %{y:.1f}<extra></extra>",
        )
    )
    figure.add_vline(ours, line={"color": COLOURS["gray"], "dash": "dot"})
    for (label, limit), colour in zip(limits.items(), (COLOURS["red"], COLOURS["green"]), strict=False):
        if limit is not None:
            figure.add_hline(
                float(limit), line={"color": colour, "width": 1}, annotation_text=label, annotation_position="top left"
            )
    figure.update_layout(
        height=280, xaxis={"title": "Price", "tickprefix": sign(curve.currency)}, yaxis={"title": title}
    )
    show_chart(figure, key=title, alt=f"{title} against price")
