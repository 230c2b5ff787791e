"""What can be done with the workspace's database while a lease is held."""

import pickle
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection
from pydantic_core import to_json

from workbench.errors import NotFound
from workbench.resources import QUERIES
from workbench.store.statements import ANYTHING, LOG, Write, only_asks, reads_of, write_of
from workbench.store.views import Views

if TYPE_CHECKING:
    import polars as pl

Record = dict[str, Any]
MOST_RESULTS = 512
LARGEST_RESULT = 32_000  # bytes, pickled
MOST_ROWS_REMEMBERED = 200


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
        self._results: dict[tuple[str, bytes], bytes] = {}
        self._shapes: dict[str, str] = {}

    def execute(self, sql: str, **values: object) -> list[Record]:
        if not only_asks(sql):
            return self._run(sql, values, write_of(sql))
        key = sql, pickle.dumps(values)
        if key in self._results:
            return list(pickle.loads(self._results[key]))
        rows = self._run(sql, values)
        if len(rows) <= MOST_ROWS_REMEMBERED and len(result := pickle.dumps(rows)) + len(key[1]) <= LARGEST_RESULT:
            if len(self._results) == MOST_RESULTS:
                del self._results[next(iter(self._results))]
            self._results[key] = result
        return rows

    def outdate(self, write: Write = ANYTHING) -> None:
        """Drop the views and results that rest on what was written, here or by another process."""
        self._views.outdate(write)
        self._results = {key: rows for key, rows in self._results.items() if not reads_of(key[0]).outdated_by(write)}

    def forget(self) -> None:
        """Call it when a transaction is undone, or the tables' shapes change."""
        self._views.forget()
        self._results.clear()
        self._shapes.clear()

    def run_migration(self, script: str) -> None:
        """The views describe the current format, so a migration goes without them."""
        self._connected().execute(script)
        self.forget()

    def query(self, name: str, /, **values: object) -> list[Record]:
        return self.execute(named_query(name), **values)

    def query_each(self, name: str, bid: str) -> list[list[Record]]:
        """The results of a named query that has several statements."""
        statements = named_query(name).split(";\n")[:-1]
        return [self.execute(sql, **({"bid": bid} if "$bid" in sql else {})) for sql in statements]

    def frame(self, sql: str, **values: object) -> "pl.DataFrame":
        self._views.prepare(sql, values.get("bid"))
        frame: pl.DataFrame = self._connected().sql(sql, params=values).pl()
        return frame

    def select(self, table: str, /, *, order: str = "", **where: object) -> list[Record]:
        """The rows of a table or view whose columns equal the values given, or are among those in a list."""
        return self.execute(f"FROM {table} {_where(where)} {f'ORDER BY {order}' if order else ''}", **where)

    def first(self, table: str, /, *, order: str = "", **where: object) -> Record | None:
        rows = self.execute(f"FROM {table} {_where(where)} {f'ORDER BY {order}' if order else ''} LIMIT 1", **where)
        return rows[0] if rows else None

    def next_number(self, table: str, column: str, /, **where: object) -> int:
        (row,) = self.execute(f"SELECT coalesce(max({column}), 0) + 1 AS next FROM {table} {_where(where)}", **where)
        return int(row["next"])

    def insert(self, table: str, rows: Iterable[Mapping[str, object]]) -> int:
        """Add rows in one statement. A column that a row leaves out is NULL."""
        batch = list(rows)
        if batch:
            self._run(
                f"INSERT INTO {table} BY NAME SELECT unnest(row) FROM unnest(from_json($rows, $shape)) AS batch(row)",
                {"rows": to_json(batch).decode(), "shape": self._shape(table)},
                Write(table, {str(row["action"]) for row in batch} if table == LOG else None),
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
        self.execute(f"UPDATE {table} SET {assignments} {_where(where)}", **new, **where)

    def delete(self, table: str, /, **where: object) -> None:
        self.execute(f"DELETE FROM {table} {_where(where)}", **where)

    def setting(self, key: str) -> str:
        row = self.first("settings", key=key)
        return str(row["value"]) if row else ""

    def put_setting(self, key: str, value: str) -> None:
        self.delete("settings", key=key)
        self.execute("INSERT INTO settings VALUES ($key, $value)", key=key, value=value)

    def _run(self, sql: str, values: Mapping[str, object], write: Write | None = None) -> list[Record]:
        self._views.prepare(sql, values.get("bid"))
        if write:
            self.outdate(write)
        cursor = self._connected().execute(sql, values)
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]

    def _shape(self, table: str) -> str:
        if table not in self._shapes:
            types = {column["column_name"]: column["column_type"] for column in self._run(f"DESCRIBE {table}", {})}
            self._shapes[table] = to_json([types]).decode()
        return self._shapes[table]


def _where(where: Mapping[str, object]) -> str:
    tests = [_test(column, value) for column, value in where.items()]
    return f"WHERE {' AND '.join(tests)}" if tests else ""


def _test(column: str, value: object) -> str:
    if isinstance(value, list):
        return f'"{column}" IN (SELECT unnest(${column}))'
    return f'"{column}" {"IS NOT DISTINCT FROM" if value is None else "="} ${column}'
