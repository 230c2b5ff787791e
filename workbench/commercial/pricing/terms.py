"""What a person decides about a bid's price. Percentages are as people write them: 5 is 5%."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from workbench.commercial.packages import MOST_YEARS, Amount, Name, Words
from workbench.commercial.pricing.money import currency_code
from workbench.values import Frozen

Currency = Annotated[str, AfterValidator(currency_code)]
Percent = Annotated[Amount, Field(le=100)]


class TimeUnit(StrEnum):
    DAY = "day"
    HOUR = "hour"


class CostKind(StrEnum):
    EXPENSE = "expense"
    THIRD_PARTY = "third_party"


class OtherCost(Frozen):
    """Something bought for a package. In a recurring package it is bought every year."""

    name: Name
    package: Name  # its id or its name
    kind: CostKind = CostKind.THIRD_PARTY
    quantity: Annotated[Amount, Field(le=10**9)] = Decimal(1)
    unit: Words = "each"
    unit_cost: Amount | None = None  # by default, the rate card's line of this name gives rate, cost and unit
    currency: Currency | None = None  # by default, the bid's
    markup: Annotated[Amount, Field(le=1000)] = Decimal(0)


class Exchange(Frozen):
    currency: Currency
    rate: Annotated[Amount, Field(gt=0, le=10**6)]  # how much of the bid's currency one of these buys
    source: Name


class Terms(Frozen):
    currency: Currency
    years: int = Field(default=1, ge=1, le=MOST_YEARS)
    time_unit: TimeUnit = TimeUnit.DAY
    indexation: Percent | None = None  # a year, from the second; by default, the policy's
    contingency: Percent | None = None  # by default, the policy's
    discount: Annotated[Amount, Field(lt=100)] = Decimal(0)
    tax: Percent = Decimal(0)
    tax_name: Name = "tax"
    costs: tuple[OtherCost, ...] = Field(default=(), max_length=1000)
    exchange: tuple[Exchange, ...] = ()

    @model_validator(mode="after")
    def _one_rate_each(self) -> Self:
        currencies = [self.currency, *(one.currency for one in self.exchange)]
        if len(set(currencies)) < len(currencies):
            raise ValueError("give one exchange rate for each currency other than the bid's own")
        return self

    def exchange_for(self, currency: str) -> Exchange | None:
        return next((one for one in self.exchange if one.currency == currency), None)
