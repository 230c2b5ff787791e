"""Contradictions: two statements that cannot both stand, side by side, with the ways to settle each."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from workbench.checks.contradictions import CONTRADICTION, DERIVED_DIFFERS, DISAGREEMENT
from workbench.checks.feasibility import BREAKS, SILENT_ASSUMPTION
from workbench.checks.findings import Listed, Remedy
from workbench.language.clashes import clashes
from workbench.phrases import counted, quoted
from workbench.response.builds.draft import Voice
from workbench.response.facts.register import Fact, fact_key
from workbench.response.facts.topics import identity, stated_in
from workbench.response.rows.standing import Basis
from workbench.web.charts import Click, Series, show_bars, show_legend
from workbench.web.fact_decisions import confirm_assumption, side_by_side
from workbench.web.fact_editor import edit_fact
from workbench.web.finding_list import PAGES, compared_with, title_of, who_and_what
from workbench.web.links import page_link, put_in_url, row_link
from workbench.web.look import Tone, paged, plain
from workbench.web.visit import as_shown, attempt, current_visit, page
from workbench.web.working import working

# What a button asks for, and what to say once it is done. It runs below the buttons, where a refusal has room.
Chosen = tuple[Callable[[], object], str]
TONES: dict[str, Tone] = {"Blocks sign-off": "red", "Warning": "orange", "Overruled": "gray", "Risk accepted": "gray"}


def name_of(subject: str) -> str:
    return facts[subject].label if subject in facts else title_of(subject)


def state_of(finding: Listed) -> str:
    if finding.waived_by:
        return "Overruled" if finding.remedy is Remedy.OVERRULE else "Risk accepted"
    return "Blocks sign-off" if finding.blocks else "Warning"


def what_was_checked() -> str:
    build = bid.build()
    sentences = [sentence for answer in build.draft.answers() for sentence in answer.sentences]
    claims = sum(sentence.voice is Voice.CLAIM for sentence in sentences)
    return (
        f"Build {build.number}: {counted(len(sentences), 'sentence')} checked against {counted(len(facts), 'fact')}, "
        f"and {counted(claims, 'claim')} against the evidence cited. Answers are also checked against each other, "
        "and facts against the requirements."
    )


def chart(findings: Sequence[Listed], chosen: str | None) -> None:
    subjects = {name_of(subject): subject for subject, _ in Counter(map(compared_with, findings)).most_common()}
    series = [
        Series(state, tone, counts)
        for state, tone in TONES.items()
        if (counts := Counter(name_of(compared_with(f)) for f in findings if state_of(f) == state))
    ]

    def clicked(click: Click) -> None:
        put_in_url("fact", subjects[click.bar])

    show_bars(
        list(subjects),
        series,
        clicked,
        key="contradictions",
        alt="Findings by fact",
        stands_out=lambda mark: chosen in (None, subjects[mark.bar]),
    )
    show_legend(series)


def show(finding: Listed) -> None:
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{plain(name_of(compared_with(finding)))}**", width="content")
            st.badge(state_of(finding), color=TONES[state_of(finding)])
            for row in (rows[name] for name in finding.rows[:3] if name in rows):
                row_link(bid, row.id, row.name)
        sides = [(side.label, side.text) for side in finding.sides]
        side_by_side(*sides, *[("Its evidence", "It cites none.")] * (len(sides) == 1))
        with st.container(gap=None):
            st.text(without_what_is_above(finding))
            st.caption(plain(who_and_what(finding)))
        if not finding.waived_by and not bid.timetable().submitted_at:
            fixes(finding, f"{bid.name} {finding.id}")


def without_what_is_above(finding: Listed) -> str:
    said = finding.message.rpartition(f"“{finding.sides[0].text}” ")[2] if finding.sides else finding.message
    return said if finding.check == "unsupported_claim" else said.partition(": “")[0].removesuffix(".") + "."


def fixes(finding: Listed, key: str) -> None:
    fact = facts.get(compared_with(finding))
    fix = register.fix(finding.id, bid=bid.name) if finding.check == CONTRADICTION else None
    if fix:
        st.caption(plain(f"With the fact, it would read: “{fix.reads}”"))
    chosen: Chosen | None = None
    with st.container(horizontal=True):
        if fix:
            seen = as_shown(f"{key} fix", fix.written)
            if st.button("Use the fact in the sentence", type="primary", key=f"{key} use"):
                chosen = (
                    lambda: register.use(finding.id, bid=bid.name, by=visit.signer, seen=seen),
                    f"{fix.row} now cites the fact, and needs accepting again.",
                )
        if finding.check == DISAGREEMENT and fact_key(finding.subject) not in facts:
            chosen = choose_a_value(finding, key)
        if fact:
            on_the_fact(finding, fact, key)
        chosen = on_the_answers(finding, key) or chosen
        if finding.blocks:
            waive(finding, key)
    if chosen:
        attempt(*chosen)


def rival_values(finding: Listed, label: str) -> list[str]:
    stated = (each for side in finding.sides for each in stated_in(side.text))
    values = [each.value for each in stated if identity(each.topic.label) == identity(label)]
    if not values and finding.check == DISAGREEMENT:
        texts = [side.text for side in finding.sides]
        values = [each.figure.words for clash in clashes(texts, texts) for each in (clash.usual, clash.odd)]
    return list(dict.fromkeys(values))


def choose_a_value(finding: Listed, key: str) -> Chosen | None:
    """Once one value is the fact, the other sentence contradicts it, and has its fix."""
    values = rival_values(finding, finding.subject)
    clicked = [v for n, v in enumerate(values) if st.button(plain(f"Make {quoted(v, 40)} the fact"), key=f"{key} {n}")]
    if not clicked:
        return None
    return (
        lambda: register.set(finding.subject, clicked[0], bid=bid.name, by=visit.signer, seen=""),
        f"{finding.subject} is now a fact that you own: {clicked[0]}.",
    )


def on_the_fact(finding: Listed, fact: Fact, key: str) -> None:
    theirs = register.may_change(fact, by=visit.signer)
    if finding.check == SILENT_ASSUMPTION:
        with st.popover("Confirm the assumption"):
            confirm_assumption(fact, key=key)
        return
    offered = finding.sides[:1] if finding.check == DERIVED_DIFFERS else ()
    proposed = [*(side.text for side in offered), *rival_values(finding, fact.label), ""][0]
    label = (
        "Correct the fact" if theirs else "Where the fact comes from" if fact.derived else "Ask for the fact to change"
    )
    with st.popover(label):
        edit_fact(fact, key=f"{key} fact", bid=bid.name, proposed=proposed)


def on_the_answers(finding: Listed, key: str) -> Chosen | None:
    chosen = None
    for name in finding.rows[: 2 if finding.check == DISAGREEMENT else 1]:
        row = rows.get(name)
        if row and row.basis is Basis.LINK and finding.check != BREAKS and row.citations:
            seen = {row.id: as_shown(f"{key} {name}", row.proposal)}
            if st.button("Drop the claim", key=f"{key} drop {name}"):
                chosen = partial(bid.rows.reject, name, by=visit.signer, seen=seen), f"The claim in {name} is dropped."
        label = f"Edit the answer to {name}" if finding.check == DISAGREEMENT else "Edit the answer"
        if st.button(plain(label) if not row or row.answer else "Write another answer", key=f"{key} edit {name}"):
            open_editor(name)
    return chosen


def open_editor(name: str) -> None:
    row = rows.get(name)
    if row and not row.text_of:
        st.switch_page(page("coverage"), query_params={"bid": bid.name, "row": name})
    section = next(s for s in bid.build().draft.sections if any(name in answer.rows for answer in s.answers))
    st.switch_page(page("editor"), query_params={"bid": bid.name, "section": section.key})


def waive(finding: Listed, key: str) -> None:
    wrong = finding.remedy is Remedy.OVERRULE
    with st.popover("The checker is wrong" if wrong else "Accept the risk"), st.form(f"{key} overrule", border=False):
        note = st.text_input("Why is it wrong?" if wrong else "Why is it acceptable?", key=f"{key} why")
        st.caption("You sign this. It is listed at sign-off, and lapses if either statement changes.")
        if st.form_submit_button("Sign", type="primary", key=f"{key} sign"):
            done = "The checker is overruled." if wrong else "The risk is accepted."
            attempt(lambda: bid.signing.waive(finding.id, by=visit.signer, note=note), done)


visit = current_visit()
bid, register = visit.bid(page_title="Contradictions"), visit.workspace.facts
st.title("Contradictions")
with working("Checking the latest changes"):
    findings = [finding for finding in bid.check().findings if PAGES.get(finding.check) == "contradictions"]
facts = {fact.key: fact for fact in register.current(bid=bid.name)}
if not findings:
    if any(answer.sentences for answer in bid.build().draft.answers()):
        st.success(f"None found. {what_was_checked()}")
    else:
        st.info("There is nothing to check yet.")
    st.caption(
        "The draft holds only approved evidence, accepted commitments and written answers, so it grows as you work."
    )
    label = "See the facts" if facts else "Set the facts that every section must agree on"
    page_link(bid, "facts", label)
    st.stop()

st.caption(what_was_checked())
rows = {row.id: row for row in bid.rows.all()}
chosen = next(
    (compared_with(finding) for finding in findings if compared_with(finding) == st.query_params.get("fact")), None
)
chart(findings, chosen)
if chosen:
    st.button(
        f"Show all {len(findings):,}",
        type="tertiary",
        icon=":material/close:",
        on_click=put_in_url,
        args=("fact", None),
    )
listed = sorted(
    (f for f in findings if chosen in (None, compared_with(f))),
    key=lambda f: (bool(f.waived_by), not f.blocks, compared_with(f)),
)
cards = st.container()
for finding in paged(listed, 10, key=f"findings {chosen}"):
    with cards:
        show(finding)
