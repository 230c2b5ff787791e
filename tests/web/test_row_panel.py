"""Deciding and answering one row."""

import io

import pytest
from PIL import Image

from tests.web.reading import button, click, field, words
from workbench.documents.blocks import Box
from workbench.errors import BadInput
from workbench.web.source import _cropped


@pytest.fixture
def open_row(open_page):
    return lambda firm, ref, person=None: open_page(
        "coverage", firm.workspace, person or firm.ana, row=firm.row(ref).id
    )


def test_a_row_that_falls_short_shows_the_failed_condition_and_links_only_with_a_reason(firm, open_row):
    app = open_row(firm, "T2")
    assert "Not met" in words(app)
    assert "99.5%" in words(app)
    assert button(app, "Accept").disabled

    click(app, "Link it anyway")
    assert app.error
    assert firm.row("T2").accepted_by is None

    field(app, "Reason").set_value("The buyer has agreed to 99.5%.")
    click(app, "Link it anyway")
    assert (firm.row("T2").accepted_by, firm.row("T2").evidence_id) == ("Ana", "uptime")


def test_a_row_is_accepted_only_as_it_was_shown_and_the_next_one_opens(firm, open_row):
    app = open_row(firm, "T1")
    firm.change_record("encryption", claim="All customer data and backups are encrypted at rest with AES-256.")

    click(app, "Accept")
    assert "changed while you were looking" in words(app)
    assert firm.row("T1").accepted_by is None

    click(app, "Accept")
    assert firm.row("T1").accepted_by == "Ana"
    assert app.query_params["row"] == firm.row("T2").id


def test_a_rejected_record_is_no_longer_offered_and_any_record_can_be_picked(firm, open_row):
    app = open_row(firm, "T1")
    click(app, "Reject")
    assert "encryption" not in [candidate.evidence_id for candidate in firm.bid.rows.candidates("T1")]

    field(app, "Record").select("desk").run()
    field(app, "Reason").set_value("The help desk keeps it up.")
    click(app, "Link this passage")
    assert [link.evidence_id for link in firm.row("T2").citations] == ["desk"]


def test_a_commitment_says_whose_it_is_to_accept_and_several_rows_are_rejected_only_with_a_reason(firm, open_row):
    app = open_row(firm, "2.1", firm.sam)

    assert button(app, "Accept").disabled
    assert "For the delivery reviewer to accept" in words(app)
    with pytest.raises(BadInput, match="reject 2 rows at once"):
        firm.bid.rows.reject(["T1", "T4"], by=firm.ana)


def test_typed_words_outlast_a_refusal_and_replace_anothers_only_once_those_were_shown(firm, open_row):
    firm.workspace.facts.set("Go-live date", "1 March 2031")
    typed, app = "We print them [evidence:missing].", open_row(firm, "T3")
    field(app, "Answer").set_value(typed)
    click(app, "Save the answer")
    assert app.error
    assert field(app, "Answer").value == field(open_row(firm, "T3"), "Answer").value == typed
    assert field(open_row(firm, "T3", firm.sam), "Answer").value == ""

    field(app, "Answer").set_value("We own a foil printer. We will print from")
    field(app, "Put in a fact").select("go-live-date").run()
    mine = "We own a foil printer. We will print from [fact:go-live-date]"
    firm.bid.rows.answer("T3", "We will hire a printer.", by=firm.sam)
    click(app, "Save the answer")
    assert "Sam changed this answer" in words(app)
    assert (firm.row("T3").answer, field(app, "Answer").value) == ("We will hire a printer.", mine)

    click(app, "Replace it with mine")
    assert firm.row("T3").answer == mine
    assert "We will print from 1 March 2031" in words(app)
    assert "cites no evidence" in words(app)
    assert button(app, "Accept").disabled


def test_a_page_is_cut_down_to_the_lines_around_a_highlight_at_its_foot():
    page, png = Image.new("RGB", (900, 1200), "white"), io.BytesIO()
    page.paste("yellow", (150, 1125, 600, 1155))
    page.save(png, "PNG")

    band = Image.open(io.BytesIO(_cropped(png.getvalue(), (Box(1, 100, 750, 400, 770),))))

    assert band.height < 250
    assert (450 * 30, (255, 255, 0)) in band.getcolors()
