"""The lines of the rate card that serve a role over the contract."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from workbench.commercial.knowledge.rows import Rate, Unit
from workbench.commercial.planning.working_days import DAY, working_days
from workbench.errors import BadInput
from workbench.phrases import short_date


class InForce(NamedTuple):
    """A line of the card, over some part of a piece of work."""

    rate: Rate
    years: int  # for which it has served already, and so is indexed
    share: Decimal  # of the work's working days
    since: date | None  # where it takes over from another line during the work


class Card:
    """The rates must be valid on `day`. `years` holds the first day of each contract year, and of the one after.

    Its refusals name no figure, since the gate repeats them to everyone.
    """

    def __init__(self, rates: Sequence[Rate], currency: str, day: date, years: Sequence[date]) -> None:
        self._rates, self._currency, self._day, self.years = rates, currency, day, years
        self._known: dict[object, dict[date, Rate]] = {}

    def over(self, role: str, grade: str, units: Sequence[Unit], year: int, span: tuple[date, date]) -> list[InForce]:
        """The lines for work that is charged in this year and done in this span. `units` are in order of preference."""
        lines, (first, last) = self._succession(role, grade, units), span
        changes = [day for day in lines if first < day <= last]
        found = []
        for start, end in pairwise([first, *changes, last + DAY]):
            rate, days = _line_on(lines, start), working_days(start, end - DAY)
            served = sum(_line_on(lines, day) is rate for day in self.years[: year - 1])
            share = Decimal(days) / working_days(first, last) if changes else Decimal(1)
            found.append(InForce(rate, served, share, start if start in changes else None))
        return [part for part in found if part.share]

    def opening(self, role: str, grade: str, units: Sequence[Unit]) -> Rate:
        """The line on the contract's first day."""
        return _line_on(self._succession(role, grade, units), self.years[0])

    def _succession(self, role: str, grade: str, units: Sequence[Unit]) -> dict[date, Rate]:
        """The line that is valid now and those that follow it, by the day that each starts. Of two, the dearer."""
        if (key := (role, grade, *units)) not in self._known:
            name = f"{role} ({grade})" if grade else role
            lines = self._lines(name, role, grade, units)
            now = self._valid(name, lines, units)
            alike = [line for line in lines if (line.unit, line.currency) == (now.unit, now.currency)]
            alike.sort(key=lambda line: (line.valid_from or date.min, line.rate))
            later = {line.valid_from: line for line in alike if line.valid_from and line.valid_from > self._day}
            self._known[key] = {date.min: now} | later
        return self._known[key]

    def _lines(self, name: str, role: str, grade: str, units: Sequence[Unit]) -> list[Rate]:
        of_role = [rate for rate in self._rates if rate.role.casefold() == role.casefold() and rate.unit in units]
        graded = [rate for rate in of_role if rate.grade.casefold() == grade.casefold()]
        if not graded and not grade:
            if len({rate.grade.casefold() for rate in of_role}) > 1:
                raise BadInput(f"The rate card has several grades of {name}. Give its tasks a grade.")
            graded = of_role
        if not graded:
            raise BadInput(f"The rate card has no rate for {name}. Add one, or correct the name.")
        return graded

    def _valid(self, name: str, lines: Sequence[Rate], units: Sequence[Unit]) -> Rate:
        day = short_date(self._day)
        valid = [rate for rate in lines if rate.valid_on(self._day)]
        if not valid:
            raise BadInput(f"The rate card has no rate for {name} that is valid on {day}. Renew it.")
        valid = [rate for rate in valid if rate.currency == self._currency] or valid
        unit = min((rate.unit for rate in valid), key=units.index)
        chosen = [rate for rate in valid if rate.unit is unit]
        if len({(rate.currency, rate.rate, rate.cost) for rate in chosen}) > 1:
            raise BadInput(f"The rate card has more than one rate for {name} on {day}. Leave it one.")
        return chosen[0]


def _line_on(lines: dict[date, Rate], day: date) -> Rate:
    return lines[max(start for start in lines if start <= day)]
