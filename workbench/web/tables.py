"""Tables in the workbench's look, and a list whose lines open by mouse or keyboard."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import polars as pl
import streamlit as st

from workbench.web.look import Tone


def chips(tones: Mapping[str, Tone], width: int | None = None) -> Any:
    """The settings of a column whose cells are lists of these labels."""
    return st.column_config.MultiselectColumn(options=list(tones), color=list(tones.values()), width=width)


def date_column(label: str | None = None, width: int | None = 90) -> Any:
    """It reads as `look.day` does, and sorts as dates do."""
    return st.column_config.DateColumn(label, width=width, format="D MMM YYYY")


def compact(lines: int, most: int = 15) -> dict[str, Any]:
    """The arguments of a table with short lines, which scrolls once it has more than a laptop's screen holds."""
    return {"row_height": 28, "height": 28 * min(lines, most) + 37, "hide_index": True, "placeholder": ""}


def show_list(
    frame: pl.DataFrame,
    columns: Mapping[str, Any],
    on_open: Callable[[int], None],
    *,
    key: str,
    name_pixels: int,
    ticked: Collection[int] = (),
    on_tick: Callable[[list[int]], None] | None = None,
    **look: Any,
) -> None:
    """A click anywhere on a line opens it. The callbacks take positions in `frame`, and run before the page does.

    The keyboard selects each cell that it passes, as a click does. So the first column, which names the line, is a
    button whose selection opens nothing: Tab and the up and down keys move along it, and the right key opens.
    """
    name, pressed = frame.columns[0], f"{key} pressed"

    def selected() -> None:
        selection = st.session_state[key]["selection"]
        if on_tick:
            on_tick(selection["rows"])
        for position, column in selection["cells"]:
            if column != name:
                on_open(position)

    button = st.column_config.ButtonColumn(
        width=name_pixels,
        pinned=True,
        alignment="left",
        type="tertiary",
        key=pressed,
        on_click=lambda: on_open(st.session_state[pressed]["row"]),
    )
    look["hide_index"] = True  # `compact` gives it too
    st.dataframe(
        frame,
        key=key,
        column_config={name: button, **columns},
        on_select=selected,
        selection_mode=["multi-row", "single-cell"] if on_tick else "single-cell",
        selection_default={"selection": {"rows": list(ticked)}} if on_tick else None,
        **look,
    )
