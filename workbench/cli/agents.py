"""Commands on a bid's agents: estimate and run those on a model, and read what each run did."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from workbench.cli.groups import Verbs
from workbench.cli.models import roles_option
from workbench.cli.options import Call, bid_option, on_workspace, signed
from workbench.cli.tables import say_table
from workbench.cli.terminal import say

if TYPE_CHECKING:
    from workbench.agents.engines.traces import Call as ModelCall
    from workbench.api.agents import AgentRun

_ON_RULES = "No role that is on a model has anything to ask. `workbench models show` lists them."
again_option = click.option("--again", is_flag=True, help="Ask anew, and pay again, where a model's reply failed.")


@click.group(cls=Verbs)
def agents() -> None:
    """Run the roles that are on a model, and see what every role did and cost."""


@agents.command()
@bid_option
@roles_option
@again_option
@click.option("--meeting", is_flag=True, help="Of the meeting's next sitting, with every role that is on a model.")
@on_workspace
def estimate(call: Call, roles: tuple[str, ...], again: bool, meeting: bool) -> None:
    """What a run would be likely to cost. It sends nothing."""
    from workbench.agents.engines.prices import dollars

    found = call.bid().meeting.estimate() if meeting else call.bid().agents.estimate(roles or None, again=again)
    lines = [(j.role, j.engine.model, j.cases, j.reused, f"{j.tokens:,}", dollars(j.cost)) for j in found.jobs]

    def text() -> None:
        say_table(("role", "model", "cases", "answered", "tokens", "cost"), lines, empty=_ON_RULES)
        if lines:
            say(found.in_words)

    call.report(found, text)


@agents.command()
@bid_option
@roles_option
@click.option("--budget", metavar="DOLLARS", help="Spend no more than this, within the bid's signed budget.")
@again_option
@on_workspace
def run(call: Call, roles: tuple[str, ...], budget: str | None, again: bool) -> None:
    """Run the roles that are on a model. What was answered before is reused, and costs nothing."""
    ran = call.bid().agents.run(roles or None, budget=budget, again=again)
    call.report(ran, runs_text(ran) or _ON_RULES)


@agents.command()
@bid_option
@on_workspace
def runs(call: Call) -> None:
    """Each run's engine, rows written, time, tokens and cost, newest first."""
    from workbench.agents.engines.prices import dollars

    found = call.bid().agents.runs()
    lines = [
        (r.id, r.role, r.engine, r.rows_written, f"{r.seconds:.1f}", f"{r.tokens:,}", dollars(r.cost), r.said)
        for r in found
    ]
    headings = ("run", "role", "engine", "rows", "seconds", "tokens", "cost", "what it did")
    call.report(found, lambda: say_table(headings, lines, empty="No agent has run."))


@agents.command()
@click.argument("number", type=int, metavar="RUN")
@bid_option
@signed(required=False)
@on_workspace
def trace(call: Call, number: int) -> None:
    """What a run sent to a model, and what came back. The planner's and the pricer's need --by."""
    calls = call.bid().agents.trace(number, by=call.author())
    call.report(calls, "\n\n".join(map(_call_text, calls)) or "That run asked no model.")


@agents.command()
@bid_option
@on_workspace
def advice(call: Call) -> None:
    """Models' lessons from past deals, wordings for exceptions, and disputes to take first."""
    found = call.bid().agents.advice()
    said = "\n\n".join(f"{one.subject}  {one.title} (by {one.model})\n{one.text}" for one in found)
    call.report(found, said or "No model has suggested anything.")


def runs_text(ran: Sequence["AgentRun"]) -> str:
    from workbench.agents.engines.prices import dollars

    return "\n".join(
        f"The {run.role.label} ({run.engine}, run {run.id}, {run.tokens:,} tokens, {dollars(run.cost)}): {run.said}"
        for run in ran
    )


def _call_text(made: "ModelCall") -> str:
    heading = f"== {made.called_at} to {made.model} at {made.destination}: {made.outcome}"
    parts = (heading, made.request.shared, made.request.case, made.completion.text, *made.faults)
    return "\n".join(filter(None, parts))
