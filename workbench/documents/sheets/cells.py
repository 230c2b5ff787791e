"""The filled cells of a sheet, whatever kind of file they came from."""

import re
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from workbench.documents import limits

# The label of a block whose whole cell is struck through. Its words are kept so that the row can show as withdrawn.
STRUCK = "[struck]"

_NOT_DIGITS = re.compile(r'"[^"]*"|\\.|\[[^\[\]]*\]|[_*].')
_DIGITS = re.compile(r'((?:"[^"]*"|\\.|[$£€])*)([#,0]+)(?:\.([0#]+))?(%?)')
_LAST_DAY = 2_900_000


class Value(NamedTuple):
    """A cell as it is displayed. Rows and columns count from 0."""

    row: int
    column: int
    text: str
    bold: bool = False
    struck: bool = False
    hidden_row: bool = False
    hidden_column: bool = False
    number: float | None = None  # what a number's cell holds, which its text may round
    format: str = ""  # how that number is shown, which may name a currency
    day: str = ""  # a date year first, where its text is not


class Sheet(NamedTuple):
    name: str
    values: list[Value]
    hidden: bool = False
    unread: tuple[tuple[str, int], ...] = ()  # what else it holds, and how many of each


def check_size(cells: int) -> None:
    if cells > limits.CELLS:
        raise limits.Refused(f"it is over the limit of {limits.CELLS:,} filled cells. Split it into smaller files.")


def column_letters(column: int) -> str:
    more, letter = divmod(column, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + letter)


@cache
def column_number(letters: str) -> int:
    return (column_number(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1


def displayed(number: float, format: str, *, from_1904: bool = False) -> str:
    """A number under its cell's format, so that the id 1.10 is not 1.1. Dates are spelled year first."""
    format = format[:255].split(";")[0]
    codes = _NOT_DIGITS.sub("", format).lower()
    if codes != "general" and set(codes) & set("dmyhs") and 0 <= number < _LAST_DAY:
        epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        moment = epoch + timedelta(seconds=round(number * 86_400))
        return moment.strftime("%H:%M" if number < 1 else "%Y-%m-%d %H:%M" if number % 1 else "%Y-%m-%d")
    digits = _DIGITS.match(format)
    if not digits:
        return f"{number:.15g}"
    prefix, whole, decimals, percent = digits.groups("")
    text = f"{number * (100 if percent else 1):{',' if ',' in whole else ''}.{len(decimals)}f}"
    width = whole.count("0") + (len(decimals) + 1 if decimals else 0)
    return prefix.replace('"', "").replace("\\", "") + text.zfill(width) + percent
