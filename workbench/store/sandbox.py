"""Users' own SQL, run on a copy of the public views in a process that can reach no file and is killed on time."""

import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from workbench.errors import BadInput
from workbench.store import confined
from workbench.store.public import catalogue
from workbench.store.store import NO_EXTENSIONS

if TYPE_CHECKING:
    import polars as pl

MOST_SECONDS = 20
LONGEST_QUERY = 20_000


def run_sql(sql: str, frame_of: Callable[[str], "pl.DataFrame"]) -> "pl.DataFrame":
    """`frame_of` gives a public view's rows. It is asked only for the views that the query names."""
    import polars as pl

    _require_one_question(sql)
    frames = {name: frame_of(name) for name in catalogue() if name in sql.casefold()}
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "views.duckdb")
        _copy_views(frames, copy)
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", confined.__name__, str(copy)],
                input=sql.encode(),
                capture_output=True,
                timeout=MOST_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise BadInput(f"The query was stopped after {MOST_SECONDS} s. Narrow it with WHERE or LIMIT.") from error
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").splitlines()[:2]) or "It needed too much memory."
        if unknown := re.search(r"Table with name (\S+) does not exist", cause):
            cause = f"There is no view named '{unknown[1]}'. The views are: {', '.join(catalogue())}."
        raise BadInput(f"The query failed. {cause}")
    return pl.read_ipc_stream(io.BytesIO(done.stdout))


def _require_one_question(sql: str) -> None:
    if len(sql) > LONGEST_QUERY:
        raise BadInput(f"A query may have {LONGEST_QUERY:,} characters, and this has {len(sql):,}.")
    try:
        statements = duckdb.extract_statements(sql)
    except duckdb.Error as error:
        raise BadInput(f"The query is not valid SQL. {str(error).splitlines()[0]}") from error
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise BadInput(f"SQL here is read-only: give one SELECT over {', '.join(catalogue())}.")


def _copy_views(frames: Mapping[str, "pl.DataFrame"], copy: Path) -> None:
    """A view that the query does not name is left empty, so that SHOW TABLES still lists it."""
    with duckdb.connect(copy, config=NO_EXTENSIONS) as connection:
        connection.begin()
        for name, view in catalogue().items():
            columns = ", ".join(f'"{column}" {kind}' for column, kind in view.columns.items())
            connection.execute(f"CREATE TABLE {name} ({columns})")
        for name, frame in frames.items():
            connection.register("incoming", frame.to_arrow())
            connection.execute(f"INSERT INTO {name} BY NAME FROM incoming")
        connection.commit()
