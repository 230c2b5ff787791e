import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.language.claims import judge_claim
from workbench.language.conditions import check_conditions
from workbench.language.facts import judge_fact


def unmet(requirement, passage, **options):
    return [condition.kind for condition in check_conditions(requirement, passage, **options) if not condition.met]


@pytest.mark.parametrize(
    ("requirement", "enough", "too_little", "kind"),
    [
        ("Hold SOC 2 Type II.", "We have a SOC 2 Type 2 report.", "We have a SOC 2 Type I report.", "standard"),
        ("Be certified to ISO 9001.", "We are ISO 9001 certified.", "We are aligned with ISO 9001.", "standard"),
        ("Hold ISO 9001.", "We hold ISO 9001.", "We are working towards ISO 9001.", "planned"),
        ("Hold ISO 9001.", "We hold ISO 9001 but not SOC 2.", "We hold SOC 2 but not ISO 9001.", "negation"),
        ("Hold ISO 9001.", "We hold ISO 9001.", "Our ISO 9001 certificate has lapsed.", "negation"),
        ("Have a SOC 2 audit.", "We have a SOC 2 audit.", "Our hosting provider has a SOC 2 audit.", "owner"),
        ("Hold SOC 2 or ISO 27001.", "We hold ISO 27001.", "We hold ISO 9001.", "standard"),
        ("Support XBRL filing.", "We file in XBRL.", "We file in CSV.", "name"),
        ("Enforce MFA.", "We use two-factor authentication.", "We use long passwords.", "name"),
        ("Integrate with Ledgerly.", "We connect to Ledgerly.", "We connect to ledgers.", "name"),
        ("Store data in the UK.", "Data is stored in Cardiff.", "Data is stored in Dublin.", "place"),
        ("Store no data outside the UK.", "Data is stored in Leeds.", "Data is stored in Paris.", "place"),
        ("Give 99.9% uptime.", "Uptime is 99,95 per cent.", "Uptime is 99.5%.", "number"),
        ("Employ at least ten nurses.", "We employ 14 nurses.", "We employ 6 nurses and 40 porters.", "number"),
        ("Have turnover of ₹2 crore.", "Turnover is Rs. 250 lakh.", "Turnover is Rs. 25,00,000.", "money"),
        ("Hold cover of £5m.", "Cover is GBP 10,000,000.", "Cover is US$10,000,000.", "money"),
        ("Repair within 5 days.", "We repair within 72 hours.", "We repair within 5 working days.", "duration"),
        ("Retain logs for one year.", "Logs are kept for 18 months.", "Logs are kept for 90 days.", "duration"),
        ("Test backups annually.", "Backups are tested quarterly.", "Backups are tested every 2 years.", "frequency"),
        ("Be dated after 1 May 2030.", "Dated 19/06/2030.", "Dated March 2030.", "date"),
        ("Give support from 8am to 6pm.", "Support is 24x7.", "Support is 09:00-17:00.", "hours"),
        ("Give 24/7 support.", "Support runs around the clock.", "Support is on weekdays.", "hours"),
        ("Restore in 6 hours or better.", "We restore in 2 hours.", "We restore in 9 hours.", "duration"),
        ("Give uptime of 99% or better.", "Uptime is 99.5%.", "Uptime is 98%.", "number"),
        ("Seat 80 guests without loss of comfort.", "We seat 90 guests.", "We seat 70 guests.", "number"),
        ("Move about 1,000 files.", "We moved 4,000 files.", "We moved 500 files.", "number"),
        ("Have an annual revenue of £1m.", "Revenue was £2m.", "Revenue was £0.5m.", "money"),
        ("Run Annual Fire Drills.", "Fire drills run monthly.", "Fire drills run every 2 years.", "frequency"),
        ("Test annually.", "We test at intervals of 6 months.", "We test at intervals of 2 years.", "frequency"),
        (
            "Keep receipts.",
            "We keep receipts in a safe that clerks cannot open.",
            "We cannot keep receipts.",
            "negation",
        ),
        ("Encrypt all laptops.", "Laptops are encrypted.", "Most laptops are encrypted.", "scope"),
        ("Encrypt laptops.", "Laptops are encrypted.", "Laptops are not encrypted.", "negation"),
    ],
)
def test_a_condition_is_met_by_enough_and_not_by_too_little(requirement, enough, too_little, kind):
    assert unmet(requirement, enough) == []
    assert unmet(requirement, too_little) == [kind]


def test_the_reason_says_what_was_asked_and_what_was_found():
    [condition] = check_conditions("Achieve a recovery point under 30 minutes.", "Backups are taken daily.")
    assert (condition.wanted, condition.found, condition.met) == ("under 30 minutes", "daily", False)
    assert condition.reason == "asks for a recovery point under 30 minutes; the passage says daily"


@pytest.mark.parametrize(
    "requirement",
    [
        "The Contractor shall deliver the Services under clause 14.2 and Annex 3.",
        "Support common browsers, such as Chrome, Firefox and Safari.",
        "Reports go to NWRA, and NWRA staff may attend.",
        "Connect to the Council's GIS.",
        "Keep a business impact analysis (BIA).",
        "Submit the Annual Report by 3 May 2030.",
        "Is monitoring done by a third-party service?",
        "Give at least one named contact for all three sites.",
        "Import the monthly enrolment figures.",
        "ALL BIDS MUST BE SEALED",
    ],
)
def test_references_examples_and_the_buyers_own_terms_are_not_conditions(requirement):
    assert check_conditions(requirement, "Nothing to the point.") == []


@pytest.mark.parametrize(
    ("requirement", "asks_for"),
    [
        ("You must have achieved uptime of at least 99%.", "at least 99%"),
        ("Hold a bond of at least £1m.", "a bond of at least £1m"),
        ("Notify the Council within two days.", "this within two days"),
        ("Hold annual drills.", "this annually"),
        ("Seat 80 guests without loss of comfort.", "80 guests"),
    ],
)
def test_a_reason_reads_as_a_sentence(requirement, asks_for):
    [condition] = check_conditions(requirement, "Nothing to the point.")
    assert condition.reason.startswith(f"asks for {asks_for}; the passage states no such ")


def test_the_buyers_names_and_their_initials_can_be_ignored():
    requirement = "Follow the NWRA style guide."
    assert unmet(requirement, "We follow it.") == ["name"]
    assert unmet(requirement, "We follow it.", ignore=["North Water Rivers Authority"]) == []


def test_another_companys_certificate_is_not_ours():
    certificate = "Holder: Brindle Hosting Ltd. Certified to ISO 27001."
    assert unmet("Hold ISO 27001.", certificate, firm="Brindle Hosting Limited") == []
    assert unmet("Hold ISO 27001.", certificate, firm="Larch Systems Ltd") == ["owner"]


PIECES = """0 1 24 000 2030 3.5 1,2,3 03/04/2030 29 Feb May £ R m % / - ( ) . , : 's a an half and or to of one
hundred point every times day hours 9am midnight P within not no ISO SOC Type WCAG Level UK Ann team price support
Monday ² ٣ İ"""
TEXTS = st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join) | st.text(max_size=20)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_gets_an_answer_with_a_reason(one, other):
    assert all(condition.reason for condition in check_conditions(one, other))
    assert judge_claim(one, other).reason
    assert judge_fact(one, other, f"{one} is {other} {one}").reason


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS)
def test_a_claim_that_repeats_its_evidence_holds(text):
    claim = f"We have {text} here."
    assert judge_claim(claim, claim).holds
    assert judge_claim(claim, f"We do not hold ISO 9001. {claim} That is only planned.").holds
