"""Meeting: watch the roles argue over the bid, and step in."""

from collections import Counter

import streamlit as st

from workbench.agents.meeting.board import REVIEWED, Kind, SectionBody
from workbench.agents.meeting.messages import BEST_MARK, Move
from workbench.agents.meeting.minutes import Minutes, Phase, Posted, heading_of, lines_of, outcome_of
from workbench.agents.meeting.seats import SPEAKERS
from workbench.agents.meeting.state import Stand
from workbench.agents.runs import Agent
from workbench.errors import WorkbenchError
from workbench.phrases import counted, in_words
from workbench.web.dispute_panel import ENDED, TONES, resume, show_dispute, show_question, step_in
from workbench.web.links import put_in_url
from workbench.web.look import cut, day, paged, plain, show_refusal
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working

TURNS_A_PAGE, LATEST = 40, 3
FIRST = (Stand.WITH_PERSON, Stand.ASKED, Stand.PROPOSED, Stand.TO_FIX)
VALUES = {Kind.ESTIMATE: "Days", Kind.PRICE: "Discount, as a percentage"}
visit = current_visit()
bid = visit.bid()
meeting, frozen = bid.meeting, bool(bid.timetable().submitted_at)


@st.fragment(run_every=1)
def watch() -> None:
    """Only this redraws while it runs, so that nothing moves under someone who is stepping in."""
    now = meeting.minutes(by=current_visit().signer)
    if not meeting.running() or (now.disputes and not shown.disputes):
        st.rerun()
    live = [one for one in now.disputes if one.stand is not Stand.LAPSED]
    done = sum(not one.stand.argued for one in live)
    doing = f"In session: {done} of {counted(len(live), 'dispute')} argued, {counted(now.spent.turns, 'turn')}"
    in_session = now.phase is Phase.IN_SESSION
    with st.container(border=True, gap="xsmall"):
        st.progress(
            done / len(live) if live and in_session else 0.0,
            doing if in_session else "The roles put their work on the board",
        )
        for turn in now.turns[-LATEST:] if in_session else ():
            st.caption(f"**{plain(heading_of(turn))}** {plain(cut(turn.text, 130))}")
        if in_session and st.button("Show the disputes so far", type="tertiary"):
            st.rerun()


def standing(minutes: Minutes) -> None:
    if (ended := st.session_state.pop(f"{ENDED} {bid.name}", None)) and ended.done() and (error := ended.exception()):
        if not isinstance(error, WorkbenchError):
            raise error
        show_refusal(error)
    with working("Looking for what has changed"):
        changed = meeting.changed()
    models = {agent: engine for agent, engine in visit.workspace.models.settings().engines.items() if agent in SPEAKERS}
    if minutes.phase is Phase.NOT_HELD:
        st.info(
            "In a meeting, the critic marks the bid as the buyer would and objects to what would lose. Each entry's "
            "owner defends it or proposes a change, and the arbiter rules. Nothing changes until a person adopts it."
        )
    elif minutes.phase is Phase.IN_SESSION:
        st.warning("The meeting was interrupted. It carries on from its last turn, and repeats nothing.")
    elif changed:
        st.warning(plain(f"Changed since the meeting: {cut('; '.join(changed), 240)}. Resuming reopens only those."))
    elif minutes.phase is Phase.FINAL:
        st.success("Finalised. Every number and claim traces, and no dispute is open.")
    more = minutes.phase in (Phase.NOT_HELD, Phase.IN_SESSION) or changed or minutes.unheard
    if more and not frozen:
        if models:
            places = " and ".join(dict.fromkeys(engine.where for engine in models.values()))
            st.caption(plain(f"On a model: the {', '.join(one.label for one in models)}. Their turns go to {places}."))
            st.caption(plain(meeting.estimate(**minutes.limits.model_dump()).in_words))
        if st.button("Resume" if minutes.turns else "Hold the meeting", type="primary", icon=":material/forum:"):
            attempt(lambda: resume(bid), "The meeting is in session.")


def disputes(minutes: Minutes) -> None:
    questions = {one.id: one for one in minutes.questions if not one.answer and not one.id.startswith("D")}
    ordered = sorted(
        minutes.disputes,
        key=lambda one: FIRST.index(one.stand) if one.stand.waits else len(FIRST) + (one.stand is Stand.LAPSED),
    )
    matters = {one.id: one for one in ordered}
    labels = {one.id: f"{one.id} · {cut(one.title, 60)} · {one.ground.label} · {outcome_of(one)}" for one in ordered}
    labels = labels | {one.id: f"Question · {cut(one.text, 100)}" for one in questions.values()}
    if not labels:
        st.caption("The critic is reading." if running else "The critic has made no objection.")
        return
    tally = Counter(one.stand for one in ordered if one.stand is not Stand.LAPSED)
    st.markdown(
        " ".join(f":{TONES.get(stand, 'gray')}-badge[{stand.label}: {count}]" for stand, count in tally.items())
    )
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
    for one in bid.agents.advice():
        if one.contract == Agent.CHAIR:
            st.markdown(f"**{plain(one.title)}** :gray[by {plain(one.model)}]  \n{plain(one.text)}")
    for line in paged(minutes.holding, TURNS_A_PAGE, key=f"holding {bid.name}"):
        st.markdown(f"- {plain(line)}")


