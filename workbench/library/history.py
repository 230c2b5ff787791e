"""A record's past: its versions and decisions, and what has changed since its approval."""

from datetime import datetime
from difflib import SequenceMatcher
from itertools import zip_longest

from workbench.library.evidence import Evidence
from workbench.library.shelf import HASHED_FIELDS, load_versions, standings
from workbench.store.database import Database
from workbench.values import Frozen, Selected

_DOINGS = {
    "import": "Imported",
    "written": "Written",
    "edit": "Edited",
    "renewal": "Renewed",
    "approve_evidence": "Approved",
    "reject_evidence": "Rejected",
    "retire_evidence": "Retired",
}


class Event(Selected):
    happened_at: datetime
    action: str
    person: str | None
    revision: int
    note: str  # a version's file, or a decision's reason

    @property
    def label(self) -> str:
        return _DOINGS[self.action]


class Difference(Frozen):
    """One field or passage. `old` is empty for what was added, and `new` for what was removed."""

    field: str
    old: str
    new: str


def history(db: Database, record: str) -> list[Event]:
    (standing,) = standings(db, [record])
    return [Event.model_validate(row) for row in db.query("record_history", id=standing.id)]


def since_approval(db: Database, record: str) -> list[Difference]:
    (standing,) = standings(db, [record])
    if standing.approved_version in (None, standing.version):
        return []
    versions = load_versions(db, [str(standing.approved_version), standing.version])
    return differences(versions[str(standing.approved_version)].evidence, versions[standing.version].evidence)


def differences(old: Evidence, new: Evidence) -> list[Difference]:
    found = [
        Difference(field=name, old=field_text(old, name), new=field_text(new, name))
        for name in HASHED_FIELDS
        if getattr(old, name) != getattr(new, name) and not (name == "title" and new.title == new.claim)
    ]
    before, after = ([" ".join(p.text.split()) for p in card.passages if p.text != card.claim] for card in (old, new))
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change != "equal":
            pairs = zip_longest(before[start:end], after[new_start:new_end], fillvalue="")
            found += [Difference(field="passage", old=was, new=now) for was, now in pairs]
    return found


def field_text(card: Evidence, field: str) -> str:
    value = getattr(card, field)
    return ", ".join(value) if isinstance(value, tuple) else str(value or "")
