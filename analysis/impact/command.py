"""What is each card worth?"""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import polars as pl

from faceeater.analysis.experiment import Experiment, Options, adapt, read_scenario, spelled_out
from faceeater.analysis.impact.examples import first_games
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.impact.tables import card_rows, impact_tables
from faceeater.analysis.impact.trials import Sizes, play_trials
from faceeater.analysis.impact.verdicts import (
    DEFAULT_DEAD_MARGIN,
    DEFAULT_MARGIN,
    Margins,
    read_points_margin,
)
from faceeater.analysis.results import Result, policy_word, shell_command
from faceeater.analysis.stats import read_share
from faceeater.simcore.game import PRINTED_CARDS
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.reading import MAX_GAMES, fold, read_int, refuse
from faceeater.simcore.scenario import code
from faceeater.simcore.scenario.policy import Policy, PolicySource, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource

DEFAULT_GAMES = 100_000
DEFAULT_OTHER_POLICIES = ("aggressive", "defensive")
MAX_OTHER_POLICIES = 16
# A new card's verdict mostly turns on its ban, and at this size the ban tells dead weight from ordinary.
NEW_CARD_GAMES = 60_000


class Impact(Result[ImpactSummary]):
    """What each card is worth. Tables: `cards`, `effects`, `use` and `combinations`."""

    kind = "impact"
    stores = ("cards.parquet", "effects.parquet", "use.parquet", "combinations.parquet", "policy-*.toml")

    @property
    def cards(self) -> pl.LazyFrame:
        """The cards from strongest to weakest, with their verdicts."""
        return self.tables["cards"]

    def _extra_files(self) -> dict[str, bytes]:
        """Policies that were given as objects are stored as files."""
        policies, names = self.summary.other_policies, map(_policy_file, range(MAX_OTHER_POLICIES))
        files = {name: load_policy(policies[name]).to_toml().encode() for name in names if name in policies}
        return super()._extra_files() | files


