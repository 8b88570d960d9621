"""No command removes or replaces an input, a file that has been edited, or one that appears as it runs."""

import os
import shutil
from pathlib import Path

import polars as pl
import psutil
import pytest
from stored_runs import assert_same_run, bare_pages, contents, faceeater  # noqa: F401

import faceeater as fe
from faceeater.analysis.experiment.job import NotSavedError
from faceeater.analysis.experiment.runner import Runner
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.storage.folders import LOCK

pytestmark = pytest.mark.usefixtures("bare_pages")

TUNE = {"vary": "attack.target", "generations": 1, "population": 4, "games": 4, "confirm": 4, "seed": 1}
SINGLE_FILES = {
    "train": lambda **more: fe.train(**{"games": 8, "confirm": 4, "seed": 1} | more),
    "tune": lambda **more: fe.tune(**TUNE | more),
    "rebalance": lambda **more: fe.rebalance(max_void=0.9, also_under="none", games=20, seed=1, **more),
}
REPLACEMENTS = {
    "run": lambda **more: fe.simulate(games=6, seed=2, **more),
    "batch": lambda **more: fe.simulate([{"name": "a"}], games=6, seed=2, **more),
    "experiment": lambda **more: fe.compare(vary="players=3", games=6, seed=2, **more),
    "saved": lambda **more: fe.mrface(games=6, seed=2).save(**more),
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, when the next games are about to be played."""

    def arrange(action):
        results, waiting = Runner._run, [action]

        def play(*arguments):
            while waiting:
                waiting.pop()()
            return results(*arguments)

        monkeypatch.setattr(Runner, "_run", play)

    return arrange


def edit(*names):
    """Returns the edited files, as `contents` would."""
    for name in names:
        if name.endswith(".parquet"):
            pl.read_parquet(name).with_columns(mine=1).write_parquet(name)
        else:
            Path(name).write_bytes(Path(name).read_bytes() + b"\n# mine\n")
    return {name: Path(name).read_bytes() for name in names}


def still_there(files):
    return files.items() <= contents(Path()).items()


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_edited_files_outlive_their_result_and_the_others_do_not(replace, capsys):
    fe.simulate(games=5, seed=1, out="club")
    fe.report("club"), fe.export("club")
    edited = edit("club/scenario.toml", "club/report.html", "club/csv/games.csv")
    new = replace(out="club", overwrite=True)
    assert still_there(edited) and "scenario.toml" in capsys.readouterr().err
    assert os.listdir("club/csv") == ["games.csv"]
    assert fe.load("club").to_dict() == new.to_dict()
    replace(out="club", overwrite=True)
    assert still_there(edited)


@pytest.mark.parametrize("scenario", [None, [{"name": "a"}]])
def test_resuming_keeps_edited_files_and_removes_outdated_ones(scenario):
    fe.simulate(scenario, games=5, seed=1, out="club")
    fe.report("club"), fe.export("club")
    edited = edit("club/csv/games.csv", "club/a/cards.parquet" if scenario else "club/cards.parquet")
    fe.simulate(scenario, games=9, out="club", resume=True)
    assert still_there(edited) and os.listdir("club/csv") == ["games.csv"]
    assert not Path("club/report.html").exists()
    assert_same_run(fe.load("club"), fe.simulate(scenario, games=9, seed=1))


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("option", ["--overwrite", "--resume"])
def test_a_run_keeps_the_scenario_file_that_it_was_given(edited, option):
    fe.simulate(games=5, seed=1, out="club")
    given = (
        edit("club/scenario.toml")
        if edited
        else {"club/scenario.toml": contents(Path("club"))["scenario.toml"]}
    )
    assert faceeater("simulate", "club/scenario.toml", "--games", 9, "--out", "club", option).exit_code == 0
    assert still_there(given) and fe.load("club").summary.games == 9


def test_an_input_stays_however_it_was_reached():
    SINGLE_FILES["tune"](out="old")
    Path("table.toml").write_text('policies = "mine.toml"')
    Path("mine.toml").write_text('extends = "old/../old/tuned.toml"')
    tuned = Path("old/tuned.toml").read_bytes()
    before = contents(Path())
    with pytest.raises(fe.InputError, match=r"tuned\.toml is read by this command"):
        SINGLE_FILES["tune"](scenario="table.toml", out="old", overwrite=True)
    assert contents(Path()) == before
    fe.compare("table.toml", vary="players=3", games=4, out="old", overwrite=True)
    assert Path("old/tuned.toml").read_bytes() == tuned and not Path("old/history.parquet").exists()


def test_a_score_sheet_is_an_input():
    Path("sheet.csv").write_text("Round,Ann,Bo\n1,500,-200\n2,-200,900\n3,700,-400\n")
    fe.playtests("sheet.csv", games=200, seed=1, out="old")
    (sheet,) = fe.export("old", table="sheet")
    fe.playtests(sheet, games=200, seed=1, out="old", overwrite=True)
    assert sheet.exists()


def test_a_stored_run_is_an_input():
    run = fe.simulate(games=5, seed=1, out="club")
    before = contents(Path())
    for source in ("club", run):
        with pytest.raises(fe.InputError, match="is read by this command"):
            fe.replay(source, out="club", overwrite=True)
    for name in ("run.json", "scenario.toml", f"games/{0:012}.parquet"):
        with pytest.raises(fe.InputError, match="is part of a stored result"):
            fe.report("club", out=f"club/{name}", overwrite=True)
    assert contents(Path()) == before


def test_a_file_is_an_input_only_of_the_command_that_read_it():
    SINGLE_FILES["tune"](out="mine.toml")
    fe.simulate(policy="mine.toml", games=1)
    SINGLE_FILES["tune"](out="mine.toml", overwrite=True, name="second")
    assert os.listdir() == ["mine.toml"] and load_policy("mine.toml").name == "second"


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (SINGLE_FILES["tune"], "tuned.toml"),
        (REPLACEMENTS["experiment"], "differences.parquet"),
        (REPLACEMENTS["batch"], "a/measures.parquet"),
    ],
)
def test_an_edited_file_in_the_way_is_named_before_playing(command, file, meanwhile):
    command(out="old")
    edit(f"old/{file}")
    before = contents(Path())
    meanwhile(lambda: pytest.fail("It played."))
    with pytest.raises(fe.InputError, match="has changed since it was stored"):
        command(out="old", overwrite=True)
    assert contents(Path()) == before


def test_a_damaged_table_is_not_in_the_way():
    result = REPLACEMENTS["experiment"](out="old")
    Path("old/differences.parquet").write_bytes(b"PAR1")
    REPLACEMENTS["experiment"](out="old", overwrite=True)
    assert_same_run(fe.load("old"), result)


@pytest.mark.parametrize("name", ["run", "experiment"])
@pytest.mark.parametrize(
    "change", [lambda: edit("old/cards.parquet"), lambda: Path("old/run.json").write_text("{}")]
)
def test_a_folder_that_changes_meanwhile_loses_neither_result(name, change, meanwhile):
    REPLACEMENTS[name](out="old", players=5)
    seen = {}
    meanwhile(lambda: (change(), seen.update(contents(Path()))))
    with pytest.raises(NotSavedError, match=r"the new result is in old.new") as failure:
        REPLACEMENTS[name](out="old", overwrite=True)
    assert still_there({path: content for path, content in seen.items() if ".faceeater" not in path})
    for result in (fe.load("old/new"), failure.value.result):
        assert_same_run(result, REPLACEMENTS[name]())


def test_a_file_that_appears_in_a_streaming_runs_folder_stays(meanwhile):
    meanwhile(lambda: Path("club/cards.parquet").write_text("mine"))
    run = fe.simulate(games=5, seed=1, out="club")
    assert Path("club/cards.parquet").read_text() == "mine"
    assert_same_run(fe.load("club"), run)


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize("command", SINGLE_FILES.values(), ids=SINGLE_FILES)
def test_a_file_that_appears_meanwhile_stays_and_the_work_goes_beside_it(command, overwrite, meanwhile):
    meanwhile(lambda: Path("x.toml").write_text("mine"))
    with pytest.raises(NotSavedError, match=r"The new file is x-2\.toml") as failure:
        command(out="x.toml", overwrite=overwrite)
    result = failure.value.result
    kept = ["x.toml.faceeater.progress"] if result.kind == "rebalance" else []  # until it is stored as asked
    assert sorted(os.listdir()) == ["x-2.toml", "x.toml", *kept] and Path("x.toml").read_text() == "mine"
    assert Path("x-2.toml").read_bytes().startswith(result.files()[result.single_file])


def test_of_two_commands_that_overwrite_one_file_only_one_says_stored(meanwhile):
    words, inner = ["train", "--games", 8, "--confirm", 4, "--out", "x.toml", "--overwrite", "--name"], []
    faceeater(*words, "first")
    meanwhile(lambda: inner.append(faceeater(*words, "quick")))
    outer = faceeater(*words, "slow")
    assert [(done.exit_code, "Stored" in done.stderr) for done in (*inner, outer)] == [(0, True), (1, False)]
    assert [load_policy(name).name for name in ("x.toml", "x-2.toml")] == ["quick", "slow"]


@pytest.mark.parametrize("name", SINGLE_FILES)
def test_a_single_file_never_replaces_an_input(name):
    Path("x.toml").write_text('name = "mine"')
    given = {"scenario" if name == "rebalance" else "policy": "x.toml"}
    with pytest.raises(fe.InputError, match="is read by this command"):
        SINGLE_FILES[name](**given, out=Path("x.toml").absolute(), overwrite=True)
    assert Path("x.toml").read_text() == 'name = "mine"'


@pytest.mark.parametrize(
    ("file", "write"),
    [
        ("x.toml", lambda run, **more: SINGLE_FILES["tune"](out="x.toml", **more)),
        ("x.html", lambda run, **more: fe.report(run, "x.html", **more)),
        ("games.csv", lambda run, **more: fe.export(run, table="games", out=".", **more)),
    ],
)
def test_overwriting_a_single_file_keeps_the_old_one_only_if_it_was_edited(file, write):
    write(fe.simulate(games=5))
    write(run := fe.simulate(games=6), overwrite=True)
    written = contents(Path())
    assert list(written) == [file]
    edited = edit(file)
    with pytest.raises(fe.InputError, match="Add --overwrite"):
        write(run)
    write(run, overwrite=True)
    assert contents(Path()) == written | {file.replace(".", "-old."): edited[file]}


def test_a_page_that_appears_while_one_is_drawn_stays(monkeypatch):
    monkeypatch.setattr(
        "faceeater.analysis.commands.report.as_page", lambda page: str(Path("x.html").write_text("mine"))
    )
    with pytest.raises(FaceEaterError, match=r"The new file is x-2\.html"):
        fe.report(fe.simulate(games=5), "x.html")
    assert Path("x.html").read_text() == "mine" and Path("x-2.html").exists()


def test_a_folder_is_removed_only_once_its_lock_is_closed(monkeypatch, meanwhile):
    def remove(folder, remove=shutil.rmtree, **options):
        assert not [file for file in psutil.Process().open_files() if Path(file.path).name == LOCK]
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", remove)
    meanwhile(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        REPLACEMENTS["experiment"](out="unused")
    assert os.listdir() == []
