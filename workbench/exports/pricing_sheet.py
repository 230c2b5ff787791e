"""The buyer's pricing sheet: quoted prices only, with live formulas and the values that they come to."""

from collections.abc import Sequence
from decimal import Decimal
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name

from workbench.commercial.pricing.money import places, sign
from workbench.commercial.pricing.price import Quote, added
from workbench.exports.sheets import HEADING, new_workbook

FIRST_ROW = 6  # of a table's body, as a spreadsheet counts
LINE_POINTS = 17
_PRICES = {"Line": 7, "Description": 42, "Basis": 19, "Role": 24, "Year": 7, "Quantity": 11, "Unit": 11}
_MONEY_WIDTH = 18
_HEADING = HEADING | {"text_wrap": True}


class Formula(NamedTuple):
    text: str
    value: Decimal | str  # shown by a viewer that does not calculate


class Column(NamedTuple):
    heading: str
    width: int
    number_format: str = ""  # empty for text


Cell = str | int | Decimal | Formula | None


class Tab:
    """One worksheet: a title, and a table under it. A string is always written as text."""

    def __init__(self, book: Any, name: str, titles: Sequence[str], columns: Sequence[Column]) -> None:
        self.name = name
        self.row = FIRST_ROW
        self._sheet = sheet = book.add_worksheet(name)
        self._columns = columns
        styles = [_style(column, first=at == 0) for at, column in enumerate(columns)]
        self._formats = {
            False: [book.add_format(style) for style in styles],
            True: [book.add_format(style | {"bold": True, "top": 1}) for style in styles],
        }
        for row, title in enumerate(titles):
            sheet.write_string(row, 0, title, book.add_format({} if row else {"bold": True, "font_size": 14}))
        for at, (column, style) in enumerate(zip(columns, styles, strict=True)):
            sheet.set_column(at, at, column.width)
            sheet.write_string(FIRST_ROW - 2, at, column.heading, book.add_format(style | _HEADING))
        sheet.set_row(FIRST_ROW - 2, LINE_POINTS * max(ceil(len(one.heading) / one.width) for one in columns))
        sheet.freeze_panes(FIRST_ROW - 1, 0)
        sheet.repeat_rows(FIRST_ROW - 2)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def add(self, *cells: Cell, bold: bool = False) -> None:
        row, lines = self.row - 1, 1
        for at, (cell, style) in enumerate(zip(cells, self._formats[bold], strict=False)):
            if isinstance(cell, Formula):
                value = cell.value if isinstance(cell.value, str) else float(cell.value)
                self._sheet.write_formula(row, at, cell.text, style, value)
            elif isinstance(cell, str):
                self._sheet.write_string(row, at, cell, style)
                lines = max(lines, ceil(len(cell) / self._columns[at].width))
            elif cell is None:
                self._sheet.write_blank(row, at, None, style)
            else:
                self._sheet.write_number(row, at, float(cell), style)
        self._sheet.set_row(row, LINE_POINTS * lines)
        self.row += 1


def _style(column: Column, *, first: bool) -> dict[str, object]:
    if column.number_format:
        return {"num_format": column.number_format, "align": "right", "valign": "vcenter"}
    return {"num_format": "@", "align": "left", "valign": "vcenter", "indent": int(not first), "text_wrap": True}


def buyers_sheet(quote: Quote, title: str, firm: str, standing: str) -> bytes:
    file = BytesIO()
    with new_workbook(file) as book:
        add_quote(book, quote, titles_of(quote, title, firm, standing))
    return file.getvalue()


def titles_of(quote: Quote, title: str, firm: str, standing: str) -> list[str]:
    basis = f"Prices in {quote.currency}: {quote.basis}."
    return [f"Pricing schedule: {title}", ". ".join(filter(None, (firm, standing))), basis]


def money_format(currency: str) -> str:
    return f'"{sign(currency)}"#,##0' + (f".{'0' * places(currency)}" if places(currency) else "")


def add_quote(
    book: Any, quote: Quote, titles: Sequence[str], unit_prices: Sequence[str] = (), suffix: str = ""
) -> None:
    """`unit_prices` are a formula for each line, where the workings are in the workbook too."""
    money, digits = money_format(quote.currency), places(quote.currency)
    years = [Column(f"Year {year}", _MONEY_WIDTH, money) for year in range(1, quote.years + 1)]
    described = [Column(heading, width) for heading, width in _PRICES.items()]
    summary = Tab(book, f"Summary{suffix}", titles, [*described[:3], *years, Column("Total", _MONEY_WIDTH, money)])
    described[4:6] = [Column("Year", 7, "0"), Column("Quantity", 11, "General")]
    priced = [Column("Unit price", _MONEY_WIDTH, money), Column("Amount", _MONEY_WIDTH, money)]
    prices = Tab(book, f"Prices{suffix}", titles, [*described, *priced])

    for at, line in enumerate(quote.lines):
        unit_price = Formula(unit_prices[at], line.unit_price) if unit_prices else line.unit_price
        amount = Formula(f"=ROUND(F{prices.row}*H{prices.row},{digits})", line.amount)
        what = (line.line, line.description, line.charging.label, line.role)
        prices.add(*what, line.year, line.quantity, line.unit, unit_price, amount)
    total, gap = prices.row, [None] * 6
    prices.add(None, f"Total excluding {quote.tax_name}", *gap, _sum("I", total, quote.total), bold=True)
    tax = Formula(f"=ROUND(I{total}*F{total + 1}/100,{digits})", quote.tax)
    prices.add(None, quote.tax_name, None, None, None, quote.tax_rate, "%", None, tax)
    with_tax = Formula(f"=I{total}+I{total + 1}", quote.total_with_tax)
    prices.add(None, f"Total including {quote.tax_name}", *gap, with_tax, bold=True)
    _summarise(summary, prices.name, quote)


def _summarise(summary: Tab, prices: str, quote: Quote) -> None:
    """A row for each package and a column for each year, as buyers usually lay prices out."""
    years, last = range(1, quote.years + 1), xl_col_to_name(2 + quote.years)
    for _, run in groupby(enumerate(quote.lines, FIRST_ROW), key=lambda pair: pair[1].package):
        rows, lines = zip(*run, strict=True)
        of_year, amounts = (f"{prices}!{column}{rows[0]}:{column}{rows[-1]}" for column in "EI")
        cells = [
            Formula(f"=SUMIF({of_year},{year},{amounts})", added(line.amount for line in lines if line.year == year))
            for year in years
        ]
        total = Formula(f"=SUM(D{summary.row}:{last}{summary.row})", added(line.amount for line in lines))
        summary.add(lines[0].line, lines[0].package_name, lines[0].charging.label, *cells, total)
    totals = [*map(quote.total_of_year, years), quote.total]
    sums = [_sum(xl_col_to_name(at), summary.row, value) for at, value in enumerate(totals, 3)]
    summary.add(None, f"Total excluding {quote.tax_name}", None, *sums, bold=True)


def _sum(column: str, below: int, value: Decimal) -> Formula:
    return Formula(f"=SUM({column}{FIRST_ROW}:{column}{below - 1})", value)
