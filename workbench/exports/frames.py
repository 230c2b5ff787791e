"""A table of results as a file: Parquet, which is exact, or CSV, in which text stays text in a spreadsheet."""

import io
from enum import StrEnum
from typing import TYPE_CHECKING

from pydantic_core import to_json

if TYPE_CHECKING:
    import polars as pl

_OPENS_A_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"


class Format(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"


def frame_file(frame: "pl.DataFrame", format: Format) -> bytes:
    file = io.BytesIO()
    if format is Format.PARQUET:
        frame.write_parquet(file)
    else:
        _for_a_spreadsheet(frame).write_csv(file, include_bom=True, quote_style="non_numeric")
    return file.getvalue()


def _for_a_spreadsheet(frame: "pl.DataFrame") -> "pl.DataFrame":
    """Lists become JSON, and an apostrophe goes before any text that would be run as a formula."""
    import polars as pl

    def defused(text: pl.Series) -> pl.Series:
        return text.cast(pl.String).str.replace(_OPENS_A_FORMULA, "'${1}")

    def flat(column: pl.Series) -> pl.Series:
        if column.dtype.is_nested():
            values = [None if cell is None else to_json(cell, fallback=str).decode() for cell in column.to_list()]
            return pl.Series(values, dtype=pl.String)
        return defused(column) if column.dtype in (pl.String, pl.Categorical, pl.Enum) else column

    names = defused(pl.Series(frame.columns))
    return pl.DataFrame({name: flat(column) for name, column in zip(names, frame.iter_columns(), strict=True)})
