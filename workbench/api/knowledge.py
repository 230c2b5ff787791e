"""`workspace.knowledge`: the rate card, policy, resourcing plan, past deals, patterns and style guide."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench import clock
from workbench.api.desk import Desk
from workbench.checks.knowledge_quality import Quality, run_suite
from workbench.commercial.knowledge.catalogue import TABLES, table_named
from workbench.commercial.knowledge.columns import Column, columns_of
from workbench.commercial.knowledge.importing import column_of, read_file, read_typed
from workbench.commercial.knowledge.numbers import without_amounts
from workbench.commercial.knowledge.reading import Conventions
from workbench.commercial.knowledge.rows import OpenDeal
from workbench.commercial.knowledge.table import Table
from workbench.commercial.knowledge.tables import past_deals
from workbench.commercial.knowledge.versions import Version, history, put_version, rows_of, version_in_force
from workbench.commercial.knowledge.writing import template_csv, written_row
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.documents import files
from workbench.errors import BadInput, NotFound
from workbench.exports.knowledge import table_workbook
from workbench.store.database import Database
from workbench.values import Frozen

Cells = Mapping[str, object]


class Listing(Frozen):
    """What anyone may know of a table."""

    name: str
    title: str
    rows: int
    version: Version | None  # the one in force, without its note and source if the table is restricted
    readable: bool  # by the caller, at least in part


class Saved(Frozen):
    table: str
    rows: int
    changed: bool
    notes: tuple[str, ...] = ()


class Difference(Frozen):
    """The rows that a version added and removed. A changed row is in both."""

    added: tuple[dict[str, str], ...]
    removed: tuple[dict[str, str], ...]


class Knowledge:
    """A table is named as `tables()` lists it: rates, policy, resourcing, deals, patterns, style and so on."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def tables(self, *, by: Signer | None = None) -> list[Listing]:
        listed = []
        for table in TABLES:
            last = next(reversed(self.history(table.name, by=by)), None)
            readable = self._may_see(table, by) or bool(table.secret)
            count = last.row_count if last else 0
            listed.append(Listing(name=table.name, title=table.title, rows=count, version=last, readable=readable))
        return listed

    def columns(self, name: str, *, by: Signer | None = None) -> list[Column]:
        """Those that this person may see."""
        table = table_named(name)
        hidden = () if self._may_see(table, by) else table.secret
        return [column for column in columns_of(table).values() if column.name not in hidden]

    def rows(self, name: str, *, by: Signer | None = None, version: int | None = None) -> Sequence[Any]:
        """As frozen models. Without the right, a table that is only partly restricted has None in those columns."""
        table = table_named(name)
        if table.restriction and not table.secret:
            self._desk.require(by, table.restriction)
        rows: Sequence[Frozen] = self._desk.read(rows_of, table, version)
        if self._may_see(table, by):
            return rows
        return [_open_part(table, row) for row in rows]

    def cells(self, name: str, *, by: Signer | None = None, version: int | None = None) -> list[dict[str, str]]:
        """The rows as text, in the form that `save` takes."""
        table, shown = table_named(name), [column.name for column in self.columns(name, by=by)]
        rows = (written_row(table, row) for row in self.rows(name, by=by, version=version))
        return [{column: row[column] for column in shown} for row in rows]

    def deals(self, *, by: Signer | None = None) -> Sequence[OpenDeal]:
        """Those imported and those recorded as outcomes. With the right to prices, each is a `PastDeal`."""
        deals = self._desk.read(past_deals)
        return deals if Restriction.PRICING in self._desk.rights(by) else [deal.without_prices() for deal in deals]

    def history(self, name: str, *, by: Signer | None = None) -> Sequence[Version]:
        table = table_named(name)
        versions = self._desk.read(history, table)
        if self._may_see(table, by):
            return versions
        return [version.model_copy(update={"note": "", "source": ""}) for version in versions]

    def difference(self, name: str, version: int, *, by: Signer | None = None) -> Difference:
        now = {tuple(row.values()): row for row in self.cells(name, by=by, version=version)}
        earlier = self.cells(name, by=by, version=version - 1) if version > 1 else []
        before = {tuple(row.values()): row for row in earlier}
        return Difference(
            added=tuple(row for key, row in now.items() if key not in before),
            removed=tuple(row for key, row in before.items() if key not in now),
        )

    def quality(self, name: str, *, by: Signer | None = None) -> Quality:
        """The suite is slow to load, so its result is kept for the version and the day."""
        table, today = table_named(name), clock.today()
        key = f"quality of {table.name}"
        rows, version = self.rows(name, by=by), self._desk.read(version_in_force, table)
        kept = self._desk.read(Database.setting, key)
        if kept and (known := Quality.model_validate_json(kept)).version == version and known.day == today:
            return known
        quality = run_suite(table, rows, version, today)
        if rows:
            with self._desk.store.writing() as db:
                db.put_setting(key, quality.model_dump_json())
        return quality

    def import_file(
        self,
        name: str,
        file: str | Path | files.File,
        *,
        by: Signer,
        conventions: Conventions | None = None,
        add: bool = False,
        note: str = "",
        seen: str | None = None,
    ) -> Saved:
        """The file becomes the table's new version or, with `add`, follows the rows that it has."""
        table = table_named(name)
        given = file if isinstance(file, files.File) else files.read_file(Path(file))
        read = read_file(table, given.name, given.data, conventions or Conventions())
        rows = read.rows
        if add:
            kept, seen = self._to_edit(table, by, seen)
            rows = tuple(dict.fromkeys((*read_typed(table, kept), *rows)))
            rows = read_typed(table, [written_row(table, row) for row in rows])
        return self._put(table, rows, by, given.name, note, seen).model_copy(update={"notes": read.notes})

    def save(self, name: str, rows: Sequence[Cells], *, by: Signer, note: str = "", seen: str | None = None) -> Saved:
        """Replace the rows. Each maps columns to text, as in "£650" or "20%", or to values."""
        table = table_named(name)
        return self._put(table, read_typed(table, rows), by, "Edited", note, seen)

    def edit(self, name: str, cells: Cells, *, row: int | None = None, by: Signer, note: str = "") -> Saved:
        """Change these cells of a row, counted from 1. With no `row`, add one, or change the policy's."""
        table = table_named(name)
        rows, seen = self._to_edit(table, by, None)
        if row is None and not (table.single and rows):
            rows.append({})
        changes = {column_of(table, heading): value for heading, value in cells.items()}
        rows[_position(table, rows, len(rows) if row is None else row)].update(changes)
        return self.save(name, rows, by=by, note=note, seen=seen)

    def remove(self, name: str, rows: Sequence[int], *, by: Signer, note: str = "") -> Saved:
        table = table_named(name)
        kept, seen = self._to_edit(table, by, None)
        gone = {_position(table, kept, row) for row in rows}
        return self.save(name, [row for at, row in enumerate(kept) if at not in gone], by=by, note=note, seen=seen)

    def restore(self, name: str, version: int, *, by: Signer, note: str = "", seen: str | None = None) -> Saved:
        """An earlier version's rows become a new version."""
        table = table_named(name)
        return self._put(table, self._desk.read(rows_of, table, version), by, f"Version {version} again", note, seen)

    def workbook(self, name: str, *, by: Signer | None = None, version: int | None = None) -> bytes:
        return table_workbook(table_named(name), self.rows(name, by=by, version=version))

    def template(self, name: str, format: str = "xlsx") -> bytes:
        """A few example rows to replace, as xlsx or csv."""
        table = table_named(name)
        text = template_csv(table, clock.today())
        if format not in ("xlsx", "csv"):
            raise BadInput("A template is an .xlsx or a .csv file.")
        return text if format == "csv" else table_workbook(table, read_file(table, "t.csv", text, Conventions()).rows)

    def _may_see(self, table: Table[Any], by: Signer | None) -> bool:
        return table.restriction is None or table.restriction in self._desk.rights(by)

    def _to_edit(self, table: Table[Any], by: Signer, seen: str | None) -> tuple[list[dict[str, object]], str]:
        if table.restriction:
            self._desk.require(by, table.restriction)
        version = self._desk.read(version_in_force, table)  # first, so that a change in between is noticed
        return [dict(row) for row in self.cells(table.name, by=by)], version if seen is None else seen

    def _put(
        self, table: Table[Any], rows: Sequence[Frozen], by: Signer, source: str, note: str, seen: str | None
    ) -> Saved:
        with self._desk.signing(by) as (db, pen):
            changed = put_version(db, pen, table, rows, source=source, note=note, seen=seen)
        return Saved(table=table.name, rows=len(rows), changed=changed)


def _open_part(table: Table[Any], row: Frozen) -> Frozen:
    remarks = {name: without_amounts(getattr(row, name)) for name in table.remarks}
    return row.model_copy(update=dict.fromkeys(table.secret) | remarks)


def _position(table: Table[Any], rows: Sequence[object], row: int) -> int:
    if not 1 <= row <= len(rows):
        raise NotFound(f"The {table.title} has no row {row}. `workbench knowledge show {table.name}` lists them.")
    return row - 1
