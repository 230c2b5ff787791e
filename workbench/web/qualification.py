"""The decision to bid, beside the knock-outs."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.decisions.entries import LEADERS
from workbench.response.rows.standing import Status
from workbench.web.links import row_line
from workbench.web.look import STATUS_TONES, day, paged, plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

BID, NO_BID = "Bid", "Do not bid"


def show_qualification(bid: Bid) -> None:
    decision, knockouts = st.columns(2, gap="large")
    with decision:
        _decision(bid)
    with knockouts.container(gap="xxsmall"):
        rows = bid.qualification.knockouts()
        met = sum(row.status is Status.COMPLIANT for row in rows)
        st.markdown(f"#### Knock-outs: {met} of {len(rows)} met" if rows else "The tender has no knock-outs.")
        for row in paged(rows, 12, key=f"knock-outs {bid.name}"):
            row_line(bid.name, row.id, row.wording, f":{STATUS_TONES[row.status]}-badge[{row.status.label}]")


def _decision(bid: Bid) -> None:
    visit, now = current_visit(), bid.qualification.current()
    seen = as_shown(f"qualification {bid.name}", now.version if now else "")
    if now:
        st.markdown(f"#### {'We are bidding' if now.to_bid else 'We are not bidding'}")
        st.caption(
            plain(f"Signed by {now.person} on {day(now.signed_at)}. Knock-outs open then: {len(now.open_knockouts)}.")
        )
        st.text(now.why)
        if now.win_themes:
            st.markdown("**Win themes**\n" + "".join(f"\n- {plain(theme)}" for theme in now.win_themes))
    else:
        st.info(
            "Nobody has recorded whether to bid. The bid lead or a manager does, and its win themes go into each brief."
        )
    if not visit.person.holds(*LEADERS):
        return
    name = f"qualify {bid.name}"
    with (
        st.expander("Change the decision" if now else "Decide", expanded=not now),
        st.form(fresh_key(name), border=False),
    ):
        choice = st.radio("Decision", (BID, NO_BID), index=int(bool(now and not now.to_bid)), horizontal=True)
        why = st.text_area("Why", now.why if now else "")
        themes = st.text_area("Win themes, one a line", "\n".join(now.win_themes) if now else "").splitlines()
        if st.form_submit_button("Sign the decision", type="primary"):
            decide = bid.qualification.decide
            attempt(
                lambda: decide(to_bid=choice == BID, why=why, win_themes=themes, by=visit.signer, seen=seen),
                "The decision is signed.",
                renewing=name,
            )
