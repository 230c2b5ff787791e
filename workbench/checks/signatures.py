"""Who must sign a bid, who has, and whether each signature still stands."""

from collections.abc import Callable, Sequence
from datetime import datetime
from json import loads

from pydantic import Field

from workbench.checks import findings
from workbench.checks.findings import Listed, Remedy, Report
from workbench.checks.package.reading import PACKAGE
from workbench.checks.waivers import Allowance, allowances
from workbench.commercial.prices import price_version
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import Action, Entry, Role
from workbench.decisions.narration import narrated
from workbench.response.builds import load_build
from workbench.response.deliverables import board, board_differences, sealed
from workbench.response.differences import sealed_differences
from workbench.response.draft import Draft
from workbench.response.forms.choices import forms_hash
from workbench.response.package.candidates import SealedFile, current_manifest, manifest_hash
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

SIGN_THE_PRICE = (Role.COMMERCIAL, Role.BID_LEAD)


class Signature(Frozen):
    """One reviewer role's signature on its part or, for the bid lead, on the whole build."""

    role: Role
    verdict: Verdict = Verdict.UNSIGNED
    person: str | None = None
    stood_in: bool = False
    signed_at: datetime | None = None
    decision: int | None = None
    build: int | None = None
    note: str = ""
    accepted: tuple[Allowance, ...] = ()  # what the bid lead let through by signing
    terms: dict[str, str | None] = Field(default_factory=dict)  # the title, firm and dates that the bid lead signed
    files: tuple[SealedFile, ...] = ()  # the manifest of the package that the bid lead signed
    changes: tuple[str, ...] = ()  # why it is stale


class SignOff(Frozen):
    """All that a signer is shown. `version` names it, and their signature is refused if it has moved."""

    # The build's number, which tells a refusal what to compare with, the hash of all that counts, and the manifest.
    version: str
    manifest: str  # of the sealed candidate; empty if none is current
    build: int
    report: Report
    accepted: tuple[Allowance, ...]
    parts: tuple[Signature, ...]
    lead: Signature

    @property
    def signed(self) -> bool:
        return all(signature.verdict is Verdict.VALID for signature in (*self.parts, self.lead))


def required_signers(db: Database, bid: str) -> tuple[Role, ...]:
    ruling = db.first("decided", bid=bid, action=Action.SET_SIGNERS, order="seq DESC")
    return tuple(map(Role, loads(ruling["detail"])["roles"])) if ruling else ()


def never_signed(db: Database, bid: str) -> tuple[Role, ...]:
    signed = {row["subject"] for row in db.select("decided", bid=bid, action=Action.SIGN_PART)}
    return tuple(role for role in required_signers(db, bid) if role not in signed)


def sign_off_state(db: Database, bid: str) -> SignOff:
    build, report = load_build(db, bid), findings.report(db, bid)
    roles, accepted = required_signers(db, bid), allowances(db, bid, report)
    rows = db.select(
        "decisions", bid=bid, action=[Action.SIGN_PART, Action.SIGN_BUILD, Action.DECIDE_CLAUSE], order="seq"
    )
    entries, deliverables = [Entry.model_validate(row) for row in rows], board(db, bid)
    on_clauses = [entry for entry in entries if entry.action == Action.DECIDE_CLAUSE]
    price = price_version(db, bid)
    unaccepted = {row for answer in build.draft.answers() if not answer.accepted_by for row in answer.rows}

    forms, manifest = forms_hash(db, bid), current_manifest(db, bid)

    def standing(role: Role) -> Signature:
        entry = signing_entry(entries, bid, role)
        if entry is None:
            return Signature(role=role)
        judged = judged_signature(entry, build.draft, lambda number: load_build(db, bid, number).draft)
        # A row that opened or came since is named among the differences already.
        named = Remedy.ACCEPT_GAPS if judged.changes else None
        since = [
            finding.message
            for finding in in_the_way(report, build.draft, role)
            if finding.remedy is not named and not _only_about(finding, unaccepted)
        ]
        if role in (Role.LEGAL, Role.BID_LEAD):  # the exceptions go to the buyer, and are no part of the draft
            since += [f"{later.person}: {narrated(later)}." for later in on_clauses if later.seq > entry.seq]
        if role in SIGN_THE_PRICE and entry.items[0].details.get("price") != price:
            since.append("The price has changed.")
        if role is Role.BID_LEAD:
            since[:0] = board_differences(entry.items[0].details.get("deliverables", {}), deliverables)
            since += _granted_since(entry, judged, accepted, roles)
            moved = entry.items[0].details.get("forms", "") != forms
            if moved and not db.first("decisions", bid=bid, action=Action.SUBMIT):
                since.append("What is chosen or typed for the buyer's forms has changed.")
            if not (since or judged.changes) and manifest_hash(judged.files) != manifest:
                since.append("The package is not the one that was signed.")
        return made_stale(judged, since)

    seals = {role: build.draft.seal(part_of(role)) for role in (*roles, Role.BID_LEAD)}
    shown = content_hash(seals, price, forms, sealed(deliverables), [allowance.model_dump() for allowance in accepted])
    shown = content_hash(shown, on_clauses[-1].seq) if on_clauses else shown
    return SignOff(
        version=f"{build.number} {shown} {manifest}".strip(),
        manifest=manifest,
        build=build.number,
        report=report,
        accepted=accepted,
        parts=tuple(map(standing, roles)),
        lead=standing(Role.BID_LEAD),
    )


