"""The table of models and their prices, and what a call costs by it."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError

from workbench.errors import UnreadableFile
from workbench.resources import DATA
from workbench.values import Frozen

TABLE = "models.csv"
_MILLION = 1_000_000
_Dollars = Annotated[Decimal, Field(ge=0, le=_MILLION)]


class Usage(Frozen):
    """Tokens. `input` leaves out those written to or read from the prompt cache."""

    input: int = 0
    output: int = 0
    cache_write: int = 0
    cache_read: int = 0

    @property
    def tokens(self) -> int:
        return self.input + self.output + self.cache_write + self.cache_read


class Price(Frozen):
    """US dollars for a million tokens."""

    model: str
    family: str = ""  # the first model of a family is the one that a role gets by default
    input: _Dollars
    output: _Dollars
    cache_write: _Dollars
    cache_read: _Dollars
    note: str = ""

    def of(self, usage: Usage) -> Decimal:
        return sum((getattr(self, kind) * tokens for kind, tokens in usage), Decimal(0)) / _MILLION

    def at_most(self, sent: int, written: int) -> Decimal:
        return (max(self.input, self.cache_write) * sent + self.output * written) / _MILLION


FREE = Price(model="", input=Decimal(0), output=Decimal(0), cache_write=Decimal(0), cache_read=Decimal(0))


def price_table(folder: Path) -> dict[str, Price]:
    """By model. A workspace's own table comes first, and its rows replace those that ship."""
    table: dict[str, Price] = {}
    for path in (folder / TABLE, DATA / "reference" / TABLE):
        for price in _read(path) if path.is_file() else ():
            table.setdefault(price.model, price)
    return table


def dollars(amount: Decimal) -> str:
    return "under $0.01" if 0 < amount < Decimal("0.005") else f"${amount:,.2f}"


def _amount(text: str) -> str:
    """No price runs to thousands, so a comma is a decimal one."""
    return text.strip("$ ").replace(",", ".")


def _read(path: Path) -> list[Price]:
    from workbench.documents.records import read_table

    prices = []
    for row in read_table(str(path), path.read_bytes(), list(Price.model_fields)):
        try:
            prices.append(Price.model_validate(row | {kind: _amount(row[kind]) for kind in Usage.model_fields}))
        except ValidationError as error:
            column = error.errors()[0]["loc"][0]
            cause = f"“{column}” of {row['model']} is not a price. Write dollars for a million tokens, such as 2.50."
            raise UnreadableFile(str(path), cause) from error
    return prices
