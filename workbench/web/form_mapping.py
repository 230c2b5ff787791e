"""A form's proposed columns and codes, beside the sheet as it would be filled."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.documents.sheets.cells import column_letters, column_number
from workbench.phrases import shorten
from workbench.response.forms.entries import Form, FormState
from workbench.response.forms.slots import Code, Columns, Meaning
from workbench.web.look import plain, tinted
from workbench.web.visit import attempt, current_visit

_ROWS, _COLUMNS = 45, 26
_NONE = "None"
_MEANINGS = {meaning.label: meaning for meaning in Meaning}


def show_mapping(bid: Bid, form: Form, seen: str) -> None:
    key = f"{bid.name} {form.version}"
    proposal, preview = st.columns([4, 5], gap="medium")
    with preview:
        _preview(bid, form, key)
    with proposal:
        st.caption(plain(form.note))
        actions = st.container(horizontal=True)
        columns, codes = _columns(form, key), _codes(form, key)
    with actions:
        changed = (columns, codes) != (list(form.mapping.columns), list(form.mapping.codes))
        confirmed = form.state is FormState.CONFIRMED
        if st.button(
            "Save the changes" if confirmed else "Confirm", type="primary", disabled=confirmed and not changed
        ):
            attempt(
                lambda: bid.forms.confirm(
                    form.name, by=current_visit().signer, columns=columns, codes=codes, seen=seen
                ),
                "The form is confirmed.",
            )
        if form.state is not FormState.SET_ASIDE:
            _offer_to_set_aside(bid, form, seen)


def _offer_to_set_aside(bid: Bid, form: Form, seen: str) -> None:
    with st.popover("Set aside"):
        note = st.text_input("Why it is not handed in as a form", width=360)
        if st.button("Sign"):
            signer = current_visit().signer
            attempt(lambda: bid.forms.set_aside(form.name, by=signer, note=note, seen=seen), "The form is set aside.")


def _columns(form: Form, key: str) -> list[Columns]:
    if not form.mapping.columns:
        return []
    letters = [_NONE, *map(column_letters, range(2 * _COLUMNS))]
    listed = [
        {
            "Sheet": one.sheet,
            "Asks in": one.requirement,
            "Answer": one.answer or _NONE,
            "Comment": one.comment or _NONE,
            "Codes": " | ".join(one.values),
        }
        for one in form.mapping.columns
    ]
    choice = st.column_config.SelectboxColumn(options=letters, required=True, width=90)
    codes = st.column_config.TextColumn(help="For cells with no dropdown. Part the values with |.", width=70)
    edited = st.data_editor(
        listed,
        key=f"columns {key}",
        disabled=["Sheet", "Asks in"],
        column_config={"Answer": choice, "Comment": choice, "Codes": codes},
    )
    return [
        Columns(
            sheet=one.sheet,
            requirement=one.requirement,
            answer=row["Answer"].replace(_NONE, ""),
            comment=row["Comment"].replace(_NONE, ""),
            marks=one.marks,
            values=tuple(filter(None, map(str.strip, (row["Codes"] or "").split("|")))),
        )
        for one, row in zip(form.mapping.columns, edited, strict=True)
    ]


def _codes(form: Form, key: str) -> list[Code]:
    if not form.mapping.codes:
        return []
    listed = [{"Value": one.value, "Means": one.meaning.label, "Explain": one.explained} for one in form.mapping.codes]
    look = {
        "Value": st.column_config.TextColumn("The buyer's value", width=190),
        "Means": st.column_config.SelectboxColumn(options=list(_MEANINGS), required=True, width=110),
        "Explain": st.column_config.CheckboxColumn(help="The buyer requires an explanation with this value.", width=64),
    }
    edited = st.data_editor(listed, key=f"codes {key}", disabled=["Value"], column_config=look)
    st.caption("Only a compliant row can be given a value that means Met or states a fact.")
    return [
        Code(value=one.value, meaning=_MEANINGS[str(row["Means"])], explained=row["Explain"])
        for one, row in zip(form.mapping.codes, edited, strict=True)
    ]


def _preview(bid: Bid, form: Form, key: str) -> None:
    spots = {entry.slot.spot: entry for entry in form.entries if entry.slot.spot}
    sheets = list(dict.fromkeys([*(one.sheet for one in form.mapping.columns), *(spot.sheet for spot in spots)]))
    if not sheets:
        places = [
            {"Field": e.slot.id, "Asks": e.slot.label, "Takes": e.slot.takes.capitalize(), "Would hold": e.value}
            for e in form.entries
        ]
        st.dataframe(places, column_config={"Asks": st.column_config.TextColumn(width=280)})
        return
    sheet = st.selectbox("Sheet", sheets, key=f"sheet {key}", label_visibility="collapsed") if sheets[1:] else sheets[0]
    written = {spot[1:]: entry for spot, entry in spots.items() if spot.sheet == sheet and not entry.left_alone}
    cells = {cell: text for cell, text in bid.forms.preview(form.name, sheet).items() if cell[0] < _ROWS}
    cells |= {cell: entry.value for cell, entry in written.items() if cell[0] < _ROWS and (entry.value or entry.clears)}
    _draw(cells, set(written), [one for one in form.mapping.columns if one.sheet == sheet])


def _draw(cells: dict[tuple[int, int], str], written: set[tuple[int, int]], mapped: list[Columns]) -> None:
    import pandas as pd

    shown = [cell for cell in (*cells, *written) if cell[0] < _ROWS]
    rows, columns = sorted({row for row, _ in shown}), sorted({column for _, column in shown})[:_COLUMNS]
    # The columns between a requirement and its answer would push the answer out of sight.
    between = {
        c for one in mapped if one.answer for c in range(column_number(one.requirement) + 1, column_number(one.answer))
    }
    if len(between) > 2 and not st.toggle("Show every column"):
        columns = [column for column in columns if column not in between]
    index, names = [row + 1 for row in rows], list(map(column_letters, columns))
    texts = pd.DataFrame([[shorten(cells.get((r, c), ""), 200) for c in columns] for r in rows], index, names)
    tints = [[tinted("blue") if (r, c) in written else "" for c in columns] for r in rows]
    wide = {name: st.column_config.TextColumn(width=300 if texts[name].str.len().max() > 60 else 95) for name in names}
    st.dataframe(
        texts.style.apply(lambda _: pd.DataFrame(tints, index, names), axis=None), column_config=wide, height=430
    )
    st.caption(f"The first {_ROWS} rows. Blue cells are the ones to fill.")
