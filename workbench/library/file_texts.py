"""The words of a file as lines of text, kept once under the file's hash for the checks to read."""

from collections.abc import Sequence

from workbench.documents.blocks import Document
from workbench.store.database import Database


def text_of(document: Document) -> str:
    """A table's row is one line, so that a label stays beside its value."""
    return "\n".join(" | ".join(" ".join(block.text.split()) for _, block in row) for row in document.rows())


def keep_text(db: Database, file_hash: str, text: str) -> None:
    db.delete("file_texts", file_hash=file_hash)
    db.insert("file_texts", [{"file_hash": file_hash, "text": text}])


def stored_texts(db: Database, hashes: Sequence[str]) -> dict[str, str]:
    return {row["file_hash"]: row["text"] for row in db.select("file_texts", file_hash=list(hashes))} if hashes else {}
