"""Links to a page of one bid, to a row, or to a record, and the parameters of the page's own URL."""

import re
from collections.abc import Callable, Mapping

import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import shorten
from workbench.web.look import fill, plain
from workbench.web.visit import page


def page_link(bid: Bid, name: str, label: str, /, **parameters: str) -> None:
    """Coverage takes the parameters named in `row_filters.FACETS`."""
    st.page_link(page(name), label=f":primary[{plain(label)}]", query_params={"bid": bid.name, **parameters})


def row_link(bid: Bid, row: str, label: str = "") -> None:
    """Text that answers no row has its section's title in place of an id, and opens in the editor."""
    if re.fullmatch(r"R\d+", row):
        page_link(bid, "coverage", label or row, row=row)
    else:
        page_link(bid, "editor", label or row, section=row)


def row_line(bid: str, row: str, text: str, marks: str = "", *, name_bid: bool = False) -> None:
    """A row's id, some badges and some of its words, as one link."""
    label = f":primary[{plain(f'{bid} {row}' if name_bid else row)}] {marks} {plain(shorten(text, 110))}"
    st.page_link(page("coverage"), label=label, query_params={"bid": bid, "row": row})


def record_link(record: str, label: str) -> None:
    st.page_link(page("library"), label=f":primary[{plain(label)}]", query_params={"record": record})


def choose_in_url(
    name: str, labels: Mapping[str, str], widget: Callable[..., object], label: str, default: str = "", **look: object
) -> str:
    """One of `labels`' keys, by a widget that follows the URL's parameter `name`. An empty `label` is not shown."""
    asked, key = st.query_params.get(name, ""), f"chosen {name}"
    chosen = asked if asked in labels else default or next(iter(labels))
    fill(key, chosen)
    widget(
        label or "Show",
        list(labels),
        format_func=labels.__getitem__,
        label_visibility="visible" if label else "collapsed",
        key=key,
        on_change=lambda: put_in_url(name, st.session_state[key]),
        **look,
    )
    return chosen


def put_in_url(name: str, value: str | list[str] | None) -> None:
    """An empty value takes the parameter out."""
    if value:
        st.query_params[name] = value
    else:
        st.query_params.pop(name, None)
