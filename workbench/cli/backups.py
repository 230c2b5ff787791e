"""Commands that keep a workspace safe: backup and restore."""

from pathlib import Path

import click

from workbench.cli.options import Call, on_workspace


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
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


COMMANDS = (backup, restore)
