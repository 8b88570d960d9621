"""docs/reference/ is what the program's records give today."""

from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_pages_are_up_to_date(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from docs.generate.pages import pages

    written = {path.name: path.read_text("utf-8") for path in ROOT.glob("docs/reference/*.md")}
    fresh = pages()
    stale = sorted(name for name in {*written, *fresh} if written.get(name) != fresh.get(name))
    assert not stale, "Run `make reference`."
