"""Writes the pages, and deletes any other."""

from pathlib import Path

from .pages import pages

folder = Path(__file__).parents[1] / "reference"
texts = pages()
for path in folder.glob("*.md"):
    path.unlink()
for name, text in texts.items():
    (folder / name).write_text(text, encoding="utf-8", newline="\n")
