"""The views in queries/views/, defined when a statement first names them.

They live in each process's memory, so they are no part of the stored format. A file's number says which views it
may use: those before it. The costly ones are kept as tables until something that they read is written.
"""

from collections.abc import Callable

from duckdb import DuckDBPyConnection

from workbench.store.statements import Write, definitions, reads_of, views_behind

# A statement with a $bid parameter sees only that bid's rows of these. One without sees every bid's.
KEPT_FOR_A_BID = {"pack_rows", "wordings", "grounds", "suggestions", "citations", "statuses", "standings"}
KEPT = KEPT_FOR_A_BID | {"library"}


class Views:
    def __init__(self, connected: Callable[[], DuckDBPyConnection]) -> None:
        self._connected = connected
        self._defined: dict[str, str | None] = {}  # each view that is ready, and the bid that it is kept for

    def prepare(self, sql: str, bid: object) -> None:
        """Make ready whatever the statement is about to read."""
        for name in views_behind(sql):
            scope = bid if isinstance(bid, str) and name in KEPT_FOR_A_BID else None
            if name not in self._defined or self._defined[name] != scope:
                self._define(name, scope)

    def outdate(self, write: Write) -> None:
        for name in KEPT.intersection(self._defined):
            if reads_of(name).given({"bid": self._defined[name]}).outdated_by(write):
                del self._defined[name]

    def forget(self) -> None:
        """Undoing a transaction also undoes the definitions made in it."""
        self._defined.clear()

    def _define(self, name: str, bid: str | None) -> None:
        self._defined.pop(name, None)
        kind, only = "TABLE" if name in KEPT else "VIEW", "" if bid is None else "WHERE bid = $bid"
        self._connected().execute(
            f"CREATE OR REPLACE TEMP {kind} {name} AS FROM (\n{definitions()[name]}\n) {only}",
            {"bid": bid} if only else None,
        )
        self._defined[name] = bid
