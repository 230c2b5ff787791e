"""Verifying a workspace or an audit package: the log, the stored contents, each signature and each claim."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.checks.audit import Audit, Wording
from workbench.checks.tracing import Claim, Intact, Tracer
from workbench.decisions.chain import Chain, Fault, Verdict
from workbench.decisions.entries import Action
from workbench.decisions.receipts import Receipt
from workbench.library.shelf import load_versions
from workbench.phrases import quoted
from workbench.response.rows.standing import frozen_hash
from workbench.response.sections.answers import answer_version
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.values import Frozen

WORST_FIRST = (Verdict.ALTERED, Verdict.UNKNOWN_SIGNER, Verdict.UNSIGNED, Verdict.STALE)

# Every row that was read from a file stays in the register as it was read, whatever people decide of it. Addenda and
# later issues are left out, since their rows come by way of changes.
_READ_AND_GONE = """
    WITH read AS (
        SELECT name, received, unnest(
            from_json(rows, '[{"text": "VARCHAR", "kind": "VARCHAR", "strength": "VARCHAR", "needs_proof": "BOOL"}]'),
            recursive := true
        )
        FROM pack_files
        WHERE bid = $bid AND role <> 'addendum' AND replaces IS NULL
            AND name NOT IN (SELECT items[1].subject FROM decisions WHERE bid = $bid AND action = 'correct_file')
    )
    SELECT name, text FROM read
    ANTI JOIN (FROM requirements WHERE bid = $bid) USING (received, text, kind, strength, needs_proof)
    ORDER BY received, text
"""


class Verification(Frozen):
    ok: bool
    verdict: Verdict
    fingerprint: str  # names the workspace: the hash of its first decision
    receipt: str  # kept elsewhere, it shows later that nothing up to the last decision was cut or replaced
    decisions: int
    problems: tuple[Fault, ...]
    bids: dict[str, Verdict]  # the bid lead's signature on each
    claims: tuple[Claim, ...]


def verification(chain: Chain, faults: Sequence[Fault], audits: Iterable[Audit], intact: Intact) -> Verification:
    """`faults` are those found already. A bid is not judged by a log that does not verify."""
    problems, claims, bids = list(faults), [], {}
    for audit in () if chain.fault else audits:
        bids[audit.manifest.bid] = audit.lead.verdict
        problems += _signature_faults(audit, intact)
        traced, broken = Tracer(audit, intact).trace()
        claims += traced
        # Until the bid lead signs, lapsed or unapproved evidence is the gate's business.
        problems += [fault for fault in broken if audit.lead.person or fault.verdict is Verdict.ALTERED]
    problems = sorted(dict.fromkeys(problems), key=lambda fault: WORST_FIRST.index(fault.verdict))
    if chain.fault:  # the rest may only follow from it
        problems.insert(0, chain.fault)
    return Verification(
        ok=not problems,
        verdict=problems[0].verdict if problems else Verdict.VALID,
        fingerprint=chain.fingerprint,
        receipt=str(Receipt.of(chain.fingerprint, chain.length, chain.head)) if chain.length else "",
        decisions=chain.length,
        problems=tuple(problems),
        bids=bids,
        claims=tuple(claims),
    )


def verify_audit(
    audit: Audit, intact: Intact, receipt: Receipt | None = None, altered: Sequence[str] = ()
) -> Verification:
    """One bid by itself, trusting nothing. It passes only if the bid is signed off. `altered` was found already."""
    chain = Chain().extended(audit.entries)
    faults = receipt.faults(audit.entries) if receipt else []
    faults += [Fault(verdict=Verdict.ALTERED, message=message) for message in altered]
    if not chain.fault:
        if chain.head != audit.manifest.head:
            message = f"The log ends at decision {chain.length}, and was exported with another ending."
            faults.append(Fault(verdict=Verdict.ALTERED, message=message))
        faults += [
            Fault(verdict=Verdict.UNSIGNED, message=f"The {signature.role.label} has not signed.")
            for signature in audit.signatures
            if signature.verdict is Verdict.UNSIGNED
        ]
    return verification(chain, faults, [audit], intact)


def altered_contents(store: Store) -> list[Fault]:
    with store.reading() as db:
        messages = list(_altered_records(db))
        messages += [message for bid in db.select("bids") for message in altered_rows(db, bid["name"])]
        messages += [
            f"Build {row['number']} of '{row['bid']}' was altered outside the workbench."
            for row in db.query("altered_builds")
        ]
        lost = db.execute("SELECT DISTINCT bid FROM decisions ANTI JOIN bids ON name = bid WHERE bid IS NOT NULL")
        messages += [f"The bid '{row['bid']}' has decisions, and was removed outside the workbench." for row in lost]
        files = db.execute(
            "SELECT file_hash, file_name FROM evidence "
            "UNION SELECT file_hash, name FROM attachments WHERE file_hash IS NOT NULL "
            "UNION SELECT file_hash, name FROM pack_files WHERE unread IS NULL AND file_hash IS NOT NULL"
        )
    messages += [
        f"The stored copy of {file['file_name']} is missing or altered."
        for file in files
        if not store.files.intact(file["file_hash"])
    ]
    return [Fault(verdict=Verdict.ALTERED, message=message) for message in sorted(messages)]


def altered_rows(db: Database, bid: str) -> Iterator[str]:
    """Rows that are gone, and rows and answers whose words are not those that their hash, and any acceptance, names."""
    ids = {}
    for row in db.execute("SELECT number, version, lead_in, text FROM requirements WHERE bid = $bid", bid=bid):
        ids[row["version"]] = f"R{row['number']}"
        if Wording(lead_in=row["lead_in"], text=row["text"]).version != row["version"]:
            yield f"R{row['number']} of '{bid}' was altered outside the workbench."
    for row in db.select("answers", bid=bid):
        if answer_version(row) != row["version"]:
            yield f"The answer to {ids.get(row['requirement'], 'a row')} of '{bid}' was altered outside the workbench."
    for row in db.execute(_READ_AND_GONE, bid=bid):
        gone = f"A row of {row['name']} was removed from '{bid}', or changed in kind, outside the workbench"
        yield f"{gone}: {quoted(row['text'], 120)}"
    submission = db.first("decided", bid=bid, action=Action.SUBMIT)
    if submission and frozen_hash(db, bid) not in str(submission["detail"]):
        yield f"The statuses that '{bid}' was submitted with were altered outside the workbench."


def _signature_faults(audit: Audit, intact: Intact) -> Iterator[Fault]:
    for file in audit.lead.files:
        if not intact(file.file_hash):
            message = f"{file.name}, of the package signed for '{audit.manifest.bid}', is missing or altered."
            yield Fault(verdict=Verdict.ALTERED, message=message)
    for signature in audit.signatures:
        signed = f"{signature.person}'s signature on build {signature.build} of '{audit.manifest.bid}'"
        for change in signature.changes:
            yield Fault(verdict=signature.verdict, message=f"{signed} is {signature.verdict}. {change}")


def _altered_records(db: Database) -> Iterator[str]:
    hashes = [row["version"] for row in db.execute("SELECT DISTINCT version FROM evidence")]
    for stored_as, version in load_versions(db, hashes).items():
        if version.hash != stored_as:
            yield f"The record '{version.evidence.id}' was altered outside the workbench."
    removed = db.execute(
        "SELECT DISTINCT subject FROM decided ANTI JOIN evidence USING (version) WHERE action = 'approve_evidence'"
    )
    for row in removed:
        yield f"An approved version of the record '{row['subject']}' was removed outside the workbench."
