"""Plays every experiment of a study."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from faceeater.analysis.compare.command import compare
from faceeater.analysis.experiment.adapting.seats import adapt_each, side_by_side
from faceeater.analysis.experiment.options import RunOptions
from faceeater.analysis.experiment.panel import other_policies, panel_tables
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.impact.command import impact
from faceeater.analysis.mrface.command import mrface
from faceeater.analysis.rebalance.command import rebalance
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.strategy.entrants import looks_ahead
from faceeater.analysis.strategy.ranking.command import tournament
from faceeater.analysis.study.calls.choosing import Confirmation, choose_calls
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.calls.trials import TABLE_SIZES, at_table, try_calls, with_and_without_limit
from faceeater.analysis.study.checks import check_claims
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.study.sizing import EDITION_PATIENCE, PARTS, games_by_part, trains_on_edits
from faceeater.analysis.study.summary import CallChoice, CallRow, Check
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import SMALL_TABLE
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.mrface.game import PEOPLE_PRESETS
from faceeater.simcore.notes import notes_off
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.goals import MAIN_GOALS, MISSED
from faceeater.simcore.scenario.policy import LADDER, Policy, load_policy
from faceeater.simcore.scenario.printed import printed_game
from faceeater.simcore.scenario.scenario import Scenario

T = TypeVar("T")

OTHER_STYLES = ("aggressive", "defensive", "hoarder", "expert")


class Lab:
    """The experiments of one study. Those that are results of their own gather in `members`."""

    def __init__(
        self,
        scenario: Scenario,
        games: int,
        criterion: Criterion,
        adapt: int | None,
        runner: Runner,
        kept: Progress,
    ) -> None:
        self.scenario = scenario.changed({"seed": runner.seed, "games": games})
        self.criterion, self.adapt, self.runner, self.kept = criterion, adapt, runner, kept
        self.sizes = games_by_part(games)
        if not own_changes(scenario):
            del self.sizes["printed"]
        self.members: dict[str, Any] = {}
        self.calls: list[CallRow] = []
        self.left_out: list[str] = []  # why some calls were not tried
        self.choices: list[CallChoice] = []
        self.checks: list[Check] = []

    def play(self) -> None:
        """All of them, from one seed, under one progress bar."""
        stages = [
            ("Playing the game", self._play_tables, ("games", "panel_games")),
            ("Weighing each card", self._weigh_cards, ("worth",)),
            ("Playing other table sizes", self._play_other_sizes, ("sizes",)),
            ("Playing the printed game", self._play_printed_game, ("printed",)),
            ("Looking for an edition", self._find_edition, ("edition",)),
            ("Trying each call", self._try_calls, ("calls", "panel_calls")),
            ("Choosing the best calls", self._choose_calls, ("best_calls",)),
            ("Lifting the limit", self._lift_limit, ("limit",)),
            ("Playing policies against each other", self._play_policies, ("policies",)),
            ("Trying each ruling", self._try_rulings, ("rulings",)),
            ("Checking the findings", self._check_claims, ("checks",)),
            ("Playing Mr. Face", self._play_mr_face, ("mrface",)),
        ]
        costs = {name: games * PARTS[name].cost for name, games in self.sizes.items()}
        with progress("Study", sum(costs.values())), notes_off():  # the page has the experiments' notes
            for label, play, parts in stages:
                if costs.keys() >= set(parts):
                    with step(label, sum(costs[name] for name in parts)):
                        play()

    @cached_property
    def _tables(self) -> list[Scenario]:
        """The study's own table and then the panel's, for experiments that do not train `learned` again."""
        return [each.scenario for each in adapt_each(_panel(self.scenario), self.adapt, self.runner)]

    @cached_property
    def _edition_tables(self) -> list[Scenario]:
        """The same seats, with the edition if there is one."""
        if not Parts(self.scenario, self.members).edits:
            return self._tables
        edition = self.members["edition"].rebalanced
        return [edition.changed({"policies": table.policies}) for table in self._tables]

    @property
    def _frozen(self) -> int | None:
        """The `adapt` of an experiment on the study's own table, which has adapted already."""
        return 0 if self.scenario.learns else None

    def _member(self, name: str, command: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        shared: RunOptions = {
            "seed": self.runner.seed,
            "workers": self.runner.workers,
            "client": self.runner.client,
        }
        self.members[name] = self.kept.result(name, partial(command, *arguments, **options, **shared))

    def _play_tables(self) -> None:
        own, *others = _panel(self.scenario)
        fewer = {"games": self.sizes["panel_games"]}
        tables = {"games": own} | {f"games-{table.policy_names}": table.changed(fewer) for table in others}
        for name, table in _in_steps(list(tables.items())):
            self._member(name, simulate, table, summary_only=True, adapt=self.adapt if table.learns else None)
            self.members[name] = self.members[name].judged_as(table)  # it may be kept from other goals

    def _weigh_cards(self) -> None:
        checks = {"banned_games": 0, "removed_games": 0}
        self._member(
            "cards", impact, self.scenario, adapt=self.adapt, worth_games=self.sizes["worth"], **checks
        )

    def _play_other_sizes(self) -> None:
        own, *others = self._tables
        if sizes := [
            players for players in TABLE_SIZES if players not in own.sizes and _can_seat(own, players)
        ]:
            self._weigh_quickly("sizes", own.at_size(sizes[0]).changed({"goals.players": sizes}), others, 0)

    def _play_printed_game(self) -> None:
        printed = _panel(printed_game(self.scenario))
        own, *others = side_by_side([*printed, *_panel(self.scenario)], self.adapt)[: len(printed)]
        self._weigh_quickly("printed", own, others, self.adapt)

    def _weigh_quickly(self, name: str, own: Scenario, others: Sequence[Scenario], adapt: int | None) -> None:
        policies = [table.policies[0] for table in others] or "none"
        self._member(name, impact, own, quick=True, also_under=policies, games=self.sizes[name], adapt=adapt)

    def _find_edition(self) -> None:
        goals, parts = self.scenario.goals, Parts(self.scenario, self.members)
        if not any(
            row.goal in MAIN_GOALS or goals.states(row.goal) for row in parts.goals if row.status == MISSED
        ):
            del self.sizes["edition"]
            return
        players: dict[str, Any] = {"adapt": self.adapt}
        if not trains_on_edits(self.scenario):
            players = {"adapt": 0, "also_under": [table.policies[0] for table in self._tables[1:]] or "none"}
        effort = {"games": self.sizes["edition"], "patience": EDITION_PATIENCE}
        self._member("edition", rebalance, self.scenario, keep="all", **effort, **players)

    def _try_calls(self) -> None:
        def play() -> tuple[list[CallRow], list[str]]:
            games = self.sizes["calls"], self.sizes["panel_calls"]
            return try_calls(self._tables[0], self._edition_tables, self.criterion, games, self.runner)

        self.calls, self.left_out = self.kept.value("call-trials", tuple[list[CallRow], list[str]], play)

    def _choose_calls(self) -> None:
        def play() -> list[CallChoice]:
            tables, first = self._edition_tables, self.sizes["calls"]
            confirm = Confirmation(tables, range(first, first + self.sizes["best_calls"]), self.runner)
            return choose_calls(self.calls, self.criterion, tables[0], confirm)

        self.choices = self.kept.value("call-choices", list[CallChoice], play)

    def _lift_limit(self) -> None:
        """No limit is the baseline, so that each difference is what the limit does."""
        limited, unlimited = with_and_without_limit(self.scenario)
        for players in _in_steps(range(SMALL_TABLE + 1, MAX_PLAYERS + 1)):
            try:
                table = at_table(self._tables[0], players, unlimited)
            except InputError:
                continue  # `try_calls` has given the reason
            self._member(
                f"limit-{players}",
                compare,
                table,
                vary={"calls": [limited]},
                games=self.sizes["limit"],
                adapt=self._frozen,
            )

    def _play_policies(self) -> None:
        own = self._tables[0]
        seated = {policy.name: policy for policy in own.policies}
        everyone = [*seated.values(), *_presets_beside(own, LADDER)]
        self._member(
            "policies", tournament, own, policy=everyone, games=self.sizes["policies"], adapt=self._frozen
        )

    def _try_rulings(self) -> None:
        one_size = self._tables[0].changed({"goals.players": []})
        self._member(
            "rulings", compare, one_size, rulings=True, games=self.sizes["rulings"], adapt=self._frozen
        )

    def _check_claims(self) -> None:
        def play() -> list[Check]:
            run, cards = self.members["games"].summary, self.members["cards"].summary
            styles = _presets_beside(self.scenario, OTHER_STYLES)
            return check_claims(self._tables[0], run, cards, styles, self.runner, self.sizes["checks"])

        self.checks = self.kept.value("checks", list[Check], play)

    def _play_mr_face(self) -> None:
        games = self.sizes["mrface"]
        self._member("mrface", mrface, games=games)
        for name in (name for name, people in PEOPLE_PRESETS.items() if not people.independent):
            self._member(
                f"mrface-{name}", mrface, people=name, players=4, accuracy=0.5, house_rules=False, games=games
            )


def _panel(scenario: Scenario) -> list[Scenario]:
    return panel_tables(scenario, other_policies(scenario, None))[scenario.players]


def _can_seat(scenario: Scenario, players: int) -> bool:
    """Where it cannot, `try_calls` gives the reason."""
    with suppress(InputError):
        return bool(scenario.at_size(players))
    return False


def _in_steps(items: Sequence[T]) -> Iterator[T]:
    """Each item, with an equal part of the bar."""
    with progress("Study", len(items)):
        for item in items:
            with step("Study", 1):
                yield item


def _presets_beside(scenario: Scenario, names: tuple[str, ...]) -> list[Policy]:
    """Those of the named presets that are quick, and are not already at the table."""
    seated = {policy.name for policy in scenario.policies}
    presets = (load_policy(name) for name in names if name not in seated)
    return [preset for preset in presets if not looks_ahead(preset)]
