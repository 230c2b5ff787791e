"""`workbench facts`: what every section must agree on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
    some_bid_option,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.errors import BadInput

if TYPE_CHECKING:
    from workbench.checks.fact_impact import Impact
    from workbench.response.facts.register import Fact

scope_option = some_bid_option("The bid. Without it, a fact holds in every bid.")
owner_option = click.option("--owner", default="", metavar="NAME", help="Who answers for the fact.")
removal_option = click.option("--remove", "removal", is_flag=True, help="Its removal, in place of a value.")
KINDS = (
    "date, region, hours, team_size, person, price_basis, validity, money, service_level, assumption, exclusion, "
    "client_dependency or other. By default it is inferred."
)


@click.group(cls=Verbs, no_args_is_help=False)
def facts() -> None:
    """List and change the facts that every section must agree on.

    For example: workbench facts set "Go-live date" "1 June 2027" --bid city --owner Ana
    """


@facts.command("list")
@scope_option
@on_workspace
def list_(call: Call) -> None:
    """List the facts in force."""
    current = call.workspace().facts.current(bid=call.bid_name)
    table = [(f.key, _kind(f), f.owner, f.bid or "every bid", f.value) for f in current]
    empty = "There are no facts yet. See `workbench facts suggest` and `workbench facts set`."
    call.report(current, lambda: say_table(("key", "kind", "owner", "bid", "value"), table, empty=empty))


@facts.command("set")
@click.argument("name")
@click.argument("value")
@scope_option
@owner_option
@click.option("--kind", metavar="KIND", help=KINDS)
@note_option
@signed(required=False)
@on_workspace
def set_(call: Call, name: str, value: str, owner: str, kind: str | None, note: str) -> None:
    """Add a fact or, as its owner, change one."""
    fact = call.workspace().facts.set(
        name, value, bid=call.bid_name, owner=owner, kind=kind, note=note, by=call.author()
    )
    _report_fact(call, fact)


@facts.command()
@click.argument("name")
@scope_option
@note_option
@signed(required=False)
@on_workspace
def remove(call: Call, name: str, note: str) -> None:
    """Remove a fact, as its owner."""
    call.workspace().facts.remove(name, bid=call.bid_name, note=note, by=call.author())
    call.report({"removed": name}, f"Removed {name}.")


@facts.command()
@click.argument("name")
@scope_option
@on_workspace
def history(call: Call, name: str) -> None:
    """Every value that a fact has had, newest first."""
    revisions = call.workspace().facts.history(name, bid=call.bid_name)
    table = [(r.set_at, r.value or "(removed)", r.owner, r.author, r.note) for r in revisions]
    call.report(revisions, lambda: say_table(("when", "value", "owner", "by", "why"), table))


@facts.command()
@click.argument("name")
@bid_option
@on_workspace
def cited(call: Call, name: str) -> None:
    """The answers that cite a fact."""
    register = call.workspace().facts
    uses = register.uses(bid=call.bid().name).get(register.get(name, bid=call.bid_name).key, ())
    table = [(use.row, use.section, use.accepted_by, " ".join(use.sentences)) for use in uses]
    call.report(uses, lambda: say_table(("row", "section", "accepted by", "says"), table, empty="No answer cites it."))


@facts.command()
@click.argument("name")
@click.argument("value", required=False)
@removal_option
@scope_option
@on_workspace
def impact(call: Call, name: str, value: str | None, removal: bool) -> None:
    """What a change would do. Nothing is changed."""
    impacts = call.workspace().facts.impact(name, _wanted(value, removal), bid=call.bid_name)
    call.report(impacts, lambda: _say_impacts(impacts))


@facts.command()
@click.argument("name")
@click.argument("value", required=False)
@removal_option
@scope_option
@note_option
@signed(required=False)
@on_workspace
def request(call: Call, name: str, value: str | None, removal: bool, note: str) -> None:
    """Ask a fact's owner to change it."""
    register = call.workspace().facts
    asked = register.request(name, _wanted(value, removal), bid=call.bid_name, note=note, by=call.author())
    impacts = register.impact(name, value, bid=call.bid_name)

    def tell() -> None:
        say(f"{asked.id}: {asked.summary}. It waits for {(asked.fact and asked.fact.owner) or 'the bid lead'}.")
        _say_impacts(impacts)

    call.report(asked.model_dump() | {"impact": impacts}, tell)


