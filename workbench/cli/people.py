"""`workbench people` and `workbench log`: the roster, and what its people have decided."""

import sys

import click

from workbench.cli.arguments import OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    Command,
    note_option,
    on_workspace,
    signed,
    stdin_option,
)
from workbench.cli.tables import say_table
from workbench.errors import Blocked, NotAllowed


def roles_option(command: Command) -> Command:
    """`--role security delivery`. An option takes one value, so the others arrive as `more_roles`."""
    known = "analyst, manager, security, commercial, delivery, legal, quality or bid_lead."
    first = click.option("--role", "roles", multiple=True, required=True, metavar="ROLE...", help=known)
    return click.argument("more_roles", nargs=-1, metavar="")(first(command))


@click.group(cls=Verbs)
def people() -> None:
    """Keep the roster. After the first person, a manager or bid lead signs each change."""


@people.command()
@click.argument("name")
@roles_option
@click.option("--solo/--team", default=None, help="For the first person: whether this is a one-person firm.")
@signed(required=False)
@on_workspace
def add(call: Call, name: str, roles: tuple[str, ...], more_roles: tuple[str, ...], solo: bool | None) -> None:
    """Add someone who is here to choose a passphrase.

    With --passphrase-stdin, give the signer's passphrase on the first line and the new person's on the next.
    The first person has no signer, so needs one line.
    """
    roster = call.workspace(for_real_work=call.by is None).people
    if roster.roster().people and (call.by is None or solo):
        fix = "leave out --solo" if solo else "name them with --by"
        raise NotAllowed(f"After the first person, a manager or bid lead signs each addition: {fix}.")
    by = call.author()
    if by is None and solo is None and sys.stdin.isatty():
        solo = click.confirm("Is this a one-person firm, where you approve your own work?", err=True)
    passphrase = call.passphrase(f"A new passphrase for {name}", new=True)
    added = roster.add(name, roles + more_roles, passphrase, by=by, solo=bool(solo))
    person = roster.roster().person(added.name)
    call.report(person, f"Added {person.name} as {person.role_labels}.")


@people.command("list")
@on_workspace
def list_people(call: Call) -> None:
    """List everyone, leavers included."""
    everyone = list(call.workspace().people.roster().people.values())
    table = [(p.name, p.role_labels, "left" if p.left else "active" if p.active else "invited") for p in everyone]
    empty = "Nobody is on the roster yet. See `workbench people add`."
    call.report(everyone, lambda: say_table(("name", "roles", "state"), table, empty=empty))


@people.command()
@click.argument("name")
@roles_option
@signed()
@on_workspace
def invite(call: Call, name: str, roles: tuple[str, ...], more_roles: tuple[str, ...]) -> None:
    """Invite someone to choose their own passphrase."""
    _report_invitation(call, name, call.workspace().people.invite(name, roles + more_roles, by=call.signer()))


@people.command("lost-passphrase")
@click.argument("name")
@note_option
@signed()
@on_workspace
def lost_passphrase(call: Call, name: str, note: str) -> None:
    """End someone's key and invite them again. What they signed stays valid."""
    _report_invitation(call, name, call.workspace().people.replace_passphrase(name, by=call.signer(), note=note))


def _report_invitation(call: Call, name: str, secret: str) -> None:
    call.report(
        {"name": name, "invitation": secret},
        f"Give {name} one of these, to use once within 7 days:\n"
        f"  the address of the pages, followed by /join?secret={secret}\n"
        f"  workbench people join {secret}",
    )


@people.command("passphrase")
@signed()
@on_workspace
def change_passphrase(call: Call) -> None:
    """Change your own passphrase. With --passphrase-stdin, give the old one and then the new one."""
    by = call.signer()
    call.workspace().people.change_passphrase(by, call.passphrase(f"A new passphrase for {by.name}", new=True))
    call.report({"name": by.name}, f"{by.name}'s passphrase is changed.")


@people.command()
@click.argument("invitation")
@stdin_option
@on_workspace
def join(call: Call, invitation: str) -> None:
    """Use an invitation."""
    roster = call.workspace().people
    name = roster.invited(invitation).name
    roster.join(invitation, call.passphrase(f"A new passphrase for {name}", new=True))
    call.report(roster.roster().person(name), f"{name} has joined.")


@people.command("roles")
@click.argument("name")
@click.argument("roles", nargs=-1, required=True, metavar="ROLE...")
@note_option
@signed()
@on_workspace
def set_roles(call: Call, name: str, roles: tuple[str, ...], note: str) -> None:
    """Replace someone's roles."""
    roster = call.workspace().people
    roster.set_roles(name, roles, by=call.signer(), note=note)
    person = roster.roster().person(name)
    call.report(person, f"{person.name} is now {person.role_labels}.")


@people.command()
@click.argument("name")
@note_option
@signed()
@on_workspace
def remove(call: Call, name: str, note: str) -> None:
    """Record that someone has left. What they signed stays valid."""
    roster = call.workspace().people
    roster.remove(name, by=call.signer(), note=note)
    call.report(roster.roster().person(name), f"{name} has left.")


@people.command("self-approval")
@click.argument("setting", type=OneOf("on", "off"))
@note_option
@signed()
@on_workspace
def self_approval(call: Call, setting: str, note: str) -> None:
    """Let people approve their own work, as a one-person firm must."""
    call.workspace().people.allow_self_approval(setting == "on", by=call.signer(), note=note)
    call.report({"self_approval": setting == "on"}, f"Self-approval is {setting}.")


@click.command()
@click.option("--last", default=50, show_default=True, type=click.IntRange(1), help="How many decisions to list.")
@on_workspace
def log(call: Call, last: int) -> None:
    """List the latest signed decisions in plain words."""
    from workbench.decisions.narration import narrated

    roster = call.workspace().people
    decisions = roster.decisions(after=max(0, roster.chain().length - last))
    table = [(one.seq, one.signed_at, one.person, one.bid, f"{narrated(one)}. {one.note}") for one in decisions]
    headings = ("no", "when (UTC)", "who", "bid", "decision and reason")
    call.report(decisions, lambda: say_table(headings, table, empty="Nothing is signed yet."))
    if fault := roster.log_fault():
        raise Blocked(f"The log does not verify beyond that. {fault.message}")
