"""The form in which a bid's terms are set and it is priced."""

from decimal import Decimal
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workbench.api.bid import Bid
from workbench.commercial.packages import MOST_YEARS
from workbench.commercial.pricing.terms import CostKind, Terms, TimeUnit
from workbench.phrases import in_words
from workbench.web.grids import as_opened, edit_rows
from workbench.web.visit import attempt, current_visit, fresh_key

_EXCHANGE = {
    "currency": st.column_config.TextColumn("Currency", max_chars=3),
    "rate": st.column_config.NumberColumn("One of it buys", min_value=0, format="plain"),
    "source": st.column_config.TextColumn("Source and date", width="large"),
}


def edit_terms(bid: Bid) -> None:
    visit, status, name = current_visit(), bid.price.status(), f"terms of {bid.name}"
    current = bid.price.terms(by=visit.signer) or Terms.model_construct(currency="")
    terms, key = as_opened(name, current, field="currency"), fresh_key(name)
    seen = status.quote.version if status and terms == current else ""
    with st.form(key, border=False):
        changes = _figures(terms, key)
        st.caption(
            "**Expenses and third-party costs.** Leave the unit cost empty to use the rate card's line of that name."
        )
        changes["costs"] = _costs(bid, terms, key)
        with st.expander("Exchange rates", expanded=bool(terms.exchange)):
            changes["exchange"] = edit_rows([one.model_dump() for one in terms.exchange], _EXCHANGE, key=f"{key} fx")
        pressed = st.form_submit_button("Price the bid", type="primary")
    if pressed:
        attempt(lambda: bid.price.set(by=visit.signer, seen=seen, **changes), "Priced the bid.", renewing=name)


def _figures(terms: Terms, key: str) -> dict[str, Any]:
    cells, units = [*st.columns(4), *st.columns(4)], list(TimeUnit)

    def share(cell: DeltaGenerator, label: str, value: Decimal | None, empty: str) -> float | None:
        given = None if value is None else float(value)
        return cell.number_input(label, 0.0, 100.0, given, 1.0, "%g", placeholder=empty, key=f"{key} {label}")

    return {
        "currency": cells[0].text_input("Currency", terms.currency, 3, placeholder="GBP", key=f"{key} currency"),
        "years": cells[1].number_input("Years", 1, MOST_YEARS, terms.years, key=f"{key} years"),
        "tax_name": cells[2].text_input("Name of the tax", terms.tax_name, key=f"{key} tax name"),
        "tax": share(cells[3], "Tax, %", terms.tax, "None") or 0,
        "indexation": share(cells[4], "Indexation, % a year", terms.indexation, "The policy's"),
        "contingency": share(cells[5], "Contingency, %", terms.contingency, "The policy's"),
        "discount": share(cells[6], "Discount, %", terms.discount, "None") or 0,
        "time_unit": cells[7].selectbox("Quote time by the", units, units.index(terms.time_unit), key=f"{key} unit"),
    }


def _costs(bid: Bid, terms: Terms, key: str) -> list[dict[str, Any]]:
    names = {estimate.package.id: estimate.package.name for estimate in bid.estimates.all()}
    columns = {
        "name": st.column_config.TextColumn("Item", width="medium"),
        "package": st.column_config.SelectboxColumn("For", options=list(names.values()), width="medium"),
        "kind": st.column_config.SelectboxColumn(
            "Kind", options=list(map(str, CostKind)), format_func=lambda kind: in_words(str(kind))
        ),
        "quantity": st.column_config.NumberColumn("Quantity", min_value=0, help="For an annual charge, each year's"),
        "unit": st.column_config.TextColumn("Unit"),
        "unit_cost": st.column_config.NumberColumn("Unit cost", min_value=0, format="plain"),
        "currency": st.column_config.TextColumn("Currency", max_chars=3),
        "markup": st.column_config.NumberColumn("Markup, %", min_value=0),
    }
    rows = [
        cost.model_dump() | {"package": names.get(cost.package, cost.package), "kind": cost.kind.value}
        for cost in terms.costs
    ]
    return edit_rows(rows, columns, key=f"{key} costs")
