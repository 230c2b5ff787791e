"""How a table of the firm's knowledge is declared. Import, versions, editing, commands and pages follow from it.

A table named `x` keeps its headings in data/reference/knowledge/x.toml and its starter rows in data/templates/x.csv,
and is listed in catalogue.py.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from workbench.decisions.entries import Role
from workbench.decisions.rights import Restriction
from workbench.values import Frozen

Row = TypeVar("Row", bound=Frozen)


class Kind(StrEnum):
    """How a cell is read. A field's type gives it: str, Decimal, date, bool, a StrEnum, or one of the aliases below."""

    TEXT = "text"
    CHOICE = "choice"
    YES_NO = "yes_no"
    NUMBER = "number"
    MONEY = "money"
    SHARE = "share"
    CURRENCY = "currency"
    DATE = "date"
    LAST_DAY = "last_day"
    MONTH = "month"


Money = Annotated[Decimal, Kind.MONEY]  # in the currency of the row's `Currency` field
Share = Annotated[Decimal, Kind.SHARE]  # 0.2 is 20%
Currency = Annotated[str, Kind.CURRENCY]  # an ISO 4217 code
LastDay = Annotated[date, Kind.LAST_DAY]  # where only a month is given, its last day
Month = Annotated[date, Kind.MONTH]  # the first of the month


@dataclass(frozen=True)
class Rule(Generic[Row]):
    """An expectation of a table's data-quality suite, over one value worked out for each row on a given day."""

    problem: str  # completes "Row 4 ..."; it must hold no figure from the table
    values: Callable[[Sequence[Row], date], Sequence[object]]
    expectation: str  # a class of Great Expectations
    arguments: Mapping[str, object]


def not_negative(problem: str, margin: Callable[[Row, date], Decimal | int | None]) -> Rule[Row]:
    """Fails a row whose `margin` is below zero. None passes."""

    def values(rows: Sequence[Row], day: date) -> list[float]:
        return [float(margin(row, day) or 0) for row in rows]

    return Rule(problem, values, "ExpectColumnValuesToBeBetween", {"min_value": 0})


def unique(problem: str, key: Callable[[Row], Hashable]) -> Rule[Row]:
    return Rule(
        problem, lambda rows, _: [repr(key(row)).casefold() for row in rows], "ExpectColumnValuesToBeUnique", {}
    )


def present(problem: str, value: Callable[[Row], object]) -> Rule[Row]:
    def values(rows: Sequence[Row], _: date) -> list[bool | None]:
        return [None if value(row) in (None, "") else True for row in rows]

    return Rule(problem, values, "ExpectColumnValuesToNotBeNull", {})


@dataclass(frozen=True, eq=False)
class Table(Generic[Row]):
    name: str  # in commands and file names
    title: str  # completes "the ...": rate card
    about: str  # one sentence on what it is for
    row: type[Row]  # flat; a field with no default must be given
    keepers: tuple[Role, ...]  # who may change it
    signed: bool = False  # it can loosen a check, so a new version is a signed decision
    counts_unsigned: bool = False  # workspaces of this format may hold versions of it that nobody signed
    restriction: Restriction | None = None
    secret: tuple[str, ...] = ()  # the restricted columns, where the others are open; by default, the whole table
    remarks: tuple[str, ...] = ()  # open columns of prose, whose figures are restricted too
    suite: tuple[Rule[Row], ...] = ()
    single: bool = False  # one row of settings, which a sheet may list down the side
    together: Callable[[Sequence[Row]], Sequence[tuple[int, str]]] | None = None  # rows that contradict earlier ones
