"""One of the buyer's files page by page, with the text that produced no row shaded and a click from the register."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import groupby

import streamlit as st

from workbench.api.bid import Bid
from workbench.documents.blocks import Block, BlockKind, Document
from workbench.phrases import counted, in_words
from workbench.tender.listing import ListedFile
from workbench.tender.misses import Leaf, Stretch
from workbench.tender.rows import Kind
from workbench.web.look import plain, turning
from workbench.web.visit import attempt, current_visit

HEIGHT = 720
_SHADE = "background: #d4e4f6"


def show_file(bid: Bid, file: ListedFile) -> None:
    leaves = bid.pack.pages(file.name)
    if not leaves:
        st.caption("The file has no text.")
        return
    leaf = _turn_pages(leaves, f"page of {bid.name} {file.name}")
    sources, file_hash = current_visit().workspace.sources, str(file.file_hash)
    left, right = st.columns([3, 2])
    with left, st.container(border=True, height=HEIGHT):
        if file.pages and file.format == "pdf":
            shaded = [box for stretch in leaf.left_out for box in stretch.place.boxes]
            st.image(sources.page(file_hash, leaf.number, shaded=shaded), width="stretch", output_format="PNG")
        else:
            st.html(_as_text(sources.document(file_hash), leaf))
    with right, st.container(border=True, height=HEIGHT, gap="xsmall"):
        _offer_rows(bid, file, leaf)


def _turn_pages(leaves: Sequence[Leaf], key: str) -> Leaf:
    number = st.session_state.setdefault(key, 1)
    doubtful = [leaf.number for leaf in leaves if any(stretch.demanding for stretch in leaf.left_out)]
    following = next((other for other in doubtful if other > number), None)

    def button(label: str, to: int | None, hint: str | None = None) -> None:
        nowhere = to is None or not 1 <= to <= len(leaves)
        st.button(label, help=hint, disabled=nowhere, on_click=lambda: st.session_state.update({key: to}))

    with turning():
        button("Previous", number - 1)
        titles = {leaf.number: leaf.title for leaf in leaves}
        st.selectbox("Page", titles, format_func=titles.__getitem__, key=key, label_visibility="collapsed", width=260)
        button("Next", number + 1)
        button("Next likely miss", following, "The next page whose shaded text has a word such as “must”.")
        st.caption(f"{len(doubtful)} of {counted(len(leaves), 'page')} with a likely miss")
    return leaves[int(number) - 1]


def _offer_rows(bid: Bid, file: ListedFile, leaf: Leaf) -> None:
    st.markdown(f"**{counted(len(leaf.rows), 'row')} here.** Shaded text produced none.")
    if not leaf.left_out:
        st.caption("Nothing on this page is shaded.")
        return
    frozen, key = bool(bid.timetable().submitted_at), f"add to {bid.name} from {file.name}"
    kind = st.selectbox(
        "Add as", list(Kind), None, format_func=in_words, placeholder="The same kind as the row before it"
    )
    for stretch in sorted(leaf.left_out, key=lambda stretch: not stretch.demanding):
        with st.container(horizontal=True, wrap=False):
            if st.button("Add", key=f"{key} {stretch.place.block} {stretch.place.start}", disabled=frozen):
                _add(bid, file, stretch, kind)
            flag = ":orange-badge[Likely miss] " if stretch.demanding else ""
            st.markdown(f"{flag}:small[{plain(' '.join(stretch.text.split()))}]", width="stretch")


def _add(bid: Bid, file: ListedFile, stretch: Stretch, kind: Kind | None) -> None:
    by = current_visit().signer
    attempt(
        lambda: bid.corrections.add(stretch.text, by=by, file=file.name, near=stretch.place.block, kind=kind),
        "The row is in the register.",
    )


def _as_text(document: Document, leaf: Leaf) -> str:
    shaded: dict[int, list[Stretch]] = defaultdict(list)
    for stretch in leaf.left_out:
        shaded[stretch.place.block].append(stretch)
    lines = []
    for _, line in groupby(leaf.blocks, key=document.row_of):
        indexes = list(line)
        text = ' <span style="color: #8a96a3">|</span> '.join(_shaded(document.blocks[n], shaded[n]) for n in indexes)
        rule = "border-bottom: 1px solid #dde3ea; padding-bottom: .4rem" if document.blocks[indexes[0]].cell else ""
        lines.append(f'<p style="margin: .4rem 0; {rule}">{text}</p>')
    return f'<div style="font-size: .9rem; overflow-wrap: anywhere">{"".join(lines)}</div>'


def _shaded(block: Block, stretches: Sequence[Stretch]) -> str:
    html, done = f"{escape(block.label)} ", 0
    for place in (stretch.place for stretch in stretches):
        html += escape(block.text[done : place.start])
        html += f'<span style="{_SHADE}">{escape(block.text[place.start : place.end])}</span>'
        done = place.end
    html += escape(block.text[done:])
    return f"<b>{html}</b>" if block.kind is BlockKind.HEADING else html
