"""What being dealt a card does. The deal is a randomized experiment that the game runs by itself.

The estimand is a seat's mean outcome when one particular copy is in its first hand, less its mean outcome
when that copy is anywhere else. It is the slope of the outcome on the number of copies dealt, centred on
the number that the seat's hand size leads one to expect, so that no seat's advantage leaks in.
"""

import math
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from faceeater.analysis.estimates import LEVEL, Estimate, Floats, Sums, interval
from faceeater.analysis.experiment import engine_for
from faceeater.analysis.impact_pairs import PairCounts
from faceeater.analysis.measures import WIN, Array
from faceeater.analysis.measures_tally import Tally
from faceeater.simcore.engine import Chunk
from faceeater.simcore.limits import MAX_SEED
from faceeater.simcore.scenario import FIRST_DRAW, Scenario

EFFECTS = ("win_share", "score", "lead")
_PILOT_GAMES = 32
_BLOCK = 512  # games at a time, so that the float arrays stay in the cache


@dataclass(frozen=True, eq=False)
class DealtSums:
    """For each effect and kind of card, the sums of the ratio that is its slope. Add two to merge them."""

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
                (np.einsum("gp->g", totals)[:, None] - players * totals) / (players - 1),
            ],
            axis=1,
        )
        hand_sizes = scenario.rules.hand_size + FIRST_DRAW * (np.arange(players) == 0)
        expected = np.outer(hand_sizes, [card.copies for card in scenario.cards]) / scenario.deck_size
        blocks = (slice(start, start + _BLOCK) for start in range(0, len(totals), _BLOCK))
        ratios = reduce(add, (_ratios(chunk.dealt[block] - expected, outcomes[block]) for block in blocks))
        hands = chunk.dealt.reshape(-1, len(scenario.cards)).sum(axis=0, dtype=np.uint32).astype(np.int64)
        return cls(len(totals), hands, ratios, np.einsum("gep,gep->e", outcomes, outcomes) / players)

    def __add__(self, other: "DealtSums") -> "DealtSums":
        return DealtSums(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def effect(self, scenario: Scenario, kind: int, effect: str, level: float = LEVEL) -> Estimate:
        """One of `EFFECTS`, per copy."""
        row, most = EFFECTS.index(effect), 1 if effect == "win_share" else math.inf
        if not self.hands[kind]:
            return Estimate(math.nan, -most, most, self.games)
        sums = Sums(self.games, *self.ratios[:, row, kind].tolist())
        unit = 1.0 if effect == "win_share" else max(math.sqrt(self.squares[row] / self.games), 1.0)
        weight = min(sums.weight, self.hands[kind])
        slope = interval(sums.value, sums.variance, unit / sums.x, self.games, weight, level)
        # The slope sets a copy against the cards of other kinds; this counts its sister copies in too.
        others = (scenario.deck_size - scenario.cards[kind].copies) / (scenario.deck_size - 1)
        return slope.scaled(others).clipped(-most, most)


def _ratios(luck: Floats, outcomes: Floats) -> Floats:
    """`luck` is [game, seat, kind]: copies dealt less copies expected. `outcomes` is [game, effect, seat]."""
    y, x = outcomes @ luck, np.einsum("gpk,gpk->gk", luck, luck)
    squares = np.einsum("gek,gek->ek", y, y), np.einsum("gk,gk->k", x, x), np.einsum("gek,gk->ek", y, x)
    return np.stack(np.broadcast_arrays(y.sum(axis=0), x.sum(axis=0), *squares))


@dataclass(frozen=True, eq=False)
class Survey:
    """All that plain games of one scenario show. Add two to merge them."""

    scenario: Scenario
    tally: Tally
    dealt: DealtSums
    pairs: PairCounts

    def __add__(self, other: "Survey") -> "Survey":
        sums = self.tally + other.tally, self.dealt + other.dealt, self.pairs + other.pairs
        return Survey(self.scenario, *sums)

    @property
    def kinds(self) -> list[int]:
        """The kinds of card that the deck holds."""
        return [kind for kind, card in enumerate(self.scenario.cards) if card.copies]

    def effect(self, kind: int, effect: str = "win_share", level: float = LEVEL) -> Estimate:
        """What being dealt one copy does."""
        return self.dealt.effect(self.scenario, kind, effect, level)

    def widest(self) -> float:
        """The largest half-width among the cards' effects on win share: what `--precision` watches."""
        return max((self.effect(kind).half_width for kind in self.kinds), default=0.0)

    def combinations(self) -> list[dict[str, Any]]:
        """The pairs of cards that matter."""
        names = [card.name for card in self.scenario.cards]
        return self.pairs.that_matter(self.kinds, names, self.tally.cards.combined)


@dataclass(frozen=True)
class SurveyWork:
    """Plays a scenario as it is, and notes the hands dealt."""

    scenario: Scenario
    usual_total: float

    @classmethod
    def of(cls, scenario: Scenario, seed: int) -> "SurveyWork":
        """Learns the usual total from a few games of another seed."""
        engine = engine_for(scenario)
        pilot = range(max(1, min(_PILOT_GAMES, engine.games_per_second_hint // 20)))
        return cls(scenario, float(engine.play(MAX_SEED - seed, pilot).totals.mean()))

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint

    def __call__(self, seed: int, games: range) -> Survey:
        chunk = engine_for(self.scenario).play(seed, games, hands=True)
        dealt = DealtSums.of(chunk, self.scenario, self.usual_total)
        return Survey(self.scenario, Tally.of(chunk), dealt, PairCounts.of(chunk))
