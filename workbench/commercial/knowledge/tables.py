"""The firm's tables, each with its data-quality suite, and their readers."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from workbench.commercial.knowledge.deals import deal_id, deals_of, disagreements
from workbench.commercial.knowledge.rows import Availability, DealLine, PastDeal, Pattern, Policy, Rate, StyleRule
from workbench.commercial.knowledge.table import Rule, Table, not_negative, present, unique
from workbench.commercial.knowledge.versions import rows_of
from workbench.decisions.entries import ANYONE, LEADERS, Role
from workbench.decisions.rights import Restriction
from workbench.store.database import Database

MOST_WORKING_DAYS = 23  # the weekdays of the longest month
_AT_MOST = "ExpectColumnValuesToBeBetween"


def _by_post(rates: Sequence[Rate]) -> list[list[int]]:
    """The positions of the rates that price the same thing, earliest first."""
    posts = defaultdict(list)
    for at, rate in sorted(enumerate(rates), key=lambda pair: pair[1].valid_from or date.min):
        posts[rate.role.casefold(), rate.grade.casefold(), rate.unit, rate.currency].append(at)
    return list(posts.values())


def _overlaps(rates: Sequence[Rate], _: date) -> list[int]:
    overlapping = [0] * len(rates)
    for first, *later in _by_post(rates):
        covered_to = rates[first].valid_to or date.max
        for at in later:
            overlapping[at] = int((rates[at].valid_from or date.min) <= covered_to)
            covered_to = max(covered_to, rates[at].valid_to or date.max)
    return overlapping


def _days_out_of_date(rates: Sequence[Rate], day: date) -> list[int]:
    """A rate that a later one has replaced is history, and not a fault."""
    days = [0] * len(rates)
    for places in _by_post(rates):
        last = max(places, key=lambda at: rates[at].valid_to or date.max)
        days[last] = (day - (rates[last].valid_to or date.max)).days
    return days


def _month_shares(plan: Sequence[Availability], _: date) -> list[float]:
    """Each row's person's free share of that month, over all their roles."""
    totals: dict[tuple[str, date], Decimal] = defaultdict(Decimal)
    for row in plan:
        totals[row.person.casefold(), row.month] += row.free_days(Decimal(MOST_WORKING_DAYS))
    return [float(totals[row.person.casefold(), row.month] / MOST_WORKING_DAYS) for row in plan]


def _months_out_of_date(plan: Sequence[Availability], day: date) -> list[int]:
    last = max(range(len(plan)), key=lambda at: plan[at].month, default=0)
    return [int(at == last and row.month < day.replace(day=1)) for at, row in enumerate(plan)]


def _above(high: Decimal | None, low: Decimal | None) -> Decimal | None:
    return None if high is None or low is None else high - low


RATES = Table[Rate](
    name="rates",
    title="rate card",
    about="What each role sells for and costs, and between which dates. Every price is worked out from it.",
    row=Rate,
    keepers=(Role.COMMERCIAL,),
    signed=True,
    restriction=Restriction.PRICING,
    suite=(
        Rule("is out of date, and no later rate replaces it", _days_out_of_date, _AT_MOST, {"max_value": 0}),
        Rule("overlaps another rate for the same role and grade", _overlaps, _AT_MOST, {"max_value": 0}),
        not_negative("costs more than it sells for", lambda rate, _: _above(rate.rate, rate.cost)),
        present("has no cost, so no margin can be worked out", lambda rate: rate.cost),
        present("has no end date, so it never comes up for review", lambda rate: rate.valid_to),
    ),
)
POLICY = Table[Policy](
    name="policy",
    title="pricing policy",
    about="The margin and discount that a price must keep to, and the working day and month.",
    row=Policy,
    keepers=(Role.COMMERCIAL,),
    signed=True,
    restriction=Restriction.PRICING,
    single=True,
    suite=(
        not_negative("sets the floor above the target", lambda row, _: _above(row.target_margin, row.floor_margin)),
        present("sets no floor margin, so no price can fall below it", lambda row: row.floor_margin),
        present("sets no limit on discount", lambda row: row.most_discount),
    ),
)
RESOURCING = Table[Availability](
    name="resourcing",
    title="resourcing plan",
    about="Who is free for new work, month by month. Every bid's plan is laid against it.",
    row=Availability,
    keepers=(Role.DELIVERY,),
    signed=True,
    restriction=Restriction.RESOURCING,
    suite=(
        Rule("makes a person free for more than the whole month", _month_shares, _AT_MOST, {"max_value": 1}),
        unique("repeats a person, role and month", lambda row: (row.person, row.role, row.month)),
        Rule("is the plan's last month, and it has passed", _months_out_of_date, _AT_MOST, {"max_value": 0}),
    ),
)
DEALS = Table[DealLine](
    name="deals",
    title="past deals",
    about="What the firm bid for, how it ended, and the effort of each work package. Estimates draw on them.",
    row=DealLine,
    keepers=(Role.COMMERCIAL, *LEADERS),
    signed=True,
    counts_unsigned=True,
    restriction=Restriction.PRICING,
    secret=("currency", "price", "winning_price", "margin", "discount"),
    remarks=("reason",),
    together=disagreements,
    suite=(
        unique("repeats a work package", lambda row: (deal_id(row.client, row.title, row.closed_on), row.package)),
        not_negative("is dated in the future", lambda row, day: (day - row.closed_on).days),
        present("gives no effort, so no estimate can draw on it", lambda row: row.effort_days),
        present("gives a size with no unit", lambda row: row.size is None or row.size_unit),
    ),
)
PATTERNS = Table[Pattern](
    name="patterns",
    title="architecture patterns",
    about="Designs that the firm has used before, and when each fits. The architect draws on them.",
    row=Pattern,
    keepers=(Role.DELIVERY, Role.SECURITY, *LEADERS),
    suite=(unique("repeats a name", lambda row: row.name),),
)
STYLE = Table[StyleRule](
    name="style",
    title="style guide",
    about="How the firm writes, with the words to avoid and what to say instead.",
    row=StyleRule,
    keepers=ANYONE,
    suite=(unique("repeats another rule", lambda row: row.avoid or row.rule),),
)


def rates(db: Database) -> tuple[Rate, ...]:
    return rows_of(db, RATES)


def policy(db: Database) -> Policy:
    """The defaults, until the firm gives its own."""
    return next(iter(rows_of(db, POLICY)), Policy())


def resourcing(db: Database) -> tuple[Availability, ...]:
    return rows_of(db, RESOURCING)


def past_deals(db: Database) -> tuple[PastDeal, ...]:
    """Newest first: the table's, and the bids whose outcome is recorded. Where both list a deal, the table's stands."""
    recorded = {row["bid"]: row["deal"] for row in db.select("outcomes", order="number")}
    deals = [*map(PastDeal.model_validate_json, recorded.values()), *deals_of(rows_of(db, DEALS))]
    return tuple(sorted({deal.id: deal for deal in deals}.values(), key=lambda deal: deal.closed_on, reverse=True))


def patterns(db: Database) -> tuple[Pattern, ...]:
    return rows_of(db, PATTERNS)


def style_guide(db: Database) -> tuple[StyleRule, ...]:
    return rows_of(db, STYLE)
