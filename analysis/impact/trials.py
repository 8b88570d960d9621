"""Plays the experiments of `impact`, under one progress bar."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from faceeater.analysis.experiment.runner import Runner, SumsByKey
from faceeater.analysis.goals.cards import TOO_STRONG, Verdict, judge_card
from faceeater.analysis.impact.knockouts import BAN_COST, BLANK_COST, BanWork, BlankWork, bannable
from faceeater.analysis.impact.survey import DEALT, Survey, SurveyWork
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import PairedSums
from faceeater.simcore.stats.precision import Budget

_GAMES_FOR_ONE_POINT = 30_000  # roughly; only the progress bar relies on it
_WEIGHING, _BANNING, _BLANKING = "Weighing cards", "Banning cards", "Blanking cards"


@dataclass(frozen=True)
class Plan:
    """What to play beside the plain games. Bans and blankings are for every card, so they get fewer."""

    quick: bool = False
    only: tuple[int, ...] = ()  # the kinds asked about; none means all
    worth_games: int = 0  # if more than the budget's
    banned: int | None = None
    removed: int | None = None
    also_banned: int | None = None  # at the other tables; by default as many
    all_banned_at: int = 1  # so many tables ban every card, and the rest those that may be too strong

    def options(self) -> dict[str, int | str | None]:
        """As the command takes them."""
        return {
            "worth_games": self.worth_games or None,
            "ban": None if self.all_banned_at else "strong",
            "banned_games": self.banned,
            "removed_games": self.removed,
        }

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
    kinds: tuple[int, ...]  # those weighed
    goals: Goals
    removed: Mapping[tuple[int, str], PairedSums] = field(default_factory=dict)  # by kind and measure

    def verdict(self, kind: int, at: Sequence[Survey] = ()) -> Verdict:
        """At some of the tables, or at all. Its intervals allow for every table and every card weighed."""
        everywhere = [survey for surveys in self.surveys.values() for survey in surveys]
        name, tables = everywhere[0].scenario.cards[kind].name, [each.measured for each in at or everywhere]
        return judge_card(name, tables, self.goals, cards=len(self.kinds), among=len(everywhere))


def play_trials(
    runner: Runner, tables: Mapping[int, Sequence[Scenario]], goals: Goals, budget: Budget, plan: Plan
) -> Trials:
    """Plain games at all the `tables`, which are by size; then the checks."""
    (size, (own, *others)), *_ = tables.items()
    every = [table for each in tables.values() for table in each]
    kinds = plan.only or tuple(kind for kind, card in enumerate(own.cards) if card.copies)
    planned = budget.games
    if budget.precision:
        planned = min(planned, math.ceil(_GAMES_FOR_ONE_POINT * (0.01 / budget.precision) ** 2))
    plain_cost = max(planned, plan.worth_games) * len(every)
    ban_cost = plan.banned_of(planned) * (
        1 + len(others) + BAN_COST * len(kinds) * max(plan.all_banned_at, 1)
    )
    blank_cost = plan.removed_of(planned) * BLANK_COST * len(kinds)

    with progress(_WEIGHING, plain_cost + ban_cost + blank_cost):
        with step(_WEIGHING, plain_cost), progress(_WEIGHING, plain_cost):
            games, played = _play_plainly(runner, every, kinds, budget, plan)
        surveys = {each: [one for one in played if one.scenario.players == each] for each in tables}
        trials = Trials(games, _widest(played[0], kinds), surveys, kinds, goals)
        with step(_BANNING, ban_cost):
            checked = _with_bans(runner, trials, size, plan)
        with step(_BLANKING, blank_cost):
            works = BlankWork.all_of(own, kinds) if plan.removed_of(games) else []
            removed = sum(runner.play_each(works, range(plan.removed_of(games)), _BLANKING), SumsByKey())
    return replace(trials, surveys=surveys | {size: checked}, removed=removed)


def _play_plainly(
    runner: Runner, tables: Sequence[Scenario], kinds: Sequence[int], budget: Budget, plan: Plan
) -> tuple[int, list[Survey]]:
    """The games that the budget allows at the first table, and every table's survey."""
    own, *rest = (
        SurveyWork(table)
        if plan.quick or table.players != tables[0].players
        else SurveyWork.with_hands(table, runner.seed)
        for table in tables
    )
    first = budget.spend(
        lambda games: runner.play(own, games, _WEIGHING), lambda so_far: _widest(so_far, kinds)
    )
    games = first.tally.games
    played = [first, *runner.play_each(rest, range(games), _WEIGHING)]
    if more := range(games, plan.worth_games):
        further = list(runner.play_each([SurveyWork(table) for table in tables], more, _WEIGHING))
        played = [survey + extra for survey, extra in zip(played, further, strict=True)]
    return games, played


def _widest(survey: Survey, kinds: Sequence[int]) -> float:
    estimates = (survey.effect(kind, DEALT) if survey.dealt else survey.worth.of_kind(kind) for kind in kinds)
    return max((each.half_width for each in estimates), default=0)


def _with_bans(runner: Runner, trials: Trials, players: int, plan: Plan) -> list[Survey]:
    """The surveys of one size."""
    checked = list(trials.surveys[players])
    if not (banned := plan.banned_of(trials.games)):
        return checked
    every = tuple(kind for kind in bannable(checked[0].scenario) if kind in trials.kinds)
    verdicts = {kind: trials.verdict(kind) for kind in every}
    strong = tuple(kind for kind, found in verdicts.items() if TOO_STRONG in (found.verdict, *found.open))
    plans = [
        (every if plan.only or place < plan.all_banned_at else strong, (place and plan.also_banned) or banned)
        for place in range(len(checked))
    ]
    with progress(_BANNING, sum(size * (1 + BAN_COST * len(cards)) for cards, size in plans)):
        for place, (cards, size) in enumerate(plans):
            with step(_BANNING, size * (1 + BAN_COST * len(cards))):
                if cards:
                    bans = runner.play(BanWork(checked[place].scenario, cards), range(size), _BANNING)
                    checked[place] = replace(checked[place], bans=bans)
    return checked
