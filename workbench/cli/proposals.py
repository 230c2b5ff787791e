"""`workbench proposals` and `client`: whom earlier bids were for, and whom this one is."""

from pathlib import Path

import click

from workbench.cli.arguments import PATH, OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import warn
from workbench.phrases import counted


@click.group(cls=Verbs)
def proposals() -> None:
    """Import the firm's past proposals. The gate keeps their text and their clients' names out of others' bids."""


@proposals.command("list")
@on_workspace
def list_proposals(call: Call) -> None:
    """List them."""
    found = call.workspace().proposals.all()
    table = [(past.id, past.client, past.title, past.outcome, len(past.files)) for past in found]
    headings = ("id", "client", "title", "outcome", "files")
    call.report(found, lambda: say_table(headings, table, empty="No past proposal has been imported."))


@proposals.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE_OR_FOLDER...")
@click.option("--client", required=True, help="Whom it was for.")
@click.option("--title", required=True, help="What it was for.")
@click.option("--outcome", type=OneOf("won", "lost", "withdrawn", "unknown"), default="unknown", help="How it ended.")
@click.option("--short-name", "short_names", multiple=True, help="What else the client is called. Once for each.")
@signed(required=False)
@on_workspace
def add(
    call: Call, files: tuple[Path, ...], client: str, title: str, outcome: str, short_names: tuple[str, ...]
) -> None:
    """Import one proposal's files."""
    added = call.workspace().proposals.add(
        files, client=client, title=title, outcome=outcome, short_names=short_names, by=call.author()
    )
    for problem in added.unread:
        warn(f"Not read: {problem}")
    call.report(added, f"Added {added.proposal.id}, with {counted(len(added.proposal.files), 'file')}.")


@proposals.command()
@click.argument("proposal")
@note_option
@signed()
@on_workspace
def remove(call: Call, proposal: str, note: str) -> None:
    """Stop comparing bids with one, with a reason."""
    entry = call.workspace().proposals.remove(proposal, by=call.signer(), note=note)
    call.report_signed([entry], f"Removed {entry.items[0].subject}.")


@click.command()
@click.argument("name", required=False)
@bid_option
@note_option
@signed(required=False)
@on_workspace
def client(call: Call, name: str | None, note: str) -> None:
    """Show whom a bid is for or, with NAME and --by, correct it."""
    bid = call.bid()
    if name is not None:
        bid.gate.name_client(name, by=call.signer(), note=note)
    now = bid.gate.client()
    call.report(now, now.client or "The pack does not make the client plain. Give its name, with --by.")
