"""Changing or removing one fact or, for someone who may not, asking its owner to."""

from functools import partial

import streamlit as st

from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import Fact
from workbench.web.fact_decisions import show_impact
from workbench.web.look import plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key


def kind_in_words(kind: FactKind) -> str:
    return kind.label.capitalize()


def owners() -> list[str]:
    return [person.name for person in current_visit().workspace.people.roster().people.values() if not person.left]


def edit_fact(fact: Fact, *, key: str, bid: str | None, whole: bool = False, proposed: str = "") -> None:
    """With `whole`, also its owner and kind, and its removal. `bid` is the open bid on the screen, if any."""
    if fact.derived:
        st.info(plain(f"The {fact.owner} works this out. To change it, change {fact.changed_in}."))
        return
    facts, by = current_visit().workspace.facts, current_visit().signer
    seen, theirs = as_shown(key, fact.version), facts.may_change(fact, by=by)
    with st.form(fresh_key(key), border=False):
        box = st.text_area if fact.kind.is_statement else st.text_input
        value = box("Value", proposed or fact.value, key=f"{key} value {fact.version}")
        owner, kind = _owner_and_kind(fact, key) if whole and theirs else ("", None)
        note = st.text_input("Why", placeholder="Optional" if theirs else "", key=fresh_key(key) + " why")
        scope = _scope(fact, bid, key)
        if not theirs:
            st.caption(plain(f"{fact.owner} owns this fact and decides. Your request goes to their Waiting for me."))
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save" if theirs else "Ask for the change", type="primary", key=f"{key} save")
            tried = st.form_submit_button("Show the impact", key=f"{key} impact")
            removed = whole and st.form_submit_button(
                "Remove the fact" if theirs else "Ask to remove it", type="tertiary", key=f"{key} remove"
            )
    if tried:
        show_impact(fact.key, value, scope)
    elif (saved or removed) and not theirs:
        ask = partial(facts.request, fact.key, None if removed else value, bid=scope, note=note, by=by)
        attempt(ask, f"Asked {fact.owner}.", renewing=key)
    elif saved:
        change = partial(facts.set, fact.key, value, bid=scope, owner=owner, kind=kind, note=note, by=by)
        attempt(lambda: change(seen=seen if scope == fact.bid else ""), f"{fact.label} is now {value}.", renewing=key)
    elif removed:
        remove = partial(facts.remove, fact.key, bid=scope, note=note, by=by, seen=seen if scope == fact.bid else "")
        attempt(remove, f"{fact.label} is removed. It was {fact.value}.")


def _owner_and_kind(fact: Fact, key: str) -> tuple[str, FactKind | None]:
    people, kinds, (left, right) = owners(), list(FactKind), st.columns(2)
    index = people.index(fact.owner) if fact.owner in people else None
    owner = left.selectbox("Owner", people, index, placeholder="No owner", key=f"{key} owner {fact.owner}")
    kind = right.selectbox("Kind", kinds, kinds.index(fact.kind), kind_in_words, key=f"{key} kind {fact.kind}")
    return owner or "", kind


def _scope(fact: Fact, bid: str | None, key: str) -> str | None:
    if fact.bid is None:
        st.caption("This is a fact of the whole firm, so a change reaches every open bid.")
        if bid and st.checkbox("Change it only for this bid", key=f"{key} only"):
            return bid
    return fact.bid
