"""Draft: the outline, the latest build as the buyer would read it, what changed, and the decision to bid."""

from collections import Counter
from collections.abc import Callable, Sequence

import streamlit as st

from workbench.checks.findings import Listed
from workbench.checks.section_states import SectionState, Stage
from workbench.phrases import shorten
from workbench.response.builds.draft import Answer, Cited, Section, SectionKind, Sentence
from workbench.response.builds.handed_in import as_paragraphs
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.web.build_changes import show_comparison
from workbench.web.finding_list import OPEN_ROW_CHECKS, title_of
from workbench.web.links import page_link, row_link
from workbench.web.look import STATUS_TONES, day, paged, plain
from workbench.web.paragraph_source import open_source
from workbench.web.qualification import show_qualification
from workbench.web.row_evidence import record_name
from workbench.web.section_brief import stage_badge
from workbench.web.visit import attempt, current_visit
from workbench.web.working import working

ANSWERS_A_PAGE, SECTIONS_A_PAGE = 20, 20
ACCEPTED, SUGGESTED, OPEN = STAGES = ("Accepted", "Suggested", "Open")
TO_WRITE, EVERY_SECTION = "Scored and written", "Every section"
WIDTHS = (5, 1.6, 1.1, 2.2, 2.2)


def stage_of(answer: Answer) -> str:
    if answer.accepted_by:
        return ACCEPTED
    return SUGGESTED if answer.sentences else OPEN


