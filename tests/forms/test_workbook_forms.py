"""Finding and filling the cells of workbooks and CSV files."""

from io import BytesIO

import openpyxl
import pytest

from tests.forms.blank_forms import (
    AWKWARD,
    all_text,
    as_form,
    filled,
    price_form,
    requirements,
    surveyed,
    with_part,
    workbook,
)
from workbench.documents.forms.book import Book
from workbench.documents.forms.comparison import compare_workbooks
from workbench.documents.forms.references import Spot
from workbench.documents.forms.results import results
from workbench.documents.forms.workbook import fill_workbook
from workbench.errors import BadInput
from workbench.response.builds.draft import Draft
from workbench.response.forms import codes
from workbench.response.forms.choices import Choice
from workbench.response.forms.cues import proposed_codes
from workbench.response.forms.filling import Material, entries
from workbench.response.forms.price_lines import PriceLine, set_out
from workbench.response.rows.standing import RegisterRow, Status
from workbench.tender.rows import Kind

NEEDS = ("The system must export reports.", "The system must keep an audit trail.", "Users must sign in once.")
SHEET = "xl/worksheets/sheet1.xml"


def test_text_comes_out_as_typed_and_the_same_each_time():
    data, values = requirements(*NEEDS), {"Needs!D4": f" {AWKWARD}\x07\nMore", "Needs!C4": "Standard"}
    result = filled(data, values)
    book = Book(result)
    assert book.grids["Needs"].texts[3, 3] == values["Needs!D4"]
    assert not book.grids["Needs"].formulas
    assert book.choices(Spot("Needs", 3, 2)) == ("Standard", "Configured", "Partly", "Not offered")
    assert result == filled(data, values)


def test_text_that_no_cell_can_hold_is_refused():
    with pytest.raises(BadInput, match="32,768 characters, and a cell holds 32,767"):
        filled(requirements(*NEEDS), {"Needs!D4": "x" * 32_768})


def test_the_proposal_reads_columns_codes_limits_and_the_name_cell():
    places = surveyed(requirements(*NEEDS)).places()
    assert [(one.answer, one.comment) for one in places.proposal.columns] == [("C", "D")]
    assert [(code.meaning, code.explained) for code in places.proposal.codes] == [
        ("met", False),
        ("met", False),
        ("partly", False),
        ("not_met", True),
    ]
    slots = {slot.id: slot for slot in places.slots}
    assert slots["Needs!B1"].facts == ("firm",)
    assert [limit.most for limit in slots["Needs!D5"].limits] == [12]


def test_dropdowns_are_read_for_each_row_through_names_other_sheets_and_extensions():
    def draw(book):
        sheet, lists = book.add_worksheet("Form"), book.add_worksheet("Our lists")
        lists.write_column("A1", ["Cloud", "On site"])
        lists.write_column("B1", ["Yes", "No"])
        book.define_name("Hosting", "='Our lists'!$A$1:$A$2")
        book.define_name("Plain", "='Our lists'!$B$1:$B$2")
        sheet.write_column("A1", ["Hosting", "Plain", "Unknown"])
        sheet.data_validation("B1:B3", {"validate": "list", "source": "=INDIRECT(A1)"})

    extension = (
        '<extLst><ext uri="u"><x:dataValidation xmlns:x="x14" type="list"><x:formula1>'
        "<x:f>'Our lists'!$B$1:$B$2</x:f></x:formula1>"
        "<x:sqref>C1 C5:C6</x:sqref></x:dataValidation></ext></extLst></worksheet>"
    )
    book = Book(with_part(workbook(draw), SHEET, lambda xml: xml.replace("</worksheet>", extension)))
    assert [book.choices(Spot("Form", row, 1)) for row in range(4)] == [("Cloud", "On site"), ("Yes", "No"), None, ()]
    assert book.choices(Spot("Form", 5, 2)) == ("Yes", "No")


