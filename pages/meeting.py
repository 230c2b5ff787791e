"""Meeting: watch the roles argue over the bid, and step in."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

import streamlit as st

from workbench.agents.engines.settings import destinations
from workbench.agents.meeting.board import REVIEWED, Kind, SectionBody
from workbench.agents.meeting.messages import BEST_MARK, Move, Turn
from workbench.agents.meeting.minutes import Matter, Minutes, Phase, Posted, details_of, heading_of, outcome_of
from workbench.agents.meeting.seats import SPEAKERS
from workbench.agents.meeting.state import Stand
from workbench.agents.runs import Agent
from workbench.phrases import counted, in_words, short_date, shorten
from workbench.web.advice import show_advice
from workbench.web.dispute_panel import (
    badge,
    exhibited,
    resume,
    show_dispute,
    show_how_it_ended,
    show_question,
    step_in,
)
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import paged, plain
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working

WHAT_IT_IS = (
    "In a meeting, the critic marks the bid as the buyer would and objects to what would lose. Each entry's "
    "owner defends it or proposes a change, and the arbiter rules. Nothing changes until a person adopts it."
)
VIEWS = {"disputes": "Disputes", "holding": "What holds it", "marks": "Marks", "board": "Board", "minutes": "Minutes"}
TURNS_A_PAGE, LATEST = 40, 3
FIRST = (Stand.WITH_PERSON, Stand.ASKED, Stand.PROPOSED, Stand.TO_FIX)
VALUES = {Kind.ESTIMATE: "Days", Kind.PRICE: "Discount, as a percentage"}
visit = current_visit()
bid = visit.bid(page_title="Meeting")
meeting, frozen = bid.meeting, bool(bid.timetable().submitted_at)


@st.fragment(run_every=1)
def watch() -> None:
    """Only this redraws while it runs, so that nothing moves under someone who is stepping in."""
    now = meeting.minutes(by=current_visit().signer)
    if not meeting.running() or (now.disputes and not shown.disputes):
        st.rerun()
    in_session = now.phase is Phase.IN_SESSION
    live = [one for one in now.disputes if one.stand is not Stand.LAPSED]
    done = sum(not one.stand.argued for one in live)
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            bar = st.empty()
            stopping = meeting.stop() if st.button("Stop", icon=":material/stop:") else meeting.stopping()
        if stopping:
            doing = "Stopping after the turn in hand"
        elif in_session:
            doing = f"In session: {done} of {counted(len(live), 'dispute')} argued, {counted(now.spent.turns, 'turn')}"
        else:
            doing = "The roles put their work on the board"
        bar.progress(done / len(live) if live and in_session else 0.0, doing)
        if in_session:
            titles = now.titles
            for turn in now.turns[-LATEST:]:
                st.caption(f"**{plain(shorten(heading_of(turn, titles), 70))}** {plain(shorten(turn.text, 100))}")
            if st.button("Show the disputes so far", type="tertiary"):
                st.rerun()


def standing(minutes: Minutes) -> None:
    show_how_it_ended(bid)
    with working("Looking for what has changed"):
        changed, over = meeting.changed(), frozen or (minutes.turns and meeting.signed_off())
    if minutes.phase is Phase.NOT_HELD:
        st.info("No meeting was held on this bid." if over else WHAT_IT_IS)
    elif over:
        ending = "finalised" if minutes.phase is Phase.FINAL else "not finalised"
        st.success(f"The bid is {'submitted' if frozen else 'signed off'}. Its meeting was {ending}.")
    elif minutes.phase is Phase.IN_SESSION:
        st.warning("The meeting was stopped part-way. It carries on from its last turn, and repeats nothing.")
    elif changed:
        st.warning(
            plain(f"Changed since the meeting: {shorten('; '.join(changed), 240)}. Resuming reopens only those.")
        )
    elif minutes.phase is Phase.FINAL:
        st.success("Finalised. Every number and claim traces, and no dispute is open.")
    if not over and (changed or minutes.unheard):
        offer_a_sitting(minutes)


def offer_a_sitting(minutes: Minutes) -> None:
    if models := {role: on for role, on in visit.workspace.models.settings().engines.items() if role in SPEAKERS}:
        roles = ", ".join(role.label for role in models)
        st.caption(plain(f"On a model: the {roles}. Their turns go to {destinations(models.values())}."))
        st.caption(plain(meeting.estimate(**minutes.limits.model_dump()).in_words))
    if st.button("Resume" if minutes.turns else "Hold the meeting", type="primary", icon=":material/forum:"):
        attempt(lambda: resume(bid), "The meeting is in session.")


def urgency(matter: Matter) -> tuple[bool, bool, int]:
    """What waits for this person comes first."""
    if not matter.stand.waits:
        return True, True, matter.stand is Stand.LAPSED
    return False, not meeting.may_decide(matter.entry, by=visit.signer), FIRST.index(matter.stand)


def disputes(minutes: Minutes) -> None:
    matters = {one.id: one for one in sorted(minutes.disputes, key=urgency)}
    questions = {one.id: one for one in minutes.questions if not one.answer and one.id not in matters}
    labels = {
        **{
            one.id: f"{one.id} · {shorten(one.title, 60)} · {one.ground.label} · {outcome_of(one)}"
            for one in matters.values()
        },
        **{one.id: f"Question · {shorten(one.text, 100)}" for one in questions.values()},
    }
    if not labels:
        st.caption("The critic has made no objection" + (" so far." if minutes.unheard else "."))
        return
    tally = Counter[Stand](one.stand for one in matters.values() if one.stand is not Stand.LAPSED)
    st.markdown(" ".join(badge(stand, f"{stand.label}: {count}") for stand in Stand if (count := tally[stand])))
    # A box keeps showing its choice's old label, so each new turn gets a new box.
    names, asked, key = list(labels), st.query_params.get("dispute"), f"dispute {bid.name} {len(minutes.turns)}"
    chosen = st.selectbox(
        "Dispute",
        names,
        index=names.index(asked) if asked in labels else 0,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        key=key,
        on_change=lambda: put_in_url("dispute", st.session_state[key]),
    )
    if chosen in matters:
        show_dispute(bid, matters[chosen], key="meeting")
    else:
        show_question(bid, questions[chosen], key="meeting")


def held_by(minutes: Minutes) -> None:
    st.caption("The chair finalises once every number and claim traces, and no dispute or question is open.")
    show_advice(one for one in bid.agents.advice() if one.contract == Agent.CHAIR)
    lines = paged(minutes.holding, TURNS_A_PAGE, key=f"holding {bid.name}")
    st.markdown("\n".join(f"- {plain(line)}" for line in lines) or "Nothing holds it.")


def marks(minutes: Minutes) -> None:
    if not minutes.marks:
        st.caption("No section is tied to a criterion of the tender.")
        return
    lines = [
        {
            "Criterion": one.criterion,
            "Weight": f"{one.weight:g}%" if one.weight else "",
            "Mark": f"{one.mark:g} of {BEST_MARK}",
            "Why": " ".join(one.reasons),
        }
        for one in minutes.marks
    ]
    st.dataframe(lines, hide_index=True, alt="The critic's marks")
    st.caption("A guide to where marks are at risk, and no forecast of the buyer's.")


def board(minutes: Minutes) -> None:
    posted = {one.entry.key: one for one in minutes.board}
    labels = {key: f"{in_words(one.entry.kind)} · {shorten(one.entry.title, 110)}" for key, one in posted.items()}
    chosen = posted[choose_in_url("entry", labels, st.selectbox, "")]
    entry = chosen.entry
    st.markdown(f":gray[The {entry.owner.label} says:] {plain(entry.says)}")
    evidence, acting = st.columns([3, 2], gap="medium")
    for exhibit in entry.exhibits:
        evidence.markdown(exhibited(exhibit))
    if entry.kind in REVIEWED and not frozen and meeting.may_decide(entry.key, by=visit.signer):
        with acting.container(border=True):
            override(chosen)


def override(posted: Posted) -> None:
    entry, by, key = posted.entry, visit.signer, f"override {bid.name} {posted.entry.key}"
    seen, value = as_shown(key, posted.version), ""
    if entry.kind in VALUES:
        value = st.text_input(
            VALUES[entry.kind], key=f"{key} {posted.version} value", placeholder="Leave empty to keep it as it is"
        )
    elif isinstance(entry.body, SectionBody):
        value = st.text_area("Text", entry.body.marked, key=f"{key} {posted.version} text", height=160)
        value = "" if value == entry.body.marked else value
    note = st.text_input("Reason", key=f"{key} {posted.version} note")
    if entry.kind is Kind.RISK:
        if st.button("Veto the clause", key=f"{key} veto"):
            step_in(bid, partial(meeting.veto, entry.key, by=by, note=note), "The clause is vetoed.")
        return
    st.caption("Overriding closes every objection to this entry, and clears no finding.")
    if st.button("Override", key=f"{key} sign"):
        turn = partial(meeting.override, entry.key, value.strip() or None, by=by, note=note, seen=seen)
        step_in(bid, turn, "Overridden.")


def transcript(minutes: Minutes) -> None:
    by = visit.signer
    with st.container(horizontal=True, vertical_alignment="center"):
        everything = st.toggle("With each entry's first posting")
        st.download_button(
            "Minutes",
            lambda: meeting.document(by=by),
            "meeting-minutes.html",
            icon=":material/download:",
            on_click="ignore",
        )
    turns = [turn for turn in minutes.turns if everything or turn.move is not Move.POST or turn.sitting > 1]
    titles = minutes.titles
    st.markdown("\n\n".join(minuted(turn, titles) for turn in paged(turns, TURNS_A_PAGE, key=f"turns {bid.name}")))


def minuted(turn: Turn, titles: Mapping[str, str]) -> str:
    is_timed = turn.move is Move.OPEN or turn.person
    when = f" :gray[{short_date(turn.at)}, {turn.at:%H:%M} UTC]" if turn.at and is_timed else ""
    said = plain(f"{turn.text} {turn.fallback}")
    details = "".join(f"  \n:gray[{plain(shorten(line, 140))}]" for line in details_of(turn))
    return f":gray[{turn.number}] **{plain(heading_of(turn, titles))}**{when} {said}{details}"


running = meeting.running()
shown = meeting.minutes(by=visit.signer)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Meeting", width="content")
    if shown.turns and not running:
        tokens = f", {counted(shown.spent.tokens, 'token')}" if shown.spent.tokens else ""
        score = f" · the critic gives {shown.score} marks" if shown.score else ""
        st.caption(f"Sitting {shown.sitting}{tokens} · {len(shown.waiting)} open for people{score}")
if running:
    watch()
else:
    standing(shown)
if shown.turns:
    views = {"disputes": disputes, "holding": held_by, "marks": marks, "board": board, "minutes": transcript}
    views[choose_in_url("view", VIEWS, st.segmented_control, "", required=True)](shown)
