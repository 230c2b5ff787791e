"""Drawing a bid's rounds of review: opening one, reading its build, scoring and commenting."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.findings import Outcome
from workbench.checks.stages import GateReport
from workbench.decisions.entries import LEADERS, Role
from workbench.phrases import counted, shorten
from workbench.response.builds.handed_in import handed_in
from workbench.response.builds.reviews import SCALE, TOP_SCORE, Colour, Round
from workbench.web.look import day, plain
from workbench.web.visit import attempt, current_visit, fresh_key


def show_reviews(bid: Bid, gate: GateReport) -> None:
    rounds, frozen = {round.number: round for round in reversed(bid.reviews.all())}, bool(bid.timetable().submitted_at)
    line = st.container(horizontal=True, vertical_alignment="center")
    if rounds:
        asked = next((at for at, number in enumerate(rounds) if str(number) == st.query_params.get("review")), 0)
        number = line.selectbox(
            "Round",
            list(rounds),
            asked,
            lambda n: f"{rounds[n].name} · build {rounds[n].build} · {day(rounds[n].opened_at)}",
            label_visibility="collapsed",
            key=f"round of {bid.name} {len(rounds)}",
        )
        _show_round(bid, rounds[number], editable=not (frozen or rounds[number].closed))
    else:
        line.info("No review has been held. In a round, people score one build as the buyer would, and comment on it.")
    if not frozen:
        with line:
            _offer_round(bid, gate)


def _offer_round(bid: Bid, gate: GateReport) -> None:
    visit, key = current_visit(), f"new round {bid.name}"
    with (
        st.popover("Start a review", icon=":material/add:", key=fresh_key(key)),
        st.form(f"{fresh_key(key)} form", border=False),
    ):
        colours: list[Colour] = list(Colour)
        colour = st.radio("Which", colours, format_func=str.capitalize, captions=[one.purpose for one in colours])
        people = st.multiselect("Reviewers", visit.workspace.people.roster().holders(*Role))
        if gate.outcome is Outcome.BLOCK:
            st.caption(f"Build {gate.build} is blocked, so only a pink review can start.")
        if st.form_submit_button(f"Review build {gate.build}", type="primary"):
            attempt(lambda: bid.reviews.open(colour, people, by=visit.signer), "The round is open.", renewing=key)


def _show_round(bid: Bid, round: Round, *, editable: bool) -> None:
    me = current_visit().person
    if round.outdated:
        st.warning(f"This round is no longer about the bid as it stands. {round.outdated}")
    state = f"Closed by {round.closed.author}. {round.closed.text}" if round.closed else "Open."
    waits = f" Nothing yet from {', '.join(round.awaited)}." if round.awaited else ""
    st.caption(plain(f"Reviewers: {', '.join(round.reviewers)}. {state}{waits}"))
    reading, scoring = st.columns([6, 5], gap="medium")
    with reading:
        _read_and_comment(bid, round, editable)
    with scoring:
        _show_scores(round)
        if editable and me.name in round.reviewers:
            _offer_scores(bid, round, me.name)
        if editable and (me.name == round.opened_by or me.holds(*LEADERS, Role.QUALITY)):
            _offer_closing(bid, round)


def _read_and_comment(bid: Bid, round: Round, editable: bool) -> None:
    sections = {section.key: section for section in bid.build(round.build).draft.sections}
    if not sections:
        st.info("This build has no sections.")
        return
    said = {key: [c for c in round.comments if c.subject == section.title] for key, section in sections.items()}
    worth_reading = [key for key in sections if said[key]] or [key for key in sections if sections[key].criterion]
    chosen = st.selectbox(
        f"Section · {counted(len(round.comments), 'comment')} in all",
        list(sections),
        list(sections).index(worth_reading[0]) if worth_reading else 0,
        lambda key: shorten(sections[key].title, 70) + f" · {counted(len(said[key]), 'comment')}" * bool(said[key]),
        key=f"reviewed section {bid.name} {round.number}",
    )
    text = handed_in(sections[chosen], pending=True).replace("\n", "\n\n")
    st.container(border=True, height=300 if text[900:] else "content").text(
        text or "Nothing was written here in this build."
    )
    for remark in said[chosen]:
        with st.container(gap=None):
            st.caption(plain(f"{remark.author}, {day(remark.made_at)}"))
            st.text(remark.text)
    if editable:
        key = f"review comment {bid.name} {round.number} {chosen}"
        with st.form(fresh_key(key), border=False):
            words = st.text_area("Your comment on this section", height=80)
            if st.form_submit_button("Add the comment"):
                by = current_visit().signer
                attempt(lambda: bid.reviews.comment(round.number, chosen, words, by=by), "It is added.", renewing=key)


def _show_scores(round: Round) -> None:
    score = "Not scored yet" if round.percent is None else f"{round.percent:g}%"
    st.metric(f"Weighted score, on {len(round.means)} of the {len(round.criteria)} criteria", score)
    if not round.scores:
        return
    lines = [
        {
            "Criterion": criterion.name,
            "Weight": criterion.weight,
            f"Out of {TOP_SCORE}": round.means.get(criterion.name),
            "Scores": ", ".join(
                f"{s.author.split()[0]} {s.score}" for s in round.scores if s.subject == criterion.name
            ),
        }
        for criterion in round.criteria
    ]
    narrow = {
        "Criterion": st.column_config.TextColumn(width=170),
        f"Out of {TOP_SCORE}": st.column_config.NumberColumn(format="%.1f"),
    }
    st.dataframe(lines, hide_index=True, column_config=narrow, placeholder="")
    for remark in (remark for remark in round.scores if remark.text):
        st.caption(plain(f"{remark.author} on {remark.subject}: {remark.text}"))


def _offer_scores(bid: Bid, round: Round, me: str) -> None:
    mine = {remark.subject: remark for remark in round.scores if remark.author == me}
    key = f"scores {bid.name} {round.number}"
    with st.expander("Your scores", expanded=not mine), st.form(key, border=False):
        st.caption(" · ".join(f"{mark} {word}" for mark, word in enumerate(SCALE)))
        scores: dict[str, int] = {}
        reasons: dict[str, str] = {}
        for name in (criterion.name for criterion in round.criteria):
            was = mine.get(name)
            line = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
            before: int | None = was.score if was else None
            mark = line.selectbox(
                plain(shorten(name, 60)), range(TOP_SCORE + 1), before, placeholder="Score", key=f"{key} {name}"
            )
            why = line.text_input(
                "Why", was.text if was else "", placeholder="Why", label_visibility="collapsed", key=f"{key} why {name}"
            )
            if mark is not None and not (was and (was.score, was.text) == (mark, why)):
                scores[name], reasons[name] = mark, why
        if st.form_submit_button("Save my scores", type="primary"):
            by = current_visit().signer
            attempt(lambda: bid.reviews.score(round.number, scores, reasons=reasons, by=by), "Your scores are saved.")


def _offer_closing(bid: Bid, round: Round) -> None:
    with st.popover("Close the round"), st.form(f"close round {bid.name} {round.number}", border=False):
        summary = st.text_area("What the team should do next")
        if st.form_submit_button("Close it"):
            attempt(
                lambda: bid.reviews.close(round.number, summary=summary, by=current_visit().signer), "It is closed."
            )
