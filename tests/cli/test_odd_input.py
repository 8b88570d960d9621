"""Code pages, odd paths and damaged files get an answer or a message, never a traceback."""

import json
import os
import subprocess
import sys

import pytest
from stored_runs import bare_pages, faceeater  # noqa: F401

import faceeater as fe


@pytest.mark.parametrize(
    "program",
    [
        ["-m", "faceeater", "simulate", "--games", "1", "--set", "name=顔"],
        ["-c", "import faceeater as fe; print(fe.simulate({'name': '\\u9854'}, games=1))"],
    ],
)
def test_a_code_page_gets_what_it_can_show(program):
    done = subprocess.run(
        [sys.executable, *program], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert done.returncode == 0 and done.stdout.startswith(rb"\u9854: how does")


@pytest.mark.skipif(os.name == "nt", reason="a name there is text, not bytes")
@pytest.mark.usefixtures("bare_pages")
def test_odd_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    odd = os.fsdecode(b"caf\xe9")
    refused = faceeater("simulate", "--games", 1, "--out", odd)
    assert refused.exit_code == 2 and "not UTF-8" in refused.stderr and not os.listdir()
    for words in (
        ["simulate", "--games", 1, "--out", "~t"],
        ["export", "~t"],
        ["export", "~t", "--out", odd],
        ["report", "~t", "--out", f"{odd}.html"],
        ["compare", "--vary", "players=3", "--games", 1, "--out", f"{odd}2"],
        ["report", f"{odd}2", "--json"],
    ):
        assert faceeater(*words).exit_code == 0, words


def paths_in(value, depth):
    entries = (
        value.items() if isinstance(value, dict) else enumerate(value[:1]) if isinstance(value, list) else ()
    )
    for key, inner in list(entries)[:12] if depth else ():
        yield (key,)
        yield from ((key, *rest) for rest in paths_in(inner, depth - 1))


@pytest.mark.parametrize(("command", "options"), [("simulate", {}), ("compare", {"vary": ["players=3"]})])
@pytest.mark.usefixtures("bare_pages")
def test_a_manifest_that_lacks_any_key(tmp_path, command, options):
    getattr(fe, command)(games=2, seed=1, out=tmp_path, **options)
    file = tmp_path / "run.json"
    text = file.read_text()
    for *path, last in paths_in(json.loads(text), depth=3 if options else 1):
        inner = manifest = json.loads(text)
        for key in path:
            inner = inner[key]
        del inner[last]
        file.write_text(json.dumps(manifest))
        assert faceeater("report", tmp_path).exit_code in (0, 2), (path, last)
