"""A card's worth: what drawing one copy, in place of a regular card, adds to the chance of winning.

The engine sums what every blind lift led to (`simcore/engine/worth/`). docs/statistics.md has the method.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from msgspec import Struct

from faceeater.analysis.tally.cards import RARE_POINTS
from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.measures.games import WIN, Array
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import (
    LEVEL,
    Estimate,
    Floats,
    Sums,
    interval,
    over_trainings,
    simultaneous_level,
)

_WINS, _POINTS, _FIRST_ROUND = range(3)
_FEWEST_HANDS = 10  # holding both cards of a pair, for any estimate at all


class Worth(Struct, frozen=True, kw_only=True):
    """What one copy adds: to the chance of winning, and to the final lead over the others in points."""

    worth: Estimate
    worth_points: Estimate
    worth_by_round: list[Estimate]  # to the chance of winning, when drawn in that round


class Swing(Struct, frozen=True):
    """The points that a card moved, either way, in one round."""

    points: int
    game: int
    round: int


@dataclass(frozen=True, eq=False)
class WorthSums(Additive):
    """The engine's sums over some games. Add two to merge them."""

    games: int
    moments: Floats  # [wins, points, then wins by round][moment][kind]
    pairs: Array  # [kind][kind][hands holding both, their wins]; the last kind is any hand
    swings: Array  # [kind][the largest first][points, game, round]

    @classmethod
    def of(cls, chunk: Chunk) -> "WorthSums":
        """From games played with `worth`."""
        assert chunk.lifts
        moments, pairs, swings = chunk.lifts
        numbered = swings.copy()
        numbered[..., 1] = chunk.games["game"][swings[..., 1]] * (swings[..., 0] > 0)
        return cls(len(chunk.totals), moments, pairs, numbered)

    def merged(self, other: "WorthSums") -> "WorthSums":
        both = np.concatenate([self.swings, other.swings], axis=1)
        order = np.lexsort((both[..., 2], both[..., 1], -both[..., 0]))[:, : self.swings.shape[1]]
        swings = np.take_along_axis(both, order[..., None], axis=1)
        return WorthSums(
            self.games + other.games, self.moments + other.moments, self.pairs + other.pairs, swings
        )

    def of_cards(self, game: Game) -> dict[str, Worth]:
        """The worth of each kind in the deck, by name."""
        rounds = range(_FIRST_ROUND, len(self.moments))
        return {
            card.name: Worth(
                worth=self.of_kind(kind),
                worth_points=self.of_kind(kind, points=True),
                worth_by_round=[self._sums(payoff, kind).mean().clipped(-1, 1) for payoff in rounds],
            )
            for kind, card in enumerate(game.cards)
            if card.copies
        }

    def of_kind(self, kind: int, level: float = LEVEL, *, points: bool = False) -> Estimate:
        """One kind's worth, in win share or in `points`."""
        if points:
            return self._sums(_POINTS, kind).mean(level, unit=RARE_POINTS)
        return self._sums(_WINS, kind).mean(level).clipped(-1, 1)

    def largest_swings(self, kind: int) -> list[Swing]:
        """The rounds in which a kind moved most points."""
        return [Swing(*swing) for swing in self.swings[kind].tolist() if swing[0]]

    def extras(self, game: Game, kinds: Sequence[int]) -> dict[tuple[int, int], Estimate]:
        """For each pair with one of `kinds`: what one card adds beside the other, less what it adds without.

        The intervals hold for all these pairs at once.
        """
        in_deck = [kind for kind, card in enumerate(game.cards) if card.copies]
        pairs = [(a, b) for a, b in combinations(in_deck, 2) if a in kinds or b in kinds]
        level = simultaneous_level(len(pairs))
        return {(a, b): self._extra(game, a, b, level) for a, b in pairs}

    def _extra(self, game: Game, a: int, b: int, level: float) -> Estimate:
        by_deals = self._extra_by_deals(game, a, b, level)
        return over_trainings(
            by_deals, self, lambda each: each._extra_by_deals(game, a, b, level).value, level
        ).clipped(-2, 2)

    def _extra_by_deals(self, game: Game, a: int, b: int, level: float) -> Estimate:
        """A difference of differences, over the hands as dealt, for one copy of each card."""
        both, with_a, with_b, every = (self.pairs[cell] for cell in ((a, b), (a, -1), (b, -1), (-1, -1)))
        copies_a, copies_b = game.cards[a].copies, game.cards[b].copies
        only_a, only_b = copies_b * with_a - both, copies_a * with_b - both
        cells = np.array([both, only_a, only_b, copies_a * copies_b * every - only_a - only_b - both])
        if cells[:, 0].min() < _FEWEST_HANDS:
            return Estimate(math.nan, -2.0, 2.0, self.games)
        shares = (cells[:, 1] / cells[:, 0] / WIN).tolist()
        # The larger of two variances, since a small sample that wins seldom would seem too sure of it.
        # Nearly all the error is that of the hands with both cards; the divisor adds the other three cells'.
        spread = max(share * (1 - share) for share in (shares[0], every[1] / every[0] / WIN))
        hands = float(both[0])
        variance = spread / hands / (1 - game.rules.hand_size / game.deck_size) ** 2
        extra = shares[0] - shares[1] - shares[2] + shares[3]
        return interval(extra, variance, 1 / hands, self.games, hands, level)

    @cached_property
    def _slopes(self) -> list[float]:
        """For each payoff, how much of it the totals before the deal foretell. All cards share one figure."""
        pooled = self.moments.sum(axis=2).tolist()
        return [gc / cc if cc else 0.0 for _, _, _, _, cc, _, gc, _, _ in pooled]

    def _sums(self, payoff: int, kind: int) -> Sums:
        return self.derived(lambda each: each._gains(payoff, kind))

    def _gains(self, payoff: int, kind: int) -> Sums:
        """Of the gain less its forecast, over the lifts."""
        gain, control, lifts, gg, cc, ll, gc, gl, cl = self.moments[payoff, :, kind].tolist()
        slope = self._slopes[payoff]
        squares = gg - 2 * slope * gc + slope**2 * cc
        return Sums(self.games, gain - slope * control, lifts, squares, ll, gl - slope * cl)

    def to_state(self) -> dict[str, Any]:
        """The sums as plain JSON."""
        return {"games": self.games} | {
            key: vars(self)[key].tolist() for key in ("moments", "pairs", "swings")
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "WorthSums":
        """The inverse of `to_state`."""
        return cls(state["games"], *(np.array(state[key]) for key in ("moments", "pairs", "swings")))
