import re
import tomllib
from pathlib import Path

from workbench.response.claims.finder import claimed_part, find_claim
from workbench.response.claims.named_people import people_in

FIRM = "Larkfield Systems Ltd"
SAID = {
    kind: text.strip().splitlines()
    for kind, text in tomllib.loads(Path(__file__).with_name("claim_sentences.toml").read_text()).items()
}


def test_a_claim_is_found_however_it_is_worded():
    assert [sentence for sentence in SAID["claims"] if not find_claim(sentence, FIRM)] == []


def test_promises_narrative_and_the_buyers_figures_claim_nothing():
    assert [sentence for sentence in SAID["plain"] if find_claim(sentence, FIRM)] == []


def test_a_person_is_found_by_a_title_a_given_name_or_their_part():
    missed = [sentence for sentence in SAID["people"] if len(people_in(re.sub(r"[][]", "", sentence))) != 1]
    assert missed == []


def test_products_bodies_and_places_are_not_people():
    assert [sentence for sentence in SAID["nobody"] + SAID["plain"] if people_in(sentence)] == []


def test_evidence_is_not_asked_to_prove_the_promise_that_follows_a_claim():
    assert claimed_part("We employ 40 engineers, and we will assign two to you.") == "We employ 40 engineers."
    both = "We employ 40 engineers, and we will use our certified laboratory."
    assert claimed_part(both) == both
