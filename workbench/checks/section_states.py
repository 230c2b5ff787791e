"""Where each section stands: its text, its length, and whatever sends it back to its owner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum

from workbench.checks.findings import Listed, report
from workbench.checks.merge import UNACCEPTED_TEXT
from workbench.checks.scoring import EMPTY_CRITERION, UNWRITTEN
from workbench.phrases import counted, in_words
from workbench.response.builds.draft import Draft, Section, SectionKind
from workbench.response.builds.handed_in import Count, count, handed_in
from workbench.response.builds.stored import load_build
from workbench.response.facts.register import Fact, bid_facts
from workbench.response.sections.answers import Written
from workbench.response.sections.outline import Planned
from workbench.response.sections.redrafting import changed_since_summary, redraft_reasons
from workbench.response.sections.writing import Writing, bid_writing
from workbench.store.database import Database

_ONLY_WAITING = ("gap", "knockout", EMPTY_CRITERION, UNWRITTEN, UNACCEPTED_TEXT)


class Stage(StrEnum):
    EMPTY = "empty"
    OPEN = "open"  # some of its rows are not accepted
    WRITTEN = "written"  # its text waits to be accepted
    SENT_BACK = "sent_back"
    REDRAFT = "redraft"
    ACCEPTED = "accepted"

    @property
    def label(self) -> str:
        return {Stage.EMPTY: "Not written", Stage.REDRAFT: "To redraft"}.get(self, in_words(self))


class SectionState(Planned):
    stage: Stage
    accepted: int  # of its rows
    text: Written | None
    counts: tuple[Count, ...]  # of all that it says, accepted or not
    findings: tuple[Listed, ...]  # those on what is written in it, and on the section as a whole
    notes: tuple[str, ...]  # why it needs a fresh look, or should wait

    @property
    def version(self) -> str:
        """What to pass as `seen`."""
        return self.text.version if self.text else ""

    @property
    def blockers(self) -> list[Listed]:
        return [finding for finding in self.findings if finding.blocks]


def section_states(db: Database, bid: str) -> list[SectionState]:
    writing, draft = bid_writing(db, bid), load_build(db, bid).draft
    facts, built = bid_facts(db, bid), {section.key: section for section in draft.sections}
    about: dict[str, list[Listed]] = defaultdict(list)
    for finding in report(db, bid).findings:
        for name in () if finding.check in _ONLY_WAITING else {finding.subject, *finding.rows}:
            about[name].append(finding)
    states = [
        _state(writing, planned, section, draft, facts, _findings(section, about))
        for planned in writing.outline
        for section in [built.get(planned.key) or Section(**planned.heading(), answers=())]
    ]
    unfinished = sum(state.stage is not Stage.ACCEPTED for state in states[1:] if state.rows or state.text)
    if unfinished:
        last = (
            f"Write this last: {counted(unfinished, 'other section')} {'is' if unfinished == 1 else 'are'} still open."
        )
        states[0] = states[0].model_copy(update={"notes": (*states[0].notes, last)})
    return states


def _findings(section: Section, about: dict[str, list[Listed]]) -> tuple[Listed, ...]:
    names = [section.key, section.title, *(row for answer in section.answers if answer.written for row in answer.rows)]
    return tuple({finding.id: finding for name in names for finding in about.get(name, ())}.values())


def _state(
    writing: Writing, planned: Planned, section: Section, draft: Draft, facts: Sequence[Fact], found: tuple[Listed, ...]
) -> SectionState:
    notes = tuple(_reasons(writing, planned, draft, facts))
    written = [answer for answer in section.answers if answer.written]
    rows, own = writing.rows_of(planned), writing.own.get(planned.key)
    refusals = tuple(dict.fromkeys(s.refusal for s in (*rows, own) if s and s.answer and s.refusal))
    if refusals or (written and any(finding.blocks for finding in found)):
        stage = Stage.SENT_BACK
    elif notes:
        stage = Stage.REDRAFT
    elif any(not answer.accepted_by for answer in written):
        stage = Stage.WRITTEN
    elif planned.kind is SectionKind.QUESTION and not any(a.accepted_by and a.sentences for a in section.answers):
        stage = Stage.EMPTY
    elif section.answers and all(answer.accepted_by for answer in section.answers):
        stage = Stage.ACCEPTED
    else:
        stage = Stage.OPEN if rows else Stage.EMPTY
    said = handed_in(section, pending=True) if planned.limits else ""
    return SectionState(
        **dict(planned),
        stage=stage,
        accepted=sum(bool(row.accepted_by) for row in rows),
        text=writing.text_of(planned),
        counts=tuple(count(said, limit) for limit in planned.limits),
        findings=found,
        notes=refusals + notes,
    )


def _reasons(writing: Writing, planned: Planned, draft: Draft, facts: Sequence[Fact]) -> Iterator[str]:
    yield from redraft_reasons(writing, planned, facts)
    if planned.kind is SectionKind.SUMMARY and (changed := changed_since_summary(writing, draft)):
        yield f"It needs a fresh look: {counted(len(changed), 'section')} changed after it was saved."
