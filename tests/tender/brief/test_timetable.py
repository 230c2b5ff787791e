from datetime import date

import pytest

from tests.tender.brief.packs import brief_of, file_of, table, values
from workbench.tender.brief.items import Topic

CLOSING, QUESTIONS = date(2031, 3, 28), date(2031, 3, 14)

BOTH_DATES = [
    table(
        "Stage | Date",
        "ITT published | 3 March 2031",
        "Deadline for clarification questions | 14 March 2031",
        "Deadline for our responses to clarification questions | 19 March 2031",
        "Tender return deadline | 28 March 2031, noon",
        "Evaluation of tenders ends | 11 April 2031",
    ),
    table(
        "Date | Event", "03/03/2031 | RFP released", "03/14/2031 | Written questions due", "03/28/2031 | Responses due"
    ),
    table("Issued | Queries close | Bids close", "3 Mar 2031 | 14 Mar 2031 | 28 Mar 2031"),
    table(
        "No | Item | Detail",
        "1 | Bid submission start date | 17.03.2031",
        "2 | Last date for seeking clarification | 14.03.2031",
        "3 | Bid submission end date | 28.03.2031 up to 15:00 hrs",
        "4 | Technical bid opening date | 29.03.2031",
        "5 | Last date for sale of bid documents | 27.03.2031",
    ),
    table(
        "Step | Who | When",
        "Deadline to submit questions | Offerors | March 14, 2031",
        "Response to written questions | Agency | March 18, 2031",
        "Submission of proposal | Offerors | March 28, 2031",
    ),
    table("Event | Date", "Release | March 3, 2031", "Questions due | March 14", "Proposals due | March 28"),
    table("Item | Detail", "Deadline for Questions | 14-Mar-31", "Deadline for Submission | 28-Mar-31 at 17:00"),
    table(
        "Item | Date", "Vendor questions | 14 March 2031", "Agency answers | 17 March 2031", "Due date | 28 March 2031"
    ),
    table("Item | Date", "Clarification period | 3 to 14 March 2031", "Tender period | 3 March 2031 to 28 March 2031"),
    "**Closing Time**\n\n2:00 pm (AEDT), 28 March 2031\n\n**Enquiry cut-off**\n\n14 March 2031",
    "Issue date: 3 March 2031\nQuestions due: 14 March 2031\nProposals due: 28 March 2031\nAward: 9 May 2031",
    "- 3 March 2031: notice issued\n- 14 March 2031: last day for questions\n- 28 March 2031: offers due",
    "Questions are due by 14 March 2031 and quotations by 28 March 2031.",
    "Sealed bids will be received by the Clerk until 2:00 p.m. on March 28, 2031, and then publicly opened. "
    "To be answered, any inquiry must reach the Clerk no later than March 14, 2031.",
    "## Clarifications\n\nSend them by email no later than 14 March 2031.\n\n"
    "## Submission of tenders\n\nThey must arrive no later than 28 March 2031.",
    "All questions must be submitted or posted on the portal on or before 14 March 2031. Answers will be posted by "
    "18 March 2031. Please submit your proposal by 5 pm on Friday 28 March 2031. Offers stay valid until 1 July 2031.",
    "The County will accept proposals through March 28, 2031. We will take questions until March 14, 2031.",
    "Solicitation closes at 14:00 on 2031-03-28.\n\nEnquiries must be received by 2031-03-14.",
    "Time limit for receipt of tenders or requests to participate\n\nDate: 28/03/2031\n\nLocal time: 12:00\n\n"
    "Deadline for requesting additional information: 14/03/2031",
    "Submit by: 28 March 2031\n\nAsk questions by: 14 March 2031",
    "Completed tender documents are due to the Clerk by 28 March 2031. Queries are due to her by 14 March 2031.",
    table(
        "Event | Date",
        "Deadline for submission of written questions and requests for contract changes | 3/14/2031",
        "Due date for the Council's response | 3/20/2031",
        "Proposal deadline (late proposals will not be opened) | 3/28/2031",
    ),
    "28 March 2031 is the deadline for bids. Bidders may seek clarification up to 14 March 2031.",
    "Offer due date/local time: 03/28/2031 1400 ET\n\nQuestions regarding this RFQ shall be emailed NLT 03/14/2031.",
    "Proposals in response to this RFP, issued on 3 March 2031, must be received by 28 March 2031. "
    "Questions about the contract should be sent by 14 March 2031.",
    "Proposals, with answers to every question in Part B, must be submitted by 28 March 2031.\n\n"
    "Closing date for queries: 14 March 2031",
    table("Item | Due date", "Questions | 14 March 2031", "Proposals | 28 March 2031", "Clarifications | 9 April 2031"),
]


