"""Sets real score sheets against what as many simulated games would show."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Unpack

import numpy as np
import polars as pl
from msgspec import structs

from faceeater.analysis.experiment.adapting.seats import adapt_policies
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, spelled_out
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.experiment.trainings import holds_trainings
from faceeater.analysis.playtests.document import playtests_document
from faceeater.analysis.playtests.ranges import (
    LEAST_ALIKE,
    OF_PLAY,
    Yardstick,
    draw_sheets,
    luck_of_training,
    overlap,
)
from faceeater.analysis.playtests.records import Pool, PoolWork, Records, Shape, by_shape
from faceeater.analysis.playtests.sheets.games import Sheet, read_sheet
from faceeater.analysis.playtests.sheets.headings import read_roles
from faceeater.analysis.playtests.statistics import CLOCK, STATISTICS, ratios, sums_by_game
from faceeater.analysis.playtests.summary import FITTED_FILE, Check, PlaytestsSummary, Range, Size, TableFit
from faceeater.analysis.playtests.totals import with_round_scores
from faceeater.analysis.results.columns import table_of
from faceeater.analysis.results.merging import edited_file
from faceeater.analysis.results.reproduce import path_word, policy_word, scenario_words, shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.strategy import entrants
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import parse_call
from faceeater.simcore.game.rules import MAX_SECONDS
from faceeater.simcore.measures.games import Array
from faceeater.simcore.notes import note
from faceeater.simcore.reading.files import place_of
from faceeater.simcore.reading.words import refuse, show
from faceeater.simcore.running.progress import progress, step
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, PANEL, Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource

DEFAULT_GAMES = 10_000  # for each table and table size, and at least ten for each game on the sheet
MAX_SCORES = 20_000_000  # simulated for one table, and held in memory


class Playtests(Result[PlaytestsSummary]):
    """Score sheets against the simulation. Its tables are `checks` and `sheet`, the scores as read."""

    kind = "playtests"
    stores = ("checks.parquet", "sheet.parquet", FITTED_FILE)

    def document(self) -> Document:
        return playtests_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | (
            {FITTED_FILE: self.summary.fitted.encode()} if self.summary.fitted else {}
        )


@spelled_out
def playtests(
    file: str | os.PathLike[str],
    scenario: ScenarioSource = None,
    *,
    scores: str | None = None,
    column: Mapping[str, str] | Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Playtests:
    """Set score sheets against what as many simulated games would show, at each table."""
    if not isinstance(file, str | os.PathLike):
        raise InputError(
            f"Give the score sheet as the path of a CSV or .xlsx file, not {type(file).__name__}."
        )
    asked, own = entrants.read_entrants(scenario, options)
    panel = [load_policy(name).for_deck(asked.cards) for name in PANEL]
    policies = entrants.distinct([*panel, *own])
    roles = read_roles(column)
    sheet = read_sheet(file, roles)
    sheet = sheet if options.get("players") is None else _of_size(sheet, asked.players, place_of(file))
    _check_rounds(sheet, asked, place_of(file))
    [(commonest, _)] = Counter(sorted(len(game.players) for game in sheet.games)).most_common(1)
    table = asked.changed({"players": commonest})
    sheet, taken = with_round_scores(sheet, scores, table, place_of(file))
    notes = [taken, *sheet.notes, *_other_calls(sheet, table)]
    real = by_shape(sheet.games, table.rules)
    shapes = {records.shape: len(records) for records in real}
    usual = max(DEFAULT_GAMES, 10 * len(sheet.games))
    with Experiment(Playtests, scenario, options, games=usual, table=table, adapts=False) as experiment:
        for text in notes:
            note(text)
        games = experiment.budget.games
        ready, adaptation = adapt_policies(policies, table, experiment.adapt_games, experiment.runner)
        yardstick = measure_tables(table, ready, shapes, games, experiment.runner)
        sums = np.concatenate([sums_by_game(records) for records in real])
        fits = _fits(yardstick, ratios(sums.sum(axis=0)))
        command = shell_command(
            "playtests",
            None,
            path_word(file),
            *_without_players(scenario_words(asked, scenario)),
            players=options.get("players") and asked.players,
            policy=[policy_word(policy) for policy in policies[len(panel) :]],
            scores=scores and sheet.reading,
            column=[f"{heading}={role}" for heading, role in roles.items()],
            games=games,
            seed=experiment.seed,
            adapt=experiment.adapt_games,
        )
        summary = PlaytestsSummary(
            document=table.to_dict(),
            seed=experiment.seed,
            command=command,
            adaptation=adaptation,
            file=place_of(file),
            games=len(sheet.games),
            sizes=_sizes(real),
            names=list(dict.fromkeys(name for game in sheet.games for name in game.players)),
            scores=str(sheet.reading),
            simulated_games=games,
            checks=list(_checks(yardstick, sums)),
            tables=fits,
            closest_table=fits[0].table,
            notes=notes,
        )
        [best] = (policy for policy in policies if policy.name == summary.best_fit.table)
        summary = _with_advice(summary, table, best, scenario)
        return experiment.finish(
            Playtests(summary, {"checks": _checks_table(summary), "sheet": _sheet_table(sheet)})
        )


def _with_advice(
    found: PlaytestsSummary, table: Scenario, best: Policy, source: ScenarioSource
) -> PlaytestsSummary:
    """A game's minutes cannot tell one action's seconds from another's, so all are scaled alike."""
    seconds = None
    for check in found.checks:
        if check.measure == CLOCK and (simulated := check.expected.get(best.name)) and simulated.mean:
            pace = check.observed / simulated.mean
            seconds = {
                key: min(round(pace * each), MAX_SECONDS) for key, each in asdict(table.seconds).items()
            }
    settings = {"seconds": seconds or {}, "policies": best.name if best.is_preset else DEFAULT_POLICY}
    fitted = edited_file(table, settings, source)
    return structs.replace(found, policy=policy_word(best), seconds=seconds, fitted=fitted)


