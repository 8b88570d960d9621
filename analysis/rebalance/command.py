"""Which small change makes the game meet my targets?"""

from collections.abc import Mapping
from typing import Any, Unpack

from msgspec import structs

from faceeater.analysis.compare import Grid, grid_words, read_grid
from faceeater.analysis.experiment import Experiment, Options, spelled_out
from faceeater.analysis.impact import SurveyWork
from faceeater.analysis.rebalance.edits import allowed_edits, changes_between
from faceeater.analysis.rebalance.search import Search
from faceeater.analysis.rebalance.summary import (
    EditRow,
    Effort,
    RebalanceSummary,
    TargetRow,
    card_rows,
    headline_measures,
    outcome,
)
from faceeater.analysis.rebalance.targets import MET, bans_needed, read_targets
from faceeater.analysis.results import Result
from faceeater.simcore.reading import MAX_NAME_LENGTH, MAX_SEED, read_int
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, load_scenario

DEFAULT_GAMES = 20_000
DEFAULT_MAX_EDITS = 3
MAX_EDITS = 100
REBALANCED_FILE = "rebalanced.toml"


class Rebalance(Result[RebalanceSummary]):
    """The edits found, and the targets before and after. Tables: `targets`, `edits` and `cards`."""

    kind = "rebalance"
    stores = ("targets.parquet", "edits.parquet", "cards.parquet", REBALANCED_FILE)
    single_file = REBALANCED_FILE

    @property
    def rebalanced(self) -> Scenario:
        """The scenario with the edits made."""
        return load_scenario(self.summary.rebalanced_scenario)

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | {REBALANCED_FILE: self.summary.rebalanced.encode()}


@spelled_out
def rebalance(
    scenario: ScenarioSource = None,
    *,
    max_card: float | str | None = None,
    max_card_points: float | str | None = None,
    max_seat_gap: float | str | None = None,
    max_void: float | str | None = None,
    min_turns: float | str | None = None,
    max_turns: float | str | None = None,
    change: Grid | None = None,
    max_edits: int | str | None = None,
    **options: Unpack[Options],
) -> Rebalance:
    """Search for a few small edits that meet the targets, and confirm them on a fresh seed.

    Args:
        max_card: the most win share that being dealt any card, or playing it, may bring.
        max_card_points: the same in points. Either limit brings the other, at `impact`'s default margin;
            with no target at all, these two are the targets.
        max_seat_gap: the most that two seats' win shares may differ.
        max_void: the largest share of void games.
        min_turns: the shortest mean round.
        max_turns: the longest.
        change: what may change: "cards", "rules", "rulings" (all three by default), "calls", one card or
            key, or a key with the values to try, as "cards.Annihilator.points=300,400".
        max_edits: how many cards, rules or rulings may change; 3 by default.
        games: for the confirmation, before and after; 20,000 by default. The search plays many times that.
        out: a results folder, which will hold `rebalanced.toml`; or a `.toml` path, for that file alone.

    The other arguments are those of `simulate`.
    """
    experiment = Experiment(Rebalance, scenario, options, games=DEFAULT_GAMES)
    start, games = experiment.scenario, experiment.budget.games
    limits: dict[str, Any] = {
        "max_card": max_card,
        "max_card_points": max_card_points,
        "max_seat_gap": max_seat_gap,
        "max_void": max_void,
        "min_turns": min_turns,
        "max_turns": max_turns,
    }
    targets = read_targets(limits)
    allowed = allowed_edits(start, change)
    most_edits = read_int(DEFAULT_MAX_EDITS if max_edits is None else max_edits, "--max-edits", 1, MAX_EDITS)
    change = grid_words(read_grid(change)) if isinstance(change, Mapping) else change
    with experiment:
        search = Search(experiment.runner, start, targets, allowed, games)
        search.run(most_edits)
        fresh = experiment.runner.with_seed((experiment.seed + 1) % (MAX_SEED + 1))
        tables = dict.fromkeys([start, search.scenario])
        works = [SurveyWork.of(each, fresh.seed, bans_needed(each, targets)) for each in tables]
        surveys = list(fresh.play_each(works, range(games), "Confirming"))
        before, after = surveys[0], surveys[-1]

        rows = [TargetRow.of(target, before, after, len(targets)) for target in targets]
        suffix = ", rebalanced" * bool(search.chosen)
        name = start.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        # Without the search's seed, on which the edits would look better than they are.
        edited = search.scenario.changed({"name": name, "games": None, "seed": None})
        summary = RebalanceSummary(
            **experiment.heading(**limits, change=change, max_edits=max_edits and most_edits),
            confirming_seed=fresh.seed,
            games=games,
            search=Effort(search.tried, most_edits),
            met=all(row.verdict == MET for row in rows),
            edits=[EditRow(key, *values) for key, values in changes_between(start, edited).items()],
            targets=rows,
            cards=card_rows(before, after),
            measures=headline_measures(before, after),
            outcome=outcome(rows, edited=bool(search.chosen), at_limit=len(search.chosen) == most_edits),
            rebalanced=edited.to_toml(),
            rebalanced_scenario=edited.to_dict(),
        )
        summary = structs.replace(summary, rebalanced=summary.comments() + summary.rebalanced)
        return experiment.finish(Rebalance(summary, summary.tables()))
