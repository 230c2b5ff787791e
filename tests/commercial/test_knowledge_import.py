"""The firm's tables, read from files as people keep them."""

from datetime import date
from decimal import Decimal
from io import BytesIO

import docx
import openpyxl
import pytest
import xlwt

from workbench.checks.knowledge_quality import run_suite
from workbench.commercial.knowledge.catalogue import TABLES
from workbench.commercial.knowledge.deals import deals_of
from workbench.commercial.knowledge.importing import read_file, read_typed
from workbench.commercial.knowledge.month_grid import month_grid
from workbench.commercial.knowledge.numbers import without_amounts
from workbench.commercial.knowledge.reading import Conventions
from workbench.commercial.knowledge.tables import DEALS, PATTERNS, POLICY, RATES, RESOURCING, STYLE
from workbench.commercial.knowledge.writing import template_csv, written_row
from workbench.errors import BadInput
from workbench.exports.knowledge import table_workbook

TODAY = date(2031, 5, 6)
CARD = """Role,Grade,Unit,Currency,Rate,Cost,Valid to
Developer,Senior,day,EUR,1250.5,700,2031-03-31
Developer,Junior,day,EUR,600,400.25,2031-03-31
"""
PLAN = "Person,Role,Month,Share\nAl,Tester,2031-12,50%\nAl,Tester,2032-01,100%\n"


def read(table, content, name="sheet.csv", **given):
    return read_file(table, name, content.encode() if isinstance(content, str) else content, Conventions(**given)).rows


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_template_imports_and_comes_back_the_same_from_a_workbook_and_from_the_grid(table):
    rows = read(table, template_csv(table, TODAY))
    assert rows
    assert read(table, table_workbook(table, rows), "again.xlsx") == rows
    assert read_typed(table, [written_row(table, row) for row in rows]) == rows


@pytest.mark.parametrize(
    "text",
    [
        "Our rates\n\nLevel;Job title;Cost (€);Day rate (€);Expires\nSenior;Developer;700;1.250,50;31.03.2031\n;;;;\n"
        "Junior;Developer;400,25;600;31.03.2031\nTotal;;1.100,25;1.850,50;\n",
        'ROLE,grade,Sell,Cost,Until\nDeveloper,Senior,"€1,250.50/day",EUR 700,March 2031\n'
        ",Junior,600 EUR per day,€400.25,3/31/31\n",
        "Role,Grade,Rate,Cost,Valid to\n,,€ per day,€ per day,\nDeveloper,Senior,1250.50,700,47938\n"
        "Role,Grade,Day rate (EUR),Cost,Valid to\nDeveloper,Junior,600,400.25,31-Mar-31\n",
        "Daily rates in EUR, valid until 31 March 2031\nRole\tSenior\tSenior cost\tJunior\tJunior cost\n"
        "Developer\t1 250,50\t700\t600\t400,25\n* before travel\n",
    ],
)
def test_a_rate_card_saved_another_way_gives_the_same_numbers(text):
    assert read(RATES, text) == read(RATES, CARD)


@pytest.mark.parametrize(
    "text",
    [
        "Name;Role;Dec-31;Jan-32;Total\nAl;Tester;0,5;1;1,5\nTotal;;0,5;1;\n",
        "Who is free, 2031\nName,Job,December,January\nAl,Tester,50,100\n",
        "Resource,Role,01/12/2031,01/01/2032\nAl,Tester,50%,100%\n",
        "Month,Name,Role,Availability (%)\n12/2031,Al,Tester,50\nJanuary 2032,,,100\n",
    ],
)
def test_a_resourcing_plan_saved_another_way_gives_the_same_numbers(text):
    assert read(RESOURCING, text) == read(RESOURCING, PLAN)


