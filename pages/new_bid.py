"""New bid: the buyer's files and the firm's evidence go in, to be read in the background."""

import streamlit as st

from workbench.api.upload_folder import Upload
from workbench.web.uploads import FORMATS, drop_zone, say_that_models_wait, send, uploaded
from workbench.web.visit import current_visit, fresh_key

FORM = "new bid"
visit = current_visit()


def start() -> Upload:
    return visit.workspace.uploads.start_bid(name, uploaded(pack), evidence=uploaded(evidence) or None, by=visit.signer)


st.title("New bid")
with st.form(fresh_key(FORM), width=760, enter_to_submit=False):
    name = st.text_input("A short name for the bid", placeholder="City parking")
    pack = drop_zone("The buyer's files: drop them here, or their folder or zip")
    st.caption(f"{FORMATS} Include any addenda so far; later ones can be added as they come.")
    evidence = drop_zone("Your firm's evidence (optional)")
    st.caption("Policies, certificates, case studies and CVs. They join the library that all bids share.")
    say_that_models_wait()
    if st.form_submit_button("Read the pack", type="primary"):
        if name.strip() and pack:
            send(start, renewing=FORM)
        else:
            st.error("Give the bid a name, and upload at least one of the buyer's files.")
