"""What closes the most: the next action on every open row, gathered where one act serves many, and ranked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from workbench.library.shelf import Standing, State
from workbench.response.builds.draft import SectionKind
from workbench.response.rows.heat import Worth, points_of
from workbench.response.rows.standing import Basis, RegisterRow, Status
from workbench.response.sections.outline import Planned
from workbench.response.sections.questions import NO_SECTION
from workbench.tender.rows import Kind
from workbench.values import Frozen


class Act(StrEnum):
    RENEW = "renew"  # a record
    APPROVE = "approve"  # a record
    ANSWER = "answer"  # a scored question
    ACCEPT_TEXT = "accept_text"  # a section's
    ACCEPT = "accept"  # a group of rows
    FILL = "fill"  # a group of rows that nothing proves


class Ranking(StrEnum):
    BOTH = "both"  # its share of the bid's rows plus its share of the bid's points
    ROWS = "rows"
    POINTS = "points"
    KNOCKOUTS = "knockouts"


class NextAction(Frozen):
    act: Act
    subject: str  # a record's id, a section's key, or the heading of a group of rows
    title: str
    owner: str
    rows: tuple[str, ...]  # all that it moves on
    closes: int  # of those, the ones that need nothing else
    knockouts: int
    points: float  # of the buyer's criteria, that those rows carry
    row_action: str = ""  # for a group, the next action that its rows share


class _Step(NamedTuple):
    act: Act
    subject: str
    title: str
    owner: str = ""  # by default, whoever owns most of its rows
    row_action: str = ""


_ACCEPTING = {Basis.LINK: "Accept the evidence in", Basis.COMMITMENT: "Accept the commitments in"}


def unwritten_questions(outline: Sequence[Planned], rows: Sequence[RegisterRow]) -> dict[str, Planned]:
    """The scored question of each wording that is neither answered in words nor accepted without them."""
    asked = {row: section for section in outline if section.kind is SectionKind.QUESTION for row in section.rows}
    return {row.version: asked[row.id] for row in rows if row.id in asked and not (row.answer or row.accepted_by)}


def next_actions(
    rows: Sequence[RegisterRow],
    outline: Sequence[Planned],
    worth: Mapping[str, Worth],
    records: Mapping[str, Standing],
    horizon: date,
) -> list[NextAction]:
    """A row that waits for several records counts under each, and closes under none."""
    to_write, titles = unwritten_questions(outline, rows), {section.key: section.title for section in outline}
    moved: dict[_Step, list[RegisterRow]] = defaultdict(list)
    closed: Counter[_Step] = Counter()
    for row in (row for row in rows if row.status is not Status.COMPLIANT):
        steps = list(dict.fromkeys(_on_records(row, records, horizon)))
        if question := to_write.get(row.version):
            steps.append(_Step(Act.ANSWER, question.key, f"Answer “{question.title}”"))
        steps = steps or [_on_the_row(row, titles)]
        for step in steps:
            moved[step].append(row)
        closed[steps[0]] += len(steps) == 1 and _closes(steps[0].act, row)
    return [
        NextAction(
            **step._asdict() | {"owner": step.owner or Counter(row.owner for row in held).most_common(1)[0][0]},
            rows=tuple(row.id for row in held),
            closes=closed[step],
            knockouts=sum(row.kind is Kind.KNOCKOUT for row in held),
            points=points_of(held, worth),
        )
        for step, held in moved.items()
    ]


def ranked(actions: Sequence[NextAction], by: Ranking, worth: Mapping[str, Worth]) -> list[NextAction]:
    points = sum(one.points for one in worth.values()) or 1

    def gain(action: NextAction) -> tuple[float, ...]:
        both = len(action.rows) / len(worth) + action.points / points
        first = {Ranking.ROWS: len(action.rows), Ranking.POINTS: action.points, Ranking.KNOCKOUTS: action.knockouts}
        return first.get(by, both), both, action.knockouts, action.closes

    return sorted(actions, key=gain, reverse=True)


def _on_records(row: RegisterRow, records: Mapping[str, Standing], horizon: date) -> Iterator[_Step]:
    cited = (records[link.evidence_id] for link in row.citations if link.resolves and link.evidence_id in records)
    for record in () if row.refusal else (record for record in cited if record.in_use):
        approver = record.approver_role.label
        if record.expires_on and record.expires_on < horizon:
            yield _Step(Act.RENEW, record.id, f"Renew “{record.title}”", record.owner or approver)
        elif record.state is not State.APPROVED:
            yield _Step(Act.APPROVE, record.id, f"Approve “{record.title}”", approver)
        elif record.review_due and record.review_due < horizon:
            yield _Step(Act.APPROVE, record.id, f"Review “{record.title}” and approve it again", approver)


def _on_the_row(row: RegisterRow, titles: Mapping[str, str]) -> _Step:
    heading, waits = row.section or NO_SECTION, row.status is Status.NEEDS_APPROVAL
    if row.text_of and row.text_of in titles:
        act, verb = (Act.ACCEPT_TEXT, "Accept") if waits else (Act.ANSWER, "Mend")
        return _Step(act, row.text_of, f"{verb} the text of “{titles[row.text_of]}”")
    if waits:
        verb = _ACCEPTING.get(row.basis, "Accept the answers in")
        return _Step(Act.ACCEPT, heading, f"{verb} “{heading}”", row_action=row.next_action)
    verb = "Fill the gaps in" if row.status is Status.GAP else "Strengthen the proof in"
    return _Step(Act.FILL, heading, f"{verb} “{heading}”", row_action=row.next_action)


def _closes(act: Act, row: RegisterRow) -> bool:
    """New words and a renewed record must still be accepted by someone."""
    return act in (Act.ACCEPT, Act.ACCEPT_TEXT) or (act is Act.APPROVE and bool(row.accepted_by))
