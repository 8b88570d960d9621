"""Which small change makes the game meet my targets?"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from faceeater.analysis.compare.variants import Grid, grid_words, read_grid
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.rebalance.edits import allowed_edits
from faceeater.analysis.rebalance.search import Search
from faceeater.analysis.rebalance.tables import file_comments, findings, rebalance_tables, summary
from faceeater.analysis.rebalance.targets import bans_needed, read_targets
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.limits import MAX_SEED
from faceeater.simcore.reading.values import MAX_NAME_LENGTH, read_int
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.storage.folders import PathLike, as_folder, check_folder, write_atomically

DEFAULT_GAMES = 20_000
DEFAULT_MAX_EDITS = 3
MAX_EDITS = 100
REBALANCED_FILE = "rebalanced.toml"


class Rebalance(Result):
    """The edits found, and the targets before and after. Tables: `targets`, `edits` and `cards`."""

    kind = "rebalance"

    @property
    def rebalanced(self) -> Scenario:
        """The scenario with the edits made."""
        return load_scenario(self.data["rebalanced_scenario"])

    def _extra_files(self) -> dict[str, bytes]:
        return super()._extra_files() | {REBALANCED_FILE: self.data["rebalanced"].encode()}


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
    max_edits: int | None = None,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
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
    start = load_scenario(
        scenario, players=players, call=call, policy=policy, games=games, seed=seed, set=set
    )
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
    runner = Runner(resolve_seed(start.seed), workers, client)
    file = _check_destination(out, overwrite)
    for text in start.notes():
        note(text)

    search = Search(runner, start, targets, allowed, start.games or DEFAULT_GAMES)
    search.run(most_edits)
    fresh = Runner((runner.seed + 1) % (MAX_SEED + 1), workers, client)
    tables = dict.fromkeys([start, search.scenario])
    works = [SurveyWork.of(each, fresh.seed, bans_needed(each, targets)) for each in tables]
    surveys = list(fresh.play_each(works, range(search.games), "Confirming"))

    data: dict[str, Any] = {
        "scenario": start,
        "seed": runner.seed,
        "confirming_seed": fresh.seed,
        "command": shell_command(
            "rebalance",
            start,
            **limits,
            change=grid_words(read_grid(change)) if isinstance(change, Mapping) else change,
            max_edits=max_edits,
            games=search.games,
            seed=runner.seed,
        ),
        "games": search.games,
        "search": {"scenarios": search.tried, "max_edits": most_edits},
        **findings(targets, surveys[0], surveys[-1]),
    }
    data["summary"] = summary(data, at_limit=len(search.chosen) == most_edits)
    suffix = ", rebalanced" * bool(search.chosen)
    name = start.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    # Without the search's seed, on which the edits would look better than they are.
    edited = search.scenario.changed({"name": name, "games": None, "seed": None})
    data |= {"rebalanced": file_comments(data) + edited.to_toml(), "rebalanced_scenario": edited}
    result = Rebalance(data, rebalance_tables(data))
    if file:
        write_atomically(file, result.data["rebalanced"].encode())
    return result.save(None if file else out, overwrite=overwrite)


def _check_destination(out: PathLike | None, overwrite: bool) -> Path | None:
    """The scenario file to write, if `out` names one and not a folder."""
    if out is None or (file := as_folder(out)).suffix.lower() != ".toml" or file.is_dir():
        check_folder(out, overwrite)
        return None
    if not file.parent.is_dir() or not os.access(file.parent, os.W_OK):
        raise InputError(f"Cannot write {file}: {file.parent} is not a folder that can be written to.")
    if os.path.lexists(file) and not overwrite:
        raise InputError(f"{file} already exists. Add --overwrite to replace it, or choose another name.")
    return file
