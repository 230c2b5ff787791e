"""What can be done with the workspace's database while a lease is held."""

import pickle
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from duckdb import DuckDBPyConnection
from pydantic_core import to_json

from workbench.errors import NotFound
from workbench.resources import QUERIES
from workbench.store.memory import note, noting
from workbench.store.statements import (
    ANYTHING,
    LOG,
    Reads,
    Write,
    only_asks,
    owner_of,
    owners_in,
    parameters_of,
    reads_of,
    write_of,
)
from workbench.store.views import Views

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T")
Record = dict[str, Any]
MOST_RESULTS = 2_048
MOST_SHARED = 64
LARGEST_RESULT = 32_000  # bytes, pickled
MOST_ROWS_REMEMBERED = 200
CARRIED_OVER = ("accept_rows", "reject_rows")  # these bear on every bid that has the same wording


@cache
def named_query(name: str) -> str:
    path = QUERIES / f"{name}.sql"
    if not (name.isidentifier() and path.is_file()):
        known = ", ".join(sorted(path.stem for path in QUERIES.glob("*.sql")))
        raise NotFound(f"There is no query named '{name}'. The queries are: {known}.")
    return path.read_text(encoding="utf-8")


class Database:
    """Returns finished results only, since the file is detached when the lease ends.

    Table and column names come from our code. Every value is a bound parameter.
    """

    def __init__(self, connected: Callable[[], DuckDBPyConnection]) -> None:
        self._connected = connected
        self._views = Views(connected)
        # A statement costs milliseconds however little it reads. Pickling gives each caller a copy of their own.
        self._results: dict[tuple[str, bytes], tuple[bytes, Reads]] = {}
        self._shared: dict[Hashable, tuple[Any, set[Reads]]] = {}
        self._shapes: dict[str, str] = {}
        self.written: list[Write] = []  # in the transaction that is open
        self.log_doubts = 0  # moves whenever the log may have changed other than by growing

    def execute(self, sql: str, **values: object) -> list[Record]:
        if not only_asks(sql):
            write = write_of(sql)
            owners = owners_in(values.get(owner_of(write.table))) if write and write.table else None
            return self._run(sql, values, write and write._replace(owners=owners))
        note(reads := reads_of(sql).given(values))
        key = sql, pickle.dumps(values)
        if key in self._results:
            return list(pickle.loads(self._results[key][0]))
        rows = self._run(sql, values)
        if len(rows) <= MOST_ROWS_REMEMBERED and len(result := pickle.dumps(rows)) + len(key[1]) <= LARGEST_RESULT:
            if len(self._results) == MOST_RESULTS:
                del self._results[next(iter(self._results))]
            self._results[key] = result, reads
        return rows

    def shared(self, key: Hashable, read: Callable[[], T]) -> T:
        """A large result that many questions start from, kept as small ones are. It must not be changed."""
        kept = self._shared.pop(key, None)
        if kept is None:
            with noting() as reads:
                kept = read(), reads
        self._shared[key] = kept
        if len(self._shared) > MOST_SHARED:
            del self._shared[next(iter(self._shared))]
        note(*kept[1])
        result: T = kept[0]
        return result

    def outdate(self, write: Write = ANYTHING) -> None:
        """Drop the views and results that rest on what was written, here or by another process."""
        self._views.outdate(write)
        self._results = {key: kept for key, kept in self._results.items() if not kept[1].outdated_by(write)}
        self._shared = {
            key: kept for key, kept in self._shared.items() if not any(reads.outdated_by(write) for reads in kept[1])
        }
        self.log_doubts += write.may_alter_the_log

    def undo(self) -> None:
        """Call it when a transaction is undone, as are the views that were defined in it."""
        self._views.forget()
        self._shapes.clear()
        for write in self.written:
            self.outdate(write._replace(actions=None))

    def forget(self) -> None:
        """Call it when the tables' shapes change, or it is not known what did."""
        self.undo()
        self.outdate()

    def run_migration(self, script: str) -> None:
        """The views describe the current format, so a migration goes without them."""
        self.written.append(ANYTHING)
        self._connected().execute(script)
        self.forget()

    def query(self, name: str, /, **values: object) -> list[Record]:
        return self._ask(named_query(name), values)

    def query_each(self, statements: str, bid: str | None) -> list[list[Record]]:
        """The result of each of several statements."""
        return [self._ask(sql, {"bid": bid}) for sql in statements.split(";\n")[:-1]]

    def frame(self, sql: str, **values: object) -> "pl.DataFrame":
        note(reads_of(sql).given(values))
        self._views.prepare(sql, values.get("bid"))
        frame: pl.DataFrame = self._connected().sql(sql, params=values).pl()
        return frame

    def select(self, table: str, /, *, order: str = "", **where: object) -> list[Record]:
        """The rows of a table or view whose columns equal the values given, or are among those in a list."""
        return self._on_rows(f"FROM {table}", table, where, f"ORDER BY {order}" if order else "")

    def first(self, table: str, /, *, order: str = "", **where: object) -> Record | None:
        rows = self._on_rows(f"FROM {table}", table, where, f"ORDER BY {order} LIMIT 1" if order else "LIMIT 1")
        return rows[0] if rows else None

    def next_number(self, table: str, column: str, /, **where: object) -> int:
        (row,) = self._on_rows(f"SELECT coalesce(max({column}), 0) + 1 AS next FROM {table}", table, where)
        return int(row["next"])

    def insert(self, table: str, rows: Iterable[Mapping[str, object]]) -> int:
        """Add rows in one statement. A column that a row leaves out is NULL."""
        batch = list(rows)
        if batch:
            self._run(
                f"INSERT INTO {table} BY NAME SELECT unnest(row) FROM unnest(from_json($rows, $shape)) AS batch(row)",
                {"rows": to_json(batch).decode(), "shape": self._shape(table)},
                self._appending(table, batch),
            )
        return len(batch)

    def insert_frame(self, table: str, frame: "pl.DataFrame") -> None:
        self._connected().register("incoming", frame.to_arrow())
        try:
            self.execute(f"INSERT INTO {table} BY NAME FROM incoming")
        finally:
            self._connected().unregister("incoming")

    def update(self, table: str, changes: Mapping[str, object], /, **where: object) -> None:
        assignments = ", ".join(f'"{column}" = $new_{column}' for column in changes)
        new = {f"new_{column}": value for column, value in changes.items()}
        self._on_rows(f"UPDATE {table} SET {assignments}", table, where, "", **new)

    def delete(self, table: str, /, **where: object) -> None:
        self._on_rows(f"DELETE FROM {table}", table, where)

    def setting(self, key: str) -> str:
        row = self.first("settings", key=key)
        return str(row["value"]) if row else ""

    def put_setting(self, key: str, value: str) -> None:
        self.delete("settings", key=key)
        self.execute("INSERT INTO settings VALUES ($key, $value)", key=key, value=value)

    def _on_rows(
        self, start: str, table: str, where: Mapping[str, object], end: str = "", /, **new: object
    ) -> list[Record]:
        in_order = sorted(where.items(), key=lambda test: test[0] != "action")  # where `reads_of` looks for it
        names = {column: _parameter(table, column) for column in where}
        tests = " AND ".join(_test(column, names[column], value) for column, value in in_order)
        values = {names[column]: value for column, value in where.items()}
        return self.execute(f"{start} {f'WHERE {tests}' if tests else ''} {end}", **values, **new)

    def _ask(self, sql: str, values: Mapping[str, object]) -> list[Record]:
        """The bid goes in under the name that the statement has for it, if any."""
        others = {name: value for name, value in values.items() if name != "bid"}
        named = {name: values["bid"] for name in ("bid", "own") if name in parameters_of(sql)}
        return self.execute(sql, **others, **named)

    def _appending(self, table: str, batch: Sequence[Mapping[str, Any]]) -> Write:
        owners = owners_in([row.get("name" if table == "bids" else owner_of(table)) for row in batch])
        if table != LOG:
            return Write(table, None, owners)
        actions = {str(row["action"]) for row in batch}
        if owners and not actions.isdisjoint(CARRIED_OVER):
            versions = to_json([item["version"] for row in batch for item in row["items"]]).decode()
            sharing = (
                "SELECT DISTINCT bid FROM requirements WHERE version IN (SELECT unnest($versions::JSON::VARCHAR[]))"
            )
            owners |= {row["bid"] for row in self._run(sharing, {"versions": versions})}
        return Write(table, actions, owners)

    def _run(self, sql: str, values: Mapping[str, object], write: Write | None = None) -> list[Record]:
        self._views.prepare(sql, values.get("bid"))
        if write:
            self.written.append(write)
            self.outdate(write)
        cursor = self._connected().execute(sql, values)
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]

    def _shape(self, table: str) -> str:
        if table not in self._shapes:
            types = {column["column_name"]: column["column_type"] for column in self._run(f"DESCRIBE {table}", {})}
            self._shapes[table] = to_json([types]).decode()
        return self._shapes[table]


def _parameter(table: str, column: str) -> str:
    return "bid" if (table, column) == ("bids", "name") else column


def _test(column: str, parameter: str, value: object) -> str:
    if isinstance(value, list):
        return f'"{column}" IN (SELECT unnest(${parameter}))'
    return f'"{column}" {"IS NOT DISTINCT FROM" if value is None else "="} ${parameter}'
