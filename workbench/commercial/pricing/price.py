"""A price as values: the workings, which are restricted, and the quote that follows from them, which is open."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from workbench.commercial.packages import Charging
from workbench.commercial.pricing.money import percent, rounded
from workbench.commercial.pricing.terms import Terms
from workbench.phrases import counted
from workbench.values import Frozen, content_hash


class Derivation(Frozen):
    """A number, how it was reached, and the numbers or records that it rests on."""

    label: str
    value: str = ""
    how: str = ""
    restricted: bool = False
    parts: tuple["Derivation", ...] = ()


class Basis(Frozen):
    """A package as it was when it was priced."""

    id: str
    name: str
    line: str
    charging: Charging
    years: tuple[int, ...]


class Working(Frozen):
    """One role's time, or one thing bought, for one package in one year."""

    package: str
    year: int
    description: str
    role: str  # empty for something bought
    quantity: Decimal
    unit: str
    rate: Decimal  # from the rate card, or the cost with its markup
    rate_age: int  # the years of indexation that it takes
    cost_rate: Decimal | None
    cost_age: int
    currency: str  # of the rate and the cost
    exchange: Decimal
    unit_hours: Decimal  # in the unit that is quoted
    rate_hours: Decimal  # in the rate card's unit
    contingency: Decimal
    source: str
    unit_price: Decimal
    amount: Decimal
    cost: Decimal | None


class PricedLine(Frozen):
    """What the buyer is quoted. Only time and materials shows roles and rates."""

    package: str
    package_name: str
    line: str  # the buyer's own number for it
    description: str
    charging: Charging
    role: str
    quantity: Decimal
    unit: str
    unit_price: Decimal
    year: int
    amount: Decimal


class Quote(Frozen):
    """All of a price that anyone may see."""

    version: str
    currency: str
    years: int
    lines: tuple[PricedLine, ...]
    total: Decimal  # before tax
    tax_name: str
    tax_rate: Decimal
    tax: Decimal
    total_with_tax: Decimal
    indexation: Decimal
    stepped: bool = False  # the rate card changes during the term, so indexation alone does not give later years

    def total_of_year(self, year: int) -> Decimal:
        return added(line.amount for line in self.lines if line.year == year)

    @property
    def basis(self) -> str:
        ways = [way.label.lower() for way in Charging if any(line.charging is way for line in self.lines)]
        parts = [f"{' plus '.join(ways)} over {counted(self.years, 'year')}"]
        if self.stepped:
            parts.append("with each year's charges as quoted")
        elif any(line.year > 1 for line in self.lines):
            parts.append(f"indexed at {percent(self.indexation)} a year" if self.indexation else "with no indexation")
        return ", ".join([*parts, f"excluding {self.tax_name}"])


class Price(Frozen):
    terms: Terms  # as they were given
    indexation: Decimal
    cost_growth: Decimal  # costs rise by the policy's indexation, whatever the buyer is charged
    contingency: Decimal
    packages: tuple[Basis, ...]
    workings: tuple[Working, ...]
    efforts: dict[str, Derivation]  # by package
    salt: str = ""  # without it, a few round rates could be guessed from the version, which is open

    @cached_property
    def version(self) -> str:
        """Names every figure, and not the wording of where each came from."""
        return content_hash(self.model_dump(exclude={"efforts": True, "workings": {"__all__": {"source"}}}))

    @property
    def total(self) -> Decimal:
        return added(working.amount for working in self.workings)

    @property
    def cost(self) -> Decimal | None:
        """None if a rate has no cost."""
        costs = [working.cost for working in self.workings]
        return None if None in costs else added(cost for cost in costs if cost)

    @property
    def margin(self) -> Decimal | None:
        return margin_of(self.total, self.cost)

    @cached_property
    def makeup(self) -> list[tuple[PricedLine, list[Working]]]:
        """Each quoted line, with the workings that it adds up."""
        grouped: dict[tuple[str, int], list[Working]] = {}
        for working in self.workings:
            grouped.setdefault((working.package, working.year), []).append(working)
        lines = []
        for package in self.packages:
            for year in package.years:
                workings = grouped.get((package.id, year), [])
                if package.charging is Charging.TIME_AND_MATERIALS and workings:
                    lines += [(_itemised(package, working), [working]) for working in workings]
                else:
                    lines.append((_lump_sum(package, year, workings, self.terms.currency), workings))
        return lines

    @cached_property
    def quote(self) -> Quote:
        terms = self.terms
        total = rounded(self.total, terms.currency)
        tax = rounded(total * terms.tax / 100, terms.currency)
        return Quote(
            version=self.version,
            currency=terms.currency,
            years=terms.years,
            lines=tuple(line for line, _ in self.makeup),
            total=total,
            tax_name=terms.tax_name,
            tax_rate=terms.tax,
            tax=tax,
            total_with_tax=total + tax,
            indexation=self.indexation,
            stepped=any(working.rate_age != working.year - 1 for working in self.workings),
        )


def added(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, Decimal())


def margin_of(total: Decimal, cost: Decimal | None) -> Decimal | None:
    """As a percentage of the price."""
    return None if cost is None or not total else 100 * (total - cost) / total


def _itemised(package: Basis, working: Working) -> PricedLine:
    aside = working.description.removeprefix(working.role) if working.role else f": {working.description}"
    return PricedLine(
        package=package.id,
        package_name=package.name,
        line=package.line,
        description=package.name + aside,
        charging=package.charging,
        **working.model_dump(include={"role", "quantity", "unit", "unit_price", "year", "amount"}),
    )


def _lump_sum(package: Basis, year: int, workings: list[Working], currency: str) -> PricedLine:
    amount = rounded(added(working.amount for working in workings), currency)
    return PricedLine(
        package=package.id,
        package_name=package.name,
        line=package.line,
        description=package.name,
        charging=package.charging,
        role="",
        quantity=Decimal(1),
        unit="year" if package.charging is Charging.RECURRING else "lump sum",
        unit_price=amount,
        year=year,
        amount=amount,
    )
