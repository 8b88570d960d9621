import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.strategy.matches import Scores
from faceeater.analysis.strategy.tuning.search import Search
from faceeater.analysis.strategy.tuning.space import Space
from faceeater.cli.main import main
from faceeater.simcore.scenario.policy import Policy, load_policy

SPACE = Space.of()
SIZE = len(SPACE.point(Policy().settings))
TINY = {"generations": 2, "population": 4, "games": 40, "confirm": 80}


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.lists(st.floats(-0.5, 1.5), min_size=SIZE, max_size=SIZE))
def test_every_point_is_a_policy_that_maps_back_to_itself(point):
    policy = Policy().changed(SPACE.values(np.array(point)))
    assert policy.changed(SPACE.values(SPACE.point(policy.settings))) == policy


def test_vary_takes_keys_and_tables():
    keys = [setting.key for setting in Space.of(["Defence", "attack.target"]).settings]
    assert "defence.spite" in keys
    assert [key for key in keys if not key.startswith("defence.")] == ["attack.target"]


def test_the_search_finds_a_known_best_and_undoes_what_does_not_matter(monkeypatch):
    def known_best(runner, scenario, matches, deals):
        """Wins most with a spite of 120 and revenge as its target; no other setting matters."""
        seen.append(deals)
        chosen = [match.policy.settings for match in matches]
        wins = [
            [150 - abs(s["defence.spite"] - 120) + 40 * (s["attack.target"] == "revenge")] for s in chosen
        ]
        yield Scores(np.array(wins), np.zeros_like(wins))

    seen = []
    monkeypatch.setattr("faceeater.analysis.strategy.tuning.search.play_matches", known_best)
    search = Search(Runner(1), fe.Scenario(), [Policy()], Space.of(["defence", "attack.target"]), 10)
    found, _ = search.evolve(Policy(), 25, 16)
    assert seen == [range(start, start + 10) for start in range(0, 250, 10)]
    tuned = search.prune(found, Policy()).settings
    changed = {key: value for key, value in tuned.items() if value != Policy().settings[key]}
    assert changed == {"attack.target": "revenge", "defence.spite": pytest.approx(120, abs=8)}


def test_a_handicap_is_tuned_away_and_the_gain_holds_in_a_tournament():
    start = {"name": "wasteful", "minus": {"when": "never", "trump": "never"}}
    options = {"generations": 4, "population": 6, "games": 400, "confirm": 4_000}
    result = fe.tune(policy=start, against="balanced", vary="minus.when", seed=1, **options)
    confirmation = result.data["confirmation"]
    assert [change["setting"] for change in result.data["changes"]] == ["minus.when"]
    assert confirmation["verdict"] == "better"
    assert confirmation["seed"] != 1
    again = fe.tournament(policy=result.policy, against="balanced", games=4_000, seed=confirmation["seed"])
    assert again.data["against"]["tuned"]["balanced"] == confirmation["tuned"]


def test_a_stored_result_reopens_and_its_command_reproduces_it(tmp_path):
    global_state = np.random.get_state()[1].copy()
    result = fe.tune(against=["never", "random"], workers=1, out=tmp_path / "out", **TINY)
    assert np.array_equal(np.random.get_state()[1], global_state)
    assert fe.load(tmp_path / "out").policy == load_policy(tmp_path / "out" / "tuned.toml") == result.policy
    again = CliRunner().invoke(main, [*shlex.split(result.data["command"])[1:], "--workers", "3", "--json"])
    assert json.loads(again.stdout) == result.to_dict()


def test_the_command_writes_a_policy_file_and_never_replaces_one_unasked(tmp_path):
    file = tmp_path / "policies" / "mine.toml"
    command = ["tune", *(f"--{key}={value}" for key, value in TINY.items()), "--name=mine", f"--out={file}"]
    assert "Verdict" in CliRunner().invoke(main, command).stdout
    assert load_policy(file).name == "mine"
    written = file.read_text()
    refused = CliRunner().invoke(main, command)
    assert (refused.exit_code, file.read_text()) == (2, written)
    assert "--overwrite" in refused.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policy": ["never", "random"]}, "one policy"),
        ({"vary": "defence.spit"}, 'Did you mean "defence.spite"'),
        ({"population": 1}, "population"),
        ({"generations": 0}, "generations"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(fe.InputError, match=message):
        fe.tune(**options)
