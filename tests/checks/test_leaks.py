import pytest

from workbench.checks.personal_data import Personal, personal_data_in
from workbench.checks.scoring import points_elsewhere
from workbench.library.clients import ClientNames, same_client, spellings
from workbench.library.resemblance import Corpus, as_text, sentences_of

PAST = """\
Our approach
We will spend the first fortnight riding with your repair crews, noting each point at which a job stalls.
The simplest repairs will be released first, and further trades added as the diary rules are proved.
Tenants will receive a text message on the morning of the visit, with the name of the operative and a two-hour window.
We will hold a monthly meeting.
"""


def taken(text):
    return [echo.at for echo in Corpus([as_text(sentences_of(PAST))]).taken(tuple(sentences_of(text)))]


@pytest.mark.parametrize(
    "text",
    [
        "We will spend the first fortnight riding with your repair crews, noting each point at which a job stalls.",
        "On the morning of the visit residents get a text message giving the operative's name and a two-hour slot.",
        "Our first fortnight will be spent alongside your crews, to see where a job stalls. "
        "We will release the easiest repairs first and add more trades once the diary rules are proven.",
        "Tenants will receive a text message on the morning of the visit. "
        "It has the operative's name and a two-hour window.",
    ],
)
def test_text_is_traced_to_a_past_proposal_even_when_reworded(text):
    assert taken(text)


@pytest.mark.parametrize(
    "text",
    [
        "We will hold a monthly meeting.",
        "Tenants will be able to report a repair online. We will text them when the job is closed.",
        "In the first fortnight we will interview the permit officers and map each form.",
    ],
)
def test_stock_sentences_and_fresh_words_on_the_same_subject_are_not(text):
    assert not taken(text)


def test_a_client_is_found_by_its_name_its_initials_and_its_short_forms():
    clients = ("Thornby Vale Housing Trust", "Northern Water Ltd", "Department of Transport")
    names = ClientNames(spelling for client in clients for spelling in spellings(client, ()))
    named = ("for THORNBY VALE HOUSING TRUST", "TVHT's tenants", "at Thornby", "Thornby Vale staff", "Northern Water")
    unnamed = ("Northern depots use less water.", "The Housing Trust", "Transport is by rail.", "the vale")
    assert [text for text in named if not names.found_in(text)] == []
    assert [text for text in unnamed if names.found_in(text)] == []


def test_two_bodies_of_one_town_are_different_clients():
    assert same_client("Ashby Council", "The Ashby Borough Council")
    assert same_client("Ashby Borough Council", "ABC")
    assert not same_client("Ashby Borough Council", "Ashby Housing Trust")
    assert not same_client("Borough Council", "Ashby Borough Council")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Personal.PHONE, "Call Maria on her personal mobile, 07700 900123."),
        (Personal.PHONE, "He can be reached on +44 7700 900456 at weekends."),
        (Personal.PHONE, "Home phone: (555) 010-4477"),
        (Personal.PHONE, "Her cell is 555-010-9921."),
        (Personal.EMAIL, "Write to j.okafor84@gmail.com."),
        (Personal.EMAIL, "His private address is tom@okafor.example."),
        (Personal.ADDRESS, "She lives at 14 Larch Close, Ashby."),
        (Personal.ADDRESS, "Home address | The Old Forge, Ashby AB1 2CD"),
        (Personal.BIRTH, "Our lead (DOB 04/07/1981) joins in May."),
        (Personal.BIRTH, "Maria Lopes was born on 3 March 1979."),
        (Personal.IDENTITY, "Her NI number is QQ 12 34 56 C."),
        (Personal.IDENTITY, "SSN 000-12-3456"),
        (Personal.IDENTITY, "He travels on passport 123456789."),
        (Personal.BANK, "Pay sort code 00-11-22, account 12345678."),
        (Personal.BANK, "IBAN GB00 TEST 0011 2212 3456 78"),
        (Personal.HEALTH, "Maria Lopes is recovering from surgery and returns in June."),
        (Personal.HEALTH, "Our project manager has type 1 diabetes."),
        (Personal.HEALTH, "Funmi is undergoing chemotherapy."),
        (Personal.ADDRESS, "John Smith, 41, of 7 Elm Road, York, will join."),
        (Personal.HEALTH, "Tom was off with depression last year."),
    ],
)
def test_personal_data_is_found(kind, text):
    assert kind in personal_data_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "Call the service desk on 0800 123 4567 or write to help@larkfield.example.",
        "Our office is at 14 Larch Close, Ashby AB1 2CD.",
        "The form will ask for a date of birth and a National Insurance number.",
        "Our company number is 01234567.",
        "Maria Lopes has led a cancer screening programme.",
        "She is trained in mental health first aid.",
        "The service will go live at 3 High Street on 4 May.",
        "Residents can report from home on 0300 123 4567.",
        "Passport checks cover 250000 applicants a year.",
        "The firm was born in 1998.",
        "Questions on personal data go to dpo@larkfield.example.",
        "The mobile app will serve 120 000 000 requests.",
        "If our lead is off sick, a deputy will step in.",
    ],
)
def test_business_contacts_and_talk_about_data_are_not_personal_data(text):
    assert personal_data_in(text) == ()


def test_a_pointer_to_another_answer_is_told_from_a_quarter_or_the_buyers_clause():
    pointers = (
        "See our answer to Question 2.",
        "As described in Q3, we train on site.",
        "Our previous answer covers this.",
        "This is set out in our mobilisation answer.",
        "Staffing is covered elsewhere in this bid.",
    )
    others = (
        "We will go live in Q3.",
        "We meet the duty set out in section 4.2 of the specification.",
        "We will give a response to 95% of calls.",
        "Question 1 asks for a plan.",
    )
    assert [text for text in pointers if not points_elsewhere(text, "1")] == []
    assert [text for text in others if points_elsewhere(text, "1")] == []
