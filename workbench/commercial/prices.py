"""A bid's stored price, whether it still follows from its inputs, and the pack's rules that it is held to."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from workbench import clock
from workbench.commercial.efforts import estimates
from workbench.commercial.estimating.reconciling import Estimate
from workbench.commercial.knowledge.tables import policy, rates
from workbench.commercial.planning.plans import bid_plan
from workbench.commercial.pricing.deviations import deviations
from workbench.commercial.pricing.price import Price, Quote
from workbench.commercial.pricing.pricer import PricerContext, price_bid
from workbench.commercial.pricing.rules import PriceRules, read_price_rules
from workbench.commercial.pricing.terms import Terms
from workbench.errors import BadInput, ChangedMeanwhile, NotFound, WorkspaceUnusable
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.tender.brief.items import Topic
from workbench.tender.listing import ListedFile, document_of, latest_issues, listed_files
from workbench.values import Frozen, content_hash


class PriceStatus(Frozen):
    """Open to everyone."""

    quote: Quote
    priced_by: str
    priced_at: datetime
    out_of_date: str  # why, if it is
    unapproved: int  # departures from the policy


@dataclass(frozen=True)
class Costing:
    """What the gate reads of a bid's estimate and price."""

    estimates: tuple[Estimate, ...] = ()
    price: Price | None = None
    status: PriceStatus | None = None
    rules: PriceRules | None = None


def stored_price(db: Database, bid: str) -> Price | None:
    row = db.first("prices", bid=bid, order="revision DESC")
    return _parsed(row["price"]) if row else None


# The gate reads the price and works it out again after every write, and few writes change either.
_parsed = lru_cache(maxsize=8)(Price.model_validate_json)
_priced = lru_cache(maxsize=8)(price_bid)


def known_price(db: Database, bid: str) -> Price:
    if price := stored_price(db, bid):
        return price
    raise NotFound(f"The bid '{bid}' has no price yet. Price it on the Price page, or with `workbench price set`.")


def price_version(db: Database, bid: str) -> str | None:
    price = stored_price(db, bid)
    return price.version if price else None


def pricer_context(db: Database, bid: str, terms: Terms, known: tuple[Estimate, ...] | None = None) -> PricerContext:
    """Rates must hold on the later of today and the closing date, as evidence must."""
    known = tuple(estimates(db, bid)) if known is None else known
    card, day = rates(db), timetable(db, bid).horizon
    changes = any(rate.valid_from and rate.valid_from > day for rate in card)
    plan = bid_plan(db, bid, known) if changes else None
    context = PricerContext(estimates=known, rates=card, policy=policy(db), terms=terms, day=day)
    if plan is None:
        return context
    spans = tuple((slot.id, slot.start, slot.end) for slot in plan.slots if not slot.recurring)
    return context.model_copy(update={"start": plan.start, "spans": spans})


def work_out_price(db: Database, bid: str, terms: Terms, seen: str | None) -> Price:
    before = stored_price(db, bid)
    if seen is not None and seen != (before.version if before else ""):
        raise ChangedMeanwhile("Someone priced the bid while you were editing its terms. Nothing was saved.")
    return price_bid(pricer_context(db, bid, terms), before.salt if before else secrets.token_hex(16))


def keep_price(db: Database, bid: str, price: Price, author: str) -> bool:
    """False if it is the price already."""
    if (before := stored_price(db, bid)) and before.model_dump() == price.model_dump():
        return False
    row = {
        "bid": bid,
        "revision": db.next_number("prices", "revision", bid=bid),
        "price": price.model_dump(mode="json"),
    }
    db.insert("prices", [row | {"author": author, "priced_at": clock.now()}])
    return True


def costing(db: Database, bid: str) -> Costing:
    known = tuple(estimates(db, bid))
    row = db.first("prices", bid=bid, order="revision DESC")
    if row is None:
        return Costing(estimates=known)
    price, frozen = _parsed(row["price"]), timetable(db, bid).submitted_at
    status = PriceStatus(
        quote=price.quote,
        priced_by=row["author"],
        priced_at=row["priced_at"],
        out_of_date="" if frozen else _out_of_date(db, bid, price, known),
        unapproved=0 if frozen else sum(deviation.approval is None for deviation in deviations(db, bid, price)),
    )
    return Costing(estimates=known, price=price, status=status, rules=price_rules(db, bid))


def price_rules(db: Database, bid: str) -> PriceRules:
    files = latest_issues(listed_files(db, bid))
    if stored := db.first("price_rules", bid=bid, inputs=_inputs(files)):
        return PriceRules.model_validate_json(stored["rules"])
    addenda = sorted((file for file in files if file.is_addendum), key=lambda file: file.addendum_number or 0)
    return read_price_rules(
        [document_of(db, file) for file in files if not file.is_addendum],
        [document_of(db, file) for file in addenda],
        tender_brief(db, bid).about(Topic.CRITERION),
    )


def keep_price_rules(db: Database, bid: str, rules: PriceRules, inputs: str) -> None:
    """So that the gate does not read the whole pack at every check."""
    db.delete("price_rules", bid=bid)
    db.insert("price_rules", [{"bid": bid, "inputs": inputs, "rules": rules.model_dump(mode="json")}])


def rules_inputs(db: Database, bid: str) -> str:
    return _inputs(latest_issues(listed_files(db, bid)))


def _inputs(files: list[ListedFile]) -> str:
    return content_hash([(file.name, file.file_hash, file.role, file.addendum_number) for file in files])


def _out_of_date(db: Database, bid: str, price: Price, known: tuple[Estimate, ...]) -> str:
    try:
        now = _priced(pricer_context(db, bid, price.terms, known), price.salt)
    except (BadInput, WorkspaceUnusable) as refusal:
        return str(refusal)
    if now.version == price.version:
        return ""
    if now.packages != price.packages or any(now.efforts[key].value != one.value for key, one in price.efforts.items()):
        return "The estimate has changed since the bid was priced."
    return "A task's role, the rate card, the plan's dates or the pricing policy has changed since the bid was priced."
