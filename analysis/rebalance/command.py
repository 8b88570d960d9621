"""Which small change makes the game meet my targets?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from msgspec import structs

from faceeater.analysis.experiment.axes import Axes, as_list, grid_words, read_grid
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, read_scenario, spelled_out
from faceeater.analysis.experiment.panel import other_policies
from faceeater.analysis.rebalance.confirming import Confirmation
from faceeater.analysis.rebalance.document import rebalance_document
from faceeater.analysis.rebalance.edits import allowed_edits, changed_keys, read_kept
from faceeater.analysis.rebalance.panel import DEFAULT_GAMES, PATIENT_LOOKS, Panel
from faceeater.analysis.rebalance.search import Search
from faceeater.analysis.rebalance.summary import (
    EditRow,
    Effort,
    RebalanceSummary,
    card_rows,
    headline_measures,
    outcome,
)
from faceeater.analysis.rebalance.targets import read_targets
from faceeater.analysis.results.reproduce import policy_word
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import MAX_NAME_LENGTH, refuse
from faceeater.simcore.scenario.goals import MET
from faceeater.simcore.scenario.policy import PolicySource
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, load_scenario

DEFAULT_MAX_EDITS = 3
MAX_EDITS = 100
REBALANCED_FILE = "rebalanced.toml"


class Rebalance(Result[RebalanceSummary]):
    """The edits, and the targets before and after. Tables: `targets`, `policies`, `edits` and `cards`."""

    kind = "rebalance"
    stores = ("targets.parquet", "policies.parquet", "edits.parquet", "cards.parquet", REBALANCED_FILE)
    single_file = REBALANCED_FILE

    @property
    def rebalanced(self) -> Scenario:
        """The scenario with the edits made."""
        return load_scenario(self.summary.rebalanced_scenario)

    def document(self) -> Document:
        return rebalance_document(self.summary)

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
    min_card: float | str | None = None,
    target: str | Iterable[str] | None = None,
    change: Axes | None = None,
    keep: str | Iterable[str] | None = None,
    also_under: "PolicySource | Sequence[PolicySource] | None" = None,
    max_edits: int | str | None = None,
    **options: Unpack[Options],
) -> Rebalance:
    """Search for a few small edits that meet the goals, and confirm them on a fresh seed."""
    start = read_scenario(scenario, options, sizes=True)
    experiment = Experiment(Rebalance, scenario, options, games=DEFAULT_GAMES, table=start, adapts=False)
    games = experiment.budget.games
    limits: dict[str, Any] = {
        "max_card": max_card,
        "max_card_points": max_card_points,
        "max_seat_gap": max_seat_gap,
        "max_void": max_void,
        "min_turns": min_turns,
        "max_turns": max_turns,
        "min_card": min_card,
    }
    bounds, keep = as_list(target), as_list(keep)
    targets = read_targets(limits, bounds, start)
    change = change if isinstance(change, Mapping) else as_list(change)
    allowed = allowed_edits(start, change, read_kept(start, keep))
    if not allowed:
        beside = " and leave the kept cards in play" if keep else ""
        refuse("--change", f"none of these would change the scenario{beside}. Name other keys or values.")
    most_edits = read_int(DEFAULT_MAX_EDITS if max_edits is None else max_edits, "--max-edits", 1, MAX_EDITS)
    others = other_policies(start, also_under)
    panel = Panel.of(experiment.runner, start, targets, others, games, experiment.adapt_games)
    heading = experiment.heading(
        **limits,
        target=bounds,
        change=grid_words(read_grid(change)) if isinstance(change, Mapping) else change,
        keep=keep,
        also_under=None if also_under is None else list(map(policy_word, others.values())) or "none",
        max_edits=max_edits and most_edits,
    )
    with experiment:
        is_asked = bounds or any(limit is not None for limit in limits.values())
        search = Search(panel, start, allowed, most_edits, None if is_asked else start.goals)
        search.run()
        confirmed = Confirmation.play(replace(panel, shares=PATIENT_LOOKS), start, search.scenario)
        rows = confirmed.targets()
        before, after = (each.surveys[panel.own] for each in (confirmed.before, confirmed.after))
        learns = any(policy.learns for policy in (*start.policies, *others.values()))
        suffix = ", rebalanced" if search.plan else ""
        name = start.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        # Without the search's seed, on which the edits would look better than they are.
        edited = search.scenario.changed({"name": name, "games": None, "seed": None})
        summary = RebalanceSummary(
            **heading,
            confirming_seed=confirmed.panel.runner.seed,
            games=games,
            search=Effort(len(search.tried), most_edits),
            met=all(row.verdict == MET for row in rows),
            edits=[EditRow(key, *values) for key, values in changed_keys(start, edited).items()],
            targets=rows,
            cards=card_rows(before, after),
            measures=headline_measures(before, after),
            outcome=outcome(rows, edited=bool(search.plan), at_limit=search.at_limit),
            rebalanced=edited.to_toml(),
            rebalanced_scenario=edited.to_dict(),
            policies=panel.tables,
            training_games=panel.training_games if learns else 0,
            goals=confirmed.goals(start.goals),
            side_effects=confirmed.side_effects,
        )
        summary = structs.replace(summary, rebalanced=summary.comments() + summary.rebalanced)
        return experiment.finish(Rebalance(summary, summary.tables()))
