"""Runs that are cut short, damaged or pointed at the wrong folder. Each fault is really caused."""

import errno
import json
import os
import pickle
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import polars as pl
import pytest
from stored_runs import PART, assert_same_run, bare_pages, contents, faceeater, small_parts  # noqa: F401

import faceeater as fe
from faceeater.simcore.storage import folders
from faceeater.simcore.storage.files import UNFINISHED
from faceeater.simcore.storage.folders import NEW
from faceeater.simcore.storage.parts import FolderStore

PROGRAM = f"""
import os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
from faceeater.analysis.simulate import playing as run_playing
from faceeater.cli.main import main
run_playing.MAX_PART_SEAT_ROWS = {PART * 4 * 3}

def press_ctrl_c_when_told():  # Windows cannot send it to one process
    while not os.path.exists(os.environ["CTRL_C"]):
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=press_ctrl_c_when_told, daemon=True).start()
main()
"""


@contextmanager
def endless_run(out, *options):
    """Another process that has stored a few parts in `out` and goes on."""
    words = ["simulate", "--games", "1e9", "--seed", "3", "--workers", "2", "--out", out, *options]
    environment = os.environ | {"CTRL_C": f"{out}.ctrl-c"}
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *words], stderr=subprocess.PIPE, text=True, env=environment
    ) as child:
        try:
            while len(FolderStore(out / NEW if options else out).starts) < 3:
                assert child.poll() is None, child.stderr.read()
                time.sleep(0.01)
            yield child
        finally:
            child.kill()


def assert_loads_as_partial_and_resumes(out, capsys):
    partial = fe.load(out)
    played = partial.to_dict()["games"]
    assert not partial.complete and "partial run" in capsys.readouterr().err
    assert list(partial.table("games")["game"]) == list(range(played))
    assert faceeater("simulate", "--games", played + 77, "--out", out, "--resume").exit_code == 0
    assert_same_run(fe.load(out), fe.simulate(games=played + 77, seed=3))


def test_ctrl_c(tmp_path, capsys):
    with endless_run(tmp_path) as child:
        Path(f"{tmp_path}.ctrl-c").touch()
        _, errors = child.communicate(timeout=60)
    assert child.returncode == 130
    assert "--resume" in errors and "Traceback" not in errors
    assert_loads_as_partial_and_resumes(tmp_path, capsys)


def test_a_second_writer_is_refused_and_kill_9_frees_the_folder(tmp_path, capsys):
    with endless_run(tmp_path):
        for option in ([], ["--resume"], ["--overwrite"]):
            second = faceeater("simulate", "--out", tmp_path, *option)
            assert second.exit_code == 2 and "Another run is writing" in second.stderr
    assert_loads_as_partial_and_resumes(tmp_path, capsys)


def test_the_old_run_outlives_a_killed_replacement_which_resumes(tmp_path, capsys):
    fe.simulate(games=10, seed=1, players=3, out=tmp_path)
    with endless_run(tmp_path, "--overwrite"):
        assert "Another run is writing" in faceeater("simulate", "--out", tmp_path, "--resume").stderr
    assert_same_run(fe.load(tmp_path), fe.simulate(games=10, seed=1, players=3))
    assert "--resume" in capsys.readouterr().err
    games = FolderStore(tmp_path / NEW).starts[-1] + PART + 7
    resumed = fe.simulate(games=games, out=tmp_path, resume=True)
    for run in (resumed, fe.load(tmp_path)):
        assert_same_run(run, fe.simulate(games=games, seed=3))
    assert not (tmp_path / NEW).exists()


@contextmanager
def disk_full_at(game, monkeypatch):
    """From the part that starts with `game`, writes go to the device that is always full."""
    add = FolderStore.add

    def add_until_full(store, part):
        if part.games.start == game:
            (store.folder / UNFINISHED).symlink_to("/dev/full")
        add(store, part)

    if sys.platform != "linux":
        pytest.skip("this system has no /dev/full")
    with monkeypatch.context() as patch:
        patch.setattr(FolderStore, "add", add_until_full)
        yield


