"""Tenders whose headings, parties and verbs are in no vocabulary, and rows that are easily sorted wrongly."""

import pytest

from workbench.documents.reader import read_document
from workbench.tender.extract import extract_rows
from workbench.tender.rows import Kind, Strength


def rows_of(*paragraphs):
    return extract_rows(read_document("tender.md", "\n\n".join(paragraphs).encode()))


def texts(*paragraphs):
    return [row.text for row in rows_of(*paragraphs)]


def knockouts(*paragraphs):
    return [row.text for row in rows_of(*paragraphs) if row.kind is Kind.KNOCKOUT]


def test_a_bare_list_under_an_unknown_heading_is_taken_and_under_background_is_not():
    items = ["Two lifebuoys on each pontoon", "Lighting of at least 50 lux", "Non-slip decking"]
    listed = "\n".join(f"- {item}" for item in items)
    assert texts("# Pontoons", listed) == items
    assert texts("# Background", "- A fishing port since 1840\n- Two marinas\n- A lifeboat station") == []


def test_a_table_of_parameters_is_taken_and_a_timetable_is_not():
    assert len(texts("# Dredger", "|Parameter|Minimum|\n|-|-|\n|Reach|14 metres|\n|Bucket|900 litres|")) == 2
    assert texts("# Dredger", "|Event|Date|\n|-|-|\n|Notice issued|4 May|\n|Award|9 July|") == []


def test_the_bidder_is_whoever_does_the_work():
    duties = ["The Boatbuilder will paint the hull.", "The Boatbuilder keeps a log."]
    assert texts("# Hull", *duties, "The Council will inspect the hull.") == duties


def test_a_plural_of_the_buyers_own_name_is_the_bidders():
    duty = "Agencies must vet every temporary worker."
    assert texts("# Vetting", "The Agency reserves the right to audit.", duty) == [duty]


def test_the_selected_agency_is_the_bidder():
    assert texts("The selected agency will:", "- Chart the channel\n- Buoy the wrecks") == [
        "Chart the channel",
        "Buoy the wrecks",
    ]


def test_initials_that_are_bound_again_and_again_are_not_the_buyer():
    duties = [f"HP shall keep the {thing} in repair." for thing in ("ramp", "gate", "winch", "slip")]
    asides = [f"HP may use the {thing}." for thing in ("yard", "shed", "crane")]
    assert set(duties) <= set(texts("# Terms", *duties, *asides))


@pytest.mark.parametrize(
    "sentence",
    ["Caulk all seams before painting.", "Ropes are not to be spliced.", "Welding on deck is expressly prohibited."],
)
def test_trade_verbs_and_roundabout_bans_are_rows(sentence):
    assert texts("# Hull", sentence) == [sentence]


def test_an_introduction_that_has_swallowed_later_parts_silences_nothing():
    duties = [f"Berth {number} must be swept." for number in range(8)]
    assert "Spare fenders" in texts("# Introduction", *duties, "## Stores", "- Spare fenders\n- Mooring lines")


def test_an_item_with_parts_under_it_is_still_a_row():
    assert "Survey report" in texts("The Supplier shall deliver:", "1. Survey report\n   - Soundings\n2. Charts")


def test_a_numbered_question_lends_its_number_and_weight_to_its_points():
    question, *points = rows_of(
        "# 8 Quality",
        "## Q2 Crewing (Weighting 15%, 500 words)",
        "Describe your crewing plan. Your answer should cover:",
        "- how leave will be covered; and\n- night sailings.",
    )
    assert len(points) == 2
    assert {(row.ref, row.kind, row.strength) for row in [question, *points]} == {
        ("Q2", Kind.QUESTION, Strength.SCORED)
    }
    assert question.needs_proof
    assert not any(point.needs_proof for point in points)


@pytest.mark.parametrize(
    ("heading", "sentence"),
    [
        ("Quality questions", "Answer every question."),
        ("Instructions to tenderers", "Tell the Council promptly if your ownership changes."),
        ("Specification", "Before acceptance the Supplier must demonstrate that the ramp lowers."),
    ],
)
def test_instructions_and_duties_are_not_questions(heading, sentence):
    (row,) = rows_of(f"# {heading}", sentence)
    assert row.kind is not Kind.QUESTION


