"""The matcher's stored candidates for a bid, what they were worked out from, and the choices on earlier bids."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import Field

from workbench.library.matches import Candidate, Match, MatchStatus, Precedent
from workbench.store.database import Database
from workbench.values import Frozen

WORDS_ALONE = "words alone"


class Matching(Frozen):
    """All that a bid's stored candidates depend on."""

    engine: str = ""
    setting: str = ""  # the hash of what bears on every row: the firm's name and the table of standards
    versions: dict[str, str] = Field(default_factory=dict)  # by record
    objections: dict[str, str] = Field(default_factory=dict)  # by record
    decisions: int = 0  # how long the log was, and so which choices on earlier bids it took in
    buyer: tuple[str, ...] = ()
    floors: dict[str, float] = Field(default_factory=dict)  # by the version of each wording


def last_matching(db: Database, bid: str) -> Matching:
    row = db.first("matchings", bid=bid)
    return Matching.model_validate_json(row["matching"]) if row else Matching()


def matched_by_words_alone(db: Database) -> list[str]:
    """The open bids whose suggestions were made without the embedding model."""
    rows = db.execute(
        "SELECT bid FROM matchings JOIN bid_dates USING (bid) "
        "WHERE (matching ->> 'engine') = $engine AND submitted_at IS NULL AND archived_at IS NULL ORDER BY number",
        engine=WORDS_ALONE,
    )
    return [row["bid"] for row in rows]


def wordings_naming(db: Database, bid: str, records: Collection[str]) -> set[str]:
    rows = db.execute(
        "SELECT requirement FROM candidates WHERE bid = $bid AND evidence_id IN (SELECT unnest($ids::JSON::VARCHAR[]))",
        bid=bid,
        ids=json.dumps(list(records)),
    )
    return {row["requirement"] for row in rows}


def keep_matches(db: Database, bid: str, matching: Matching, matches: Mapping[str, Match]) -> int:
    """`matches` holds the wordings that were matched afresh. The other wordings in `matching` keep their candidates."""
    db.execute(
        "DELETE FROM candidates WHERE bid = $bid AND requirement NOT IN (SELECT unnest($kept::JSON::VARCHAR[]))",
        bid=bid,
        kept=json.dumps([wording for wording in matching.floors if wording not in matches]),
    )
    db.delete("matchings", bid=bid)
    db.execute("INSERT INTO matchings VALUES ($bid, $matching)", bid=bid, matching=matching.model_dump_json())
    return db.insert(
        "candidates",
        (
            candidate | {"bid": bid, "requirement": requirement, "rank": rank}
            for requirement, match in matches.items()
            for rank, candidate in enumerate(_ranked(match), start=1)
        ),
    )


def precedents(db: Database, bid: str, after: int = 0) -> tuple[Precedent, ...]:
    """The choices made on earlier bids since the decision numbered `after`."""
    return tuple(Precedent.model_validate(row) for row in db.query("precedents", bid=bid, after=after))


def _ranked(match: Match) -> Iterator[dict[str, Any]]:
    """The proof first, judged as a whole, then the other records, none judged better than the proof."""
    for candidate in match.proof:
        yield _stored(candidate, match) | {"needed": True, "status": match.status, "reason": match.reason}
    in_proof = {candidate.evidence_id for candidate in match.proof}
    for candidate in match.candidates:
        if candidate.evidence_id not in in_proof:
            yield _stored(candidate, match) | {"needed": False}


def _stored(candidate: Candidate, match: Match) -> dict[str, Any]:
    status = min(candidate.status, match.status, key=list(MatchStatus).index)
    reason = candidate.reason if status is candidate.status else match.reason
    return candidate.model_dump() | {"status": status, "reason": reason, "status_alone": status, "reason_alone": reason}
