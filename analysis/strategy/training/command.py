"""What can a player learn here? Self-play or a best reply, confirmed on a fresh seed."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from faceeater.analysis.experiment import adapting
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, spelled_out
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.columns import table_of
from faceeater.analysis.results.reproduce import policy_word
from faceeater.analysis.results.result import Result
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import Match, deals_for, paired_wins, play_matches
from faceeater.analysis.strategy.training.document import training_document
from faceeater.analysis.strategy.training.habits import CONFIRMED_PER_WATCHED, changed_habits
from faceeater.analysis.strategy.training.summary import (
    DEFAULT_GAMES,
    POLICY_FILE,
    Confirmation,
    CurvePoint,
    TrainingSummary,
)
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.notes import note, printable
from faceeater.simcore.reading.values import parse_count, read_text
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, Scenario, ScenarioSource
from faceeater.simcore.stats.estimates import Sums

MOST_CONFIRM_GAMES = 40_000  # by default; a short run confirms on a fifth of its games
CURVE_POINTS = 8
LONGEST_HISTORY_LINE = 500  # a policy that was given as a table is spelled out, weights and all


class Training(Result[TrainingSummary]):
    """A trained policy and its confirmed gain. Its table is `curve`."""

    kind = "train"
    stores = ("curve.parquet", POLICY_FILE)
    single_file = POLICY_FILE

    @property
    def policy(self) -> Policy:
        """The trained policy, which any command takes as `policy=`."""
        return load_policy(tomllib.loads(self.summary.policy))

    def document(self) -> Document:
        return training_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | {POLICY_FILE: self.summary.policy.encode()}


@spelled_out
def train(
    scenario: ScenarioSource = None,
    *,
    against: "Policies | None" = None,
    varied: bool = False,
    confirm: int | float | str | None = None,
    name: str = "trained",
    **options: Unpack[Options],
) -> Training:
    """Learn by self-play, or as one rotating seat against tables of `against`."""
    table, start = _read_start(scenario, options)
    opponents = entrants.read_fields(against, table)
    if options.get("adapt") is not None:
        raise InputError("train takes no adapt=, since training is all that it does. Give games= instead.")
    if opponents and varied:
        raise InputError("--varied is a kind of self-play, so it cannot go with --against. Give one of them.")
    fields = entrants.distinct(opponents or [start, load_policy(DEFAULT_POLICY)])
    name = read_text(name, "name")
    experiment = Experiment(Training, scenario, options, games=DEFAULT_GAMES, table=table, adapts=False)
    games, seed, runner = experiment.budget.games, experiment.seed, experiment.runner
    asked = None if confirm is None else parse_count(confirm, "confirm")
    deals = deals_for(table, asked or min(max(games // 5, 1), MOST_CONFIRM_GAMES))
    weights = start.weights or adapting.untrained(seed)
    pupil = start.changed({"style": "planned", "search.rollouts": 0, "weights": weights}, name)
    if opponents:
        way, tables = "best reply", adapting.best_reply(table, pupil, opponents)
    elif varied:
        way, tables = "varied self-play", adapting.varied(table, pupil, seed)
    else:
        way, tables = "self-play", adapting.self_play(table, pupil)
    command = experiment.command(
        f"--name={name}",
        policy=policy_word(start),
        against=list(map(policy_word, opponents)),
        varied=varied,
        confirm=asked,
    )
    trainer = adapting.Trainer(weights, table, tables, adapting.Method.of(games, weights))
    line = printable(command[:LONGEST_HISTORY_LINE], "")

    def so_far() -> Policy:
        stopped = f" (stopped after {trainer.games:,} games)" if trainer.games < games else ""
        return replace(pupil, weights=trainer.weights(line + stopped), source="")

    curve: list[CurvePoint] = []
    confirmations: list[Confirmation] = []
    habits = None
    curve_deals = -(-deals // 4)
    measured = len(fields) * ((CURVE_POINTS + 1) * curve_deals + 2 * deals)
    with experiment:
        try:
            with progress("Training", games + measured):
                watcher, marks = adapting.apart(runner, "curve"), 1
                curve += _curve_points(watcher, table, so_far(), fields, curve_deals, 0)
                for done in trainer.run(games, adapting.apart(runner, "training"), "Training"):
                    if done * CURVE_POINTS >= marks * games:
                        marks = done * CURVE_POINTS // games + 1
                        curve += _curve_points(watcher, table, so_far(), fields, curve_deals, done)
                fresh, trained = adapting.apart(runner, "confirming"), so_far()
                confirmations = [_confirm(fresh, table, start, trained, field, deals) for field in fields]
                habits = changed_habits(table, start, trained, deals * table.players // CONFIRMED_PER_WATCHED)
        except KeyboardInterrupt:
            if not trainer.games:
                raise
            note(f"Stopped. What was learned in {trainer.games:,} games is kept, but has not been confirmed.")
        summary = TrainingSummary(
            document=table.changed({"games": games, "seed": seed}).to_dict(),
            seed=seed,
            command=command,
            games=trainer.games,
            planned=games,
            way=way,
            start=start.name,
            curve=curve,
            confirmations=confirmations,
            interrupted=not confirmations,
            policy=so_far().to_toml(),
            definitions=[policy.to_dict() for policy in dict.fromkeys([start, *fields])],
            habits=habits,
        )
        columns = {"games": int, "field": str} | {
            f"win_share_{end}": float for end in ("value", "low", "high")
        }
        return experiment.finish(Training(summary, {"curve": table_of(curve, columns)}))


def _read_start(scenario: ScenarioSource, options: Options) -> tuple[Scenario, Policy]:
    table, starts = entrants.read_entrants(scenario, options)
    if not options.get("policy"):
        own = [policy for policy in starts if policy.learns]
        starts = own or entrants.read_entrants(scenario, options | {"policy": "learned"})[1]
    if len(starts) > 1:
        raise InputError(
            "Training starts from one policy. Give one --policy, and its opponents with --against."
        )
    return table, starts[0]


def _curve_points(
    runner: Runner, table: Scenario, policy: Policy, fields: Sequence[Policy], deals: int, games: int
) -> list[CurvePoint]:
    sums = [Sums() for _ in fields]
    for scores in play_matches(runner, table, [Match(policy, field) for field in fields], range(deals)):
        sums = [
            old + scores.sums(wins, WIN * table.players) for old, wins in zip(sums, scores.wins, strict=True)
        ]
    return [CurvePoint(games, field.name, each.share()) for field, each in zip(fields, sums, strict=True)]


def _confirm(
    runner: Runner, table: Scenario, start: Policy, trained: Policy, field: Policy, deals: int
) -> Confirmation:
    sums = paired_wins(runner, table, start, trained, [field], deals)
    gain = sums.difference(unit=1).clipped(-1, 1)
    return Confirmation(field.name, deals * table.players, sums.before.share(), sums.after.share(), gain)
