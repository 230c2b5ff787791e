"""Research: comparable past deals, what the firm knows of this client, and how this bid ended."""

import streamlit as st

from workbench import clock
from workbench.commercial.knowledge.rows import DealOutcome, OpenDeal, PastDeal
from workbench.commercial.outcomes import RECORDING
from workbench.commercial.pricing.money import written
from workbench.commercial.research import Research
from workbench.phrases import counted, in_words
from workbench.web.links import page_link, record_link
from workbench.web.look import DATE_INPUT, Tone, day, plain
from workbench.web.visit import attempt, current_visit, fresh_key, page

TONES: dict[DealOutcome, Tone] = {DealOutcome.WON: "green", DealOutcome.LOST: "red", DealOutcome.WITHDRAWN: "gray"}


def show_deal(deal: OpenDeal, why: str = "") -> None:
    with st.container(border=True, gap=None):
        st.markdown(f":{TONES[deal.outcome]}-badge[{in_words(deal.outcome)}] **{plain(deal.title)}**")
        effort = counted(round(deal.effort_days), "day") if deal.effort_days else ""
        st.caption(plain(" · ".join(filter(None, (deal.client, day(deal.closed_on), effort)))))
        if deal.reason:
            st.text(deal.reason)
        if why:
            st.caption(plain(why))


def show_client(found: Research) -> None:
    if not found.client:
        st.info("The pack does not make the client's name plain. Type it above.")
    elif not (found.client_deals or found.client_records or found.client_bids):
        st.info("No past deal, record or earlier bid names this client.")
    for deal in found.client_deals:
        show_deal(deal)
    for record in found.client_records:
        record_link(record.id, f"{in_words(record.type)}: {record.title}{'' if record.approved else ' (not approved)'}")
    for other in found.client_bids:
        label = f"Bid with no outcome yet: :primary[{plain(other.title or other.bid)}]"
        st.page_link(page("readiness"), label=label, query_params={"bid": other.bid})


def show_research() -> None:
    left, right = st.columns([3, 2], gap="large")
    with right:
        st.subheader("This client")
        usual = bid.research().client
        client = st.text_input("Client", usual, key=f"client of {bid.name}", label_visibility="collapsed")
        found = bid.research("" if client == usual else client)
        show_client(found)
    with left:
        st.subheader("Comparable deals")
        for one in found.comparable:
            show_deal(one.deal, " ".join(one.why))
        if not found.comparable:
            st.info("No past deal is like this one. Import the firm's past deals, and record each bid's outcome.")
            page_link(bid, "knowledge", "Past deals", table="deals")


def record_form(before: OpenDeal | None) -> None:
    key, choices = f"outcome of {bid.name}", list(DealOutcome)
    priced = before if isinstance(before, PastDeal) else None
    with st.form(fresh_key(key), width=760):
        index = choices.index(before.outcome) if before else None
        outcome = st.radio("How it ended", choices, index, format_func=in_words, horizontal=True)
        why = st.text_area("Why", before.reason if before else "", placeholder="Scores, feedback and what decided it")
        first, second, third = st.columns(3)
        client = first.text_input("Client", before.client if before else bid.research().client)
        sector = second.text_input("Sector", before.sector if before else "")
        decided = third.date_input("Decided on", before.closed_on if before else clock.today(), format=DATE_INPUT)
        price = first.text_input("Winning price, if known", str((priced and priced.winning_price) or "")).strip()
        currency = "" if bid.price.status() else second.text_input("Its currency", (priced and priced.currency) or "")
        if st.form_submit_button("Correct the outcome" if before else "Record the outcome", type="primary"):
            if outcome is None:
                st.error("Choose how it ended.")
                return
            attempt(
                lambda: bid.outcome.record(
                    outcome,
                    why,
                    by=visit.signer,
                    day=decided,
                    client=client,
                    sector=sector,
                    winning_price=price or None,
                    currency=currency,
                ),
                "The bid is now a past deal.",
                renewing=key,
            )


def show_outcome() -> None:
    deal = bid.outcome.get(by=visit.signer)
    if deal:
        show_deal(deal)
    else:
        st.caption("Once you know how it ended, record it. Later bids then draw on its effort, price and lessons.")
    if isinstance(deal, PastDeal) and deal.currency:
        prices = {"Our price": deal.price, "Winning price": deal.winning_price}
        st.text(" · ".join(f"{name}: {written(price, deal.currency)}" for name, price in prices.items() if price))
    if visit.person.holds(*RECORDING.roles):
        record_form(deal)
    elif not deal:
        st.info("The bid lead, a manager or a commercial reviewer can record it.")


visit = current_visit()
bid = visit.bid(page_title="Research and outcome")
st.title("Research and outcome")
opening = "Outcome" if st.query_params.get("tab") == "outcome" else None
research, outcome = st.tabs(["Research", "Outcome"], default=opening)
with research:
    show_research()
with outcome:
    show_outcome()