def test_formula_merged_and_locked_cells_are_refused():
    def draw(book):
        sheet, unlocked = book.add_worksheet("S"), book.add_format({"locked": False})
        sheet.protect()
        sheet.write_formula("A1", "=1+1", unlocked)
        sheet.merge_range("A2:B2", "", unlocked)

    data = workbook(draw)
    for cell, cause in {(0, 0): "formula", (1, 1): "merged", (2, 0): "locked"}.items():
        with pytest.raises(BadInput, match=cause):
            fill_workbook(data, Book(data), {Spot("S", *cell): "x"})


def test_someone_elses_answers_and_name_leave_the_file_and_the_buyers_note_stays():
    def draw(book):
        book.set_properties({"company": "Rival Systems plc"})
        sheet = book.add_worksheet("Q")
        sheet.write_row("B1", ["Name of tenderer", "Rival Systems plc"])
        sheet.write_row("B3", ["No.", "Question", "Supplier response"])
        sheet.write_row("B4", ["1", "How do you test releases?", "Our robots test them."])
        sheet.write_row("B5", ["2", "How do you train staff?", "No response required"])
        sheet.write_row("B6", ["3", "How do you back up data?", "[Your answer]"])

    data = workbook(draw)
    assert [slot.holds for slot in surveyed(data).places().slots] == ["strangers", "strangers", "buyers", "prompt"]
    text = all_text(filled(data, {"Q!C1": "Harbour Ltd"}))
    assert "Rival" not in text
    assert "robots" not in text
    assert "No response required" in text


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("<dataValidations", "<sheetProtection/><dataValidations", "rules"),
        ('<c r="A1" t="s"><v>0<', '<c r="A1" t="s"><v>1<', "A1 was changed"),
        ('<c r="A1"', '<c r="A1" s="1"', "style"),
        (">Standard</t>", ">Partly</t>", "does not hold its answer"),
    ],
)
def test_the_comparison_catches_any_other_change(old, new, fault):
    data, contents = requirements(*NEEDS), {Spot("Needs", 3, 2): "Standard"}
    book = Book(data)
    harmed = with_part(fill_workbook(data, book, contents), SHEET, lambda xml: xml.replace(old, new))
    assert fault in " ".join(compare_workbooks(data, harmed, book, contents).faults)


def test_a_price_form_loses_its_samples_and_shows_no_stale_result():
    data = workbook(price_form)
    lines = [PriceLine(description="Analyst", quantity=20, rate="650.50"), PriceLine(description="Expenses", amount=90)]
    values = {entry.slot.id: value for entry, value in set_out(as_form(surveyed(data), {}), lines, None)}
    result = filled(data, values)
    sheet = openpyxl.load_workbook(BytesIO(result), data_only=True).active
    assert [sheet[cell].value for cell in ("B3", "D3", "E6", "E7", "E9")] == ["Analyst", 650.5, 90, 13100, None]
    assert Book(result).grids["Fees"].formulas == Book(data).grids["Fees"].formulas
    assert "Example" not in all_text(result)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([PriceLine(description="Analyst", rate=1)] * 4, "no free line"),
        ([PriceLine(description="Analyst", rate=90, unit="hour")], "by the hour, and the form by the day"),
        ([PriceLine(description="Set-up", amount=9000)], "as a lump sum, and the form by the day"),
    ],
)
def test_prices_that_do_not_fit_the_form_are_refused(lines, cause):
    with pytest.raises(BadInput, match=cause):
        list(set_out(as_form(surveyed(workbook(price_form)), {}), lines, None))


def test_a_look_up_of_the_question_keeps_its_result_when_the_answer_beside_it_changes():
    def draw(book):
        sheet = book.add_worksheet("S")
        sheet.write_formula("E1", "=VLOOKUP(A1,$A$1:$C$9,2,0)")
        sheet.write_formula("E2", "=E3&E3")
        sheet.write_formula("E3", "=VLOOKUP(A1,$A$1:$C$9,3,0)")

    assert [spot.address for spot in results(Book(workbook(draw)), {Spot("S", 0, 2): "Yes"})] == ["E2", "E3"]


