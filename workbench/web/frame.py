"""What surrounds every page: navigation, the choice of bid, who is signed in, and errors in plain words."""

from pathlib import Path

import streamlit as st

from workbench.decisions.entries import Role
from workbench.errors import WorkbenchError
from workbench.phrases import shorten
from workbench.web.look import day, fill, plain, show_refusal
from workbench.web.site import Site
from workbench.web.upload_progress import show_uploads
from workbench.web.visit import (
    BID,
    STANDING_IN,
    VISIT,
    Visit,
    attempt,
    current_visit,
    forget_what_was_shown,
    page,
    say_what_was_done,
)

# Each group's pages, as file name, title and icon.
NAVIGATION = {
    "Overview": [
        ("readiness", "Readiness", "home"),
        ("waiting", "Waiting for me", "inbox"),
        ("portfolio", "Portfolio", "view_list"),
        ("explore", "Explore", "query_stats"),
        ("new_bid", "New bid", "add"),
    ],
    "Tender": [
        ("brief", "Brief", "summarize"),
        ("pack", "Pack", "folder_open"),
        ("addenda", "Addenda", "difference"),
        ("contract", "Contract", "gavel"),
    ],
    "Response": [
        ("coverage", "Coverage", "checklist"),
        ("draft", "Draft", "article"),
        ("editor", "Editor", "edit_note"),
        ("facts", "Facts", "push_pin"),
        ("contradictions", "Contradictions", "compare_arrows"),
    ],
    "Check and hand in": [
        ("forms", "Forms", "table_edit"),
        ("deliverables", "Deliverables", "attach_file"),
        ("meeting", "Meeting", "forum"),
        ("gate", "Gate and reviews", "rule"),
        ("package", "Package", "inventory_2"),
        ("sign_off", "Sign-off", "verified"),
    ],
    "Commercial": [
        ("estimate", "Estimate", "calculate"),
        ("price", "Price", "payments"),
        ("plan", "Plan", "view_timeline"),
        ("research", "Research and outcome", "history_edu"),
        ("knowledge", "Firm's knowledge", "table_view"),
    ],
    "Evidence": [
        ("library", "Library", "library_books"),
        ("missing_evidence", "Missing evidence", "search_off"),
        ("expiring", "Expiring evidence", "event_busy"),
        ("past_proposals", "Past proposals", "history"),
    ],
    "Workspace": [
        ("agents", "Agents", "smart_toy"),
        ("people", "People", "group"),
        ("settings", "Settings", "settings"),
    ],
}
# The group that stays open for a person, by their first role. The others open at a click.
_USUAL_GROUP = {
    Role.ANALYST: "Response",
    Role.MANAGER: "Overview",
    Role.SECURITY: "Evidence",
    Role.COMMERCIAL: "Commercial",
    Role.DELIVERY: "Commercial",
    Role.LEGAL: "Tender",
    Role.QUALITY: "Check and hand in",
    Role.BID_LEAD: "Check and hand in",
}
_SIGN_OUT = """
<form method="post" action="/sign-out">
  <button style="padding: 0; border: 0; background: none; color: #1f5f8b; cursor: pointer">Sign out</button>
</form>
"""
_STYLE, _SCRIPT = (Path(__file__).with_suffix(suffix) for suffix in (".css", ".js"))
_PAGE = "page drawn"
WENT_WRONG = "Something went wrong on this page, and your saved work is safe. The server's log has the details."
# Without an icon of its own, the browser's tab would ask Google's font server for that of each page.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
<rect width="16" height="16" rx="3" fill="#1f5f8b"/><path d="m4 8 3 3 5-6" fill="none" stroke="white" stroke-width="2"/>
</svg>"""


def draw_frame(site: Site) -> None:
    st.set_page_config(page_title="Bid Workbench", page_icon=_ICON, layout="wide", initial_sidebar_state=240)
    st.html(_STYLE)
    st.session_state[VISIT] = Visit(site, st.context.cookies.get(site.cookie))
    visit = current_visit()
    pages = registered_pages()
    chosen = st.navigation(pages, position="hidden")
    if st.session_state.get(_PAGE) != chosen.title:
        st.session_state[_PAGE] = chosen.title
        forget_what_was_shown()
    with st.sidebar.container(gap="xsmall"):
        _choose_bid(visit)
        usual = {"Overview", *(_USUAL_GROUP[role] for role in visit.person.roles[:1])}
        for group, listed in pages.items():
            opened = group in usual or any(link.title == chosen.title for link in listed)
            with st.expander(group, expanded=opened, type="compact"), st.container(gap=None):
                for link in listed:
                    st.page_link(link, query_params=_chosen_bid())
        _signed_in(visit)
    say_what_was_done()
    if fault := visit.workspace.people.log_fault():
        st.error(plain(f"The decision log does not verify, so trust no approval shown here. {fault.message}"))
    show_uploads(chosen.title)
    chosen.run()


def registered_pages(home: str = "readiness") -> dict[str, list[st.Page]]:
    return {
        group: [
            st.Page(
                page(name),
                title=title,
                icon=f":material/{icon}:",
                url_path=name.replace("_", "-"),
                default=name == home,
            )
            for name, title, icon in listed
        ]
        for group, listed in NAVIGATION.items()
    }


def show_error(error: Exception) -> bool:
    """In place of a traceback, which goes to the server's log."""
    if isinstance(error, WorkbenchError):
        show_refusal(error)
    else:
        st.error(WENT_WRONG)
    return True


def _choose_bid(visit: Visit) -> None:
    bids = {known.bid: known for known in reversed(visit.workspace.bids())}
    if not bids:
        return
    # The address always names the bid. A bound widget would leave its default out, and a bookmark of a row would
    # then open in whichever bid is the newest.
    asked = st.query_params.get(BID)
    if asked in bids:
        fill(BID, asked)
    elif asked and any(known.bid == asked for known in visit.workspace.portfolio.archived()):
        st.toast(plain(f"The bid “{asked}” is archived, so this is another. Restore it on Portfolio."))
    name = st.selectbox("Bid", list(bids), key=BID, on_change=lambda: st.query_params.from_dict(_chosen_bid()))
    if asked != name:
        st.query_params[BID] = name
    dates = bids[name]
    if dates.title:
        st.caption(plain(shorten(dates.title, 56)))
    if dates.submitted_at:
        st.badge(f"Submitted on {day(dates.submitted_at)}", color="green")
    elif dates.pinned_to:
        st.warning(f"Shown as of {day(dates.pinned_to)}. Sign-off goes by today's date.")
        if st.button("Show as of today", key=f"as of today {dates.bid}"):
            attempt(lambda: visit.workspace.view_as_of(dates.bid, None), "The bid now counts from today.")


def _chosen_bid() -> dict[str, str]:
    return {BID: st.session_state[BID]} if BID in st.session_state else {}


def _signed_in(visit: Visit) -> None:
    person = visit.person
    st.caption(f"Signed in as **{plain(person.name)}**: {', '.join(role.label for role in person.roles)}")
    if Role.BID_LEAD in person.roles and len(visit.workspace.people.roster().people) > 1:
        with st.expander("Stand in for someone", expanded=bool(st.session_state.get(STANDING_IN))):
            hint = "While this holds a reason, you can sign for a reviewer who is away. It goes on the record."
            st.text_input("Why they cannot sign", key=STANDING_IN, help=hint, persist_state="session")
    st.html(f"{_SIGN_OUT}<script>{_SCRIPT.read_text(encoding='utf-8')}</script>", unsafe_allow_javascript=True)
