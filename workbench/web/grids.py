"""Long forms that save many values at once: their editable tables, and what they were opened on."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar

import polars as pl
import streamlit as st

from workbench.web.visit import fresh_key, renew_key

T = TypeVar("T")


def as_opened(name: str, current: T, *, field: str) -> T:
    """What the form `name` was opened on, so that someone else's save neither wipes it nor is overwritten by it.

    `field` ends the key of one of its widgets. Streamlit forgets that key once the form is off the screen.
    """
    key = fresh_key(name)
    if f"{key} {field}" not in st.session_state:
        st.session_state[f"{key} opened on"] = current
    opened: T = st.session_state.get(f"{key} opened on", current)
    if opened != current:
        st.warning("Someone has changed this since you opened it, so it cannot be saved as it stands.")
        st.button("Start again from their version", on_click=renew_key, args=(name,))
    return opened


def edit_rows(rows: Sequence[Mapping[str, Any]], columns: Mapping[str, Any], *, key: str) -> list[dict[str, Any]]:
    """`columns` are Streamlit's column settings by field. Empty rows and empty cells are left out of the result."""
    numeric = {name for name, column in columns.items() if column["type_config"]["type"] == "number"}
    frame = pl.DataFrame(
        [{name: float(row[name]) if isinstance(row[name], Decimal) else row[name] for name in columns} for row in rows],
        schema={name: pl.Float64 if name in numeric else pl.String for name in columns},
    )
    edited: Any = st.data_editor(
        frame.to_pandas(), column_config=dict(columns), num_rows="dynamic", hide_index=True, key=key, placeholder=""
    )
    filled = (
        {name: cell for name, cell in row.items() if cell not in (None, "")}
        for row in edited.astype(object).where(edited.notna(), None).to_dict("records")
    )
    return [row for row in filled if row]
