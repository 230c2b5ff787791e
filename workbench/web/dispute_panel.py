"""Drawing one dispute of the meeting, both sides on one screen, with what a person can do about it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

import streamlit as st

from workbench.agents.meeting.board import Exhibit, Kind, SectionBody
from workbench.agents.meeting.messages import ROUNDS, Move, Turn
from workbench.agents.meeting.minutes import Matter, Question, outcome_of
from workbench.agents.meeting.order import spelled
from workbench.agents.meeting.state import RULINGS, Stand
from workbench.agents.runs import RULES, Agent
from workbench.api.bid import Bid
from workbench.errors import WorkbenchError
from workbench.phrases import shorten
from workbench.web.links import page_link
from workbench.web.look import Tone, plain, show_refusal
from workbench.web.redlines import show_redline
from workbench.web.visit import as_shown, attempt, current_visit

_ENDED = "meeting ended"  # the future of the sitting that this visitor started
_TONES: dict[Stand, Tone] = {
    Stand.WITH_PERSON: "red",
    Stand.ASKED: "orange",
    Stand.PROPOSED: "blue",
    Stand.TO_FIX: "orange",
    Stand.SETTLED: "green",
    Stand.OVERRULED: "green",
    Stand.WITHDRAWN: "green",
}
_PAGES = {
    Kind.RISK: "contract",
    Kind.PRICE: "price",
    Kind.ESTIMATE: "estimate",
    Kind.PLAN: "plan",
    Kind.SECTION: "editor",
}
_ADOPTING = {
    Kind.RISK: "Take this exception",
    Kind.PRICE: "Price again with this discount",
    Kind.ESTIMATE: "Sign this figure",
    Kind.SECTION: "Adopt this text",
}


def resume(bid: Bid) -> None:
    if ended := bid.meeting.start():
        st.session_state[f"{_ENDED} {bid.name}"] = ended


def show_how_it_ended(bid: Bid) -> None:
    """The refusal that ended a sitting which this visitor started, if there was one."""
    ended: Future[None] | None = st.session_state.pop(f"{_ENDED} {bid.name}", None)
    if ended and ended.done():
        try:
            ended.result()
        except WorkbenchError as error:
            show_refusal(error)


def step_in(bid: Bid, turn: Callable[..., object], done: str) -> None:
    """`turn` is one of the meeting's methods for a person. The meeting then resumes in the background."""

    def speak() -> None:
        turn(resume=False)
        resume(bid)

    attempt(speak, done)


def badge(stand: Stand, label: str) -> str:
    return f":{_TONES.get(stand, 'gray')}-badge[{plain(label)}]"


def exhibited(exhibit: Exhibit) -> str:
    return f":gray[{plain(exhibit.label)}]  \n{plain(shorten(exhibit.text, 900))}"


def show_waiting(bid: Bid, name: str) -> None:
    """A dispute or a writer's question, by its id."""
    minutes = bid.meeting.minutes(by=current_visit().signer)
    if matter := next((one for one in minutes.disputes if one.id == name), None):
        show_dispute(bid, matter, key="waiting")
    elif question := next((one for one in minutes.questions if one.id == name), None):
        show_question(bid, question, key="waiting")


def show_dispute(bid: Bid, matter: Matter, *, key: str) -> None:
    key = f"{key} {bid.name} {matter.id}"
    st.markdown(f"**{matter.id} · {plain(shorten(matter.title, 110))}** {badge(matter.stand, outcome_of(matter))}")
    if clause := next((one for one in matter.turns[0].cites if "/clause-" in one.ref), None):
        st.markdown(f":gray[{plain(clause.label)}:] “{plain(shorten(clause.text, 500))}”")
    for column, agent in zip(st.columns(2, gap="small"), (Agent.CRITIC, matter.owner), strict=True):
        with column.container(border=True, gap="xsmall"):
            _side(agent, [turn for turn in matter.turns if turn.agent is agent and turn.dispute])
    for turn in matter.turns:
        if turn.move in (*RULINGS, Move.REFER) or turn.person:
            st.info(f"**{plain(turn.speaker)} {turn.move}.** {plain(turn.text)}")
    if matter.proposal:
        _proposal(bid, matter)
    if not matter.stand.closed and not bid.timetable().submitted_at:
        _decide(bid, matter, key)


