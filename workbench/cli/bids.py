"""Commands on a whole bid: run, status, check and export."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.agents import runs_text
from workbench.cli.arguments import FOLDER, PATH
from workbench.cli.evidence import say_imported
from workbench.cli.findings import OUTCOMES, say_finding
from workbench.cli.options import Call, as_of_option, bid_option, on_workspace
from workbench.cli.terminal import say, warn
from workbench.phrases import countdown, counted, short_date

if TYPE_CHECKING:
    from workbench.checks.findings import Report
    from workbench.checks.readiness import BidStatus

BLOCKERS_SHOWN = 8


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE_OR_FOLDER...")
@bid_option
@click.option("--evidence", multiple=True, type=PATH, metavar="DIR", help="Evidence to import.")
@click.option("--rules-only", is_flag=True, help="Ask no language model, even for roles that are on one.")
@as_of_option
@on_workspace
def run(call: Call, files: tuple[Path, ...], evidence: tuple[Path, ...], rules_only: bool) -> None:
    """Read a tender, then match, draft, build and check.

    Run it again with more files to add an addendum. It exits 0 when it ran, whatever the gate found.
    """
    from workbench.checks.expectations import library_aside

    with library_aside():
        ran = call.workspace(for_real_work=True).run(
            files, bid=call.bid_name or "", evidence=evidence or None, as_of=call.as_of, rules_only=rules_only
        )
    for problem in ran.unread:
        warn(f"Not read: {problem}")

    def text() -> None:
        say(f"Read {', '.join(ran.read)}." if ran.read else "The pack has no new files.")
        if evidence:
            say_imported(ran.evidence)
        if ran.model_runs:
            say(runs_text(ran.model_runs))
        say(f"\n{status_text(ran.status)}")
        say("\nNext: `workbench serve` opens the pages.")

    call.report(ran.model_dump(exclude={"status"}) | ran.status.model_dump(), text)


@click.command()
@bid_option
@as_of_option
@on_workspace
def status(call: Call) -> None:
    """Show a bid's coverage, readiness and blockers."""
    now = call.bid().status()
    call.report(now, status_text(now))


@click.command()
@bid_option
@click.option("--all", "everything", is_flag=True, help="List each open row too.")
@as_of_option
@on_workspace
def check(call: Call, everything: bool) -> int:
    """Run the gate and list its findings. Exits 1 if it blocks."""
    report = call.bid().check()
    call.report(report, lambda: _say_report(report, everything=everything))
    return int(bool(report.blockers))


@click.command()
@bid_option
@click.option("--out", required=True, type=FOLDER, metavar="DIR", help="The folder to write in.")
@on_workspace
def export(call: Call, out: Path) -> None:
    """Write DIR/submission for the buyer and DIR/internal for the team."""
    written = call.bid().exports.write(out)
    call.report({"files": written}, "\n".join(f"Wrote {path}" for path in written))


def status_text(now: "BidStatus") -> str:
    statuses = ", ".join(f"{number:,} {status.label.lower()}" for status, number in now.statuses.items())
    lines = [
        (f"{now.bid}: {now.title}" if now.title else now.bid) + " (archived)" * now.archived,
        f"Closes     {_closing(now)}",
        f"Register   {counted(now.requirements, 'row')}: {statuses}",
        f"Coverage   {now.coverage_in_words}",
        f"Readiness  {now.readiness} of 100",
        *(
            f"  {part.part:<24} {part.done:>5,} of {part.total:<5,} {part.points:5.1f} of {part.out_of:.0f} points"
            for part in now.parts
        ),
        f"Build      {now.build} {OUTCOMES[now.outcome]}; {'submitted' if now.submitted else _signed(now)}",
        f"Blockers   {len(now.blockers) or 'none'}",
    ]
    blockers = [f"  - {blocker.message} [{blocker.owner}]" for blocker in now.blockers]
    if len(blockers) > BLOCKERS_SHOWN:
        more = len(blockers) - BLOCKERS_SHOWN
        blockers[BLOCKERS_SHOWN - 1 : -1] = [f"  - And {more} more, which `workbench check` lists."]
    return "\n".join(lines + blockers)


def _closing(now: "BidStatus") -> str:
    if now.closing_date is None:
        return "no date was found in the pack"
    return f"{short_date(now.closing_date)}: {countdown(now.days_left).lower()} (as of {short_date(now.as_of)})"


def _signed(now: "BidStatus") -> str:
    return {"unsigned": "not signed", "valid": "signed"}.get(now.signature, f"its signature is {now.signature}")


def _say_report(report: "Report", *, everything: bool) -> None:
    hidden = [] if everything else [finding for finding in report.findings if finding.check == "gap"]
    for finding in report.findings:
        if everything or finding.check != "gap":
            say_finding(finding)
    if hidden:
        accepted = sum(not finding.blocks for finding in hidden)
        say(f"{counted(len(hidden), 'other requirement')} open, {accepted:,} accepted as gaps. --all lists them.")
    say(f"The build {OUTCOMES[report.outcome]}.")
