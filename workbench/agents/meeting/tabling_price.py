"""The quoted price and the research, which are open, and the margin behind the price, which is not."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from workbench.agents.meeting.board import Entry, Kind, Listing, MarginBody, PriceBody, Source
from workbench.agents.meeting.exhibits import Sheet, has_cue, share_of_marks
from workbench.agents.runs import Agent
from workbench.checks.findings import Listed
from workbench.checks.pricing import against_ceiling
from workbench.commercial.knowledge.rows import DealOutcome, PastDeal, Policy
from workbench.commercial.knowledge.tables import past_deals, policy
from workbench.commercial.prices import Costing
from workbench.commercial.pricing.cues import cues_in
from workbench.commercial.pricing.money import percent, written
from workbench.commercial.pricing.price import Price, Quote, margin_of
from workbench.commercial.pricing.rules import Ceiling
from workbench.commercial.research import Research
from workbench.decisions.entries import Role
from workbench.language.words import keys
from workbench.store.database import Database
from workbench.tender.brief.items import Brief, BriefItem, Topic

# Percentages. Where price is a heavy criterion, a bid near a published budget leaves rivals room to undercut it.
HEAVY_PRICE, NEAR, KEEN = 20, Decimal(90), Decimal(85)
MOST_DEALS = 2
TENTH, _PENNY = Decimal("0.1"), Decimal("0.01")
_POLICY = "The pricing policy"
# By a deal's outcome, and whether price was the reason.
_LESSONS = {(DealOutcome.LOST, True): "undercut", (DealOutcome.WON, False): "merit"}


def price_entries(
    db: Database, bid: str, costs: Costing, tender: Brief, found: Research, blockers: Sequence[Listed]
) -> Iterator[Entry]:
    if costs.price is None:
        if blockers:
            sheet = Sheet("price", blockers)
            yield sheet.entry(Agent.PRICER, Role.COMMERCIAL, title="The price", says="Not priced.", body=PriceBody())
        return
    criteria = [item for item in tender.about(Topic.CRITERION) if "price" in cues_in("formula", keys(item.label))]
    criterion = max(criteria, key=lambda item: item.weight or 0, default=None)
    weight = share_of_marks(tender, criterion.weight, criterion.value) if criterion else 0
    settled = all(not estimate.standing.is_open for estimate in costs.estimates)
    ceiling = costs.rules.ceiling if costs.rules else None
    entry = quote_entry(costs.price, ceiling, criterion, weight, blockers, settled=settled)
    comparable = {one.deal.id for one in found.comparable}
    deals = [deal for deal in past_deals(db) if deal.id in comparable and deal.bid != bid]
    yield entry
    yield margin_entry(costs.price, entry, policy(db), deals)


def quote_entry(
    price: Price,
    ceiling: Ceiling | None,
    criterion: BriefItem | None,
    weight: float,
    blockers: Sequence[Listed] = (),
    *,
    settled: bool,
) -> Entry:
    quote, sheet, body = price.quote, Sheet("price", blockers), PriceBody(weight=weight)
    says = f"{written(quote.total, quote.currency)}: {quote.basis}."
    sheet.add("total", Source.TEXT, "The quoted price", says)
    if settled:
        agreed = "Each package was estimated twice, and none is left in dispute."
        sheet.add("basis", Source.WORKING, "The estimate", agreed)
    ours, theirs = against_ceiling(price, ceiling) if ceiling else (Decimal(0), None)
    if ceiling and theirs:
        body = _against(ceiling, 100 * ours / theirs, quote, weight, sheet)
    if criterion and weight:
        sheet.add("marks", Source.TENDER, "The buyer's criteria", f"{criterion.label}: {criterion.value}")
    return sheet.entry(Agent.PRICER, Role.COMMERCIAL, title="The price", says=says, version=quote.version, body=body)


def _against(ceiling: Ceiling, exact: Decimal, quote: Quote, weight: float, sheet: Sheet) -> PriceBody:
    """Adds the exhibits on a price that is `exact` percent of the buyer's figure."""
    share, what = exact.quantize(TENTH, ROUND_CEILING), "ceiling" if ceiling.binding else "estimated value"
    over, stated = share > 100, ceiling.source
    aim = Decimal(100) if over else KEEN if weight >= HEAVY_PRICE and share > NEAR else None
    sheet.add("share", Source.WORKING, "Against the tender", f"The price is {percent(share)} of the buyer's {what}.")
    source = Source.BINDING if ceiling.binding and over else Source.TENDER
    sheet.add("over" if over else "within", source, stated.where, stated.quote)
    if aim:
        total = written((quote.total * aim / exact).quantize(_PENNY).quantize(Decimal(1), ROUND_FLOOR), quote.currency)
        sheet.add("aim", Source.TEXT, "The critic's aim", f"a total of {total}, which is {percent(aim)} of the {what}")
    return PriceBody(share=share, binding=ceiling.binding, weight=weight, aim=aim)


