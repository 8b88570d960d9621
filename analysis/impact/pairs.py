"""Which two cards are worth more, or less, in one hand than apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from faceeater.analysis.impact.summary import Combination
from faceeater.analysis.measures.per_game import WIN, Array
from faceeater.analysis.stats import Additive, Estimate, simultaneous_level
from faceeater.simcore.engine import Chunk

MOST_PLAYED = 10  # pairs listed for being played together, clear or not
_FEWEST_HANDS = 10  # holding both cards, for any estimate at all


@dataclass(frozen=True, eq=False)
class PairCounts(Additive):
    """How many first hands held each two kinds, and how many of those won outright.

    The first seat is left out: its larger hand would mix its advantage into the pairs.
    """

    games: int
    hands: Array  # [kind, kind], with a last kind that every hand holds
    wins: Array

    @classmethod
    def of(cls, chunk: Chunk) -> "PairCounts":
        """From games played with their hands."""
        assert chunk.dealt is not None
        holds = chunk.dealt[:, 1:] > 0
        won = chunk.win_sixtieths[:, 1:] == WIN
        return cls(len(holds), _together(holds.reshape(won.size, -1)), _together(holds[won]))

    def synergy(self, a: int, b: int, level: float) -> Estimate:
        """What card `a` adds to the chance of winning beside card `b`, less what it adds without.

        The four shares' exact intervals are combined as Newcombe does for two. Among so many pairs the level
        lies too far out for Wilson's.
        """
        hands = _cells(self.hands, a, b)
        if min(hands) < _FEWEST_HANDS:
            return Estimate(math.nan, -2.0, 2.0, self.games)
        cells = zip(_cells(self.wins, a, b), hands, (1, -1, -1, 1), strict=True)
        shares = [_exact_share(wins, count, level).scaled(sign) for wins, count, sign in cells]
        value = sum(share.value for share in shares)
        below = math.hypot(*(share.value - share.low for share in shares))
        above = math.hypot(*(share.high - share.value for share in shares))
        return Estimate(value, value - below, value + above, self.games)

    def that_matter(self, kinds: Sequence[int], names: Sequence[str], combined: Array) -> list[Combination]:
        """The pairs whose synergy is clear among all pairs at once, then those most often played together."""
        pairs = list(combinations(kinds, 2))
        level = simultaneous_level(len(pairs))
        played = np.maximum(combined, combined.T)
        most_played = sorted((pair for pair in pairs if played[pair]), key=lambda pair: -played[pair])
        synergies = {pair: self.synergy(*pair, level) for pair in pairs}
        surely = {pair: max(synergy.low, -synergy.high) for pair, synergy in synergies.items()}
        clear = sorted((pair for pair in pairs if surely[pair] > 0), key=lambda pair: -surely[pair])
        return [
            Combination([names[kind] for kind in pair], int(played[pair]), synergies[pair], pair in clear)
            for pair in dict.fromkeys([*clear, *most_played[:MOST_PLAYED]])
        ]


def _together(holds: Array) -> Array:
    """For [hand, kind] flags, the hands that hold each two kinds, counted 64 hands to a machine word."""
    hands, kinds = holds.shape
    flags = np.zeros((kinds + 1, math.ceil(hands / 64) * 64), dtype=bool)
    flags[:kinds, :hands], flags[kinds, :hands] = holds.T, True
    words = np.packbits(flags, axis=1).view(np.uint64)
    return np.array([np.bitwise_count(words & row).sum(axis=1, dtype=np.int64) for row in words])


def _cells(counts: Array, a: int, b: int) -> tuple[int, int, int, int]:
    """Both, only `a`, only `b`, neither."""
    both, with_a, with_b, every = (int(counts[pair]) for pair in ((a, b), (a, a), (b, b), (-1, -1)))
    return both, with_a - both, with_b - both, every - with_a - with_b + both


def _exact_share(wins: int, hands: int, level: float) -> Estimate:
    """Clopper and Pearson's interval."""
    from scipy.special import betaincinv

    low = betaincinv(wins, hands - wins + 1, (1 - level) / 2) if wins else 0.0
    high = betaincinv(wins + 1, hands - wins, (1 + level) / 2) if wins < hands else 1.0
    return Estimate(wins / hands, float(low), float(high), hands)
