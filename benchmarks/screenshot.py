"""Pictures of a report, taken with the system's Chromium.

python benchmarks/screenshot.py study.html docs/pictures/report.png    # the picture in the README
python benchmarks/screenshot.py study.html shots/             # every section, at desktop and phone widths
python benchmarks/screenshot.py study.html study.pdf          # as it prints on A4
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

WIDTHS = {"desktop": 1160, "phone": 390}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def excerpt(page: Page, out: Path) -> None:
    """A small picture of the top of the page."""
    page.set_viewport_size({"width": WIDTHS["desktop"], "height": 1000})
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(out, optimize=True)


def sections(page: Page, out: Path) -> None:
    """One picture of each section at each width."""
    for name, width in WIDTHS.items():
        page.set_viewport_size({"width": width, "height": 900})
        for number, part in enumerate(page.locator("header, section").all()):
            part.screenshot(path=out / f"{name}-{number:02}-{part.get_attribute('id') or 'header'}.png")


def paper(page: Page, out: Path) -> None:
    """The page as a PDF."""
    page.pdf(path=out, format="A4")


def main(report: str, out: str) -> None:
    browser_path = (
        shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser_path, args=QUIET).new_page()
        page.goto(Path(report).absolute().as_uri())
        {".png": excerpt, ".pdf": paper}.get(Path(out).suffix, sections)(page, Path(out))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
