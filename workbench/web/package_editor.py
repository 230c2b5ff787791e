"""The form in which a work package is added or changed."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from workbench.api.bid import Bid
from workbench.commercial.packages import MOST_YEARS, Charging, WorkPackage
from workbench.web.grids import as_opened, edit_rows
from workbench.web.look import DATE_INPUT
from workbench.web.visit import attempt, current_visit, fresh_key

_TASKS = {
    "name": st.column_config.TextColumn("Task", width="large"),
    "role": st.column_config.TextColumn("Role", help="As the rate card names it"),
    "grade": st.column_config.TextColumn("Grade"),
    "low": st.column_config.NumberColumn("Low", min_value=0, help="Days if all goes well"),
    "likely": st.column_config.NumberColumn("Likely", min_value=0, help="The most likely days"),
    "high": st.column_config.NumberColumn("High", min_value=0, help="Days if it goes badly"),
}


def edit_package(bid: Bid, package: WorkPackage | None) -> None:
    visit, name = current_visit(), f"package {bid.name} {package.id if package else ''}"
    package = as_opened(name, package, field="name")
    key, seen = fresh_key(name), package.version if package else ""
    shown = package or WorkPackage.model_construct(name="")
    with st.form(key, border=False):
        fields = _what(bid, shown, key)
        tasks = edit_rows([task.model_dump() for task in shown.tasks], _TASKS, key=f"{key} tasks")
        fields |= {"id": shown.id, "tasks": [_whole(task) for task in tasks], "rows": _rows(bid, shown, key)}
        with st.expander("Timing, contract years, service hours and the buyer's line"):
            fields |= _when(shown, [one.package for one in bid.estimates.all() if one.package.id != shown.id], key)
        with st.container(horizontal=True):
            save = st.form_submit_button("Save" if package else "Add the package", type="primary")
            remove = package and st.form_submit_button("Remove the package", type="tertiary")
    if save:
        attempt(lambda: bid.estimates.save(by=visit.signer, seen=seen, **fields), "Saved the package.", renewing=name)
    if remove:
        attempt(lambda: bid.estimates.remove(shown.id, by=visit.signer, seen=seen), f"Removed {shown.name}.")


def _what(bid: Bid, package: WorkPackage, key: str) -> dict[str, Any]:
    name, kind, size, unit, charging = st.columns([3, 2, 1.4, 1.4, 2])
    known = bid.estimates.kinds()
    kinds, ways = sorted({*known, package.kind} - {""}), list(Charging)
    fields: dict[str, Any] = {
        "name": name.text_input("Name", package.name, key=f"{key} name"),
        "kind": kind.selectbox(
            "Kind of work",
            kinds,
            index=kinds.index(package.kind) if package.kind else None,
            accept_new_options=True,
            help="Past deals of this kind give the second estimate.",
            key=f"{key} kind",
        )
        or "",
        "size": size.number_input(
            "Size", 0.0, value=None if package.size is None else float(package.size), format="%.10g", key=f"{key} size"
        ),
        "unit": unit.text_input("Unit", package.unit, placeholder="As past deals", key=f"{key} unit"),
        "charging": charging.selectbox(
            "Charged as", ways, ways.index(package.charging), format_func=lambda way: way.label, key=f"{key} charging"
        ),
    }
    return fields | {"unit": fields["unit"] or known.get(fields["kind"], "")}


def _rows(bid: Bid, package: WorkPackage, key: str) -> list[str]:
    """Whole sections are chosen by title, and any other rows are listed by id."""
    sections, live = bid.estimates.sections(), bid.estimates.live_rows()
    held = set(package.rows) & live
    whole = [title for title, rows in sections.items() if all(row.id in held for row in rows)]
    left, right = st.columns([3, 2])
    chosen = left.multiselect("Sections that it covers", list(sections), whole, wrap=True, key=f"{key} sections")
    others = held - {row.id for title in whole for row in sections[title]}
    listed = ", ".join(row for row in package.rows if row in others)
    typed = right.text_input("Other rows", listed, placeholder="R12, 6.3.1", key=f"{key} rows")
    named = [name.strip() for name in typed.split(",") if name.strip()]
    return [*(row.id for title in chosen for row in sections[title]), *named]


def _when(package: WorkPackage, others: Sequence[WorkPackage], key: str) -> dict[str, Any]:
    start, weeks, after = st.columns([1.5, 1, 3])
    year, last, line, hours = st.columns([1.5, 1.5, 1, 1.5])
    titles = {other.id: other.title for other in others}
    waited = [key for key in package.after if key in titles]
    return {
        "start": start.date_input("Earliest start", package.start, format=DATE_INPUT, key=f"{key} start"),
        "weeks": weeks.number_input("Weeks", 1, value=package.weeks, key=f"{key} weeks"),
        "after": after.multiselect("After", list(titles), waited, titles.__getitem__, key=f"{key} after"),
        "year": year.number_input("Charged from contract year", 1, MOST_YEARS, package.year, key=f"{key} year"),
        "last_year": last.number_input(
            "Repeats until year",
            1,
            MOST_YEARS,
            package.last_year,
            help="Its days are then those of each year. If this is empty, only an annual charge repeats.",
            key=f"{key} last year",
        ),
        "line": line.text_input("Buyer's line", package.line, key=f"{key} line"),
        "hours": hours.text_input("Service hours allowed for", package.hours, placeholder="24x7", key=f"{key} hours"),
    }


def _whole(task: dict[str, Any]) -> dict[str, Any]:
    """A task with only its likely days has no spread."""
    return {"name": task.get("role"), "low": task.get("likely"), "high": task.get("likely")} | task