def margin_entry(price: Price, quoted: Entry, rules: Policy, deals: Sequence[PastDeal]) -> Entry:
    assert isinstance(quoted.body, PriceBody)
    sheet, margin, body = Sheet("margin"), price.margin, MarginBody(discount=price.terms.discount)
    says = "No margin can be worked out." if margin is None else f"The margin is {percent(margin)}."
    sheet.add("now", Source.TEXT, "The margin", says)
    share, aim = quoted.body.share, quoted.body.aim
    if share and aim and price.cost is not None and margin is not None:
        body = _cut_to(price.total * aim / share, price, price.cost, rules, sheet)
        won = [(deal, 100 * deal.margin) for deal in deals if deal.outcome is DealOutcome.WON and deal.margin]
        for place, (deal, at) in enumerate([(deal, at) for deal, at in won if at >= margin][:MOST_DEALS], 1):
            said = f"{deal.title} for {deal.client} was won at a margin of {percent(at)}."
            sheet.add(f"won-{place}", Source.HISTORY, "A past deal", said)
    return sheet.entry(Agent.PRICER, Role.COMMERCIAL, title="The margin", says=says, body=body, backs="price")


def _cut_to(keen: Decimal, price: Price, cost: Decimal, rules: Policy, sheet: Sheet) -> MarginBody:
    """Adds the exhibits on what a total of `keen` would do to the margin."""
    undiscounted, left = price.total / (1 - price.terms.discount / 100), margin_of(keen, cost) or Decimal(0)
    floor, target = rules.floor_margin or Decimal(0), rules.target_margin
    to_the_floor = 1 - cost / (1 - floor) / undiscounted
    most = to_the_floor if rules.most_discount is None else min(to_the_floor, rules.most_discount)
    body = MarginBody(
        discount=price.terms.discount,
        discount_needed=(100 * (1 - keen / undiscounted)).quantize(TENTH, ROUND_CEILING),
        most_discount=(100 * most).quantize(TENTH, ROUND_FLOOR),
        keeps_target=target is not None and left >= 100 * target,
        keeps_floor=left >= 100 * floor,
    )
    cut = f"The critic's aim takes a discount of {body.discount_needed}%, and leaves a margin of {percent(left)}"
    sheet.add("cut", Source.TEXT, "The cut", f"{cut}.")
    if not body.keeps_floor:
        sheet.add("floor", Source.BINDING, _POLICY, f"{cut}, below the floor of {percent(100 * floor)}.")
    elif target is not None and not body.keeps_target:
        sheet.add("target", Source.POLICY, _POLICY, f"{cut}, below the target of {percent(100 * target)}.")
    return body


def research_entry(found: Research) -> Iterator[Entry]:
    sheet = Sheet("research")
    for place, deal in enumerate((one.deal for one in found.comparable), 1):
        name = _LESSONS.get((deal.outcome, has_cue("on_price", deal.reason)), "deal") if deal.reason else "deal"
        said = f"{deal.title} for {deal.client} was {deal.outcome}. {deal.reason}".strip()
        sheet.add(f"{name}-{place}", Source.HISTORY, "A comparable deal", said)
    if found.comparable:
        says = f"Comparable deals: {len(found.comparable)}."
        yield sheet.entry(
            Agent.RESEARCHER,
            Role.BID_LEAD,
            title="Research",
            says=says,
            body=Listing(kind=Kind.RESEARCH),
            backs="price",
        )
