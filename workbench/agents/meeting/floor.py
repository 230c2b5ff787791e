"""Giving the floor to one role, which may return anything or raise."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.agents.meeting import order
from workbench.agents.meeting.board import Exhibit
from workbench.agents.meeting.messages import Context, Rebuttal, Reply, Response, Review, Ruling
from workbench.agents.runs import RULES, Agent
from workbench.decisions.rights import Restriction

LONGEST_REPLY = 400_000
_OUT_OF_ORDER = "Fell back to rules, because its reply was out of order."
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


class Heard(NamedTuple):
    reply: Reply | None  # None if the rules must speak
    spoken: Spoken
    fault: str = ""  # why the seat's reply was out of order


def ask(call: Call, seat: Seat | None) -> Heard:
    spoken = Spoken()
    try:
        spoken = seat(call) if seat else spoken
        if spoken.reply is None:
            return Heard(None, Spoken(tokens=spoken.tokens, fallback=spoken.fallback))
        reply, fault = _checked(call, spoken.reply)
        if not fault:
            return Heard(reply, spoken)
    except Exception as error:  # noqa: BLE001 - whatever stops a role is minuted, and the rules speak for it
        fault = f"It failed with {type(error).__name__}."
    return Heard(None, Spoken(tokens=spoken.tokens, fallback=_OUT_OF_ORDER), fault)


def _checked(call: Call, given: object) -> tuple[Reply | None, str]:
    """A copy that has been validated, since a model can be built around its validation, and its first fault."""
    if not isinstance(given, call.wanted) or len(written := given.model_dump_json(warnings="error")) > LONGEST_REPLY:
        return None, f"It is not a {call.wanted.__name__.lower()} that can be read."
    reply = call.wanted.model_validate_json(written)
    return reply, next(iter(FAULTS[call.wanted](call.context, reply)), "")


def resolved(context: Context, refs: Iterable[str]) -> tuple[Exhibit, ...]:
    exhibits = {exhibit.ref: exhibit for exhibit in context.exhibits}
    return tuple(exhibits[ref] for ref in dict.fromkeys(refs))
