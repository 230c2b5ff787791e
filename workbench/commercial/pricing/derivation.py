"""Opening any number of a price, down to a rate, a task, a past deal or a row of the register."""

from collections.abc import Sequence
from decimal import Decimal

from workbench.commercial.estimating.methods import SubEstimate, spell, tenths
from workbench.commercial.estimating.reconciling import Estimate, Standing
from workbench.commercial.pricing.money import percent, sign, written
from workbench.commercial.pricing.price import Derivation, Price, PricedLine, Working, added
from workbench.errors import NotFound
from workbench.phrases import counted, some_of

_HOW = {
    Standing.AGREE: "The mean of two estimates that agree.",
    Standing.DISAGREE: "The higher of two estimates that disagree. It is not settled yet.",
    Standing.NEEDS_SECOND: "One estimate, which awaits a second.",
    Standing.NO_TASKS: "It has no tasks.",
}
_WITHHELD = Derivation(label="Rates and costs", how="Only a commercial reviewer, the bid lead or a manager sees these.")


def effort_derivation(estimate: Estimate) -> Derivation:
    package, settled, parts = estimate.package, estimate.settlement, []
    if estimate.bottom_up:
        tasks = [
            Derivation(
                label=task.name,
                value=_days(tenths(task.expected)),
                how=f"{task.role}: {spell(task.low)} low, {spell(task.likely)} likely, {spell(task.high)} high",
            )
            for task in package.tasks
        ]
        parts.append(_of_method(estimate.bottom_up, tasks))
    if check := estimate.check:
        deals = [Derivation(label="Past deal", value=_days(one.days), how=one.why) for one in check.analogues]
        parts.append(_of_method(check, deals))
    if package.rows:
        parts.append(Derivation(label="Requirements", how=some_of(package.rows)))
    how = f"Settled by {settled.person}: {settled.reason}" if settled else _HOW[estimate.standing]
    return Derivation(label="Effort", value=_days(estimate.days), how=how, parts=tuple(parts))


def price_derivation(price: Price, of: str = "total", *, restricted: bool) -> Derivation:
    """`of` is `total`, `tax`, `margin`, `year 2`, or a package's id or name. `restricted` shows rates and costs."""
    wanted, quote = " ".join(of.casefold().split()), price.quote
    currency, years = quote.currency, {f"year {year}": year for year in range(1, quote.years + 1)}
    if package := next((one for one in price.packages if wanted in (one.id.casefold(), one.name.casefold())), None):
        tree = _of_package(price, package.id)
    elif wanted in years:
        lines = [_of_line(price, line, workings) for line, workings in price.makeup if line.year == years[wanted]]
        tree = _sum(wanted.capitalize(), written(quote.total_of_year(years[wanted]), currency), lines)
    elif wanted == "total":
        tree = _of_total(price)
    elif wanted == "tax":
        how = f"{percent(quote.tax_rate)} of the total"
        tree = Derivation(label=quote.tax_name, value=written(quote.tax, currency), how=how, parts=(_of_total(price),))
    elif wanted == "margin":
        tree = _of_margin(price)
    else:
        raise NotFound(f"The price has no number '{of}'. Ask for total, tax, margin, a year, or a package such as WP1.")
    return tree if restricted else _open(tree)


def _open(tree: Derivation) -> Derivation:
    if tree.restricted:
        return _WITHHELD
    parts = [_open(part) for part in tree.parts if not part.restricted]
    withheld = [_WITHHELD] if len(parts) < len(tree.parts) else []
    return tree.model_copy(update={"parts": (*parts, *withheld)})


def _of_method(estimate: SubEstimate, parts: Sequence[Derivation]) -> Derivation:
    how = f"{estimate.person}: {estimate.how}" if estimate.person else estimate.how
    return Derivation(label=estimate.method.label.capitalize(), value=_days(estimate.days), how=how, parts=tuple(parts))


def _of_total(price: Price) -> Derivation:
    packages = [_of_package(price, package.id) for package in price.packages]
    return _sum("Total price", written(price.total, price.terms.currency), packages)


