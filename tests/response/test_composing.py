"""The rule drafter, typed returns and worded assumptions, as functions of values."""

import pytest

from workbench.errors import BadInput, NotAllowed
from workbench.response.assumptions import assuming_words, is_registered
from workbench.response.briefs import Permitted, Promise, Requirement, SectionBrief, Stated
from workbench.response.composing import compose
from workbench.response.marks import marked_sentences, unmarked
from workbench.response.phrasing import direct_answer, in_our_voice, whole_sentences
from workbench.response.returns import Claim, SectionReturn, read_submission
from workbench.tender.brief.items import Limit

ENCRYPTS = "Brambling Ltd encrypts backups of client data with AES-256."


def passage(record, text, usable=True):
    where = {"heading": "", "passage": text, "rows": ("R1",)}
    return Permitted(evidence_id=record, title=record, type="policy", text=text, usable=usable, **where)


def brief(**changes):
    question = Requirement(
        id="R1", clause="Q1", lead_in="", text="How will you encrypt and restore backups of our data?",
        kind="question", strength="scored", needs_proof=True, topic="security",
    )  # fmt: skip
    given = {
        "requirements": (question,),
        "evidence": (
            passage("keys", f"Backups\n{ENCRYPTS} It is described in the table below."),
            passage("copy", "Backups of client data are encrypted by Brambling with AES-256."),
            passage("lapsed", "We restore encrypted backups in a drill every month.", usable=False),
            passage("fruit", "We give the staff free fruit on Fridays."),
        ),
        "facts": (Stated(key="region", label="Hosting region", value="Ireland", kind="region", version="1"),),
        "commitments": (Promise(row="R7", section="Hosting", text="We will keep backups for 35 days."),),
    }
    about = {"key": "q1", "title": "Q1 Security", "kind": "question", "bid": "b", "firm": "Brambling Ltd", "client": ""}
    return SectionBrief(**about | given | {"win_themes": ()} | changes)


def test_a_starting_draft_opens_directly_says_each_thing_once_and_cites_it():
    returned = compose(brief())
    assert [sentence.as_typed for sentence in marked_sentences(returned.draft)] == [
        "We will encrypt and restore backups of your data.",
        "The hosting region will be [fact:region].",
        "We will keep backups for 35 days.",
        "We encrypt backups of client data with AES-256. [evidence:keys]",
    ]
    assert (returned.facts, [claim.evidence for claim in returned.claims]) == (("region",), [("keys",)])
    assert "lapsed" in returned.questions[0]


@pytest.mark.parametrize("most", [60, 100, 140])
def test_a_draft_keeps_its_limit_in_whole_sentences(most):
    given = brief(limits=(Limit(most=most, unit="characters"),))
    text = unmarked(compose(given).draft, {fact.key: fact for fact in given.facts})
    assert len(text) <= most
    assert text.endswith(".") if most > 60 else not text


def test_the_rules_never_write_the_summary():
    with pytest.raises(NotAllowed, match="A person writes"):
        compose(brief(kind="summary"))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Explain how the Bidder will train our staff, including at night.", "We will train your staff"),
        ("Describe your help desk and how you will staff it.", "We will staff our help desk"),
        ("What savings will you bring to the town?", "We will bring savings to the town"),
        ("If you use agents, how will you manage each one?", ""),
        ("List your offices.", ""),
    ],
)
def test_a_question_is_turned_into_its_answer_only_where_that_is_safe(question, answer):
    assert direct_answer(question) == answer


def test_only_whole_sentences_are_quoted_and_only_safe_ones_reworded():
    text = "Access control\nRole | Owner | Review is yearly.\n• Keys are rotated every year.\nReport any loss at once."
    assert list(whole_sentences(text)) == ["Keys are rotated every year."]
    two_verbs = "Brambling holds keys and reviews them."
    assert in_our_voice(two_verbs, "Brambling Ltd") == two_verbs
    assert in_our_voice("Brambling's desk is open.", "Brambling Ltd") == "Our desk is open."


@pytest.mark.parametrize(
    "sentence",
    [
        "We assume that the data is clean.",
        "We will launch in May, provided that the city signs off the design.",
        "All dates are subject to change.",
        "We will start in June, subject to access to the depot.",
        "The plan is predicated on two officers being free.",
    ],
)
def test_an_assumption_is_known_by_its_wording(sentence):
    assert assuming_words(sentence, "", cited=False)


@pytest.mark.parametrize(
    "sentence",
    [
        "All staff are subject to background checks.",
        "We assume full responsibility for our agents.",
        "We have provided the same service for years.",
        "We will refer each data subject to the city.",
        "We will pay credits, subject to the monthly cap.",
        "We will test it rather than assuming that it works.",
    ],
)
def test_a_rule_or_the_buyers_own_condition_is_no_assumption(sentence):
    assert not assuming_words(sentence, "Credits are due, subject to the monthly cap.", cited=False)


def test_an_assumption_is_registered_only_in_the_same_sense():
    held = ["The city provides 4 test accounts."]
    assert is_registered("We assume that the city will provide 4 test accounts.", held)
    assert not is_registered("We assume that the city will provide 9 test accounts.", held)
    assert not is_registered("We assume that the city will not provide 4 test accounts.", held)


def test_a_return_must_make_the_claims_that_it_lists():
    claims = (Claim(text="We hold keys.", evidence=("keys",)),)
    assert (
        SectionReturn(draft="Hello.\nWe hold keys.", claims=claims).marked().endswith("\nWe hold keys. [evidence:keys]")
    )
    with pytest.raises(BadInput, match="does not make"):
        SectionReturn(draft="Hello.", claims=claims).marked()


@pytest.mark.parametrize("data", [b'{"text": "x"}', b'{"draft": "x", "claims": [{"text": "x", "evidence": []}]}', b"{"])
def test_a_malformed_return_is_refused_in_plain_words(data):
    with pytest.raises(BadInput, match="not a valid return"):
        read_submission(data)
