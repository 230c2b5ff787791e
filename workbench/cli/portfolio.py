"""Commands for managers: the portfolio, a bid's status report, and archiving."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import Day
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    out_option,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.phrases import counted, share

if TYPE_CHECKING:
    from workbench.checks.portfolio import OpenBid, Overview

since_option = click.option("--since", type=Day(), help="Count from the start of this day. By default, today.")


@click.command()
@click.option("--update", is_flag=True, help="First check the bids that are out of date.")
@click.option("--archived", is_flag=True, help="List the archived bids instead.")
@on_workspace
def portfolio(call: Call, update: bool, archived: bool) -> None:
    """Show every open bid, who is overloaded, and which lapses hit which bids."""
    bids = call.workspace().portfolio
    if archived:
        lines = [(one.bid, one.title, one.archived_at) for one in bids.archived()]
        call.report(bids.archived(), lambda: say_table(("bid", "title", "archived"), lines, empty="None is archived."))
        return
    now = bids.update() if update else bids.overview()
    call.report(now, lambda: _say_overview(now))


def _say_overview(now: "Overview") -> None:
    headings = ("bid", "days left", "readiness", "7 days", "confirmed", "knock-outs", "blockers", "out of date")
    say_table(headings, map(_line, now.bids), empty="No bid is open.")
    if now.closed:
        say(f"\nClosed: {', '.join(f'{one.bid} ({one.state})' for one in now.closed)}.")
    if now.behind:
        say(f"\n{counted(len(now.behind), 'bid')} out of date. `workbench portfolio --update` checks them.")
    if now.loads:
        say()
        loads = (
            (one.person, one.rows, one.sections, one.decisions, one.hours_a_day, "overloaded" * one.overloaded)
            for one in now.loads
        )
        say_table(("person", "rows", "sections", "decisions", "hours a day", ""), loads)
    if now.lapses:
        say()
        lapses = (
            (
                one.record,
                one.lapses_on,
                one.cause,
                ", ".join(hit.bid for hit in one.hits if hit.blocks),
                ", ".join(hit.bid for hit in one.hits if not hit.blocks),
            )
            for one in now.lapses
        )
        say_table(("record", "lapses on", "cause", "before these close", "soon after these"), lapses)
    if now.lapses_left_out:
        say(f"And {now.lapses_left_out:,} more, which `workbench evidence expiring` lists.")


def _line(one: "OpenBid") -> tuple[object, ...]:
    figures = (one.readiness, f"{one.week:+}", share(one.confirmed, one.rows), one.open_knockouts, one.blockers)
    return one.bid, one.days_left, *(figures if one.checked_at else [""] * 5), one.behind


@click.command()
@bid_option
@since_option
@on_workspace
def movement(call: Call, since: date | None) -> None:
    """Show what has changed in a bid since yesterday."""
    moved = call.bid().movement(since)
    call.report(moved, "\n".join([moved.compared_with, *(moved.lines or ["Nothing has changed."])]))


@click.command()
@bid_option
@out_option(".html", ".htm")
@since_option
@on_workspace
def report(call: Call, out: Path, since: date | None) -> None:
    """Write a bid's status on one page, to send, or to print from a browser."""
    call.report_file(out, call.bid().status_report(since).encode())


@click.command()
@bid_option
@note_option
@signed()
@on_workspace
def archive(call: Call, note: str) -> None:
    """Hide a bid from every list. Nothing is deleted."""
    entry = call.workspace().portfolio.archive(call.bid().name, by=call.signer(), note=note)
    call.report_signed([entry], f"Archived {entry.bid}. `workbench unarchive` brings it back.")


@click.command()
@bid_option
@note_option
@signed()
@on_workspace
def unarchive(call: Call, note: str) -> None:
    """Restore an archived bid."""
    entry = call.workspace().portfolio.restore(call.bid().name, by=call.signer(), note=note)
    call.report_signed([entry], f"Restored {entry.bid}.")
