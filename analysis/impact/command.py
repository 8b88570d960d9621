"""What is each card worth?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

import polars as pl
from msgspec.structs import replace

from faceeater.analysis.experiment.axes import grid_words
from faceeater.analysis.experiment.job import Experiment, Opening
from faceeater.analysis.experiment.options import Options, read_scenario, spelled_out
from faceeater.analysis.experiment.panel import MAX_OTHER_POLICIES, other_policies, panel_tables, policy_file
from faceeater.analysis.goals.cards import Lines, judge_card, verdict_meanings
from faceeater.analysis.impact.document import impact_document
from faceeater.analysis.impact.price import Pricer
from faceeater.analysis.impact.rows import card_rows, combinations, designed_cards
from faceeater.analysis.impact.summary import ClearPair, ImpactSummary
from faceeater.analysis.impact.tables import impact_tables
from faceeater.analysis.impact.trials import Plan, Trials, play_trials
from faceeater.analysis.results.reproduce import policy_word, shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.reading.values import MAX_GAMES, read_int
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.scenario.goals import STRONGEST, STRONGEST_POINTS, WEAKEST, Goal, Goals
from faceeater.simcore.scenario.policy import Policy, PolicySource, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource
from faceeater.simcore.stats.precision import read_share

DEFAULT_GAMES = 100_000
QUICK_GAMES = 40_000
_NO_POINTS_LINE = 10**9


class Impact(Result[ImpactSummary]):
    """What each card is worth. Tables: `cards`, `worth`, `effects`, `use` and `combinations`."""

    kind = "impact"
    stores = (
        *(f"{name}.parquet" for name in ("cards", "worth", "effects", "use", "combinations")),
        "policy-*.toml",
    )

    @property
    def cards(self) -> pl.LazyFrame:
        """The cards from strongest to weakest, with their verdicts."""
        return self.tables["cards"]

    def document(self) -> Document:
        return impact_document(self.summary)

    def _extra_files(self) -> dict[str, bytes]:
        """Policies that were given as objects are stored as files."""
        policies, names = self.summary.other_policies, map(policy_file, range(MAX_OTHER_POLICIES))
        files = {name: load_policy(policies[name]).to_toml().encode() for name in names if name in policies}
        return super()._extra_files() | files


@spelled_out
def impact(
    scenario: ScenarioSource = None,
    *,
    quick: bool = False,
    card: str | Sequence[str] | None = None,
    vary: str | Sequence[str] | Mapping[str, Any] | None = None,
    aim: str | tuple[float, float] | None = None,
    precision: float | str | None = None,
    worth_games: int | float | str | None = None,
    ban: str | None = None,
    banned_games: int | float | str | None = None,
    removed_games: int | float | str | None = None,
    also_under: "PolicySource | Sequence[PolicySource] | None" = None,
    also_banned_games: int | float | str | None = None,
    margin: float | str | None = None,
    points_margin: float | str | None = None,
    dead_margin: float | str | None = None,
    **options: Unpack[Options],
) -> Impact:
    """Weigh the cards at every table, judge them by the goals, and check or price them."""
    asked = read_scenario(scenario, options, sizes=True)
    only, is_quick = _read_cards(asked, card), bool(quick or vary)
    games = QUICK_GAMES if is_quick else DEFAULT_GAMES
    experiment = Experiment(Impact, scenario, options, games=games, precision=precision, table=asked)
    goals = asked.goals.stating(*_lines(margin, points_margin, dead_margin))
    others, names = other_policies(asked, also_under), [asked.cards[kind].name for kind in only]
    checks = {"ban": ban, "banned_games": banned_games, "removed_games": removed_games}
    if is_quick and (
        given := [key for key, value in (checks | {"also_banned_games": also_banned_games}).items() if value]
    ):
        refuse(
            f"--{given[0].replace('_', '-')}",
            "--quick and --vary give worth alone. Leave out one or the other.",
        )
    if aim is not None and not vary:
        refuse("--aim", "say which number to price, as in --card Annihilator --vary points=100,300,500.")
    bans_all = match(ban or "all", ("all", "strong"), "choice", "--ban") == "all"
    plan = Plan(
        is_quick,
        only,
        _read_games(worth_games, "--worth-games") or 0,
        _read_games(banned_games, "--banned-games"),
        _read_games(removed_games, "--removed-games"),
        _read_games(also_banned_games, "--also-banned-games", least=1),
        0 if not bans_all else 1 if also_under is None else 1 + len(others),
    )
    tables = panel_tables(asked, others)
    pricer = Pricer.of(tables[asked.players], names, vary, aim) if vary else None
    heading_options = {
        "quick": bool(quick),
        "card": names,
        "vary": grid_words({pricer.key: pricer.values}) if pricer else None,
        "aim": f"{pricer.aim.least:g}..{pricer.aim.most:g}" if pricer and pricer.aim else None,
        "games": experiment.budget.games,
        "precision": experiment.budget.precision,
        "worth_games": plan.worth_games or None,
        "ban": None if bans_all else "strong",
        "banned_games": plan.banned,
        "removed_games": plan.removed,
        "also_under": None if also_under is None else list(map(policy_word, others.values())) or "none",
        "also_banned_games": plan.also_banned,
        "margin": margin and goals.in_force[STRONGEST].most,
        "points_margin": points_margin and round(goals.in_force[STRONGEST_POINTS].most),
        "dead_margin": dead_margin and goals.in_force[WEAKEST].least,
    }

    with experiment:
        ready = {players: list(map(experiment.adapted, each)) for players, each in tables.items()}
        trials = play_trials(experiment.runner, ready, goals, experiment.budget, plan)
        curve, price, pricing = (
            pricer.run(experiment.runner, trials.games, experiment.adapted) if pricer else ((), None, None)
        )
        summary = _summary(experiment, trials, plan, goals, others, experiment.heading(**heading_options))
        summary = replace(summary, curve=curve, price=price, pricing=pricing)
        return experiment.finish(Impact(summary, impact_tables(summary)))


def _summary(
    experiment: Experiment[Impact],
    trials: Trials,
    plan: Plan,
    goals: Goals,
    others: Mapping[str, Policy],
    heading: Opening,
) -> ImpactSummary:
    table, measured = experiment.scenario, trials.measured
    surveys = trials.surveys[table.players]
    kinds = plan.only or surveys[0].kinds
    cards = {players: card_rows(trials, players, kinds, goals, experiment.seed) for players in trials.surveys}
    verdicts = {
        name: judge_card(name, measured, goals) for name in (table.cards[kind].name for kind in kinds)
    }
    lines, points = Lines.of(goals, table.players), goals.in_force.get(STRONGEST_POINTS)
    pairs = combinations(surveys[0], kinds)
    return ImpactSummary(
        **heading,
        games=trials.games,
        banned_games=plan.banned_of(trials.games),
        removed_games=plan.removed_of(trials.games),
        precision=experiment.budget.reached(trials.widest),
        margin=1 if lines.strong is None else lines.strong,
        points_margin=round(points.most) if points else _NO_POINTS_LINE,
        dead_margin=-1 if lines.dead is None else lines.dead,
        meanings=verdict_meanings(goals, table.players),
        policy=table.policy_names,
        also_under=[policy.name for policy in others.values()],
        other_policies={word: other.to_dict() for word, other in others.items() if not other.is_preset},
        cards=cards[table.players],
        only=[table.cards[kind].name for kind in plan.only],
        not_in_deck=[card.name for card in table.cards if not card.copies],
        combinations=pairs,
        replay=shell_command(
            "replay",
            experiment.asked,
            source=experiment.source,
            seed=experiment.seed,
            adapt=experiment.adapt_games if table.learns else None,
        ),
        pairs=[ClearPair(pair.cards, pair.synergy) for pair in pairs if pair.clear],
        designed=designed_cards(surveys, kinds),
        verdicts=dict(sorted(verdicts.items(), key=lambda pair: -pair[1].strength)),
        lines={players: Lines.of(goals, players) for players in cards},
        by_players=cards if len(cards) > 1 else {},
        measures={
            players: {each.scenario.policy_names: dict(each.measured.measures) for each in at_size}
            for players, at_size in trials.surveys.items()
        },
    )


def _lines(
    margin: float | str | None, points: float | str | None, dead: float | str | None
) -> Iterator[Goal]:
    """The options that set a goal."""
    if margin is not None:
        yield Goal(STRONGEST, most=read_share(margin, "--margin"))
    if points is not None:
        yield Goal(STRONGEST_POINTS, most=read_int(points, "--points-margin", 1, _NO_POINTS_LINE))
    if dead is not None:
        yield Goal(WEAKEST, least=read_share(dead, "--dead-margin"))


def _read_cards(table: Scenario, names: str | Sequence[str] | None) -> tuple[int, ...]:
    cards = [
        find_card(name, table.cards, "--card")
        for name in ([names] if isinstance(names, str) else names or ())
    ]
    for card in cards:
        if not card.copies:
            refuse("--card", f"{card.name} is not in this deck. Give it copies, or name another card.")
    return tuple(sorted({table.cards.index(card) for card in cards}))


def _read_games(games: int | float | str | None, what: str, least: int = 0) -> int | None:
    return None if games is None else read_int(games, what, least, MAX_GAMES)
