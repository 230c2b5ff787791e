"""A firm's own server: vLLM, llama.cpp or any other that serves /v1/chat/completions with a JSON schema."""

from collections.abc import Iterable

import httpx2
from pydantic import NonNegativeInt, ValidationError

from workbench.agents.engines import wire
from workbench.agents.engines.prices import Usage
from workbench.agents.engines.settings import Engine, Service
from workbench.agents.engines.wire import Completion, Request, Trouble
from workbench.values import Selected, canonical_json

_STOPS = {"length": Trouble.CUT_OFF, "content_filter": Trouble.REFUSED}
_TOO_LONG = ("context length", "context size", "context window", "maximum model length", "too long")
_NO_SUCH_API = Completion(trouble=Trouble.UNUSABLE, detail="Its address does not serve streamed chat completions.")


class _Delta(Selected):
    content: str | None = None
    refusal: str | None = None


class _Choice(Selected):
    delta: _Delta = _Delta()
    finish_reason: str | None = None


class _Counted(Selected):
    prompt_tokens: NonNegativeInt
    completion_tokens: NonNegativeInt


class _Chunk(Selected):
    choices: tuple[_Choice, ...] = ()
    usage: _Counted | None = None
    error: object = None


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
        """A stream, since a slow server would otherwise be silent until the call timed out."""
        try:
            with self._client.stream("POST", f"{self._engine.destination}/chat/completions", json=body) as response:
                if not response.is_success:
                    return _refusal(response)
                is_a_stream = "event-stream" in response.headers.get("content-type", "")
                return _completion(response.iter_lines()) if is_a_stream else _NO_SUCH_API
        except (httpx2.InvalidURL, ValidationError):
            return _NO_SUCH_API
        except httpx2.HTTPError as error:
            return wire.broken(error)

    def _body(self, request: Request) -> dict[str, object]:
        """These servers cache a prompt's opening by themselves. They enforce the schema, but do not show it."""
        schema = canonical_json(request.reply_schema)
        return {
            "model": self._engine.model,
            "temperature": 0,
            "stream": True,
            "stream_options": {"include_usage": True},
            "messages": [
                {"role": "system", "content": f"{request.instructions}\n\nYour reply's JSON schema:\n{schema}"},
                {"role": "user", "content": f"{request.shared}\n{request.case}".strip()},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.reply_schema},
            },
        }


def _completion(lines: Iterable[str]) -> Completion:
    events = (line.removeprefix("data:").strip() for line in lines if line.startswith("data:"))
    chunks = [_Chunk.model_validate_json(event) for event in events if event != "[DONE]"]
    choices = [choice for chunk in chunks for choice in chunk.choices]
    stop = next((choice.finish_reason for choice in choices if choice.finish_reason), None)
    used = next((chunk.usage for chunk in reversed(chunks) if chunk.usage), None)
    if error := next((chunk.error for chunk in chunks if chunk.error), None):
        return wire.refusal(500, str(error), None, too_long=_is_too_long(str(error))).model_copy(update={"usage": None})
    if stop in (None, "abort", "error"):
        return wire.broken(None)
    return Completion(
        text="".join(choice.delta.content or "" for choice in choices),
        usage=Usage(input=used.prompt_tokens, output=used.completion_tokens) if used else None,
        trouble=Trouble.REFUSED if any(choice.delta.refusal for choice in choices) else _STOPS.get(str(stop)),
    )


def _refusal(response: httpx2.Response) -> Completion:
    response.read()
    too_long = response.status_code == 400 and _is_too_long(response.text)
    return wire.refusal(response.status_code, response.text, response.headers.get("retry-after"), too_long=too_long)


def _is_too_long(said: str) -> bool:
    return any(words in said.lower() for words in _TOO_LONG)
