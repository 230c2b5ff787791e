"""`bid.coverage`: where the open rows are, what they are worth, and what closes the most."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.api.bid_desk import BidDesk
from workbench.api.given import member
from workbench.api.rows import Rows
from workbench.errors import BadInput
from workbench.library.shelf import standings
from workbench.response.rows.heat import Worth, heat_cells, worth_of_rows
from workbench.response.rows.next_actions import NextAction, Ranking, next_actions, ranked
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.outline import Planned, outline, tender_brief
from workbench.response.sections.questions import NO_SECTION
from workbench.tender.bids import timetable

if TYPE_CHECKING:
    import polars as pl

DIMENSIONS = ("section", "kind", "owner", "criterion", "status", "strength", "topic")


class Coverage:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def worth(self) -> Mapping[str, Worth]:
        """Each row's criterion and its share of that criterion's weight, by row id."""
        return self._read()[2]

    def heat_map(self, down: str = "section", across: str = "kind") -> "pl.DataFrame":
        """For each pair that has rows: how many, how many are open, and the criterion points that those carry."""
        import polars as pl

        if down == across or not {down, across} <= set(DIMENSIONS):
            raise BadInput(f"A heat map takes two different things out of: {', '.join(DIMENSIONS)}.")
        rows, _, worth = self._read()

        def by(name: str) -> Callable[[RegisterRow], str]:
            if name == "criterion":
                return lambda row: worth[row.id].criterion
            return lambda row: str(getattr(row, name) or NO_SECTION)

        cells = [tuple(dict(cell).values()) for cell in heat_cells(rows, worth, by(down), by(across))]
        schema = {down: pl.String, across: pl.String, "rows": pl.Int64, "open": pl.Int64, "points_open": pl.Float64}
        return pl.DataFrame(cells, schema=schema, orient="row")

    def next_actions(self, by: str = Ranking.BOTH, *, among: Sequence[RegisterRow] | None = None) -> list[NextAction]:
        """Best first, by `rows`, `points`, `both` or `knockouts`. `among` narrows it to some of the rows."""
        desk, ranking = self._desk, member(Ranking, by)
        ids = None if among is None else frozenset(row.id for row in among)
        key = "next actions", desk.bid, desk.as_of, ranking, ids
        return list(desk.desk.remember(key, lambda: self._next_actions(ranking, ids)))

    def _next_actions(self, ranking: Ranking, among: frozenset[str] | None) -> list[NextAction]:
        dates = self._desk.stored(timetable)
        if dates.submitted_at:
            return []
        rows, sections, worth = self._read()
        wanted = worth.keys() if among is None else among
        records = {record.id: record for record in self._desk.desk.read(standings, as_of=self._desk.as_of)}
        found = next_actions([row for row in rows if row.id in wanted], sections, worth, records, dates.horizon)
        return ranked(found, ranking, worth)

    def _read(self) -> tuple[Sequence[RegisterRow], Sequence[Planned], Mapping[str, Worth]]:
        desk = self._desk

        def read() -> tuple[Sequence[RegisterRow], Sequence[Planned], Mapping[str, Worth]]:
            rows = Rows(desk).all()
            sections = outline(rows, desk.stored(tender_brief))
            return rows, sections, worth_of_rows(sections, rows)

        return desk.desk.remember(("worth", desk.bid, desk.as_of), read)
