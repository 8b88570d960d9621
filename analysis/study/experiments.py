"""Every experiment of a study, sized from one number of games."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial
from typing import Any, TypeVar

import polars as pl
from msgspec.structs import asdict, replace

from faceeater.analysis.compare.command import compare
from faceeater.analysis.experiment.adapting.seats import adapt
from faceeater.analysis.experiment.options import RunOptions
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.impact.command import impact
from faceeater.analysis.impact.findings import worth_of
from faceeater.analysis.impact.rows import reason
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.mrface.command import mrface
from faceeater.analysis.rebalance.advice import Advice, advise
from faceeater.analysis.results.codec import plain
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.strategy.entrants import looks_ahead
from faceeater.analysis.strategy.ranking.command import tournament
from faceeater.analysis.study.calls import (
    CALL_MEASURES,
    at_table,
    choose_calls,
    try_calls,
    with_and_without_limit,
)
from faceeater.analysis.study.checks import check_claims
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.headlines import Fault, main_faults, opening_topics, overall_answer, topics
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.result import Study
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.study.summary import CallRow, CardVerdict, Check, Said, StudySummary
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import SMALL_TABLE
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.mrface.game import PEOPLE_PRESETS
from faceeater.simcore.notes import note, notes_off
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.policy import LADDER, PANEL, Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource

T = TypeVar("T")

SIZES = {"quick": 10_000, "default": 100_000, "thorough": 1_000_000}
LOOK_AHEAD_DIVISOR = 500  # a seat that searches is about this much slower
PYTHON_DIVISOR = 50
FAULTS_WHEN_SMALL = 2  # that get advice, in a study of under half the default size
SMALLEST_PART = 200  # games; a part of the study is never cut below this
SMALLEST_BAN = 10_000  # at another table; fewer would settle next to no card
SMALLEST_ADVICE = 1000  # with fewer, no edit to a card can be shown to help

# Per experiment: the share of the study's games that each of its arms plays, and about how many arms it has.
PARTS = {
    "games": (1, 6),
    "worth": (3, 6),
    "cards": (3 / 5, 3),
    "panel_cards": (1 / 4, 15),
    "calls": (1 / 20, 45),
    "panel_calls": (1 / 80, 220),
    "limit": (1 / 5, 8),
    "policies": (1 / 20, 50),
    "rulings": (1 / 5, 28),
    "checks": (1 / 10, 60),
    "mrface": (1 / 10, 15),
    "advice": (1 / 25, 900),
}
OTHER_STYLES = ("aggressive", "defensive", "hoarder", "expert")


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


def run_study(
    scenario: Scenario,
    games: int,
    runner: Runner,
    *,
    best_call: str | None = None,
    adapt: int | None = None,
    kept: Progress | None = None,
    source: ScenarioSource = None,
) -> Study:
    """Play every experiment from one seed. `games` is the size of the main ones; see `PARTS`."""
    scenario, criterion = scenario.changed({"seed": runner.seed, "games": games}), Criterion.read(best_call)
    lab = _Lab(scenario, games, adapt, runner, kept or Progress())
    with progress("Study", sum(lab.weights.values())), notes_off():  # the page has the experiments' notes
        with lab.stage("Playing the game at each table", "games"):
            lab.play_tables()
        with lab.stage("Weighing each card", "cards", "worth", "panel_cards"):
            lab.weigh_cards()
        with lab.stage("Trying each call", "calls", "panel_calls"):
            calls, left_out = lab.kept.value(
                "calls", tuple[list[CallRow], list[str]], partial(lab.try_calls, criterion)
            )
        with lab.stage("Lifting the limit", "limit"):
            lab.lift_limit()
        with lab.stage("Playing policies against each other", "policies"):
            lab.play_policies()
        with lab.stage("Trying each ruling", "rulings"):
            lab.try_rulings()
        with lab.stage("Checking the findings", "checks"):
            checks = lab.kept.value("checks", list[Check], lab.check_claims)
        with lab.stage("Playing Mr. Face", "mrface"):
            lab.play_mr_face()
        run, choices = lab.members["games"].summary, choose_calls(calls, criterion, scenario)
        summary = StudySummary(
            document=scenario.to_dict(),
            seed=runner.seed,
            command=shell_command(
                "study",
                scenario,
                source=source,
                best_call=best_call,
                adapt=adapt,
                games=games,
                seed=runner.seed,
            ),
            games=games,
            sizes=lab.sizes,
            notes=[*scenario.notes(), *left_out, *lab.notes()],
            win_share=run.win_share,
            measures=run.measures,
            cards=_verdicts(lab.members["cards"].summary),
            calls=calls,
            checks=checks,
            best_calls={choice.players: choice.call for choice in choices},
            call_choices=choices,
            call_criterion=criterion.text,
        )
        parts = Parts(scenario, lab.members)
        found = topics(parts)
        with lab.stage("Looking for the best edits", "advice"):
            advice = lab.advise(faults := main_faults(found)[: lab.most_faults])
    first = opening_topics(found, parts.guessers)
    summary = replace(
        summary,
        findings=[Said(**each.finding.to_dict()) for each in first],
        headlines=[each.headline for each in first],
        answer=overall_answer(found, list(parts.runs)),
        advice=list(filter(None, advice)),
        without_advice=[fault.problem for fault, edit in zip(faults, advice, strict=True) if not edit],
        goals=parts.goals,
    )
    return Study(summary, _tables(summary), lab.members)


class _Lab:
    """Plays the experiments of one study. Those that are results of their own gather in `members`."""

    def __init__(
        self, scenario: Scenario, games: int, adapt: int | None, runner: Runner, kept: Progress
    ) -> None:
        self.scenario, self.runner, self.kept = scenario, runner, kept
        least = min(games, SMALLEST_PART)
        self.sizes = {part: max(round(games * share), least) for part, (share, _) in PARTS.items()}
        self.sizes["advice"] = max(self.sizes["advice"], min(games, SMALLEST_ADVICE))
        self.sizes["panel_cards"] = max(self.sizes["panel_cards"], min(self.sizes["cards"], SMALLEST_BAN))
        self.weights = {part: self.sizes[part] * arms for part, (_, arms) in PARTS.items()}
        self.adapt = games // 2 if adapt is None and games < SIZES["default"] else adapt
        self.frozen = 0 if self.scenario.learns else None  # the `adapt` of an experiment on `own`
        self.asked_adapt = adapt
        self.most_faults = FAULTS_WHEN_SMALL if games < SIZES["default"] // 2 else None
        self.members: dict[str, Any] = {}
        # The study's own table stands in for a member of the panel whose name it has.
        names = {policy.name for policy in self.scenario.policies}
        self.panel = {
            name: self.scenario.changed({"policies": [name]})
            for name in PANEL
            if all(
                policy.name != name or (len(names) > 1 and policy.is_preset)
                for policy in self.scenario.policies
            )
        }

    @cached_property
    def own(self) -> Scenario:
        """The study's table, for experiments that vary it and do not train `learned` for each variant."""
        return adapt(self.scenario, self.adapt, self.runner).scenario

    def stage(self, label: str, *parts: str) -> AbstractContextManager[None]:
        return step(label, sum(self.weights[part] for part in parts))

    def member(self, name: str, command: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        shared: RunOptions = {
            "seed": self.runner.seed,
            "workers": self.runner.workers,
            "client": self.runner.client,
        }
        self.members[name] = self.kept.result(name, partial(command, *arguments, **options, **shared))

    def notes(self) -> list[str]:
        notes = [adaptation.sentence] if (adaptation := self.members["cards"].summary.adaptation) else []
        if self.scenario.learns:
            notes.append("The learned seats are not trained again for each other ruling, call or limit.")
        if self.scenario.rules.starting_scores:
            notes.append("Other table sizes are tried without the starting scores.")
        return notes

    def play_tables(self) -> None:
        tables = {"games": self.scenario} | {f"games-{name}": table for name, table in self.panel.items()}
        for name, table in _in_steps(list(tables.items())):
            self.member(name, simulate, table, summary_only=True, adapt=self.adapt if table.learns else None)
            self.members[name] = self.members[name].judged_as(table)  # it may be kept from other goals

    def weigh_cards(self) -> None:
        fewer = self.sizes["panel_cards"] if self.sizes["panel_cards"] < self.sizes["cards"] else None
        self.member(
            "cards",
            impact,
            self.scenario,
            adapt=self.adapt,
            also_under=list(self.panel),
            worth_games=self.sizes["worth"],
            ban="strong",
            banned_games=self.sizes["cards"],
            also_banned_games=fewer,
            removed_games=0,
        )

    def try_calls(self, criterion: Criterion) -> tuple[list[CallRow], list[str]]:
        tables = {self.members["cards"].summary.policy: (self.own, self.sizes["calls"])}
        for name, table in self.panel.items():
            tables[name] = adapt(table, self.adapt, self.runner).scenario, self.sizes["panel_calls"]
        return try_calls(tables, criterion, self.runner)

    def lift_limit(self) -> None:
        """No limit is the baseline, so that each difference is what the limit does."""
        limited, unlimited = with_and_without_limit(self.scenario)
        for players in _in_steps(range(SMALL_TABLE + 1, MAX_PLAYERS + 1)):
            try:
                table = at_table(self.own, unlimited, players)
            except InputError:
                continue  # `try_calls` has given the reason
            self.member(
                f"limit-{players}",
                compare,
                table,
                vary={"calls": [limited]},
                games=self.sizes["limit"],
                adapt=self.frozen,
            )

    def play_policies(self) -> None:
        everyone = [*_own_policies(self.own), *_presets_beside(self.scenario, LADDER)]
        self.member(
            "policies", tournament, self.own, policy=everyone, games=self.sizes["policies"], adapt=self.frozen
        )

    def try_rulings(self) -> None:
        one_size = self.own.changed({"goals.players": []})
        self.member(
            "rulings", compare, one_size, rulings=True, games=self.sizes["rulings"], adapt=self.frozen
        )

    def check_claims(self) -> list[Check]:
        run, cards = self.members["games"].summary, self.members["cards"].summary
        styles = _presets_beside(self.scenario, OTHER_STYLES)
        return check_claims(self.own, run, cards, styles, self.runner, self.sizes["checks"])

    def play_mr_face(self) -> None:
        games = self.sizes["mrface"]
        self.member("mrface", mrface, games=games)
        for name in (name for name, people in PEOPLE_PRESETS.items() if not people.independent):
            self.member(
                f"mrface-{name}", mrface, people=name, players=4, accuracy=0.5, house_rules=False, games=games
            )

    def advise(self, faults: Sequence[Fault]) -> list[Advice | None]:
        """The best edit for each fault, where one surely helps."""

        def best(fault: Fault) -> list[Advice]:
            games, panel = self.sizes["advice"], list(self.panel)
            found = advise(
                self.scenario,
                fault.goal,
                self.runner,
                games=games,
                problem=fault.problem,
                card=fault.card,
                also_under=panel,
                adapt=self.asked_adapt,
            )
            return [found] if found else []

        return [
            next(iter(self.kept.value(f"advice-{number}", list[Advice], partial(best, fault))), None)
            for number, fault in _in_steps(list(enumerate(faults)))
        ]


def _in_steps(items: Sequence[T]) -> Iterator[T]:
    """Each item, with an equal part of the bar."""
    with progress("Study", len(items)):
        for item in items:
            with step("Study", 1):
                yield item


def _verdicts(cards: ImpactSummary) -> list[CardVerdict]:
    return [
        CardVerdict(
            card.card,
            cards.verdicts[card.card].verdict,
            reason(card.card, cards.verdicts[card.card]),
            card.dealt,
            card.banned,
            {name: at.verdict for name, at in card.under.items()}
            | {cards.policy: card.own_verdict or card.verdict},
            worth_of(cards, card.card),
        )
        for card in cards.cards
    ]


def _own_policies(scenario: Scenario) -> list[Policy]:
    return list({policy.name: policy for policy in scenario.policies}.values())


def _presets_beside(scenario: Scenario, names: tuple[str, ...]) -> list[Policy]:
    """Those of the named presets that are quick, and are not already at the table."""
    seated = {policy.name for policy in scenario.policies}
    presets = (load_policy(name) for name in names if name not in seated)
    return [preset for preset in presets if not looks_ahead(preset)]


def _tables(study: StudySummary) -> dict[str, pl.DataFrame]:
    calls: dict[str, type] = {"call": str, "players": int, "verdict": str}
    for key in CALL_MEASURES:
        calls |= estimate_columns(key)
    trials = (asdict(check) | plain(trial) for check in study.checks for trial in check.trials)
    texts = dict.fromkeys(("topic", "claim", "changed", "name"), str)
    return {
        "findings": table_of(study.findings, dict.fromkeys(("headline", "detail", "certainty"), str)),
        "calls": table_of(study.calls, calls),
        "checks": table_of(trials, texts | {"overturns": bool} | ESTIMATE_COLUMNS),
    }
