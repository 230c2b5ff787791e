"""Text as a document can hold it."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def legible(text: str) -> str:
    """Neither XML nor a font has a place for a control character, so each becomes a space."""
    return _UNPRINTABLE.sub(" ", text)
