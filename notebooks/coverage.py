"""Coverage of one bid, explored through the Python API. WORKBENCH_WORKSPACE names the workspace's folder."""

import marimo

app = marimo.App(width="medium", app_title="Coverage")

with app.setup(hide_code=True):
    import marimo as mo
    import plotly.express as px
    import polars as pl

    from workbench.response.standing import Status
    from workbench.web.look import COLOURS, STATUS_TONES
    from workbench.web.notebook import answered, choose_bid, for_a_chart, open_workspace


@app.cell(hide_code=True)
def _():
    workspace = open_workspace()
    chosen_bid = choose_bid(workspace)
    grouping = mo.ui.dropdown(["section", "kind", "topic", "owner"], value="section", label="Group by")
    mo.vstack([mo.md("# Coverage"), mo.hstack([chosen_bid, grouping], justify="start")])
    return chosen_bid, grouping, workspace


@app.cell(hide_code=True)
def _(chosen_bid, workspace):
    bid = workspace.bid(chosen_bid.value)
    register, status = bid.register(), bid.status()
    mo.hstack(
        [
            mo.stat(status.requirements, label="Rows"),
            mo.stat(f"{status.coverage:.1%}", label="Confirmed by a person"),
            mo.stat(f"{status.suggested:.1%}", label="Only suggested"),
            mo.stat(status.readiness, label="Readiness"),
        ]
    )
    return bid, register


@app.cell(hide_code=True)
def _(grouping, register):
    counts = register.group_by(grouping.value, "status", maintain_order=True).len("rows")
    chart = px.bar(
        for_a_chart(counts),
        x="rows",
        y=grouping.value,
        color="status",
        color_discrete_map={status.value: COLOURS[tone] for status, tone in STATUS_TONES.items()},
        category_orders={"status": [status.value for status in reversed(Status)]},
        height=160 + 24 * counts[grouping.value].n_unique(),
        template="plotly_white",
    ).update_yaxes(type="category", autorange="reversed", title=None)
    chart
    return (counts,)


@app.cell(hide_code=True)
def _(grouping, register):
    weakest = (
        register.group_by(grouping.value)
        .agg(
            rows=pl.len(),
            confirmed=(pl.col("status") == Status.COMPLIANT).sum(),
            suggested=(pl.col("status") == Status.NEEDS_APPROVAL).sum(),
            unanswered=pl.col("status").is_in([Status.GAP, Status.PARTIAL]).sum(),
        )
        .sort("unanswered", "suggested", grouping.value, descending=[True, True, False])
    )
    answered("Where is most left to answer?", weakest)
    return (weakest,)


@app.cell(hide_code=True)
def _(register):
    open_knockouts = register.filter(pl.col("kind") == "knockout", pl.col("status") != Status.COMPLIANT).select(
        "id", "ref", "text", "status", "owner", "next_action"
    )
    answered("Which knock-outs are open?", open_knockouts)
    return (open_knockouts,)


@app.cell(hide_code=True)
def _(bid):
    to_approve = (
        bid.query("evidence_use")
        .filter(pl.col("state").is_in(["unapproved", "changed"]), pl.col("rows").list.len() > 0)
        .select("id", "title", "approver_role", rows_waiting=pl.col("rows").list.len())
        .sort("rows_waiting", "id", descending=[True, False])
    )
    answered("Which approvals would move the most rows?", to_approve)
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
