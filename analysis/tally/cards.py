"""How the cards are used. This is description: `impact` says what a card causes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec import Struct

from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.measures.games import Array
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import Estimate, Sums

COUNTS = ("dealt", "drawn", "played", "stopped", "unused", "points")
RARE_POINTS = 500  # what a card that has moved no points so far might move


class CardRow(Struct, frozen=True):
    """One kind of card: its `COUNTS` over all games and per game, and the other cards involved."""

    card: str
    dealt: int
    drawn: int
    played: int
    stopped: int
    unused: int
    points: int
    per_game: dict[str, Estimate]
    stopped_share: Estimate
    stopped_by: dict[str, int]
    combined_with: dict[str, int]


@dataclass(frozen=True, eq=False)
class CardUse(Additive):
    """Counts per kind of card over some games, with their per-game squares. Add two to merge them."""

    games: int
    sums: Mapping[str, Array]
    stopped_by: Array
    combined: Array

    @classmethod
    def of(cls, chunk: Chunk) -> "CardUse":
        """From one chunk."""
        return cls(len(chunk.games["game"]), dict(chunk.cards), chunk.stopped_by, chunk.combined)

    def merged(self, other: "CardUse") -> "CardUse":
        sums = {key: values + other.sums[key] for key, values in self.sums.items()}
        pairs = self.stopped_by + other.stopped_by, self.combined + other.combined
        return CardUse(self.games + other.games, sums, *pairs)

    def per_game(self, count: str, kind: int) -> Estimate:
        """The mean of one of `COUNTS` in a game, for all copies of a kind together."""
        sums = self.derived(lambda each: each._per_game(count, kind))
        return sums.mean(unit=RARE_POINTS if count == "points" else 1).clipped(0, np.inf)

    def stopped_share(self, kind: int) -> Estimate:
        """The share of a kind's plays that were stopped."""
        keys = ("stopped", "played", "stopped_squares", "played_squares", "played_stopped")
        sums = self.derived(lambda each: Sums(each.games, *(float(each.sums[key][kind]) for key in keys)))
        return sums.share()

    def _per_game(self, count: str, kind: int) -> Sums:
        total, squares = (float(self.sums[key][kind]) for key in (count, f"{count}_squares"))
        return Sums(self.games, total, self.games, squares, self.games, total)

    def summary(self, names: Sequence[str]) -> list[CardRow]:
        """A row for each kind."""
        return [
            CardRow(
                name,
                **{count: int(self.sums[count][kind]) for count in COUNTS},
                per_game={count: self.per_game(count, kind) for count in COUNTS},
                stopped_share=self.stopped_share(kind),
                stopped_by=_most_first(self.stopped_by[kind], names),
                combined_with=_most_first(self.combined[kind], names),
            )
            for kind, name in enumerate(names)
        ]

    def to_state(self) -> dict[str, Any]:
        """The counts as plain JSON."""
        return {
            "games": self.games,
            "sums": {key: values.tolist() for key, values in self.sums.items()},
            "stopped_by": self.stopped_by.tolist(),
            "combined": self.combined.tolist(),
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "CardUse":
        """The inverse of `to_state`."""
        sums = {key: np.array(values) for key, values in state["sums"].items()}
        return cls(state["games"], sums, np.array(state["stopped_by"]), np.array(state["combined"]))


def _most_first(counts: Array, names: Sequence[str]) -> dict[str, int]:
    return {names[kind]: int(counts[kind]) for kind in np.argsort(-counts, kind="stable") if counts[kind]}