def measure_tables(
    scenario: Scenario, policies: Sequence[Policy], shapes: Mapping[Shape, int], games: int, runner: Runner
) -> Yardstick:
    """Sheets with so many games of each shape, from a table of each policy."""
    sizes = sorted({shape.players for shape in shapes})
    if games * (each := scenario.rules.rounds_per_game * sum(sizes)) > MAX_SCORES:
        refuse("--games", f"so many games would not fit in memory. Give at most {MAX_SCORES // each:,}.")
    drawn, luck, trained = {}, 0.0, {}
    with progress("Playing each kind of player", len(policies)):
        for policy in policies:
            works = [PoolWork(scenario.changed({"policies": [policy], "players": size})) for size in sizes]
            with step(f"Playing {policy.name}", 1):
                pools = dict(zip(sizes, runner.play_each(works, range(games), "Playing"), strict=True))
            _check_pools(pools, shapes, policy.name)
            drawn[policy.name] = draw_sheets(pools, shapes, np.random.default_rng(runner.seed))
            luck = max(luck, overlap(pools, shapes))
            if holds_trainings(policy):
                trained[policy.name] = luck_of_training(pools, shapes, drawn[policy.name])
    return Yardstick(drawn, luck, sum(shapes.values()), trained)


def _without_players(words: list[str]) -> list[str]:
    """Here --players picks games from the sheet, so a scenario's own table size must not be spelled as it."""
    at = words.index("--players") if "--players" in words else len(words)
    return words[:at] + words[at + 2 :]


def _of_size(sheet: Sheet, players: int, where: str) -> Sheet:
    games = [game for game in sheet.games if len(game.players) == players]
    if not games:
        refuse(where, f"it has no game of {players} players. Leave --players out to use every size.")
    if others := len(sheet.games) - len(games):
        return replace(
            sheet, games=games, notes=[*sheet.notes, f"Games of other sizes left out: {others:,}."]
        )
    return sheet


