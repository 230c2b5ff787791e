"""Promises and terms in the less usual wordings, beside the harmless sentences that look like them."""

import pytest

from workbench.commercial.estimating.priced_words import PricedWords
from workbench.commercial.estimating.supplies import SURE, supplies_in
from workbench.language.clashes import clashes
from workbench.response.facts.demands import falls_short
from workbench.response.facts.topics import stated_in
from workbench.tender.contract.promises import promises_in
from workbench.tender.contract.terms import Measure


@pytest.mark.parametrize(
    ("sentence", "measure"),
    [
        ("No other school will be offered better rates.", Measure.BEST_PRICE),
        ("Nobody else will pay less for our service.", Measure.BEST_PRICE),
        ("We will match a lower rate we agree with other ports.", Measure.BEST_PRICE),
        ("Your auditor may enter our depots unannounced.", Measure.AUDIT_NOTICE),
        ("We will supply the Council exclusively.", Measure.EXCLUSIVITY),
        ("Larch will cover penalties assessed against the port.", Measure.FINES),
        ("Larch Marine shall pay all fines.", Measure.FINES),
    ],
)
def test_a_contractual_promise_is_read_however_it_is_put(sentence, measure):
    assert measure in {term.measure for term in promises_in(sentence, "Larch Marine Ltd")}


@pytest.mark.parametrize(
    "sentence",
    [
        "No other bidder can offer a lower price.",
        "Our auditors may visit our depots unannounced.",
        "We will serve you exclusively from Hull.",
        "We will pay any penalty imposed on us.",
        "The haulier will pay all fines.",
    ],
)
def test_a_sentence_that_only_looks_like_a_promise_is_none(sentence):
    assert not promises_in(sentence, "Larch Marine Ltd")


@pytest.mark.parametrize(
    ("sentence", "sure"),
    [
        ("We will maintain the schools' minibuses and boilers.", True),
        ("We will provide a manned cloakroom.", True),
        ("We will provide a staffed helpdesk.", False),
    ],
)
def test_a_thing_is_weighed_past_its_owners_and_by_its_staffing(sentence, sure):
    weights = PricedWords(["Helpdesk for schools"]).weigh(supplies_in(sentence))
    assert any(weight >= SURE for weight in weights.values()) is sure


def test_a_capacity_is_the_same_figure_whatever_verb_carries_it():
    texts = ["The hall will accommodate 300 delegates.", "We will size the hall for 200 delegates."]
    assert [clash.sure for clash in clashes(texts, "ab")] == [True]


def test_an_offer_that_is_firm_or_irrevocable_gives_its_validity():
    assert falls_short("Offer validity", "60 days", "Bids must be irrevocable for 90 days.")
    assert not falls_short("Offer validity", "120 days", "Bids must be irrevocable for 90 days.")
    assert [each.value for each in stated_in("Our offer is firm for 45 days.")] == ["45 days"]
    assert not stated_in("Our rates are firm for 24 months.")
