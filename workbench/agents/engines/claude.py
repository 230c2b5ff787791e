"""Claude, through Anthropic's SDK. Importing it takes a second, so only a run that uses it does."""

import os

import anthropic
import httpx2
from anthropic.types import Message, TextBlockParam

from workbench.agents.engines import wire
from workbench.agents.engines.prices import Usage
from workbench.agents.engines.settings import CLAUDE_ADDRESS, Engine, Service
from workbench.agents.engines.wire import Completion, Request, Trouble

_EXTRA_HEADERS = "ANTHROPIC_CUSTOM_HEADERS"
_STOPS = {
    "end_turn": None,
    "schema_enforcement_failed": None,  # the contract's own check says what is wrong with it
    "refusal": Trouble.REFUSED,
    "max_tokens": Trouble.CUT_OFF,
    "model_context_window_exceeded": Trouble.TOO_LONG,
}


class Claude:
    def __init__(self, engine: Engine) -> None:
        self._model = engine.model
        # Whatever is not passed here, the SDK takes from the environment or from a profile on disk.
        # It retries nothing: each attempt must be reserved in the budget, and it would wait as long as it was told.
        self._client = anthropic.Anthropic(
            api_key=wire.key_for(Service.CLAUDE),
            base_url=CLAUDE_ADDRESS,
            max_retries=0,
            open_telemetry=False,
            http_client=wire.http_client(through_proxies=True),
        )

    def complete(self, request: Request) -> Completion:
        if os.environ.get(_EXTRA_HEADERS):
            fix = f"Unset {_EXTRA_HEADERS}, which could send a request to another host or account."
            return Completion(trouble=Trouble.UNUSABLE, detail=fix)
        try:
            message = self._streamed(request)
        except anthropic.APIStatusError as error:
            return _refusal(error)
        except anthropic.APIConnectionError as error:
            return wire.broken(error.__cause__)
        except (anthropic.APIError, httpx2.HTTPError, ValueError, RuntimeError) as error:  # a stream that is not one
            return wire.broken(error)
        return _completion(message) if message and message.stop_reason else wire.broken(None)

    def close(self) -> None:
        self._client.close()

    def _streamed(self, request: Request) -> Message | None:
        """A stream, since a long reply would otherwise leave the connection silent until it timed out."""
        case: TextBlockParam = {"type": "text", "text": request.case}
        schema = anthropic.transform_schema(request.reply_schema)
        with self._client.messages.stream(
            model=self._model,
            max_tokens=request.most_tokens,
            system=[_cached(request.instructions)],
            messages=[{"role": "user", "content": [_cached(request.shared), case] if request.shared else [case]}],
            output_config={"format": {"type": "json_schema", "schema": schema}},
        ) as stream:
            ended = [event for event in stream if event.type == "message_stop"]
            return stream.get_final_message() if ended else None


def _cached(text: str) -> TextBlockParam:
    return {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}


def _completion(message: Message) -> Completion:
    used = message.usage
    return Completion(
        text="".join(block.text for block in message.content if block.type == "text"),
        usage=Usage(
            input=used.input_tokens,
            output=used.output_tokens,
            cache_write=used.cache_creation_input_tokens or 0,
            cache_read=used.cache_read_input_tokens or 0,
        ),
        trouble=_STOPS.get(str(message.stop_reason), Trouble.CUT_OFF),
    )


def _refusal(error: anthropic.APIStatusError) -> Completion:
    if error.response.is_success:  # it came in the middle of a stream
        trouble = Trouble.RATE_LIMITED if error.type == "rate_limit_error" else Trouble.OVERLOADED
        return Completion(trouble=trouble, usage=None)
    said = error.api_message or ""
    too_long = error.status_code == 400 and "too long" in f"{error.error_code} {said}".replace("_", " ")
    return wire.refusal(error.status_code, said, error.response.headers.get("retry-after"), too_long=too_long)
