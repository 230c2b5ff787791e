"""A table of the firm's knowledge as a grid to read or edit."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from workbench.commercial.knowledge.columns import Column
from workbench.commercial.knowledge.table import Kind, Table
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

Cells = Sequence[Mapping[str, str]]
_FIGURES = (Kind.MONEY, Kind.NUMBER, Kind.SHARE)
_ROW_PIXELS, _MOST_PIXELS = 30, 450


def show_grid(columns: Sequence[Column], cells: Cells, *, key: str, editable: bool = False) -> list[dict[str, str]]:
    """Every cell is text, so that money stays exact and is typed as in a spreadsheet. Returns what it then holds."""
    frame = pd.DataFrame(list(cells), columns=[column.name for column in columns], dtype="string").fillna("")
    config = {column.name: _config(column) for column in columns}
    height = min(_MOST_PIXELS, (len(cells) + 1 + editable) * _ROW_PIXELS + 10)
    look: dict[str, Any] = {"column_config": config, "row_height": _ROW_PIXELS, "height": height, "placeholder": ""}
    if not editable:
        st.dataframe(frame.set_axis(range(1, len(frame) + 1)), key=key, alt="The table's rows", **look)
        return []
    edited = st.data_editor(
        frame, key=key, num_rows="dynamic", hide_index=True, alt="The table's rows, to edit", **look
    )
    return list(edited.fillna("").to_dict("records"))


def show_rows(table: Table[Any], columns: Sequence[Column], cells: Cells) -> None:
    """Months go across the top, as people keep them, unless a row is there twice."""
    months = [column.name for column in columns if column.kind is Kind.MONTH]
    names = [column for column in columns if column.kind is Kind.TEXT]
    amounts = [column.name for column in columns if column.kind in _FIGURES]
    if table.single:
        settings = [{"setting": column.label, "value": cells[0][column.name] or "Not set"} for column in columns]
        with st.container(width=480):
            show_grid([_text("setting"), _text("value")], settings, key=f"settings of {table.name}")
    elif months and st.toggle("Months across the top", value=True):
        grid: dict[tuple[str, ...], dict[str, str]] = {}
        for row in cells:
            line = grid.setdefault(tuple(row[c.name] for c in names), {c.name: row[c.name] for c in names})
            amount = next(row[name] if row[name].endswith("%") else f"{row[name]} d" for name in amounts if row[name])
            line[row[months[0]]] = f"{line[row[months[0]]]} + {amount}" if row[months[0]] in line else amount
        order = sorted({row[months[0]] for row in cells}, key=lambda month: pd.to_datetime(month, format="%b %Y"))
        show_grid([*names, *map(_text, order)], list(grid.values()), key=f"months of {table.name}")
    else:
        show_grid(columns, cells, key=f"rows of {table.name}")


def edit_rows(table: Table[Any], columns: Sequence[Column], cells: Cells, version: str) -> None:
    visit, key = current_visit(), f"edit {table.name}"
    seen = as_shown(key, version)
    with st.form(f"{fresh_key(key)} form", border=False):
        if table.single:
            rows = [_settings(columns, cells[0] if cells else {}, f"{fresh_key(key)} {version}")]
        else:
            st.caption("Click a cell to change it, or paste from a spreadsheet. The last line adds a row.")
            rows = show_grid(columns, cells, key=f"{fresh_key(key)} {version}", editable=True)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            note = st.text_input("What changed, and why", width=480)
            saving = st.form_submit_button("Sign the new version" if table.signed else "Save", type="primary")
    if saving:
        attempt(
            lambda: visit.workspace.knowledge.save(table.name, rows, by=visit.signer, note=note, seen=seen),
            f"Saved the {table.title}.",
            renewing=key,
        )


def _settings(columns: Sequence[Column], row: Mapping[str, str], key: str) -> dict[str, str]:
    places = st.columns(4)
    return {
        column.name: places[at % 4].text_input(
            column.label,
            row.get(column.name, ""),
            key=f"{key} {column.name}",
            placeholder="Such as 20%" if column.kind is Kind.SHARE else None,
        )
        for at, column in enumerate(columns)
    }


def _text(name: str) -> Column:
    return Column(name=name, label=name[0].upper() + name[1:], kind=Kind.TEXT, required=False)


def _config(column: Column) -> Any:
    if column.choices:
        return st.column_config.SelectboxColumn(column.label, options=column.choices)
    return st.column_config.TextColumn(column.label, alignment="right" if column.kind in _FIGURES else None)
