"""Turn the bytes of a text file into text."""

import io

from workbench.documents import limits


def decode(data: bytes) -> str:
    """The text, with every kind of line end as a newline."""
    from bs4 import UnicodeDammit

    if len(data) > limits.TEXT_BYTES:
        raise limits.Refused(limits.too_large(limits.TEXT_BYTES))
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise UnicodeError("not text")
    return io.StringIO(text, newline=None).read()
