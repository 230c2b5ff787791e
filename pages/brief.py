"""Brief: what a bid team must know in the first ten minutes. Every line opens its source."""

from collections.abc import Sequence

import streamlit as st

from workbench.phrases import counted, shorten
from workbench.tender.bids import Deadline
from workbench.tender.brief.items import BriefItem, Source, Topic
from workbench.web.look import DATE_INPUT, plain
from workbench.web.source import show_source
from workbench.web.visit import attempt, current_visit, page
from workbench.web.working import working

LINES_SHOWN = 7
CONFLICTS_SHOWN = 2
LINE_CHARACTERS = 210

visit = current_visit()
bid = visit.bid(page_title="Brief")
with working("Reading the brief"):
    brief = bid.pack.brief()
dates = bid.timetable()


@st.dialog("Where the pack says it", width="large")
def open_sources(item: BriefItem) -> None:
    st.markdown(f"**{plain(item.label)}:** {plain(item.value)}")
    across = 2 if item.topic is Topic.CONFLICT else 1
    for first in range(0, len(item.sources), across):
        for column, source in zip(st.columns(across), item.sources[first : first + across], strict=False):
            with column:
                show_source(source.file, str(bid.pack.file(source.file).file_hash), source.place)


@st.dialog("Set or move a date")
def move_date() -> None:
    with st.form(f"move a date of {bid.name}", border=False):
        deadline = st.radio(
            "Which date", list(Deadline), format_func=lambda which: Topic(which).heading, horizontal=True
        )
        left, right = st.columns(2)
        day = left.date_input("Day", dates.closing_date or dates.as_of, format=DATE_INPUT)
        time = right.text_input("Time and zone (optional)", placeholder="14:00 GMT")
        note = st.text_input("Reason", placeholder="Where the buyer announced it")
        st.caption("A manager or bid lead signs this. Evidence is then judged against the new closing date.")
        if st.form_submit_button("Sign the new date", type="primary"):
            attempt(
                lambda: bid.pack.move_date(str(deadline), day, by=visit.signer, note=note, time=time),
                "The date is set.",
            )


@st.dialog("Questions for the buyer", width="large")
def show_questions() -> None:
    st.caption("Drafted from the conflicts, gaps and open values in the pack. Copy them with the button in the corner.")
    st.code(brief.numbered_questions, language=None, wrap_lines=True)
    name, icon = "clarification-questions.docx", ":material/download:"
    st.download_button(
        "Download for Word", lambda: bid.documents.questions() or b"", name, icon=icon, on_click="ignore"
    )


def where(source: Source) -> str:
    first_file = source.file == bid.pack.files()[0].name
    place = str(source.place).replace(" ", "\N{NO-BREAK SPACE}")
    return plain(place if first_file else f"{source.file}, {place}")


def line(item: BriefItem, text: str = "", part: int = 0) -> None:
    label = (
        "" if item.label == item.topic.heading and item.topic is not Topic.VALIDITY else f"**{plain(item.label)}:** "
    )
    text = text or label + plain(shorten(item.value, LINE_CHARACTERS))
    if not item.sources:
        st.markdown(text)
        return
    key = f"line-{next(at for at, known in enumerate(brief.items) if known is item)}-{part}"
    if st.button(f"{text} :primary[{where(item.sources[part])}]", key=key, type="tertiary", wrap=True):
        open_sources(item)


def lines(items: Sequence[BriefItem]) -> None:
    shown = items if len(items) <= LINES_SHOWN + 1 else items[:LINES_SHOWN]
    with st.container(gap=None):
        for item in shown:
            line(item)
        if rest := items[len(shown) :]:
            with st.expander(f"{len(rest)} more", type="compact"), st.container(gap=None):
                for item in rest:
                    line(item)


def card(heading: str, *topics: Topic, empty: str = "None was found in the pack.", stretch: bool = False) -> None:
    items = [item for topic in topics for item in brief.about(topic)]
    with st.container(border=True, gap="xsmall", height="stretch" if stretch else "content"):
        st.markdown(f"**{heading}**")
        if items:
            lines(items)
        else:
            st.caption(empty)


def conflict(item: BriefItem) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":orange-badge[Conflict] **{plain(item.label)}:** {plain(item.value)}")
        sides = item.sources[:4]
        for part, (column, source) in enumerate(zip(st.columns(len(sides)), sides, strict=True)):
            with column:
                line(item, f"“{plain(shorten(source.quote, 150))}”", part)
        if item.question:
            st.caption(f"To ask: {plain(item.question)}")


def notices() -> None:
    unread, waiting = [file for file in bid.pack.files() if file.unread], bid.pack.waiting()
    if unread:
        label = f":orange[{counted(len(unread), 'file')} could not be read, so this brief may be incomplete]"
        st.page_link(page("pack"), label=label, icon=":material/warning:", query_params={"bid": bid.name})
    if waiting:
        label = f":orange[{counted(len(waiting), 'change')} from addenda to rule on. They count here once accepted]"
        st.page_link(page("addenda"), label=label, icon=":material/difference:", query_params={"bid": bid.name})


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("Brief")
    if brief.questions and st.button(
        f"{counted(len(brief.questions), 'question')} for the buyer", icon=":material/help:"
    ):
        show_questions()
    if not dates.submitted_at and st.button("Set or move a date", icon=":material/event:"):
        move_date()
notices()

closing, questions, briefings = st.columns(3)
with closing:
    days = None if dates.submitted_at else dates.days_left
    countdown = (
        "" if days is None else " :red-badge[passed]" if days < 0 else f" :blue-badge[in {counted(days, 'day')}]"
    )
    empty = "None was found in the pack. Ask the buyer, then set it above."
    card(Topic.CLOSING.heading + countdown, Topic.CLOSING, Topic.VALIDITY, empty=empty, stretch=True)
with questions:
    card(Topic.QUESTIONS.heading, Topic.QUESTIONS, stretch=True)
with briefings:
    card(Topic.BRIEFING.heading, Topic.BRIEFING, stretch=True)

conflicts = brief.about(Topic.CONFLICT)
for found in conflicts[:CONFLICTS_SHOWN]:
    conflict(found)
if further := conflicts[CONFLICTS_SHOWN:]:
    with st.expander(f":orange[{counted(len(further), 'more conflict')}]", type="compact"):
        for found in further:
            conflict(found)
if brief.about(Topic.MISSING_ADDENDUM) or brief.about(Topic.MISSING_ATTACHMENT):
    card(":orange-badge[Missing] Named, but not in the pack", Topic.MISSING_ADDENDUM, Topic.MISSING_ATTACHMENT)

left, right = st.columns(2)
with left:
    card(
        Topic.KNOCKOUT.heading,
        Topic.KNOCKOUT,
        empty="None was found. Check the Pack page for text that produced no row.",
    )
    card(Topic.HARDEST.heading, Topic.HARDEST)
    if brief.about(Topic.CLARIFY):
        card(Topic.CLARIFY.heading, Topic.CLARIFY)
with right:
    for topic in (Topic.CRITERION, Topic.POINTS_ONLY, Topic.SUBMISSION, Topic.LIMIT, Topic.DELIVERABLE):
        if topic is not Topic.POINTS_ONLY or brief.about(topic):
            card(topic.heading, topic)
