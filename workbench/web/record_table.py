"""A table of records: a click opens one, and several ticked ones are approved together."""

from collections.abc import Callable, Mapping, Sequence

import polars as pl
import streamlit as st

from workbench.library.approvals import needs_expiry
from workbench.library.shelf import Standing
from workbench.phrases import counted, in_words
from workbench.values import content_hash
from workbench.web.look import STATE_TONES
from workbench.web.tables import chips, date_column, show_list
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

_TABLE = "records"


def show_records(records: Sequence[Standing], quotes: Mapping[str, str], open_record: Callable[[str], None]) -> None:
    """`quotes` holds the passage that a search found in each record."""
    # Ticks are positions, so they are forgotten when the list changes.
    key = f"{fresh_key(_TABLE)} {content_hash([record.id for record in records])}"

    pixels = 52 if quotes else 35
    columns = {
        "Passage": st.column_config.TextColumn(width=470),
        "State": chips({in_words(state): tone for state, tone in STATE_TONES.items()}, 105),
        "Rows": st.column_config.NumberColumn(width=50),
        "Expires": date_column(),
        "Review due": date_column(),
    }
    show_list(
        _frame(records, quotes),
        columns,
        lambda position: open_record(records[position].id),
        key=key,
        name_pixels=250 if quotes else 470,
        on_tick=lambda _: None,  # the ticks are read below, from the table's own state
        alt="The records that match the search and the filters",
        height=min(560, 38 + pixels * len(records)),
        row_height=pixels,
        placeholder="",
    )
    if ticked := st.session_state[key]["selection"]["rows"]:
        with st.bottom:
            _approve_together([records[position] for position in ticked])
    else:
        st.caption("Click a record to open it. Tick several, or all from the header, to approve them together.")


def _frame(records: Sequence[Standing], quotes: Mapping[str, str]) -> pl.DataFrame:
    visit = current_visit()
    with working("Matching the latest changes"):
        uses = visit.workspace.evidence.all_uses(at_hand=visit.at_hand)
    columns = {
        "Record": [record.title for record in records],
        **({"Passage": [quotes.get(record.id, "") for record in records]} if quotes else {}),
        "State": [in_words(record.state) for record in records],
        "Type": [in_words(record.type) for record in records],
        "Rows": [len(uses.get(record.id, ())) for record in records],
        "Expires": pl.Series([record.expires_on for record in records], dtype=pl.Date),
        "Review due": pl.Series([record.review_due for record in records], dtype=pl.Date),
        "Reviewer": [in_words(record.approver_role) for record in records],
    }
    return pl.DataFrame(columns).with_columns(pl.concat_list("State"))


def _approve_together(records: Sequence[Standing]) -> None:
    visit = current_visit()
    library = visit.workspace.evidence
    seen = {record.id: as_shown(f"ticked record {record.id}", record.version) for record in records}
    mine = {record.id for record in library.waiting_for(visit.signer.name)}
    ready = [record.id for record in records if record.id in mine and not needs_expiry(record)]
    left = {
        "decided already": sum(record.decided_by is not None for record in records),
        "for someone else to approve": sum(record.decided_by is None and record.id not in mine for record in records),
        "in need of an expiry date": sum(record.id in mine and needs_expiry(record) for record in records),
    }

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{counted(len(records), 'record')} ticked**", width="content")
        approved = st.button(f"Approve {len(ready):,}", key="approve ticked", type="primary", disabled=not ready)
        if reasons := "; ".join(f"{number:,} {why}" for why, number in left.items() if number):
            st.caption(f"Left out: {reasons}.")
    if approved:
        done = f"Approved {counted(len(ready), 'record')}."
        attempt(lambda: library.approve(ready, by=visit.signer, seen=seen), done, renewing=_TABLE)
