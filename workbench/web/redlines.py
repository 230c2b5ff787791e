"""Drawing what changed between two wordings."""

from html import escape

import streamlit as st

from workbench.tender.addenda.redline import Mark, redline
from workbench.web.look import tinted

_MARKS = {
    Mark.KEPT: "{}",
    Mark.REMOVED: f'<del style="{tinted("red")}">{{}}</del>',
    Mark.ADDED: f'<ins style="{tinted("green")}; text-decoration: none">{{}}</ins>',
}


def show_redline(old: str, new: str, label: str = "") -> None:
    marked = "".join(_MARKS[piece.mark].format(escape(piece.text)) for piece in redline(old, new))
    opening = f"<b>{escape(label)}:</b> " if label else ""
    st.html(f'<div style="white-space: pre-line; overflow-wrap: anywhere; font-size: .93rem">{opening}{marked}</div>')


def show_marked(text: str, words: str) -> None:
    """The text, with some of its words picked out."""
    before, found, after = map(escape, text.partition(words))
    st.html(f'<div style="overflow-wrap: anywhere; font-size: .93rem">{before}<mark>{found}</mark>{after}</div>')
