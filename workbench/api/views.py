"""The public views as frames, brought up to date first. Some are worked out in Python, from open values only."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import TYPE_CHECKING

from workbench.api.bid_desk import BidDesk
from workbench.api.deliverables import Deliverables
from workbench.api.desk import Desk
from workbench.api.knowledge import Knowledge
from workbench.api.price import Pricing
from workbench.api.risks import Risks
from workbench.api.sections import Sections
from workbench.response.builds.handed_in import handed_in
from workbench.response.builds.stored import load_build
from workbench.store.database import Record
from workbench.store.public import stored_view, view_named
from workbench.store.sandbox import run_sql
from workbench.tender.bids import timetables

if TYPE_CHECKING:
    import polars as pl

_FROM_THE_LAST_CHECK = ("requirements", "builds", "findings")


def public_frame(desk: Desk, name: str, bid: str | None = None, as_of: date | None = None) -> "pl.DataFrame":
    """Of one bid, or of all. An archived bid is not checked again for a view that the database holds."""
    import polars as pl

    view = view_named(name)
    if view.name == "outcomes":
        return pl.DataFrame(list(_outcomes(desk, bid)), schema=view.frame_schema())
    if rows_of := _WORKED_OUT.get(view.name):
        rows = [{"bid": one.bid, **row} for one in _each(desk, bid, as_of, archived=True) for row in rows_of(one)]
        return pl.DataFrame(rows, schema=view.frame_schema())
    for one in _each(desk, bid, None, archived=False) if view.name in _FROM_THE_LAST_CHECK else ():
        one.refresh()
    return desk.read(stored_view, view.name, bid, as_of=as_of).clone()


def ask_sql(desk: Desk, sql: str, bid: str | None = None, as_of: date | None = None) -> "pl.DataFrame":
    return run_sql(sql, lambda name: public_frame(desk, name, bid, as_of))


def _each(desk: Desk, bid: str | None, as_of: date | None, *, archived: bool) -> Iterator[BidDesk]:
    names = [bid] if bid else [known.bid for known in desk.read(timetables, archived)]
    for position, name in enumerate(names):
        if names[1:]:
            desk.progress("Reading bids", position, len(names))
        yield BidDesk(desk, name, as_of)


def _sections(desk: BidDesk) -> Iterator[Record]:
    built = {section.key: section for section in desk.checked(load_build, None).draft.sections}
    for position, state in enumerate(Sections(desk).all(), start=1):
        yield state.model_dump(mode="json", include={"key", "title", "kind", "owner", "stage", "rows", "accepted"}) | {
            "position": position,
            "criterion": state.criterion or None,
            "weight": state.weight,
            "words": len(handed_in(built[state.key], pending=True).split()) if state.key in built else 0,
            "blockers": len(state.blockers),
            "author": state.text.author if state.text else None,
        }


def _deliverables(desk: BidDesk) -> Iterator[Record]:
    kept = {"id", "title", "owner", "state", "volume", "required_name", "needs_signature", "faults"}
    for item in Deliverables(desk).all():
        yield item.model_dump(mode="json", include=kept) | {"file": item.handed_in.name if item.handed_in else None}


def _risks(desk: BidDesk) -> Iterator[Record]:
    for risk in Risks(desk).all():
        yield risk.model_dump(mode="json", include={"topic", "title", "stance"}) | {
            "id": risk.id,
            "owner": risk.owner_role.label,
            "blocks": risk.blocks,
            "choice": risk.choice.value if risk.choice else None,
            "decided_by": risk.ruling.person if risk.ruling else None,
            "sources": list(dict.fromkeys(clause.where for clause in risk.clauses)),
        }


def _quoted_prices(desk: BidDesk) -> Iterator[Record]:
    price = Pricing(desk)
    for line in price.lines():
        figures = {name: float(getattr(line, name)) for name in ("quantity", "unit_price", "amount")}
        yield line.model_dump(mode="json", exclude={"package_name"}) | figures | {"currency": price.quote().currency}


def _outcomes(desk: Desk, bid: str | None) -> Iterator[Record]:
    for deal in Knowledge(desk).deals():  # with nobody signed in, so without prices
        if bid is None or deal.bid in (None, bid):
            effort = float(deal.effort_days) or None
            yield deal.model_dump(exclude={"packages"}) | {"outcome": deal.outcome.value, "effort_days": effort}


_WORKED_OUT: dict[str, Callable[[BidDesk], Iterator[Record]]] = {
    "sections": _sections,
    "deliverables": _deliverables,
    "risks": _risks,
    "quoted_prices": _quoted_prices,
}
