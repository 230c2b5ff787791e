"""Commands for analysts: SQL, named queries, the heat map, what closes the most, and notebooks."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    as_of_option,
    bid_option,
    on_workspace,
    out_option,
    signed,
    some_bid_option,
    workspace_option,
)
from workbench.cli.serving import browser_option
from workbench.cli.tables import say_table
from workbench.cli.terminal import warn
from workbench.phrases import counted, in_words

if TYPE_CHECKING:
    import polars as pl

DIMENSION = OneOf("section", "kind", "owner", "criterion", "status", "strength", "topic")

one_bid_option = some_bid_option("Only this bid's rows.")
table_file_option = out_option(".csv", ".parquet", required=False)


def _report(call: Call, frame: "pl.DataFrame", out: Path | None) -> None:
    if out is None:
        as_stored = ([None if cell is None else str(cell) for cell in row] for row in frame.iter_rows())
        call.report(frame.to_dicts(), lambda: say_table(frame.columns, as_stored, empty="No rows."))
        return
    call.save(out, call.workspace().explore.file(frame, out.suffix[1:].lower()))
    call.report({"file": out, "rows": len(frame)}, f"Wrote {counted(len(frame), 'row')} to {out}.")


@click.command()
@click.argument("query")
@one_bid_option
@table_file_option
@as_of_option
@on_workspace
def sql(call: Call, query: str, out: Path | None) -> None:
    """Ask one read-only SQL question. `workbench views` lists what it can read."""
    _report(call, call.workspace().explore.sql(query, bid=call.bid_name, as_of=call.as_of), out)


@click.command()
@on_workspace
def views(call: Call) -> None:
    """List the views that SQL can read, with their columns."""
    found = call.workspace().explore.views()
    call.report(found, "\n".join(f"{view.name}: {view.about}\n  {', '.join(view.columns)}" for view in found))


@click.command()
@click.argument("name")
@one_bid_option
@table_file_option
@as_of_option
@on_workspace
def query(call: Call, name: str, out: Path | None) -> None:
    """Run a named or saved query. `workbench queries list` lists them."""
    _report(call, call.workspace().explore.query(name, bid=call.bid_name, as_of=call.as_of), out)


@click.group(cls=Verbs)
def queries() -> None:
    """List, save and remove named queries."""


@queries.command("list")
@on_workspace
def list_queries(call: Call) -> None:
    """Every query that has a name. With --json, each has its SQL."""
    found = call.workspace().explore.queries()
    lines = ((one.name, one.origin, one.about) for one in found)
    call.report(found, lambda: say_table(("name", "origin", "about"), lines, empty="There are none."))


@queries.command()
@click.argument("name")
@click.argument("query")
@click.option("--about", default="", help="What it answers.")
@click.option("--replace", is_flag=True, help="Replace the saved query of that name.")
@signed(required=False)
@on_workspace
def save(call: Call, name: str, query: str, about: str, replace: bool) -> None:
    """Save a SQL question for everyone in the workspace."""
    saved = call.workspace().explore.save(name, query, about=about, by=call.author(), replace=replace)
    call.report(saved, f"Saved the query '{saved.name}'.")


@queries.command()
@click.argument("name")
@signed(required=False)
@on_workspace
def remove(call: Call, name: str) -> None:
    """Remove a saved query."""
    call.workspace().explore.remove(name, by=call.author())
    call.report({"removed": name}, f"Removed the query '{name}'.")


@click.command("heat-map")
@bid_option
@click.option("--down", type=DIMENSION, default="section", show_default=True, help="What the rows are.")
@click.option("--across", type=DIMENSION, default="kind", show_default=True, help="What each row is split by.")
@table_file_option
@as_of_option
@on_workspace
def heat_map(call: Call, down: str, across: str, out: Path | None) -> None:
    """Count rows, open rows and points at stake, by two things at once."""
    cells = call.bid().coverage.heat_map(down, across)
    if out:
        _report(call, cells, out)
        return
    lines = ((in_words(first), in_words(second), *figures) for first, second, *figures in cells.iter_rows())
    headings = (down, across, "rows", "open", "points open")
    call.report(cells.to_dicts(), lambda: say_table(headings, lines, empty="The register is empty."))


@click.command("next")
@bid_option
@click.option(
    "--rank",
    type=OneOf("both", "rows", "points", "knockouts"),
    default="both",
    help="What to rank by. By default, rows and points.",
)
@click.option("--limit", type=click.IntRange(1), default=15, show_default=True, help="How many actions to list.")
@as_of_option
@on_workspace
def next_actions(call: Call, rank: str, limit: int) -> None:
    """Rank the next actions by the rows and criterion points that each gains."""
    actions = call.bid().coverage.next_actions(rank)[:limit]
    lines = ((len(a.rows), a.closes, f"{a.points:g}", a.knockouts, a.owner, a.title) for a in actions)
    headings = ("rows", "closes", "points", "knock-outs", "owner", "next action")
    call.report(actions, lambda: say_table(headings, lines, empty="No row is left to work on."))


@click.command()
@click.option(
    "--port", default=2718, show_default=True, type=click.IntRange(1, 65535), help="The port on this machine."
)
@browser_option
@workspace_option
def notebook(folder: Path | None, port: int, no_browser: bool) -> None:
    """Open your own copies of the notebooks, on this machine only. The server can stay up."""
    from workbench.web.notebook_server import require_marimo, serve_notebooks

    require_marimo()
    workspace = Call(folder=folder).workspace()
    copies = workspace.explore.notebooks()
    warn(f"Your notebooks are in {copies}. Delete one to get the original back. Ctrl+C stops marimo.")
    serve_notebooks(workspace.folder, copies, port, open_browser=not no_browser)
