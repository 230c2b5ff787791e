"""`workspace.explore`: the public views, questions that have a name, and their results as files."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.api.bid import Bid
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.given import member
from workbench.api.views import ask_sql, public_frame
from workbench.decisions.log import Signer
from workbench.errors import BadInput
from workbench.exports.frames import Format, frame_file
from workbench.resources import NOTEBOOKS
from workbench.store.files import write_whole
from workbench.store.public import View, catalogue
from workbench.store.queries import Origin, Query, known_queries, query_named, remove_query, save_query
from workbench.store.sandbox import run_sql
from workbench.tender.bids import bid_name, timetables

if TYPE_CHECKING:
    import polars as pl


class Explore:
    """Where a call takes `bid`, the views hold no row of any other bid. Without it they hold every bid's."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def views(self) -> list[View]:
        return list(catalogue().values())

    def view(self, name: str, *, bid: str | None = None, as_of: date | None = None) -> "pl.DataFrame":
        return public_frame(self._desk, name, self._bid(bid), as_of)

    def sql(self, query: str, *, bid: str | None = None, as_of: date | None = None) -> "pl.DataFrame":
        return ask_sql(self._desk, query, self._bid(bid), as_of)

    def queries(self) -> Sequence[Query]:
        """Those that people saved, then the examples, then those built in."""
        return self._desk.read(known_queries)

    def query(self, name: str, *, bid: str | None = None, as_of: date | None = None) -> "pl.DataFrame":
        query, bid = self._desk.read(query_named, name), self._bid(bid)
        if query.origin is not Origin.BUILT_IN:
            return ask_sql(self._desk, query.sql, bid, as_of)
        if bid is None:
            raise BadInput(f"The query '{query.name}' is about one bid. Name the bid (in a command, use --bid).")
        return Bid(BidDesk(self._desk, bid, as_of)).query(query.name)

    def save(self, name: str, sql: str, *, about: str = "", by: Signer | None = None, replace: bool = False) -> Query:
        """For everyone in the workspace. It is tried on empty views first, so a mistyped column is refused."""
        import polars as pl

        run_sql(sql, lambda view: pl.DataFrame(schema=catalogue()[view].frame_schema()))
        with self._desk.editing(by) as (db, author):
            query = Query(name=" ".join(name.split()), about=about.strip(), sql=sql.strip(), author=author)
            save_query(db, query, replace=replace)
        return query

    def remove(self, name: str, *, by: Signer | None = None) -> None:
        with self._desk.editing(by) as (db, author):
            remove_query(db, name, author)

    def file(self, frame: "pl.DataFrame", format: str = Format.CSV) -> bytes:
        """As `csv` or `parquet`. In a CSV, no text can run as a formula."""
        return frame_file(frame, member(Format, format))

    def notebooks(self) -> Path:
        """The workspace's folder of notebooks, after copying in those that it lacks. An edited one is left alone."""
        self._desk.read(timetables)  # a missing workspace is refused, and not made
        folder = self._desk.store.folder / "notebooks"
        for original in NOTEBOOKS.glob("*.py"):
            if not (folder / original.name).exists():
                write_whole(folder / original.name, original.read_bytes())
        return folder

    def _bid(self, name: str | None) -> str | None:
        return None if name is None else self._desk.read(bid_name, name)
