"""Single jobs on files, with no workspace. Each calls the same code as a run, and imports only what it needs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.documents.blocks import Document
from workbench.documents.files import read_file
from workbench.documents.reader import read_document
from workbench.progress import Progress, silent


def extract(path: str | Path, progress: Progress = silent) -> dict[str, Any]:
    """A file's requirements, its closing and question dates, and its criteria."""
    from workbench.tender.brief.items import Topic
    from workbench.tender.brief.reader import read_brief
    from workbench.tender.extract import extract_rows
    from workbench.tender.pack import pack_file

    document = _document(path, progress)
    rows = extract_rows(document)
    brief = read_brief([pack_file(document, rows)])
    return {
        "requirements": [
            row.model_dump(exclude={"place", "withdrawn"}) | {"page": row.place.page, "location": str(row.place)}
            for row in rows
            if not row.withdrawn
        ],
        "closing_date": brief.closing_date,
        "questions_date": brief.questions_date,
        "criteria": [{"name": item.label, "weight": item.weight} for item in brief.about(Topic.CRITERION)],
        "notes": document.notes,
    }


def match(requirements: str | Path, evidence: str | Path, progress: Progress = silent) -> list[dict[str, Any]]:
    """Each requirement's status and best five records, from tables of `id,text` and `id,title,text`."""
    from workbench.language.embeddings import load_embedder
    from workbench.library.cards import evidence_from_text
    from workbench.library.matching import Matcher

    asked = _table(requirements, ["id", "text"])
    cards = [
        evidence_from_text(row["id"], row["title"], row["text"]) for row in _table(evidence, ["id", "title", "text"])
    ]
    embedder = load_embedder(progress)
    matcher = Matcher(cards, vectors=(lambda texts: embedder.embed(texts, progress)) if embedder else None)
    return [
        {
            "id": row["id"],
            "status": found.status,
            "reason": found.reason,
            "candidates": [c.model_dump(include={"evidence_id", "score", "quote"}) for c in found.candidates],
        }
        for row, found in zip(asked, matcher.match([row["text"] for row in asked], progress), strict=True)
    ]


def claims(path: str | Path, progress: Progress = silent) -> list[dict[str, str]]:
    """Whether each claim is borne out by its evidence, from a table of `id,claim,evidence`."""
    from workbench.language.claims import judge_claim

    rows = _table(path, ["id", "claim", "evidence"])
    judged = []
    for row in rows:
        judged.append((row["id"], judge_claim(row["claim"], row["evidence"], progress=progress)))
        progress("Judging claims", len(judged), len(rows))
    return [{"id": id, "verdict": "supported" if j.holds else "unsupported", "reason": j.reason} for id, j in judged]


def facts(path: str | Path) -> list[dict[str, str]]:
    """Whether each sentence agrees with its fact, from a table of `id,fact,value,sentence`."""
    from workbench.language.facts import judge_fact

    rows = _table(path, ["id", "fact", "value", "sentence"])
    judged = [(row["id"], judge_fact(row["fact"], row["value"], row["sentence"])) for row in rows]
    return [{"id": id, "verdict": "consistent" if j.holds else "contradicts", "reason": j.reason} for id, j in judged]


def clauses(path: str | Path, progress: Progress = silent) -> list[dict[str, Any]]:
    """The contract topics of each passage, from a table of `id,text`."""
    from workbench.tender.contract.topics import topics_of, wordings_of

    rows, found = _table(path, ["id", "text"]), []
    for done, row in enumerate(rows, 1):
        found.append({"id": row["id"], "topics": [str(topic) for topic in topics_of(wordings_of(row["text"]))]})
        progress("Reading passages", done, len(rows))
    return found


def diff(old: str | Path, new: str | Path, progress: Progress = silent) -> list[dict[str, str]]:
    """What differs between two issues of a document, clause by clause."""
    from workbench.tender.addenda.diff import diff as differences

    found = differences(_document(old, progress), _document(new, progress))
    return [difference.model_dump(include={"change", "ref", "old", "new"}) for difference in found]


def _document(path: str | Path, progress: Progress) -> Document:
    file = read_file(Path(path))
    return read_document(file.name, file.data, progress=progress)


def _table(path: str | Path, columns: Sequence[str]) -> list[dict[str, str]]:
    from workbench.documents.records import read_table

    file = read_file(Path(path))
    return read_table(file.name, file.data, columns)
