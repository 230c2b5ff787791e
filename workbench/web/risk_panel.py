"""Drawing one risk of the contract, with all that a person needs to decide it."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.commercial.contract.playbook import Stance
from workbench.commercial.contract.register import Choice, RegisterRisk
from workbench.web.look import Tone, plain
from workbench.web.source import show_source
from workbench.web.visit import as_shown, attempt, current_visit

TONES: dict[Stance, Tone] = {
    Stance.WALK_AWAY: "red",
    Stance.BEYOND: "orange",
    Stance.UNCLEAR: "orange",
    Stance.FALLBACK: "blue",
    Stance.STANDARD: "green",
}
_OFFERS = {
    Choice.ACCEPT: "Accept",
    Choice.EXCEPTION: "Take exception",
    Choice.ASK: "Ask the buyer",
    Choice.VETO: "Veto",
    Choice.MISREAD: "Misread",
}
_EFFECTS = {
    Choice.ACCEPT: "The firm will sign this term as it stands.",
    Choice.EXCEPTION: "This wording goes to the buyer in the exceptions document.",
    Choice.ASK: "The question joins those in the brief. Decide again once the buyer has answered.",
    Choice.VETO: "The bid cannot be signed off while the veto stands.",
    Choice.MISREAD: "The words do not say this, or are no term of the contract.",
}


def show_risk(bid: Bid, risk: RegisterRisk, *, key: str) -> None:
    key = f"{key} {bid.name} {risk.id}"
    about, source = st.columns(2, gap="medium")
    with about:
        _standing(risk)
        _decide(bid, risk, key)
    with source:
        _sources(risk, key)


def _standing(risk: RegisterRisk) -> None:
    badge = f":{TONES.get(risk.stance, 'gray')}-badge[{risk.stance.label}]"
    st.markdown(f"**{plain(risk.title)}** {badge}")
    positions = [f"{'In the playbook. ' * (not at)}{position}." for at, position in enumerate(risk.positions)]
    st.caption(plain(" ".join([*positions, f"For the {risk.owner_role.label}."])))
    if len(risk.terms) > 1 and any(term.amount for term in risk.terms):
        st.caption(plain(" · ".join(map(str, risk.terms))))
    for conflict in risk.conflicts:
        st.warning(plain(f"The pack contradicts itself. This is given as {conflict}."))
    if risk.ruling:
        st.info(plain(" ".join(filter(None, [f"{risk.ruling}.", risk.ruling.wording, risk.ruling.note]))))
    elif risk.lapsed:
        st.warning(plain(f"The clause or the playbook has changed since this decision: {risk.lapsed}."))


def _usual(risk: RegisterRisk) -> Choice | None:
    if risk.ruling or (risk.matters and not risk.exception):
        return None
    return Choice.EXCEPTION if risk.matters else Choice.ACCEPT


def _decide(bid: Bid, risk: RegisterRisk, key: str) -> None:
    visit, seen = current_visit(), {risk.id: as_shown(key, risk.version)}
    if bid.timetable().submitted_at:
        return
    choice = st.segmented_control(
        "Decision", list(_OFFERS), default=_usual(risk), format_func=_OFFERS.__getitem__, key=f"{key} {risk.choice}"
    )
    if choice is None:
        return
    also = " A bid lead or a manager must then accept the risk too." * (risk.grave and choice is Choice.ACCEPT)
    st.caption(_EFFECTS[choice] + also)
    wording = ""
    if choice in (Choice.EXCEPTION, Choice.ASK):
        proposed = risk.question if choice is Choice.ASK else risk.exception
        for advice in bid.agents.advice(risk.id) if choice is Choice.EXCEPTION else ():
            if st.toggle(
                plain(f"Start from the wording that {advice.model} fitted to this clause"), key=f"{key} model"
            ):
                proposed, key = advice.text, f"{key} {advice.inputs}"
        label = "Question for the buyer" if choice is Choice.ASK else "Wording to propose"
        wording = st.text_area(label, proposed, height=120, key=f"{key} {choice} {risk.version} wording")
    note = st.text_input("Reason, for the team", key=f"{key} note")
    if st.button("Sign the decision", type="primary", key=f"{key} sign"):
        attempt(
            lambda: bid.risks.decide(risk.id, choice, by=visit.signer, wording=wording, note=note, seen=seen),
            f"{choice.label}: {risk.title}",
        )


def _sources(risk: RegisterRisk, key: str) -> None:
    clauses = risk.clauses
    if not clauses:
        st.info(
            "The pack has contract terms, and none of them puts a figure on our liability. If a cap was missed, "
            "add it on the Contract page."
        )
        return
    at = 0
    if len(clauses) > 1:
        with st.container(border=True, height=170 if len(clauses) > 2 else "content", gap="xsmall"):
            for number, clause in enumerate(clauses, 1):
                st.text(f"{number}. {clause.text}")
        at = st.selectbox(
            "Source",
            range(len(clauses)),
            format_func=lambda n: f"Passage {n + 1} of {len(clauses)}: {clauses[n].where}",
            label_visibility="collapsed",
            key=f"{key} {len(clauses)} source",
        )
    show_source(clauses[at].file, clauses[at].file_hash, clauses[at].place)
