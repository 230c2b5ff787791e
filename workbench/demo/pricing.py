"""The demo's estimate, as its delivery lead keeps it in a sheet, and how its people then settle and price it."""

from collections.abc import Iterator
from datetime import date

from workbench.api.bid import Bid
from workbench.commercial.estimating.reconciling import Standing
from workbench.commercial.pricing.money import written
from workbench.commercial.pricing.price import Quote
from workbench.decisions.log import Signer
from workbench.demo.files import dated_table
from workbench.response.sections.outline import PRICE_NARRATIVE

_WHY_HISTORY_STANDS = "Our tasks leave out cleaning up duplicate accounts, which earlier councils needed too."
_HOSTING = {"name": "Hosting", "package": "Hosting and licences", "quantity": 12, "unit": "month"}


def load_packages(bid: Bid, delivery: Signer, day: date) -> None:
    bid.estimates.import_file(dated_table("work-packages.csv", day), by=delivery)


def price_the_bid(bid: Bid, commercial: Signer) -> Quote:
    """The tender holds the charges fixed for its three years."""
    return bid.price.set(by=commercial, years=3, indexation=0, tax=20, tax_name="VAT", costs=[_HOSTING])


def settle_and_price(bid: Bid, delivery: Signer, commercial: Signer) -> Iterator[str]:
    yield from _cover_new_work(bid, delivery)
    for estimate in bid.estimates.all():
        if estimate.standing is Standing.DISAGREE and estimate.check:
            package, days = estimate.package, estimate.check.days
            bid.estimates.settle(package.id, days, by=delivery, note=_WHY_HISTORY_STANDS)
            yield f"Two estimates of {package.name} are {estimate.apart}% apart. {delivery.name} chooses {days} days."
    quote = price_the_bid(bid, commercial)
    bid.sections.accept(PRICE_NARRATIVE, by=commercial)
    yield f"{commercial.name} prices the bid at {written(quote.total, quote.currency)}: {quote.basis}."


def _cover_new_work(bid: Bid, delivery: Signer) -> Iterator[str]:
    """What the addendum added goes to the package that covers most of its section."""
    for title, rows in bid.estimates.uncovered().items():
        neighbours = {row.id for row in bid.estimates.sections()[title]}
        packages = [estimate.package for estimate in bid.estimates.all()]
        package = max(packages, key=lambda one: len(neighbours.intersection(one.rows)))
        bid.estimates.save(id=package.id, rows=[*package.rows, *(row.id for row in rows)], by=delivery)
        yield f"No package prices the new work in {title}. {delivery.name} adds it to {package.name}."