def test_an_appendix_does_not_bear_the_number_of_the_last_section():
    (row,) = rows_of("# 9 Conditions", "## Appendix B Prices", "Prices must be in euros.")
    assert (row.ref, row.section) == ("Appendix B", "Appendix B Prices")


def test_a_product_needs_proof_unless_it_is_yet_to_be_built():
    feature = "The system must print boarding cards."
    assert rows_of("# Scope", feature)[-1].needs_proof
    assert not rows_of("# Scope", "The Supplier shall design and build the system.", feature)[-1].needs_proof


def test_a_repeated_knockout_counts_once():
    rule = "Bids from unregistered carriers will be rejected."
    mark = "Bids must achieve a minimum score of 70% to proceed."
    again = "Bidders must score at least 70% for their bid to be priced."
    assert knockouts("# Bidding", rule, mark, "# Evaluation", rule, again) == [rule, mark]


def test_a_bare_consequence_and_a_late_protest_are_not_knockouts():
    assert knockouts("# Evaluation", "If a bid is found non-responsive, it shall be set aside.") == []
    assert knockouts("# Protests", "Submissions received after the deadline will not be considered.") == []


@pytest.mark.parametrize(
    ("number", "asked"),
    [
        ("MS1", "MS1. Explain how you will answer complaints promptly."),
        ("AQ2", "AQ2 Provide your staffing chart in no more than 2 pages."),
        ("SV-3", "SV-3 Describe your apprenticeships."),
        ("4.2", "4.2 Explain how you handle complaints."),
        ("B4", "| Ref | Question |\n|---|---|\n| B4 | Provide your training plan in no more than 2 pages. |"),
    ],
)
def test_a_numbered_request_is_a_question_under_its_number(number, asked):
    *_, row = rows_of("# Method statements", "Tenders must be sent by email as PDF files.", asked)
    assert (row.kind, row.ref) == (Kind.QUESTION, number)


def test_a_code_that_opens_a_statement_is_no_question_number():
    (row,) = rows_of("# Format of tenders", "A4 Paper must be used for the tender.")
    assert (row.kind, row.ref) == (Kind.SUBMISSION_RULE, "")


def test_housekeeping_among_the_conditions_is_no_knockout():
    fatal = ["Bids must be signed by a director.", "Bids sent by fax will not be accepted."]
    minor = ["Bidders must mark the parcel with the tender number.", "Bidders must use the checklist."]
    assert knockouts("# 3 Mandatory requirements", "## 3.1 Submission of bids", *fatal, *minor) == fatal


def test_a_knockout_is_not_counted_again_as_its_threat_or_as_a_stage_to_pass():
    rule = "Bidders must accept the harbour bylaws."
    assert knockouts(
        "# Evaluation",
        "A bidder must pass each stage to be eligible for the next.",
        "# Mandatory requirements",
        rule,
        "Failure to accept the harbour bylaws will result in disqualification.",
    ) == [rule]


def test_a_line_of_the_contents_set_as_a_heading_numbers_nothing_after_it():
    (row,) = rows_of("# 8.3 Staffing ... 49", "The Supplier shall grit the paths.")
    assert (row.ref, row.section) == ("", "")


@pytest.mark.parametrize(("how", "in_the_bid"), [("with", True), ("in accordance with", False)])
def test_what_comes_with_the_proposal_is_met_in_the_bid_even_among_the_duties(how, in_the_bid):
    duties = [f"The Contractor shall {job} the ramps monthly." for job in ("clean", "paint", "inspect", "repair")]
    *_, row = rows_of("# Scope of services", *duties, f"The Contractor shall provide a handover {how} its proposal.")
    assert (row.kind is not Kind.DUTY) == in_the_bid


def test_the_lines_of_a_contact_are_no_rows():
    rule = "Bidders must send all letters about the tender to:"
    assert texts("# Contact", rule, "Jo Marsh", "Harbour Manager", "Coastal Services", "jo@ferry.example") == [rule]