@spelled_out
def impact(
    scenario: ScenarioSource = None,
    *,
    card: str | Sequence[str] | None = None,
    precision: float | str | None = None,
    banned_games: int | float | str | None = None,
    removed_games: int | float | str | None = None,
    also_under: "PolicySource | Sequence[PolicySource] | None" = None,
    also_banned_games: int | float | str | None = None,
    margin: float | str | None = None,
    points_margin: float | str | None = None,
    dead_margin: float | str | None = None,
    **options: Unpack[Options],
) -> Impact:
    """Measure what each card does to a seat that is dealt it, to a seat banned from it, and to the table.

    Args:
        card: weigh only this card, or these. It is far quicker, and verdicts allow for fewer cards.
            For a card with effects of your own, `games` and `banned_games` are both 60,000 by default.
        games: for the `dealt` experiment; 100,000 by default. With `precision`, the cap.
        precision: play until every card's dealt win share is known to within this much either way.
        banned_games: for each ban; a fifth of `games` by default. 0 skips it, and no card is then dead.
        removed_games: for each blanking; a twentieth of `games` by default. 0 skips it.
        also_under: policies under which to judge the cards again, to see which verdicts flip;
            `aggressive` and `defensive` by default. An empty list, or "none", skips it.
        also_banned_games: for each ban under those policies; `banned_games` by default.
        margin: a card is too strong if being dealt it, or playing it, adds more win share; 0.05 by default.
        points_margin: or if it moves the final score or the lead by more points; 300 by default.
        dead_margin: a card is dead weight if playing it moves win share by less; 0.01 by default.

    The other arguments are those of `simulate`.
    """
    asked = read_scenario(scenario, options)
    only = _read_cards(asked, card)
    games = DEFAULT_GAMES
    if _has_new_card(asked, only) and not (asked.games or precision):
        games, banned_games = NEW_CARD_GAMES, NEW_CARD_GAMES if banned_games is None else banned_games
    experiment = Experiment(Impact, scenario, options, games=games, precision=precision, table=asked)
    margins = Margins(
        read_share(DEFAULT_MARGIN if margin is None else margin, "The margin"),
        read_points_margin(points_margin, "--points-margin"),
        read_share(DEFAULT_DEAD_MARGIN if dead_margin is None else dead_margin, "The dead margin"),
    )
    sizes = Sizes(
        _read_games(banned_games, "banned games"),
        _read_games(removed_games, "removed games"),
        _read_games(also_banned_games, "--also-banned-games", least=1),
    )
    if sizes.banned == 0:
        sizes = replace(sizes, also_banned=None)  # the tables must be judged on the same effects
    others = other_policies(experiment.scenario, also_under)
    with experiment:
        table = experiment.scenario
        tables = {}
        for policy in others.values():
            seated = experiment.asked.changed({"policies": policy})
            tables[policy.name], adaptation = adapt(seated, experiment.adapt_games, experiment.runner)
            experiment.adaptation = experiment.adaptation or adaptation
        trials = play_trials(experiment.runner, table, tables, experiment.budget, sizes, only)
        survey, chosen = trials.main, [table.cards[kind].name for kind in only]
        summary = ImpactSummary(
            **experiment.heading(
                card=chosen,
                games=experiment.budget.games,
                precision=experiment.budget.precision,
                banned_games=sizes.banned,
                removed_games=sizes.removed,
                also_under=None if also_under is None else list(map(policy_word, others.values())) or "none",
                also_banned_games=sizes.also_banned,
                margin=margin and margins.strong,
                points_margin=points_margin and margins.points,
                dead_margin=dead_margin and margins.dead,
            ),
            games=survey.tally.games,
            banned_games=sizes.banned_of(survey.tally.games),
            removed_games=sizes.removed_of(survey.tally.games),
            precision=experiment.budget.reached(survey.widest()),
            margin=margins.strong,
            points_margin=margins.points,
            dead_margin=margins.dead,
            meanings=margins.meanings(with_bans=bool(survey.bans)),
            policy=", ".join(policy.name for policy in dict.fromkeys(table.policies)),
            also_under=list(trials.others),
            other_policies={word: other.to_dict() for word, other in others.items() if not other.is_preset},
            cards=card_rows(
                trials, margins, first_games(table, experiment.seed, survey.kinds, survey.tally.games)
            ),
            only=chosen,
            not_in_deck=[card.name for card in table.cards if not card.copies],
            combinations=survey.combinations(),
            replay=shell_command(
                "replay",
                experiment.asked,
                source=scenario,
                seed=experiment.seed,
                adapt=experiment.adapt_games if any(policy.learns for policy in table.policies) else None,
            ),
        )
        return experiment.finish(Impact(summary, impact_tables(summary)))


def _read_cards(table: Scenario, names: str | Sequence[str] | None) -> tuple[int, ...]:
    cards = [
        find_card(name, table.cards, "--card")
        for name in ([names] if isinstance(names, str) else names or ())
    ]
    for card in cards:
        if not card.copies:
            refuse("--card", f"{card.name} is not in this deck. Give it copies, or name another card.")
    return tuple(sorted({table.cards.index(card) for card in cards}))


def _has_new_card(table: Scenario, kinds: Sequence[int]) -> bool:
    printed = {card.name for card in PRINTED_CARDS}
    return any(table.cards[kind].name not in printed and not table.cards[kind].like for kind in kinds)


def _read_games(games: int | float | str | None, what: str, least: int = 0) -> int | None:
    return None if games is None else read_int(games, what, least, MAX_GAMES)


def other_policies(
    table: Scenario, given: "PolicySource | Sequence[PolicySource] | None"
) -> dict[str, Policy]:
    """The policies to try besides the table's own, each under its name or its file."""
    if given is None:
        given = DEFAULT_OTHER_POLICIES
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if len(sources) > MAX_OTHER_POLICIES:
        refuse("--also-under", f"{len(sources):,} policies are more than the limit of {MAX_OTHER_POLICIES}.")
    others: dict[str, Policy] = {}
    for source in sources:
        if isinstance(source, str) and fold(source) == "none":
            continue
        policy = load_policy(code.given(source)).for_deck(table.cards)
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
