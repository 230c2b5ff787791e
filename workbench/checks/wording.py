"""How findings name a record."""

from workbench.phrases import quoted

_LONGEST_TITLE = 100
_LONGEST_REFERENCE = 20


def record_name(record_id: str, title: str) -> str:
    """A short id such as SEC-12 is how people know the record. A long one only spells out its file's path."""
    name = quoted(title, _LONGEST_TITLE)
    return f"{name} ({record_id})" if len(record_id) <= _LONGEST_REFERENCE else name