def _of_package(price: Price, key: str) -> Derivation:
    lines = [(line, workings) for line, workings in price.makeup if line.package == key]
    package = next(package for package in price.packages if package.id == key)
    return Derivation(
        label=f"{key} {package.name}",
        value=written(added(line.amount for line, _ in lines), price.terms.currency),
        how=package.charging.label,
        parts=(*(_of_line(price, line, workings) for line, workings in lines), price.efforts[key]),
    )


def _of_line(price: Price, line: PricedLine, workings: Sequence[Working]) -> Derivation:
    currency = price.terms.currency
    return Derivation(
        label=f"{line.role or line.description}, year {line.year}",
        value=written(line.amount, currency),
        how=_times(line.quantity, line.unit, line.unit_price, currency) if line.quantity != 1 else "",
        parts=tuple(_of_working(price, working) for working in workings),
    )


def _of_working(price: Price, working: Working) -> Derivation:
    terms = price.terms
    parts = [Derivation(label="Rate", value=f"{sign(working.currency)}{spell(working.rate)}", how=working.source)]
    if working.unit_hours != working.rate_hours:
        hours = f"× {spell(working.unit_hours)} ÷ {spell(working.rate_hours)}"
        parts.append(Derivation(label=f"By the {working.unit}", value=hours, how="The policy's working hours"))
    if stated := terms.exchange_for(working.currency):
        parts.append(Derivation(label=f"From {stated.currency}", value=f"× {spell(stated.rate)}", how=stated.source))
    if price.indexation and working.rate_age:
        how = f"Compounded over {counted(working.rate_age, 'year')}"
        parts.append(Derivation(label="Indexation", value=f"+ {percent(price.indexation)} a year", how=how))
    if working.contingency:
        how = "The policy's" if terms.contingency is None else "Set for this bid"
        parts.append(Derivation(label="Contingency", value=f"+ {percent(working.contingency)}", how=how))
    if terms.discount:
        parts.append(Derivation(label="Discount", value=f"− {percent(terms.discount)}", how="Set for this bid"))
    return Derivation(
        label=working.description,
        value=written(working.amount, terms.currency),
        how=_times(working.quantity, working.unit, working.unit_price, terms.currency),
        restricted=True,
        parts=tuple(parts),
    )


def _of_margin(price: Price) -> Derivation:
    currency = price.terms.currency
    costs = [
        Derivation(
            label=f"{working.package} {working.description}, year {working.year}",
            value="Not known" if working.cost is None else written(working.cost, currency),
            how=_cost_of(price, working),
        )
        for working in price.workings
    ]
    cost = _sum("Cost", "Not known" if price.cost is None else written(price.cost, currency), costs)
    value = "Not known" if price.margin is None else percent(price.margin)
    parts = (cost, _of_total(price))
    return Derivation(label="Margin", value=value, how="(price − cost) ÷ price", restricted=True, parts=parts)


def _cost_of(price: Price, working: Working) -> str:
    if working.cost_rate is None:
        return "The rate card gives no cost."
    steps = [f"{spell(working.quantity)} × {sign(working.currency)}{spell(working.cost_rate)}"]
    if working.unit_hours != working.rate_hours:
        steps.append(f"× {spell(working.unit_hours)} ÷ {spell(working.rate_hours)} hours")
    if working.exchange != 1:
        steps.append(f"exchanged at {spell(working.exchange)}")
    if working.contingency:
        steps.append(f"with {percent(working.contingency)} contingency spent")
    if price.cost_growth and working.cost_age:
        steps.append(f"rising {percent(price.cost_growth)} a year for {counted(working.cost_age, 'year')}")
    return ", ".join(steps)


def _sum(label: str, value: str, parts: Sequence[Derivation]) -> Derivation:
    return Derivation(label=label, value=value, how="The sum of these", parts=tuple(parts))


def _times(quantity: Decimal, unit: str, unit_price: Decimal, currency: str) -> str:
    each = unit if unit in ("each", "") else f"per {unit}"
    return f"{spell(quantity)} × {written(unit_price, currency)} {each}".strip()


def _days(days: Decimal) -> str:
    return f"{spell(days)} {'day' if days == 1 else 'days'}"
