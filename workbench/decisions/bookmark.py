"""How far the log has verified, noted on disk so that a command which only reports need not verify it all again.

A signature and `verify` never use it. It lapses when the database is changed by anything but the workbench.
"""

from pathlib import Path

from pydantic import ValidationError

from workbench.decisions.chain import Chain, Fault
from workbench.decisions.log import HEAD, Log, entries_after
from workbench.store.database import Database
from workbench.store.files import write_whole
from workbench.store.store import Store

_DECISIONS_BETWEEN_BOOKMARKS = 10


def log_fault(store: Store, log: Log, db: Database) -> Fault | None:
    era = store.era()
    path = store.cache / "log" / f"{era}.json"
    marked = _marked(path) if era else None
    chain = marked.extended(entries_after(db, marked.length)) if marked else None
    if chain is None or chain.fault or chain.head != db.setting(HEAD):
        chain = log.chain(db)
    if era and not chain.fault and (marked is None or chain.length >= marked.length + _DECISIONS_BETWEEN_BOOKMARKS):
        for earlier in path.parent.glob("*.json"):
            earlier.unlink()
        write_whole(path, chain.model_dump_json().encode())
    return chain.fault


def _marked(path: Path) -> Chain | None:
    """None if it is missing, damaged or another release's, so that the log is verified and marked anew."""
    try:
        return Chain.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
