import tomllib
from dataclasses import replace

import numpy as np
import pytest

from faceeater.simcore.errors import InputError
from faceeater.simcore.mrface.game import PEOPLE_PRESETS, Rules
from faceeater.simcore.mrface.scenario import load_scenario

FILE = """
players = [5, 4]
accuracy = "60%"

[people]
follow = 0.3
preset = "camera"

[rules]
laps = 2

[house_rules."No. 1"]
tie_breaks = "none"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "party.toml").write_text(FILE)
    return tmp_path / "party.toml"


def test_a_file(file):
    scenario = load_scenario(file)
    assert (scenario.name, scenario.players, scenario.accuracy) == ("party", (4, 5), (0.6,))
    assert scenario.people == replace(PEOPLE_PRESETS["camera"], follow=0.3)
    assert scenario.house_rules == {"No. 1": Rules(laps=2, tie_breaks=())}


def test_options_win_over_the_file_and_set_over_them(file):
    changes = ["players=3,6", "rules.tie_breaks=[maker, Sudden Death]", "house_rules.No. 1.laps=4"]
    scenario = load_scenario(file, players=4, accuracy=np.array([0.25, 1]), set=changes)
    assert (scenario.players, scenario.accuracy) == ((3, 6), (0.25, 1))
    assert scenario.rules == Rules(laps=2, tie_breaks=("maker", "sudden_death"))
    assert scenario.house_rules == {"No. 1": Rules(laps=4, tie_breaks=())}


def test_a_scenario_survives_its_own_dict_and_file(file):
    for scenario in (load_scenario(), load_scenario(file), load_scenario(house_rules=False, seed=5)):
        assert load_scenario(scenario.to_dict()) == scenario
        assert load_scenario(tomllib.loads(scenario.to_toml())) == scenario


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"players": 2}, "from 3 to 6"),
        ({"players": []}, "at least one"),
        ({"accuracy": 50}, "0.6 or 60%"),
        ({"accuracy": float("nan")}, "from 0 to 1"),
        ({"acuracy": 0.5}, 'Did you mean "accuracy"'),
        ({"laps": 2}, r"belongs under \[rules\]"),
        ({"calls": ["one set of three"]}, "FaceEater key"),
        ({"people": "camra"}, 'Did you mean "camera"'),
        ({"people": {"follow": 2}}, "people.follow"),
        ({"players": 3, "people": {"maker_skills": [0, 0, 0, 1]}}, "4 seats"),
        ({"rules": {"tie_breaks": ["maker", "maker"]}}, "once"),
        ({"rules": 3}, "expected a table"),
        ({"house_rules": {"long": {"laps": 0}}}, "house_rules.long.laps"),
        ({"house_rules": {"baseline": {}}}, "Rename"),
    ],
)
def test_bad_input_names_its_cause(document, message):
    with pytest.raises(InputError, match=message):
        load_scenario(document)
