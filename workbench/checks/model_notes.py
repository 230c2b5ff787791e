"""What language models left for the gate: claims that the critic doubts, and roles that fell back to rules."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.phrases import in_words
from workbench.response.builds.draft import Answer, Sentence, Voice
from workbench.store.database import Database, Record
from workbench.values import content_hash

if TYPE_CHECKING:
    from workbench.checks.dossier import Dossier

DOUBTED = "doubted_claim"
FELL_BACK = "model_fallback"


class ModelNotes(NamedTuple):
    doubts: Mapping[str, Record]  # by `claim_hash`
    fallbacks: tuple[Record, ...]  # the last run of each job, where it fell back


def model_notes(db: Database, bid: str) -> ModelNotes:
    runs = db.execute(
        "SELECT contract, role, engine, owner, fallback FROM agent_runs WHERE bid = $bid AND contract IS NOT NULL "
        "ORDER BY id",
        bid=bid,
    )
    doubts = db.select("model_doubts", bid=bid) if runs else []
    last = {run["contract"]: run for run in runs}
    return ModelNotes({row["claim"]: row for row in doubts}, tuple(run for run in last.values() if run["fallback"]))


def claim_hash(claim: str, proof: str) -> str:
    return content_hash(claim, proof)


def proved_claims(dossier: "Dossier") -> Iterator[tuple[Answer, Sentence, str]]:
    """Each claim that cites a passage which is in the library, with the words of what it cites."""
    for answer in dossier.draft.answers():
        for sentence in answer.sentences:
            if sentence.voice is Voice.CLAIM and (proof := dossier.proof_of(sentence)):
                yield answer, sentence, proof


def doubted_claims(dossier: "Dossier") -> Iterator[Finding]:
    for answer, sentence, proof in proved_claims(dossier) if dossier.model_notes.doubts else ():
        if doubt := dossier.model_notes.doubts.get(claim_hash(sentence.text, proof)):
            yield Finding(
                check=DOUBTED,
                version=content_hash(DOUBTED, answer.requirement, sentence.hash),
                subject=answer.rows[0],
                message=(
                    f"{answer.rows[0]} claims “{sentence.text}” The critic ({doubt['model']}) finds no proof of "
                    f"“{doubt['words']}”: {doubt['reason']}"
                ),
                owner=answer.part.label,
                next_action="Cite a record that proves it, or reword it.",
                remedy=Remedy.OVERRULE,
                rows=answer.rows,
                sides=(
                    Side(label=f"The answer to {answer.rows[0]}", text=sentence.text),
                    Side(label=sentence.evidence[0].title, text=proof),
                ),
            )


def fallbacks(dossier: "Dossier") -> Iterator[Finding]:
    for run in dossier.model_notes.fallbacks:
        yield Finding(
            check=FELL_BACK,
            version=content_hash(FELL_BACK, run["contract"], run["fallback"]),
            severity=Severity.WARNING,
            subject=run["role"],
            message=f"The {in_words(run['role']).lower()} agent ({run['engine']}): {run['fallback']}",
            owner=run["owner"],
            next_action="Read the run's trace on the Agents page, fix the cause, and run the agents again.",
        )
