"""How text is shortened and names are listed."""

import pytest

from workbench.phrases import series, shorten, some_of


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Short\none", "Short one"),
        ("Three longer words", "Three…"),
        ("Fits, but not the rest", "Fits, but…"),
        ("Tidy ends, always", "Tidy ends…"),
        ("https://example.org/a/long/path", "https://exa…"),
        ("駐" * 20, "駐" * 11 + "…"),
    ],
)
def test_text_is_cut_at_a_word_or_wherever_it_must_be(text, short):
    assert shorten(text, 12) == short


def test_names_are_listed_as_a_sentence_would():
    assert [series(list("ABC"[:size]), "or") for size in range(4)] == ["", "A", "A or B", "A, B or C"]
    assert some_of(list("ABCD"), 2) == "A, B and 2 more"
