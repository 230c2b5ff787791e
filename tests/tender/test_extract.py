import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.documents.blocks import Block, BlockKind, Cell, Document, Format
from workbench.documents.reader import read_document
from workbench.tender.extract import extract_rows
from workbench.tender.rows import Kind, Strength


def rows_of(markdown):
    return extract_rows(read_document("tender.md", markdown.encode()))


def texts(markdown):
    return [row.text for row in rows_of(markdown)]


def only_row(heading, sentence):
    (row,) = rows_of(f"# {heading}\n\n{sentence}\n")
    return row


@pytest.mark.parametrize(
    "sentence",
    [
        "The Supplier shall grit the paths before dawn.",
        "Salt must be stored under cover.",
        "Spreaders are to be calibrated every autumn.",
        "The Supplier will send a log after each run.",
        "Describe your plan for a long freeze.",
        "How many drivers can you call on?",
        "Parking on the verges is prohibited.",
        "We expect suppliers to reuse pallets.",
    ],
)
def test_modals_orders_questions_and_implicit_rules_are_rows(sentence):
    assert texts(f"# Services\n\n{sentence}\n") == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "The Council shall publish the routes.",
        "The Council reserves the right to change a route.",
        "The Supplier will not be required to clear private drives.",
        "The Supplier will be notified by the Council of any change.",
        '"Route" shall mean a numbered list of streets.',
        "The district has 400 miles of road.",
        "The aim is to keep buses running.",
        "Signature: ______________",
    ],
)
def test_the_buyers_duties_definitions_background_and_blanks_are_not(sentence):
    assert texts(f"# General\n\n{sentence}\n") == []


def test_a_row_is_one_sentence_and_its_place_holds_its_words():
    document = read_document("tender.md", b"Winters are long. The Supplier shall grit. The Supplier shall plough.")
    rows = extract_rows(document)
    assert [document.blocks[row.place.block].text[row.place.start : row.place.end] for row in rows] == [
        "The Supplier shall grit.",
        "The Supplier shall plough.",
    ]


def test_list_items_are_rows_with_their_lead_in_and_whole_number():
    rows = rows_of("4.2 The Supplier shall:\n\n(a) grit the paths; and\n\n(b) refill the bins.\n")
    assert [(row.ref, row.lead_in, row.text) for row in rows] == [
        ("4.2(a)", "The Supplier shall:", "grit the paths; and"),
        ("4.2(b)", "The Supplier shall:", "refill the bins."),
    ]


def test_items_under_the_buyers_lead_in_are_not_rows():
    assert texts("The Council will:\n\n- provide the salt\n- maintain the depot\n") == []


def test_a_list_under_a_heading_that_asks_needs_no_lead_in():
    rows = rows_of("# Deliverables\n\n1. Route Maps\n2. Salt Stock Report\n")
    assert [(row.lead_in, row.text) for row in rows] == [
        ("Deliverables", "Route Maps"),
        ("Deliverables", "Salt Stock Report"),
    ]


def test_a_table_row_takes_its_id_and_priority_from_its_cells():
    rows = rows_of(
        "# Requirements\n\n| ID | Requirement | Priority |\n|---|---|---|\n"
        "| R1 | Ability to track each lorry | Must |\n| R2 | The system shall show road temperatures. | Could |\n"
    )
    assert [(row.ref, row.strength) for row in rows] == [("R1", Strength.MANDATORY), ("R2", Strength.DESIRABLE)]


def test_a_numbered_clause_ends_the_heading_before_it():
    rows = rows_of(
        "## 7. Insurance\n\nThe Supplier shall insure the lorries.\n\n"
        "8\\. Records. The Supplier shall keep every log.\n"
    )
    assert [(row.ref, row.section) for row in rows] == [("7", "7. Insurance"), ("8", "8. Records")]


def test_a_long_tender_has_dozens_of_sections_not_hundreds():
    parts = (
        f"# {part} Part\n\n" + "".join(f"## {part}.{at} Task\n\nThe Supplier shall grit.\n\n" for at in range(1, 21))
        for part in range(1, 21)
    )
    assert 15 <= len({row.section for row in rows_of("".join(parts))}) <= 60


