import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live.desk import Desk
from tests.samples import PASSWORD

# Chromium otherwise spends its first seconds trying to reach its makers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture
def fresh(tmp_path):
    """A desk that has never been started, in a folder that only this user can enter."""
    desk = Desk(tmp_path / "my newsroom")
    yield desk
    desk.stop()


@pytest.fixture(scope="package")
def desk(tmp_path_factory):
    """A running desk with the demo, shared between tests."""
    running = Desk(tmp_path_factory.mktemp("live") / "shared desk").start()
    yield running
    running.stop()


@pytest.fixture(scope="package")
def token(desk):
    return desk.add_person("eve@example.org", "editor", "admin")


@pytest.fixture(scope="package")
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("The browser tests need Chromium on the PATH: apt install chromium, or brew install chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def tab(chromium):
    """Any script error, or anything that the CSP had to block, fails the test."""
    errors = []
    with chromium.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield page
    assert errors == []


@pytest.fixture
def page(tab, desk, token):
    """Signed in to the shared desk."""
    tab.goto(desk.url)
    tab.get_by_label("E-mail address").fill("eve@example.org")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/claims/")
    return tab
