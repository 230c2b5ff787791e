"""The matcher's model judges the links that the rules could judge only by how alike the words are.

It changes suggestions and nothing else. It never sees a passage that fails a stated standard, number or date, nor a
record that is not the firm's own, so it cannot put one forward.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from workbench.agents.engines.contract import Contract
from workbench.agents.engines.session import Answers
from workbench.agents.jobs.grounding import Reason, find_quote, stray_numbers, whole_sentences
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.agents.runs import Agent, Run
from workbench.language.conditions import check_conditions
from workbench.library.firm import firm_name, workspace_standards
from workbench.library.links import last_matching
from workbench.library.matches import MatchStatus
from workbench.phrases import counted
from workbench.response.rows.standing import Basis, register
from workbench.store.database import Database, Record
from workbench.values import Frozen

_STATUS = {"proves": MatchStatus.NEEDS_APPROVAL, "partly": MatchStatus.PARTIAL, "none": MatchStatus.GAP}


class Offered(Frozen):
    record: str
    title: str
    passage: str


class Link(Frozen):
    firm: str
    requirement: str
    candidates: tuple[Offered, ...]


class Judged(Frozen):
    reason: Reason
    verdict: Literal["proves", "partly", "none"]
    record: str
    quote: str


def check(link: Link, judged: Judged) -> Iterator[str]:
    sources = [link.requirement, *(f"{one.record}\n{one.title}\n{one.passage}" for one in link.candidates)]
    for number in stray_numbers(judged.reason, sources):
        yield f"The reason says “{number}”, which is in neither the requirement nor a passage."
    if judged.verdict != "none":
        passages = [offered.passage for offered in link.candidates if offered.record == judged.record]
        if not passages:
            yield f"“{judged.record}” is not one of the candidates."
        elif not find_quote(judged.quote, passages[0]):
            yield f"The passage of {judged.record} does not have the words “{judged.quote}”."


def _open_rows(db: Database, bid: str) -> dict[str, str]:
    """The wordings that wait for a link, by version."""
    rows = register(db, bid)
    return {row.version: row.wording for row in rows if row.basis is Basis.LINK and not row.accepted_by}


def _suggestions(db: Database, bid: str) -> dict[str, list[Record]]:
    found = defaultdict(list)
    for row in db.query("suggested_passages", bid=bid):
        found[row["requirement"]].append(row)
    return found


def _cases(on: OnBid) -> list[Link]:
    with on.store.reading() as db:
        wordings, suggestions = _open_rows(db, on.bid), _suggestions(db, on.bid)
        matching, firm = last_matching(db, on.bid), firm_name(db)
    standards = workspace_standards(on.store)

    def may_prove(wording: str, row: Record) -> bool:
        conditions = check_conditions(wording, row["text"], firm=firm, standards=standards, ignore=matching.buyer)
        return row["evidence_id"] not in matching.objections and all(condition.met for condition in conditions)

    cases = []
    for version, wording in wordings.items():
        rows = suggestions[version] if _is_hard(suggestions[version]) else []
        best = {row["evidence_id"]: row for row in reversed(rows) if may_prove(wording, row)}
        if offered := [
            Offered(record=key, title=best[key]["title"], passage=best[key]["text"]) for key in sorted(best)
        ]:
            cases.append(Link(firm=firm, requirement=wording, candidates=tuple(offered)))
    return cases


def _is_hard(rows: Sequence[Record]) -> bool:
    """The rules are sure where a typed condition is met, and alone can weigh a proof of several passages."""
    proof = [row for row in rows if row["needed"]]
    sure = any(row["status"] == MatchStatus.NEEDS_APPROVAL and json.loads(row["conditions"]) for row in proof)
    return len(proof) <= 1 and not sure


def _keep(on: OnBid, db: Database, answers: Answers[Link, Judged]) -> Kept:
    replies, model = answers.replies(), answers.engine.model
    versions = {wording: version for version, wording in _open_rows(db, on.bid).items()}
    suggestions = _suggestions(db, on.bid)
    changes: dict[tuple[str, int], Record] = {}
    for link, judged in replies:
        if version := versions.get(link.requirement):
            changes |= {(version, rank): new for rank, new in _changes(suggestions[version], link, judged, model)}
    stored = db.select("candidates", bid=on.bid)
    now = [row | changes.get((row["requirement"], row["rank"]), {}) for row in stored]
    changed = {new["requirement"] for old, new in zip(stored, now, strict=True) if old != new}
    if changed:
        db.delete("candidates", bid=on.bid)
        db.insert("candidates", (row | {"conditions": json.loads(row["conditions"])} for row in now))
    proved = sum(judged.verdict == "proves" for _, judged in replies)
    return Kept(len(changed), f"Judged {counted(len(replies), 'hard row')}, and found proof to suggest for {proved:,}")


def _changes(rows: Sequence[Record], link: Link, judged: Judged, model: str) -> Iterator[tuple[int, Record]]:
    shown = {(offered.record, offered.passage) for offered in link.candidates}
    seen = [row for row in rows if (row["evidence_id"], row["text"]) in shown]
    if len({(row["evidence_id"], row["text"]) for row in seen}) < len(shown):
        return  # the library has changed since it was asked
    status, reason = _STATUS[judged.verdict], f"Judged by {model}: {' '.join(judged.reason.split())}"
    chosen = next((row for row in seen if row["evidence_id"] == judged.record and judged.verdict != "none"), None)
    verdict = {"status": status, "status_alone": status, "reason": reason, "reason_alone": reason}
    for row in rows:
        if row is chosen:
            yield row["rank"], verdict | {"needed": True, "quote": whole_sentences(judged.quote, row["text"])}
        elif row in seen and list(MatchStatus).index(row["status"]) >= list(MatchStatus).index(status):
            yield row["rank"], {"needed": False} | (verdict if row["status"] != status or not chosen else {})
        elif chosen:
            yield row["rank"], {"needed": False}


def _undo(db: Database, bid: str) -> None:
    """With no last matching and no last inputs, the rules match every row again."""
    db.delete("matchings", bid=bid)
    Run(Agent.MATCHER, bid).record(db, "", 0, "Dropped the model's judgements")


CONTRACT = Contract(name="matcher", agent=Agent.MATCHER, context=Link, reply=Judged, check=check)
JOB = Job(CONTRACT, "judges the links that the rules are unsure of", _cases, _keep, _undo)
