"""`workbench research` and `workbench outcome`: what earlier bids teach this one, and how it ended."""

from datetime import date
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import Day, OneOf
from workbench.cli.options import Call, bid_option, on_workspace, signed
from workbench.cli.terminal import say
from workbench.errors import BadInput
from workbench.phrases import short_date

if TYPE_CHECKING:
    from workbench.commercial.knowledge.rows import OpenDeal


@click.command()
@bid_option
@click.option("--client", default="", help="The client's name, where the pack's is wrong or missing.")
@on_workspace
def research(call: Call, client: str) -> None:
    """Find comparable past deals, and what the firm knows of this client."""
    found = call.bid().research(client)

    def draw() -> None:
        say("Comparable deals" if found.comparable else "No past deal is comparable.")
        for one in found.comparable:
            say(f"- {_deal(one.deal)}\n  {' '.join(one.why)}")
        known = [
            *map(_deal, found.client_deals),
            *(f"{record.title} (record {record.id})" for record in found.client_records),
            *(f"{bid.title or bid.bid} (bid {bid.bid}, with no outcome yet)" for bid in found.client_bids),
        ]
        if not found.client:
            say("\nThe pack does not make the client's name plain. Give it with --client.")
        else:
            say("\n- ".join((f"\nWhat the firm knows of {found.client}", *(known or ["Nothing yet."]))))

    call.report(found, draw)


@click.command()
@click.argument("ending", required=False, type=OneOf("won", "lost", "withdrawn"))
@bid_option
@click.option("--why", "--note", "why", default="", help="What decided it.")
@click.option("--on", "day", type=Day(), help="The day that it was decided. By default, today.")
@click.option("--winning-price", metavar="AMOUNT", help="The winner's price, if you know it.")
@click.option("--currency", default="", metavar="CODE", help="Of the winning price, if the bid was not priced here.")
@click.option("--client", default="", help="The client's name, where the pack's is wrong or missing.")
@click.option("--sector", default="", help="The client's sector, such as Housing.")
@signed(required=False)
@on_workspace
def outcome(
    call: Call, ending: str | None, why: str, day: date | None, winning_price: str | None, **about: str
) -> None:
    """Show or record how a bid ended. It then counts as a past deal."""
    outcomes = call.bid().outcome
    if ending is None:
        deal = outcomes.get(by=call.author())
    elif not call.by:
        raise BadInput("An outcome is signed. Say who records it with --by.")
    else:
        deal = outcomes.record(ending, why, by=call.signer(), day=day, winning_price=winning_price, **about)
    call.report(deal, _deal(deal) if deal else "No outcome is recorded yet.")


def _deal(deal: "OpenDeal") -> str:
    return f"{deal.title} for {deal.client}: {deal.outcome} on {short_date(deal.closed_on)}. {deal.reason}".strip()
