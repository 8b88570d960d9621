"""The weights from which the shipped player adapts. A good start leaves little to learn, and little luck.

benchmarks/warm_starts.py trains those for tamed games.

- `warm-1` has had 600,000 more printed games at four players, on the default call.
- `tamed-1` has had 1.2 million of random editions that limit or remove Soul-Snatcher and Terminator.
- `tamed-small-1` has had 1.4 million more of those, at two and three players.

A new layout of weights needs them trained again. Training depends on every detail of its made-up cards, so
the command in the history of `shipped-1` gives those weights bit for bit only at commit 9a76f10.
"""

from dataclasses import replace
from functools import lru_cache

from faceeater.analysis.experiment.adapting.lessons import Duel
from faceeater.simcore.game.calls import SMALL_TABLE
from faceeater.simcore.game.cards import Card
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights, read_weights

# In the printed game, good play is mostly about these. Once the first is tamed, much of it is wrong.
SOUL_SNATCHER, TERMINATOR = "Soul-Snatcher", "Terminator"
DUEL_DEALS = 768


def start_for(weights: Weights, scenario: Scenario) -> Weights:
    """Where a learner with these weights starts. Any that a user trained are kept."""
    if weights not in (read_weights("shipped-1"), read_weights("warm-1")):
        return weights
    printed = {card.name: card for card in Scenario(players=scenario.players).cards}
    usual = _for_the_printed_game(weights, scenario)
    if printed[SOUL_SNATCHER] in scenario.cards:
        return usual
    tamed = read_weights("tamed-small-1" if scenario.players <= SMALL_TABLE else "tamed-1")
    return tamed if _wins(tamed, usual, _without_lesser_edits(scenario, printed)) else usual


def _for_the_printed_game(weights: Weights, scenario: Scenario) -> Weights:
    """The shipped weights gain from self-play at one table whatever the edit. For the usual, that is done."""
    usual = Scenario()
    is_usual = (scenario.players, scenario.calls) == (usual.players, usual.calls)
    return read_weights("warm-1") if is_usual else weights


def _without_lesser_edits(scenario: Scenario, printed: dict[str, Card]) -> Scenario:
    """So that editions that differ only in those have the same start, and share one duel."""

    def restored(card: Card) -> Card:
        is_lesser = card.is_power and card.name in printed and card.name not in (SOUL_SNATCHER, TERMINATOR)
        return replace(printed[card.name], copies=card.copies) if is_lesser else card

    game = scenario.changed({"policies": "learned"}).game
    return Scenario(**vars(replace(game, cards=tuple(map(restored, game.cards)))))


@lru_cache(maxsize=256)
def _wins(weights: Weights, others: Weights, scenario: Scenario) -> bool:
    """The seed is fixed, so that a game has one start."""
    first, second = (replace(load_policy("learned"), weights=each, source="") for each in (weights, others))
    return bool(Duel.of(scenario, first, second)(0, range(DUEL_DEALS)).mean() > 0)
