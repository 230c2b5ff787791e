"""The line of the rate card that serves a role in each year of the contract."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from workbench.commercial.knowledge.rows import Rate, Unit
from workbench.errors import BadInput
from workbench.phrases import short_date


class InForce(NamedTuple):
    rate: Rate
    years: int  # for which it has served already, and so is indexed


class Card:
    """The rates must be valid on `day`. `years` holds the first day of each contract year.

    Its refusals name no figure, since the gate repeats them to everyone.
    """

    def __init__(self, rates: Sequence[Rate], currency: str, day: date, years: Sequence[date]) -> None:
        self._rates, self._currency, self._day, self._years = rates, currency, day, years
        self._known: dict[object, list[InForce]] = {}

    def by_year(self, role: str, grade: str, units: Sequence[Unit]) -> list[InForce]:
        """Each year takes the last line that has started by its first day. `units` are in order of preference."""
        if (key := (role, grade, *units)) not in self._known:
            name = f"{role} ({grade})" if grade else role
            lines = self._lines(name, role, grade, units)
            now = self._valid(name, lines, units)
            later = [
                (line.valid_from, line.rate, at)
                for at, line in enumerate(lines)
                if line.valid_from and line.valid_from > self._day
                if (line.unit, line.currency) == (now.unit, now.currency)
            ]
            started = [max((one for one in later if one[0] <= day), default=None) for day in self._years]
            self._known[key] = [
                InForce(lines[one[-1]] if one else now, year - started.index(one)) for year, one in enumerate(started)
            ]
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
