"""Dates, titles and limits that only look like the ones wanted."""

from datetime import date

import pytest

from tests.tender.brief.packs import brief_of, file_of, table, values
from workbench.tender.brief.items import Topic
from workbench.tender.brief.reader import read_brief

CLOSES = "Bids must be received by 28 March 2031."


@pytest.mark.parametrize(
    "text",
    [
        f"Bid bond submission deadline: 27 March 2031\n\n{CLOSES}",
        f"{CLOSES} The password for the price proposal must be sent by 9 April 2031.",
        f"Proposals sent before 3 January 2031 must be sent again. {CLOSES}",
        f"{CLOSES} If a storm shuts the office, the closing date will be extended to 31 March 2031.",
        f"{CLOSES} Revised proposals from finalists are due 30 April 2031.",
        "Original closing date: 21 March 2031\n\nCurrent closing date: 28 March 2031",
        "Original date offers due: 21 March 2031\n\nUpdated date offers due: 28 March 2031",
        f"Bids shall include accounts for the years up to 31 December 2030. {CLOSES}",
        f"Our offices close on 18 April 2031. {CLOSES}",
        "Proposals due to the Board: 28 March 2031",
        "Firms have until 28 March 2031 to lodge a bid, and until 14 March 2031 to seek clarification.",
        table("Number | Description | Closing date", "T7 | Ticket gates | 28 March 2031"),
        "Security guard services, closing date: 28 March 2031",
        "RETURN BID NO LATER THAN: 28 MARCH 2031",
        "Interested firms shall submit their credentials no later than 28 March 2031.",
    ],
)
def test_the_closing_date_is_told_from_its_decoys(text):
    brief = brief_of(text)
    assert brief.closing_date == date(2031, 3, 28)
    assert not brief.about(Topic.CONFLICT)


def test_a_revised_date_leads_and_the_old_one_is_shown_as_a_conflict():
    brief = brief_of(f"{CLOSES}\n\nBids are due 28 March 2031.\n\nRevised closing date: 4 April 2031")
    assert brief.closing_date == date(2031, 4, 4)
    assert "28 March 2031" in values(brief, Topic.CONFLICT)[0]


def test_the_purpose_of_a_deadline_may_follow_it():
    assert brief_of("You have until 14 March 2031 to ask questions.").questions_date == date(2031, 3, 14)


def test_a_workbooks_requirements_give_no_closing_date():
    rows = [f"R-{number},The gate must show message {number}." for number in range(20)]
    rows[3] = "R-3,Applications for season tickets must be accepted until 10 July 2031."
    assert read_brief([file_of("\n".join(["ID,Requirement", *rows]), "needs.csv")]).closing_date is None


def test_a_time_takes_the_zone_that_its_column_names():
    brief = brief_of(table("Event | Time (central time zone) | Date", "Response deadline | 2 pm | 28 March 2031"))
    assert values(brief, Topic.CLOSING) == ["28 March 2031, 2 pm central time"]


@pytest.mark.parametrize(
    ("following", "title"),
    [
        ("The Harbour Board invites bids for ticket gates", "Request for Proposals"),
        ("Closing date: 28 March 2031", "Request for Proposals"),
        ("Department of Ferries\n\nTicket Gates", "Request for Proposals: Ticket Gates"),
    ],
)
def test_a_title_takes_in_only_the_name_of_the_work(following, title):
    assert read_brief([file_of(f"# Request for Proposals\n\n{following}")]).title == title


def test_a_second_deadline_in_a_sentence_does_not_replace_the_first():
    brief = brief_of("We take questions until 14 March 2031 and circulate replies by 18 March 2031.")
    assert (brief.questions_date, brief.closing_date) == (date(2031, 3, 14), None)


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("Bids are scored on a 70:30 quality to price ratio.", {"Quality": 70, "Price": 30}),
        ("Approach (60 points)\n\nCost (40 points)", {"Approach": 60, "Cost": 40}),
        (
            table("Criterion | Sub-criterion | Weight", "Quality | Method | 55%", "Quality | Team | 45%"),
            {"Quality: Method": 55, "Quality: Team": 45},
        ),
    ],
)
def test_every_criterion_is_listed_under_a_name_of_its_own(text, weights):
    brief = brief_of(f"## Evaluation\n\n{text}")
    assert {item.label: item.weight for item in brief.about(Topic.CRITERION)} == weights


def test_a_limit_says_what_it_is_counted_for():
    assert values(brief_of("Biographies are limited to 2 pages per person."), Topic.LIMIT) == ["2 pages per person"]


def test_each_question_keeps_its_own_limit_and_the_weight_in_its_heading():
    asked = [("Gates (60%)", 400), ("Signs (40%)", 150)]
    questions = (
        f"### Question {n}: {name}\n\nDescribe them. Limit: {most} words." for n, (name, most) in enumerate(asked, 1)
    )
    brief = brief_of("## Your offer\n\n" + "\n\n".join(questions))
    assert values(brief, Topic.LIMIT) == ["400 words", "150 words"]
    assert values(brief, Topic.CRITERION) == ["60%", "40%"]


def test_a_question_about_complaints_keeps_its_limit():
    assert values(brief_of("Q3 Describe how you handle complaints (maximum 200 words)"), Topic.LIMIT) == ["200 words"]
