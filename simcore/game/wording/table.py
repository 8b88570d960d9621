"""What a card's words depend on, besides the card."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from faceeater.simcore.game.rules import DEFAULT_RULINGS, Rules

if TYPE_CHECKING:
    from faceeater.simcore.game.cards import Card


@dataclass(frozen=True)
class Table:
    players: int | None = None  # None: words that hold at any table
    rules: Rules = field(default_factory=Rules)
    rulings: Mapping[str, str | bool] = DEFAULT_RULINGS
    deck: tuple["Card", ...] = ()  # none: the printed deck


ANY_TABLE = Table()
