"""What the workspace knows of the firm itself: its name, and the standards that it has added to the table."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.language.standards import COLUMNS, Standards, extended_standards, load_standards
from workbench.library.evidence import Evidence, EvidenceType
from workbench.library.shelf import current_version
from workbench.store.database import Database
from workbench.store.store import Store

NAME = "firm"  # as a person gave it
INFERRED_NAME = "firm_inferred"  # the firm that the library is mostly about
STANDARDS_FILE = "standards.csv"


def firm_name(db: Database) -> str:
    return db.setting(NAME) or db.setting(INFERRED_NAME)


def objection_to(db: Database, record: str) -> str:
    """Why a record can never prove anything about the firm; "" if it can."""
    return objections_to(db, [current_version(db, record).evidence])[0]


def objections_to(db: Database, cards: Sequence[Evidence]) -> list[str]:
    from workbench.library.standing import card_objections

    staff = [
        Evidence(id=row["id"], title=row["title"], type=EvidenceType.CV, subject=row["subject"])
        for row in db.select("library", type=EvidenceType.CV, state=["unapproved", "approved", "changed"])
    ]
    objections = card_objections([*cards, *staff], firm_name(db))[: len(cards)]
    return [objection.reason if objection else "" for objection in objections]


def workspace_standards(store: Store) -> Standards:
    return _extended(data) if (data := standards_text(store)) else load_standards()


@lru_cache(maxsize=4)
def _extended(data: bytes) -> Standards:
    from workbench.documents.records import read_table

    return extended_standards(STANDARDS_FILE, read_table(STANDARDS_FILE, data, COLUMNS[:1], optional=COLUMNS[1:]))


def standards_text(store: Store) -> bytes:
    extra = store.folder / STANDARDS_FILE
    return extra.read_bytes() if extra.exists() else b""
