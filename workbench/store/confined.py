"""The process that answers a user's SQL. It imports little, since one starts for each query."""

import re
import sys
from typing import Any

import duckdb
from duckdb.sqltypes import DuckDBPyType

MOST_ROWS = 200_000
_CONFINED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "enable_external_access": False,
    "memory_limit": "1GB",
    "temp_directory": "",
    "threads": 2,
}
_NUMBERS = {"hugeint": "BIGINT", "uhugeint": "UBIGINT", "decimal": "DOUBLE"}
_ODD_TYPE = re.compile(r"\b(INTERVAL|BLOB|BIT|BIGNUM|TIME WITH TIME ZONE|UNION|VARIANT|GEOMETRY)\b")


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
