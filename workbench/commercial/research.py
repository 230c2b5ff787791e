"""The researcher's contract: comparable past deals, and what the firm knows of the client. It is given no price."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from workbench.commercial.knowledge.columns import without
from workbench.commercial.knowledge.rows import DealOutcome, OpenDeal
from workbench.commercial.knowledge.tables import past_deals
from workbench.commercial.packages import work_packages
from workbench.language.vocabulary import section, stems, word_set
from workbench.library.clients import same_client
from workbench.library.shelf import standings
from workbench.phrases import bare_words
from workbench.store.database import Database
from workbench.tender.brief.items import Brief
from workbench.tender.register import live, pack_rows
from workbench.values import Frozen

MOST_DEALS = 8
_LEAST_SCORE = 1.0
_OFTEN = 2  # rows of the register that must speak of a kind of work


class Mention(Frozen):
    """A record of the library that names the client."""

    id: str
    title: str
    type: str
    approved: bool


class EarlierBid(Frozen):
    bid: str
    client: str
    title: str


class ResearcherContext(Frozen):
    """All that the researcher is given."""

    client: str
    title: str
    requirements: tuple[str, ...]
    kinds: tuple[str, ...]  # of this bid's work packages
    deals: tuple[OpenDeal, ...]
    records: tuple[Mention, ...]
    bids: tuple[EarlierBid, ...]


class Comparable(Frozen):
    deal: OpenDeal
    why: tuple[str, ...]


class Research(Frozen):
    """The researcher's return."""

    client: str
    comparable: tuple[Comparable, ...]
    client_deals: tuple[OpenDeal, ...]
    client_records: tuple[Mention, ...]
    client_bids: tuple[EarlierBid, ...]  # those with no outcome yet


def researcher_context(db: Database, bid: str, client: str = "") -> ResearcherContext:
    briefs = {row["name"]: Brief.model_validate_json(row["brief"] or "{}") for row in db.select("bids", order="number")}
    own, deals = briefs.pop(bid), past_deals(db)
    client = client.strip() or next((deal.client for deal in deals if deal.bid == bid), own.client)
    ended = {deal.bid for deal in deals}
    return ResearcherContext(
        client=client,
        title=own.title,
        requirements=tuple(row.text for row in live(pack_rows(db, bid))),
        kinds=tuple(package.kind or package.name for package in work_packages(db, bid)),
        deals=tuple(deal.without_prices() for deal in deals if deal.bid != bid),
        records=tuple(_mentions(db, client)),
        bids=tuple(EarlierBid(bid=n, client=b.client, title=b.title) for n, b in briefs.items() if n not in ended),
    )


def research(context: ResearcherContext) -> Research:
    own = [deal for deal in context.deals if same_client(deal.client, context.client)]
    likeness = _Likeness(context, own)
    scored = sorted(((*likeness.of(deal), deal) for deal in context.deals), key=lambda one: -one[0])
    alike = [Comparable(deal=deal, why=why) for score, why, deal in scored if score >= _LEAST_SCORE]
    # A loss teaches as much as a win, so the nearest of each has a place however many of the other there are.
    nearest = [next((one for one in alike if one.deal.outcome is kind), None) for kind in DealOutcome]
    kept = list(dict.fromkeys(one.deal.id for one in (*nearest, *alike) if one))[:MOST_DEALS]
    return Research(
        client=context.client,
        comparable=tuple(one for one in alike if one.deal.id in kept),
        client_deals=tuple(own),
        client_records=context.records,
        client_bids=tuple(bid for bid in context.bids if same_client(bid.client, context.client)),
    )


def _own_name(client: str) -> str:
    common = section("clients", "research")
    return without(client, (*common["bodies"], *common["forms"])) or bare_words(client)


def _terms(text: str) -> frozenset[str]:
    return frozenset(stem for stem in stems(text) if stem.isalpha()) - _common()


@cache
def _common() -> frozenset[str]:
    return frozenset(stem for word in section("words", "research")["common"] for stem in stems(word))


class _Likeness:
    def __init__(self, context: ResearcherContext, own: Sequence[OpenDeal]) -> None:
        self._own = {deal.id for deal in own}
        self._sector = next((deal.sector.casefold() for deal in own if deal.sector), None)
        self._bodies = set(bare_words(context.client).split()) & word_set("clients", "bodies", "research")
        self._title = _terms(context.title) - _terms(context.client)
        self._rarity = Counter(term for deal in context.deals for term in _terms(deal.title))
        self._deals = len(context.deals)
        rows, planned = [_terms(text) for text in context.requirements], set(map(_terms, context.kinds))
        kinds = {_terms(package.kind or package.name) for deal in context.deals for package in deal.packages}
        self._wanted = {
            kind
            for kind in kinds
            if kind and (kind in planned or kind <= self._title or sum(kind <= row for row in rows) >= _OFTEN)
        }

    def of(self, deal: OpenDeal) -> tuple[float, tuple[str, ...]]:
        """A deal that shares only its sector, or a little of its work, falls short."""
        reasons = list(self._reasons(deal))
        return sum(weight for weight, _ in reasons), tuple(why for _, why in reasons)

    def _reasons(self, deal: OpenDeal) -> Iterator[tuple[float, str]]:
        if deal.id in self._own:
            yield 1.5, "It was for the same client."
        elif self._sector and deal.sector.casefold() == self._sector:
            yield 0.5, f"It was in the same sector: {deal.sector}."
        elif bodies := self._bodies & set(bare_words(deal.client).split()):
            yield 0.4, f"Its client is also a {' '.join(w for w in bare_words(deal.client).split() if w in bodies)}."
        if shared := self._title & _terms(deal.title):
            weight = sum(0.4 + 0.2 * math.log(self._deals / self._rarity[term]) for term in shared)
            said = [word for word in bare_words(deal.title).split() if _terms(word) & shared]
            yield weight, f"Its title shares: {', '.join(dict.fromkeys(said))}."
        if alike := [one for one in deal.packages if _terms(one.kind or one.name) in self._wanted]:
            days = sum(one.effort_days or 0 for one in alike)
            share = float(days / deal.effort_days) if deal.effort_days else len(alike) / len(deal.packages)
            kinds = dict.fromkeys((one.kind or one.name).lower() for one in alike)
            yield 1.5 * share, f"It had work that this tender asks for: {', '.join(kinds)}."


def _mentions(db: Database, client: str) -> Iterator[Mention]:
    """Those with the client's whole name in their text, or its own name in their title."""
    if not (name := bare_words(client)):
        return
    found = db.execute(
        "SELECT DISTINCT version FROM passages "
        "WHERE contains(' ' || regexp_replace(lower(text), '[^\\pL\\pN]+', ' ', 'g') || ' ', $name)",
        name=f" {without(client, section('clients', 'research')['forms']) or name} ",
    )
    versions = {row["version"] for row in found}
    for record in standings(db):
        titled = f" {_own_name(client)} " in f" {bare_words(f'{record.title} {record.file_name}')} "
        if record.in_use and (titled or record.version in versions):
            yield Mention(id=record.id, title=record.title, type=record.type, approved=record.state == "approved")
