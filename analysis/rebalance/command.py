"""Which small change makes the game meet my targets?"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from msgspec import structs

from faceeater.analysis.experiment.axes import Axes
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, read_scenario, spelled_out
from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.rebalance.confirming import Confirmation, side_effects_of
from faceeater.analysis.rebalance.document import rebalance_document
from faceeater.analysis.rebalance.edits.allowed import changed_keys
from faceeater.analysis.rebalance.edits.plan import retitled
from faceeater.analysis.rebalance.panel import DEFAULT_GAMES, Panel
from faceeater.analysis.rebalance.reasons import reasons_for, with_reasons
from faceeater.analysis.rebalance.request import Request
from faceeater.analysis.rebalance.resuming import Shelf, Unfinished, mark_of
from faceeater.analysis.rebalance.search.passes import Search
from faceeater.analysis.rebalance.search.state import State
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import Standing
from faceeater.analysis.rebalance.summary import (
    REBALANCED_FILE,
    EditRow,
    Effort,
    RebalanceSummary,
    card_rows,
    headline_measures,
    outcome,
)
from faceeater.analysis.results.merging import scenario_file
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.words import MAX_NAME_LENGTH, refuse
from faceeater.simcore.running.progress import progress, share_of_the_rest
from faceeater.simcore.scenario.goals import MET
from faceeater.simcore.scenario.policy import PolicySource
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource, load_scenario
from faceeater.simcore.shell import for_this_shell

_SUFFIX = ", rebalanced"


class Rebalance(Result[RebalanceSummary]):
    """The edits, and how they do. Tables: `targets`, `policies`, `edits`, `reasons`, `cards`."""

    kind = "rebalance"
    stores = (
        "targets.parquet",
        "policies.parquet",
        "edits.parquet",
        "reasons.parquet",
        "cards.parquet",
        REBALANCED_FILE,
    )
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
    patience: int | str | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Rebalance:
    """Search for small edits that meet the goals, and confirm them on a fresh seed."""
    own: dict[str, Any] = {
        "max_card": max_card,
        "max_card_points": max_card_points,
        "max_seat_gap": max_seat_gap,
        "max_void": max_void,
        "min_turns": min_turns,
        "max_turns": max_turns,
        "min_card": min_card,
        "target": target,
        "change": change,
        "keep": keep,
        "also_under": also_under,
        "max_edits": max_edits,
        "patience": patience,
        "adapt": options.get("adapt"),
    }
    shelf, overwrite = Shelf(options.get("out")), options.get("overwrite", False)
    if resume and shelf.out is None:
        refuse("--resume", "a search is kept beside its --out. Give the --out that the interrupted one had.")
    left = shelf.read()
    if resume and left:
        scenario = left.scenario if scenario is None else scenario
        own = {key: left.options.get(key) if value is None else value for key, value in own.items()}
    start = _at_its_own_size(scenario, options)
    if left and start.seed is None and (resume or not overwrite):
        start = start.changed({"seed": left.scenario["seed"]})
    options["adapt"] = own.pop("adapt")
    experiment = Experiment(Rebalance, scenario, options, games=DEFAULT_GAMES, table=start, adapts=False)
    request = Request.read(start, **own)
    games, adapt = experiment.budget.games, experiment.adapt_games
    begun = start.changed({"seed": experiment.seed, "games": games}).to_dict()
    mark = mark_of(begun, request.words, [each.to_dict() for each in request.others.values()], adapt)
    with experiment:
        source = os.fspath(scenario) if isinstance(scenario, str | os.PathLike) else None
        command = experiment.command(**request.words)
        kept = shelf.carried_on(mark, overwrite) or Unfinished(
            begun, source, request.words | {"adapt": adapt}, command, mark, State()
        )
        shelf.write(kept)
        search = Search(
            Panel.of(experiment.runner, start, request.targets, request.others, games, adapt),
            start,
            request.allowed,
            request.max_edits,
            request.without_own,
            request.patience,
            kept.state,
            lambda state: shelf.write(structs.replace(kept, state=state)),
        )
        try:
            with progress("Searching", 1):
                panel, after = search.run()
                with share_of_the_rest("Measuring each edit", 1):
                    summary = _summary(search, panel, after, kept, experiment)
        except KeyboardInterrupt:
            if shelf.out is not None:
                again = shell_command("rebalance", out=shelf.out, resume=True)
                note(f"The passes that had ended are kept. To finish the search: {for_this_shell(again)}")
            raise
        result = experiment.finish(Rebalance(summary, summary.tables()))
        shelf.clear()
        return result


def _at_its_own_size(source: ScenarioSource, options: Options) -> Scenario:
    """Of several sizes, the edited file keeps the one that the scenario had, if that is among them."""
    start = read_scenario(source, options, sizes=True)
    if len(start.sizes) == 1:
        return start
    with suppress(InputError):  # such as a list of policies that fits only the first size
        own = read_scenario(source, options | {"players": None})
        if own.players in start.sizes:
            return own.changed({"goals.players": start.goals.players})
    return start


def _summary(
    search: Search, panel: Panel, after: Standing, asked: Unfinished, experiment: Experiment[Rebalance]
) -> RebalanceSummary:
    """Measure all that is to be shown, once the `panel` has confirmed the edits."""
    start, found, state = search.start, search.scenario, search.state
    confirmed = Confirmation.beside(start, panel, after, found)
    plain = None
    if search.without_own:
        plain = replace(panel, next_game=0).confirm(search.without_own, "Confirming", 1)
    goals_before = confirmed.goals(start.goals, before=True, printed=plain)
    goals = confirmed.goals(start.goals, printed=plain if own_changes(start) else confirmed.before)
    broken = [fault.name for fault, parts in after.faults().items() if parts[0].target.is_guard]
    reasons = reasons_for(state.made, Trying(panel, start, found), confirmed.before, after)
    suffix = "" if not state.made or start.name.endswith(_SUFFIX) else _SUFFIX
    name = start.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    # Without the search's seed, on which the edits would look better than they are.
    edited = with_reasons(retitled(start, found), reasons).changed(
        {"name": name, "games": None, "seed": None}
    )
    rows, own_tables = confirmed.targets(), [each.surveys[panel.own] for each in (confirmed.before, after)]
    summary = RebalanceSummary(
        document=experiment.scenario.to_dict(),
        seed=experiment.seed,
        command=asked.command,
        adaptation=panel.adaptation,
        confirming_seed=panel.runner.seed,
        games=panel.games,
        search=Effort(state.tried, search.max_edits, state.passes),
        met=all(row.verdict == MET for row in rows) and not broken,
        edits=[EditRow(key, *values) for key, values in changed_keys(start, found).items()],
        targets=rows,
        cards=card_rows(*own_tables),
        measures=headline_measures(*own_tables),
        outcome=outcome(rows, broken, edited=bool(state.made), at_limit=search.at_limit),
        rebalanced=scenario_file(edited, asked.source),
        rebalanced_scenario=edited.to_dict(),
        policies=panel.tables,
        training_games=panel.adaptation.games if panel.adaptation else 0,
        side_effects=side_effects_of(panel, start, found) if state.made else [],
        goals=goals,
        goals_before=goals_before,
        reasons=reasons,
    )
    return structs.replace(summary, rebalanced=summary.comments() + summary.rebalanced)
