"""Choosing a form's responses, typing its fields and prices, and the list of what is filled and blank."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import streamlit as st

from workbench.api.bid import Bid
from workbench.documents.sheets.cells import column_letters
from workbench.phrases import counted, shorten
from workbench.response.forms.deciding import place_name
from workbench.response.forms.entries import Entry, Form, Why
from workbench.response.forms.price_lines import price_unit
from workbench.response.forms.slots import Holds, Takes
from workbench.web.links import row_link
from workbench.web.look import plain
from workbench.web.visit import attempt, current_visit, fresh_key

_WIDE = st.column_config.TextColumn(width="large")
_FROM_TYPING, _FROM_FACT, _FROM_ROWS, _FROM_SECTION = "Type it", "A fact", "Rows' answers", "A section"


def choose_codes(bid: Bid, form: Form, seen: str) -> None:
    codes = list({e.key: e for e in reversed(form.entries) if e.slot.takes is Takes.CODE and not e.left_alone}.values())
    explaining = {entry.slot.explains: entry for entry in form.entries if entry.slot.explains}
    groups = {
        "To choose": [e for e in codes[::-1] if e.why in (Why.CODE_NEEDED, Why.BEYOND_STATUS, Why.NOT_GIVEN)],
        "Not approved": [entry for entry in codes[::-1] if entry.why is Why.UNAPPROVED],
        "Filled": [entry for entry in codes[::-1] if entry.value],
    }
    labels = {f"{name} ({len(entries):,})": entries for name, entries in groups.items() if entries}
    if not labels:
        st.info("No response is left to choose.")
        return
    label = st.radio("Show", list(labels), horizontal=True, label_visibility="collapsed")
    entries, key = labels[label], f"codes of {bid.name} {form.name}"
    actions = st.container(horizontal=True, vertical_alignment="bottom")
    listed = [
        {
            "Place": place_name(entry),
            "Asks": entry.slot.label,
            "Status": entry.status.label if entry.status else "",
            "Response": entry.value,
            "Explanation": explaining[entry.slot.id].value if entry.slot.id in explaining else "",
        }
        for entry in entries
    ]
    ticked = _table(listed, f"{fresh_key(key)} {label}", "multi-row")
    picked = [entries[at] for at in ticked]
    with actions:
        _offer_codes(bid, form, picked, explaining, key, seen)


def _offer_codes(bid: Bid, form: Form, picked: list[Entry], explaining: dict[str, Entry], key: str, seen: str) -> None:
    if not picked:
        st.caption("Tick one row or many, then choose their response. A repeated requirement is listed once.")
        return
    offered = Counter(value for entry in picked for value in entry.allowed)
    if not offered:
        st.caption("Every value on the list claims something, so these rows need an accepted answer first.")
        return
    code = st.selectbox("Response", list(offered), width=330)
    taking = [entry for entry in picked if code in entry.allowed]
    unexplained = [e for one in taking if (e := explaining.get(one.slot.id)) and e.why is not Why.ANSWERED]
    words = st.text_input("Explanation, where there is no accepted answer", width=330) if unexplained else ""
    values = {entry.slot.id: code for entry in taking} | {entry.slot.id: words for entry in unexplained if words}
    if st.button(f"Sign for {counted(len(taking), 'row')}", type="primary"):
        _set(bid, form, values, key, seen)
    if (chosen := [entry.slot.id for entry in picked if entry.choice]) and st.button("Take the choice back"):
        _set(bid, form, dict.fromkeys(chosen, ""), key, seen)


def type_fields(bid: Bid, form: Form, seen: str) -> None:
    entries = [
        entry
        for entry in form.entries
        if entry.why not in (Why.BARRED, Why.NO_ROW)
        and (entry.slot.takes in (Takes.FIELD, Takes.ANSWER) or entry.slot.holds is Holds.STRANGERS)
    ]
    key = f"fields of {bid.name} {form.name}"
    typed = [entry for entry in entries if entry.slot.takes is Takes.FIELD and entry.why is not Why.TO_SIGN]
    ways = ["Type the fields in a table", "One at a time, or from a fact or an answer"]
    if typed[1:] and st.radio("How", ways, horizontal=True, label_visibility="collapsed", key=f"how {key}") == ways[0]:
        _type_several(bid, form, typed, key, seen)
        return
    listing, editor = st.columns([3, 2], gap="medium")
    with listing:
        listed = [
            {"Place": place_name(e), "Asks": e.slot.label, "Length": ", ".join(map(str, e.counts)), "Holds": e.value}
            for e in entries
        ]
        ticked = _table(listed, key, "single-row", wide=False)
    with editor, st.container(border=True):
        _edit(bid, form, entries[ticked[0] if ticked else 0], key, seen)


def _type_several(bid: Bid, form: Form, entries: Sequence[Entry], key: str, seen: str) -> None:
    listed = [{"Place": place_name(entry), "Asks": entry.slot.label, "Holds": entry.value} for entry in entries]
    with st.form(f"{fresh_key(key)} table", border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            signing = st.form_submit_button("Sign what I have typed", type="primary")
            st.caption("Type under Holds, or paste a column.")
        edited = st.data_editor(
            listed,
            key=f"{fresh_key(key)} typed",
            disabled=["Place", "Asks"],
            column_config={"Asks": _WIDE, "Holds": _WIDE},
        )
    values = {
        e.slot.id: row["Holds"] or "" for e, row in zip(entries, edited, strict=True) if (row["Holds"] or "") != e.value
    }
    if signing and values:
        _set(bid, form, values, key, seen)
    elif signing:
        st.warning("Nothing has changed. Type in a cell, and press Enter.")


def _edit(bid: Bid, form: Form, entry: Entry, key: str, seen: str) -> None:
    place, signer = entry.slot.id, current_visit().signer
    st.markdown(f"**{plain(entry.slot.label[:300])}**")
    st.caption(plain(entry.reason))
    if entry.rows:
        row_link(bid, entry.rows[0], f"Open {entry.rows[0]}")
    if entry.slot.holds in (Holds.STRANGERS, Holds.BUYERS):
        st.text(f"It arrived with: {entry.slot.held[:400]}")
    sources = [_FROM_ROWS, _FROM_SECTION] if entry.slot.takes is Takes.ANSWER else [_FROM_FACT, _FROM_ROWS]
    sources = sources if entry.rows and entry.slot.takes is not Takes.FIELD else [_FROM_TYPING, *sources]
    own = f"{fresh_key(key)} {place}"
    source = st.radio("Fill it from", sources, horizontal=True, key=f"source {own}")
    typed = _ask_value(entry, f"text {own}") if source == _FROM_TYPING else ""
    link_to = _source(bid, entry, source, own)
    with st.container(horizontal=True):
        if st.button("Sign", type="primary"):
            if source == _FROM_TYPING:
                _set(bid, form, {place: typed}, key, seen)
            else:
                attempt(lambda: bid.forms.draw_on(form.name, place, by=signer, seen=seen, **link_to), "It is linked.")
        if entry.clears and st.button("Keep what it arrived with"):
            attempt(lambda: bid.forms.keep(form.name, [place], by=signer, seen=seen), "It stays as it arrived.")
        if entry.choice and st.button("Take the choice back"):
            _set(bid, form, {place: ""}, key, seen)


def _ask_value(entry: Entry, key: str) -> str:
    if not entry.slot.options:
        return st.text_area("Text", entry.value, key=key)
    chosen = entry.allowed.index(entry.value) if entry.value in entry.allowed else None
    return st.selectbox("Value", entry.allowed, chosen, key=key) or ""


def _source(bid: Bid, entry: Entry, source: str, key: str) -> dict[str, Any]:
    if source == _FROM_ROWS:
        typed = st.text_input("Rows, such as R12, R13", ", ".join(entry.rows), key=f"rows {key}")
        return {"rows": [name for name in typed.split(",") if name.strip()]}
    if source == _FROM_SECTION:
        titles = {section.key: section.title for section in bid.build().draft.sections}
        return {"section": st.selectbox("Section", list(titles), format_func=titles.__getitem__) or ""}
    if source == _FROM_FACT:
        facts = bid.forms.facts()
        return {"fact": st.selectbox("Fact", list(facts), format_func=facts.__getitem__) or ""}
    return {}


def type_prices(bid: Bid, form: Form, seen: str) -> None:
    tables: dict[str, dict[int, dict[str, Entry]]] = {}
    for entry in form.entries:
        if cell := entry.slot.price:
            column = f" ({column_letters(entry.slot.spot.column)})" if entry.slot.spot else ""
            heading = shorten(cell.heading, 48) + column
            tables.setdefault(cell.table, {}).setdefault(cell.line, {})[heading] = entry
    with st.container(horizontal=True):
        for total in form.totals[-4:]:
            amount = "On opening" if total.amount is None else f"{total.amount:,.2f}"
            st.metric(
                plain(f"{shorten(total.label.partition('(')[0], 40)} ({total.spot.address})"), amount, border=True
            )
    key = f"prices of {bid.name} {form.name}"
    actions = st.container(horizontal=True, vertical_alignment="center")
    values: dict[str, str] = {}
    for corner, lines in tables.items():
        st.caption(plain(f"Prices: {corner}"))
        values |= _edit_lines(lines, f"{fresh_key(key)} {corner}")
    with actions:
        if st.button("Sign these figures", type="primary", disabled=not values):
            _set(bid, form, values, key, seen)
        _offer_the_price(bid, form, key, seen)


def _edit_lines(lines: dict[int, dict[str, Entry]], key: str) -> dict[str, str]:
    headings = list(dict.fromkeys(heading for cells in lines.values() for heading in cells))
    items = {line: price.item for line, cells in lines.items() if (price := next(iter(cells.values())).slot.price)}
    listed = [
        {"Row": line + 1}
        | ({"Item": items[line]} if any(items.values()) else {})
        | {heading: cells[heading].value if heading in cells else "" for heading in headings}
        for line, cells in lines.items()
    ]
    edited = st.data_editor(listed, key=key, disabled=["Row", "Item"], height=min(38 + 35 * len(listed), 290))
    return {
        entry.slot.id: str(row[heading] or "")
        for cells, row in zip(lines.values(), edited, strict=True)
        for heading, entry in cells.items()
        if (row[heading] or "") != entry.value
    }


def _offer_the_price(bid: Bid, form: Form, key: str, seen: str) -> None:
    if not (quoted := bid.price.lines()):
        st.caption("Type the figures, or price the bid and fill them from its price. The samples are cleared.")
        return
    clicked, hours = st.button("Fill from the bid's price"), None
    if price_unit(form) == "hour" and any(line.unit.startswith("day") for line in quoted):
        st.caption("Hours in a day", width="content")
        hours = st.number_input("Hours in a day", 1.0, 24.0, 8.0, 0.5, label_visibility="collapsed", width=130)
    if clicked:
        signer = current_visit().signer
        attempt(
            lambda: bid.forms.take_price(form.name, by=signer, hours_a_day=hours, seen=seen),
            "The form has the bid's price.",
            renewing=key,
        )


def list_entries(form: Form) -> None:
    groups = {"Blank": form.blanks, "Filled": form.filled, "Left alone": [e for e in form.entries if e.left_alone]}
    labels = {f"{name} ({len(entries):,})": entries for name, entries in groups.items() if entries}
    if not labels:
        st.info("The form has no column for answers. Name one under Layout.")
        return
    entries = labels[st.radio("Show", list(labels), horizontal=True, label_visibility="collapsed")]
    listed = [
        {"Place": place_name(e), "Row": ", ".join(e.rows[:3]), "Asks": e.slot.label}
        | ({} if e.blank else {"Holds": e.value or e.slot.held})
        | {"Why": e.reason}
        for e in entries
    ]
    st.dataframe(listed, column_config={"Asks": _WIDE}, height=min(38 + 35 * len(listed), 460))


def _table(listed: Sequence[dict[str, str]], key: str, mode: Any, *, wide: bool = True) -> list[int]:
    look = {
        "Asks": st.column_config.TextColumn(width=380 if wide else 200),
        "Holds": st.column_config.TextColumn(width=160),
    }
    shown: Any = st.dataframe(listed, key=key, on_select="rerun", selection_mode=mode, column_config=look)
    return [at for at in shown.selection.rows if at < len(listed)]


def _set(bid: Bid, form: Form, values: dict[str, str], key: str, seen: str) -> None:
    attempt(lambda: bid.forms.set(form.name, values, by=current_visit().signer, seen=seen), "Signed.", renewing=key)
