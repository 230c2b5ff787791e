"""Kinds, demands, disagreements and plans, on plain values."""

from types import SimpleNamespace

import pytest

from workbench.checks.contradictions import against_facts, disagreements, facts_agree
from workbench.checks.feasibility import plan_among
from workbench.decisions.entries import Role
from workbench.documents.reader import read_document
from workbench.errors import BadInput
from workbench.response.builds.draft import Answer, Cited, Sentence
from workbench.response.claims.finder import voice_of
from workbench.response.facts.citing import cite
from workbench.response.facts.demands import falls_short, has_a_bar, shortfalls
from workbench.response.facts.duties import is_milestone, rests_on, states_client_duty, tells
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import proposed_fact
from workbench.response.facts.suggestions import from_draft, from_tender, not_held
from workbench.response.facts.topics import Said
from workbench.tender.brief.reader import read_brief
from workbench.tender.pack import pack_file


def fact(label, value, kind=None):
    return proposed_fact(None, "city", label, value, kind)


def sentence(text, **more):
    return Sentence(text=text, voice=voice_of(text), **more)


def answers(*texts, wording="Tell us more.", quoted=()):
    """An answer for each text, with a sentence for each part between bars."""
    said = []
    for number, text in enumerate(texts, 1):
        evidence = (Cited(evidence_id="e", evidence_version="1", title="Profile", passage="p"),) * (number in quoted)
        parts = tuple(sentence(part, evidence=evidence) for part in text.split("|"))
        place = {"rows": (f"R{number}",), "requirement": str(number), "ref": "", "wording": wording}
        answer = Answer(**place, part=Role.DELIVERY, accepted_by=None, sentences=parts)
        said += [Said("General", answer, part, in_buyers_words=False) for part in parts]
    return said


@pytest.mark.parametrize(
    ("label", "value", "kind"),
    [
        ("Go-live date", "month four", "date"),
        ("Hosting region", "eu-west-2", "region"),
        ("Support hours", "24 hours", "hours"),
        ("Training hours", "40 hours", "other"),
        ("Team size", "7 people", "team_size"),
        ("Team lead", "Robin Vale", "person"),
        ("Lead time", "10 days", "other"),
        ("Price basis", "time and materials", "price_basis"),
        ("Price validity", "120 days", "validity"),
        ("Setup", "£4,000", "money"),
        ("Uptime", "99.9%", "service_level"),
        ("Old data", "We assume that it is clean.", "assumption"),
        ("Out of scope", "Cabling", "exclusion"),
        ("Client dependency", "A desk", "client_dependency"),
    ],
)
def test_a_kind_is_inferred_from_the_name_and_the_value(label, value, kind):
    assert fact(label, value).kind == kind


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("31 February 2031", None),
        ("soon", FactKind.DATE),
        ("many", FactKind.TEAM_SIZE),
        ("0 people", FactKind.TEAM_SIZE),
        ("120000", FactKind.MONEY),
        ("140%", FactKind.SERVICE_LEVEL),
        ("£40", FactKind.PERSON),
        ("mostly", FactKind.HOURS),
    ],
)
def test_a_value_that_does_not_fit_its_kind_is_refused_with_an_example(value, kind):
    with pytest.raises(BadInput, match="such as"):
        fact("Thing", value, kind)


@pytest.mark.parametrize(
    ("label", "short", "enough", "demand"),
    [
        ("Availability", "99.5%", "99.95%", "Monthly availability of 99.9%"),
        (
            "Availability",
            "98%",
            "99.99%",
            "The platform must have uptime of 99.95% a month, not counting agreed outages.",
        ),
        ("Resolution time", "2 days", "6 hours", "Faults are to be resolved by the bidder in a maximum of 8 hours."),
        ("Launch date", "1 July 2031", "1 May 2031", "The service shall go live on 1 June 2031."),
        ("Go-live date", "month 7", "month 6", "The system must go live within six months of contract award."),
        ("Hosting region", "Virginia", "Ireland", "Data must be hosted in the UK or the EEA."),
        ("Hosting region", "Ireland", "London", "Data must not be stored outside the United Kingdom."),
        ("Support hours", "09:00 to 17:00", "24/7", "The service desk must be open 8am to 6pm."),
        ("Team size", "4 people", "7 people", "The Supplier must provide a team of at least five people."),
        ("Price validity", "60 days", "6 months", "Tenders must remain valid for 90 days."),
    ],
)
def test_a_worse_fact_breaks_a_demand_and_a_better_one_meets_it(label, short, enough, demand):
    assert falls_short(label, short, demand)
    assert not falls_short(label, enough, demand)


