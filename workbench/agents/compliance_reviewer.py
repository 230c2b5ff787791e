"""The compliance reviewer checks the register: every row against its answer, every deliverable against its file.

It reads and reports. It is given no evidence, no prices and nothing that can write.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from workbench.agents.runs import Agent, Run
from workbench.checks import compliance
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity
from workbench.checks.hand_in import BOARD_OWNER, pieces
from workbench.errors import BadInput
from workbench.phrases import counted, quoted
from workbench.progress import Progress
from workbench.response.deliverables.board import Deliverable, State
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

if TYPE_CHECKING:
    from workbench.language.embeddings import Embedder

Closeness = Callable[[str, str], float | None]  # in meaning, from 0 to 1; None with no model to tell
UNRELATED = 0.2


class Lack(StrEnum):
    """Each is the name of a check."""

    PLACEHOLDER = "placeholder"
    OFF_THE_POINT = "off_the_point"
    PART_UNANSWERED = "part_unanswered"
    MISSING_DELIVERABLE = "missing_deliverable"
    WRONG_FILE = "wrong_file"
    SIGNATURE_UNCONFIRMED = "signature_unconfirmed"


_NEXT = {
    Lack.PLACEHOLDER: "Write the answer in full.",
    Lack.OFF_THE_POINT: "Answer what the buyer asks.",
    Lack.PART_UNANSWERED: "Answer that part, in the buyer's own terms.",
    Lack.MISSING_DELIVERABLE: "Attach it, have the workbench make it, or mark it as not applying.",
    Lack.WRONG_FILE: "Attach the right file.",
    Lack.SIGNATURE_UNCONFIRMED: "Open the file, and confirm that it is signed.",
}


class Answered(Frozen):
    row: str
    asked: str
    answer: str
    covers_several: bool = False  # a section's text, which takes its rows together


class Context(Frozen):
    answers: tuple[Answered, ...]  # those that were written; the matcher and the row's owner vouch for the rest
    deliverables: tuple[Deliverable, ...]
    lost: frozenset[str] = frozenset()  # the deliverables whose stored file is gone or altered


class Shortfall(Frozen):
    subject: str  # a row, or a deliverable's id
    lack: Lack
    reason: str
    sure: bool = True  # a doubt only warns


class Return(Frozen):
    shortfalls: tuple[Shortfall, ...]


def review(context: Context, closeness: Closeness = lambda _question, _answer: None) -> Return:
    found = [shortfall for answered in context.answers for shortfall in _of_answer(answered, closeness)]
    found += [shortfall for item in context.deliverables for shortfall in _of_file(item, item.id in context.lost)]
    return Return(shortfalls=tuple(found))


def _of_answer(answered: Answered, closeness: Closeness) -> Iterator[Shortfall]:
    row, asked, answer = answered.row, answered.asked, answered.answer
    short = partial(Shortfall, subject=row)
    if words := compliance.placeholder_in(answer):
        yield short(lack=Lack.PLACEHOLDER, reason=f"{row} has a placeholder in its answer: {quoted(words, 80)}")
    elif compliance.is_bare(asked, answer):
        yield short(lack=Lack.PLACEHOLDER, reason=f"{row} asks for a description, and the answer is only “{answer}”")
    elif compliance.shares_nothing(asked, answer):
        close = closeness(asked, answer)
        if close is None or close < UNRELATED:
            reason = f"{row} asks {quoted(asked, 160)} The answer does not speak to that: {quoted(answer, 160)}"
            sure = close is not None or compliance.is_on_another_subject(asked, answer)
            yield short(lack=Lack.OFF_THE_POINT, reason=reason, sure=sure)
    elif not answered.covers_several and (parts := compliance.parts_passed_over(asked, answer)):
        listed = "; ".join(quoted(part, 90) for part in parts)
        yield short(lack=Lack.PART_UNANSWERED, reason=f"{row} seems to say nothing to {listed}.", sure=False)


def _of_file(item: Deliverable, lost: bool) -> Iterator[Shortfall]:
    short, file = partial(Shortfall, subject=item.id), item.handed_in
    if item.state is State.MISSING:
        yield short(lack=Lack.MISSING_DELIVERABLE, reason=f"The deliverable “{item.title}” has no file.")
    elif file and (lost or item.faults):
        faults = ["is missing from the workspace, or was altered there"] if lost else item.faults
        yield short(lack=Lack.WRONG_FILE, reason=f"{file.name}, the file for “{item.title}”, {'. It '.join(faults)}.")
    elif file and item.state is State.TO_CONFIRM:
        reason = f"“{item.title}” must be signed, and nobody has confirmed that {file.name} is."
        yield short(lack=Lack.SIGNATURE_UNCONFIRMED, reason=reason, sure=False)


def context_of(dossier: Dossier) -> Context:
    items, row_ids = dossier.hand_in.deliverables, {row.id for row in dossier.rows}
    return Context(
        answers=tuple(
            Answered(
                row=p.subject,
                asked=p.asked if p.subject in row_ids else "",
                answer=" ".join(p.lines),
                covers_several=bool(p.answer.also),
            )
            for p in pieces(dossier)
            if p.answer and p.answer.written
        ),
        deliverables=tuple(items),
        lost=frozenset(item.id for item in items if item.handed_in and item.handed_in.file_hash in dossier.lost_files),
    )


class ComplianceReviewer:
    """One run over one bid. Its findings go through the gate into the one table."""

    def __init__(self, bid: str) -> None:
        self._bid = bid
        self._run = Run(Agent.COMPLIANCE_REVIEWER, bid)
        self._summary = "Could not finish"
        self._found = 0

    def compliance_review(self, dossier: Dossier) -> list[Finding]:
        self._run = Run(Agent.COMPLIANCE_REVIEWER, self._bid)
        context = context_of(dossier)
        found = list(_findings(dossier, review(context, partial(_closeness, dossier.progress))))
        self._run.stop()
        self._found = len(found)
        answers, files = (
            counted(len(context.answers), "written answer"),
            counted(len(context.deliverables), "deliverable"),
        )
        self._summary = f"Read {answers} and {files}: {counted(len(found), 'finding')}"
        return found

    def record(self, db: Database, inputs: str) -> None:
        self._run.record(db, inputs, self._found, self._summary)


def _findings(dossier: Dossier, returned: Return) -> Iterator[Finding]:
    """A return may speak only of what it was given."""
    answers = {piece.subject: piece for piece in pieces(dossier) if piece.answer} if returned.shortfalls else {}
    items = {item.id: item for item in dossier.hand_in.deliverables}
    for shortfall in returned.shortfalls:
        piece, item = answers.get(shortfall.subject), items.get(shortfall.subject)
        if piece:
            about, owner = content_hash(piece.key, piece.lines), piece.owner
        elif item:
            about, owner = content_hash(item.version, shortfall.reason), item.owner or BOARD_OWNER
        else:
            raise BadInput(f"The compliance reviewer spoke of '{shortfall.subject}', which it was not given.")
        yield Finding(
            check=shortfall.lack,
            version=content_hash(shortfall.lack, about),
            severity=Severity.BLOCK if shortfall.sure else Severity.WARNING,
            subject=shortfall.subject,
            message=shortfall.reason,
            owner=owner,
            next_action=_NEXT[shortfall.lack],
            remedy=Remedy.OVERRULE if piece else Remedy.ACCEPT_RISK,
            rows=piece.rows if piece else (),
        )


def _closeness(progress: Progress, question: str, answer: str) -> float | None:
    from workbench.language.embeddings import load_embedder

    embedder = load_embedder(progress)
    return _cosine(embedder, question, answer) if embedder else None


@lru_cache(maxsize=20_000)
def _cosine(embedder: "Embedder", question: str, answer: str) -> float:
    asked, said = embedder.embed([question, answer])
    return float(asked @ said)
