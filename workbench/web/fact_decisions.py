"""What a fact's owner decides: a request for a change, shown with its impact, and an assumption."""

from collections.abc import Sequence

import streamlit as st

from workbench.checks.fact_impact import Impact
from workbench.errors import WorkbenchError
from workbench.phrases import counted, shorten
from workbench.response.facts.register import Fact
from workbench.response.facts.requests import FactRequest
from workbench.web.look import day, plain, show_refusal
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working

MOST_LINES = 5


def side_by_side(*sides: tuple[str, str]) -> None:
    for column, (label, text) in zip(st.columns(2), sides, strict=False):
        with column.container(border=True, height="stretch", gap="xxsmall"):
            st.caption(plain(label))
            st.text(text)


def show_impact(name: str, value: str | None, bid: str | None) -> None:
    try:
        with working("Working out what would change"):
            impacts = current_visit().workspace.facts.impact(name, value, bid=bid)
    except WorkbenchError as error:
        show_refusal(error)
        return
    felt = [impact for impact in impacts if not impact.touches_nothing]
    if not felt:
        st.caption("No answer cites it, and no finding would come or go.")
    for impact in felt:
        if bid is None:
            st.markdown(f"**In the bid {plain(impact.bid)}**")
        _one_bid(impact)


def _one_bid(impact: Impact) -> None:
    _lines(":red[Would not meet {}]", "requirement", [finding.message for finding in impact.breaks])
    _lines(":red[Would bring {}]", "finding", [finding.message for finding in impact.appear])
    _lines(":green[Would clear {}]", "finding", [finding.message for finding in impact.go])
    _lines("Cited in {}", "answer", [f"{use.row}, in {use.section}: {use.sentences[0]}" for use in impact.cited_in])
    _lines(":orange[{} would lapse]", "acceptance", [f"{use.row}, by {use.accepted_by}" for use in impact.acceptances])
    _lines(":orange[{} would go stale]", "signature", impact.signatures)


def _lines(heading: str, thing: str, lines: Sequence[str]) -> None:
    if lines:
        more = [f"and {len(lines) - MOST_LINES:,} more"] if lines[MOST_LINES:] else []
        listed = (f"- {plain(shorten(line, 260))}" for line in (*lines[:MOST_LINES], *more))
        st.markdown("\n".join([f"**{heading.format(counted(len(lines), thing))}**", *listed]))


def show_request(request: FactRequest, *, key: str) -> None:
    visit, fact, key = current_visit(), request.fact, f"{key} {request.id}"
    if fact is None:
        return
    facts, seen = visit.workspace.facts, as_shown(key, request.version)
    asker = f"The {request.asked_by}" if request.changed_in else request.asked_by or "Someone not signed in"
    side_by_side((f"{fact.label} now", fact.value), ("Asked for", request.value or "Remove the fact"))
    st.text(f"{asker}, on {day(request.asked_at)}: {request.reason}")
    show_impact(request.key, request.value or None, request.bid)
    if facts.may_change(fact, by=visit.signer):
        with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            note = st.text_input("Your reason", placeholder="Needed to reject", key=f"{key} note")
            accepted = st.form_submit_button("Accept the change", type="primary", key=f"{key} accept")
            rejected = st.form_submit_button("Reject", key=f"{key} reject")
        if accepted:
            attempt(
                lambda: facts.accept(request.id, by=visit.signer, note=note, seen=seen), f"{fact.label} is changed."
            )
        if rejected:
            attempt(
                lambda: facts.reject(request.id, by=visit.signer, note=note, seen=seen), f"{request.id} is rejected."
            )
    else:
        st.caption(plain(f"It waits for {fact.owner}."))
    if request.asked_by == visit.signer.name and st.button("Withdraw my request", key=f"{key} withdraw"):
        attempt(lambda: facts.withdraw(request.id, by=visit.signer), f"{request.id} is withdrawn.")


def show_assumption(fact: Fact, *, key: str) -> None:
    side_by_side((fact.label, fact.value))
    confirm_assumption(fact, key=key)


def confirm_assumption(fact: Fact, *, key: str) -> None:
    visit, key = current_visit(), f"{key} confirm {fact.bid} {fact.key}"
    seen = as_shown(key, fact.version)
    with st.form(key, border=False):
        note = st.text_input("How do you know?", placeholder="The buyer's answer to question 12", key=f"{key} note")
        st.caption("You sign this. It lapses if the assumption's words change.")
        confirmed = st.form_submit_button("Confirm the assumption", type="primary", key=f"{key} sign")
    if confirmed:
        attempt(
            lambda: visit.workspace.facts.confirm(fact.key, bid=fact.bid, by=visit.signer, note=note, seen=seen),
            f"{fact.label} is confirmed.",
        )
