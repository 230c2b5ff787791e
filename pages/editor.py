"""Editor: one section's text beside its brief, with what the checks make of it and its history."""

from contextlib import suppress

import streamlit as st

from workbench.checks.contradictions import CONTRADICTION
from workbench.checks.findings import Listed
from workbench.checks.merge import NEW_ASSUMPTION, OUTSIDE_BRIEF
from workbench.checks.section_states import Stage
from workbench.errors import NotFound
from workbench.phrases import shorten
from workbench.response.builds.draft import SectionKind
from workbench.response.sections.returns import return_of
from workbench.web.finding_list import who_and_what
from workbench.web.links import page_link, put_in_url
from workbench.web.look import day, fill, paged, plain
from workbench.web.redlines import show_marked, show_redline
from workbench.web.row_evidence import choose_record
from workbench.web.section_brief import show_asked, show_evidence, show_facts, stage_badge
from workbench.web.section_editor import SectionEditor
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.word_trip import show_word_trip
from workbench.web.working import working

CHOICE = "section being written"


def choose_section() -> str:
    states = {state.key: state for state in bid.sections.all()}
    asked = st.query_params.get("section", "")
    with suppress(NotFound):  # an old link opens the first question
        asked = bid.sections.key(asked)
    open_sections = [state for state in states.values() if state.stage is not Stage.ACCEPTED] or states.values()
    # The executive summary is written last, and what the buyer scores comes first.
    first = min(open_sections, key=lambda s: (s.kind is not SectionKind.QUESTION, not s.criterion, not s.rows)).key
    asked = asked if asked in states else first
    put_in_url("section", asked)
    fill(CHOICE, asked)
    return st.selectbox(
        "Section",
        list(states),
        format_func=lambda key: states[key].title,
        key=CHOICE,
        label_visibility="collapsed",
        on_change=lambda: put_in_url("section", st.session_state[CHOICE]),
    )


def show_finding(finding: Listed) -> None:
    with st.container(border=True, gap="xxsmall"):
        tone = "red" if finding.blocks else "orange"
        st.markdown(f":{tone}[{plain(finding.message)}]")
        if finding.check == NEW_ASSUMPTION:
            show_marked(finding.sides[0].text, finding.sides[1].text)
        else:
            for side in (side for side in finding.sides if side.text not in finding.message):
                st.markdown(f":small[:gray[{plain(side.label)}:] {plain(shorten(side.text, 400))}]")
        st.caption(plain(who_and_what(finding)))
        if finding.blocks:
            offer_a_fix(finding)


def offer_the_fact(finding: Listed) -> None:
    facts = visit.workspace.facts
    if fix := facts.fix(finding.id, bid=bid.name):
        seen = as_shown(f"fix {bid.name} {finding.id}", fix.written)
        if st.button("Use the fact", key=finding.id, size="small", help=plain(fix.reads), disabled=editor.unsaved):
            attempt(lambda: facts.use(finding.id, bid=bid.name, by=visit.signer, seen=seen), "It now cites the fact.")


def offer_a_fix(finding: Listed) -> None:
    if finding.check == CONTRADICTION:
        offer_the_fact(finding)
    if finding.check == OUTSIDE_BRIEF and st.button("Add it to the brief", key=finding.id, size="small"):
        attempt(lambda: bid.sections.add_evidence(key, finding.subject, by=visit.signer), "The record is in the brief.")
    if finding.check != NEW_ASSUMPTION:
        return
    said, text = finding.sides[0].text, state.text
    with st.container(horizontal=True):
        registering = st.button("Add it to the facts", key=finding.id, size="small")
        declared = text is not None and said in text.origin.assumptions
        withdrawing = declared and st.button("The text no longer assumes it", key=f"{finding.id} gone", size="small")
    if registering:
        attempt(lambda: bid.sections.register_assumption(said, by=visit.signer), "The assumption is in the facts.")
    if withdrawing and text:
        others = [one for one in text.origin.assumptions if one != said]
        kept = return_of(text.text, assumptions=others, questions=text.origin.questions)
        attempt(lambda: bid.sections.submit(key, kept, by=visit.signer, seen=version), "The assumption is withdrawn.")


