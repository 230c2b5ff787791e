"""`workbench reviews`: pink, red and gold rounds on a build."""

from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table

if TYPE_CHECKING:
    from workbench.response.builds.reviews import Round

number_argument = click.argument("number", type=int)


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