@pytest.mark.parametrize(
    ("label", "value", "demand"),
    [
        ("Availability", "50%", "Bids must score 70% of the available points."),
        ("Team size", "7 people", "An evaluation team of three officers will mark each bid."),
        ("Team size", "7 people", "The team must be able to lock Form B-12 at year end."),
        ("Contract term", "4 years", "Records must be kept for two years after final payment under the contract."),
    ],
)
def test_a_figure_about_something_else_is_no_demand(label, value, demand):
    assert not falls_short(label, value, demand)


def test_an_untyped_name_is_never_set_against_the_buyers_words():
    assert not has_a_bar(fact("Cloud provider", "Nimbus"))
    assert has_a_bar(fact("Hosting region", "Wales"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("We will go live in month four.", "Go-live is planned for month 5, after testing."),
        ("We will go live in month four.", "The service launches in week 30."),
        ("Our team of eight people will deliver the project.", "We will staff the project with seven people."),
        ("We will provide 24-hour support.", "Support is available during business hours."),
        ("Our service desk is open 24/7.", "The price covers support during business hours only."),
        ("We will be live by the end of month four.", "Cutover takes place in the fifth month."),
        ("We will assign 8 FTE to the contract.", "The project team of 7 people is led by Robin Vale."),
        ("All data is hosted in Ireland.", "We will host the system in Leeds."),
        ("We will charge a fixed price for the work.", "The work is billed on a time and materials basis."),
    ],
)
def test_two_answers_that_disagree_are_found_in_either_order(one, other):
    for texts in ((one, other), (other, one)):
        (finding,) = disagreements(answers(*texts))
        assert {side.text for side in finding.sides} == {one, other}
        assert finding.severity == "block"


@pytest.mark.parametrize(
    "texts",
    [
        ("We will go live in month four.", "The service launches in week 15."),
        ("We will go live in month 4.", "Go-live will be no later than month 6."),
        ("The service desk is open 8am to 6pm.", "Critical incidents are supported 24/7."),
        ("All data is hosted in the UK.", "We will host the system in Leeds."),
        ("We will field a team of eight.", "On a previous contract we had a team of 12."),
        ("The Portal will go live in month 4.", "The Archive will go live in month 6."),
        ("We will go live in month 4.|Schools will go live in month 6.",),
        ("We will provide 24/7 support.", "You can call our help desk on weekdays, including from 9am to 5pm."),
    ],
)
def test_answers_that_can_both_be_true_do_not_disagree(texts):
    assert not list(disagreements(answers(*texts)))


def test_the_odd_one_out_is_reported_once_however_many_agree():
    usual = [f"We will go live in month 4, as step {n} shows." for n in range(30)]
    (finding,) = disagreements(answers("We will go live in month 5.", *usual))
    assert finding.rows == ("R1", "R2")


def test_quoted_evidence_only_warns_and_two_quotations_are_not_compared():
    texts = ("The help desk has a team of 6 people.", "We will field a team of eight.")
    assert [finding.severity for finding in disagreements(answers(*texts, quoted=[1]))] == ["warning"]
    assert not list(disagreements(answers(*texts, quoted=[1, 2])))


def test_a_month_is_set_against_a_week():
    said = answers("The service launches in week 30.", "The service launches in week 15.")
    assert [each.row for each, *_ in against_facts(said, [fact("Go-live date", "month 4")])] == ["R1"]


