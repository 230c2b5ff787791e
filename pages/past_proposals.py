"""Past proposals: what the firm has sent before, whose words and clients the gate keeps out of other bids."""

from functools import partial

import streamlit as st

from workbench.decisions.entries import LEADERS, Role
from workbench.library.proposals import PastProposal, Result
from workbench.web.look import day, plain
from workbench.web.uploads import FORMATS, drop_zone, uploaded
from workbench.web.visit import attempt, current_visit, fresh_key
from workbench.web.working import working

ADDING, UNREAD = "add a past proposal", "unread past files"

visit = current_visit()
proposals, may_rule = visit.workspace.proposals, visit.person.holds(*LEADERS, Role.QUALITY)


def offer_import() -> None:
    def add() -> None:
        with working("Reading the proposal"):
            st.session_state[UNREAD] = proposals.add(
                uploaded(uploads),
                client=client,
                title=title,
                outcome=outcome,
                short_names=shorts.split(","),
                by=visit.signer,
            ).unread

    with (
        st.popover("Import a proposal", icon=":material/upload:", key=fresh_key(ADDING)),
        st.form(f"{fresh_key(ADDING)} form", border=False),
    ):
        uploads = drop_zone("Its files", help=FORMATS, width=420)
        client, title = st.text_input("Client"), st.text_input("Title")
        shorts = st.text_input("What else the client is called", help="Put commas between names. Initials are known.")
        outcome = st.selectbox("Outcome", list(Result), len(Result) - 1, str.capitalize) or Result.UNKNOWN
        if st.form_submit_button("Import it", type="primary"):
            attempt(add, "It is imported. Every open bid is now compared with it.", renewing=ADDING)


def contents(past: PastProposal, name: str) -> bytes:
    return proposals.file(past.id, name).data


def show_proposal(past: PastProposal) -> None:
    with st.container(horizontal=True):
        for file in past.files:
            st.download_button(
                plain(file.name),
                partial(contents, past, file.name),
                file.name,
                icon=":material/download:",
                on_click="ignore",
            )
        if may_rule:
            with st.popover("Remove it"), st.form(f"remove {past.id}", border=False):
                note = st.text_input("Why", help="No bid will be compared with it, so the reason goes on the record.")
                if st.form_submit_button("Remove"):
                    attempt(lambda: proposals.remove(past.id, by=visit.signer, note=note), "It is removed.")


def show_bids() -> None:
    st.subheader("This workspace's bids")
    st.caption("Each counts as a past proposal for the bids that were started after it.")
    lines = [
        {"Bid": b.bid, "Client": b.client or "Not known", "Named by": b.named_by or "The pack", "Title": b.title}
        for b in proposals.bids()
    ]
    st.dataframe(lines, hide_index=True)
    bid = visit.bid()
    if may_rule and not bid.timetable().submitted_at:
        with st.form(f"client of {bid.name}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            client = st.text_input(f"The client of {plain(bid.name)}", bid.gate.client().client, width=420)
            if st.form_submit_button("Correct it"):
                attempt(lambda: bid.gate.name_client(client, by=visit.signer), "The client is saved.")


with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Past proposals", width="stretch")
    offer_import()
for problem in st.session_state.pop(UNREAD, ()):
    st.warning(plain(f"Not read: {problem}"))
if known := proposals.all():
    st.caption(
        "The gate blocks a bid that has another client's name, or text from their proposal that is not in the library."
    )
    table = [
        {
            "Client": p.client,
            "Title": p.title,
            "Outcome": p.outcome.capitalize(),
            "Also called": ", ".join(p.short_names),
            "Imported": day(p.added_at),
        }
        for p in known
    ]
    picked = st.dataframe(
        table, hide_index=True, on_select="rerun", selection_mode="single-row-required", key=f"past {len(known)}"
    )
    show_proposal(known[next(iter(picked.selection.rows), 0)])
else:
    st.info(
        "Import the proposals that you have sent. The gate then catches another client's name or words in a new bid."
    )
if proposals.bids():
    show_bids()
