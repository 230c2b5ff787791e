"""Drawing what has been let through the gate, and letting one more thing through with a reason."""

from collections.abc import Sequence

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.findings import Listed, Remedy
from workbench.checks.waivers import Allowance
from workbench.phrases import shorten
from workbench.web.look import for_a_page, plain
from workbench.web.visit import attempt, current_visit

AS_TEXT = 12  # more than this are drawn as a table that scrolls
_SCROLL_TO_REASON = """<script>
setTimeout(() => document.querySelector(".st-key-waiver")?.scrollIntoView({block: "center"}), 300)
</script>"""
_VERBS = {
    Remedy.ACCEPT_RISK: "Accept this risk",
    Remedy.OVERRULE: "Overrule the checker",
    Remedy.ACCEPT_GAPS: "Accept this gap",
}


def show_allowances(allowances: Sequence[Allowance]) -> None:
    if len(allowances) > AS_TEXT:
        lines = [
            {
                "What": a.kind,
                "Rows": ", ".join(a.rows),
                "By": a.person,
                "Reason": a.reason,
                "About": for_a_page(a.message),
            }
            for a in allowances
        ]
        wide = {"About": st.column_config.TextColumn(width="large")}
        st.dataframe(lines, height=280, hide_index=True, column_config=wide)
        return
    for allowance in allowances:
        with st.container(gap=None):
            st.markdown(f"**{allowance.kind}**, by {plain(allowance.person)}: {plain(allowance.reason)}")
            st.caption(plain(for_a_page(allowance.message)))


def offer_waiver(bid: Bid, blockers: Sequence[Listed]) -> None:
    """A finding's id is the hash of what it is about, so the ids that were chosen are all that the waiver covers."""
    waivable = [finding for finding in blockers if finding.remedy is not Remedy.FIX]
    if not waivable:
        return
    # Gaps go last, since hundreds of them would bury the risks.
    by_id = {one.id: one for one in sorted(waivable, key=lambda one: one.remedy is Remedy.ACCEPT_GAPS)}
    linked = [name for name in st.query_params.get_all("finding") if name in by_id]
    key = " ".join([f"waiver {bid.name} {len(by_id)}", *linked])
    ids = st.multiselect(
        "Let some through, with a reason",
        list(by_id),
        default=linked,
        format_func=lambda name: shorten(for_a_page(by_id[name].message), 200),
        placeholder="Choose risks, findings or gaps",
        select_all=False,
        key=key,
    )
    if not (chosen := [by_id[name] for name in ids if name in by_id]):
        return
    with st.container(key="waiver"), st.form(f"{key} reason"):
        for finding in chosen:
            st.text(for_a_page(finding.message))
            for side in finding.sides:
                st.caption(plain(f"{side.label}: {side.text}"))
        note = st.text_input("Your reason", help="It goes on the record, and into the signed report under your name.")
        if st.form_submit_button(f"Let these {len(chosen)} through" if chosen[1:] else _VERBS[chosen[0].remedy]):
            by = current_visit().signer
            attempt(lambda: bid.signing.waive([one.id for one in chosen], by=by, note=note), "It is on the record.")
    if linked:
        st.html(_SCROLL_TO_REASON, unsafe_allow_javascript=True)
