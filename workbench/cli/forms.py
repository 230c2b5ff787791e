"""`workbench forms`: see, confirm and fill the buyer's own workbooks and Word forms."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import FOLDER, OneOf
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
from workbench.errors import BadInput

if TYPE_CHECKING:
    from workbench.response.forms.entries import Form

MEANINGS = OneOf("met", "partly", "not_met", "not_applicable", "states")
form_argument = click.argument("name", metavar="FORM")


@click.group(cls=Verbs)
def forms() -> None:
    """Fill the buyer's own workbooks and Word forms."""


def _summary(form: "Form") -> dict[str, object]:
    counts = {"filled": len(form.filled), "blank": len(form.blanks)}
    return {"name": form.name, "kind": form.kind, "state": form.state, **counts, "note": form.note}


def _report(form: "Form") -> dict[str, object]:
    places = [
        {"place": entry.slot.id, "reason": entry.reason}
        | entry.slot.model_dump(include={"takes", "label", "options", "held"})
        | entry.model_dump(include={"rows", "status", "why", "value", "allowed", "counts"})
        for entry in form.entries
    ]
    totals = [total.model_dump() | {"spot": str(total.spot)} for total in form.totals]
    return _summary(form) | {"mapping": form.mapping, "names_left": form.names_left, "totals": totals, "places": places}


def _pairs(given: Sequence[str], like: str) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise BadInput(f"'{wrong[0]}' has no equals sign. Write it as {like}.")
    return {name: value for name, _, value in (text.partition("=") for text in given)}


@forms.command("list")
@bid_option
@on_workspace
def list_forms(call: Call) -> None:
    """List the bid's forms."""
    listed = [_summary(form) for form in call.bid().forms.all()]
    headings = ("form", "kind", "state", "filled", "blank", "note")
    call.report(listed, lambda: say_table(headings, (list(f.values()) for f in listed), empty="The pack has no form."))


@forms.command()
@form_argument
@bid_option
@click.option("--blank", is_flag=True, help="Only the places that stay blank.")
@on_workspace
def show(call: Call, name: str, blank: bool) -> None:
    """Show a form's mapping, and what goes in each place or why nothing does."""
    form = call.bid().forms.get(name)
    shown = form.model_copy(update={"entries": tuple(form.blanks)}) if blank else form

    def describe() -> None:
        say(f"{form.name}: {form.note}")
        for one in form.mapping.columns:
            taking = f"answers in {one.answer or 'no column'}, comments in {one.comment or 'none'}"
            say(f"{one.sheet or 'The table'}: asks in {one.requirement}, {taking}")
        for code in form.mapping.codes:
            say(f"“{code.value}”: {code.meaning.label.lower()}{', with an explanation' if code.explained else ''}")
        for total in form.totals:
            amount = "worked out on opening" if total.amount is None else f"{total.amount:,.2f}"
            say(f"{total.spot} {total.label}: {amount}")
        if form.strangers:
            say(f"It arrived filled in at {', '.join(e.slot.id for e in form.strangers[:8])}. Filling takes that out.")
        table = [(e.slot.id, " ".join(e.rows[:1]), e.slot.label[:60], e.value or e.reason) for e in shown.entries]
        say_table(("place", "row", "asks", "value, or why none"), table, empty="No place to show.")

    call.report(_report(shown), describe)


