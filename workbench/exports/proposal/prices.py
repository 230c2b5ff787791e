"""The price volume's tables, from what the buyer is quoted."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from workbench.commercial.estimating.methods import spell
from workbench.commercial.pricing.money import percent, written
from workbench.commercial.pricing.price import PricedLine, Quote, added
from workbench.exports.proposal.content import Chapter, Column, Line, Paragraph, Style, Table


def price_chapters(quote: Quote) -> Iterator[Chapter]:
    basis = Paragraph(text=f"Prices are in {quote.currency}: {quote.basis}.")
    by_year = (Paragraph(text="By year", style=Style.MINOR_HEADING), _by_year(quote)) if quote.years > 1 else ()
    yield Chapter(key="price-summary", title="Price summary", blocks=(basis, _summary(quote), *by_year))
    yield Chapter(key="price-schedule", title="Schedule of prices", blocks=(_schedule(quote),))


def _summary(quote: Quote) -> Table:
    money, lines = partial(written, currency=quote.currency), []
    for _, run in groupby(quote.lines, key=lambda line: line.package):
        first, *_ = priced = list(run)
        amount = money(added(line.amount for line in priced))
        lines.append(Line(cells=(first.line, first.package_name, first.charging.label, amount)))
    lines += [
        Line(cells=("", f"Total excluding {quote.tax_name}", "", money(quote.total)), total=True),
        Line(cells=("", f"{quote.tax_name} at {percent(quote.tax_rate)}", "", money(quote.tax))),
        Line(cells=("", f"Total including {quote.tax_name}", "", money(quote.total_with_tax)), total=True),
    ]
    return Table(columns=_columns({"Line": 9, "Description": 44, "Basis": 23}, {"Amount": 24}), lines=tuple(lines))


def _by_year(quote: Quote) -> Table:
    totals = {f"Year {year}": quote.total_of_year(year) for year in range(1, quote.years + 1)}
    lines = [Line(cells=(year, written(total, quote.currency))) for year, total in totals.items()]
    lines.append(Line(cells=(f"Total excluding {quote.tax_name}", written(quote.total, quote.currency)), total=True))
    return Table(columns=_columns({"Contract year": 76}, {"Amount": 24}), lines=tuple(lines))


def _schedule(quote: Quote) -> Table:
    money = partial(written, currency=quote.currency)
    lines = [
        Line(
            cells=(
                line.line,
                line.description if line.role in line.description else f"{line.description}: {line.role}",
                str(line.year),
                _quantity(line),
                money(line.unit_price),
                money(line.amount),
            )
        )
        for line in quote.lines
    ]
    lines.append(Line(cells=("", f"Total excluding {quote.tax_name}", "", "", "", money(quote.total)), total=True))
    columns = _columns({"Line": 8, "Description": 30}, {"Year": 8, "Quantity": 16, "Unit price": 18, "Amount": 20})
    return Table(columns=columns, lines=tuple(lines))


def _columns(words: dict[str, int], figures: dict[str, int]) -> tuple[Column, ...]:
    return tuple(
        Column(heading=name, share=share, figures=name in figures) for name, share in (words | figures).items()
    )


def _quantity(line: PricedLine) -> str:
    plural = line.quantity != 1 and line.unit in ("hour", "day", "week", "month", "year")
    return f"{spell(line.quantity)} {line.unit}{'s' * plural}"