def in_the_way(report: Report, draft: Draft, role: Role) -> list[Listed]:
    """What stops a signature. Gaps, knock-outs and the sealed files are the bid lead's, so they stop no reviewer."""
    if role is Role.BID_LEAD:
        return report.blockers
    rows = {row for answer in draft.answers(role) for row in answer.rows}
    return [
        finding
        for finding in report.blockers
        if finding.remedy in (Remedy.FIX, Remedy.OVERRULE) and (not finding.rows or rows.intersection(finding.rows))
        if not finding.check.startswith(PACKAGE)
    ]


def part_of(role: Role) -> Role | None:
    """The part of the draft that a role signs. The bid lead signs all of it."""
    return None if role is Role.BID_LEAD else role


def signing_entry(entries: Sequence[Entry], bid: str, role: Role) -> Entry | None:
    """The latest entry that signs this role's part. It counts only if that role, or its stand-in, signed it."""
    action = Action.SIGN_BUILD if role is Role.BID_LEAD else Action.SIGN_PART
    signings = (entry for entry in reversed(entries) if entry.action == action and entry.bid == bid)
    return next((entry for entry in signings if entry.items[0].subject == entry.acting_as == role), None)


def judged_signature(entry: Entry, draft: Draft, draft_of_build: Callable[[int], Draft]) -> Signature:
    """A signing entry set against the build that it names and against the draft as it is now."""
    (item,) = entry.items
    role, details = Role(item.subject), item.details
    verdict, changes, part = Verdict.VALID, [], part_of(role)
    then = draft_of_build(details["build"])
    if item.version != then.seal(part):
        verdict, changes = Verdict.ALTERED, [f"Build {details['build']} is not the build that was signed."]
    elif item.version != draft.seal(part):
        verdict, changes = Verdict.STALE, sealed_differences(then, draft, part) or ["The build has changed."]
    return Signature(
        role=role,
        verdict=verdict,
        person=entry.person,
        stood_in=entry.stands_in_for is not None,
        signed_at=entry.signed_at,
        decision=entry.seq,
        build=details["build"],
        note=entry.note,
        accepted=details.get("waived", ()),
        terms=details.get("terms", {}),
        files=details.get("files", ()),
        changes=tuple(changes),
    )


def made_stale(signature: Signature, reasons: Sequence[str]) -> Signature:
    if not reasons or signature.verdict not in (Verdict.VALID, Verdict.STALE):
        return signature
    changes = tuple(dict.fromkeys((*signature.changes, *reasons)))
    return signature.model_copy(update={"verdict": Verdict.STALE, "changes": changes})


def _only_about(finding: Listed, unaccepted: set[str]) -> bool:
    """A fault in words that nobody accepted. They are not handed in, so no signature rests on them."""
    in_the_words = finding.remedy in (Remedy.FIX, Remedy.OVERRULE)
    return in_the_words and bool(finding.rows) and unaccepted.issuperset(finding.rows)


def _granted_since(entry: Entry, lead: Signature, accepted: Sequence[Allowance], roles: Sequence[Role]) -> list[str]:
    """Someone else's waiver cannot bring the bid lead's signature back to life."""
    signed = set(lead.accepted)
    lines = [
        f"{allowance.kind} {allowance.id}, by {allowance.person}, came after the signature: {allowance.message}"
        for allowance in accepted
        if allowance not in signed
    ]
    if set(roles) != set(entry.items[0].details["signers"]):
        lines.append("The reviewers who must sign have changed.")
    return lines