@pytest.mark.parametrize(
    ("heading", "sentence", "kind", "proof"),
    [
        ("Minimum qualifications", "The bidder must have five years of experience.", Kind.KNOCKOUT, True),
        ("Eligibility criteria", "The bidder must have a depot in the county.", Kind.KNOCKOUT, True),
        ("Instructions", "Late tenders will be rejected.", Kind.KNOCKOUT, False),
        ("Instructions", "Posted or faxed bids will not be accepted.", Kind.KNOCKOUT, False),
        ("Instructions", "Bidders must attend the compulsory site visit.", Kind.KNOCKOUT, False),
        ("Instructions", "Only bids from licensed hauliers will be considered.", Kind.KNOCKOUT, True),
        ("Evaluation", "Tenders must score at least 70% for quality.", Kind.KNOCKOUT, False),
        ("Instructions", "Tenders must be typed in an 11 point font.", Kind.SUBMISSION_RULE, False),
        ("Instructions", "Tenders that are not numbered may be rejected.", Kind.SUBMISSION_RULE, False),
        ("Your response", "Describe a similar contract that you ran.", Kind.QUESTION, True),
        ("Scope of work", "The Contractor shall grit the paths.", Kind.DUTY, False),
        ("Scope of work", "The system must export a log of each run.", Kind.DUTY, True),
        ("Terms and conditions", "The Contractor shall indemnify the Council.", Kind.CONTRACT_TERM, False),
        ("Declaration", "We certify that our prices were set independently.", Kind.DECLARATION, False),
    ],
)
def test_rows_are_sorted_by_what_the_team_must_do(heading, sentence, kind, proof):
    row = only_row(heading, sentence)
    assert (row.kind, row.needs_proof) == (kind, proof)


def test_a_bare_consequence_makes_a_knockout_of_the_rule_before_it():
    rows = rows_of("# Instructions\n\nBidders must sign the price form. Failure to do so will disqualify the bid.\n")
    assert [row.text for row in rows if row.kind is Kind.KNOCKOUT] == ["Bidders must sign the price form."]


def test_each_listed_condition_is_a_knockout_and_their_lead_in_is_not():
    rows = rows_of(
        "Bidders must satisfy the following eligibility criteria to take part in this tender:\n\n"
        "- A valid haulage licence\n- Three years of audited accounts\n"
    )
    knockouts = [row.text for row in rows if row.kind is Kind.KNOCKOUT]
    assert knockouts == ["A valid haulage licence", "Three years of audited accounts"]


def test_a_late_complaint_is_no_knockout():
    rows = rows_of("# Complaints\n\nComplaints about this tender received after the deadline will not be considered.\n")
    assert Kind.KNOCKOUT not in {row.kind for row in rows}


@pytest.mark.parametrize(
    ("sentence", "strength"),
    [
        ("The Supplier must wash the lorries.", Strength.MANDATORY),
        ("The Supplier should wash the lorries.", Strength.DESIRABLE),
        ("Bidders are encouraged to use electric vans.", Strength.DESIRABLE),
        ("Describe your depot (20 points).", Strength.SCORED),
    ],
)
def test_strength_follows_the_verb(sentence, strength):
    assert only_row("Services", sentence).strength is strength


WORDS = "the Supplier shall not be by , ; : ( ) . ? no in event Describe following will that which must 1 ² is to"
BLOCKS = st.builds(
    Block,
    kind=st.sampled_from(BlockKind),
    text=st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join),
    label=st.sampled_from(["", "", "•", "1.", "2.", "(a)", "(i)", "1.1", "²"]),
    level=st.integers(0, 3),
    bold=st.booleans(),
    cell=st.none() | st.builds(Cell, st.just(0), st.integers(0, 2), st.integers(0, 2)),
)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(BLOCKS, max_size=12))
def test_any_blocks_give_rows_in_order_that_start_with_the_words_at_their_place(blocks):
    rows = extract_rows(Document(name="odd", format=Format.TEXT, blocks=tuple(blocks)))
    places = [(row.place.block, row.place.start) for row in rows]
    assert places == sorted(places)
    for row in rows:
        assert row.text.startswith(blocks[row.place.block].text[row.place.start : row.place.end])


@pytest.mark.parametrize(
    "question",
    [
        "Q3 Describe how you handle complaints (Weighting 10%, maximum 200 words)",
        "Q4 - Explain your plan for a long freeze (Weighting 15%)",
        "Question 5: How will you train the drivers (Weighting 5%, maximum 100 words)",
    ],
)
def test_a_numbered_question_needs_no_full_stop(question):
    row = only_row("Quality", question)
    assert (row.text, row.kind, row.strength) == (question, Kind.QUESTION, Strength.SCORED)
