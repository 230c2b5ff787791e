"""A firm's own server: vLLM, llama.cpp or any other that serves /v1/chat/completions with a JSON schema."""

from typing import Annotated

import httpx2
from pydantic import Field, NonNegativeInt, ValidationError

from workbench.agents.engines import wire
from workbench.agents.engines.prices import Usage
from workbench.agents.engines.settings import Engine, Service
from workbench.agents.engines.wire import Completion, Request, Trouble
from workbench.values import Selected, canonical_json

_STOPS = {"length": Trouble.CUT_OFF, "content_filter": Trouble.REFUSED}
_TOO_LONG = ("context length", "context size", "context window", "maximum model length", "too long")


class _Message(Selected):
    content: str | None = None
    refusal: str | None = None


class _Choice(Selected):
    message: _Message
    finish_reason: str | None = None


class _Counted(Selected):
    prompt_tokens: NonNegativeInt
    completion_tokens: NonNegativeInt


class _Answer(Selected):
    choices: Annotated[list[_Choice], Field(min_length=1)]
    usage: _Counted | None = None


class InHouse:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._client = wire.http_client(through_proxies=False)  # a proxy would be a destination that nobody signed
        if key := wire.key_for(Service.IN_HOUSE):
            self._client.headers["Authorization"] = f"Bearer {key}"

    def complete(self, request: Request) -> Completion:
        body = self._body(request)
        got = self._post(body | {"max_tokens": request.most_tokens})
        # vLLM refuses a prompt that fits if the longest reply would not. With no limit, it takes what is left.
        return self._post(body) if got.trouble is Trouble.TOO_LONG else got

    def close(self) -> None:
        self._client.close()

    def _post(self, body: dict[str, object]) -> Completion:
        try:
            response = self._client.post(f"{self._engine.destination}/chat/completions", json=body)
        except httpx2.InvalidURL:
            return Completion(trouble=Trouble.UNUSABLE, detail="Its address cannot be used.")
        except httpx2.HTTPError as error:
            return wire.broken(error)
        if not response.is_success:
            too_long = response.status_code == 400 and any(words in response.text.lower() for words in _TOO_LONG)
            return wire.refusal(
                response.status_code, response.text, response.headers.get("retry-after"), too_long=too_long
            )
        try:
            return _completion(_Answer.model_validate_json(response.content))
        except ValidationError:
            return Completion(
                trouble=Trouble.UNUSABLE, detail="What answers at its address is no chat completions API."
            )

    def _body(self, request: Request) -> dict[str, object]:
        """These servers cache a prompt's opening by themselves. They enforce the schema, but do not show it."""
        schema = canonical_json(request.reply_schema)
        return {
            "model": self._engine.model,
            "temperature": 0,
            "messages": [
                {"role": "system", "content": f"{request.instructions}\n\nYour reply's JSON schema:\n{schema}"},
                {"role": "user", "content": f"{request.shared}\n{request.case}".strip()},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.reply_schema},
            },
        }


def _completion(answer: _Answer) -> Completion:
    choice, used = answer.choices[0], answer.usage
    return Completion(
        text=choice.message.content or "",
        usage=Usage(input=used.prompt_tokens, output=used.completion_tokens) if used else None,
        trouble=Trouble.REFUSED if choice.message.refusal else _STOPS.get(choice.finish_reason or ""),
    )
