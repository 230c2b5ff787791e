"""Changing or removing one fact or, for someone who may not, asking its owner to."""

import streamlit as st

from workbench.response.facts import Fact, FactKind
from workbench.web.fact_decisions import show_impact
from workbench.web.look import plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key


def kind_in_words(kind: FactKind) -> str:
    return kind.label.capitalize()


def owners() -> list[str]:
    return [person.name for person in current_visit().workspace.people.roster().people.values() if not person.left]


def edit_fact(fact: Fact, *, key: str, whole: bool = False, proposed: str = "") -> None:
    """With `whole`, also its owner and kind, and its removal. `proposed` fills in the value."""
    visit = current_visit()
    if fact.derived:
        st.info(plain(f"The {fact.owner} works this out. To change it, change {fact.changed_in}."))
        return
    facts, seen, theirs = (
        visit.workspace.facts,
        as_shown(key, fact.version),
        visit.workspace.facts.may_change(fact, by=visit.signer),
    )
    owner, kind = "", fact.kind
    with st.form(fresh_key(key), border=False):
        value = st.text_input("Value", proposed or fact.value, key=f"{key} value {fact.version}")
        if whole and theirs:
            people, (left, right) = owners(), st.columns(2)
            index = people.index(fact.owner) if fact.owner in people else None
            owner = left.selectbox("Owner", people, index, placeholder="No owner", key=f"{key} {fact.owner}") or ""
            kind = right.selectbox(
                "Kind", list(FactKind), list(FactKind).index(kind), format_func=kind_in_words, key=f"{key} kind {kind}"
            )
        note = st.text_input("Why", placeholder="Optional" if theirs else "", key=fresh_key(key) + " why")
        if not theirs:
            st.caption(plain(f"{fact.owner} owns this fact and decides. Your request goes to their Waiting for me."))
        if fact.bid is None:
            st.caption("This is a fact of the whole firm, so the change reaches every open bid.")
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save" if theirs else "Ask for the change", type="primary", key=f"{key} save")
            tried = st.form_submit_button("Show the impact", key=f"{key} impact")
            removed = whole and st.form_submit_button(
                "Remove the fact" if theirs else "Ask to remove it", type="tertiary", key=f"{key} remove"
            )
    bid, by = fact.bid, visit.signer
    if tried:
        show_impact(fact.key, value, bid)
    elif (saved or removed) and not theirs:
        asked = None if removed else value
        attempt(lambda: facts.request(fact.key, asked, bid=bid, note=note, by=by), f"Asked {fact.owner}.", renewing=key)
    elif saved:
        attempt(
            lambda: facts.set(fact.key, value, bid=bid, owner=owner, kind=kind, note=note, by=by, seen=seen),
            f"{fact.label} is now {value}.",
            renewing=key,
        )
    elif removed:
        attempt(
            lambda: facts.remove(fact.key, bid=bid, note=note, by=by, seen=seen),
            f"{fact.label} is removed. It was {fact.value}.",
        )
