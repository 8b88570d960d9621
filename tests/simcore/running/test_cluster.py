"""A real Dask cluster of several processes, on this machine's loopback address."""

import os
import sys
from functools import partial
from importlib import import_module
from operator import truediv
from types import ModuleType

import psutil
import pytest
from distributed import Client, LocalCluster
from stored_runs import PART, assert_same_run, faceeater, small_parts  # noqa: F401

import faceeater as fe
from faceeater.simcore.engine.signing import identity
from faceeater.simcore.running.batches import run_chunks, split
from faceeater.simcore.storage.parts import MemoryStore

NOTEBOOK = """
from functools import partial
from threading import Lock
HELD = ["Terminator"]
def patient(view, options, more=()):
    return None if view.suggested and view.suggested.card in [*HELD, *more] else view.suggested
choosy = partial(patient, more=["Cancel"])
"""


def assert_policies_travel(client, folder, monkeypatch):
    """A notebook defines its functions in a `__main__` that no worker has."""
    notebook = ModuleType("__main__")
    exec(NOTEBOOK, vars(notebook))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "__main__", notebook)
        for policy in (notebook.patient, notebook.choosy, lambda view, options: view.suggested):
            options = {"policy": policy, "games": 3, "seed": 1}
            assert_same_run(fe.simulate(**options, client=client), fe.simulate(**options))
        with pytest.raises(fe.InputError, match=r"cannot be sent to the cluster.*FILE\.py:NAME"):
            fe.simulate(policy=partial(notebook.patient, more=[notebook.Lock()]), games=1, client=client)

        (folder / "only_here.py").write_text(NOTEBOOK)
        patch.syspath_prepend(folder)
        with pytest.raises(fe.InputError, match=r"cannot load a policy.*only_here.*FILE\.py:NAME"):
            fe.simulate(policy=import_module("only_here").patient, games=1, client=client)


def test_a_cluster_plays_the_same_games_and_survives_a_killed_worker(tmp_path, monkeypatch):
    """One test, because each cluster takes seconds to start."""
    options = {"games": 20 * PART, "seed": 5}
    alone = fe.simulate(**options)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path / "dask"),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        address = cluster.scheduler_address
        done = faceeater(
            "simulate", "--games", 20 * PART, "--seed", 5, "--scheduler", address, "--out", tmp_path / "run"
        )
        assert done.exit_code == 0
        assert_same_run(fe.load(tmp_path / "run"), alone)

        with pytest.raises(TypeError):
            list(run_chunks(partial(truediv, 1), split(4, 1), 4, client=client))

        assert_policies_travel(client, tmp_path, monkeypatch)

        victim = min(client.run(os.getpid).values())
        add = MemoryStore.add

        def add_and_kill(store, part):
            add(store, part)
            if part.games.start == 2 * PART:
                psutil.Process(victim).kill()

        with monkeypatch.context() as patch:
            patch.setattr(MemoryStore, "add", add_and_kill)
            assert_same_run(fe.simulate(**options, client=client), alone)
        client.wait_for_workers(2, timeout=60)
        workers = client.run(os.getpid)
        assert victim not in workers.values()

        odd = next(iter(workers))
        change_engine = "import faceeater.simcore.engine.signing as e; e.identity = lambda: 'another'"
        started = run_chunks(len, split(100, 1), 100, client=client)
        next(started)
        client.run(partial(exec, change_engine, {}), workers=[odd])
        with pytest.raises(fe.InputError, match=f"(?s){odd} has a different engine.*another"):
            list(started)  # as a worker that joins after the first check would be
        refused = faceeater("simulate", "--games", 1, "--scheduler", address)
        assert refused.exit_code == 2
        assert f"{odd} has a different engine" in refused.stderr

        # As workers that came without the package, and with another Dask, would be.
        restore = f"import faceeater.simcore.engine.signing as e; e.identity = lambda: {identity()!r}"
        client.run(partial(exec, restore, {}), workers=[odd])
        started = run_chunks(len, split(100, 1), 100, client=client)
        next(started)
        uninstall = "import sys; sys.modules['faceeater.simcore.running.cluster'] = None"
        client.run(partial(exec, uninstall, {}), workers=[odd])
        with pytest.raises(fe.InputError, match=f"(?s){odd} has a different engine.*not installed"):
            list(started)
        downgrade = "import distributed.versions as v; v.get_package_info = lambda _: {'distributed': '1.2'}"
        client.run(partial(exec, downgrade, {}), workers=[odd])
        with pytest.raises(fe.InputError, match=f"{odd} has Dask 1.2"):
            fe.simulate(games=1, client=client)


def test_an_adaptive_cluster_may_start_with_no_workers():
    with (
        LocalCluster(
            n_workers=0,
            processes=False,
            protocol="tcp",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        cluster.adapt(minimum=0, maximum=1, interval="50ms", wait_count=1000)
        assert list(run_chunks(len, split(5, 2), 5, client=client)) == [2, 2, 1]


def test_a_closed_scheduler_is_named(monkeypatch):
    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        address = cluster.scheduler_address
        monkeypatch.setattr("faceeater.simcore.running.cluster.WORKER_WAIT_SECONDS", 0.2)
        idle = faceeater("simulate", "--games", 1, "--scheduler", address)
        assert idle.exit_code == 1
        assert "No worker joined" in idle.stderr
    monkeypatch.setattr("faceeater.simcore.running.cluster.CONNECT_SECONDS", 0.2)
    with pytest.raises(fe.InputError, match=f"No Dask scheduler answers at {address}"):
        fe.simulate(games=1, client=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "faceeater.simcore.running.cluster", raising=False)
    with pytest.raises(fe.InputError, match=r"faceeater\[cluster\]"):
        fe.simulate(games=1, client="never reached")
