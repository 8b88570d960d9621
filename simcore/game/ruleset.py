"""All that a box of the game would hold, for a table of some size."""

from collections.abc import Mapping
from dataclasses import dataclass

from faceeater.simcore.game.calls import Call
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.rules import Rules


@dataclass(frozen=True)
class Ruleset:
    """A game apart from how its seats play. It alone decides a card's words."""

    players: int
    calls: tuple[Call, ...]
    rules: Rules
    rulings: Mapping[str, str | bool]
    cards: tuple[Card, ...]  # the printed kinds in their order, then new ones
    house_rules: tuple[HouseRule, ...]  # in the order in which they run
