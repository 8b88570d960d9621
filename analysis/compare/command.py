"""What does a change do?"""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

import polars as pl

from faceeater.analysis.compare.summary import CompareSummary, Side, measures_of, ruling_rows, variant_rows
from faceeater.analysis.compare.sums import Arm, play_arms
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
    spells,
)
from faceeater.analysis.experiment import Experiment, Options, TableOptions, spelled_out
from faceeater.analysis.measures import MEASURES, SEAT_KEYS
from faceeater.analysis.results import Result, scenario_word, shell_command
from faceeater.analysis.stats import read_share
from faceeater.simcore.notes import note
from faceeater.simcore.reading import match, read_float, refuse
from faceeater.simcore.scenario.overrides import read_assignments
from faceeater.simcore.scenario.scenario import ScenarioSource, load_scenario

DEFAULT_GAMES = 50_000

MarginSettings: TypeAlias = float | str | Mapping[str, float | str] | Iterable[str]


class Comparison(Result[CompareSummary]):
    """What each variant changes. Tables: `differences`, `measures` and `rulings`."""

    kind = "compare"
    stores = ("differences.parquet", "measures.parquet", "rulings.parquet", "variant-*.toml")

    @property
    def differences(self) -> pl.LazyFrame:
        """Variant less baseline, for every measure, with the verdicts."""
        return self.tables["differences"]

    def _extra_files(self) -> dict[str, bytes]:
        """The variants that were given whole."""
        whole = [load_scenario(row.scenario) for row in self.summary.variants if not row.changes]
        files = {f"variant-{place}.toml": each.to_toml().encode() for place, each in enumerate(whole, 1)}
        return super()._extra_files() | files


@spelled_out
def compare(
    scenario: ScenarioSource = None,
    variants: "ScenarioSource | Sequence[ScenarioSource]" = None,
    *,
    vary: Grid | None = None,
    rulings: bool = False,
    margin: MarginSettings | None = None,
    show: str | Iterable[str] | None = None,
    precision: float | str | None = None,
    **options: Unpack[Options],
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
        show: measures whose own value, in each variant, the printed summary should add.
        games: for each variant; 50,000 by default. With `precision`, the cap.
        precision: play until every difference in a seat's win share is known to within this much either way.

    The other arguments are those of `simulate`.
    """
    sources, axes, margins = listed(variants), read_grid(vary), read_margins(margin)
    shown = tuple(match(key, MEASURES, "measure", "--show") for key in listed(show))
    table: dict[str, Any] = {
        key: value for key, value in options.items() if key in TableOptions.__annotations__
    }
    experiment = Experiment(Comparison, scenario, options, games=DEFAULT_GAMES, precision=precision)
    baseline = experiment.scenario
    if not (sources or axes or rulings):
        if scenario is None:
            refuse("", "there is nothing to compare. Give scenario files, --vary KEY=A,B,C or --rulings.")
        scenario, sources, baseline = None, [scenario], load_scenario(**table)
    check_count(len(sources))
    whole = [Variant(each.name, each) for each in (load_scenario(source, **table) for source in sources)]
    grid = grid_variants(baseline, axes)
    tried = named_apart(whole + grid + (ruling_variants(baseline) if rulings else []), baseline.name)
    check_count(len(tried))

    budget, spelled = experiment.budget, spells(baseline, axes)
    words: dict[str, Any] = {
        "vary": grid_words(axes) if spelled else None,
        "rulings": bool(rulings),
        "margin": [f"{key}={value}" for key, value in margins.items() if value != MEASURES[key].margin],
        "show": shown,
        "games": budget.games,
        "precision": budget.precision,
        "seed": experiment.seed,
    }
    typed = [scenario, *sources, *(each for value in table.values() for each in listed(value))]
    if spelled and not whole:
        command = experiment.command(**words)
    # Options would win over a variant's own settings, so beside variants they cannot spell the baseline.
    elif spelled and all(each is None or isinstance(each, str | int | os.PathLike) for each in typed):
        command = shell_command(
            "compare", None, *map(str, listed(scenario)), variant=sources, **table, **words
        )
    else:
        inline = [scenario_word(each.scenario) for each in (whole if spelled else whole + grid)]
        command = shell_command("compare", None, scenario_word(baseline), variant=inline, **words)

    with experiment:
        scenarios = [variant.scenario for variant in tried]
        notes = [text for each in (baseline, *scenarios) for text in each.notes()]
        for text in dict.fromkeys(text for text in notes if text not in experiment.scenario.notes()):
            note(text)
        arms = budget.spend(lambda games: play_arms(experiment.runner, baseline, scenarios, games), _widest)
        rows = variant_rows(baseline, tried, arms, margins)
        summary = CompareSummary(
            document=baseline.to_dict(),
            seed=experiment.seed,
            command=command,
            games=arms[0].changed.n,
            precision=budget.reached(_widest(arms)),
            margins=margins,
            baseline=Side(baseline.name, measures_of(arms[0].before)),
            variants=rows,
            rulings=ruling_rows(tried, rows) if rulings else None,
            show=shown,
        )
        return experiment.finish(Comparison(summary, summary.tables()))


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
