"""`workspace.waiting_for(name)`: what one person can decide now, across the open bids, most pressing first."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum

from workbench import clock
from workbench.api.bid import Bid
from workbench.api.evidence import Library
from workbench.api.facts import Facts
from workbench.checks.findings import Remedy
from workbench.checks.signatures import in_the_way
from workbench.checks.signoff import part_duty
from workbench.checks.stages import goes_to
from workbench.decisions.chain import Verdict
from workbench.decisions.comments import Comment
from workbench.decisions.entries import LEADERS, Role
from workbench.decisions.roster import Person, Roster
from workbench.library.approvals import approval_duty
from workbench.library.shelf import Standing, State
from workbench.phrases import counted, shorten
from workbench.response.facts.owners import falls_to
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.response.sections.questions import NO_SECTION
from workbench.tender.rows import Kind
from workbench.values import Frozen


class Job(StrEnum):
    QUESTION = "question"
    CHANGES = "changes"
    FACT_REQUEST = "fact_request"
    ASSUMPTION = "assumption"
    CLAUSE = "clause"
    DISPUTE = "dispute"
    RECORD = "record"
    LINK = "link"
    ANSWER = "answer"
    SECTION = "section"
    COMMITMENTS = "commitments"
    BLOCKERS = "blockers"
    REVIEW = "review"
    SIGNATURE = "signature"


# Within one deadline, what holds other people up comes first, and signatures follow all that they cover.
_TURN = {Job.QUESTION: 0, Job.CHANGES: 1, Job.RECORD: 2, Job.LINK: 3, Job.ANSWER: 3, Job.SECTION: 3, Job.COMMITMENTS: 3}
_TURN |= {Job.FACT_REQUEST: 1, Job.ASSUMPTION: 3, Job.CLAUSE: 3, Job.DISPUTE: 3}


class Task(Frozen):
    job: Job
    name: str  # sets it apart from the other tasks of its job and bid
    title: str
    subjects: tuple[str, ...]  # the ids of its rows, record or changes, or the role that signs
    bid: str | None = None  # for a record, the bid that needs it soonest
    deadline: date | None = None
    unblocks: int = 0  # rows
    knockout: bool = False  # one of those rows ends the bid if it fails


class InTray:
    """Gathers one person's tasks."""

    def __init__(self, roster: Roster, person: Person, bids: Sequence[Bid], library: Library, facts: Facts) -> None:
        self._roster = roster
        self._person = person
        self._library = library
        self._facts = facts
        self._bids = sorted(bids, key=lambda bid: _soonest(bid.timetable().closing_date))

    def tasks(self, said: Sequence[Comment]) -> list[Task]:
        tasks = [*self._questions(said), *self._records()]
        for bid in self._bids:
            tasks += [*self._changes(bid), *self._rows(bid), *self._sections(bid)]
            tasks += self._clauses(bid, blocking=True)
            busy = any(task.bid == bid.name and task.job is not Job.QUESTION for task in tasks)
            tasks += self._disputes(bid)
            tasks += self._unsigned_parts(bid) if busy else self._signatures(bid)
            tasks += [*self._blockers(bid, busy), *self._reviews(bid)]
            tasks += self._clauses(bid, blocking=False)
        return sorted([*tasks, *self._on_facts()], key=_urgency)

    def _on_facts(self) -> Iterator[Task]:
        """One that is about a fact of the whole firm has no bid."""
        due: dict[str | None, date | None] = {bid.name: bid.timetable().closing_date for bid in self._bids}
        due[None] = None
        asked = [(Job.FACT_REQUEST, r.id, r.summary, r.bid, r.fact) for r in self._facts.requests()]
        unsure = [(Job.ASSUMPTION, f.key, f.label, f.bid, f) for f in self._facts.current() if f.unconfirmed]
        for job, name, title, bid, fact in (*asked, *unsure):
            if fact and bid in due and falls_to(self._roster, self._person, fact):
                yield Task(job=job, name=name, title=title, subjects=(name,), bid=bid, deadline=due[bid])

    def _questions(self, said: Sequence[Comment]) -> Iterator[Task]:
        asked = {(c.bid, c.subject): c for c in said if c.open and self._person.name in c.asked}
        for (name, subject), question in asked.items():
            title = f"{question.author} asks: {shorten(question.text, 100)}"
            if name is None:
                yield Task(job=Job.QUESTION, name=subject, title=title, subjects=(subject,))
            for bid in (bid for bid in self._bids if bid.name == name):
                if rows := [row for row in bid.rows.all() if row.version == subject]:
                    yield _on_rows(Job.QUESTION, bid, rows[0].id, title, rows)

    def _records(self) -> Iterator[Task]:
        uses: dict[str, list[tuple[Bid, RegisterRow]]] = {}
        for bid in self._bids:
            for row in bid.rows.all():
                for record in {link.evidence_id for link in row.citations}:
                    uses.setdefault(record, []).append((bid, row))
        for standing in self._library.records():
            used = uses.get(standing.id, [])
            if _awaits_approval(standing, used) and approval_duty(standing).falls_to(self._roster, self._person):
                yield Task(
                    job=Job.RECORD,
                    name=standing.id,
                    title=standing.title,
                    subjects=(standing.id,),
                    bid=used[0][0].name if used else None,
                    deadline=used[0][0].timetable().closing_date if used else None,
                    unblocks=len(used),
                    knockout=any(row.kind is Kind.KNOCKOUT for _, row in used),
                )

    def _changes(self, bid: Bid) -> Iterator[Task]:
        proposed = tuple(change.id for change in bid.pack.changes() if change.state == "proposed")
        if proposed and self._person.holds(Role.ANALYST, *LEADERS):
            yield _on_bid(Job.CHANGES, bid, "The buyer has changed the tender", proposed)

    def _clauses(self, bid: Bid, *, blocking: bool) -> Iterator[Task]:
        for risk in bid.risks.waiting_for(self._person.name):
            if risk.blocks == blocking:
                task = _on_bid(Job.CLAUSE, bid, risk.title, (risk.id,))
                yield task.model_copy(update={"name": risk.id})

    def _disputes(self, bid: Bid) -> Iterator[Task]:
        for name, title in bid.meeting.waiting_for(self._person.name):
            yield _on_bid(Job.DISPUTE, bid, title, (name,)).model_copy(update={"name": name})

    def _rows(self, bid: Bid) -> Iterator[Task]:
        groups: dict[tuple[Basis, str], list[RegisterRow]] = {}
        sections: dict[str, str] = {}
        alone = [row for row in bid.rows.waiting_for(self._person.name) if not row.text_of]
        for row in filter(self._is_theirs, alone):
            section = sections.setdefault(row.version, row.section or NO_SECTION)
            groups.setdefault((row.basis, section if row.basis is Basis.COMMITMENT else row.version), []).append(row)
        for (basis, section), rows in groups.items():
            if basis is Basis.COMMITMENT:
                yield _on_rows(Job.COMMITMENTS, bid, section, section, rows)
            else:
                title = f"{rows[0].name} {shorten(rows[0].text, 100)}"
                yield _on_rows(Job(basis), bid, rows[0].id, title, rows)

    def _sections(self, bid: Bid) -> Iterator[Task]:
        for section in bid.sections.waiting_for(self._person.name):
            yield _on_bid(Job.SECTION, bid, section.title, (section.key,))

    def _is_theirs(self, row: RegisterRow) -> bool:
        """Of those who may accept a row, it waits for its assignee or, where anyone may, for its role and analysts."""
        if row.assignee and row.assignee != row.writer:
            return row.assignee == self._person.name
        if row.basis is Basis.LINK or row.owner_role is Role.ANALYST:
            usual = [name for name in self._roster.holders(row.owner_role, Role.ANALYST) if name != row.writer]
            return not usual or self._person.name in usual
        return True

    def _blockers(self, bid: Bid, busy: bool) -> Iterator[Task]:
        """While other decisions wait, it goes by the last check, since running the gate would slow each of them."""
        found = [
            f for f in (bid.gate.last() if busy else bid.check()).blockers if goes_to(f, self._person, self._roster)
        ]
        if found:
            title = f"The gate sends back {counted(len(found), 'finding')}"
            task = _on_bid(Job.BLOCKERS, bid, title, tuple(finding.id for finding in found))
            yield task.model_copy(update={"name": Job.BLOCKERS.value})

    def _reviews(self, bid: Bid) -> Iterator[Task]:
        for round in bid.reviews.waiting_for(self._person.name):
            yield _on_bid(Job.REVIEW, bid, f"{round.name} of build {round.build}", (str(round.number),))

    def _unsigned_parts(self, bid: Bid) -> Iterator[Task]:
        """Found without running the checks, which would slow each decision that comes before."""
        for role in bid.signing.never_signed():
            if part_duty(role).falls_to(self._roster, self._person):
                yield _on_bid(Job.SIGNATURE, bid, f"Sign the {role} part", (role,))

    def _signatures(self, bid: Bid) -> Iterator[Task]:
        leads = self._person.holds(Role.BID_LEAD)
        if not (leads or bid.signing.required()):
            return
        state = bid.signing.state()
        due = state.parts_due
        theirs = [role for role in due if part_duty(role).falls_to(self._roster, self._person)]
        for role in theirs:
            if not in_the_way(state.report, bid.build().draft, role):
                yield _on_bid(Job.SIGNATURE, bid, f"Sign the {role} part", (role,))
        clear = all(finding.remedy is Remedy.ACCEPT_GAPS for finding in state.report.blockers)
        if leads and clear and not due and state.lead.verdict is not Verdict.VALID:
            yield _on_bid(Job.SIGNATURE, bid, "Sign the build", (Role.BID_LEAD,))


