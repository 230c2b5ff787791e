"""`workbench plan`: the work on a calendar, and against the resourcing plan."""

from datetime import date
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import Day, OneOf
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
from workbench.phrases import short_date

if TYPE_CHECKING:
    from workbench.decisions.entries import Entry

_NO_PLAN = "There is no plan yet. It needs work packages, and a start date: see `workbench plan set --help`."


@click.group(cls=Verbs)
def plan() -> None:
    """Lay the work packages on a calendar, and against who is free."""


@plan.command()
@bid_option
@on_workspace
def show(call: Call) -> None:
    """The dates of each work package and milestone, and what the gate says of them."""
    planner = call.bid().plan
    laid, waived = planner.get(), planner.waived()
    findings = [waived.get(one.version, one) for one in planner.findings()]

    def draw() -> None:
        slots = laid.slots if laid else ()
        rows = [(s.id, s.name, s.start, s.end, s.weeks, round(sum(days for _, days in s.days))) for s in slots]
        say_table(("id", "work package", "start", "end", "weeks", "days"), rows, empty=_NO_PLAN)
        if laid:
            say(
                "\n".join(
                    (
                        "",
                        *(f"{one.name}: {short_date(one.day)}" for one in laid.milestones),
                        f"Team size: {laid.team_size}",
                    )
                )
            )
        for finding in findings:
            waiver = waived.get(finding.version)
            say(f"{f'Accepted by {waiver.waived_by}' if waiver else finding.severity.capitalize()}: {finding.message}")

    call.report({"plan": laid, "findings": findings}, draw)


@plan.command()
@bid_option
@on_workspace
def narrative(call: Call) -> None:
    """The plan in words, with its dates as fact marks, to put in a section or an answer."""
    text = call.bid().plan.narrative()
    call.report({"narrative": text}, text)


@plan.command()
@bid_option
@signed()
@on_workspace
def load(call: Call) -> None:
    """Each role's days in each month, for this bid and the firm's others, against the days that are free."""
    staffing = call.bid().plan.staffing(by=call.signer())
    rows = [
        (f"{one.month:%b %Y}", one.role, one.this_bid, round(sum(days for _, days in one.other_bids), 1), one.free)
        for one in (staffing.loads if staffing else ())
        if one.this_bid
    ]

    def draw() -> None:
        empty = "This needs a plan, and the firm's resourcing plan: see `workbench knowledge import --help`."
        say_table(("month", "role", "this bid", "other bids", "free"), rows, empty=empty)
        for short in staffing.shortfalls if staffing else ():
            say(short.in_words)

    call.report(staffing, draw)


@plan.command("set")
@bid_option
@click.option("--start", type=Day(), help="The day that work starts.")
@click.option("--team-size", type=int, help="The number of people to promise.")
@click.option("--clear", multiple=True, type=OneOf("start", "team-size"), help="Leave it to the planner.")
@note_option
@signed()
@on_workspace
def set_terms(call: Call, start: date | None, team_size: int | None, clear: tuple[str, ...], note: str) -> None:
    """Set the start date or the team's size. A package's own start and length are set with `workbench estimate`."""
    given = {name: value for name, value in {"start": start, "team_size": team_size}.items() if value is not None}
    changes = dict.fromkeys(name.replace("-", "_") for name in clear) | given
    if not changes:
        raise BadInput("Give --start, --team-size or --clear.")
    _report(call, call.bid().plan.set(by=call.signer(), note=note, seen=None, **changes))


@plan.command()
@click.argument("name")
@bid_option
@click.option("--after", multiple=True, metavar="PACKAGE", help="A work package that it needs. By default, all.")
@click.option("--due", type=Day(), help="The day to promise. By default, the day that its work ends.")
@click.option("--remove", is_flag=True, help="Remove it.")
@note_option
@signed()
@on_workspace
def milestone(call: Call, name: str, after: tuple[str, ...], due: date | None, remove: bool, note: str) -> None:
    """Add, change or remove a milestone."""
    planner, by = call.bid().plan, call.signer()
    if remove:
        _report(call, planner.remove_milestone(name, by=by, note=note))
    else:
        _report(call, planner.set_milestone(name, after=after, due=due, by=by, note=note))


def _report(call: Call, entries: "list[Entry]") -> None:
    call.report_signed(entries, "The plan is changed." if entries else "The plan says that already.")
