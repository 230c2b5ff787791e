"""Commands for the firm's template, a section's trip through Word, and single documents."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import PATH
from workbench.cli.groups import Verbs
from workbench.cli.options import Call, bid_option, on_workspace, out_option, seen_option, signed
from workbench.cli.sections import report_merge, section_argument
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn
from workbench.errors import BadInput

if TYPE_CHECKING:
    from workbench.exports.round_trip.incoming import Returned
    from workbench.exports.word.template import Template

HOUSE = "Proposals use the house template."

file_argument = click.argument("file", type=PATH)


@click.group(cls=Verbs)
def template() -> None:
    """Show or change the firm's Word template for proposals."""


@template.command()
@on_workspace
def show(call: Call) -> None:
    """Show what the template puts into every proposal."""
    current = call.workspace().template.get()
    call.report(current, _in_words(current) if current else HOUSE)


@template.command("set")
@file_argument
@signed(required=False)
@on_workspace
def set_template(call: Call, file: Path) -> None:
    """Use a .docx or .dotx. Its cover, styles, headers and footers are kept."""
    current = call.workspace().template.set(file, by=call.author())
    call.report(current, _in_words(current))


@template.command()
@signed(required=False)
@on_workspace
def remove(call: Call) -> None:
    """Go back to the house template."""
    call.workspace().template.remove(by=call.author())
    call.report(None, HOUSE)


@template.command()
@out_option(".docx", ".dotx")
@on_workspace
def save(call: Call, out: Path) -> None:
    """Write a copy of the template in use, to edit."""
    call.report_file(out, call.workspace().template.file())


@click.group(cls=Verbs)
def documents() -> None:
    """Send a section through Word, and write the questions for the buyer or the gate's report."""


@documents.command()
@out_option(".docx")
@bid_option
@on_workspace
def questions(call: Call, out: Path) -> None:
    """Write the questions for the buyer as a Word file."""
    data = call.bid().documents.questions()
    if data is None:
        raise BadInput("The pack raises no question for the buyer, so nothing was written.")
    call.report_file(out, data)


@documents.command("gate-report")
@out_option(".html")
@bid_option
@on_workspace
def gate_report(call: Call, out: Path) -> None:
    """Write what the five checks found, as HTML."""
    call.report_file(out, call.bid().documents.gate_report())


@documents.command()
@section_argument
@out_option(".docx")
@bid_option
@on_workspace
def send(call: Call, section: str, out: Path) -> None:
    """Write a section, with its brief, as a Word file for its writer."""
    call.report_file(out, call.bid().documents.send(section))


@documents.command()
@file_argument
@bid_option
@on_workspace
def read(call: Call, file: Path) -> None:
    """Show a writer's file: its text, tracked changes, comments and lost citations. Nothing is saved."""
    back = call.bid().documents.read(file)
    call.report(back, lambda: _say_returned(back))


@documents.command()
@file_argument
@bid_option
@click.option("--changes", metavar="all|none|1,3", help="The tracked changes to take, as `read` numbers them.")
@click.option("--section", help="Refuse a file that is for any other section.")
@seen_option
@signed()
@on_workspace
def take(call: Call, file: Path, changes: str | None, section: str | None, seen: str | None) -> None:
    """Save a writer's file as its section's new text. Exits 1 if it is saved and sent back."""
    papers = call.bid().documents
    numbers = {change.number for change in papers.read(file, section=section).changes}
    decline = None if changes is None else numbers - _chosen(changes, numbers)
    for warning in papers.read(file, decline=decline or ()).warnings:
        warn(warning)
    report_merge(call, papers.take(file, by=call.signer(), section=section, decline=decline, seen=seen))


def _chosen(changes: str, numbers: set[int]) -> set[int]:
    words = changes.casefold().replace(",", " ").split()
    if words in (["all"], ["none"]):
        return numbers if words == ["all"] else set()
    if not words or not set(words) <= set(map(str, numbers)):
        raise BadInput("--changes takes all, none, or numbers that `workbench documents read` lists.")
    return set(map(int, words))


def _in_words(current: "Template") -> str:
    cover = "with its own cover" if current.has_cover else "with the house cover, since it has none"
    heading = f"Proposals use {current.name}, {cover}."
    return (
        "\n- ".join([f"{heading} Each will carry these words:", *current.fixed_words])
        if current.fixed_words
        else heading
    )


def _say_returned(back: "Returned") -> None:
    say(f"{back.text}\n")
    table = [(change.number, change.who, change.after, change.removed, change.added) for change in back.changes]
    say_table(("change", "who", "after", "removed", "added"), table, empty="No tracked changes.")
    for line in (*(one.in_words for one in back.comments), *(f"Broken mark: {m}" for m in back.broken), *back.warnings):
        say(f"- {line}")
    if back.overtaken_by:
        say(f"- {back.overtaken_by} changed the section after this file went out. It now says:\n{back.current}")
