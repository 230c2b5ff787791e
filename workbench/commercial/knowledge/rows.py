"""The rows of the firm's tables. Money is exact, and a share is a fraction: 0.2 is 20%."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from workbench.commercial.knowledge.numbers import without_amounts
from workbench.commercial.knowledge.table import Currency, LastDay, Money, Month, Share
from workbench.values import Frozen

_MOST_MONEY = 10**13


class Unit(StrEnum):
    HOUR = "hour"
    DAY = "day"
    MONTH = "month"
    YEAR = "year"
    EACH = "each"


class Rate(Frozen):
    role: str
    grade: str = ""
    unit: Unit
    currency: Currency
    rate: Money = Field(ge=0, lt=_MOST_MONEY)  # what the client pays
    cost: Money | None = Field(None, ge=0, lt=_MOST_MONEY)
    valid_from: date | None = None
    valid_to: LastDay | None = None

    @property
    def name(self) -> str:
        return f"{self.role} ({self.grade})" if self.grade else self.role

    def valid_on(self, day: date) -> bool:
        return (self.valid_from or date.min) <= day <= (self.valid_to or date.max)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.valid_from and self.valid_to and self.valid_to < self.valid_from:
            raise ValueError("the rate ends before it starts")
        return self


class Policy(Frozen):
    """A limit that the firm has not set is None. Margin is (price - cost) / price."""

    target_margin: Share | None = Field(None, ge=0, lt=1)
    floor_margin: Share | None = Field(None, ge=0, lt=1)
    most_discount: Share | None = Field(None, ge=0, lt=1)
    contingency: Share = Field(Decimal(0), ge=0, lt=1)
    disagreement: Share = Field(Decimal("0.25"), gt=0, lt=1)  # how far two estimates may differ unremarked
    indexation: Share = Field(Decimal(0), ge=0, lt=1)  # a year
    hours_a_day: Decimal = Field(Decimal(8), gt=0, le=24)
    days_a_month: Decimal = Field(Decimal(20), gt=0, le=31)


class Availability(Frozen):
    """How much of a month a person has free for new work, as a share of it or in days."""

    person: str
    role: str
    month: Month
    share: Share | None = Field(None, ge=0, le=10)
    days: Decimal | None = Field(None, ge=0, le=310)

    def free_days(self, days_a_month: Decimal) -> Decimal:
        return self.days if self.days is not None else (self.share or 0) * days_a_month

    @model_validator(mode="after")
    def _says_how_much(self) -> Self:
        if self.share is None and self.days is None:
            raise ValueError("it gives neither a share of the month nor days")
        return self


class DealOutcome(StrEnum):
    WON = "won"
    LOST = "lost"
    WITHDRAWN = "withdrawn"


class DealLine(Frozen):
    """A work package of a past deal, as a sheet lists it. The deal's own cells may be given on one line or on all."""

    client: str
    title: str
    closed_on: date
    sector: str = ""
    outcome: DealOutcome
    reason: str = ""
    package: str = ""
    kind: str = ""
    size: Decimal | None = Field(None, gt=0, lt=_MOST_MONEY)
    size_unit: str = ""
    effort_days: Decimal | None = Field(None, gt=0, lt=10**7)
    currency: Currency | None = None
    price: Money | None = Field(None, ge=0, lt=_MOST_MONEY)
    winning_price: Money | None = Field(None, ge=0, lt=_MOST_MONEY)
    margin: Share | None = Field(None, ge=-1, lt=1)
    discount: Share | None = Field(None, ge=0, lt=1)


class PastPackage(Frozen):
    name: str
    kind: str = ""
    size: Decimal | None = None
    size_unit: str = ""
    effort_days: Decimal | None = None


class OpenDeal(Frozen):
    """A past deal as anyone may see it."""

    id: str  # readable and stable: client, title and year
    client: str
    title: str
    closed_on: date
    sector: str = ""
    outcome: DealOutcome
    reason: str = ""
    packages: tuple[PastPackage, ...] = ()
    bid: str | None = None  # the bid of this workspace that it was

    @property
    def effort_days(self) -> Decimal:
        return sum((package.effort_days or Decimal(0) for package in self.packages), Decimal(0))


class PastDeal(OpenDeal):
    currency: str | None = None
    price: Decimal | None = None
    winning_price: Decimal | None = None
    margin: Decimal | None = None
    discount: Decimal | None = None

    def without_prices(self) -> OpenDeal:
        fields = {name: getattr(self, name) for name in OpenDeal.model_fields}
        return OpenDeal(**fields | {"reason": without_amounts(self.reason)})


class Pattern(Frozen):
    """A way of building something that the firm has used before."""

    name: str
    use_when: str = ""
    description: str


class StyleRule(Frozen):
    """A line of the style guide. One that names words to avoid can be checked."""

    rule: str = ""
    avoid: str = ""
    prefer: str = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.rule or self.avoid):
            raise ValueError("it gives neither a rule nor words to avoid")
        return self
