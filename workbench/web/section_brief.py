"""A section's brief as a writer reads it, and the badge for where the section stands."""

from collections.abc import Callable

import streamlit as st

from workbench.checks.section_states import Stage
from workbench.phrases import shorten
from workbench.response.sections.briefs import SectionBrief
from workbench.web.look import Tone, paged, plain
from workbench.web.row_evidence import record_name

LISTED = 8
STAGE_TONES: dict[Stage, Tone] = {
    Stage.EMPTY: "gray",
    Stage.OPEN: "gray",
    Stage.WRITTEN: "blue",
    Stage.SENT_BACK: "red",
    Stage.REDRAFT: "orange",
    Stage.ACCEPTED: "green",
}


def stage_badge(stage: Stage) -> str:
    return f":{STAGE_TONES[stage]}-badge[{stage.label}]"


def show_asked(brief: SectionBrief, *, key: str) -> None:
    terms = [f"Scored under “{brief.criterion}”: {brief.weighting}."] if brief.criterion else []
    terms += [f"At most {limit.most:,g} {limit.unit}." for limit in brief.limits]
    terms += [f"At most {limit.most:,g} {limit.unit} in each answer." for limit in brief.limits_each]
    if terms:
        st.caption(plain(" ".join(terms)))
    if not brief.requirements:
        st.caption("This section answers no row of the register.")
    lead_in = ""
    for asked in paged(brief.requirements, 2 * LISTED, key=f"{key} asked"):
        if asked.lead_in and asked.lead_in != lead_in:
            st.caption(plain(shorten(asked.lead_in, 200)))
        lead_in = asked.lead_in
        st.markdown(f":gray[{plain(f'{asked.id} {shorten(asked.clause, 16)}'.strip())}] &nbsp;{plain(asked.text)}")
    if brief.win_themes:
        st.markdown("**Win themes**\n" + "".join(f"\n- {plain(theme)}" for theme in brief.win_themes))


def show_evidence(brief: SectionBrief, *, key: str, insert: Callable[[str], None] | None = None) -> None:
    """`insert` is called with the mark of a record that the writer picks."""
    if not brief.evidence:
        st.caption("The brief has no evidence.")
    passages = sorted(brief.evidence, key=lambda passage: (not passage.added, not passage.usable, not passage.proves))
    for passage in paged(passages, LISTED, key=f"{key} evidence"):
        with st.container(border=True, gap="xxsmall"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                name = record_name(passage.evidence_id, passage.title)
                caution = "" if passage.usable else " :orange-badge[Not approved and current]"
                st.markdown(f"**{plain(shorten(name, 48))}**{caution}", width="stretch")
                if insert:
                    mark = f"[evidence:{passage.evidence_id}]"
                    button = f"{key} cite {passage.evidence_id} {passage.passage}"
                    st.button("Cite", key=button, size="small", on_click=insert, args=(mark,))
            st.caption(plain(shorten(passage.text, 500)))


def show_facts(brief: SectionBrief, *, key: str, insert: Callable[[str], None] | None = None) -> None:
    if not brief.facts:
        st.caption("The bid has no facts yet.")
    for fact in paged(brief.facts, 2 * LISTED, key=f"{key} facts"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.markdown(f":gray[{plain(fact.label)}:] {plain(fact.value)}", width="stretch")
            if insert:
                st.button(
                    "Insert", key=f"{key} {fact.key}", size="small", on_click=insert, args=(f"[fact:{fact.key}]",)
                )
