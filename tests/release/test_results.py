"""What the release stored still opens, and the same calls still give its answers."""

import json
import tarfile
import tomllib
from fnmatch import fnmatchcase

import pytest

import faceeater as fe
from release.differences import differences
from release.pin import CALLS, HERE, OUT, answer, members
from release.test_names import broken_members

CORRECTED = tomllib.loads((HERE / "corrected.toml").read_text(encoding="utf-8"))
STORED = [name for name in CALLS if name not in ("judge", "describe", "report")]
WITHOUT_PAGE = ("replay", "bench")
RUNS = ("simulate", "batch")
MACHINE = ("data/machine", "data/version")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pinned(name, file):
    with tarfile.open(HERE / "stored" / f"{name}.tar.xz") as archive:
        return json.load(archive.extractfile(file))


def covers(pattern, path):
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


def assert_none_but(found, patterns):
    left = [f"{path} {what}" for path, what in found if not any(covers(p, path) for p in patterns)]
    assert not left, f"{len(left)} differences from the release:\n" + "\n".join(left[:30])


@pytest.mark.parametrize("name", STORED)
def test_it_opens_whole_and_draws_its_page(name, tmp_path):
    with tarfile.open(HERE / "stored" / f"{name}.tar.xz") as archive:
        for entry in archive:
            (tmp_path / entry.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / entry.name).write_bytes(archive.extractfile(entry).read())
    then, result = pinned(name, "answer.json"), fe.load(OUT)
    # A run's summary is worked out again from its parts, so corrections reach it too.
    corrected = [p for p in CORRECTED[name] if result.kind in RUNS or p.startswith("members/games/")]
    assert_none_but(differences(then, answer(result)), corrected)
    assert not broken_members(pinned(name, "members.json"), members(result))
    if name not in WITHOUT_PAGE:
        page = fe.report(OUT).path.read_text(encoding="utf-8")
        assert "<figure" in page and page.rstrip().endswith("</html>")


@pytest.mark.parametrize("name", CALLS)
def test_the_same_call_gives_the_same_answer(name, monkeypatch, no_drawing):
    # The release judged an edit at the scenario's own table alone, as `--also-under none` does.
    monkeypatch.setattr("faceeater.analysis.rebalance.command.PANEL", ())
    result = CALLS[name]()
    found = list(differences(pinned(name, "answer.json"), answer(result)))
    assert_none_but(found, [*CORRECTED[name], *MACHINE])
    assert not [pattern for pattern in CORRECTED[name] if not any(covers(pattern, p) for p, _ in found)]
    assert not broken_members(pinned(name, "members.json"), members(result))


@pytest.mark.parametrize(
    ("now", "paths"),
    [
        ({"rows": [{"card": "new", "n": 9}, {"card": "a", "n": 1, "more": 2}], "x": [0.5], "y": 1}, []),
        ({"rows": [{"card": "a", "n": 2}], "x": [0.5]}, ["rows/0/n"]),
        ({"rows": [{"card": "a", "n": 1.0}], "x": [0.5001]}, ["rows/0/n", "x/0"]),
        ({"rows": [{"card": "a"}], "x": [0.5, 0.5]}, ["rows/0/n", "x"]),
        ({"rows": []}, ["rows", "x"]),
    ],
)
def test_only_additions_pass_unnoticed(now, paths):
    assert [path for path, _ in differences({"rows": [{"card": "a", "n": 1}], "x": [0.5]}, now)] == paths
