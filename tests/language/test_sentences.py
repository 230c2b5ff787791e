import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.language.sentences import sentences


def split(text):
    return [text[start:end] for start, end in sentences(text)]


def test_spans_leave_out_the_space_between_sentences():
    assert split("  Café doors shall lock.   Do they? Yes. ") == ["Café doors shall lock.", "Do they?", "Yes."]


@pytest.mark.parametrize(
    "text",
    [
        "Bids close at 5 p.m. GMT on Friday.",
        "Pay Rs. 500 as shown at Sl. No. 4 of the form.",
        "Bring ladders, ropes, etc. and a van.",
        "1. Sign the form.",
        "The rule is in the Code. § 12 applies.",
    ],
)
def test_abbreviations_and_labels_do_not_end_a_sentence(text):
    assert split(text) == [text]


def test_a_time_may_still_end_a_sentence():
    assert split("Bids close at 5 p.m. Late bids are refused.") == ["Bids close at 5 p.m.", "Late bids are refused."]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet="Ab .?!\n(“”é😀1"))
def test_spans_are_in_order_and_lose_nothing_but_space(text):
    assert "".join("".join(split(text)).split()) == "".join(text.split())


def test_a_figure_that_repeats_a_number_in_words_starts_no_sentence():
    said = ["We serve the eleven (11) County sites.", "We staff all eleven (11) County sites in twenty-one (21) Days."]
    text = " ".join(said)

    assert [text[start:end] for start, end in sentences(text)] == said
