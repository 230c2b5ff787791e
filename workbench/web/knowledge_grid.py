"""A table of the firm's knowledge as a grid to read or edit."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from workbench.commercial.knowledge.columns import Column
from workbench.commercial.knowledge.month_grid import MonthGrid, month_grid
from workbench.commercial.knowledge.table import Kind, Table
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

Cells = Sequence[Mapping[str, str]]
_FIGURES = (Kind.MONEY, Kind.NUMBER, Kind.SHARE)
_ROW_PIXELS, _MOST_PIXELS = 30, 450


def show_grid(columns: Sequence[Column], cells: Cells, *, key: str, numbers: Sequence[int] = ()) -> None:
    frame = _frame(columns, cells)
    frame = frame.set_axis(list(numbers)) if numbers else frame
    st.dataframe(frame, key=key, hide_index=not numbers, alt="The table's rows", **_look(columns, len(cells)))


def show_rows(table: Table[Any], columns: Sequence[Column], cells: Cells) -> None:
    if table.single:
        settings = [{"setting": column.label, "value": cells[0][column.name] or "Not set"} for column in columns]
        with st.container(width=480):
            show_grid([_text("setting"), _text("value")], settings, key=f"settings of {table.name}")
    elif months := _by_month(table, cells):
        show_grid([*months.names, *map(_text, months.months())], months.lines, key=f"months of {table.name}")
    else:
        show_grid(columns, cells, key=f"rows of {table.name}", numbers=range(1, len(cells) + 1))


def edit_table(table: Table[Any], columns: Sequence[Column], cells: Cells, version: str) -> None:
    visit, key = current_visit(), f"edit {table.name}"
    seen, months = as_shown(key, version), _by_month(table, cells)
    with st.form(f"{fresh_key(key)} form", border=False):
        if table.single:
            rows = [_settings(columns, cells[0] if cells else {}, f"{fresh_key(key)} {version}")]
        elif months:
            st.caption("Write a share of the month as 50%, or days as 12 d. The last line adds a person.")
            headings = [*months.names, *map(_text, months.months(ahead=12))]
            rows = months.cells(_edited(headings, months.lines, f"{fresh_key(key)} {version} by month"))
        else:
            st.caption("Click a cell to change it, or paste from a spreadsheet. The last line adds a row.")
            rows = _edited(columns, cells, f"{fresh_key(key)} {version}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            note = st.text_input("What changed, and why", width=480)
            saving = st.form_submit_button("Sign the new version" if table.signed else "Save", type="primary")
    if saving:
        attempt(
            lambda: visit.workspace.knowledge.save(table.name, rows, by=visit.signer, note=note, seen=seen),
            f"Saved the {table.title}.",
            renewing=key,
        )


def _by_month(table: Table[Any], cells: Cells) -> MonthGrid | None:
    grid = month_grid(table, cells)
    return grid if grid and st.toggle("Months across the top", value=True) else None


def _edited(columns: Sequence[Column], cells: Cells, key: str) -> list[dict[str, str]]:
    look = _look(columns, len(cells) + 1)
    frame = st.data_editor(_frame(columns, cells), key=key, num_rows="dynamic", hide_index=True, alt="Rows", **look)
    return list(frame.fillna("").to_dict("records"))


def _frame(columns: Sequence[Column], cells: Cells) -> pd.DataFrame:
    """Every cell is text, so that money stays exact and is typed as in a spreadsheet."""
    return pd.DataFrame(list(cells), columns=[column.name for column in columns], dtype="string").fillna("")


def _look(columns: Sequence[Column], lines: int) -> dict[str, Any]:
    return {
        "column_config": {column.name: _config(column) for column in columns},
        "row_height": _ROW_PIXELS,
        "height": min(_MOST_PIXELS, (lines + 1) * _ROW_PIXELS + 10),
        "placeholder": "",
    }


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
