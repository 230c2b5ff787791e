"""The Brief, Pack and Addenda pages."""

from tests.small_firm import in_days
from tests.web.reading import click, html
from workbench.web.visit import BID

ADDENDUM = """\
# Addendum {number}

1. Clause 2.1 is amended to read: "The Supplier shall send a <b>usage</b> report every week."

2. Question: Who runs the permit office? Answer: The council runs it from the town hall.
"""


def add_addendum(firm, number=1):
    path = firm.folder / "addendum.md"
    path.write_text(ADDENDUM.format(number=number))
    firm.workspace.run(path, bid="city")


def test_the_brief_shows_the_date_in_force_a_missing_addendum_and_each_lines_source(firm, open_page):
    firm.bid.pack.move_date("closing", in_days(44), by=firm.lee, note="Portal notice")
    add_addendum(firm, number=2)
    app = open_page("brief", firm.workspace, firm.ana)
    assert any("in 44 days" in text.value for text in app.markdown)
    assert any("Set by Lee" in button.label for button in app.button)
    click(app, "for the buyer")
    assert "addendum 1" in app.code[0].value
    click(app, "Cyber Essentials")
    assert ">The Supplier must hold a current Cyber Essentials Plus certificate.</mark>" in html(app)


def test_shaded_text_becomes_a_row_in_one_click(firm, open_page):
    notice = firm.folder / "notice.md"
    notice.write_text("# Background\n\nThe council has nine car parks.\n")
    firm.workspace.run(notice, bid="city")
    app = open_page("pack", firm.workspace, firm.ana)
    app.button(key="open 3").click().run()
    assert ">The council has nine car parks.</span>" in html(app)

    click(app, "Add")
    assert firm.bid.rows.all()[-1].text == "The council has nine car parks."
    assert "</span>" not in html(app)


def test_a_click_meant_for_one_bid_does_not_fall_on_the_next_one_chosen(firm, open_page):
    add_addendum(firm)
    firm.workspace.run([*firm.pack, firm.folder / "addendum.md"], bid="county")
    app = open_page("addenda", firm.workspace, firm.ana)
    app.session_state[BID] = "city"

    click(app, "Accept")

    assert len(firm.bid.pack.waiting()) == len(firm.workspace.bid("county").pack.waiting()) == 2


def test_a_dismissed_row_is_restored_from_the_pack_page(firm, open_page):
    firm.bid.corrections.dismiss("T3", by=firm.ana)
    app = open_page("pack", firm.workspace, firm.ana)
    app.segmented_control(key="pack view").set_value("Rows set aside").run()
    click(app, "Restore")
    assert not firm.bid.corrections.set_aside()


def test_the_addenda_page_shows_a_redline_and_the_work_at_stake_then_accepts_all(ready, open_page):
    add_addendum(ready)
    app = open_page("addenda", ready.workspace, ready.ana)
    assert " month</del>" in html(app)
    assert "<b>" not in html(app)
    assert any("reopens 1 accepted row" in text.value for text in app.markdown)
    click(app, "Accept all")
    assert not ready.bid.pack.waiting()
