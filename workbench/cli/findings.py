"""Findings and the gate's outcome, worded one way for every command that lists them."""

from typing import TYPE_CHECKING

from workbench.cli.terminal import say
from workbench.phrases import in_words

if TYPE_CHECKING:
    from workbench.checks.findings import Listed

OUTCOMES = {"pass": "passes", "pass_with_accepted_risk": "passes with accepted risk", "block": "is blocked"}


def say_finding(finding: "Listed") -> None:
    about = f" ({finding.subject})" if finding.subject and finding.subject not in finding.message else ""
    if finding.waived_by:
        state, then = f"Waived by {finding.waived_by}", finding.waived_because
    else:
        state, then = "Blocks" if finding.blocks else "Warning", f"{in_words(finding.owner)}: {finding.next_action}"
    say(f"{finding.id}  {in_words(finding.check)}{about}. {state}.\n    {finding.message}\n    {then}")
