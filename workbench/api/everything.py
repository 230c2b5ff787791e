"""The whole workspace in open formats: views, tables and original files, less what the caller may not see."""

import json
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from workbench import clock
from workbench.api.desk import Desk
from workbench.api.knowledge import Knowledge
from workbench.api.views import public_frame
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.errors import BadInput
from workbench.exports.frames import Format, frame_file
from workbench.language.vocabulary import section
from workbench.library.template import template_on_file
from workbench.store.database import Database, named_query
from workbench.store.files import whole_file
from workbench.store.public import catalogue
from workbench.values import Frozen

if TYPE_CHECKING:
    import polars as pl

LONGEST_NAME = 60  # letters, which may take four bytes each
_OWN_TABLES = ("standards.csv", "models.csv")  # which a firm may keep in the workspace's folder


class Exported(Frozen):
    tables: tuple[str, ...]  # their paths in the zip file
    files: int
    withheld: tuple[str, ...]  # tables that are restricted
    lost: tuple[str, ...]  # originals that are missing from the workspace, or altered


def export_to_file(desk: Desk, target: Path, format: Format, by: Signer | None) -> Exported:
    """The file appears whole or not at all, and only its owner can read it."""
    desk.store.require()  # a missing workspace is refused before any folder is made
    if target.exists():
        raise BadInput(f"{target} is there already. Name a new file.")
    with whole_file(target) as file:
        return export_everything(desk, file, format, by)


def export_everything(desk: Desk, file: IO[bytes], format: Format, by: Signer | None) -> Exported:
    tables, withheld = [], []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, frame in _frames(desk, by):
            if frame is None:
                withheld.append(name)
            else:
                tables.append(f"{name}.{format}")
                archive.writestr(tables[-1], frame_file(frame, format))
        index = _copy_originals(desk, archive)
        archive.writestr(f"files.{format}", frame_file(index, format))
        for own in filter(Path.exists, (desk.store.folder / name for name in _OWN_TABLES)):
            archive.writestr(f"settings/{own.name}", own.read_bytes())
        lost = index.filter(index["path"].is_null())["name"].unique(maintain_order=True)
        copied = index["path"].drop_nulls().n_unique()
        exported = Exported(tables=tuple(tables), files=copied, withheld=tuple(withheld), lost=tuple(lost))
        made = {"exported_at": clock.now().isoformat(), "by": by.name if by else None}
        archive.writestr("contents.json", json.dumps(made | exported.model_dump(), indent=2))
    return exported


def _copy_originals(desk: Desk, archive: ZipFile) -> "pl.DataFrame":
    """Each file once. Returns their index, in which one that is lost has no path."""
    import polars as pl

    with desk.store.reading() as db:
        originals, (digest, name) = db.frame(named_query("original_files")), template_on_file(db)
    if digest:
        template = pl.DataFrame({"kind": "template", "name": name, "file_hash": digest})
        originals = pl.concat([originals, template], how="diagonal")
    paths: dict[str, str] = {}
    for position, (digest, name) in enumerate(originals.select("file_hash", "name").rows()):
        desk.progress("Copying the original files", position, len(originals))
        if digest not in paths and desk.store.files.intact(digest):
            paths[digest] = f"files/{digest[:12]}/{_harmless(name)}"
            archive.writestr(paths[digest], desk.store.files.get(digest))
    return originals.with_columns(path=pl.Series(map(paths.get, originals["file_hash"]), dtype=pl.String))


def _frames(desk: Desk, by: Signer | None) -> Iterator[tuple[str, "pl.DataFrame | None"]]:
    """None for one that is withheld."""
    import polars as pl

    rights, knowledge = desk.rights(by), Knowledge(desk)
    for position, name in enumerate(catalogue()):
        desk.progress("Writing the views", position, len(catalogue()))
        yield f"views/{name}", public_frame(desk, name)
    for listed in knowledge.tables(by=by):
        cells = knowledge.cells(listed.name, by=by) if listed.readable else None
        columns = {column.name: pl.String for column in knowledge.columns(listed.name, by=by)}
        yield f"knowledge/{listed.name}", None if cells is None else pl.DataFrame(cells, schema=columns)
    with desk.store.reading() as db:  # one lease, so that the tables agree with each other
        stored = {name: db.frame(f"FROM {name}") if _needs(name) <= rights else None for name in stored_tables(db)}
    yield from ((f"tables/{name}", frame) for name, frame in stored.items())


def stored_tables(db: Database) -> list[str]:
    listed = db.frame("SELECT table_name FROM duckdb_tables() WHERE database_name = 'workspace' ORDER BY 1")
    return [name for name in listed["table_name"] if name not in section("tables", "stored_tables")["caches"]]


def _needs(table: str) -> set[Restriction]:
    """A table that nobody has listed as open needs every right, so that a new one cannot leak."""
    listed = section("tables", "stored_tables")
    if table in listed["open"]:
        return set()
    return {Restriction.PRICING} if table in listed["pricing"] else set(Restriction)


def _harmless(name: str) -> str:
    """A name that any system can unzip, and that leads nowhere else."""
    path = PurePosixPath(re.sub(r"[^\w .()-]", "_", PurePosixPath(name).name))
    return (path.stem[:LONGEST_NAME] + path.suffix[:10]).strip(" .") or "file"
