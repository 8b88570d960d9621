"""Plays the experiments of `impact`, under one progress bar."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from faceeater.analysis.experiment.runner import K, Runner, SumsByKey, Work
from faceeater.analysis.impact.knockouts import BAN_COST, BLANK_COST, BanWork, BlankWork
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.analysis.stats import Budget, PairedSums
from faceeater.simcore.running import progress, step
from faceeater.simcore.scenario.scenario import Scenario

_GAMES_FOR_ONE_POINT = 30_000  # roughly; only the progress bar relies on it


@dataclass(frozen=True)
class Sizes:
    """Games for each ban and each blanking. They are played for every card, so by default they get fewer."""

    banned: int | None = None
    removed: int | None = None
    also_banned: int | None = None  # at the other tables; by default as many

    def banned_of(self, games: int) -> int:
        """Games for each ban, beside `games` for the dealt experiment."""
        return math.ceil(games / 5) if self.banned is None else self.banned

    def removed_of(self, games: int) -> int:
        """Games for each blanking, likewise."""
        return math.ceil(games / 20) if self.removed is None else self.removed


@dataclass(frozen=True)
class Trials:
    """All that `impact` plays."""

    main: Survey
    others: Mapping[str, Survey]  # by the policy in every seat
    removed: Mapping[tuple[int, str], PairedSums]  # by kind and measure


def play_trials(
    runner: Runner,
    scenario: Scenario,
    others: Mapping[str, Scenario],
    budget: Budget,
    sizes: Sizes,
    only: tuple[int, ...] = (),
) -> Trials:
    """The experiments at the scenario's table, then the first two again at each of the `others`.

    With `only`, those kinds of card are weighed and no others.
    """
    planned = budget.games
    if budget.precision:
        planned = min(planned, math.ceil(_GAMES_FOR_ONE_POINT * (0.01 / budget.precision) ** 2))
    kinds = len(only or scenario.cards)
    elsewhere = sizes if sizes.also_banned is None else Sizes(sizes.also_banned)
    blank_cost = sizes.removed_of(planned) * BLANK_COST * kinds

    def ban_cost(sizes: Sizes) -> float:
        return sizes.banned_of(planned) * BAN_COST * kinds

    def trial(table: Scenario, budget: Budget, sizes: Sizes, under: str = "") -> Survey:
        work, banned = SurveyWork.of(table, runner.seed, only=only), sizes.banned_of(budget.games)
        if not budget.precision and 0 < banned <= budget.games:  # the bans' baseline is dealt only once
            with step(f"Banning cards{under}", ban_cost(sizes) + banned):
                survey = runner.play(
                    replace(work, bans=BanWork.of(table, only)), range(banned), "Banning cards"
                )
            with step(f"Dealing cards{under}", planned - banned):
                rest = range(banned, budget.games)
                return survey + runner.play(work, rest, "Dealing cards") if rest else survey
        with step(f"Dealing cards{under}", planned), progress("Dealing cards", planned):
            survey = budget.spend(lambda games: runner.play(work, games, "Dealing cards"), Survey.widest)
        with step(f"Banning cards{under}", ban_cost(sizes)):
            bans = _knock_out(runner, BanWork.all_of(table, only), sizes.banned_of(survey.tally.games))
        return replace(survey, bans=bans)

    total = planned + ban_cost(sizes) + blank_cost + (planned + ban_cost(elsewhere)) * len(others)
    with progress("Weighing cards", total):
        main = trial(scenario, budget, sizes)
        games = main.tally.games
        with step("Blanking cards", blank_cost):
            removed = _knock_out(runner, BlankWork.all_of(scenario, only), sizes.removed_of(games))
        again = {name: trial(table, Budget(games), elsewhere, f" ({name})") for name, table in others.items()}
    return Trials(main, again, removed)


def _knock_out(runner: Runner, works: Sequence[Work[SumsByKey[K]]], games: int) -> SumsByKey[K]:
    if not (games and works):
        return SumsByKey()
    return sum(runner.play_each(works, range(games), "Knocking out cards"), SumsByKey())
