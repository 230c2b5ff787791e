"""Getting one case answered: check the reply, ask once more with its faults, and halve what is too long."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from workbench.agents.engines.contract import C, Contract, R
from workbench.agents.engines.wire import Completion, Request, Trouble

# A model that rambles is cut off however little it is given, and each such call is paid for in full.
MOST_HALVINGS = {Trouble.TOO_LONG: 6, Trouble.CUT_OFF: 2}

# Sends a request. It is also given the check, so that a reply's faults are traced with it.
Send = Callable[[Request, Callable[[str], list[str]]], Completion]


@dataclass(frozen=True)
class Outcome(Generic[C, R]):
    """What became of a case, or of one half of it. A reply here has passed the contract's check."""

    context: C
    reply: R | None = None
    trouble: Trouble | None = None  # why all of it, or all but the reply, falls back to rules
    detail: str = ""


def converse(contract: Contract[C, R], context: C, send: Send, halvings: int = 0) -> list[Outcome[C, R]]:
    outcome = _attempt(contract, context, send)
    if outcome.trouble and halvings < MOST_HALVINGS.get(outcome.trouble, 0) and (halves := contract.halves(context)):
        return [part for half in halves for part in converse(contract, half, send, halvings + 1)]
    return [outcome]


def _attempt(contract: Contract[C, R], context: C, send: Send) -> Outcome[C, R]:
    def faults_in(text: str) -> list[str]:
        return contract.read(context, text)[1]

    first = send(contract.request(context), faults_in)
    if first.trouble:
        return Outcome(context, None, first.trouble, first.detail)
    reply, faults = contract.read(context, first.text)
    if not faults:
        return Outcome(context, reply)

    second = send(contract.request(context, first.text, faults), faults_in)
    if second.trouble:
        return Outcome(context, contract.salvaged(context, reply), second.trouble, second.detail)
    again, faults = contract.read(context, second.text)
    if not faults:
        return Outcome(context, again)
    return Outcome(context, contract.salvaged(context, again or reply), Trouble.INVALID, faults[0])
