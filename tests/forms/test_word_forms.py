"""Finding and filling the blanks of Word forms, and noticing a file from another tender."""

from types import SimpleNamespace

from tests.forms.blank_forms import (
    AWKWARD,
    all_text,
    as_form,
    control,
    field,
    filled,
    line,
    surveyed,
    table,
    with_part,
    word,
)
from workbench.checks.forms import _withheld
from workbench.checks.scoring import criteria_answered
from workbench.documents.forms.comparison import compare_word
from workbench.documents.word.reader import read_word
from workbench.response.builds.draft import Answer, Draft, Section
from workbench.response.forms.choices import Choice
from workbench.response.forms.entries import Why
from workbench.response.forms.filling import Material, entries
from workbench.response.forms.price_lines import PriceLine, set_out
from workbench.tender.strays import marks_of, strays

BOX = "<w14:checkbox><w14:checked w14:val='0'/></w14:checkbox>"
LIST = "<w:dropDownList><w:listItem w:value='Small'/><w:listItem w:value='Large'/></w:dropDownList><w:showingPlcHdr/>"
FORM = word(
    line("Company name: ", field("<w:textInput/>", "Rival Systems plc")),
    line("How will you run the service? Maximum 200 words."),
    line(field("<w:textInput><w:default w:val='Type'/><w:maxLength w:val='900'/></w:textInput>", "Type")),
    line("How will you train our staff?"),
    control("<w:showingPlcHdr/>", line("Click here to enter text.")),
    line("Size of firm: ", control(LIST, "Choose an item.")),
    line("Are you insured? ", control(BOX, "☐"), " Yes ", control(BOX, "☐"), " No"),
    line("Do you pay a living wage? Yes ", field("<w:checkBox/>"), " No ", field("<w:checkBox/>")),
    table(["Requirement", "Yes", "No", "Comments"], ["The supplier must keep records.", "", "", ""]),
    line("Telephone: ______ Signature: ______"),
    line("Describe your approach to risk."),
    table([""]),
    author="Rival Systems plc",
)


def texts(data):
    return [block.text for block in read_word("form.docx", data).blocks]


def test_every_kind_of_blank_is_found_with_what_it_takes():
    slots = surveyed(FORM, "form.docx").places().slots
    assert [(slot.takes, slot.options) for slot in slots] == [
        ("field", ()),
        ("answer", ()),
        ("answer", ()),
        ("code", ("Small", "Large")),
        *[("code", ("Yes", "No"))] * 3,
        ("explanation", ()),
        ("field", ()),
        ("signature", ()),
        ("answer", ()),
    ]
    assert [(limit.most, limit.unit) for limit in slots[1].limits] == [(200, "words"), (900, "characters")]
    assert (slots[0].holds, slots[1].holds, slots[2].label) == ("strangers", "prompt", "How will you train our staff?")


def test_each_is_filled_as_typed_and_the_other_bidder_is_gone():
    values = ["Harbour Ltd", AWKWARD, "One.\nTwo.", "Large", "Yes", "No", "Yes", "For six years.", "0123", "", "A\x07B"]
    result = filled(FORM, {str(number): value for number, value in enumerate(values, 1)}, "form.docx")
    assert " | ".join(texts(result)) == (
        f"Company name: Harbour Ltd | How will you run the service? Maximum 200 words. | {AWKWARD} | "
        "How will you train our staff? | One. | Two. | Size of firm: Large | Are you insured? ☒ Yes ☐ No | "
        "Do you pay a living wage? Yes ☐ No ☒ | Requirement | Yes | No | Comments | The supplier must keep records. | "
        "X | For six years. | Telephone: 0123 Signature: ______ | Describe your approach to risk. | A␇B"
    )
    assert "Rival" not in all_text(result)


def test_an_answer_left_across_paragraphs_of_a_field_is_taken_out():
    left = field("<w:textInput/>", "We began in a shed.").replace("</w:t></w:r>", "</w:t></w:r></w:p><w:p>", 1)
    data = word(line("Describe your history."), line(left.replace("<w:p>", "<w:p><w:r><w:t>It grew.</w:t></w:r>")))
    assert texts(filled(data, {}, "form.docx")) == ["Describe your history."]


def test_the_buyers_guidance_in_a_response_column_is_not_taken_for_an_answer():
    rows = [["Be insured for the work.", "Attach the certificate."], ["Have a help desk.", "Our desk never closes."]]
    slots = surveyed(word(table(["Requirement", "Response"], *rows)), "form.docx").places().slots
    assert [slot.holds for slot in slots] == ["buyers", "strangers"]


