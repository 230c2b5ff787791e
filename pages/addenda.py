"""Addenda: what each addendum or reissue proposes, the work that it would reopen, and the ruling."""

import json
from collections.abc import Sequence

import streamlit as st

from workbench.phrases import counted, in_words, shorten
from workbench.response.rows.standing import RegisterRow
from workbench.tender.addenda.changes import Action
from workbench.tender.listing import ListedFile
from workbench.tender.rulings import ProposedChange
from workbench.web.links import page_link
from workbench.web.look import paged, plain
from workbench.web.redlines import show_redline
from workbench.web.source import show_source
from workbench.web.uploads import add_files, say_which_addenda_are_missing
from workbench.web.visit import as_shown, attempt, current_visit, page
from workbench.web.working import working

ROWS_SHOWN = 4
BADGES = {
    Action.ADD: ":green-badge[New row]",
    Action.WITHDRAW: ":red-badge[Withdrawn]",
    Action.REWORD: ":orange-badge[Reworded]",
    Action.DATE: ":violet-badge[Date]",
    Action.REOPEN: ":orange-badge[Clause changed]",
    Action.NOTE: ":gray-badge[To read]",
}
KEEP, REOPEN, REWORD, WITHDRAW = "Leave", "Reopen", "Reword", "Withdraw"

visit = current_visit()
bid = visit.bid(page_title="Addenda")
frozen = bool(bid.timetable().submitted_at)


def show_words(proposal: ProposedChange) -> None:
    if any(proposal.wordings):
        show_redline(*proposal.wordings)


@st.dialog("Where the buyer says it", width="large")
def open_source(proposal: ProposedChange) -> None:
    source = proposal.change.source
    show_source(source.file, str(bid.pack.file(source.file).file_hash), source.place)


@st.dialog("Reject")
def reject(seen: dict[str, str]) -> None:
    st.write(f"{counted(len(seen), 'change')} will not reach the register. A manager or bid lead signs this.")
    note = st.text_input("Reason")
    if st.button("Sign the rejection", type="primary"):
        attempt(lambda: bid.pack.reject_changes(list(seen), by=visit.signer, note=note, seen=seen), "Rejected.")


@st.dialog("What does it do to the register?", width="large")
def settle(proposal: ProposedChange, likely: Sequence[RegisterRow]) -> None:
    st.markdown(f"**{proposal.id}** {plain(proposal.change.summary)}")
    show_words(proposal)
    rows = {row.id: row for row in bid.rows.all()}
    likely_ids = list({row.version: row.id for row in reversed(likely)}.values())[::-1]
    others = st.multiselect(
        "Other rows that it touches",
        [name for name in rows if name not in likely_ids],
        format_func=lambda name: f"{rows[name].name}: {shorten(rows[name].text, 120)}",
        placeholder="Search by words, clause or id",
    )
    choices = [KEEP, REOPEN, REWORD, WITHDRAW]
    usual = st.radio("Start each row as", choices, horizontal=True) if len(likely_ids) > 1 else KEEP
    effects, reworded = {}, {}
    for row in (rows[name] for name in (*likely_ids, *others) if name in rows):
        with st.container(border=True, gap="xsmall"):
            st.markdown(row_line(row, 600))
            effects[row.id] = st.radio(
                row.id, choices, choices.index(usual), horizontal=True, label_visibility="collapsed"
            )
            if effects[row.id] == REWORD:
                reworded[row.id] = st.text_area(f"New words for {row.id}", row.text)
    note = st.text_input("Reason (withdrawing or rewording a knock-out takes one)")
    if st.button("Accept with these effects", type="primary"):
        withdraw, reopen = ([name for name in effects if effects[name] == which] for which in (WITHDRAW, REOPEN))
        seen = {proposal.id: proposal.version}
        attempt(
            lambda: bid.pack.settle_note(
                proposal.id, by=visit.signer, withdraw=withdraw, reword=reworded, reopen=reopen, note=note, seen=seen
            ),
            f"{proposal.id} is accepted.",
        )


def row_line(row: RegisterRow, length: int = 90) -> str:
    work = f" :orange-badge[accepted by {plain(row.accepted_by)}]" if row.accepted_by else ""
    work = work or (" :blue-badge[has a written answer]" if row.answer else "")
    return f"{plain(row.name)}: {plain(shorten(row.wording, length))}{work}"


def accept(seen: dict[str, str]) -> None:
    done = f"Accepted {counted(len(seen), 'change')}."
    attempt(lambda: bid.pack.accept_changes(list(seen), by=visit.signer, seen=seen), done)


