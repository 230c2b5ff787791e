"""What the index needs of each passage of a record. It is stored, so that a large library is read closely only once."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from workbench.library.evidence import Evidence, Passage
from workbench.library.standing import passage_objection, setback
from workbench.library.terms import terms
from workbench.resources import DATA
from workbench.store.database import Database
from workbench.values import bytes_hash

BETWEEN_TERMS = "\t"


class Analysis(NamedTuple):
    terms: Sequence[str]  # of each passage under its title and heading, joined
    setbacks: Sequence[float]


def analyse(card: Evidence) -> Analysis:
    numbered = enumerate(card.passages)
    return Analysis(
        [BETWEEN_TERMS.join((*terms(context_of(card, p)), *terms(p.text))) for p in card.passages],
        [setback(p, opens_section(card, at), passage_objection(card, p)) for at, p in numbered],
    )


def opens_section(card: Evidence, at: int) -> bool:
    before, this = card.passages[at - 1], card.passages[at]
    return not at or (before.heading, before.ref) != (this.heading, this.ref)


def context_of(card: Evidence, passage: Passage) -> str:
    """The title and heading above a passage."""
    parts = dict.fromkeys([topic_of(card), passage.heading])
    return ". ".join(part for part in parts if part and part != passage.text)


def topic_of(card: Evidence) -> str:
    return ", ".join([card.title, *card.tags])


def stored_analyses(db: Database, versions: Sequence[str]) -> dict[str, Analysis]:
    rows = db.select("passage_terms", edition=_edition(), version=list(versions))
    return {row["version"]: Analysis(row["terms"], row["setbacks"]) for row in rows}


def keep_analyses(db: Database, analyses: dict[str, Analysis]) -> None:
    db.execute("DELETE FROM passage_terms WHERE edition <> $edition", edition=_edition())
    db.insert("passage_terms", ({"edition": _edition(), "version": v, **one._asdict()} for v, one in analyses.items()))


@cache
def _edition() -> str:
    here, reference = Path(__file__), DATA / "reference"
    code = [here, *(here.with_name(f"{name}.py") for name in ("cues", "evidence", "parties", "standing", "terms"))]
    files = [*code, here.parents[1] / "language" / "words.py", reference / "matching.toml", reference / "evidence.toml"]
    return bytes_hash(b"".join(path.read_bytes() for path in files))
