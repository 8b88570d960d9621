"""What the releases stored still opens, and the same calls still give their answers."""

import tomllib
from fnmatch import fnmatchcase

import pytest

import faceeater as fe
from release.differences import differences
from release.pin import (
    FIRST_CALLS,
    HERE,
    MAY_PLAY_OTHERWISE,
    RELEASES,
    answer,
    members,
    pinned,
    unpack,
    write_inputs,
)
from release.test_names import broken_members

CORRECTED = {
    release: tomllib.loads((HERE / release / "corrected.toml").read_text(encoding="utf-8"))
    for release in RELEASES
}
PINNED = [(release, name) for release, calls in RELEASES.items() for name in calls]
NOT_STORED = ("judge", "describe", "report")
WITHOUT_PAGE = ("replay", "bench")
RUNS = ("simulate", "batch")
MACHINE = ("data/machine", "data/version", "data/identity")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def answers():
    """Today's answer and members for each call, so that one which two releases share is played once."""
    return {}


def covers(pattern, path):
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


def assert_none_but(found, patterns):
    left = [f"{path} {what}" for path, what in found if not any(covers(p, path) for p in patterns)]
    assert not left, f"{len(left)} differences from the release:\n" + "\n".join(left[:30])


@pytest.mark.parametrize(("release", "name"), [pin for pin in PINNED if pin[1] not in NOT_STORED])
def test_it_opens_whole_and_gives_its_page(release, name, request):
    if release != "413609f":  # whose folders lack the most, so their figures are really drawn
        request.getfixturevalue("no_drawing")
    folder = unpack(release, name)
    result = fe.load(folder)
    # A run's summary is worked out again from its parts, so corrections reach it too.
    corrected = [
        path
        for path in CORRECTED[release].get(name, ())
        if result.kind in RUNS or path.startswith("members/games")
    ]
    assert_none_but(differences(pinned(release, name), answer(result)), corrected)
    assert not broken_members(pinned(release, name, "members.json"), members(result))
    if name not in WITHOUT_PAGE:
        page = fe.report(folder).path.read_text(encoding="utf-8")
        assert "<figure" in page and page.rstrip().endswith("</html>")


@pytest.mark.parametrize(("release", "name"), [pin for pin in PINNED if pin[1] not in MAY_PLAY_OTHERWISE])
def test_the_same_call_gives_the_same_answer(release, name, answers, monkeypatch, no_drawing):
    call, corrected = RELEASES[release][name], CORRECTED[release].get(name, ())
    if call is FIRST_CALLS["rebalance"]:
        # 413609f judged an edit at the scenario's own table alone, as `--also-under none` does.
        monkeypatch.setattr("faceeater.analysis.experiment.panel.PANEL", ())
    if call not in answers:
        write_inputs()
        result = call()
        answers[call] = answer(result), members(result)
    now, members_now = answers[call]
    found = list(differences(pinned(release, name), now))
    assert_none_but(found, [*corrected, *MACHINE])
    assert not [pattern for pattern in corrected if not any(covers(pattern, p) for p, _ in found)]
    assert not broken_members(pinned(release, name, "members.json"), members_now)


def test_an_interrupted_run_opens_as_far_as_it_got():
    run = fe.load(unpack("b721e3c", "interrupted_run"))
    assert not run.complete and list(run.table("games")["game"]) == list(range(20))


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


def test_cards_in_another_order_are_still_held_to_their_figures():
    then = [{"card": "a", "n": 1}, {"card": "b", "n": 2}]
    now = [{"card": "b", "n": 3}, {"card": "a", "n": 1}]
    assert [path for path, _ in differences(then, now)] == ["order", "1/n"]
