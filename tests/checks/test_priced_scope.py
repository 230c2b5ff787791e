"""Planted defects of scope against price, each beside the clean bid that it was planted in."""

from types import SimpleNamespace

import pytest

from tests.priced import estimated, package, priced, rate, task
from workbench.checks import priced_scope, pricing
from workbench.commercial.prices import Costing
from workbench.commercial.pricing.rules import read_price_rules
from workbench.documents.reader import read_document
from workbench.response.builds.draft import SectionKind, Sentence
from workbench.response.rows.standing import RegisterRow
from workbench.tender.rows import Kind, Strength

CHECKS = (
    priced_scope.work_is_priced,
    priced_scope.promises_are_priced,
    priced_scope.hours_are_priced,
    priced_scope.priced_is_offered,
    pricing.within_ceiling,
)
ASKED = ["Build a permit portal.", "Staff a help desk from 08:00 to 18:00, Monday to Friday."]
SAID = ["We will build the portal.", "We will keep the portal available 24x7.", "We will not build a mobile app."]
PORTAL = package(task(10), rows=["R1"])
DESK = package(task(10), id="WP2", name="Support", rows=["R2"], hours="business hours")
MANAGING = package(task(1), id="WP3", name="Project management")


def findings(asked=(), said=(), packages=(PORTAL, DESK, MANAGING), pack="The maximum budget is £2,100.", **further):
    shared = {
        "kind": Kind.DUTY,
        "strength": Strength.MANDATORY,
        "topic": "general",
        "section": "Scope",
        "refusal": None,
        "file": "pack.md",
    }
    rows = [
        RegisterRow.model_construct(id=f"R{number}", version=text, text=text, lead_in="", ref="", **shared)
        for number, text in enumerate([*ASKED, *asked], 1)
    ]
    rows[len(ASKED) :] = [row.model_copy(update=further) for row in rows[len(ASKED) :]]
    sentences = [Sentence(text=text, voice="commitment") for text in (*SAID, *said)]
    answer = SimpleNamespace(rows=("R3",), written="1", sentences=sentences)
    costing = Costing(
        estimates=tuple(map(estimated, packages)),
        price=priced(packages, [rate(100)]) if packages else None,
        rules=read_price_rules([read_document("pack.md", pack.encode())], [], []),
    )
    draft = SimpleNamespace(sections=[SimpleNamespace(kind=SectionKind.QUESTION, answers=[answer])])
    dossier = SimpleNamespace(rows=rows, draft=draft, facts=[], costing=costing, firm="Acme Ltd")
    return [(finding.check, finding.severity) for check in CHECKS for finding in check(dossier)]


def test_a_clean_bid_and_a_bid_with_no_packages_have_no_findings():
    assert findings() == findings(asked=["Print the permits."], packages=()) == []


CHATBOT = package(task(1), id="WP3", name="Resident chatbot")
ALWAYS = DESK.model_copy(update={"hours": "24x7"})


@pytest.mark.parametrize(
    ("defect", "check"),
    [
        ({"asked": ["Print the permits."]}, "unpriced_scope"),
        ({"packages": (PORTAL, DESK.model_copy(update={"tasks": ()}))}, "unpriced_scope"),
        ({"said": ["We will also deliver a mobile app."]}, "unpriced_promise"),
        ({"said": ["We will provide 24-hour support."]}, "hours_not_priced"),
        ({"said": ["We will staff the help desk around the clock."]}, "hours_not_priced"),
        ({"said": ["We will open the help desk on Saturday and Sunday."]}, "hours_not_priced"),
        ({"packages": (PORTAL, DESK, CHATBOT)}, "priced_not_offered"),
        ({"pack": "The maximum budget is £2,099."}, "over_ceiling"),
    ],
)
def test_a_planted_defect_blocks(defect, check):
    assert findings(**defect) == [(check, "block")]


def test_a_defect_that_is_put_right_no_longer_blocks():
    assert findings(said=["We will add a chatbot for residents."], packages=(PORTAL, DESK, CHATBOT)) == []
    assert findings(said=["We will provide support 24x7."], packages=(PORTAL, ALWAYS)) == []


def test_a_price_above_an_estimated_value_only_warns():
    assert findings(pack="The estimated value is £2,000.") == [("over_ceiling", "warning")]


@pytest.mark.parametrize(
    "promise",
    [
        "We will erect a footbridge over the canal.",
        "Acme will also run a courier service.",
        "Each inspector will receive a rugged tablet.",
        "Parking cameras will be installed at the depot.",
        "Our price includes a records archive.",
        "We will provide the Council with thirty lecterns.",
        "We will send flood warnings at no extra cost.",
    ],
)
def test_a_promise_of_any_costly_thing_that_nothing_prices_blocks(promise):
    assert findings(said=[promise]) == [("unpriced_promise", "block")]


@pytest.mark.parametrize(
    "sentence",
    [
        "We will build trust and provide a monthly report.",
        "We will build the permit portal in short stages.",
        "We will staff a helpline.",
        "We will offer a dependable service.",
        "We will provide laptops for our engineers.",
        "The Council will supply the scanners.",
        "Scanners will be supplied by the Council.",
        "We will not install kiosks.",
        "We will install kiosks for an additional fee.",
    ],
)
def test_how_priced_work_is_done_and_what_we_do_not_give_raise_nothing(sentence):
    assert findings(said=[sentence]) == []


def test_a_promise_that_may_be_part_of_priced_work_or_is_social_value_only_warns():
    warned = [("unpriced_promise", "warning")]
    assert findings(said=["We will supply protective equipment."]) == warned
    assert findings(asked=["Help the town."], said=["We will donate laptops."], topic="social value") == warned


def test_a_package_is_not_offered_by_listing_a_row_that_another_prices():
    def beside_the_portal(name):
        return findings(packages=(PORTAL, DESK, package(task(1), id="WP3", name=name, rows=["R1"])))

    assert beside_the_portal("Fleet telematics") == [("priced_not_offered", "block")]
    assert beside_the_portal("Acceptance testing") == beside_the_portal("Permit templates") == []


def test_the_duties_of_an_agreement_only_warn_but_its_schedule_of_work_blocks():
    duty, warned = ["Keep a list of disclosures."], [("unpriced_scope", "warning")]
    assert findings(asked=duty, in_contract=True, section="4 Records") == warned
    assert findings(asked=duty, section="Annex 2: Data Processing Agreement") == warned
    assert findings(asked=["The Processor shall keep a list of disclosures."]) == warned
    assert findings(asked=duty, in_contract=True, section="Schedule 1: Scope of work") == [("unpriced_scope", "block")]