@pytest.mark.parametrize(
    ("label", "value", "text", "reads"),
    [
        ("Team size", "7 people", "We will field a team of eight people.", "We will field a team of 7 people."),
        ("Team size", "7", "We will field a team of eight people.", "We will field a team of 7 people."),
        (
            "Availability",
            "99.9%",
            "We promise availability of at least 99.99%.",
            "We promise availability of at least 99.9%.",
        ),
        (
            "Go-live date",
            "month 4",
            "In month 2 we test, and we go live in month five.",
            "In month 2 we test, and we go live in month 4.",
        ),
    ],
)
def test_the_fact_takes_the_place_of_just_the_value_that_contradicts_it(label, value, text, reads):
    held = fact(label, value)
    marked, now = cite(f"Hello. [evidence:a]\n{text}", text, held.key, {held.key: held})
    assert now == reads
    assert marked.startswith("Hello. [evidence:a]\n")
    assert f"[fact:{held.key}]" in marked


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("We will need the Council to name a product owner.", True),
        ("You will provide test accounts by week 2.", True),
        ("Extracts will be supplied by the client.", True),
        ("Your team provides the extract in week 2.", True),
        ("These dates depend on your sign-off.", True),
        ("We will give the Council a weekly report.", False),
        ("You will receive a weekly report.", False),
        ("With the Council we will agree a plan.", False),
        ("We will meet your needs and your budget.", False),
    ],
)
def test_a_duty_of_the_client_is_told_from_a_promise_to_the_client(text, states):
    assert states_client_duty(text) is states


def test_a_plan_has_several_milestones_or_was_asked_for():
    def plan(text, **asked):
        return plan_among([said for said in answers(text, **asked) if is_milestone(said.sentence)])

    assert plan("Design will finish in week 6.|We will go live in month 4.")
    assert plan("We will go live on 1 June 2031.", wording="Give your implementation plan.")
    assert not plan("We will go live on 1 June 2031.")
    assert not plan("We completed a migration in March 2020.|We went live on 1 June 2020.")
    assert not plan("We will install patches within 14 days.|We will begin testing to ISO 9001:2015.")


def test_a_milestone_rests_on_an_assumption_about_the_same_work():
    clean = fact("Clean records", "The old records need no cleansing before migration.", FactKind.ASSUMPTION)
    assert rests_on("Migration will finish in month 3.", clean)
    assert not rests_on("Training will finish in month 3.", clean)
    assert tells(sentence("We assume that your old records need no cleansing before migration."), clean)
    assert not tells(sentence("We will finish cleansing and migration of the old records in month 3."), clean)


TENDER = """\
# Invitation to tender

Tenders must remain valid for 90 days from the closing date.

| Event | Date |
|---|---|
| Contract negotiation begins | 1 May 2031 |
| Contract start date | 2 June 2031 |

The service must achieve availability of at least 99.9% each month. Bids must score 95% of the available points.

All data must be hosted in Canada. An evaluation team of three people will mark the bids.

The Council will provide each bidder with access to the evaluation data.

During the contract the Council shall:

- appoint a product owner; and
- chair the monthly review.
"""


def test_a_tender_suggests_what_it_sets_and_nothing_about_the_competition():
    files = [pack_file(read_document("tender.md", TENDER.encode()), ())]
    offered = list(from_tender(files, read_brief(files)))

    assert {offer.label: offer.value for offer in not_held(offered, [fact("Uptime", "99.95%")])} == {
        "Price validity": "90 days",
        "Contract start": "2 June 2031",
        "Hosting region": "Canada",
        "Client provides product owner": "During the contract the Council shall appoint a product owner.",
    }
    assert all(offer.source.startswith("tender.md, line") for offer in offered)


def test_what_two_answers_state_is_suggested_and_what_one_states_is_not():
    said = answers("We will go live in month four.", "Go-live is in month 4.", "We will field a team of eight.")
    assert [(offer.label, offer.value, offer.rows) for offer in from_draft(said)] == [
        ("Go-live date", "month four", ("R1", "R2"))
    ]


