"""Two builds compared, as a redline."""

from collections import Counter

import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import counted, shorten
from workbench.response.builds.comparison import Change, SectionChange
from workbench.web.look import day, paged, plain
from workbench.web.redlines import show_redline

SECTIONS_A_PAGE, SENTENCES_A_PAGE = 8, 15


def show_comparison(bid: Bid) -> None:
    builds = {
        build.number: f"Build {build.number}, {day(build.built_at)} {build.built_at:%H:%M} UTC"
        for build in bid.builds.all()
    }
    if len(builds) < 2:
        st.info("There is only one build. Each change to the draft makes another, and any two can be compared.")
        return
    with st.container(horizontal=True):
        old = st.selectbox("From", list(builds), index=1, format_func=builds.__getitem__, width=300)
        new = st.selectbox("To", list(builds), format_func=builds.__getitem__, width=300)
    changes = bid.builds.compare(old, new)
    if not changes:
        st.info("The two builds say the same.")
        return
    tally = Counter(sentence.change for section in changes for sentence in section.sentences)
    said = ", ".join(f"{tally[change]:,} {change}" for change in Change)
    st.caption(f"Differences in {counted(len(changes), 'section')}. Sentences: {said}.")
    for section in paged(changes, SECTIONS_A_PAGE, key=f"changes {bid.name} {old} {new}"):
        with st.container(border=True, gap="xsmall"):
            _section(section, key=f"{bid.name} {old} {new} {section.key}")


def _section(section: SectionChange, *, key: str) -> None:
    badge = {Change.ADDED: " :green-badge[New]", Change.REMOVED: " :red-badge[Removed]"}.get(section.change, "")
    st.markdown(f"**{plain(section.title)}**{badge}")
    for note in section.notes:
        st.caption(plain(shorten(note, 300)))
    named = section.title
    for sentence in paged(section.sentences, SENTENCES_A_PAGE, key=key):
        show_redline(sentence.old, sentence.new, "" if sentence.row == named else sentence.row)
        named = sentence.row
        if sentence.note:
            st.caption(plain(sentence.note))
