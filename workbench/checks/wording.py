"""How findings quote text, and name records."""

from textwrap import shorten

_LONGEST_TITLE = 100
_LONGEST_REFERENCE = 20


def excerpt(text: str, longest: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else shorten(line, longest, placeholder=" …")


def quoted(text: str, longest: int) -> str:
    return f"“{excerpt(text, longest)}”"


def record_name(record_id: str, title: str) -> str:
    """A short id such as SEC-12 is how people know the record. A long one only spells out its file's path."""
    name = quoted(title, _LONGEST_TITLE)
    return f"{name} ({record_id})" if len(record_id) <= _LONGEST_REFERENCE else name
