"""The `mrface` function and its result."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import reduce
from typing import Any

import polars as pl

from faceeater.analysis.mrface.cells import score_shares, summarize_cell
from faceeater.analysis.mrface.house_rules import compare_rules, recommend
from faceeater.analysis.mrface.tally import TableTally, TableWork
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.stats.estimates import Estimate
from faceeater.simcore.mrface.engine import signature
from faceeater.simcore.mrface.game import PEOPLE_PRESETS, Game, People, Rules
from faceeater.simcore.mrface.scenario import BASELINE, MrFaceScenario, ScenarioSource, load_scenario
from faceeater.simcore.running.batches import Cluster, resolve_seed, run_batches
from faceeater.simcore.running.progress import progress
from faceeater.simcore.storage.folders import SCENARIO_FILE, PathLike, check_folder

GAMES_FOR_ONE_CELL = 200_000
GAMES_FOR_A_GRID = 20_000

_ESTIMATE = {"value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64}
_CELL = {"players": pl.Int64, "accuracy": pl.Float64}
_SCHEMAS: dict[str, dict[str, Any]] = {
    "outcomes": _CELL | {"outcome": pl.String} | _ESTIMATE | {"exact": pl.Float64},
    "scores": _CELL | {"points": pl.Int64} | _ESTIMATE,
    "seats": _CELL | {"seat": pl.Int64} | _ESTIMATE,
    "house_rules": _CELL | {"rule": pl.String, "measure": pl.String} | _ESTIMATE,
}


class MrFace(Result):
    """How games of Mr. Face end. Its tables are `outcomes`, `scores`, `seats` and `house_rules`."""

    kind = "mrface"

    def _extra_files(self) -> dict[str, bytes]:
        return {SCENARIO_FILE: load_scenario(self.data["scenario"]).to_toml().encode()}


def mrface(
    scenario: ScenarioSource = None,
    *,
    players: int | str | Sequence[int] | None = None,
    accuracy: float | str | Sequence[float] | None = None,
    people: str | Mapping[str, Any] | None = None,
    house_rules: bool | Mapping[str, Mapping[str, Any]] | None = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    set: Mapping[str, object] | Iterable[str] | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> MrFace:
    """Play `games` games of Mr. Face at each table size and accuracy, and again under each house rule.

    By default that is 3 to 6 `players` at an `accuracy` of 0.1 to 0.9, with independent guesses.
    `people` is a preset (`independent`, `tabletop`, `camera`) or a table of the model's numbers.
    `house_rules` is False for none, or named changes to the rules in place of the built-in ones.

    The result's `cells` hold every table size and accuracy. Its top-level `simulated` and `exact`
    repeat the cell that is nearest to four players at 0.5.
    """
    plan = load_scenario(
        scenario,
        players=players,
        accuracy=accuracy,
        people=people,
        house_rules=house_rules,
        games=games,
        seed=seed,
        set=set,
    )
    check_folder(out, overwrite)
    one_cell = len(plan.players) == len(plan.accuracy) == 1
    games = plan.games or (GAMES_FOR_ONE_CELL if one_cell else GAMES_FOR_A_GRID)
    seed = resolve_seed(plan.seed)
    tallies = {}
    with progress("Mr. Face", games * len(plan.players)):
        for size in plan.players:
            work = TableWork(
                seed, size, plan.accuracy, plan.people, plan.rules, (*plan.house_rules.values(),)
            )
            chunks = run_batches(work, games, work.chunk, workers=workers, client=client, label="Mr. Face")
            tallies[size] = reduce(operator.add, chunks)
    return _result(replace(plan, games=games, seed=seed), tallies).save(out, overwrite=overwrite)


def _result(plan: MrFaceScenario, tallies: Mapping[int, TableTally]) -> MrFace:
    rules = {BASELINE: plan.rules, **plan.house_rules}
    cells, advice = [], []
    rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for players, tally in tallies.items():
        for index, accuracy in enumerate(plan.accuracy):
            game = Game(players, accuracy, plan.people, plan.rules)
            cells.append(summarize_cell(game, tally.cells[index]))
            compared = compare_rules(rules, tally.rules[index]) if tally.rules else []
            for table, row in _table_rows(cells[-1], score_shares(game, tally.cells[index]), compared):
                rows[table].append((players, accuracy, *row))
        if tally.rules:
            advice.append(recommend(players, rules, tally.rules[-1]))
    headline = min(cells, key=lambda cell: (abs(cell["players"] - 4), abs(cell["accuracy"] - 0.5)))
    data = {
        "seed": plan.seed,
        "games": plan.games,
        **{key: headline[key] for key in ("players", "accuracy", "simulated", "exact")},
        "people": _describe_people(plan.people),
        "rules": plan.rules.describe(),
        "cells": cells,
        "house_rules": advice,
        "scenario": plan,
        "signature": signature(),
        "command": _command(plan),
    }
    return MrFace(data, {name: pl.DataFrame(rows[name], _SCHEMAS[name], orient="row") for name in _SCHEMAS})


def _table_rows(
    cell: Mapping[str, Any], scores: Sequence[Estimate], compared: Sequence[Mapping[str, Any]]
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    for outcome, share in cell["simulated"].items():
        yield "outcomes", (outcome, *share.to_dict().values(), cell["exact"] and cell["exact"][outcome])
    for points, share in enumerate(scores):
        yield "scores", (points, *share.to_dict().values())
    for seat, share in enumerate(cell["win_share"], start=1):
        yield "seats", (seat, *share.to_dict().values())
    for rule in compared:
        for measure in ("draw", "draw_change", "added_faces"):
            yield "house_rules", (rule["name"], measure, *rule[measure].to_dict().values())


def _preset_of(people: People) -> str | None:
    return next((name for name, preset in PEOPLE_PRESETS.items() if preset == people), None)


def _describe_people(people: People) -> str:
    if people.independent:
        return "The players are a model: each guess is right with the stated accuracy, independently."
    numbers = ", ".join(f"{key} {value}" for key, value in _changes(people, People()).items())
    preset = _preset_of(people)
    return (
        f"The players are a model{f' ({preset})' if preset else ''} whose numbers are assumed, not measured: "
        f"{numbers}. The accuracy is that of an average guesser at an average face, before any of these."
    )


def _changes(table: People | Rules, default: People | Rules) -> dict[str, str]:
    """The keys that differ from the default, with their values as `--set` reads them."""
    return {
        key: (",".join(map(str, value)) or "none") if isinstance(value, tuple) else str(value)
        for key, value in asdict(table).items()
        if value != getattr(default, key)
    }


def _command(plan: MrFaceScenario) -> str:
    usual = load_scenario({"rules": asdict(plan.rules)})
    if plan.house_rules and plan.house_rules != usual.house_rules:
        return shell_command("mrface", None, SCENARIO_FILE)
    preset = _preset_of(plan.people)
    changes = {"people": {} if preset else _changes(plan.people, People())}
    changes["rules"] = _changes(plan.rules, Rules())
    return shell_command(
        "mrface",
        players=None if plan.players == usual.players else ",".join(map(str, plan.players)),
        accuracy=None if plan.accuracy == usual.accuracy else ",".join(map(str, plan.accuracy)),
        people=None if plan.people == usual.people else preset,
        set=[f"{table}.{key}={value}" for table in changes for key, value in changes[table].items()],
        no_house_rules=not plan.house_rules,
        games=plan.games,
        seed=plan.seed,
    )
