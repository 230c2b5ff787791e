"""One look for every page: the theme, a colour and label for each status, and users' text drawn as text."""

import re
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workbench.errors import WorkbenchError
from workbench.library.shelf import State
from workbench.response.standing import Status

T = TypeVar("T")

THEME = {
    "theme.base": "light",
    "theme.primaryColor": "#1f5f8b",
    "theme.textColor": "#1d2733",
    "theme.secondaryBackgroundColor": "#f4f6f8",
    "theme.borderColor": "#dde3ea",
    "theme.baseFontSize": 15,
    "theme.metricValueFontSize": "1.7rem",
    "theme.headingFontSizes": ["1.9rem", "1.35rem", "1.1rem", "1rem"],
}

Tone = Literal["red", "orange", "blue", "green", "gray"]
COLOURS: dict[Tone, str] = {
    "red": "#c8463d",
    "orange": "#e39b2d",
    "blue": "#6aa5d0",
    "green": "#2f8558",
    "gray": "#8a96a3",
}
STATUS_TONES: dict[Status, Tone] = {
    Status.GAP: "red",
    Status.PARTIAL: "orange",
    Status.NEEDS_APPROVAL: "blue",
    Status.COMPLIANT: "green",
}
STATE_TONES: dict[State, Tone] = {
    State.APPROVED: "green",
    State.UNAPPROVED: "blue",
    State.CHANGED: "orange",
    State.REJECTED: "red",
    State.RETIRED: "gray",
}
KNOCKOUT = " :red-badge[Knock-out]"

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_WORD_JOINER = "\u2060"
_FOR_A_TERMINAL = re.compile(
    r" \(in a command, [^()]*\)|, or with `workbench [^`]*`| `workbench [^`]*` (?:lists|shows) [a-z ]+\."
    r"|(?<=\n- )F-[0-9a-f]+: "
)


def plain(text: object) -> str:
    """Users' text for anywhere that Streamlit reads Markdown: labels, captions, headings, messages and toasts.

    Escapes stop Markdown. Streamlit then looks for links, emoji, icons and arrows in the result, and an invisible
    joiner after their opening marks stops that too.
    """
    escaped = _PUNCTUATION.sub(r"\\\1", str(text))
    unlinked = re.sub(r"(\\[:@<]|\\-(?=\\[->])|\\[>~](?=\\=)|(?i:www)(?=\\\.))(?! )", rf"\1{_WORD_JOINER}", escaped)
    return "  \n".join(line.strip() for line in unlinked.splitlines())


def show_refusal(error: WorkbenchError) -> None:
    """Without the asides that tell a terminal's user which command, flag or finding's id to type."""
    st.error(plain(_FOR_A_TERMINAL.sub("", str(error))))


def cut(text: str, longest: int) -> str:
    """On one line, ending at a word where there is one to end at."""
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1].rsplit(' ', 1)[0]}…"


def status_badge(status: Status) -> None:
    st.badge(status.label, color=STATUS_TONES[status])


def day(value: date | None) -> str:
    return f"{value.day} {value:%b %Y}" if value else ""


def closing(on: date, as_of: date) -> str:
    return f"{'closed' if on < as_of else 'closes'} on {day(on)}"


def paged(items: Sequence[T], size: int, *, key: str) -> Sequence[T]:
    """The items of the chosen page. The pager is drawn here, if there is more than one."""
    pages = ceil(len(items) / size)
    start = (st.pagination(pages, key=f"page of {key}") - 1) * size if pages > 1 else 0
    return items[start : start + size]


def turning() -> DeltaGenerator:
    """The line for a page's Previous and Next. They sign nothing, so they alone may be clicked in quick succession."""
    return st.container(horizontal=True, vertical_alignment="center", key="turning")


def fill(key: str, value: object) -> None:
    """Give a widget its value before it is drawn. Sending the one it has would wipe out what is being typed."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
