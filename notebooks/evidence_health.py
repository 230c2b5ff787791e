"""The health of the evidence library: what is approved, what lapses when, and what the bids lean on."""

import marimo

app = marimo.App(width="medium", app_title="Evidence health")

with app.setup(hide_code=True):
    from datetime import timedelta

    import marimo as mo
    import plotly.express as px
    import polars as pl

    from workbench import clock
    from workbench.phrases import in_words
    from workbench.web.look import COLOURS
    from workbench.web.notebook import answered, for_a_chart, open_workspace

    HEALTH = {"Lapsed": "red", "Lapses soon": "orange", "Not approved": "blue", "Undated": "gray", "Sound": "green"}


@app.cell(hide_code=True)
def _():
    workspace = open_workspace()
    ahead = mo.ui.slider(30, 365, step=5, value=90, label="Days that count as soon", show_value=True)
    mo.vstack([mo.md("# Evidence health"), ahead])
    return ahead, workspace


@app.cell(hide_code=True)
def _(workspace):
    in_use = workspace.explore.view("evidence").filter(~pl.col("state").is_in(["retired", "rejected"]))
    mo.stop(in_use.is_empty(), mo.md("The library is empty. Fill it with `workbench evidence import`."))
    uses = pl.DataFrame(
        [
            (record, use.bid, use.knockout)
            for record, found in workspace.evidence.all_uses().items()
            for use in found
            if not use.submitted
        ],
        schema={"id": pl.String, "bid": pl.String, "knockout": pl.Boolean},
        orient="row",
    )
    return in_use, uses


@app.cell(hide_code=True)
def _(ahead, in_use, uses):
    _lapses, _today = pl.col("lapses_on"), clock.today()
    _leaned_on = uses.group_by("id").agg(rows=pl.len(), knockouts=pl.sum("knockout"), bids=pl.n_unique("bid"))
    records = (
        in_use.select("id", "title", "type", "state", "owner", lapses_on=pl.min_horizontal("expiry", "review_due"))
        .join(_leaned_on, on="id", how="left")
        .with_columns(
            pl.col("rows", "knockouts", "bids").fill_null(0),
            health=pl.when(_lapses < _today)
            .then(pl.lit("Lapsed"))
            .when(_lapses <= _today + timedelta(days=ahead.value))
            .then(pl.lit("Lapses soon"))
            .when(pl.col("state") != "approved")
            .then(pl.lit("Not approved"))
            .when(_lapses.is_null())
            .then(pl.lit("Undated"))
            .otherwise(pl.lit("Sound")),
        )
    )
    mo.hstack([mo.stat(len(records.filter(health=name)), label=name) for name in HEALTH])
    return (records,)


@app.cell(hide_code=True)
def _(records):
    by_type = (
        records.group_by(pl.col("type").map_elements(in_words, pl.String), "health")
        .len("records")
        .sort("type", "health")
    )
    _colours = {name: COLOURS[tone] for name, tone in HEALTH.items()}
    _chart = px.bar(
        for_a_chart(by_type),
        x="type",
        y="records",
        color="health",
        color_discrete_map=_colours,
        category_orders={"health": list(HEALTH)},
    )
    answered("Which kinds of record are weakest?", by_type, chart=_chart)
    return (by_type,)


@app.cell(hide_code=True)
def _(records):
    to_mend = records.filter(pl.col("health") != "Sound", pl.col("rows") > 0).sort(
        "knockouts", "rows", "id", descending=[True, True, False]
    )
    answered("Which unsound records do open bids lean on?", to_mend.drop("id", "type", "state"))
    return (to_mend,)


@app.cell(hide_code=True)
def _(records):
    by_month = (
        records.drop_nulls("lapses_on")
        .group_by(month=pl.col("lapses_on").clip(lower_bound=clock.today()).dt.truncate("1mo"))
        .agg(records=pl.len(), rows=pl.sum("rows"))
        .sort("month")
    )
    _chart = px.bar(by_month.head(24), x="month", y="records", hover_data="rows")
    answered(
        "When do renewals fall due? Overdue ones count this month",
        by_month,
        chart=_chart,
        empty="No record has a date.",
    )
    return (by_month,)


@app.cell(hide_code=True)
def _(records):
    by_owner = (
        records.group_by(pl.col("owner").replace("", "Nobody"))
        .agg(records=pl.len(), unsound=(pl.col("health") != "Sound").sum(), unused=(pl.col("rows") == 0).sum())
        .sort("unsound", "owner", descending=[True, False])
    )
    answered("Who has most to mend?", by_owner)
    return (by_owner,)


if __name__ == "__main__":
    app.run()
