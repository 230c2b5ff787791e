"""The library as Markdown records, which import again unchanged."""

from workbench.library.editing import free_id
from workbench.library.filing import export_name
from workbench.library.records import record_markdown
from workbench.library.shelf import load_versions, versions_in_use
from workbench.store.database import Database


def record_files(db: Database) -> dict[str, bytes]:
    """The records in use, by file name."""
    files: dict[str, bytes] = {}
    stems: set[str] = set()
    for version in load_versions(db, list(versions_in_use(db).values())).values():
        stem = free_id(export_name(version.evidence.id).removesuffix(".md"), stems)
        stems.add(stem)
        files[f"{stem}.md"] = record_markdown(version.evidence).encode()
    return files
