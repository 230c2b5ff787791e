"""Turning records into rows: each cell by its column's kind, under the conventions that the whole file shows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from statistics import median
from typing import Any, Literal

from workbench.commercial.knowledge.columns import (
    Column,
    columns_of,
    listed,
    mentions,
    spellings,
    vocabulary,
    without,
)
from workbench.commercial.knowledge.days import day_readings, last_day, month_alone
from workbench.commercial.knowledge.layout import Cell, Record
from workbench.commercial.knowledge.numbers import DOLLAR, Figure, decimal_mark, find_figure, split_currency
from workbench.commercial.knowledge.table import Kind, Table
from workbench.commercial.pricing.money import has_a_dollar_sign, one_spelling
from workbench.language.dates import day_order, find_dates
from workbench.phrases import bare_words, long_date
from workbench.response.sections.marks import printable
from workbench.values import Frozen

LONGEST_TEXT = 8_000
_FIGURES = (Kind.NUMBER, Kind.MONEY, Kind.SHARE)
_DAYS = (Kind.DATE, Kind.LAST_DAY, Kind.MONTH)
MOST_AS_A_FRACTION = 2  # 1.2 is a person booked at 120%; 20 is 20%


class Conventions(Frozen):
    """What a person says of a file that does not show it."""

    currency: str | None = None
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None


class BadCell(Exception):
    def __init__(self, column: str, cause: str) -> None:
        self.column, self.cause = column, cause


class Reader:
    def __init__(self, table: Table[Any], records: Sequence[Record], given: Conventions) -> None:
        self._table, self._columns, self._given = table, columns_of(table), given
        self._cells: dict[str, list[Cell]] = defaultdict(list)
        for record in records:
            for name, cell in record.cells.items():
                self._cells[name].append(cell)
        written = [cell.text for cell in self._of(*_FIGURES) if cell.value.number is None]
        self._figures = {text: find_figure(text) for text in written}
        around = {text for cell in self._of(Kind.MONEY, Kind.CURRENCY) for text in (cell.text[:60], cell.heading)}
        currencies = {code for text in around for code in split_currency(text, prose=True)[0]}
        self._mark = given.decimal or decimal_mark(filter(None, self._figures.values()), currencies)
        self._usual = {name: self._usual_size(cells) for name, cells in self._cells.items()}
        self._day_first = self._day_order() if given.day_first is None else given.day_first
        bare = [abs(n) for cell in self._of(Kind.SHARE) if "%" not in cell.text and (n := self._sure(cell))]
        self._in_percent = max(bare, default=0) > MOST_AS_A_FRACTION
        self.largest_bare_share = max(bare, default=Decimal(0))

    def fields(self, record: Record) -> tuple[dict[str, object], list[BadCell]]:
        values: dict[str, object] = {}
        faults = []
        for column in self._columns.values():
            try:
                value = self._value(record, column)
                if value is None and column.required:
                    raise BadCell(column.name, f"the {column.label.lower()} is missing.{self._how_to_give(column)}")
            except BadCell as fault:
                faults.append(fault)
            else:
                values |= {} if value is None else {column.name: value}
        return values, faults

    def _how_to_give(self, column: Column) -> str:
        if not column.choices:
            return ""
        return f" Give one of {', '.join(column.choices)} in a column named {column.label}."

    def _value(self, record: Record, column: Column) -> object:
        cell = record.cells.get(column.name)
        if cell and column.kind is not Kind.TEXT and _is_nothing(cell) and bare_words(cell.text) not in column.choices:
            cell = None
        if column.kind is Kind.CURRENCY:
            return self._currency(record, column, cell)
        if column.kind is Kind.CHOICE:
            return self._choice(record, column, cell)
        if column.kind in _DAYS:
            return self._day(column, cell) if cell else self._day_in_title(record, column)
        if cell is None:
            return None
        if column.kind in _FIGURES:
            return one_spelling(self._number(column, cell))
        return _words(column, cell)

    def _of(self, *kinds: Kind) -> Iterator[Cell]:
        return (cell for name, cells in self._cells.items() if self._columns[name].kind in kinds for cell in cells)

    def _figure(self, cell: Cell) -> Figure | None:
        if cell.value.number is None:
            return self._figures[cell.text]
        if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", cell.text):
            return None
        held = Decimal(f"{cell.value.number:.15g}")
        return Figure({".": held * 100 if "%" in cell.text else held}, "") if held.is_finite() else None

    def _sure(self, cell: Cell) -> Decimal | None:
        figure = self._figure(cell) if cell.value.number is not None or cell.text in self._figures else None
        return next(iter(figure.readings.values())) if figure and not figure.ambiguous else None

    def _usual_size(self, cells: Sequence[Cell]) -> Decimal:
        return median([number for cell in cells if (number := self._sure(cell))] or [Decimal(0)])

    def _number(self, column: Column, cell: Cell) -> Decimal:
        figure = self._figure(cell)
        if figure is None or self._unexplained(column, figure.rest):
            raise BadCell(column.name, f"“{cell.text[:40]}” is not a number.")
        number = self._settled(column, cell, figure)
        if column.kind is Kind.MONEY:
            scales = vocabulary("common")["scales"]
            aside = re.sub(r"\b[A-Za-z]{3}(?=[km]\b)|/ ?m\b", " ", cell.heading)
            return number * next((int(n) for n in scales if mentions(aside, listed("common", "scales", n))), 1)
        if column.kind is Kind.NUMBER:
            if "%" in cell.text:
                raise BadCell(column.name, f"“{cell.text}” is a percentage, and this column holds a plain number.")
            return number
        if "%" not in cell.text and self._in_percent and 0 < abs(number) < 1:
            cause = f"“{cell.text}” could be {number}% or {number:.0%}, since other cells are in percent"
            raise BadCell(column.name, f"{cause}. Write it with a % sign.")
        return number / 100 if "%" in cell.text or self._in_percent else number

    def _unexplained(self, column: Column, rest: str) -> str:
        if not rest:
            return ""
        if column.kind is Kind.MONEY:
            units = [spelling for name in self._columns for spelling in spellings(self._table, name)]
            return without(split_currency(rest)[1], (*units, *listed("common", "words", "filler")))
        if column.kind is Kind.SHARE:
            return without(rest, ("fte",))
        counted = "h" if "hour" in column.name else ("d", "p", "m")
        return without(rest, [word for word in listed("common", "words", "counting") if word.startswith(counted)])

    def _settled(self, column: Column, cell: Cell, figure: Figure) -> Decimal:
        small, large = min(figure.readings.values(), key=abs), max(figure.readings.values(), key=abs)
        if not figure.ambiguous:
            return small
        if self._mark:
            return figure.readings[self._mark]
        # Beside rates in the hundreds, nobody means one and a quarter. Nor does anyone write 52 as 52,000.
        round_thousands = ",000" in cell.text and column.kind is not Kind.SHARE and small >= 2
        if (
            self._usual[column.name] >= 100
            or round_thousands
            or (self._mark == "" and "," in cell.text and column.kind is Kind.MONEY)
        ):
            return large
        cause = f"“{cell.text}” could be {large:f} or {small.normalize():f}, and nothing in the file settles it"
        raise BadCell(column.name, f"{cause}. Say which decimal mark it uses (in a command, use --decimal).")

    def _currency(self, record: Record, column: Column, cell: Cell | None) -> str | None:
        money = [c for name, c in record.cells.items() if self._columns[name].kind is Kind.MONEY and not _is_nothing(c)]
        named = set(split_currency(cell.text[:60])[0]) if cell else set()
        if cell and not named:
            raise BadCell(column.name, f"“{cell.text[:40]}” is not a currency. Give its code, such as GBP or EUR.")
        for amount in money:
            shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r" \1 ", amount.value.format)
            named |= split_currency(amount.text[:60])[0] | split_currency(f"{shown} {amount.heading}", prose=True)[0]
        if not (named or money):
            return None
        if named <= {DOLLAR}:
            named |= {self._given.currency} if self._given.currency else split_currency(record.title, prose=True)[0]
        if DOLLAR in named and any(map(has_a_dollar_sign, named)):
            named.discard(DOLLAR)
        if len(named) > 1:
            raise BadCell(column.name, f"it mixes {' and '.join(sorted(named))}. Give each row one currency.")
        if named <= {DOLLAR}:
            cause = "$ alone does not say which dollar" if named else "nothing says which currency the amounts are in"
            raise BadCell(column.name, f"{cause}. Add a Currency column, or name it (in a command, use --currency).")
        return named.pop()

    def _choice(self, record: Record, column: Column, cell: Cell | None) -> str | None:
        """From its own cell, or from the amounts and their headings: "Day rate", "£650 per day"."""
        known = spellings(self._table, column.name)
        money = [c for name, c in record.cells.items() if self._columns[name].kind is Kind.MONEY]
        around = " ".join(f"{re.sub(r'[0-9]', ' ', amount.text[:60])} {amount.heading}" for amount in money)
        said = {
            known[word] for word in bare_words(around).split() if word in known and (len(word) > 1 or "/" in around)
        }
        if cell:
            bare = without(cell.text, (*listed("common", "words", "filler"), "rate"))
            own = known.get(bare_words(cell.text)) or known.get(bare)
            if own is None:
                raise BadCell(column.name, f"“{cell.text[:40]}” is not one of: {', '.join(column.choices)}.")
            said.add(own)
        if len(said) > 1:
            cause = f"its amounts are given by {' and by '.join(sorted(said))}"
            raise BadCell(column.name, f"{cause}. Give them all by one {column.label.lower()}.")
        if not said and money and column.name not in self._cells:
            said = {known[word] for word in bare_words(record.title).split() if word in known and len(word) > 2}
        return said.pop() if len(said) == 1 else None

    def _day_order(self) -> bool | None:
        order = day_order({cell.text[:60] for cell in self._of(*_DAYS) if not cell.value.day})
        if order is not None:
            return order
        # 01/03/2027 and 01/04/2027 head March and April, and not two days of January.
        months = {found for cell in self._of(Kind.MONTH) if (found := day_readings(cell.value, None))}
        firsts = [side == 0 for side in (0, -1) if len(months) > 1 and all(days[side].day == 1 for days in months)]
        return firsts[0] if firsts else None

    def _day(self, column: Column, cell: Cell) -> date:
        if month := None if cell.value.day else month_alone(cell.text):
            return last_day(month) if column.kind is Kind.LAST_DAY else month
        readings = day_readings(cell.value, self._day_first)
        if not readings:
            raise BadCell(column.name, f"“{cell.text[:40]}” is not a date. Write it as YYYY-MM-DD.")
        if readings[1:]:
            raise _two_ways(column, cell.text, readings)
        return readings[0].replace(day=1) if column.kind is Kind.MONTH else readings[0]

    def _day_in_title(self, record: Record, column: Column) -> date | None:
        """As in "Valid from 1 April 2031 to 31 March 2032", above a sheet with no such columns."""
        if column.required or column.name in self._cells:
            return None
        title, cues = record.title[:1000], listed(self._table.name, "columns", column.name)
        for mention in find_dates(title, day_order([title]) if self._day_first is None else self._day_first):
            if f" {bare_words(title[: mention.start])}".endswith(tuple(f" {cue}" for cue in cues)):
                if mention.ambiguous:
                    raise _two_ways(column, title[mention.start : mention.end], mention.readings)
                return mention.date
        return None


def _two_ways(column: Column, text: str, readings: Sequence[date]) -> BadCell:
    cause = f"“{text}” could be {' or '.join(map(long_date, readings))}, and nothing in the file settles it"
    return BadCell(column.name, f"{cause}. Say whether the day or the month comes first (in a command, use --dates).")


def _is_nothing(cell: Cell) -> bool:
    return cell.text.casefold() in listed("common", "words", "nothing")


def _words(column: Column, cell: Cell) -> str | bool:
    if column.kind is Kind.YES_NO:
        for answer in ("yes", "no"):
            if cell.text.casefold() in listed("common", "words", answer):
                return answer == "yes"
        raise BadCell(column.name, f"“{cell.text[:40]}” is neither yes nor no.")
    if len(cell.text) > LONGEST_TEXT:
        raise BadCell(column.name, f"it is over the limit of {LONGEST_TEXT:,} characters. Shorten it.")
    text = unicodedata.normalize("NFC", printable(cell.text))
    return "\n".join(" ".join(line.split()) for line in text.splitlines())