def _check_rounds(sheet: Sheet, scenario: Scenario, where: str) -> None:
    longest = max(sheet.games, key=lambda game: len(game.scores))
    if (rounds := len(longest.scores)) > scenario.rules.rounds_per_game:
        refuse(
            where,
            f"{longest.name} has {rounds} rounds, and the rules say {scenario.rules.rounds_per_game}. "
            f"If you play that many, add --set rules.rounds_per_game={rounds}. "
            "If it is several games, add a column that numbers them.",
        )


def _check_pools(pools: Mapping[int, Pool], shapes: Mapping[Shape, int], table: str) -> None:
    for shape in shapes:
        if (alike := len(pools[shape.players].like(shape))) < LEAST_ALIKE:
            fate = "ends" if shape.finished else "goes on"
            raise InputError(
                f"The sheet has a game of {shape.players} players that {fate} "
                f"after round {shape.rounds}, and at a table of {table} only {alike} simulated games do. "
                "Check the scenario's rules, or give more --games."
            )


def _other_calls(sheet: Sheet, scenario: Scenario) -> list[str]:
    def is_played(text: str) -> bool:
        with suppress(InputError):
            return any(parse_call(text).melds == call.melds for call in scenario.calls)
        return False

    others = [show(text) for text in sheet.calls if not is_played(text)]
    text = f"Calls on the sheet were not simulated, such as {', '.join(others[:3])}. Use --call."
    return [text] if others else []


def _sizes(real: Sequence[Records]) -> list[Size]:
    groups = {size: [r for r in real if r.shape.players == size] for size in (r.shape.players for r in real)}
    return [
        Size(
            size,
            sum(map(len, group)),
            sum(len(records) for records in group if not records.shape.finished),
            sum(len(records) * records.shape.rounds for records in group),
        )
        for size, group in groups.items()
    ]


def _checks(yardstick: Yardstick, sums: Array) -> Iterator[Check]:
    observed = ratios(sums.sum(axis=0))
    outside = {table: yardstick.outside(observed, table) for table in yardstick.drawn}
    for at, key in enumerate(STATISTICS):
        expected = {
            table: Range(float(low[at]), float(high[at]), float(yardstick.centres[table][at]))
            for table, (low, high) in yardstick.ranges.items()
            if not np.isnan(low[at])
        }
        if not np.isnan(observed[at]):
            games = int((sums[:, 1, at] > 0).sum())
            yield Check(key, float(observed[at]), games, expected, [t for t in outside if outside[t][at]])


def _fits(yardstick: Yardstick, observed: Array) -> list[TableFit]:
    distances = dict(zip(yardstick.drawn, np.sqrt(np.abs(yardstick.distances(observed))), strict=True))
    closest, *others = sorted(distances, key=distances.__getitem__)
    still_open = [table for table in others if yardstick.could_be_closest(observed, table)]
    return [
        TableFit(
            table,
            float(distances[table]),
            bool((yardstick.outside(observed, table) & OF_PLAY).any()),
            table in (closest, *still_open),
            yardstick.matched(table),
            yardstick.games_to_tell(closest, table) if table in still_open else None,
        )
        for table in (closest, *others)
    ]


def _checks_table(summary: PlaytestsSummary) -> pl.DataFrame:
    rows = [
        {"measure": c.measure, "observed": c.observed, "games": c.games, "table": table, "expected": expected}
        | {"outside": table in c.outside}
        for c in summary.checks
        for table, expected in c.expected.items()
    ]
    numbers = dict.fromkeys(("expected_low", "expected_high", "expected_mean"), float)
    return table_of(
        rows, {"measure": str, "observed": float, "games": int, "table": str, **numbers, "outside": bool}
    )


def _sheet_table(sheet: Sheet) -> pl.DataFrame:
    rows = [
        (game.name, number, player, score)
        for game in sheet.games
        for number, scores in enumerate(game.scores.tolist(), 1)
        for player, score in zip(game.players, scores, strict=True)
    ]
    return pl.DataFrame(rows, {"game": str, "round": int, "player": str, "score": int}, orient="row")
