"""The name that a buyer requires of a file: filling it in for the firm, and telling whether a file has it."""

import re
from pathlib import PurePosixPath

from workbench.language.vocabulary import word_set

_BIDDER = r"(?:your[ _-]?)?(?:bidder|tenderer|offeror|proposer|proponent|supplier|vendor|company|firm|organi[sz]ation)"
_FOR_THE_FIRM = re.compile(
    rf"[\[<]{_BIDDER}(?:'?s?[ _-]?name)?[\]>]|(?<![a-z]){_BIDDER}s?[_-]?name(?![a-z])|^{_BIDDER}(?=[_-])", re.IGNORECASE
)
_TO_FILL = re.compile(r"[\[<](?:[\w ]{0,30}[ _])?(?:name|number|no|date|id|ref|reference)[\]>]", re.IGNORECASE)
_BRACKETS = re.compile(r"[\[\]<>]")
_SAME_FORMAT = {"doc": "docx", "xls": "xlsx", "xlsm": "xlsx", "ppt": "pptx", "jpeg": "jpg"}
_FORMAT_NAMES = {"word": "docx", "excel": "xlsx", "powerpoint": "pptx"}
_ANYTHING = "\0"


def format_of(name: str) -> str:
    return format_named(PurePosixPath(name).suffix)


def format_named(typed: str) -> str:
    """`.PDF`, `Word` and `doc` are the formats pdf, docx and docx."""
    ending = typed.strip().lstrip(".").lower()
    return _SAME_FORMAT.get(ending) or _FORMAT_NAMES.get(ending, ending)


def name_for_firm(required: str, firm: str) -> str:
    """Whatever only a person can fill in, such as `[date]`, stays."""
    words = [word for word in re.findall(r"[^\W_]+", firm) if word.lower() not in word_set("names", "legal_forms")]
    name = _FOR_THE_FIRM.sub("".join(words), required) if words else required
    return name if _TO_FILL.search(name) else _BRACKETS.sub("", name)


def has_required_name(name: str, required: str) -> bool:
    """The ending is the format's business. Letter case, and spaces in place of underscores, make no difference."""
    stem, wanted = PurePosixPath(name).stem, PurePosixPath(required).stem
    blanks = [found.group() for pattern in (_FOR_THE_FIRM, _TO_FILL) for found in pattern.finditer(wanted)]
    first, *others = _plain(_TO_FILL.sub(_ANYTHING, _FOR_THE_FIRM.sub(_ANYTHING, wanted))).split(_ANYTHING)
    rest, left_blank = _plain(stem), {_plain(blank) for blank in blanks}
    if not rest.startswith(first):
        return False
    rest = rest.removeprefix(first)
    for number, fixed in enumerate(others, 1):
        at = rest.rfind(fixed) if number == len(others) else rest.find(fixed, 1)
        if at < 1 or rest[:at] in left_blank:
            return False
        rest = rest[at + len(fixed) :]
    return not rest


def _plain(name: str) -> str:
    return re.sub(r"[\s_]+", "_", _BRACKETS.sub("", name)).casefold()
