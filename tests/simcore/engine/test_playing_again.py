"""Playing only the rounds that a knocked-out card can change gives what playing them all would."""

import numpy as np
import pytest

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario

RULE = {"when": "round_end", "effects": [{"do": "score", "who": "leader", "points": "each.round_score / 2"}]}
TABLES = {
    "printed": Scenario(),
    "learned": Scenario(players=3, policies=["learned", "casual", "random"]),
    "to a target": Scenario(rules={"rounds_per_game": 6, "target_score": 3000}, house_rules={"Tax": RULE}),
}
GAMES = np.arange(300)


def rows(chunk):
    return [
        column.tolist() for column in (*chunk.rounds.values(), *chunk.seats.values(), chunk.win_sixtieths)
    ]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("card", ["Terminator", "Future Shaft", "Extinction", "Cancel", "Joker"])
def test_a_ban(table, card):
    scenario = TABLES[table]
    kind = [each.name for each in scenario.cards].index(card)
    baseline, banned = Engine(scenario).play(3, GAMES, hands=True), Engine(scenario, banned=(card, 2))
    assert (
        rows(banned.play_again(3, baseline, GAMES, kind, 2)) == rows(banned.play(3, GAMES)) != rows(baseline)
    )


@pytest.mark.parametrize("card", ["Soul-Snatcher", "Rejuvenator"])
def test_a_blanking(card):
    kind = [each.name for each in Scenario().cards].index(card)
    baseline = Engine(Scenario()).play(3, GAMES, hands=True)
    blanked = Engine(Scenario(cards={card: {"blank": True}}))
    assert rows(blanked.play_again(3, baseline, GAMES[::2], kind)) == rows(blanked.play(3, GAMES[::2]))