def test_a_full_disk(tmp_path, capsys, monkeypatch):
    with disk_full_at(2 * PART, monkeypatch):
        failed = faceeater("simulate", "--games", 1000, "--seed", 3, "--out", tmp_path)
    assert failed.exit_code == 1
    assert "No space left on device" in failed.stderr and "--resume" in failed.stderr
    assert fe.load(tmp_path).to_dict()["games"] == 2 * PART
    assert_loads_as_partial_and_resumes(tmp_path, capsys)


def test_a_resumed_precision_run_stops_where_an_unbroken_one_does(tmp_path, monkeypatch):
    words = ["simulate", "--precision", 0.025, "--seed", 3, "--out", tmp_path]
    with disk_full_at(22 * PART, monkeypatch):
        assert faceeater(*words).exit_code == 1
    assert faceeater(*words, "--resume").exit_code == 0
    assert_same_run(fe.load(tmp_path), fe.simulate(precision=0.025, seed=3))


def test_a_batch_cut_short_loads_and_resumes(tmp_path, monkeypatch):
    scenarios = [{"name": "a", "games": PART}, {"name": "b", "games": 2 * PART}, {"name": "c", "games": 1}]
    with disk_full_at(PART, monkeypatch), pytest.raises(Exception, match="No space left"):
        fe.simulate(scenarios, out=tmp_path)
    partial = fe.load(tmp_path)
    assert list(partial.runs) == ["a", "b"] and not partial.data["complete"]
    fe.simulate(scenarios, out=tmp_path, resume=True)
    assert_same_run(fe.load(tmp_path), fe.simulate(scenarios, seed=partial.data["seed"]))


@pytest.mark.parametrize("scenarios", [None, [{"name": "a"}, {"name": "b", "players": 3}]])
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_replacement_cut_short_keeps_its_parts_and_the_old_result(
    tmp_path, monkeypatch, scenarios, overwrite
):
    fe.simulate([{"name": "a"}, {"name": "c"}], games=5, out=tmp_path)
    before, asked = contents(tmp_path), {"games": 2 * PART, "seed": 3}
    with disk_full_at(PART, monkeypatch), pytest.raises(Exception, match="No space left"):
        fe.simulate(scenarios, **asked, out=tmp_path, overwrite=True)
    assert before.items() < contents(tmp_path).items()
    part = next((tmp_path / NEW).rglob("*.json.gz"))
    played = part.stat().st_mtime_ns
    resumed = fe.simulate(scenarios, **asked, out=tmp_path, resume=True, overwrite=overwrite)
    assert_same_run(resumed, fe.simulate(scenarios, **asked))
    assert (tmp_path / part.relative_to(tmp_path / NEW)).stat().st_mtime_ns == played
    assert not (tmp_path / "c").exists()


def test_the_old_run_can_be_extended_while_a_replacement_waits(tmp_path, monkeypatch):
    fe.simulate(games=5, seed=1, out=tmp_path)
    with disk_full_at(PART, monkeypatch), pytest.raises(Exception, match="No space left"):
        fe.simulate(games=2 * PART, seed=2, out=tmp_path, overwrite=True)
    with pytest.raises(fe.InputError, match="seed: stored 2, now 7") as refusal:
        fe.simulate(seed=7, out=tmp_path, resume=True)
    assert_same_run(fe.simulate(games=9, seed=1, out=tmp_path, resume=True), fe.simulate(games=9, seed=1))
    assert advice(refusal).exit_code == 0
    assert_same_run(fe.load(tmp_path), fe.simulate(games=2 * PART, seed=2))


