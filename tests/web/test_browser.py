"""What only a browser shows: charts, keys, slips of the hand, text as typed, sessions, and two people at once."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.small_firm import PASSPHRASE, in_days
from tests.web.driving import choose, click_bar, go_to, new_window, serving, settle, sign_in, until
from workbench.exports.audit_package import AuditPackage
from workbench.phrases import short_date
from workbench.response.rows.standing import Status

ODD = "![a](/odd.png) [b](/odd) <b>c</b> <img src=/odd.png> :material/home: $x$ :red[d] :smile: **e** f@g.example"
SECTION = "<a href='/odd'>$x$</a>"
CERTIFICATE = "We hold a current Cyber Essentials Plus certificate."


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def city(browser, _new_firm, tmp_path_factory):
    """A firm, its server and one window, shared by tests that each decide rows of their own. The last signs."""
    firm = _new_firm.copied(tmp_path_factory.mktemp("city"))
    odd = firm.folder / "more.csv"
    odd.write_text(f"ID,Section,Requirement,Priority\nU1,{SECTION},The system must show {ODD} to staff.,Desirable\n")
    firm.workspace.run([odd], bid="city")
    firm.approve_everything()
    firm.workspace.facts.set("Help desk team size", "9 people")
    firm.bid.rows.answer("U1", f"We own {ODD}.")
    firm.bid.check()
    with serving(firm.workspace.folder) as served:
        yield firm, served, new_window(browser)


def test_charts_lead_to_rows_that_read_as_typed_and_are_decided_from_the_keyboard(city):
    firm, served, page = city
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    sign_in(page, served, "Ana")

    # The second series is what waits for a person, and the first bar is the knock-outs.
    until(page, page.get_by_role("heading", name="Coverage"), lambda: click_bar(page, series=1))
    expect(page.get_by_text("1 row: Needs approval · Knock-out")).to_be_visible()
    grid = page.locator(".dvn-scroller")
    until(
        page,
        page.get_by_text("Suggested evidence"),
        lambda: grid.click(position={"x": 250, "y": 65}, delay=50, timeout=3_000),
    )
    page.keyboard.press("a")
    expect(page.get_by_text("No row matches")).to_be_visible()
    assert firm.row("1.1").status is Status.COMPLIANT

    page.get_by_role("button", name="Clear filters").click()
    expect(page.locator(".ytick").last).to_have_text(SECTION)
    until(page, page.get_by_text("1 row: Needs approval · <"), lambda: click_bar(page, series=1, bar=-1))
    page.keyboard.press("w")
    expect(page.get_by_text(f"The system must show {ODD} to staff.").first).to_be_visible()

    go_to(page, "Draft")
    page.get_by_role("tab", name="Text").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("Nobody has accepted this")
    page.get_by_text("to staff.").select_text()
    page.context.grant_permissions(["clipboard-read"])
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()").strip() == f"The system must show {ODD} to staff."
    assert page.locator("[src*='odd'], a[href$='/odd'], .katex").count() == 0

    go_to(page, "Contradictions")
    expect(page.get_by_text("The checker is wrong")).to_have_count(2)
    until(page, page.get_by_role("button", name="Show all 2"), lambda: click_bar(page, series=0))
    expect(page.get_by_text("The checker is wrong")).to_have_count(1)
    assert [url for url in requested if not url.startswith((served, "data:", "blob:")) or "odd.png" in url] == []


def test_a_held_key_or_a_double_click_does_not_sign_the_row_that_comes_next(city):
    firm, served, page = city
    sign_in(page, served, "Ana", "/coverage?row=2.1")
    page.get_by_role("button", name="Accept").wait_for()
    page.keyboard.down("a")
    page.get_by_text("The Supplier shall train the permit office before launch.").first.wait_for()
    page.wait_for_url(re.compile(rf"row={firm.row('2.2').id}\b"))
    settle(page)

    page.keyboard.down("a")  # still held, so this is a repeat
    page.keyboard.up("a")
    page.get_by_role("button", name="Accept").dispatch_event("click", {"detail": 2})
    page.get_by_role("button", name="All rows").click()
    page.get_by_role("heading", name="Coverage").wait_for()

    assert [firm.row(ref).accepted_by for ref in ("2.1", "2.2")] == ["Ana", None]


def test_a_session_survives_a_reload_and_ends_at_sign_out(city):
    _, served, page = city
    sign_in(page, served, "Sam", "/facts")

    page.wait_for_url("**/facts?bid=city")
    page.reload()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Passphrase").wait_for()
    page.goto(f"{served}/coverage")

    assert page.url.startswith(f"{served}/sign-in")


def sign_build(page):
    page.get_by_text(re.compile(r"Accept \d+ open rows as gaps")).click()
    page.get_by_label("Why the gaps are acceptable").fill("They score little.")
    page.get_by_role("button", name="Sign the build").click()


def test_a_newcomer_is_invited_and_approves_the_renewal_that_lets_the_bid_be_signed(city, browser):
    firm, served, lee = city
    firm.workspace.facts.remove("Help desk team size", by=firm.lee, note="It was wrong.")
    firm.bid.corrections.dismiss("U1", by=firm.ana)
    firm.get_ready()
    firm.change_record("cyber", expiry=in_days(5))
    firm.approve_everything()
    firm.workspace.people.remove("Sam", by=firm.lee)

    sign_in(lee, served, "Lee", "/people")
    lee.get_by_label("Their name").fill("Kit")
    choose(lee, "Their roles", "Security reviewer")
    lee.get_by_role("button", name="Make an invitation link").click()
    invitation = lee.get_by_text("/join?secret=").inner_text()
    firm.bid.signing.require(["security"], by=firm.lee)
    go_to(lee, "Sign-off")
    sign_build(lee)
    expect(lee.get_by_text("Sign-off refused")).to_contain_text(f"valid only until {short_date(in_days(5))}")

    firm.write_record("cyber", expiry=in_days(370))
    lee.goto(f"{served}/library?record=cyber")
    lee.get_by_role("tab", name="Renew").click()
    lee.get_by_role("tabpanel", name="Renew").locator("input[type=file]").set_input_files(firm.evidence / "cyber.md")
    lee.get_by_role("button", name="Renew", exact=True).click()
    lee.get_by_text("Renewed.").wait_for()

    kit = new_window(browser)
    kit.goto(invitation)
    kit.get_by_label("Passphrase", exact=True).fill(PASSPHRASE)
    kit.get_by_label("Passphrase again").fill(PASSPHRASE)
    kit.get_by_role("button", name="Join").click()
    kit.get_by_role("button", name=re.compile("^Approve")).wait_for()
    settle(kit)
    kit.keyboard.press("a")
    kit.get_by_role("link", name="Sign the security part").click()
    kit.get_by_role("heading", name="Signatures").wait_for()
    settle(kit)
    kit.get_by_role("button", name="Sign the security part").click()
    kit.get_by_text("Kit signed build").wait_for()

    go_to(lee, "Sign-off")
    sign_build(lee)
    lee.get_by_text("Signed off.").wait_for()
    with lee.expect_download() as download:
        lee.get_by_role("button", name="Audit package").click()

    result = AuditPackage(download.value.path()).verify(firm.workspace.verify().receipt)
    assert result.ok
    assert CERTIFICATE in [claim.text for claim in result.claims]
    stranger = browser.new_context().request.get(download.value.url)
    assert stranger.status == 401
