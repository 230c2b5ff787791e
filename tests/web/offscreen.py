"""Running a page with no browser."""

from streamlit.testing.v1 import AppTest

from workbench.decisions.log import Signer
from workbench.web.site import Site
from workbench.web.visit import VISIT, Visit
from workbench.workspace import Workspace


def offscreen(name: str, workspace: Workspace, signer: Signer) -> AppTest:
    """One page as this person would see it, ready to `run()`."""
    site = Site(workspace, port=8501)
    app = AppTest.from_function(_one_page, args=(name,), default_timeout=300)
    app.session_state[VISIT] = Visit(site, site.sessions.start(signer))
    return app


def _one_page(name: str) -> None:
    import streamlit as st

    from workbench.web.frame import registered_pages

    st.navigation(registered_pages(home=name), position="hidden").run()
