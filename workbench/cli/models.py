"""Commands on language models: which role uses which, the budget, and testing the connection."""

from typing import TYPE_CHECKING

import click

from workbench.cli.groups import Verbs
from workbench.cli.options import Call, note_option, on_workspace, signed
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn

if TYPE_CHECKING:
    from workbench.decisions.entries import Entry

roles_option = click.option(
    "--role", "roles", multiple=True, metavar="ROLE", help="Only this role. Repeat it for more."
)


@click.group(cls=Verbs)
def models() -> None:
    """Choose the engine of each role. Every role runs on rules until a manager or bid lead turns a model on."""


@models.command()
@on_workspace
def show(call: Call) -> None:
    """Each role's engine, what it sends where, and the budget."""
    from workbench.agents.engines.prices import dollars

    roles, settings = call.workspace().models.roles(), call.workspace().models.settings()

    def text() -> None:
        lines = [
            (one.role, one.engine.model if one.engine else "rules", one.owner, "; ".join(one.does)) for one in roles
        ]
        say_table(("role", "engine", "owner", "with a model"), lines)
        sending = [f"The {one.role.label} sends to {one.engine.where}: {one.sends}." for one in roles if one.engine]
        say("\n" + ("\n".join(sending) or "Nothing is sent to any model."))
        say(f"Each bid may spend {dollars(settings.budget)}, with {settings.calls_at_once} calls at once.")
        _warn_of_keys(call)

    call.report({"roles": roles, "budget": settings.budget, "calls_at_once": settings.calls_at_once}, text)


@models.command()
@roles_option
@click.option("--model", metavar="ID", help="In place of each role's usual model. `models prices` lists them.")
@note_option
@signed()
@on_workspace
def claude(call: Call, roles: tuple[str, ...], model: str | None, note: str) -> None:
    """Put roles on Claude. The key is read from ANTHROPIC_API_KEY when the agents run.

    The planner and the pricer read restricted data, and change only when named with --role.
    """
    _say_signed(call, call.workspace().models.use_claude(roles or None, model=model, by=call.signer(), note=note))


@models.command("in-house")
@click.argument("address")
@click.argument("model")
@roles_option
@note_option
@signed()
@on_workspace
def in_house(call: Call, address: str, model: str, roles: tuple[str, ...], note: str) -> None:
    """Put roles on a server with vLLM's API. A key, if it needs one, is read from WORKBENCH_IN_HOUSE_KEY.

    The planner and the pricer read restricted data, and change only when named with --role.
    """
    _say_signed(call, call.workspace().models.use_in_house(address, model, roles or None, by=call.signer(), note=note))


@models.command()
@roles_option
@note_option
@signed()
@on_workspace
def off(call: Call, roles: tuple[str, ...], note: str) -> None:
    """Put roles back on rules."""
    _say_signed(call, call.workspace().models.use_rules(roles or None, by=call.signer(), note=note))


@models.command()
@click.argument("dollars")
@click.option("--calls-at-once", type=int, help="How many calls may be in flight.")
@note_option
@signed()
@on_workspace
def budget(call: Call, dollars: str, calls_at_once: int | None, note: str) -> None:
    """Set the most that each bid may spend over all its runs, in US dollars."""
    settings = call.workspace().models
    _say_signed(call, settings.set_budget(dollars, calls_at_once=calls_at_once, by=call.signer(), note=note))


@models.command()
@on_workspace
def prices(call: Call) -> None:
    """The models that have a price, in US dollars for a million tokens."""
    table = call.workspace().models.prices()
    lines = [(one.model, one.input, one.output, one.cache_write, one.cache_read, one.note) for one in table]
    headings = ("model", "input", "output", "cache write", "cache read", "note")
    call.report(table, lambda: say_table(headings, lines))


@models.command()
@on_workspace
def test(call: Call) -> int:
    """Make one small call, with nothing from any bid, to each model that is on. Exits 1 if one fails."""
    tried = call.workspace().models.test()
    lines = [f"{one.engine.model} ({one.engine.where}): {one.message}" for one in tried]
    call.report(tried, "\n".join(lines) or "Every role is on rules, so there is nothing to test.")
    return int(not all(one.works for one in tried))


def _say_signed(call: Call, entry: "Entry") -> None:
    from workbench.decisions.narration import narrated

    sent = [f"  {item.subject}: may send {item.details['sends']}." for item in entry.items if "sends" in item.details]
    call.report_signed([entry], "\n".join([f"{narrated(entry)}.", *sent]))
    _warn_of_keys(call)


def _warn_of_keys(call: Call) -> None:
    for problem in dict.fromkeys(one.problem for one in call.workspace().models.roles() if one.problem):
        warn(problem)
