"""The estimates for one table size and accuracy, with the exact answer where there is one."""

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.mrface.exact import exact_outcomes
from faceeater.analysis.mrface.summary import Cell
from faceeater.analysis.mrface.tally import SEAT_SETS, CellTally
from faceeater.simcore.mrface.game import OUTCOMES, Game
from faceeater.simcore.stats.estimates import Estimate, Sums, wilson

# [seat, set of winners]: the seat's part of the win. A draw splits it.
_WIN_PARTS = np.array(
    [
        [(winners >> seat & 1) / max(winners.bit_count(), 1) for winners in range(SEAT_SETS)]
        for seat in range(SEAT_SETS.bit_length() - 1)
    ]
)


def exact_answer(game: Game) -> dict[str, float] | None:
    """The exact shares, or None if the game is not one lap of independent guesses scored as printed."""
    rules = game.rules
    solved = set(rules.tie_breaks) <= {"maker", "right_guesses"}
    if not (game.people.independent and solved and rules.laps == 1 and not rules.decoy_points):
        return None
    # Players level on points and on one of these two counts are level on the other, so only the first acts.
    return exact_outcomes(game.players, game.accuracy, next(iter(rules.tie_breaks), None))


def summarize_cell(game: Game, tally: CellTally) -> Cell:
    """One entry of a result's `cells`."""
    counts = dict(zip(OUTCOMES, tally.outcomes.tolist(), strict=True))
    games = sum(counts.values())
    tied = games - counts["outright"]
    seats = range(game.players)
    by_winners = tally.winners.sum(axis=0)
    # Games in which several seats share the highest skill have no most skilful player.
    by_skilful_seat = tally.winners[[1 << seat for seat in seats]]
    return Cell(
        players=game.players,
        accuracy=game.accuracy,
        simulated={outcome: wilson(count, games) for outcome, count in counts.items()},
        exact=exact_answer(game),
        ties_resolved=wilson(counts["tie_break"], tied) if tied else None,
        right_guesses=tally.right_guesses.share(),
        mean_score=tally.mean_score.mean().clipped(0, np.inf),
        win_share=[_win_share(_WIN_PARTS[seat], by_winners) for seat in seats],
        most_skilful_wins=(
            _win_share(_WIN_PARTS[: game.players], by_skilful_seat) if by_skilful_seat.any() else None
        ),
        reshuffled=wilson(tally.reshuffled, games),
        counters_short=wilson(tally.counters_short, games),
        deck_short=wilson(tally.deck_short, games),
    )


def score_shares(game: Game, tally: CellTally) -> list[Estimate]:
    """The share of players who end on 0, 1, 2, ... points."""
    games = tally.scores.total()
    all_right = 2 * (game.players - 1) * game.rules.laps
    return [wilson(tally.scores[points], games) for points in range(max(all_right, *tally.scores) + 1)]


def _win_share(parts: NDArray[np.float64], games: NDArray[np.int64]) -> Estimate:
    n, won = int(games.sum()), float((parts * games).sum())
    return Sums(n, y=won, x=n, yy=float((parts**2 * games).sum()), xx=n, xy=won).share()
