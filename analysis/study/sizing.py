"""How many games each experiment of a study gets, from one number."""

from typing import NamedTuple

from faceeater.analysis.strategy.entrants import looks_ahead
from faceeater.simcore.notes import note
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.scenario.scenario import Scenario

SIZES = {"quick": 10_000, "default": 100_000, "thorough": 1_000_000}
LOOK_AHEAD_DIVISOR = 500  # a seat that searches is about this much slower
PYTHON_DIVISOR = 50
# In a smaller study, training `learned` on each version of the edition would cost more than all the rest.
LEAST_TO_TRAIN_ON_EDITS = 50_000
EDITION_PATIENCE = 4


class Part(NamedTuple):
    """One experiment. Each of its arms plays a `share` of the study's games."""

    label: str
    share: float
    cost: int  # of one game at all its arms, in plain games, for the progress bar
    fewest: int = 200  # games; it is cut below this only if the whole study is


PARTS = {
    "games": Part("The game as it is, at its own table", 1, 1),
    "panel_games": Part("The same, at each other table", 1 / 10, 5),
    "worth": Part("The goals and each card's worth, at each table", 3 / 2, 7),
    "sizes": Part("The same, at each other table size", 1 / 8, 28),
    "printed": Part("The same, for the printed game", 1, 7),
    "edition": Part("The search for an edition", 1 / 10, 250, fewest=300),
    "calls": Part("Each call at each table size", 1 / 25, 45),
    "panel_calls": Part("The same with the edition, at each table", 1 / 200, 300, fewest=100),
    "best_calls": Part("The best call again on fresh deals, at each table size and table", 1 / 40, 70),
    "limit": Part("A call with and without its limit, at each table size", 1 / 10, 8),
    "policies": Part("Each pairing of policies", 1 / 40, 50),
    "rulings": Part("Each other ruling, on the same deals", 1 / 20, 28),
    "checks": Part("The findings again, under each other policy and ruling", 1 / 25, 35),
    "mrface": Part("Mr. Face at each table size and accuracy", 1 / 20, 15),
}


def study_games(scenario: Scenario, size: str | None, games_given: bool) -> int:
    """The games for each main experiment: as given, or by `size`, or as the scenario says."""
    if size is not None and games_given:
        refuse("", "--size and --games both set how many games to play. Give one of the two.")
    if size is None and scenario.games:
        return scenario.games
    games = SIZES[match("default" if size is None else size, SIZES, "size", "--size")]
    if any(map(looks_ahead, scenario.policies)):
        games //= LOOK_AHEAD_DIVISOR
        note(f"A policy that searches is slow, so each experiment gets {games:,} games. --games sets more.")
    elif any(policy.code for policy in scenario.policies):
        games //= PYTHON_DIVISOR
        note(f"A policy in Python is slow, so each experiment gets {games:,} games. --games sets more.")
    return games


def trains_on_edits(scenario: Scenario) -> bool:
    """Whether `learned` adapts to each version of the edition. The scenario has the study's games."""
    return scenario.learns or (scenario.games or 0) >= LEAST_TO_TRAIN_ON_EDITS


def games_by_part(games: int) -> dict[str, int]:
    """For each arm of each experiment."""
    return {name: max(round(games * part.share), min(games, part.fewest)) for name, part in PARTS.items()}
