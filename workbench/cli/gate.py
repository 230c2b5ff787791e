"""`workbench gate`: the findings under the five checks."""

from typing import TYPE_CHECKING

import click

from workbench.cli.findings import OUTCOMES
from workbench.cli.options import (
    Call,
    as_of_option,
    bid_option,
    on_workspace,
)
from workbench.cli.terminal import say

if TYPE_CHECKING:
    from workbench.checks.stages import GateReport

SHOWN = 8  # findings under each check


@click.command()
@bid_option
@as_of_option
@on_workspace
def gate(call: Call) -> int:
    """Show the gate's outcome under its five checks. Exits 1 if it blocks."""
    report = call.bid().gate.report()
    call.report(report, lambda: _say_gate(report))
    return int(report.outcome == "block")


def _say_gate(report: "GateReport") -> None:
    say(f"Build {report.build} {OUTCOMES[report.outcome]}.")
    for number, stage in enumerate(report.stages, 1):
        say(f"\n{number}. {stage.stage.label}: {stage.tally}")
        for finding in stage.blockers[:SHOWN]:
            say(f"   - {finding.id} ({finding.owner}) {finding.message}")
        if stage.blockers[SHOWN:]:
            say(f"   - And {len(stage.blockers) - SHOWN:,} more, which `workbench check` lists.")
