"""How a bid's price score and, for those who sign in, its margin move with its price. Nothing is saved."""

import marimo

app = marimo.App(width="medium", app_title="Price sensitivity")

with app.setup(hide_code=True):
    from decimal import Decimal

    import marimo as mo
    import plotly.express as px
    import polars as pl

    from workbench.commercial.pricing.rules import Formula, Scoring
    from workbench.commercial.pricing.what_if import price_score
    from workbench.web.notebook import answered, choose_bid, for_a_chart, open_workspace, sign_in_form, signed_in

    CHANGES = range(-20, 21, 5)  # percent of our price


@app.cell(hide_code=True)
def _():
    workspace = open_workspace()
    chosen_bid = choose_bid(workspace)
    rival = mo.ui.slider(50, 150, value=90, label="The lowest rival, as a percentage of our price", show_value=True)
    mo.vstack([mo.md("# Price sensitivity"), chosen_bid, rival])
    return chosen_bid, rival, workspace


@app.cell(hide_code=True)
def _(chosen_bid, workspace):
    bid = workspace.bid(chosen_bid.value)
    lines = workspace.explore.view("quoted_prices", bid=bid.name)
    mo.stop(not lines["amount"].sum(), mo.md("This bid has no price yet. Price it on the Price page."))
    quote = bid.price.quote()
    totals = [quote.total * (100 + change) / 100 for change in CHANGES]
    mo.stat(f"{quote.total:,.0f} {quote.currency}", label="Quoted, before tax")
    return bid, lines, totals, quote


@app.cell(hide_code=True)
def _(lines):
    drivers = (
        lines.group_by("description")
        .agg(pl.sum("amount"))
        .with_columns(percent=(100 * pl.col("amount") / pl.sum("amount")).round(1))
        .sort("amount", descending=True)
    )
    _chart = px.bar(for_a_chart(drivers.head(15).reverse()), x="amount", y="description")
    answered("Which lines move the price most?", drivers, chart=_chart.update_yaxes(type="category", title=None))
    return (drivers,)


@app.cell(hide_code=True)
def _(bid, quote, rival, totals):
    _stated = bid.price.rules().formula
    _formula, _theirs = _stated or Formula(scoring=Scoring.RATIO, points=None), quote.total * Decimal(rival.value) / 100
    scores = pl.DataFrame(
        {
            "change_percent": list(CHANGES),
            "total": [round(float(total), 2) for total in totals],
            "our_score": [float(price_score(_formula, total, _theirs)) for total in totals],
            "rival_score": [float(price_score(_formula, _theirs, total)) for total in totals],
        }
    )
    _basis = "the tender's formula" if _stated else "lowest price over ours, since the tender gives no formula"
    _chart = px.line(scores, x="total", y=["our_score", "rival_score"], markers=True, labels={"value": "points"})
    answered(f"What is each price worth, by {_basis}?", scores, chart=_chart)
    return (scores,)


@app.cell(hide_code=True)
def _():
    sign_in = sign_in_form()
    mo.vstack([mo.md("## Margin"), sign_in])
    return (sign_in,)


@app.cell(hide_code=True)
def _(sign_in, workspace):
    signer, _said = signed_in(workspace, sign_in.value)
    _said
    return (signer,)


@app.cell(hide_code=True)
def _(bid, scores, signer, totals):
    mo.stop(signer is None)
    _tried = bid.price.what_if(by=signer, totals=totals)
    mo.stop(_tried.scenarios[0].margin is None, mo.md("A rate has no cost, so no margin can be worked out."))
    margins = scores.with_columns(margin_percent=pl.Series(float(one.margin) for one in _tried.scenarios))
    _chart = px.line(margins, x="total", y="margin_percent", markers=True, hover_data="our_score")
    for _name, _limit in (("Floor", _tried.floor), ("Target", _tried.target)):
        if _limit is not None:
            _chart.add_hline(float(_limit), line_dash="dot", annotation_text=_name)
    answered("What does each price leave us?", margins, chart=_chart)
    return (margins,)


@app.cell(hide_code=True)
def _(margins):
    overruns = margins.select(
        "change_percent",
        **{
            f"costs_up_{rise}_percent": (100 - (100 - pl.col("margin_percent")) * (1 + rise / 100)).round(1)
            for rise in (0, 10, 20, 30)
        },
    )
    answered("What margin is left if costs overrun?", overruns)
    return (overruns,)


if __name__ == "__main__":
    app.run()
