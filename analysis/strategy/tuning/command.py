"""What is the strongest policy here? A search of the settings, confirmed on a fresh seed."""

import os
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.stats.estimates import PairedSums
from faceeater.analysis.stats.text import format_estimate
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import WIN, Arena, Match
from faceeater.analysis.strategy.tuning.search import Search
from faceeater.analysis.strategy.tuning.space import FIXED, Space
from faceeater.simcore.engine import signature
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading import values as reading
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note, progress
from faceeater.simcore.scenario.policy import Policy, load_policy
from faceeater.simcore.scenario.scenario import Calls, Policies, ScenarioSource, Settings
from faceeater.simcore.storage.folders import PathLike, check_folder, write_atomically

DEFAULT_GAMES = 4_000
CONFIRM_FACTOR = 25  # by default, the confirmation plays this many times a candidate's games
POLICY_FILE = "tuned.toml"


class Tune(Result):
    """A tuned policy and its confirmed gain. Its tables are `history` and `changes`."""

    kind = "tune"

    @property
    def policy(self) -> Policy:
        """The tuned policy, which any command takes as `policy=`."""
        return load_policy(tomllib.loads(self.data["policy"]))

    def _extra_files(self) -> dict[str, bytes]:
        tuned = {POLICY_FILE: self.data["policy"].encode()}
        return super()._extra_files() | entrants.policy_files(self.data["definitions"]) | tuned


def tune(
    scenario: ScenarioSource = None,
    *,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    against: "Policies | None" = None,
    vary: str | Sequence[str] | None = None,
    generations: int = 30,
    population: int = 24,
    games: int | float | str | None = None,
    confirm: int | float | str | None = None,
    name: str = "tuned",
    seed: int | None = None,
    set: Settings | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Tune:
    """Search, from `policy`, for the settings that win most as one seat against tables of `against`.

    1. CMA-ES tries `population` candidates in each of `generations`. A candidate plays `games` games
       against each field, rotated through the seats; a generation shares its deals, and the next has
       new ones. `vary` limits the search to some settings, or tables of them.
    2. The best candidates of the last generations give each setting its median, or its commonest word.
       Then each change that does not help on new deals is undone.
    3. The result and the starting policy play `confirm` games each on a seed that the search never saw.
       Only these figures are estimates: the best share in `history` is flattered by being picked.

    `against` defaults to the starting policy. An `out` that ends in `.toml` gets the policy file alone;
    any other is a results folder, which holds it as `tuned.toml`.
    """
    table, starts = entrants.read_entrants(
        scenario, policy, players=players, call=call, games=games, seed=seed, set=set
    )
    if len(starts) > 1:
        raise InputError(
            "Tuning starts from one policy. Give one --policy, and its opponents with --against."
        )
    [start] = starts
    fields = entrants.read_fields(against, table) or starts
    everyone = entrants.distinct([start, *fields])
    vary = [vary] if isinstance(vary, str) else list(vary or ())
    generations = reading.read_int(generations, "generations", 1, 100_000)
    population = reading.read_int(population, "population", 4, 1_000)
    name = reading.read_text(name, "name")
    games, seed = table.games or DEFAULT_GAMES, resolve_seed(table.seed)
    confirm = CONFIRM_FACTOR * games if confirm is None else reading.parse_count(confirm, "confirm")
    file = _policy_file(out, overwrite)
    for text in table.notes():
        note(text)

    arena = Arena(table, workers, client)
    search = Search(arena, fields, Space.of(vary), seed, arena.deals_for(games))
    confirm_deals = arena.deals_for(confirm)
    with progress("Tuning", search.work(generations, population) + 2 * len(fields) * confirm_deals):
        planned = start.changed(FIXED, name)
        found, history = search.evolve(planned, generations, population)
        tuned = search.prune(found, planned)
        confirmation = _confirm(arena, start, tuned, fields, _fresh_seed(seed), confirm_deals)

    changes = [
        {"setting": key, "start": value, "tuned": tuned.settings[key]}
        for key, value in start.settings.items()
        if value != tuned.settings[key]
    ]
    data = {
        "seed": seed,
        "games": search.deals * table.players,
        "population": population,
        "start": start.name,
        "fields": [field.name for field in fields],
        "history": history,
        "changes": changes,
        "confirmation": confirmation,
        "policy": _file_text(tuned, start, fields, table.players, confirmation),
        "scenario": table.changed({"games": games, "seed": seed}),
        "definitions": everyone,
        "signature": signature(),
        "command": shell_command(
            "tune",
            table,
            f"--name={name}",
            policy=entrants.policy_words(starts, everyone),
            against=entrants.policy_words(fields, everyone),
            vary=vary,
            generations=generations,
            population=population,
            games=games,
            confirm=confirm,
            seed=seed,
        ),
    }
    as_text = [[str(value) for value in change.values()] for change in changes]
    columns = dict.fromkeys(("setting", "start", "tuned"), pl.String)
    result = Tune(
        data, {"history": pl.DataFrame(history), "changes": pl.DataFrame(as_text, columns, orient="row")}
    )
    if file is None:
        return result.save(out, overwrite=overwrite)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, result.data["policy"].encode())
    return result


def _policy_file(out: PathLike | None, overwrite: bool) -> Path | None:
    """`out` if it names a policy file. A place that cannot be written is refused before the search."""
    if not isinstance(out, str | os.PathLike) or Path(out).suffix.lower() != ".toml":
        check_folder(out, overwrite)
        return None
    file = Path(out).expanduser()
    if file.is_dir() or (file.exists() and not overwrite):
        fix = "Give another name." if file.is_dir() else "Give another name, or pass --overwrite."
        raise InputError(f"{file} already exists. {fix}")
    folder = next(path for path in file.absolute().parents if path.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise InputError(f"Cannot write {file}: {folder} is not a folder that you may write to.")
    return file


def _fresh_seed(seed: int) -> int:
    return int(np.random.SeedSequence(seed).generate_state(1)[0])


def _confirm(
    arena: Arena, start: Policy, tuned: Policy, fields: Sequence[Policy], seed: int, deals: int
) -> dict[str, Any]:
    players = arena.scenario.players
    matches = [Match(policy, field) for policy in (start, tuned) for field in fields]
    most = WIN * players * len(fields)
    sums = PairedSums()
    for scores in arena.play(matches, seed, range(deals)):
        before, after = scores.wins.reshape(2, len(fields), -1).sum(axis=1)
        sums += PairedSums.of(before, after, most, most)
    gain = sums.difference(unit=1, same=tuned.settings == start.settings).clipped(-1, 1)
    return {
        "seed": seed,
        "games": deals * players,
        "tuned": sums.after.share(),
        "start": sums.before.share(),
        "gain": gain,
        "verdict": "better" if gain.low > 0 else "worse" if gain.high < 0 else "no clear gain",
    }


def _file_text(
    tuned: Policy, start: Policy, fields: Sequence[Policy], players: int, confirmation: dict[str, Any]
) -> str:
    opponents = ", ".join(field.name for field in fields)
    share = format_estimate(confirmation["tuned"], percent=True)
    gain = format_estimate(confirmation["gain"], percent=True, signed=True)
    return (
        f"# Found by `faceeater tune` from {start.name}, against {opponents}, at {players} players.\n"
        f"# In {confirmation['games']:,} fresh games against each it won {share}, a change of {gain}.\n"
        f"{tuned.to_toml()}"
    )