@pytest.mark.parametrize("text", BOTH_DATES, ids=range(len(BOTH_DATES)))
def test_both_deadlines_are_found_however_they_are_laid_out(text):
    brief = brief_of(text)
    assert (brief.closing_date, brief.questions_date) == (CLOSING, QUESTIONS)
    assert not brief.about(Topic.CONFLICT)


@pytest.mark.parametrize(
    "text",
    [
        "The contractor shall submit its first report by 28 March 2031.",
        "A letter of intent to submit a proposal is due by 28 March 2031.",
        "Bids will be opened on 28 March 2031.",
        "Responses to questions will be issued by 28 March 2031.",
        "The current contract closes on 28 March 2031.",
        "The application must be live by 28 March 2031.",
        "Last year we received 412 enquiries up to 28 March 2030.",
        table("Deliverable | Due date", "Migration plan | 28 March 2031", "Incident response plan | 30 April 2031"),
        table("Milestone | Due date", "Submission of inception report | 28 March 2031"),
    ],
)
def test_other_dates_are_not_taken_for_deadlines(text):
    brief = brief_of(text)
    assert (brief.closing_date, brief.questions_date) == (None, None)


def test_the_time_may_stand_on_the_next_line():
    brief = brief_of("The closing date and time is:\n\nMarch 28th, 2031\n\n2:00 PM Atlantic Time")
    assert values(brief, Topic.CLOSING) == ["28 March 2031, 2:00 PM Atlantic Time"]


def test_a_deadline_counted_from_another_day_is_quoted_and_given_no_date():
    brief = brief_of("Bids close on 28 March 2031. Questions must be received no later than seven days before closing.")
    assert brief.questions_date is None
    assert "seven days before" in values(brief, Topic.QUESTIONS)[0]


def test_a_date_that_reads_two_ways_is_put_to_the_buyer():
    brief = brief_of("Closing date: 04/03/2031")
    assert brief.closing_date is None
    assert "4 March 2031 or 3 April 2031" in brief.about(Topic.CLOSING)[0].question


def test_two_closing_dates_are_a_conflict_and_the_better_supported_leads():
    brief = brief_of("Bids must arrive by 28 March 2030.\n\nClosing date: 28 March 2031\n\nBids are due 28 March 2031.")
    (conflict,) = brief.about(Topic.CONFLICT)
    assert brief.closing_date == CLOSING
    assert len(conflict.sources) == 2
    assert "28 March 2030" in conflict.question


def test_two_hours_conflict_but_two_spellings_of_one_do_not():
    text = "Closing date: 28 March 2031 at 2 pm\n\nBids must arrive by {} on 28 March 2031."
    assert brief_of(text.format("16:00")).about(Topic.CONFLICT)
    assert not brief_of(text.format("14:00")).about(Topic.CONFLICT)


def test_rounds_of_questions_are_no_conflict():
    brief = brief_of("First round questions due: 7 March 2031\n\nSecond round questions due: 14 March 2031")
    assert not brief.about(Topic.CONFLICT)
    assert len(brief.about(Topic.QUESTIONS)) == 2


def test_a_compulsory_briefing_shows_the_price_of_missing_it():
    brief = brief_of("Compulsory briefing: 7 March 2031\n\nA bidder who does not attend the briefing is disqualified.")
    (item,) = brief.about(Topic.BRIEFING)
    assert (item.label, item.date) == ("Compulsory briefing", date(2031, 3, 7))
    assert "disqualified" in item.value


def test_an_addendum_settles_a_conflict_but_moves_no_headline():
    addendum = file_of(
        "# Addendum 1\n\n1.1 The site visit will take place on March 7th.\n\n"
        "1.2 The closing date is extended to 11 April 2031.",
        "first.md",
    )
    timetable = table("Event | Date", "Site visit | 7 March 2031", "Bids close | 28 March 2031")
    brief = brief_of(timetable + "## Access\n\nBring boots.\n\nThe site visit is set for 17 March 2031.", addendum)
    (conflict,) = brief.about(Topic.CONFLICT)
    assert brief.closing_date == CLOSING
    assert conflict.value.endswith("first.md settles it: 7 March 2031")
    assert conflict.question is None
    assert brief.about(Topic.BRIEFING)[0].date == date(2031, 3, 7)


def test_validity_is_the_bids_and_not_the_guarantees():
    brief = brief_of("Bids must remain valid for ninety (90) days. The bid guarantee must be valid for 120 days.")
    assert values(brief, Topic.VALIDITY) == ["90 days"]
    assert not brief.about(Topic.CONFLICT)


def test_files_that_start_the_work_years_apart_are_questioned():
    other = file_of("# Specification\n\nThe contract start date is 1 August 2028.", "specification.md")
    brief = brief_of("The services start date is 1 August 2031.", other)
    assert "same tender" in values(brief, Topic.CONFLICT)[0]


def test_validity_may_be_given_in_years():
    assert values(
        brief_of("Your quotation must remain valid for one (1) year from the closing date."), Topic.VALIDITY
    ) == ["1 year"]
