"""Commands on a bid's rows: list, accept, reject and answer."""

from collections.abc import Sequence
from functools import wraps
from typing import Any

import click

from workbench.cli.arguments import KIND, STRENGTH, OneOf
from workbench.cli.options import (
    Call,
    Command,
    as_of_option,
    bid_option,
    covered,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.errors import BadInput
from workbench.phrases import counted

STATUSES = OneOf("gap", "partial", "needs_approval", "compliant")


def row_filters(command: Command) -> Command:
    section = click.option("--section", default="", help="The rows of the sections whose title holds this.")
    status = click.option("--status", type=STATUSES, help="The rows with this status.")
    words = click.option("--words", default="", help="The rows that hold each of these words.")
    return section(status(words(command)))


def on_rows(command: Command) -> Command:
    """As `on_workspace`, and hands over `rows`: those named, or those that pass the filters of `workbench rows`."""

    @wraps(command)
    def with_rows(
        call: Call, rows: Sequence[str], section: str, status: str | None, words: str, **options: Any
    ) -> None:
        if bool(rows) == bool(section.strip() or status or words.strip()):
            raise BadInput("Name the rows, or choose them with --section, --status or --words.")
        rows = rows or [row.id for row in call.bid().rows.find(section=section, status=status, words=words)]
        if not rows:
            raise BadInput("No row matches. `workbench rows` takes the same options, and lists what they choose.")
        command(call, rows=tuple(rows), **options)

    return click.argument("rows", nargs=-1, metavar="[ROW...]")(row_filters(on_workspace(with_rows)))


@click.command("rows")
@bid_option
@row_filters
@click.option("--kind", type=KIND, help="The rows of this kind.")
@click.option("--strength", type=STRENGTH, help="The rows of this strength.")
@as_of_option
@on_workspace
def list_rows(call: Call, **filters: Any) -> None:
    """List the register."""
    rows = call.bid().rows.find(**filters)
    table = [(row.id, row.ref, row.kind, row.status, row.evidence_id, row.wording) for row in rows]
    headings = ("id", "ref", "kind", "status", "evidence", "requirement")
    call.report(rows, lambda: say_table(headings, table, empty="No row matches."))


@click.command()
@click.argument("rows", nargs=-1, metavar="[ROW...]")
@bid_option
@click.option("--section", help="Every row that waits for you in the sections whose title holds this.")
@click.option("--all", "everything", is_flag=True, help="Every row that waits for you.")
@click.option("--evidence", metavar="ID", help="Link this record, in place of the one suggested.")
@note_option
@signed()
@on_workspace
def accept(
    call: Call, rows: tuple[str, ...], section: str | None, everything: bool, evidence: str | None, note: str
) -> None:
    """Accept suggested links, commitments and written answers."""
    if bool(rows) == (everything or section is not None):
        raise BadInput("Name the rows, or use --section or --all.")
    if evidence and len(rows) != 1:
        raise BadInput("--evidence links one row at a time.")
    bid, by = call.bid(), call.signer()
    if not rows:
        within = {row.id for row in bid.rows.find(section=section or "")}
        rows = tuple(row.id for row in bid.rows.waiting_for(by.name) if row.id in within)
    if not rows:
        call.report([], f"No row waits for {by.name}.")
        return
    if evidence:
        entries = bid.rows.link(rows[0], evidence, by=by, note=note)
    else:
        entries = bid.rows.accept(rows, by=by, note=note)
    accepted = {item.version for entry in entries for item in entry.items}
    now = [row for row in bid.rows.all() if row.version in accepted]
    short = [f"\n{row.name} is not compliant yet. {row.reason}" for row in now if row.status != "compliant"]
    call.report_signed(entries, f"Accepted {counted(len(now), 'row')}.{''.join(short)}")


@click.command()
@click.argument("rows", nargs=-1, required=True, metavar="ROW...")
@bid_option
@note_option
@signed()
@on_workspace
def reject(call: Call, rows: tuple[str, ...], note: str) -> None:
    """Drop a row's claim, or say no to its commitment or answer."""
    entries = call.bid().rows.reject(rows, by=call.signer(), note=note)
    call.report_signed(entries, f"Rejected {covered(entries, 'row')}.")


@click.command()
@click.argument("row")
@click.argument("text")
@bid_option
@signed(required=False)
@on_workspace
def answer(call: Call, row: str, text: str) -> None:
    """Write a row's answer.

    Cite a record with [evidence:ID] and use a fact with [fact:KEY]. Empty TEXT removes the answer.
    """
    bid = call.bid()
    bid.rows.answer(row, text, by=call.author())
    now = bid.rows.get(row)
    call.report(now, f"{now.name}: {now.reason}")