def test_a_csv_file_keeps_its_separator_and_takes_its_codes_from_the_heading():
    data = "\r\n".join(["Ref;Requirement;Compliant (Y/N);Comments", *(f"{n};{t};;" for n, t in enumerate(NEEDS, 1))])
    assert surveyed(data.encode(), "form.csv").places().slots[0].options == ("Y", "N")
    result = filled(data.encode(), {"C2": "Y", "D2": "=1+1; é"}, "form.csv")
    assert result.decode("utf-8-sig").split("\r\n")[1] == f'1;{NEEDS[0]};Y;"\'=1+1; é"'


@pytest.mark.parametrize(
    ("values", "meanings"),
    [
        (("Fully compliant", "Partially compliant", "Non-compliant", "N/A"), "met partly not_met not_applicable"),
        (("Yes - no changes needed", "Not yet - planned", "No, not planned"), "met partly not_met"),
        (("3", "2", "0"), "met partly not_met"),
        (("Own servers", "Public cloud", "Other"), "states states states"),
    ],
)
def test_a_codes_meaning_comes_from_its_words_or_its_key(values, meanings):
    key = {"3": "Available today.", "2": "On the roadmap.", "0": "Not supported."}
    assert [code.meaning for code in proposed_codes([values], key, [])] == meanings.split()


@pytest.mark.parametrize(
    ("wording", "answer", "implied"),
    [
        ("Data must be encrypted.", "It is encrypted.", "Yes"),
        ("Data must be encrypted.", "We do not encrypt backups.", ""),
        ("Do you use subcontractors?", "Our staff do all the work.", ""),
        ("Have you had a breach?", "No. We have had none.", "No"),
        ("Have you had a breach?", "Our record is clean.", ""),
    ],
)
def test_a_code_is_given_only_where_it_is_no_judgement(wording, answer, implied):
    known = {code.value: code for code in proposed_codes([("Yes", "No")], {}, [])}
    meanings = codes.meanings_for(("Yes", "No"), known, wording)
    assert codes.implied(meanings, wording, answer) == implied
    assert codes.allowed(meanings, Status.GAP) == (() if "breach" in wording else ("No",))


def test_a_column_for_each_code_is_marked_and_an_old_mark_is_cleared():
    def draw(book):
        sheet = book.add_worksheet("Matrix")
        sheet.write_row("A1", ["ID", "Requirement", "Standard", "Custom", "Future", "Not available", "Comments"])
        for row, text in enumerate(NEEDS, 1):
            sheet.write_row(row, 0, [f"F{row}", text, None, None, "x" if row == 1 else None])

    texts = Book(filled(workbook(draw), {"Matrix!C2": "Custom", "Matrix!G2": "A script."})).grids["Matrix"].texts
    assert {cell: text for cell, text in texts.items() if cell[0] and cell[1] > 1} == {(1, 3): "X", (1, 6): "A script."}


def test_a_box_under_each_question_is_found_with_its_limit():
    def draw(book):
        sheet = book.add_worksheet("Quality")
        sheet.write_row("A1", ["No.", "Question", "Weighting"])
        for at, topic in enumerate(["mobilise", "staff", "improve"]):
            sheet.write_row(1 + 4 * at, 0, [f"Q{at + 1}", f"Describe how you will {topic} the service.", "10%"])
            sheet.write(2 + 4 * at, 1, "Your response (300 words):")
            sheet.merge_range(3 + 4 * at, 1, 4 + 4 * at, 2, "")

    slots = surveyed(workbook(draw)).places().slots
    assert [(slot.spot.address, slot.limits[0].most) for slot in slots] == [("B4", 300), ("B8", 300), ("B12", 300)]


