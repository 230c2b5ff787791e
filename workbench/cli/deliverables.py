"""Commands on the deliverables board."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.arguments import FOLDER, PATH, OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    Command,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say

if TYPE_CHECKING:
    from workbench.response.deliverables.board import Deliverable

item_argument = click.argument("item")


@click.group(cls=Verbs)
def deliverables() -> None:
    """Keep the board of what is handed in. Name an item by its id, or by a part of its title."""


def terms_options(command: Command) -> Command:
    options = (
        click.option("--owner", metavar="NAME", help="Who sees to it."),
        click.option("--file-name", "required_name", help="The name that the file must have."),
        click.option("--format", "formats", multiple=True, help="A format that the buyer takes, such as pdf."),
        click.option("--signature/--no-signature", "needs_signature", default=None, help="Whether it must be signed."),
        click.option("--volume", type=OneOf("technical", "price", "other"), help="The volume that it goes in."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@deliverables.command("list")
@bid_option
@on_workspace
def list_items(call: Call) -> None:
    """Show the board."""
    board = call.bid().deliverables
    items = board.all()
    table = [(i.id, i.state, i.owner, i.volume, i.made or (i.file and i.file.name), i.asks) for i in items]
    headings, empty = ("id", "state", "owner", "volume", "file", "must be"), "The tender lists nothing. Add the items."

    def text() -> None:
        say_table(headings, table, empty=empty)
        if more := board.suggested():
            say(f"\nRows also ask for: {'; '.join(one.title for one in more)}. `workbench deliverables add` adds one.")

    call.report(items, text)


@deliverables.command()
@bid_option
@on_workspace
def suggested(call: Call) -> None:
    """Show what rows ask to be handed in, and the board lacks."""
    found = call.bid().deliverables.suggested()
    table = [(one.title, ", ".join(one.rows), one.asked) for one in found]
    call.report(found, lambda: say_table(("title", "rows", "asked"), table, empty="No row asks for anything more."))


@deliverables.command()
@click.argument("title")
@bid_option
@terms_options
@note_option
@signed()
@on_workspace
def add(call: Call, title: str, **terms: Any) -> None:
    """Add something that the tender's list left out."""
    item = call.bid().deliverables.add(title, by=call.signer(), **terms)
    call.report(item, f"Added {item.id}.")


@deliverables.command()
@item_argument
@bid_option
@click.option("--title", help="A new title.")
@terms_options
@note_option
@signed()
@on_workspace
def edit(call: Call, item: str, formats: tuple[str, ...], **terms: Any) -> None:
    """Change an item's owner, or what is asked of it."""
    entry = call.bid().deliverables.edit(item, by=call.signer(), formats=formats or None, **terms)
    call.report_signed([entry], f"Changed {entry.items[0].subject}.")


@deliverables.command()
@item_argument
@click.argument("product", type=OneOf("proposal", "pricing_sheet", "form", "nothing"))
@click.option("--form", default="", metavar="FILE", help="The pack's file that is filled in.")
@click.option("--section", "sections", multiple=True, help="A section of the proposal, if the item is only a part.")
@bid_option
@signed()
@on_workspace
def make(call: Call, item: str, product: str, form: str, sections: tuple[str, ...]) -> None:
    """Have the workbench make an item. With `nothing`, it needs an attached file again."""
    board = call.bid().deliverables
    entry = board.make(item, None if product == "nothing" else product, form=form, sections=sections, by=call.signer())
    call.report_signed([entry], _standing(board.get(item)))


@deliverables.command()
@bid_option
@on_workspace
def links(call: Call) -> None:
    """Show the pack's forms that missing items plainly name."""
    found = call.bid().deliverables.links()
    table = [(one.title, one.form, one.because) for one in found]
    call.report(found, lambda: say_table(("item", "form", "why"), table, empty="No missing item plainly names a form."))


@deliverables.command()
@bid_option
@signed()
@on_workspace
def link(call: Call) -> None:
    """Confirm all that `links` shows: each item is then its form, filled in."""
    board = call.bid().deliverables
    entry = board.link(by=call.signer())
    linked = (board.get(item.subject) for item in entry.items)
    call.report_signed([entry], "\n".join(f"{item.title}: {item.made}." for item in linked))


@deliverables.command()
@item_argument
@click.argument("file", type=PATH)
@click.option("--rename", is_flag=True, help="Give it the name that the buyer requires.")
@bid_option
@signed(required=False)
@on_workspace
def attach(call: Call, item: str, file: Path, rename: bool) -> None:
    """Attach a file, in place of any before it."""
    now = call.bid().deliverables.attach(item, file, rename=rename, by=call.author())
    call.report(now, _standing(now))


@deliverables.command()
@item_argument
@bid_option
@signed(required=False)
@on_workspace
def detach(call: Call, item: str) -> None:
    """Take an item's file off. It stays in the history."""
    now = call.bid().deliverables.detach(item, by=call.author())
    call.report(now, _standing(now))


@deliverables.command()
@item_argument
@bid_option
@on_workspace
def history(call: Call, item: str) -> None:
    """List every file that an item has had."""
    files = call.bid().deliverables.history(item)
    table = [(f.revision, f.attached_at, f.author, f.name or "(taken off)") for f in files]
    call.report(files, lambda: say_table(("number", "when", "by", "file"), table, empty="It has never had a file."))


@deliverables.command()
@item_argument
@click.option("--number", type=int, help="An earlier file, from the history.")
@click.option("--out", type=FOLDER, default=".", metavar="DIR", help="The folder to write in.")
@bid_option
@on_workspace
def save(call: Call, item: str, number: int | None, out: Path) -> None:
    """Save a copy of an item's file."""
    file = call.bid().deliverables.file(item, number)
    call.report_file(out / file.name, file.data)


@deliverables.command("confirm-signed")
@item_argument
@bid_option
@note_option
@signed()
@on_workspace
def confirm_signed(call: Call, item: str, note: str) -> None:
    """Confirm that the attached file carries the signature that the buyer asks for."""
    board = call.bid().deliverables
    call.report_signed([board.confirm_signed(item, by=call.signer(), note=note)], _standing(board.get(item)))


@deliverables.command()
@item_argument
@click.option("--undo", is_flag=True, help="It applies after all.")
@bid_option
@note_option
@signed()
@on_workspace
def excuse(call: Call, item: str, undo: bool, note: str) -> None:
    """Mark an item as not applying to this bid, with a reason."""
    board = call.bid().deliverables
    entry = (board.restore if undo else board.excuse)(item, by=call.signer(), note=note)
    call.report_signed([entry], _standing(board.get(item)))


def _standing(item: "Deliverable") -> str:
    return " ".join([f"{item.title}: {item.state.label.lower()}.", *(f"The file {fault}." for fault in item.faults)])
