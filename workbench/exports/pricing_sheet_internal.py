"""The team's pricing sheet. Every price in it is a formula over rates, days and terms, and so are cost and margin."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from workbench.commercial.packages import Charging
from workbench.commercial.pricing.money import places
from workbench.commercial.pricing.price import Price, Working
from workbench.exports.pricing_sheet import (
    FIRST_ROW,
    Column,
    Formula,
    Tab,
    add_quote,
    money_format,
    titles_of,
)
from workbench.exports.sheets import new_workbook

_UNKNOWN = "not known"


def internal_sheet(price: Price, title: str, firm: str) -> bytes:
    file = BytesIO()
    with new_workbook(file) as book:
        add_price(book, price, titles_of(price.quote, title, firm, "INTERNAL: never send this to the buyer"))
    return file.getvalue()


def add_price(book: Any, price: Price, titles: Sequence[str], suffix: str = "") -> None:
    currency, workings = price.terms.currency, [working for _, parts in price.makeup for working in parts]
    terms = Tab(book, f"Margin{suffix}", titles, [Column("Item", 44), Column("Value", 22, "#,##0.00")])
    for label, value in (
        ("Indexation of prices, % a year", price.indexation),
        ("Growth of costs, % a year", price.cost_growth),
        ("Contingency, %", price.contingency),
        ("Discount, %", price.terms.discount),
    ):
        terms.add(label, value)
    _add_margin(terms, price, f"Workings{suffix}", FIRST_ROW + max(len(workings), 1) - 1)

    add_quote(book, price.quote, titles, list(_unit_prices(price, f"Workings{suffix}")), suffix)
    tab = Tab(book, f"Workings{suffix}", titles, _columns(money_format(currency)))
    at_risk = {one.id for one in price.packages if one.charging is not Charging.TIME_AND_MATERIALS}
    for working in workings:
        _add_working(tab, terms.name, working, places(currency), bool(working.role) and working.package in at_risk)


def _add_margin(terms: Tab, price: Price, workings: str, last: int) -> None:
    amounts, costs = (f"{workings}!{column}{FIRST_ROW}:{column}{last}" for column in "NO")
    total, cost, currency = f"B{terms.row}", f"B{terms.row + 1}", price.terms.currency
    terms.add(f"Price, {currency}", Formula(f"=SUM({amounts})", price.total), bold=True)
    summed = f'=IF(COUNT({costs})<COUNT({amounts}),"{_UNKNOWN}",SUM({costs}))'
    terms.add(
        f"Cost with contingency spent, {currency}", Formula(summed, _UNKNOWN if price.cost is None else price.cost)
    )
    margin = f'=IF(AND(ISNUMBER({cost}),{total}>0),100*({total}-{cost})/{total},"{_UNKNOWN}")'
    terms.add("Margin, %", Formula(margin, _UNKNOWN if price.margin is None else price.margin), bold=True)


def _unit_prices(price: Price, workings: str) -> Iterator[str]:
    row = FIRST_ROW
    for line, parts in price.makeup:
        if not parts:
            yield "=0"
        elif line.charging is Charging.TIME_AND_MATERIALS:
            yield f"={workings}!M{row}"
        else:
            yield f"=SUM({workings}!N{row}:N{row + len(parts) - 1})"
        row += len(parts)


def _columns(money: str) -> list[Column]:
    return [
        Column("Package", 9),
        Column("Role or item", 30),
        Column("Year", 6, "0"),
        Column("Quantity", 10, "General"),
        Column("Unit", 9),
        Column("Rate", 11, "#,##0.00"),
        Column("Cost rate", 11, "#,##0.00"),
        Column("Currency", 11),
        Column("Exchange", 10, "General"),
        Column("Hours a unit", 8, "General"),
        Column("Hours a rate", 8, "General"),
        Column("Contingency, %", 13, "General"),
        Column("Unit price", 14, money),
        Column("Amount", 16, money),
        Column("Cost", 16, money),
        Column("Years of indexation", 11, "0"),
        Column("Years of cost growth", 11, "0"),
    ]


def _add_working(tab: Tab, terms: str, working: Working, digits: int, at_risk: bool) -> None:
    row = tab.row
    indexation, growth, contingency, discount = (f"{terms}!$B${FIRST_ROW + at}" for at in range(4))
    shared = f"I{row}*J{row}*(1+L{row}/100)/K{row}"
    unit_price = f"=ROUND(F{row}*{shared}*(1+{indexation}/100)^P{row}*(100-{discount})/100,{digits})"
    cost = f'=IF(ISNUMBER(G{row}),ROUND(D{row}*G{row}*{shared}*(1+{growth}/100)^Q{row},{digits}),"{_UNKNOWN}")'
    tab.add(
        *(working.package, working.description, working.year, working.quantity, working.unit),
        *(working.rate, working.cost_rate, working.currency, working.exchange, working.unit_hours, working.rate_hours),
        Formula(f"={contingency}", working.contingency) if at_risk else 0,
        Formula(unit_price, working.unit_price),
        Formula(f"=ROUND(D{row}*M{row},{digits})", working.amount),
        Formula(cost, _UNKNOWN if working.cost is None else working.cost),
        *(working.rate_age, working.cost_age),
    )