def test_a_crash_amid_the_exchange_leaves_one_whole_run(tmp_path, monkeypatch):
    fe.simulate(games=PART + 1, seed=1, out=tmp_path / "old")
    new = fe.simulate(games=5, seed=2, out=tmp_path / "new")
    for steps in count(step=4):
        out, left = tmp_path / str(steps), iter(range(steps))
        shutil.copytree(tmp_path / "old", out)

        def crashing(step, out=out, left=left):
            def take(path, *arguments, **options):
                if (out / folders.JOURNAL).exists() and next(left, None) is None:
                    raise KeyboardInterrupt
                return step(path, *arguments, **options)

            return take

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            for name in ("unlink", "replace"):
                patch.setattr(Path, name, crashing(getattr(Path, name)))
            new.save(out, overwrite=True)
        was_cut = (out / folders.JOURNAL).exists()
        assert fe.load(out).summary.seed == 2 and contents(out) == contents(tmp_path / "new")
        if not was_cut:
            break
    assert steps > 20


def test_extending_plays_only_the_new_games(tmp_path):
    fe.simulate(games=PART + 7, seed=3, out=tmp_path, resume=True)  # nothing to resume yet: it starts
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/*")}
    (tmp_path / "seats" / f"{PART + 9:012}.parquet").write_bytes(b"left by a crash")
    extended = fe.simulate(games=200, out=tmp_path, resume=True, workers=3)
    assert_same_run(extended, fe.simulate(games=200, seed=3))
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert not (tmp_path / "seats" / f"{PART + 9:012}.parquet").exists()
    assert_same_run(fe.simulate(out=tmp_path, resume=True), extended)


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    # Amid gzip's data a flip may decode to the same text, which is no damage; its checksum ends the file.
    content[-6 if path.suffix == ".gz" else len(content) // 2] ^= 1
    path.write_bytes(content)


def truncate(path):
    path.write_bytes(path.read_bytes()[:100])


@pytest.mark.parametrize("damage", [flip_a_bit, truncate, Path.unlink])
@pytest.mark.parametrize(
    "file", [f"seats/{PART:012}.parquet", f"parts/{0:012}.json.gz", f"parts/{2 * PART:012}.json.gz"]
)
def test_a_damaged_part_is_named_and_the_printed_command_repairs_it(tmp_path, file, damage):
    out = tmp_path / "my run"
    fe.simulate(games=3 * PART, seed=3, set={"rulings.ace": "low"}, out=out)
    sound = contents(out)
    damage(out / file)
    with pytest.raises(fe.InputError, match=f"{re.escape(str(Path(file)))} is (damaged|missing)") as refusal:
        fe.load(out)
    assert advice(refusal).exit_code == 0
    assert contents(out) == sound


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": 5}, "players: stored 4, now 5\nChoose"),
        ({"seed": 4}, "seed: stored 3, now 4"),
        ({"set": ["cards.Cancel.copies=5"]}, "cards.Cancel.copies: stored the default, now 5"),
        ({"policy": "random"}, 'seat 2: stored "balanced", now "random"'),
        ({"summary_only": True}, "--summary-only: stored false, now true"),
        ({"games": 9}, "already holds 10 games"),
    ],
)
def test_resuming_something_else_is_refused_with_the_difference(tmp_path, change, message):
    fe.simulate(games=10, seed=3, out=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(fe.InputError, match=message):
        fe.simulate(out=tmp_path, resume=True, **change)
    assert contents(tmp_path) == before


def edit_manifest(folder, **changes):
    path = folder / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_another_engine_may_read_a_run_but_not_resume_it(tmp_path):
    fe.simulate(games=10, out=tmp_path / "run")
    edit_manifest(tmp_path / "run", engine={"version": 0, "signature": "older"})
    fe.load(tmp_path / "run").save(tmp_path / "copy")
    for folder in ("run", "copy"):
        with pytest.raises(fe.InputError, match="different engine, with signature older"):
            fe.simulate(games=20, out=tmp_path / folder, resume=True)


def test_a_newer_format_is_refused(tmp_path):
    fe.simulate(games=10, out=tmp_path)
    edit_manifest(tmp_path, format_version=3)
    for option in ("--resume", "--overwrite"):
        assert "Upgrade faceeater" in faceeater("simulate", "--out", tmp_path, option).stderr
    with pytest.raises(fe.InputError, match=r"format 3.*Upgrade"):
        fe.load(tmp_path)


@pytest.mark.parametrize("change", [{"seed": "x"}, {"files": ["../outside"]}, {"kind": "novel"}])
def test_a_mangled_manifest_is_refused(tmp_path, change):
    fe.simulate(games=1, out=tmp_path)
    edit_manifest(tmp_path, **change)
    with pytest.raises(fe.InputError, match=r"damaged|unknown kind"):
        fe.load(tmp_path)


def test_stored_results_are_replaced_only_when_asked(tmp_path):
    fe.simulate(games=3 * PART, seed=1, out=tmp_path)
    (tmp_path / "seats" / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(fe.InputError, match="already holds results"):
        fe.simulate(games=10, out=tmp_path)
    assert contents(tmp_path) == before
    fe.simulate(games=10, seed=2, out=tmp_path, overwrite=True)
    assert_same_run(fe.load(tmp_path), fe.simulate(games=10, seed=2))
    assert (tmp_path / "seats" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["thesis.txt", "run.json", "scenario.toml", "seats/000000000000.parquet"])
def test_a_users_files_are_never_lost(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    for option in ([], ["--resume"]):
        assert faceeater("simulate", "--games", 1, "--out", tmp_path, *option).exit_code == 2
        assert os.listdir(tmp_path) == [name.partition("/")[0]]
    asked = faceeater("simulate", "--games", 1, "--out", tmp_path, "--overwrite")
    assert asked.exit_code == (0 if name == "thesis.txt" else 2)
    assert (tmp_path / name).read_text() == "{}"


def test_paths_that_are_no_results_folder(tmp_path):
    (tmp_path / "file").write_text("mine")
    for out in ("file", "file/inside"):
        with pytest.raises(fe.InputError, match="is a file"):
            fe.simulate(games=1, out=tmp_path / out)
    with pytest.raises(fe.InputError, match="There is no folder"):
        fe.load(tmp_path / "absent")
    with pytest.raises(fe.InputError, match="holds no results"):
        fe.load(tmp_path)


def advice(refusal):
    """Run the command that an error ends with."""
    return faceeater(*shlex.split(str(refusal.value).rpartition(": faceeater ")[2].replace(os.sep, "/")))


@pytest.mark.usefixtures("bare_pages")
def test_a_replaced_run_never_gives_the_new_rows(tmp_path):
    out = tmp_path / "r"
    old = fe.simulate(games=2 * PART, seed=1, out=out)
    copy = pickle.loads(pickle.dumps(old))
    fe.simulate(games=3 * PART, out=out, resume=True)  # more games leave the first ones as they were
    assert_same_run(old, fe.simulate(games=2 * PART, seed=1))
    assert_same_run(copy, old)
    fe.report(out), fe.export(out)
    (out / "csv" / "mine.csv").write_text("mine")
    fe.simulate(games=2 * PART, seed=2, out=out, overwrite=True)
    for use in (
        lambda: old.seats,
        lambda: list(old.parts()),
        lambda: old.save(tmp_path / "s"),
    ):
        with pytest.raises(fe.InputError, match="was replaced"):
            use()
    assert not (out / "report.html").exists() and os.listdir(out / "csv") == ["mine.csv"]


@pytest.mark.parametrize("collected", [False, True])
@pytest.mark.parametrize(
    "now", [{"games": 7}, {"games": 3 * PART, "players": 3}, {"summary_only": True, "games": 1}]
)
def test_a_table_says_that_its_folder_was_replaced(tmp_path, collected, now):
    seats = fe.simulate(games=2 * PART, seed=1, out=tmp_path).seats
    queries = [seats, seats.filter(seat=2).select("score"), seats.head(1), seats.select(pl.len())]
    if collected:
        assert [query.collect().height for query in queries] == [24 * PART, 6 * PART, 1, 1]
    fe.simulate(**now, seed=2, out=tmp_path, overwrite=True)
    for query in queries:
        with pytest.raises((fe.InputError, pl.exceptions.ComputeError), match="was replaced"):
            query.collect()  # older polars wraps the error


def test_a_query_on_a_folder_gives_what_it_gives_in_memory(tmp_path):
    stored, kept = (fe.simulate(games=5 * PART, seed=1, out=out).rounds for out in (tmp_path, None))
    for query in (
        lambda rows: rows.head(7 * PART),
        lambda rows: rows.head(7 * PART).filter(round=2),
        lambda rows: rows.filter(round=2).head(3 * PART).select("turns", "game"),
        lambda rows: rows.slice(7 * PART, 9),
        lambda rows: rows.tail(3),
        lambda rows: rows.select(pl.len()),
    ):
        assert query(stored).collect().equals(query(kept).collect())


@pytest.mark.parametrize("cap_in_file", [False, True], ids=["now", "as released"])
def test_the_stored_scenario_resumes_a_precision_run_as_it_was(tmp_path, cap_in_file):
    run = fe.simulate(precision=0.05, seed=3, summary_only=True, out=tmp_path)
    if cap_in_file:
        (tmp_path / "scenario.toml").write_text(run.scenario.to_toml())
    assert faceeater("simulate", tmp_path / "scenario.toml", "--out", tmp_path, "--resume").exit_code == 0
    assert_same_run(fe.load(tmp_path), run)


def test_resuming_keeps_edits_to_the_stored_scenario(tmp_path):
    file = tmp_path / "scenario.toml"
    fe.simulate(games=10, seed=3, out=tmp_path)
    fe.simulate(games=20, out=tmp_path, resume=True)
    assert fe.simulate(file).to_dict()["games"] == 20
    file.write_text(edited := "players = 5\n" + file.read_text())
    with pytest.raises(fe.InputError, match="different scenario") as refusal:
        fe.simulate(file, out=tmp_path, resume=True)
    assert advice(refusal).exit_code == 0
    assert file.read_text() == edited


@pytest.mark.parametrize("damage", [truncate, Path.unlink, lambda path: edit_manifest(path.parent, seed="x")])
@pytest.mark.parametrize("size", [{"games": 2 * PART + 1}, {"games": 30, "summary_only": True}])
def test_a_lost_manifest_is_mended_from_the_parts(tmp_path, damage, size):
    run = fe.simulate(players=3, out=tmp_path, **size)
    sound = contents(tmp_path)
    damage(tmp_path / "run.json")
    with pytest.raises(fe.InputError, match="do not give the games"):
        fe.simulate(players=5, out=tmp_path, resume=True)
    with pytest.raises(fe.InputError, match=r"run\.json") as refusal:
        fe.load(tmp_path)
    assert advice(refusal).exit_code == 0
    assert contents(tmp_path) == sound
    assert_same_run(fe.load(tmp_path), run)


def test_a_batch_without_its_manifest_resumes(tmp_path):
    scenarios = [{"name": "a"}, {"name": "b", "players": 3}]
    batch = fe.simulate(scenarios, games=10, out=tmp_path)
    truncate(tmp_path / "run.json")
    assert_same_run(fe.simulate(scenarios, out=tmp_path, resume=True), batch)


def test_an_engine_with_other_sources_resumes_a_run_only_if_it_plays_it_alike(tmp_path):
    fe.simulate(games=10, seed=3, out=tmp_path)
    engine = json.loads((tmp_path / "run.json").read_text())["engine"] | {"identity": "older"}
    edit_manifest(tmp_path, engine=engine, seed=4)  # so that the stored games are not those played now
    with pytest.raises(fe.InputError, match=r"come out otherwise.*This engine plays them differently"):
        fe.simulate(games=20, out=tmp_path, resume=True)
    edit_manifest(tmp_path, seed=3)
    assert_same_run(fe.simulate(games=20, out=tmp_path, resume=True), fe.simulate(games=20, seed=3))


def test_a_file_system_without_locks_is_named(tmp_path, monkeypatch, capsys):
    def no_locks(file, how):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", no_locks)
    assert fe.simulate(games=1, out=tmp_path).complete
    assert "cannot lock" in capsys.readouterr().err
