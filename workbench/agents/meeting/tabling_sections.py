"""The sections as the critic reads them, their writers' questions, and the material that only their owners see."""

from collections.abc import Iterator, Sequence

from workbench.agents.jobs.grounding import stray_numbers
from workbench.agents.meeting.board import Entry, Kind, Listing, QuestionBody, SectionBody, Source
from workbench.agents.meeting.exhibits import Sheet, checks_of, share_of_marks
from workbench.agents.runs import Agent
from workbench.checks.section_states import SectionState
from workbench.decisions.entries import Role
from workbench.phrases import counted
from workbench.response.builds.draft import Section, SectionKind
from workbench.response.builds.handed_in import BULLET, handed_in
from workbench.response.builds.stored import load_build
from workbench.response.drafter.composing import DRAFTER, compose
from workbench.response.facts.register import Fact, bid_facts
from workbench.response.sections.briefing import Briefing
from workbench.response.sections.marks import marked_sentences
from workbench.response.sections.submitting import covered_rows, text_and_version
from workbench.response.sections.writing import Writing
from workbench.store.database import Database
from workbench.values import content_hash

MOST_QUESTIONS = 5  # of one section


def section_entries(db: Database, bid: str, writing: Writing, states: Sequence[SectionState]) -> Iterator[Entry]:
    """Those that are scored, written or blocked. The rest are rows that wait to be accepted."""
    facts, built = bid_facts(db, bid), {section.key: section for section in load_build(db, bid).draft.sections}
    briefing = Briefing(db, bid, writing, facts)
    for state in states:
        section = built.get(state.key) or Section(**state.heading(), answers=())
        question = state.kind is SectionKind.QUESTION
        scored = state.criterion and state.kind is not SectionKind.PRICE
        if question or scored or state.blockers or any(answer.written for answer in section.answers):
            material = compose(briefing.brief(writing.section(state.key))).draft if question else ""
            entry = _section(writing, state, section, facts, material)
            yield entry
            yield from material_entry(entry, material)
            yield from _questions(entry, state)


def _section(writing: Writing, state: SectionState, section: Section, facts: Sequence[Fact], material: str) -> Entry:
    question, rows = state.kind is SectionKind.QUESTION, covered_rows(writing, state)
    marked, version = text_and_version(writing, state)
    text = handed_in(section, pending=True) if marked or not question else ""
    themes = tuple(writing.qualification.win_themes) if writing.qualification else ()
    used = {key for sentence in marked_sentences(f"{marked}\n{material}") for key in sentence.facts}
    body = SectionBody(
        marked=marked,
        asks=tuple(row.text for row in rows) if question else (),
        scored_answer=question,
        summary=state.kind is SectionKind.SUMMARY,
        criterion="" if state.kind is SectionKind.PRICE else state.criterion,
        weight=share_of_marks(writing.tender, state.weight, state.weighting),
        limits=state.limits or (state.limits_each if len(rows) == 1 else ()),
        cited=any(sentence.evidence for answer in section.answers for sentence in answer.sentences),
        themes=themes if question or state.kind is SectionKind.SUMMARY else (),
        facts=tuple((fact.key, fact.value) for fact in facts if fact.key in used),
    )
    sheet = Sheet(f"section:{state.key}", [f for f in state.blockers if f.check not in checks_of("elsewhere")])
    says = describe(sheet, body, text, state.weighting)
    technical = Agent.ARCHITECT if state.part is Role.SECURITY else Agent.DRAFTER
    return sheet.entry(
        Agent.PRICER if state.kind is SectionKind.PRICE else technical,
        state.part,
        untraced=() if state.kind is SectionKind.PRICE else list(_stray(writing, state, section, facts)),
        people=tuple(name for name in (state.owner, state.text and state.text.origin.saved_by) if name),
        title=state.title,
        says=says,
        version=version,
        body=body,
    )


def describe(sheet: Sheet, body: SectionBody, text: str, weighting: str) -> str:
    """Adds a section's exhibits, and returns its length in words."""
    limits = "".join(f" Its limit is {limit.most:,g} {limit.unit}." for limit in body.limits)
    length = (f"It has {counted(len(text.split()), 'word')}." if text else "Nothing is written.") + limits
    sheet.add("text", Source.TEXT, "The answer", text)
    sheet.add("length", Source.WORKING, "Its length", length)
    sheet.add("asks", Source.TENDER, "The buyer asks", "\n".join(body.asks))
    sheet.add(
        "marks", Source.TENDER, "The buyer's criteria", body.criterion and f"{body.criterion}: {weighting or 'scored'}"
    )
    for place, theme in enumerate(body.themes, 1):
        sheet.add(f"theme-{place}", Source.POLICY, "A win theme", theme)
    return length


def material_entry(section: Entry, starting_draft: str) -> Iterator[Entry]:
    if not starting_draft:
        return
    sheet = Sheet(f"material:{section.name}")
    sheet.add("draft", Source.WORKING, "The starting draft", starting_draft)
    whole = [s for s in marked_sentences(starting_draft) if not s.text.startswith(BULLET) and not s.text.endswith(":")]
    whole = whole if whole and whole[0].evidence else whole[1:]  # its opening only turns the question round
    for place, sentence in enumerate(whole, 1):
        source, label = (
            (Source.RECORD, "Approved evidence") if sentence.evidence else (Source.WORKING, "From the brief")
        )
        sheet.add(f"offer-{place}", source, label, sentence.as_typed)
    yield sheet.entry(
        section.owner,
        section.answerable,
        title=f"Material for: {section.title}",
        says=f"{counted(len(whole), 'sentence')} from its brief.",
        body=Listing(kind=Kind.MATERIAL),
        backs=section.key,
    )


def _stray(writing: Writing, state: SectionState, section: Section, facts: Sequence[Fact]) -> Iterator[str]:
    """The gate judges a cited sentence, and an accepted one has its owner's signature behind it."""
    loose = [s.text for a in section.answers if a.written and not a.accepted_by for s in a.sentences if not s.evidence]
    given = [*(fact.value for fact in facts), *(row.wording for row in writing.rows_of(state))] if loose else []
    if numbers := stray_numbers(" ".join(loose), given):
        listed = ", ".join(f"“{number}”" for number in numbers)
        yield f"no fact, requirement or record gives {listed}, and nobody has accepted it."


def _questions(section: Entry, state: SectionState) -> Iterator[Entry]:
    """The rule drafter's are only notes of what its brief lacked, which the critic will find."""
    asked = state.text.origin.questions if state.text and state.text.author != DRAFTER.agent_in_words else ()
    for question in asked[:MOST_QUESTIONS]:
        yield Sheet(f"question:Q-{content_hash(state.key, question)[:6]}").entry(
            section.owner,
            section.answerable,
            people=section.people,
            title=f"A question on: {section.title}",
            says=question,
            body=QuestionBody(about=section.key),
        )
