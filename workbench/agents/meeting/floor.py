"""Giving the floor to one role, which may return anything or raise."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from workbench.agents.meeting import order
from workbench.agents.meeting.board import Exhibit
from workbench.agents.meeting.messages import (
    Context,
    Rebuttal,
    Reply,
    Response,
    Review,
    Ruling,
)
from workbench.agents.runs import RULES, Agent
from workbench.decisions.rights import Restriction

LONGEST_REPLY = 400_000
FAULTS: dict[type[Reply], Callable[[Any, Any], Iterable[str]]] = {
    Review: lambda *_: (),  # its objections are admitted one by one
    Response: order.response_faults,
    Rebuttal: order.rebuttal_faults,
    Ruling: order.ruling_faults,
}


@dataclass(frozen=True)
class Call:
    """The floor, given to one role."""

    agent: Agent
    context: Context
    wanted: type[Reply]
    tokens_left: int
    restriction: Restriction | None = None


@dataclass(frozen=True)
class Spoken:
    """With no reply, the rules speak for the role."""

    reply: object = None
    engine: str = RULES
    tokens: int = 0
    fallback: str = ""


Rules = Callable[[Call], Reply]
Seat = Callable[[Call], Spoken]


def ask(call: Call, seat: Seat | None) -> tuple[Reply | None, Spoken, str]:
    """A seat's reply if it is in order, what it cost, and otherwise why it is not."""
    spoken = Spoken()
    try:
        spoken = seat(call) if seat else spoken
        if spoken.reply is None:
            return None, Spoken(tokens=spoken.tokens, fallback=spoken.fallback), ""
        if (
            not isinstance(spoken.reply, call.wanted)
            or len(written := spoken.reply.model_dump_json(warnings="error")) > LONGEST_REPLY
        ):
            fault = f"It is not a {call.wanted.__name__.lower()} that can be read."
        else:
            reply = call.wanted.model_validate_json(written)
            if not (fault := next(iter(FAULTS[call.wanted](call.context, reply)), "")):
                return reply, spoken, ""
    except Exception as error:  # noqa: BLE001 - whatever stops a role is minuted, and the rules speak for it
        fault = f"It failed with {type(error).__name__}."
    return None, Spoken(tokens=spoken.tokens, fallback="Fell back to rules, because its reply was out of order."), fault


def resolved(context: Context, refs: Iterable[str]) -> tuple[Exhibit, ...]:
    exhibits = {exhibit.ref: exhibit for exhibit in context.exhibits}
    return tuple(exhibits[ref] for ref in dict.fromkeys(refs))
