"""Commands on the package that goes to the buyer."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import FOLDER, OneOf
from workbench.cli.findings import say_finding
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    covered,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.phrases import counted, file_size

if TYPE_CHECKING:
    from workbench.api.package import PackageState

_RULES = ("type-size", "file-size", "email-size", "several-emails", "no-price", "anonymous", "listed-only")


@click.group(cls=Verbs)
def package() -> None:
    """Seal the buyer's files, read the last checks, and tick what no code can check."""


@package.command()
@bid_option
@on_workspace
def show(call: Call) -> int:
    """Show the files, the last checks and the ticks. Exits 1 if any of them blocks."""
    return _report(call)


@package.command()
@click.option("--afresh", is_flag=True, help="Make the files again, though the last candidate is current.")
@bid_option
@signed(required=False)
@on_workspace
def seal(call: Call, afresh: bool) -> int:
    """Make the unmarked files, store them, and run the last checks on them. Exits 1 if any blocks."""
    call.bid().package.seal(by=call.author(), afresh=afresh)
    return _report(call)


@package.command()
@click.argument("ticks", nargs=-1, metavar="[TICK_OR_GROUP...]")
@bid_option
@note_option
@signed()
@on_workspace
def tick(call: Call, ticks: tuple[str, ...], note: str) -> None:
    """Give your word on rules that no code can check; by default, on all that wait."""
    entry = call.bid().package.tick(ticks, by=call.signer(), note=note)
    ticked = "".join(f"\n  {item.subject}  {item.details['text']}" for item in entry.items)
    call.report_signed([entry], f"Ticked {covered([entry], 'rule')}:{ticked}")


@package.command()
@click.argument("text")
@bid_option
@signed()
@on_workspace
def ask(call: Call, text: str) -> None:
    """Add a rule that someone must tick before the package goes."""
    entry = call.bid().package.ask(text, by=call.signer())
    call.report_signed([entry], f"Added {entry.items[0].subject}.")


@package.command()
@bid_option
@on_workspace
def rules(call: Call) -> None:
    """Show the rules that the last checks apply, and where each comes from."""
    from workbench.response.package.rules import origin_of, worded

    found = call.bid().package.rules()
    table = [(rule.kind.replace("_", "-"), worded(rule), origin_of(rule)) for rule in found]
    call.report(found, lambda: say_table(("rule", "is", "because"), table))


@package.command()
@click.argument("name", type=OneOf(*_RULES))
@click.argument("value")
@bid_option
@note_option
@signed()
@on_workspace
def rule(call: Call, name: str, value: str, note: str) -> None:
    """Set a rule to a number, yes or no. Loosening one takes a leader and --note."""
    entry = call.bid().package.set_rule(name, value, by=call.signer(), note=note)
    call.report_signed([entry], f"The rule {name} is now {value}.")


@package.command()
@bid_option
@on_workspace
def history(call: Call) -> None:
    """List every candidate that was sealed."""
    found = call.bid().package.history()
    table = [(c.number, c.sealed_at, c.sealed_by, c.build, len(c.files)) for c in found]
    call.report(found, lambda: say_table(("number", "sealed", "by", "build", "files"), table, empty="None is sealed."))


@package.command()
@click.option("--out", required=True, type=FOLDER, metavar="DIR", help="The folder to write in.")
@click.option("--number", type=click.IntRange(min=1), help="An earlier candidate, from the history.")
@bid_option
@on_workspace
def save(call: Call, out: Path, number: int | None) -> None:
    """Save the sealed files, to read before signing."""
    from workbench.exports.folder import write_folder

    bid = call.bid()
    files = {file.name: file.data for file in bid.package.sealed_files(number)}
    written = write_folder(out, f"the sealed files of '{bid.name}'", files)
    call.report({"files": written}, "\n".join(f"Wrote {path}" for path in written))


def _report(call: Call) -> int:
    state = call.bid().package.state()
    call.report(state, lambda: _say_state(state))
    return int(bool(state.blockers))


def _say_state(state: "PackageState") -> None:
    if state.candidate:
        say(f"Candidate {state.candidate.number}, {'signed off' if state.signed else 'sealed and not signed'}.\n")
        files = state.candidate.files
        table = [(f.name, f.volume, f.origin, file_size(f.size), f.pages or "") for f in files]
    else:
        standing = "The bid has changed since it was sealed" if state.stale else "Nothing is sealed yet"
        say(f"{standing}. `workbench package seal` makes these files and checks them.\n")
        table = [(file.name, file.volume, file.origin, "", "") for file in state.planned]
    say_table(("file", "volume", "is", "size", "pages"), table, empty="No file would be handed in.")
    if state.left_out:
        say(f"Not asked for, so kept for the team: {', '.join(file.name for file in state.left_out)}.")
    for finding in state.findings:
        say()
        say_finding(finding)
    if state.candidate and not state.findings:
        say(f"\nThe last checks pass on {counted(len(state.candidate.files), 'file')}.")
    if state.ticks:
        ticks = [(one.id, one.group, one.ticked_by or "waits", one.text) for one in state.ticks]
        say()
        say_table(("tick", "group", "by", "rule"), ticks)
