from datetime import date

import pytest

from workbench.language.dates import day_order, find_dates, minutes_of
from workbench.phrases import long_date


@pytest.mark.parametrize(
    "written",
    [
        "14 March 2031",
        "14th of March, 2031",
        "the 14th day of March 2031",
        "Friday, March 14, 2031",
        "MARCH 14TH 2031",
        "Mar. 14,2031",
        "14-Mar-2031",
        "14-Mar-31",
        "14MAR2031",
        "14 Mar 31",
        "2031-03-14",
        "2031-03-14T12:00",
        "2031/3/14",
        "14/03/2031",
        "3/14/31",
        "14.03.2031",
        "14.03.31",
        "14 mars 2031",
        "14. März 2031",
        "14\u00a0March\n2031",
    ],
)
def test_common_spellings_give_the_same_date(written):
    assert [mention.date for mention in find_dates(f"Bids close on {written}.")] == [date(2031, 3, 14)]


@pytest.mark.parametrize(
    "text",
    [
        "Bidders may 30 days later withdraw.",
        "Under clause 12 may 20 staff attend?",
        "See 3.4.12 and 10.11.12, or section 1.2.2019.",
        "Call 555-12-2031-44 or reach 10.1.12.31.",
        "Work starts in March 2031 and is 24/7/365.",
        "It is due on 31 February 2031.",
    ],
)
def test_other_numbers_are_not_dates(text):
    assert find_dates(text) == []


def test_a_date_that_reads_two_ways_is_never_guessed():
    (mention,) = find_dates("Due 03/04/2031")
    assert mention.ambiguous
    assert mention.readings == (date(2031, 4, 3), date(2031, 3, 4))
    assert find_dates("Due 03/04/2031", day_first=True)[0].date == date(2031, 4, 3)
    assert find_dates("Due 03/04/2031", day_first=False)[0].date == date(2031, 3, 4)


@pytest.mark.parametrize(
    ("text", "time", "zone"),
    [
        ("by 2:00 p.m. Eastern Time on 14 March 2031", "2:00 p.m.", "Eastern Time"),
        ("14 March 2031 at 12 noon (GMT+2)", "12 noon", "GMT+2"),
        ("14 March 2031, 11h00 local time", "11h00", "local time"),
        ("14.03.2031 up to 1500 hrs IST", "1500 hrs", "IST"),
        ("It is 14 March 2031. The desk opens at 9 am.", "", ""),
    ],
)
def test_the_time_and_zone_are_kept_as_written(text, time, zone):
    (mention,) = find_dates(text)
    assert (mention.time, mention.zone) == (time, zone)


def test_each_date_takes_its_own_time():
    found = find_dates("Ask by 5 pm on 3 March 2031 and bid by 10 am on 14 March 2031")
    assert [mention.time for mention in found] == ["5 pm", "10 am"]


def test_a_date_without_a_year_needs_one_supplied():
    assert find_dates("We meet on July 9th.") == []
    assert long_date(find_dates("We meet on July 9th.", year=2031)[0].date) == "9 July 2031"


@pytest.mark.parametrize(
    ("texts", "order"),
    [
        (["03/04/2031", "25/03/2031"], True),
        (["03/04/2031", "03/25/2031"], False),
        (["03/04/2031", "3 April 2031"], True),
        (["Tuesday, 03/04/2031"], False),
        (["03/04/2031", "2031-03-25"], None),
        (["25/03/2031", "03/25/2031"], None),
    ],
)
def test_the_document_settles_its_own_day_order(texts, order):
    assert day_order(texts) is order


def test_twelve_midnight_is_not_twelve_noon():
    assert [minutes_of(time) for time in ("12 noon", "12:00 midnight", "12 a.m.", "5.30pm")] == [720, 0, 0, 1050]
