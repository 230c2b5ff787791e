"""Estimates and prices made from plain values, and at random from a seed."""

import random
from datetime import date
from decimal import Decimal

from workbench.commercial.estimating.methods import PastWork, estimate_package, estimator_context
from workbench.commercial.estimating.reconciling import reconcile
from workbench.commercial.knowledge.rows import Policy, Rate
from workbench.commercial.packages import Charging, WorkPackage
from workbench.commercial.pricing.pricer import PricerContext, price_bid
from workbench.commercial.pricing.terms import Terms

DAY = date(2031, 3, 1)


def task(low, likely=None, high=None, role="Developer", **fields):
    return {"name": "Build", "role": role, "low": low, "likely": likely or low, "high": high or low} | fields


def package(*tasks, **fields):
    return WorkPackage(**{"id": "WP1", "name": "Permits", "tasks": tasks} | fields)


def past(days, size=10, **fields):
    usual = {"deal": f"deal-{days}", "title": f"Deal {days}", "kind": "data migration", "unit": "tables"}
    return PastWork(**usual | fields, days=days, size=size)


def estimated(one, history=(), **signed):
    return reconcile(one, estimate_package(estimator_context(one, history)), Decimal(25), **signed)


def rate(sell, cost=None, **fields):
    return Rate(**{"role": "Developer", "unit": "day", "currency": "GBP"} | fields, rate=sell, cost=cost)


def priced(packages, rates, policy=None, start=None, spans=(), **terms):
    estimates = tuple(map(estimated, packages))
    terms = Terms(**{"currency": "GBP"} | terms)
    given = {"estimates": estimates, "rates": rates, "policy": policy or Policy(), "terms": terms}
    return price_bid(PricerContext(**given, day=DAY, start=start, spans=spans))


def random_price(seed):
    """Figures with few digits are common, since it is they that land on half a minor unit."""
    dice = random.Random(seed)

    def figure(most, digits=2):
        digits = dice.randint(0, digits)
        return Decimal(dice.randint(1, most * 10**digits)).scaleb(-digits)

    def share(most):
        return dice.choice([0, 5, 10, Decimal("2.5"), figure(most)])

    currency, years, roles = dice.choice(["GBP", "USD", "JPY", "KWD"]), dice.randint(1, 4), ["Developer", "Tester"]
    rates = [
        rate(
            figure(2000),
            None if dice.random() < 0.1 else figure(900),
            role=role,
            unit=dice.choice(["day", "day", "hour", "month"]),
            currency=dice.choice([currency, currency, "EUR"]),
        )
        for role in roles
    ]
    rates.append(rates[0].model_copy(update={"valid_from": date(2032, 1, 1), "rate": figure(2000)}))
    packages = [
        package(
            *(task(figure(300, 1), role=role) for role in dice.sample(roles, dice.randint(0, 2))),
            id=f"WP{number}",
            name=f"Package {number}",
            charging=dice.choice(list(Charging)),
            year=dice.randint(1, years),
        )
        for number in range(1, dice.randint(2, 4))
    ]
    cost = {"name": "Licence", "package": "WP1", "quantity": figure(40), "unit_cost": figure(900), "markup": share(30)}
    return priced(
        packages,
        rates,
        Policy(hours_a_day=dice.choice([8, Decimal("7.5")]), indexation=Decimal(share(6)) / 100),
        currency=currency,
        years=years,
        time_unit=dice.choice(["day", "hour"]),
        costs=[cost] * dice.randint(0, 1),
        exchange=[{"currency": "EUR", "rate": figure(3, 4), "source": "The bank"}],
        **{name: share(25) for name in ("contingency", "discount", "tax")},
        indexation=dice.choice([None, share(25)]),
    )
