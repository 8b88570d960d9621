"""From the sums of `impact` to its rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from faceeater.analysis.experiment.runner import engine_for
from faceeater.analysis.goals.cards import Lines, Verdict
from faceeater.analysis.impact.dealt import EFFECTS
from faceeater.analysis.impact.knockouts import REMOVED_MEASURES, bannable, card_type
from faceeater.analysis.impact.summary import (
    Banned,
    Combination,
    Dealt,
    Designed,
    Strongest,
    WeighedCard,
    WeighedUnder,
)
from faceeater.analysis.impact.survey import DEALT, Survey
from faceeater.analysis.impact.trials import Trials
from faceeater.analysis.strategy.training.habits import habits
from faceeater.analysis.tally.differences import Difference
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, simultaneous_level
from faceeater.simcore.stats.text import format_estimate

MOST_PLAYED = 10  # pairs listed for being played together, clear or not
_SECONDS_TO_LOOK = 0.02  # of play to look through for a card, since it may never be played
_GAMES_TO_WATCH = 400  # for a card's habits; a seat that searches gets fewer
_WIDE = ("simultaneous", "simultaneous_score", "simultaneous_lead")
_WHEN_HELD = ("when_held", "score_when_held", "lead_when_held")


def card_rows(trials: Trials, players: int, seed: int) -> list[WeighedCard]:
    """One row for each card weighed at one size, the strongest first."""
    own, *others = surveys = trials.surveys[players]
    cards, kinds, verdict = own.scenario.cards, trials.kinds, trials.verdict
    use = own.tally.cards.summary([card.name for card in cards])
    games = _first_games(own.scenario, seed, kinds, own.tally.games)
    line = Lines.of(trials.goals, players).strong or 1

    def weighed(survey: Survey, kind: int, found: Verdict) -> dict[str, Any]:
        dealt, banned = _checks(survey, kind, len(kinds))
        return asdict(survey.measured.cards[cards[kind].name]) | {
            "verdict": found.verdict,
            "open": found.open,
            "more_games": found.more_games,
            "reason": reason(cards[kind].name, found),
            "strongest": Strongest(**vars(found.worth), experiment="worth", measure="win_share", margin=line),
            "dealt": dealt,
            "banned": banned,
        }

    verdicts = {kind: verdict(kind, surveys) for kind in kinds}
    return [
        WeighedCard(
            card=cards[kind].name,
            rank=rank,
            type=card_type(cards[kind]),
            copies=cards[kind].copies,
            **weighed(own, kind, verdicts[kind]),
            own_verdict=verdict(kind, [own]).verdict,
            removed=_removed(trials, cards[kind], kind) if own.dealt else None,
            use=use[kind],
            under={
                other.scenario.policy_names: WeighedUnder(
                    win_share=other.effect(kind, DEALT) if other.dealt else None,
                    **weighed(other, kind, verdict(kind, [other])),
                )
                for other in others
            },
            flips=verdicts[kind].depends,
            game=games.get(kind),
            largest_swings=own.worth.largest_swings(kind),
        )
        for rank, kind in enumerate(sorted(kinds, key=lambda kind: -verdicts[kind].strength), 1)
    ]


def reason(card: str, verdict: Verdict) -> str:
    """What a verdict rests on, in a sentence."""
    size = format_estimate(verdict.worth, percent=True, signed=True)
    return f"Drawing {card} changes its holder's chance of winning by {size}, under {verdict.table}."


def _checks(survey: Survey, kind: int, cards: int) -> tuple[Dealt | None, Banned | None]:
    if not survey.dealt:
        return None, None
    card, level = survey.scenario.cards[kind], simultaneous_level(len(EFFECTS) * (cards + len(survey.bans)))
    dealt: dict[str, Estimate] = {}
    banned: dict[str, Estimate] = {}
    for effect, wide, when_held in zip(EFFECTS, _WIDE, _WHEN_HELD, strict=True):
        dealt |= {effect: survey.effect(kind, DEALT, effect), wide: survey.effect(kind, DEALT, effect, level)}
        if ban := survey.bans.get(kind):
            banned |= {effect: ban.per_copy(card, effect), when_held: ban.when_held(card, effect)}
            banned[wide] = ban.when_held(card, effect, level)
    return Dealt(**dealt), Banned(**banned) if banned else None


def _removed(trials: Trials, card: Card, kind: int) -> dict[str, Difference] | None:
    level = simultaneous_level(len(trials.removed))
    return {
        key: Difference.of(
            MEASURES[key], sums, MEASURES[key].margin, level, same=card.blank, copies=card.copies
        )
        for key in REMOVED_MEASURES
        if (sums := trials.removed.get((kind, key)))
    } or None


def _first_games(scenario: Scenario, seed: int, kinds: Sequence[int], games: int) -> dict[int, int]:
    """The first game in which each kind is played and not stopped; or is dealt, if it cannot be played."""
    engine, playable = engine_for(scenario), bannable(scenario)
    wanted = [kind for kind in kinds if not scenario.cards[kind].blank]
    found: dict[int, int] = {}
    for game in range(min(games, 1 + int(_SECONDS_TO_LOOK * engine.games_per_second_hint))):
        counts = engine.play(seed, range(game, game + 1)).cards
        landed, dealt = counts["played"] > counts["stopped"], counts["dealt"] > 0
        found = {kind: game for kind in wanted if (landed if kind in playable else dealt)[kind]} | found
        if len(found) == len(wanted):
            break
    return found


def combinations(survey: Survey, kinds: Sequence[int]) -> list[Combination]:
    """The pairs whose extra is clear among all pairs at once, then those most often played together."""
    extras, combined = survey.worth.extras(survey.scenario, kinds), survey.tally.cards.combined
    played = {(a, b): int(max(combined[a, b], combined[b, a])) for a, b in extras}
    most_played = sorted((pair for pair in extras if played[pair]), key=lambda pair: -played[pair])
    clear = sorted(
        (pair for pair in extras if extras[pair].size().low > 0), key=lambda p: -extras[p].size().low
    )
    return [
        Combination(
            [survey.scenario.cards[kind].name for kind in pair], played[pair], extras[pair], pair in clear
        )
        for pair in dict.fromkeys([*clear, *most_played[:MOST_PLAYED]])
    ]


def designed_cards(surveys: Sequence[Survey], kinds: Sequence[int]) -> dict[str, Designed]:
    """The new and edited ones among `kinds`. Their use is watched at the first table, and a learned one."""
    own = surveys[0]
    cards, worth = own.scenario.cards, own.measured.cards
    designed = [cards[kind] for kind in kinds if cards[kind] not in PRINTED_CARDS and not cards[kind].blank]
    printed = [card.name for card in cards if card in PRINTED_CARDS and card.is_power]
    uses: dict[str, Mapping[str, str]] = {}
    for table in (each.scenario for each in surveys if designed and (each is own or each.scenario.learns)):
        games = min(_GAMES_TO_WATCH, own.tally.games, engine_for(table).games_per_second_hint)
        uses[table.policies[0].name] = {
            each.card: each.text for each in habits(table, table.policies[0], games)
        }
    rows = {}
    for name in (card.name for card in designed):
        gaps = {other: abs(worth[other].worth.rank - worth[name].worth.rank) for other in printed}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        told = {policy: texts[name] for policy, texts in uses.items() if name in texts}
        rows[name] = Designed(nearest, worth[nearest].worth if nearest else None, told)
    return rows
