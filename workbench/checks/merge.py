"""Merge is a check: written words must keep to their brief, slip in no assumption, and be accepted as a whole.

Whether they agree with the facts, and whether their claims are proved, is for the checks that read every sentence.
"""

from collections.abc import Iterator

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.checks.hand_in import asked_of
from workbench.phrases import some_of
from workbench.response.builds.draft import Answer, Section
from workbench.response.facts.assumptions import assuming_words, is_registered
from workbench.response.sections.answers import Written
from workbench.response.sections.marks import broken_mark
from workbench.response.sections.redrafting import changed_since_summary
from workbench.values import content_hash

OUTSIDE_BRIEF, NEW_ASSUMPTION, UNACCEPTED_TEXT = "outside_brief", "new_assumption", "unaccepted_text"
BROKEN_MARK = "broken_mark"


def merge(dossier: Dossier) -> Iterator[Finding]:
    writing = dossier.writing
    for section in dossier.draft.sections:
        for answer in section.answers:
            written = writing.words_behind(answer)
            if written and answer.sentences:
                yield from _outside_brief(dossier, section, answer, written)
                yield from _assumptions(dossier, section, answer, written)
                yield from _broken_marks(section, answer, written)
            if written and written.section:
                yield from _unaccepted(dossier, section, answer, written)
    yield from _summary(dossier)


def decided_to_bid(dossier: Dossier) -> Iterator[Finding]:
    if (decision := dossier.writing.qualification) and not decision.to_bid:
        yield Finding(
            check="no_bid",
            version=content_hash("no_bid", decision.version),
            subject="the decision to bid",
            message=f"{decision.person} decided not to bid: {decision.why}",
            owner="bid lead",
            next_action="If that has changed, record a decision to bid.",
        )


def _outside_brief(dossier: Dossier, section: Section, answer: Answer, written: Written) -> Iterator[Finding]:
    added = dossier.writing.added.get(section.key, ())
    for record in (record for record in written.origin.outside if record not in added):
        said = [claim.text for claim in written.origin.claims if record.casefold() in map(str.casefold, claim.evidence)]
        known = any(cited.evidence_id == record for sentence in answer.sentences for cited in sentence.evidence)
        name = dossier.record_name(record)
        fault = "is not in its brief" if known else "is not a record that can be cited"
        yield Finding(
            check=OUTSIDE_BRIEF,
            version=content_hash(OUTSIDE_BRIEF, written.requirement, record),
            subject=record,
            message=f"{_name(answer, written)} cites {name}, which {fault}.",
            owner=section.owner,
            next_action="Add the record to the brief, or cite one that is in it." if known else "Cite another record.",
            remedy=Remedy.OVERRULE,
            rows=answer.rows,
            sides=(
                Side(label=_name(answer, written), text=" ".join(said)),
                Side(label="Outside the brief", text=name),
            ),
        )


def _broken_marks(section: Section, answer: Answer, written: Written) -> Iterator[Finding]:
    for sentence in answer.sentences:
        if mark := broken_mark(sentence.text):
            yield Finding(
                check=BROKEN_MARK,
                version=content_hash(BROKEN_MARK, written.requirement, sentence.text),
                subject=answer.rows[0],
                message=f"{_name(answer, written)} has “{mark}”, which the buyer would see as it is typed.",
                owner=section.owner,
                next_action="Take it out. If it was meant as a citation, insert that again from the brief.",
                remedy=Remedy.OVERRULE,
                rows=answer.rows,
            )


def _assumptions(dossier: Dossier, section: Section, answer: Answer, written: Written) -> Iterator[Finding]:
    asked = asked_of(answer)
    statements = {fact.key: fact.value for fact in dossier.facts if fact.kind.is_statement}
    worded = {
        sentence.text: words
        for sentence in answer.sentences
        if not any(key in statements for key, _ in sentence.facts)
        and (words := assuming_words(sentence.text, asked, cited=bool(sentence.evidence)))
    }
    declared = {text: text for text in written.origin.assumptions if not is_registered(text, worded.values())}
    for text, words in (declared | worded).items():
        if not is_registered(words, statements.values()):
            yield Finding(
                check=NEW_ASSUMPTION,
                version=content_hash(NEW_ASSUMPTION, written.requirement, text),
                subject=answer.rows[0],
                message=f"{_name(answer, written)} rests on an assumption that is not among the facts: “{text}”",
                owner=section.owner,
                next_action="Add it to the facts as an assumption, so that every section shares it, or take it out.",
                remedy=Remedy.OVERRULE,
                rows=answer.rows,
                sides=(Side(label=_name(answer, written), text=text), Side(label="The assumption", text=words)),
            )


def _unaccepted(dossier: Dossier, section: Section, answer: Answer, written: Written) -> Iterator[Finding]:
    """Rows have findings of their own. But a row that is accepted must not pass for answered by a text held back."""
    rows = [dossier.writing.by_id[row] for row in answer.rows if written.covers]
    waiting = [row.id for row in rows if not row.accepted_by]
    if not answer.accepted_by and (not rows or len(waiting) < len(rows)):
        cause = f"is not accepted for {some_of(waiting)}" if rows else "is not accepted"
        yield Finding(
            check=UNACCEPTED_TEXT,
            version=content_hash(UNACCEPTED_TEXT, written.requirement, written.version),
            subject=section.title,
            message=f"The text of “{section.title}” {cause}, so it would not be handed in.",
            owner=section.owner,
            next_action="Accept it for those rows, or take them out of it." if rows else "Accept it, or remove it.",
            remedy=Remedy.FIX if rows else Remedy.ACCEPT_GAPS,
            rows=tuple(waiting) or answer.rows,
        )


def _summary(dossier: Dossier) -> Iterator[Finding]:
    if changed := changed_since_summary(dossier.writing, dossier.draft):
        sections = some_of([f"“{title}”" for title in changed], 3)
        yield Finding(
            check="summary_behind",
            version=content_hash("summary_behind", changed),
            severity=Severity.WARNING,
            subject="Executive summary",
            message=f"Since the executive summary was saved, these have changed: {sections}.",
            owner="bid lead",
            next_action="Read the summary again, and save it.",
        )


def _name(answer: Answer, written: Written) -> str:
    return f"“{written.title}”" if written.section else f"The answer to {answer.rows[0]}"
