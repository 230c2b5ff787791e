"""Tell a prompt from an answer, and name the lists of words that forms use."""

import re
from functools import cache

from workbench.resources import reference

_BRACKETED = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|[\W_]*")
_LONGEST_PROMPT = 30


@cache
def phrases(name: str, table: str = "words") -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in reference("forms")[table][name].split(","))


def is_prompt(text: str) -> bool:
    """Whether a text only marks the place to write, as "[Your answer]" and "Please select" do."""
    words = re.findall(r"\w+", text[:400].lower())
    opening = f"{' '.join(words)} "
    if _BRACKETED.fullmatch(text.strip()) or opening.strip() in phrases("bare_prompt"):
        return True
    asks = any(opening.startswith(f"{phrase} ") or opening.endswith(f" {phrase} ") for phrase in phrases("prompt"))
    return asks and len(words) <= _LONGEST_PROMPT


def is_placeholder(text: str) -> bool:
    """A prompt that cannot be mistaken for a question, wherever it stands."""
    text, words = text.strip(), re.findall(r"\w+", text[:400].lower())
    if not words or len(words) > _LONGEST_PROMPT:
        return False
    if _BRACKETED.fullmatch(text.rstrip(".")):
        return is_prompt(" ".join(words)) or bool({"answer", "response", "enter", "insert"} & set(words))
    return is_prompt(text) and len(words) <= 9 and not text.endswith(":") and ("here" in words or "click" in words)