def test_a_plan_comes_back_the_same_from_a_grid_of_months():
    rows = read(RESOURCING, "Name,Role,Month,Share,Days\nAl,Tester,2031-12,50%,\nAl,Tester,2032-02,,12.5\n")
    grid = month_grid(RESOURCING, [written_row(RESOURCING, row) for row in rows])
    assert grid.months(ahead=1) == ["Dec 2031", "Jan 2032", "Feb 2032", "Mar 2032"]
    assert read_typed(RESOURCING, grid.cells(grid.lines)) == rows


def test_a_row_whose_words_could_be_headings_is_still_a_row():
    assert len(read(RATES, "Role,Grade,Day rate\nTester,Junior,£400\nService,Senior,£500\n")) == 2


def test_numbers_under_months_that_fit_a_month_are_days():
    assert [row.days for row in read(RESOURCING, "Name,Role,Jan 2031,Feb 2031\nAl,Tester,1,18\n")] == [1, 18]


@pytest.mark.parametrize("values", [("30", "2.5"), ("0.3", "0.025"), ("30%", "2,5 %"), ("30%", "2.5")])
def test_a_percentage_may_be_written_three_ways(values):
    (policy,) = read(POLICY, "Setting;Value\nTarget margin;{}\nInflation;{}\nHours per day;7\n".format(*values))
    assert (policy.target_margin, policy.indexation, policy.hours_a_day) == (Decimal("0.3"), Decimal("0.025"), 7)


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        (RATES, "Role;Day rate (EUR)\nTester;1,250\n", "Row 2, column B: “1,250” could be 1250 or 1.25"),
        (RATES, "Role,Day rate,To\nTester,£500,03/04/2031\n", "3 April 2031 or 4 March 2031"),
        (RATES, "Role,Day rate\nTester,$500\n", "does not say which dollar"),
        (RATES, "Role,Day rate\nTester,500\n", "which currency"),
        (RATES, "Role,Rate\nTester,£500\n", "the unit is missing"),
        (RATES, "Role,Day rate,Cost\nTester,£500,€300\n", "mixes EUR and GBP"),
        (RATES, "Role,Day rate,Hourly cost\nTester,£500,£40\n", "by day and by hour"),
        (RATES, "Role,Unit,Hourly rate\nTester,day,£50\n", "by day and by hour"),
        (RATES, "Role,Day rate,Hourly rate\nTester,£500,£70\n", "could each be the sell rate"),
        (RATES, "Role,Day rate\nTester,£1,500\n", "more cells than the header"),
        (RATES, "Role,Day rate\nTester,-£500\n", "must be at least 0"),
        (RATES, "Role,Day rate\nTester,£400-500\n", "is not a number"),
        (RATES, "Role,Colour\nTester,red\n", "no column named “Sell rate”"),
        (RATES, "Role,Day rate\n", "has no rows"),
        (POLICY, "Target margin,30\nContingency,0.5\n", "could be 0.5% or 50%"),
        (RESOURCING, "Name,Role,Jan,Feb\nAl,Tester,1,1\n", "has no year"),
        (RESOURCING, "Utilisation\nName,Role,Jan 2031\nAl,Tester,90%\n", "booked time"),
        (DEALS, "Client,Title,Date,Result,Effort (hours)\nA,B,2030-01-02,won,80\n", "person-days"),
        (DEALS, "Client,Title,Date,Result,Value\nA,B,2030-01-02,won,£5\nA,B,2030-01-02,won,£6\n", "Row 3: the price"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(table, text, cause):
    with pytest.raises(BadInput) as refusal:
        read(table, text)
    assert cause in str(refusal.value)


def test_a_person_can_settle_what_the_file_does_not():
    text = "Role;Day rate;To\nTester;$1.250;03/04/2031\n"
    (rate,) = read(RATES, text, currency="cad", decimal=",", day_first=False)
    assert (rate.currency, rate.rate, rate.valid_to) == ("CAD", 1250, date(2031, 3, 4))


def test_a_workbook_gives_what_its_cells_hold_and_names_every_bad_one():
    book = openpyxl.Workbook()
    sell, cost = book.active, book.create_sheet("Costs")
    sell.title = "Day rates"
    for sheet, amounts in ((sell, (1250.5, 600)), (cost, (700, 400.25))):
        sheet.append(["Role", "Senior", "Junior", "Valid to"])
        sheet.append(["Developer", *amounts, date(2031, 3, 31)])
        sheet["B2"].number_format = sheet["C2"].number_format = "[$€-2]\\ #,##0"
    assert read(RATES, saved(book), "card.xlsx") == read(RATES, CARD)

    sell.append(["Tester", "ask Jo", "#REF!", "soon"])
    with pytest.raises(BadInput) as refusal:
        read(RATES, saved(book), "card.xlsx")
    assert all(f"Sheet “Day rates”, row 3, column {column}" in str(refusal.value) for column in "BCD")


def test_an_old_workbook_gives_a_percentage_that_its_format_rounds():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Policy")
    sheet.write(0, 0, "Minimum margin")
    sheet.write(0, 1, 0.225, xlwt.easyxf(num_format_str="0%"))
    assert read(POLICY, saved(book), "policy.xls")[0].floor_margin == Decimal("0.225")


def test_a_deal_gathers_its_packages_and_has_a_view_without_prices():
    (deal,) = deals_of(
        read(
            DEALS,
            "Customer,Project,Closed,Stage,Notes,Workstream,Days,Value (£k)\n"
            "Ashby,Portal,2 May 2030,Closed lost,Winner bid 310k,Build,100,420\n,,,,,Train,8,\n",
        )
    )
    assert (deal.price, deal.currency, deal.effort_days, deal.outcome) == (420_000, "GBP", 108, "lost")
    assert not {"420", "310"} & {n for n in ("420", "310") if n in deal.without_prices().model_dump_json()}


def test_a_reason_loses_its_amounts_and_keeps_its_other_numbers():
    text = "Came 2 of 5 in 2029 with no ISO 27001. They bid £95 an hour, 12% under our 1.2m."
    assert without_amounts(text).endswith("ISO 27001. They bid £[figure] an hour, [figure] under our [figure].")
    assert without_amounts(text).startswith("Came 2 of 5 in 2029")


def test_patterns_and_a_style_guide_are_read_from_prose():
    text = "# Ours\n## Queue\nUse when it is slow.\n\nStore first.\n## Cache\nKeep a copy.\n"
    found = [(one.name, one.use_when, one.description) for one in read(PATTERNS, text, "patterns.md")]
    assert found == [("Queue", "Use when it is slow.", "Store first."), ("Cache", "", "Keep a copy.")]

    guide = docx.Document()
    guide.add_paragraph("Write “buy”, not “procure” or “acquire”.")
    for row, texts in zip(guide.add_table(2, 2).rows, (("Avoid", "Say"), ("commence", "start")), strict=True):
        row.cells[0].text, row.cells[1].text = texts
    rules = [(rule.avoid, rule.prefer) for rule in read(STYLE, saved(guide), "style.docx")]
    assert rules == [("procure", "buy"), ("acquire", "buy"), ("commence", "start")]


def test_the_suites_find_each_planted_fault_and_leave_history_alone():
    card = read(
        RATES,
        "Role,Day rate,Cost,From,To\nA,£5,£4,2030-01-01,2030-12-31\nA,£6,£4,2031-01-01,2031-12-31\n"
        "A,£6,£7,2031-12-31,2032-12-31\nB,£5,£4,2030-01-01,2031-05-05\n",
    )
    plan = read(RESOURCING, "Name,Role,Jun 2031\nAl,Tester,60%\nAl,Trainer,50%\nBo,Tester,100%\n")
    faults = [fault for pair in ((RATES, card), (RESOURCING, plan)) for fault in run_suite(*pair, "", TODAY).faults]
    found = [(fault.problem.split()[0], fault.rows) for fault in faults]
    assert found == [("is", (4,)), ("overlaps", (3,)), ("costs", (3,)), ("makes", (1, 2))]
