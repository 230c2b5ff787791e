"""The views that anyone may read: their names, their columns, and the SQL of those that the database computes."""

import tomllib
from functools import cache
from typing import TYPE_CHECKING

from workbench.errors import NotFound
from workbench.resources import DATA, QUERIES
from workbench.store.database import Database
from workbench.values import Frozen

if TYPE_CHECKING:
    import polars as pl


class View(Frozen):
    name: str
    about: str
    columns: dict[str, str]  # each one's SQL type

    def frame_schema(self) -> "pl.Schema":
        import polars as pl

        types = {
            "VARCHAR": pl.String(),
            "VARCHAR[]": pl.List(pl.String),
            "BOOLEAN": pl.Boolean(),
            "INTEGER": pl.Int32(),
            "BIGINT": pl.Int64(),
            "DOUBLE": pl.Float64(),
            "DATE": pl.Date(),
            "TIMESTAMP": pl.Datetime("us"),
        }
        return pl.Schema({name: types[kind] for name, kind in self.columns.items()})


@cache
def catalogue() -> dict[str, View]:
    declared = tomllib.loads((DATA / "reference" / "public_views.toml").read_text(encoding="utf-8"))
    return {
        name: View(name=name, about=view["about"], columns=dict(one.split() for one in view["columns"].split(",")))
        for name, view in declared.items()
    }


def view_named(name: str) -> View:
    if view := catalogue().get(name.strip().casefold()):
        return view
    raise NotFound(f"There is no view named '{name}'. The views are: {', '.join(catalogue())}.")


def public_views() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((QUERIES / "public").glob("*.sql"))}


def stored_view(db: Database, name: str, bid: str | None) -> "pl.DataFrame":
    """With `bid`, it holds no row of any other bid."""
    view, sql = catalogue()[name], f"FROM (\n{public_views()[name]}\n)"
    narrowed = bid is not None and "bid" in view.columns
    frame = db.frame(f"{sql} WHERE bid = $bid OR bid IS NULL", bid=bid) if narrowed else db.frame(sql)
    return frame.cast(view.frame_schema())
