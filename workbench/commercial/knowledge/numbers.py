"""Exact numbers and currencies in a cell, as firms write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.commercial.knowledge.columns import listed
from workbench.commercial.pricing.money import has_a_dollar_sign
from workbench.errors import BadInput
from workbench.language.vocabulary import section, table

DOLLAR = "$"  # of no country
_LONGEST = 60
_DIGITS = re.compile(r"\d(?:\d|[.,'’\s](?=\d))*|[.,]\d+")
_AMOUNT = re.compile(r"(?P<digits>\d(?:\d|[.,](?=\d))*)(?: ?(?:%|(?i:k|m|bn|million|thousand|per ?cent)\b))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}|\d+")  # in thousands, in lakhs, or not at all
_WRITTEN_WITH_A_POINT = {"GBP", "USD", "AUD", "NZD", "INR", "SGD", DOLLAR}


class Figure(NamedTuple):
    """A number's readings by decimal mark, and the words around it."""

    readings: dict[str, Decimal]
    rest: str

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


@lru_cache(maxsize=4096)
def find_figure(text: str) -> Figure | None:
    """The one number in a text, or None."""
    found = list(_DIGITS.finditer(text)) if len(text) <= _LONGEST else []
    if len(found) != 1:
        return None
    before, after = text[: found[0].start()], text[found[0].end() :]
    negative = bool(re.search(r"[-−–]", before)) or after.strip() == "-" or ("(" in before and ")" in after)
    size = Decimal(-1 if negative else 1)
    if (word := re.match(r"\s?([a-z]+)\b", after.lower())) and word[1] in _multipliers():
        size, after = size * _multipliers()[word[1]], after[word.end() :]
    readings = {mark: value * size for mark in ".," if (value := _read(found[0][0], mark)) is not None}
    return Figure(readings, f"{before} {after}".strip()) if readings else None


def _read(digits: str, mark: str) -> Decimal | None:
    whole, _, fraction = digits.partition(mark)
    whole = re.sub(r"\D", "_", whole) or "0"
    if not _GROUPED.fullmatch(whole) or (fraction and not fraction.isdecimal()):
        return None
    return Decimal(f"{whole.replace('_', '')}.{fraction}")


def decimal_mark(figures: Iterable[Figure], currencies: Iterable[str]) -> str | None:
    """The mark that a file's own numbers show or, failing them, that its currency is always written with."""
    marks = {next(iter(figure.readings)) for figure in figures if len(figure.readings) == 1}
    if not marks and (named := set(currencies)) and named <= _WRITTEN_WITH_A_POINT:
        return ""  # a comma then groups thousands, but a point may still do so in a file saved abroad
    return marks.pop() if len(marks) == 1 else None


@cache
def _multipliers() -> dict[str, int]:
    return {word: int(size) for size, spellings in section("multipliers").items() for word in spellings}


@cache
def _currencies() -> tuple[dict[str, str], re.Pattern[str]]:
    codes = listed("common", "words", "currencies")
    known = {code.lower(): code for code in codes}
    for row in table("units"):
        if row["kind"] == "money" and row["size"] == "1":
            signs = row["spellings"].split("|")
            known |= dict.fromkeys(signs, next((sign.upper() for sign in signs if sign.upper() in codes), DOLLAR))
    choices = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return known, re.compile(rf"(?:(?<![a-z])|(?=[^a-z]))({choices})(?:(?![a-z])|(?<=[^a-z]))", re.IGNORECASE)


@lru_cache(maxsize=4096)
def split_currency(text: str, *, prose: bool = False) -> tuple[frozenset[str], str]:
    """The currencies that a text names, and the text without them. In prose, "R&D" and "try" name none."""
    known, pattern = _currencies()
    found = [sign for sign in pattern.findall(text) if not (prose and sign.isalpha() and _everyday(sign))]
    return frozenset(known[sign.lower()] for sign in found), pattern.sub(" ", text)


def _everyday(word: str) -> bool:
    return len(word) < 3 or (len(word) == 3 and not word.isupper() and word.lower() not in ("gbp", "eur", "usd"))


def typed_amount(text: str, currency: str, usual: str = "") -> tuple[Decimal, str]:
    """An amount such as "£1.2m", and its currency: its own, or the one given, or else the usual one."""
    figure = find_figure(text.strip())
    named, rest = split_currency(figure.rest) if figure else (frozenset(), "")
    if figure is None or rest.strip():
        raise BadInput(f"“{text}” is not an amount. Write it as 1,250,000 or £1.25m.")
    codes = sorted({*named, currency.strip().upper()} - {DOLLAR, ""}) or [usual]
    if DOLLAR in named and codes[0] and not has_a_dollar_sign(codes[0]):
        codes.append("dollars")
    if codes[1:]:
        raise BadInput(f"The amount is given in both {' and '.join(codes)}. Give it one currency.")
    return figure.readings.get(".") or next(iter(figure.readings.values())), "".join(codes)


def without_amounts(text: str) -> str:
    """Prose without its prices, rates and percentages. Years, ranks and the numbers of standards stay."""

    def hidden(found: re.Match[str]) -> str:
        before, after = text[max(0, found.start() - 8) : found.start()], text[found.end() : found.end() + 10]
        beside = " ".join((*before.split()[-1:], *after.split()[:1]))
        digits = found["digits"]
        if re.fullmatch(r"(?:19|20)\d\d", found[0]) or before.rstrip().upper().endswith(("ISO", "IEC", "BS", "EN")):
            return "[figure]" if split_currency(beside, prose=True)[0] else found[0]
        return "[figure]" if found[0] != digits or len(digits) > 2 or split_currency(beside, prose=True)[0] else digits

    return _AMOUNT.sub(hidden, text)


def plain_number(number: Decimal) -> str:
    """A spelling that cannot be read two ways: 1.125 is written 1.1250."""
    text = f"{number.normalize():f}"
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text
