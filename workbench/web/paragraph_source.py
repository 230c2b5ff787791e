"""The side panel that tells where a paragraph of the draft came from."""

import streamlit as st

from workbench.api.bid import Bid
from workbench.web.links import record_link
from workbench.web.look import plain
from workbench.web.row_evidence import record_name, show_passage
from workbench.web.section_brief import show_asked, show_evidence
from workbench.web.visit import current_visit


@st.dialog("Where this came from", width="medium", position="right")
def open_source(bid: Bid, build: int, section: str, row: str, position: int) -> None:
    """`position` counts the paragraphs of the answer to `row`."""
    current_visit()
    traced = bid.builds.provenance(section, build)
    paragraph = [one for one in traced.paragraphs if one.rows[0] == row][position]
    brief = traced.brief if paragraph.brief and traced.brief else bid.sections.brief(section)
    st.container(border=True).text(paragraph.text)
    st.caption(plain(paragraph.story))
    rests_on, given = st.tabs(["What it rests on", "Its writer's brief" if paragraph.brief else "The section's brief"])
    with rests_on:
        for fact in (fact for fact in brief.facts if fact.key in paragraph.facts):
            st.markdown(f"The fact **{plain(fact.label)}**")
        for cited in paragraph.evidence:
            record_link(cited.evidence_id, record_name(cited.evidence_id, cited.title))
            show_passage(cited.evidence_id, cited.passage)
        if not (paragraph.evidence or paragraph.facts):
            st.caption("It cites no record and no fact.")
    with given:
        show_asked(brief, key="source")
        show_evidence(brief, key="source")
