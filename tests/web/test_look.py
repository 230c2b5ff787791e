"""What every page shares: colours that can be read, and names in place of ids."""

import re

import pytest
from plotly.colors import hex_to_rgb

from workbench.resources import PAGES
from workbench.web import finding_list
from workbench.web.look import COLOURS, PAPER, QUIET, STATUS_TONES, THEME, for_a_page


def luminance(colour):
    linear = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in hex_to_rgb(colour))
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_coloured_words_have_the_contrast_that_wcag_asks_for():
    pairs = [(THEME[f"theme.{tone}TextColor"], THEME[f"theme.{tone}BackgroundColor"]) for tone in COLOURS]

    for words, ground in (*pairs, (QUIET, PAPER)):
        assert (luminance(ground) + 0.05) / (luminance(words) + 0.05) >= 4.5


def test_the_status_report_colours_each_status_as_the_pages_do():
    template = (PAGES.parent / "workbench" / "exports" / "status_report.html").read_text()
    colours = dict(re.findall(r"\.(\w+) \{ background: (#\w+); \}", template))

    assert colours == {status: COLOURS[tone] for status, tone in STATUS_TONES.items()}


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("No cap (K-18e273): decide it.", "No cap: decide it."),
        ("Fines (K-a4b677, terms.pdf, page 2): too wide.", "Fines (terms.pdf, page 2): too wide."),
        ("No row 'X'. `workbench rows` lists the ids.", "No row 'X'."),
        ("Schools (K-12) are covered.", "Schools (K-12) are covered."),
    ],
)
def test_a_message_loses_only_what_is_meant_for_a_terminal(message, shown):
    assert for_a_page(message) == shown


def test_every_documented_check_has_a_title_and_leads_to_a_page_that_exists():
    first_cells = re.findall(r"^\| (`[^|]*)\|", (PAGES.parent / "docs" / "checks.md").read_text(), re.MULTILINE)

    assert set(re.findall(r"`(\w+)`", " ".join(first_cells))) - set(finding_list.TITLES) == set()
    assert all((PAGES / f"{name}.py").exists() for name in finding_list.PAGES.values())
