"""Jobs whose replies change nothing in the bid: they are shown to a person, for as long as their case stands."""

from collections.abc import Callable, Iterable, Sequence

from workbench.agents.engines.contract import C, Contract, R
from workbench.agents.engines.session import Answers
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.phrases import counted
from workbench.store.database import Database
from workbench.values import Frozen, Selected, content_hash


class Note(Frozen):
    subject: str  # the id of a risk or a past deal
    title: str
    text: str


class Advice(Note, Selected):
    contract: str
    model: str
    inputs: str  # the hash of its case


def case_hash(case: Frozen) -> str:
    return content_hash(case.model_dump(mode="json"))


def advising(
    contract: Contract[C, R], does: str, cases: Callable[[OnBid], Sequence[C]], notes: Callable[[C, R], Iterable[Note]]
) -> Job[C, R]:
    """Advice is open to everyone, so it is for roles that read nothing restricted. Its cases must not be divisible."""

    def undo(db: Database, bid: str) -> None:
        db.delete("model_advice", bid=bid, contract=contract.name)

    def keep(on: OnBid, db: Database, answers: Answers[C, R]) -> Kept:
        undo(db, on.bid)
        source = {"bid": on.bid, "contract": contract.name, "model": answers.engine.model}
        found = ((case, note) for case, reply in answers.replies() for note in notes(case, reply))
        written = db.insert("model_advice", (dict(note) | source | {"inputs": case_hash(case)} for case, note in found))
        return Kept(written, f"Made {counted(written, 'suggestion')}")

    return Job(contract, does, cases, keep, undo)


def stored_advice(db: Database, bid: str) -> list[Advice]:
    return [Advice.model_validate(row) for row in db.select("model_advice", bid=bid, order="rowid")]
