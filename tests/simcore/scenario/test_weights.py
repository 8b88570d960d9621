"""Learned weights in policies and their files."""

import base64
import pickle
import tomllib
import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.policy import PANEL, load_policy
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.scenario.weights import CARD_ROWS, CEILING, SHARED_ROWS, SHIPPED, WIDTH, Weights


def weights_for(cards, fill=1):
    rows = np.full((SHARED_ROWS + CARD_ROWS * len(cards), WIDTH), fill, np.int16)
    rows[0] = 0
    for place in range(len(cards)):
        rows[SHARED_ROWS + CARD_ROWS * place :] += 1
    return Weights.of(rows, cards, "a game", ["faceeater train\n[not a table]"])


def test_the_panel_loads_and_only_learned_has_weights():
    assert [load_policy(name).learns for name in PANEL] == [True, False, False, False]


def test_the_shipped_weights_go_by_name_and_say_what_made_them():
    learned = load_policy("learned")
    assert learned.to_dict()["weights"] == SHIPPED[-1]
    assert all(line.startswith("faceeater train") and "--seed" in line for line in learned.weights.history)


def test_weights_survive_files_documents_and_pickling(tmp_path):
    policy = load_policy({"name": "mine", "weights": weights_for(["Cancel"]), "cards": {"Cancel": "never"}})
    (tmp_path / "mine.toml").write_text(policy.to_toml())
    scenario = Scenario(policies=[policy])
    copies = [
        load_policy(tmp_path / "mine.toml"),
        pickle.loads(pickle.dumps(policy)),
        load_scenario(scenario.to_dict()).policies[3],
        load_scenario(tomllib.loads(scenario.to_toml())).policies[0],
    ]
    assert {policy, *copies} == {policy}
    assert policy != policy.changed({"weights": weights_for(["Cancel"], fill=2)})


def test_rows_follow_the_cards_names_and_a_new_card_gets_zeros():
    rows = weights_for(["Cancel", "Plague"]).rows(["Plague", "New", "Cancel"])
    assert rows[SHARED_ROWS::CARD_ROWS, 0].tolist() == [3, 0, 2]


@pytest.mark.parametrize(
    "damaged",
    [
        weights_for([]).text[:-20],
        weights_for([], fill=CEILING + 1).text,
        replace(weights_for([]), cards=("Cancel",)).text,
        base64.b64encode(zlib.compress(bytes(10**7))).decode(),
        "shipped-0",
        "",
        7,
    ],
    ids=["cut", "too large", "too few", "swollen", "unknown", "empty", "a number"],
)
def test_damaged_weights_are_refused(damaged):
    with pytest.raises(InputError, match="train"):
        load_policy({"weights": damaged})


def test_weights_of_another_layout_are_refused():
    with pytest.raises(InputError, match="another version"):
        load_policy({"weights": replace(weights_for([]), layout=0).text})


@given(st.text() | st.binary().map(lambda data: base64.b64encode(zlib.compress(data)).decode()))
@settings(max_examples=50, derandomize=True)
def test_no_other_text_is_taken_for_weights(text):
    with pytest.raises(InputError):
        load_policy({"weights": text})


@pytest.mark.parametrize("change", [{"style": "random"}, {"search.rollouts": 8}])
def test_a_setting_that_would_leave_the_weights_unused_is_refused(change):
    with pytest.raises(InputError, match="weights"):
        load_policy("learned").changed(change)