def marks(minutes: Minutes) -> None:
    lines = [
        {
            "Criterion": one.criterion,
            "Weight": f"{one.weight:g}%" * bool(one.weight),
            "Mark": f"{one.mark:g} of {BEST_MARK}",
            "Why": " ".join(one.reasons),
        }
        for one in minutes.marks
    ]
    if lines:
        st.dataframe(lines, hide_index=True, alt="The critic's marks")
    st.caption(
        "A guide to where marks are at risk, and no forecast of the buyer's."
        if lines
        else "No section is tied to a criterion of the tender."
    )


def board(minutes: Minutes) -> None:
    lines = [
        {
            "Kind": in_words(e.kind),
            "Entry": e.title,
            "Owner": in_words(e.owner),
            "Version": one.version,
            "It says": e.says,
        }
        for one in minutes.board
        for e in [one.entry]
    ]
    key = f"board {bid.name} {len(lines)}"
    chosen = st.dataframe(
        lines, hide_index=True, on_select="rerun", selection_mode="single-row", key=key, height=350, alt="The board"
    )
    if not chosen.selection.rows:
        st.caption("Choose an entry to see its evidence, or to override it.")
        return
    posted = minutes.board[chosen.selection.rows[0]]
    evidence, acting = st.columns([3, 2], gap="medium")
    for exhibit in posted.entry.exhibits:
        evidence.markdown(f":gray[{plain(exhibit.label)}]  \n{plain(cut(exhibit.text, 700))}")
    if posted.entry.kind in REVIEWED and not frozen and meeting.may_decide(posted.entry.key, by=visit.signer):
        with acting:
            override(posted)


def override(posted: Posted) -> None:
    entry, by, key = posted.entry, visit.signer, f"override {bid.name} {posted.entry.key}"
    seen, value = as_shown(key, posted.version), ""
    if entry.kind in VALUES:
        value = st.text_input(VALUES[entry.kind], key=f"{key} value", placeholder="Leave empty to keep it as it is")
    elif isinstance(entry.body, SectionBody):
        value = st.text_area("Text", entry.body.marked, key=f"{key} {posted.version} text", height=160)
        value = "" if value == entry.body.marked else value
    note = st.text_input("Reason", key=f"{key} note")
    if entry.kind is Kind.RISK:
        if st.button("Veto the clause", key=f"{key} veto"):
            step_in(bid, lambda: meeting.veto(entry.key, by=by, note=note, resume=False), "The clause is vetoed.")
    elif st.button(
        "Override", key=f"{key} sign", help="It closes every objection to this entry, and clears no finding."
    ):
        step_in(
            bid,
            lambda: meeting.override(entry.key, value.strip() or None, by=by, note=note, seen=seen, resume=False),
            "Overridden.",
        )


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
    for turn in paged(turns, TURNS_A_PAGE, key=f"turns {bid.name}"):
        when = (
            f" :gray[{day(turn.at)}, {turn.at:%H:%M} UTC]"
            if turn.at and (turn.move is Move.OPEN or turn.person)
            else ""
        )
        details = "".join(f"  \n:gray[{plain(cut(line, 140))}]" for line in lines_of(turn)[1:])
        st.markdown(
            f":gray[{turn.number}] **{plain(heading_of(turn))}**{when} {plain(f'{turn.text} {turn.fallback}')}{details}"
        )


running = meeting.running()
shown = meeting.minutes(by=visit.signer)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Meeting", width="content")
    if shown.turns and not running:
        score = f" · the critic gives {shown.score} marks" if shown.score else ""
        tokens = f", {counted(shown.spent.tokens, 'token')}" if shown.spent.tokens else ""
        st.caption(
            f"Sitting {shown.sitting}: {counted(shown.spent.turns, 'turn')}{tokens}"
            f" · {len(shown.waiting)} open for people{score}"
        )
if running:
    watch()
else:
    standing(shown)
if shown.turns:
    views = {"Disputes": disputes, "What holds it": held_by, "Marks": marks, "Board": board, "Minutes": transcript}
    view = st.segmented_control(
        "View", list(views), default="Disputes", required=True, label_visibility="collapsed", key="meeting view"
    )
    views[view](shown)
