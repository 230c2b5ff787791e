"""`workbench knowledge`: the rate card, policy, resourcing plan, past deals, patterns and style guide."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from workbench.cli.arguments import PATH, OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import Call, note_option, on_workspace, out_option, signed
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.errors import BadInput
from workbench.phrases import counted

if TYPE_CHECKING:
    from workbench.api.knowledge import Saved
    from workbench.decisions.log import Signer

table_argument = click.argument("table")
version_option = click.option("--version", type=int, help="An earlier version, by its number.")


@click.group(cls=Verbs)
def knowledge() -> None:
    """Keep the rate card, policy, resourcing plan, past deals, playbook, patterns and style guide."""


@knowledge.command("list")
@on_workspace
def list_tables(call: Call) -> None:
    """The tables, and who last changed each."""
    tables = call.workspace().knowledge.tables()
    rows = [
        (one.name, one.title, one.rows, *((v.number, v.author, v.made_at.date()) if (v := one.version) else ("",) * 3))
        for one in tables
    ]
    call.report(tables, lambda: say_table(("table", "holds", "rows", "version", "by", "on"), rows))


@knowledge.command()
@table_argument
@version_option
@signed(required=False)
@on_workspace
def show(call: Call, table: str, version: int | None) -> None:
    """A table's rows. A restricted one needs --by."""
    known, by = call.workspace().knowledge, call.author()
    columns, cells = known.columns(table, by=by), known.cells(table, by=by, version=version)
    names = [column.name for column in columns]
    lines = [(number, *row.values()) for number, row in enumerate(cells, 1)]
    empty = f"It is empty. Start from `workbench knowledge template {table} --out FILE.xlsx`."
    rows = [row.model_dump(include=set(names)) for row in known.rows(table, by=by, version=version)]
    call.report(rows, lambda: say_table(("row", *names), lines, empty=empty))


@knowledge.command("import")
@table_argument
@click.argument("file", type=PATH)
@click.option("--add", is_flag=True, help="Keep the rows that the table has.")
@click.option("--currency", metavar="CODE", help="The currency, where the file gives none or only $.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, where the file does not show it.")
@click.option("--dates", type=OneOf("day-first", "month-first"), help="How to read 03/04/2031.")
@note_option
@signed()
@on_workspace
def import_file(
    call: Call,
    table: str,
    file: Path,
    add: bool,
    currency: str | None,
    decimal: Literal[".", ","] | None,
    dates: str | None,
    note: str,
) -> None:
    """Make a spreadsheet the table's new version. If any cell is bad, nothing changes."""
    from workbench.commercial.knowledge.reading import Conventions

    given = Conventions(currency=currency, decimal=decimal, day_first=None if dates is None else dates == "day-first")
    by = call.signer()
    _report(call, call.workspace().knowledge.import_file(table, file, by=by, conventions=given, add=add, note=note), by)


@knowledge.command("set")
@table_argument
@click.argument("cells", nargs=-1, required=True, metavar="COLUMN=VALUE...")
@click.option("--row", type=int, help="The row to change, as `show` numbers it. Without it, a row is added.")
@note_option
@signed()
@on_workspace
def set_cells(call: Call, table: str, cells: tuple[str, ...], row: int | None, note: str) -> None:
    """Change or add a row.

    For example: workbench knowledge set policy floor_margin=22% --by Owen
    """
    if bad := next((cell for cell in cells if "=" not in cell), None):
        raise BadInput(f"'{bad}' names no column. Write each cell as COLUMN=VALUE.")
    changes, by = dict(cell.split("=", 1) for cell in cells), call.signer()
    _report(call, call.workspace().knowledge.edit(table, changes, row=row, by=by, note=note), by)


@knowledge.command()
@table_argument
@click.argument("rows", nargs=-1, required=True, type=int)
@note_option
@signed()
@on_workspace
def remove(call: Call, table: str, rows: tuple[int, ...], note: str) -> None:
    """Remove rows, as `show` numbers them."""
    by = call.signer()
    _report(call, call.workspace().knowledge.remove(table, rows, by=by, note=note), by)


@knowledge.command()
@table_argument
@signed(required=False)
@on_workspace
def history(call: Call, table: str) -> None:
    """A table's versions."""
    versions = call.workspace().knowledge.history(table, by=call.author())
    rows = [(v.number, v.made_at.date(), v.author, v.row_count, v.source, v.note) for v in versions]
    headings = ("version", "on", "by", "rows", "from", "note")
    call.report(versions, lambda: say_table(headings, rows, empty="It has no version yet."))


@knowledge.command()
@table_argument
@click.argument("version", type=int)
@note_option
@signed()
@on_workspace
def restore(call: Call, table: str, version: int, note: str) -> None:
    """Put an earlier version back in force."""
    by = call.signer()
    _report(call, call.workspace().knowledge.restore(table, version, by=by, note=note), by)


@knowledge.command()
@table_argument
@signed(required=False)
@on_workspace
def check(call: Call, table: str) -> int:
    """Run a table's data-quality suite. Exits 1 if it finds a fault."""
    quality = call.workspace().knowledge.quality(table, by=(by := call.author()))
    passed = f"No row fails any of its {counted(quality.expectations, 'expectation')}."
    call.report(quality, "\n".join(_faults(call, table, by)) or passed)
    return int(bool(quality.faults))


@knowledge.command()
@table_argument
@out_option(".xlsx", ".csv")
@on_workspace
def template(call: Call, table: str, out: Path) -> None:
    """Write a starter file, as .xlsx or .csv."""
    call.report_file(out, call.workspace().knowledge.template(table, out.suffix.lower().removeprefix(".")))


@knowledge.command()
@table_argument
@out_option(".xlsx")
@version_option
@signed(required=False)
@on_workspace
def export(call: Call, table: str, out: Path, version: int | None) -> None:
    """Write a table as a workbook, to edit and import again."""
    call.report_file(out, call.workspace().knowledge.workbook(table, by=call.author(), version=version))


def _faults(call: Call, table: str, by: "Signer | None") -> list[str]:
    from workbench.checks.knowledge_quality import fault_in_words
    from workbench.commercial.knowledge.catalogue import table_named

    quality = call.workspace().knowledge.quality(table, by=by)
    return [fault_in_words(table_named(table), fault) for fault in quality.faults]


def _report(call: Call, saved: "Saved", by: "Signer") -> None:
    faults = _faults(call, saved.table, by)
    done = f"Saved {counted(saved.rows, 'row')}." if saved.changed else "The table has just these rows already."
    lines = (done, *saved.notes, *(f"To check: {fault}" for fault in faults))
    call.report(saved.model_dump() | {"faults": faults}, lambda: say("\n".join(lines)))
