import pytest

from workbench.language.facts import judge_fact


@pytest.mark.parametrize(
    ("fact", "value", "template", "same", "other"),
    [
        ("Go-live", "3 May 2031", "We switch on the service on {}.", "2031-05-03", "10 May"),
        ("Go-live", "Month 4", "We go live in month {}.", "four", "five"),
        ("Go-live", "3 May 2031", "We will not go live before {}.", "April 2031", "June 2031"),
        ("User acceptance testing start", "7 May 2031", "UAT begins on {}.", "May 7, 2031", "May 21, 2031"),
        ("Total price", "£480,000", "The Council will pay {} in total.", "£0.48m", "€480,000"),
        ("Total price", "£480,000 excl. VAT", "Our total price is {} including VAT.", "£576,000", "£480,000"),
        ("Annual licence fee", "$36,000", "The licence fee is {} a month.", "$3,000", "$4,000"),
        ("Team size", "8", "You will have a team of {} engineers.", "more than six", "seven"),
        ("Training days", "10", "We include {} days of training.", "ten", "eight"),
        ("Warranty (months)", "24", "Parts carry a {} warranty.", "two-year", "one-year"),
        ("Payment terms", "Net 30", "Invoices are payable within {} days.", "thirty (30)", "45"),
        ("P2 response time", "4 hours", "We respond to P1 in 1 hour and P2 in {}.", "240 minutes", "1 hour"),
        ("P1 response time", "15 minutes", "Engineers pick up P1 calls {} an hour.", "well within", "within"),
        ("Support hours", "24x7", "The help desk is open {}.", "around the clock", "in business hours"),
        ("Support hours", "Mon-Fri 07:00-19:00", "Support runs {}.", "7am to 7pm", "seven days a week"),
        ("Support hours", "24/7", "There is {} support at weekends.", "full", "no"),
        ("Hosting region", "UK", "Your data is stored in {}.", "London", "Frankfurt"),
        ("Depot", "Kettering", "Vans will leave from our depot in {}.", "England", "Corby"),
        ("Project manager", "Aisha Bello", "{} will manage the project.", "Ms Bello", "Aisha Denny"),
        ("Price basis", "Fixed price", "We charge on a {} basis.", "lump sum", "time and materials"),
        ("Training days", "10", "We include {} training days.", "ten", "eight"),
        ("Total price", "£480,000", "We will do all the work for {}.", "£480k", "£520,000"),
        ("Warranty", "2 years", "Free repairs end {} after delivery.", "24 months", "12 months"),
        ("Collection days", "Monday to Friday", "Collections run Monday to {}.", "Friday", "Thursday"),
        ("RTO", "4 hours", "We accept this term: “The RTO is {}”.", "8 hours", "2 hours"),
        ("Availability", "99.9%", "Availability must be {}.", "99.5%", "99.99%"),
        ("Support hours", "07:00-19:00", "Support must be open from {}.", "8am to 6pm", "6am to 6pm"),
        ("Survey period", "12 months", "The survey will take {}.", "a year", "nine months"),
        ("Site manager", "Margaret Oyelaran", "{} is the site manager.", "Maggie Oyelaran", "Molly Oyelaran"),
        ("Lockers in scope", "80", "We will fit {} lockers.", "eighty", "seventy"),
        ("EIA submission", "3 May 2031", "We submit the environmental impact assessment on {}.", "3 May", "9 May 2031"),
        ("Total price", "£480,000", "Our total price is {}.", "£480k", "£48,000"),
        ("Backup frequency", "Daily", "Backups run {}.", "every 24 hours", "weekly"),
    ],
)
def test_a_sentence_agrees_in_any_spelling_and_contradicts_with_another_value(fact, value, template, same, other):
    assert judge_fact(fact, value, template.format(same)).holds
    assert not judge_fact(fact, value, template.format(other)).holds


@pytest.mark.parametrize(
    ("fact", "value", "sentence"),
    [
        ("Go-live", "3 May 2031", "Training ends on 20 April 2031, ahead of go-live."),
        ("Go-live", "3 May 2031", "Phase 2 goes live on 1 November 2031."),
        ("Go-live", "3 May 2031", "Our last system went live on 8 August 2027."),
        ("Total price", "£480,000", "The total price includes £40,000 for travel."),
        ("Total price", "£480,000", "The total cost of the hardware is £160,000."),
        ("Total price", "£480,000", "Our total price is £120,000 below your budget."),
        ("Team size", "8", "Three members of the team speak Welsh."),
        ("Team size", "8", "Our Glasgow office has a team of 20."),
        ("Team size", "8", "The Council will provide a team of four."),
        ("Availability", "99.9%", "The test environment has an availability of 95%."),
        ("Availability", "99.9%", "Credits apply if availability is 99.5%."),
        ("Availability", "99.9%", "Vehicle availability is 96%."),
        ("Contract term", "3 years", "Our contract with Norvale Water has a term of eight years."),
        ("Warranty period", "24 months", "Warranty claims are answered within five days."),
        ("Hosting region", "UK", "No data is hosted in the United States."),
        ("Hosting region", "London", "We will host a supplier day in Leeds."),
        ("Project manager", "Aisha Bello", "The project manager reports to Mark Denny."),
        ("Project manager", "Aisha Bello", "The client's project manager is Mark Denny."),
        ("Project manager", "Aisha Bello", "The project manager will send Highlight Reports."),
        ("Total price", "£480,000", "Our total turnover is £520,000."),
        ("Contract start", "3 May 2031", "Our service in Fife commenced on 1 May 2024."),
        ("Contract term", "3 years", "List the contracts held in the last five years."),
        ("Notice period", "90 days", "Our employees have a notice period of one month."),
        ("Training days", "10", "Complete the training within five days of award."),
        ("Payment terms", "30 days", "Our payment terms with hauliers are 7 days."),
        ("P1 resolution time", "4 hours", "We answer P1 calls in 15 minutes and resolve them in 4 hours."),
        ("Lockers", "80", "Six of the lockers are for visitors."),
        ("Survey period", "12 weeks", "In the first two weeks of the survey we will visit every branch."),
        ("Survey start", "3 May 2031", "The survey closes on 20 June 2031."),
        ("Support hours", "24x7", "Workshops run from 9am to 4pm."),
    ],
)
def test_a_value_of_something_else_is_no_contradiction(fact, value, sentence):
    assert judge_fact(fact, value, sentence).holds


def test_the_reason_gives_both_values():
    judgement = judge_fact("Contract term", "3 years", "The contract runs for five years.")
    assert judgement.reason == "Contract term is 3 years; the sentence says five years"
