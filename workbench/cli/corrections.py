"""`workbench correct`: people's corrections to the register."""

import click

from workbench.cli.arguments import KIND, STRENGTH
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    Command,
    bid_option,
    covered,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.rows import on_rows
from workbench.cli.tables import say_table
from workbench.phrases import in_words

rows_argument = click.argument("rows", nargs=-1, required=True, metavar="ROW...")


def sorting_options(command: Command) -> Command:
    proof = click.option("--proof/--no-proof", "needs_proof", default=None, help="Whether evidence must answer it.")
    strength = click.option("--strength", type=STRENGTH, help="How firmly the buyer asks.")
    return click.option("--kind", type=KIND, help="What the team must do about it.")(strength(proof(command)))


@click.group(cls=Verbs)
def correct() -> None:
    """Add, split, merge, reclassify, dismiss and restore rows.

    Changing a knock-out takes a manager or bid lead, and --note. A re-run keeps every correction.
    """


@correct.command()
@click.argument("text")
@bid_option
@click.option("--file", metavar="NAME", help="The file that holds the words. By default, the first that does.")
@sorting_options
@signed(required=False)
@on_workspace
def add(
    call: Call, text: str, file: str | None, kind: str | None, strength: str | None, needs_proof: bool | None
) -> None:
    """Add a row that was missed, in the buyer's words."""
    fix = call.bid().corrections
    _say_rows(call, [fix.add(text, by=call.author(), file=file, kind=kind, strength=strength, needs_proof=needs_proof)])


@correct.command()
@click.argument("row")
@click.option("--before", multiple=True, required=True, metavar="WORDS", help="The words that start a further part.")
@bid_option
@note_option
@signed()
@on_workspace
def split(call: Call, row: str, before: tuple[str, ...], note: str) -> None:
    """Cut a row into parts that are answered apart."""
    _say_rows(call, call.bid().corrections.split(row, before, by=call.signer(), note=note))


@correct.command()
@rows_argument
@bid_option
@note_option
@signed()
@on_workspace
def merge(call: Call, rows: tuple[str, ...], note: str) -> None:
    """Join rows of one file into one."""
    _say_rows(call, [call.bid().corrections.merge(rows, by=call.signer(), note=note)])


@correct.command()
@bid_option
@sorting_options
@note_option
@signed()
@on_rows
def reclassify(
    call: Call, rows: tuple[str, ...], kind: str | None, strength: str | None, needs_proof: bool | None, note: str
) -> None:
    """Change the kind or strength of rows, or whether they need proof."""
    entries = call.bid().corrections.reclassify(
        rows, by=call.signer(), kind=kind, strength=strength, needs_proof=needs_proof, note=note
    )
    call.report_signed(entries, f"Reclassified {covered(entries, 'row')}.")


@correct.command()
@bid_option
@note_option
@signed()
@on_rows
def dismiss(call: Call, rows: tuple[str, ...], note: str) -> None:
    """Take out rows that ask nothing of the firm."""
    entries = call.bid().corrections.dismiss(rows, by=call.signer(), note=note)
    call.report_signed(entries, f"Dismissed {covered(entries, 'row')}.")


@correct.command()
@rows_argument
@bid_option
@note_option
@signed()
@on_workspace
def restore(call: Call, rows: tuple[str, ...], note: str) -> None:
    """Bring back dismissed or withdrawn rows, or undo a split or a merge."""
    entries = call.bid().corrections.restore(rows, by=call.signer(), note=note)
    call.report_signed(entries, f"Restored {covered(entries, 'row')}.")


@correct.command("set-aside")
@bid_option
@on_workspace
def set_aside(call: Call) -> None:
    """List the rows that can be restored."""
    rows = call.bid().corrections.set_aside()
    table = [(row.id, row.ref, row.state, row.wording) for row in rows]
    call.report(rows, lambda: say_table(("id", "ref", "state", "requirement"), table, empty="No row is set aside."))


def _say_rows(call: Call, ids: list[str]) -> None:
    rows = [row for row in call.bid().rows.all() if row.id in ids]
    call.report(
        rows, "\n".join(f"{row.name} [{in_words(row.kind)}; {row.file}, {row.location}] {row.text}" for row in rows)
    )
