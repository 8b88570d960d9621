"""Finds a browser for the tests, or fetches one into build/browser/ without root. `make test` runs this."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

FOLDER = Path(__file__).parents[1] / "build" / "browser"
CHOICE = FOLDER / "choice"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
ADVICE = "Install Chromium, Chrome or Edge, or set FACEEATER_BROWSER to its path (or to none, to go without)."


def candidates() -> list[str]:
    """The one that the user names; or else the last one chosen, and then the system's."""
    if named := os.environ.get("FACEEATER_BROWSER"):
        return [named]
    chosen = [CHOICE.read_text("utf-8")] if CHOICE.exists() else []
    return list(dict.fromkeys(filter(None, map(shutil.which, [*chosen, *PROGRAMS]))))


def works(program: str) -> bool:
    """Whether it opens a temporary file, which a browser in a snap cannot."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "page.html").write_text("<p>Text</p>")
        try:
            with playwright.chromium.launch(executable_path=program, args=QUIET) as browser:
                browser.new_page().goto(Path(folder, "page.html").as_uri())
        except Error as error:
            print(f"{program} does not work: {error.message}", file=sys.stderr)
            return False
    return True


def from_debian() -> str:
    """Unpacks Debian's Chromium, with whichever of its libraries this machine lacks, and a font."""
    root, launcher = FOLDER / "debian", FOLDER / "chromium"
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        for name in ("lists", "archives"):
            Path(scratch, name, "partial").mkdir(parents=True)
        Path(scratch, "apt.conf").write_text(
            f'Dir::State::lists "{scratch}/lists"; Dir::Cache "{scratch}"; Debug::NoLocking "true";\n'
            'APT::Sandbox::User "root";\n'  # root would hand over to a user who may not write here
            "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
        )
        apt = ["apt-get", "-qq", "--config-file", f"{scratch}/apt.conf"]
        subprocess.run([*apt, "update"], check=True)
        wanted = ["chromium", "fonts-dejavu-core"]
        subprocess.run([*apt, "install", "--download-only", "--no-install-recommends", *wanted], check=True)
        for package in Path(scratch, "archives").glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    (FOLDER / "fonts.conf").write_text(
        '<fontconfig><dir prefix="relative">debian/usr/share/fonts</dir><dir>/usr/share/fonts</dir>'
        '<cachedir prefix="xdg">fontconfig</cachedir>'
        f'<include ignore_missing="yes">{root}/usr/share/fontconfig/conf.avail/60-latin.conf</include>'
        "</fontconfig>"
    )
    libraries = [*root.glob("**/lib/*-linux-gnu"), *root.glob("usr/lib/*-linux-gnu/pulseaudio")]
    words = [f"LD_LIBRARY_PATH={':'.join(map(str, libraries))}", f"FONTCONFIG_FILE={FOLDER}/fonts.conf"]
    words.append(f"{root}/usr/lib/chromium/chromium")
    launcher.write_text(f'#!/bin/sh\nexec env {shlex.join(words)} "$@"\n')
    launcher.chmod(0o755)
    return str(launcher)


def from_playwright() -> str:
    """Playwright's own Chromium. It brings no libraries, but a desktop has them."""
    os.environ["PLAYWRIGHT_BROWSERS_PATH"] = str(FOLDER / "playwright")
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


def is_debian() -> bool:
    """Not Ubuntu, whose package only installs a snap."""
    with suppress(OSError):
        return platform.freedesktop_os_release()["ID"] == "debian"
    return False


def browsers() -> Iterator[str]:
    yield from candidates()
    if not os.environ.get("FACEEATER_BROWSER"):
        print(f"Fetching a browser for the tests into {FOLDER}", flush=True)
        with suppress(subprocess.CalledProcessError):  # which has said why
            yield from_debian() if is_debian() else from_playwright()


def main() -> None:
    if candidates() == ["none"]:
        return print("FACEEATER_BROWSER is none, so the tests that need a browser will be skipped.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (browser := next(filter(works, browsers()), None)):
        sys.exit(f"The tests need a browser. {ADVICE}")
    if not os.environ.get("FACEEATER_BROWSER"):
        CHOICE.write_text(browser, "utf-8")


if __name__ == "__main__":
    main()
