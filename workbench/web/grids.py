"""Editable tables of plain values, for forms that save several rows at once."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import polars as pl
import streamlit as st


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
