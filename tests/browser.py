"""Opens pages in a browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from find_browser import ADVICE, QUIET, candidates
from playwright.sync_api import Page, sync_playwright


def find_browser() -> str:
    """The browser's path. Without one the test fails, unless the user has chosen to go without."""
    if not (found := candidates()):
        pytest.fail(f"No browser. `make test` fetches one. {ADVICE}")
    if found == ["none"]:
        pytest.skip("It needs a browser, and FACEEATER_BROWSER is none.")
    return found[0]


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
