"""`workbench risks`: the contract's clauses against the legal playbook."""

from typing import TYPE_CHECKING, Any

import click

from workbench.cli.arguments import OneOf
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

if TYPE_CHECKING:
    from workbench.commercial.contract.register import RegisterRisk

CHOICES = OneOf("accept", "exception", "ask", "veto", "misread")


@click.group(cls=Verbs)
def risks() -> None:
    """Decide the contract's clauses against the legal playbook."""


@risks.command("list")
@bid_option
@click.option("--open", "only_open", is_flag=True, help="Only those that wait for a person.")
@on_workspace
def list_risks(call: Call, only_open: bool) -> None:
    """List the risk register."""
    found = [risk for risk in call.bid().risks.all() if risk.waits or risk.blocks or not only_open]
    table = [(r.id, r.topic, r.stance, r.state, r.clauses[0].where if r.clauses else "", r.title) for r in found]
    headings = ("id", "topic", "playbook", "state", "source", "term")
    call.report(list(map(_as_json, found)), lambda: say_table(headings, table, empty="No contract term is listed."))


@risks.command()
@click.argument("risk")
@bid_option
@on_workspace
def show(call: Call, risk: str) -> None:
    """One risk, with its clauses and what is proposed."""
    found = call.bid().risks.get(risk)
    lines = [
        f"{found.id} {found.title}",
        f"{found.stance.label}. {found.ruling or found.state}. Owner: {found.owner_role.label}.",
        *(f"Playbook: {position}" for position in found.positions),
        *(f"Conflict: given as {conflict}" for conflict in found.conflicts),
        *(f"{clause.where}: {clause.text}" for clause in found.clauses),
        *([f"Proposed exception: {found.exception}"] if found.exception else []),
        f"Proposed question: {found.question}",
    ]
    call.report(_as_json(found), "\n".join(lines))


@risks.command()
@click.argument("choice", type=CHOICES)
@click.argument("ids", nargs=-1, required=True, metavar="RISK...")
@bid_option
@click.option("--wording", default="", help="The exception or the question, in place of the one proposed.")
@note_option
@signed()
@on_workspace
def decide(call: Call, choice: str, ids: tuple[str, ...], wording: str, note: str) -> None:
    """Accept a term, take an exception, ask the buyer, veto it, or say that it was misread."""
    entries = call.bid().risks.decide(ids, choice, by=call.signer(), wording=wording, note=note)
    call.report_signed(entries, f"Decided {covered(entries, 'risk')}.")


@risks.command()
@click.argument("file")
@click.argument("quote")
@bid_option
@click.option("--topic", required=True, help="Such as indemnity, uncapped_liability or payment_terms.")
@note_option
@signed()
@on_workspace
def add(call: Call, file: str, quote: str, topic: str, note: str) -> None:
    """Add a clause that was missed, by quoting it from a file of the pack."""
    added = call.bid().risks.add(file, quote, topic, by=call.signer(), note=note)
    call.report(_as_json(added), f"Added {added.id}: {added.title}. {added.stance.label}.")


def _as_json(risk: "RegisterRisk") -> dict[str, Any]:
    computed = {"id": risk.id, "version": risk.version, "state": risk.state, "blocks": risk.blocks}
    return computed | risk.model_dump(mode="json", exclude={"key"})
