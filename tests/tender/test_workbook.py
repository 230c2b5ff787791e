"""Requirement rows from workbooks of many layouts."""

import csv
import io

import pytest
import xlsxwriter

from workbench.documents.reader import read_document
from workbench.tender.rows import Kind
from workbench.tender.workbook import workbook_rows
from workbench.tender.workbook_layout import laid_out

A = "The platform must export every booking as a spreadsheet."
B = "Ferry timetables shall be editable by harbour staff."
C = "Passengers should be able to change a sailing online."
D = "The Supplier must restore a failed gate within two hours."
FEATURES = ["Single sign-on", "Audit trail", "Bulk import of vehicles"]


def book(**sheets):
    """A cell that starts with ! is bold, and one that starts with ~ is struck."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as workbook:
        looks = {"!": workbook.add_format({"bold": True}), "~": workbook.add_format({"font_strikeout": True})}
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name.replace("_", " "))
            for number, row in enumerate(rows):
                for column, value in enumerate(row):
                    look = looks.get(str(value)[:1])
                    sheet.write(number, column, value[1:] if look else value, look)
    return read_document("matrix.xlsx", data.getvalue())


def rows_of(*rows):
    return workbook_rows(book(Sheet1=rows))


def table(text):
    """Rows on lines and cells between bars, with {A} for a requirement."""
    return [[cell.strip() for cell in line.split("|")] for line in text.format(A=A, B=B, C=C, D=D).split("\n")]


LAYOUTS = {
    "no header": "R1|{A}\nR2|{B}\nR3|{C}",
    "no header under a title": "Ferry booking system\n\n1|{A}|M\n2|{B}|M\n3|{C}|D",
    "one bare column": "{A}\n{B}\n{C}",
    "one headed column": "Ferry booking system\nRequirements\n{A}\n{B}\n{C}",
    "two-row header": "Ref|Requirement|Supplier response||\n||Yes|No|Partial\n1|{A}\n2|{B}\n3|{C}",
    "groups over the header": "Buyer||Supplier\nNo.|Description|Compliant (Y/N)|Comments\n1|{A}\n2|{B}\n3|{C}",
    "unknown words": "Pos|Leistung|Erfüllt\n1|{A}\n2|{B}\n3|{C}",
    "longer guidance": "#|Question|Guidance|Answer\n1|{A}|{D} {D}\n2|{B}|{D} {A}\n3|{C}|{D} {B}",
    "answers filled in": "ID|Need|Vendor response\n1|{A}|We will. {D}\n2|{B}|We will. {A} {D}\n3|{C}|We will. {B}",
    "offset": "\n\n||Item|Specification|Meets requirement?\n||1|{A}\n||2|{B}\n\n\n||3|{C}",
    "id on the right": "Requirement|Req #|Response\n{A}|F-1\n{B}|F-2\n{C}|F-3",
    "repeated header": "ID|Requirement\n1|{A}\nID|Requirement\n2|{B}\n3|{C}",
    "tables of different shapes": "ID|Requirement|Response\n1|{A}\n\nArea|Ref|Question|Answer\nWeb|2|{B}\nWeb|3|{C}",
    "side by side": "ID|Requirement|Response||ID|Requirement|Response\n1|{A}|||3|{C}\n2|{B}",
    "details above": "Bidder name:|\nContact:|Purchasing\nDate:|2031-01-01\n"
    "Sl. No.|Particulars|Complied\n1|{A}\n2|{B}\n3|{C}",
    "legend above": "Code|Meaning\nS|The solution must meet it as standard.\nN|The solution will not meet it.\n\n"
    "Ref|Requirement|Response code\n1|{A}\n2|{B}\n3|{C}",
    "response legend": "Response|Description\nFull|The product will do this today.\nNone|The product will not do it.\n"
    "Ref|Requirement|Response\n1|{A}\n2|{B}\n3|{C}",
    "signature below": "Ref|Requirement|Response\n1|{A}\n2|{B}\n3|{C}\n|Total\n|Signature:\nEnd of schedule",
    "numbered sections": "No|Requirement|Response\n1|General requirements\n1.1|{A}\n1.2|{B}\n2.0|Online\n2.1|{C}",
    "lettered sections": "!No|!Requirement|!Response\n!A|!General requirements\nA1|{A}\nA2|{B}\n!B|!Reporting\nB1|{C}",
    "sections without ids": "Requirement|Response\nBookings\n{A}\n{B}\nONLINE SALES AND CHANGES\n{C}",
    "indented": "Ref|Requirement||Response\n1|{A}\n1.1||{B}\n2|{C}",
    "priced requirements": "Ref|Requirement|Response|Extra cost\n1|{A}\n2|{B}\n3|{C}",
    "evaluator's columns": "Ref|Criteria|Max score|Evaluator score\n1|{A}|5\n2|{B}|5\n3|{C}|10",
    "long headings": "Ref|Requirement (as set out in the specification at part two of the invitation)|"
    "Please state whether your solution complies with this requirement in full\n1|{A}\n2|{B}\n3|{C}",
    "stories": "Key|Epic|User story|Acceptance criteria\n"
    "US-1|Sales|{A}|{D}\nUS-2|Sales|{B}|{D} {A}\nUS-3|Web|{C}|{D} {B}",
    "levels": "Level 1|Level 2|Business requirement|Fit rating\nSales|Web|{A}\n|Desk|{B}\nCare|Web|{C}",
    "a standard beside the answers": "ID|Question|Answer|Control specification\n1|{A}||{D}\n2|{B}\n3|{C}||{D} {A}",
    "a question as a heading": "Topic|What the Trust needs|How will you deliver this?\nWeb|{A}\nWeb|{B}\nWeb|{C}",
    "a column for each site": "Question|Site 1|Site 2\n{A}\n{B}\n{C}",
    "due dates": "#|Description|Due date\n1|{A}|May\n2|{B}|May\n3|{C}|June",
    "answer boxes": "Q1|{A}\n|Response (500 words):\nQ2|{B}\n|Response (500 words):\nQ3|{C}",
    "required and offered": "Item|Specification required|Specification offered|Qty\nGate|{A}\nTill|{B}\nApp|{C}",
    "one known heading": "Post|Expected of the holder|Meets? (Y/N)\nLead|{A}\nClerk|{B}\nCook|{C}",
    "column numbers": "S/N|Specification|Offered\n(1)|(2)|(3)\n1|{A}\n2|{B}\n3|{C}",
    "an example row": "ID|Requirement|Response\nExample|The system must do something.|Yes\n1|{A}\n2|{B}\n3|{C}",
    "hints under the header": "ID|Requirement|Response|Comments\n||Choose from the list|Up to 200 words\n"
    "1|{A}\n2|{B}\n3|{C}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_just_its_requirements(layout):
    assert sorted(row.text for row in rows_of(*table(LAYOUTS[layout]))) == sorted([A, B, C])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_saved_as_csv_with_a_title_and_empty_rows_gives_the_same(layout):
    text = io.StringIO()
    rows = [[cell.lstrip("!") for cell in row] for row in table(LAYOUTS[layout])]
    spaced = [["Harbour Trust"], *(line for row in rows for line in (row, []))]
    width = max(map(len, rows))
    csv.writer(text, delimiter=";").writerows(row + [""] * (width - len(row)) for row in spaced)
    found = workbook_rows(read_document("matrix.csv", text.getvalue().encode("utf-8-sig")))
    assert sorted(row.text for row in found) == sorted([A, B, C])


@pytest.mark.parametrize(
    "header", ["#|Feature|Available?", "No|Description|Y/N", "ID|Capability|", "Ref|Item|Response"]
)
def test_short_features_are_rows(header):
    rows = rows_of(header.split("|"), *enumerate(FEATURES, 1))
    assert [(row.ref, row.text) for row in rows] == list(zip("123", FEATURES, strict=True))


OTHER_SHEETS = {
    "Glossary": "Term|Description\nGate|A barrier that must open for a valid ticket.\nSailing|One crossing.",
    "Sheet2": "Item|Description|Qty|Unit price\n1|Supply and install gates|4\n2|Provide training days|2",
    "Pricing": "Ref|Requirement|Year 1 cost\n1|Licences for all staff\n2|Hosting and support",
    "Lists": "Yes|Mandatory\nNo|Desirable\nPartial|Optional",
    "Marks": "Score|Description\n0|The response will not meet the need.\n5|The response should meet it in full.",
    "Dashboard": "Section|Requirements|Answered\nBookings|12|0\nGates|8|0",
    "Evaluation": "Ref|Requirement|Supplier response|Score\n1|{A}\n2|{B}",
    "Change_log": "Version|Date|Description\n1|2031-01-01|Add a row on gates\n2|2031-02-01|Update the timetable rows",
    "Queries": "No|Question|Authority response\n1|Will you extend the deadline?|No.\n2|Can we visit the quay?|Yes.",
    "Sites": "No|Site|Town\n1|North quay|Skerry\n2|South quay|Holm",
    "Cover": "Ferry booking system\nThe Trust will replace its gates next year.",
}


@pytest.mark.parametrize("name", OTHER_SHEETS)
def test_sheets_that_ask_nothing_give_no_rows(name):
    document = book(Needs=table("Ref|Requirement|Response\n1|{A}\n2|{B}"), **{name: table(OTHER_SHEETS[name])})
    assert [row.place.sheet for row in workbook_rows(document)] == ["Needs", "Needs"]


@pytest.mark.parametrize(
    "name", ["Dashboards", "Price management", "Reference data", "Technical evaluation", "Key requirements"]
)
def test_a_sheet_of_requirements_is_read_whatever_its_name(name):
    assert len(workbook_rows(book(**{name: table("Ref|Requirement|Response\n1|{A}\n2|{B}")}))) == 2


def test_instructions_to_the_bidder_are_rules_and_stand_once():
    guide = [["1. Complete every tab."], ["2. Do not add rows or columns."], ["The Trust runs four ferries."]]
    guide += [["Bids with a changed workbook will be rejected."], ["Do not add rows or columns."]]
    rows = workbook_rows(book(Instructions=guide))
    assert [(row.ref, row.kind) for row in rows] == [
        ("1.", Kind.SUBMISSION_RULE),
        ("2.", Kind.SUBMISSION_RULE),
        ("", Kind.KNOCKOUT),
    ]


def test_sections_come_from_the_sheet_its_banners_and_merged_cells():
    rows = table("Area|Ref|Requirement\n1 Sales\nWeb|1|{A}\n|2|{B}\n2 Support\nGates|3|{D}")
    assert [row.section for row in workbook_rows(book(Lot_1=rows))] == [
        "Lot 1 › 1 Sales › Web",
        "Lot 1 › 1 Sales › Web",
        "Lot 1 › 2 Support › Gates",
    ]


def test_a_header_that_repeats_for_each_section_names_it():
    rows = rows_of(*table("Contacts\nGN-1|Firm name\nGN-2|Firm address\n!Sales||!Answer|!Notes\nSA-1|{A}\nSA-2|{B}"))
    assert [(row.section, row.ref) for row in rows] == [
        ("Contacts", "GN-1"),
        ("Contacts", "GN-2"),
        ("Sales", "SA-1"),
        ("Sales", "SA-2"),
    ]


@pytest.mark.parametrize(
    ("heading", "marks", "strengths"),
    [
        ("Priority", ["Desirable", "Must have", "Essential"], "dmm"),
        ("MoSCoW", ["S", "C", "M"], "ddm"),
        ("Importance", ["M", "L", "H"], "ddm"),
        ("Mandatory?", ["No", "Y", "Yes"], "dmm"),
        ("Type", ["Optional", "Non-mandatory", "Mandatory"], "ddm"),
        ("Weighting", [10, "", 5], "sms"),
        ("Notes", ["", "", ""], "mmd"),
    ],
)
def test_priority_gives_strength_and_wording_stands_in_for_it(heading, marks, strengths):
    rows = rows_of(["Ref", "Requirement", heading], *zip("123", [A, B, C], marks, strict=True))
    assert "".join(row.strength[0] for row in rows) == strengths


def test_ticked_columns_give_strength():
    rows = rows_of(*table("Ref|Requirement|Essential|Desirable\n1|{A}||X\n2|{C}|✓"))
    assert [row.strength for row in rows] == ["desirable", "mandatory"]


def test_pass_or_fail_rows_are_knockouts_and_rejected_tickets_are_not():
    rows = rows_of(*table("Ref|Requirement|Weighting\n1|{A}|Pass/Fail\n2|Expired tickets must be rejected.|5"))
    assert [row.kind for row in rows] == [Kind.KNOCKOUT, Kind.WORKBOOK_ROW]


def test_removed_and_struck_rows_are_withdrawn():
    rows = table("Ref|Requirement|Status\n1|~{A}\n2|Deleted by addendum 2\n3|{B}|Withdrawn\n4|[Removed] {C}")
    rows += [["5", "Deleted bookings must be recoverable."], ["6", "Reserved seats"]]
    assert [row.withdrawn for row in rows_of(*rows)] == [True] * 4 + [False] * 2


def test_an_error_is_no_id_and_repeats_keep_every_place():
    rows = table("ID|Requirement\n#N/A|{A}\n007|{B}")
    found = workbook_rows(book(One=rows, Two=rows))
    assert [(row.ref, str(row.place)) for row in found] == [
        ("", "One!B2"),
        ("007", "One!B3"),
        ("", "Two!B2"),
        ("007", "Two!B3"),
    ]
    assert len({row.version for row in found}) == 2


def test_items_carry_their_lead_in():
    rows = rows_of(*table("Ref|Requirement\n4|The gate must accept:\na|paper tickets\nb|bank cards\n5|{A}"))
    assert [(row.ref, row.lead_in, row.text) for row in rows] == [
        ("4 a", "The gate must accept:", "paper tickets"),
        ("4 b", "The gate must accept:", "bank cards"),
        ("5", "", A),
    ]


def test_a_title_column_leads_in_to_the_description():
    rows = rows_of(*table("ID|Requirement|Description\n1|Export|{A}\n2|Timetables|{B}\n3|Gift cards"))
    assert [(row.lead_in, row.text) for row in rows] == [("Export", A), ("Timetables", B), ("", "Gift cards")]


def test_abilities_need_proof_and_promises_do_not():
    assert [row.needs_proof for row in rows_of(["ID", "Requirement"], [1, A], [2, D])] == [True, False]


def test_the_layout_says_where_answers_go():
    document = book(Needs=table("Title\nRef|Requirement|Priority|Compliance|Comments\n1|{A}|M\n2|{B}|M"))
    [layout] = [layout for _, layouts in laid_out(document) for layout in layouts]
    assert (layout.header_row, layout.first_row, layout.last_row) == (1, 2, 3)
    assert (layout.id, layout.requirement, layout.priorities, layout.answer, layout.comment) == (0, 1, (2,), 3, 4)


def test_items_numbered_like_any_row_are_known_by_their_semicolons():
    rows = rows_of(*table("No|Requirement\n1|The gate must log:\n2|Entries; and\n3|Exits.\n4|Spare readers on site."))
    assert [row.lead_in for row in rows] == ["The gate must log:", "The gate must log:", ""]


def test_a_specified_value_carries_its_parameter():
    rows = rows_of(
        *table("No|Parameter|Minimum specification|Complied\n1|Memory|32 GB or more\n2|Ports|4\n3|Case|Steel")
    )
    assert [(row.lead_in, row.text) for row in rows] == [("Memory", "32 GB or more"), ("Ports", "4"), ("Case", "Steel")]


def test_questions_across_the_top_of_a_form_are_rows():
    questions = ["How many staff do you employ?", "Where is your data held?", "Who audits you?"]
    assert [row.text for row in rows_of(["Firm", *questions])] == questions


def test_short_features_under_clause_numbers_need_no_header():
    assert [row.text for row in rows_of(*zip(["4.1", "4.2", "4.3"], FEATURES, strict=True))] == FEATURES


def test_eligibility_criteria_are_knockouts_however_softly_worded():
    [row] = rows_of(["No", "Eligibility criteria"], [1, "The bidder should be a registered company."])
    assert (row.kind, row.strength) == (Kind.KNOCKOUT, "mandatory")


def test_a_first_row_of_heading_like_words_is_not_a_second_header():
    rows = rows_of(*table("Feature|Required\nCost history|Yes\nAudit trail|Yes"))
    assert [row.text for row in rows] == ["Cost history", "Audit trail"]


WISHES = ["Heated waiting room on the pier", "Live departure board", "Shelter for twenty bicycles"]


@pytest.mark.parametrize(
    "rows",
    [
        [[wish] for wish in WISHES],
        [["!Bereich", "!Wunsch"], *(["Pier", wish] for wish in WISHES)],
        [["Zone", "Thing", "Over to you"], *(["Pier", wish] for wish in WISHES)],
    ],
)
def test_short_phrases_under_unknown_headings_or_none_are_rows(rows):
    assert [row.text for row in rows_of(*rows)] == WISHES


def test_an_inventory_and_a_list_of_places_are_not_rows():
    boats = [["!Boat", "!Seats", "!Built"], *([f"Small harbour launch {name}", 12, 1990] for name in "ABC")]
    assert rows_of(*boats) == []
    assert rows_of(["North Harbour Pier"], ["Old Town Quay"], ["East Bay Slip"]) == []


def test_beside_real_requirements_a_few_loose_phrases_are_not_rows():
    document = book(Needs=[["ID", "Requirement"], ["R1", A]], Scratch=[[wish] for wish in WISHES])
    assert [row.text for row in workbook_rows(document)] == [A]


def test_beside_requirements_only_firm_rules_for_filling_in_are_rows():
    guide = [["Complete every tab."], ["Bidders must not add rows or columns."]]
    rows = workbook_rows(book(Instructions=guide, Needs=table("Ref|Requirement|Response\n1|{A}\n2|{B}")))
    assert [row.text for row in rows if row.kind is Kind.SUBMISSION_RULE] == ["Bidders must not add rows or columns."]