def _awaits_approval(record: Standing, used: Sequence[tuple[Bid, RegisterRow]]) -> bool:
    """It is new or changed, or its review falls due before a bid that cites it closes."""
    if record.state is State.APPROVED and record.review_due:
        return any(record.review_due < bid.timetable().horizon for bid in {bid for bid, _ in used})
    return record.state in (State.UNAPPROVED, State.CHANGED)


def _on_bid(job: Job, bid: Bid, title: str, subjects: tuple[str, ...]) -> Task:
    deadline = bid.timetable().closing_date
    return Task(job=job, name=title, title=title, subjects=subjects, bid=bid.name, deadline=deadline)


def _on_rows(job: Job, bid: Bid, name: str, title: str, rows: Sequence[RegisterRow]) -> Task:
    distinct = {row.version: row.id for row in reversed(rows)}
    return Task(
        job=job,
        name=name,
        title=title,
        subjects=tuple(row.id for row in rows if distinct[row.version] == row.id),
        bid=bid.name,
        deadline=bid.timetable().closing_date,
        unblocks=len(rows),
        knockout=any(row.kind is Kind.KNOCKOUT for row in rows),
    )


def _soonest(deadline: date | None) -> tuple[bool, date]:
    """A bid that has closed comes after those that can still be won."""
    return deadline is not None and deadline < clock.today(), deadline or date.max


def _urgency(task: Task) -> tuple[object, ...]:
    """A question on a record comes first, and a record that no bid needs comes last."""
    place = 1 if task.bid else 0 if task.job in (Job.QUESTION, Job.FACT_REQUEST) else 2
    return place, _soonest(task.deadline), _TURN.get(task.job, len(_TURN)), not task.knockout, -task.unblocks
