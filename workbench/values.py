"""Immutable values, and the content hashes that name them."""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, ConfigDict

_NAMING = ("id", "bid", "key", "name", "ref", "status", "state", "stage", "title", "message", "text")
_LONGEST_SHOWN = 80


class Frozen(BaseModel):
    """The base of every value that crosses a layer."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """For Jupyter, since a repr can run to megabytes: a field to a line or, in a list, those that name it."""
        fields = dict(self)
        if len(printer.stack) > 1:
            naming = [name for name in _NAMING if name in fields or (name == "id" and hasattr(self, name))]
            inside = ", ".join(f"{name}={_briefly(getattr(self, name))}" for name in (naming or list(fields))[:5])
        else:
            inside = "".join(f"\n    {name}={_briefly(value)}," for name, value in fields.items()) + "\n"
        printer.text(f"{type(self).__name__}({inside})")


class Selected(Frozen):
    """A value read from a view, which may have more columns than the value needs."""

    model_config = ConfigDict(extra="ignore")


def canonical_json(value: object) -> str:
    """The one spelling of a value that is hashed or signed. Stored workspaces depend on it."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=str)


def bytes_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content_hash(*parts: object) -> str:
    return bytes_hash(canonical_json(parts).encode())


def _briefly(value: object) -> str:
    if isinstance(value, Frozen):
        return f"<{type(value).__name__}>"
    words = str(value)
    if len(words) > _LONGEST_SHOWN:
        if isinstance(value, tuple | list | dict):
            return f"<{len(value):,} items>"
        words = f"{words[: _LONGEST_SHOWN - 1]}…"
    return repr(words) if isinstance(value, str) else words
