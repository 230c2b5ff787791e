"""The firm's past proposals: who each was for, how it ended, and its files."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from workbench import clock
from workbench.decisions.entries import Action, Entry, Item
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, NotFound
from workbench.library.file_texts import keep_text
from workbench.library.resemblance import Text
from workbench.store.database import Database
from workbench.values import Frozen, Selected

LONGEST_NAME = 200


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    WITHDRAWN = "withdrawn"
    UNKNOWN = "unknown"


class PastFile(Frozen):
    name: str
    file_hash: str


class ReadFile(Frozen):
    file: PastFile
    text: str
    compared: Text


class PastProposal(Selected):
    number: int
    client: str
    short_names: tuple[str, ...]
    title: str
    outcome: Result
    files: tuple[PastFile, ...]
    author: str | None
    added_at: datetime

    @property
    def id(self) -> str:
        return f"P{self.number}"


def tidy_name(name: str, what: str) -> str:
    tidy = " ".join(name.split())
    if not any(map(str.isalnum, tidy)) or len(tidy) > LONGEST_NAME:
        raise BadInput(f"Give {what}, in at most {LONGEST_NAME} characters.")
    return tidy


def add_proposal(
    db: Database,
    client: str,
    title: str,
    outcome: Result,
    short_names: Sequence[str],
    files: Sequence[ReadFile],
    author: str | None,
) -> int:
    """Returns its number. The same files for the same client are kept once."""
    hashes = {read.file.file_hash for read in files}
    for known in past_proposals(db):
        if known.client.casefold() == client.casefold() and hashes <= {file.file_hash for file in known.files}:
            raise BadInput(f"These files are in {known.id}, “{known.title}”, already.")
    for read in files:
        keep_text(db, read.file.file_hash, read.text)
        db.delete("past_sentences", file_hash=read.file.file_hash)
        db.insert("past_sentences", [{"file_hash": read.file.file_hash, **read.compared._asdict()}])
    proposal = PastProposal(
        number=db.next_number("past_proposals", "number"),
        client=client,
        short_names=tuple(short_names),
        title=title,
        outcome=outcome,
        files=tuple(read.file for read in files),
        author=author,
        added_at=clock.now(),
    )
    db.insert("past_proposals", [proposal.model_dump()])
    return proposal.number


def past_proposals(db: Database) -> list[PastProposal]:
    proposals = [PastProposal.model_validate(row) for row in db.select("past_proposals", order="number")]
    removed = {row["subject"] for row in db.select("decided", action=Action.REMOVE_PAST_PROPOSAL)} if proposals else ()
    return [proposal for proposal in proposals if proposal.id not in removed]


def pick_proposal(proposals: Sequence[PastProposal], name: str) -> PastProposal:
    if found := next((proposal for proposal in proposals if proposal.id == name.strip().upper()), None):
        return found
    raise NotFound(f"There is no past proposal '{name}'. There are: {', '.join(p.id for p in proposals) or 'none'}.")


def remove_proposal(db: Database, pen: Pen, name: str, note: str) -> Entry:
    """It is signed, because no bid is compared with it afterwards."""
    proposal = pick_proposal(past_proposals(db), name)
    require_reason(note, "remove a past proposal")
    item = Item.about(proposal.id, client=proposal.client, title=proposal.title)
    return pen.sign(Action.REMOVE_PAST_PROPOSAL, [item], note=note)


def compared_texts(db: Database, hashes: Sequence[str]) -> dict[str, Text]:
    rows = db.select("past_sentences", file_hash=list(hashes)) if hashes else []
    return {row["file_hash"]: Text(row["sentences"], row["terms"]) for row in rows}
