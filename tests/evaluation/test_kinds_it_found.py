import pytest

from workbench.checks.compliance import shares_nothing
from workbench.checks.personal_data import Personal, personal_data_in
from workbench.language.facts import judge_fact
from workbench.response.claims.finder import find_claim
from workbench.tender.contract.promises import promises_in


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("She earns £52,000.", (Personal.PAY,)),
        ("He has a conviction for fraud.", (Personal.PRIVATE_LIFE,)),
        ("Every porter is paid £13 an hour.", ()),
        ("If a driver is convicted, he or she leaves the contract.", ()),
    ],
)
def test_one_persons_pay_or_record_is_personal_and_a_rule_is_not(text, kinds):
    assert personal_data_in(text) == kinds


def test_past_work_inside_a_condition_is_no_claim():
    assert find_claim("If a valve that we installed fails, we will replace it.") is None


def test_a_refusal_stands_whatever_the_next_clause_denies():
    assert promises_in("We cannot accept unlimited liability, and the contract does not require it.") == ()


def test_ruling_out_wider_hours_agrees_with_the_fact():
    hours = "09:00 to 17:00, Monday to Friday"
    assert judge_fact("Support hours", hours, "Round-the-clock support is not offered.").holds


def test_an_example_need_not_repeat_the_questions_words():
    assert not shares_nothing(
        "Give an example of similar work.", "We have swept 40 streets for Tarn Council since 2020."
    )
