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
from workbench.commercial.pricing.price import Price, margin_of
from workbench.commercial.pricing.rules import Ceiling
from workbench.commercial.research import Research
from workbench.decisions.entries import Role
from workbench.language.words import keys
from workbench.store.database import Database
from workbench.tender.brief.items import Brief, BriefItem, Topic

# Percentages. Where price is a heavy criterion, a bid near a published budget leaves rivals room to undercut it.
HEAVY_PRICE, NEAR, KEEN, SUSPICIOUS = 20, Decimal(90), Decimal(85), Decimal(50)
MOST_DEALS = 2
TENTH = Decimal("0.1")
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
    entry = quote_entry(
        costs.price, costs.rules.ceiling if costs.rules else None, criterion, weight, blockers, settled=settled
    )
    comparable = {one.deal.id for one in found.comparable}
    yield entry
    yield margin_entry(
        costs.price, entry, policy(db), [d for d in past_deals(db) if d.id in comparable and d.bid != bid]
    )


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
        sheet.add(
            "basis", Source.WORKING, "The estimate", "Each package was estimated twice, and none is left in dispute."
        )
    ours, theirs = against_ceiling(price, ceiling) if ceiling else (Decimal(0), None)
    if ceiling and theirs:
        share, what = (
            (100 * ours / theirs).quantize(TENTH, ROUND_CEILING),
            "ceiling" if ceiling.binding else "estimated value",
        )
        aim = KEEN if weight >= HEAVY_PRICE and share > NEAR else None
        aim = Decimal(100) if share > 100 else aim
        body = PriceBody(share=share, binding=ceiling.binding, weight=weight, aim=aim)
        sheet.add(
            "share", Source.WORKING, "Against the tender", f"The price is {percent(share)} of the buyer's {what}."
        )
        binds = Source.BINDING if ceiling.binding and share > 100 else Source.TENDER
        sheet.add(
            "over" if share > 100 else "within",
            binds,
            f"{ceiling.source.file}, {ceiling.source.place}",
            ceiling.source.quote,
        )
        if aim:
            total = written((quote.total * theirs * aim / ours / 100).quantize(Decimal(1), ROUND_FLOOR), quote.currency)
            sheet.add(
                "aim", Source.TEXT, "The critic's aim", f"a total of {total}, which is {percent(aim)} of the {what}"
            )
    if criterion and weight:
        sheet.add("marks", Source.TENDER, "The buyer's criteria", f"{criterion.label}: {criterion.value}")
    return sheet.entry(Agent.PRICER, Role.COMMERCIAL, title="The price", says=says, version=quote.version, body=body)


def margin_entry(price: Price, quoted: Entry, rules: Policy, deals: Sequence[PastDeal]) -> Entry:
    assert isinstance(quoted.body, PriceBody)
    sheet, margin, cost, discount = Sheet("margin"), price.margin, price.cost, price.terms.discount
    body, share, aim = MarginBody(discount=discount), quoted.body.share, quoted.body.aim
    says = "No margin can be worked out." if margin is None else f"The margin is {percent(margin)}."
    sheet.add("now", Source.TEXT, "The margin", says)
    if share and aim and cost is not None and margin is not None:
        full, keen = price.total / (1 - discount / 100), price.total * aim / share
        left, floor, target = margin_of(keen, cost) or Decimal(0), rules.floor_margin or Decimal(0), rules.target_margin
        most = min(
            100 * (1 - cost / (1 - floor) / full), 100 if rules.most_discount is None else 100 * rules.most_discount
        )
        body = MarginBody(
            discount=discount,
            discount_needed=(100 * (1 - keen / full)).quantize(TENTH, ROUND_CEILING),
            most_discount=Decimal(most).quantize(TENTH, ROUND_FLOOR),
            keeps_target=target is not None and left >= 100 * target,
            keeps_floor=left >= 100 * floor,
        )
        cut = f"The critic's aim takes a discount of {body.discount_needed}%, and leaves a margin of {percent(left)}"
        sheet.add("cut", Source.TEXT, "The cut", f"{cut}.")
        if not body.keeps_floor:
            sheet.add(
                "floor", Source.BINDING, "The pricing policy", f"{cut}, below the floor of {percent(100 * floor)}."
            )
        elif target is not None and not body.keeps_target:
            sheet.add(
                "target", Source.POLICY, "The pricing policy", f"{cut}, below the target of {percent(100 * target)}."
            )
        won = [
            (d, 100 * d.margin) for d in deals if d.outcome is DealOutcome.WON and d.margin and 100 * d.margin >= margin
        ]
        for place, (deal, at) in enumerate(won[:MOST_DEALS], 1):
            sheet.add(
                f"won-{place}",
                Source.HISTORY,
                "A past deal",
                f"{deal.title} for {deal.client} was won at a margin of {percent(at)}.",
            )
    return sheet.entry(Agent.PRICER, Role.COMMERCIAL, title="The margin", says=says, body=body, backs="price")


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