@forms.command()
@form_argument
@bid_option
@click.option("--columns", multiple=True, metavar="SHEET=ANSWER[,COMMENT]", help="Correct a sheet's columns.")
@click.option(
    "--means", multiple=True, type=(str, MEANINGS), metavar="VALUE MEANING", help="Correct what a code claims."
)
@click.option("--explain", multiple=True, metavar="VALUE", help="This code needs an explanation.")
@click.option("--no-explain", multiple=True, metavar="VALUE", help="This code needs none.")
@signed()
@on_workspace
def confirm(
    call: Call,
    name: str,
    columns: Sequence[str],
    means: Sequence[tuple[str, str]],
    explain: Sequence[str],
    no_explain: Sequence[str],
) -> None:
    """Confirm where a form's answers go and what its codes mean."""
    moved = {}
    for sheet, letters in _pairs(columns, "Functional=D,E").items():
        answer, _, comment = letters.replace(" ", "").partition(",")
        moved[sheet] = answer, comment
    explained = dict.fromkeys(no_explain, False) | dict.fromkeys(explain, True)
    entry = call.bid().forms.correct(name, by=call.signer(), columns=moved, means=dict(means), explained=explained)
    call.report_signed([entry], f"{name} is confirmed.")


@forms.command()
@form_argument
@bid_option
@note_option
@signed()
@on_workspace
def aside(call: Call, name: str, note: str) -> None:
    """Say that a file is not handed in as a filled form."""
    call.report_signed([call.bid().forms.set_aside(name, by=call.signer(), note=note)], f"{name} is set aside.")


@forms.command("set")
@form_argument
@click.argument("values", nargs=-1, metavar="PLACE=VALUE...")
@bid_option
@click.option("--waiting", metavar="CODE", help="This code for every approved row that waits for one.")
@click.option("--keep", multiple=True, metavar="PLACE", help="Leave this place as it arrived.")
@signed()
@on_workspace
def set_values(call: Call, name: str, values: Sequence[str], waiting: str | None, keep: Sequence[str]) -> None:
    """Choose codes, or type figures. PLACE is a cell, a field's number, a row, or 'ROW HEADING'."""
    if [bool(values), bool(waiting), bool(keep)].count(True) != 1:
        raise BadInput("Give some PLACE=VALUE, or --waiting, or --keep: just one of the three.")
    typed, by, bid = _pairs(values, "C1=Harbour Ltd"), call.signer(), call.bid()
    if waiting:
        entry = bid.forms.set_waiting(name, waiting, by=by)
    else:
        entry = bid.forms.keep(name, keep, by=by) if keep else bid.forms.set(name, typed, by=by)
    call.report_signed([entry], f"Set {covered([entry], 'place')}.")


@forms.command()
@form_argument
@click.argument("place")
@bid_option
@click.option("--fact", default="", help="From this fact.")
@click.option("--row", "rows", multiple=True, help="From the answer to this row.")
@click.option("--section", default="", help="From this section of the draft.")
@signed()
@on_workspace
def link(call: Call, name: str, place: str, fact: str, rows: Sequence[str], section: str) -> None:
    """Fill a place from a fact, some rows or a section."""
    entry = call.bid().forms.draw_on(name, place, by=call.signer(), fact=fact, rows=rows, section=section)
    call.report_signed([entry], f"{place} is linked.")


@forms.command()
@form_argument
@bid_option
@click.option("--hours-a-day", type=float, help="Turn day rates into hourly ones, for a form that counts hours.")
@signed()
@on_workspace
def prices(call: Call, name: str, hours_a_day: float | None) -> None:
    """Fill a price form from the bid's price."""
    entry = call.bid().forms.take_price(name, by=call.signer(), hours_a_day=hours_a_day)
    call.report_signed([entry], f"{name} has the bid's price.")


@forms.command()
@form_argument
@bid_option
@click.option("--out", type=FOLDER, required=True, metavar="DIR", help="The folder to write in.")
@on_workspace
def fill(call: Call, name: str, out: Path) -> None:
    """Write one form as it stands, to look at. `export` writes the copy to hand in."""
    from workbench.exports.folder import write_folder

    filled = call.bid().forms.fill(name)
    form = filled.form
    (path,) = write_folder(out, f"the form '{form.name}'", {f"DRAFT-{form.file_name}": filled.data})
    call.report(
        _report(form) | {"path": path, "changed_parts": filled.changed_parts},
        f"Wrote {path}: {len(form.filled):,} filled, {len(form.blanks):,} blank. Nothing else in it has changed.",
    )