def decide() -> None:
    seen = as_shown(f"section {bid.name} {key}", bid.sections.proposal(key))
    obstacle = "save or discard your changes first" if editor.unsaved else bid.sections.obstacle(key, by=visit.signer)
    with st.container(horizontal=True, vertical_alignment="center"):
        accepting = st.button("Accept the text", disabled=bool(obstacle))
        with st.popover("Send it back", key=fresh_key("sending back")):
            why = st.text_input("Why", key=fresh_key("sending back") + " why")
            if st.button("Send"):
                reject = bid.sections.reject
                attempt(
                    lambda: reject(key, by=visit.signer, note=why, seen=seen), "Sent back.", renewing="sending back"
                )
        if state.stage is Stage.ACCEPTED and not editor.unsaved:
            page_link(bid, "readiness", "It is accepted. See what comes next")
        elif obstacle:
            st.caption(plain(f"{obstacle[:1].upper()}{obstacle[1:]}."))
    if accepting:
        attempt(lambda: bid.sections.accept(key, by=visit.signer, seen=seen), "The text is accepted.")


def add_to_the_brief() -> None:
    with st.expander("Add a record to the brief", type="compact"):
        record = choose_record("Record", key=fresh_key("added record"))
        if st.button("Add", disabled=record is None) and record:
            add = bid.sections.add_evidence
            attempt(lambda: add(key, record, by=visit.signer), "The record is in the brief.", renewing="added record")


def show_history() -> None:
    saves = bid.sections.history(key)
    if not saves:
        st.caption("Nothing has been saved yet. Each save is kept, and can be restored.")
    for save, before in paged(list(zip(saves, [*saves[1:], None], strict=False)), 5, key=f"history {bid.name} {key}"):
        who = save.origin.saved_by or save.author or "no name given"
        with st.expander(plain(f"Revision {save.revision}: {who}, {day(save.written_at)} {save.written_at:%H:%M} UTC")):
            show_redline(before.text if before else "", save.text)
            if (
                save is not saves[0]
                and save.text
                and st.button("Restore", key=f"restore {save.revision}", disabled=editor.unsaved)
            ):
                restore(save.revision)


def restore(revision: int) -> None:
    attempt(lambda: bid.sections.restore(key, revision, by=visit.signer, seen=version), f"Revision {revision} is back.")


visit = current_visit()
bid = visit.bid(page_title="Editor")
st.title("Editor")
with working("Checking the latest changes"):
    bid.sections.all()
writing, beside = st.columns([3, 2], gap="medium")
with writing:
    key = choose_section()
    state, brief = bid.sections.get(key), bid.sections.brief(key)
    version = as_shown(f"revision {bid.name} {key}", state.version)
    editor = SectionEditor(bid, state, brief)
    author = f" Written by {state.text.author or 'someone who gave no name'}." if state.text else ""
    st.markdown(f"{stage_badge(state.stage)} :small[:gray[{plain(f'Owner: {state.owner}.{author}')}]]")
    for note in state.notes:
        (st.warning if state.stage in (Stage.REDRAFT, Stage.SENT_BACK) else st.info)(plain(note))
    editor.draw()
    if state.text:
        decide()

with beside:
    found = [finding for finding in state.findings if not finding.waived_by]
    names = ["Brief", "Evidence", "Facts", "History", "Word"]
    shown = f"beside {key} {state.version} {len(found)}"  # a save brings its findings to the front
    tabs = st.tabs([f"Findings ({len(found)})", *names] if found else names, key=shown)
    asked, evidence, facts, history, word = (tab.container(height=600, border=False, gap="xsmall") for tab in tabs[-5:])
    with tabs[0].container(gap="xsmall"):
        for finding in paged(found, 4, key=f"findings {bid.name} {key}"):
            show_finding(finding)
    with asked:
        show_asked(brief, key=key)
        for reused in brief.reusable[:5]:
            with st.expander(plain(f"An earlier answer to {reused.row}, from {reused.source}")):
                st.text(reused.text)
                st.button("Use it", key=f"reuse {reused.row}", on_click=editor.add_paragraphs, args=(reused.text,))
        if questions := state.text.origin.questions if state.text else ():
            st.markdown("**Open questions**\n" + "".join(f"\n- {plain(question)}" for question in questions))
        page_link(bid, "draft", "Back to the outline")
    with evidence:
        add_to_the_brief()
        show_evidence(brief, key=key, insert=editor.insert)
    with facts:
        show_facts(brief, key=key, insert=editor.insert)
    with history:
        show_history()
    with word:
        show_word_trip(bid, key, unsaved=editor.unsaved, edit=editor.replace)
