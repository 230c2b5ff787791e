"""Names, quotations, lists, counts, shares and dates as every interface words them."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

_IN_WORDS = {"knockout": "Knock-out", "cv": "CV"}
_CLAUSE_ID = re.compile(r" \(K-[0-9a-f]{6}\)|(?<=\()K-[0-9a-f]{6}, ")


@lru_cache(maxsize=1024)
def in_words(name: str) -> str:
    """A kind, topic or state as people write it: `contract_term` is "Contract term"."""
    return _IN_WORDS.get(name) or name[:1].upper() + name[1:].replace("_", " ")


def bare_words(text: str, joint: str = " ") -> str:
    """Its letters and digits in lower case, with `joint` between words. Stored keys and ids depend on it."""
    return joint.join(re.findall(r"[^\W_]+", text.casefold()))


def without_ids(message: str) -> str:
    """For a reader with no command to type: a contract clause then goes by its title and place alone."""
    return _CLAUSE_ID.sub("", message)


def shorten(text: str, longest: int = 240) -> str:
    """On one line, ending at a word where there is one to end at. Stored ids and findings' versions depend on it."""
    line = " ".join(text.split())
    if len(line) <= longest:
        return line
    words = line[:longest].rsplit(" ", 1)[0].rstrip(",;:")
    return f"{words[: longest - 1]}…"


def quoted(text: str, longest: int) -> str:
    return f"“{shorten(text, longest)}”"


def some_of(names: Sequence[str], most: int = 8) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def series(names: Sequence[str], joint: str = "and") -> str:
    """As a sentence lists them: "A, B and C"."""
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def share(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    percent = 100 * part // (whole or 1)
    return "under 1%" if part and not percent else f"{percent}%"


def countdown(days_left: int | None) -> str:
    if days_left is None:
        return ""
    if days_left < 0:
        return f"Closed {counted(-days_left, 'day')} ago"
    return f"{counted(days_left, 'day')} left" if days_left else "Closes today"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def file_size(size: int) -> str:
    """Of this many bytes, as a file manager gives it."""
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{max(1, round(size / 2**10)):,} KB"
