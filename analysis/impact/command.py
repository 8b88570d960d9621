"""What is each card worth?"""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import polars as pl
from msgspec.structs import replace

from faceeater.analysis.experiment.job import Experiment, Opening
from faceeater.analysis.experiment.options import Options, read_scenario, spelled_out
from faceeater.analysis.experiment.panel import MAX_OTHER_POLICIES, other_policies, panel_tables, policy_file
from faceeater.analysis.goals.cards import Lines, verdict_meanings
from faceeater.analysis.impact.document import impact_document
from faceeater.analysis.impact.price import Pricer
from faceeater.analysis.impact.rows import card_rows, combinations, designed_cards
from faceeater.analysis.impact.summary import PRICED_FILE, ClearPair, ImpactSummary
from faceeater.analysis.impact.tables import impact_tables
from faceeater.analysis.impact.trials import Plan, Trials, play_trials
from faceeater.analysis.results.merging import edited_file
from faceeater.analysis.results.reproduce import policy_word, shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.reading.values import MAX_GAMES, read_int
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.scenario.goals import STRONGEST, STRONGEST_POINTS, WEAKEST, Goal
from faceeater.simcore.scenario.policy import Policy, PolicySource, load_policy
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource
from faceeater.simcore.stats.precision import read_share

DEFAULT_GAMES = 100_000
QUICK_GAMES = 40_000
_NO_POINTS_LINE = 10**9

Count = int | float | str | None


class Impact(Result[ImpactSummary]):
    """What each card is worth. Tables: `cards`, `worth`, `effects`, `use` and `combinations`.

    `cards` has each card's verdict and worth at the first table size. `worth` has a row for each card, size,
    policy, unit and round, where a null round is the whole game. `effects` has the checks by ban, deal and
    blank. `use` says how often a card is dealt, played and stopped. `combinations` has the pairs that are
    clearly worth more or less together, or are often played together.

    In JSON, each of `cards` has the scenario's own table at the top, and the other tables in `under`. With
    several sizes, `by_players` has the cards of each, and `verdicts` holds over all. With `--vary`, `curve`
    is the worth at each value, `price` the value found or null, `pricing` its confirmation, and `priced`
    the scenario's file with it.
    """

    kind = "impact"
    stores = (
        *(f"{name}.parquet" for name in ("cards", "worth", "effects", "use", "combinations")),
        "policy-*.toml",
        PRICED_FILE,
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
        priced = {PRICED_FILE: self.summary.priced.encode()} if self.summary.priced else {}
        return super()._extra_files() | files | priced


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
    games = QUICK_GAMES if quick or vary else DEFAULT_GAMES
    experiment = Experiment(Impact, scenario, options, games=games, precision=precision, table=asked)
    lines, others = _read_lines(margin, points_margin, dead_margin), other_policies(asked, also_under)
    plan = Plan(bool(quick or vary), _read_cards(asked, card), _read_games(worth_games, "--worth-games") or 0)
    in_full = 1 if also_under is None else 1 + len(others)
    plan = _with_checks(plan, in_full, ban, banned_games, removed_games, also_banned_games)
    tables, names = panel_tables(asked, others), [asked.cards[kind].name for kind in plan.only]
    pricer = Pricer.of(tables[asked.players], names, vary, aim) if vary or aim is not None else None
    spelled = {
        "quick": bool(quick),
        "card": names,
        **(pricer.options() if pricer else {}),
        "games": experiment.budget.games,
        "precision": experiment.budget.precision,
        **plan.options(),
        "also_under": None if also_under is None else list(map(policy_word, others.values())) or "none",
        "also_banned_games": plan.also_banned,
        **{option: goal.least if goal.key == WEAKEST else goal.most for option, goal in lines.items()},
    }

    with experiment:
        adapted = experiment.adapted_each([table for each in tables.values() for table in each])
        ready = {players: [table for table in adapted if table.players == players] for players in tables}
        goals = asked.goals.stating(*lines.values())
        trials = play_trials(experiment.runner, ready, goals, experiment.budget, plan)
        priced = pricer.run(experiment, trials.games, adapted) if pricer else None
        summary = _summary(experiment, trials, plan, others, experiment.heading(**spelled))
        if priced:
            summary = replace(summary, **priced._asdict())
        if priced and priced.price is not None:
            summary = replace(
                summary, priced=edited_file(asked, {priced.pricing.key: priced.price}, scenario)
            )
        return experiment.finish(Impact(summary, impact_tables(summary)))


def _summary(
    experiment: Experiment[Impact], trials: Trials, plan: Plan, others: Mapping[str, Policy], heading: Opening
) -> ImpactSummary:
    table, goals = experiment.scenario, trials.goals
    surveys = trials.surveys[table.players]
    cards = {players: card_rows(trials, players, experiment.seed) for players in trials.surveys}
    verdicts = {table.cards[kind].name: trials.verdict(kind) for kind in trials.kinds}
    lines, points = Lines.of(goals, table.players), goals.in_force.get(STRONGEST_POINTS)
    pairs = combinations(surveys[0], trials.kinds)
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
        replay=_replay_command(experiment),
        pairs=[ClearPair(pair.cards, pair.synergy) for pair in pairs if pair.clear],
        designed=designed_cards(surveys, trials.kinds),
        verdicts=dict(sorted(verdicts.items(), key=lambda pair: -pair[1].strength)),
        lines={players: Lines.of(goals, players) for players in cards},
        by_players=cards if len(cards) > 1 else {},
        measures={
            players: {each.scenario.policy_names: dict(each.measured.measures) for each in at_size}
            for players, at_size in trials.surveys.items()
        },
    )


