"""`workbench estimate`: work packages and their effort."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import PATH, Day, OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.errors import BadInput
from workbench.phrases import counted

if TYPE_CHECKING:
    from workbench.commercial.estimating.reconciling import Estimate


@click.group(cls=Verbs)
def estimate() -> None:
    """Estimate work packages twice, and reconcile the two."""


@estimate.command("list")
@bid_option
@on_workspace
def list_packages(call: Call) -> None:
    """List the packages, with both estimates and where each stands."""
    known = call.bid().estimates.all()
    headings = ("id", "package", "bottom-up", "second", "apart", "days", "range", "standing")
    empty = "There are no work packages yet. See `workbench estimate suggest`, `import` or `set`."
    call.report(known, lambda: say_table(headings, map(_line, known), empty=empty))


@estimate.command()
@click.argument("package")
@bid_option
@on_workspace
def show(call: Call, package: str) -> None:
    """Show how one package was estimated."""
    one = call.bid().estimates.get(package)
    call.report(one, lambda: _show(one))


@estimate.command()
@click.option("--take", is_flag=True, help="Add the suggestions that are named, or all of them.")
@click.argument("names", nargs=-1)
@bid_option
@signed(required=False)
@on_workspace
def suggest(call: Call, take: bool, names: tuple[str, ...]) -> None:
    """Suggest packages from the buyer's pricing lines, the firm's patterns and the register."""
    estimates = call.bid().estimates
    if take:
        taken = estimates.take_suggestions(names or None, by=call.author())
        call.report(taken, f"Added {counted(len(taken), 'package')}. Give each its size and tasks.")
        return
    found = estimates.suggestions()
    table = [(one.package.name, one.package.kind, len(one.package.rows), one.why) for one in found]
    call.report(found, lambda: say_table(("package", "kind", "rows", "why"), table, empty="All the work is covered."))


@estimate.command("set")
@click.argument("package")
@click.option("--name", help="A new name.")
@click.option("--kind", help="The kind of work, as past deals name it.")
@click.option("--size", metavar="NUMBER", help="How many of --unit it has.")
@click.option("--unit", help="What the size counts.")
@click.option("--row", "rows", multiple=True, help="A row or a section that it covers. Replaces the list.")
@click.option("--task", "tasks", multiple=True, metavar="NAME;ROLE;[GRADE;]LOW;LIKELY;HIGH", help="Replaces the list.")
@click.option("--charging", type=OneOf("fixed", "time_and_materials", "recurring"), help="How the buyer pays.")
@click.option("--year", type=int, help="The contract year in which it is first charged.")
@click.option("--last-year", type=int, help="The contract year until which its days repeat each year.")
@click.option("--line", help="The buyer's pricing line.")
@click.option("--hours", help="The service hours that it allows for, such as 24x7.")
@click.option("--start", type=Day(), help="The day that it starts. By default, the planner's.")
@click.option("--weeks", type=int, help="How long it lasts. By default, the planner's.")
@click.option("--after", multiple=True, help="A package that must finish first.")
@bid_option
@signed(required=False)
@on_workspace
def set_package(call: Call, package: str, tasks: tuple[str, ...], **given: str | int | date | None) -> None:
    """Add a package, or change what is given of the one with this id or name."""
    fields = given | {"tasks": tuple(map(_task, tasks))}
    changes = {name: value for name, value in fields.items() if value not in (None, ())}
    one = call.bid().estimates.set(package, by=call.author(), **changes)
    call.report(one, lambda: _show(one))


@estimate.command("import")
@click.argument("file", type=PATH)
@bid_option
@signed(required=False)
@on_workspace
def import_packages(call: Call, file: Path) -> None:
    """Import packages from a spreadsheet with one task to a row."""
    imported = call.bid().estimates.import_file(file, by=call.author())
    call.report(imported, "\n".join([f"Imported {counted(len(imported.packages), 'package')}.", *imported.notes]))


@estimate.command()
@click.argument("package")
@bid_option
@signed(required=False)
@on_workspace
def remove(call: Call, package: str) -> None:
    """Remove a package."""
    call.bid().estimates.remove(package, by=call.author())
    call.report({"removed": package}, f"Removed {package}.")


@estimate.command()
@click.argument("package")
@click.argument("days")
@bid_option
@note_option
@signed()
@on_workspace
def second(call: Call, package: str, days: str, note: str) -> None:
    """Give an independent estimate of a package that has no history."""
    estimates = call.bid().estimates
    entry = estimates.second(package, days, by=call.signer(), note=note)
    call.report_signed([entry], estimates.get(package).explanation[0])


@estimate.command()
@click.argument("package")
@click.argument("days")
@bid_option
@note_option
@signed()
@on_workspace
def settle(call: Call, package: str, days: str, note: str) -> None:
    """As a delivery reviewer, say how many days stand, and why."""
    estimates = call.bid().estimates
    entry = estimates.settle(package, days, by=call.signer(), note=note)
    settled = estimates.get(package)
    call.report_signed([entry], f"Settled {settled.package.title} at {settled.days} days.")


def _line(one: "Estimate") -> tuple[object, ...]:
    both = one.bottom_up and one.bottom_up.days, one.check and one.check.days
    apart = None if one.apart is None else f"{one.apart}%"
    return one.package.id, one.package.name, *both, apart, one.days, f"{one.low} to {one.high}", one.standing


def _task(text: str) -> dict[str, str]:
    parts = [part.strip() for part in text.split(";")]
    shapes = (("name", "role", "low", "likely", "high"), ("name", "role", "grade", "low", "likely", "high"))
    for fields in shapes:
        if len(parts) == len(fields):
            return dict(zip(fields, parts, strict=True))
    raise BadInput(
        f"'{text}' is not a task. Write it as 'Build forms;Developer;20;25;40', with any grade after the role."
    )


def _show(one: "Estimate") -> None:
    say(f"{one.package.title}: {one.days} days, from {one.low} to {one.high}. {one.standing.label}.")
    lines = [*one.explanation, *(analogue.why for analogue in (one.check.analogues if one.check else ()))]
    lines += [f"{driver.task} adds {driver.days} days if it goes badly." for driver in one.drivers]
    lines += [f"Settled by {one.settlement.person}: {one.settlement.reason}"] if one.settlement else []
    say("\n".join(f"- {line}" for line in lines))
    roles = [(effort.role, effort.grade, effort.days) for effort in one.by_role]
    say_table(("role", "grade", "days"), roles)
