"""No round ends before everyone has had their turns, whoever plays, and the wait stalls none."""

import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.scenario.scenario import Scenario

QUICK_SEARCH = {"extends": "search", "search": {"rollouts": 2}}
STALLED = ENDINGS.index("stalled")


def played(games, turns, **scenario):
    rules = {"turns_before_out": turns} | scenario.pop("rules", {})
    return Engine(Scenario(rules=rules, **scenario), checked=True).play(1, range(games))


@pytest.mark.parametrize(
    ("policy", "games"), [("balanced", 300), ("learned", 300), ("random", 100), (QUICK_SEARCH, 3)]
)
@pytest.mark.parametrize("turns", [1, 3])
def test_everyone_has_their_turns(policy, games, turns):
    chunk = played(games, turns, players=5, policies=policy, calls=["one set of three"])
    assert chunk.seats["turns"].min() == turns


def test_a_hand_that_is_emptied_early_goes_out_at_the_first_chance():
    """After 30 turns nearly every card lays off, and with no Power Cards played nothing breaks in."""
    rules = {"hand_size": 1}
    chunk = played(200, 30, players=2, policies="never", calls=["one set of two"], rules=rules)
    assert chunk.rounds["turns"].min() == 61
    assert (chunk.rounds["turns"] == 61).mean() > 0.9


def test_a_seat_that_is_skipped_for_ever_is_waited_for_only_until_the_deck_runs_out():
    exile = {"when": "round_start", "effects": [{"do": "skip", "who": "left", "turns": 100}]}
    chunk = played(
        50, 1, players=4, policies="never", calls=["one set of three"], house_rules={"Exile": exile}
    )
    assert chunk.seats["turns"].min() == 0
    assert STALLED not in chunk.rounds["ending"]
