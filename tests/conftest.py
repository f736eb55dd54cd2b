"""The real browser that the tests of pages and pictures share."""

import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
LOCAL = ("file:", "data:", "blob:", "about:")


@pytest.fixture(scope="session")
def browser():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium on PATH. Install it, for example with `apt-get install chromium`.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A blank page, offline. A console error, a script's exception or a network request fails the test."""
    context = browser.new_context(offline=True, has_touch=True)
    context.set_default_timeout(10_000)
    faults = []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda raised: faults.append(str(raised.error)))
    context.on("request", lambda request: request.url.startswith(LOCAL) or faults.append(request.url))
    yield context.new_page()
    context.close()
    assert not faults, "The page logged an error or used the network."
