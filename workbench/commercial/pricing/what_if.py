"""Margin and price score at other prices. Nothing is saved."""

from collections.abc import Sequence
from decimal import Decimal

from workbench.commercial.pricing.money import rounded
from workbench.commercial.pricing.price import Price, margin_of
from workbench.commercial.pricing.rules import Formula, Scoring
from workbench.errors import BadInput
from workbench.values import Frozen

STEPS = range(-20, 21, 5)  # percent either side of the price
CENTS = Decimal("0.01")


class Scenario(Frozen):
    total: Decimal
    discount: Decimal  # that would reach it; below zero, rates would have to rise
    margin: Decimal | None
    score: Decimal | None
    rival_score: Decimal | None


class WhatIf(Frozen):
    """Restricted."""

    currency: str
    total: Decimal
    floor: Decimal | None
    target: Decimal | None
    price_at_floor: Decimal | None
    price_at_target: Decimal | None
    formula: Formula | None
    scenarios: tuple[Scenario, ...]


def price_score(formula: Formula, ours: Decimal, rival: Decimal) -> Decimal:
    """Out of 100 where the points are not known."""
    lowest = min(ours, rival)
    share = lowest / ours if formula.scoring is Scoring.RATIO else max(Decimal(0), 1 - (ours - lowest) / lowest)
    return (share * (formula.points or 100)).quantize(CENTS)


def what_if(
    price: Price,
    limits: tuple[Decimal | None, Decimal | None],
    formula: Formula | None,
    rival: Decimal | None = None,
    totals: Sequence[Decimal] = (),
) -> WhatIf:
    """`limits` are the floor and the target margin, as shares. `rival` is the lowest price of anyone else."""
    currency, cost = price.terms.currency, price.cost
    if not price.total:
        raise BadInput("The price is zero, so there is nothing to vary. Give the packages tasks or costs.")
    if not all(one.is_finite() and 1 <= one < 10**15 for one in (*totals, *([] if rival is None else [rival]))):
        raise BadInput("A price to try, or a rival's, must be at least 1.")
    undiscounted = price.total / (1 - price.terms.discount / 100)

    def scenario(total: Decimal) -> Scenario:
        margin = margin_of(total, cost)
        return Scenario(
            total=total,
            discount=(100 * (1 - total / undiscounted)).quantize(CENTS),
            margin=None if margin is None else margin.quantize(CENTS),
            score=price_score(formula, total, rival) if formula and rival else None,
            rival_score=price_score(formula, rival, total) if formula and rival else None,
        )

    floor, target = (None if share is None else 100 * share for share in limits)
    at_floor, at_target = (
        None if share is None or cost is None else rounded(cost / (1 - share), currency) for share in limits
    )
    tried = totals or [rounded(price.total * (100 + step) / 100, currency) for step in STEPS]
    return WhatIf(
        currency=currency,
        total=price.total,
        floor=floor,
        target=target,
        price_at_floor=at_floor,
        price_at_target=at_target,
        formula=formula,
        scenarios=tuple(map(scenario, sorted(set(tried)))),
    )
