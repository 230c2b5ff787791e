"""Price: what the buyer is quoted, how each number was reached, and for those with the right its terms and margin."""

from collections.abc import Callable
from decimal import Decimal
from html import escape

import streamlit as st

from workbench.commercial.prices import PriceStatus
from workbench.commercial.pricing.deviations import APPROVING, Deviation
from workbench.commercial.pricing.money import percent, places, written
from workbench.commercial.pricing.price import Derivation, Quote, added
from workbench.decisions.rights import Restriction
from workbench.web.links import page_link
from workbench.web.look import QUIET, day, plain, show_tabs
from workbench.web.price_terms import edit_terms
from workbench.web.price_what_if import show_what_if
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

WHO = "Only a commercial reviewer, the bid lead or a manager can see rates and margins, and price the bid."


def headline(status: PriceStatus) -> None:
    quote, ceiling = status.quote, bid.price.rules().ceiling
    total, with_tax, limit, margin = st.columns(4)
    total.metric("Total price", money(quote.total))
    with_tax.metric(plain(f"With {quote.tax_name}"), money(quote.total_with_tax))
    if ceiling:
        stated = ceiling.stated(quote.currency)
        label = f"The buyer's {'ceiling' if ceiling.binding else 'estimate'}{', a year' if ceiling.yearly else ''}"
        source = ceiling.source
        limit.metric(label, plain(stated), help=plain(f"{source.where}: “{source.quote}”"))
    else:
        limit.metric("The buyer's ceiling", "None found")
    if allowed:
        share = bid.price.margin(by=visit.signer).margin
        margin.metric("Margin", "Not known" if share is None else percent(share), help="With all contingency spent.")
    basis = quote.basis[:1].upper() + quote.basis[1:]
    st.caption(plain(f"{basis}. Priced by {status.priced_by} on {day(status.priced_at)}."))


def notices(status: PriceStatus) -> None:
    if status.out_of_date:
        st.warning(plain(f"This price is out of date. {status.out_of_date}"))
        if allowed and not frozen and st.button("Price it again", type="primary"):
            attempt(lambda: bid.price.set(by=visit.signer), "Priced the bid again.")
    if over := bid.price.over_ceiling():
        ceiling = bid.price.rules().ceiling
        (st.error if ceiling and ceiling.binding else st.warning)(plain(over))
    if unsettled := [one.package.name for one in bid.estimates.all() if one.standing.is_open]:
        st.warning(plain(f"These estimates are still open, so the price may move: {', '.join(unsettled)}."))
    charged = {line.package for line in status.quote.lines if line.amount}
    if free := dict.fromkeys(line.package_name for line in status.quote.lines if line.package not in charged):
        st.warning(plain(f"These are priced at nothing, so give each its tasks or a cost: {', '.join(free)}."))
    if allowed:
        for one in bid.price.margin(by=visit.signer).deviations:
            deviation(one, status.quote)
    elif status.unapproved:
        st.error("The price departs from the pricing policy, and awaits a commercial reviewer.")


def deviation(one: Deviation, quote: Quote) -> None:
    if approval := one.approval:
        st.success(plain(f"{one.message} {approval.person} approved it, citing {approval.deal}: {approval.reason}"))
        return
    st.error(plain(f"{one.message} A commercial reviewer must approve that, citing a past deal."))
    if not (APPROVING.falls_to(visit.workspace.people.roster(), visit.person) or visit.signer.standing_in):
        return
    key, alike = f"deviation {bid.name} {one.kind}", {deal.id for deal in one.precedents}
    seen = as_shown(key, quote.version)
    deals = {
        deal.id: f"{deal.title}, {deal.client} ({deal.outcome}{'; went as far' if deal.id in alike else ''})"
        for deal in sorted(visit.workspace.knowledge.deals(), key=lambda deal: deal.id not in alike)
    }
    with st.form(fresh_key(key), border=False):
        cited, why, button = st.columns([3, 3, 1], vertical_alignment="bottom")
        deal = cited.selectbox("Past deal", list(deals), None, deals.__getitem__, key=f"{key} deal") or ""
        note = why.text_input("Why it is right here", key=f"{key} note")
        pressed = button.form_submit_button("Approve", type="primary", width="stretch")
    if pressed:
        attempt(lambda: bid.price.approve(one.kind, deal=deal, by=visit.signer, note=note, seen=seen), "Approved.")


