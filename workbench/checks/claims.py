"""No record, no claim: every claim and every named person must rest on current, approved evidence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import pairwise

from workbench.checks.dossier import Dossier, RecordUse
from workbench.checks.findings import ALTERED, Finding, Remedy, Side
from workbench.checks.hand_in import BOARD_OWNER, Piece, pieces
from workbench.language.claims import judge_claim
from workbench.language.standards import find_standards
from workbench.language.words import keys
from workbench.library.evidence import EvidenceType
from workbench.library.shelf import State
from workbench.phrases import short_date
from workbench.response.builds.draft import Draft, Sentence
from workbench.response.claims.finder import claimed_part, find_claim
from workbench.response.claims.kinds import FIGURE, Claimed
from workbench.response.claims.named_people import people_in
from workbench.values import content_hash

UNSUPPORTED = "unsupported_claim"
LAPSED = "lapsed_certificate"
UNKNOWN_PERSON = "unknown_person"
_APPOINTMENT = re.compile(r"(.{1,60}?) will (?:be|serve as|act as) (?:the |our |your |an? )?([a-z][a-z -]{1,40})\.")


def claims_hold(dossier: Dossier) -> Iterator[Finding]:
    for piece, sentence in _sentences(dossier):
        proof = dossier.proof_of(sentence)
        if not sentence.evidence:
            if reason := _uncited(dossier, sentence):
                yield _unsupported(piece, sentence, reason, proof)
        # A passage that is gone has a finding of its own.
        elif proof and (reason := _unproved(dossier, sentence.quoted or sentence.text, proof)):
            yield _unsupported(piece, sentence, reason, proof)


def certificates_current(dossier: Dossier) -> Iterator[Finding]:
    """A certificate that has run out, shown as held by way of another record."""
    lapsed = _lapsed_standards(dossier)
    for piece, sentence in _sentences(dossier) if lapsed else ():
        named = find_standards(sentence.text, dossier.standards) if sentence.evidence else ()
        for record in (lapsed[standard.name] for standard in named if standard.name in lapsed):
            if record.expires_on and find_claim(sentence.text, dossier.firm):
                lapse = f"“{record.title}” is valid only until {short_date(record.expires_on)}"
                message = f"{piece.name} says “{sentence.text}” But {lapse}."
                yield _about(piece, LAPSED, sentence, message, "Renew the certificate, or drop the claim.")


def attached_certificates_current(dossier: Dossier) -> Iterator[Finding]:
    horizon = dossier.timetable.horizon
    expiries = {record.file_hash: record.expires_on for record in dossier.records}
    for item in dossier.hand_in.deliverables:
        file = item.handed_in
        if file and (last := expiries.get(file.file_hash or "", file.expires_on)) and last < horizon:
            lapse = f"is valid only until {short_date(last)}, and must hold until {short_date(horizon)}"
            yield Finding(
                check=LAPSED,
                version=content_hash(LAPSED, item.id, file.file_hash),
                subject=item.id,
                message=f"{file.name} {lapse}.",
                owner=item.owner or BOARD_OWNER,
                next_action="Attach the renewed certificate.",
                remedy=Remedy.FIX if file.file_hash in expiries else Remedy.ACCEPT_RISK,  # a date that was only read
            )


def people_known(dossier: Dossier) -> Iterator[Finding]:
    """Someone whom the bid names has a current, approved CV, or is in a fact, a cited passage or the tender."""
    named = [
        (p, s, name) for p, s in _sentences(dossier) if p.answer and p.answer.written for name in people_in(s.text)
    ]
    if not named:
        return
    cvs = [record for record in dossier.records if record.type is EvidenceType.CV]
    known = [dossier.firm, dossier.hand_in.client, *(fact.value for fact in dossier.facts)]
    known += [f"{cv.subject} {cv.title}" for cv in cvs if _is_current(dossier, cv)]
    tender = "\n".join(row.wording for row in dossier.rows)
    for piece, sentence, name in named:
        if not any(_names(text, name) for text in (*known, dossier.proof_of(sentence))) and name not in tender:
            has_cv = any(_names(f"{cv.subject} {cv.title}", name) for cv in cvs)
            lack = "whose CV is not approved and current" if has_cv else "who has no approved CV and is in no fact"
            message = f"{piece.name} names {name}, {lack}: “{sentence.text}”"
            action = "Have their CV approved, or name them in a fact."
            yield _about(piece, UNKNOWN_PERSON, sentence, message, action, name)


def unproved_rows(draft: Draft, blockers: Iterable[Finding]) -> set[str]:
    """The rows whose words lack approved, current evidence. Once anything is altered, no row is proved."""
    rows: set[str] = set()
    for finding in blockers:
        if finding.check == ALTERED:
            return {row for answer in draft.answers() for row in answer.rows}
        if finding.remedy is Remedy.FIX or finding.check in (UNSUPPORTED, LAPSED, UNKNOWN_PERSON):
            rows.update(finding.rows)
    return rows


def _sentences(dossier: Dossier) -> Iterator[tuple[Piece, Sentence]]:
    return ((piece, sentence) for piece in pieces(dossier) if piece.answer for sentence in piece.answer.sentences)


def _uncited(dossier: Dossier, sentence: Sentence) -> str:
    text, used = sentence.text, dict(sentence.facts)
    for fact in dossier.facts if used else ():
        if fact.key in used and not find_standards(fact.value, dossier.standards):
            text = text.replace(fact.value, FIGURE)
    claimed = find_claim(text, dossier.firm)
    if claimed is Claimed.COUNT:
        stated = _counts(tuple(row.wording for row in dossier.rows if not row.needs_proof))
        claimed = find_claim(text, dossier.firm, frozenset(figure for figure, _ in _counts((text,)) & stated))
    return f"it states {claimed}, and cites no evidence" if claimed else ""


@lru_cache(maxsize=256)
def _counts(texts: tuple[str, ...]) -> frozenset[tuple[str, str]]:
    """Each number with the word that follows it."""
    return frozenset(pair for text in texts for pair in pairwise(keys(text)) if pair[0][0].isdigit())


def _unproved(dossier: Dossier, text: str, proof: str) -> str:
    """A sentence that goes on to promise something is held to its passage for the rest."""
    judge = partial(
        judge_claim, evidence=proof, firm=dossier.firm, standards=dossier.standards, progress=dossier.progress
    )
    judged = judge(text)
    if not judged.holds and (claim := claimed_part(text, dossier.firm)) != text:
        judged = judge(claim)
    if not judged.holds and (held := post_held(text)) and judge(held).holds:
        return ""
    return "" if judged.holds else judged.reason


def post_held(text: str) -> str:
    """What a CV must show for "Robin Vale will be the site manager", since no record proves an appointment."""
    name, post = found.groups() if (found := _APPOINTMENT.fullmatch(text)) else ("", "")
    return f"{name} is {'an' if post[0] in 'aeiou' else 'a'} {post}." if name in people_in(text) else ""


def _lapsed_standards(dossier: Dossier) -> Mapping[str, RecordUse]:
    """Those whose every certificate runs out too soon. One that is cited blocks the bid by itself."""
    held: dict[str, list[RecordUse]] = {}
    for record in dossier.records:
        if record.type is EvidenceType.CERTIFICATE and record.state is not State.REJECTED:
            for standard in find_standards(", ".join(record.standards), dossier.standards):
                held.setdefault(standard.name, []).append(record)
    horizon = dossier.timetable.horizon
    return {
        name: max(records, key=lambda record: record.expires_on or horizon)
        for name, records in held.items()
        if all(record.expires_on and record.expires_on < horizon and not record.cited for record in records)
    }


def _is_current(dossier: Dossier, record: RecordUse) -> bool:
    ends = [day for day in (record.expires_on, record.review_due) if day]
    return record.state is State.APPROVED and all(day >= dossier.timetable.horizon for day in ends)


@lru_cache(maxsize=50_000)
def _names(text: str, name: str) -> bool:
    return set(keys(text)).issuperset(key for key in keys(name) if len(key) > 1)


def _about(piece: Piece, check: str, sentence: Sentence, message: str, next_action: str, *more: str) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, piece.key, sentence.hash, *more),
        subject=piece.subject,
        message=message,
        owner=piece.owner,
        next_action=next_action,
        remedy=Remedy.OVERRULE,
        rows=piece.rows,
    )


def _unsupported(piece: Piece, sentence: Sentence, reason: str, proof: str) -> Finding:
    sides = [Side(label=f"The answer to {piece.subject}", text=sentence.text)]
    if proof:
        sides.append(Side(label=sentence.evidence[0].title, text=proof))
    message = f"{piece.name} claims “{sentence.text}” That is not proved: {reason.rstrip('.')}."
    finding = _about(piece, UNSUPPORTED, sentence, message, "Cite a record that proves it, or reword it.")
    return finding.model_copy(update={"sides": tuple(sides)})
