"""How a bid ended. Recording it makes the bid a past deal, with its packages' effort and its price."""

from datetime import date
from decimal import Decimal

from pydantic import Field

from workbench import clock
from workbench.commercial.efforts import estimates
from workbench.commercial.knowledge.deals import deal_id
from workbench.commercial.knowledge.rows import DealOutcome, PastDeal, PastPackage
from workbench.commercial.knowledge.tables import past_deals
from workbench.commercial.prices import stored_price
from workbench.commercial.pricing.terms import Currency
from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Item, Role
from workbench.decisions.log import LONGEST_NOTE, Pen
from workbench.errors import BadInput
from workbench.store.database import Database
from workbench.tender.current_brief import current_brief
from workbench.values import Frozen

RECORDING = Duty(roles=(*LEADERS, Role.COMMERCIAL), doing="record a bid's outcome")


class Ending(Frozen):
    """What a person says of how a bid ended. What they leave empty comes from the bid."""

    outcome: DealOutcome
    reason: str = Field(max_length=LONGEST_NOTE)
    day: date | None = None
    client: str = Field("", max_length=200)
    sector: str = Field("", max_length=200)
    winning_price: Decimal | None = Field(None, ge=0, lt=10**13)
    currency: Currency | None = None


def recorded_deal(db: Database, bid: str) -> PastDeal | None:
    row = db.first("outcomes", bid=bid, order="number DESC")
    return PastDeal.model_validate_json(row["deal"]) if row else None


def record_outcome(db: Database, pen: Pen, bid: str, ending: Ending) -> PastDeal:
    """Recording it again corrects it. It is signed, because a bid that is lost frees people for the others."""
    capacity = pen.capacity(RECORDING)
    if not ending.reason.strip():
        raise BadInput("Say why it ended so. The next bid to this client will draw on it (in a command, use --why).")
    if ending.day and ending.day > clock.today():
        raise BadInput("An outcome cannot be dated in the future.")
    deal = _as_deal(db, bid, ending)
    row = {"number": db.next_number("outcomes", "number"), "bid": bid, "deal": deal.model_dump_json()}
    db.insert("outcomes", [row | {"author": pen.person.name, "recorded_at": clock.now()}])
    pen.sign(Action.RECORD_OUTCOME, [Item.about(ending.outcome)], capacity=capacity, bid=bid)
    return deal


def _as_deal(db: Database, bid: str, ending: Ending) -> PastDeal:
    brief, price, before = current_brief(db, bid), stored_price(db, bid), recorded_deal(db, bid)
    client = " ".join(ending.client.split()) or (before.client if before else brief.client)
    if not client:
        raise BadInput("The pack does not make the client's name plain. Give it (in a command, use --client).")
    others = [deal for deal in past_deals(db) if deal.bid != bid]
    sectors = (
        deal.sector for deal in (*filter(None, [before]), *others) if deal.client.casefold() == client.casefold()
    )
    day, title = ending.day or (before.closed_on if before else clock.today()), brief.title or bid
    name = deal_id(client, title, day)
    packages = tuple(
        PastPackage(
            name=one.package.name,
            kind=one.package.kind,
            size=one.package.size or None,
            size_unit=one.package.unit,
            effort_days=one.days or None,
        )
        for one in estimates(db, bid)
    )
    return PastDeal(
        id=deal_id(client, f"{title} {bid}", day) if any(d.id == name and d.bid for d in others) else name,
        client=client,
        title=title,
        closed_on=day,
        sector=ending.sector.strip() or next(filter(None, sectors), ""),
        outcome=ending.outcome,
        reason=ending.reason.strip(),
        packages=packages,
        bid=bid,
        currency=_currency(ending, price.terms.currency if price else None),
        price=price.quote.total if price else None,
        winning_price=ending.winning_price,
        margin=price.margin / 100 if price and price.margin is not None else None,
        discount=price.terms.discount / 100 if price else None,
    )


def _currency(ending: Ending, priced_in: str | None) -> str | None:
    given = ending.currency
    if given and priced_in and given != priced_in:
        raise BadInput(f"The bid was priced in {priced_in}. Give the winning price in that currency.")
    if ending.winning_price is not None and not (given or priced_in):
        raise BadInput("Say which currency the winning price is in (in a command, use --currency).")
    return given or priced_in
