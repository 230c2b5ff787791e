"""What a page starts from: who is signed in and which bid they chose. And how a page acts for them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import streamlit as st

from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.decisions.roster import Person
from workbench.errors import WorkbenchError
from workbench.resources import PAGES
from workbench.web.look import plain, show_refusal
from workbench.web.site import Site
from workbench.workspace import Workspace

VISIT = "visit"
BID = "bid"
STANDING_IN = "standing_in"
_DONE = "just done"
_SHOWN = "shown"
_ROUND = "round of "
GLANCE_SECONDS = 1.0
FEW_BIDS = 3


class _Shown(NamedTuple):
    seen: str
    drawn: str
    since: float


@dataclass(frozen=True)
class Visit:
    site: Site
    token: str | None

    @property
    def workspace(self) -> Workspace:
        return self.site.workspace

    @property
    def signer(self) -> Signer:
        """Checked at every use, because fragments and dialogs rerun without the frame."""
        signer = self.site.sessions.signer(self.token)
        if signer is None:
            st.html('<p>Your session has ended. <a href="/sign-in" target="_self">Sign in again</a>.</p>')
            st.stop()
        return replace(signer, standing_in=st.session_state.get(STANDING_IN, ""))

    @property
    def person(self) -> Person:
        return self.workspace.people.roster().person(self.signer.name)

    @property
    def at_hand(self) -> tuple[str, ...] | None:
        """The only bids that a page about all of them waits for. None, meaning every one, while they are few."""
        names = [known.bid for known in self.workspace.bids() if not known.submitted_at]
        return None if len(names) <= FEW_BIDS else (st.session_state.get(BID) or names[-1],)

    def bid(self, *, page_title: str = "") -> Bid:
        """The bid chosen in the sidebar. If there is none, or it is only half read, the page says so and ends here.

        A page that has not drawn its title yet gives it, to stand above that message.
        """
        bids, unfinished = self.workspace.bids(), self.workspace.uploads.unfinished_bids()
        name = st.session_state.get(BID) or (bids[-1].bid if bids else min(unfinished, default=None))
        if page_title and (name is None or name in unfinished):
            st.title(page_title)
        if name is None:
            st.info("There is no bid yet. Give the workbench the buyer's files, and it lists what they ask for.")
            if st.button("Start a bid", type="primary", icon=":material/add:"):
                st.switch_page(page("new_bid"))
            st.stop()
        if name in unfinished:
            st.info(plain(f"“{name}” opens here once it has been read to the end."))
            st.stop()
        return self.workspace.bid(name)


def current_visit() -> Visit:
    """Call it first in every page, fragment and dialog. It ends the run if the session has ended."""
    visit: Visit = st.session_state[VISIT]
    visit.signer  # noqa: B018 - reading it is the check
    return visit


def page(name: str) -> str:
    """A page, for `st.page_link` and `st.switch_page`."""
    return str(PAGES / f"{name}.py")


def as_shown(key: str, version: str) -> str:
    """The version that was on the screen when the person clicked, to pass to the API as `seen`.

    A click reruns the page, which loads the newest version before the button's code runs. So call this on every
    run with the version being drawn: it returns the one that has been there long enough to be seen. One run is not
    enough, since leaving the reason's box for the button reruns the page an instant before the click.
    """
    shown: dict[str, _Shown] = st.session_state.setdefault(_SHOWN, {})
    now = time.monotonic()
    seen, drawn, since = shown.get(key, _Shown(version, version, now))
    if now - since >= GLANCE_SECONDS:
        seen = drawn
    shown[key] = _Shown(seen, version, since if version == drawn else now)
    return seen


def forget_what_was_shown() -> None:
    """For when the next thing drawn is new to the person anyway: on another page, or after their own decision."""
    st.session_state.pop(_SHOWN, None)


def fresh_key(name: str) -> str:
    """A key that moves on when `attempt` succeeds with `renewing=name`: a form then empties, and a popover shuts."""
    return f"{name} {st.session_state.get(_ROUND + name, 0)}"


def renew_key(name: str) -> None:
    st.session_state[_ROUND + name] = st.session_state.get(_ROUND + name, 0) + 1


def attempt(action: Callable[[], object], done: str, *, renewing: str = "") -> None:
    """Call the API. A refusal is shown where the button is; on success the page is drawn afresh, saying `done`."""
    try:
        action()
    except WorkbenchError as error:
        show_refusal(error)
        # The refusal says what changed, so the next click is on what is drawn now.
        shown = st.session_state.get(_SHOWN, {})
        shown.update({key: one._replace(seen=one.drawn) for key, one in shown.items()})
    else:
        if renewing:
            renew_key(renewing)
        forget_what_was_shown()
        st.session_state[_DONE] = done
        st.rerun()


def say_what_was_done() -> None:
    if done := st.session_state.pop(_DONE, None):
        st.toast(plain(done), icon=":material/check:")