def _replay_command(experiment: Experiment[Impact]) -> str:
    """The table sizes change no game, so they are named only if that lets the user's file be named."""
    asked, adapt = experiment.asked, experiment.adapt_games if experiment.scenario.learns else None
    commands = (
        shell_command("replay", each, source=experiment.source, seed=experiment.seed, adapt=adapt)
        for each in dict.fromkeys([asked, asked.changed({"goals.players": []})])
    )
    return min(commands, key=len)


def _with_checks(
    plan: Plan, in_full: int, ban: str | None, banned: Count, removed: Count, also_banned: Count
) -> Plan:
    """With the options about bans and blank cards. Unless `ban` says not, `in_full` tables ban every card."""
    bans_all = match(ban or "all", ("all", "strong"), "choice", "--ban") == "all"
    counts = {
        "--banned-games": _read_games(banned, "--banned-games"),
        "--removed-games": _read_games(removed, "--removed-games"),
        "--also-banned-games": _read_games(also_banned, "--also-banned-games", least=1),
    }
    for option, given in {"--ban": ban, **counts}.items():
        if given and plan.quick:
            refuse(option, "--quick and --vary give worth alone. Leave out one or the other.")
    bans, blanks, also = counts.values()
    return Plan(plan.quick, plan.only, plan.worth_games, bans, blanks, also, in_full if bans_all else 0)


def _read_lines(
    margin: float | str | None, points: float | str | None, dead: float | str | None
) -> dict[str, Goal]:
    """The goals that options set, by option."""
    lines = {}
    if margin is not None:
        lines["margin"] = Goal(STRONGEST, most=read_share(margin, "--margin"))
    if points is not None:
        most = read_int(points, "--points-margin", 1, _NO_POINTS_LINE)
        lines["points_margin"] = Goal(STRONGEST_POINTS, most=most)
    if dead is not None:
        lines["dead_margin"] = Goal(WEAKEST, least=read_share(dead, "--dead-margin"))
    return lines


def _read_cards(table: Scenario, names: str | Sequence[str] | None) -> tuple[int, ...]:
    cards = [
        find_card(name, table.cards, "--card")
        for name in ([names] if isinstance(names, str) else names or ())
    ]
    for card in cards:
        if not card.copies:
            refuse("--card", f"{card.name} is not in this deck. Give it copies, or name another card.")
    return tuple(sorted({table.cards.index(card) for card in cards}))


def _read_games(games: Count, what: str, least: int = 0) -> int | None:
    return None if games is None else read_int(games, what, least, MAX_GAMES)
