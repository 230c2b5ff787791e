"""Checks on the estimate and the price. No finding names a rate, a cost, a margin or a discount."""

from collections.abc import Iterator
from decimal import Decimal

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Side
from workbench.commercial.estimating.methods import spell
from workbench.commercial.estimating.reconciling import Standing
from workbench.commercial.pricing.money import rounded, written
from workbench.commercial.pricing.price import Price
from workbench.commercial.pricing.rules import Ceiling
from workbench.decisions.entries import Role
from workbench.values import content_hash

_PRICE = "price"


def estimates_settled(dossier: Dossier) -> Iterator[Finding]:
    for estimate in dossier.costing.estimates:
        package, disagree = estimate.package, estimate.standing is Standing.DISAGREE
        if not estimate.standing.is_open:
            continue
        check = "estimates_disagree" if disagree else "second_estimate"
        opening = f"The estimates of {package.title} disagree." if disagree else f"{package.title} has one estimate."
        methods = (estimate.bottom_up, estimate.check) if disagree else ()
        yield Finding(
            check=check,
            version=content_hash(check, estimate.version),
            subject=package.id,
            message=f"{opening} {estimate.explanation[0]}",
            owner=Role.DELIVERY.label,
            next_action=(
                "Correct its tasks, or settle it with a reason on the Estimate page."
                if disagree
                else "Have someone who did not write its tasks give a second estimate on the Estimate page."
            ),
            sides=tuple(
                Side(label=one.method.label.capitalize(), text=f"{spell(one.days)} days. {one.how}")
                for one in methods
                if one
            ),
        )


def price_stands(dossier: Dossier) -> Iterator[Finding]:
    status = dossier.costing.status
    if status is None:
        if dossier.costing.estimates:
            message = "The bid has work packages but no price."
            yield _finding("not_priced", "", message, "Price it on the Price page.", Remedy.ACCEPT_RISK)
        return
    version = status.quote.version
    if status.out_of_date:
        message = f"The price is out of date. {status.out_of_date}"
        yield _finding("price_out_of_date", version, message, "Price the bid again on the Price page.")
    if status.unapproved:
        message = "The price departs from the pricing policy without approval."
        action = "Change the price, or have a commercial reviewer approve it against a past deal on the Price page."
        yield _finding("price_deviation", version, message, action)


def within_ceiling(dossier: Dossier) -> Iterator[Finding]:
    price, rules = dossier.costing.price, dossier.costing.rules
    if not (price and rules and (ceiling := rules.ceiling) and (message := over_ceiling(price, ceiling))):
        return
    source = ceiling.source
    finding = _finding(
        "over_ceiling",
        content_hash(price.version, ceiling.amount, ceiling.binding),
        message,
        "Lower the price or cut the scope." if ceiling.binding else "Check that the buyer can afford it.",
        Remedy.ACCEPT_RISK,
    )
    sides = (Side(label=source.where, text=source.quote),)
    yield finding.model_copy(update={"sides": sides}).blocking_if(ceiling.binding)


def against_ceiling(price: Price, ceiling: Ceiling) -> tuple[Decimal, Decimal | None]:
    """Our figure and the tender's, like for like and in our currency. None where there is no exchange rate."""
    quote = price.quote
    ours = max(map(quote.total_of_year, range(1, quote.years + 1))) if ceiling.yearly else quote.total
    ours += rounded(ours * quote.tax_rate / 100, quote.currency) if ceiling.with_tax else 0
    rate: Decimal | None = Decimal(1)
    if not ceiling.is_in(quote.currency):
        rate = next((one.rate for one in price.terms.exchange if ceiling.is_in(one.currency)), None)
    return ours, None if rate is None else ceiling.amount * rate


def over_ceiling(price: Price, ceiling: Ceiling) -> str | None:
    quote, what = price.quote, "ceiling" if ceiling.binding else "estimate"
    ours, theirs = against_ceiling(price, ceiling)
    if theirs is None:
        return (
            f"The tender's {what} is in {ceiling.currency} and the price is in {quote.currency}, with no exchange rate."
        )
    if ours <= theirs:
        return None
    which = ("The dearest year" if ceiling.yearly else "The total") + (" with tax" if ceiling.with_tax else "")
    stated = ceiling.stated(quote.currency)
    return f"{which}, {written(ours, quote.currency)}, is above the tender's {what} of {stated}."


def _finding(check: str, version: str, message: str, action: str, remedy: Remedy = Remedy.FIX) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, version),
        subject=_PRICE,
        message=message,
        owner=Role.COMMERCIAL.label,
        next_action=action,
        remedy=remedy,
    )
