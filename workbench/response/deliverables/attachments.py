"""Files that people attach to deliverables: read once, stored by content hash, and never forgotten."""

from datetime import date, datetime
from pathlib import Path, PurePosixPath

from workbench import clock
from workbench.documents import limits
from workbench.documents.files import File
from workbench.errors import UnreadableFile
from workbench.library.evidence import EvidenceType
from workbench.library.file_texts import keep_text, text_of
from workbench.progress import Progress, silent
from workbench.store.database import Database
from workbench.values import Frozen, Selected, bytes_hash

EMPTY = "it is empty."


class Reading(Frozen):
    """What was found on opening a file. One of a kind that has no reader, such as a picture, has no text."""

    name: str
    file_hash: str
    size: int
    text: str = ""
    pages: int = 0
    unread: str = ""
    expires_on: date | None = None


class Attachment(Selected):
    deliverable: str
    revision: int
    name: str
    file_hash: str | None  # None where the file was taken off
    size: int
    pages: int
    unread: str
    expires_on: date | None
    author: str | None
    attached_at: datetime


def read_attachment(file: File, *, cache: Path | None = None, progress: Progress = silent) -> Reading:
    from workbench.documents.reader import FORMATS, read_document
    from workbench.library.kinds import type_of
    from workbench.library.validity import read_validity

    path = PurePosixPath(file.name.replace("\\", "/"))
    if len(file.data) > limits.FILE_BYTES:
        raise UnreadableFile(path.name, limits.too_large(limits.FILE_BYTES))
    reading = Reading(name=path.name, file_hash=bytes_hash(file.data), size=len(file.data))
    if not file.data.strip():
        return reading.model_copy(update={"unread": EMPTY})
    if path.suffix.lower() not in FORMATS:
        return reading
    try:
        document = read_document(path.name, file.data, cache=cache, progress=progress)
    except UnreadableFile as error:
        return reading.model_copy(update={"unread": error.cause})
    if not document.blocks:
        return reading.model_copy(update={"pages": document.pages, "unread": "" if document.notes else EMPTY})
    kind = type_of(document, document.blocks[0].text[:120], path.stem.replace("_", " "))
    certifies = kind is EvidenceType.CERTIFICATE
    expiry = read_validity(document, kind, range(len(document.blocks))).dates.get("expiry") if certifies else None
    return reading.model_copy(update={"text": text_of(document), "pages": document.pages, "expires_on": expiry})


def keep_attachment(db: Database, bid: str, deliverable: str, reading: Reading | None, author: str | None) -> None:
    """With no reading, the deliverable is left with no file."""
    where = {"bid": bid, "deliverable": deliverable}
    file = reading.model_dump(exclude={"text"}) if reading else {"name": "", "size": 0, "pages": 0, "unread": ""}
    made = {
        "revision": db.next_number("attachments", "revision", **where),
        "author": author,
        "attached_at": clock.now(),
    }
    db.insert("attachments", [where | file | made])
    if reading:
        keep_text(db, reading.file_hash, reading.text)


def attachment_history(db: Database, bid: str) -> list[Attachment]:
    """Oldest first."""
    return [Attachment.model_validate(row) for row in db.select("attachments", bid=bid, order="revision")]
