"""Commands that take a whole workspace out, or put one back."""

from pathlib import Path

import click

from workbench.cli.arguments import NewFile, OneOf
from workbench.cli.options import Call, on_workspace, signed
from workbench.cli.terminal import warn
from workbench.phrases import counted


@click.command()
@click.argument("file", type=NewFile())
@on_workspace
def backup(call: Call, file: Path) -> None:
    """Write the whole workspace to a new zip FILE. The server can stay up."""
    call.workspace().back_up(file)
    call.report({"file": file}, f"Backed up to {file}. It holds prices and keys, so keep it as you keep the workspace.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@on_workspace
def restore(call: Call, file: Path) -> None:
    """Go back to the backup FILE, or make a new workspace from it. The server can stay up."""
    workspace = call.workspace(for_real_work=True)
    aside = workspace.restore(file)
    kept = f" The database that it replaced is kept in {aside}." if aside else ""
    call.report({"workspace": workspace.folder, "replaced": aside}, f"Restored {workspace.folder}.{kept}")


@click.command("export-all")
@click.argument("out", type=NewFile(".zip"))
@click.option("--format", type=OneOf("parquet", "csv"), default="parquet", show_default=True, help="Of the tables.")
@signed(required=False)
@on_workspace
def export_all(call: Call, out: Path, format: str) -> None:
    """Write every view, table and original file in open formats. Restricted tables need --by."""
    done = call.workspace().export_all(out, format=format, by=call.author())
    for name in done.lost:
        warn(f"Left out, since its stored copy is missing or altered: {name}")
    withheld = f" {counted(len(done.withheld), 'restricted table')} stayed out: see contents.json." * bool(
        done.withheld
    )
    call.report(
        done, f"Wrote {counted(len(done.tables), 'table')} and {counted(done.files, 'file')} to {out}.{withheld}"
    )
