"""Commands for the gate's five checks, for rounds of review, and for the past proposals that bids are compared with."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import PATH, OneOf
from workbench.cli.findings import OUTCOMES
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    as_of_option,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn
from workbench.phrases import counted

if TYPE_CHECKING:
    from workbench.checks.stages import GateReport
    from workbench.response.reviews import Round

SHOWN = 8  # findings under each check
number_argument = click.argument("number", type=int)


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


@click.group(cls=Verbs)
def reviews() -> None:
    """Hold pink, red and gold reviews of a build. Name a round by its number."""


@reviews.command("list")
@bid_option
@on_workspace
def list_rounds(call: Call) -> None:
    """List the rounds."""
    found = call.bid().reviews.all()
    table = [(r.number, r.colour, r.build, "closed" if r.closed else "open", r.percent, r.outdated) for r in found]
    headings = ("round", "colour", "build", "state", "score %", "note")
    call.report(found, lambda: say_table(headings, table, empty="No review has been held."))


@reviews.command()
@number_argument
@bid_option
@on_workspace
def show(call: Call, number: int) -> None:
    """Show a round's scores and comments."""
    _report_round(call, call.bid().reviews.get(number))


@reviews.command("open")
@click.argument("colour", type=OneOf("pink", "red", "gold"))
@click.option("--reviewer", "reviewers", multiple=True, required=True, metavar="NAME", help="Once for each.")
@bid_option
@signed()
@on_workspace
def open_round(call: Call, colour: str, reviewers: tuple[str, ...]) -> None:
    """Start a round on the latest build. Red and gold wait for the gate."""
    _report_round(call, call.bid().reviews.open(colour, reviewers, by=call.signer()))


@reviews.command()
@number_argument
@click.argument("criterion")
@click.argument("mark", type=int)
@bid_option
@note_option
@signed()
@on_workspace
def score(call: Call, number: int, criterion: str, mark: int, note: str) -> None:
    """Score one criterion from 0 to 5."""
    _report_round(
        call, call.bid().reviews.score(number, {criterion: mark}, reasons={criterion: note}, by=call.signer())
    )


@reviews.command()
@number_argument
@click.argument("section")
@click.argument("text")
@bid_option
@signed()
@on_workspace
def comment(call: Call, number: int, section: str, text: str) -> None:
    """Comment on one section."""
    _report_round(call, call.bid().reviews.comment(number, section, text, by=call.signer()))


@reviews.command()
@number_argument
@bid_option
@note_option
@signed()
@on_workspace
def close(call: Call, number: int, note: str) -> None:
    """End a round. The note is its summary."""
    _report_round(call, call.bid().reviews.close(number, summary=note, by=call.signer()))


def _report_round(call: Call, round: "Round") -> None:
    lines = [f"{round.name} of build {round.build}, by {', '.join(round.reviewers)}. {round.outdated}".strip()]
    for criterion in round.criteria:
        given = [
            f"{s.author} {s.score}{f' ({s.text})' if s.text else ''}"
            for s in round.scores
            if s.subject == criterion.name
        ]
        lines.append(f"  {criterion.name}: {', '.join(given) or 'not scored'}")
    lines += [f"Score: {round.percent:g}% of the marks scored."] if round.percent is not None else []
    lines += [f"{remark.author} on “{remark.subject}”: {remark.text}" for remark in round.comments]
    lines += [f"Closed by {round.closed.author}. {round.closed.text}"] if round.closed else []
    call.report(round, "\n".join(lines))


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
