"""One look for every page: the theme, a colour and label for each status, and users' text drawn as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from math import ceil
from typing import Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workbench.errors import WorkbenchError
from workbench.library.shelf import State
from workbench.phrases import short_date, without_ids
from workbench.response.rows.standing import Status

T = TypeVar("T")

PRIMARY, INK, QUIET, PAPER = "#1f5f8b", "#1d2733", "#556270", "#f4f6f8"
DATE_INPUT = "YYYY-MM-DD"  # a date box takes only figures, and this order is read alike in every country

Tone = Literal["red", "orange", "blue", "green", "gray"]
# Each tone as a chart's mark, and as the words and the ground of a badge or a notice.
_SHADES: dict[Tone, tuple[str, str, str]] = {
    "red": ("#c8463d", "#a3322a", "#fbe9e7"),
    "orange": ("#e39b2d", "#85520a", "#fdf1dc"),
    "blue": ("#6aa5d0", PRIMARY, "#e6f0f8"),
    "green": ("#2f8558", "#1f6b44", "#e3f4ea"),
    "gray": ("#8a96a3", QUIET, "#eef1f4"),
}
COLOURS = {tone: mark for tone, (mark, _, _) in _SHADES.items()}
# For a chart's other series. None is a tone's colour, so that none is taken for a status.
SERIES_COLOURS = (PRIMARY, "#8e6bb0", "#2a9d9a", "#a9825a", "#c77fa8", "#4b5866", "#8f9a3c", "#5a63c4", "#b9c2cb")
THEME = {
    "theme.base": "light",
    "theme.primaryColor": PRIMARY,
    "theme.linkColor": PRIMARY,
    "theme.textColor": INK,
    "theme.codeTextColor": INK,
    "theme.dataframeHeaderTextColor": QUIET,
    "theme.secondaryBackgroundColor": PAPER,
    "theme.borderColor": "#dde3ea",
    "theme.baseFontSize": 15,
    "theme.metricValueFontSize": "1.7rem",
    "theme.headingFontSizes": ["1.9rem", "1.35rem", "1.1rem", "1rem"],
    **{
        f"theme.{tone}{use}": shade
        for tone, shades in (*_SHADES.items(), ("yellow", _SHADES["orange"]))  # a warning is drawn in yellow
        for use, shade in zip(("Color", "TextColor", "BackgroundColor"), shades, strict=True)
    },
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


@lru_cache(maxsize=20_000)
def for_a_page(message: str) -> str:
    """Without the asides that tell a terminal's user which command, flag or id to type."""
    return without_ids(_FOR_A_TERMINAL.sub("", message))


def show_refusal(error: WorkbenchError) -> None:
    st.error(plain(for_a_page(str(error))))


def tinted(tone: Tone) -> str:
    """CSS for words in this tone, as a badge has them."""
    _, words, ground = _SHADES[tone]
    return f"color: {words}; background-color: {ground}"


def status_badge(status: Status) -> None:
    st.badge(status.label, color=STATUS_TONES[status])


def day(value: date | None) -> str:
    return short_date(value) if value else ""


def closing(on: date, as_of: date) -> str:
    return f"{'closed' if on < as_of else 'closes'} on {day(on)}"


def paged(items: Sequence[T], size: int, *, key: str) -> Sequence[T]:
    """The items of the chosen page. The pager is drawn here, if there is more than one."""
    pages = ceil(len(items) / size)
    start = (st.pagination(pages, key=f"page of {key}") - 1) * size if pages > 1 else 0
    return items[start : start + size]


def show_tabs(views: Mapping[str, Callable[[], None]], *, key: str) -> None:
    """Only the open tab is drawn."""
    for tab, draw in zip(st.tabs(list(views), key=key, on_change="rerun"), views.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def turning() -> DeltaGenerator:
    """The line for a page's Previous and Next. They sign nothing, so they alone may be clicked in quick succession."""
    return st.container(horizontal=True, vertical_alignment="center", key="turning")


def fill(key: str, value: object) -> None:
    """Give a widget its value before it is drawn. Sending the one it has would wipe out what is being typed."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
