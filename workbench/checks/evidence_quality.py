"""The Great Expectations suite over the library and the bid's citations, turned into findings.

Only cited evidence blocks. A record that the matcher offers gets a warning of its own when it has lapsed, and the
rest of the library gets one warning for each expectation.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from workbench.checks.dossier import Dossier, RecordUse
from workbench.checks.expectations import Expect, failures
from workbench.checks.findings import Finding, Severity
from workbench.library.shelf import State
from workbench.response.acceptance import Acceptable
from workbench.values import content_hash

NAMED_IN_A_WARNING = 6


class Rule(NamedTuple):
    expect: Expect
    problem: str  # completes "The record X ..."; filled from the record's fields and the horizon
    next_action: str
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
        "Renew the record, or drop the claim.",
    ),
    "past_review": Rule(
        _not_negative("days_to_review"),
        "is due for review on {review_due}, and must hold until {horizon}",
        "Review the record and approve it again, or drop the claim.",
    ),
    "changed_since_approval": Rule(
        _not_in("state", State.CHANGED),
        "has changed since it was approved on {approved_on}",
        "Approve the new version, or drop the claim.",
    ),
    "unapproved": Rule(
        _not_in("state", State.UNAPPROVED, State.REJECTED), "is not approved", "Approve the record, or drop the claim."
    ),
    "undated": Rule(
        _present("verified_on"), "has never been verified", "Approve the record, which dates it.", blocks=False
    ),
    "no_owner": Rule(_present("owner"), "has no owner", "Name who keeps the record current.", blocks=False),
    "no_source": Rule(_present("source"), "names no source", "Say where the record comes from.", blocks=False),
}
CITATIONS_RESOLVE = Expect(type="ExpectColumnValuesToBeInSet", arguments={"column": "resolves", "value_set": [True]})


def evidence_quality(dossier: Dossier) -> Iterator[Finding]:
    records, horizon = dossier.records, dossier.timetable.horizon
    suite = {name: rule.expect for name, rule in RULES.items()}
    for name, positions in failures(suite, _columns(records, horizon)).items():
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
    failed = failures({"resolves": CITATIONS_RESOLVE}, {"resolves": [link.resolves for _, link in links]})
    for row, link in (links[position] for position in failed["resolves"]):
        yield Finding(
            check="citation_to_nothing",
            version=content_hash("citation_to_nothing", row.version, link.passage),
            subject=link.evidence_id,
            message=f"{row.name} cites a passage of '{link.evidence_id}' that is no longer in the library.",
            owner=row.owner,
            next_action="Link other evidence, or drop the claim.",
            rows=(row.id,),
        )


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
    rows = ", ".join(record.rows[:NAMED_IN_A_WARNING]) + (" and more" if record.rows[NAMED_IN_A_WARNING:] else "")
    return Finding(
        check=name,
        version=content_hash(name, record.version),
        severity=Severity.BLOCK if rule.blocks and record.cited else Severity.WARNING,
        subject=record.id,
        message=(
            f"The record '{record.id}' (“{record.title}”) {_problem(name, record, horizon)}. "
            f"It is {'cited by' if record.cited else 'suggested for'} {rows}."
        ),
        owner=record.owner or record.approver_role.label,
        next_action=rule.next_action,
        rows=record.rows,
    )


def _about_library(name: str, records: Sequence[RecordUse], horizon: date) -> Finding:
    first, *rest = records
    message = f"The record '{first.id}' {_problem(name, first, horizon)}."
    if rest:
        named = ", ".join(record.id for record in rest[:NAMED_IN_A_WARNING])
        more = f" and {len(rest) - NAMED_IN_A_WARNING} more" if rest[NAMED_IN_A_WARNING:] else ""
        message += f" The same check flags {named}{more}."
    return Finding(
        check=name,
        version=content_hash(name, "library"),
        severity=Severity.WARNING,
        subject="the library",
        message=f"{message} This bid does not cite {'them' if rest else 'it'}.",
        owner="analyst",
        next_action=RULES[name].next_action.replace(", or drop the claim", ""),
    )


def _problem(name: str, record: RecordUse, horizon: date) -> str:
    return RULES[name].problem.format(horizon=horizon, **record.model_dump())
