"""The signed report: one HTML file that says who signed what, what they let through, and how to prove it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from workbench.checks.audit import Audit, draft_sentences
from workbench.checks.tracing import Intact, Ruling, Tracer
from workbench.checks.verification import Verification
from workbench.checks.waivers import Allowance
from workbench.decisions.entries import Action, Entry, Role
from workbench.decisions.receipts import Receipt
from workbench.decisions.roster import Roster
from workbench.errors import Blocked
from workbench.exports.report_page import report_page
from workbench.phrases import some_of
from workbench.response.builds.draft import Answer
from workbench.response.rows.standing import Basis


def signed_report(audit: Audit, result: Verification, intact: Intact) -> bytes:
    if audit.manifest.bid not in result.bids:
        raise Blocked(f"There can be no report, because the log does not verify. {result.problems[0].message}")
    tracer = Tracer(audit, intact)
    citations = {cited.evidence_version: cited for s in draft_sentences(audit.draft) for cited in s.evidence}
    rulings = {version: ruling for version, cited in citations.items() if (ruling := tracer.ruling(cited))}
    accepted = [ruling for answer in audit.draft.answers() if (ruling := tracer.acceptance(answer))]
    relied_on = [*rulings.values(), *accepted, *_sign_off_rulings(audit)]
    last = next(reversed(audit.own or audit.entries), None)

    return report_page(
        "signed_report.html",
        audit=audit,
        terms=audit.lead.terms or {"title": audit.manifest.title, "firm": audit.manifest.firm, "closing_date": None},
        result=result,
        notices=[*_one_person_did_both(audit, relied_on), *_stood_in(relied_on)],
        allowances=_by_reason(audit.lead.accepted),
        answered=sum(len(answer.rows) for answer in audit.draft.answers() if answer.accepted_by),
        total=sum(len(answer.rows) for answer in audit.draft.answers()),
        records=[(audit.records[v], *ruling) for v, ruling in rulings.items() if v and v in audit.records],
        sections=[(section.title, *_sorted_out(section.answers, tracer)) for section in audit.draft.sections],
        keys=_keys(audit.entries, relied_on),
        receipt=Receipt.of(result.fingerprint, last.seq, last.hash) if last else None,
    )


def _sign_off_rulings(audit: Audit) -> Iterator[Ruling]:
    """The signatures, and the waivers under them."""
    signed = {signature.decision for signature in audit.signatures}
    waived = {(allowance.decision, allowance.id) for allowance in audit.lead.accepted}
    for entry in audit.own:
        yield from ((entry, item) for item in entry.items if entry.seq in signed or (entry.seq, item.subject) in waived)


def _one_person_did_both(audit: Audit, relied_on: Sequence[Ruling]) -> Iterator[str]:
    lead = audit.lead
    roster = Roster()
    for entry in audit.entries[: lead.decision]:
        roster = roster.after(entry)
    if roster.self_approval and lead.person:
        if roster.holders(*Role) == [lead.person]:
            yield f"One person did both: {lead.person} prepared this bid and approved it, as a one-person firm may."
        else:
            yield "Self-approval was allowed when this bid was signed, so one person could both write and approve."

    own_work: dict[str, list[str]] = {}
    for entry, item in relied_on:
        details = item.details
        if details.get("author") == entry.person or details.get("own_work"):
            own_work.setdefault(entry.person, []).extend(details.get("rows") or [item.subject])
    for person, subjects in own_work.items():
        yield f"One person did both: {person} approved their own work on {some_of(list(dict.fromkeys(subjects)))}."
    for part in audit.signatures[:-1]:
        if part.person and part.person == lead.person and not part.stood_in:
            yield f"One person did both: {lead.person} signed the {part.role} part as well as the build."


def _stood_in(relied_on: Sequence[Ruling]) -> Iterator[str]:
    subjects: dict[tuple[str, str, str], list[str]] = {}
    for entry, item in relied_on:
        if entry.stands_in_for:
            named = [f"the {item.subject} part"] if entry.action == Action.SIGN_PART else item.details.get("rows")
            occasion = entry.person, entry.stands_in_for, entry.stand_in_reason
            subjects.setdefault(occasion, []).extend(named or [item.subject])
    for (person, role, reason), names in subjects.items():
        yield f"{person}, the bid lead, stood in for the {Role(role).label} on {some_of(names)}. Reason: {reason}"


def _by_reason(allowances: Sequence[Allowance]) -> list[list[Allowance]]:
    """Those that one decision let through share a name and a reason."""
    return [list(group) for _, group in groupby(allowances, key=lambda allowance: allowance.decision)]


def _sorted_out(answers: Sequence[Answer], tracer: Tracer) -> tuple[list[Answer], Mapping[str, list[str]]]:
    """A section's answers in words, and who committed to which of its other rows."""
    in_words: list[Answer] = []
    commitments: dict[str, list[str]] = {}
    for answer in answers:
        acceptance = tracer.acceptance(answer)
        if acceptance and acceptance[1].details["basis"] == Basis.COMMITMENT:
            name = f"{answer.rows[0]} ({answer.ref})" if answer.ref else answer.rows[0]
            commitments.setdefault(acceptance[0].person, []).append(name)
        elif answer.accepted_by:
            in_words.append(answer)
    return in_words, commitments


def _keys(log: Sequence[Entry], relied_on: Sequence[Ruling]) -> list[tuple[str, str, Entry]]:
    """Each key that signed something here: whose it is, and the entry by which someone vouched for them."""
    used = {entry.seq for entry, _ in relied_on}
    vouched: dict[str, Entry] = {}
    held: dict[str, str] = {}
    keys: dict[str, tuple[str, str, Entry]] = {}
    for entry in log:
        if entry.action in (Action.ADD_PERSON, Action.INVITE):
            vouched |= {item.subject: entry for item in entry.items}
        if entry.action in (Action.ADD_PERSON, Action.JOIN):
            held |= {item.subject: item.version for item in entry.items}
        if entry.seq in used:
            keys[held[entry.person]] = entry.person, held[entry.person], vouched[entry.person]
    return sorted(keys.values(), key=lambda key: key[2].seq)
