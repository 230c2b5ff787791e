"""Rows that are read from the tables of a prose tender."""

import pytest

from tests.tender.brief.packs import file_of, table

TIMES = "# Service levels\n\nThe Supplier shall clear each fault within the times below.\n\n"
OUTAGE = "The gates are shut, tickets cannot be sold, or passengers are at risk"


def texts(*rows, above=TIMES):
    return [row.text for row in file_of(above + table(*rows)).rows]


def test_a_row_keeps_the_times_beside_its_words_under_their_column_names():
    assert texts(
        "Priority | Fault | Response | Resolution | Credit",
        f"P1 | {OUTAGE} | 20 minutes | 3 hours | 2%",
        "P2 | A slow gate | 2 hours | Next visit | None",
    ) == [
        f"{OUTAGE} | Response: 20 minutes | Resolution: 3 hours",
        "A slow gate | Response: 2 hours | Resolution: Next visit | None",
    ]


def test_a_grade_of_fault_is_part_of_its_row():
    rows = texts("Priority | Fault | Fix within", "Critical | A shut gate | 3 hours", "Low | A slow gate | 2 days")
    assert rows == ["Critical | A shut gate | Fix within: 3 hours", "Low | A slow gate | Fix within: 2 days"]


@pytest.mark.parametrize(("column", "cell"), [("Response", "Yes / No"), ("Maximum marks", "10"), ("Target", "99%")])
def test_an_answer_box_a_score_and_a_repeated_figure_are_no_part_of_a_row(column, cell):
    duty = "The gates must open 99% of the time."
    assert texts(f"Ref | Requirement | {column}", f"G1 | {duty} | {cell}") == [duty]


@pytest.mark.parametrize("name", ["What the Supplier must provide", "Must or should"])
def test_a_column_name_with_must_in_it_is_no_row(name):
    above = "# Services\n\nThe Supplier shall deliver the following.\n\n"
    rows = texts(f"Deliverable | {name}", "Survey | A plan of each pier", "Fitting | Tested gates", above=above)
    assert rows == ["Survey | A plan of each pier", "Fitting | Tested gates"]
