"""What does a change do?"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeAlias, Unpack

import polars as pl
from msgspec import structs

from faceeater.analysis.compare.cards import card_changes
from faceeater.analysis.compare.contrast import Contrast, widest
from faceeater.analysis.compare.document import compare_document
from faceeater.analysis.compare.effects import effect_rows, steps
from faceeater.analysis.compare.summary import (
    MOST_EDITIONS,
    CompareSummary,
    Side,
    measures_of,
    positions_of,
    ruling_rows,
    variant_rows,
)
from faceeater.analysis.compare.variants import (
    Variant,
    check_count,
    grid_variants,
    named_apart,
    ruling_variants,
    spells,
)
from faceeater.analysis.experiment.adapting.seats import overall, side_by_side
from faceeater.analysis.experiment.axes import Axes, as_list, grid_words, read_grid
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, TableOptions, read_scenario, spelled_out
from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.goals.faults import find_faults, with_origins
from faceeater.analysis.goals.readings import Measured, read_goals
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.results.reproduce import scenario_word, shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.notes import note
from faceeater.simcore.reading.values import MAX_GAMES, read_float, read_int
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.overrides import names_card_list, read_assignments
from faceeater.simcore.scenario.printed import printed_game
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, lasting_name, load_scenario
from faceeater.simcore.stats.precision import read_share

DEFAULT_GAMES = 50_000
_LEAST_TO_WEIGH = 1000  # games; fewer would say nothing of any card
_TABLES = ("differences", "effects", "cards", "measures", "rulings")

MarginSettings: TypeAlias = float | str | Mapping[str, float | str] | Iterable[str]


class Comparison(Result[CompareSummary]):
    """What each variant changes. Tables: `differences`, `effects`, `measures`, `cards` and `rulings`."""

    kind = "compare"
    stores = (*(f"{name}.parquet" for name in _TABLES), "variant-*.toml")

    @property
    def differences(self) -> pl.LazyFrame:
        """Variant less baseline, for every measure, with the verdicts."""
        return self.tables["differences"]

    def document(self) -> Document:
        return compare_document(self.summary)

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
    vary: Axes | None = None,
    rulings: bool = False,
    margin: MarginSettings | None = None,
    show: str | Iterable[str] | None = None,
    card_games: int | float | str | None = None,
    precision: float | str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Play variants and a baseline on the same deals, and judge the difference in every measure."""
    sources, axes, margins = as_list(variants), read_grid(vary), read_margins(margin)
    shown = tuple(match(key, MEASURES, "measure", "--show") for key in as_list(show))
    weighings = None if card_games is None else read_int(card_games, "--card-games", 0, MAX_GAMES)
    table: Any = {key: value for key, value in options.items() if key in TableOptions.__annotations__}
    baseline = read_scenario(scenario, options, sizes=True)
    experiment = Experiment(
        Comparison, scenario, options, games=DEFAULT_GAMES, precision=precision, table=baseline, adapts=False
    )
    files = scenario, sources
    if not (sources or axes or rulings):
        if scenario is None:
            refuse("", "there is nothing to compare. Give scenario files, --vary KEY=A,B,C or --rulings.")
        sources, baseline = [scenario], _printed_beside(baseline, read_scenario(None, table, sizes=True))
    check_count(len(sources))
    whole = [
        Variant(each.name, each) for each in (read_scenario(source, table, sizes=True) for source in sources)
    ]
    grid = grid_variants(baseline, axes)
    tried = named_apart(whole + grid + (ruling_variants(baseline) if rulings else []), baseline.name)
    check_count(len(tried))

    budget, spelled = experiment.budget, spells(baseline, axes)
    words: dict[str, Any] = {
        "vary": grid_words(axes) if spelled else None,
        "rulings": bool(rulings),
        "margin": [f"{key}={value}" for key, value in margins.items() if value != MEASURES[key].margin],
        "show": shown,
        "card_games": weighings,
        "games": budget.games,
        "precision": budget.precision,
        "seed": experiment.seed,
        "adapt": experiment.adapt_games,
    }
    typed = [scenario, *sources, *(each for value in table.values() for each in as_list(value))]
    can_retype = all(each is None or isinstance(each, str | int | os.PathLike) for each in typed)
    can_retype = can_retype and not names_card_list(read_assignments(options.get("set") or {}))
    if spelled and not whole:
        command = experiment.command(**words)
    # Options would win over a variant's own settings, so beside variants they cannot spell the baseline.
    elif spelled and can_retype:
        first_file, variant_files = (list(map(lasting_name, as_list(each))) for each in files)
        command = shell_command("compare", None, *first_file, variant=variant_files, **table, **words)
    else:
        inline = [scenario_word(each.scenario) for each in (whole if spelled else whole + grid)]
        command = shell_command("compare", None, scenario_word(baseline), variant=inline, **words)

    with experiment:
        scenarios = [variant.scenario for variant in tried]
        notes = [text for each in (baseline, *scenarios) for text in each.notes()]
        for text in dict.fromkeys(text for text in notes if text not in experiment.scenario.notes()):
            note(text)
        varied = dict(enumerate(grid, 1 + len(whole)))
        within = [pair for _, pair in steps(varied)]
        pairs = [*((0, place) for place in range(1, len(tried) + 1)), *within]
        contrast = Contrast.play(
            experiment.runner, [baseline, *scenarios], pairs, budget, experiment.adapt_games
        )
        rows, first = variant_rows(tried, contrast, margins), contrast.arms[0, 1]
        if weighings is None:
            weighings = first.changed.n if first.changed.n >= _LEAST_TO_WEIGH else 0
        last = len(whole) or len(tried)
        goals = tried[last - 1].scenario.goals
        before, after = (
            [Measured(baseline, measures_of(first.before))],
            [Measured(scenarios[last - 1], rows[last - 1].measures)],
        )
        if weighings and 0 < len(whole) <= MOST_EDITIONS:
            sizes = whole[-1].scenario.sizes[1:]
            resized = [each.at_size(players) for each in (baseline, whole[-1].scenario) for players in sizes]
            resized = experiment.adapted_each(side_by_side(resized, experiment.adapt_games))
            tables = [*contrast.scenarios[: 1 + last], *resized]
            surveys = list(
                experiment.runner.play_each(list(map(SurveyWork, tables)), range(weighings), "Weighing cards")
            )
            rows[:last] = (
                structs.replace(rows[n], cards=card_changes(surveys[0], surveys[n + 1])) for n in range(last)
            )
            measured = [survey.measured for survey in surveys]
            before = [_with_measures(measured[0], before[0]), *measured[last + 1 : last + 1 + len(sizes)]]
            after = [_with_measures(measured[last], after[0]), *measured[last + 1 + len(sizes) :]]
        is_printed = not changes_between(Scenario(players=baseline.players), baseline)
        summary = CompareSummary(
            document=contrast.scenarios[0].to_dict(),
            seed=experiment.seed,
            command=command,
            games=first.changed.n,
            precision=budget.reached(widest(contrast.arms)),
            margins=margins,
            baseline=Side(
                name=baseline.name,
                measures=measures_of(first.before),
                **positions_of(first.positions_before, baseline),
            ),
            variants=rows,
            rulings=ruling_rows(tried, rows) if rulings else None,
            show=shown,
            effects=effect_rows(varied, contrast.differences(within, margins)),
            adaptation=overall([contrast.adaptation, experiment.adaptation]),
            goals=with_origins(goals, after, before if is_printed else []),
            goals_before=read_goals(goals, before),
            faults=find_faults(goals, after, before),
            goals_of=rows[last - 1].name,
            cards_by="worth",
        )
        return experiment.finish(Comparison(summary, summary.tables()))


def _printed_beside(edition: Scenario, printed: Scenario) -> Scenario:
    """At the edition's own table, or the edits would be credited with that. A table alone is the change."""
    if not (own_changes(edition) or edition.calls != printed.calls or edition.goals.players):
        return printed
    seated = printed_game(edition)
    return printed.changed(
        {"players": seated.players, "policies": seated.policies, "seconds": asdict(seated.seconds)}
    )


def _with_measures(weighed: Measured, played: Measured) -> Measured:
    """So that a goal reads as its measure does everywhere else."""
    return Measured(weighed.game, {**weighed.measures, **played.measures}, weighed.cards)


def read_margins(given: MarginSettings | None) -> dict[str, float]:
    """The margin of every measure: its default, unless a bare share or its own key says otherwise."""
    margins = {key: measure.margin for key, measure in MEASURES.items()}
    if given is None:
        return margins
    if not isinstance(given, Mapping):
        entries = as_list(given)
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
