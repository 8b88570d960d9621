"""Opens pages in the system's Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_browser() -> str:
    """The browser's path. Without one the test is skipped, or fails where a browser is required."""
    path = os.environ.get("FACEEATER_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if path:
        return path
    message = "No browser: install Chromium, or set FACEEATER_BROWSER to its path."
    if os.environ.get("FACEEATER_REQUIRE_BROWSER") == "1":
        pytest.fail(message)
    pytest.skip(message)


@contextmanager
def opened(place: Path | str) -> Iterator[tuple[Page, list[str]]]:
    """A file or an address, and a growing list of its console errors and its requests for anything else."""
    browser_path, faults = find_browser(), []
    address = place.as_uri() if isinstance(place, Path) else place
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda request: (
                None if request.url.startswith(("data:", address)) else faults.append(request.url)
            ),
        )
        page.goto(address)
        yield page, faults
        browser.close()
