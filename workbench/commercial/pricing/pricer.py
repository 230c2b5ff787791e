"""The pricer's contract: effort, the rate card and the terms in, and an exact price out."""

from collections.abc import Iterator
from datetime import date
from decimal import ROUND_DOWN, Decimal, localcontext
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from workbench.commercial.estimating.reconciling import Estimate, RoleEffort
from workbench.commercial.knowledge.rows import Policy, Rate, Unit
from workbench.commercial.packages import Charging, WorkPackage
from workbench.commercial.planning.working_days import DAY
from workbench.commercial.pricing.card import Card, InForce
from workbench.commercial.pricing.derivation import effort_derivation
from workbench.commercial.pricing.money import one_spelling, percent, rounded, written
from workbench.commercial.pricing.price import Basis, Price, Working
from workbench.commercial.pricing.terms import OtherCost, Terms, TimeUnit
from workbench.errors import BadInput
from workbench.phrases import counted, short_date
from workbench.values import Frozen

DIGITS = 120  # enough that nothing is rounded before the minor unit
HUNDREDTH = Decimal("0.01")
MOST_TOTAL = 10**12  # beyond it a spreadsheet loses the minor unit
_TIME = (Unit.DAY, Unit.HOUR, Unit.MONTH, Unit.YEAR)  # in the order that they are preferred


class PricerContext(Frozen):
    """All that the pricer is given."""

    estimates: tuple[Estimate, ...]
    rates: tuple[Rate, ...]
    policy: Policy
    terms: Terms
    day: date  # on which the rates must be valid
    start: date | None = None  # of the contract
    spans: tuple[tuple[str, date, date], ...] = ()  # by id, when the plan has each package that is done once


class _Item(NamedTuple):
    """What is priced in one year, before indexation."""

    description: str
    role: str
    quantity: Decimal
    unit: str
    rate: Decimal
    rate_age: int
    cost_rate: Decimal | None
    cost_age: int
    currency: str
    source: str
    unit_hours: Decimal = Decimal(1)
    rate_hours: Decimal = Decimal(1)


def price_bid(context: PricerContext, salt: str = "") -> Price:
    """A unit price is rounded once, and then its amount. Every total is a sum of rounded amounts."""
    if not context.estimates:
        raise BadInput("There is nothing to price yet. Add work packages to the estimate first.")
    terms, policy, card = _with_package_ids(context), context.policy, _card(context)
    price = Price(
        terms=terms,
        indexation=_or_policy(terms.indexation, policy.indexation),
        cost_growth=_or_policy(None, policy.indexation),
        contingency=_or_policy(terms.contingency, policy.contingency),
        packages=tuple(_basis(estimate.package, terms) for estimate in context.estimates),
        workings=(),
        efforts={estimate.package.id: effort_derivation(estimate) for estimate in context.estimates},
        salt=salt,
    )
    with localcontext(prec=DIGITS):
        workings = [
            _working(price, package, item, year)
            for package, estimate in zip(price.packages, context.estimates, strict=True)
            for year in package.years
            for item in _items(context, card, terms, estimate, year)
        ]
    if sum(max(working.amount, working.cost or 0, working.unit_price) for working in workings) >= MOST_TOTAL:
        raise BadInput(
            f"The price would reach {MOST_TOTAL:,} {terms.currency}. Check the days, costs and exchange rates."
        )
    return price.model_copy(update={"workings": tuple(workings)})


def _with_package_ids(context: PricerContext) -> Terms:
    packages = [estimate.package for estimate in context.estimates]
    ids = {name.casefold(): package.id for package in packages for name in (package.name, package.id)}
    costs = []
    for cost in context.terms.costs:
        if cost.package.casefold() not in ids:
            raise BadInput(f"A cost belongs to {cost.package}, and there is no such work package. Move or remove it.")
        costs.append(cost.model_copy(update={"package": ids[cost.package.casefold()]}))
    return context.terms.model_copy(update={"costs": tuple(costs)})


def _or_policy(given: Decimal | None, share: Decimal) -> Decimal:
    return one_spelling(100 * share) if given is None else given


def _basis(package: WorkPackage, terms: Terms) -> Basis:
    years = tuple(package.years(terms.years))
    if years[-1] > terms.years:
        term = counted(terms.years, "year")
        raise BadInput(f"{package.title} falls in year {years[-1]}, but the price is for {term}. Change one.")
    return Basis(id=package.id, name=package.name, line=package.line, charging=package.charging, years=years)


def _card(context: PricerContext) -> Card:
    start = max(context.day, context.start or context.day)
    years = [start + relativedelta(years=passed) for passed in range(context.terms.years + 1)]
    return Card(context.rates, context.terms.currency, context.day, years)


def _items(context: PricerContext, card: Card, terms: Terms, estimate: Estimate, year: int) -> Iterator[_Item]:
    span = _span(context, card, estimate.package, year)
    for effort in estimate.by_role:
        yield from _time(context, card, effort, year, span)
    for cost in terms.costs:
        if cost.package == estimate.package.id:
            yield _bought(cost, terms, year) if cost.unit_cost is not None else _listed(cost, card, terms, year)


