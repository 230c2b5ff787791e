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
_OFF_SCHEMA = "schema_enforcement_failed"
_STOPS = {
    "end_turn": None,
    _OFF_SCHEMA: None,  # its text is discarded, as the API asks, so it is asked for once more like any faulty reply
    "refusal": Trouble.REFUSED,
    "max_tokens": Trouble.CUT_OFF,
    "model_context_window_exceeded": Trouble.TOO_LONG,
}
# An error in the middle of a stream has a type and no status. Any other type is the service's own failure.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
}
_OUT_OF_CREDIT = ("contract_spend_limit_reached", "enforced_spend_limit_reached")  # they come as rate limits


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
    used, blocks = message.usage, () if message.stop_reason == _OFF_SCHEMA else message.content
    return Completion(
        text="".join(block.text for block in blocks if block.type == "text"),
        usage=Usage(
            input=used.input_tokens,
            output=used.output_tokens,
            cache_write=used.cache_creation_input_tokens or 0,
            cache_read=used.cache_read_input_tokens or 0,
        ),
        trouble=_STOPS.get(str(message.stop_reason), Trouble.CUT_OFF),
    )


def _refusal(error: anthropic.APIStatusError) -> Completion:
    said, headers, mid_stream = error.api_message or "", error.response.headers, error.response.is_success
    status = _STATUSES.get(str(error.type), 500) if mid_stream else error.status_code
    # The API has no code for this cause, so its words must do.
    got = wire.refusal(status, said, headers.get("retry-after"), too_long=status == 400 and "too long" in said)
    is_final = error.error_code in _OUT_OF_CREDIT or headers.get("x-should-retry") == "false"
    if is_final and got.trouble and got.trouble.may_pass:
        got = got.model_copy(update={"trouble": Trouble.UNUSABLE})
    return got.model_copy(update={"usage": None}) if mid_stream else got
