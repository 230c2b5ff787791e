"""Commands for managers: the portfolio, a bid's status report, archiving, and exporting everything."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.explore import write_new
from workbench.cli.options import Call, Day, bid_option, note_option, on_workspace, signed
from workbench.cli.terminal import say, say_table, warn
from workbench.errors import BadInput
from workbench.phrases import counted, share, short_date

if TYPE_CHECKING:
    from workbench.checks.portfolio import OpenBid, Overview

since_option = click.option("--since", type=Day(), help="Count from the start of this day. By default, today.")


@click.command()
@click.option("--update", is_flag=True, help="First check the bids that are out of date.")
@click.option("--archived", is_flag=True, help="List the archived bids instead.")
@on_workspace
def portfolio(call: Call, update: bool, archived: bool) -> None:
    """Every open bid as last checked, who is overloaded, and which lapses hit which bids."""
    bids = call.workspace().portfolio
    if archived:
        lines = [(one.bid, one.title, one.archived_at and short_date(one.archived_at)) for one in bids.archived()]
        call.report(bids.archived(), lambda: say_table(("Bid", "Title", "Archived"), lines, empty="None is archived."))
        return
    now = bids.update() if update else bids.overview()
    call.report(now, lambda: _say_overview(now))


def _say_overview(now: "Overview") -> None:
    headings = ("Bid", "Days left", "Readiness", "7 days", "Confirmed", "Knock-outs", "Blockers", "Out of date")
    say_table(headings, map(_line, now.bids), empty="No bid is open.")
    if now.behind:
        say(f"\n{counted(len(now.behind), 'bid')} out of date. `workbench portfolio --update` checks them.")
    if now.loads:
        say()
        loads = (
            (one.person, one.rows, one.sections, one.decisions, one.hours_a_day, "overloaded" * one.overloaded)
            for one in now.loads
        )
        say_table(("Person", "Rows", "Sections", "Decisions", "Hours a day", ""), loads, empty="")
    if now.lapses:
        say()
        lapses = (
            (
                short_date(one.lapses_on),
                one.record,
                one.cause,
                ", ".join(hit.bid for hit in one.hits if hit.blocks),
                ", ".join(hit.bid for hit in one.hits if not hit.blocks),
            )
            for one in now.lapses
        )
        say_table(("Lapses on", "Record", "Cause", "Before these close", "Soon after these"), lapses, empty="")
    if now.lapses_left_out:
        say(f"And {now.lapses_left_out:,} more, which `workbench evidence expiring` lists.")


def _line(one: "OpenBid") -> tuple[object, ...]:
    figures = (one.readiness, f"{one.week:+}", share(one.confirmed, one.rows), one.open_knockouts, one.blockers)
    return one.bid, one.days_left, *(figures if one.checked_at else [""] * 5), one.behind and one.behind.label


@click.command()
@bid_option
@since_option
@on_workspace
def movement(call: Call, since: date | None) -> None:
    """What has changed in a bid since yesterday."""
    moved = call.bid().movement(since)
    call.report(moved, "\n".join([moved.compared_with, *(moved.lines or ["Nothing has changed."])]))


@click.command()
@bid_option
@click.option("--out", required=True, type=click.Path(path_type=Path, dir_okay=False), metavar="FILE.html")
@since_option
@on_workspace
def report(call: Call, out: Path, since: date | None) -> None:
    """Write a bid's status on one page, to send or print."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"The report is a web page, so {out} must end in .html. A browser prints it as a PDF.")
    write_new(out, call.bid().status_report(since).encode())
    call.report({"file": out}, f"Wrote {out}")


@click.command()
@bid_option
@note_option
@signed()
@on_workspace
def archive(call: Call, note: str) -> None:
    """Hide a bid from every list. Nothing is deleted."""
    entry = call.workspace().portfolio.archive(call.bid_name, by=call.signer(), note=note)
    call.report_signed([entry], f"Archived {entry.bid}. `workbench unarchive` brings it back.")


@click.command()
@bid_option
@note_option
@signed()
@on_workspace
def unarchive(call: Call, note: str) -> None:
    """Restore an archived bid."""
    entry = call.workspace().portfolio.restore(call.bid_name, by=call.signer(), note=note)
    call.report_signed([entry], f"Restored {entry.bid}.")


@click.command("export-all")
@click.argument("out", type=click.Path(path_type=Path, dir_okay=False), metavar="FILE.zip")
@click.option("--format", type=click.Choice(["parquet", "csv"]), default="parquet", show_default=True)
@signed(required=False)
@on_workspace
def export_all(call: Call, out: Path, format: str) -> None:
    """Write every view, table and original file in open formats. Restricted tables need --by."""
    done = call.workspace().export_all(out, format=format, by=call.author())
    for name in done.lost:
        warn(f"Left out, since its stored copy is missing or altered: {name}")
    withheld = f"\nWithheld, as restricted: {', '.join(done.withheld)}." if done.withheld else ""
    call.report(
        done, f"Wrote {counted(len(done.tables), 'table')} and {counted(done.files, 'file')} to {out}.{withheld}"
    )


COMMANDS = (portfolio, movement, report, archive, unarchive, export_all)
