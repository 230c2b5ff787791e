"""`workbench price`: pricing a bid, and opening any of its numbers."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    out_option,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say

if TYPE_CHECKING:
    from workbench.api.price import Pricing
    from workbench.commercial.pricing.price import Derivation


@click.group(cls=Verbs)
def price() -> None:
    """Price the estimate from the rate card. Quoted prices are open; rates and margins need --by."""


@price.command()
@bid_option
@on_workspace
def show(call: Call) -> None:
    """Show the quoted lines and totals."""
    pricing = call.bid().price
    pricing.quote()  # refuses a bid with no price, in JSON too
    call.report(pricing.status(), lambda: _show(pricing))


@price.command("set")
@click.option("--currency", metavar="CODE", help="What the buyer is quoted in.")
@click.option("--years", type=int, help="The contract's length.")
@click.option("--time-unit", type=OneOf("day", "hour"), help="What time is quoted by.")
@click.option("--indexation", metavar="PERCENT", help="The yearly rise in rates.")
@click.option("--contingency", metavar="PERCENT", help="Added for risk.")
@click.option("--discount", metavar="PERCENT", help="Taken off the price.")
@click.option("--tax", metavar="PERCENT", help="Shown beside the total.")
@click.option("--tax-name", help="Such as VAT.")
@click.option("--exchange", nargs=3, multiple=True, metavar="CURRENCY RATE SOURCE", help="Replaces the list.")
@bid_option
@signed()
@on_workspace
def set_price(call: Call, exchange: tuple[tuple[str, str, str], ...], **given: str | int | None) -> None:
    """Price the bid. Terms that are not given stay as they were."""
    pricing = call.bid().price
    changes: dict[str, object] = {
        key: value.removesuffix("%") if isinstance(value, str) else value
        for key, value in given.items()
        if value is not None
    }
    if exchange:
        changes["exchange"] = [dict(zip(("currency", "rate", "source"), one, strict=True)) for one in exchange]
    pricing.set(by=call.signer(), seen=None, **changes)
    call.report(pricing.status(), lambda: _show(pricing))


@price.command()
@click.argument("name")
@click.option("--package", help="The work package that it is for.")
@click.option("--kind", type=OneOf("expense", "third_party"), help="Which sort of cost it is.")
@click.option("--quantity", metavar="NUMBER", help="How many units.")
@click.option("--unit", help="What the quantity counts.")
@click.option("--unit-cost", metavar="AMOUNT", help="Without it, the rate card's line of this name is used.")
@click.option("--currency", metavar="CODE", help="Of the unit cost.")
@click.option("--markup", metavar="PERCENT", help="Added to the cost.")
@click.option("--remove", is_flag=True, help="Remove it.")
@bid_option
@signed()
@on_workspace
def cost(call: Call, name: str, remove: bool, **given: str | None) -> None:
    """Add, replace or remove an expense or a third-party cost, and price the bid again."""
    pricing = call.bid().price
    if remove:
        pricing.remove_cost(name, package=given["package"], by=call.signer())
    else:
        pricing.set_cost(name, by=call.signer(), **given)
    call.report(pricing.status(), lambda: _show(pricing))


@price.command()
@click.argument("number", default="total")
@bid_option
@signed(required=False)
@on_workspace
def why(call: Call, number: str) -> None:
    """Show how a number was reached: total, tax, margin, "year 2", or a package."""
    tree = call.bid().price.why(number, by=call.author())
    call.report(tree, "\n".join(_branches(tree)))


@price.command()
@bid_option
@signed()
@on_workspace
def margin(call: Call) -> None:
    """Show cost, margin and any departure from the policy."""
    from workbench.commercial.pricing.money import percent, written

    pricing = call.bid().price
    held = pricing.margin(by=call.signer())
    lines = ["No margin can be worked out: a rate has no cost, or the price is zero."]
    if held.cost is not None and held.margin is not None:
        lines = [f"Cost {written(held.cost, pricing.quote().currency)}, margin {percent(held.margin)}."]
    for one in held.deviations:
        precedents = ", ".join(deal.id for deal in one.precedents) or "none"
        standing = f"Approved by {one.approval.person}." if one.approval else f"Not approved. Precedents: {precedents}."
        lines.append(f"{one.message} {standing}")
    call.report(held, "\n".join(lines))


@price.command()
@click.argument("departure", type=OneOf("margin", "discount", "contingency"))
@click.option("--deal", required=True, help="The past deal that it cites: its id, title or client.")
@bid_option
@note_option
@signed()
@on_workspace
def approve(call: Call, departure: str, deal: str, note: str) -> None:
    """As a commercial reviewer, approve a departure from the policy."""
    entry = call.bid().price.approve(departure, deal=deal, by=call.signer(), note=note)
    call.report_signed([entry], f"Approved the {departure}. It lapses if the price changes.")


@price.command("what-if")
@click.argument("totals", nargs=-1)
@click.option("--rival", metavar="PRICE", help="The lowest price of anyone else.")
@click.option("--scoring", type=OneOf("ratio", "linear"), help="By default, the pack's formula.")
@click.option("--points", help="What price is worth in the evaluation.")
@bid_option
@signed()
@on_workspace
def what_if(call: Call, totals: tuple[str, ...], rival: str | None, scoring: str | None, points: str | None) -> None:
    """Show margin and price score at other totals. Nothing is saved."""
    from workbench.commercial.pricing.money import written

    tried = call.bid().price.what_if(by=call.signer(), rival=rival, totals=totals, scoring=scoring, points=points)
    table = [(written(s.total, tried.currency), s.discount, s.margin, s.score, s.rival_score) for s in tried.scenarios]
    call.report(tried, lambda: say_table(("price", "discount %", "margin %", "score", "rival's"), table))


@price.command()
@out_option(".xlsx")
@click.option("--internal", is_flag=True, help="With rates, cost and margin. It needs --by.")
@bid_option
@signed(required=False)
@on_workspace
def sheet(call: Call, out: Path, internal: bool) -> None:
    """Write the pricing sheet, with live formulas, to a new file."""
    bid = call.bid()
    if internal:
        data = bid.price.internal_sheet(by=call.author())
    else:
        data = bid.price.buyers_sheet(draft=not bid.signing.state().signed)
    call.report_file(out, data)


def _show(pricing: "Pricing") -> None:
    from workbench.commercial.pricing.money import written

    quote, status = pricing.quote(), pricing.status()

    def money(amount: Decimal) -> str:
        return written(amount, quote.currency)

    table = [
        (
            one.package,
            one.description,
            one.role,
            one.year,
            one.quantity,
            one.unit,
            money(one.unit_price),
            money(one.amount),
        )
        for one in quote.lines
    ]
    say_table(("package", "description", "role", "year", "quantity", "unit", "unit price", "amount"), table)
    say(f"Total {money(quote.total)}: {quote.basis}. With {quote.tax_name}, {money(quote.total_with_tax)}.")
    unapproved = status and status.unapproved and "It departs from the pricing policy. See `workbench price margin`."
    for notice in (status and status.out_of_date, unapproved, pricing.over_ceiling()):
        if notice:
            say(notice)


def _branches(tree: "Derivation", depth: int = 0) -> Iterator[str]:
    yield "  " * depth + "  ".join(filter(None, (f"{tree.label}:", tree.value, tree.how and f"({tree.how})")))
    for part in tree.parts:
        yield from _branches(part, depth + 1)
