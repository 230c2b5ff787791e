"""Commands for working together: what waits for whom, comments, questions and assigning rows."""

from typing import TYPE_CHECKING

import click

from workbench.cli.options import (
    Call,
    Command,
    bid_option,
    covered,
    note_option,
    on_workspace,
    signed,
    some_bid_option,
)
from workbench.cli.rows import on_rows
from workbench.cli.tables import say_table
from workbench.errors import BadInput
from workbench.phrases import some_of

if TYPE_CHECKING:
    from workbench.api.discussion import Discussion


def _about(command: Command) -> Command:
    bid = some_bid_option("The row's bid. Leave it out for a record.")
    return click.argument("about", metavar="ROW_OR_RECORD")(bid(command))


def _discussion(call: Call) -> "Discussion":
    return call.bid().discussion if call.bid_name else call.workspace().discussion


@click.command()
@_about
@on_workspace
def comments(call: Call, about: str) -> None:
    """List the comments and questions on a row or a record."""
    thread = _discussion(call).thread(about)
    table = [
        (said.written_at.date(), said.author, ", ".join(said.asked), "waiting" if said.open else "", said.text)
        for said in thread
    ]
    call.report(thread, lambda: say_table(("day", "by", "asked", "reply", "text"), table, empty="No comments."))


@click.command()
@_about
@click.argument("text")
@signed()
@on_workspace
def comment(call: Call, about: str, text: str) -> None:
    """Comment on a row or a record, or reply to a question on it."""
    discussion = _discussion(call)
    discussion.comment(about, text, by=call.signer())
    call.report(discussion.thread(about), "Comment added.")


@click.command()
@_about
@click.argument("text")
@click.option("--to", metavar="NAME", help="Ask this person, not the owner.")
@signed()
@on_workspace
def ask(call: Call, about: str, text: str, to: str | None) -> None:
    """Put a question to the owner of a row or a record."""
    asked = _discussion(call).ask(about, text, by=call.signer(), to=to)
    call.report({"asked": asked}, f"Your question waits for {' or '.join(asked)}.")


@click.command()
@bid_option
@click.option("--to", metavar="NAME", help="Who answers for the rows from now on.")
@click.option("--nobody", is_flag=True, help="Hand the rows back to the role that owns them.")
@note_option
@signed()
@on_rows
def assign(call: Call, rows: tuple[str, ...], to: str | None, nobody: bool, note: str) -> None:
    """Assign rows to someone, who can then accept them and cannot accept their risks."""
    if bool(to) == nobody:
        raise BadInput("Give --to NAME or --nobody.")
    entries = call.bid().discussion.assign(rows, to, by=call.signer(), note=note)
    call.report_signed(entries, f"Assigned {covered(entries, 'row')} to {to or 'nobody'}.")


@click.command()
@click.argument("name")
@on_workspace
def waiting(call: Call, name: str) -> None:
    """List what waits for someone across the open bids, most pressing first."""
    tasks = call.workspace().waiting_for(name)
    table = [(t.deadline, t.bid, t.job, t.unblocks or "", some_of(t.subjects), t.title) for t in tasks]
    headings = ("closes", "bid", "what", "unblocks", "ids", "about")
    call.report(tasks, lambda: say_table(headings, table, empty=f"Nothing waits for {name}."))
