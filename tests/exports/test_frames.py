"""Results as files, and as charts."""

import csv
import io

import polars as pl

from workbench.exports.frames import Format, frame_file
from workbench.web.result_chart import COUNT, MOST_BARS, ONE_COLOUR, chart_points

RISKY = ["=1+1", " +cmd", "-2", "@SUM(A1)", "\tx", 'plain, "quoted"\nZoë']


def test_text_that_a_spreadsheet_would_run_stays_text_in_a_csv_and_exact_in_parquet():
    frame = pl.DataFrame({"=name": RISKY, "number": -2, "list": [["=a"]] * len(RISKY)})

    headings, *rows = csv.reader(io.StringIO(frame_file(frame, Format.CSV).decode("utf-8-sig")))

    assert headings == ["'=name", "number", "list"]
    assert [row[0] for row in rows] == [*(f"'{text}" for text in RISKY[:-1]), RISKY[-1]]
    assert rows[0][1:] == ["-2", '["=a"]']
    assert pl.read_parquet(frame_file(frame, Format.PARQUET)).equals(frame)


def test_a_chart_adds_up_shared_places_and_says_what_it_leaves_out():
    frame = pl.DataFrame({"y": [None, None, *map(str, range(40))], "x": 2})

    points, left_out = chart_points(frame, "Bars", "y", "x", ONE_COLOUR)
    counted, _ = chart_points(frame, "Line", "x", COUNT, "y")

    assert (points["x", "y"].row(0), len(points)) == (("(none)", 4), MOST_BARS)
    assert "30 of 41" in left_out
    assert counted["y"].sum() == len(frame)
    assert "(others)" in counted["series"]
