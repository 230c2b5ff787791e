"""A role's contract with a model: what it is told, what it may be sent, and what code requires of its reply."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import ValidationError

from workbench.agents.engines.wire import Request
from workbench.agents.runs import Agent
from workbench.resources import DATA
from workbench.values import Frozen

C = TypeVar("C", bound=Frozen)
R = TypeVar("R", bound=Frozen)
PROMPTS = DATA / "prompts"
MOST_FAULTS = 12
_LONGEST_FAULT = 400


@dataclass(frozen=True)
class Contract(Generic[C, R]):
    name: str  # its prompt is data/prompts/NAME.md
    agent: Agent
    context: type[C]  # its fields are the allow-list: nothing else is sent
    reply: type[R]  # with no `dict` field, which Claude's schemas cannot express
    check: Callable[[C, R], Iterable[str]]  # what is wrong with a reply, in words that the model can act on
    also_told: tuple[str, ...] = ()  # other prompt files, which several roles share
    shared: tuple[str, ...] = ()  # the fields that are the same in many calls, which go first and are cached
    divisible: str = ""  # a tuple field that can be halved when the input or the reply is too long
    salvage: Callable[[C, R], R] | None = None  # the part of a twice-failed reply that may stand; it is checked too
    likely_tokens: int = 500  # of a reply with its reasoning, for the estimate
    most_tokens: int = 4_000

    def request(self, context: C, rejected: str = "", faults: Sequence[str] = ()) -> Request:
        if type(context) is not self.context:
            raise TypeError(f"{self.name} may be sent only a {self.context.__name__}, not a {type(context).__name__}")
        fields = context.model_dump(mode="json")
        shared = {name: fields.pop(name) for name in self.shared}
        case = _as_data("data", fields)
        if faults:
            case += "\n" + _as_data("rejected", {"your_reply": rejected, "faults": faults})
        return Request(
            instructions=self._instructions,
            shared=_as_data("data", shared) if shared else "",
            case=case,
            reply_schema=self._schema,
            most_tokens=self.most_tokens,
        )

    def read(self, context: C, text: str) -> tuple[R | None, list[str]]:
        """The reply, if it has the right shape, and its faults."""
        try:
            reply = self.reply.model_validate_json(text)
        except ValidationError as error:
            found = (f"{'.'.join(map(str, fault['loc'])) or 'The reply'}: {fault['msg']}." for fault in error.errors())
            return None, _few(found)
        return reply, _few(self.check(context, reply))

    def salvaged(self, context: C, reply: R | None) -> R | None:
        part = self.salvage(context, reply) if self.salvage and reply else None
        return None if part is None or any(self.check(context, part)) else part

    def halves(self, context: C) -> list[C]:
        items = getattr(context, self.divisible) if self.divisible else ()
        middle = len(items) // 2
        parts = (items[:middle], items[middle:]) if middle else ()
        return [context.model_copy(update={self.divisible: part}) for part in parts]

    @cached_property
    def _instructions(self) -> str:
        names = (self.name, *self.also_told, "every_role")
        return "\n".join((PROMPTS / f"{name}.md").read_text(encoding="utf-8") for name in names)

    @cached_property
    def _schema(self) -> dict[str, object]:
        return self.reply.model_json_schema()


def _as_data(tag: str, fields: object) -> str:
    """JSON in which no "<" is left, so that nothing in it can close the tag or open another."""
    escaped = json.dumps(fields, ensure_ascii=False).replace("<", r"\u003c")
    return f"<{tag}>\n{escaped}\n</{tag}>"


def _few(faults: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(fault[:_LONGEST_FAULT] for fault in faults))[:MOST_FAULTS]
