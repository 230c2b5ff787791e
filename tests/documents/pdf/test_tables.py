import pytest
from reportlab.platypus import Paragraph, Spacer, Table

from workbench.documents.pdf.reader import read_pdf

GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")
TOP = ("VALIGN", (0, 0), (-1, -1), "TOP")
DUTY = "The operator shall keep a second vessel ready at the north pier throughout the whole of the winter season."
ROWS = [
    ["Ref", "Duty", "Proof"],
    ["F1", DUTY, "A letter from the owner of the vessel"],
    ["F2", "Sell tickets.", "None"],
]


def table(rows, *style, **settings):
    return Table([[Paragraph(text) for text in row] for row in rows], [50, 250, 110], style=style, **settings)


def cells(data):
    return [(block.cell, block.text) for block in read_pdf("tender.pdf", data).blocks]


def expected(rows):
    return [((0, r, c), text) for r, row in enumerate(rows) for c, text in enumerate(row) if text]


@pytest.mark.parametrize(
    "style",
    [
        [GRID],
        [TOP],
        [TOP, ("INNERGRID", (0, 0), (-1, -1), 0.5, "black")],
        [TOP, ("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
        [("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("BOTTOMPADDING", (0, 0), (-1, -1), 8)],
    ],
    ids=["ruled", "borderless", "open-sided", "ruled across only", "borderless and centred"],
)
def test_each_cell_is_read_whole(typeset, style):
    assert cells(typeset(Spacer(1, 150), table(ROWS, *style))) == expected(ROWS)


def test_a_merged_cell_stands_once(typeset):
    rows = [ROWS[0], ["Duties that apply in winter only", "", ""], ROWS[1]]
    assert cells(typeset(table(rows, GRID, ("SPAN", (0, 1), (-1, 1))))) == expected(rows)


@pytest.mark.parametrize("style", [[GRID, TOP], [TOP]], ids=["ruled", "borderless"])
def test_a_row_cut_by_a_page_break_is_rejoined_without_the_repeated_header(typeset, style):
    rows = [ROWS[0], ["F1", DUTY[:-1] + " and keep it fuelled" * 20 + ".", "A letter"], ROWS[2]]
    data = typeset(Spacer(1, 540), table(rows, *style, repeatRows=1, splitInRow=1))
    assert cells(data) == expected(rows)
    assert {line.box.page for line in read_pdf("tender.pdf", data).blocks[4].lines} == {1, 2}


def test_a_page_frame_and_a_boxed_paragraph_are_not_tables(sheet):
    sheet.rect(30, 30, 552, 732)
    sheet.rect(66, 570, 480, 40)
    sheet.write(72, 200, "Late bids are returned unopened.")
    assert cells(sheet.getpdfdata()) == [(None, "Late bids are returned unopened.")]


def test_a_header_left_at_the_foot_of_a_page_joins_its_table(sheet):
    rows = [["Stage", "What must be done", "Share"], ["Survey", "Measure each pier", "10%"], ["Fit", "Gates", "90%"]]
    for x, name in zip((80, 208, 408), rows[0], strict=True):
        sheet.write(x, 690, name, font="Helvetica-Bold")
    sheet.showPage()
    sheet.grid([72, 200, 400, 500], [640, 670, 700])
    for y, row in zip((110, 140), rows[1:], strict=True):
        for x, text in zip((80, 208, 408), row, strict=True):
            sheet.write(x, y, text)
    assert cells(sheet.getpdfdata()) == expected(rows)