def outline() -> None:
    states = bid.sections.all()
    written = [
        s
        for s in states
        if s.kind is not SectionKind.REQUIREMENTS
        or s.criterion
        or s.stage not in (Stage.OPEN, Stage.ACCEPTED)
        or s.text
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = st.segmented_control(
            "Sections",
            (TO_WRITE, EVERY_SECTION),
            default=TO_WRITE,
            required=True,
            label_visibility="collapsed",
            width="content",
        )
        st.caption(
            f"{sum(s.stage is Stage.ACCEPTED for s in states)} of {len(states)} sections accepted", width="stretch"
        )
        hint = "From approved evidence, accepted commitments and earlier answers. Nobody's words are replaced."
        drafting = bid.sections.due() and st.button("Write starting drafts", icon=":material/edit_note:", help=hint)
    if drafting:
        with working("Drafting"):
            attempt(bid.sections.draft, "Each question with approved material has a starting draft.")
    with st.container(gap="xxsmall"):
        for column, name in zip(st.columns(WIDTHS), ("Section", "Stage", "Weight", "Length", "Owner"), strict=True):
            column.caption(name)
        for state in paged(
            written if shown == TO_WRITE else states, SECTIONS_A_PAGE, key=f"outline {bid.name} {shown}"
        ):
            outline_line(state)


def outline_line(state: SectionState) -> None:
    title, stage, weight, length, owner = st.columns(WIDTHS, vertical_alignment="center")
    with title.container(gap=None):
        page_link(bid, "editor", shorten(state.title, 56), section=state.key)
        if why := next(iter([*(finding.message for finding in state.blockers), *state.notes]), ""):
            st.caption(plain(shorten(why, 150)))
    stage.markdown(stage_badge(state.stage))
    weight.markdown(plain(state.weighting))
    counts = [f":red[{count}]" if count.over else str(count) for count in state.counts]
    length.markdown(
        ", ".join(counts) or (f":gray[{state.accepted} of {len(state.rows)} rows accepted]" if state.rows else "")
    )
    owner.markdown(plain(state.owner[:1].upper() + state.owner[1:]))


def prose(sentences: Sequence[Sentence], citations: Sequence[Cited]) -> str:
    """As Markdown, each sentence followed by the numbers of its citations."""
    return " ".join(
        plain(sentence.text) + "".join(rf" :primary[\[{citations.index(cited) + 1}\]]" for cited in sentence.evidence)
        for sentence in sentences
    )


def show(section: Section, answer: Answer, row: RegisterRow | None, faults: Sequence[Listed]) -> None:
    margin, body = st.columns([1, 6])
    with margin.container(gap=None):
        if row:
            row_link(bid, row.id, row.ref if 0 < len(row.ref) <= 16 else row.id)
        if row and stage_of(answer) == OPEN:
            st.badge(row.status.label, color=STATUS_TONES[row.status])
        elif stage_of(answer) == SUGGESTED:
            st.badge(SUGGESTED, color="blue")
    with body.container(gap="xxsmall"):
        if row and not (answer.sentences and row.basis is Basis.COMMITMENT):  # a commitment repeats the buyer's words
            st.caption(plain(shorten(" ".join([answer.wording, *(covered.wording for covered in answer.also)]), 400)))
        if answer.sentences:
            with st.container(border=not answer.accepted_by, gap="xxsmall"):
                words(section, answer)
        if not answer.accepted_by:
            opening = "Nobody has accepted this, so it is not handed in." if answer.sentences else "No text yet."
            said = plain(
                f"{opening} Owner: {row.owner}. Next: {row.next_action}" if row and row.next_action else opening
            )
            st.markdown(f":small[:{STATUS_TONES[row.status] if row else 'blue'}[{said}]]")
        for check in dict.fromkeys(fault.check for fault in faults):
            st.badge(f"Blocks sign-off: {title_of(check).lower()}", color="red", icon=":material/block:")


def words(section: Section, answer: Answer) -> None:
    citations = list(dict.fromkeys(cited for sentence in answer.sentences for cited in sentence.evidence))
    for position, sentences in enumerate(as_paragraphs(answer.sentences)):
        with st.container(horizontal=True, wrap=False):
            st.markdown(prose(sentences, citations), width="stretch")
            if st.button(":gray[Source]", key=f"source {answer.rows[0]} {position}", type="tertiary", size="small"):
                open_source(bid, build.number, section.key, answer.rows[0], position)
    if citations:
        names = (f"[{n}] {record_name(cited.evidence_id, cited.title)}" for n, cited in enumerate(citations, start=1))
        st.caption(plain("   ".join(names)))


def reading() -> None:
    answers = [(section, answer) for section in build.draft.sections for answer in section.answers]
    titles = {section.key: section.title for section in build.draft.sections}
    with st.container(horizontal=True):
        part = st.selectbox(
            "Section",
            list(titles),
            format_func=titles.__getitem__,
            index=None,
            placeholder="Every section",
            label_visibility="collapsed",
            key="part",
            bind="query-params",
        )
        stages = st.pills(
            "Show", STAGES, selection_mode="multi", label_visibility="collapsed", key="show", bind="query-params"
        )
    listed = [
        (section, answer)
        for section, answer in answers
        if part in (None, section.key)
        and stage_of(answer) in (stages or STAGES)
        and (answer.sentences or not answer.accepted_by)  # an accepted rule for the submission needs no text
    ]
    if not listed:
        st.info("There is no text here at that stage.")

    rows = {row.id: row for row in bid.rows.all()}
    faults = [finding for finding in bid.check().blockers if finding.check not in OPEN_ROW_CHECKS]
    heading = None
    for section, answer in paged(listed, ANSWERS_A_PAGE, key=f"draft {bid.name} {part} {stages}"):
        if section.key != heading:
            heading = section.key
            st.subheader(plain(section.title), divider="gray", anchor=False)
        show(section, answer, rows.get(answer.rows[0]), [fault for fault in faults if answer.rows[0] in fault.rows])


bid = current_visit().bid(page_title="Draft")
st.title("Draft")
with working("Drafting the latest changes"):
    build = bid.build()
counts = Counter(map(stage_of, build.draft.answers()))
if not counts:
    st.info("There is nothing to draft, because the register has no rows.")
    st.stop()
st.caption(
    f"Build {build.number}, made on {day(build.built_at)}. Answers: {counts[ACCEPTED]:,} accepted, "
    f"{counts[SUGGESTED]:,} suggested and {counts[OPEN]:,} with no text yet."
)
VIEWS: dict[str, Callable[[], None]] = {
    "Outline": outline,
    "Text": reading,
    "Compare builds": lambda: show_comparison(bid),
    "Bid or no bid": lambda: show_qualification(bid),
}
asked = st.query_params.get("view")
for tab, draw in zip(
    st.tabs(list(VIEWS), default=asked if asked in VIEWS else None, key="draft view", on_change="rerun"),
    VIEWS.values(),
    strict=True,
):
    if tab.open:
        with tab:
            draw()
