"""Reading a pack's ceiling, its formula for the price score and its pricing lines."""

import pytest

from tests.priced import package, priced, rate, task
from workbench.checks.pricing import over_ceiling
from workbench.commercial.pricing.lines import buyer_lines
from workbench.commercial.pricing.rules import read_price_rules
from workbench.documents.blocks import Block, Cell
from workbench.documents.reader import read_document


def rules(text, *addenda):
    first, *later = (read_document("pack.md", one.encode()) for one in (text, *addenda))
    return read_price_rules([first], later, [])


@pytest.mark.parametrize(
    ("text", "amount", "binding"),
    [
        ("We expect a budget of $750,000. Offers priced above $750,000 will be rejected.", 750_000, True),
        ("The budget is €1.2 million. Bids over this figure will be disqualified.", 1_200_000, True),
        ("The total price, including travel, must not exceed £90,000.", 90_000, True),
        ("Your quotation must not exceed £45,000.", 45_000, True),
        ("| Item | Detail |\n|---|---|\n| Maximum budget | £250k |", 250_000, True),
        ("The estimated value over four years is £400,000.", 400_000, False),
        ("The maximum contract value is estimated at £2m.", 2_000_000, False),
    ],
)
def test_a_ceiling_binds_and_an_estimate_does_not(text, amount, binding):
    ceiling = rules(text).ceiling

    assert (ceiling.amount, ceiling.binding) == (amount, binding)


@pytest.mark.parametrize(
    "text",
    [
        "Travel is reimbursed up to a budget ceiling of $9,000.",
        "Total liability must not exceed the contract value or £5,000,000.",
        "Give two references with a contract value of £100,000.",
        "Awards with a contract value over $150,000 are published.",
        "The council serves 90,000 homes and has an annual budget of £310 million.",
        "The file with your proposal must not exceed 20 MB.",
    ],
)
def test_other_amounts_are_no_ceiling(text):
    assert rules(text).ceiling is None


def test_an_addendum_moves_the_ceiling_and_it_still_binds():
    ceiling = rules("The maximum budget is £500,000.", "The budget is reduced from £500,000 to £450,000.").ceiling

    assert (ceiling.amount, ceiling.binding) == (450_000, True)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The maximum budget is £2,000.", None),
        ("The maximum budget is £1,999.", "The total, £2,000.00, is above"),
        ("The maximum budget is £2,000 including VAT.", "The total with tax, £2,400.00"),
        ("The maximum budget is £1,000 per year.", None),
        ("The maximum budget is €9,000.", "with no exchange rate"),
    ],
)
def test_a_price_is_held_to_the_ceiling_on_the_ceilings_own_terms(text, found):
    price = priced([package(task(10), charging="recurring")], [rate(100)], years=2, tax=20)

    message = over_ceiling(price, rules(text).ceiling)

    assert found in message if found else message is None


@pytest.mark.parametrize(
    ("text", "scoring", "points"),
    [
        ("Price score = (lowest price / your price) x 40", "ratio", 40),
        ("The cheapest offer earns all the cost points, and others earn them pro rata.", "ratio", None),
        ("Price points follow the 90/10 system.", "linear", 90),
        ("Price points: Ps = 80 (1 - (Pt - Pmin) / Pmin)", "linear", 80),
    ],
)
def test_the_formula_for_the_price_score_is_read(text, scoring, points):
    formula = rules(text).formula

    assert (formula.scoring, formula.points) == (scoring, points)


def test_saying_that_the_lowest_price_may_not_win_is_no_formula():
    assert rules("We need not accept the lowest price and/or the highest score.").formula is None


def test_the_buyers_lines_are_those_whose_price_is_left_blank():
    table = (
        "| No | Deliverable | Basis | Price |\n|-|-|-|-|\n| 1 | Set-up | Fixed | |\n| 2 | Help desk | Annual | £ |\n"
    )

    lines = rules(table + "| 3 | Example | Fixed | £900 |\n| | Total | | |\n").lines

    assert [(line.number, line.name, line.charging) for line in lines] == [
        ("1", "Set-up", "fixed"),
        ("2", "Help desk", "recurring"),
    ]


def test_a_line_is_no_header_for_naming_a_service_and_a_heading_is_no_line():
    rows = [("Item No.", "Description", "Price"), ("", "Part A", ""), ("1", "Design services", "$"), ("2", "Fees", "$")]
    cells = [Block(text=text, cell=Cell(0, r, c)) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
    table = read_document("pack.md", b"Prices").model_copy(update={"blocks": tuple(cells)})

    assert [(line.number, line.name) for line in buyer_lines(table)] == [("1", "Design services"), ("2", "Fees")]
