"""From the sums of `impact` to its rows, and from those to its tables."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import polars as pl
from msgspec.structs import asdict

from faceeater.analysis.impact.knockouts import REMOVED_MEASURES, card_type
from faceeater.analysis.impact.summary import (
    Banned,
    CardWorth,
    Dealt,
    ImpactSummary,
    Strongest,
    Worth,
    WorthUnder,
)
from faceeater.analysis.impact.survey import Survey
from faceeater.analysis.impact.trials import Trials
from faceeater.analysis.impact.verdicts import DEALT, EFFECTS, PLAYED, Evidence, Margins
from faceeater.analysis.measures import COUNTS, MEASURES, CardRow, Difference
from faceeater.analysis.results import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.stats import LEVEL, Estimate, simultaneous_level

_WIDE = ("simultaneous", "simultaneous_score", "simultaneous_lead")
_WHEN_HELD = ("when_held", "score_when_held", "lead_when_held")


def card_rows(trials: Trials, margins: Margins, games: Mapping[int, int]) -> list[CardWorth]:
    """One row for each kind in the deck, the strongest first."""
    survey = trials.main
    cards = survey.scenario.cards
    use = survey.tally.cards.summary([card.name for card in cards])
    ranked = sorted(
        survey.kinds, key=lambda kind: survey.evidence(kind, LEVEL).strength(margins), reverse=True
    )
    rows = []
    for rank, kind in enumerate(ranked, 1):
        own = survey.evidence(kind)
        others = {name: other.evidence(kind) for name, other in trials.others.items()}
        under = {
            name: WorthUnder(
                win_share=other.effect(kind), **asdict(_worth(other, kind, others[name], margins))
            )
            for name, other in trials.others.items()
        }
        rows.append(
            CardWorth(
                card=cards[kind].name,
                rank=rank,
                type=card_type(cards[kind]),
                copies=cards[kind].copies,
                **asdict(_worth(survey, kind, own, margins)),
                removed=_removed(trials, kind),
                use=use[kind],
                under=under,
                flips=any(a.contradicts(b, margins) for a, b in combinations([own, *others.values()], 2)),
                game=games.get(kind),
            )
        )
    return rows


def _worth(survey: Survey, kind: int, evidence: Evidence, margins: Margins) -> Worth:
    card = survey.scenario.cards[kind]
    dealt: dict[str, Estimate] = {}
    banned: dict[str, Estimate] = {}
    for effect, wide, when_held in zip(EFFECTS, _WIDE, _WHEN_HELD, strict=True):
        dealt |= {effect: survey.effect(kind, effect), wide: evidence.effects[DEALT, effect]}
        if ban := survey.bans.get(kind):
            banned |= {effect: ban.per_copy(card, effect), when_held: ban.when_held(card, effect)}
            banned[wide] = evidence.effects[PLAYED, effect]
    how, effect = evidence.strongest(margins)
    return Worth(
        verdict=evidence.verdict(margins),
        open=evidence.still_open(margins),
        reason=evidence.reason(card.name, margins),
        strongest=Strongest(
            **vars(evidence.effects[how, effect]), experiment=how, measure=effect, margin=margins.of(effect)
        ),
        dealt=Dealt(**dealt),
        banned=Banned(**banned) if banned else None,
    )


def _removed(trials: Trials, kind: int) -> dict[str, Difference] | None:
    if not trials.removed:
        return None
    card, level = trials.main.scenario.cards[kind], simultaneous_level(len(trials.removed))
    return {
        measure.key: Difference.of(
            measure,
            trials.removed[kind, measure.key],
            measure.margin,
            level,
            same=card.blank,
            copies=card.copies,
        )
        for measure in map(MEASURES.__getitem__, REMOVED_MEASURES)
    }


def impact_tables(impact: ImpactSummary) -> dict[str, pl.DataFrame]:
    """The tables of an `Impact`."""
    use_columns: dict[str, type] = {"card": str, **dict.fromkeys(COUNTS, int)}
    for name in (*(f"{count}_per_game" for count in COUNTS), "stopped_share"):
        use_columns |= estimate_columns(name)
    return {
        "cards": table_of(
            (
                asdict(card)
                | card.dealt.win_share.to_dict()
                | {"simultaneous": card.dealt.simultaneous, "played": card.banned and card.banned.when_held}
                for card in impact.cards
            ),
            {"rank": int, "card": str, "type": str, "copies": int, "verdict": str, "flips": bool}
            | ESTIMATE_COLUMNS
            | {"simultaneous_low": float, "simultaneous_high": float}
            | estimate_columns("played")
            | {"reason": str},
        ),
        "effects": table_of(
            _effects(impact),
            dict.fromkeys(("card", "policy", "experiment", "measure"), str) | ESTIMATE_COLUMNS,
        ),
        "use": table_of((_use(card.use) for card in impact.cards), use_columns | {"most_stopped_by": str}),
        "combinations": table_of(
            (
                {"card": pair.cards[0], "other_card": pair.cards[1], **asdict(pair), **pair.synergy.to_dict()}
                for pair in impact.combinations
            ),
            {"card": str, "other_card": str, "played_together": int, "clear": bool} | ESTIMATE_COLUMNS,
        ),
    }


def _use(use: CardRow) -> dict[str, Any]:
    per_game = {f"{count}_per_game": mean for count, mean in use.per_game.items()}
    return {**asdict(use), **per_game, "most_stopped_by": next(iter(use.stopped_by), None)}


def _effects(impact: ImpactSummary) -> Iterator[dict[str, Any]]:
    for card in impact.cards:
        for policy, worth in impact.tables(card).items():
            experiments: dict[str, Mapping[str, Estimate]] = {
                "dealt": worth.dealt.plain(),
                "banned": worth.banned.plain() if worth.banned else {},
                "removed": card.removed if card.removed and worth is card else {},
            }
            for experiment, effects in experiments.items():
                row = {"card": card.card, "policy": policy, "experiment": experiment}
                yield from (row | {"measure": key} | effect.to_dict() for key, effect in effects.items())
