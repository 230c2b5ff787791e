"""Commands for analysts: SQL, named queries, the heat map, what closes the most, and notebooks."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.options import Call, as_of_option, bid_option, on_workspace, signed, workspace_option
from workbench.cli.serving import browser_option
from workbench.cli.terminal import say_table, warn
from workbench.errors import BadInput
from workbench.phrases import counted

if TYPE_CHECKING:
    import polars as pl

DIMENSION = click.Choice(["section", "kind", "owner", "criterion", "status", "strength", "topic"])

some_bid_option = click.option("--bid", "bid_name", default="", metavar="NAME", help="Only this bid's rows.")
out_option = click.option(
    "--out", type=click.Path(path_type=Path, dir_okay=False), metavar="FILE", help="A new .csv or .parquet file."
)


def write_new(file: Path, data: bytes) -> None:
    from workbench.store.files import write_whole

    if file.exists():
        raise BadInput(f"{file} is there already. Name a new file.")
    write_whole(file, data)


def _report(call: Call, frame: "pl.DataFrame", out: Path | None) -> None:
    if out is None:
        call.report(frame.to_dicts(), lambda: say_table(frame.columns, frame.iter_rows(), empty="No rows."))
        return
    if out.suffix.lower() not in (".csv", ".parquet"):
        raise BadInput(f"{out} must end in .csv or .parquet.")
    write_new(out, call.workspace().explore.file(frame, out.suffix[1:].lower()))
    call.report({"file": out, "rows": len(frame)}, f"Wrote {counted(len(frame), 'row')} to {out}.")


@click.command()
@click.argument("query")
@some_bid_option
@out_option
@as_of_option
@on_workspace
def sql(call: Call, query: str, out: Path | None) -> None:
    """Ask one read-only SQL question. `workbench views` lists what it can read."""
    _report(call, call.workspace().explore.sql(query, bid=call.bid_name or None, as_of=call.as_of), out)


@click.command()
@on_workspace
def views(call: Call) -> None:
    """The views that SQL can read, with their columns."""
    found = call.workspace().explore.views()
    call.report(found, "\n".join(f"{view.name}: {view.about}\n  {', '.join(view.columns)}" for view in found))


@click.command()
@click.argument("name")
@some_bid_option
@out_option
@as_of_option
@on_workspace
def query(call: Call, name: str, out: Path | None) -> None:
    """Run a named or saved query. `workbench queries list` lists them."""
    _report(call, call.workspace().explore.query(name, bid=call.bid_name or None, as_of=call.as_of), out)


@click.group()
def queries() -> None:
    """List, save and remove named queries."""


@queries.command("list")
@on_workspace
def list_queries(call: Call) -> None:
    """Every query that has a name. With --json, each has its SQL."""
    found = call.workspace().explore.queries()
    lines = ((one.name, one.origin.replace("_", " "), one.about) for one in found)
    call.report(found, lambda: say_table(("Name", "Origin", "About"), lines, empty="There are none."))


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
@click.option("--down", type=DIMENSION, default="section", show_default=True)
@click.option("--across", type=DIMENSION, default="kind", show_default=True)
@out_option
@as_of_option
@on_workspace
def heat_map(call: Call, down: str, across: str, out: Path | None) -> None:
    """Rows, open rows and the criterion points at stake, by two things at once."""
    _report(call, call.bid().coverage.heat_map(down, across), out)


@click.command("next")
@bid_option
@click.option("--rank", type=click.Choice(["both", "rows", "points", "knockouts"]), default="both", show_default=True)
@click.option("--limit", type=click.IntRange(1), default=15, show_default=True)
@as_of_option
@on_workspace
def next_actions(call: Call, rank: str, limit: int) -> None:
    """What closes the most: next actions, by the rows and criterion points that each gains."""
    actions = call.bid().coverage.next_actions(rank)[:limit]
    lines = ((len(a.rows), a.closes, f"{a.points:g}", a.knockouts, a.owner, a.title) for a in actions)
    headings = ("Rows", "Closes", "Points", "Knock-outs", "Owner", "Next action")
    call.report(actions, lambda: say_table(headings, lines, empty="No row is left to work on."))


@click.command()
@click.option("--port", default=2718, show_default=True, type=click.IntRange(1, 65535))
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


COMMANDS = (sql, views, query, queries, heat_map, next_actions, notebook)
