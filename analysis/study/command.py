"""The whole balance study: every experiment, sized from one number of games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

from faceeater.analysis.compare.command import compare
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.findings import study as findings_study
from faceeater.analysis.findings.finding import headlines
from faceeater.analysis.impact.command import impact
from faceeater.analysis.mrface import mrface
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.simulate.command import simulate
from faceeater.analysis.stats.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.tournament import tournament
from faceeater.analysis.study.calls import CALL_MEASURES, at_table, try_calls, with_and_without_limit
from faceeater.analysis.study.checks import check_claims
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import SMALL_TABLE
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.reading.values import match, refuse
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note, notes_off, progress, step
from faceeater.simcore.scenario.policy import Policy, load_policy, preset_names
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


class Study(Result):
    """The whole balance study. Its tables are `findings`, `calls` and `checks`.

    Each experiment is a result of its own: `study["games"]`, `"cards"`, `"policies"`,
    `"rulings"`, `"mrface"`, and `"limit-4"` to `"limit-6"`.
    """

    kind = "study"

    def __getitem__(self, name: str) -> Any:
        return self.members[match(name, self.members, "part of the study")]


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


def run_study(scenario: Scenario, games: int, workers: int | None = None, client: Cluster = None) -> Study:
    """Play every experiment from one seed. `games` is the size of the main ones; see `PARTS`."""
    seed = resolve_seed(scenario.seed)
    table = scenario.changed({"seed": seed, "games": games})
    sizes = {part: max(round(games * share), min(games, SMALLEST_PART)) for part, (share, _) in PARTS.items()}
    shared: dict[str, Any] = {"seed": seed, "workers": workers, "client": client}
    runner = Runner(**shared)
    styles = _presets_beside(table, OTHER_STYLES)
    members: dict[str, Result] = {}
    for text in table.notes():
        note(text)

    with _steps(sizes) as stage:
        with stage("games", "Playing the game as it is"):
            members["games"] = simulate(table, summary_only=True, **shared)
        with stage("cards", "Weighing each card"):
            members["cards"] = impact(
                table, banned_games=sizes["cards"], removed_games=0, also_under=[], **shared
            )
        with stage("calls", "Trying each call"):
            calls, left_out = try_calls(table, runner, sizes["calls"])
        with stage("limit", "Lifting the limit"):
            members |= _try_limit(table, sizes["limit"], shared)
        with stage("policies", "Playing policies against each other"):
            everyone = [*_own_policies(table), *_presets_beside(table, preset_names())]
            members["policies"] = tournament(table, policy=everyone, games=sizes["policies"], **shared)
        with stage("rulings", "Trying each ruling"):
            members["rulings"] = compare(table, rulings=True, games=sizes["rulings"], **shared)
        with stage("checks", "Checking the findings"):
            checks = check_claims(
                table, members["games"].data, members["cards"].data, styles, runner, sizes["checks"]
            )
        with stage("mrface", "Playing Mr. Face"):
            members["mrface"] = mrface(games=sizes["mrface"], **shared)

    data = {
        "scenario": table.to_dict(),
        "seed": seed,
        "games": games,
        "sizes": sizes,
        "command": shell_command("study", table, games=games, seed=seed),
        "notes": [*table.notes(), *left_out],
        **{key: members["games"].data[key] for key in ("win_share", "measures")},
        "cards": [
            {key: card[key] for key in ("card", "verdict", "reason", "dealt", "banned")}
            for card in members["cards"].data["cards"]
        ],
        "calls": calls,
        "checks": checks,
    }
    found = findings_study.all_of(data, {name: member.data for name, member in members.items()})
    data["findings"] = [finding.to_dict() for finding in headlines(found)]
    return Study(data, _tables(data), members)


@contextmanager
def _steps(sizes: dict[str, int]) -> Iterator[Callable[[str, str], Any]]:
    """One bar for the whole study. What the experiments would note of their own tables is on the page."""
    weights = {part: sizes[part] * arms for part, (_, arms) in PARTS.items()}
    with progress("Study", sum(weights.values())), notes_off():
        yield lambda part, label: step(label, weights[part])


def _own_policies(scenario: Scenario) -> list[Policy]:
    return list({policy.name: policy for policy in scenario.policies}.values())


def _presets_beside(scenario: Scenario, names: tuple[str, ...]) -> list[Policy]:
    """Those of the named presets that are quick, and are not already at the table."""
    seated = {policy.name for policy in scenario.policies}
    presets = (load_policy(name) for name in names if name in preset_names() and name not in seated)
    return [preset for preset in presets if not entrants.looks_ahead(preset)]


def _try_limit(scenario: Scenario, games: int, shared: dict[str, Any]) -> dict[str, Result]:
    """No limit as the baseline, so that each difference is what the limit does."""
    limited, unlimited = with_and_without_limit(scenario)
    tables = []
    for players in range(SMALL_TABLE + 1, MAX_PLAYERS + 1):
        try:
            tables.append(at_table(scenario, unlimited, players))
        except InputError:
            continue  # `try_calls` has given the reason
    compared: dict[str, Result] = {}
    with progress("Limits", len(tables)):
        for table in tables:
            with step("Limit", 1):
                vary = {"calls": [limited]}
                compared[f"limit-{table.players}"] = compare(table, vary=vary, games=games, **shared)
    return compared


def _tables(data: dict[str, Any]) -> dict[str, pl.DataFrame]:
    calls: dict[str, type] = {"call": str, "players": int, "verdict": str}
    for key in CALL_MEASURES:
        calls |= estimate_columns(key)
    trials = ({"topic": c["topic"], "claim": c["claim"], **t} for c in data["checks"] for t in c["trials"])
    texts = dict.fromkeys(("topic", "claim", "changed", "name"), str)
    return {
        "findings": table_of(data["findings"], dict.fromkeys(("headline", "detail", "certainty"), str)),
        "calls": table_of(data["calls"], calls),
        "checks": table_of(trials, texts | {"overturns": bool} | ESTIMATE_COLUMNS),
    }
