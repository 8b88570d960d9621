"""What is each card worth?"""

import os
from collections.abc import Sequence

import polars as pl

from faceeater.analysis.compare.variants import listed
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.impact.tables import card_rows, impact_tables
from faceeater.analysis.impact.trials import Sizes, play_trials
from faceeater.analysis.impact.verdicts import (
    DEFAULT_DEAD_MARGIN,
    DEFAULT_MARGIN,
    Margins,
    read_points_margin,
)
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.analysis.stats.precision import Budget, read_share
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.limits import MAX_GAMES
from faceeater.simcore.reading.values import fold, read_int, refuse
from faceeater.simcore.running.batches import Cluster, resolve_seed
from faceeater.simcore.running.progress import note
from faceeater.simcore.scenario.policy import Policy, PolicySource, load_policy
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)
from faceeater.simcore.storage.folders import PathLike, check_folder

DEFAULT_GAMES = 100_000
DEFAULT_OTHER_POLICIES = ("aggressive", "defensive")
MAX_OTHER_POLICIES = 16


class Impact(Result):
    """What each card is worth. Tables: `cards`, `effects`, `use` and `combinations`."""

    kind = "impact"

    @property
    def cards(self) -> pl.LazyFrame:
        """The cards from strongest to weakest, with their verdicts."""
        return self.tables["cards"]

    def _extra_files(self) -> dict[str, bytes]:
        """Policies that were given as objects are stored as the files that the command names."""
        policies, names = self.data["other_policies"], map(_policy_file, range(MAX_OTHER_POLICIES))
        files = {name: load_policy(policies[name]).to_toml().encode() for name in names if name in policies}
        return super()._extra_files() | files


def impact(
    scenario: ScenarioSource = None,
    *,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
    card: str | Sequence[str] | None = None,
    games: int | float | str | None = None,
    precision: float | str | None = None,
    banned_games: int | float | str | None = None,
    removed_games: int | float | str | None = None,
    also_under: "PolicySource | Sequence[PolicySource] | None" = None,
    margin: float | str | None = None,
    points_margin: float | str | None = None,
    dead_margin: float | str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Impact:
    """Measure what each card does to a seat that is dealt it, to a seat banned from it, and to the table.

    Args:
        card: weigh only this card, or these. It is far quicker, and verdicts allow for fewer cards.
        games: for the `dealt` experiment; 100,000 by default. With `precision`, the cap.
        precision: play until every card's dealt win share is known to within this much either way.
        banned_games: for each ban; a fifth of `games` by default. 0 skips it, and no card is then dead.
        removed_games: for each blanking; a twentieth of `games` by default. 0 skips it.
        also_under: policies under which to judge the cards again, to see which verdicts flip;
            `aggressive` and `defensive` by default. An empty list, or "none", skips it.
        margin: a card is too strong if being dealt it, or playing it, adds more win share; 0.05 by default.
        points_margin: or if it moves the final score or the lead by more points; 300 by default.
        dead_margin: a card is dead weight if playing it moves win share by less; 0.01 by default.

    The other arguments are those of `simulate`.
    """
    table = load_scenario(
        scenario, players=players, call=call, policy=policy, games=games, seed=seed, set=set
    )
    budget = Budget.of(None if games is None else table.games, precision, table.games or DEFAULT_GAMES)
    margins = Margins(
        read_share(DEFAULT_MARGIN if margin is None else margin, "The margin"),
        read_points_margin(points_margin, "--points-margin"),
        read_share(DEFAULT_DEAD_MARGIN if dead_margin is None else dead_margin, "The dead margin"),
    )
    sizes = Sizes(_read_games(banned_games, "banned games"), _read_games(removed_games, "removed games"))
    others = _other_policies(table, also_under)
    only = _read_cards(table, card)
    chosen = [table.cards[kind].name for kind in only]
    runner = Runner(resolve_seed(table.seed), workers, client)
    check_folder(out, overwrite)
    for text in table.notes():
        note(text)

    trials = play_trials(runner, table, list(others.values()), budget, sizes, only)

    survey = trials.main
    data = {
        "scenario": table,
        "seed": runner.seed,
        "command": shell_command(
            "impact",
            table,
            card=chosen,
            games=budget.games,
            precision=budget.precision,
            banned_games=sizes.banned,
            removed_games=sizes.removed,
            also_under=None if also_under is None else list(others) or "none",
            margin=margin and margins.strong,
            points_margin=points_margin and margins.points,
            dead_margin=dead_margin and margins.dead,
            seed=runner.seed,
        ),
        "games": survey.tally.games,
        "banned_games": sizes.banned_of(survey.tally.games),
        "removed_games": sizes.removed_of(survey.tally.games),
        "precision": budget.record(survey.widest()),
        "margin": margins.strong,
        "points_margin": margins.points,
        "dead_margin": margins.dead,
        "meanings": margins.meanings(with_bans=bool(survey.bans)),
        "policy": ", ".join(policy.name for policy in dict.fromkeys(table.policies)),
        "also_under": list(trials.others),
        "other_policies": {word: other for word, other in others.items() if not other.is_preset},
        "cards": card_rows(trials, margins),
        "only": chosen,
        "not_in_deck": [card.name for card in table.cards if not card.copies],
        "combinations": survey.combinations(),
    }
    return Impact(data, impact_tables(data)).save(out, overwrite=overwrite)


def _read_cards(table: Scenario, names: str | Sequence[str] | None) -> tuple[int, ...]:
    cards = [find_card(name, table.cards, "--card") for name in listed(names)]
    for card in cards:
        if not card.copies:
            refuse("--card", f"{card.name} is not in this deck. Give it copies, or name another card.")
    return tuple(sorted({table.cards.index(card) for card in cards}))


def _read_games(games: int | float | str | None, what: str) -> int | None:
    return None if games is None else read_int(games, what, 0, MAX_GAMES)


def _other_policies(
    table: Scenario, given: "PolicySource | Sequence[PolicySource] | None"
) -> dict[str, Policy]:
    """The policies to try besides the table's own, each under the word that names it in a command."""
    if given is None:
        given = DEFAULT_OTHER_POLICIES
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if len(sources) > MAX_OTHER_POLICIES:
        refuse("--also-under", f"{len(sources):,} policies are more than the limit of {MAX_OTHER_POLICIES}.")
    others: dict[str, Policy] = {}
    for source in sources:
        if isinstance(source, str) and fold(source) == "none":
            continue
        policy = load_policy(source).for_deck(table.cards)
        if policy in others.values() or all(policy == seated for seated in table.policies):
            continue
        if any(
            policy.name == known.name and policy != known for known in (*others.values(), *table.policies)
        ):
            refuse("--also-under", f'two different policies are called "{policy.name}". Rename one.')
        if isinstance(source, str | os.PathLike):
            others[os.fspath(source)] = policy
        else:
            others[policy.name if policy.is_preset else _policy_file(len(others))] = policy
    return others


def _policy_file(place: int) -> str:
    return f"policy-{place + 1}.toml"
