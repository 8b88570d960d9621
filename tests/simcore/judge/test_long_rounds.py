"""What a seat has suffered is counted in full, however often a card comes back."""

import pytest

import faceeater as fe

COMES_BACK = {
    "when": "attacked",
    "effects": [{"do": "dig", "from": "power_pile", "look": 1, "who": "attacker"}],
}


@pytest.mark.parametrize(("times", "may_attack"), [(0, True), (255, False), (256, False)])
def test_no_number_of_lobotomizers_is_a_cure(times, may_attack):
    steps = [{"seat": 1, "play": "Lobotomizer", "on": 2}] * times
    situation = {
        "house_rules": {"Back": COMES_BACK},
        "hands": [["Lobotomizer", "2r", "3r"], ["Take 100 Points", "4r"], ["5r"]],
        "steps": [*steps, {"seat": 2, "play": "Take 100 Points", "on": 3}],
    }
    assert fe.judge(situation).to_dict()["legal"] == may_attack
