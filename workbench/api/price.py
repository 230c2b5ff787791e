"""`bid.price`: the quote, which is open, and for those with the right the terms, rates and margin behind it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from workbench.agents.pricer import price_and_narrate
from workbench.api.bid_desk import BidDesk
from workbench.api.given import Number, member, number, valid
from workbench.checks.pricing import over_ceiling
from workbench.commercial.knowledge.numbers import typed_amount
from workbench.commercial.knowledge.rows import Policy
from workbench.commercial.knowledge.tables import past_deals, policy, rates
from workbench.commercial.packages import find_package, work_packages
from workbench.commercial.prices import (
    PriceStatus,
    costing,
    keep_price_rules,
    known_price,
    price_rules,
    rules_inputs,
    stored_price,
)
from workbench.commercial.pricing.derivation import price_derivation
from workbench.commercial.pricing.deviations import Departure, Deviation, approve_deviation, deviations
from workbench.commercial.pricing.price import Derivation, PricedLine, Quote, Working
from workbench.commercial.pricing.rules import Formula, PriceRules, Scoring
from workbench.commercial.pricing.terms import OtherCost, Terms
from workbench.commercial.pricing.what_if import WhatIf, what_if
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer, require_as_seen
from workbench.decisions.rights import Restriction
from workbench.errors import BadInput
from workbench.library.firm import firm_name
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.values import Frozen


class Margin(Frozen):
    """Restricted. Percentages are of the price."""

    cost: Decimal | None
    margin: Decimal | None
    policy: Policy
    deviations: tuple[Deviation, ...]
    workings: tuple[Working, ...]


class Pricing:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def status(self) -> PriceStatus | None:
        """None until the bid is priced."""
        return self._desk.stored(costing).status

    def quote(self) -> Quote:
        return self._desk.stored(known_price).quote

    def lines(self) -> Sequence[PricedLine]:
        """What the buyer is quoted, as plain values. Empty until the bid is priced."""
        price = self._desk.stored(stored_price)
        return price.quote.lines if price else ()

    def rules(self) -> PriceRules:
        """The ceiling, the scoring formula and the pricing lines that the pack gives."""
        return self._desk.stored(price_rules)

    def over_ceiling(self) -> str | None:
        held = self._desk.stored(costing)
        ceiling = held.rules.ceiling if held.rules else None
        return over_ceiling(held.price, ceiling) if held.price and ceiling else None

    def why(self, of: str = "total", *, by: Signer | None = None) -> Derivation:
        """`of` is total, tax, margin, a year ("year 2") or a package. Rates and costs show only with the right."""
        allowed = Restriction.PRICING in self._desk.desk.rights(by)
        return price_derivation(self._desk.stored(known_price), of, restricted=allowed)

    def terms(self, *, by: Signer | None = None) -> Terms | None:
        """As last given. Before that, the rate card's currency if it has just one."""
        self._require(by)
        if price := self._desk.stored(stored_price):
            return price.terms
        currencies = {rate.currency for rate in self._desk.desk.read(rates)}
        return Terms(currency=currencies.pop()) if len(currencies) == 1 else None

    def set(self, *, by: Signer, seen: str | None = None, **changes: Any) -> Quote:
        """Price the bid from today's estimate and rate card, with these changes to its `Terms`.

        `seen` is the version of the quote that the person started from; "" if there was none.
        """
        before, bid = self.terms(by=by), self._desk.bid
        if before is None and "currency" not in changes:
            if not self._desk.desk.read(rates):
                raise BadInput(
                    "The firm has no rate card yet. Import one on the Firm's knowledge page, and price again."
                )
            raise BadInput("The rate card has several currencies. Say which the bid is priced in.")
        given = {**(before.model_dump() if before else {}), **changes}
        given["costs"] = [_as_typed(cost, str(given["currency"]).upper()) for cost in given.get("costs", ())]
        terms = valid(Terms, given, "The terms of the price")
        inputs, rules = self._desk.stored(_rules_as_read)
        with self._desk.signing(by) as (db, pen):
            keep_price_rules(db, bid, rules, inputs)
            return price_and_narrate(db, bid, terms, pen.person.name, seen)

    def set_cost(self, name: str, *, by: Signer, **fields: Any) -> Quote:
        """Add or replace an expense or a third-party cost, with the fields of `OtherCost`, and price the bid again."""
        kept = [cost for cost in self._costs(by) if not self._is_named(cost, name, fields.get("package"))]
        given = {field: value for field, value in fields.items() if value is not None}
        return self.set(by=by, costs=[*kept, {"name": name} | given])

    def remove_cost(self, name: str, *, package: str | None = None, by: Signer) -> Quote:
        """From one package or from all, and price the bid again."""
        costs = self._costs(by)
        kept = [cost for cost in costs if not self._is_named(cost, name, package)]
        if len(kept) == len(costs):
            raise BadInput(f"The price has no cost named '{name}'.")
        return self.set(by=by, costs=kept)

    def margin(self, *, by: Signer | None = None) -> Margin:
        self._require(by)
        return self._desk.stored(_margin)

    def approve(self, kind: str, *, deal: str, by: Signer, note: str, seen: str | None = None) -> Entry:
        """A commercial reviewer approves a departure in margin, discount or contingency, citing a past deal."""
        self._require(by)
        with self._desk.signing(by) as (db, pen):
            price = known_price(db, self._desk.bid)
            shown = None if seen is None else {"The price": seen}
            require_as_seen(shown, "The price", price.version, "look at its figures again.")
            return approve_deviation(db, pen, self._desk.bid, price, member(Departure, kind), deal, note)

    def what_if(
        self,
        *,
        by: Signer | None = None,
        rival: Number | None = None,
        totals: Sequence[Number] = (),
        scoring: str | None = None,
        points: Number | None = None,
    ) -> WhatIf:
        """Margin at other totals and, given the lowest rival's price, the score. `scoring` overrides the pack's."""
        limits, formula = self.margin(by=by).policy, self.rules().formula
        if scoring:
            formula = Formula(scoring=member(Scoring, scoring), points=formula.points if formula else None)
        if formula and points is not None:
            formula = valid(Formula, {"scoring": formula.scoring, "points": points}, "The formula")
        if rival is not None and formula is None:
            raise BadInput("The pack gives no formula for the price score. Choose one (in a command, use --scoring).")
        return what_if(
            self._desk.stored(known_price),
            (limits.floor_margin, limits.target_margin),
            formula,
            None if rival is None else self._amount(rival),
            [self._amount(total) for total in totals],
        )

    def buyers_sheet(self, *, draft: bool = True) -> bytes:
        """Quoted prices only."""
        from workbench.exports.pricing_sheet import buyers_sheet

        return buyers_sheet(self.quote(), *self._desk.stored(_heading), "DRAFT: not signed off" if draft else "")

    def internal_sheet(self, *, by: Signer | None = None) -> bytes:
        """With the workings, cost and margin."""
        from workbench.exports.pricing_sheet_internal import internal_sheet

        self._require(by)
        return internal_sheet(self._desk.stored(known_price), *self._desk.stored(_heading))

    def _costs(self, by: Signer) -> Sequence[OtherCost]:
        terms = self.terms(by=by)
        return terms.costs if terms else ()

    def _is_named(self, cost: OtherCost, name: str, package: str | None) -> bool:
        """A cost whose package has been removed can still be named by that package's id."""
        known = find_package(self._desk.stored(work_packages), package) if package else None
        key = known.id if known else package or cost.package
        return cost.name.casefold() == name.strip().casefold() and cost.package.casefold() == key.casefold()

    def _amount(self, given: Number) -> Decimal:
        return typed_amount(given, self.quote().currency)[0] if isinstance(given, str) else number(given, "A price")

    def _require(self, by: Signer | None) -> None:
        self._desk.desk.require(by, Restriction.PRICING)


def _as_typed(cost: Any, currency: str) -> Any:
    """A unit cost may be written as "€1,200" or "5k"."""
    if not (isinstance(cost, Mapping) and isinstance(cost.get("unit_cost"), str)):
        return cost
    amount, named = typed_amount(cost["unit_cost"], cost.get("currency") or "", usual=currency)
    return {**cost, "unit_cost": amount} | ({} if named == currency else {"currency": named})


def _rules_as_read(db: Database, bid: str) -> tuple[str, PriceRules]:
    return rules_inputs(db, bid), price_rules(db, bid)


def _margin(db: Database, bid: str) -> Margin:
    price = known_price(db, bid)
    found = deviations(db, bid, price, past_deals(db))
    return Margin(
        cost=price.cost, margin=price.margin, policy=policy(db), deviations=tuple(found), workings=price.workings
    )


def _heading(db: Database, bid: str) -> tuple[str, str]:
    return timetable(db, bid).title or bid, firm_name(db)
