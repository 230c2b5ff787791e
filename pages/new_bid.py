"""New bid: the buyer's files and the firm's evidence go in, and the brief comes out."""

import streamlit as st

from workbench.errors import WorkbenchError
from workbench.web.look import show_refusal
from workbench.web.uploads import FORMATS, IMPORTED, say_that_models_wait, uploaded
from workbench.web.visit import BID, current_visit, page
from workbench.web.working import working

visit = current_visit()
st.title("New bid")

with st.form("new bid", width=760):
    name = st.text_input("A short name for the bid", placeholder="City parking")
    pack = st.file_uploader("The buyer's files", accept_multiple_files=True)
    st.caption(f"{FORMATS} Include any addenda so far; later ones can be added as they come.")
    evidence = st.file_uploader("Your firm's evidence (optional)", accept_multiple_files=True)
    st.caption("Policies, certificates, case studies and CVs. They join the library that all bids share.")
    say_that_models_wait()
    started = st.form_submit_button("Read the pack", type="primary")

if started and not (name.strip() and pack):
    st.error("Give the bid a name, and upload at least one of the buyer's files.")
elif started:
    try:
        if any(known.bid.casefold().split() == name.casefold().split() for known in visit.workspace.bids()):
            st.error("A bid has that name already. Choose another, or add these files on its Pack page.")
            st.stop()
        with working("Starting the bid. A long pack can take a minute."):
            ran = visit.workspace.run(uploaded(pack), bid=name, evidence=uploaded(evidence) or None, rules_only=True)
    except WorkbenchError as error:
        show_refusal(error)
    else:
        if evidence:
            st.session_state[IMPORTED] = ran.evidence
        st.switch_page(page("brief"), query_params={BID: ran.status.bid})
