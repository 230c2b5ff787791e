"""The two lines between which a writer writes. They are plain text, which every word processor keeps."""

import re
from typing import NamedTuple

from workbench.errors import UnreadableFile
from workbench.exports.legible import legible
from workbench.values import content_hash

OPENING = "Write below this line, and leave the line in place."
CLOSING = "Write above this line, and leave the line in place."
_CODE = re.compile(r"\[section:([^\s/\]]{1,300})/(\d{1,9})/(\w{8})/(\w{8})/(\w{8})\]")


def digest(text: str) -> str:
    """Of the words alone, since a word processor may change the spaces between them."""
    return content_hash(legible(text).split())[:8]


class Ticket(NamedTuple):
    """What a file was made from."""

    section: str
    revision: int  # 0 where the section had no text of its own
    bid: str  # this and the next two are digests
    text: str
    brief: str  # all that stands outside the two lines

    def __str__(self) -> str:
        return f"[section:{'/'.join(map(str, self))}]"


def parted(name: str, whole: str) -> tuple[Ticket, str, str]:
    """A file's ticket, the text between the two lines, and all the rest."""
    tickets = list(_CODE.finditer(whole))
    if not tickets:
        raise UnreadableFile(
            name,
            "it does not say which section it is for: it did not come from the editor, or the line above its text "
            "was deleted. Download the section again and paste the text into that file.",
        )
    code = tickets[0]
    text, closing, after = whole[code.end() :].partition(CLOSING)
    if tickets[1:] or not closing:
        cause = "it holds more than one section" if tickets[1:] else "the line below its text was deleted or changed"
        raise UnreadableFile(name, f"{cause}. Download the section again and paste the text into that file.")
    return Ticket(code[1], int(code[2]), code[3], code[4], code[5]), text.strip(), f"{whole[: code.start()]} {after}"
