import pytest

from workbench.response.claims.finder import voice_of
from workbench.response.drafter.voice import commitment
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind


def said(text, kind=Kind.DUTY, lead_in=""):
    return commitment(
        PackRow.model_construct(text=text, lead_in=lead_in, kind=kind, needs_proof=False, topic="general")
    )


@pytest.mark.parametrize(
    ("lead_in", "text", "promised"),
    [
        ("Catering", "Meals must be served hot.", "Catering: Meals will be served hot."),
        ("", "The Supplier's drivers must:", "Our drivers will:"),
        ("", "Gates must be locked. | Daily", "We will meet this requirement: Gates must be locked; Daily."),
        ("Leaks must be mended.", "A burst pipe", "We will meet this requirement: Leaks must be mended. A burst pipe."),
    ],
)
def test_a_label_a_tables_line_and_the_opening_of_a_list_are_not_run_into_a_sentence(lead_in, text, promised):
    assert said(text, lead_in=lead_in) == promised


@pytest.mark.parametrize(
    ("asked", "promised"),
    [
        ("The Contractor shall not burn waste on site.", "We will not burn waste on site."),
        ("The successful Tenderer is required to: sweep the yard; and", "We will: sweep the yard."),
        ("After a storm, the Supplier must clear the drains.", "After a storm, we will clear the drains."),
        ("Meals must be served hot.", "Meals will be served hot."),
        ("Gates are to be locked by the Contractor.", "Gates will be locked by us."),
        ("The Supplier's drivers shall wear badges.", "Our drivers will wear badges."),
    ],
)
def test_a_duty_is_turned_into_the_firms_promise(asked, promised):
    assert said(asked) == promised


@pytest.mark.parametrize(
    "asked",
    [
        "The Supplier must have five years of experience.",
        "The Supplier shall train its staff.",
        "Should a van break down, another must be sent.",
        "The Supplier shall log his or her hours.",
        "Quality: Must earn half of the marks.",
        "The aim is to cut waste.",
        "Weekly inspection of the boiler.",
        "Invoices must be paid when the Supplier asks.",
    ],
)
def test_words_that_cannot_safely_be_turned_are_repeated(asked):
    assert said(asked) == f"We will meet this requirement: {asked}"


@pytest.mark.parametrize(
    ("asked", "kind", "has_a_sentence"),
    [
        ("Your answer should cover: the routes of the vans", Kind.QUESTION, False),
        ("how calls will be handled", Kind.QUESTION, False),
        ("Finally, describe the handover.", Kind.DUTY, False),
        ("The Supplier shall explain each bill to the tenant.", Kind.DUTY, True),
        ("Can the system print labels?", Kind.QUESTION, True),
        ("Names of the crew", Kind.QUESTION, False),
        ("Bidders must include a route map in their proposal.", Kind.DUTY, False),
        ("Supplier contact name*", Kind.WORKBOOK_ROW, False),
        ("Search by name", Kind.WORKBOOK_ROW, True),
    ],
)
def test_a_request_for_a_description_is_not_answered_by_a_promise_to_meet_it(asked, kind, has_a_sentence):
    assert bool(said(asked, kind)) == has_a_sentence


def test_a_contract_term_is_accepted_in_the_buyers_words():
    term = "The Supplier shall indemnify the Council."
    assert said(term, Kind.CONTRACT_TERM) == f"We accept this term: {term}"


def test_a_rule_of_the_competition_gets_no_sentence():
    assert said("Late tenders will be rejected.", Kind.KNOCKOUT) is None
    assert said("Use twelve-point type.", Kind.SUBMISSION_RULE) is None


@pytest.mark.parametrize(
    ("sentence", "voice"),
    [
        ("We hold a waste carrier's licence.", "claim"),
        ("Last year, we resurfaced forty roads.", "claim"),
        ("Our depot is accredited to ISO 14001.", "claim"),
        ("We will resurface the car park.", "commitment"),
        ("Our foreman will have a radio.", "commitment"),
        ("We understand that the school stays open.", "narrative"),
        ("Potholes cost drivers money.", "narrative"),
    ],
)
def test_a_claim_is_told_from_a_promise_and_from_narrative(sentence, voice):
    assert voice_of(sentence) == voice
