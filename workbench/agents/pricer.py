"""The pricer alone reads the rate card. What it hands on is open: the quote, two facts and the price narrative."""

from workbench.agents.estimator import record_estimates
from workbench.agents.runs import Agent, Run
from workbench.commercial.prices import keep_price, work_out_price
from workbench.commercial.pricing.narrative import price_facts, price_narrative
from workbench.commercial.pricing.price import Quote
from workbench.commercial.pricing.terms import Terms
from workbench.phrases import counted
from workbench.response.facts.register import derive_fact
from workbench.response.sections.outline import PRICE_NARRATIVE
from workbench.response.sections.returns import return_of
from workbench.response.sections.submitting import InBox
from workbench.store.database import Database


def price_and_narrate(db: Database, bid: str, terms: Terms, person: str, seen: str | None) -> Quote:
    record_estimates(db, bid)
    run = Run(Agent.PRICER, bid)
    price = work_out_price(db, bid, terms, seen)
    quote = price.quote
    for name, value in price_facts(quote).items():
        derive_fact(db, bid, name, value, agent=Agent.PRICER, changed_in="the price, on the Price page")
    if keep_price(db, bid, price, person):
        _narrate(db, bid, quote)
        run.record(db, quote.version, len(quote.lines), f"Priced {counted(len(quote.lines), 'line')}")
    return quote


def _narrate(db: Database, bid: str, quote: Quote) -> None:
    """In a section of its own, since many tenders forbid prices anywhere else. A person's words are left alone."""
    box = InBox(db, bid, None)
    section, text = box.writing.section(PRICE_NARRATIVE), price_narrative(quote)
    before = box.writing.text_of(section)
    if before is None or (before.origin.agent == Agent.PRICER and before.text != text):
        box.take(section, return_of(text, author={"agent": Agent.PRICER}), None)