def show_change(proposal: ProposedChange, rows: Sequence[RegisterRow]) -> None:
    change, key = proposal.change, f"{bid.name} {proposal.id}"
    seen = {proposal.id: as_shown(key, proposal.version)}
    with st.container(border=True, gap="xsmall"):
        name = f"{proposal.id} ({change.ref})" if change.ref else proposal.id
        st.markdown(f"{BADGES[change.action]} **{plain(name)}** {plain(change.summary)}")
        show_words(proposal)
        if rows and proposal.state != "accepted":
            with st.container(gap=None):
                st.caption(proposal.bearing)
                for row in rows[:ROWS_SHOWN]:
                    st.page_link(page("coverage"), label=row_line(row), query_params={"bid": bid.name, "row": row.id})
                if rest := rows[ROWS_SHOWN:]:
                    st.caption(f"and {', '.join(row.id for row in rest)}")
        open_to_ruling = proposal.state != "accepted" and not frozen
        with st.container(horizontal=True, vertical_alignment="center"):
            accepting = open_to_ruling and st.button("Accept", key=f"accept {key}")
            if open_to_ruling and proposal.is_note and st.button("Change rows…", key=f"settle {key}"):
                settle(proposal, rows)
            if proposal.state == "proposed" and not frozen and st.button("Reject…", key=f"reject {key}"):
                reject(seen)
            if st.button(f":primary[Open {plain(change.source.place)}]", key=f"open {key}", type="tertiary"):
                open_source(proposal)
            if proposal.decided_by:
                st.caption(plain(f"{in_words(proposal.state)} by {proposal.decided_by}. {proposal.note}"))
        if accepting:
            accept(seen)


def rule_on_all(file: ListedFile, waiting: Sequence[ProposedChange]) -> None:
    key, touched = f"all of {bid.name} {file.name}", bid.pack.touched()
    seen = json.loads(as_shown(key, json.dumps({one.id: one.version for one in waiting})))
    reopened = {row.id for one in waiting if not one.is_note for row in touched[one.id] if row.accepted_by}
    doubtful = {row.id for one in waiting for row in touched[one.id] if row.accepted_by} - reopened
    effect = f"Accepting all reopens {counted(len(reopened), 'accepted row') if reopened else 'no accepted work'}."
    if doubtful:
        effect += f" Notes may touch {counted(len(doubtful), 'accepted row')}, which only “Change rows” reopens."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{len(waiting)} of {file.changes} waiting.** {effect}", width="stretch")
        accepting = st.button("Accept all", key=f"accept {key}", type="primary")
        if st.button("Reject all…", key=f"reject {key}"):
            reject(seen)
    if accepting:
        accept(seen)


def show_changes(file: ListedFile) -> None:
    with working("Finding the rows that it touches"):
        proposals, touched = [change for change in bid.pack.changes() if change.file == file.name], bid.pack.touched()
    waiting = bid.pack.waiting(file.name)
    if not proposals:
        st.info("It proposes no change to a row or a date. The Pack page shows its text.")
    if waiting and not frozen:
        rule_on_all(file, waiting)
    elif proposals and not bid.pack.waiting():
        page_link(bid, "readiness", "Every change is ruled on. See what comes next")
    in_order = sorted(proposals, key=lambda one: one.state != "proposed")
    for proposal in paged(in_order, 12, key=f"changes of {file.name}"):
        show_change(proposal, touched[proposal.id])


def show_clauses(file: ListedFile) -> None:
    differences = bid.pack.redline(file.name)
    st.caption(plain(f"{counted(len(differences), 'clause')} changed since {file.replaces}. Renumbering is no change."))
    for difference in paged(differences, 20, key=f"clauses of {file.name}"):
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{plain(difference.ref or 'Unnumbered text')}** :gray-badge[{in_words(difference.change)}]")
            show_redline(difference.old, difference.new)


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Addenda")
    add_files(bid, "Add an addendum")
say_which_addenda_are_missing(bid)

later = {file.name: file for file in bid.pack.files() if file.is_addendum or file.replaces or file.changes}
if not later:
    st.info("No addendum or reissue has arrived. Add one, and the changes that it makes are proposed here.")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    names = list(later)
    key = f"addendum of {bid.name} among {len(names)}"  # it stays put after a ruling, and moves for a new file
    name = st.selectbox(
        "Addendum or reissue",
        names,
        next((at for at, file in enumerate(later.values()) if file.waiting), len(names) - 1),
        format_func=lambda name: f"{in_words(later[name].part)}: {name}",
        key=key,
        label_visibility="collapsed",
        width=520,
    )
    chosen, views = later[name], ["Proposed changes", "Full redline"]
    full = chosen.replaces and views[1] == st.segmented_control(
        "View", views, default=views[0], required=True, label_visibility="collapsed"
    )
    if elsewhere := [file for file in later.values() if file.waiting and file is not chosen]:
        label = f"Go to the {sum(file.waiting for file in elsewhere)} waiting in other files"
        st.button(label, on_click=st.session_state.update, args=({key: elsewhere[0].name},))
if chosen.notes:
    st.caption(plain(" ".join(chosen.notes)))
if full:
    show_clauses(chosen)
else:
    show_changes(chosen)