def test_the_comparison_catches_a_changed_question_and_a_lost_answer():
    harmed = with_part(FORM, "word/document.xml", lambda xml: xml.replace("train our", "hire our"))
    faults = compare_word(FORM, harmed, "word/document.xml", [0], ["Harbour Ltd"]).faults
    assert "How will you train our staff?” was changed" in faults[0]
    assert "“Harbour Ltd” is missing" in faults[1]


def test_a_file_whose_work_starts_years_apart_or_has_another_number_is_a_stray():
    def found(*openings):
        return list(strays([marks_of(read_word(f"{at}.docx", word(line(text)))) for at, text in enumerate(openings)]))

    start = "The contract start date is {}."
    (stray,) = found(start.format("1 May 2031"), start.format("1 May 2028"))
    assert (stray.file, stray.passage, stray.others_passage) == (
        "1.docx",
        start.format("1 May 2028"),
        start.format("1 May 2031"),
    )
    assert not found(start.format("1 May 2031"), start.format("1 September 2031"))
    assert found("Tender reference: HC-4471", "Tender No. HC-9020")
    assert not found("Tender reference: HC-4471", "Tender No. 4471/B")


def test_a_table_of_prices_takes_priced_lines():
    data = word(table(["Role", "Days", "Day rate", "Cost"], [""] * 4, [""] * 4))
    form = as_form(surveyed(data, "form.docx"), {})
    placed = set_out(form, [PriceLine(description="Analyst", quantity=2, rate=500)], None)
    result = filled(data, {entry.slot.id: value for entry, value in placed}, "form.docx")
    assert texts(result)[4:] == ["Analyst", "2", "500.00", "1,000.00"]


def test_a_plain_total_is_added_up_unless_the_buyer_has_figures_in_its_column():
    def totals(*lines):
        rows = [("Item", "Days", "Cost"), *lines, ("Total excluding VAT", "-", ""), ("Total including VAT", "-", "")]
        places = surveyed(word(table(*rows)), "form.docx").places()
        given = (places, places.proposal, "form.docx", "form.docx", Material([], Draft(sections=()), [], ""))
        typed = {entry.key: Choice(value="10.25") for entry in entries(*given, {}) if entry.slot.price}
        return [entry.value for entry in entries(*given, typed)][-2:]

    assert totals(("Survey", "", ""), ("Report", "", "")) == ["20.50", ""]
    assert totals(("Survey", "", ""), ("Contingency", "-", "500")) == ["", ""]


def test_a_box_left_blank_though_its_text_was_accepted_is_a_blocker():
    form = as_form(surveyed(word(line("How will you train us?"), line("[Insert answer]")), "form.docx"), {})
    box = form.entries[0].model_copy(update={"why": Why.UNAPPROVED, "rows": ("R1",)})

    def found(person):
        said = Answer(
            rows=("R1",), requirement="r", ref="", wording="", part="delivery", sentences=(), accepted_by=person
        )
        draft = Draft(sections=(Section(key="q", title="Q", answers=(said.model_copy(update={"written": "v1"}),)),))
        return [
            one.check for one in _withheld(form.model_copy(update={"entries": (box,)}), SimpleNamespace(draft=draft))
        ]

    assert (found("Ana"), found(None)) == (["form_withheld"], [])


def test_a_box_is_named_by_its_coded_question():
    data = word(line("MS1 Explain how you will start."), line("Say who will lead it."), line("[Insert answer]"))
    assert [slot.label for slot in surveyed(data, "form.docx").places().slots] == ["MS1 Explain how you will start."]


def test_a_filled_price_form_answers_the_criterion_on_cost():
    survey = surveyed(word(table(("Item", "Cost"), ("Survey", ""))), "form.docx")
    draft = Draft(sections=(Section(key="cost", title="Cost", criterion="Cost proposal", owner="Ana", answers=()),))

    def found(values):
        files = SimpleNamespace(forms=[as_form(survey, values)])
        dossier = SimpleNamespace(
            draft=draft,
            costing=SimpleNamespace(price=None),
            buyers_files=files,
            hand_in=SimpleNamespace(deliverables=[]),
        )
        return [finding.check for finding in criteria_answered(dossier)]

    assert (found({}), found({"1": "900"})) == (["empty_criterion"], [])
