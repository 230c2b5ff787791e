"""New versions that people make: a written record, an edit and a renewal. Each arrives unapproved."""

from collections.abc import Container
from datetime import date
from itertools import count
from typing import Any

from pydantic import ValidationError

from workbench.errors import BadInput, ChangedMeanwhile, UnreadableFile
from workbench.library.cards import evidence_id, read_evidence
from workbench.library.evidence import Category, Evidence, EvidenceType
from workbench.library.firm import workspace_standards
from workbench.library.front_matter import split_front_matter
from workbench.library.kinship import clash, likeness
from workbench.library.records import record_markdown
from workbench.library.shelf import Standing, Version
from workbench.phrases import short_date, shorten
from workbench.store.store import Store
from workbench.values import Frozen, bytes_hash

_LONGEST_ID = 48
_BARELY_ALIKE = 0.15


class Fields(Frozen):
    """What a person may state. `text` is the Markdown under a record's claim."""

    title: str = ""
    claim: str = ""
    text: str = ""
    type: EvidenceType = EvidenceType.RECORD
    issuer: str = ""
    subject: str = ""
    standards: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()
    owner: str = ""
    issued: date | None = None
    expiry: date | None = None
    source: str = ""


def stated(**given: object) -> dict[str, Any]:
    """The fields given, checked and with their spacing evened out."""
    try:
        fields = Fields.model_validate(given).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"A record cannot have that {fault['loc'][0]}. {fault['msg']}.") from error
    return {name: value if name == "text" else _tidy(value) for name, value in fields.items()}


def read_version(store: Store, name: str, data: bytes) -> Version:
    evidence = read_evidence(name, data, cache=store.cache, standards=workspace_standards(store))
    return Version(evidence=evidence, file_name=name, file_hash=bytes_hash(data))


def free_id(wanted: str, taken: Container[str]) -> str:
    """`taken` holds ids in lower case."""
    choices = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in choices if name.casefold() not in taken)


def written(store: Store, fields: dict[str, Any], taken: Container[str]) -> Version:
    if not fields.get("claim"):
        raise BadInput("Write the claim: in one sentence, what is true of the firm today.")
    words = shorten(fields.get("title") or fields["claim"], _LONGEST_ID)
    blank = Evidence(id=free_id(evidence_id(f"{words}.md"), taken), title="", type=EvidenceType.RECORD)
    return _as_record(store, blank, f"{blank.id}.md", {"text": ""} | fields)


def record_text(store: Store, version: Version) -> str | None:
    """The Markdown under a record's fields. None for a document, whose words only a new file can change."""
    front = split_front_matter(version.file_name, store.files.get(version.file_hash))
    return front.body.strip() if front and front.is_record else None


def edited(store: Store, version: Version, fields: dict[str, Any]) -> Version | None:
    """None if nothing differs."""
    card, text = version.evidence, record_text(store, version)
    now = card.model_dump(include=set(fields)) | {"text": text or ""}
    changes = {name: value for name, value in fields.items() if value != now[name]}
    if not changes:
        return None
    if text is not None:
        return _as_record(store, card, version.file_name, {"text": text} | changes)
    if changes.keys() & {"claim", "text"}:
        raise BadInput(f"The words of '{card.id}' come from {version.file_name}. Renew it from a changed file.")
    if changes.get("title") == "":
        raise BadInput("A document needs a title.")
    settled = {
        "readings": tuple(reading for reading in card.readings if reading.field not in changes),
        "questions": tuple(question for question in card.questions if question.field not in changes),
    }
    return version.with_card(_in_order(card.model_copy(update=changes | settled)))


def renewed(old: Version, new: Version, data: bytes) -> Version:
    """The new file under the old id. What people said of a document holds, unless the new file says otherwise."""
    was, now = old.evidence, new.evidence
    front = split_front_matter(new.file_name, data)
    kept: dict[str, Any] = {"id": was.id}
    if not (front and front.is_record):
        kept |= {"owner": now.owner or was.owner, "tags": now.tags or was.tags}
        kept |= {} if front and "categories" in front.fields else {"categories": was.categories}
        kept |= {"type": was.type} if now.type is EvidenceType.OTHER and not was.claim else {}
    return new.with_card(now.model_copy(update=kept))


def require_kin(old: Version, new: Version) -> None:
    was, now = old.evidence, new.evidence
    strangers = likeness(was, now) < _BARELY_ALIKE and set(was.standards).isdisjoint(now.standards)
    if reason := clash(was, now) or ("they share almost no words" if strangers else ""):
        raise BadInput(
            f"{new.file_name} does not look like a new version of “{was.title}”: {reason}.\n"
            "Import it as a record of its own, or say that it replaces this one anyway (in a command, --anyway)."
        )


def require_unmoved(record: Standing, seen: str | None) -> None:
    if seen is not None and seen != record.version:
        raise ChangedMeanwhile(
            f"{record.author or 'Someone'} changed “{record.title}” while you were working on it, so yours was not "
            "saved. Read their version, then make your change again."
        )


def _as_record(store: Store, card: Evidence, name: str, fields: dict[str, Any]) -> Version:
    """A record's file is the record, so write the file and read it as an import would."""
    head = _in_order(card.model_copy(update={key: fields[key] for key in fields.keys() - {"text"}} | {"passages": ()}))
    # Left blank, these are read from the claim again.
    follows = {"title"} if "title" not in fields and card.title == card.claim else set()
    blank = follows | {key for key in ("standards", "categories") if not getattr(head, key) and not card.passages}
    lines = [line for line in record_markdown(head).splitlines() if line.partition(":")[0] not in blank]
    data = "\n".join([*lines, "", fields["text"].strip(), ""]).encode()
    try:
        version = read_version(store, name, data)
    except UnreadableFile as error:
        raise BadInput(f"The record cannot be saved: {error.cause}") from error
    store.files.put(data)
    return version


def _in_order(card: Evidence) -> Evidence:
    if card.issued and card.expiry and card.expiry < card.issued:
        raise BadInput(
            f"It cannot expire on {short_date(card.expiry)}, before it was issued on {short_date(card.issued)}."
        )
    return card


def _tidy(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(dict.fromkeys(filter(None, map(_tidy, value))))
    return " ".join(value.split()) if type(value) is str else value
