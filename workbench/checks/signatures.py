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
from workbench.response.builds.differences import sealed_differences
from workbench.response.builds.draft import Draft
from workbench.response.builds.stored import load_build
from workbench.response.deliverables.board import board, board_differences, sealed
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
    def parts_due(self) -> list[Role]:
        return [part.role for part in self.parts if part.verdict is not Verdict.VALID]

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
    return _Signable(db, bid).state()


class _Signable:
    """All that signatures on a bid cover, as it is now."""

    def __init__(self, db: Database, bid: str) -> None:
        self._db, self._bid = db, bid
        self._build, self._report = load_build(db, bid), findings.report(db, bid)
        self._roles, self._accepted = required_signers(db, bid), allowances(db, bid, self._report)
        self._deliverables, self._price = board(db, bid), price_version(db, bid)
        self._forms, self._manifest = forms_hash(db, bid), current_manifest(db, bid)
        actions = [Action.SIGN_PART, Action.SIGN_BUILD, Action.DECIDE_CLAUSE]
        rows = db.select("decisions", bid=bid, action=actions, order="seq")
        self._entries = [Entry.model_validate(row) for row in rows]
        self._on_clauses = [entry for entry in self._entries if entry.action == Action.DECIDE_CLAUSE]

    def state(self) -> SignOff:
        return SignOff(
            version=f"{self._build.number} {self._hash()} {self._manifest}".strip(),
            manifest=self._manifest,
            build=self._build.number,
            report=self._report,
            accepted=self._accepted,
            parts=tuple(map(self._signature, self._roles)),
            lead=self._signature(Role.BID_LEAD),
        )

    def _hash(self) -> str:
        seals = {role: self._build.draft.seal(part_of(role)) for role in (*self._roles, Role.BID_LEAD)}
        accepted = [allowance.model_dump() for allowance in self._accepted]
        last_on_clauses = [entry.seq for entry in self._on_clauses[-1:]]
        return content_hash(seals, self._price, self._forms, sealed(self._deliverables), accepted, last_on_clauses)

    def _signature(self, role: Role) -> Signature:
        entry = signing_entry(self._entries, self._bid, role)
        if entry is None:
            return Signature(role=role)
        judged = judged_signature(entry, self._build.draft, lambda n: load_build(self._db, self._bid, n).draft)
        since = self._blockers_against(judged)
        if role in (Role.LEGAL, Role.BID_LEAD):  # the exceptions go to the buyer, and are no part of the draft
            since += [f"{later.person}: {narrated(later)}." for later in self._on_clauses if later.seq > entry.seq]
        if role in SIGN_THE_PRICE and entry.items[0].details.get("price") != self._price:
            since.append("The price has changed.")
        return made_stale(judged, self._for_the_lead(entry, judged, since) if role is Role.BID_LEAD else since)

    def _blockers_against(self, judged: Signature) -> list[str]:
        draft = self._build.draft
        unaccepted = {row for answer in draft.answers() if not answer.accepted_by for row in answer.rows}
        # A row that opened or came since is named among the differences already.
        named = Remedy.ACCEPT_GAPS if judged.changes else None
        return [
            finding.message
            for finding in in_the_way(self._report, draft, judged.role)
            if finding.remedy is not named and not _only_about(finding, unaccepted)
        ]

    def _for_the_lead(self, entry: Entry, judged: Signature, shared: Sequence[str]) -> list[str]:
        """The reasons that any signer would have, with those about what only the bid lead signs."""
        signed = entry.items[0].details
        since = [*board_differences(signed.get("deliverables", {}), self._deliverables), *shared]
        since += _granted_since(entry, judged, self._accepted, self._roles)
        moved = signed.get("forms", "") != self._forms
        if moved and not self._db.first("decisions", bid=self._bid, action=Action.SUBMIT):
            since.append("What is chosen or typed for the buyer's forms has changed.")
        if not (since or judged.changes) and manifest_hash(judged.files) != self._manifest:
            since.append("The package is not the one that was signed.")
        return since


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
        f"{allowance.kind}, by {allowance.person}, came after the signature: {allowance.message}"
        for allowance in accepted
        if allowance not in signed
    ]
    if set(roles) != set(entry.items[0].details["signers"]):
        lines.append("The reviewers who must sign have changed.")
    return lines
