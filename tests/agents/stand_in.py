"""A model service that lives in a mock transport, and speaks both Anthropic's API and vLLM's."""

import json
import re
import threading

import httpx2

CLAUDE_KEY = "sk-ant-made-up-0123456789"
OURS = "http://models.test/v1"


class StandIn:
    """`script` holds what to do next: a reply, a response, or an error to raise. After that, `answer` decides."""

    def __init__(self):
        self.script = []
        self.answer = lambda data: {"ready": True}
        self.requests = []
        self.waits = []
        self._turn = threading.Lock()

    def __call__(self, request):
        with self._turn:
            self.requests.append(request)
            step = self.script.pop(0) if self.script else None
        step = self.answer(data_in(request)) if step is None else step
        if isinstance(step, BaseException):
            raise step
        if isinstance(step, httpx2.Response):
            return step
        return streamed(json.dumps(step)) if request.url.path == "/v1/messages" else chat(json.dumps(step))

    @property
    def sent(self):
        return "\n".join(prompt_of(request) for request in self.requests)


def prompt_of(request):
    content = json.loads(request.content)["messages"][-1]["content"]
    return content if isinstance(content, str) else "\n".join(block["text"] for block in content)


def data_in(request):
    parts = re.findall(r"<(?:data|rejected)>\n(.*)\n</", prompt_of(request))
    return {key: value for part in parts for key, value in json.loads(part).items()}


def streamed(text, stop="end_turn", *, cut_at=None, then=(), **usage):
    usage = {"input_tokens": 1_000, "output_tokens": 1} | usage
    start = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    events = [
        {"type": "message_start", "message": start},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": "Hm"}},
        {"type": "content_block_stop", "index": 0},
        {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": text}},
        {"type": "content_block_stop", "index": 1},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 100}},
        {"type": "message_stop"},
    ]
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in [*events[:cut_at], *then])
    return httpx2.Response(200, content=body, headers={"content-type": "text/event-stream"})


def chat(text, finish="stop"):
    chunks = [
        {"choices": [{"delta": {"role": "assistant", "content": text[:3]}}]},
        {"choices": [{"delta": {"content": text[3:]}, "finish_reason": finish}]},
        {"choices": [], "usage": {"prompt_tokens": 50, "completion_tokens": 5}},
    ]
    body = "".join(f"data: {event}\n\n" for event in [*map(json.dumps, chunks), "[DONE]"])
    return httpx2.Response(200, content=body, headers={"content-type": "text/event-stream"})


def error(status, kind="api_error", message="No.", **headers):
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return httpx2.Response(status, json=body, headers={name.replace("_", "-"): to for name, to in headers.items()})
