"""Commands that clear findings, sign a bid and check signatures."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import PATH, NewFile
from workbench.cli.options import (
    Call,
    bid_option,
    covered,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.terminal import say
from workbench.errors import BadInput
from workbench.phrases import counted

if TYPE_CHECKING:
    from workbench.checks.verification import Verification


@click.command()
@click.argument("findings", nargs=-1, required=True, metavar="FINDING_OR_ROW...")
@bid_option
@note_option
@signed()
@on_workspace
def waive(call: Call, findings: tuple[str, ...], note: str) -> None:
    """Accept one risk or gap, or overrule the checker, with a reason."""
    entries = call.bid().signing.waive(findings, by=call.signer(), note=note)
    call.report_signed(entries, f"Waived {covered(entries, 'finding')}.")


@click.command()
@click.argument("roles", nargs=-1, metavar="ROLE...")
@bid_option
@note_option
@signed()
@on_workspace
def signers(call: Call, roles: tuple[str, ...], note: str) -> None:
    """Choose the reviewer roles that must sign before the bid lead."""
    entry = call.bid().signing.require(roles, by=call.signer(), note=note)
    call.report_signed([entry], f"The bid needs the signatures of: {', '.join((*roles, 'the bid lead'))}.")


@click.command()
@bid_option
@click.option("--part", metavar="ROLE", help="Sign only this reviewer role's part.")
@click.option("--accept-gaps", is_flag=True, help="Accept every open row that is not a knock-out. Needs --note.")
@note_option
@signed()
@on_workspace
def signoff(call: Call, part: str | None, accept_gaps: bool, note: str) -> None:
    """Sign your part or, as bid lead, the build. Exits 1 if the gate blocks."""
    signing = call.bid().signing
    entries = signing.sign(by=call.signer(), part=part, accept_gaps=accept_gaps, note=note)
    state, last = signing.state(), entries[-1]
    what = "build" if last.action == "sign_build" else "their part of build"
    waived = [f"\n  {a.kind} {a.id} ({', '.join(a.rows)}), by {a.person}: {a.reason}" for a in state.accepted]
    accepted = f" Accepted with it:{''.join(waived)}" if waived and what == "build" else ""
    call.report_signed(entries, f"{last.person} signed {what} {state.build}.{accepted}")


@click.command()
@bid_option
@note_option
@signed()
@on_workspace
def submit(call: Call, note: str) -> None:
    """Mark a signed bid as submitted, which freezes it."""
    bid = call.bid()
    call.report_signed(
        [bid.signing.submit(by=call.signer(), note=note)], f"The bid '{bid.name}' is submitted and frozen."
    )


@click.command()
@click.argument("package", required=False, type=PATH)
@click.option(
    "--receipt", metavar="TEXT_OR_FILE", help="A receipt that was kept elsewhere, or the signed report that has it."
)
@click.option("--report", type=NewFile(".html"), help="Write a package's signed report to a new file.")
@on_workspace
def verify(call: Call, package: Path | None, receipt: str | None, report: Path | None) -> int:
    """Check a workspace, an export folder or an audit package, down to each claim. Exits 1 if that fails."""
    if receipt and not receipt.strip().lower().startswith("bw1-"):
        receipt = Path(receipt).read_text(encoding="utf-8", errors="replace")
    if package:
        from workbench.exports.audit_package import AuditPackage

        opened = AuditPackage(package)
        result = opened.verify(receipt)
        if report and result.bids:
            call.save(report, opened.report(receipt))
    elif report:
        raise BadInput("--report is for a package. `workbench export` writes a workspace's reports.")
    else:
        result = call.workspace().verify(receipt)
    call.report(result, lambda: _say_verification(result, receipt_given=receipt is not None))
    return int(not result.ok)


def _say_verification(result: "Verification", *, receipt_given: bool) -> None:
    for problem in result.problems:
        say(f"{problem.verdict}: {problem.message}")
    for bid, verdict in result.bids.items():
        claims = Counter(claim.verdict for claim in result.claims if claim.bid == bid)
        tally = ", ".join(f"{number:,} {standing}" for standing, number in claims.items()) or "none"
        say(f"The bid lead's signature on '{bid}': {verdict}. Its claims: {tally}.")
    outcome = "Verified" if result.ok else f"DOES NOT VERIFY ({result.verdict})"
    say(f"{outcome}. The log has {counted(result.decisions, 'decision')} in order and signed.")
    if result.ok and result.decisions:
        say(f"Fingerprint  {result.fingerprint}\nReceipt      {result.receipt}")
        hint = "Only a receipt kept elsewhere (--receipt) shows that the log was not cut short or replaced."
        say("The log holds all that your receipt covers." if receipt_given else hint)
