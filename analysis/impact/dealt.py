"""What being dealt a card does. The deal is a randomized experiment that the game runs by itself.

The estimand is a seat's mean outcome when one particular copy is in its first hand, less its mean outcome
when that copy is anywhere else. It is the slope of the outcome on the number of copies dealt, centred on
the number that the seat's hand size leads one to expect, so that no seat's advantage leaks in.
"""

import math
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.measures.games import WIN, Array
from faceeater.simcore.scenario.scenario import FIRST_DRAW, Scenario
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import LEVEL, Estimate, Floats, Sums, interval

EFFECTS = ("win_share", "score", "lead")
_BLOCK = 512  # games at a time, so that the float arrays stay in the cache


def lead_over_others(totals: Array) -> Floats:
    """For totals by game and seat: the opponents' mean total less the seat's own."""
    players = totals.shape[1]
    return np.asarray((np.einsum("gp->g", totals)[:, None] - players * totals) / (players - 1))


@dataclass(frozen=True, eq=False)
class DealtSums(Additive):
    """For each effect and kind of card, the sums of the ratio that is its slope."""

    games: int
    hands: Array  # [kind] copies dealt
    ratios: Floats  # [the fields of Sums after n, effect, kind]
    squares: Floats  # [effect] each game's mean squared outcome, summed

    @classmethod
    def of(cls, chunk: Chunk, scenario: Scenario, usual_total: float) -> "DealtSums":
        """From games played with their hands. Any `usual_total` is unbiased; a good one is more precise."""
        assert chunk.dealt is not None
        players = scenario.players
        totals = chunk.totals.astype(np.float64)
        outcomes = np.stack(
            [
                chunk.win_sixtieths / WIN - 1 / players,
                totals - usual_total,
                lead_over_others(totals),
            ],
            axis=1,
        )
        hand_sizes = scenario.rules.hand_size + FIRST_DRAW * (np.arange(players) == 0)
        expected = np.outer(hand_sizes, [card.copies for card in scenario.cards]) / scenario.deck_size
        blocks = (slice(start, start + _BLOCK) for start in range(0, len(totals), _BLOCK))
        ratios = reduce(add, (_ratios(chunk.dealt[block] - expected, outcomes[block]) for block in blocks))
        hands = chunk.dealt.reshape(-1, len(scenario.cards)).sum(axis=0, dtype=np.uint32).astype(np.int64)
        return cls(len(totals), hands, ratios, np.einsum("gep,gep->e", outcomes, outcomes) / players)

    def effect(self, scenario: Scenario, kind: int, effect: str, level: float = LEVEL) -> Estimate:
        """One of `EFFECTS`, per copy."""
        row, most = EFFECTS.index(effect), 1.0 if effect == "win_share" else math.inf
        if not self.hands[kind]:
            return Estimate(math.nan, -most, most, self.games)
        sums = self.derived(lambda each: Sums(each.games, *each.ratios[:, row, kind].tolist()))
        unit = 1.0 if effect == "win_share" else max(math.sqrt(self.squares[row] / self.games), 1.0)
        weight = min(sums.weight, self.hands[kind])
        slope = interval(sums.value, sums.variance, unit / sums.x, self.games, weight, level)
        # The slope sets a copy against the cards of other kinds; this counts its sister copies in too.
        others = 1 - (scenario.cards[kind].copies - 1) / (scenario.deck_size - 1)
        return sums.over_trainings(slope, level).scaled(others).clipped(-most, most)


def _ratios(luck: Floats, outcomes: Floats) -> Floats:
    """`luck` is [game, seat, kind]: copies dealt less copies expected. `outcomes` is [game, effect, seat]."""
    y, x = outcomes @ luck, np.einsum("gpk,gpk->gk", luck, luck)
    squares = np.einsum("gek,gek->ek", y, y), np.einsum("gk,gk->k", x, x), np.einsum("gek,gk->ek", y, x)
    return np.stack(np.broadcast_arrays(y.sum(axis=0), x.sum(axis=0), *squares))
