"""Where the firm wins and why it loses. Those who sign in also see how its prices and margins compared."""

import marimo

app = marimo.App(width="medium", app_title="Wins and losses")

with app.setup(hide_code=True):
    import marimo as mo
    import plotly.express as px
    import polars as pl

    from workbench.web.look import COLOURS
    from workbench.web.notebook import answered, for_a_chart, open_workspace, sign_in_form, signed_in

    TONES = {"won": COLOURS["green"], "lost": COLOURS["red"], "withdrawn": COLOURS["gray"]}


@app.cell(hide_code=True)
def _():
    workspace = open_workspace()
    grouping = mo.ui.dropdown(["sector", "client", "year"], value="sector", label="Group by", allow_select_none=False)
    mo.vstack([mo.md("# Wins and losses"), grouping])
    return grouping, workspace


@app.cell(hide_code=True)
def _(workspace):
    deals = workspace.explore.view("outcomes").with_columns(
        pl.col("sector").replace("", "Not given"), year=pl.col("closed_on").dt.to_string("%Y")
    )
    mo.stop(deals.is_empty(), mo.md("There is no past deal yet. Import some, or record how a bid ended."))
    mo.hstack([mo.stat(len(deals.filter(outcome=name)), label=name.capitalize()) for name in TONES])
    return (deals,)


@app.cell(hide_code=True)
def _(deals, grouping):
    win_rates = (
        deals.group_by(grouping.value)
        .agg(**{name: (pl.col("outcome") == name).sum() for name in TONES})
        .with_columns(win_percent=(100 * pl.col("won") / (pl.col("won") + pl.col("lost"))).round(0).fill_nan(None))
        .sort(grouping.value)
    )
    _chart = px.bar(
        for_a_chart(win_rates),
        x=grouping.value,
        y=list(TONES),
        color_discrete_map=TONES,
        labels={"value": "deals", "variable": "outcome"},
    )
    answered(
        "Where do we win? A rate from a few deals says little", win_rates, chart=_chart.update_xaxes(type="category")
    )
    return (win_rates,)


@app.cell(hide_code=True)
def _(deals):
    by_size = (
        deals.drop_nulls("effort_days")
        .group_by("outcome")
        .agg(deals=pl.len(), median_days=pl.median("effort_days"), largest_days=pl.max("effort_days"))
        .sort("outcome")
    )
    answered("Do we win the large jobs or the small?", by_size, empty="No deal gives its effort.")
    return (by_size,)


@app.cell(hide_code=True)
def _(deals):
    losses = deals.filter(pl.col("outcome") != "won").select("closed_on", "client", "title", "outcome", "reason")
    answered("Why did we lose or withdraw?", losses)
    return (losses,)


@app.cell(hide_code=True)
def _():
    sign_in = sign_in_form()
    mo.vstack([mo.md("## Prices and margins"), sign_in])
    return (sign_in,)


@app.cell(hide_code=True)
def _(sign_in, workspace):
    signer, _said = signed_in(workspace, sign_in.value)
    _said
    return (signer,)


@app.cell(hide_code=True)
def _(signer, workspace):
    mo.stop(signer is None)
    _words, _figures = ("client", "title", "outcome", "currency"), ("price", "winning_price", "margin", "discount")
    priced = pl.DataFrame(
        [deal.model_dump(mode="json", include={*_words, *_figures}) for deal in workspace.knowledge.deals(by=signer)],
        schema=dict.fromkeys((*_words, *_figures), pl.String),
    ).with_columns(pl.col(_figures).cast(pl.Float64))
    margins = (
        priced.drop_nulls("margin")
        .group_by("outcome")
        .agg(deals=pl.len(), margin_percent=100 * pl.median("margin"), discount_percent=100 * pl.median("discount"))
        .with_columns(pl.col(pl.Float64).round(1))
        .sort("outcome")
    )
    answered("At what median margin do we win, and lose?", margins, empty="No deal gives its margin.")
    return margins, priced


@app.cell(hide_code=True)
def _(priced):
    price_gaps = (
        priced.filter(pl.col("outcome") == "lost", pl.col("winning_price") > 0, pl.col("price") > 0)
        .with_columns(
            above_winner_percent=(100 * (pl.col("price") / pl.col("winning_price") - 1)).round(1),
            margin_at_their_price=(
                100 * (1 - pl.col("price") * (1 - pl.col("margin")) / pl.col("winning_price"))
            ).round(1),
        )
        .drop("outcome", "discount")
        .sort("above_winner_percent", descending=True)
    )
    answered("Could we have matched the winner?", price_gaps, empty="No lost deal gives the winning price.")
    return (price_gaps,)


if __name__ == "__main__":
    app.run()
