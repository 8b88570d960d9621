"""Which small change makes the game meet my targets?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from msgspec import structs

from faceeater.analysis.compare import Grid, as_list, grid_words, read_grid
from faceeater.analysis.experiment import Experiment, Options, spelled_out
from faceeater.analysis.rebalance.confirming import Confirmation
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
from faceeater.analysis.rebalance.targets import MET, read_targets
from faceeater.analysis.results import Result, policy_word
from faceeater.simcore.reading import MAX_NAME_LENGTH, read_int, refuse
from faceeater.simcore.scenario.policy import PANEL, PolicySource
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
    change: Grid | None = None,
    keep: str | Iterable[str] | None = None,
    also_under: "PolicySource | Sequence[PolicySource] | None" = None,
    max_edits: int | str | None = None,
    **options: Unpack[Options],
) -> Rebalance:
    """Search for a few small edits that meet the targets, and confirm them on a fresh seed.

    Args:
        max_card: the most win share that being dealt any card, or playing it, may bring.
        max_card_points: the same in points. Either limit brings the other: 0.05, or 60 points for each
            percentage point, from 300 to 500. With no target at all, these two are the targets.
        max_seat_gap: the most that two seats' win shares may differ.
        max_void: the largest share of void games.
        min_turns: the shortest mean round.
        max_turns: the longest.
        min_card: the least win share that playing any card must bring.
        target: bounds on any measures, as "early_leader_wins>=30%".
        change: what may change: "cards", "rules", "rulings", "house_rules" (all four by default), "calls",
            one card or key, or a key with the values to try, as "cards.Annihilator.points=300,400".
        keep: cards that must stay in the deck, playable and recognisable; or "all".
        also_under: policies at whose tables the targets must hold too; by default the panel: `learned`,
            `balanced`, `scatter` and `casual`. An empty list, or "none", leaves the scenario's own seats.
        max_edits: how many cards, rules or rulings may change; 3 by default.
        games: for the confirmation, before and after; 20,000 by default, and up to 20 times that for a
            close call. The search plays many times more.
        out: a results folder, which will hold `rebalanced.toml`; or a `.toml` path, for that file alone.

    The other arguments are those of `simulate`.
    """
    experiment = Experiment(Rebalance, scenario, options, games=DEFAULT_GAMES, adapts=False)
    start, games = experiment.scenario, experiment.budget.games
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
    targets = read_targets(limits, bounds, start.players)
    change = change if isinstance(change, Mapping) else as_list(change)
    allowed = allowed_edits(start, change, read_kept(start, keep))
    if not allowed:
        beside = " and leave the kept cards in play" * bool(keep)
        refuse("--change", f"none of these would change the scenario{beside}. Name other keys or values.")
    most_edits = read_int(DEFAULT_MAX_EDITS if max_edits is None else max_edits, "--max-edits", 1, MAX_EDITS)
    policies = PANEL if also_under is None else also_under
    panel = Panel.of(experiment.runner, start, targets, policies, games, experiment.adapt_games)
    heading = experiment.heading(
        **limits,
        target=bounds,
        change=grid_words(read_grid(change)) if isinstance(change, Mapping) else change,
        keep=keep,
        also_under=None if also_under is None else list(map(policy_word, panel.others.values())) or "none",
        max_edits=max_edits and most_edits,
    )
    with experiment:
        search = Search(panel, start, allowed, most_edits)
        search.run()
        confirmed = Confirmation.play(replace(panel, shares=PATIENT_LOOKS), start, search.scenario)
        rows = confirmed.targets()
        before, after = (each.surveys[panel.own] for each in (confirmed.before, confirmed.after))
        learns = any(policy.learns for policy in (*start.policies, *panel.others.values()))
        suffix = ", rebalanced" * bool(search.plan)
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
            training_games=panel.training_games * learns,
            side_effects=confirmed.side_effects,
        )
        summary = structs.replace(summary, rebalanced=summary.comments() + summary.rebalanced)
        return experiment.finish(Rebalance(summary, summary.tables()))
