"""Starting the real server, and driving its pages in Chromium."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from tests.small_firm import PASSPHRASE
from workbench.web.frame import NAVIGATION

PATIENCE = 60_000  # milliseconds; only a failure waits this long
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(folder):
    """`workbench serve` on a free loopback port. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = folder.with_name("server.log")
    command = [sys.executable, "-m", "workbench", "serve", "--workspace", folder, "--port", str(port)]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not _listening(port):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _listening(port):
    with socket.socket() as client:
        return not client.connect_ex(("127.0.0.1", port))


def new_window(browser):
    page = browser.new_context(viewport={"width": 1366, "height": 900}, reduced_motion="reduce").new_page()
    page.set_default_timeout(PATIENCE)
    return page


def sign_in(page, url, name, path="/"):
    page.goto(f"{url}/sign-in?back={path}")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Passphrase").fill(PASSPHRASE)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_text("Signed in as").wait_for()
    settle(page)


def settle(page):
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def go_to(page, title):
    sidebar = page.get_by_test_id("stSidebar")
    group = next(name for name, pages in NAVIGATION.items() if any(title in listed[1] for listed in pages))
    settle(page)
    for shut in sidebar.locator("details:not([open]) > summary", has_text=group).all():
        shut.click()
    sidebar.get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title).first.wait_for()
    settle(page)


def choose(page, label, option):
    """The list shuts if the page moves under it, as it does while an expander opens."""

    def pick():
        page.get_by_role("combobox", name=label).press("ArrowDown")
        page.get_by_role("option", name=option).click(timeout=2_000)

    until(page, page.get_by_role("button", name=f"Remove {option}", include_hidden=True), pick)
    page.keyboard.press("Escape")


def until(page, outcome, act):
    """A chart or a grid says nothing when it is ready for a click, so the click is tried again until it works."""
    for _ in range(20):
        settle(page)
        if outcome.is_visible():
            return
        with suppress(Timeout):
            act()
            outcome.wait_for(timeout=3_000)
    expect(outcome).to_be_visible()


def click_bar(page, series, bar=0):
    mark = page.locator(".barlayer .trace").nth(series).locator(".point path").nth(bar)
    mark.hover(force=True, timeout=3_000)
    page.locator(".hovertext").wait_for(timeout=3_000)
    # Plotly misses a press that comes in the same instant as a move, which is how `mark.click` sends one.
    page.wait_for_timeout(200)
    page.mouse.down()
    page.wait_for_timeout(90)
    page.mouse.up()
