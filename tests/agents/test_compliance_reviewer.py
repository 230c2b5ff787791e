"""The compliance reviewer's own test set. Its cases are model-labelled."""

from datetime import datetime

import pytest

from workbench.agents.compliance_reviewer import Answered, Context, Lack, review
from workbench.documents.files import File
from workbench.response.deliverables.attachments import Attachment, read_attachment
from workbench.response.deliverables.board import Deliverable, judged
from workbench.response.deliverables.file_names import has_required_name, name_for_firm
from workbench.tender.brief.items import Limit, Unit

TRAINING = "Describe how you will train our staff."
TWO_PARTS = "Explain how you will migrate our records, and how you will protect them from attack."
VALUE = "What social value will you bring?"


def lacks(*answers, deliverables=(), **options):
    found = review(Context(answers=answers, deliverables=deliverables), **options).shortfalls
    return [(shortfall.lack, shortfall.sure) for shortfall in found]


@pytest.mark.parametrize(
    "answer",
    [
        "TBC",
        "tbd.",
        "To be confirmed.",
        "Awaiting input from the training team.",
        "We will run [insert number] classroom courses for your staff.",
        "We will train staff in groups of XX.",
        "Lorem ipsum dolor sit amet.",
        "We will train every team. TODO: add the dates.",
        "See above.",
        "Yes.",
        "N/A",
        "-",
        "We will train <client name> staff on site.",
    ],
)
def test_a_placeholder_is_no_answer(answer):
    assert lacks(Answered(row="R1", asked=TRAINING, answer=answer)) == [(Lack.PLACEHOLDER, True)]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (TRAINING, "We will run classroom courses, and leave each team with a guide."),
        (TRAINING, "We will train each team on dates to be confirmed with its manager, in rooms that you choose."),
        (VALUE, "We will take on two apprentices from the borough and lend volunteers to food banks."),
        (TWO_PARTS, "We will cleanse and reconcile each extract. Every copy will be encrypted."),
        ("The system must export to CSV.", "Yes."),
        ("Pages must load in <2 seconds and uptime be >99%.", "Pages will load in <2 seconds, with uptime >99%."),
    ],
)
def test_an_answer_in_other_words_than_the_buyers_passes(asked, answer):
    assert lacks(Answered(row="R1", asked=asked, answer=answer)) == []


def test_an_answer_to_another_question_blocks_and_a_doubt_only_warns():
    misplaced = Answered(
        row="R1", asked=TRAINING, answer="Invoices will be raised monthly, with a discount for early payment."
    )
    odd = Answered(
        row="R1", asked=TRAINING, answer="Everyone will sit beside a friendly expert until the screens feel familiar."
    )
    assert lacks(misplaced) == [(Lack.OFF_THE_POINT, True)]
    assert lacks(odd) == [(Lack.OFF_THE_POINT, False)]
    assert lacks(odd, closeness=lambda *_: 0.4) == []


def test_a_part_that_is_passed_over_is_named():
    context = Context(
        answers=(Answered(row="R1", asked=TWO_PARTS, answer="We will migrate the records twice."),), deliverables=()
    )
    (shortfall,) = review(context).shortfalls
    assert shortfall.lack is Lack.PART_UNANSWERED
    assert "protect them" in shortfall.reason


def item(name=None, data=b"Some words.", **terms):
    file = None
    if name:
        read = read_attachment(File(name=name, data=data, named=True)).model_dump()
        file = Attachment(**read, deliverable="plan", revision=1, author=None, attached_at=datetime(2030, 1, 1))
    return judged(Deliverable(id="plan", title="Plan", file=file, **terms))


@pytest.mark.parametrize(
    ("given", "terms", "found"),
    [
        ((), {}, [(Lack.MISSING_DELIVERABLE, True)]),
        (("plan.txt", b" "), {}, [(Lack.WRONG_FILE, True)]),
        (("plan.pdf", b"not a PDF"), {}, [(Lack.WRONG_FILE, True)]),
        (("plan.txt",), {"formats": ("pdf",)}, [(Lack.WRONG_FILE, True)]),
        (("plan.txt",), {"required_name": "Bidder_Plan.txt"}, [(Lack.WRONG_FILE, True)]),
        (("plan.txt", b"x " * 600), {"limits": (Limit(most=0.001, unit=Unit.MEGABYTES),)}, [(Lack.WRONG_FILE, True)]),
        (("plan.txt",), {"needs_signature": True}, [(Lack.SIGNATURE_UNCONFIRMED, False)]),
        (("Acme_Plan.txt",), {"required_name": "Bidder_Plan.txt"}, []),
        (("site.png",), {}, []),
        ((), {"made": {"product": "proposal"}}, []),
    ],
)
def test_each_deliverable_is_checked_against_its_file(given, terms, found):
    assert lacks(deliverables=(item(*given, **terms),)) == found


def test_a_required_name_has_its_blanks_filled_in():
    required = "BidderName_4_[North Lot]_PLAN.pdf"
    assert name_for_firm(required, "Acme Works Ltd") == "AcmeWorks_4_North Lot_PLAN.pdf"
    assert has_required_name("acme_4_North_Lot_plan.pdf", required)
    assert not has_required_name("BidderName_4_North Lot_PLAN.pdf", required)
    assert not has_required_name("Acme_4_South Lot_PLAN.pdf", required)
    assert not has_required_name("Acme_4_North Lot_PLAN_v2.pdf", required)
    assert has_required_name("Offer_77_Acme.pdf", "Offer_[tender number]_<Company Name>.pdf")