def show_question(bid: Bid, question: Question, *, key: str) -> None:
    st.markdown(f"**{plain(question.title)}**")
    st.container(border=True).text(f"The {question.asker.label} asks: {question.text}")
    if not bid.timetable().submitted_at:
        key = f"{key} {bid.name} {question.id}"
        _answer(bid, question.id, as_shown(key, question.version), key)


def _side(agent: Agent, turns: Sequence[Turn]) -> None:
    st.caption(f"**The {agent.label}**" + ("" if turns else " has not spoken yet."))
    for turn in turns:
        when = f"Round {turn.round}" if turn.round <= ROUNDS else "After the ruling"
        model = "" if turn.engine == RULES else f", by {turn.engine}"
        st.markdown(f":gray[{plain(f'{when}, {turn.move}{model}.')}] {plain(turn.text)}")
        if turn.objection:
            st.markdown(f":gray[To resolve it:] {plain(turn.objection.resolution)}")
        if turn.fallback:
            st.caption(plain(turn.fallback))
    if cited := {one.ref: one for turn in turns for one in turn.cites}:
        with st.expander(f"What it cites ({len(cited)})"):
            st.markdown("\n\n".join(map(exhibited, cited.values())))


def _proposal(bid: Bid, matter: Matter) -> None:
    body = next((one.entry.body for one in bid.meeting.minutes().board if one.entry.key == matter.entry), None)
    unit = {Kind.ESTIMATE: " days", Kind.PRICE: "% discount"}.get(matter.kind, "")
    with st.container(border=True, height=220 if len(matter.proposal) > 900 else "content"):
        if isinstance(body, SectionBody):
            show_redline(spelled(body, body.marked), spelled(body, matter.proposal), "Proposed")
        else:
            st.markdown(f"**Proposed:** {plain(matter.proposal)}{unit}")


def _decide(bid: Bid, matter: Matter, key: str) -> None:
    by, meeting, seen = current_visit().signer, bid.meeting, as_shown(key, matter.version)
    if not meeting.may_decide(matter.entry, by=by):
        st.caption(f"This is for the {matter.answerable.label} to decide.")
        return
    if matter.stand is Stand.ASKED:
        _answer(bid, matter.id, seen, key)
    note = st.text_input(
        "Reason", key=f"{key} note", placeholder="Your reason, for the record", label_visibility="collapsed"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        adopts = matter.proposal and st.button(_ADOPTING[matter.kind], type="primary", key=f"{key} adopt")
        vetoes = matter.kind is Kind.RISK and st.button("Veto the clause", key=f"{key} veto")
        sides = {} if matter.kind is Kind.RISK else {"owner": "Leave it as it is", "critic": "The critic is right"}
        chosen = [side for side, label in sides.items() if st.button(label, key=f"{key} {side}")]
        name = _PAGES.get(matter.kind, "gate")
        section = {"section": matter.entry.partition(":")[2]} if matter.kind is Kind.SECTION else {}
        page_link(bid, name, f"Open the {name.capitalize()} page", **section)
    if adopts:
        step_in(bid, partial(meeting.adopt, matter.id, by=by, note=note, seen=seen), f"Adopted {matter.id}.")
    if vetoes:
        step_in(bid, partial(meeting.veto, matter.id, by=by, note=note), "The clause is vetoed.")
    if chosen:
        step_in(
            bid, partial(meeting.settle, matter.id, chosen[0], by=by, note=note, seen=seen), f"Settled {matter.id}."
        )


def _answer(bid: Bid, name: str, seen: str, key: str) -> None:
    by, text = current_visit().signer, st.text_area("Your answer", key=f"{key} answer", height=90)
    if st.button("Answer", type="primary", key=f"{key} send"):
        step_in(bid, partial(bid.meeting.answer, name, text, by=by, seen=seen), "Answered.")
