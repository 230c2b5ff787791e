"""`workbench meeting`: the roles argue over the bid on the record, and people step in."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import NewFile, OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import warn

if TYPE_CHECKING:
    from workbench.agents.meeting.minutes import Minutes
    from workbench.decisions.entries import Entry

_PHASES = {
    "not_held": "No meeting has been held. Hold one with `workbench meeting run`.",
    "in_session": "The meeting is in session, or was interrupted. `workbench meeting run` carries on from there.",
    "adjourned": "The meeting is adjourned.",
    "final": "The meeting is finalised: every number and claim traces.",
}


@click.group(cls=Verbs)
def meeting() -> None:
    """Have the critic object, the owners answer and the arbiter rule, and settle the rest."""


@meeting.command()
@bid_option
@click.option("--turns", type=int, help="The most that roles may take in a sitting. By default 200.")
@click.option("--tokens", type=int, help="The most that models may use in a sitting. By default 600,000.")
@click.option("--objections", type=int, help="The most that are heard in a sitting. By default 40.")
@signed(required=False)
@on_workspace
def run(call: Call, **limits: int | None) -> None:
    """Hold the meeting, or carry on from where it stopped."""
    given = {name: most for name, most in limits.items() if most is not None}
    held, by = call.bid().meeting, call.author()
    if (expected := held.estimate(**given)).jobs:
        warn(expected.in_words)
    minutes = held.run(by=by, progress=None, **given)
    call.report(minutes, _summary(minutes))


@meeting.command()
@bid_option
@on_workspace
def stop(call: Call) -> None:
    """Stop a meeting that is running, once its turn ends."""
    stopping = call.bid().meeting.stop()
    stops = "The meeting stops after this turn. `workbench meeting run` carries on from there."
    call.report({"stopping": stopping}, stops if stopping else "The meeting is not running.")


@meeting.command()
@click.argument("dispute", required=False)
@bid_option
@click.option("--board", is_flag=True, help="List the entries.")
@click.option("--transcript", is_flag=True, help="Print every turn.")
@click.option("--out", type=NewFile(".html"), help="Write the minutes to a new file.")
@signed(required=False)
@on_workspace
def show(call: Call, dispute: str | None, board: bool, transcript: bool, out: Path | None) -> None:
    """Where the meeting stands, or one dispute with both sides. Restricted words need --by."""
    from workbench.agents.meeting.minutes import lines_of, outcome_of, transcript_of

    held, by = call.bid().meeting, call.author()
    minutes = held.minutes(by=by)
    if out:
        call.report_file(out, held.document(by=by))
    elif dispute:
        one = held.dispute(dispute, by=by)
        lines = [f"{one.id} {one.title}. {outcome_of(one)}.", *(line for turn in one.turns for line in lines_of(turn))]
        call.report(one, "\n".join(lines))
    elif board:
        table = [(one.entry.key, one.version, one.entry.owner, one.entry.says) for one in minutes.board]
        call.report(
            minutes.board, lambda: say_table(("entry", "version", "owner", "says"), table, empty=_PHASES["not_held"])
        )
    elif transcript:
        call.report(minutes.turns, _set_out(transcript_of(minutes)).strip() or _PHASES["not_held"])
    else:
        changed = [] if held.running() else held.changed()
        since = _set_out([("Changed since, so run it again", changed)] if changed else [])
        call.report(dict(minutes) | {"changed": changed}, _summary(minutes) + since)


@meeting.command()
@click.argument("question")
@click.argument("text")
@bid_option
@signed()
@on_workspace
def answer(call: Call, question: str, text: str) -> None:
    """Answer a role's question."""
    _report(call, call.bid().meeting.answer(question, text, by=call.signer()))


@meeting.command()
@click.argument("dispute")
@bid_option
@note_option
@signed()
@on_workspace
def adopt(call: Call, dispute: str, note: str) -> None:
    """Adopt an owner's proposal as your own."""
    _report(call, call.bid().meeting.adopt(dispute, by=call.signer(), note=note))


@meeting.command()
@click.argument("dispute")
@click.argument("side", type=OneOf("owner", "critic"))
@bid_option
@note_option
@signed()
@on_workspace
def settle(call: Call, dispute: str, side: str, note: str) -> None:
    """Settle a dispute for the entry's owner, or for the critic."""
    _report(call, call.bid().meeting.settle(dispute, side, by=call.signer(), note=note))


@meeting.command()
@click.argument("entry")
@click.argument("value", required=False)
@bid_option
@note_option
@signed()
@on_workspace
def override(call: Call, entry: str, value: str | None, note: str) -> None:
    """Close every objection to an entry. VALUE is an estimate's days, the price's discount or a section's text."""
    _report(call, call.bid().meeting.override(entry, value, by=call.signer(), note=note))


@meeting.command()
@click.argument("clause")
@bid_option
@note_option
@signed()
@on_workspace
def veto(call: Call, clause: str, note: str) -> None:
    """Veto a clause, by its id in the risk register or that of its dispute."""
    _report(call, call.bid().meeting.veto(clause, by=call.signer(), note=note))


def _report(call: Call, entry: "Entry") -> None:
    from workbench.decisions.narration import narrated

    call.report_signed([entry], f"{narrated(entry)}. {_PHASES[call.bid().meeting.minutes().phase]}")


def _summary(minutes: "Minutes") -> str:
    from workbench.agents.meeting.minutes import summary_of

    return _PHASES[minutes.phase] + _set_out(summary_of(minutes))


def _set_out(parts: list[tuple[str, list[str]]]) -> str:
    return "".join(f"\n\n{heading}\n" + "\n".join(f"  {line}" for line in lines) for heading, lines in parts)