def test_the_buyers_own_items_and_quantities_take_just_a_rate():
    def draw(book):
        sheet = book.add_worksheet("Schedule")
        sheet.write_row("A1", ["Item", "Description", "Qty", "Unit price", "Extended price"])
        for row, item in enumerate(["Annual licence", "Training course"], 2):
            sheet.write_row(row - 1, 0, [row - 1, item, 4, None, f"=C{row}*D{row}"])
        sheet.write_row("D4", ["Total", "=SUM(E2:E3)"])

    form = as_form(surveyed(workbook(draw)), {})
    placed = set_out(form, [PriceLine(description="Training", rate=300)], None)
    assert {entry.slot.id: value for entry, value in placed} == {"Schedule!D3": "300", "Schedule!D2": ""}


def test_only_a_row_whose_answer_needs_it_is_made_taller():
    def draw(book):
        sheet, wrapped = book.add_worksheet("Needs"), book.add_format({"text_wrap": True})
        sheet.set_column("B:C", 30, wrapped)
        sheet.write_row("A1", ["Ref", "Requirement", "Response"])
        for number, text in enumerate(NEEDS, 1):
            sheet.write_row(number, 0, [f"N{number}", text])
            sheet.set_row(number, 30)

    data = workbook(draw)
    result = filled(data, {"Needs!C2": "It exports every report. " * 10, "Needs!C3": "It does."})
    long, short, blank = (openpyxl.load_workbook(BytesIO(result)).active.row_dimensions[at].height for at in (2, 3, 4))
    assert (9 * 14 < long < 12 * 15, short, blank) == (True, 30, 30)
    stretched = with_part(data, SHEET, lambda xml: xml.replace('ht="30"', 'ht="90"'))
    assert compare_workbooks(data, stretched, Book(data), {}).faults


def test_a_header_of_two_rows_gives_the_columns_and_a_bare_label_takes_the_firms_name():
    def draw(book):
        sheet = book.add_worksheet("Needs")
        sheet.write("A1", "Bidder:")
        sheet.write_row("A3", ["Item", "Service requirement", "For the bidder", "", "", "Score"])
        sheet.write_row("C4", ["Compliance (C / PC / NC)", "How will you meet it? (max 600 characters)", "Page"])
        for number, text in enumerate(NEEDS, 1):
            sheet.write_row(3 + number, 0, [f"4.{number}", text])

    name, code, words = surveyed(workbook(draw)).places().slots[:3]
    assert (name.facts, code.id, code.options) == (("firm",), "Needs!C5", ("C", "PC", "NC"))
    assert (words.id, [limit.most for limit in words.limits]) == ("Needs!D5", [600])


def test_answers_may_stand_to_the_left_of_the_requirements():
    data = "\n".join(["Comments,Compliant (Yes/No),Requirement", *(f",,{text}" for text in NEEDS)]).encode()
    (columns,) = surveyed(data, "form.csv").places().proposal.columns
    assert (columns.answer, columns.comment, columns.values) == ("B", "A", ("Yes", "No"))


def test_a_further_column_takes_only_what_is_typed_and_no_yes_for_an_open_row():
    headings = ["Available from", "Certified? (Y/N)", "Evaluator's score"]
    data, plain = (requirements("Permits must be sent by post.", further=more) for more in (headings, ()))
    survey = surveyed(data)
    places, asking = survey.places(), survey.places().slots[1].blocks[-1]
    row = RegisterRow.model_construct(
        id="R1",
        version="v",
        file="f",
        kind=Kind.WORKBOOK_ROW,
        status=Status.GAP,
        text="",
        place=survey.document.place(asking),
    )
    given = (places, places.proposal, "f", "f", Material([row], Draft(sections=()), [], ""))
    date, certified = (entry for entry in entries(*given, {}) if entry.slot.heading)
    assert (date.slot.id, date.blank, certified.allowed) == ("Needs!E4", False, ("N",))

    chosen = {date.key: Choice(value="2028"), certified.key: Choice(value="Y")}
    assert [(e.value, e.why) for e in entries(*given, chosen)][-2:] == [("2028", "chosen"), ("", "beyond_status")]
    assert openpyxl.load_workbook(BytesIO(filled(data, {"Needs!E4": "2028"}))).active["E4"].value == 2028
    assert places.proposal == surveyed(plain).places().proposal