@facts.command()
@click.argument("request_id", metavar="[REQUEST]", required=False)
@scope_option
@click.option("--all", "closed_too", is_flag=True, help="Also those that are decided, withdrawn or overtaken.")
@on_workspace
def requests(call: Call, request_id: str | None, closed_too: bool) -> None:
    """List the open requests, or show one with its impact."""
    register = call.workspace().facts
    if request_id is None:
        found = register.requests(bid=call.bid_name, open_only=not closed_too)
        table = [(r.id, r.state, r.summary, r.asked_by, r.fact and r.fact.owner, r.reason) for r in found]
        headings = ("id", "state", "change", "asked by", "owner", "why")
        call.report(found, lambda: say_table(headings, table, empty="No request is open."))
        return
    one = register.get_request(request_id)
    impacts = register.impact(one.key, one.value or None, bid=one.bid) if one.state == "open" else ()

    def tell() -> None:
        say(f"{one.id} ({one.state}): {one.summary}. {one.asked_by or 'Someone'} says: {one.reason}")
        if one.state == "open":
            _say_impacts(impacts)

    call.report(one.model_dump() | {"impact": impacts}, tell)


@facts.command()
@click.argument("request_id", metavar="REQUEST")
@note_option
@signed()
@on_workspace
def accept(call: Call, request_id: str, note: str) -> None:
    """Accept a request, as the fact's owner."""
    entry = call.workspace().facts.accept(request_id, by=call.signer(), note=note)
    call.report_signed([entry], f"Accepted {entry.items[0].subject}. The fact is changed.")


@facts.command()
@click.argument("request_id", metavar="REQUEST")
@note_option
@signed()
@on_workspace
def reject(call: Call, request_id: str, note: str) -> None:
    """Reject a request, as the fact's owner, with a reason."""
    entry = call.workspace().facts.reject(request_id, by=call.signer(), note=note)
    call.report_signed([entry], f"Rejected {entry.items[0].subject}.")


@facts.command()
@click.argument("request_id", metavar="REQUEST")
@signed(required=False)
@on_workspace
def withdraw(call: Call, request_id: str) -> None:
    """Take back your own request."""
    call.workspace().facts.withdraw(request_id, by=call.author())
    call.report({"withdrawn": request_id}, f"Withdrew {request_id}.")


@facts.command()
@click.argument("name")
@scope_option
@note_option
@signed()
@on_workspace
def confirm(call: Call, name: str, note: str) -> None:
    """Confirm an assumption, as its owner."""
    entry = call.workspace().facts.confirm(name, bid=call.bid_name, by=call.signer(), note=note)
    call.report_signed([entry], f"Confirmed {name}. That lapses if its words change.")


@facts.command()
@bid_option
@on_workspace
def suggest(call: Call) -> None:
    """Facts that the tender sets or that two answers state, and the register lacks."""
    offers = call.workspace().facts.suggestions(bid=call.bid().name)
    table = [(offer.key, offer.kind.label, offer.value, offer.source) for offer in offers]
    call.report(offers, lambda: say_table(("key", "kind", "value", "source"), table, empty="Nothing to suggest."))


@facts.command()
@click.argument("name")
@bid_option
@owner_option
@signed(required=False)
@on_workspace
def adopt(call: Call, name: str, owner: str) -> None:
    """Make a suggestion a fact of the bid."""
    _report_fact(call, call.workspace().facts.adopt(name, bid=call.bid().name, owner=owner, by=call.author()))


@facts.command()
@click.argument("finding")
@bid_option
@signed(required=False)
@on_workspace
def use(call: Call, finding: str) -> None:
    """Fix a contradiction by citing the fact in the sentence. `workbench check` gives the finding's id."""
    fix = call.workspace().facts.use(finding, bid=call.bid().name, by=call.author())
    call.report(fix, f"{fix.row} now says “{fix.reads}” It needs accepting again.")


def _wanted(value: str | None, removal: bool) -> str | None:
    if (value is None) != removal:
        raise BadInput("Give either a VALUE or --remove.")
    return value


def _kind(fact: "Fact") -> str:
    return f"{'unconfirmed ' * fact.unconfirmed}{fact.kind.label}"


def _report_fact(call: Call, fact: "Fact") -> None:
    call.report(fact, f"{fact.label} is {fact.value} ({_kind(fact)}). Cite it as [fact:{fact.key}].")


def _say_impacts(impacts: Sequence["Impact"]) -> None:
    felt = [each for each in impacts if not each.touches_nothing]
    if not felt:
        say("No answer cites it, and no finding would come or go.")
    for each in felt:
        say(f"In the bid {each.bid}:")
        for heading, lines in (
            ("Would not meet", [finding.message for finding in each.breaks]),
            ("Would bring", [finding.message for finding in each.appear]),
            ("Would clear", [finding.message for finding in each.go]),
            ("Cited in", [f"{use.row}, in {use.section}" for use in each.cited_in]),
            ("Acceptance would lapse", [f"{use.row}, by {use.accepted_by}" for use in each.acceptances]),
            ("Signature would go stale", each.signatures),
        ):
            for line in lines:
                say(f"  {heading}: {line}")
