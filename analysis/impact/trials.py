"""Plays the experiments of `impact`, under one progress bar."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from faceeater.analysis.experiment.runner import Runner, SumsByKey
from faceeater.analysis.goals.cards import TOO_STRONG, judge_card
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.impact.knockouts import BAN_COST, BLANK_COST, BanWork, BlankWork, bannable
from faceeater.analysis.impact.survey import DEALT, Survey, SurveyWork
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import PairedSums
from faceeater.simcore.stats.precision import Budget

_GAMES_FOR_ONE_POINT = 30_000  # roughly; only the progress bar relies on it


@dataclass(frozen=True)
class Plan:
    """What to play beside the plain games. Bans and blankings are for every card, so they get fewer."""

    quick: bool = False
    only: tuple[int, ...] = ()  # the kinds asked about; none means all
    worth_games: int = 0  # if more than the budget's
    banned: int | None = None
    removed: int | None = None
    also_banned: int | None = None  # at the other tables; by default as many
    all_banned_at: int = (
        1  # so many of the first tables ban every card, and the rest those that may be too strong
    )

    def banned_of(self, games: int) -> int:
        return 0 if self.quick else math.ceil(games / 5) if self.banned is None else self.banned

    def removed_of(self, games: int) -> int:
        return 0 if self.quick else math.ceil(games / 20) if self.removed is None else self.removed


@dataclass(frozen=True)
class Trials:
    """All that `impact` plays. Deals, bans and blankings are tried at the first size only."""

    games: int
    widest: float  # what `--precision` watches
    surveys: Mapping[int, Sequence[Survey]]  # by size, the scenario's own table first
    removed: Mapping[tuple[int, str], PairedSums]  # by kind and measure

    @property
    def measured(self) -> list[Measured]:
        return [survey.measured for surveys in self.surveys.values() for survey in surveys]


def play_trials(
    runner: Runner, tables: Mapping[int, Sequence[Scenario]], goals: Goals, budget: Budget, plan: Plan
) -> Trials:
    """Plain games at all the `tables`, which are by size; then the checks."""
    (size, (own, *others)), *_ = tables.items()
    kinds = plan.only or tuple(kind for kind, card in enumerate(own.cards) if card.copies)
    planned = budget.games
    if budget.precision:
        planned = min(planned, math.ceil(_GAMES_FOR_ONE_POINT * (0.01 / budget.precision) ** 2))
    plain_cost = max(planned, plan.worth_games) * sum(map(len, tables.values()))
    ban_cost = plan.banned_of(planned) * (
        1 + len(others) + BAN_COST * len(kinds) * max(plan.all_banned_at, 1)
    )
    blank_cost = plan.removed_of(planned) * BLANK_COST * len(kinds)

    def work(table: Scenario) -> SurveyWork:
        is_checked = not plan.quick and table.players == size
        return SurveyWork.with_hands(table, runner.seed) if is_checked else SurveyWork(table)

    def widest(survey: Survey) -> float:
        if survey.dealt:
            return max((survey.effect(kind, DEALT).half_width for kind in kinds), default=0)
        return max(
            (survey.measured.cards[own.cards[kind].name].worth.half_width for kind in kinds), default=0
        )

    with progress("Weighing cards", plain_cost + ban_cost + blank_cost):
        with step("Weighing cards", plain_cost), progress("Weighing cards", plain_cost):
            first = budget.spend(lambda games: runner.play(work(own), games, "Weighing cards"), widest)
            games, rest = first.tally.games, [table for each in tables.values() for table in each][1:]
            played = [first, *runner.play_each(list(map(work, rest)), range(games), "Weighing cards")]
            if more := range(games, plan.worth_games):
                further = runner.play_each(
                    [SurveyWork(each.scenario) for each in played], more, "Weighing cards"
                )
                played = [survey + extra for survey, extra in zip(played, list(further), strict=True)]
        with step("Banning cards", ban_cost):
            played[: 1 + len(others)] = _with_bans(runner, played, kinds, goals, plan, games)
        with step("Blanking cards", blank_cost):
            works = BlankWork.all_of(own, kinds) if plan.removed_of(games) else []
            removed = sum(
                runner.play_each(works, range(plan.removed_of(games)), "Blanking cards"), SumsByKey()
            )
    surveys = {size: [survey for survey in played if survey.scenario.players == size] for size in tables}
    return Trials(games, widest(first), surveys, removed)


def _with_bans(
    runner: Runner, surveys: Sequence[Survey], kinds: Sequence[int], goals: Goals, plan: Plan, games: int
) -> list[Survey]:
    """Those of the first size."""
    own, measured = surveys[0].scenario, [survey.measured for survey in surveys]
    checked = [survey for survey in surveys if survey.scenario.players == own.players]
    if not (banned := plan.banned_of(games)):
        return checked
    every = tuple(kind for kind in bannable(own) if kind in kinds)
    verdicts = {kind: judge_card(own.cards[kind].name, measured, goals) for kind in every}
    strong = tuple(kind for kind, found in verdicts.items() if TOO_STRONG in (found.verdict, *found.open))
    plans = [
        (every if plan.only or place < plan.all_banned_at else strong, (place and plan.also_banned) or banned)
        for place in range(len(checked))
    ]
    with progress("Banning cards", sum(size * (1 + BAN_COST * len(cards)) for cards, size in plans)):
        for place, (cards, size) in enumerate(plans):
            with step("Banning cards", size * (1 + BAN_COST * len(cards))):
                if cards:
                    bans = runner.play(BanWork(checked[place].scenario, cards), range(size), "Banning cards")
                    checked[place] = replace(checked[place], bans=bans)
    return checked
