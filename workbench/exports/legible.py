"""Text as a document can hold it."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLETS = re.compile("[\uf0b7\uf0a7\uf0d8\uf076]")  # as text copied from Word has them, in its symbol fonts


def legible(text: str) -> str:
    """Neither XML nor a font has a place for a control character, so each becomes a space."""
    return _UNPRINTABLE.sub(" ", _BULLETS.sub("•", text))
