"""The whole balance study: every experiment, sized from one number of games."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any

import polars as pl
from msgspec.structs import asdict, replace

from faceeater.analysis.compare import compare
from faceeater.analysis.experiment import Runner, RunOptions
from faceeater.analysis.findings.finding import headlines
from faceeater.analysis.impact import impact
from faceeater.analysis.mrface import mrface
from faceeater.analysis.results import (
    ESTIMATE_COLUMNS,
    Result,
    estimate_columns,
    plain,
    shell_command,
    table_of,
)
from faceeater.analysis.simulate import simulate
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.tournament import tournament
from faceeater.analysis.study import findings
from faceeater.analysis.study.calls import CALL_MEASURES, at_table, try_calls, with_and_without_limit
from faceeater.analysis.study.checks import check_claims
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.study.summary import CallRow, CardVerdict, Check, Said, Study, StudySummary
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import SMALL_TABLE
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.reading.values import match, refuse
from faceeater.simcore.running.progress import note, notes_off, progress, step
from faceeater.simcore.scenario.policy import LADDER, Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario

SIZES = {"quick": 10_000, "default": 100_000, "thorough": 1_000_000}
LOOK_AHEAD_DIVISOR = 500  # a seat that searches is about this much slower
SMALLEST_PART = 200  # games; a part of the study is never cut below this

# Per experiment: the share of the study's games that each of its arms plays, and about how many arms it has.
PARTS = {
    "games": (1, 1),
    "cards": (3 / 5, 25),
    "calls": (1 / 20, 45),
    "limit": (1 / 5, 8),
    "policies": (1 / 20, 50),
    "rulings": (1 / 5, 28),
    "checks": (1 / 10, 60),
    "mrface": (1 / 10, 15),
}
OTHER_STYLES = ("aggressive", "defensive", "hoarder", "expert")


def study_games(scenario: Scenario, size: str | None, games_given: bool) -> int:
    """The games for each main experiment: as given, or by `size`, or as the scenario says."""
    if size is not None and games_given:
        refuse("", "--size and --games both set how many games to play. Give one of the two.")
    if size is None and scenario.games:
        return scenario.games
    games = SIZES[match("default" if size is None else size, SIZES, "size", "--size")]
    if any(map(entrants.looks_ahead, scenario.policies)):
        games //= LOOK_AHEAD_DIVISOR
        note(f"A policy that searches is slow, so each experiment gets {games:,} games. --games sets more.")
    return games


def run_study(scenario: Scenario, games: int, runner: Runner, kept: Progress | None = None) -> Study:
    """Play every experiment from one seed. `games` is the size of the main ones; see `PARTS`."""
    table, kept = scenario.changed({"seed": runner.seed, "games": games}), kept or Progress()
    sizes = {part: max(round(games * share), min(games, SMALLEST_PART)) for part, (share, _) in PARTS.items()}
    shared: RunOptions = {"seed": runner.seed, "workers": runner.workers, "client": runner.client}
    everyone = [*_own_policies(table), *_presets_beside(table, LADDER)]
    members: dict[str, Result[Any]] = {}

    def member(name: str, command: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        members[name] = kept.result(name, partial(command, *arguments, **options, **shared))
        return members[name].summary

    with _steps(sizes) as stage:
        with stage("games", "Playing the game as it is"):
            run = member("games", simulate, table, summary_only=True)
        with stage("cards", "Weighing each card"):
            cards = member(
                "cards", impact, table, banned_games=sizes["cards"], removed_games=0, also_under=[]
            )
        with stage("calls", "Trying each call"):
            calls, left_out = kept.value(
                "calls", tuple[list[CallRow], list[str]], partial(try_calls, table, runner, sizes["calls"])
            )
        with stage("limit", "Lifting the limit"), progress("Limits", len(limits := _limit_tables(table))):
            for unlimited, vary in limits:
                with step("Limit", 1):
                    member(f"limit-{unlimited.players}", compare, unlimited, vary=vary, games=sizes["limit"])
        with stage("policies", "Playing policies against each other"):
            member("policies", tournament, table, policy=everyone, games=sizes["policies"])
        with stage("rulings", "Trying each ruling"):
            member("rulings", compare, table, rulings=True, games=sizes["rulings"])
        with stage("checks", "Checking the findings"):
            styles = _presets_beside(table, OTHER_STYLES)
            checks = kept.value(
                "checks",
                list[Check],
                partial(check_claims, table, run, cards, styles, runner, sizes["checks"]),
            )
        with stage("mrface", "Playing Mr. Face"):
            member("mrface", mrface, games=sizes["mrface"])

    summary = StudySummary(
        document=table.to_dict(),
        seed=runner.seed,
        command=shell_command("study", table, games=games, seed=runner.seed),
        games=games,
        sizes=sizes,
        notes=[*table.notes(), *left_out],
        win_share=run.win_share,
        measures=run.measures,
        cards=[CardVerdict(c.card, c.verdict, c.reason, c.dealt, c.banned) for c in cards.cards],
        calls=calls,
        checks=checks,
    )
    found = headlines(findings.all_of(Study(summary, members=members)))
    summary = replace(summary, findings=[Said(**finding.to_dict()) for finding in found])
    return Study(summary, _tables(summary), members)


@contextmanager
def _steps(sizes: dict[str, int]) -> Iterator[Callable[[str, str], AbstractContextManager[None]]]:
    """One bar for the whole study. What the experiments would note of their own tables is on the page."""
    weights = {part: sizes[part] * arms for part, (_, arms) in PARTS.items()}
    with progress("Study", sum(weights.values())), notes_off():
        yield lambda part, label: step(label, weights[part])


def _own_policies(scenario: Scenario) -> list[Policy]:
    return list({policy.name: policy for policy in scenario.policies}.values())


def _presets_beside(scenario: Scenario, names: tuple[str, ...]) -> list[Policy]:
    """Those of the named presets that are quick, and are not already at the table."""
    seated = {policy.name for policy in scenario.policies}
    presets = (load_policy(name) for name in names if name not in seated)
    return [preset for preset in presets if not entrants.looks_ahead(preset)]


def _limit_tables(scenario: Scenario) -> list[tuple[Scenario, dict[str, Any]]]:
    """No limit as the baseline, so that each difference is what the limit does."""
    limited, unlimited = with_and_without_limit(scenario)
    tables = []
    for players in range(SMALL_TABLE + 1, MAX_PLAYERS + 1):
        with suppress(InputError):  # `try_calls` has given the reason
            tables.append((at_table(scenario, unlimited, players), {"calls": [limited]}))
    return tables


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
