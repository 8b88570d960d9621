import io
import multiprocessing
import os
import threading
import time
from concurrent.futures import CancelledError

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import note, notes_off, printable
from faceeater.simcore.running import batches
from faceeater.simcore.running.batches import resolve_seed, resolve_workers, run_chunks, split
from faceeater.simcore.running.progress import progress, step, watched


def run_batches(work, games, chunk, **options):
    total = games if isinstance(games, int) else len(games)
    return run_chunks(work, split(games, chunk), total, **options)


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(0, 50), st.integers(0, 200), st.integers(1, 60), st.integers(1, 7))
def test_every_game_is_played_once_and_in_order(first, count, chunk, workers):
    games = range(first, first + count)
    chunks = list(run_batches(list, games, chunk, workers=workers))
    assert [game for played in chunks for game in played] == list(games)
    assert all(0 < len(played) <= chunk for played in chunks)


def test_order_holds_when_a_later_chunk_ends_first():
    second_done = threading.Event()

    def work(games):
        if games.start == 0:
            assert second_done.wait(30)
        second_done.set()
        return games.start

    assert list(run_batches(work, 2, 1, workers=2)) == [0, 1]


def test_only_a_few_chunks_are_ever_ahead_of_the_reader():
    started = []
    for read, _ in enumerate(run_batches(started.append, 10**12, 1, workers=3)):
        assert len(started) <= read + 2 * 3
        if read == 50:
            break


def test_long_work_stops_once_the_reader_has_left():
    running, stopped = threading.Event(), threading.Event()

    def work(games):
        if games.start == 0:
            return running.wait(30)
        running.set()
        try:
            for _ in range(3000):
                batches.stop_if_abandoned()
                time.sleep(0.01)
        except batches.CancelledError:
            stopped.set()

    for _ in run_batches(work, 2, 1, workers=2):
        break
    assert stopped.wait(30)


@pytest.mark.parametrize("error", [ZeroDivisionError, TimeoutError])
def test_an_error_in_the_work_reaches_the_caller(error):
    def work(games):
        raise error

    with pytest.raises(error):
        list(run_batches(work, 10, 2))


@pytest.mark.parametrize("workers", [0, -1, 1.5, "two", True, 10**6])
def test_bad_workers_are_refused(workers):
    with pytest.raises(InputError, match="workers: expected a whole number from 1"):
        resolve_workers(workers)


def test_the_default_threads_heed_a_containers_quota(monkeypatch):
    quota, exists, real_open = "/sys/fs/cgroup/cpu.max", os.path.exists, open
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == quota or exists(path))
    monkeypatch.setattr(
        "builtins.open",
        lambda path, *a, **k: io.StringIO("300000 100000\n") if path == quota else real_open(path, *a, **k),
    )
    assert resolve_workers(None) == 3


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_pool_fails_at_once_and_names_the_remedy():
    fe.simulate(games=2)
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(FaceEaterError, match="spawn"):
        pool.apply_async(fe.simulate, kwds={"games": 2}).get(timeout=60)


def test_seeds():
    assert (resolve_seed(0), resolve_seed("1k")) == (0, 1000)
    assert len({resolve_seed(None) for _ in range(5)}) > 1
    for seed in (-1, 2**64, 0.5):
        with pytest.raises(InputError, match="seed"):
            resolve_seed(seed)


def test_nested_work_fills_one_bar():
    with progress("Study", 10) as whole:
        with step("small", 8), progress("two batches", 40):
            list(run_batches(len, 10, 3))
            assert whole.done == pytest.approx(2)
            list(run_batches(len, 20, 3))
            assert whole.done == pytest.approx(6)
        assert whole.done == pytest.approx(8)  # a step that ends early still counts in full
        with step("large", 2):
            list(run_batches(len, 1000, 300))
    assert whole.done == pytest.approx(10)


@pytest.mark.parametrize("terminal", [True, False])
def test_the_bar_shows_only_on_a_terminal(monkeypatch, terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stderr)
    monkeypatch.setenv("TERM", "xterm")
    list(run_batches(len, 10, 5, label="[red]Playing"))
    assert ("[red]Playing" in stderr.getvalue()) == terminal


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\n"
    assert printable("👩\u200d💻\u00a0\u202e") == "👩\u200d💻\u00a0\\u202e"


def test_notes_can_be_silenced_for_a_while(capsys):
    with notes_off():
        note("unsaid")
    note("said")
    assert capsys.readouterr() == ("", "Note: said\n")


def test_a_caller_can_watch_work_and_cancel_it():
    cancel, seen, played = threading.Event(), [], []
    with pytest.raises(CancelledError), watched(lambda *bar: seen.append(bar), cancel):
        for chunk in run_chunks(list, split(100, 25), 100, workers=1, label="Counting"):
            played += chunk
            if len(played) == 50:
                cancel.set()
    assert (seen, played) == ([("Counting", 0), ("Counting", 0.25), ("Counting", 0.5)], list(range(50)))
