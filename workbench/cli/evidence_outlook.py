"""`workbench evidence missing` and `expiring`: what the library lacks, and what it is about to lose."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import NewFile
from workbench.cli.options import Call, as_of_option, on_workspace, some_bid_option
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn
from workbench.errors import BadInput, NotFound
from workbench.phrases import counted, short_date

if TYPE_CHECKING:
    from workbench.library.lapses import Outlook
    from workbench.library.missing import Need


@click.command()
@click.argument("need", required=False, metavar="[ID]")
@some_bid_option("One bid. By default, every open bid.")
@click.option("--skeleton", "as_skeleton", is_flag=True, help="With an ID, print a record to complete.")
@on_workspace
def missing(call: Call, need: str | None, as_skeleton: bool) -> None:
    """List what to write or ask for, by the rows that each would close. With an ID, print its request."""
    from workbench.library.requests import request_text, skeleton

    if as_skeleton and need is None:
        raise BadInput("Give the ID of the record to write, from `workbench evidence missing`.")
    needs = call.workspace().evidence.missing(call.bid_name)
    if need is None:
        call.report(needs, lambda: _say_needs(needs))
    elif chosen := next((one for one in needs if need.casefold() in (one.id, one.title.casefold())), None):
        text = skeleton(chosen) if as_skeleton else request_text(chosen)
        call.report({"need": chosen, "text": text}, text.rstrip())
    else:
        raise NotFound(f"Nothing that is missing has the id '{need}'. `workbench evidence missing` lists them.")


@click.command()
@some_bid_option("Count from this bid's day, not today.")
@as_of_option
@click.option("--calendar", type=NewFile(".ics"), help="Also write a new calendar file.")
@on_workspace
def expiring(call: Call, calendar: Path | None) -> None:
    """List expiries and reviews against the open bids, with the rows that each would block."""
    library = call.workspace().evidence
    outlook = library.expiring(call.bid_name, as_of=call.as_of)
    if calendar:
        call.save(calendar, library.calendar())
        warn(f"Wrote {calendar}.")
    call.report(outlook, lambda: _say_outlook(outlook))


def _say_needs(needs: Sequence["Need"]) -> None:
    table = [(need.id, need.closes, need.knockouts or "", need.remedy, need.owner, need.title) for need in needs]
    headings = ("id", "closes", "knock-outs", "do", "owner", "what is missing")
    say_table(headings, table, empty="No open bid has a row that lacks evidence.")


def _say_outlook(outlook: "Outlook") -> None:
    for bid in outlook.bids:
        say(f"{bid.bid} {f'closes on {short_date(bid.closing_date)}' if bid.closing_date else 'has no closing date'}.")
    table = [
        (
            lapse.record,
            lapse.on,
            (lapse.on - outlook.as_of).days,
            lapse.cause,
            lapse.owner,
            ", ".join(f"{use.bid} {use.row}" for use in lapse.blocks),
        )
        for lapse in outlook.lapses
    ]
    headings = ("record", "date", "days", "what", "owner", "blocks")
    say_table(headings, table, empty="No record has an expiry or a review date yet.")
    if outlook.undated:
        say(f"Without a date: {counted(len(outlook.undated), 'record')}. Approving a record sets its review date.")
    for one in outlook.undated:
        if one.needs_expiry:
            say(f"'{one.record}' is a certificate with no expiry date. Give one as you approve it.")


COMMANDS = (missing, expiring)
