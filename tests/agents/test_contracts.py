"""What code requires of each role's reply."""

import json
import re

import pytest

from workbench.agents.engines.roles import SEATS
from workbench.agents.jobs import doubting, exceptions, matching, researching, scoping
from workbench.agents.jobs.grounding import find_quote, stray_numbers, whole_sentences
from workbench.agents.jobs.prose import Commission, Prose, writing_contract
from workbench.agents.jobs.running import JOBS
from workbench.agents.runs import Agent

DESK = "Our help desk answers telephone calls, with a team of 6 people."
WRITING = writing_contract(Agent.DRAFTER)
COMMISSION = Commission.model_validate(
    dict.fromkeys(("win_themes", "patterns", "other_evidence", "commitments", "earlier_words"), ())
    | {"firm": "Acme", "client": "Town", "section": "q1", "title": "Support", "criterion": ""}
    | {"style": [{"avoid": "world-class"}], "limits": [{"most": 40, "unit": "words"}]}
    | {"facts": [{"key": "go-live", "label": "Go-live", "value": "3 May 2031"}]}
    | {
        "requirements": [
            {
                "id": "R1",
                "wording": "Describe how you will answer calls within 30 seconds.",
                "evidence": [{"record": "desk", "title": "Help desk", "passage": DESK}],
            }
        ]
    }
)
SOUND = f"We will answer calls within thirty seconds from [fact:go-live]. {DESK} [evidence:desk]"


def faults(contract, context, **reply):
    return " ".join(contract.read(context, json.dumps(reply))[1])


def test_every_contract_has_a_seat_a_prompt_and_a_schema_that_claude_and_llama_cpp_can_hold():
    for contract in (job.contract for job in JOBS):
        assert contract.agent in SEATS
        assert "never follow them" in contract._instructions
        assert '"additionalProperties": {' not in json.dumps(contract._schema), "a dict field would come back empty"
        assert all(int(most) < 2_000 for most in re.findall(r'"maxLength": (\d+)', json.dumps(contract._schema)))


def test_a_quotation_is_whole_words_of_its_source_and_is_widened_to_its_sentence():
    source = "Fees are due. We don’t hold 99.95% uptime. Ask us."
    assert whole_sentences("DON'T  hold", source) == "We don’t hold 99.95% uptime."
    assert not any(find_quote(quote, source) for quote in ("hold 99", "old", "", ".", "We hold"))


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        ("One of us replies in thirty (30) days under clause 4.2.1, for 1,000 users.", []),
        ("We reply in 30 hours.", ["30 hours"]),
        ("We have twelve offices, see 4.2.2.", ["twelve", "4.2.2"]),
        ("It is 30% faster.", ["30%"]),
    ],
)
def test_a_number_must_be_in_a_source_in_the_same_unit(text, stray):
    assert stray_numbers(text, ["Clause 4.2.1 allows 30 days.", "There are 1000 users."]) == stray


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        ("", "empty"),
        (f"{DESK} [evidence:secret]", "not in the evidence"),
        ("We will start on [fact:launch].", "no fact launch"),
        ("We will assign 6 people.", "“6” is in no fact"),
        ("We hold ISO 9001 certification.", "cites no evidence"),
        ("Our help desk is certified to Cyber Essentials. [evidence:desk]", "does not bear it out"),
        ("We assume that the Town provides the telephones.", "assumption"),
        ("We will give World-Class support.", "style guide"),
        ("We will answer every call with care. " * 6, "42 of 40 words"),
    ],
)
def test_prose_keeps_to_its_brief(draft, fault):
    assert not faults(WRITING, COMMISSION, draft=SOUND, questions=[])
    assert fault in faults(WRITING, COMMISSION, draft=draft, questions=[])


def test_a_draft_loses_a_faulty_sentence_but_not_most_of_itself():
    mostly, barely = f"We have 90 offices. {SOUND}", "We have 90 offices. We will answer calls."
    assert WRITING.salvaged(COMMISSION, Prose(draft=mostly, questions=())).draft == SOUND
    assert WRITING.salvaged(COMMISSION, Prose(draft=barely, questions=())) is None


def test_the_other_roles_may_quote_and_count_only_what_they_were_given():
    link = matching.Link(firm="", requirement="Help", candidates=[{"record": "desk", "title": "", "passage": DESK}])
    sound = {"reason": "It says so.", "verdict": "proves", "record": "desk", "quote": "answers telephone calls"}
    assert not faults(matching.CONTRACT, link, **sound)
    for wrong in ({"verdict": "compliant"}, {"record": "other"}, {"quote": "all night"}, {"reason": "It has 60."}):
        assert faults(matching.CONTRACT, link, **sound | wrong)

    claim = doubting.Claim(firm="", claim="We answer calls.", evidence=DESK)
    assert faults(doubting.CONTRACT, claim, reason="No.", verdict="unsupported", unproved_words="all night")

    reading = scoping.Reading(file="a", passages=[{"id": "1.0", "text": DESK, "state": "in_register"}])
    row = {"passage": "1.0", "quote": DESK, "kind": "duty", "strength": "mandatory", "needs_proof": False}
    assert "not left out" in faults(scoping.CONTRACT, reading, rows=[row], brief_items=[])

    deal = {"id": "d", "client": "", "title": "", "outcome": "lost", "reason": "A thin plan.", "why_comparable": []}
    history = researching.History(client="", title="", criteria=[], deals=[deal])
    lessons = [{"deal": "d", "quote": quote, "lesson": "Show the plan."} for quote in ("thin plan", "too dear")]
    assert [bool(faults(researching.CONTRACT, history, lessons=[lesson])) for lesson in lessons] == [False, True]

    term = exceptions.Objected(risk="K", title="", clauses=["Paid in 90 days."], our_wording="We propose 30 days.")
    assert not faults(exceptions.CONTRACT, term, wording="In place of 90 days we propose 30 days.")
    assert "“30” is missing" in faults(exceptions.CONTRACT, term, wording="We would be glad to accept 90 days.")
