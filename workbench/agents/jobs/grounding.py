"""Checks that many contracts share: a quotation is in its source, and a number comes from somewhere."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import StringConstraints

from workbench.language.numerals import read_number
from workbench.language.sentences import sentences
from workbench.language.standards import load_standards
from workbench.language.statements import read
from workbench.language.words import words

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
_QUOTATION_MARKS = str.maketrans("‘’“”", "''\"\"")


def find_quote(quote: str, source: str) -> tuple[int, int] | None:
    """Where the quotation stands as whole words, whatever its spacing, letter case and style of quotation marks."""
    if not any(map(str.isalnum, quote)):
        return None
    pattern = r"\s+".join(map(re.escape, quote.translate(_QUOTATION_MARKS).split()))
    found = re.search(rf"(?<!\w){pattern}(?!\w|(?<=\d)[.,]\d)", source.translate(_QUOTATION_MARKS), re.IGNORECASE)
    return found.span() if found else None


def whole_sentences(quote: str, source: str) -> str:
    """The source's own sentences around a quotation that is in it, so that no "not" or "if" is cut off."""
    start, end = find_quote(quote, source) or (0, len(source))
    touched = [span for span in sentences(source) if span[0] < end and start < span[1]] or [(start, end)]
    return source[touched[0][0] : touched[-1][1]]


def stray_numbers(text: str, sources: Iterable[str]) -> list[str]:
    """The numbers of a text, in digits or words, that no source gives, or gives only in another unit."""
    said = dict(_numbers(text))
    if not said:
        return []
    given = {key for source in sources for key, _ in _numbers(source)}
    return list(dict.fromkeys(spelling for key, spelling in said.items() if key not in given))


def _numbers(text: str) -> Iterator[tuple[object, str]]:
    line = words(text)
    lower, place, spans = [word.key for word in line], 0, []
    while place < len(line):
        amount, end = read_number(line, lower, place) or (None, place + 1)
        if lower[place][0].isdecimal() or amount not in (None, 1):  # "one" is mostly a pronoun
            spans.append(place)
            yield lower[place] if amount is None else amount, text[line[place].start : line[end - 1].end]
        place = end
    if not spans:
        return
    statement = read(text, load_standards())
    for value in statement.values:
        is_amount = value.unit != 1 or value.measure in ("percent", "money")
        if is_amount and any(value.start <= place < value.end for place in spans):
            yield from (((value.measure, edge), statement.say(value)) for edge in (value.low, value.high))
