"""What does a change do?"""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import polars as pl

from faceeater.analysis.compare.sums import Arm, play_arms
from faceeater.analysis.compare.tables import compare_tables, measures_of, ruling_rows, variant_rows
from faceeater.analysis.compare.variants import (
    Grid,
    Variant,
    check_count,
    grid_variants,
    grid_words,
    listed,
    named_apart,
    read_grid,
    ruling_variants,
)
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.stats.precision import Budget, read_share
from faceeater.simcore.reading.values import match, read_float, refuse
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note
from faceeater.simcore.scenario.overrides import read_assignments
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.storage.folders import SCENARIO_FILE, PathLike, check_folder

DEFAULT_GAMES = 50_000

MarginSettings: TypeAlias = float | str | Mapping[str, float | str] | Iterable[str]


class Comparison(Result):
    """What each variant changes. Tables: `differences`, `measures` and `rulings`."""

    kind = "compare"

    @property
    def differences(self) -> pl.LazyFrame:
        """Variant less baseline, for every measure, with the verdicts."""
        return self.tables["differences"]

    def _extra_files(self) -> dict[str, bytes]:
        """The variants that were given whole, as the files that the command may name."""
        whole = [row["scenario"] for row in self.data["variants"] if not row["changes"]]
        files = {_variant_file(i): load_scenario(each).to_toml().encode() for i, each in enumerate(whole)}
        return super()._extra_files() | files


def compare(
    scenario: ScenarioSource = None,
    variants: "ScenarioSource | Sequence[ScenarioSource]" = None,
    *,
    vary: Grid | None = None,
    rulings: bool = False,
    margin: MarginSettings | None = None,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
    games: int | float | str | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Comparison:
    """Play variants and a baseline on the same deals, and judge the difference in every balance measure.

    Args:
        scenario: the baseline. Given alone, it is the variant, and the printed game is the baseline.
        variants: whole scenarios. `players`, `call`, `policy` and `set` apply to them as to the baseline.
        vary: dotted keys and their values, as `{"players": [3, 5]}` or `["players=3,5"]`. Each
            combination is a variant.
        rulings: try every ruling's other values, and rank them by how much they move the balance.
        margin: the least difference that matters: one share for all the measures that are shares, or
            values by measure, as `{"turns_per_round": 1}`.
        games: for each variant; 50,000 by default. With `precision`, the cap.
        precision: play until every difference in a seat's win share is known to within this much either way.

    The other arguments are those of `simulate`.
    """
    sources = listed(variants)
    axes = read_grid(vary)
    options: dict[str, Any] = {"players": players, "call": call, "policy": policy, "set": set}
    first = load_scenario(scenario, games=games, seed=seed, **options)
    baseline = first
    if not (sources or axes or rulings):
        if scenario is None:
            refuse("", "there is nothing to compare. Give scenario files, --vary KEY=A,B,C or --rulings.")
        scenario, sources, baseline = None, [scenario], load_scenario(**options)
    check_count(len(sources))
    whole = [load_scenario(source, **options) for source in sources]
    tried = [Variant(each.name, each) for each in whole] + grid_variants(baseline, axes)
    tried = named_apart(tried + (ruling_variants(baseline) if rulings else []), baseline.name)
    check_count(len(tried))
    margins = read_margins(margin)
    budget = Budget.of(None if games is None else first.games, precision, first.games or DEFAULT_GAMES)
    runner = Runner(resolve_seed(first.seed), workers, client)
    check_folder(out, overwrite)
    _note_surprises(baseline, tried)

    tables = [variant.scenario for variant in tried]
    arms = budget.spend(lambda games: play_arms(runner, baseline, tables, games), _widest)

    rows = variant_rows(baseline, tried, arms, margins)
    words = {
        "vary": grid_words(axes),
        "rulings": bool(rulings),
        "margin": [f"{key}={value}" for key, value in margins.items() if value != MEASURES[key].margin],
        "games": budget.games,
        "precision": budget.precision,
        "seed": runner.seed,
    }
    data = {
        "scenario": baseline,
        "seed": runner.seed,
        "command": _command(baseline, scenario, sources, options, words),
        "games": arms[0].changed.n,
        "precision": budget.record(_widest(arms)),
        "margins": margins,
        "baseline": {"name": baseline.name, "measures": measures_of(arms[0].before)},
        "variants": rows,
        "rulings": ruling_rows(tried, rows) if rulings else None,
    }
    return Comparison(data, compare_tables(data)).save(out, overwrite=overwrite)


def read_margins(given: MarginSettings | None) -> dict[str, float]:
    """The margin of every measure: its default, unless a bare share or its own key says otherwise."""
    margins = {key: measure.margin for key, measure in MEASURES.items()}
    if given is None:
        return margins
    if not isinstance(given, Mapping):
        entries = listed(given)
        for bare in (entry for entry in entries if "=" not in str(entry)):
            margins |= {key: read_share(bare, "The margin") for key in MEASURES if MEASURES[key].percent}
        given = {
            key: str(value) for key, value in read_assignments([e for e in entries if "=" in str(e)]).items()
        }
    for typed, value in given.items():
        key = match(typed, MEASURES, "measure", "--margin")
        what = f"The margin of {key}"
        margins[key] = (
            read_share(value, what) if MEASURES[key].percent else read_float(value, what, 1e-6, 10**9)
        )
    return margins


def _widest(arms: Mapping[int, Arm]) -> float:
    widths = (
        MEASURES[key].difference(sums).half_width
        for arm in arms.values()
        for key, sums in arm.paired.items()
        if key in SEAT_KEYS
    )
    return max(widths, default=math.inf)


def _note_surprises(baseline: Scenario, variants: Sequence[Variant]) -> None:
    for text in dict.fromkeys(
        text for table in (baseline, *(v.scenario for v in variants)) for text in table.notes()
    ):
        note(text)


def _variant_file(place: int) -> str:
    return f"variant-{place + 1}.toml"


def _command(
    baseline: Scenario,
    source: object,
    variants: Sequence[object],
    options: Mapping[str, Any],
    words: Mapping[str, Any],
) -> str:
    """Options would win over a variant's file, so with such files the baseline is not spelled out in them."""
    if not variants:
        return shell_command("compare", baseline, **words)
    typed = [source, *variants]
    for value in options.values():
        typed += listed(value)
    if all(each is None or isinstance(each, str | int | os.PathLike) for each in typed):
        files = [] if source is None else [str(source)]
        return shell_command("compare", None, *files, variant=list(variants), **options, **words)
    return shell_command("compare", None, SCENARIO_FILE, *map(_variant_file, range(len(variants))), **words)
