"""`bid.research` and `bid.outcome`: what earlier bids teach this one, and what this one leaves for the next."""

from datetime import date

from workbench.agents.runs import Agent, Run
from workbench.api.bid_desk import BidDesk
from workbench.api.given import Number, valid
from workbench.commercial.knowledge.numbers import typed_amount
from workbench.commercial.knowledge.rows import OpenDeal, PastDeal
from workbench.commercial.outcomes import Ending, record_outcome, recorded_deal
from workbench.commercial.research import Research, research, researcher_context
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.phrases import counted
from workbench.values import content_hash


class Researcher:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def __call__(self, client: str = "") -> Research:
        """Comparable deals and what the firm knows of the client. `client` corrects the name read from the pack."""
        return self._desk.desk.remember(("research", self._desk.bid, client), lambda: self._run(client))

    def _run(self, client: str) -> Research:
        run, store = Run(Agent.RESEARCHER, self._desk.bid), self._desk.desk.store
        context = self._desk.stored(researcher_context, client)
        found, inputs = research(context), content_hash(context.model_dump())
        with store.reading() as db:
            if client or not context.deals or run.done_by(db, inputs):
                return found
        with store.writing() as db:
            run.record(db, inputs, 0, f"Found {counted(len(found.comparable), 'comparable deal')}")
        return found


class Outcomes:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def get(self, *, by: Signer | None = None) -> OpenDeal | None:
        """The past deal that this bid became. With the right to prices, it is a `PastDeal`."""
        deal = self._desk.stored(recorded_deal)
        return deal.without_prices() if deal and Restriction.PRICING not in self._desk.desk.rights(by) else deal

    def record(
        self,
        outcome: str,
        why: str,
        *,
        by: Signer,
        day: date | None = None,
        client: str = "",
        sector: str = "",
        winning_price: Number | None = None,
        currency: str = "",
    ) -> PastDeal:
        """Won, lost or withdrawn. A submitted bid is frozen but for this."""
        said = {"outcome": outcome.strip().lower(), "reason": why, "day": day, "client": client, "sector": sector}
        if isinstance(winning_price, str):
            winning_price, currency = typed_amount(winning_price, currency)
        ending = valid(
            Ending, said | {"winning_price": winning_price, "currency": currency.strip() or None}, "The outcome"
        )
        with self._desk.desk.signing(by) as (db, pen):
            return record_outcome(db, pen, self._desk.bid, ending)
