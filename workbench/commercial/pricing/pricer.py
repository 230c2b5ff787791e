"""The pricer's contract: effort, the rate card and the terms in, and an exact price out."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal, localcontext
from typing import NamedTuple

from workbench.commercial.estimating.reconciling import Estimate, RoleEffort
from workbench.commercial.knowledge.rows import Policy, Rate, Unit
from workbench.commercial.packages import Charging, WorkPackage
from workbench.commercial.pricing.derivation import effort_derivation
from workbench.commercial.pricing.money import percent, rounded, written
from workbench.commercial.pricing.price import Basis, Price, Working
from workbench.commercial.pricing.terms import OtherCost, Terms, TimeUnit
from workbench.errors import BadInput
from workbench.phrases import counted
from workbench.values import Frozen

DIGITS = 120  # enough that nothing is rounded before the minor unit
MOST_TOTAL = 10**12  # beyond it a spreadsheet loses the minor unit
_TIME = (Unit.DAY, Unit.HOUR, Unit.MONTH, Unit.YEAR)  # in the order that they are preferred


class PricerContext(Frozen):
    """All that the pricer is given."""

    estimates: tuple[Estimate, ...]
    rates: tuple[Rate, ...]
    policy: Policy
    terms: Terms
    day: date  # on which the rates must be valid


class _Item(NamedTuple):
    """What is priced, before any year's indexation."""

    description: str
    role: str
    quantity: Decimal
    unit: str
    rate: Decimal
    cost_rate: Decimal | None
    currency: str
    source: str
    unit_hours: Decimal = Decimal(1)
    rate_hours: Decimal = Decimal(1)


def price_bid(context: PricerContext, salt: str = "") -> Price:
    """A unit price is rounded once, and then its amount. Every total is a sum of rounded amounts."""
    if not context.estimates:
        raise BadInput("There is nothing to price yet. Add work packages to the estimate first.")
    terms, policy = _with_package_ids(context), context.policy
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
            for items in [list(_items(context, terms, estimate))]
            for year in package.years
            for item in items
        ]
    if sum(max(working.amount, working.cost or 0, working.unit_price) for working in workings) >= MOST_TOTAL:
        raise BadInput(
            f"The price would reach {MOST_TOTAL:,} {terms.currency}. Check the days, costs and exchange rates."
        )
    return price.model_copy(update={"workings": tuple(workings)})


def _rate_for(context: PricerContext, role: str, grade: str, units: Sequence[Unit]) -> Rate:
    """Its refusals name no figure, since the gate repeats them to everyone."""
    name, currency, day = f"{role} ({grade})" if grade else role, context.terms.currency, context.day
    of_role = [rate for rate in context.rates if rate.role.casefold() == role.casefold() and rate.unit in units]
    graded = [rate for rate in of_role if rate.grade.casefold() == grade.casefold()]
    if not graded and not grade:
        if len({rate.grade.casefold() for rate in of_role}) > 1:
            raise BadInput(f"The rate card has several grades of {name}. Give its tasks a grade.")
        graded = of_role
    if not graded:
        raise BadInput(f"The rate card has no rate for {name}. Add one, or correct the name.")
    valid = [rate for rate in graded if rate.valid_on(day)]
    if not valid:
        raise BadInput(f"The rate card has no rate for {name} that is valid on {day.day} {day:%b %Y}. Renew it.")
    valid = [rate for rate in valid if rate.currency == currency] or valid
    unit = min((rate.unit for rate in valid), key=units.index)
    chosen, *others = (rate for rate in valid if rate.unit is unit)
    if any((other.currency, other.rate, other.cost) != (chosen.currency, chosen.rate, chosen.cost) for other in others):
        raise BadInput(f"The rate card has more than one rate for {name} on {day.day} {day:%b %Y}. Leave it one.")
    return chosen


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
    return Decimal(f"{(100 * share).normalize():f}") if given is None else given


def _basis(package: WorkPackage, terms: Terms) -> Basis:
    if package.year > terms.years:
        term = counted(terms.years, "year")
        raise BadInput(f"{package.title} falls in year {package.year}, but the price is for {term}. Change one.")
    last = terms.years if package.charging is Charging.RECURRING else package.year
    years = tuple(range(package.year, last + 1))
    return Basis(id=package.id, name=package.name, line=package.line, charging=package.charging, years=years)


def _items(context: PricerContext, terms: Terms, estimate: Estimate) -> Iterator[_Item]:
    for effort in estimate.by_role:
        yield _time(_rate_for(context, effort.role, effort.grade, _TIME), effort, context)
    for cost in terms.costs:
        if cost.package == estimate.package.id:
            yield _bought(cost, context)


def _time(rate: Rate, effort: RoleEffort, context: PricerContext) -> _Item:
    day = context.policy.hours_a_day
    month = day * context.policy.days_a_month
    hours = {Unit.HOUR: Decimal(1), Unit.DAY: day, Unit.MONTH: month, Unit.YEAR: 12 * month}
    hourly = context.terms.time_unit is TimeUnit.HOUR
    return _Item(
        description=rate.name,
        role=rate.name,
        quantity=effort.days * day if hourly else effort.days,
        unit=context.terms.time_unit.value,
        rate=rate.rate,
        cost_rate=rate.cost,
        currency=rate.currency,
        source=_on_the_card(rate),
        unit_hours=Decimal(1) if hourly else day,
        rate_hours=hours[rate.unit],
    )


def _on_the_card(rate: Rate) -> str:
    until = f", valid to {rate.valid_to.day} {rate.valid_to:%b %Y}" if rate.valid_to else ""
    return f"Rate card: {rate.name}, {'each' if rate.unit is Unit.EACH else f'by the {rate.unit}'}{until}"


def _bought(cost: OtherCost, context: PricerContext) -> _Item:
    if cost.unit_cost is None:
        rate = _rate_for(context, cost.name, "", (Unit.EACH, *_TIME))
        if cost.markup or cost.unit.casefold().removesuffix("s") not in ("", "each", rate.unit):
            raise BadInput(f"{rate.name} is priced from the rate card, so leave its unit and markup empty.")
        return _Item(rate.name, "", cost.quantity, rate.unit, rate.rate, rate.cost, rate.currency, _on_the_card(rate))
    currency = cost.currency or context.terms.currency
    return _Item(
        description=cost.name,
        role="",
        quantity=cost.quantity,
        unit=cost.unit,
        rate=cost.unit_cost * (1 + cost.markup / 100),
        cost_rate=cost.unit_cost,
        currency=currency,
        source=f"Bought at {written(cost.unit_cost, currency)}, marked up by {percent(cost.markup)}",
    )


def _working(price: Price, package: Basis, item: _Item, year: int) -> Working:
    terms, exchange = price.terms, _exchange(price.terms, item.currency)
    # Under time and materials the buyer carries the risk of an overrun. Elsewhere contingency counts as spent.
    at_risk = bool(item.role) and package.charging is not Charging.TIME_AND_MATERIALS
    contingency = price.contingency if at_risk else Decimal(0)
    shared = exchange * item.unit_hours * (1 + contingency / 100)

    indexed = item.rate * shared * (1 + price.indexation / 100) ** (year - 1)
    unit_price = rounded(indexed * (1 - terms.discount / 100) / item.rate_hours, terms.currency)
    grown = item.quantity * shared * (1 + price.cost_growth / 100) ** (year - 1)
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
