"""The critic's model reads the claims that the gate let through in other words than their evidence's.

It can add a finding. Nothing that it says clears one, not even its own.
"""

from collections.abc import Iterator
from typing import Literal

from workbench.agents.engines.contract import Contract
from workbench.agents.engines.session import Answers
from workbench.agents.jobs.grounding import Reason, find_quote, stray_numbers
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.agents.runs import Agent
from workbench.checks.dossier import gather_dossier
from workbench.checks.model_notes import claim_hash, proved_claims
from workbench.language.claims import judge_claim
from workbench.language.quotation import is_quoted
from workbench.phrases import counted
from workbench.progress import silent
from workbench.store.database import Database
from workbench.values import Frozen


class Claim(Frozen):
    firm: str
    claim: str
    evidence: str


class Reading(Frozen):
    reason: Reason
    verdict: Literal["supported", "unsupported"]
    unproved_words: str


def check(claim: Claim, reading: Reading) -> Iterator[str]:
    if reading.verdict == "supported":
        return
    if not find_quote(reading.unproved_words, claim.claim):
        yield f"The claim does not have the words “{reading.unproved_words}”."
    for number in stray_numbers(reading.reason, [claim.claim, claim.evidence]):
        yield f"The reason says “{number}”, which is in neither the claim nor the evidence."


def _cases(on: OnBid) -> list[Claim]:
    with on.store.reading() as db:
        dossier = gather_dossier(on.store, on.log, db, on.bid, silent)
    claims = dict.fromkeys((sentence.text, proof) for _, sentence, proof in proved_claims(dossier))
    return [
        Claim(firm=dossier.firm, claim=claim, evidence=proof)
        for claim, proof in claims
        if not is_quoted(claim, proof)
        and judge_claim(claim, proof, firm=dossier.firm, standards=dossier.standards).holds
    ]


def _keep(on: OnBid, db: Database, answers: Answers[Claim, Reading]) -> Kept:
    replies, model = answers.replies(), answers.engine.model
    doubts = {claim_hash(c.claim, c.evidence): reading for c, reading in replies if reading.verdict == "unsupported"}
    known = {row["claim"] for row in db.select("model_doubts", bid=on.bid)}
    written = db.insert(
        "model_doubts",
        (
            {"bid": on.bid, "claim": claim, "model": model, "words": doubt.unproved_words, "reason": doubt.reason}
            for claim, doubt in doubts.items()
            if claim not in known
        ),
    )
    return Kept(written, f"Read {counted(len(replies), 'hard claim')}, and doubted {len(doubts):,}")


CONTRACT = Contract(name="critic_claims", agent=Agent.CRITIC, context=Claim, reply=Reading, check=check)
JOB = Job(CONTRACT, "reads claims that reword their evidence, and may add findings", _cases, _keep)
