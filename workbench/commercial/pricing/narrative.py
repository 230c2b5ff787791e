"""The facts that follow from a quote, and the price narrative that cites them. Both are open."""

from workbench.commercial.packages import Charging
from workbench.commercial.pricing.money import percent, written
from workbench.commercial.pricing.price import Quote
from workbench.response.sections.marks import fact_mark, quoted

TOTAL, BASIS = "Total price", "Price basis"
_PROMISES = {
    Charging.FIXED: "We will charge a fixed price for",
    Charging.TIME_AND_MATERIALS: "We will charge for time worked and costs incurred, as quoted, on",
    Charging.RECURRING: "We will make an annual charge for",
}


def price_facts(quote: Quote) -> dict[str, str]:
    total = written(quote.total, quote.currency)
    return {TOTAL: total.removesuffix(".00"), BASIS: quote.basis}


def price_narrative(quote: Quote) -> str:
    """Its one amount is a fact mark, so the words cannot fall behind the price."""
    paragraphs = [f"We will charge a total price of {fact_mark(TOTAL)}. The basis is {fact_mark(BASIS)}."]
    for charging, promise in _PROMISES.items():
        lines = (line for line in quote.lines if line.charging is charging and line.amount)
        if names := dict.fromkeys(line.package_name for line in lines):
            paragraphs.append(f"{promise} {quoted(names)}.")
    if quote.tax_rate:
        paragraphs.append(f"We will add {quote.tax_name} at {percent(quote.tax_rate)} to each invoice.")
    return "\n".join(paragraphs)
