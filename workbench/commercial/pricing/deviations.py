"""Where a price departs from the policy, and the commercial reviewer's signed approval of each departure."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum

from workbench.commercial.knowledge.rows import PastDeal, Policy
from workbench.commercial.knowledge.tables import past_deals, policy
from workbench.commercial.pricing.money import percent
from workbench.commercial.pricing.price import Price
from workbench.decisions.authority import Duty
from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_reason, require_short
from workbench.errors import NotFound
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

APPROVING = Duty(roles=(Role.COMMERCIAL,), doing="approve a departure from the pricing policy")
SUBJECT = "pricing policy"


class Departure(StrEnum):
    MARGIN = "margin"
    DISCOUNT = "discount"
    CONTINGENCY = "contingency"


class Approval(Frozen):
    person: str
    deal: str
    reason: str


class Deviation(Frozen):
    """Restricted."""

    kind: Departure
    version: str
    message: str
    precedents: tuple[PastDeal, ...] = ()  # the deals that went at least as far
    approval: Approval | None = None


def departures(price: Price, rules: Policy, deals: Sequence[PastDeal] = ()) -> Iterator[Deviation]:
    def deviation(kind: Departure, limit: Decimal, message: str, precedents: Sequence[PastDeal] = ()) -> Deviation:
        # The log is open, and so is the price's version. Without the salt, anyone could try limits until one fits.
        version = content_hash(price.version, price.salt, kind, limit.normalize())
        return Deviation(kind=kind, version=version, message=message, precedents=tuple(precedents))

    floor, most, margin, discount = rules.floor_margin, rules.most_discount, price.margin, price.terms.discount
    if floor is not None and margin is None:
        yield deviation(Departure.MARGIN, floor, "No margin can be worked out, so it may be below the floor.")
    elif floor is not None and margin is not None and margin < 100 * floor:
        # As it is shown elsewhere, unless that would round it up to the floor.
        shown = percent(min(margin, 100 * floor - Decimal("0.01")))
        lower = [deal for deal in deals if deal.margin is not None and 100 * deal.margin <= margin]
        yield deviation(
            Departure.MARGIN, floor, f"The margin is {shown}, and the floor is {percent(100 * floor)}.", lower
        )
    if most is not None and discount > 100 * most:
        deeper = [deal for deal in deals if deal.discount is not None and 100 * deal.discount >= discount]
        message = f"The discount is {percent(discount)}, and the policy allows {percent(100 * most)}."
        yield deviation(Departure.DISCOUNT, most, message, deeper)
    if price.contingency < 100 * rules.contingency:
        message = (
            f"Contingency is {percent(price.contingency)}, and the policy asks {percent(100 * rules.contingency)}."
        )
        yield deviation(Departure.CONTINGENCY, rules.contingency, message)


def deviations(db: Database, bid: str, price: Price, deals: Sequence[PastDeal] = ()) -> list[Deviation]:
    """An approval lapses when any figure of the price, or the policy's limit, changes."""
    found = list(departures(price, policy(db), deals))
    if not found:
        return []
    signed = {
        row["version"]: row for row in db.select("decided", bid=bid, action=Action.APPROVE_DEVIATION, order="seq")
    }
    for at, deviation in enumerate(found):
        if row := signed.get(deviation.version):
            digest = json.loads(row["detail"])["reason"]
            why = db.first("deviation_reasons", hash=digest)
            if why and digest == content_hash(price.salt, why["deal"], why["reason"]):
                approval = Approval(person=row["person"], deal=why["deal"], reason=why["reason"])
                found[at] = deviation.model_copy(update={"approval": approval})
    return found


def approve_deviation(db: Database, pen: Pen, bid: str, price: Price, kind: Departure, deal: str, note: str) -> Entry:
    capacity = pen.capacity(APPROVING)
    deviation = next((one for one in departures(price, policy(db)) if one.kind is kind), None)
    if deviation is None:
        raise NotFound(f"The price's {kind} keeps to the policy, so there is nothing to approve.")
    require_reason(note, "depart from the pricing policy")
    require_short(note)
    cited, note = _deal_named(past_deals(db), deal), note.strip()
    digest = content_hash(price.salt, cited.id, note)
    db.insert("deviation_reasons", [{"hash": digest, "deal": cited.id, "reason": note}])
    item = Item.about(SUBJECT, deviation.version, reason=digest)
    return pen.sign(Action.APPROVE_DEVIATION, [item], capacity=capacity, bid=bid)


def _deal_named(deals: Sequence[PastDeal], name: str) -> PastDeal:
    wanted = name.strip().casefold()
    found = [deal for deal in deals if wanted in (deal.id, deal.title.casefold(), deal.client.casefold())]
    if len(found) != 1:
        known = ", ".join(deal.id for deal in (found or deals)[:8]) or "none yet, so import the firm's past deals"
        raise NotFound(
            f"A departure from the policy must cite one past deal, and '{name}' does not. There are: {known}."
        )
    return found[0]
