"""Coverage of one bid, explored through the Python API. WORKBENCH_WORKSPACE names the workspace's folder."""

import marimo

app = marimo.App(width="medium", app_title="Coverage")

with app.setup(hide_code=True):
    import marimo as mo
    import plotly.express as px
    import polars as pl

    from workbench.phrases import share
    from workbench.response.rows.standing import Status
    from workbench.web.look import COLOURS, STATUS_TONES
    from workbench.web.notebook import answered, choose_bid, for_a_chart, open_workspace


@app.cell(hide_code=True)
def _():
    workspace = open_workspace()
    chosen_bid = choose_bid(workspace)
    grouping = mo.ui.dropdown(
        ["section", "kind", "topic", "owner"], value="section", label="Group by", allow_select_none=False
    )
    mo.vstack([mo.md("# Coverage"), mo.hstack([chosen_bid, grouping], justify="start")])
    return chosen_bid, grouping, workspace


@app.cell(hide_code=True)
def _(chosen_bid, workspace):
    bid = workspace.bid(chosen_bid.value)
    register, status = bid.register(), bid.status()
    mo.hstack(
        [
            mo.stat(f"{len(register):,}", label="Rows"),
            mo.stat(share(status.statuses[Status.COMPLIANT], len(register)), label="Compliant"),
            mo.stat(share(status.statuses[Status.NEEDS_APPROVAL], len(register)), label="Needs approval"),
            mo.stat(status.readiness, label="Readiness"),
        ]
    )
    return bid, register


@app.cell(hide_code=True)
def _(grouping, register):
    _colours = {status.value: COLOURS[tone] for status, tone in STATUS_TONES.items()}
    weakest = (
        register.group_by(grouping.value)
        .agg(rows=pl.len(), **{status: (pl.col("status") == status).sum() for status in _colours})
        .sort(pl.col("gap") + pl.col("partial"), "needs_approval", grouping.value, descending=[True, True, False])
    )
    chart = px.bar(
        for_a_chart(weakest.head(15).reverse()),
        x=list(_colours),
        y=grouping.value,
        color_discrete_map=_colours,
        labels={"value": "rows", "variable": "status"},
    ).update_yaxes(type="category", title=None)
    answered("Where is most left to answer?", weakest, chart=chart)
    return chart, weakest


@app.cell(hide_code=True)
def _(register):
    open_knockouts = register.filter(pl.col("kind") == "knockout", pl.col("status") != Status.COMPLIANT).select(
        "id", "ref", "text", "status", "owner", "next_action"
    )
    _status = pl.col("status").replace({status.value: status.label for status in Status})
    answered("Which knock-outs are open?", open_knockouts.with_columns(_status))
    return (open_knockouts,)


@app.cell(hide_code=True)
def _(bid):
    to_approve = (
        bid.query("evidence_use")
        .filter(pl.col("state").is_in(["unapproved", "changed"]), pl.col("rows").list.len() > 0)
        .select("id", "title", "approver_role", rows_waiting=pl.col("rows").list.len())
        .sort("rows_waiting", "id", descending=[True, False])
    )
    answered("Which approvals would move the most rows?", to_approve.drop("id"))
    return (to_approve,)


@app.cell(hide_code=True)
def _(bid):
    at_stake = bid.coverage.heat_map("criterion", "owner").filter(pl.col("points_open") > 0)
    answered("Whose open rows carry the buyer's points?", at_stake.sort("points_open", descending=True))
    return (at_stake,)


@app.cell(hide_code=True)
def _(bid):
    next_actions = pl.DataFrame(
        {"action": one.title, "owner": one.owner, "rows": len(one.rows), "closes": one.closes, "points": one.points}
        for one in bid.coverage.next_actions()
    )
    answered("What closes the most?", next_actions)
    return (next_actions,)


if __name__ == "__main__":
    app.run()