def schedule(quote: Quote) -> None:
    packages = {line.package: line for line in quote.lines}
    years = {f"Year {year}": year for year in range(1, quote.years + 1)}
    amounts: dict[tuple[str, int], Decimal] = {}
    for line in quote.lines:
        amounts[line.package, line.year] = amounts.get((line.package, line.year), Decimal()) + line.amount
    table: list[dict[str, object]] = [
        {"Line": line.line, "Package": line.package_name, "Charged as": line.charging.label}
        | {name: float(amounts[key, year]) if (key, year) in amounts else None for name, year in years.items()}
        | {"Total": float(added(amounts.get((key, year), Decimal()) for year in years.values()))}
        for key, line in packages.items()
    ]
    totals = {name: float(quote.total_of_year(year)) for name, year in years.items()} | {"Total": float(quote.total)}
    figure = st.column_config.NumberColumn(format=f"%,.{places(quote.currency)}f")
    picked = st.dataframe(
        [*table, {"Line": "", "Package": f"Total, {quote.currency}", "Charged as": ""} | totals],
        column_config=dict.fromkeys(totals, figure),
        alt="The price of each package in each year",
        hide_index=True,
        row_height=28,
        placeholder="",
        on_select="rerun",
        selection_mode="single-cell",
        key=f"schedule {quote.version}",
    )
    downloads()
    cells = picked["selection"]["cells"]
    row, column = cells[0] if cells else (len(packages), "Total")
    of = list(packages)[row] if row < len(packages) else column if column in years else "total"
    st.caption("Click any number above, and open the lines below, to see how it was reached.")
    derivation(of)


def derivation(of: str) -> None:
    st.html(branch(bid.price.why(of, by=visit.signer), opened=True))


def downloads() -> None:
    signer, icon = visit.signer, ":material/download:"

    def for_the_buyer() -> bytes:
        return bid.price.buyers_sheet(draft=not bid.signing.state().signed)

    with st.container(horizontal=True):
        st.download_button("The buyer's sheet", for_the_buyer, "pricing-schedule.xlsx", icon=icon, on_click="ignore")
        if allowed:
            label, name = "Our sheet, with cost and margin", "INTERNAL-pricing.xlsx"
            st.download_button(label, lambda: bid.price.internal_sheet(by=signer), name, icon=icon, on_click="ignore")


def branch(tree: Derivation, *, opened: bool = False) -> str:
    line = f'{escape(tree.label)} <b>{escape(tree.value)}</b> <span style="color:{QUIET}">{escape(tree.how)}</span>'
    if not tree.parts:
        return f'<div style="padding:2px 0 2px 1em">{line}</div>'
    parts = "".join(map(branch, tree.parts))
    summary = f'<summary style="cursor:pointer;padding:2px 0">{line}</summary>'
    return f'<details{" open" if opened else ""}>{summary}<div style="margin-left:1.3em">{parts}</div></details>'


def money(amount: Decimal) -> str:
    return plain(written(amount, bid.price.quote().currency))


visit = current_visit()
bid = visit.bid(page_title="Price")
st.title("Price")
status, allowed = bid.price.status(), Restriction.PRICING.admits(visit.person)
frozen = bool(bid.timetable().submitted_at)
if status:
    headline(status)
    notices(status)
    views: dict[str, Callable[[], None]] = {"Schedule": lambda: schedule(bid.price.quote())}
    if allowed:
        views |= {} if frozen else {"Terms": lambda: edit_terms(bid)}
        views["What if"] = lambda: show_what_if(bid)
        views["Margin"] = lambda: derivation("margin")
    show_tabs(views, key="price tabs")
    if not allowed:
        st.caption(WHO)
elif not bid.estimates.all():
    st.info("There is nothing to price yet. A price is worked out from the estimate and the firm's rate card.")
    page_link(bid, "estimate", "Start the estimate")
elif allowed and not frozen:
    st.info("The bid has no price yet. Give its terms, and it is worked out from the estimate and the rate card.")
    edit_terms(bid)
else:
    st.info(f"The bid has no price yet. {WHO}")
