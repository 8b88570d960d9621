"""What is the strongest policy here? A search of the settings, confirmed on a fresh seed."""

import tomllib
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, spelled_out
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.columns import table_of
from faceeater.analysis.results.reproduce import policy_word
from faceeater.analysis.results.result import Result
from faceeater.analysis.strategy import entrants
from faceeater.analysis.strategy.matches import Match, deals_for, paired_wins, play_matches
from faceeater.analysis.strategy.training.habits import CONFIRMED_PER_WATCHED, changed_habits
from faceeater.analysis.strategy.tuning.document import tune_document
from faceeater.analysis.strategy.tuning.search import Search
from faceeater.analysis.strategy.tuning.space import FIXED, Space
from faceeater.analysis.strategy.tuning.summary import (
    DEFAULT_GAMES,
    POLICY_FILE,
    Change,
    Confirmation,
    TuneSummary,
)
from faceeater.reports.document import Document
from faceeater.simcore.engine.signing import signature
from faceeater.simcore.errors import InputError
from faceeater.simcore.measures.games import WIN
from faceeater.simcore.reading.values import parse_count, read_int, read_text
from faceeater.simcore.running.progress import progress
from faceeater.simcore.scenario.policy import Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, Scenario, ScenarioSource
from faceeater.simcore.stats.estimates import Sums
from faceeater.simcore.stats.text import format_estimate

CONFIRM_FACTOR = 25  # by default, the confirmation plays this many times a candidate's games


class Tune(Result[TuneSummary]):
    """A tuned policy and its confirmed gain. Its tables are `history` and `changes`."""

    kind = "tune"
    stores = ("history.parquet", "changes.parquet", "policy-*.toml", POLICY_FILE)
    single_file = POLICY_FILE

    @property
    def policy(self) -> Policy:
        """The tuned policy, which any command takes as `policy=`."""
        return load_policy(tomllib.loads(self.summary.policy))

    def document(self) -> Document:
        return tune_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        tuned = {POLICY_FILE: self.summary.policy.encode()}
        return super()._extra_files() | entrants.policy_files(self.summary.definitions) | tuned


@spelled_out
def tune(
    scenario: ScenarioSource = None,
    *,
    against: "Policies | None" = None,
    vary: str | Sequence[str] | None = None,
    generations: int | str = 30,
    population: int | str = 24,
    confirm: int | float | str | None = None,
    name: str = "tuned",
    **options: Unpack[Options],
) -> Tune:
    """Search, from `policy`, for the settings that win most as one seat against tables of `against`.

    The best candidates of the last generations give each setting its median, or its commonest word. Only
    the confirmation's figures are estimates: the best share in `history` is flattered by being picked.
    """
    table, starts = entrants.read_entrants(scenario, options)
    if len(starts) > 1:
        raise InputError(
            "Tuning starts from one policy. Give one --policy, and its opponents with --against."
        )
    [start] = starts
    fields = entrants.read_fields(against, table) or starts
    everyone = entrants.distinct([start, *fields])
    vary = [vary] if isinstance(vary, str) else list(vary or ())
    generations = read_int(generations, "generations", 1, 100_000)
    population = read_int(population, "population", 4, 1_000)
    name, space = read_text(name, "name"), Space.of(vary)
    experiment = Experiment(Tune, scenario, options, games=DEFAULT_GAMES, table=table)
    games, seed = experiment.budget.games, experiment.seed
    confirm = CONFIRM_FACTOR * games if confirm is None else parse_count(confirm, "confirm")
    with experiment:
        line = experiment.command(
            f"--name={name}",
            policy=policy_word(start),
            against=list(map(policy_word, fields)),
            vary=vary,
            generations=generations,
            population=population,
            games=games,
            confirm=confirm,
        )
        ready, adaptation = entrants.adapted(everyone, experiment)
        start, fields = ready[start], [ready[field] for field in fields]
        search = Search(experiment.runner, table, fields, space, deals_for(table, games))
        confirm_deals = deals_for(table, confirm)
        with progress("Tuning", search.work(generations, population) + 3 * len(fields) * confirm_deals):
            planned = start.changed(FIXED, name)
            found, history = search.evolve(planned, generations, population)
            tuned = search.prune(found, planned)
            fresh = experiment.runner.with_seed(int(np.random.SeedSequence(seed).generate_state(1)[0]))
            confirmation = _confirm(fresh, table, start, tuned, fields, confirm_deals)
        summary = TuneSummary(
            document=table.changed({"games": games, "seed": seed}).to_dict(),
            seed=seed,
            command=line,
            adaptation=adaptation,
            games=search.deals * table.players,
            population=population,
            start=start.name,
            fields=[field.name for field in fields],
            history=history,
            changes=[
                Change(key, value, tuned.settings[key])
                for key, value in start.settings.items()
                if value != tuned.settings[key]
            ],
            confirmation=confirmation,
            policy=_file_text(tuned, start, fields, table.players, confirmation),
            definitions=[policy.to_dict() for policy in ready.values()],
            signature=signature(),
            habits=changed_habits(table, start, tuned, confirm // CONFIRMED_PER_WATCHED),
        )
        as_text = [Change(each.setting, str(each.start), str(each.tuned)) for each in summary.changes]
        tables = {
            "history": table_of(history, {"generation": int, "win_share": float, "best": float}),
            "changes": table_of(as_text, dict.fromkeys(("setting", "start", "tuned"), str)),
        }
        return experiment.finish(Tune(summary, tables))


def _confirm(
    runner: Runner, table: Scenario, start: Policy, tuned: Policy, fields: Sequence[Policy], deals: int
) -> Confirmation:
    sums = paired_wins(runner, table, start, tuned, fields, deals)
    gain = sums.difference(unit=1, same=tuned.settings == start.settings).clipped(-1, 1)
    verdict = "better" if gain.low > 0 else "worse" if gain.high < 0 else "no clear gain"
    blocks = play_matches(runner, table, [Match(field, field) for field in fields], range(deals))
    even = sum(
        (each.sums(each.wins.sum(axis=0), WIN * table.players * len(fields)) for each in blocks), Sums()
    )
    shares = sums.after.share(), sums.before.share()
    return Confirmation(runner.seed, deals * table.players, *shares, gain, verdict, even.share())


def _file_text(
    tuned: Policy, start: Policy, fields: Sequence[Policy], players: int, confirmation: Confirmation
) -> str:
    opponents = ", ".join(field.name for field in fields)
    share = format_estimate(confirmation.tuned, percent=True)
    gain = format_estimate(confirmation.gain, percent=True, signed=True)
    return (
        f"# Found by `faceeater tune` from {start.name}, against {opponents}, at {players} players.\n"
        f"# In {confirmation.games:,} fresh games against each it won {share}, a change of {gain}.\n"
        f"{tuned.to_toml()}"
    )
