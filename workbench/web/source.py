"""Drawing some words in their source, highlighted."""

import io
from collections.abc import Sequence
from functools import lru_cache
from html import escape

import streamlit as st
from PIL import Image, ImageOps

from workbench.api.sources import Excerpt
from workbench.documents.blocks import Box, Place
from workbench.documents.pdf.picture import MOST_PIXELS_A_SIDE, PIXELS_A_POINT, YELLOW
from workbench.phrases import shorten
from workbench.web.look import QUIET, plain
from workbench.web.visit import current_visit

POINTS_AROUND = 60
MARGIN_PIXELS = 12
CHARACTERS_AROUND = 240


def show_source(file_name: str, file_hash: str, place: Place) -> None:
    """The highlight is always in view: a page is cut down to the lines around it, and long neighbours are shortened."""
    excerpt = current_visit().workspace.sources.excerpt(file_hash, place)
    st.caption(plain(f"{file_name}, {excerpt.location}{' (read by OCR: check the words)' if place.ocr else ''}"))
    with st.container(border=True):
        if excerpt.picture:
            boxes = tuple(box for box in place.boxes if box.page == place.page)
            st.image(_cropped(excerpt.picture, boxes), width="stretch", output_format="PNG")
            with st.expander("The whole page", type="compact"):
                st.image(excerpt.picture, width="stretch", output_format="PNG")
        else:
            st.html(_marked(excerpt))


@lru_cache(maxsize=64)
def _cropped(picture: bytes, boxes: Sequence[Box]) -> bytes:
    page = Image.open(io.BytesIO(picture))
    if not boxes or max(page.size) >= MOST_PIXELS_A_SIDE:  # an outsize page is drawn to another scale
        return picture
    top = max(0, int((min(box.top for box in boxes) - POINTS_AROUND) * PIXELS_A_POINT))
    bottom = min(page.height, int((max(box.bottom for box in boxes) + POINTS_AROUND) * PIXELS_A_POINT))
    left, _, right, _ = ImageOps.invert(page).getbbox() or (0, 0, page.width, 0)
    band = page.crop((max(0, left - MARGIN_PIXELS), top, min(page.width, right + MARGIN_PIXELS), max(bottom, top + 1)))
    png = io.BytesIO()
    band.save(png, "PNG", compress_level=2)
    return png.getvalue()


def _marked(excerpt: Excerpt) -> str:
    opening, words, rest = map(escape, excerpt.marked)
    paragraphs = [
        *map(_faint, excerpt.before),
        f'<p style="white-space: pre-line; margin: .3rem 0">{opening}'
        f'<mark style="background: rgb{YELLOW}">{words}</mark>{rest}</p>',
        *map(_faint, excerpt.after),
    ]
    return f'<div style="font-size: .9rem; overflow-wrap: anywhere">{"".join(paragraphs)}</div>'


def _faint(text: str) -> str:
    return f'<p style="color: {QUIET}; margin: .3rem 0">{escape(shorten(text, CHARACTERS_AROUND))}</p>'
