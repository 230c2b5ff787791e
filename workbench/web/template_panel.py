"""Choosing the firm's Word template."""

import streamlit as st

from workbench.web.look import plain
from workbench.web.uploads import uploaded
from workbench.web.visit import attempt, current_visit, fresh_key

_UPLOAD = "template upload"


def show_template() -> None:
    visit = current_visit()
    template = visit.workspace.template
    current = template.get()
    using, changing = st.columns(2, gap="large")
    with using.container(border=True):
        st.markdown(f"**Proposals in Word use {plain(current.name) if current else 'the house template'}**")
        if current and not current.has_cover:
            st.caption("It has no cover of its own, so it gets the house cover.")
        if current and current.fixed_words:
            st.caption("Every proposal will carry these words. Check that none is about another client.")
            st.text("\n".join(current.fixed_words))
        with st.container(horizontal=True):
            name = current.name if current else "proposal-template.docx"
            st.download_button("Download it", template.file, name, icon=":material/download:", on_click="ignore")
            removing = current and st.button("Go back to the house template")
        if removing:
            attempt(lambda: template.remove(by=visit.signer), "The house template is back.")
    with changing:
        given = st.file_uploader(
            "The firm's template", type=["docx", "dotx"], key=fresh_key(_UPLOAD), max_upload_size=20
        )
        st.caption(
            "Its cover, styles, headers and footers are kept. Its other pages, comments and properties are dropped. "
            "These are filled in: `{{ title }}`, `{{ volume }}`, `{{ client }}`, `{{ firm }}`, `{{ reference }}` and "
            "`{{ date }}`. The PDF and an anonymous volume keep the house look."
        )
        if st.button("Use this template", type="primary", disabled=given is None) and given:
            attempt(lambda: template.set(uploaded([given])[0], by=visit.signer), "It is in use.", renewing=_UPLOAD)