@pytest.mark.parametrize(
    ("one", "other", "severity"),
    [
        ("We will inspect the lifts every quarter.", "Lifts will be inspected monthly.", "block"),
        ("The fleet will have twelve vans.", "We will operate eight vans.", "block"),
        ("Our site manager will be Ada Brook.", "Tom Field will act as site manager.", "block"),
        ("Spares will be stored in Ireland.", "We will keep spares in Germany.", "block"),
        ("Within two days, we will mend any fence.", "Fences will be mended within a week.", "block"),
        ("We will provide five porters.", "The library will have two porters.", "warning"),
        ("The team will meet weekly.", "We will meet the council monthly.", "warning"),
        ("This step will take two weeks.", "This step will take six weeks.", "warning"),
        ("Zone 1 will be swept daily.", "Zone 2 will be swept weekly.", None),
        ("We will wash floors monthly.", "We will wash windows quarterly.", None),
        ("The trial will last four weeks.", "The trial will start within two weeks.", None),
        ("We will provide at least three vans.", "We will provide four vans.", None),
        ("We will provide 20 radios.", "We will provide two radios per van.", None),
        ("For urgent leaks, we will attend in one hour.", "For routine leaks, we will attend in two days.", None),
        ("We will mow weekly.|We will mow monthly.", "We will mow monthly.", None),
    ],
)
def test_answers_are_compared_on_any_subject_and_block_only_when_it_is_plainly_one(one, other, severity):
    assert [finding.severity for finding in disagreements(answers(one, other))] == [severity] * bool(severity)


def test_answers_about_two_lots_only_warn():
    (north,) = answers("We will provide five porters.", wording="How will you staff Lot 1?")
    _, south = answers("Yes.", "We will provide two porters.", wording="How will you staff Lot 2?")
    assert [finding.severity for finding in disagreements([north, south])] == ["warning"]


@pytest.mark.parametrize(
    ("demand", "label", "short", "enough", "sure"),
    [
        ("Meals must be delivered within 45 minutes of cooking.", "Meal delivery time", "1 hour", "30 minutes", True),
        ("The Contractor shall employ at least two gardeners.", "Gardeners", "1 person", "3", True),
        ("At least 90% of parcels must be delivered.", "Parcel delivery rate", "80%", "95%", True),
        ("The road must not be closed for more than two hours.", "Road closing time", "3 hours", "1 hour", True),
        ("The bond must be at least £40,000.", "Bond", "£25,000", "£50,000", True),
        ("Samples must be stored in France or Spain.", "Sample storage location", "Poland", "Spain", True),
        ("The portal must meet WCAG 2.1 AA.", "Accessibility", "WCAG 2.1 A", "WCAG 2.2 AA", True),
        ("The termination notice must be at least 90 days.", "Notice", "7 days", "120 days", False),
    ],
)
def test_a_fact_of_any_name_is_held_to_the_bar_of_a_row_that_speaks_of_it(demand, label, short, enough, sure):
    assert [found.sure for _, _, found in shortfalls([fact(label, short)], [demand])] == [sure]
    assert not list(shortfalls([fact(label, enough)], [demand]))


def test_a_row_sets_no_bar_for_a_fact_about_something_else():
    facts = [fact("Ladder check interval", "9 days"), fact("Zone 1 sweeping time", "9 days")]
    assert not list(
        shortfalls(facts, ["Zone 2 must be swept within 3 days.", "Checks must take under 3 days in all bays."])
    )


def test_a_term_at_odds_with_the_price_basis_is_still_set_against_other_terms():
    said = answers("The contract will run for four years.", "We propose a contract term of 6 years.")
    draft = SimpleNamespace(sections=[SimpleNamespace(title="General", answers=[each.answer for each in said])])
    basis = fact("Price basis", "fixed price plus annual charge over 2 years")
    found = facts_agree(SimpleNamespace(draft=draft, rows=[], facts=[basis]))
    assert {finding.check for finding in found} == {"contradiction", "sections_disagree"}
