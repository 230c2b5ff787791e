"""Users' own SQL, run on a copy of the public views in a process that can reach no file and is killed on time."""

import io
import re
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb.sqltypes import DuckDBPyType

from workbench.errors import BadInput
from workbench.resources import QUERIES
from workbench.store.store import NO_EXTENSIONS, Store, literal

if TYPE_CHECKING:
    import polars as pl

MOST_SECONDS = 20
MOST_ROWS = 200_000
_CONFINED: dict[str, Any] = NO_EXTENSIONS | {
    "enable_external_access": False,
    "memory_limit": "1GB",
    "temp_directory": "",
    "threads": 2,
}
_NUMBERS = {"hugeint": "BIGINT", "uhugeint": "UBIGINT", "decimal": "DOUBLE"}
_ODD_TYPE = re.compile(r"\b(INTERVAL|BLOB|BIT|BIGNUM|TIME WITH TIME ZONE|UNION|VARIANT|GEOMETRY)\b")


def public_views() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((QUERIES / "public").glob("*.sql"))}


def views_named(sql: str) -> set[str]:
    return {name for name in public_views() if name in sql.casefold()}


def run_sql(store: Store, sql: str, as_of: date | None = None, bid: str | None = None) -> "pl.DataFrame":
    """With `bid`, the views hold no row of any other bid."""
    import polars as pl

    _require_one_question(sql)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "views.duckdb")
        _copy_views(store, copy, sql, as_of, bid)
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", __name__, str(copy)],
                input=sql.encode(),
                capture_output=True,
                timeout=MOST_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise BadInput(f"The query was stopped after {MOST_SECONDS} s. Narrow it with WHERE or LIMIT.") from error
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").splitlines()[:2]) or "It needed too much memory."
        raise BadInput(f"The query failed. {cause}")
    return pl.read_ipc_stream(io.BytesIO(done.stdout))


def _require_one_question(sql: str) -> None:
    try:
        statements = duckdb.extract_statements(sql)
    except duckdb.Error as error:
        raise BadInput(f"The query is not valid SQL. {str(error).splitlines()[0]}") from error
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise BadInput(f"SQL here is read-only: give one SELECT over {', '.join(public_views())}.")


def _copy_views(store: Store, copy: Path, sql: str, as_of: date | None, bid: str | None) -> None:
    with store.reading(as_of) as db:
        db.execute(f"ATTACH {literal(str(copy))} AS copied (READ_WRITE)")
        try:
            for name, definition in public_views().items():
                # A view that the query does not name is copied empty, so that SHOW TABLES still lists it.
                limit = "" if name in views_named(sql) else "LIMIT 0"
                db.execute(f"CREATE TABLE copied.{name} AS FROM (\n{definition}\n) {limit}")
                if bid is not None and name != "evidence":  # all bids share the library
                    db.execute(f"DELETE FROM copied.{name} WHERE bid <> $bid", bid=bid)
        finally:
            db.execute("DETACH copied")


def _plain(position: int, name: str, kind: DuckDBPyType) -> str:
    """A column in a type that both Polars and JSON hold: sums and decimals as numbers, and odd types as text."""
    value = f"#{position}"
    if kind.id in _NUMBERS:
        value += f"::{_NUMBERS[kind.id]}"
    elif kind.id == "date" or kind.id.startswith("timestamp"):
        value = f"if(isfinite({value}) AND year({value}) BETWEEN 1 AND 9999, {value}, NULL)"
    elif _ODD_TYPE.search(str(kind)):
        value += "::VARCHAR"
    return value + ' AS "' + name.replace('"', '""') + '"'


def _answer(copy: str) -> None:
    """The child process: the query on standard input, an Arrow stream on standard output."""
    import pyarrow as pa

    try:
        connection = duckdb.connect(copy, read_only=True, config=_CONFINED)
        connection.execute("SET enable_progress_bar = false; SET lock_configuration = true")
        answer = connection.sql(sys.stdin.buffer.read().decode()).limit(MOST_ROWS + 1)
        columns = [
            _plain(position, *column)
            for position, column in enumerate(zip(answer.columns, answer.types, strict=True), 1)
        ]
        table = answer.project(", ".join(columns)).to_arrow_table()
    except duckdb.Error as error:
        sys.exit(str(error))
    if table.num_rows > MOST_ROWS:
        sys.exit(f"It gives more than {MOST_ROWS:,} rows. Narrow it with WHERE or LIMIT.")
    with pa.ipc.new_stream(sys.stdout.buffer, table.schema) as stream:
        stream.write_table(table)


if __name__ == "__main__":
    _answer(sys.argv[1])