def _span(context: PricerContext, card: Card, package: WorkPackage, year: int) -> tuple[date, date]:
    """Work that repeats fills its year. Other work is done when the plan says, or else as its year starts."""
    first = card.years[year - 1]
    if package.repeats:
        return first, card.years[year] - DAY
    return next(((start, end) for key, start, end in context.spans if key == package.id), (first, first))


def _from_the_card(costed: InForce, opening: Rate, quantity: Decimal, terms: Terms, year: int) -> _Item:
    """A bid with its own indexation keeps to the opening rate. Costs follow the card whatever is charged."""
    rate, years = (costed.rate, costed.years) if terms.indexation is None else (opening, year - 1)
    since = f", from {short_date(rate.valid_from)}" if rate.valid_from else ""
    until = f", valid to {short_date(rate.valid_to)}" if rate.valid_to else ""
    return _Item(
        description=rate.name,
        role="",
        quantity=quantity,
        unit=rate.unit,
        rate=rate.rate,
        rate_age=years,
        cost_rate=costed.rate.cost,
        cost_age=costed.years,
        currency=rate.currency,
        source=f"Rate card: {rate.name}, {'each' if rate.unit is Unit.EACH else f'by the {rate.unit}'}{since}{until}",
    )


def _time(
    context: PricerContext, card: Card, effort: RoleEffort, year: int, span: tuple[date, date]
) -> Iterator[_Item]:
    """Where the card changes during the work, its days are split between the lines by working days."""
    day, terms = context.policy.hours_a_day, context.terms
    month = day * context.policy.days_a_month
    hours = {Unit.HOUR: Decimal(1), Unit.DAY: day, Unit.MONTH: month, Unit.YEAR: 12 * month}
    hourly = terms.time_unit is TimeUnit.HOUR
    opening, parts = (
        card.opening(effort.role, effort.grade, _TIME),
        card.over(effort.role, effort.grade, _TIME, year, span),
    )
    earlier = [(effort.days * part.share).quantize(HUNDREDTH, ROUND_DOWN) for part in parts[:-1]]
    for part, days in zip(parts, [*earlier, effort.days - sum(earlier)], strict=True):
        item = _from_the_card(part, opening, days * day if hourly else days, terms, year)
        yield item._replace(
            description=f"{item.description}, from {short_date(part.since)}" if part.since else item.description,
            role=item.description,
            unit=terms.time_unit.value,
            unit_hours=Decimal(1) if hourly else day,
            rate_hours=hours[opening.unit],
        )


def _listed(cost: OtherCost, card: Card, terms: Terms, year: int) -> _Item:
    """It is bought as its year starts."""
    units, day = (Unit.EACH, *_TIME), card.years[year - 1]
    (line,) = card.over(cost.name, "", units, year, (day, day))
    item = _from_the_card(line, card.opening(cost.name, "", units), cost.quantity, terms, year)
    if cost.markup or cost.unit.casefold().removesuffix("s") not in ("", "each", item.unit):
        raise BadInput(f"{item.description} is priced from the rate card, so leave its unit and markup empty.")
    return item


def _bought(cost: OtherCost, terms: Terms, year: int) -> _Item:
    currency, paid = cost.currency or terms.currency, cost.unit_cost or Decimal(0)
    return _Item(
        description=cost.name,
        role="",
        quantity=cost.quantity,
        unit=cost.unit,
        rate=paid * (1 + cost.markup / 100),
        rate_age=year - 1,
        cost_rate=paid,
        cost_age=year - 1,
        currency=currency,
        source=f"Bought at {written(paid, currency)}, marked up by {percent(cost.markup)}",
    )


def _working(price: Price, package: Basis, item: _Item, year: int) -> Working:
    terms, exchange = price.terms, _exchange(price.terms, item.currency)
    # Under time and materials the buyer carries the risk of an overrun. Elsewhere contingency counts as spent.
    at_risk = bool(item.role) and package.charging is not Charging.TIME_AND_MATERIALS
    contingency = price.contingency if at_risk else Decimal(0)
    shared = exchange * item.unit_hours * (1 + contingency / 100)

    indexed = item.rate * shared * (1 + price.indexation / 100) ** item.rate_age
    unit_price = rounded(indexed * (1 - terms.discount / 100) / item.rate_hours, terms.currency)
    grown = item.quantity * shared * (1 + price.cost_growth / 100) ** item.cost_age
    return Working(
        **item._asdict(),
        package=package.id,
        year=year,
        exchange=exchange,
        contingency=contingency,
        unit_price=unit_price,
        amount=rounded(item.quantity * unit_price, terms.currency),
        cost=None if item.cost_rate is None else rounded(grown * item.cost_rate / item.rate_hours, terms.currency),
    )


def _exchange(terms: Terms, currency: str) -> Decimal:
    if currency == terms.currency:
        return Decimal(1)
    if stated := terms.exchange_for(currency):
        return stated.rate
    raise BadInput(
        f"A rate or a cost is in {currency}, and the bid is priced in {terms.currency}. "
        "Give an exchange rate with its source."
    )
