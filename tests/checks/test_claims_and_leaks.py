"""Claims, proofs, personal data and the client's duties, as functions of a sentence."""

import pytest

from workbench.checks.claims import post_held
from workbench.checks.personal_data import Personal, personal_data_in
from workbench.language.claims import judge_claim
from workbench.response.claims.finder import find_claim
from workbench.response.facts.duties import states_client_duty


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("We hold a harbour pilot's warrant.", True),
        ("We hold a short meeting before each shift.", False),
        ("We have not had a spill or an accident on any site.", True),
        ("We have not included travel.", False),
        ("Inspectors graded us outstanding.", True),
        ("Our trucks run on biogas.", True),
        ("Our team is keen to start.", False),
        ("Clients include Tarn Ferries.", True),
        ("Waste fell by a third on other sites.", True),
    ],
)
def test_what_the_firm_has_or_others_say_of_it_is_a_claim_and_routine_is_not(text, claims):
    assert bool(find_claim(text)) == claims


@pytest.mark.parametrize(
    ("claim", "proof", "holds"),
    [
        ("We fit solar panels on all our depots.", "We fit solar panels on 60% of our depots.", False),
        ("We fit solar panels on all our depots.", "We fit solar panels on 100% of our depots.", True),
        ("We service the lifts at the mill.", "We heat the mill. The lifts are serviced by another firm.", False),
        ("We maintain the lifts at Tarn Mill.", "We have heated Tarn Mill since 2020.", False),
        ("The Tarn ferry terminal opened on budget.", "The Tarn ferry terminal opened in spring.", False),
        ("Every porter is trained in rescue.", "Each porter has a radio. Wardens are trained in rescue.", False),
        ("Every porter is trained in rescue.", "Each porter has a radio. They are trained in rescue.", True),
        ("Heated seats come with every bus.", "Heated seats come only with the coach.", False),
    ],
)
def test_a_claim_may_not_be_wider_than_its_passage(claim, proof, holds):
    assert judge_claim(claim, proof).holds == holds


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Use 5500 0000 0000 0004 for the deposit.", (Personal.BANK,)),
        ("The order is 5500 0000 0000 0005.", ()),
        ("Funmi was born in 1979.", (Personal.BIRTH,)),
        ("Funmi's salary is £40,000.", (Personal.PAY,)),
        ("Porter Adaeze Okoro earns £14 an hour.", (Personal.PAY,)),
        ("The Real Living Wage is £13 an hour.", ()),
        ("She took time off during most of the spring with anxiety.", (Personal.HEALTH,)),
        ("Thornby's cancer waiting list is 40.", ()),
    ],
)
def test_a_card_or_one_persons_affairs_are_personal(text, kinds):
    assert personal_data_in(text) == kinds


@pytest.mark.parametrize(
    ("text", "duty"),
    [
        ("The Council needs cleaner streets.", False),
        ("The Council needs to name a contact.", True),
        ("The Hospital has many appointments.", False),
        ("The Hospital appoints a sponsor.", True),
    ],
)
def test_what_the_buyer_wants_or_has_is_no_duty(text, duty):
    assert states_client_duty(text) == duty


def test_an_appointment_is_proved_by_holding_that_post():
    assert post_held("Robin Vale will serve as our account manager.") == "Robin Vale is an account manager."
    assert post_held("Our depot will be the main site.") == ""
