"""Past deals, put together from the lines of a sheet."""

from collections.abc import Iterator, Sequence
from datetime import date

from workbench.commercial.knowledge.rows import DealLine, PastDeal, PastPackage
from workbench.phrases import bare_words

_OF_THE_DEAL = ("sector", "outcome", "reason", "currency", "price", "winning_price", "margin", "discount")


def deal_id(client: str, title: str, closed_on: date) -> str:
    return bare_words(f"{client} {title} {closed_on.year}", "-")


def deals_of(lines: Sequence[DealLine]) -> list[PastDeal]:
    return [_deal(name, [lines[at] for at in places]) for name, places in _grouped(lines).items()]


def disagreements(lines: Sequence[DealLine]) -> list[tuple[int, str]]:
    """The lines that say something else about their deal than an earlier line does."""
    return [fault for places in _grouped(lines).values() for fault in _disagreements(lines, places)]


def _disagreements(lines: Sequence[DealLine], places: Sequence[int]) -> Iterator[tuple[int, str]]:
    for field in _OF_THE_DEAL:
        said = [(at, value) for at in places if (value := getattr(lines[at], field)) not in (None, "")]
        for at, value in said[1:]:
            if value != said[0][1]:
                yield at, f"the {field.replace('_', ' ')} is that of the whole deal, and an earlier row gives another"


def _grouped(lines: Sequence[DealLine]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, line in enumerate(lines):
        places.setdefault(deal_id(line.client, line.title, line.closed_on), []).append(at)
    return places


def _deal(name: str, lines: Sequence[DealLine]) -> PastDeal:
    said = {
        field: value
        for line in reversed(lines)
        for field in ("client", "title", "closed_on", *_OF_THE_DEAL)
        if (value := getattr(line, field)) not in (None, "")
    }
    packages = tuple(
        PastPackage(
            name=line.package or line.kind or line.title,
            kind=line.kind,
            size=line.size,
            size_unit=line.size_unit,
            effort_days=line.effort_days,
        )
        for line in lines
        if line.package or line.kind or line.effort_days
    )
    return PastDeal(id=name, packages=packages, **said)
