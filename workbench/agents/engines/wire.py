"""What a back end is asked, what it answers, and the ways in which a call fails."""

import os
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Protocol

from workbench.agents.engines.prices import Usage
from workbench.agents.engines.settings import Engine, Service
from workbench.values import Frozen, canonical_json

if TYPE_CHECKING:
    import httpx2

SECONDS_TO_CONNECT = 10
SECONDS_OF_SILENCE = 300
_LONGEST_DETAIL = 300
_SHORTEST_SECRET = 8  # a server that checks no key is often given a word such as "none"
_FRAMING_TOKENS = 1_000  # what a service adds to a prompt, such as its instructions for structured output
_BYTES_A_TOKEN = 3


class Trouble(StrEnum):
    """Each value completes "It fell back to rules because ..."."""

    RATE_LIMITED = "the service's rate limit was reached"
    OVERLOADED = "the service was overloaded or failing"
    TIMED_OUT = "the reply timed out or broke off"
    UNREACHABLE = "the service could not be reached"
    BAD_KEY = "the key is missing or was not accepted"
    UNUSABLE = "the service cannot be used as it is set up"
    REJECTED = "the service rejected the request"
    REFUSED = "the model declined to answer"
    CUT_OFF = "the reply was cut off at its length limit"
    TOO_LONG = "the input is too long for the model"
    INVALID = "the reply failed the checks twice"
    OVER_BUDGET = "the budget would have been exceeded"
    STOPPED = "the run was stopped, or the model was turned off"

    @property
    def may_pass(self) -> bool:
        """Whether the same request may succeed after a wait."""
        return self in (Trouble.RATE_LIMITED, Trouble.OVERLOADED, Trouble.TIMED_OUT, Trouble.UNREACHABLE)

    @property
    def is_the_answer(self) -> bool:
        """Whether it is what the model makes of this request, and so is reused like a reply."""
        return self in (Trouble.REFUSED, Trouble.CUT_OFF, Trouble.TOO_LONG)


class Request(Frozen):
    """Its first two parts are the same for many calls, and so are cached."""

    instructions: str
    shared: str
    case: str
    reply_schema: dict[str, Any]
    most_tokens: int

    @property
    def most_sent(self) -> int:
        """No token is shorter than a byte."""
        return self._bytes() + _FRAMING_TOKENS

    @property
    def likely_sent(self) -> int:
        return self._bytes() // _BYTES_A_TOKEN

    def _bytes(self) -> int:
        return len((self.instructions + self.shared + self.case + canonical_json(self.reply_schema)).encode())


class Completion(Frozen):
    text: str = ""
    usage: Usage | None = Usage()  # None where the service may have charged, and did not say how much
    trouble: Trouble | None = None
    detail: str = ""  # the service's own words, or the fix
    wait: float | None = None  # the seconds that the service asked for


class BackEnd(Protocol):
    """Makes one attempt and raises nothing. Safe to share between threads."""

    def complete(self, request: Request) -> Completion: ...

    def close(self) -> None: ...


def transport() -> "httpx2.BaseTransport | None":
    """None is the network. Tests put a transport of their own here."""
    return None


def http_client(*, through_proxies: bool) -> "httpx2.Client":
    """It follows no redirect, so that a request goes to the signed destination or nowhere."""
    import httpx2

    timeout = httpx2.Timeout(SECONDS_OF_SILENCE, connect=SECONDS_TO_CONNECT)
    return httpx2.Client(transport=transport(), timeout=timeout, follow_redirects=False, trust_env=through_proxies)


def key_for(service: Service) -> str:
    return os.environ.get(service.key_variable, "").strip()


def key_problem(engine: Engine) -> str:
    """Why nothing can be sent to this engine with the keys in the environment; empty if something can."""
    key, variable = key_for(engine.service), engine.service.key_variable
    if not (key.isascii() and key.isprintable()):
        return f"{variable} has characters that no key has. Set it again."
    if engine.service is Service.CLAUDE:
        return "" if key else f"Set {variable} where the workbench runs."
    if key and (key == key_for(Service.CLAUDE) or key.startswith("sk-ant-")):
        return f"{variable} holds a Claude key, which is never sent to another address. Unset it, or set the right one."
    return ""


def without_keys(text: str) -> str:
    for key in map(key_for, Service):
        text = text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text
    return text


def refusal(status: int, said: str, retry_after: str | None, *, too_long: bool) -> Completion:
    """What an HTTP status other than success means."""
    if too_long or status == 413:
        trouble = Trouble.TOO_LONG
    elif status in (401, 403):
        trouble = Trouble.BAD_KEY
    elif status == 429:
        trouble = Trouble.RATE_LIMITED
    elif status in (408, 409) or status >= 500:
        trouble = Trouble.OVERLOADED
    else:
        trouble = Trouble.REJECTED if status in (400, 422) else Trouble.UNUSABLE
    wait = float(retry_after) if retry_after and retry_after.replace(".", "", 1).isdecimal() else None
    words = " ".join(without_keys(said).split())[:_LONGEST_DETAIL]
    return Completion(trouble=trouble, detail=f"HTTP {status}: {words}" if words else f"HTTP {status}", wait=wait)


def broken(error: BaseException | None) -> Completion:
    """A failure below HTTP. Unless it came while connecting, the request may have been served and charged for."""
    import httpx2

    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return Completion(trouble=Trouble.UNREACHABLE, detail=without_keys(str(error))[:_LONGEST_DETAIL])
    return Completion(trouble=Trouble.TIMED_OUT, usage=None)
