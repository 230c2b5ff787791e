"""People's decisions on records: approve, reject and retire."""

from collections.abc import Mapping, Sequence
from datetime import date

from dateutil.relativedelta import relativedelta

from workbench import clock
from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Entry, Item
from workbench.decisions.log import Pen, require_as_seen, require_reason
from workbench.errors import BadInput, Blocked
from workbench.library.evidence import EvidenceType
from workbench.library.shelf import Standing, load_versions, standings
from workbench.phrases import short_date
from workbench.store.database import Database
from workbench.values import Frozen

REVIEW_AFTER = relativedelta(months=12)


class Terms(Frozen):
    """What an approver states beyond "this is true today"."""

    expiry: date | None = None
    never_expires: bool = False
    review_due: date | None = None


def approval_duty(record: Standing) -> Duty:
    return Duty(roles=(record.approver_role,), doing=f"approve '{record.id}'", not_by=record.authors)


def needs_expiry(record: Standing) -> bool:
    return record.type is EvidenceType.CERTIFICATE and record.expires_on is None and not record.never_expires


def approve(
    db: Database, pen: Pen, ids: Sequence[str], terms: Terms, note: str, seen: Mapping[str, str] | None
) -> list[Entry]:
    records = _as_seen(db, ids, seen)
    _require_unaltered(db, records)
    _require_sound(terms, records)
    work = [(approval_duty(record), _approval(record, terms, note)) for record in records]
    return pen.sign_each(Action.APPROVE_EVIDENCE, work, note=note)


def reject(db: Database, pen: Pen, ids: Sequence[str], note: str, seen: Mapping[str, str] | None) -> list[Entry]:
    require_reason(note, "reject a record")
    work = [
        (Duty(roles=(record.approver_role,), doing=f"reject '{record.id}'"), Item.about(record.id, record.version))
        for record in _as_seen(db, ids, seen)
    ]
    return pen.sign_each(Action.REJECT_EVIDENCE, work, note=note)


def retire(db: Database, pen: Pen, ids: Sequence[str], note: str, seen: Mapping[str, str] | None) -> list[Entry]:
    require_reason(note, "retire a record")
    work = [
        (
            Duty(roles=(record.approver_role, *LEADERS), doing=f"retire '{record.id}'"),
            Item.about(record.id, record.version),
        )
        for record in _as_seen(db, ids, seen)
    ]
    return pen.sign_each(Action.RETIRE_EVIDENCE, work, note=note)


def _as_seen(db: Database, ids: Sequence[str], seen: Mapping[str, str] | None) -> list[Standing]:
    records = standings(db, ids)
    for record in records:
        require_as_seen(seen, record.id, record.version, f"a newer version of “{record.title}”.")
    return records


def _require_unaltered(db: Database, records: Sequence[Standing]) -> None:
    for stored_as, version in load_versions(db, [record.version for record in records], placed=False).items():
        if version.hash != stored_as:
            raise Blocked(f"'{version.evidence.id}' was altered outside the workbench. Renew it from its original.")


def _require_sound(terms: Terms, records: Sequence[Standing]) -> None:
    if terms.expiry and terms.never_expires:
        raise BadInput("Give an expiry date or say that it does not expire, not both.")
    if (terms.expiry or terms.never_expires) and len(records) > 1:
        raise BadInput("An expiry belongs to one record. Approve that record by itself.")
    if terms.review_due and terms.review_due <= clock.today():
        raise BadInput(f"The next review must fall after today, and {short_date(terms.review_due)} does not.")


def _approval(record: Standing, terms: Terms, note: str) -> Item:
    stated = terms.expiry is not None or terms.never_expires
    if not stated and needs_expiry(record):
        raise BadInput(
            f"'{record.id}' is a certificate with no expiry date. Approve it by itself, with --expiry DATE or "
            "--does-not-expire."
        )
    if stated and record.expires_on and (terms.expiry or date.max) > record.expires_on:
        require_reason(note, f"approve '{record.id}' beyond its expiry of {short_date(record.expires_on)}")
    today = clock.today()
    return Item.about(
        record.id,
        record.version,
        category=record.approver_role,
        author=record.author,
        verified=today,
        review_due=terms.review_due or today + REVIEW_AFTER,
        expiry=terms.expiry if stated else record.expires_on,
        never_expires=terms.never_expires if stated else record.never_expires,
    )
