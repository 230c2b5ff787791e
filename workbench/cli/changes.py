"""`workbench changes`: what addenda and reissues propose, and ruling on it."""

from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

import click

from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    Command,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.terminal import marked, say
from workbench.errors import BadInput
from workbench.phrases import counted, in_words

if TYPE_CHECKING:
    from workbench.response.rows.standing import RegisterRow
    from workbench.tender.rulings import ProposedChange

file_option = click.option("--file", metavar="NAME", help="Only the changes that this file proposes.")


def which_changes(command: Command) -> Command:
    everything = click.option("--all", "everything", is_flag=True, help="Every change that waits for a ruling.")
    return click.argument("ids", nargs=-1, metavar="CHANGE...")(everything(file_option(command)))


@click.group(cls=Verbs)
def changes() -> None:
    """List, accept and reject what addenda and reissues propose."""


@changes.command("list")
@bid_option
@file_option
@on_workspace
def list_changes(call: Call, file: str | None) -> None:
    """Each change, with [-removed-] and {+added+} words and the rows that it touches."""
    pack = call.bid().pack
    listed = [proposal for proposal in pack.changes() if not file or proposal.file == pack.file(file).name]
    touched = pack.touched()

    def text() -> None:
        for at, proposal in enumerate(listed):
            if not at or proposal.file != listed[at - 1].file:
                say(f"{proposal.file}\n")
            _say_change(proposal, touched[proposal.id])
        waiting = sum(proposal.state == "proposed" for proposal in listed)
        say(f"{counted(len(listed), 'change')}, {waiting} waiting for a ruling.")

    fields = {"id", "ref", "accepted_by"}
    value = [
        proposal.model_dump(exclude={"change", "withdraws"})
        | proposal.change.model_dump(exclude={"affects", "row"})
        | {"rows": [row.model_dump(include=fields) for row in touched[proposal.id]]}
        for proposal in listed
    ]
    call.report(value, text)


@changes.command()
@which_changes
@bid_option
@click.option("--withdraw", multiple=True, metavar="ROW", help="For one note: a row that it withdraws.")
@click.option("--reword", multiple=True, nargs=2, metavar="ROW TEXT", help="For one note: a row and its new words.")
@click.option("--reopen", multiple=True, metavar="ROW", help="For one note: a row that must be accepted again.")
@note_option
@signed()
@on_workspace
def accept(
    call: Call,
    ids: tuple[str, ...],
    everything: bool,
    file: str | None,
    withdraw: tuple[str, ...],
    reword: tuple[tuple[str, str], ...],
    reopen: tuple[str, ...],
    note: str,
) -> None:
    """Accept changes. Only the work that rested on their rows reopens."""
    bid, chosen = call.bid(), _chosen(call, ids, everything, file)
    before = {row.id for row in bid.rows.all() if row.accepted_by}
    if withdraw or reword or reopen:
        if len(ids) != 1:
            raise BadInput("--withdraw, --reword and --reopen go with one note at a time.")
        entries = bid.pack.settle_note(
            ids[0], by=call.signer(), withdraw=withdraw, reword=dict(reword), reopen=reopen, note=note
        )
    else:
        entries = bid.pack.accept_changes(chosen, by=call.signer(), note=note) if chosen else []
    kept = before & {row.id for row in bid.rows.all() if row.accepted_by}
    work = f" Of {counted(len(before), 'accepted row')}, {len(before - kept)} reopened or left the register."
    call.report_signed(entries, f"Accepted {counted(len(chosen), 'change')}.{work if before else ''}")


@changes.command()
@which_changes
@bid_option
@note_option
@signed()
@on_workspace
def reject(call: Call, ids: tuple[str, ...], everything: bool, file: str | None, note: str) -> None:
    """Reject changes that were read wrongly. It takes a manager or bid lead, and --note."""
    chosen = _chosen(call, ids, everything, file)
    entries = call.bid().pack.reject_changes(chosen, by=call.signer(), note=note) if chosen else []
    call.report_signed(entries, f"Rejected {counted(len(chosen), 'change')}.")


@changes.command("redline")
@click.argument("file")
@bid_option
@on_workspace
def redline_file(call: Call, file: str) -> None:
    """Compare a reissue with the issue before it, clause by clause."""
    differences = call.bid().pack.redline(file)
    clauses = [
        f"{found.ref or 'Unnumbered text'}, {found.change}\n{_marked(found.old, found.new)}" for found in differences
    ]
    call.report(differences, "\n\n".join(clauses) or "The two issues say the same.")


def _chosen(call: Call, ids: Sequence[str], everything: bool, file: str | None) -> Sequence[str]:
    if bool(ids) == (everything or file is not None):
        raise BadInput("Name the changes, or use --all or --file.")
    return ids or [proposal.id for proposal in call.bid().pack.waiting(file)]


def _say_change(proposal: "ProposedChange", rows: Sequence["RegisterRow"]) -> None:
    change = proposal.change
    state = f"{proposal.state} by {proposal.decided_by}" if proposal.decided_by else "waiting"
    say(f"{proposal.id}  {in_words(change.action)}, {state}: {f'{change.ref} ' if change.ref else ''}{change.summary}")
    if any(proposal.wordings):
        say(_marked(*proposal.wordings))
    if rows and proposal.state == "proposed":
        names = (f"{row.name}, accepted by {row.accepted_by}" if row.accepted_by else row.name for row in rows)
        say(f"    {proposal.bearing}: {'; '.join(names)}")
    say(f"    Source: {change.source.where}\n")


def _marked(old: str, new: str) -> str:
    from workbench.tender.addenda.redline import redline

    return indent(marked(redline(old, new)), "    ")
