"""The Great Expectations suite over the library and the bid's citations, turned into findings.

Only cited evidence blocks. A record that the matcher offers gets a warning of its own when it has lapsed, and the
rest of the library gets one warning for each expectation.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from workbench.checks.dossier import Dossier, RecordUse
from workbench.checks.expectations import Expect, failures
from workbench.checks.findings import Finding, Severity
from workbench.library.shelf import State
from workbench.phrases import short_date, some_of
from workbench.response.rows.acceptance import Acceptable
from workbench.values import content_hash

CITATION_TO_NOTHING = "citation_to_nothing"
_NAMED_IN_A_WARNING = 3


class Rule(NamedTuple):
    expect: Expect
    of_one: str  # completes "The record X ...", and is filled with the record's dates and the horizon
    of_many: str  # completes "Five records ..."
    fix: str
    blocks: bool = True


def _not_negative(column: str) -> Expect:
    return Expect(type="ExpectColumnValuesToBeBetween", arguments={"column": column, "min_value": 0})


def _present(column: str) -> Expect:
    return Expect(type="ExpectColumnValuesToNotBeNull", arguments={"column": column})


def _not_in(column: str, *values: str) -> Expect:
    return Expect(type="ExpectColumnValuesToNotBeInSet", arguments={"column": column, "value_set": list(values)})


RULES = {
    "expired": Rule(
        _not_negative("days_to_expiry"),
        "is valid only until {expires_on}, and must hold until {horizon}",
        "expire before {horizon}",
        "Renew it in the library",
    ),
    "past_review": Rule(
        _not_negative("days_to_review"),
        "is due for review on {review_due}, and must hold until {horizon}",
        "are due for review before {horizon}",
        "Have it reviewed and approved again",
    ),
    "changed_since_approval": Rule(
        _not_in("state", State.CHANGED),
        "has changed since it was approved on {approved_on}",
        "have changed since they were approved",
        "Have its new version approved",
    ),
    "unapproved": Rule(
        _not_in("state", State.UNAPPROVED, State.REJECTED), "is not approved", "are not approved", "Have it approved"
    ),
    "undated": Rule(
        _present("verified_on"), "has never been verified", "have never been verified", "Have it approved", blocks=False
    ),
    "no_owner": Rule(_present("owner"), "has no owner", "have no owner", "Give it an owner", blocks=False),
    "no_source": Rule(_present("source"), "names no source", "name no source", "Say where it comes from", blocks=False),
}
CITATIONS_RESOLVE = Expect(type="ExpectColumnValuesToBeInSet", arguments={"column": "resolves", "value_set": [True]})


def evidence_quality(dossier: Dossier) -> Iterator[Finding]:
    records, horizon = dossier.records, dossier.timetable.horizon
    suite = {name: rule.expect for name, rule in RULES.items()}
    for name, positions in failures(suite, _columns(records, horizon), _kept_in(dossier, "records")).items():
        others = []
        for record in (records[position] for position in positions):
            if record.cited or (record.rows and name in ("expired", "changed_since_approval")):
                yield _about_record(name, record, horizon)
            elif name != "unapproved":
                others.append(record)
        if others:
            yield _about_library(name, others, horizon)


def citations_resolve(dossier: Dossier) -> Iterator[Finding]:
    citing: list[Acceptable] = [*dossier.rows, *dossier.writing.own.values()]
    links = [(row, link) for row in citing if row.accepted_by or row.answer for link in row.citations]
    # Each value once, so that accepting one more link leaves the suite's last result standing.
    values = sorted({link.resolves for _, link in links})
    failed = failures({"resolves": CITATIONS_RESOLVE}, {"resolves": values}, _kept_in(dossier, "citations"))
    refused = {values[position] for position in failed["resolves"]}
    for row, link in links:
        if link.resolves in refused:
            record = dossier.record_name(link.evidence_id)
            yield Finding(
                check=CITATION_TO_NOTHING,
                version=content_hash(CITATION_TO_NOTHING, row.version, link.passage),
                subject=link.evidence_id,
                message=f"{row.name} cites a passage that is no longer in the record {record}.",
                owner=row.owner,
                next_action="Link other evidence, or drop the claim.",
                rows=(row.id,),
            )


def _kept_in(dossier: Dossier, table: str) -> Path | None:
    return dossier.cache and dossier.cache / "expectations" / content_hash(dossier.timetable.bid, table)


def _columns(records: Sequence[RecordUse], horizon: date) -> dict[str, list[object]]:
    def days_to(day: date | None) -> int:
        return (day - horizon).days if day else 0  # a missing date is for `undated` to report

    return {
        "days_to_expiry": [days_to(record.expires_on) for record in records],
        "days_to_review": [days_to(record.review_due) for record in records],
        "state": [str(record.state) for record in records],
        "verified_on": [record.verified_on for record in records],
        "owner": [record.owner.strip() or None for record in records],
        "source": [record.source.strip() or None for record in records],
    }


def _about_record(name: str, record: RecordUse, horizon: date) -> Finding:
    rule = RULES[name]
    blocks = rule.blocks and record.cited
    use = "cited by" if record.cited else "suggested for"
    return Finding(
        check=name,
        version=content_hash(name, record.version),
        severity=Severity.BLOCK if blocks else Severity.WARNING,
        subject=record.id,
        message=f"{_problem(rule, record, horizon)} It is {use} {some_of(record.rows)}.",
        owner=record.owner or record.approver_role.label,
        next_action=f"{rule.fix}, or drop the claim." if blocks else f"{rule.fix}.",
        rows=record.rows,
    )


def _about_library(name: str, records: Sequence[RecordUse], horizon: date) -> Finding:
    rule = RULES[name]
    if len(records) == 1:
        message, action = f"{_problem(rule, records[0], horizon)} This bid does not cite it.", f"{rule.fix}."
    else:
        named = some_of([record.name for record in records], _NAMED_IN_A_WARNING)
        problem = rule.of_many.format(horizon=short_date(horizon))
        message = f"{len(records):,} records {problem}: {named}. This bid cites none of them."
        action = f"For each: {rule.fix[0].lower()}{rule.fix[1:]}."
    return Finding(
        check=name,
        version=content_hash(name, "library"),
        severity=Severity.WARNING,
        subject="the library",
        message=message,
        owner="analyst",
        next_action=action,
    )


def _problem(rule: Rule, record: RecordUse, horizon: date) -> str:
    days = {field: short_date(day) for field, day in (*record, ("horizon", horizon)) if isinstance(day, date)}
    return f"The record {record.name} {rule.of_one.format(**days)}."
